//! Questions about a tree. None of them unfolds more of it than the answer needs.

use foldhash::{HashMap, HashSet};

use super::store::Node;
use super::table::Table;
use super::{CENTRE, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Root, Square, Store};
use crate::geometry::{Cell, Rect};
use crate::rule::State;

#[derive(Clone, Copy)]
pub(crate) struct Tree<'a> {
    pub store: &'a Store,
    pub root: Root,
}

impl<'a> Tree<'a> {
    pub fn population(self) -> u128 {
        fn count(store: &Store, id: Id, known: &mut HashMap<Id, u128>) -> u128 {
            let weight = store.weight(id);
            if weight < (1 << f32::MANTISSA_DIGITS) as f32 {
                return (weight as u32).into();
            }
            if let Some(&cells) = known.get(&id) {
                return cells;
            }
            let cells = store.children(id).iter().map(|&child| count(store, child, known)).sum();
            known.insert(id, cells);
            cells
        }
        count(self.store, self.root.id, &mut HashMap::default())
    }

    /// The smallest rectangle that holds the live cells.
    pub fn envelope(self) -> Option<Rect> {
        if self.store.kind().live_bits() == State::MAX {
            return self.extent();
        }
        self.bounds_of(&|id| self.store.weight(id) > 0.0, &|leaf| self.store.live_rows(leaf))
    }

    /// The smallest rectangle that holds the cells in any state but 0.
    pub fn extent(self) -> Option<Rect> {
        self.bounds_of(&|id| !id.is_empty(), &|leaf| self.store.rows_with(leaf, State::MAX))
    }

    /// Of some of the cells: `has_any` says which squares have them, and `rows_of` where a leaf does.
    fn bounds_of(self, has_any: &dyn Fn(Id) -> bool, rows_of: &dyn Fn(Id) -> Leaf) -> Option<Rect> {
        let area = self.root.square().area();
        let columns = |leaf| rows_of(leaf).iter().fold(0, |all, row| all | row);
        let rows = |leaf| rows_of(leaf).iter().rev().fold(0, |all, &row| all << 1 | u16::from(row != 0));
        let unused = u16::BITS - (1 << self.store.leaf_level());
        Some(Rect {
            left: area.left + self.margin([0, 2], has_any, &|leaf| columns(leaf).trailing_zeros())?,
            right: area.right
                - self.margin([1, 3], has_any, &|leaf| columns(leaf).leading_zeros() - unused)?,
            top: area.top + self.margin([0, 1], has_any, &|leaf| rows(leaf).trailing_zeros())?,
            bottom: area.bottom
                - self.margin([2, 3], has_any, &|leaf| rows(leaf).leading_zeros() - unused)?,
        })
    }

    /// The empty margin on the side of the `near` quarters. It keeps only the distinct squares that
    /// are nearest to that side, level by level.
    fn margin(
        self,
        near: [usize; 2],
        has_any: &dyn Fn(Id) -> bool,
        leaf_margin: &dyn Fn(Id) -> u32,
    ) -> Option<i64> {
        let mut front = HashSet::from_iter([self.root.id].into_iter().filter(|&id| has_any(id)));
        let mut margin = 0;
        for level in (self.store.leaf_level()..self.root.level).rev() {
            let children = |quarters: [usize; 2]| -> HashSet<Id> {
                let all =
                    front.iter().flat_map(|&id| quarters.map(|quarter| self.store.children(id)[quarter]));
                all.filter(|&child| has_any(child)).collect()
            };
            let mut next = children(near);
            if next.is_empty() {
                next = children(near.map(|quarter| 3 - quarter));
                margin += 1 << level;
            }
            front = next;
        }
        front.iter().map(|&id| margin + i64::from(leaf_margin(id))).min()
    }

    /// For a tree of bits.
    pub fn get(self, cell: Cell) -> bool {
        self.leaf_with(cell)[((cell.y - CENTRE.y) & 15) as usize] >> ((cell.x - CENTRE.x) & 15) & 1 != 0
    }

    /// For a tree of bits.
    pub fn has_cells_in(self, area: Rect) -> bool {
        let mut squares = vec![self.root.square()];
        while let Some(square) = squares.pop() {
            let Some(part) = square.part_within(area) else { continue };
            if square.level > LEAF_LEVEL && !area.covers(square.area()) {
                squares.extend(square.quarters(self.store));
                continue;
            }
            let columns = || u16::MAX >> (LEAF_SIDE - part.width() as usize) << part.left;
            let rows = || &self.store.rows(square.id)[part.top as usize..=part.bottom as usize];
            if square.level > LEAF_LEVEL || rows().iter().any(|row| row & columns() != 0) {
                return true;
            }
        }
        false
    }

    /// For a tree of bits: the leaf that a cell lies in. Beyond the root it is empty.
    pub fn leaf_with(self, cell: Cell) -> &'a Leaf {
        self.store.rows(self.leaf_id_with(cell))
    }

    pub(super) fn leaf_id_with(self, cell: Cell) -> Id {
        // Counted from the root's corner, the bits of a coordinate are the path to its leaf.
        let path = |n: i64| (n as u64).wrapping_add(1 << (self.root.level - 1));
        let (x, y) = (path(cell.x - CENTRE.x), path(cell.y - CENTRE.y));
        let mut id = if (x | y) >> self.root.level == 0 { self.root.id } else { Id::EMPTY };
        for level in (self.store.leaf_level()..self.root.level).rev() {
            id = self.store.children(id)[((y >> level & 1) * 2 + (x >> level & 1)) as usize];
        }
        id
    }

    /// For a tree of bits: the corner and rows of each leaf that has a live cell.
    pub fn leaves(self) -> impl Iterator<Item = (Cell, &'a Leaf)> {
        let mut leaves = Leaves::new(self.root);
        std::iter::from_fn(move || {
            leaves.next(self.store).map(|(corner, leaf)| (corner, self.store.rows(leaf)))
        })
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.leaves().flat_map(|(corner, rows)| {
            let row = move |(y, &bits): (i64, &u16)| {
                (0..i64::from(u16::BITS))
                    .filter(move |x| bits >> x & 1 != 0)
                    .map(move |x| corner.offset(x, y))
            };
            (0..).zip(rows).filter(|(_, bits)| **bits != 0).flat_map(row)
        })
    }

    /// How many squares of 16×16 are not empty.
    pub fn leaf_count(self) -> u128 {
        self.square_count(LEAF_LEVEL)
    }

    /// How many squares of a level are not empty, found without visiting them.
    pub fn square_count(self, level: u8) -> u128 {
        fn count(store: &Store, id: Id, height: u8, known: &mut HashMap<Id, u128>) -> u128 {
            if height == 0 || id.is_empty() {
                return (!id.is_empty()).into();
            }
            // The lowest nodes are the most numerous, and as quick to count as to look up.
            let is_remembered = height > 2;
            if is_remembered && let Some(&squares) = known.get(&id) {
                return squares;
            }
            let squares =
                store.children(id).iter().map(|&child| count(store, child, height - 1, known)).sum();
            if is_remembered {
                known.insert(id, squares);
            }
            squares
        }
        count(self.store, self.root.id, self.root.level.saturating_sub(level), &mut HashMap::default())
    }

    /// The bytes of a new store that has imported this tree, found without making one.
    pub fn bytes_alone(self) -> usize {
        let mut nodes = vec![false; self.store.nodes.len()];
        let mut leaves = vec![false; self.store.leaves.len()];
        let mut unexplored = vec![self.root.id];
        while let Some(id) = unexplored.pop() {
            let number = id.number() as usize;
            if id.is_leaf() {
                leaves[number] = true;
            } else if !id.is_empty() && !nodes[number] {
                nodes[number] = true;
                unexplored.extend(self.store.children(id));
            }
        }
        let count = |reached: &[bool]| reached.iter().filter(|&&is_reached| is_reached).count();
        Table::<Node>::bytes_for(count(&nodes)) + Table::<Leaf>::bytes_for(count(&leaves))
    }

    pub fn has_same_cells(self, other: Tree<'_>) -> bool {
        fn same(stores: (&Store, &Store), a: Id, b: Id, matched: &mut HashMap<Id, Id>) -> bool {
            if a.is_empty() || b.is_empty() {
                return a == b;
            }
            if a.is_leaf() {
                return stores.0.rows(a) == stores.1.rows(b);
            }
            // A store holds each square once, so a node can only ever match one other.
            if let Some(twin) = matched.insert(a, b) {
                return twin == b;
            }
            stores
                .0
                .children(a)
                .into_iter()
                .zip(stores.1.children(b))
                .all(|(a, b)| same(stores, a, b, matched))
        }
        self.root.level == other.root.level
            && same((self.store, other.store), self.root.id, other.root.id, &mut HashMap::default())
    }
}

/// A walk over a tree's squares of 16×16. It does not borrow the store, so it can be put aside.
pub(crate) struct Leaves(Vec<Square>);

impl Leaves {
    pub fn new(root: Root) -> Self {
        Self(vec![root.square()])
    }

    pub fn next(&mut self, store: &Store) -> Option<(Cell, Id)> {
        loop {
            let square = self.0.pop()?;
            if square.level == LEAF_LEVEL {
                return Some((square.corner, square.id));
            }
            self.0.extend(square.quarters(store).into_iter().rev().filter(|quarter| !quarter.id.is_empty()));
        }
    }
}
