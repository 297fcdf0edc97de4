//! Writes an RLE, with its position and generation in Golly's `#CXRLE` line.

use std::fmt::Write;

use crate::error::Result;
use crate::pattern::notes::HASH_MARKS;
use crate::pattern::{Pattern, flat};

const LINE_LENGTH: usize = 70;

pub fn write(pattern: &Pattern) -> Result<String> {
    let envelope = pattern.envelope();
    let corner = envelope.map(|envelope| envelope.corner()).unwrap_or_default();
    let (width, height) = envelope.map_or((0, 0), |envelope| (envelope.width(), envelope.height()));
    let mut text = format!("#CXRLE Pos={},{}", corner.x, corner.y);
    if pattern.generation != 0 {
        _ = write!(text, " Gen={}", pattern.generation);
    }
    text.push('\n');
    pattern.notes.write(&mut text, HASH_MARKS);
    _ = writeln!(text, "x = {width}, y = {height}, rule = {}", pattern.rule);

    let mut writer = RunWriter { line_start: text.len(), text };
    let mut pen = corner;
    flat::for_each_run(pattern, |start, length| {
        writer.push(start.y.abs_diff(pen.y), '$');
        writer.push(start.x.abs_diff(if start.y == pen.y { pen.x } else { corner.x }), 'b');
        writer.push(length, 'o');
        pen = start.offset(length as i64, 0);
        flat::check_size(writer.text.len() as u128 + 3)
    })?;
    writer.push(1, '!');
    Ok(writer.text + "\n")
}

struct RunWriter {
    text: String,
    line_start: usize,
}

impl RunWriter {
    fn push(&mut self, count: u64, tag: char) {
        let item_start = self.text.len();
        match count {
            0 => return,
            1 => {}
            2..=9 => self.text.push(char::from(b'0' + count as u8)),
            _ => _ = write!(self.text, "{count}"),
        }
        self.text.push(tag);
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(item_start, '\n');
            self.line_start = item_start + 1;
        }
    }
}
