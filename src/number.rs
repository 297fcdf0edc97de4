//! Whole numbers as people type and read them.

use crate::error::{Error, ErrorKind, Result, quoted};

/// Reads a count of generations: `1000000`, `1,000,000`, `1e6`, `2.5e9` or `2^40`.
///
/// ```
/// assert_eq!(lifeboard::parse_count("2^40"), Ok(1 << 40));
/// assert!(lifeboard::parse_count("1,5").is_err());
/// ```
pub fn parse_count(text: &str) -> Result<u64> {
    let text = text.trim();
    let value = if let Some((base, power)) = text.split_once('^') {
        digits(base).zip(digits(power)).map(|(base, power)| raised(base, power))
    } else if let Some((mantissa, power)) = text.split_once(['e', 'E']) {
        scientific(mantissa, power.strip_prefix('+').unwrap_or(power))
    } else {
        grouped(text)
    };
    let value = value.ok_or_else(|| {
        Error::invalid(format!("{} is not a whole number; write it like 1000, 1e3 or 2^10", quoted(text)))
    })?;
    u64::try_from(value).map_err(|_| {
        Error::new(ErrorKind::TooLarge, format!("{} is too large; the most is 2^64 − 1", quoted(text)))
    })
}

/// Saturates, so that a huge number is reported as huge and not as malformed.
fn digits(text: &str) -> Option<u128> {
    let text = text.trim();
    (!text.is_empty() && text.bytes().all(|b| b.is_ascii_digit())).then(|| text.parse().unwrap_or(u128::MAX))
}

fn raised(base: u128, power: u128) -> u128 {
    base.saturating_pow(power.min(128) as u32)
}

fn scientific(mantissa: &str, power: &str) -> Option<u128> {
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let decimals = decimals.trim_end_matches('0');
    let power = digits(power)?.checked_sub(decimals.len() as u128)?;
    Some(digits(&format!("{whole}{decimals}"))?.saturating_mul(raised(10, power)))
}

/// Separators must part groups of three: "1,5" is more likely one and a half than fifteen.
fn grouped(text: &str) -> Option<u128> {
    let groups: Vec<&str> =
        text.split(|c: char| matches!(c, ',' | '_' | '\'') || c.is_whitespace()).collect();
    let regular = !groups[0].is_empty() && groups[1..].iter().all(|group| group.len() == 3);
    digits(&groups.concat()).filter(|_| regular)
}

/// Reads the size of a rectangle: `600x450`, or `600` for a square.
pub fn parse_size(text: &str) -> Result<(u64, u64)> {
    let not_a_size = || Error::invalid(format!("{} is not a size; write it like 600x450", quoted(text)));
    let (width, height) = match text.split_once(['x', 'X', '×']) {
        Some(sides) => sides,
        None if looks_like_two_numbers(text) => return Err(not_a_size()),
        None => (text, text),
    };
    let side = |side| {
        parse_count(side).map_err(|error| match error.kind() {
            ErrorKind::TooLarge => error,
            _ => not_a_size(),
        })
    };
    Ok((side(width)?, side(height)?))
}

/// "600 450" is more likely two sides than one, but "1 000" can only be a thousand.
fn looks_like_two_numbers(text: &str) -> bool {
    let parts = text.trim().split_once(char::is_whitespace);
    parts.is_some_and(|(first, second)| {
        digits(first).and(digits(second)).is_some() && !second.starts_with('0')
    })
}

/// `1234567` as `1,234,567`.
pub(crate) fn with_commas(number: impl ToString) -> String {
    let plain = number.to_string();
    let mut text = String::new();
    for (index, c) in plain.char_indices() {
        if (plain.len() - index).is_multiple_of(3) && text.ends_with(|last: char| last.is_ascii_digit()) {
            text.push(',');
        }
        text.push(c);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million() {
        for text in
            ["1000000", " 1,000,000 ", "1 000 000", "1_000_000", "1e6", "1E+6", "0.10e7", "10^6", "10 ^ 6"]
        {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
    }

    #[test]
    fn doubtful_numbers_are_refused() {
        for text in ["", "-1", "1.5", "1.000", "1,5", ",100", "1.55e1", "e6", "2^", "2^-1", "ten"] {
            assert_eq!(parse_count(text).unwrap_err().kind(), ErrorKind::Invalid, "{text}");
        }
        for text in ["2^64", "1e999999999999", "9999999999999999999999999999999999999999999"] {
            assert_eq!(parse_count(text).unwrap_err().kind(), ErrorKind::TooLarge, "{text}");
        }
    }

    #[test]
    fn two_sides_are_not_read_as_one() {
        assert_eq!(parse_size("600 450").unwrap_err().kind(), ErrorKind::Invalid);
        assert_eq!(parse_size("1 500 x 450"), Ok((1500, 450)));
        for text in ["1 024", "1,024", "2 ^ 10"] {
            assert_eq!(parse_size(text), Ok((1024, 1024)), "{text}");
        }
    }

    #[test]
    fn commas_skip_the_sign() {
        assert_eq!(with_commas(-123_456), "-123,456");
        assert_eq!(with_commas(1_234_567), "1,234,567");
        assert_eq!(with_commas(0), "0");
    }
}
