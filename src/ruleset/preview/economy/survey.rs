//! Findings about the whole economy: items that nothing gives, and ways to buy low and sell high.

use rustc_hash::FxHashSet;

use super::{
    Good, Market, Price, Table, World,
    market::Level,
    sources::{chance_carried, kit_lines, line_items, products},
};

/// A price level at which some items cost less than sellers pay for them.
#[derive(Clone, Debug)]
pub struct PriceLoop<'w, 'a> {
    pub level: Level<'a>,
    /// How many items can be traded at a gain.
    pub items: usize,
    /// The one that gains the most, with what it is bought and sold for.
    pub best: &'w Good<'a>,
    pub bought: Price<'a>,
    pub sold: Price<'a>,
}

impl<'a> World<'a> {
    /// The visible items that nothing sells, drops or gives, and that no item a party can get makes.
    pub fn unobtainable(&self) -> Vec<&Good<'a>> {
        let mut is_had = Market::of(self).map_or_else(|| vec![false; self.goods().len()], |market| market.on_sale());
        let mut given = |good: &Good<'a>| is_had[good.index] |= !good.is_hidden && !good.is_service();
        let mut seen = FxHashSet::default();
        for table in self.tables().map(|table| Table::read(self, table)).filter(|table| table.rolls.max() > 0) {
            let lines = table.lines.iter().filter(|line| line.weight > 0 && line.count.max() > 0);
            // Tables repeat one another's filters, whose matches are shared.
            let lines = lines.filter(|line| line.gives.len() == 1 || seen.insert(line.gives.as_ptr()));
            lines.flat_map(|line| &*line.gives).filter_map(|loot| self.loot_good(*loot)).for_each(&mut given);
        }
        let inventories = self.creatures().flat_map(|(_, entry)| entry.at("creature/inventory").items());
        let kits = self.ruleset.starting_gear().items().flat_map(kit_lines).map(|(line, _)| line);
        let lines = inventories.filter(|line| chance_carried(*line, 1.0) > 0.0).chain(kits);
        lines.flat_map(line_items).filter_map(|reference| self.good(reference)).for_each(given);

        let mut makers: Vec<&Good<'a>> = self.goods().iter().filter(|good| is_had[good.index]).collect();
        while let Some(maker) = makers.pop() {
            let made = products(maker).filter_map(|(reference, _)| self.good(reference.str()?));
            let made = made.filter(|good| !good.is_hidden && !good.is_service());
            makers.extend(made.filter(|good| !std::mem::replace(&mut is_had[good.index], true)));
        }
        self.visible_goods().filter(|good| !is_had[good.index]).collect()
    }

    /// Whether the Game Master may simply hand an item out. Where there is a market or loot, nothing used up is.
    pub fn is_gm_to_give(&self, good: &Good<'a>) -> bool {
        let has_sources = self.ruleset.market().exists() || self.tables().next().is_some();
        !(good.is_service() || has_sources && good.item.data.at("use/consumes").is_true())
    }
}

impl<'w, 'a> Market<'w, 'a> {
    /// For each item, whether some place has it among its wares or may have it in stock.
    pub(super) fn on_sale(&self) -> Vec<bool> {
        let mut on_sale: Vec<bool> = self.world.goods().iter().map(|good| self.sold_from(good).is_some()).collect();
        for (entry, _) in self.sellers.iter().flat_map(|seller| self.stock_chances(seller)) {
            on_sale[entry.good.index] |= !self.places.is_empty();
        }
        on_sale
    }

    pub fn price_loops(&self) -> Vec<PriceLoop<'w, 'a>> {
        let paid = self.default_level.times * self.buy_back.unwrap_or(0.0);
        let low: Vec<&Level<'a>> = self.levels.iter().filter(|level| level.times < paid).collect();
        if low.is_empty() {
            return Vec::new();
        }
        let on_sale = self.on_sale();
        let traded = self.world.goods().iter().filter(|good| on_sale[good.index] && !good.is_fake());
        let traded: Vec<_> = traded.filter_map(|good| Some((good, good.cost?, self.sale(good, None)?))).collect();
        let at_level = |level: &Level<'a>| {
            let trades = traded.iter().map(|(good, cost, sold)| (*good, Price::of(*cost, level.times), *sold));
            let gains = trades.filter(|(_, bought, sold)| sold.owed > bought.owed);
            let (best, bought, sold) = gains.clone().max_by_key(|(_, bought, sold)| sold.owed - bought.owed)?;
            Some(PriceLoop { level: *level, items: gains.count(), best, bought, sold })
        };
        low.into_iter().filter_map(at_level).collect()
    }
}
