//! A ruleset as a game sees it, with some of its layers on.

use std::sync::OnceLock;

use super::goods::Goods;
use crate::{
    document::Node,
    ruleset::{
        model::{Holds, Item, ItemRef, Layers, Money, Ruleset, id_of},
        schema::paths,
    },
};

/// Making one reads no item. Whatever needs all of them builds an index once.
#[derive(Debug)]
pub struct World<'a> {
    pub ruleset: Ruleset<'a>,
    pub layers: Layers<'a>,
    pub money: Money<'a>,
    goods: OnceLock<Goods<'a>>,
}

impl<'a> World<'a> {
    /// Ids that name no layer are passed over.
    pub fn new(ruleset: Ruleset<'a>, layer_ids: &[impl AsRef<str>]) -> Self {
        let layers = Layers::choose(ruleset, layer_ids);
        Self { ruleset, money: Money::read(ruleset, &layers), layers, goods: OnceLock::new() }
    }

    /// With no layer on.
    pub fn plain(ruleset: Ruleset<'a>) -> Self {
        Self::new(ruleset, &[""; 0])
    }

    /// What every figure leaves out: the items of catalogs that are borrowed from other rulesets.
    pub fn blind_spot(&self) -> Option<&'static str> {
        let borrows = self.ruleset.item_catalogs().any(|catalog| catalog.header.has("from"));
        borrows.then_some("Items borrowed from another ruleset are not in this file, so they are not counted.")
    }

    pub fn hides(&self, item: Item<'_>) -> bool {
        self.layers.hiding(item.catalog, item.entry).is_some()
    }

    /// The creatures that no layer hides.
    pub fn creatures(&self) -> impl Iterator<Item = (ItemRef<'a>, Node<'a>)> {
        all_creatures(self.ruleset).filter(|(reference, entry)| self.layers.hiding(reference.catalog, *entry).is_none())
    }

    /// The loot tables in declared order, each as the last active layer to replace it has it.
    pub fn tables(&self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.ruleset.loot_tables().items().map(|table| {
            self.layers.listed(paths::LOOT_TABLES).filter(|other| id_of(*other) == id_of(table)).last().unwrap_or(table)
        })
    }

    pub fn table(&self, id: &str) -> Option<Node<'a>> {
        self.tables().find(|table| id_of(*table) == id)
    }

    /// The active layer that takes a seller out. Layers that together would leave no seller take out none.
    pub fn layer_removing(&self, seller: Node<'_>) -> Option<Node<'a>> {
        let naming = |seller: Node<'_>| self.layers.naming("items/market/removeSellers", id_of(seller));
        naming(seller).filter(|_| self.ruleset.at(paths::SELLERS).items().any(|other| naming(other).is_none()))
    }

    /// The sellers that the layers leave, in declared order.
    pub fn sellers(&self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.ruleset.at(paths::SELLERS).items().filter(|seller| self.layer_removing(*seller).is_none())
    }

    /// The market's `unsold` filters, then those of the active layers.
    pub fn unsold(&self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.ruleset.at(paths::UNSOLD).items().chain(self.layers.listed(paths::UNSOLD))
    }

    pub(super) fn index(&self) -> &Goods<'a> {
        self.goods.get_or_init(|| Goods::index(self))
    }
}

/// Each entry of the catalogs that hold creatures, after its `catalog/entry`.
pub fn all_creatures(ruleset: Ruleset<'_>) -> impl Iterator<Item = (ItemRef<'_>, Node<'_>)> {
    let catalogs = ruleset.catalogs().filter(|catalog| catalog.holds == Holds::Creatures);
    catalogs.flat_map(|catalog| {
        catalog.entries.items().map(move |entry| (ItemRef { catalog: catalog.id, entry: id_of(entry) }, entry))
    })
}
