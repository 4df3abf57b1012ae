//! Finding the parts of a ruleset, wherever its files keep them.
//!
//! The main text of the document is the ruleset. A catalog file is the text named as in its `asset`.

use std::fmt;

use crate::document::{Address, Document, Node};

#[derive(Clone, Copy, Debug)]
pub struct Ruleset<'a> {
    pub document: &'a Document,
    pub root: Node<'a>,
}

impl<'a> Ruleset<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, root: document.main().root() }
    }

    /// A value of the ruleset's own file by its keys, such as `"items/market/sellers"`.
    pub fn at(self, path: &str) -> Node<'a> {
        self.root.at(path)
    }

    /// The address of a path in the ruleset's own file, whether or not a value is there.
    pub fn address(self, path: &str) -> Address {
        self.document.main().address(path)
    }

    /// The label of the member with this id in the list at `path`, or else the id.
    pub fn label<'s>(self, path: &str, id: &'s str) -> &'s str
    where
        'a: 's,
    {
        self.at(path).by_id(id).get("label").str().unwrap_or(id)
    }

    pub fn catalogs(self) -> impl Iterator<Item = Catalog<'a>> + Clone {
        self.root.get("catalogs").items().map(move |header| Catalog::new(self.document, header))
    }

    pub fn catalog(self, id: &str) -> Option<Catalog<'a>> {
        self.catalogs().find(|catalog| catalog.id == id)
    }

    pub fn item_catalogs(self) -> impl Iterator<Item = Catalog<'a>> + Clone {
        self.catalogs().filter(|catalog| catalog.holds == Holds::Items)
    }

    /// Every item, in the order of the catalogs and of their entries.
    pub fn items(self) -> impl Iterator<Item = Item<'a>> + Clone {
        self.item_catalogs().flat_map(Catalog::items)
    }

    /// The item that `catalog/entry` names. This searches one catalog, so index the items to look up many.
    pub fn item(self, reference: &str) -> Option<Item<'a>> {
        let reference = ItemRef::parse(reference)?;
        let catalog = self.item_catalogs().find(|catalog| catalog.id == reference.catalog)?;
        catalog.items().find(|item| item.id() == reference.entry)
    }

    /// The catalog entry that holds an address, with its catalog.
    pub fn entry_at(self, address: &Address) -> Option<(Catalog<'a>, Node<'a>)> {
        self.catalogs().find_map(|catalog| {
            let list = catalog.entries.present()?.address();
            let step = address.steps().get(list.steps().len()).filter(|_| list.contains(address))?;
            Some((catalog, catalog.entries.step(step).present()?))
        })
    }
}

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
    fn new(document: &'a Document, header: Node<'a>) -> Self {
        let holds = match header.get("holds").str() {
            Some("items") => Holds::Items,
            Some("creatures") => Holds::Creatures,
            _ => Holds::Rows,
        };
        let inline = header.get("entries");
        let file = header.get("asset").str().filter(|_| !inline.exists()).and_then(|asset| document.text(asset));
        let entries = file.map_or(inline, |file| file.root().get("entries"));
        Self { id: header.get("id").str().unwrap_or_default(), holds, header, entries }
    }

    pub fn label(self) -> &'a str {
        self.header.get("label").str().unwrap_or(self.id)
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

#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub catalog: &'a str,
    /// The catalog entry, with the id, label and summary.
    pub entry: Node<'a>,
    /// The entry's `item` object.
    pub data: Node<'a>,
}

impl<'a> Item<'a> {
    pub fn new(catalog: &'a str, entry: Node<'a>) -> Option<Self> {
        let data = entry.get("item");
        data.is_object().then_some(Self { catalog, entry, data })
    }

    pub fn id(self) -> &'a str {
        self.entry.get("id").str().unwrap_or_default()
    }

    pub fn label(self) -> &'a str {
        self.entry.get("label").str().unwrap_or(self.id())
    }

    pub fn reference(self) -> ItemRef<'a> {
        ItemRef { catalog: self.catalog, entry: self.id() }
    }

    /// Whether it has each of the rarity, category and tag that a filter gives.
    pub fn matches(self, filter: Node<'_>) -> bool {
        let agrees = |key| filter.get(key).str().is_none_or(|wanted| self.data.get(key).str() == Some(wanted));
        let tagged = |wanted| self.data.get("tags").strs().any(|tag| tag == wanted);
        agrees("category") && agrees("rarity") && filter.get("tag").str().is_none_or(tagged)
    }
}

/// `catalog/entry`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemRef<'a> {
    pub catalog: &'a str,
    pub entry: &'a str,
}

impl<'a> ItemRef<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        text.split_once('/').map(|(catalog, entry)| Self { catalog, entry })
    }
}

impl fmt::Display for ItemRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.catalog, self.entry)
    }
}
