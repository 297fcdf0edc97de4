//! `lifeboard completions`.

use clap::{Arg, CommandFactory, ValueHint};
use clap_complete::Shell;
use lifeboard::search::Symmetry;

use crate::args::Cli;

pub fn script(shell: Shell) -> Vec<u8> {
    let mut command = Cli::command().mut_subcommands(|command| command.mut_args(with_suggestions));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "lifeboard", &mut script);
    script
}

/// The options take more spellings than are worth suggesting, so their parsers cannot list them.
fn with_suggestions(arg: Arg) -> Arg {
    let value_name = arg.get_value_names().and_then(<[_]>::first).map(|name| name.as_str());
    match (arg.get_long(), value_name) {
        (Some("engine"), _) => arg.value_parser(["auto", "tiles", "hashlife"]),
        (Some("format"), _) if arg.get_possible_values().is_empty() => {
            arg.value_parser(["rle", "cells", "lif", "mc", "chars", "coords"])
        }
        (Some("theme"), _) => arg.value_parser(["aurora", "ember", "moss", "ink", "plain"]),
        (Some("symmetry"), _) => arg.value_parser(Symmetry::all().map(Symmetry::name).collect::<Vec<_>>()),
        (_, Some("DIR")) => arg.value_hint(ValueHint::DirPath),
        (None, _) | (_, Some("FILE")) => arg,
        _ if arg.get_action().takes_values() => arg.value_hint(ValueHint::Other),
        _ => arg,
    }
}
