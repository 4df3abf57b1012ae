//! The shapes of a format's files, and editing by them.

use super::{Key, Located, Shape};
use crate::document::{Address, Change, Document, Edit, EditError, Node, Text};

pub trait Schema: Sync {
    /// The shape of one text of a document. `None` for a text that is only kept.
    fn shape(&self, document: &Document, text: &Text) -> Option<&'static Shape>;

    /// Other lists whose ids and labels a new member of this one must not repeat.
    fn rival_lists<'a>(&self, _document: &'a Document, _list: &Address) -> Vec<Node<'a>> {
        Vec::new()
    }

    /// Whether a member of a list declares further things, whose names a copy of it would repeat.
    fn holds_named_things(&self, _document: &Document, _member: &Address) -> bool {
        false
    }

    /// What a key is called, which a document may have its own word for.
    fn key_label<'a>(&self, _document: &'a Document, key: &'static Key) -> &'a str {
        key.label
    }

    /// The shape at an address, whether or not a value is there.
    fn locate(&self, document: &Document, address: &Address) -> Option<Located<'static>> {
        let text = document.text(&address.file)?;
        self.shape(document, text)?.locate(text.root(), address.steps())
    }

    /// Makes all of the changes or none. Their addresses may reach inside packed strings.
    fn apply(&self, document: &mut Document, changes: &[Change]) -> Result<Edit, EditError> {
        let order = |document: &Document, address: &Address| self.key_order(document, address);
        document.apply_translated(changes, &order, &|document, change| super::inside::translate(self, document, change))
    }

    /// The usual order of the keys of the object at an address.
    fn key_order(&self, document: &Document, address: &Address) -> Vec<&'static str> {
        let object = self.locate(document, address).and_then(|located| located.shape.object(document.node(address)));
        object.map(|object| object.keys.iter().map(|key| key.name).collect()).unwrap_or_default()
    }
}
