//! The commands and their options.

use std::{num::NonZeroUsize, path::PathBuf, thread};

use clap::{Args, Parser, Subcommand};
use lifeboard::{Engine, Format, parse_count, parse_size};

use crate::render::{self, RenderArgs};
use crate::search::{self, MergeArgs, SearchArgs, SoupArgs};

const EXAMPLES: &str = "\
Examples:
  lifeboard run gun.rle --generations 1000 --output later.rle
  lifeboard run --random 1024x1024 --seed 7 --generations 1e4 --json
  lifeboard run breeder.mc --generations 2^40 --output far.mc.gz
  lifeboard run loops.zip --pick evoloop.rle --rules golly/Rules --generations 1e4
  echo 'b2o$2o$bo!' | lifeboard run - --generations 1103";

const IDENTIFY_EXAMPLES: &str = "\
Examples:
  lifeboard identify pulsar.rle
  echo 'bo$2bo$3o!' | lifeboard identify - --json";

const CENSUS_EXAMPLES: &str = "\
Examples:
  echo 'b2o$2o$bo!' | lifeboard census - --generations 1103
  lifeboard run --random 256x256 --output - | lifeboard census - --generations 2e4 --csv";

const COMPLETIONS_EXAMPLES: &str = "\
Examples (make the folder first, if it is missing):
  lifeboard completions bash > ~/.local/share/bash-completion/completions/lifeboard
  lifeboard completions zsh > ~/.zfunc/_lifeboard
  lifeboard completions fish > ~/.config/fish/completions/lifeboard.fish";

/// Conway's Game of Life on an endless board.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a pattern, or convert it to another format
    #[command(after_help = EXAMPLES)]
    Run(RunArgs),
    /// Draw a pattern as an animated GIF, a PNG or an SVG
    #[command(after_help = render::EXAMPLES)]
    Render(RenderArgs),
    /// Say what a pattern is, taken as one object
    #[command(after_help = IDENTIFY_EXAMPLES)]
    Identify(IdentifyArgs),
    /// Split a pattern into independent objects and count them
    #[command(after_help = CENSUS_EXAMPLES)]
    Census(CensusArgs),
    /// Run random soups until they settle, and count what they leave
    #[command(after_help = search::EXAMPLES)]
    Search(SearchArgs),
    /// Add up the results of searches of different soups
    #[command(after_help = search::EXAMPLES)]
    Merge(MergeArgs),
    /// Print one soup of a search as RLE
    #[command(after_help = search::EXAMPLES)]
    Soup(SoupArgs),
    /// Print the script with which a shell completes these commands
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct ThreadArgs {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }

    /// For threads that wait for each other, more would only get in the way.
    pub fn count_up_to_cores(&self) -> usize {
        self.count().min(cores())
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

#[derive(Args)]
pub struct InputArgs {
    /// Use this rule in place of the file's
    #[arg(short, long)]
    pub rule: Option<String>,
    /// Look for .rule files here, after the pattern's own folder; may be repeated
    #[arg(long, value_name = "DIR")]
    pub rules: Vec<PathBuf>,
    /// Which pattern to read from a zip that has several
    #[arg(long, value_name = "NAME")]
    pub pick: Option<String>,
}

#[derive(Args)]
pub struct IdentifyArgs {
    /// The pattern file, or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub input: InputArgs,
    /// The most memory that the analysis may use
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = parse_mebibytes)]
    pub max_memory: u32,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct CensusArgs {
    /// The pattern file, or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub input: InputArgs,
    /// How many generations to run first: 1000, 1e6 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    pub generations: u64,
    /// The most memory that the analysis may use
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = parse_mebibytes)]
    pub max_memory: u32,
    /// Print the result as a JSON list
    #[arg(long)]
    pub json: bool,
    /// Print the result as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

/// An alias, or clap would take the option for one that may be left out.
type EngineChoice = Option<Engine>;

#[derive(Args)]
pub struct RunArgs {
    /// The pattern file; with - or none, and no --random, standard input is read
    #[arg(conflicts_with = "random")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub input: InputArgs,
    /// Start from a random soup of this size
    #[arg(long, value_name = "WxH", conflicts_with = "pick", value_parser = parse_size)]
    pub random: Option<(u64, u64)>,
    /// The share of the soup that is alive
    #[arg(long, default_value_t = 0.5, requires = "random", conflicts_with = "file", value_parser = parse_share)]
    pub density: f64,
    /// A whole number; the same seed gives the same soup
    #[arg(long, value_name = "N", default_value_t = 0, requires = "random", conflicts_with = "file")]
    #[arg(value_parser = parse_seed)]
    pub seed: u64,
    /// How many generations to run: 1000, 1e6 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    pub generations: u64,
    /// auto, tiles or hashlife
    #[arg(long, default_value = "auto", value_parser = Engine::parse_choice)]
    pub engine: EngineChoice,
    /// The most memory that the engines may use
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = parse_mebibytes)]
    pub max_memory: u32,
    #[command(flatten)]
    pub threads: ThreadArgs,
    /// Write the result here, in the format of the extension, or to standard output with -
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The format of the output: rle, cells, lif, mc, chars or coords
    #[arg(long, value_name = "NAME", requires = "output", value_parser = parse_format)]
    pub format: Option<Format>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

pub fn parse_mebibytes(text: &str) -> Result<u32, &'static str> {
    text.parse()
        .ok()
        .filter(|size| (1..=32768).contains(size))
        .ok_or("it must be a whole number of MiB, from 1 to 32768")
}

fn parse_threads(text: &str) -> Result<u16, &'static str> {
    text.parse()
        .ok()
        .filter(|count| (1..=1024).contains(count))
        .ok_or("it must be a whole number from 1 to 1024")
}

fn parse_seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| {
        "it must be a whole number below 2^64; for a soup of a search, use lifeboard soup --seed TEXT NUMBER"
    })
}

fn parse_format(name: &str) -> Result<Format, String> {
    if render::draws(name) {
        return Err(render::DRAWS_PICTURES.into());
    }
    name.parse().map_err(|error: lifeboard::Error| error.to_string())
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("it must be a number from 0 to 1")
}

/// Exits as clap does for its own complaints, with status 2.
pub fn bad_usage(message: &str) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")).exit()
}
