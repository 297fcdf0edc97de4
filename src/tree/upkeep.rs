//! Growing a store's indexes and collecting its garbage, in slices.
//!
//! With a gigabyte of nodes either takes seconds, and the worker must answer in milliseconds. Nothing
//! moves, so trees can be read between slices; but nothing may be added until the upkeep is over.

use std::ops::Range;

use super::store::{Futures, Id, Node, Store};
use super::table::Item;

/// Items handled in one slice: a fraction of a millisecond.
const SLICE: usize = 4096;
/// In ticks. A node is no older.
const OLDEST: u8 = 128;
/// A node or a leaf, with its stamp and its marks.
const ITEM_BYTES: usize = 34;

/// What a collection keeps, beside its roots and their own futures.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    /// Those of every node that stays.
    Futures,
    /// The nodes that were [used](Store::note_use) last, with their futures, until this many items stay.
    Recent { items: usize },
}

pub(crate) enum Upkeep {
    Marking {
        unexplored: Vec<Id>,
        keep: Keep,
        /// The search for recent nodes goes through their numbers again and again, taking older ones each time.
        next_number: usize,
        oldest: u8,
    },
    /// The numbers that are still to be put back in each index.
    Indexing { nodes: Range<usize>, leaves: Range<usize>, slots: [usize; 2], after_marking: bool },
}

impl Store {
    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes() + self.recency.bytes()
    }

    /// The number of nodes and leaves in use.
    pub fn count(&self) -> usize {
        self.nodes.count() + self.leaves.count()
    }

    pub fn note_use(&mut self, nodes: impl ExactSizeIterator<Item = Id>) {
        self.recency.note(nodes, self.nodes.len());
    }

    /// How many nodes, and as many leaves, can be added without upkeep.
    pub fn room(&self, max_bytes: usize) -> usize {
        self.room_in_memory(max_bytes).min(self.nodes.index_room()).min(self.leaves.index_room())
    }

    fn room_in_memory(&self, max_bytes: usize) -> usize {
        let freed = (self.nodes.len() - self.nodes.count()).min(self.leaves.len() - self.leaves.count());
        freed + max_bytes.saturating_sub(self.bytes()) / (2 * ITEM_BYTES)
    }

    /// Doubles an index with less room than `wanted`, if that is what is short and memory allows.
    pub fn begin_growth(&mut self, wanted: usize, max_bytes: usize) -> Option<Upkeep> {
        let for_nodes = self.nodes.index_room() < wanted;
        let extra_bytes = if for_nodes { self.nodes.index_bytes() } else { self.leaves.index_bytes() };
        let is_short = for_nodes || self.leaves.index_room() < wanted;
        if !is_short || self.bytes() + extra_bytes + 2 * wanted * ITEM_BYTES > max_bytes {
            return None;
        }
        let (nodes, leaves, slots) = match for_nodes {
            true => (0..self.nodes.len(), 0..0, [self.nodes.drop_index(true), 0]),
            false => (0..0, 0..self.leaves.len(), [0, self.leaves.drop_index(true)]),
        };
        Some(Upkeep::Indexing { nodes, leaves, slots, after_marking: false })
    }

    /// Frees whatever cannot be reached from `roots`. The roots keep their own futures in any case.
    pub fn begin_collection(&mut self, roots: impl Iterator<Item = Id>, keep: Keep) -> Upkeep {
        self.nodes.unmark_all();
        self.leaves.unmark_all();
        let mut unexplored = Vec::new();
        roots.for_each(|root| self.mark_with_futures(root, &mut unexplored));
        Upkeep::Marking { unexplored, keep, next_number: 0, oldest: 0 }
    }

    fn mark_with_futures(&mut self, node: Id, unexplored: &mut Vec<Id>) {
        self.mark(node, unexplored);
        self.futures(node).ids().for_each(|future| self.mark(future, unexplored));
    }

    fn mark_recent(&mut self, numbers: Range<usize>, oldest: u8, unexplored: &mut Vec<Id>) {
        for number in numbers {
            if self.recency.age(number).is_some_and(|age| age <= oldest) {
                self.mark_with_futures(Node::id(number as u32), unexplored);
            }
        }
    }

    fn is_marked(&self, id: Id) -> bool {
        if id.is_leaf() { self.leaves.is_marked(id.number()) } else { self.nodes.is_marked(id.number()) }
    }

    fn mark(&mut self, id: Id, unexplored: &mut Vec<Id>) {
        if self.is_marked(id) {
        } else if id.is_leaf() {
            self.leaves.mark(id.number());
        } else {
            self.nodes.mark(id.number());
            unexplored.push(id);
        }
    }

    /// Does one slice, and returns whether the upkeep is over.
    pub fn continue_upkeep(&mut self, upkeep: &mut Upkeep) -> bool {
        match upkeep {
            Upkeep::Marking { unexplored, keep, .. } if !unexplored.is_empty() => {
                for _ in 0..SLICE {
                    let Some(node) = unexplored.pop() else { break };
                    self.children(node).into_iter().for_each(|child| self.mark(child, unexplored));
                    if *keep == Keep::Futures {
                        self.futures(node).ids().for_each(|future| self.mark(future, unexplored));
                    }
                }
                false
            }
            Upkeep::Marking { unexplored, keep: Keep::Recent { items }, next_number, oldest }
                if self.count() < *items && *oldest < OLDEST =>
            {
                let end = self.nodes.len().min(*next_number + SLICE.min(*items / 16 + 1));
                self.mark_recent(std::mem::replace(next_number, end)..end, *oldest, unexplored);
                if end == self.nodes.len() {
                    (*next_number, *oldest) = (0, oldest.saturating_add(*oldest / 2 + 1));
                }
                false
            }
            Upkeep::Marking { .. } => {
                let slots = [self.nodes.drop_index(false), self.leaves.drop_index(false)];
                let (nodes, leaves) = (0..self.nodes.len(), 0..self.leaves.len());
                *upkeep = Upkeep::Indexing { nodes, leaves, slots, after_marking: true };
                false
            }
            Upkeep::Indexing { nodes, leaves, slots, after_marking } => {
                if !self.nodes.blank_index(slots[0]) || !self.leaves.blank_index(slots[1]) {
                    return false;
                }
                let slice_of = |numbers: &mut Range<usize>| {
                    let end = numbers.end.min(numbers.start + SLICE);
                    std::mem::replace(&mut numbers.start, end)..end
                };
                let slice = slice_of(nodes);
                if *after_marking {
                    slice.clone().for_each(|number| self.forget_freed_futures(number as u32));
                }
                self.nodes.reindex(slice);
                self.leaves.reindex(slice_of(leaves));
                nodes.start == nodes.end && leaves.start == leaves.end
            }
        }
    }

    fn forget_freed_futures(&mut self, number: u32) {
        if self.nodes.is_marked(number) {
            let Futures { leap, hop, hop_tag } = self.nodes.get(number).futures;
            let kept = |id: Id| if id != Id::UNKNOWN && self.is_marked(id) { id } else { Id::UNKNOWN };
            self.nodes.get_mut(number).futures = Futures { leap: kept(leap), hop: kept(hop), hop_tag };
        } else {
            self.recency.forget(number as usize);
        }
    }
}
