//! MAP rules: the whole table in base 64. Its length tells the neighbourhood.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::{FULL, LifeLike, Neighbourhood, Notation, SELF, Square, Table};

/// People put any character last, though only two of its bits count.
const BASE64: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// What follows `MAP`, in whatever case that is.
pub(super) fn code_of(body: &str) -> Option<&str> {
    body.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case("map")).map(|(_, code)| code)
}

/// Exchanges the two hexagonal neighbours above a cell with the two below it.
fn rows_swapped(square: Square) -> Square {
    (square & 0b11) << 7 | square & 0b111_000 | square >> 7
}

/// The byte and the bit for a square. Its cells, in reading order, are the digits of a binary number.
/// On hexagons the bottom row comes first, as it does in Golly and LifeViewer.
fn place(square: Square, neighbourhood: Neighbourhood) -> (usize, u8) {
    let square = if neighbourhood == Neighbourhood::Hexagonal { rows_swapped(square) } else { square };
    let seen = (0..9).filter(|bit| (neighbourhood.cells() | SELF) >> bit & 1 != 0);
    let index = seen.fold(0, |index, bit| index << 1 | square >> bit & 1);
    (index / 8, 0x80 >> (index % 8))
}

fn byte_count(neighbourhood: Neighbourhood) -> usize {
    (2 << neighbourhood.size()) / 8
}

impl LifeLike {
    pub(in crate::rule) fn from_map(body: &str) -> Option<Self> {
        let code = code_of(body)?.replace(' ', "");
        let bytes = BASE64.decode(code.strip_suffix("==").unwrap_or(&code)).ok()?;
        let neighbourhood = Neighbourhood::ALL.into_iter().find(|&each| byte_count(each) == bytes.len())?;
        let table = Table::from_fn(|square| {
            let (byte, bit) = place(square, neighbourhood);
            bytes[byte] & bit != 0
        });
        Some(Self { table, neighbourhood, notation: Notation::Map })
    }

    /// Under Generations, History and Super, Golly reads a hexagonal MAP from the top row. This turns
    /// the rule that a MAP means in either reading into the one that it means in the other.
    pub(in crate::rule) fn in_other_reading(self) -> Self {
        if (self.notation, self.neighbourhood) != (Notation::Map, Neighbourhood::Hexagonal) {
            return self;
        }
        Self { table: Table::from_fn(|square| self.table.lives(rows_swapped(square))), ..self }
    }

    pub(super) fn to_map(self) -> String {
        let mut bytes = vec![0; byte_count(self.neighbourhood)];
        for square in (0..=FULL).filter(|&square| self.table.lives(square)) {
            let (byte, bit) = place(square, self.neighbourhood);
            bytes[byte] |= bit;
        }
        format!("MAP{}", BASE64.encode(bytes))
    }
}
