//! A table's neighbourhood and symmetry, and the rows that a symmetry makes of one.

use super::set::Set;
use crate::error::{Error, ErrorKind, Result, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Neighbourhood {
    Line,
    VonNeumann,
    Hexagonal,
    Moore,
}

impl Neighbourhood {
    pub fn parse(name: &str) -> Result<Self> {
        match &*name.to_ascii_lowercase() {
            "onedimensional" => Ok(Self::Line),
            "vonneumann" => Ok(Self::VonNeumann),
            "hexagonal" => Ok(Self::Hexagonal),
            "moore" => Ok(Self::Moore),
            _ => Err(unsupported(name, "neighborhoods: Moore vonNeumann hexagonal oneDimensional")),
        }
    }

    /// With the cell itself.
    pub fn cells(self) -> usize {
        match self {
            Self::Line => 3,
            Self::VonNeumann => 5,
            Self::Hexagonal => 7,
            Self::Moore => 9,
        }
    }

    fn symmetries(self) -> &'static str {
        match self {
            Self::Line => "none reflect permute",
            Self::VonNeumann => "none rotate4 rotate4reflect reflect_horizontal permute",
            Self::Hexagonal => "none rotate2 rotate3 rotate6 rotate6reflect permute",
            Self::Moore => "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
        }
    }
}

fn unsupported(name: &str, choices: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("{} is none of these {choices}", quoted(name)))
}

/// Takes the states that match in each place: the cell, and then its neighbours in a ring.
type Sink<'a> = &'a mut dyn FnMut(&[Set]) -> Result<()>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symmetry {
    Ring {
        turns: usize,
        reflects: bool,
    },
    /// The neighbours are sorted before they are looked up, which spares most of their 40,320 orders.
    Permute,
}

impl Symmetry {
    pub fn parse(name: &str, neighbourhood: Neighbourhood) -> Result<Self> {
        let known = neighbourhood.symmetries();
        match known.split(' ').find(|known| known.eq_ignore_ascii_case(name)) {
            None => Err(unsupported(name, &format!("symmetries of the neighborhood: {known}"))),
            Some("permute") => Ok(Self::Permute),
            // To swap the two neighbours on a line is to turn their ring.
            Some("reflect") => Ok(Self::Ring { turns: 2, reflects: false }),
            Some(name) => Ok(Self::Ring {
                turns: name.strip_prefix("rotate").and_then(super::number).unwrap_or(1),
                reflects: name.contains("reflect"),
            }),
        }
    }

    /// Gives each distinct image of a row.
    pub fn images(self, row: &[Set], sink: Sink<'_>) -> Result<()> {
        let Self::Ring { turns, reflects } = self else {
            return ascending_orders(row, sink);
        };
        let ring = row.len() - 1;
        let mut images = Vec::new();
        // A step of one less than the ring goes round it backwards.
        for step in [1, ring - 1].into_iter().take(1 + usize::from(reflects)) {
            for start in (0..ring).step_by(ring / turns) {
                let mut image = [row[0]; 9];
                (0..ring).for_each(|n| image[1 + n] = row[1 + (start + n * step) % ring]);
                if !images.contains(&image) {
                    images.push(image);
                    sink(&image[..row.len()])?;
                }
            }
        }
        Ok(())
    }
}

/// Gives the orders of a row's neighbours that sorted states can match.
fn ascending_orders(row: &[Set], sink: Sink<'_>) -> Result<()> {
    let mut orders = Orders { row, left: [0; 9], order: [row[0]; 9] };
    for place in 1..row.len() {
        orders.left[(1..place).find(|&other| row[other] == row[place]).unwrap_or(place)] += 1;
    }
    orders.complete(1, 0, 0, sink)
}

struct Orders<'a> {
    row: &'a [Set],
    /// How many of each set are still to be placed. Equal sets are counted at the first of them.
    left: [u8; 9],
    order: [Set; 9],
}

impl Orders<'_> {
    /// The last of the sets that are placed was `row[last]`, and can match no state below `floor`.
    fn complete(&mut self, placed: usize, last: usize, floor: usize, sink: Sink<'_>) -> Result<()> {
        if placed == self.row.len() {
            return sink(&self.order[..placed]);
        }
        let mut floors = [None; 9];
        for next in (1..self.row.len()).filter(|&next| self.left[next] > 0) {
            // Sets that match equal states could come in any order, so they keep that of the row.
            floors[next] = self.row[next].first_from(floor + usize::from(next < last));
            if floors[next].is_none() {
                return Ok(());
            }
        }
        for (next, floor) in floors.into_iter().enumerate() {
            if let Some(floor) = floor {
                self.order[placed] = self.row[next];
                self.left[next] -= 1;
                self.complete(placed + 1, next, floor, sink)?;
                self.left[next] += 1;
            }
        }
        Ok(())
    }
}
