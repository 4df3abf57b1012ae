//! The author's text, a tree that remembers where its values are, and invertible edits to both.
//!
//! Nothing here knows a game. A [`Document`] is cheap to clone, so a copy can go to another thread.

mod address;
mod change;
mod edit;
mod effect;
mod fault;
mod follow;
mod history;
mod json;
mod line_counter;
mod member_index;
mod merge;
mod node;
mod pasted;
mod plan;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod token;
pub mod yaml;

use std::sync::Arc;

pub use address::{Address, Pointer, Step};
pub use change::{Change, number};
pub use edit::{Edit, EditError};
pub use fault::{Fault, FaultKind, is_odd_space};
pub use follow::{follow, follow_edit};
pub use history::{History, Run};
pub use line_counter::LineCounter;
pub use merge::{Conflict, Difference, Side, Waypoint, compare, merge};
pub use node::{Node, ValueType};
pub use plan::Plan;
pub use syntax::{Dialect, Syntax};
pub use text::{ChunkId, Text};
pub use token::{is_same_key, key_class};

/// A set of named texts. The first is the main one and is always there.
#[derive(Clone, Debug)]
pub struct Document {
    texts: Vec<Arc<Text>>,
}

impl Document {
    pub fn new(main: Text) -> Self {
        Self { texts: vec![Arc::new(main)] }
    }

    /// Adds a text while loading, replacing one of the same name. Once history has begun, use [`Change::Create`].
    pub fn add(&mut self, text: Text) {
        match self.position(text.name()) {
            Some(index) => self.texts[index] = Arc::new(text),
            None => self.texts.push(Arc::new(text)),
        }
    }

    /// Takes out a text other than the main one while loading.
    pub fn remove(&mut self, name: &str) {
        self.position(name).filter(|index| *index > 0).map(|index| self.texts.remove(index));
    }

    pub fn main(&self) -> &Text {
        &self.texts[0]
    }

    pub fn texts(&self) -> impl ExactSizeIterator<Item = &Text> {
        self.texts.iter().map(|text| &**text)
    }

    pub fn text(&self, name: &str) -> Option<&Text> {
        self.position(name).map(|index| &*self.texts[index])
    }

    /// The value at an address; absent when the file or any step is missing.
    pub fn node(&self, address: &Address) -> Node<'_> {
        match self.text(&address.file) {
            Some(text) => text.root().follow(&address.pointer),
            None => self.main().root().absent(),
        }
    }

    /// Each text that differs in `newer`: as it is here, and as it is there.
    pub fn differences<'a>(&'a self, newer: &'a Self) -> impl Iterator<Item = (Option<&'a Text>, Option<&'a Text>)> {
        let kept = newer.texts().map(|new| (self.text(new.name()), Some(new)));
        let deleted = self.texts().filter(|old| newer.text(old.name()).is_none()).map(|old| (Some(old), None));
        kept.chain(deleted).filter(|(old, new)| !old.zip(*new).is_some_and(|(old, new)| old.same_bytes(new)))
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.texts.iter().position(|text| &**text.name() == name)
    }
}
