//! What a layer changes, counted against the game without it.

use super::{Filter, Market, Reason, Table, World, id_of, label_of};
use crate::{
    document::Node,
    shape::words::{capitalised, counted, listed, with_article},
};

impl<'a> World<'a> {
    /// This world has the one layer on, and `plain` has none.
    pub fn changes(&self, plain: &World<'a>, layer: Node<'a>) -> Vec<Reason> {
        let mut changes = Vec::new();
        for catalog in self.ruleset.catalogs() {
            let rule = layer.get("catalogs").by_id(catalog.id);
            if rule.exists() {
                let hidden = catalog.entries.items().filter(|entry| self.layers.hiding(catalog.id, *entry).is_some());
                changes.push(Reason::new(
                    format!("Hides {} of {}", counted(hidden.count(), "entry"), catalog.label()),
                    rule,
                ));
            }
        }
        changes.extend(self.money_changes(plain, layer));
        if let Some((now, before)) = Market::of(self).zip(Market::of(plain)) {
            changes.extend(market_changes(&now, &before, layer));
        }
        changes.extend(self.tables().zip(plain.tables()).filter_map(|(table, original)| {
            let worth =
                |world: &World<'a>, table| plain.say_worths(world.mean_worth(&Table::read(world, table).odds()));
            let (now, before, name) = (worth(self, table), worth(plain, original), label_of(original));
            let words = match (table.is_same(original), now == before) {
                (true, true) => return None,
                (true, false) => format!("{name} is worth {now} a roll instead of {before}"),
                (false, true) => format!("Replaces {name}, which is still worth {now} a roll"),
                (false, false) => format!("Replaces {name}, which is worth {now} a roll instead of {before}"),
            };
            Some(Reason::new(words, table))
        }));
        for field in layer.get("fields").items() {
            let (values, name) = (field.get("removeValues").strs(), self.ruleset.label("sheet/fields", id_of(field)));
            changes.push(Reason::new(format!("Takes {} out of {name}", listed(values, "and")), field));
        }
        let others =
            [("difficultyLadder", "Replaces the difficulty ladder"), ("gm", "Adds to the Game Master's guidance")];
        changes
            .extend(others.into_iter().filter_map(|(key, words)| Some(Reason::new(words, layer.get(key).present()?))));
        changes
    }

    fn money_changes(&self, plain: &World<'a>, layer: Node<'a>) -> Vec<Reason> {
        let costs = self.visible_goods().filter_map(|good| plain.cost(good.item));
        let families =
            self.money.families.iter().enumerate().filter(|(_, family)| !family.in_play).map(|(index, family)| {
                let items = counted(costs.clone().filter(|cost| cost.coin.family == index).count(), "item");
                format!("Removes {}, leaving {items} with no price", family.label)
            });
        let coins =
            self.money.coins.iter().filter(|coin| !coin.in_play && self.money.family(**coin).in_play).map(|coin| {
                let items = counted(costs.clone().filter(|cost| cost.coin.id == coin.id).count(), "item");
                format!("Removes {}, restating the cost of {items}", coin.label)
            });
        families.chain(coins).map(|words| Reason::new(words, layer.get("currencies"))).collect()
    }
}

fn market_changes<'a>(now: &Market<'_, 'a>, before: &Market<'_, 'a>, layer: Node<'a>) -> Vec<Reason> {
    let removed = before.sellers.iter().filter(|seller| now.world.layer_removing(seller.node).is_some());
    let list = layer.at("items/market/removeSellers");
    let mut changes: Vec<Reason> =
        removed.map(|seller| Reason::new(format!("Removes the {}", seller.label), list)).collect();
    changes.extend(layer.at("items/market/unsold").items().map(|node| {
        let filter = Filter::read(node);
        let items = counted(now.world.matching(filter).len(), "item");
        Reason::new(format!("Never sells {}: {items}", filter.words(now.world.ruleset)), node)
    }));
    let [sold_now, sold_before] = [now, before]
        .map(|market| Vec::from_iter(market.world.goods().iter().filter_map(|good| market.sold_from(good))));
    for (rank, place) in now.places.iter().enumerate() {
        let [wares, usual] = [&sold_now, &sold_before].map(|sold| sold.iter().filter(|from| **from <= rank).count());
        let words =
            format!("{} sells {} instead of {usual}", capitalised(&with_article(place.label)), counted(wares, "ware"));
        changes.extend((wares != usual).then(|| Reason::new(words, place.node)));
    }
    changes
}
