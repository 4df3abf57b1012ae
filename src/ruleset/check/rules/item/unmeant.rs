//! Items that the Engine accepts, and that no author means.

use super::fixes::OfferFix;
#[cfg(test)]
use super::testing;
use crate::{
    document::{Change, Node, number},
    ruleset::model::ItemData,
    shape::{Problems, codes::declare_codes},
    text::words::quoted,
};

declare_codes! {
    Warning OTHERWISE_REWARDS "otherwise-rewards" "A requirement's `otherwise` is what happens to a wearer who falls short. When all of it helps, the item works better for those who do not meet the requirement.";
    Warning USE_HARMS_USER "use-harms-user" "The use harms or hinders, and can be aimed only at whoever uses the item. On a fake or a cursed item that is taken to be the point.";
    Warning TOGGLE_UNREAD "toggle-unread" "The item can be switched on and off, and nothing about it depends on that. Extra damage can count only while it is on, and so does its light.";
}

pub fn check(item: Node<'_>, problems: &mut Problems) {
    for requirement in item.get("requires").items() {
        rewarding_otherwise(requirement.get("otherwise"), problems);
    }
    // A random outcome may well be a mishap.
    if !item.is_fake() && !item.is_cursed() {
        for holder in [item].into_iter().chain(item.get("moreUses").items()) {
            use_against_user(holder.get("use"), problems);
        }
    }
    unread_toggle(item, problems);
}

/// Whether a modifier helps its wearer. `None` when that cannot be told.
fn helps(modifier: Node<'_>) -> Option<bool> {
    let is_against_wearer = modifier.get("to").str()?.ends_with("-taken");
    let raises = [
        modifier.get("flat").num().filter(|flat| *flat != 0.0).map(|flat| flat > 0.0),
        (modifier.has("dice") || modifier.has("add")).then(|| !modifier.get("minus").is_true()),
        modifier.get("times").num().map(|times| times > 1.0),
        modifier.get("mode").str().map(|mode| mode == "advantage"),
    ];
    let mut raises = raises.into_iter().flatten();
    let first = raises.next()?;
    raises.all(|other| other == first).then_some(first != is_against_wearer)
}

fn is_helpful_effect(word: &str) -> bool {
    match word.starts_with("own-") {
        true => word.ends_with("-advantage"),
        false => word.ends_with("-disadvantage") || word.ends_with("-no-advantage") || word == "resist-all",
    }
}

fn rewarding_otherwise(otherwise: Node<'_>, problems: &mut Problems) {
    let is_help = |(key, value): (&str, Node<'_>)| match key {
        "modifiers" => value.items().all(|modifier| helps(modifier) == Some(true)),
        "effects" => value.strs().all(is_helpful_effect),
        "abilities" => value.members().all(|(_, change)| change.has("set") || change.get("add").num() > Some(0.0)),
        _ => matches!(key, "resist" | "immune" | "conditionImmunities"),
    };
    let mut parts = otherwise.members().filter(|(key, value)| !matches!(*key, "skills" | "saves") && !value.is_empty());
    if otherwise.members().any(|(_, value)| !value.is_list() && !value.is_object()) || parts.clone().next().is_none() {
        return;
    }
    if parts.all(is_help) {
        let message = "This is what a wearer gets for falling short, and all of it helps them";
        let problem = problems.add(&OTHERWISE_REWARDS, otherwise, message);
        let bonuses = otherwise.get("modifiers").items().map(|modifier| modifier.get("flat"));
        let reversed = bonuses.filter_map(|flat| Some(Change::Set(flat.address(), number(-flat.num()?))));
        let reversed: Vec<Change> = reversed.collect();
        if !reversed.is_empty() {
            problem.or_change("Make it a penalty", reversed);
        }
    }
}

fn use_against_user(usage: Node<'_>, problems: &mut Problems) {
    let verb = match usage.get("kind").str() {
        Some("attack") => "harms",
        Some("debuff") => "hinders",
        _ => return,
    };
    if usage.get("targets").str() == Some("self") && !usage.has("area") {
        let message = format!("This {verb} whoever uses it, and cannot be aimed at anyone else");
        problems.add(&USE_HARMS_USER, usage.get("targets"), message).or_write(
            "Aim it at an enemy",
            usage,
            "targets",
            "enemy",
        );
    }
}

fn unread_toggle(item: Node<'_>, problems: &mut Problems) {
    fn reads_toggle(node: Node<'_>) -> bool {
        let is_reader =
            |(key, value): (&str, Node<'_>)| key == "light" || value.str() == Some("toggled") || reads_toggle(value);
        node.members().any(is_reader) || node.items().any(reads_toggle)
    }
    let toggle = item.get("toggle");
    if toggle.is_object() && !toggle.has("offLight") && !toggle.has("freesSlots") && !reads_toggle(item) {
        let name = quoted(toggle.get("label").str().unwrap_or_default());
        let problem = problems.add(&TOGGLE_UNREAD, toggle, format!("Nothing changes when {name} is switched on"));
        if let Some(clause) = item.at("attack/plus").items().find(|clause| !clause.has("when")) {
            problem.or_write("Deal the extra damage only while it is on", clause, "when", "toggled");
        }
        problem.or_remove(toggle);
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    "otherwise-rewards" at "I/requires/0/otherwise": {
        "I/slots": { "body": 1 },
        "I/requires": [{ "value": { "abilityScore": "might" }, "atLeast": 2, "otherwise": { "modifiers": [{ "to": "checks", "flat": 1 }] } }]
    } => { "I/requires/0/otherwise/effects": ["own-saves-disadvantage"] };
    "otherwise-rewards" at "I/requires/0/otherwise": {
        "I/slots": { "body": 1 },
        "I/requires": [{ "value": { "abilityScore": "might" }, "atLeast": 2, "otherwise": { "effects": ["attacks-against-disadvantage"] } }]
    } => { "I/requires/0/otherwise/effects": ["attacks-against-advantage"] };
    "use-harms-user" at "U/targets": { "U": { "kind": "attack", "budget": "action", "targets": "self", "amount": { "dice": "1d6" } } }
        => { "U/kind": "heal" };
    "toggle-unread" at "I/toggle": {
        "I/slots": { "hands": 1 }, "I/toggle": { "label": "Flames", "budget": "action" },
        "A": { "budget": "action", "damage": { "dice": "1d6" }, "plus": [{ "dice": "1d6" }] }
    } => { "A/plus/0/when": "toggled" };
};
