//! A finished tree that can be shared: the form in which cells travel.

use std::sync::Arc;

use crate::tree::{Draft, Root, Store, Tree};

#[derive(Clone)]
pub(crate) struct Cells {
    store: Arc<Store>,
    root: Root,
}

impl Cells {
    pub fn new(mut store: Store, root: Root) -> Self {
        Self { root: store.shrink(root), store: Arc::new(store) }
    }

    /// Keeps what `make` builds in a new store.
    pub fn build(make: impl FnOnce(&mut Store) -> Root) -> Self {
        let mut store = Store::default();
        let root = make(&mut store);
        Self::new(store, root)
    }

    pub fn tree(&self) -> Tree<'_> {
        Tree { store: &self.store, root: self.root }
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::build(|_| Root::EMPTY)
    }
}

impl From<Draft> for Cells {
    fn from(draft: Draft) -> Self {
        Self::build(|store| draft.build(store))
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.tree().has_same_cells(other.tree())
    }
}
