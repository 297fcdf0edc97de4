//! `lifeboard run`.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use lifeboard::{Budget, Engine, Error, ErrorKind, Pattern, RuleBook, Stop, Universe};
use serde_json::json;

use crate::args::{RunArgs, bad_usage};
use crate::folders::Folders;
use crate::output::Output;
use crate::{Failure, input, print, warn};

const SLICE: Duration = Duration::from_millis(250);

pub fn run(args: &RunArgs) -> Result<(), Failure> {
    let output = args.output.as_deref().map(|path| Output::new(path, args.format)).transpose()?;
    let prints_pattern = output.as_ref().is_some_and(Output::is_standard_output);
    if prints_pattern && args.json {
        bad_usage("--json and --output - cannot share standard output");
    }
    let max_bytes = (args.max_memory as usize).saturating_mul(1 << 20);
    let pattern = match args.random {
        Some(size) => soup(size, args, max_bytes)?,
        None => input::read(args.file.as_deref(), &args.input)?,
    };
    pattern.warnings().for_each(|warning| warn(&warning));

    let mut universe = Universe::default();
    universe.set_engine(args.engine);
    universe.set_memory_limit(max_bytes);
    universe.load(&pattern).map_err(|error| with_advice(&error, args.max_memory))?;
    drop(pattern);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.count_up_to_cores()).build()?;
    let start = Instant::now();
    pool.install(|| advance(&mut universe, args.generations, args.max_memory))?;
    if args.engine == Some(Engine::HashLife) && args.generations > 0 && universe.engine() != Engine::HashLife
    {
        warn(&format!("HashLife cannot run {}, so it ran on tiles", universe.rule()));
    }
    let seconds = start.elapsed().as_secs_f64();

    if let Some(output) = output {
        output.write(&universe.to_pattern())?;
    }
    if prints_pattern { Ok(()) } else { print(report(&universe, seconds, args.json)) }
}

fn soup((width, height): (u64, u64), args: &RunArgs, max_bytes: usize) -> Result<Pattern, Failure> {
    let folders = Folders::new(None, &args.input.rules)?;
    let rule = args
        .input
        .rule
        .as_deref()
        .map(|name| input::find_rule(name, &RuleBook::default(), &folders))
        .transpose()?;
    let soup = Pattern::random_within(width, height, args.density, args.seed, max_bytes)
        .map_err(|error| with_advice(&error, args.max_memory))?;
    Ok(rule.into_iter().fold(soup, Pattern::with_rule))
}

fn memory_advice(mebibytes: u32) -> String {
    format!("The limit is {mebibytes} MiB; --max-memory raises it.")
}

fn with_advice(error: &Error, mebibytes: u32) -> String {
    match error.kind() {
        ErrorKind::OutOfMemory => format!("{error}\n{}", memory_advice(mebibytes)),
        _ => error.to_string(),
    }
}

/// Counts the slices that HashLife ends with its memory nearly full.
#[derive(Default)]
struct Crowding {
    slices: u64,
}

impl Crowding {
    const NEARLY_FULL: f64 = 0.7;
    const SLICES_BEFORE_WARNING: u64 = 20;

    /// To be called after each slice. It is true at most once.
    fn calls_for_warning(&mut self, engine: Engine, bytes_used: usize, mebibytes: u32) -> bool {
        let share = bytes_used as f64 / (f64::from(mebibytes) * f64::from(1 << 20));
        let is_crowded = engine == Engine::HashLife && share > Self::NEARLY_FULL;
        self.slices += u64::from(is_crowded);
        is_crowded && self.slices == Self::SLICES_BEFORE_WARNING
    }
}

/// A run that takes more than a moment shows a bar, if standard error is a terminal.
pub fn advance(universe: &mut Universe, generations: u64, mebibytes: u32) -> Result<(), String> {
    let mut done = 0;
    let mut bar = None;
    let mut crowding = Crowding::default();
    loop {
        let progress = universe.advance(generations - done, Budget::time(SLICE));
        done += progress.generations;
        if progress.stop != Stop::OutOfTime {
            bar.inspect(ProgressBar::finish_and_clear);
            return match progress.stop {
                Stop::Done => Ok(()),
                stop @ (Stop::OutOfMemory | Stop::WrongEngine) => Err(format!(
                    "stopped at generation {}: {stop}\n{}",
                    universe.generation(),
                    memory_advice(mebibytes)
                )),
                stop => Err(format!("stopped at generation {}: {stop}", universe.generation())),
            };
        }
        let bar = bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} on {msg}, {elapsed}");
            ProgressBar::new(generations)
                .with_style(style.expect("the template is valid"))
                .with_message(universe.engine().to_string())
        });
        if crowding.calls_for_warning(universe.engine(), universe.memory_used(), mebibytes) {
            bar.suspend(|| {
                warn(&format!("HashLife is slowed by lack of memory. {}", memory_advice(mebibytes)))
            });
        }
        bar.set_position(done);
        bar.set_message(universe.engine().to_string());
    }
}

fn report(universe: &Universe, seconds: f64, as_json: bool) -> String {
    let rule = universe.rule();
    let generation = universe.generation();
    let population = universe.population();
    let (left, top, width, height) = universe
        .envelope()
        .map_or((0, 0, 0, 0), |cells| (cells.left, cells.top, cells.width(), cells.height()));
    let engine = universe.engine().to_string();
    if as_json {
        let fields = json!({
            "rule": rule.to_string(), "generation": generation, "population": population,
            "left": left, "top": top, "width": width, "height": height, "engine": engine, "seconds": seconds,
        });
        return format!("{fields}\n");
    }
    format!(
        "rule        {rule}\ngeneration  {generation}\npopulation  {population}\n\
         envelope    {width}×{height} at {left},{top}\ntime        {seconds:.3} s on {engine}\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The slices, of 100, after which there is a warning. They use these many MiB of 100, in turn.
    fn warnings(engine: Engine, used: &[usize]) -> Vec<u32> {
        let mut crowding = Crowding::default();
        let slices = (1..=100).zip(used.iter().cycle());
        slices
            .filter(|(_, used)| crowding.calls_for_warning(engine, *used << 20, 100))
            .map(|(n, _)| n)
            .collect()
    }

    #[test]
    fn lack_of_memory_is_told_once_after_five_seconds_of_it() {
        assert_eq!(SLICE * 20, Duration::from_secs(5));
        assert_eq!(warnings(Engine::HashLife, &[71]), [20]);
        // A collection frees memory for a while, and does not start the count again.
        assert_eq!(warnings(Engine::HashLife, &[95, 40]), [39]);
        assert!(warnings(Engine::HashLife, &[69]).is_empty());
        assert!(warnings(Engine::Tiles, &[99]).is_empty());
    }
}
