//! A catalog, wherever its entries are kept.

use super::{Item, id_of, label_of};
use crate::document::{Address, Document, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Rows,
    Creatures,
    Items,
}

#[derive(Clone, Copy, Debug)]
pub struct Catalog<'a> {
    /// Empty when the header has none.
    pub id: &'a str,
    pub holds: Holds,
    pub header: Node<'a>,
    /// The list of entries, inline or in the catalog's file. Absent when that file is not in the document.
    pub entries: Node<'a>,
}

impl<'a> Catalog<'a> {
    pub(super) fn new(document: &'a Document, header: Node<'a>) -> Self {
        let holds = match header.get("holds").str() {
            Some("items") => Holds::Items,
            Some("creatures") => Holds::Creatures,
            _ => Holds::Rows,
        };
        let inline = header.get("entries");
        let file = header.get("asset").str().filter(|_| !inline.exists()).and_then(|asset| document.text(asset));
        let entries = file.map_or(inline, |file| file.root().get("entries"));
        Self { id: id_of(header), holds, header, entries }
    }

    pub fn label(self) -> &'a str {
        label_of(self.header)
    }

    /// Where its list of entries is, or belongs.
    pub fn entries_address(self) -> Address {
        match self.header.get("asset").str().filter(|_| !self.header.has("entries")) {
            Some(file) => Address::new(file, "entries"),
            None => self.header.address().child("entries"),
        }
    }

    /// Whether all of its entries are written in its header: it has no file and borrows none.
    pub fn is_inline(self) -> bool {
        self.header.has("entries") && !self.header.has("from")
    }

    /// The entries that have an `item`.
    pub fn items(self) -> impl Iterator<Item = Item<'a>> + Clone {
        self.entries.items().filter_map(move |entry| Item::new(self.id, entry))
    }
}
