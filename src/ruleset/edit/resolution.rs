//! Changing how checks are rolled.

use serde_json::{Value, json};

use crate::{
    document::{Change, Node},
    ruleset::{
        model::{Ruleset, SCHEMA},
        schema::paths,
    },
    shape::{Names, Schema, Type},
};

/// Gives checks another kind of roll. What every kind has is kept, and each ladder keeps its names and gets numbers
/// that suit the new dice.
pub fn change_kind(ruleset: Ruleset<'_>, names: &Names, kind: &str) -> Vec<Change> {
    let (old, address) = (ruleset.at(paths::RESOLUTION), ruleset.address(paths::RESOLUTION));
    let Some(Type::Tagged { variants, .. }) = SCHEMA.locate(ruleset.document, &address).map(|found| &found.shape.ty)
    else {
        return Vec::new();
    };
    let Some(variant) = variants.iter().find(|variant| variant.name == kind) else { return Vec::new() };
    let is_shared = |name: &str| variants.iter().all(|variant| variant.object.key(name).is_some());
    let blank = variant.object.blank(names);
    let is_comment = |name: &str| name.starts_with('$');

    let mut changes = vec![Change::set(address.child("kind"), kind)];
    let gone = old.members().filter(|(name, _)| !is_shared(name) && !is_comment(name));
    changes.extend(gone.map(|(name, _)| Change::Remove(address.child(name))));
    let needed = blank.as_object().into_iter().flatten().filter(|(name, _)| !is_shared(name) || !old.has(name));
    changes.extend(needed.map(|(name, value)| Change::set(address.child(name.as_str()), value.clone())));

    let own = ruleset.at(paths::DIFFICULTY_LADDER);
    let of_layers = ruleset.layers().items().map(|layer| layer.get(paths::LAYER_LADDER));
    for ladder in [own].into_iter().chain(of_layers).filter(|ladder| ladder.is_list()) {
        let step = |(index, step): (usize, Node<'_>)| {
            let (key, number) = usual_step(kind, index, ladder.len());
            json!({ "label": step.get("label").to_value(), key: number })
        };
        changes.push(Change::set(ladder.address(), Value::from_iter(ladder.items().enumerate().map(step))));
    }
    changes
}

/// The key of a step's number, and what a ladder of so many steps would usually have there.
fn usual_step(kind: &str, index: usize, steps: usize) -> (&'static str, i64) {
    let spread = |easiest: i64, hardest: i64| easiest + (hardest - easiest) * index as i64 / (steps as i64 - 1).max(1);
    match kind {
        "dice-pool" => ("successes", index as i64 + 1),
        "dice-highest" => ("dc", spread(2, 6)),
        "symbol-pool" => ("dc", spread(1, 5)),
        "roll-against" => ("dc", spread(20, -20)),
        _ if steps <= 3 => ("dc", 10 + 5 * index as i64),
        _ => ("dc", spread(5, 5 * steps.min(6) as i64)),
    }
}

/// Makes a new last step go on from those before it.
pub fn continue_ladder(ruleset: Ruleset<'_>, ladder: Node<'_>, step: &mut Value) {
    let (key, usual_rise, first) = if ruleset.rolls_pools() { ("successes", 1, 1) } else { ("dc", 5, 10) };
    let numbers: Vec<i64> = ladder.items().filter_map(|step| step.get(key).int()).collect();
    let number = match numbers[..] {
        [.., before, last] if before != last => last.saturating_add(last.saturating_sub(before)),
        [.., last] => last.saturating_add(usual_rise),
        [] => first,
    };
    *step = json!({ "label": step["label"], key: number });
}
