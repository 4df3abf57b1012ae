//! A choice of items by rarity, category and tag.

use serde_json::Value;

use super::{ItemData, Ruleset};
use crate::{document::Node, ruleset::schema::id_kinds};

/// A `{rarity, category, tag}` object, read once to be held against many items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filter<'a> {
    pub rarity: Option<&'a str>,
    pub category: Option<&'a str>,
    pub tag: Option<&'a str>,
}

impl<'a> Filter<'a> {
    pub fn read(node: Node<'a>) -> Self {
        Self { rarity: node.get("rarity").str(), category: node.get("category").str(), tag: node.get("tag").str() }
    }

    /// Every filter that an item matches, from those that ask for one thing to those that ask for three.
    pub fn all_matching(item: impl ItemData<'a>) -> Vec<Self> {
        let or_any = |word: Option<&'a str>| [None].into_iter().chain(word.map(Some));
        let mut filters = Vec::new();
        for tag in [None].into_iter().chain(item.tags().map(Some)) {
            for rarity in or_any(item.rarity()) {
                filters.extend(or_any(item.category()).map(|category| Self { rarity, category, tag }));
            }
        }
        filters.retain(|filter| filter.conditions() > 0);
        filters.sort_by_key(|filter| filter.conditions());
        filters
    }

    /// How many things it asks for.
    pub fn conditions(self) -> usize {
        self.keys().count()
    }

    /// Whether it asks for all that another does, and so can match nothing that the other does not.
    pub fn is_within(self, wider: Filter<'_>) -> bool {
        wider.matches_words(self.category, self.rarity, |tag| self.tag == Some(tag))
    }

    pub fn to_value(self) -> Value {
        Value::Object(self.keys().map(|(key, id)| (key.to_owned(), id.into())).collect())
    }

    fn keys(self) -> impl Iterator<Item = (&'static str, &'a str)> {
        let keys = [("category", self.category), ("rarity", self.rarity), ("tag", self.tag)];
        keys.into_iter().filter_map(|(key, id)| Some((key, id?)))
    }

    /// The labels of what it asks for: `Rare Arm tagged Loud`.
    pub fn words(self, ruleset: Ruleset<'a>) -> String {
        let rarity = self.rarity.map(|id| ruleset.label(&id_kinds::RARITY, id));
        let category = self.category.map_or("items", |id| ruleset.label(&id_kinds::CATEGORY, id));
        let tag = self.tag.map(|id| ["tagged", ruleset.label(&id_kinds::TAG, id)]);
        rarity.into_iter().chain([category]).chain(tag.into_iter().flatten()).collect::<Vec<_>>().join(" ")
    }

    pub fn matches<'i>(self, item: impl ItemData<'i>) -> bool {
        self.matches_words(item.category(), item.rarity(), |tag| item.has_tag(tag))
    }

    /// For an item whose words have been read already.
    pub fn matches_words(self, category: Option<&str>, rarity: Option<&str>, has_tag: impl Fn(&str) -> bool) -> bool {
        (self.category.is_none() || self.category == category)
            && (self.rarity.is_none() || self.rarity == rarity)
            && self.tag.is_none_or(has_tag)
    }
}
