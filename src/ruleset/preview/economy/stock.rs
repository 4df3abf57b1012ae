//! What sellers have by chance: the day's roll of their stock tables, and its odds.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ActiveSeller, Good, Market, Table, World};
use crate::{
    odds::{Count, Dice, Roller},
    ruleset::model::{Amount, ItemData, id_of},
};

#[derive(Clone, Copy, Debug)]
pub struct Stocked<'w, 'a> {
    pub good: &'w Good<'a>,
    /// What a fake is offered as.
    pub disguise: Option<&'w Good<'a>>,
    /// That of what it is offered as.
    pub cost: Amount<'a>,
}

impl<'w, 'a> Stocked<'w, 'a> {
    /// What the buyer takes it for.
    pub fn shown(&self) -> &'w Good<'a> {
        self.disguise.unwrap_or(self.good)
    }
}

impl<'w, 'a> Market<'w, 'a> {
    /// How a seller offers something that their table dropped, unless they throw it out.
    fn stocked(&self, seller: &ActiveSeller<'a>, good: &'w Good<'a>) -> Option<Stocked<'w, 'a>> {
        if good.is_fake() {
            let real = passes_for(self.world, good).filter(|_| !seller.is_honest)?;
            return Some(Stocked { good, disguise: Some(real), cost: real.cost? });
        }
        Some(Stocked { good, disguise: None, cost: good.cost.filter(|_| !good.is_cursed())? })
    }

    /// A seller's stock at a place on the day that a seed stands for, with the number of each.
    pub fn stock(&self, seller: &ActiveSeller<'a>, rank: usize, day: u64) -> Vec<(Stocked<'w, 'a>, u64)> {
        let Some(table) = seller.stock else { return Vec::new() };
        let mut roller = Roller::keyed(day, &["stock", &rank.to_string(), id_of(seller.node)]);
        let drops = Table::read(self.world, table).roll(&mut roller).drops.into_iter();
        let offered = |(loot, count)| Some((self.stocked(seller, self.world.loot_good(loot)?)?, count));
        let mut stock: Vec<_> = drops.filter_map(offered).collect();
        let faked: FxHashSet<usize> = stock.iter().filter_map(|(entry, _)| Some(entry.disguise?.index)).collect();
        stock.retain(|(entry, _)| !faked.contains(&entry.good.index));
        stock
    }

    /// All that a seller may have in stock, with the chance of each on any one day.
    pub fn stock_chances(&self, seller: &ActiveSeller<'a>) -> Vec<(Stocked<'w, 'a>, f64)> {
        let Some(table) = seller.stock.map(|table| Table::read(self.world, table)) else { return Vec::new() };
        let drops = table.odds().drops.into_iter();
        let offered: Vec<_> =
            drops.filter_map(|odds| Some((self.stocked(seller, self.world.loot_good(odds.loot)?)?, odds))).collect();
        let mut fake_each = FxHashMap::<usize, f64>::default();
        for (real, odds) in offered.iter().filter_map(|(entry, odds)| Some((entry.disguise?, odds))) {
            *fake_each.entry(real.index).or_default() += odds.chance_each;
        }
        // A fake takes the place of the real thing, which is offered when it comes up and none of its fakes does.
        let picks = Count::of(table.rolls);
        let with_chance = offered.into_iter().map(|(entry, odds)| match fake_each.get(&entry.good.index) {
            Some(fake) => (entry, picks.chance_of_any(odds.chance_each + fake) - picks.chance_of_any(*fake)),
            None => (entry, odds.chance),
        });
        with_chance.collect()
    }

    /// The sellers who may have each item in stock, with the chance on any one day, by the item's index.
    pub fn stock_by_item(&self) -> FxHashMap<usize, Vec<(&ActiveSeller<'a>, f64)>> {
        let mut by_item = FxHashMap::<usize, Vec<_>>::default();
        for seller in &self.sellers {
            for (entry, chance) in self.stock_chances(seller) {
                by_item.entry(entry.good.index).or_default().push((seller, chance));
            }
        }
        by_item
    }

    /// How many of a limited ware a place has on a day. All of its sellers share them.
    pub fn limit_today(good: &Good<'_>, limit: Dice, rank: usize, day: u64) -> u64 {
        Roller::keyed(day, &["limit", &rank.to_string(), good.item.catalog, good.item.id()]).count(limit)
    }
}

/// The item that a fake imitates, if it is visible and one that the fake may pass for.
fn passes_for<'w, 'a>(world: &'w World<'a>, fake: &Good<'a>) -> Option<&'w Good<'a>> {
    let real = world.good(fake.item.passes_for().str()?)?;
    let slots = |good: &Good<'a>| {
        let mut slots: Vec<_> = good.item.slots().members().map(|(slot, count)| (slot, count.int())).collect();
        slots.sort_unstable();
        slots
    };
    let is_alike =
        real.category == fake.category && slots(real) == slots(fake) && real.item.binds() == fake.item.binds();
    (is_alike && !real.is_hidden && !real.is_fake() && !real.is_cursed() && !real.is_service()).then_some(real)
}
