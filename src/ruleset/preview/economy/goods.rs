//! An index of every item, with the facts that the economy reads.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Loot, World};
use crate::ruleset::model::{Amount, Coin, Filter, Item, ItemData, ItemRef};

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
    pub fn matches(&self, filter: Filter<'_>) -> bool {
        filter.matches_words(self.category, self.rarity, |tag| self.tags.contains(&tag))
    }

    pub fn is_fake(&self) -> bool {
        self.item.is_fake()
    }

    pub fn is_cursed(&self) -> bool {
        self.item.is_cursed()
    }

    pub fn is_service(&self) -> bool {
        self.is_service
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
                category: item.category(),
                rarity: item.rarity(),
                tags: item.tags().collect(),
                is_service: item.is_service(),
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
                    few.iter().copied().filter(|index| self.goods()[*index].matches(filter)).map(Loot::Item).collect()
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
