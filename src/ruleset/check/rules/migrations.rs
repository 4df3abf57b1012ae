//! The steps that bring saved characters up to the sheet's present version.

use super::{
    RuleCx,
    field_types::of_type,
    lookup::{find, repeated, says},
};
use crate::{
    document::{Change, Node},
    ruleset::model::is_wound_track,
    shape::{Problems, Safety, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error MIGRATION_VERSION "migration-version" "Each migration starts from a different, earlier version of the sheet.";
    Error MIGRATION_TARGET "migration-target" "A field that a migration routes a value into must start at 0 or empty, and the tracks that one step routes into are all wound tracks or all plain.";
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    let (migrations, version) = (ruleset.at("sheet/migrations"), ruleset.at("sheet/version"));
    for from in find(migrations, "*/from") {
        if let Some((old, _)) = from.int().zip(version.int()).filter(|(old, own)| old >= own) {
            let message = format!("This starts from version {old}, and the sheet is at {}", shown(version));
            let raise = Change::set(version.address(), old.saturating_add(1));
            problems.add(&MIGRATION_VERSION, from, message).fix(Safety::Guess, "Raise the sheet's version", [raise]);
        }
    }
    for from in repeated(find(migrations, "*/from")) {
        problems.add(&MIGRATION_VERSION, from, format!("Another migration starts from version {}", shown(from)));
    }
    let steps = ruleset.migration_steps();
    for (position, step) in steps.iter().enumerate() {
        if step.has("route") {
            for name in find(*step, "cases/*/to else") {
                let field = ruleset.fields().by_id(final_field_id(name, &steps[position + 1..]));
                of_type(field, name, &["number", "text", "longtext"], problems);
                let start = field.get("default");
                if start.exists() && start.num() != Some(0.0) && !says(start, "") {
                    let message = format!("{} starts at {}, so it cannot be routed into", shown(name), shown(start));
                    problems.add(&MIGRATION_TARGET, name, message);
                }
            }
        } else if says(step.get("routeLive"), "track") {
            let ids = find(*step, "cases/* else").into_iter().filter_map(Node::str);
            let tracks = ids.filter_map(|id| ruleset.tracks().by_id(id).present());
            if tracks.clone().any(is_wound_track) && !tracks.clone().all(is_wound_track) {
                problems.add_under(&MIGRATION_TARGET, *step, "cases", "This routes into both wound and plain tracks");
            }
        }
    }
}

/// The id that a field has once the `later` steps have renamed it.
fn final_field_id<'a>(name: Node<'a>, later: &[Node<'a>]) -> &'a str {
    let mut id = name.str().unwrap_or_default();
    for step in later {
        if says(step.get("rename"), "field") && says(step.get("from"), id) {
            id = step.get("to").str().unwrap_or_default();
        }
    }
    id
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "migration-version" at "sheet/migrations/0/from": { "sheet/migrations": [{"from": 1, "steps": []}] } => { "sheet/version": 2 };
    "migration-target" at "sheet/migrations/1/steps/0/else": {
        "sheet/version": 3, "sheet/fields": [{"id": "fame", "label": "Fame", "type": "number", "min": 0, "max": 5, "default": 1}],
        "sheet/migrations": [
            {"from": 2, "steps": [{"rename": "field", "from": "renown", "to": "fame"}]},
            {"from": 1, "steps": [{"route": "glory", "else": "renown"}]}
        ]
    } => { "sheet/fields/0/default": 0 };
    "migration-target" at "sheet/migrations/0/steps/0/cases": {
        "base": "wounds heat", "sheet/version": 2,
        "sheet/migrations": [{"from": 1, "steps": [{"routeLive": "track", "from": "old", "cases": {"a": "harm"}, "else": "heat"}]}]
    } => { "sheet/migrations/0/steps/0/else": "harm" };
};
