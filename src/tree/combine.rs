//! New trees from old: copies, and set operations. The work follows the distinct nodes, not the cells.

use foldhash::HashMap;

use super::{Id, Root, Store, Tree};

#[derive(Clone, Copy)]
pub(crate) enum Blend {
    Union,
    /// The first without the second.
    Difference,
}

impl Store {
    /// Brings in a tree from another store.
    pub fn import(&mut self, tree: Tree<'_>) -> Root {
        fn copy(to: &mut Store, from: &Store, id: Id, copies: &mut HashMap<Id, Id>) -> Id {
            if id.is_empty() || id.is_leaf() {
                return to.leaf(*from.rows(id));
            }
            if let Some(&copy) = copies.get(&id) {
                return copy;
            }
            let children = from.children(id).map(|child| copy(to, from, child, copies));
            *copies.entry(id).or_insert(to.node(children))
        }
        Root { id: copy(self, tree.store, tree.root.id, &mut HashMap::default()), level: tree.root.level }
    }

    /// The same cells under a root of at least `level`.
    pub fn expand(&mut self, mut root: Root, level: u8) -> Root {
        while root.level < level {
            let mut children = self.children(root.id);
            for (quarter, child) in children.iter_mut().enumerate() {
                let mut padded = [Id::EMPTY; 4];
                padded[3 - quarter] = *child;
                *child = self.node(padded);
            }
            root = Root { id: self.node(children), level: root.level + 1 };
        }
        root
    }

    pub fn blend(&mut self, a: Root, b: Root, how: Blend) -> Root {
        let level = a.level.max(b.level);
        let (a, b) = (self.expand(a, level), self.expand(b, level));
        let id = self.blend_squares(a.id, b.id, how, &mut HashMap::default());
        self.shrink(Root { id, level })
    }

    /// About how many squares of `level` are not the same in two trees.
    pub fn differing_squares(&mut self, a: Root, b: Root, level: u8) -> f64 {
        fn count(store: &Store, pair: (Id, Id), height: u8, known: &mut HashMap<(Id, Id), f64>) -> f64 {
            if pair.0 == pair.1 || height == 0 {
                return u8::from(pair.0 != pair.1).into();
            }
            // The lowest nodes are the most numerous, and as quick to count as to look up.
            let is_remembered = height > 2;
            if is_remembered && let Some(&squares) = known.get(&pair) {
                return squares;
            }
            let quarters = store.children(pair.0).into_iter().zip(store.children(pair.1));
            let squares = quarters.map(|pair| count(store, pair, height - 1, known)).sum();
            if is_remembered {
                known.insert(pair, squares);
            }
            squares
        }
        let top = a.level.max(b.level).max(level + 1);
        let (a, b) = (self.expand(a, top), self.expand(b, top));
        count(self, (a.id, b.id), top - level, &mut HashMap::default())
    }

    fn blend_squares(&mut self, a: Id, b: Id, how: Blend, known: &mut HashMap<(Id, Id), Id>) -> Id {
        match how {
            _ if b.is_empty() => return a,
            Blend::Union if a.is_empty() || a == b => return b,
            Blend::Difference if a.is_empty() || a == b => return Id::EMPTY,
            _ => {}
        }
        if a.is_leaf() {
            let (a, b) = (self.rows(a), self.rows(b));
            return self.leaf(std::array::from_fn(|y| match how {
                Blend::Union => a[y] | b[y],
                Blend::Difference => a[y] & !b[y],
            }));
        }
        if let Some(&blended) = known.get(&(a, b)) {
            return blended;
        }
        let (ours, theirs) = (self.children(a), self.children(b));
        let children =
            std::array::from_fn(|quarter| self.blend_squares(ours[quarter], theirs[quarter], how, known));
        *known.entry((a, b)).or_insert(self.node(children))
    }
}
