//! Shares a large step among the threads of the rayon pool that it is run in, if there is one.

use rayon::prelude::*;

use super::part::{Part, Step, Visited};
use super::set::members;
use super::sleep::Awake;
use crate::engine::Activity;
use crate::kernel::{AnyKernel, Kernels, Word};

const FEWEST_TILES_PER_THREAD: usize = 128;
/// In nanoseconds. Handing out less takes as long as it saves.
const LEAST_WORK_PER_THREAD: f64 = 10e3;
const WORK_PER_SQUARE: f64 = 20.0;

/// How many threads a step can keep busy.
pub(in crate::engine) fn for_work(activity: Activity, kernel: &AnyKernel) -> usize {
    let parts = activity.tiles as usize / FEWEST_TILES_PER_THREAD;
    if parts < 2 || rayon::current_thread_index().is_none() {
        return 1;
    }
    let work = activity.tiles * kernel.cost() + activity.squares * WORK_PER_SQUARE;
    ((work / LEAST_WORK_PER_THREAD) as usize).clamp(1, parts.min(rayon::current_num_threads()))
}

/// Each thread gets one stretch of memory, and much the same each time, so that it stays in its cache.
pub(super) fn visit(
    step: &Step<'_>,
    kernels: Kernels<'_>,
    awake: &mut Awake,
    whole: Part<'_>,
    threads: usize,
) -> Visited {
    if awake.sorted < awake.list.len() / 8 * 7 {
        awake.list.clear();
        awake.list.extend(awake.set.words.iter().enumerate().flat_map(|(word, &bits)| members(word, bits)));
        awake.sorted = awake.list.len();
    }
    let (sorted, others) = awake.list.split_at(awake.sorted);
    let Part { mut links, mut targets, mut changes, waking: all_waking, .. } = whole;
    let mut waking = &mut *all_waking;
    let mut parts = Vec::with_capacity(threads);
    for (n, tiles) in sorted.chunks(sorted.len().div_ceil(threads)).enumerate().rev() {
        let first = if n == 0 { 0 } else { tiles[0] as usize };
        let arrays = (
            cut_off(&mut links, first),
            cut_off(&mut targets, first * step.layout.planes),
            cut_off(&mut changes, first),
            cut_off(&mut waking, first),
        );
        parts.push((first, tiles, arrays));
    }
    let visit_part = |(first, tiles, (links, targets, changes, waking))| {
        let pin = &mut Word::default();
        let mut part = Part { first, links, targets, changes, waking, pin, visited: Visited::default() };
        let numbers = first..first + part.links.len();
        let others: Vec<u32> =
            others.iter().copied().filter(|&tile| numbers.contains(&(tile as usize))).collect();
        step.visit(kernels, tiles, &mut part);
        step.visit(kernels, &others, &mut part);
        (first, part.visited)
    };
    let each: Vec<(usize, Visited)> = parts.into_par_iter().map(visit_part).collect();

    each.into_iter().rev().fold(Visited::default(), |all, (first, part)| {
        all_waking.copy_within(first..first + part.waking, all.waking);
        Visited { waking: all.waking + part.waking, squares: all.squares + part.squares }
    })
}

/// The items from `first` on, if there are any.
fn cut_off<'a, T>(items: &mut &'a mut [T], first: usize) -> &'a mut [T] {
    items.split_off_mut(first..).unwrap_or_default()
}
