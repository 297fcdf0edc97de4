//! Random soups. People share seeds, so the generator is spelled out here and must never change.

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Rect, low_bits};
use crate::tree::{Draft, LEAF_SIDE, MAX_FLAT_LEAVES};

const DENSITY_BITS: u32 = 24;

pub(super) fn check(width: u64, height: u64, density: f64) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(Error::invalid("a random fill needs a width and a height of at least 1"));
    }
    if !(0.0..=1.0).contains(&density) {
        return Err(Error::invalid("the density must be between 0 and 1"));
    }
    let leaves = |cells: u64| cells.div_ceil(LEAF_SIDE as u64);
    if leaves(width).saturating_mul(leaves(height)) > MAX_FLAT_LEAVES as u64 {
        return Err(Error::new(
            ErrorKind::TooLarge,
            "the random fill is too large: the limit is the area of 32,768×32,768",
        ));
    }
    Ok(())
}

/// No engine holds a square of 16×16 in less than a bit a cell, unless it is the same as another.
pub(super) fn least_bytes(width: u64, height: u64, density: f64) -> f64 {
    const CELLS: i32 = (LEAF_SIDE * LEAF_SIDE) as i32;
    // Squares with this many cells that differ from the rest are nearly all unique.
    const FEWEST_ODD_CELLS: i32 = 5;
    let odd = density.min(1.0 - density);
    let mut exactly = (1.0 - odd).powi(CELLS);
    let mut unique = 1.0;
    for count in 0..FEWEST_ODD_CELLS {
        unique -= exactly;
        exactly *= odd / (1.0 - odd) * f64::from(CELLS - count) / f64::from(count + 1);
    }
    let whole_squares = |cells: u64| (cells / LEAF_SIDE as u64).saturating_sub(1) as f64;
    unique * whole_squares(width) * whole_squares(height) * f64::from(CELLS / 8)
}

pub(super) fn soup(width: u64, height: u64, density: f64, seed: u64) -> Result<Draft> {
    check(width, height, density)?;
    let odds = (density * f64::from(1 << DENSITY_BITS)).round() as u32;
    let corner = Rect::centred(width, height).corner();
    let mut state = seed;
    let mut draft = Draft::default();
    for y in (0..height).step_by(32) {
        for x in (0..width).step_by(32) {
            let mut rows = [0; 32];
            for row in &mut rows[..(height - y).min(32) as usize] {
                *row = biased_bits(&mut state, odds) & low_bits((width - x).min(32) as u32);
            }
            draft.add_rows(corner.offset(x as i64, y as i64), &rows);
        }
    }
    Ok(draft)
}

/// Each bit is set with probability `odds` / 2^24. An OR with a fair coin takes p to (p + 1) / 2 and
/// an AND takes it to p / 2, so the binary digits of the odds say which to do.
fn biased_bits(state: &mut u64, odds: u32) -> u32 {
    if odds >> DENSITY_BITS != 0 {
        return !0;
    }
    (odds.trailing_zeros()..DENSITY_BITS).fold(0, |bits, digit| {
        let coins = split_mix(state) as u32;
        if odds >> digit & 1 != 0 { bits | coins } else { bits & coins }
    })
}

/// The SplitMix64 generator.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
