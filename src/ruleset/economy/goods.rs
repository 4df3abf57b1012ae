//! An index of every item, with the facts that the economy reads.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Amount, Coin, Loot, World};
use crate::{
    document::Node,
    ruleset::{Item, ItemRef, Ruleset},
};

#[derive(Clone, Debug)]
pub struct Good<'a> {
    pub item: Item<'a>,
    /// Its position in catalog order, hidden items counted.
    pub index: usize,
    pub is_hidden: bool,
    pub cost: Option<Amount<'a>>,
    pub category: Option<&'a str>,
    pub rarity: Option<&'a str>,
    tags: Vec<&'a str>,
    is_service: bool,
}

impl Good<'_> {
    pub fn is_fake(&self) -> bool {
        self.item.data.has("passesFor")
    }

    pub fn is_cursed(&self) -> bool {
        self.item.data.at("binds/cursed").is_true()
    }

    pub fn is_service(&self) -> bool {
        self.is_service
    }
}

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
        let rarity = self.rarity.map(|id| ruleset.label("items/rarities", id));
        let category = self.category.map_or("items", |id| ruleset.label("items/categories", id));
        let tag = self.tag.map(|id| ["tagged", ruleset.label("items/tags", id)]);
        rarity.into_iter().chain([category]).chain(tag.into_iter().flatten()).collect::<Vec<_>>().join(" ")
    }

    pub fn matches(self, good: &Good<'_>) -> bool {
        (self.category.is_none() || self.category == good.category)
            && (self.rarity.is_none() || self.rarity == good.rarity)
            && self.tag.is_none_or(|tag| good.tags.contains(&tag))
    }
}

#[derive(Debug, Default)]
pub(super) struct Goods<'a> {
    all: Vec<Good<'a>>,
    by_reference: FxHashMap<ItemRef<'a>, usize>,
    /// The visible items that have each id as their category, their rarity or a tag.
    by_word: FxHashMap<&'a str, Vec<usize>>,
    priced_coins: FxHashSet<&'a str>,
    /// What each filter asked about so far matches. Tables repeat one another's filters.
    matches: Mutex<FxHashMap<Filter<'a>, Arc<[Loot]>>>,
}

impl<'a> Goods<'a> {
    pub(super) fn index(world: &World<'a>) -> Self {
        let mut goods = Self::default();
        for (index, item) in world.ruleset.items().enumerate() {
            let good = Good {
                item,
                index,
                is_hidden: world.hides(item),
                cost: world.cost(item),
                category: item.data.get("category").str(),
                rarity: item.data.get("rarity").str(),
                tags: item.data.get("tags").strs().collect(),
                is_service: item.data.get("service").is_true(),
            };
            goods.by_reference.entry(item.reference()).or_insert(index);
            if !good.is_hidden {
                goods.priced_coins.extend(good.cost.map(|cost| cost.coin.id));
                for word in good.category.iter().chain(&good.rarity).chain(&good.tags) {
                    let having = goods.by_word.entry(word).or_default();
                    having.extend((having.last() != Some(&index)).then_some(index));
                }
            }
            goods.all.push(good);
        }
        goods
    }
}

/// The first call of any of these reads every item.
impl<'a> World<'a> {
    /// Every item in catalog order, hidden ones included.
    pub fn goods(&self) -> &[Good<'a>] {
        &self.index().all
    }

    pub fn visible_goods(&self) -> impl Iterator<Item = &Good<'a>> + Clone {
        self.goods().iter().filter(|good| !good.is_hidden)
    }

    /// The item that `catalog/entry` names, hidden or not.
    pub fn good(&self, reference: &str) -> Option<&Good<'a>> {
        let by_reference: &FxHashMap<ItemRef<'_>, usize> = &self.index().by_reference;
        by_reference.get(&ItemRef::parse(reference)?).map(|index| &self.goods()[*index])
    }

    /// The visible items that match a filter, in catalog order.
    pub fn matching(&self, filter: Filter<'a>) -> Arc<[Loot]> {
        let search = || {
            let having = |word: &str| self.index().by_word.get(word).map_or(&[][..], Vec::as_slice);
            let words = [filter.category, filter.rarity, filter.tag].into_iter().flatten();
            match words.map(having).min_by_key(|indexes| indexes.len()) {
                Some(few) => {
                    few.iter().copied().filter(|index| filter.matches(&self.goods()[*index])).map(Loot::Item).collect()
                }
                None => self.visible_goods().map(|good| Loot::Item(good.index)).collect(),
            }
        };
        let mut known = self.index().matches.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(filter).or_insert_with(search).clone()
    }

    /// Whether the cost of any visible item is written in this coin.
    pub(super) fn is_priced(&self, coin: Coin<'_>) -> bool {
        self.index().priced_coins.contains(coin.id)
    }
}
