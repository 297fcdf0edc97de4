//! apgcodes, Catagolue's names for objects: `xq4_153` is a glider.
//!
//! After the prefix come strips five rows high, one character a column, with the top row in bit 0.

use super::Pattern;
use super::lines::Lines;
use super::surroundings::find_header;
use super::text::{trim, unexpected};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::geometry::{Cell, Rect};
use crate::tree::Draft;

const STRIP_HEIGHT: i64 = 5;

/// The part before the underscore, if `word` looks like an apgcode.
fn prefix(word: &str) -> Option<&str> {
    let (prefix, strips) = word.split_once('_')?;
    let (kind, number) = prefix.split_at_checked(2)?;
    let is_known = match kind {
        "xs" | "xp" | "xq" | "yl" => !number.is_empty(),
        _ => matches!(kind, "zz" | "ov"),
    };
    // A sentence has spaces, and the name of a file has a dot.
    let is_one_word = !strips.is_empty() && !strips.contains([' ', '.']);
    (is_known && number.bytes().all(|b| b.is_ascii_digit()) && is_one_word).then_some(kind)
}

pub(super) fn read(mut lines: Lines<'_>) -> Option<Result<Pattern>> {
    // The address of an object's page has its code and then its rule: …/object/xq4_153/b3s23.
    let parts = |line: &str| -> Vec<String> {
        line.to_ascii_lowercase()
            .split('/')
            .skip_while(|part| prefix(part).is_none())
            .map(String::from)
            .take(2)
            .collect()
    };
    let (number, line) = find_header(&mut lines, |line| {
        !line.starts_with(['#', '!']) && line.contains('_') && !parts(line).is_empty()
    })?;
    if lines.clone().filled().any(|(_, line)| line.contains(['$', '!'])) {
        // It is the title of a pattern in another format.
        return None;
    }
    let parts = parts(trim(line));
    let read = || {
        if let Some((_, more)) = lines.filled().next() {
            return Err(Error::new(
                ErrorKind::NotAPattern,
                format!("not a pattern: an apgcode stands alone, but {} follows it", quoted(more)),
            ));
        }
        let rule = parts
            .get(1)
            .filter(|rule| !rule.is_empty())
            .map_or(Ok(Default::default()), |rule| rule.parse())?;
        let mut pattern = Pattern { cells: decode(&parts[0])?.into(), rule, ..Pattern::default() };
        pattern.notes_mut().name.clone_from(&parts[0]);
        Ok(pattern)
    };
    Some(read().map_err(|error| error.on_line(number)))
}

fn decode(code: &str) -> Result<Draft> {
    let Some((_, strips)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        return Err(Error::new(
            ErrorKind::NotAPattern,
            format!(
                "not a pattern: as an apgcode, {} names a class of objects and holds no cells",
                quoted(code)
            ),
        ));
    };
    let mut draft = Draft::default();
    let mut pen = Cell::default();
    let mut digits =
        strips.chars().map(|c| c.to_digit(36).map(i64::from).ok_or_else(|| unexpected(c, "an apgcode")));
    while let Some(digit) = digits.next() {
        match digit? {
            column @ ..32 => {
                (0..STRIP_HEIGHT)
                    .filter(|y| column >> y & 1 != 0)
                    .try_for_each(|y| draft.add_run(pen.offset(0, y), 1))?;
                pen.x += 1;
            }
            32 => pen.x += 2,
            33 => pen.x += 3,
            34 => {
                pen.x += 4 + digits
                    .next()
                    .ok_or_else(|| Error::new(ErrorKind::Damaged, "the apgcode is cut off after a y"))??
            }
            _ => pen = Cell::new(0, pen.y + STRIP_HEIGHT),
        }
    }
    Ok(draft)
}

/// The part after the underscore for `cells`, whose envelope is `area`, unless it is longer than `longest`.
pub(crate) fn encode(cells: &[Cell], area: Rect, longest: usize) -> Option<String> {
    const WIDEST_GAP: i64 = 39;
    let digit = |n: i64| char::from(b"0123456789abcdefghijklmnopqrstuvwxyz"[n as usize]);
    // Each cell as its strip, its column and its bit.
    let mut marks: Vec<_> = cells
        .iter()
        .map(|cell| (cell.y - area.top, cell.x - area.left))
        .map(|(y, x)| (y / STRIP_HEIGHT, x, 1 << (y % STRIP_HEIGHT)))
        .collect();
    marks.sort_unstable();
    let mut code = String::new();
    let mut pen = Cell::default();
    for column in marks.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (strip, x, _) = column[0];
        while pen.y < strip {
            code.push('z');
            pen = Cell::new(0, pen.y + 1);
        }
        while pen.x < x {
            let gap = (x - pen.x).min(WIDEST_GAP);
            match gap {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(['y', digit(gap - 4)]),
            }
            pen.x += gap;
        }
        code.push(digit(column.iter().map(|mark| mark.2).sum()));
        pen.x += 1;
        if code.len() > longest {
            return None;
        }
    }
    Some(code)
}
