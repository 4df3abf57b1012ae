//! One edit to many items.

use serde_json::json;

use crate::{
    document::{Address, Change},
    ruleset::{
        model::{Amount, Item, ItemData, Money, change_rank},
        preview::economy::Price,
    },
    shape::{Draft, Refusal},
};

/// Copies each item to just after itself, with an id and a name of its own.
pub fn duplicate(draft: &mut Draft, items: &[Item<'_>]) -> Result<(), Refusal> {
    let mut entries: Vec<Address> = items.iter().map(|item| item.entry.address()).collect();
    entries.sort();
    // Backwards, so that no copy moves an entry that is still to be copied.
    for entry in entries.iter().rev() {
        draft.duplicate(entry)?;
    }
    Ok(())
}

/// Gives a tag to each item that lacks it.
pub fn add_tag(items: &[Item<'_>], tag: &str) -> Vec<Change> {
    let lacking = items.iter().filter(|item| !item.tags().any(|own| own == tag));
    lacking.map(|item| Change::Append(item.data.address().child("tags"), tag.into())).collect()
}

/// Takes a tag from each item, and the list with its last tag.
pub fn remove_tag(items: &[Item<'_>], tag: &str) -> Vec<Change> {
    let from = |item: &Item<'_>| {
        let tags = item.data.get("tags");
        let found: Vec<_> = tags.items().filter(|own| own.str() == Some(tag)).collect();
        let gone = if !found.is_empty() && found.len() == tags.len() { vec![tags] } else { found };
        gone.into_iter().rev().map(|node| Change::Remove(node.address())).collect::<Vec<_>>()
    };
    items.iter().flat_map(from).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// To the family's smallest coin, changing to a smaller coin where the item's own no longer fits.
    SmallestCoin,
    /// To a whole number of the item's own coin.
    OwnCoin,
}

/// A cost multiplied. What cost something never becomes free, and nothing passes the highest cost allowed.
pub fn scaled<'a>(money: &Money<'a>, cost: Amount<'a>, times: f64, rounding: Rounding) -> Amount<'a> {
    const MOST: u128 = 1_000_000_000;
    let owed = Price::of(cost, times).owed;
    let coins = money.family(cost.coin).coins_in_play().filter(|coin| coin.value <= cost.coin.value);
    let coin = coins
        .filter(|coin| owed.is_multiple_of(coin.value))
        .max_by_key(|coin| change_rank(cost.coin.value, coin.value));
    let exact = coin.map(|coin| coin.times(owed / coin.value));
    exact.filter(|exact| rounding == Rounding::SmallestCoin && exact.count <= MOST).unwrap_or_else(|| {
        cost.coin.times(((cost.count as f64 * times).round() as u128).clamp(cost.count.min(1), MOST))
    })
}

/// Multiplies the cost of each item that has one.
pub fn scale_prices(money: &Money<'_>, items: &[Item<'_>], times: f64, rounding: Rounding) -> Vec<Change> {
    let change = |item: &Item<'_>| {
        let (node, cost) = (item.cost(), money.amount(item.cost())?);
        let new = Some(scaled(money, cost, times, rounding)).filter(|new| *new != cost)?;
        let set = |(key, value)| Change::Set(node.address().child(key), value);
        Some([("amount", json!(new.count as u64)), ("unit", json!(new.coin.id))].map(set))
    };
    items.iter().filter_map(change).flatten().collect()
}
