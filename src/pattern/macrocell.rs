//! Macrocell: a tree as a numbered list of its distinct nodes, children first. It is never unfolded.

use std::fmt::Write;

use foldhash::HashMap;

use super::lines::Lines;
use super::notes::HASH_MARKS;
use super::surroundings::find_header;
use super::text::{after, generation, rule_on, trim, unexpected};
use super::{Pattern, Plane, flat};
use crate::error::{Error, Result, quoted};
use crate::tree::{CENTRE, Draft, Id, LEAF_LEVEL, Leaf, Root, Store};

/// The level of an 8×8 picture.
const PICTURE_LEVEL: u8 = 3;
/// Far above the board's own 63, since a root may be padded with empty space.
const HIGHEST_LEVEL: u64 = 200;

/// A numbered line of the file.
#[derive(Clone, Copy)]
struct Piece {
    level: u8,
    /// Up to 8×8: the cells, a byte a row. Above that: nothing.
    picture: u64,
    id: Id,
}

pub(super) fn read(mut lines: Lines<'_>) -> Option<Result<Pattern>> {
    let (_, header) = find_header(&mut lines, |line| after(line, "[M2]").is_some())?;
    let looks_like_node = |line: &str| line.chars().all(|c| c.is_ascii_digit() || ".*$ \t".contains(c));
    if !is_exact_header(trim(header)) && !lines.first_data_line().is_some_and(looks_like_node) {
        return None;
    }
    let mut reader = Reader::default();
    let mut last_line = 0;
    let outcome = lines.filled().try_for_each(|(number, line)| {
        last_line = number;
        reader.read(line).map_err(|error| error.on_line(number))
    });
    Some(outcome.and_then(|()| reader.finish().map_err(|error| error.on_line(last_line))))
}

/// `[M2]`, and perhaps the program that wrote it, as in `[M2] (golly 3.3)`.
fn is_exact_header(line: &str) -> bool {
    line.eq_ignore_ascii_case("[M2]")
        || after(line, "[M2] ").is_some_and(|program| program.starts_with('(') && program.ends_with(')'))
}

#[derive(Default)]
struct Reader {
    pattern: Pattern,
    has_history: bool,
    has_killing_cells: bool,
    store: Store,
    pieces: Vec<Piece>,
}

impl Reader {
    fn read(&mut self, line: &str) -> Result<()> {
        if let Some(rule) = rule_on(line) {
            self.pattern.rule = rule.parse()?;
            self.has_history = rule.to_ascii_lowercase().contains("history");
        } else if let Some(number) = after(line, "#G ") {
            self.pattern.generation = generation(number)?;
        } else if line.starts_with(['.', '*', '$']) {
            self.pieces.push(Piece { level: PICTURE_LEVEL, picture: picture(line)?, id: Id::EMPTY });
        } else if line.starts_with('#') {
            self.pattern.notes_mut().read_hash_line(line);
        } else {
            let piece = self.node(line)?;
            self.pieces.push(piece);
        }
        Ok(())
    }

    fn node(&mut self, line: &str) -> Result<Piece> {
        let mut words = line.split_whitespace().map(|word| word.parse::<u64>().ok());
        let numbers: [_; 6] = std::array::from_fn(|_| words.next());
        let [
            Some(Some(level @ 1..=HIGHEST_LEVEL)),
            Some(Some(a)),
            Some(Some(b)),
            Some(Some(c)),
            Some(Some(d)),
            None,
        ] = numbers
        else {
            return Err(Error::invalid(format!(
                "bad macrocell node {}: a level and four numbers are needed",
                quoted(line)
            )));
        };
        let level = level as u8;
        self.has_killing_cells |= level == 1 && [a, b, c, d].contains(&6);
        let children =
            [self.child(a, level)?, self.child(b, level)?, self.child(c, level)?, self.child(d, level)?];
        let mut piece = Piece { level, picture: 0, id: Id::EMPTY };
        if level < LEAF_LEVEL {
            let half = 1 << (level - 1);
            piece.picture =
                (0..4).fold(0, |all, n| all | children[n].picture << (n % 2 * half + n / 2 * half * 8));
        } else if level == LEAF_LEVEL {
            let row = |y: usize, side: usize| children[y / 8 * 2 + side].picture.to_le_bytes()[y % 8];
            piece.id = self.store.leaf(std::array::from_fn(|y| u16::from_le_bytes([row(y, 0), row(y, 1)])));
        } else {
            piece.id = self.store.node(children.map(|child| child.id));
        }
        Ok(piece)
    }

    /// At level 1 the numbers are the states of cells.
    fn child(&self, number: u64, parent_level: u8) -> Result<Piece> {
        let level = parent_level - 1;
        if level == 0 || number == 0 {
            if number > if self.has_history { 6 } else { 1 } {
                return Err(Error::invalid(format!("{number} is a cell state that this rule does not have")));
            }
            return Ok(Piece { level, picture: number % 2, id: Id::EMPTY });
        }
        match usize::try_from(number - 1).ok().and_then(|index| self.pieces.get(index)) {
            None => Err(Error::invalid(format!("macrocell node refers to a later node, {number}"))),
            Some(piece) if piece.level == level => Ok(*piece),
            Some(piece) => Err(Error::invalid(format!(
                "macrocell node {number} is of level {}, but {level} is needed",
                piece.level
            ))),
        }
    }

    fn finish(mut self) -> Result<Pattern> {
        let root = match self.pieces.last() {
            None => Root::EMPTY,
            Some(&Piece { level, id, .. }) if level > LEAF_LEVEL => self.store.shrink(Root { id, level }),
            Some(piece) => {
                let mut draft = Draft::default();
                let half = 1 << (piece.level - 1);
                for (y, row) in self.store.rows(piece.id).iter().enumerate() {
                    let small_row = piece.picture.to_le_bytes().get(y).copied().unwrap_or(0);
                    draft.add_bits(
                        CENTRE.offset(-half, y as i64 - half),
                        u32::from(*row) | u32::from(small_row),
                    );
                }
                draft.build(&mut self.store)
            }
        };
        if !self.store.is_on_the_board(root) {
            return Err(Error::off_the_board());
        }
        if self.has_killing_cells {
            self.pattern.warn_of_killing_cells();
        }
        Ok(Pattern { cells: Plane::new(self.store, root).into(), ..self.pattern })
    }
}

fn picture(line: &str) -> Result<u64> {
    let mut cells = 0;
    let mut x = 0u32;
    let mut y = 0u32;
    for c in line.chars() {
        match c {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => {
                cells |= 1 << (y * 8 + x);
                x += 1;
            }
            '*' => return Err(Error::invalid("a macrocell picture is larger than 8×8")),
            _ => return Err(unexpected(c, "a macrocell picture")),
        }
    }
    Ok(cells)
}

pub(super) fn write(pattern: &Pattern) -> Result<String> {
    let tree = pattern.live().tree();
    let mut text = format!("[M2] (Lifeboard)\n#R {}\n", pattern.rule);
    if pattern.generation != 0 {
        _ = writeln!(text, "#G {}", pattern.generation);
    }
    pattern.notes.write(&mut text, HASH_MARKS);
    let mut writer =
        Writer { store: tree.store, text, count: 0, nodes: HashMap::default(), pictures: HashMap::default() };
    writer.node(tree.root.id, tree.root.level)?;
    Ok(writer.text)
}

struct Writer<'a> {
    store: &'a Store,
    text: String,
    count: u32,
    nodes: HashMap<Id, u32>,
    pictures: HashMap<[u8; 8], u32>,
}

impl Writer<'_> {
    /// Writes a node unless it has been, and returns its number.
    fn node(&mut self, id: Id, level: u8) -> Result<u32> {
        if let Some(&number) = self.nodes.get(&id).or(id.is_empty().then_some(&0)) {
            return Ok(number);
        }
        let mut children = [0; 4];
        for (quarter, number) in children.iter_mut().enumerate() {
            *number = match id.is_leaf() {
                true => self.picture(self.store.rows(id), quarter),
                false => self.node(self.store.children(id)[quarter], level - 1)?,
            };
        }
        let [nw, ne, sw, se] = children;
        _ = writeln!(self.text, "{level} {nw} {ne} {sw} {se}");
        flat::check_size(self.text.len() as u128)?;
        self.count += 1;
        self.nodes.insert(id, self.count);
        Ok(self.count)
    }

    fn picture(&mut self, leaf: &Leaf, quarter: usize) -> u32 {
        let rows: [u8; 8] = std::array::from_fn(|y| leaf[quarter / 2 * 8 + y].to_le_bytes()[quarter % 2]);
        let Some(last_row) = rows.iter().rposition(|&row| row != 0) else { return 0 };
        *self.pictures.entry(rows).or_insert_with(|| {
            for row in &rows[..=last_row] {
                self.text
                    .extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 != 0 { '*' } else { '.' }));
                self.text.push('$');
            }
            self.text.push('\n');
            self.count += 1;
            self.count
        })
    }
}
