//! Unfolds a pattern into rows, for the formats that have no tree.

use super::{Cells, Pattern};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Cell;
use crate::rule::State;
use crate::tree::{LEAF_SIDE, Leaf, MAX_FLAT_LEAVES, Tree};

pub(super) fn too_large() -> Error {
    Error::new(
        ErrorKind::TooLarge,
        "the pattern is too large to write in this format: the limit is 128 MiB; macrocell may hold it",
    )
}

/// Refuses to write what could not be read back.
pub(super) fn check_size(bytes: u128) -> Result<()> {
    if bytes > Pattern::MAX_FILE_BYTES as u128 { Err(too_large()) } else { Ok(()) }
}

/// Calls `visit` with the start and length of each run of live cells, in reading order.
pub(super) fn for_each_run(pattern: &Pattern, mut visit: impl FnMut(Cell, u64) -> Result<()>) -> Result<()> {
    let tree = pattern.live().tree();
    if tree.leaf_count() > MAX_FLAT_LEAVES as u128 {
        return Err(too_large());
    }
    let leaves = leaves_in_order(tree);
    let mut open: Option<(Cell, u64)> = None;
    for band in leaves.chunk_by(|a, b| a.0.y == b.0.y) {
        for (y, (corner, rows)) in (0..LEAF_SIDE).flat_map(|y| band.iter().map(move |leaf| (y, leaf))) {
            let mut bits = u32::from(rows[y]);
            while bits != 0 {
                let x = bits.trailing_zeros();
                let start = corner.offset(x.into(), y as i64);
                let length = (bits >> x).trailing_ones();
                bits &= !0 << (x + length);
                match &mut open {
                    Some((begun, so_far)) if begun.offset(*so_far as i64, 0) == start => {
                        *so_far += u64::from(length)
                    }
                    _ => open
                        .replace((start, length.into()))
                        .map_or(Ok(()), |(start, length)| visit(start, length))?,
                }
            }
        }
    }
    open.map_or(Ok(()), |(start, length)| visit(start, length))
}

/// As [`for_each_run`], for each run of one state other than 0.
pub(super) fn for_each_state_run(
    cells: &Cells,
    visit: &mut dyn FnMut(Cell, u64, State) -> Result<()>,
) -> Result<()> {
    if cells.planes().iter().map(|plane| plane.tree().leaf_count()).sum::<u128>() > MAX_FLAT_LEAVES as u128 {
        return Err(too_large());
    }
    let leaves = leaves_in_order(cells.occupied().tree());
    let mut open: Option<(Cell, u64, State)> = None;
    for band in leaves.chunk_by(|a, b| a.0.y == b.0.y) {
        let planes_at = |corner| cells.planes().iter().map(move |plane| plane.tree().leaf_with(corner));
        let planes: Vec<&Leaf> = band.iter().flat_map(|&(corner, _)| planes_at(corner)).collect();
        for y in 0..LEAF_SIDE {
            for ((corner, rows), planes) in band.iter().zip(planes.chunks(cells.planes().len())) {
                let mut bits = rows[y];
                while bits != 0 {
                    let x = bits.trailing_zeros();
                    bits &= bits - 1;
                    let state =
                        planes.iter().rev().fold(0, |state, rows| state << 1 | (rows[y] >> x & 1) as State);
                    let cell = corner.offset(x.into(), y as i64);
                    match &mut open {
                        Some((start, length, same))
                            if *same == state && start.offset(*length as i64, 0) == cell =>
                        {
                            *length += 1
                        }
                        _ => open
                            .replace((cell, 1, state))
                            .map_or(Ok(()), |(start, length, state)| visit(start, length, state))?,
                    }
                }
            }
        }
    }
    open.map_or(Ok(()), |(start, length, state)| visit(start, length, state))
}

fn leaves_in_order(tree: Tree<'_>) -> Vec<(Cell, &Leaf)> {
    let mut leaves: Vec<_> = tree.leaves().collect();
    leaves.sort_unstable_by_key(|(corner, _)| (corner.y, corner.x));
    leaves
}

/// Appends the envelope as a picture. Rows stop at their last live cell, and a dead row is one dot.
pub(super) fn write_picture(pattern: &Pattern, live: char, text: &mut String) -> Result<()> {
    let Some(envelope) = pattern.envelope() else { return Ok(()) };
    check_size(pattern.population().max(envelope.width().into()).max(2 * u128::from(envelope.height())))?;
    // Measured first, because a few cells far apart make a huge picture.
    let mut bytes = 2 * u128::from(envelope.height());
    let mut pen = envelope.corner();
    for_each_run(pattern, |start, length| {
        let end = start.offset(length as i64, 0);
        bytes += u128::from(end.x.abs_diff(if start.y == pen.y { pen.x } else { envelope.left }));
        pen = end;
        check_size(bytes)
    })?;

    let mut pen = envelope.corner();
    for_each_run(pattern, |start, length| {
        if start.y > pen.y {
            text.push('\n');
            text.push_str(&".\n".repeat((start.y - pen.y - 1) as usize));
            pen.x = envelope.left;
        }
        text.extend(std::iter::repeat_n('.', (start.x - pen.x) as usize));
        text.extend(std::iter::repeat_n(live, length as usize));
        pen = start.offset(length as i64, 0);
        Ok(())
    })?;
    text.push('\n');
    Ok(())
}

/// Appends a line for each live cell.
pub(super) fn write_list(
    pattern: &Pattern,
    text: &mut String,
    line: impl Fn(&mut String, Cell),
) -> Result<()> {
    let Some(envelope) = pattern.envelope() else { return Ok(()) };
    // No line is longer than that of some corner.
    let corners =
        [envelope.left, envelope.right].map(|x| [envelope.top, envelope.bottom].map(|y| Cell::new(x, y)));
    let longest = corners.as_flattened().iter().fold(0, |longest, &corner| {
        let mut sample = String::new();
        line(&mut sample, corner);
        longest.max(sample.len())
    });
    check_size(pattern.population().saturating_mul(longest as u128))?;
    for_each_run(pattern, |start, length| {
        (0..length).for_each(|n| line(text, start.offset(n as i64, 0)));
        Ok(())
    })
}
