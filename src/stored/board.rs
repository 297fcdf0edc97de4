//! A saved board: the present generation, and the one that Reset goes back to.
//!
//! Trees are written a level at a time, leaves first, with each node's children numbered from 1
//! within the level below. A CRC-32 ends it.

use std::sync::Arc;

use flate2::Crc;
use serde::{Deserialize, Serialize};

use super::{damaged, decode, encode, split_version};
use crate::error::Result;
use crate::pattern::{Cells, Notes, Pattern, Plane};
use crate::tree::{Id, LEAF_LEVEL, Leaf, Root, Store, Tree};

const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
struct BoardV1 {
    rule: String,
    /// Name, author and comments.
    notes: [String; 3],
    /// The oldest first.
    generations: Vec<Generation>,
}

#[derive(Serialize, Deserialize)]
struct Generation {
    number: u64,
    leaves: Vec<Leaf>,
    /// The last level has the root, unless the board is empty.
    levels: Vec<Vec<[u32; 4]>>,
}

/// Takes the generations one at a time, since each can be a lot of work.
pub(crate) struct Writer(BoardV1);

impl Writer {
    /// Takes the rule and notes of `pattern`, but not its cells.
    pub fn new(pattern: &Pattern) -> Self {
        let Notes { name, author, comments } = (*pattern.notes).clone();
        Self(BoardV1 {
            rule: pattern.rule().to_string(),
            notes: [name, author, comments],
            generations: Vec::new(),
        })
    }

    /// The oldest first, and at least one.
    pub fn add(&mut self, pattern: &Pattern) {
        self.0.generations.push(flatten(pattern.live().tree(), pattern.generation()));
    }

    pub fn finish(&self) -> Vec<u8> {
        let mut bytes = encode(VERSION, &self.0);
        bytes.extend(checksum(&bytes));
        bytes
    }
}

/// Gives at least one pattern.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Pattern>> {
    let (board, sum) = decode::<BoardV1>(split_version(bytes, VERSION)?.1)?;
    if sum != checksum(&bytes[..bytes.len() - sum.len()]) || board.generations.is_empty() {
        return Err(damaged());
    }
    let rule = board.rule.parse()?;
    let [name, author, comments] = board.notes;
    let notes = Arc::new(Notes { name, author, comments });
    let pattern = |saved: Generation| {
        Ok(Pattern::new(rebuild(&saved).ok_or_else(damaged)?, rule, saved.number, notes.clone()))
    };
    board.generations.into_iter().map(pattern).collect()
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn flatten(tree: Tree<'_>, number: u64) -> Generation {
    let mut squares = vec![tree.root.id];
    let mut levels = Vec::new();
    // Of the nodes, and of the leaves; 0 until one is met. A pattern's store has no gaps in its own numbers.
    let mut numbers = [vec![0; tree.store.count()], vec![0; tree.store.count()]];
    for _ in LEAF_LEVEL..tree.root.level {
        let mut below = Vec::new();
        let mut number = |child: Id| {
            let number = &mut numbers[usize::from(child.is_leaf())][child.number() as usize];
            if *number == 0 && !child.is_empty() {
                below.push(child);
                *number = below.len() as u32;
            }
            *number
        };
        levels.insert(0, squares.iter().map(|&node| tree.store.children(node).map(&mut number)).collect());
        squares = below;
    }
    Generation { number, leaves: squares.iter().map(|&leaf| *tree.store.rows(leaf)).collect(), levels }
}

fn rebuild(saved: &Generation) -> Option<Cells> {
    let level =
        u8::try_from(saved.levels.len()).ok().filter(|&height| height > 0)?.checked_add(LEAF_LEVEL)?;
    let mut store = Store::default();
    let mut squares: Vec<Id> = saved.leaves.iter().map(|&rows| store.leaf(rows)).collect();
    for nodes in &saved.levels {
        let child = |number: u32| {
            number.checked_sub(1).map_or(Some(Id::EMPTY), |index| squares.get(index as usize).copied())
        };
        let node = |&[a, b, c, d]: &[u32; 4]| Some(store.node([child(a)?, child(b)?, child(c)?, child(d)?]));
        squares = nodes.iter().map(node).collect::<Option<_>>()?;
    }
    let root = store.shrink(Root { id: *squares.first()?, level });
    store.is_on_the_board(root).then(|| Plane::new(store, root).into())
}
