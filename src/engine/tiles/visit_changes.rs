//! The inner loop for rule tables that have no SIMD kernel. Each tile notes the cells in which its new
//! block differs from the one it replaced, and only the squares of 2×2 next to such cells are worked out.

use super::change::Change;
use super::part::{Part, Step};
use super::visit::strip;
use crate::engine::layout::MOST_PLANES;
use crate::kernel::{Block, Cellwise, Four, Memo, Word, each, is_zero};

/// With more squares than this to do, it is quicker to do all 256 together.
const MOST_SINGLE_SQUARES: u32 = 96;

/// As [`visit_awake`](super::visit::visit_awake).
pub(super) fn visit_changes<const FROM: usize>(
    step: &Step<'_>,
    kernel: &Cellwise,
    tiles: &[u32],
    part: &mut Part<'_>,
) {
    let (planes, kernel) = (step.layout.planes, &mut kernel.memo());
    let visited = &mut part.visited;
    for &tile in tiles {
        let place = tile as usize - part.first;
        let links = &mut part.links[place];
        let [beside, vertical, diagonal] = links.inputs;
        let numbers = each!(n in 0 1 2 3 => [tile, beside, vertical, diagonal][n] as usize);
        let inputs = each!(n in 0 1 2 3 => &step.blocks[numbers[n] * planes..][..planes]);
        let targets = &mut part.targets[place * planes..][..planes];
        let changes = &mut part.changes[place];
        *changes = Block::default();

        let due = squares_next_to::<FROM>(each!(n in 0 1 2 3 => &step.changes[numbers[n]]));
        let squares = if is_zero(due[0] | due[1] | due[2] | due[3]) { 0 } else { count_bits(&due) };
        visited.squares += u64::from(squares.min(MOST_SINGLE_SQUARES));
        if std::mem::take(&mut links.is_outdated) || squares > MOST_SINGLE_SQUARES {
            step_all::<FROM>(kernel, inputs, targets, changes);
        } else if squares > 0 {
            step_some::<FROM>(kernel, inputs, &due, targets, changes);
        }

        let change = Change::<FROM>::of_block(changes);
        if step.is_review || change.reaches_any(links.sleepers) {
            links.reached = change.reach();
            part.waking[visited.waking] = tile;
            visited.waking += usize::from(links.reached & links.sleepers != 0);
        }
    }
}

/// A word for each of the even words of a block, with a bit at the corner of each square.
#[inline(always)]
fn squares_next_to<const FROM: usize>(changes: [&Block; 4]) -> [Word; 4] {
    let pairs = each!(k in 0 2 4 6 8 => {
        let [upper, lower] = each!(n in 0 1 => strip::<Word, FROM>(Word::ZERO, changes, k + n));
        upper.left | upper.right | lower.left | lower.right
    });
    each!(n in 0 1 2 3 => {
        let cells = pairs[n] | pairs[n + 1];
        (cells | cells >> 1) & const { Word::splat(0x5555_5555) }
    })
}

#[inline(always)]
fn count_bits(due: &[Word; 4]) -> u32 {
    let halves: [u64; 4] = bytemuck::cast([due[0] | due[1] << 1, due[2] | due[3] << 1]);
    halves.iter().map(|half| half.count_ones()).sum()
}

fn step_all<const FROM: usize>(
    kernel: &mut Memo<'_>,
    inputs: [&[Block]; 4],
    targets: &mut [Block],
    changes: &mut Block,
) {
    let next = &mut [Block::default(); MOST_PLANES][..targets.len()];
    let strips = |plane: usize| {
        let blocks = each!(n in 0 1 2 3 => &inputs[n][plane]);
        each!(k in 0 1 2 3 4 5 6 7 8 9 => strip::<Word, FROM>(Word::ZERO, blocks, k))
    };
    kernel.step(&strips, next);
    for (target, block) in targets.iter_mut().zip(next) {
        *changes = changes.zip(&target.zip(block, |old, new| old ^ new), |all, more| all | more);
        *target = *block;
    }
}

#[inline(always)]
fn step_some<const FROM: usize>(
    kernel: &mut Memo<'_>,
    inputs: [&[Block]; 4],
    due: &[Word; 4],
    targets: &mut [Block],
    changes: &mut Block,
) {
    let due: &[u32; 16] = bytemuck::cast_ref(due);
    let mut pairs = due.iter().rev().fold(0u32, |all, &squares| all << 1 | u32::from(squares != 0));
    while pairs != 0 {
        let n = pairs.trailing_zeros() as usize;
        pairs &= pairs - 1;
        let y = n % 4 * 8 + n / 4 * 2;
        let mut squares = due[n % 16];
        while squares != 0 {
            let x = squares.trailing_zeros();
            squares &= squares - 1;
            let [upper, lower] = kernel.middle(square_at::<FROM>(inputs, x, y));
            for (y, states) in [(y, upper), (y + 1, lower)] {
                let mut changed = 0;
                for (plane, block) in targets.iter_mut().enumerate() {
                    let bits = u32::from(states >> plane & 1 | states >> (plane + 7) & 2) << x;
                    let difference = (block.row(y) ^ bits) & 0b11 << x;
                    *block.row_mut(y) ^= difference;
                    changed |= difference;
                }
                *changes.row_mut(y) |= changed;
            }
        }
    }
}

/// The 4×4 states from column `x` of row `y`, among the 34×34 cells that a step reads. Both are even.
#[inline(always)]
fn square_at<const FROM: usize>(inputs: [&[Block]; 4], x: u32, y: usize) -> [Four; 4] {
    let (x, y) = (x.wrapping_sub(2 * FROM as u32), y.wrapping_sub(2 * FROM));
    let columns = |x: u32, mask: u32| {
        let side = usize::from(x >= Block::SIDE as u32);
        let rows = each!(n in 0 2 => y.wrapping_add(n));
        let [upper, lower] = each!(n in 0 1 => inputs[side + 2 * usize::from(rows[n] >= Block::SIDE)]);
        let [first, third] = each!(n in 0 1 => rows[n] % Block::SIDE / 2 * 2);
        let mut states = Word::ZERO;
        for (upper, lower) in upper.iter().zip(lower).rev() {
            let rows = [upper.row(first), upper.row(first + 1), lower.row(third), lower.row(third + 1)];
            let bits = Word::from_array(rows) >> (x % Block::SIDE as u32) & Word::splat(mask);
            // Each bit goes to a byte of its own.
            states = (states + states) | (bits * Word::splat(0x0020_4081)) & Word::splat(0x0101_0101);
        }
        states
    };
    let is_in_one_tile = x < Block::SIDE as u32 - 2;
    if is_in_one_tile {
        columns(x, 0b1111)
    } else {
        columns(x, 0b11) | columns(x.wrapping_add(2), 0b11) << 16
    }
    .to_array()
}
