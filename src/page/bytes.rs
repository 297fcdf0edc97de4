//! Bulk bytes that the page passes on, mostly without looking at them.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

/// In a browser they stay in JavaScript's memory, since WebAssembly's never shrinks.
pub(crate) trait Buffer: Any {
    fn len(&self) -> usize;
    fn copy_of(&self, range: Range<usize>) -> Vec<u8>;
}

impl Buffer for Vec<u8> {
    fn len(&self) -> usize {
        self.len()
    }

    fn copy_of(&self, range: Range<usize>) -> Vec<u8> {
        self[range].to_vec()
    }
}

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Bytes(Rc<dyn Buffer>);

impl Bytes {
    pub fn new(buffer: impl Buffer) -> Self {
        Self(Rc::new(buffer))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn to_vec(&self) -> Vec<u8> {
        self.0.copy_of(0..self.0.len())
    }

    /// So many of the first bytes, or all.
    pub fn head(&self, length: usize) -> Vec<u8> {
        self.0.copy_of(0..length.min(self.0.len()))
    }

    pub fn starts_with(&self, prefix: &[u8]) -> bool {
        self.head(prefix.len()) == prefix
    }

    /// If so, it must not be given away.
    pub fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    /// The buffer, if it is of this kind.
    pub fn held_as<B: Buffer>(&self) -> Option<&B> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl Default for Bytes {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}
