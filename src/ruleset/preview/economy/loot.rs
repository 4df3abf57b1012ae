//! Loot tables: their exact odds, and rolls of them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Good, World, dice_in};
use crate::{
    document::Node,
    odds::{Count, Dice, Roller},
    ruleset::model::{Amount, Filter, loot_weight},
};

/// The most of one thing that a roll drops.
const MOST_DROPPED: u64 = 999_999;

/// After this many dice, the rest of a roll is estimated from the picks made so far.
const MOST_THROWN: u64 = 100_000;

/// Something that drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Loot {
    /// An index into [`World::goods`].
    Item(usize),
    /// An index into [`Money::coins`](crate::ruleset::model::Money::coins).
    Coin(usize),
}

#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub node: Node<'a>,
    pub weight: u64,
    pub count: Dice,
    /// What a pick of it gives, each equally likely, in catalog order. When empty the pick is lost.
    pub gives: Arc<[Loot]>,
}

#[derive(Clone, Debug)]
pub struct Table<'a> {
    pub rolls: Dice,
    pub lines: Vec<Line<'a>>,
    total_weight: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DropOdds {
    pub loot: Loot,
    /// That one pick gives it.
    pub(super) chance_each: f64,
    /// That a roll of the table gives at least one.
    pub chance: f64,
    pub mean: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// All that can drop, in the order of the lines.
    pub drops: Vec<DropOdds>,
    pub nothing: f64,
    /// False when dice that can fall below 0 were too large to work through.
    pub is_exact: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    /// In the order of first dropping.
    pub drops: Vec<(Loot, u64)>,
    /// False when there were too many picks to make each one.
    pub is_whole: bool,
}

impl<'a> Table<'a> {
    /// Reads a table of the ruleset or of a layer.
    pub fn read(world: &World<'a>, node: Node<'a>) -> Self {
        let amount = |node| dice_in(node).unwrap_or(Dice::fixed(1));
        let line = |line: Node<'a>| Line {
            node: line,
            weight: loot_weight(line).into(),
            count: amount(line.get("count")),
            gives: given_by(world, line),
        };
        let lines: Vec<Line<'a>> = node.get("entries").items().map(line).collect();
        Self { rolls: amount(node.get("rolls")), total_weight: lines.iter().map(|line| line.weight).sum(), lines }
    }

    /// The chance that a pick draws this line.
    pub fn share(&self, line: &Line<'_>) -> f64 {
        line.weight as f64 / self.total_weight.max(1) as f64
    }

    pub fn odds(&self) -> Odds {
        self.odds_among(|line| &line.gives)
    }

    /// The odds of one thing, without working out those of the rest.
    pub fn odds_of(&self, loot: Loot) -> Option<DropOdds> {
        self.odds_among(|line| line.gives.binary_search(&loot).map_or(&[], |at| &line.gives[at..=at])).drops.pop()
    }

    fn odds_among<'s>(&'s self, wanted: impl Fn(&'s Line<'a>) -> &'s [Loot]) -> Odds {
        let picks = Count::of(self.rolls);
        let mean_picks = picks.mean();
        let mut is_exact = picks.is_exact();
        // Lines that share a filter are added up first, so that its matches are gone through once.
        let mut sources: Vec<(&[Loot], f64, f64)> = Vec::new();
        // Summed as weights, so that a table whose every pick gives something comes to exactly 1.
        let mut giving_weight = 0.0;
        for line in self.lines.iter().filter(|line| !wanted(line).is_empty()) {
            let count = Count::of(line.count);
            let (chance, mean) = (self.share(line) * count.chance_of_any(1.0), self.share(line) * count.mean());
            is_exact &= count.is_exact();
            giving_weight += line.weight as f64 * count.chance_of_any(1.0);
            let (given, ways) = (wanted(line), line.gives.len() as f64);
            match sources.iter_mut().find(|(other, ..)| std::ptr::eq(*other, given)) {
                Some((_, chances, means)) => (*chances, *means) = (*chances + chance / ways, *means + mean / ways),
                None => sources.push((given, chance / ways, mean / ways)),
            }
        }
        let mut drops: Vec<DropOdds> = Vec::new();
        let mut positions = FxHashMap::default();
        for (given, chance, mean) in sources {
            for &loot in given {
                let position = *positions.entry(loot).or_insert_with(|| {
                    drops.push(DropOdds { loot, chance_each: 0.0, chance: 0.0, mean: 0.0 });
                    drops.len() - 1
                });
                drops[position].chance_each += chance;
                drops[position].mean += mean_picks * mean;
            }
        }
        // The matches of a filter share one chance.
        let mut known = FxHashMap::default();
        for drop in &mut drops {
            let each = drop.chance_each;
            drop.chance = *known.entry(each.to_bits()).or_insert_with(|| picks.chance_of_any(each));
        }
        drops.retain(|drop| drop.chance > 0.0);
        let any_each = giving_weight / self.total_weight.max(1) as f64;
        Odds { drops, nothing: 1.0 - picks.chance_of_any(any_each), is_exact }
    }

    /// Throws dice in the Engine's order: the picks, then for each a line, a filter's match and the count.
    pub fn roll(&self, roller: &mut Roller) -> Roll {
        let last_throw = roller.thrown() + MOST_THROWN;
        let picks = roller.count(self.rolls);
        let mut drops: Vec<(Loot, u64)> = Vec::new();
        let mut positions = FxHashMap::default();
        let mut made = 0;
        while made < picks && roller.thrown() < last_throw {
            made += 1;
            if let Some((loot, count)) = self.pick(roller).filter(|(_, count)| *count > 0) {
                let position = *positions.entry(loot).or_insert_with(|| {
                    drops.push((loot, 0));
                    drops.len() - 1
                });
                drops[position].1 = (drops[position].1 + count).min(MOST_DROPPED);
            }
        }
        drops.iter_mut().for_each(|(_, count)| *count = (*count * picks / made).min(MOST_DROPPED));
        Roll { drops, is_whole: made == picks }
    }

    fn pick(&self, roller: &mut Roller) -> Option<(Loot, u64)> {
        let face = roller.face(self.total_weight);
        let mut last_face = 0;
        let line = self.lines.iter().find(|line| {
            last_face += line.weight;
            face <= last_face
        })?;
        let has_choice = line.node.has("filter") && !line.gives.is_empty();
        let which = if has_choice { roller.face(line.gives.len() as u64) - 1 } else { 0 };
        let count = roller.count(line.count);
        Some((*line.gives.get(which as usize)?, count))
    }
}

fn given_by<'a>(world: &World<'a>, line: Node<'a>) -> Arc<[Loot]> {
    if let Some(reference) = line.get("item").str() {
        world.good(reference).filter(|good| !good.is_hidden).map(|good| Loot::Item(good.index)).into_iter().collect()
    } else if line.get("filter").is_object() {
        world.matching(Filter::read(line.get("filter")))
    } else {
        let coin = world.money.coins.iter().position(|coin| coin.in_play && Some(coin.id) == line.get("coins").str());
        coin.map(Loot::Coin).into_iter().collect()
    }
}

impl<'a> World<'a> {
    /// The item, unless it is a coin.
    pub fn loot_good(&self, loot: Loot) -> Option<&Good<'a>> {
        match loot {
            Loot::Item(index) => self.goods().get(index),
            Loot::Coin(_) => None,
        }
    }

    /// `catalog/entry`, or a coin's id.
    pub fn loot_id(&self, loot: Loot) -> String {
        match loot {
            Loot::Item(index) => self.goods()[index].item.reference().to_string(),
            Loot::Coin(index) => self.money.coins[index].id.to_owned(),
        }
    }

    pub fn loot_label(&self, loot: Loot) -> &'a str {
        match loot {
            Loot::Item(index) => self.goods()[index].item.label(),
            Loot::Coin(index) => self.money.coins[index].label,
        }
    }

    /// What one is worth at its listed cost. A service is worth nothing, since no bag takes it.
    pub fn loot_worth(&self, loot: Loot) -> Option<Amount<'a>> {
        match loot {
            Loot::Item(index) => self.goods()[index].cost.filter(|_| !self.goods()[index].is_service()),
            Loot::Coin(index) => Some(self.money.coins[index].times(1)),
        }
    }

    /// The mean worth of a roll at listed cost, in each family of coins, counted in the family's smallest coin.
    pub fn mean_worth(&self, odds: &Odds) -> Vec<f64> {
        let mut worth = vec![0.0; self.money.families.len()];
        for (one, mean) in odds.drops.iter().filter_map(|drop| Some((self.loot_worth(drop.loot)?, drop.mean))) {
            worth[one.coin.family] += one.worth() as f64 * mean;
        }
        worth
    }

    /// A worth in each family in words, such as `2.5 shillings`, or `nothing`.
    pub fn say_worths(&self, worths: Vec<f64>) -> String {
        let worths = worths.into_iter().enumerate().filter(|(_, worth)| *worth > 0.0);
        let said: Vec<String> = worths.map(|(family, worth)| self.say_roughly(family, worth)).collect();
        if said.is_empty() { "nothing".to_owned() } else { said.join(" and ") }
    }
}
