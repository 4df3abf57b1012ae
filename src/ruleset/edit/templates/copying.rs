//! An item that starts as a copy of another.

use serde_json::{Value, json};

use super::{
    Answers, Price,
    builder::{Builder, amount},
    defaults::read_amount,
};
use crate::{
    document::{Address, Node},
    odds::Dice,
    ruleset::model::{Item, ItemData, Ruleset, whole},
    shape::{Refusal, refuse},
};

/// The answers that leave an item as it is.
pub(super) fn answers_of<'a>(ruleset: Ruleset<'a>, item: Item<'a>) -> Answers {
    let price = whole(item.cost().get("amount")).zip(item.cost().get("unit").str());
    Answers {
        original: Some(item.reference().to_string()),
        catalog: Some(item.catalog.to_owned()),
        summary: item.entry.get("summary").str().unwrap_or_default().to_owned(),
        category: item.category().map(str::to_owned),
        rarity: item.rarity().map(str::to_owned),
        tags: item.tags().map(str::to_owned).collect(),
        price: price.map(|(amount, coin)| Price { amount: amount as u64, coin: coin.to_owned() }),
        weight: ruleset.weight_stat().and_then(|stat| item.stat(stat).num()),
        amount: main_amount(item.data),
        ..Answers::default()
    }
}

/// The dice of its attack, or else the amount of its use.
pub(super) fn main_amount(item: Node<'_>) -> Option<Dice> {
    match item.get("attack").present() {
        Some(attack) => Dice::parse(item.own_value(attack.at("damage/dice")).str()?),
        None => read_amount(item.at("use/amount")),
    }
}

/// The new entry but for its id, label and summary. What only one entry can have, such as an alias, is left behind.
pub(super) fn entry(
    builder: &mut Builder<'_>,
    ruleset: Ruleset<'_>,
    list: &Address,
    answers: &Answers,
) -> Result<Value, Refusal> {
    let Some(original) = answers.original.as_ref().and_then(|reference| ruleset.item(reference)) else {
        return refuse("Pick the item to start from");
    };
    let mut item = original.data.to_plain_value();
    if let Some(keys) = item.as_object_mut() {
        keys.retain(|key, value| match key.as_str() {
            "rarity" | "tags" | "cost" => false,
            "stats" => value.is_object(),
            _ => true,
        });
    }
    if let Some((stats, weight)) = item.pointer_mut("/stats").and_then(Value::as_object_mut).zip(ruleset.weight_stat())
        && answers.weight.is_none()
    {
        stats.shift_remove(weight);
    }
    if original.is_service() && answers.price.is_none() {
        return refuse("A service needs a price");
    }
    builder.describe(&mut item, answers)?;
    if let Some((dice, _)) = answers.amount.zip(main_amount(original.data)).filter(|(new, old)| new != old) {
        change_amount(builder, original.data, dice, &mut item)?;
    }
    let mut entry = json!({ "item": item });
    let stays_in_its_catalog = list.contains(&original.entry.address());
    for key in ["icon"].into_iter().chain(stays_in_its_catalog.then_some("filters")) {
        if let Some(value) = original.entry.get(key).present() {
            entry[key] = value.to_plain_value();
        }
    }
    Ok(entry)
}

fn change_amount(builder: &mut Builder<'_>, original: Node<'_>, dice: Dice, item: &mut Value) -> Result<(), Refusal> {
    if !original.has("attack") {
        let heals = original.at("use/kind").str() == Some("heal");
        item["use"]["amount"] = amount(if heals { dice } else { builder.damage(dice) });
    } else if dice.count() == 0 {
        return refuse("This weapon's damage is dice, such as 1d8");
    } else if let Some(stat) = original.at("attack/damage/dice/stat").str() {
        item["stats"][stat] = builder.damage(dice).to_string().into();
    } else {
        item["attack"]["damage"]["dice"] = builder.damage(dice).to_string().into();
    }
    Ok(())
}
