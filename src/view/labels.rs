//! Numbers as the page shows them.

use crate::number::with_commas;

/// Two or three figures and a word: `7.5`, `950`, `12 k`, `3.4 million`.
pub(crate) fn roughly(value: f64) -> String {
    const UNITS: [&str; 7] = ["", " k", " million", " billion", " trillion", " quadrillion", " quintillion"];
    let mut value = value;
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < UNITS.len() {
        value /= 1000.0;
        unit += 1;
    }
    let figures = if value < 9.95 { (value * 10.0).round() / 10.0 } else { value.round() };
    format!("{figures}{}", UNITS[unit])
}

/// Exact while that is short.
pub(crate) fn brief(value: u128) -> String {
    match value {
        ..10_000_000 => with_commas(value),
        10_000_000..1_000_000_000_000_000 => roughly(value as f64),
        _ => format!("{:.1e}", value as f64),
    }
}

/// A large power of two as `2^40`, which is also how it can be typed.
pub(crate) fn count(value: u64) -> String {
    if value > 4096 && value.is_power_of_two() { format!("2^{}", value.ilog2()) } else { value.to_string() }
}

pub(crate) fn plural(count: u128, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

/// As many names as a message has room for.
pub(crate) fn first_few(all: &[String]) -> String {
    const MOST: usize = 3;
    let few = all[..all.len().min(MOST)].join(", ");
    if all.len() > MOST { format!("{few} and {} more", all.len() - MOST) } else { few }
}

/// Errors start in lower case, as on a command line. In the page they are sentences.
pub(crate) fn sentence(message: &str) -> String {
    let mut text = message.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// The scale bar: a round number of cells, and its length of at most 100 pixels.
pub(crate) fn scale_bar(zoom: f64) -> (String, f64) {
    let round_numbers = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let cells = round_numbers.take_while(|&cells| cells as f64 * zoom <= 100.0).last().unwrap_or(1);
    let label =
        if cells < 1_000_000 { plural(cells.into(), "cell") } else { roughly(cells as f64) + " cells" };
    (label, cells as f64 * zoom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_short() {
        assert_eq!(
            [0.96, 7.54, 29.9, 999.7, 12_345.0, 3.4e6].map(roughly),
            ["1", "7.5", "30", "1 k", "12 k", "3.4 million"]
        );
    }

    #[test]
    fn the_scale_bar_is_a_round_number_of_cells() {
        assert_eq!(scale_bar(64.0), ("1 cell".into(), 64.0));
        assert_eq!(scale_bar(0.125), ("500 cells".into(), 62.5));
        assert_eq!(scale_bar(1.0 / (1u64 << 55) as f64).0, "2 quintillion cells");
    }
}
