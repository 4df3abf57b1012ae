//! Rules that hold wherever a shared type appears.

use serde_json::json;

#[cfg(test)]
use super::testing;
use super::{applied, fixes::OfferFix};
use crate::{
    document::{Change, Node, number},
    ruleset::{
        check::rules::{
            RuleCx,
            lookup::{above, has_any},
            reports::key_of,
        },
        schema::{id_kinds, roles},
    },
    shape::{
        Problems, Role,
        codes::{NOT_CHECKED, declare_codes},
    },
    text::words::{quoted, shown},
};

declare_codes! {
    Error TARGET_NO_CREATURE_TYPES "target-no-creature-types" "A test of the target can ask for creature types or creature tags only when the fight rules list them in `combat.creatureTypes`. Declare them there, or test something else.";
    Error BOUNDS_ORDER "bounds-order" "No value can be at least one number and at most a smaller one. Swap `atLeast` and `atMost`, or keep only one of them.";
    Error LIGHT_EMPTY "light-empty" "A light has to reach somewhere. Give `bright` or `dim` a distance above 0.";
    Error LIGHT_SHADE "light-shade" "`shade` makes an area darker, so it cannot also shine: `bright` must be 0, and `reveals` and `sunlight` must be left out.";
    Error RECHARGE_WHEN "recharge-when" "A recharge has to say when it happens. Pick at least one rest, or give a wait in `after`.";
    Error RECHARGE_HOURS "recharge-hours" "A wait in hours has to take some time. Give it `dice`, or a `flat` number above 0.";
}

/// Call this for each value whose shape has a role.
pub fn on_role(cx: RuleCx<'_>, role: Role, node: Node<'_>, problems: &mut Problems) {
    match role {
        roles::BOUNDS => bounds(node, problems),
        roles::LIGHT => light(node, problems),
        roles::RECHARGE => recharge(cx, node, problems),
        roles::TARGET_TEST => target_test(cx, node, problems),
        roles::APPLIED => applied::anywhere(cx, node, problems),
        roles::NOT_CHECKED => not_checked(node, problems),
        _ => {}
    }
}

fn target_test(cx: RuleCx<'_>, test: Node<'_>, problems: &mut Problems) {
    if cx.fight().has("creatureTypes") || !has_any(test, &["types", "tags"]) {
        return;
    }
    let address = test.address();
    // Without fight rules the Engine looks up nothing in an attack.
    if cx.fight().exists() || !address.steps().contains(&"attack".into()) {
        let message =
            "This asks for a creature type or tag, and the fight rules declare none (\"combat.creatureTypes\")";
        problems.add_at(&TARGET_NO_CREATURE_TYPES, address, message);
    }
}

fn bounds(bounds: Node<'_>, problems: &mut Problems) {
    let (least, most) = (bounds.get("atLeast"), bounds.get("atMost"));
    if let Some((high, low)) = above(least, most) {
        let swap = [Change::Set(least.address(), number(low)), Change::Set(most.address(), number(high))];
        let message = format!("Nothing is at least {} and at most {}", shown(least), shown(most));
        problems.add(&BOUNDS_ORDER, most, message).or_change("Swap the two", swap);
    }
}

fn light(light: Node<'_>, problems: &mut Problems) {
    let (bright, dim) = (light.get("bright").num(), light.get("dim").num());
    if bright == Some(0.0) && dim == Some(0.0) {
        let message = "This light reaches nowhere. Make its bright or its dim distance more than 0";
        problems.add(&LIGHT_EMPTY, light, message).or_write("Let the dim light reach 5", light, "dim", 5);
    }
    if light.get("shade").is_true() && (bright > Some(0.0) || has_any(light, &["reveals", "sunlight"])) {
        let message = "A shade darkens, so it cannot have bright light, reveal things or count as sunlight";
        problems.add(&LIGHT_SHADE, light, message).or_remove(light.get("shade"));
    }
}

fn recharge(cx: RuleCx<'_>, recharge: Node<'_>, problems: &mut Problems) {
    let rests = recharge.get("rests");
    if rests.is_list() && rests.is_empty() && !recharge.has("after") {
        let problem =
            problems.add(&RECHARGE_WHEN, recharge, "This never recharges. Pick a rest, or give a time to wait");
        if let Some(rest) = cx.first(&id_kinds::REST) {
            problem.or_write(
                format!("Recharge on {}", quoted(cx.ruleset.label(&id_kinds::REST, rest))),
                recharge,
                "rests",
                json!([rest]),
            );
        }
        problem.or_write("Recharge after a day", recharge, "after/days", 1);
    }
    let hours = recharge.at("after/hours");
    let flat = hours.get("flat");
    if hours.is_object() && !hours.has("dice") && (!flat.exists() || flat.num().is_some_and(|flat| flat <= 0.0)) {
        let message = "This wait takes no time. Give it dice, or a number of hours above 0";
        problems.add(&RECHARGE_HOURS, hours, message).or_write("Make it 1", hours, "flat", 1);
    }
}

/// Notes a key of which the Engine asks more than the editor knows, unless its value is too plain for that to matter.
fn not_checked(node: Node<'_>, problems: &mut Problems) {
    let is_plain_save = node.len() == 2 && node.has("save") && node.get("at").str().is_some_and(|at| at != "days");
    if !(node.is_object() || node.is_list()) || is_plain_save {
        return;
    }
    let key = key_of(node);
    let message = format!("{key} is only partly checked: the Engine has further rules on what goes together in it");
    problems.add(&NOT_CHECKED, node, message);
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    "target-no-creature-types" at "M/at": { "F/modifiers": [{ "to": "attacks", "flat": 1, "at": { "types": ["beast"] } }] }
        => { "combat/creatureTypes": { "types": [{ "id": "beast", "label": "Beast" }] } };
    "target-no-creature-types" at "U/targetTypes/is/anyOf/1": {
        "U": { "kind": "buff", "free": true, "targetTypes": { "is": { "anyOf": [{ "flying": true }, { "tags": ["cold"] }] } } }
    } => { "U/targetTypes": null, "U/against": [{ "is": { "tags": ["cold"] }, "toHit": 1 }] };
    "target-no-creature-types" at "A/plus/0/targetIs": {
        "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "dice": "1d6" }, "plus": [{ "flat": 1, "targetIs": { "types": ["beast"] } }] }
    } => { "combat": null, "catalogs/1": null };
    "bounds-order" at "I/userNeeds/0/atMost": { "I/userNeeds": [{ "value": { "const": 1 }, "atLeast": 3, "atMost": 2 }] }
        => { "I/userNeeds/0/atMost": 3 };
    "light-empty" at "F/light": { "F/light": { "bright": 0, "dim": 0 } } => { "F/light/dim": 0.5 };
    "light-shade" at "F/light": { "F/light": { "bright": 2, "dim": 4, "shade": true } } => { "F/light/bright": 0 };
    "light-shade" at "F/light": { "F/light": { "bright": 0, "dim": 4, "shade": true, "reveals": true } }
        => { "F/light/shade": null };
    "recharge-when" at "I/charges/recharge": {
        "I/stack": 1, "U": { "kind": "buff", "free": true, "charges": 1 },
        "I/charges": { "max": 3, "recharge": { "rests": [], "amount": "max" } }
    } => { "I/charges/recharge/after": { "days": 1 } };
    "recharge-hours" at "I/charges/recharge/after/hours": {
        "I/stack": 1, "U": { "kind": "buff", "free": true, "charges": 1 },
        "I/charges": { "max": 3, "recharge": { "rests": [], "amount": "max", "after": { "hours": { "flat": 0 } } } }
    } => { "I/charges/recharge/after/hours/dice": "1d4" };
    "not-checked" at "U/applies/0/saveEnds": { "U": {
        "kind": "debuff", "free": true, "saveDifficulty": 10,
        "applies": [{ "condition": "dazed", "duration": "until-save", "saveEnds": { "save": "endurance", "at": "turn-end", "successes": 3 } }]
    } } => { "U/applies/0/saveEnds/successes": null };
};
