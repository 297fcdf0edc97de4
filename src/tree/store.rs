//! Where the nodes and leaves of trees live.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::recency::Recency;
use super::table::{Item, Table};
use super::{LEAF_LEVEL, LEAF_SIDE, LeafKind, Root, Tree};
use crate::geometry::Rect;

/// Names a node or a leaf of one store. The top bit marks a leaf.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    pub const EMPTY: Self = Self(0);
    /// A future that has not been worked out.
    pub const UNKNOWN: Self = Self(u32::MAX);
    /// A future that is being worked out. None is left when a jump ends or is interrupted.
    pub const PENDING: Self = Self(u32::MAX - 1);
    const LEAF: u32 = 1 << 31;

    /// Its place among the nodes, or among the leaves.
    pub fn number(self) -> u32 {
        self.0 & !Self::LEAF
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// False for [`Id::EMPTY`], which has no one level.
    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }
}

/// Sixteen rows, each with its leftmost cell in bit 0.
pub(crate) type Leaf = [u16; LEAF_SIDE];

/// What HashLife remembers of a node. The store only keeps them from dangling.
#[derive(Clone, Copy)]
pub(crate) struct Futures {
    pub leap: Id,
    pub hop: Id,
    pub hop_tag: u32,
}

impl Futures {
    pub(super) fn ids(self) -> impl Iterator<Item = Id> {
        [self.leap, self.hop].into_iter().filter(|&id| id != Id::UNKNOWN)
    }
}

/// 32 bytes, so that one cache line has all of it.
#[repr(align(32))]
pub(super) struct Node {
    children: [Id; 4],
    pub futures: Futures,
    /// The bits of an `f32`, inverted; zero until someone asks.
    weight: AtomicU32,
}

impl Clone for Node {
    fn clone(&self) -> Self {
        Self { weight: AtomicU32::new(self.weight.load(Relaxed)), ..*self }
    }
}

/// Its high bits are the best.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let sum = a.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ b;
    (sum ^ sum >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

#[inline(always)]
fn halves(&[a, b, c, d]: &[Id; 4]) -> [u64; 2] {
    bytemuck::cast([a.0, b.0, c.0, d.0])
}

impl Item for Node {
    type Key = [Id; 4];

    fn new(children: [Id; 4]) -> Self {
        Self {
            children,
            futures: Futures { leap: Id::UNKNOWN, hop: Id::UNKNOWN, hop_tag: 0 },
            weight: AtomicU32::new(0),
        }
    }

    fn key(&self) -> &[Id; 4] {
        &self.children
    }

    #[inline(always)]
    fn first_word(&self) -> u32 {
        self.children[0].0
    }

    #[inline(always)]
    fn id(number: u32) -> Id {
        Id(number)
    }

    #[inline(always)]
    fn hash(children: &[Id; 4]) -> u32 {
        let [north, south] = halves(children);
        (north.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(south.wrapping_mul(0xd6e8_feb8_6659_fd93))
            >> 32) as u32
    }

    #[inline(always)]
    fn same(a: &[Id; 4], b: &[Id; 4]) -> bool {
        let (a, b) = (halves(a), halves(b));
        (a[0] ^ b[0]) | (a[1] ^ b[1]) == 0
    }
}

impl Item for Leaf {
    type Key = Self;

    fn new(rows: Self) -> Self {
        rows
    }

    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn first_word(&self) -> u32 {
        self[0].into()
    }

    #[inline(always)]
    fn id(number: u32) -> Id {
        if number == 0 { Id::EMPTY } else { Id(number | Id::LEAF) }
    }

    #[inline(always)]
    fn hash(rows: &Self) -> u32 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(*rows);
        (mix(mix(a, b).rotate_left(32), mix(c, d).rotate_left(17)) >> 32) as u32
    }

    #[inline(always)]
    fn same(a: &Self, b: &Self) -> bool {
        let [a, b]: [[u64; 4]; 2] = bytemuck::cast([*a, *b]);
        (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0
    }
}

#[derive(Clone)]
pub(crate) struct Store {
    pub(super) nodes: Table<Node>,
    pub(super) leaves: Table<Leaf>,
    pub(super) recency: Recency,
    kind: LeafKind,
}

impl Default for Store {
    fn default() -> Self {
        Self::new(LeafKind::Bits)
    }
}

impl Store {
    pub fn new(kind: LeafKind) -> Self {
        let empty = Node {
            futures: Futures { leap: Id::EMPTY, hop: Id::EMPTY, hop_tag: 0 },
            ..Node::new([Id::EMPTY; 4])
        };
        Self { nodes: Table::new(empty), leaves: Table::new([0; LEAF_SIDE]), recency: Recency::NEW, kind }
    }

    #[inline]
    pub fn kind(&self) -> LeafKind {
        self.kind
    }

    pub fn leaf(&mut self, rows: Leaf) -> Id {
        self.leaves.intern(rows)
    }

    pub fn node(&mut self, children: [Id; 4]) -> Id {
        self.nodes.intern(children)
    }

    /// As [`Store::leaf`] for each, and quicker.
    #[inline(always)]
    pub fn leaves<A>(&mut self, rows: &[Leaf], answers: &mut [A], answer: impl Fn(Id) -> A) {
        self.leaves.intern_all(rows, answers, |id, _| answer(id));
    }

    /// As [`Store::node`] for each, and quicker.
    #[inline(always)]
    pub fn nodes<A>(&mut self, children: &[[Id; 4]], answers: &mut [A], answer: impl Fn(Id, Futures) -> A) {
        self.nodes.intern_all(children, answers, |id, node| answer(id, node.futures));
    }

    #[inline(always)]
    pub fn children_and_leap(&self, node: Id) -> ([Id; 4], Id) {
        let node = self.nodes.get(node.0);
        (node.children, node.futures.leap)
    }

    #[inline]
    pub fn futures(&self, node: Id) -> Futures {
        self.nodes.get(node.0).futures
    }

    #[inline]
    pub fn futures_mut(&mut self, node: Id) -> &mut Futures {
        &mut self.nodes.get_mut(node.0).futures
    }

    #[inline]
    pub fn rows(&self, leaf: Id) -> &Leaf {
        self.leaves.get(leaf.number())
    }

    #[inline]
    pub fn children(&self, node: Id) -> [Id; 4] {
        self.nodes.get(node.0).children
    }

    /// The number of live cells: exact below 2^24, and within a millionth or so above.
    pub fn weight(&self, id: Id) -> f32 {
        let has_planes = || {
            matches!(self.kind, LeafKind::Planes { .. })
                && self.children(id).iter().any(|child| child.is_leaf())
        };
        if id.is_leaf() || has_planes() {
            let quarters: [u64; 4] = bytemuck::cast(self.live_rows(id));
            return quarters.iter().map(|bits| bits.count_ones()).sum::<u32>() as f32;
        }
        let node = self.nodes.get(id.0);
        if node.weight.load(Relaxed) == 0 {
            let children = node.children.iter().filter(|child| !child.is_empty());
            let weight = children.fold(0.0, |sum, &child| sum + self.weight(child));
            node.weight.store(!f32::to_bits(weight), Relaxed);
        }
        f32::from_bits(!node.weight.load(Relaxed))
    }

    /// Whether a root, which must have been shrunk, has no cell beyond the edge.
    pub fn is_on_the_board(&self, root: Root) -> bool {
        let is_within = || Tree { store: self, root }.extent().is_none_or(|cells| Rect::BOARD.covers(cells));
        root.level < Root::TOP_LEVEL || (root.level == Root::TOP_LEVEL && is_within())
    }

    /// The same cells under the smallest root that holds them.
    pub fn shrink(&mut self, mut root: Root) -> Root {
        while root.level > LEAF_LEVEL + 1 {
            let grandchildren = self.children(root.id).map(|child| self.children(child));
            let is_inner = |quarter: usize, part: usize| part == 3 - quarter;
            if (0..16).any(|n| !is_inner(n / 4, n % 4) && !grandchildren[n / 4][n % 4].is_empty()) {
                break;
            }
            let inner = std::array::from_fn(|quarter| grandchildren[quarter][3 - quarter]);
            root = Root { id: self.node(inner), level: root.level - 1 };
        }
        root
    }
}
