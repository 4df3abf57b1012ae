//! Paying a price from a purse.

use super::World;
use crate::{
    ruleset::model::{
        Amount,
        money::{greedy, worth_of},
    },
    text::words::listed,
};

/// The coins handed over and those that come back, each largest first. They are not netted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Payment<'a> {
    pub paid: Vec<Amount<'a>>,
    pub change: Vec<Amount<'a>>,
}

impl Payment<'_> {
    /// What the Game Master is told: `Paid with crowns ×1; shillings ×2 back.` Nothing for a free purchase.
    pub fn note(&self) -> Option<String> {
        let list = |amounts: &[Amount<'_>]| {
            listed(amounts.iter().map(|amount| format!("{} ×{}", amount.coin.label, amount.count)), "and")
        };
        let back = if self.change.is_empty() { String::new() } else { format!("; {} back", list(&self.change)) };
        (!self.paid.is_empty()).then(|| format!("Paid with {}{back}.", list(&self.paid)))
    }
}

impl<'a> World<'a> {
    /// Pays with the price's family alone. The error is the worth by which the purse falls short.
    pub fn pay(&self, price: Amount<'a>, purse: &[Amount<'a>]) -> Result<Payment<'a>, u128> {
        let coins = self.money.family(price.coin).coins_in_play();
        let count_in = |amounts: &[Amount<'a>], coin| {
            amounts.iter().filter(|amount| amount.coin == coin).fold(0, |sum, amount| amount.count.saturating_add(sum))
        };
        let held: Vec<Amount<'a>> = coins.clone().map(|coin| coin.times(count_in(purse, coin))).collect();
        let (mut paid, still_owed) = greedy(held.iter().copied(), price.worth());
        if still_owed == 0 {
            return Ok(Payment { paid, change: Vec::new() });
        }
        // Every coin left is worth more than what is still owed, so the purse is short only if none is left.
        let broken = held.iter().rfind(|held| held.count > count_in(&paid, held.coin)).ok_or(still_owed)?.coin;
        paid.push(broken.times(1));
        paid = coins.clone().map(|coin| coin.times(count_in(&paid, coin))).filter(|part| part.count > 0).collect();
        let change = self.counted_out(coins, worth_of(&paid).saturating_sub(price.worth()));
        Ok(Payment { paid, change })
    }
}
