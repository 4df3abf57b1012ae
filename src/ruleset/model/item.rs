//! An item of a catalog.

use std::fmt;

use super::Ruleset;
use crate::document::Node;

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
        super::id_of(self.entry)
    }

    pub fn label(self) -> &'a str {
        super::label_of(self.entry)
    }

    pub fn reference(self) -> ItemRef<'a> {
        ItemRef { catalog: self.catalog, entry: self.id() }
    }
}

/// What the keys of an `item` object mean. It is a trait because rules and forms often hold that object alone.
pub trait ItemData<'a>: Copy {
    fn item_node(self) -> Node<'a>;

    fn category(self) -> Option<&'a str> {
        self.item_node().get("category").str()
    }

    fn rarity(self) -> Option<&'a str> {
        self.item_node().get("rarity").str()
    }

    fn tags(self) -> impl Iterator<Item = &'a str> + Clone {
        self.item_node().get("tags").strs()
    }

    fn has_tag(self, tag: &str) -> bool {
        self.tags().any(|own| own == tag)
    }

    /// Its `{amount, unit}`, which [`Money::amount`](super::Money::amount) reads.
    fn cost(self) -> Node<'a> {
        self.item_node().get("cost")
    }

    /// How many it takes of each slot, by the slot's id.
    fn slots(self) -> Node<'a> {
        self.item_node().get("slots")
    }

    /// The value that it gives a stat.
    fn stat(self, id: &str) -> Node<'a> {
        self.item_node().get("stats").get(id)
    }

    /// A value that may be written as `{"stat": id}`: the value itself, or the item's stat.
    fn own_value(self, written: Node<'a>) -> Node<'a> {
        written.get("stat").str().map_or(written, |stat| self.stat(stat))
    }

    /// What one piece weighs: nothing where the ruleset counts no weight.
    fn weight(self, ruleset: Ruleset<'_>) -> f64 {
        self.weight_by(ruleset.weight_stat())
    }

    fn weight_by(self, weight_stat: Option<&str>) -> f64 {
        weight_stat.and_then(|stat| self.stat(stat).num()).map_or(0.0, |weight| weight.max(0.0))
    }

    /// The `catalog/entry` of the item that it imitates.
    fn passes_for(self) -> Node<'a> {
        self.item_node().get("passesFor")
    }

    fn is_fake(self) -> bool {
        self.passes_for().exists()
    }

    fn is_service(self) -> bool {
        self.item_node().get("service").is_true()
    }

    /// Whether it must be bound to work.
    fn binds(self) -> bool {
        self.item_node().has("binds")
    }

    /// Whether using it puts it on.
    fn is_drawn_on_use(self, ruleset: Ruleset<'_>) -> bool {
        let drawn = ruleset.at("items/drawOnUse");
        drawn.get("categories").strs().any(|id| self.category() == Some(id))
            || drawn.get("tags").strs().any(|id| self.has_tag(id))
    }

    fn is_cursed(self) -> bool {
        self.item_node().at("binds/cursed").is_true()
    }
}

impl<'a> ItemData<'a> for Item<'a> {
    fn item_node(self) -> Node<'a> {
        self.data
    }
}

impl<'a> ItemData<'a> for Node<'a> {
    fn item_node(self) -> Node<'a> {
        self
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
