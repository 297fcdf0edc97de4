//! `lifeboard search`, `merge` and `soup`.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use lifeboard::search::{Findings, Plan, Report, Searcher, Symmetry};
use lifeboard::{Error, Format, parse_count};

use crate::args::{ThreadArgs, bad_usage};
use crate::{Failure, failure_at, is_standard_stream, print, search_report, warn};

pub const EXAMPLES: &str = "\
Examples:
  lifeboard search --seed k_mine --soups 1e6
  lifeboard search --seed k_mine --soups 1e5 --rule B36/S23 --symmetry D8_1 --json > first.json
  lifeboard search --seed k_mine --soups 1e5 --rule B36/S23 --symmetry D8_1 --json --from 1e5 > second.json
  lifeboard merge first.json second.json
  lifeboard soup --seed k_mine 5753 | lifeboard census - --generations 1e4";

#[derive(Args)]
struct PlanArgs {
    /// Any text; the same seed gives the same soups, here and in apgsearch
    #[arg(long, value_name = "TEXT")]
    seed: String,
    /// A rule of two states, and not a table; History and Super lose their marks
    #[arg(short, long, default_value = "B3/S23")]
    rule: String,
    /// C1 for none; or C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4,
    /// D8_1 or D8_4
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: Symmetry,
}

#[derive(Args)]
pub struct SearchArgs {
    #[command(flatten)]
    plan: PlanArgs,
    /// How many soups to run: 1000, 1e6 or 2^30
    #[arg(long, value_name = "N", value_parser = parse_count)]
    soups: u64,
    /// The number of the first soup
    #[arg(long, value_name = "I", default_value = "0", value_parser = parse_count)]
    from: u64,
    #[command(flatten)]
    threads: ThreadArgs,
    /// Print the result as one JSON object, which merge can read
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct MergeArgs {
    /// Results of search --json or merge --json, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct SoupArgs {
    #[command(flatten)]
    plan: PlanArgs,
    /// The soup's number
    #[arg(value_parser = parse_count)]
    number: u64,
}

impl PlanArgs {
    fn plan(&self) -> Result<Plan, Failure> {
        let rule = self.rule.parse().map_err(|error: Error| match error.missing_rule() {
            Some(name) => Failure::from(format!(
                "the rule {name} is not built in, and a search cannot use a .rule file; give a rule like B36/S23"
            )),
            None => error.into(),
        })?;
        let plan = Plan::new(rule, self.symmetry, &self.seed)?;
        if *plan.rule() != rule {
            warn(&format!("soups have no marks, so {rule} is taken as {}", plan.rule()));
        }
        Ok(plan)
    }
}

pub fn soup(args: &SoupArgs) -> Result<(), Failure> {
    print(args.plan.plan()?.soup(args.number).export(Format::Rle)?)
}

pub fn search(args: &SearchArgs) -> Result<(), Failure> {
    let Some(end) = args.from.checked_add(args.soups) else {
        bad_usage("--from and --soups together pass the last soup, which is number 2^64 - 2")
    };
    let plan = args.plan.plan()?;
    let queue = Queue { next: args.from.into(), end, is_closed: Arc::default() };
    queue.close_on_interruption()?;
    let start = Instant::now();
    Searcher::try_out(&plan)?;
    let findings = share_out(&plan, &queue, args.threads.count())?;

    let mut report = Report::new(plan);
    let done = args.from..queue.next.into_inner();
    report.add(std::slice::from_ref(&done), start.elapsed().as_secs_f64(), findings)?;
    if done.end < end {
        warn(&format!("interrupted; to go on, use --from {} --soups {}", done.end, end - done.end));
    }
    print(search_report::write(&report, args.json))
}

/// Hands out the soups in order. Every one that is taken is finished, so those done have no gaps.
struct Queue {
    next: AtomicU64,
    end: u64,
    is_closed: Arc<AtomicBool>,
}

impl Queue {
    fn take(&self) -> Option<u64> {
        let after = |soup: u64| (soup < self.end && !self.is_closed.load(Relaxed)).then(|| soup + 1);
        self.next.fetch_update(Relaxed, Relaxed, after).ok()
    }

    fn remaining(&self) -> Range<u64> {
        self.next.load(Relaxed)..self.end
    }

    /// Ctrl-C, or a scheduler's notice that time is up.
    fn close_on_interruption(&self) -> io::Result<()> {
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            signal_hook::flag::register(signal, self.is_closed.clone())?;
        }
        Ok(())
    }
}

/// Shows a bar meanwhile, if standard error is a terminal.
fn share_out(plan: &Plan, queue: &Queue, threads: usize) -> io::Result<Findings> {
    let all = queue.remaining();
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} soups, {eta} to go");
    let bar = ProgressBar::new(all.end - all.start).with_style(style.expect("the template is valid"));
    let work = || {
        let mut searcher = Searcher::new(plan);
        while let Some(soup) = queue.take() {
            searcher.search(soup);
        }
        searcher.take_findings()
    };
    thread::scope(|scope| {
        let workers = (0..threads).map(|_| thread::Builder::new().spawn_scoped(scope, work));
        let workers: Vec<_> =
            workers.collect::<io::Result<_>>().inspect_err(|_| queue.is_closed.store(true, Relaxed))?;
        let mut findings = Findings::default();
        for worker in workers {
            while !worker.is_finished() {
                bar.set_position(queue.remaining().start - all.start);
                thread::sleep(Duration::from_millis(10));
            }
            findings.add(worker.join().expect("a search does not panic"));
        }
        bar.finish_and_clear();
        Ok(findings)
    })
}

pub fn merge(args: &MergeArgs) -> Result<(), Failure> {
    let mut whole = None::<Report>;
    for path in &args.files {
        let mut add_file = || -> Result<(), Failure> {
            let text = if is_standard_stream(path) {
                io::read_to_string(io::stdin())
            } else {
                fs::read_to_string(path)
            };
            let text = text.map_err(|error| match error.kind() {
                io::ErrorKind::InvalidData => {
                    "it is binary data, or UTF-16 text that should be saved as UTF-8".into()
                }
                _ => Failure::from(error),
            });
            for report in search_report::read(&text?)? {
                whole.get_or_insert_with(|| Report::new(report.plan.clone())).merge(report)?;
            }
            Ok(())
        };
        add_file().map_err(|cause| failure_at(path, &cause))?;
    }
    print(search_report::write(&whole.expect("every file has a report"), args.json))
}
