//! Where an existing variant differs from what its base now gives, in an author's words.

use serde_json::Value;

use crate::{
    document::{Address, Change, Node, Step},
    ruleset::{
        model::{Layers, Money, Ruleset, SCHEMA},
        schema::id_kinds,
    },
    shape::{PLACE_JOINT, key_labels},
    text::words::{from_id, in_sentence},
};

#[derive(Debug)]
pub struct Difference {
    pub address: Address,
    /// "Attack › Damage › Dice".
    pub place: String,
    pub before: String,
    pub after: String,
    /// Null where the value goes.
    value: Value,
}

impl Difference {
    pub(super) fn change(&self) -> Change {
        match &self.value {
            Value::Null => Change::Remove(self.address.clone()),
            value => Change::Set(self.address.clone(), value.clone()),
        }
    }
}

/// The id stays, and so does whatever else the entry has that no variant takes from its base.
pub(super) fn between(ruleset: Ruleset<'_>, entry: Node<'_>, wanted: &Value) -> Vec<Difference> {
    let (address, mut found) = (entry.address(), Vec::new());
    for (key, value) in wanted.as_object().into_iter().flatten().filter(|(key, _)| *key != "id") {
        compare(entry.get(key), value, address.child(key.as_str()), &mut found);
    }
    let depth = address.steps().len();
    let described = |(address, old, value): (Address, Value, Value)| {
        let mut place = key_labels(&SCHEMA, ruleset.document, &address, depth);
        if let ([.., Step::Key(map), Step::Key(stat)], Some(label)) = (address.steps(), place.last_mut())
            && &**map == "stats"
        {
            *label = ruleset.label(&id_kinds::STAT, stat);
        }
        let (place, [before, after]) = (place.join(PLACE_JOINT), [&old, &value].map(|it| words(ruleset, &address, it)));
        Difference { address, place, before, after, value }
    };
    found.into_iter().map(described).collect()
}

/// Adds the address, the old and the new value of each smallest part that differs. A cost is one part.
fn compare(old: Node<'_>, new: &Value, address: Address, found: &mut Vec<(Address, Value, Value)>) {
    match new.as_object().filter(|_| old.is_object() && !is_key(&address, "cost")) {
        Some(members) => {
            let gone = old.members().map(|(key, _)| key).filter(|key| !members.contains_key(*key));
            for key in members.keys().map(String::as_str).chain(gone) {
                compare(old.get(key), &new[key], address.child(key), found);
            }
        }
        None if old.to_plain_value() != *new => found.push((address, old.to_plain_value(), new.clone())),
        None => {}
    }
}

fn is_key(address: &Address, name: &str) -> bool {
    matches!(address.last(), Some(Step::Key(key)) if &**key == name)
}

fn words(ruleset: Ruleset<'_>, address: &Address, value: &Value) -> String {
    match value {
        Value::Null => "nothing".to_owned(),
        Value::Object(_) if is_key(address, "cost") => cost_words(ruleset, value),
        Value::String(id) if is_key(address, "rarity") => ruleset.label(&id_kinds::RARITY, id).to_owned(),
        Value::String(id) if is_key(address, "category") => ruleset.label(&id_kinds::CATEGORY, id).to_owned(),
        Value::String(id) if is_key(address, "tags") => ruleset.label(&id_kinds::TAG, id).to_owned(),
        Value::String(text) => text.clone(),
        Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Array(members) => members.iter().map(|it| words(ruleset, address, it)).collect::<Vec<_>>().join(", "),
        Value::Object(members) => {
            let member = |(key, value): (&String, &Value)| {
                format!("{} {}", in_sentence(&from_id(key)), words(ruleset, &address.child(key.as_str()), value))
            };
            members.iter().map(member).collect::<Vec<_>>().join(" ")
        }
    }
}

fn cost_words(ruleset: Ruleset<'_>, cost: &Value) -> String {
    let money = Money::read(ruleset, &Layers::default());
    let coin = cost["unit"].as_str().and_then(|unit| money.coin(unit));
    coin.zip(cost["amount"].as_u64()).map(|(coin, amount)| coin.times(amount.into()).to_string()).unwrap_or_default()
}

/// Each is empty for an item that has none.
pub(super) fn rarity_and_cost(ruleset: Ruleset<'_>, item: &Value) -> (String, String) {
    let rarity = item["rarity"].as_str().map_or("", |rarity| ruleset.label(&id_kinds::RARITY, rarity));
    (rarity.to_owned(), cost_words(ruleset, &item["cost"]))
}
