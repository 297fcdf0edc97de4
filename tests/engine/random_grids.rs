//! Random bounded grids of every shape, each with its spelling and what is seen beyond its edges.

use fastrand::Rng;

type Place = (i64, i64);

pub struct Grid {
    pub spelling: String,
    pub width: i64,
    pub height: i64,
    /// The cell seen at a place outside, both counted from the grid's top left corner.
    pub beyond: Box<dyn Fn(i64, i64) -> Option<Place>>,
}

pub const SHAPES: usize = 8;
/// The first two are the plane and the torus.
pub const PLAIN_SHAPES: usize = 2;

pub fn grid(random: &mut Rng, shape: usize, shortest: i64) -> Grid {
    let mut side = || random.choice([1, 2, 7, 12, 31, 32, 33, 34, 64]).unwrap().max(shortest);
    let (width, height) = (side(), side());
    let height = if shape == 7 { width } else { height };
    let (by, is_shifted) = (random.i64(-5..=5), random.bool());
    let wrapped = move |x: i64, y: i64| Some((x.rem_euclid(width), y.rem_euclid(height)));
    // Each is -1, 0 or 1.
    let across = move |x: i64| x.div_euclid(width);
    let down = move |y: i64| y.div_euclid(height);
    let nearest = move |x: i64, y: i64| (x.clamp(0, width - 1), y.clamp(0, height - 1));
    let is_corner = move |x: i64, y: i64| across(x) != 0 && down(y) != 0;
    let mirrored = move |n: i64, side: i64| side - 1 - n - i64::from(is_shifted && side % 2 == 0);
    let twist = if is_shifted { "*+1" } else { "*" };
    let (spelling, beyond): (_, Box<dyn Fn(i64, i64) -> _>) = match shape {
        0 => (format!(":P{width},{height}"), Box::new(|_, _| None)),
        1 => (format!(":T{width},{height}"), Box::new(wrapped)),
        2 => (format!(":T{width}{by:+},{height}"), Box::new(move |x, y| wrapped(x + by * down(y), y))),
        3 => (format!(":T{width},{height}{by:+}"), Box::new(move |x, y| wrapped(x, y + by * across(x)))),
        4 => (
            format!(":K{width}{twist},{height}"),
            Box::new(move |x, y| wrapped(if down(y) == 0 { x } else { mirrored(x, width) }, y)),
        ),
        5 => (
            format!(":K{width},{height}{twist}"),
            Box::new(move |x, y| wrapped(x, if across(x) == 0 { y } else { mirrored(y, height) })),
        ),
        6 => (
            format!(":C{width},{height}"),
            Box::new(move |x, y| match across(x) {
                _ if is_corner(x, y) => Some(nearest(x, y)),
                0 => wrapped(width - 1 - x, y),
                _ => wrapped(x, height - 1 - y),
            }),
        ),
        _ => (
            format!(":S{width}"),
            Box::new(move |x, y| Some(if is_corner(x, y) { nearest(x, y) } else { nearest(y, x) })),
        ),
    };
    Grid { spelling, width, height, beyond }
}
