//! What a layer changes, counted against the game without it.

use super::{Market, Reason, Table, World};
use crate::{
    document::Node,
    ruleset::{
        model::{Filter, id_of, label_of},
        schema::{id_kinds, paths},
    },
    text::words::{capitalised, counted, listed},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerChange {
    pub what: Reason,
    /// What comes of it, in numbers. May be empty.
    pub effect: String,
}

fn change(what: impl Into<String>, cause: Node<'_>, effect: impl Into<String>) -> LayerChange {
    LayerChange { what: Reason::new(what, cause), effect: effect.into() }
}

impl<'a> World<'a> {
    /// This world has the one layer on, and `plain` has none.
    pub fn changes(&self, plain: &World<'a>, layer: Node<'a>) -> Vec<LayerChange> {
        let mut changes = Vec::new();
        for catalog in self.ruleset.catalogs() {
            if let Some(rule) = layer.get("catalogs").by_id(catalog.id).present() {
                let hidden = catalog.entries.items().filter(|entry| self.layers.hiding(catalog.id, *entry).is_some());
                let effect = format!("{} of {}", hidden.count(), counted(catalog.entries.len(), "entry"));
                changes.push(change(format!("Hides some of {}", catalog.label()), rule, effect));
            }
        }
        changes.extend(self.money_changes(plain, layer));
        if let Some((now, before)) = Market::of(self).zip(Market::of(plain)) {
            changes.extend(market_changes(&now, &before, layer));
        }
        changes.extend(self.tables().zip(plain.tables()).filter_map(|(table, original)| {
            let worth =
                |world: &World<'a>, table| plain.say_worths(world.mean_worth(&Table::read(world, table).odds()));
            let (now, before, is_replaced) = (worth(self, table), worth(plain, original), !table.is_same(original));
            let what = format!("{} {}", if is_replaced { "Replaces" } else { "Affects" }, label_of(original));
            let effect =
                if now == before { format!("Still worth {now}") } else { format!("Worth {now}, not {before}") };
            (is_replaced || now != before).then(|| change(what, table, effect))
        }));
        for field in layer.get("fields").items() {
            let (values, name) = (field.get("removeValues").strs(), self.ruleset.label(&id_kinds::FIELD, id_of(field)));
            changes.push(change(format!("Narrows {name}"), field, format!("Takes out {}", listed(values, "and"))));
        }
        let others =
            [("difficultyLadder", "Replaces the difficulty ladder"), ("gm", "Adds to the Game Master's guidance")];
        changes.extend(others.into_iter().filter_map(|(key, what)| Some(change(what, layer.get(key).present()?, ""))));
        changes
    }

    fn money_changes(&self, plain: &World<'a>, layer: Node<'a>) -> Vec<LayerChange> {
        let costs = self.visible_goods().filter_map(|good| plain.cost(good.item));
        let removal = |label: &str, items: usize, fate: &str| {
            change(format!("Removes {label}"), layer.get("currencies"), format!("{} {fate}", counted(items, "item")))
        };
        let families = self.money.families.iter().enumerate().filter(|(_, family)| !family.in_play);
        let families = families.map(|(index, family)| {
            removal(family.label, costs.clone().filter(|cost| cost.coin.family == index).count(), "left with no price")
        });
        let coins = self.money.coins.iter().filter(|coin| !coin.in_play && self.money.family(**coin).in_play);
        let coins = coins.map(|coin| {
            removal(coin.label, costs.clone().filter(|cost| cost.coin.id == coin.id).count(), "priced in other coins")
        });
        families.chain(coins).collect()
    }
}

fn market_changes<'a>(now: &Market<'_, 'a>, before: &Market<'_, 'a>, layer: Node<'a>) -> Vec<LayerChange> {
    let removed = before.sellers.iter().filter(|seller| now.world.layer_removing(seller.node).is_some());
    let list = layer.at("items/market/removeSellers");
    let mut changes: Vec<_> = removed.map(|seller| change(format!("Removes the {}", seller.label), list, "")).collect();
    changes.extend(layer.at(paths::UNSOLD).items().map(|node| {
        let filter = Filter::read(node);
        let items = counted(now.world.matching(filter).len(), "item");
        change(format!("Never sells {}", filter.words(now.world.ruleset)), node, items)
    }));
    let [sold_now, sold_before] = [now, before]
        .map(|market| Vec::from_iter(market.world.goods().iter().filter_map(|good| market.sold_from(good))));
    let fewer = now.places.iter().enumerate().filter_map(|(rank, place)| {
        let [wares, usual] = [&sold_now, &sold_before].map(|sold| sold.iter().filter(|from| **from <= rank).count());
        (wares != usual).then(|| format!("{}: {wares}, not {usual}", capitalised(place.label)))
    });
    let fewer = fewer.collect::<Vec<_>>().join("\n");
    changes.extend((!fewer.is_empty()).then(|| change("Leaves fewer wares", now.world.ruleset.places(), fewer)));
    changes
}
