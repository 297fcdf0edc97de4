//! Neighbourhoods: what follows the `N` of a rule, and the weight that it gives each place.

use crate::error::{Error, ErrorKind, Result, quoted};

/// The symbol of each neighbourhood, and what it is called.
const NAMES: [(u8, &str); 17] = [
    (b'M', "square"),
    (b'N', "diamond"),
    (b'C', "circle"),
    (b'2', "Euclidean circle"),
    (b'B', "checkerboard"),
    (b'D', "aligned checkerboard"),
    (b'+', "cross"),
    (b'X', "saltire"),
    (b'*', "star"),
    (b'#', "hash"),
    (b'H', "hexagon"),
    (b'A', "asterisk"),
    (b'3', "tripod"),
    (b'L', "triangular neighbourhood"),
    (b'G', "Gaussian weighted square"),
    (b'W', "weighted square"),
    (b'@', "custom neighbourhood"),
];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Shape {
    /// What follows the `R`.
    pub radius: i32,
    /// What follows the `N`, in capitals. It starts with one of the symbols above.
    pub spelling: String,
    symbol: u8,
    /// Row by row, for `W` and `@`.
    listed: Vec<i8>,
    /// The totals of the weights above 0, and below.
    pub positive: i32,
    pub negative: i32,
}

impl Shape {
    /// Also gives the weights of the states, if there are any.
    pub fn parse(spelling: &str, radius: i32) -> Result<(Self, Vec<u8>)> {
        let symbol = spelling.bytes().next().unwrap_or(0);
        let unknown =
            || Error::invalid(format!("there is no neighbourhood {}", quoted(&format!("N{spelling}"))));
        let name = name_of(symbol).ok_or_else(unknown)?;
        let longest = match symbol {
            b'G' => 50,
            b'L' => 250,
            _ => 500,
        };
        if !(1..=longest).contains(&radius) {
            let kind = if radius == 0 { ErrorKind::Invalid } else { ErrorKind::TooLarge };
            return Err(Error::new(kind, format!("the range of a {name} is from 1 to {longest}")));
        }
        let places = (2 * radius as usize + 1).pow(2);
        let digits = spelling[1..].strip_suffix(['H', 'L']).unwrap_or(&spelling[1..]);
        let (listed, state_weights) = match (symbol, digits.split_once(',')) {
            (b'@', _) => (read_custom(digits, places)?, Vec::new()),
            (b'W', Some((digits, states))) => (read_weights(digits, places)?, hexadecimal(states)?),
            (b'W', None) => (read_weights(digits, places)?, Vec::new()),
            _ if spelling.len() == 1 => Default::default(),
            _ => return Err(unknown()),
        };
        let mut shape = Self { radius, spelling: spelling.into(), symbol, listed, positive: 0, negative: 0 };
        let range = shape.range();
        for dy in -range..=range {
            for dx in -range..=range {
                let weight = shape.weight(dx, dy);
                shape.positive += weight.max(0);
                shape.negative += weight.min(0);
            }
        }
        Ok((shape, state_weights))
    }

    /// Triangles are half as wide as they are high.
    pub fn range(&self) -> i32 {
        if self.symbol == b'L' { 2 * self.radius } else { self.radius }
    }

    /// The middle weighs 1, unless the neighbourhood is weighted.
    pub fn weight(&self, dx: i32, dy: i32) -> i32 {
        let (x, y, r) = (dx.abs(), dy.abs(), self.radius);
        if x > self.range() || y > r {
            return 0;
        }
        let is_inside = match self.symbol {
            b'W' | b'@' => return self.listed[((dy + r) * (2 * r + 1) + dx + r) as usize].into(),
            b'G' => return (r + 1 - x) * (r + 1 - y),
            b'N' => x + y <= r,
            b'C' => x * x + y * y <= r * r + r,
            b'2' => x * x + y * y <= r * r,
            b'B' => (x + y) % 2 == 1,
            b'D' => (x + y) % 2 == 0,
            b'+' => x == 0 || y == 0,
            b'X' => x == y,
            b'*' => x == 0 || y == 0 || x == y,
            b'#' => x == 1 || y == 1,
            b'H' => (dx - dy).abs() <= r,
            b'A' => x == 0 || y == 0 || dx == dy,
            b'3' => dx.max(dy) == 0 && dx * dy == 0 || dx == dy && dx > 0,
            b'L' => x + y <= 2 * r + i32::from(dy < 0),
            _ => true,
        };
        (is_inside || x + y == 0).into()
    }

    pub fn is_weighted(&self) -> bool {
        matches!(self.symbol, b'W' | b'G')
    }

    /// What a live cell adds to its sum, to make its count.
    pub fn own_share(&self, counts_itself: bool) -> i32 {
        match self.symbol {
            b'W' => 0,
            b'G' => counts_itself.into(),
            _ => i32::from(counts_itself) - 1,
        }
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.symbol, b'A' | b'3') || self.spelling.ends_with('H')
    }

    pub fn is_triangular(&self) -> bool {
        self.spelling.ends_with('L')
    }

    pub fn name(&self) -> &'static str {
        name_of(self.symbol).unwrap_or_default()
    }
}

fn name_of(symbol: u8) -> Option<&'static str> {
    NAMES.iter().find(|&&(known, _)| known == symbol).map(|&(_, name)| name)
}

fn hexadecimal(text: &str) -> Result<Vec<u8>> {
    let digits: Option<Vec<u8>> = text.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
    let cause = "a neighbourhood's cells and weights are written in hexadecimal digits";
    digits.filter(|digits| !digits.is_empty()).ok_or_else(|| Error::invalid(cause))
}

/// A bit for each place but the middle.
fn read_custom(text: &str, places: usize) -> Result<Vec<i8>> {
    let digits = hexadecimal(text)?;
    if digits.len() != places / 4 {
        return Err(Error::invalid(format!("at this range N@ takes {} digits", places / 4)));
    }
    let mut listed: Vec<i8> = (0..places - 1).map(|n| (digits[n / 4] >> (3 - n % 4) & 1) as i8).collect();
    listed.insert(places / 2, 1);
    Ok(listed)
}

/// One digit for each place, or two. The top bit is the sign.
fn read_weights(text: &str, places: usize) -> Result<Vec<i8>> {
    let digits = hexadecimal(text)?;
    if digits.len() != places && digits.len() != 2 * places {
        return Err(Error::invalid(format!("at this range NW takes {places} digits, or {}", 2 * places)));
    }
    let weight = |digits: &[u8]| {
        let size = digits[1..].iter().fold(digits[0] & 7, |size, digit| size << 4 | digit) as i8;
        if digits[0] < 8 { size } else { -size }
    };
    Ok(digits.chunks(digits.len() / places).map(weight).collect())
}
