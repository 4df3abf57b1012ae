//! What an item costs, and how the Engine says a price.

use super::World;
use crate::{
    odds::rounded,
    ruleset::model::{
        Amount, Coin, Item, ItemData,
        money::{greedy, in_one_coin},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Price<'a> {
    /// The coin that the cost is written in.
    pub coin: Coin<'a>,
    /// In the family's smallest coin.
    pub owed: u128,
}

impl<'a> Price<'a> {
    /// The price of one at a multiple of a cost. The Engine multiplies floats, so 45 at 0.7 is 31.
    pub fn of(cost: Amount<'a>, times: f64) -> Self {
        let owed = match cost.worth() {
            0 => 0,
            worth => ((worth as f64 * times).round() as u128).max(1),
        };
        Self { coin: cost.coin, owed }
    }

    #[must_use]
    pub fn for_count(self, count: u128) -> Self {
        Self { owed: self.owed.saturating_mul(count), ..self }
    }
}

impl<'a> World<'a> {
    /// An item's cost as written, even in a removed coin. `None` when it has none or a layer removes the family.
    pub fn cost(&self, item: Item<'_>) -> Option<Amount<'a>> {
        self.money.amount(item.cost()).filter(|cost| self.money.family(cost.coin).in_play)
    }

    /// The cost that an item's own line shows: as written, or restated when its coin is removed.
    pub fn shown_cost(&self, item: Item<'_>) -> Option<Amount<'a>> {
        self.money.restated(self.cost(item)?)
    }

    /// `7 shillings and 6 pennies`.
    pub fn say(&self, price: Price<'a>) -> String {
        self.said_in(price).iter().map(Amount::to_string).collect::<Vec<_>>().join(" and ")
    }

    /// The coins that a price is said in, largest first.
    pub fn said_in(&self, Price { coin: own, owed }: Price<'a>) -> Vec<Amount<'a>> {
        let coins = self.money.family(own).coins_in_play();
        if own.in_play && owed.is_multiple_of(own.value) {
            vec![own.times(owed / own.value)]
        } else if own.in_play && owed > own.value {
            let mut parts = vec![own.times(owed / own.value)];
            parts.extend(self.counted_out(coins.filter(|coin| coin.value < own.value), owed % own.value));
            parts
        } else {
            let priced = in_one_coin(coins.clone().filter(|coin| self.is_priced(*coin)), owed);
            vec![priced.or_else(|| in_one_coin(coins, owed)).unwrap_or(own.times(owed.div_ceil(own.value)))]
        }
    }

    /// A mean, to three digits, in the largest priced coin that it reaches: `2.5 shillings`.
    pub fn say_roughly(&self, family: usize, worth: f64) -> String {
        let coins = self.money.families[family].coins_in_play();
        let reached = coins.clone().find(|coin| self.is_priced(*coin) && worth >= coin.value as f64);
        let Some(coin) = reached.or_else(|| coins.clone().next_back()) else { return String::new() };
        match rounded(worth / coin.value as f64, 3) {
            1.0 => coin.times(1).to_string(),
            count => format!("{count} {}", coin.label),
        }
    }

    /// A worth in as few of these coins as greed gives: in the priced ones alone when that comes out exact.
    pub(super) fn counted_out(&self, coins: impl Iterator<Item = Coin<'a>> + Clone, worth: u128) -> Vec<Amount<'a>> {
        let plenty = coins.map(|coin| coin.times(u128::MAX));
        match greedy(plenty.clone().filter(|supply| self.is_priced(supply.coin)), worth) {
            (parts, 0) => parts,
            _ => greedy(plenty, worth).0,
        }
    }
}
