//! The `items` block: carrying, rarity caps, money and the market.

use rustc_hash::FxHashSet;

use super::{
    RuleCx,
    ids::{ids, taken},
    stats_and_fields::other_type,
};
use crate::{
    document::{Change, Node, number},
    ruleset::model::{Seller, id_of, label_of, money::singular, range_of, takes_whole_numbers},
    shape::{Problems, Safety, codes::declare_codes},
    text::words::{listed, numeral, quoted, shown},
};

declare_codes! {
    Error CARRY_STAT_TYPE "carry-stat-type" "Weights are added up, so the stat that holds them must be a number.";
    Error CARRY_STAT_MIN "carry-stat-min" "Nothing may weigh less than nothing: the lowest value of the weight stat must be 0 or more.";
    Error CAP_DUPLICATE_RARITY "cap-duplicate-rarity" "Each rarity has at most one set of caps.";
    Error CAP_STAT_TYPE "cap-stat-type" "Only a number stat can be capped.";
    Error CAP_STAT_RANGE "cap-stat-range" "A cap must be a value that the stat itself can have.";
    Error CAP_STAT_WHOLE "cap-stat-whole" "The cap of a stat that takes whole numbers must be whole too.";
    Error CURRENCY_DUPLICATE_COIN "currency-duplicate-coin" "A cost names a coin without its family, so no two coins may share an id, even in different families.";
    Error CURRENCY_DUPLICATE_VALUE "currency-duplicate-value" "No two coins of one family may be worth the same.";
    Error CURRENCY_SMALLEST_COIN "currency-smallest-coin" "Values are counted in a family's smallest coin, so one coin must have the value 1.";
    Error CURRENCY_WEIGHT_NEEDS_CARRY "currency-weight-needs-carry" "Coins can weigh something only in a ruleset that has carrying rules.";
    Error MARKET_DEFAULT_PRICE "market-default-price" "Exactly one price level is the default, used when the Game Master names none.";
    Warning MARKET_WITHOUT_MONEY "market-without-money" "With no coins, no item has a price, so nothing can be bought or sold.";
    Warning MANNER_ON_HONEST "manner-on-honest" "A seller's manner is what gives away their fakes. An honest seller has none, so it is never checked.";
    Note COIN_SINGULAR "coin-singular" "The Engine does not know grammar: without `one`, a single coin is called by its plural label, as in \"1 pennies\".";
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    let block = ruleset.at("items");
    carry(block, problems);
    caps(block, problems);
    let mut coins = FxHashSet::default();
    for family in block.get("currencies").items() {
        for (node, id) in ids(family.get("units")).filter(|(_, id)| !coins.insert(*id)) {
            problems.add(&CURRENCY_DUPLICATE_COIN, node, taken(id));
        }
        coin_values(family.get("units"), problems);
        singulars(family.get("units"), problems);
        if let Some(weight) = family.get("perWeight").present().filter(|_| !block.has("carry")) {
            let message = "Coins can have a weight only once the ruleset has carrying rules";
            problems.add(&CURRENCY_WEIGHT_NEEDS_CARRY, weight, message).fix_by_removing(Safety::Guess);
        }
    }
    market(block, problems);
}

fn carry(block: Node<'_>, problems: &mut Problems) {
    let name = block.at("carry/stat");
    let Some(stat) = name.str().map(|id| block.get("stats").by_id(id)) else { return };
    if let Some(found) = other_type(stat) {
        let message = format!("A weight must be a number, and the type of {} is {found}", shown(name));
        problems.add(&CARRY_STAT_TYPE, name, message);
    } else if let Some(min) = stat.get("min").num().filter(|min| *min < 0.0) {
        let message = format!("{} goes down to {}, and a weight may not be below 0", shown(name), numeral(min));
        let problem = problems.add(&CARRY_STAT_MIN, name, message);
        problem.fix(Safety::Guess, "Make its lowest value 0", [Change::set(stat.get("min").address(), 0)]);
    }
}

fn caps(block: Node<'_>, problems: &mut Problems) {
    let mut capped = FxHashSet::default();
    for cap in block.get("rarityCaps").items() {
        let rarity = cap.get("rarity");
        if rarity.str().is_some_and(|id| block.get("rarities").by_id(id).exists() && !capped.insert(id)) {
            let message = format!("{} has caps already, further up", shown(rarity));
            let problem = problems.add(&CAP_DUPLICATE_RARITY, rarity, message);
            problem.fix(Safety::Guess, "Remove these caps", [Change::Remove(cap.address())]);
        }
        for (id, node) in cap.get("stats").members() {
            let (stat, Some(value)) = (block.get("stats").by_id(id), node.num()) else { continue };
            if let Some(found) = other_type(stat) {
                let message = format!("Only a number can be capped, and the type of {} is {found}", quoted(id));
                problems.add(&CAP_STAT_TYPE, node, message).fix_by_removing(Safety::Guess);
            } else if let Some((min, max)) = range_of(stat).filter(|(min, max)| !(*min..=*max).contains(&value)) {
                let message = format!(
                    "{} runs from {} to {}, so it cannot be capped at {}",
                    quoted(id),
                    numeral(min),
                    numeral(max),
                    shown(node)
                );
                problems
                    .add(&CAP_STAT_RANGE, node, message)
                    .fix_by_setting(Safety::Guess, number(value.clamp(min, max)));
            } else if stat.exists() && takes_whole_numbers(stat) && value.fract() != 0.0 {
                let message = format!("{} takes whole numbers, so it cannot be capped at {}", quoted(id), shown(node));
                problems.add(&CAP_STAT_WHOLE, node, message).fix_by_setting(Safety::Guess, number(value.floor()));
            }
        }
    }
}

fn coin_values(coins: Node<'_>, problems: &mut Problems) {
    let values: Vec<Option<i64>> = coins.items().map(|coin| coin.get("value").int().filter(|n| *n > 0)).collect();
    for (index, coin) in coins.items().enumerate().filter(|(index, _)| values[*index].is_some()) {
        if let Some(earlier) = values[..index].iter().position(|value| *value == values[index]) {
            let message =
                format!("{} has the value {} too", quoted(id_of(coins.nth(earlier))), shown(coin.get("value")));
            problems.add(&CURRENCY_DUPLICATE_VALUE, coin.get("value"), message);
        }
    }
    if let Some(smallest @ 2..) = values.iter().min().copied().flatten() {
        let message = format!("One coin must have the value 1, and the smallest here has {smallest}");
        problems.add(&CURRENCY_SMALLEST_COIN, coins, message);
    }
}

fn singulars(coins: Node<'_>, problems: &mut Problems) {
    let lacking = |coin: Node<'_>| singular(coin.get("label").str()?).filter(|_| !coin.has("one"));
    let plurals: Vec<(Node<'_>, String)> = coins.items().filter_map(|coin| Some((coin, lacking(coin)?))).collect();
    let Some((first, _)) = plurals.first() else { return };
    let said = listed(plurals.iter().map(|(coin, _)| quoted(&format!("1 {}", label_of(*coin)))), "and");
    let label = format!("Say {}", listed(plurals.iter().map(|(_, one)| quoted(&format!("1 {one}"))), "and"));
    let changes: Vec<_> = plurals.iter().map(|(coin, one)| Change::set(coin.address().child("one"), &**one)).collect();
    let message = format!("The Engine will say {said}. A coin can have another name for when there is one");
    problems.add(&COIN_SINGULAR, first.get("label"), message).fix(Safety::Guess, label, changes);
}

fn market(block: Node<'_>, problems: &mut Problems) {
    let Some(market) = block.get("market").present().filter(|market| market.is_object()) else { return };
    let prices = market.get("prices");
    let defaults: Vec<Node<'_>> = prices.items().filter(|level| level.get("default").is_true()).collect();
    if let Some(first) = prices.items().find(|level| level.is_object()).filter(|_| defaults.len() != 1) {
        let plain = prices.items().find(|level| level.get("times").num() == Some(1.0));
        let chosen = defaults.first().copied().or(plain).unwrap_or(first);
        let others = defaults.iter().skip(1).map(|level| Change::Remove(level.get("default").address()));
        let changes: Vec<_> = others.chain([Change::set(chosen.address().child("default"), true)]).collect();
        let found = if defaults.is_empty() { "none is".to_owned() } else { format!("{} are", defaults.len()) };
        let problem =
            problems.add(&MARKET_DEFAULT_PRICE, prices, format!("One price level must be the default, and {found}"));
        problem.fix(Safety::Guess, format!("Make {} the default", quoted(label_of(chosen))), changes);
    }
    if block.get("currencies").is_empty() {
        problems.add(&MARKET_WITHOUT_MONEY, market, "The ruleset has no coins, so nothing can be bought or sold");
    }
    for seller in market.get("sellers").items().filter(|seller| seller.has("manner") && Seller(*seller).is_honest()) {
        let message = format!("{} is honest, so this manner is never checked", quoted(label_of(seller)));
        let dishonest = Change::set(seller.address().child("honest"), false);
        let problem = problems.add(&MANNER_ON_HONEST, seller.get("manner"), message);
        problem.fix(Safety::Guess, "Make the seller dishonest", [dishonest]).fix_by_removing(Safety::Guess);
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "carry-stat-type" at "items/carry/stat": { "items/stats/-": {"id": "s", "label": "S", "type": "dice"}, "items/carry": {"stat": "s", "encumberedAbove": {"const": 5}} } => { "items/carry/stat": "armor" };
    "carry-stat-min" at "items/carry/stat": { "items/stats/0/min": -1, "items/carry": {"stat": "armor", "encumberedAbove": {"const": 5}} } => { "items/stats/0/min": 0 };
    "cap-duplicate-rarity" at "items/rarityCaps/1/rarity": { "items/rarities": [{"id": "r", "label": "R"}], "items/rarityCaps": [{"rarity": "r"}, {"rarity": "r"}] } => { "items/rarityCaps/1": null };
    "cap-stat-type" at "items/rarityCaps/0/stats/s": { "items/rarities": [{"id": "r", "label": "R"}], "items/stats/-": {"id": "s", "label": "S", "type": "dice"}, "items/rarityCaps": [{"rarity": "r", "stats": {"s": 1}}] } => { "items/rarityCaps/0/stats": {"armor": 1} };
    "cap-stat-range" at "items/rarityCaps/0/stats/armor": { "items/rarities": [{"id": "r", "label": "R"}], "items/rarityCaps": [{"rarity": "r", "stats": {"armor": 8.5}}] } => { "items/rarityCaps/0/stats/armor": 8 };
    "cap-stat-whole" at "items/rarityCaps/0/stats/armor": { "items/rarities": [{"id": "r", "label": "R"}], "items/rarityCaps": [{"rarity": "r", "stats": {"armor": 1.5}}] } => { "items/stats/0/integer": false };
    "currency-duplicate-coin" at "items/currencies/1/units/0/id": { "items/currencies/-": {"id": "b", "label": "B", "units": [{"id": "silver", "label": "salt", "value": 1}]} } => { "items/currencies/1/units/0/id": "salt" };
    "currency-duplicate-value" at "items/currencies/0/units/1/value": { "items/currencies/0/units/-": {"id": "gold", "label": "gold", "value": 1} } => { "items/currencies/0/units/1/value": 10 };
    "currency-smallest-coin" at "items/currencies/0/units": { "items/currencies/0/units/0/value": 2 } => { "items/currencies/0/units/-": {"id": "bit", "label": "bit", "value": 1} };
    "currency-weight-needs-carry" at "items/currencies/0/perWeight": { "items/currencies/0/perWeight": 50 } => { "items/carry": {"stat": "armor", "encumberedAbove": {"const": 5}} };
    "market-default-price" at "items/market/prices": { "items/market": {"prices": [{"id": "a", "label": "A", "times": 1}], "places": [{"id": "p", "label": "P"}]} } => { "items/market/prices/0/default": true };
    "market-default-price" at "items/market/prices": { "base": "market", "items/market/prices/-": {"id": "b", "label": "B", "times": 2, "default": true} } => { "items/market/prices/0/default": null };
    "market-without-money" at "items/market": { "base": "market", "items/currencies": [], "items/lootTables/0/entries/0": {"item": "goods/thing"}, "I/cost": null } => { "items/market": null };
    "manner-on-honest" at "items/market/sellers/0/manner": { "base": "market", "items/market/sellers/0/manner": {"check": {"skill": "noticing"}, "dc": 10, "says": "sweats"} } => { "items/market/sellers/0/honest": false };
    "coin-singular" at "items/currencies/0/units/0/label": { "items/currencies/0/units/0/label": "pennies" } => { "items/currencies/0/units/0/one": "penny" };
};
