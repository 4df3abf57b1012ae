//! A choice of items by rarity, category and tag.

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
