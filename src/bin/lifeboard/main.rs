//! The command line. It uses only what the library exports.

mod args;
mod completions;
mod destination;
mod explain;
mod folders;
mod input;
mod output;
mod render;
mod run;
mod search;
mod search_report;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Command};

/// A message for standard error.
type Failure = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(args) => run::run(&args),
        Command::Render(args) => render::render(&args),
        Command::Identify(args) => explain::identify(&args),
        Command::Census(args) => explain::census(&args),
        Command::Search(args) => search::search(&args),
        Command::Merge(args) => search::merge(&args),
        Command::Soup(args) => search::soup(&args),
        Command::Completions { shell } => print(completions::script(shell)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            warn(&failure);
            ExitCode::FAILURE
        }
    }
}

fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

fn failure_at(path: &Path, cause: &dyn std::fmt::Display) -> Failure {
    format!("{}: {cause}", path.display()).into()
}

fn warn(message: &dyn std::fmt::Display) {
    _ = writeln!(io::stderr(), "lifeboard: {message}");
}

/// A reader that has gone away, as `head` does, is no failure.
fn print(output: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = io::stdout();
    match out.write_all(output.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("standard output: {error}").into())
        }
        _ => Ok(()),
    }
}
