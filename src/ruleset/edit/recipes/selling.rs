//! What a sale needs besides the shelf: a market, a seller and their rules, money and a cost.

use std::ops::Range;

use serde_json::{Value, json};

use super::{Fallback, Pick, Planned, fakes, recipe::Recipe, shelf::put_on_shelf};
use crate::{
    document::{Address, Change},
    ruleset::{
        edit::declare::declare,
        model::{Filter, Item, ItemData, Layers, Money, PriceReader, Ruleset, SellRule, id_of, label_of},
        schema::{id_kinds, paths},
    },
    shape::{Draft, Refusal, refuse},
    text::words::quoted,
};

pub fn sell_at<'a>(ruleset: Ruleset<'a>, item: Item<'a>, pick: Pick<'_>) -> Planned {
    if item.is_fake() {
        return fakes::stock_existing(ruleset, item, pick);
    }
    let mut recipe = Recipe::new(ruleset);
    let seller = seller(&mut recipe, pick)?;
    put_on_shelf(&mut recipe, ruleset, &seller, item, Fallback::Tag)?;
    recipe.finish()
}

/// Like [`sell_at`], for an item that first gets the cost that is typed.
pub fn sell_for<'a>(ruleset: Ruleset<'a>, item: Item<'a>, pick: Pick<'_>, price: &str) -> Planned {
    let money = Money::read(ruleset, &Layers::default());
    let reader = PriceReader::new(&money);
    let cost = reader.read(price, money.coins.first().map(|coin| coin.id), None).map_err(Refusal)?;
    let mut pricing = Recipe::new(ruleset);
    pricing.say(format!("Give {} a cost of {}", quoted(item.label()), reader.write(&cost).unwrap_or_default()));
    pricing.set(item.data.address().child("cost"), cost)?;
    let priced = pricing.ruleset();
    let Some(item) = priced.item(&item.reference().to_string()) else { return refuse("The item needs an id first") };
    let mut sale = sell_at(priced, item, pick)?;
    let pricing = pricing.finish()?;
    (sale.steps, sale.changes) = ([pricing.steps, sale.steps].concat(), [pricing.changes, sale.changes].concat());
    Ok(sale)
}

/// Writes a rule in place of some members of a seller's `sells`. With no rule, they are removed.
pub fn set_sell_rule(
    draft: &mut Draft,
    sells: &Address,
    members: Range<usize>,
    rule: Option<&SellRule<'_>>,
) -> Result<(), Refusal> {
    let filters = rule.map(|rule| rule.filters(Ruleset::new(draft.document()))).unwrap_or_default();
    let (len, room) = (draft.node(sells).len(), draft.room(sells));
    if filters.iter().any(|filter| filter.conditions() == 0) {
        return refuse("A rule needs a category, a rarity or a tag");
    } else if filters.is_empty() && members.len() >= len {
        return refuse("A seller needs at least one rule");
    } else if filters.len().saturating_sub(members.len()) > room {
        return refuse(format!("A seller has room for {} rules, and each rarity of a range takes one", len + room));
    }
    let written = members.start + filters.len();
    let mut changes: Vec<_> = (written..members.end).rev().map(|index| Change::Remove(sells.child(index))).collect();
    for (index, value) in (members.start..).zip(filters.into_iter().map(Filter::to_value)) {
        let change = if index < members.end { Change::Set } else { Change::Insert };
        changes.push(change(sells.child(index), value));
    }
    draft.apply(changes)
}

/// The address of a seller, who is declared first if new, along with the market.
pub fn seller(recipe: &mut Recipe, pick: Pick<'_>) -> Result<Address, Refusal> {
    let label = match pick {
        Pick::Existing(id) => return recipe.find(&id_kinds::SELLER, id),
        Pick::New(label) => label,
    };
    if !recipe.ruleset().market().exists() {
        recipe.say("Add a market, with one size of place and one price level");
    } else if recipe.ruleset().at(paths::SELLERS).is_empty() {
        recipe.caution("This is the first seller. From now on, only what some seller sells can be bought");
    }
    let (_, seller) = recipe.declare(&id_kinds::SELLER, label, label)?;
    recipe.say(format!("Add the seller {}", recipe.name(&seller)));
    Ok(seller)
}

/// Gives an item without a cost a token one, since nothing without a cost is ever on sale.
pub fn ensure_cost(recipe: &mut Recipe, item: Item<'_>) -> Result<(), Refusal> {
    if item.cost().exists() {
        return Ok(());
    }
    if recipe.ruleset().currencies().is_empty() {
        let coin = declare(recipe, &id_kinds::COIN, "coin", "coins")?;
        recipe.set(coin.child("one"), "coin")?;
        recipe.say("Add money, with a single kind of coin");
    }
    let (cost, words) = smallest_cost(recipe.ruleset(), None)?;
    recipe.set(item.data.address().child("cost"), cost)?;
    recipe.say(format!("Give {} a cost of {words}, for you to change", quoted(item.label())));
    Ok(())
}

/// One of the smallest coin of the family that has `coin`, or else of the first, and the same in words.
pub fn smallest_cost(ruleset: Ruleset<'_>, coin: Option<&str>) -> Result<(Value, String), Refusal> {
    let mut families = ruleset.currencies().items().map(|family| family.get("units"));
    let family = families.clone().find(|units| coin.is_some_and(|id| units.by_id(id).exists())).or(families.next());
    let Some(smallest) = family.and_then(|units| units.items().min_by_key(|unit| unit.get("value").int())) else {
        return refuse("The ruleset's money has no coin yet");
    };
    let name = smallest.get("one").str().unwrap_or(label_of(smallest));
    Ok((json!({ "amount": 1, "unit": id_of(smallest) }), format!("1 {name}")))
}
