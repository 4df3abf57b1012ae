//! What loot brings in: its coins, and its goods at what a seller pays for them.

use super::{Good, Loot, Market, Odds, Price, World};

/// A mean, with one figure for each family of coins, counted in the family's smallest coin.
#[derive(Clone, Debug, PartialEq)]
pub struct Income {
    pub coins: Vec<f64>,
    pub goods: Vec<f64>,
    /// The items that drop and that no one buys.
    pub unbought: Vec<Loot>,
}

impl Income {
    pub fn total(&self) -> Vec<f64> {
        self.coins.iter().zip(&self.goods).map(|(coins, goods)| coins + goods).collect()
    }

    /// How many times it must come in to pay a price. `None` when none of it is in the price's family of coins.
    pub fn times_to_pay(&self, price: Price<'_>) -> Option<u64> {
        let each = self.coins[price.coin.family] + self.goods[price.coin.family];
        match price.owed {
            0 => Some(0),
            // A mean is a sum of fractions, and may fall a hair short of the whole number that it is.
            owed => (each > 0.0).then(|| (owed as f64 / each * (1.0 - 1e-12)).ceil() as u64),
        }
    }
}

impl<'a> World<'a> {
    /// The income from one roll of a table, with its goods sold wherever they can be.
    pub fn table_income(&self, odds: &Odds) -> Income {
        self.income(odds.drops.iter().map(|drop| (drop.loot, drop.mean)), None)
    }

    /// The income from a mean number of each drop. Goods are sold at the place of that rank, or else at any place.
    pub(super) fn income(&self, drops: impl IntoIterator<Item = (Loot, f64)>, place: Option<usize>) -> Income {
        let (market, nothing) = (Market::of(self), vec![0.0; self.money.families.len()]);
        let mut income = Income { coins: nothing.clone(), goods: nothing, unbought: Vec::new() };
        for (loot, mean) in drops {
            match loot {
                Loot::Coin(index) => {
                    let coin = self.money.coins[index];
                    income.coins[coin.family] += coin.value as f64 * mean;
                }
                // No bag takes a service.
                Loot::Item(index) if self.goods()[index].is_service() => {}
                Loot::Item(index) => {
                    match market.as_ref().and_then(|market| market.sale(&self.goods()[index], place)) {
                        Some(paid) => income.goods[paid.coin.family] += paid.owed as f64 * mean,
                        None => income.unbought.push(loot),
                    }
                }
            }
        }
        income
    }

    /// What the party pays for each item that it can buy, in catalog order: the default price of every ware and of all
    /// that may be in stock. Without a market it is the item's cost. No one sets out to buy a fake.
    pub fn asking_prices(&self) -> Vec<(&Good<'a>, Price<'a>)> {
        let real = self.visible_goods().filter(|good| !good.is_fake());
        let costed = real.filter_map(|good| Some((good, good.cost?)));
        let Some(market) = Market::of(self) else {
            return costed.map(|(good, cost)| (good, Price::of(cost, 1.0))).collect();
        };
        let on_sale = market.on_sale();
        costed.filter(|(good, _)| on_sale[good.index]).map(|(good, cost)| (good, market.price(cost))).collect()
    }
}

impl<'a> Market<'_, 'a> {
    /// What one fetches at the place of that rank, or else at any place. `None` when no one there deals in it, or the
    /// place's purse is too small. A fake that dropped is known for what it is, and fetches its own price.
    pub fn sale(&self, good: &Good<'a>, place: Option<usize>) -> Option<Price<'a>> {
        self.sellers.iter().find_map(|seller| {
            let offer = self.offer(seller, good)?;
            let mut places = (seller.from..self.places.len()).filter(|rank| place.is_none_or(|only| only == *rank));
            places.any(|rank| !self.exceeds_purse(rank, offer)).then_some(offer)
        })
    }
}
