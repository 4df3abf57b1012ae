//! Every entry's facts, arranged for looking up by reference and by filter.

use std::{cell::Cell, sync::Arc};

use rustc_hash::FxHashMap;

use super::facts::{Facts, ItemFacts, NameKeys, Traits};
use crate::{
    document::Address,
    ruleset::model::{Catalog, Holds, ItemRef},
    shape::{Problem, Safety},
    text::words::{listed, nearest, quoted},
};

/// The facts of one catalog's entries, in their order.
#[derive(Debug, Default)]
pub struct CatalogFacts {
    pub facts: Vec<Facts>,
    pub names: Vec<NameKeys>,
    by_id: FxHashMap<Arc<str>, usize>,
    /// The entries whose id an earlier one has.
    pub(super) repeats: Vec<usize>,
    /// The entries that have links.
    pub(super) linking: Vec<usize>,
    /// For each set of traits, the first item that has it and how many do.
    classes: FxHashMap<Traits, (usize, usize)>,
    uses: Traits,
}

impl CatalogFacts {
    /// Brings all that is derived from the facts up to date.
    pub fn reindex(&mut self) {
        let Self { facts, names, .. } = std::mem::take(self);
        self.by_id.reserve(facts.len());
        for (position, entry) in facts.iter().enumerate() {
            if entry.id.as_ref().is_some_and(|id| *self.by_id.entry(id.clone()).or_insert(position) != position) {
                self.repeats.push(position);
            }
            if !entry.links.is_empty() {
                self.linking.push(position);
            }
            if let Some(item) = &entry.item {
                self.classes.entry(item.traits).or_insert((position, 0)).1 += 1;
                self.uses = self.uses | item.traits | item.uses;
            }
        }
        (self.facts, self.names) = (facts, names);
    }

    pub(super) fn find(&self, id: &str) -> Option<&Facts> {
        self.by_id.get(id).map(|position| &self.facts[*position])
    }
}

/// A catalog with the facts of its entries.
#[derive(Clone, Copy)]
pub struct IndexedCatalog<'a> {
    pub catalog: Catalog<'a>,
    pub contents: &'a CatalogFacts,
    /// Whether its entries could be read. Those of a missing or broken file cannot.
    pub is_read: bool,
}

impl IndexedCatalog<'_> {
    /// Whether an entry that is not among its contents is certain not to exist.
    pub(super) fn is_complete(self) -> bool {
        self.is_read && !self.catalog.header.has("from")
    }

    pub(super) fn address(self, position: usize) -> Address {
        self.catalog.entries.address().child(position)
    }

    pub(super) fn reference(self, position: usize) -> String {
        format!("{}/{}", self.catalog.id, self.contents.facts[position].id.as_deref().unwrap_or_default())
    }
}

/// Items that no filter or rule can tell apart.
#[derive(Clone, Copy)]
pub struct Class {
    pub traits: Traits,
    count: usize,
    /// The catalog and the position of the first.
    first: (usize, usize),
}

pub struct Index<'a> {
    pub catalogs: &'a [IndexedCatalog<'a>],
    classes: Vec<Class>,
    /// The classes with anything [odd](Traits::ODD), which are few.
    odd: Vec<Class>,
    /// Every word that some item has.
    pub uses: Traits,
    /// Whether every item is known.
    pub is_complete: bool,
    /// Searching for the nearest id reads a whole catalog, so only the first few dangling names get one.
    searches_left: Cell<usize>,
}

impl<'a> Index<'a> {
    pub fn new(catalogs: &'a [IndexedCatalog<'a>]) -> Self {
        let of_items = || catalogs.iter().enumerate().filter(|(_, indexed)| indexed.catalog.holds == Holds::Items);
        let mut merged: FxHashMap<Traits, Class> = FxHashMap::default();
        for (catalog, indexed) in of_items() {
            for (&traits, &(position, count)) in &indexed.contents.classes {
                merged.entry(traits).or_insert(Class { traits, count: 0, first: (catalog, position) }).count += count;
            }
        }
        let classes: Vec<Class> = merged.into_values().collect();
        let mut odd: Vec<Class> = classes.iter().filter(|class| class.traits.has_any(Traits::ODD)).copied().collect();
        odd.sort_unstable_by_key(|class| class.first);
        let uses = of_items().fold(Traits::NONE, |all, (_, indexed)| all | indexed.contents.uses);
        let is_complete = of_items().all(|(_, indexed)| indexed.is_complete());
        Self { catalogs, classes, odd, uses, is_complete, searches_left: Cell::new(5) }
    }

    pub fn has_items(&self) -> bool {
        !self.classes.is_empty()
    }

    /// The traits of the items that match a filter, in no order.
    pub fn matching(&self, filter: Traits) -> impl Iterator<Item = Traits> {
        self.classes.iter().map(|class| class.traits).filter(move |traits| traits.has_all(filter))
    }

    /// Names the odd items that pass a test, as in `"a/b", "a/c" and 3 more`, if there are any.
    pub fn name_odd(&self, test: impl Fn(Traits) -> bool) -> Option<String> {
        let found: Vec<&Class> = self.odd.iter().filter(|class| test(class.traits)).collect();
        let names = found.iter().take(3).map(|class| quoted(&self.catalogs[class.first.0].reference(class.first.1)));
        let more = found.iter().map(|class| class.count).sum::<usize>() - names.len();
        (!found.is_empty()).then(|| listed(names.chain((more > 0).then(|| format!("{more} more"))), "and"))
    }

    /// The entries of the odd items that pass a test.
    pub fn odd_entries(&self, test: impl Fn(Traits) -> bool) -> Vec<Address> {
        let mut found = Vec::new();
        // The entries themselves are read only when there is something to find.
        if self.odd.iter().any(|class| test(class.traits)) {
            for indexed in self.catalogs {
                let facts = indexed.contents.facts.iter().enumerate();
                let passing = facts.filter(|(_, entry)| entry.item.is_some_and(|item| test(item.traits)));
                found.extend(passing.map(|(position, _)| indexed.address(position)));
            }
        }
        found
    }

    /// What `catalog/entry` leads to. `None` for a text of another form, which has an error of its own.
    pub fn target<'t>(&self, reference: &'t str) -> Option<Target<'a, 't>> {
        let reference = ItemRef::parse(reference)?;
        let indexed = self.catalogs.iter().copied().find(|indexed| indexed.catalog.id == reference.catalog);
        let entry = indexed.and_then(|indexed| indexed.contents.find(reference.entry));
        Some(Target { reference, indexed, item: entry.and_then(|entry| entry.item) })
    }

    /// Offers the item that a dangling reference most likely meant: one of that id in another catalog, or one spelt alike.
    pub fn suggest(&self, target: &Target<'_, '_>, problem: &mut Problem) {
        let holds_items = |indexed: &IndexedCatalog<'_>| indexed.catalog.holds == Holds::Items;
        let has_it = |indexed: &&IndexedCatalog<'_>| {
            holds_items(indexed) && indexed.contents.find(target.reference.entry).is_some()
        };
        let moved = self.catalogs.iter().find(has_it).map(|indexed| (indexed.catalog.id, target.reference.entry));
        let misspelt = || {
            let indexed = target.indexed.filter(holds_items)?;
            self.searches_left.set(self.searches_left.get().checked_sub(1)?);
            let ids = indexed.contents.facts.iter().filter_map(|entry| entry.id.as_deref());
            Some((indexed.catalog.id, nearest(target.reference.entry, ids)?))
        };
        if let Some((catalog, entry)) =
            moved.or_else(misspelt).filter(|(catalog, entry)| (ItemRef { catalog, entry }) != target.reference)
        {
            problem.message += &format!(". Did you mean \"{catalog}/{entry}\"?");
            problem.fix_by_setting(Safety::Guess, format!("{catalog}/{entry}"));
        }
    }
}

pub struct Target<'a, 't> {
    pub reference: ItemRef<'t>,
    pub indexed: Option<IndexedCatalog<'a>>,
    pub item: Option<ItemFacts>,
}

impl Target<'_, '_> {
    /// Whether there is certainly no such item.
    pub fn is_missing(&self) -> bool {
        self.item.is_none()
            && self.indexed.is_none_or(|indexed| indexed.is_complete() || indexed.catalog.holds != Holds::Items)
    }

    /// Whether all of its catalog is written in the ruleset's own file.
    pub fn is_inline(&self) -> bool {
        self.indexed.is_some_and(|indexed| indexed.catalog.is_inline())
    }

    /// Says that there is no such item, and why.
    pub fn missing(&self) -> String {
        let (catalog, entry) = (quoted(self.reference.catalog), quoted(self.reference.entry));
        match self.indexed {
            None => format!("There is no catalog {catalog}"),
            Some(indexed) if indexed.catalog.holds != Holds::Items => {
                format!("The catalog {catalog} does not hold items")
            }
            Some(_) => format!("The catalog {catalog} has no item {entry}"),
        }
    }
}
