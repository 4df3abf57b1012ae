//! Exceptions: checks that are rolled with some keys of `resolution` replaced.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::{RESOLUTION_DUPLICATE_ID, of_the_roll};
#[cfg(test)]
use crate::ruleset::check::rules::testing;
use crate::{
    document::{Node, Text, ValueType},
    ruleset::{
        check::rules::{ids, lookup::says, reports::refuse_key},
        model::SYNTAX,
        schema::{self, LOCKED_KEYS, paths},
    },
    shape::{Need, Problem, Problems, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error OVERRIDE_TARGET "override-target" "An exception says which checks it is for: some skills, saves or abilities.";
    Error OVERRIDE_OVERLAP "override-overlap" "Two exceptions that always hold cannot be for the same skill, save or ability.";
    Error OVERRIDE_LOCKED "override-locked" "An exception changes how the dice are rolled and read. It cannot change the kind of roll, the ladder, or how the sheet's number is worked out.";
    Error OVERRIDE_RESULT "override-result" "With an exception's keys in place of the usual ones, the rules for checks must still hold together.";
}

const TARGETS: [&str; 3] = ["skills", "saves", "abilities"];

pub fn check(resolution: Node<'_>, problems: &mut Problems) {
    let overrides = resolution.get("overrides");
    ids::unique(overrides, &RESOLUTION_DUPLICATE_ID, problems);
    let mut first_for: FxHashMap<(&str, &str), Node<'_>> = FxHashMap::default();
    for exception in overrides.items().filter(|exception| exception.is_object()) {
        if !TARGETS.iter().any(|key| exception.has(key)) {
            problems.add(&OVERRIDE_TARGET, exception, "Say which skills, saves or abilities this exception is for");
        }
        for (key, name) in TARGETS.into_iter().flat_map(|key| exception.get(key).items().map(move |name| (key, name))) {
            let Some(id) = name.str() else { continue };
            let first = *first_for.entry((key, id)).or_insert(exception);
            if !first.is_same(exception) && !first.has("when") && !exception.has("when") {
                let message = format!("{} is always rolled as {} says", shown(name), shown(first.get("label")));
                problems.add(&OVERRIDE_OVERLAP, name, message);
            }
        }
        result(resolution, exception.get("set"), problems);
    }
}

/// Holds the resolution with `set` laid over it to the rules, and reports what the usual one does not break too.
fn result(resolution: Node<'_>, set: Node<'_>, problems: &mut Problems) {
    let Some(object) = schema::resolution().object(resolution) else { return };
    let usual = resolution.members().filter(|(key, _)| *key != "overrides");
    let mut merged: Map<String, Value> = usual.map(|(key, value)| (key.to_owned(), value.to_value())).collect();
    for (key, value) in set.members() {
        if LOCKED_KEYS.contains(&key) || (key == "dice" && says(resolution.get("kind"), "symbol-pool")) {
            refuse_key(&OVERRIDE_LOCKED, value, "is the same for all checks, so an exception cannot set it", problems);
        } else if value.value_type() != Some(ValueType::Null) {
            merged.insert(key.to_owned(), value.to_value());
        } else if object.key(key).is_some_and(|key| key.need == Need::Required) {
            refuse_key(&OVERRIDE_RESULT, value, "is needed for every check, so it cannot be switched off", problems);
        } else {
            merged.remove(key);
        }
    }
    let text = Text::new("", &json!({ paths::RESOLUTION: merged }).to_string(), SYNTAX);
    let (mut before, mut after) = (Problems::default(), Problems::default());
    of_the_roll(resolution, &mut before);
    of_the_roll(text.root().get(paths::RESOLUTION), &mut after);
    let is_new = |found: &Problem| {
        !before.0.iter().any(|old| old.code == found.code && old.address.pointer == found.address.pointer)
    };
    for found in after.0.into_iter().filter(is_new) {
        let mut address = set.address();
        address.pointer.0.extend(found.address.steps().iter().skip(1).cloned());
        problems.add_at(&OVERRIDE_RESULT, address, format!("With this exception: {}", found.message));
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "RS/overrides": [{"id": "wild", "label": "Wild", "skills": ["noticing"], "set": {}}] };
    "override-target" at "RS/overrides/0": { "RS/overrides/0/skills": null } => { "RS/overrides/0/saves": ["endurance"] };
    "override-overlap" at "RS/overrides/1/skills/0": { "RS/overrides/-": {"id": "calm", "label": "Calm", "skills": ["noticing"], "set": {}} }
        => { "RS/overrides/0/when": {"const": 1} };
    "override-locked" at "RS/overrides/0/set/adjust": { "RS/overrides/0/set/adjust": [] } => { "RS/overrides/0/set": {"advantage": "<null>"} };
    "override-result" at "RS/overrides/0/set/naturals": { "RS/naturals/check": "both", "RS/overrides/0/set/dice": {"count": 2, "sides": 6} }
        => { "RS/overrides/0/set/naturals": "<null>" };
    "override-result" at "RS/overrides/0/set/target": { "base": "pool", "RS/overrides/0/set/target": "<null>" }
        => { "RS/overrides/0/set/target": {"default": 6, "min": 6, "max": 6} };
};
