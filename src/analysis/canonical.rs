//! Gives a periodic shape its one apgcode.
//!
//! Every phase is written down in every orientation that the rule allows. The shortest text wins, and among equals the
//! first in ASCII order.

use super::identity::{Identity, Kind};
use super::lab::{Cycle, Lab};
use super::{names, shape};
use crate::geometry::Cell;
use crate::pattern::apgcode;
use crate::rule::{LifeLike, Neighbourhood};

/// Catagolue files a longer code under `ov_`, with only its kind and its population or period.
const LONGEST_CODE: usize = 1280;
/// It does the same when, in every phase, the envelope with a margin of one has more cells than this.
const LARGEST_AREA: u64 = 40_000;

/// `cells` must be known to follow `cycle`.
pub(super) async fn describe(lab: &mut Lab, cells: &[Cell], Cycle { period, shift }: Cycle) -> Identity {
    let is_on_hexagons = lab.rule.neighbourhood == Neighbourhood::Hexagonal;
    let identity = Identity::periodic(period, shift, is_on_hexagons);
    let (letter, number) = match identity.kind {
        Kind::Spaceship => ('q', period),
        Kind::StillLife => ('s', cells.len() as u64),
        _ => ('p', period),
    };
    let orientations = match is_on_hexagons {
        _ if !lab.is_symmetric => 1,
        true => 12,
        false => 8,
    };
    let mut phase = cells.to_vec();
    let mut best = None::<String>;
    for age in 0..period {
        // A code has no generation number, so it is read as an even one.
        let is_writable = !lab.rule.alternates() || (lab.generation ^ age) & 1 == 0;
        let area = shape::envelope(&phase);
        if is_writable && (area.width() + 2).saturating_mul(area.height() + 2) <= LARGEST_AREA {
            let mut turned = shape::moved(&phase, Cell::new(-area.left, -area.top));
            for orientation in 0..orientations {
                lab.effort.spend(turned.len()).await;
                let longest = best.as_ref().map_or(LONGEST_CODE, String::len);
                let code = apgcode::encode(&turned, shape::envelope(&turned), longest);
                if code
                    .as_ref()
                    .is_some_and(|code| code.len() < longest || best.as_ref().is_none_or(|best| code < best))
                {
                    best = code;
                }
                // Two neighbouring mirrors in turn go through every orientation.
                for Cell { x, y } in &mut turned {
                    (*x, *y) = match is_on_hexagons {
                        _ if orientation % 2 == 0 => (*y, *x),
                        true => (*y - *x, *y),
                        false => (-*x, *y),
                    };
                }
            }
        }
        phase = lab.step(&phase, age).await;
    }
    let code = match best {
        Some(strips) => format!("x{letter}{number}_{strips}"),
        None => format!("ov_{letter}{number}"),
    };
    let name = if lab.rule.table == LifeLike::LIFE.table { names::find(&code) } else { None };
    Identity { apgcode: Some(code), name, ..identity }
}
