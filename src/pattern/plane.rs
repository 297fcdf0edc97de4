//! A finished tree that can be shared: a set of cells, or one bit of their states.

use std::sync::Arc;

use crate::geometry::{Cell, Rect};
use crate::tree::{Blend, Draft, Root, Store, Tree, Turn};

#[derive(Clone)]
pub(crate) struct Plane {
    store: Arc<Store>,
    root: Root,
}

impl Plane {
    pub fn new(mut store: Store, root: Root) -> Self {
        Self { root: store.shrink(root), store: Arc::new(store) }
    }

    /// Keeps what `make` builds in a new store.
    pub fn build(make: impl FnOnce(&mut Store) -> Root) -> Self {
        let mut store = Store::default();
        let root = make(&mut store);
        Self::new(store, root)
    }

    /// What `change` makes of these cells, in a store that holds nothing else.
    fn changed(&self, change: impl FnOnce(&mut Store, Root) -> Root) -> Self {
        let mut scratch = Store::default();
        let root = scratch.import(self.tree());
        let root = change(&mut scratch, root);
        Self::build(|store| store.import(Tree { store: &scratch, root }))
    }

    pub fn blended(&self, other: &Self, how: Blend) -> Self {
        match how {
            _ if other.is_empty() => self.clone(),
            Blend::Union if self.is_empty() => other.clone(),
            Blend::Difference if self.is_empty() => self.clone(),
            Blend::Difference if Arc::ptr_eq(&self.store, &other.store) => Self::default(),
            _ => self.changed(|store, root| {
                let other = store.import(other.tree());
                store.blend(root, other, how)
            }),
        }
    }

    /// Turns `area`, which holds all the cells, and puts its corner at `corner`. It must fit on the board there.
    pub fn carried(&self, area: Rect, turn: Option<Turn>, corner: Cell) -> Self {
        if self.is_empty() {
            return self.clone();
        }
        self.changed(|store, root| {
            let (root, from) =
                turn.map_or((root, area.corner()), |turn| (store.turn(root, turn), turn.corner_after(area)));
            store.shift(root, corner.x - from.x, corner.y - from.y)
        })
    }

    pub fn cropped(&self, area: Rect) -> Self {
        if self.tree().envelope().is_none_or(|cells| area.covers(cells)) {
            return self.clone();
        }
        self.changed(|store, root| store.crop(root, area))
    }

    pub fn is_empty(&self) -> bool {
        self.root.id.is_empty()
    }

    pub fn tree(&self) -> Tree<'_> {
        Tree { store: &self.store, root: self.root }
    }
}

impl Default for Plane {
    fn default() -> Self {
        Self::build(|_| Root::EMPTY)
    }
}

impl From<Draft> for Plane {
    fn from(draft: Draft) -> Self {
        Self::build(|store| draft.build(store))
    }
}

impl PartialEq for Plane {
    fn eq(&self, other: &Self) -> bool {
        self.tree().has_same_cells(other.tree())
    }
}
