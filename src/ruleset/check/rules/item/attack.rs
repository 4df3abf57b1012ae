//! A weapon's attack, as the ruleset's fights take it. Without a `combat` block the Engine asks none of this.

use serde_json::json;

#[cfg(test)]
use super::testing;
use super::{
    fixes::{OfferFix, add_with_removal},
    properties::offer_slot,
    questions::{is_never_worn, takes_no_slots},
    riders,
};
use crate::{
    document::Node,
    ruleset::{
        check::rules::{
            RuleCx, ids,
            lookup::{above, has_any},
        },
        schema::id_kinds,
    },
    shape::{Problems, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error ATTACK_NEVER_WORN "attack-never-worn" "A weapon attacks only while it is equipped or bound, so it must take a slot or have `binds`.";
    Error ATTACK_DEALS_NOTHING "attack-deals-nothing" "Outside a dice-pool ruleset a hit must do something of its own. Give the attack damage dice, a damage bonus or a condition in `onHit`.";
    Error TARGET_NEEDS_POOL "target-needs-pool" "A target is the face that each die of a pool must reach. An item can change it only in a dice-pool ruleset whose `resolution.target` has a `min` below its `max`.";
    Error ATTACK_ONE_HANDED "attack-one-handed" "`oneHanded` limits the damage's `sheetBonus` to attacks made with one hand, so it needs that bonus beside it.";
    Error ATTACK_REROLL_POOL "attack-reroll-pool" "Low damage dice can be rolled again only where dice are added up, not in a dice-pool ruleset.";
    Error ATTACK_MINIMUM "attack-minimum" "`damage.minimum` is the fewest damage dice that a hit throws in a dice-pool fight, and cannot be negative. For the least damage in any other fight, use `floor`.";
    Error ATTACK_STRIKES "attack-strikes" "An attack strikes at least once.";
    Error ATTACK_NEEDS_DISTANCE "attack-needs-distance" "Reach, range and lines need a board to be measured on. Declare `combat.distance`, or leave them out.";
    Error ATTACK_LONG_RANGE "attack-long-range" "Long range lies beyond normal range, so it cannot be the shorter of the two.";
    Error ATTACK_VERSATILE "attack-versatile" "Versatile dice are thrown when a hand is free beside the weapon, so the item must take a slot.";
    Error ATTACK_CLIP_RECOVER "attack-clip-recover" "What is fired from a clip is never picked up again. Remove `ammo.recover` or `clip`.";
    Error ATTACK_CLIP_OVERDRAW "attack-clip-overdraw" "One attack cannot fire more than the clip holds. Fire less, or raise `clip.max`.";
    Error MODE_AMMO_SOURCE "mode-ammo-source" "A mode can fire more shots only if the attack has something to fire: `ammo` or a `clip`.";
    Error ATTACK_OFF_HAND "attack-off-hand" "A weapon can strike from the off hand only if the fight rules say what that costs. Declare `combat.offHand`.";
    Warning ATTACK_WITHOUT_COMBAT "attack-without-combat" "The ruleset has no `combat` block, so the Engine imports this attack unchecked and never rolls it. Add fight rules, and the attack will be checked against them.";
}

pub fn check(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    let attack = item.get("attack");
    riders::check(cx, item, problems);
    if !attack.is_object() {
        return;
    }
    if !cx.fight().exists() {
        let message = "This attack is never rolled: the ruleset has no fight rules (\"combat\")";
        problems.add(&ATTACK_WITHOUT_COMBAT, attack, message);
        return;
    }
    if is_never_worn(item) {
        let message = "A weapon must be equipped to attack, and this takes no slot";
        offer_slot(cx, item, "hand", problems.add(&ATTACK_NEVER_WORN, attack, message));
    } else if attack.has("versatile") && takes_no_slots(item) {
        let message = "Versatile dice need a hand free beside the weapon, and this takes no slot";
        offer_slot(cx, item, "hand", add_with_removal(problems, &ATTACK_VERSATILE, attack.get("versatile"), message));
    }
    target(cx, attack.at("toHit/target"), problems);
    damage(cx, attack, problems);
    let strikes = attack.at("strikes/const");
    if strikes.num().is_some_and(|strikes| strikes < 1.0) {
        problems
            .add(&ATTACK_STRIKES, strikes, format!("An attack strikes at least once, not {} times", shown(strikes)))
            .or_use(1.0);
    }
    distances(cx, attack, ["reach", "range"], problems);
    if attack.has("clip") && attack.at("ammo/recover").exists() {
        add_with_removal(
            problems,
            &ATTACK_CLIP_RECOVER,
            attack.at("ammo/recover"),
            "What is fired from a clip cannot be picked up",
        );
    }
    overdraw(attack, attack.at("ammo/perAttack"), problems);
    off_hand(cx, attack.get("offHand"), problems);
    ids::unique(attack.get("modes"), &ids::DUPLICATE_ID, problems);
    for mode in attack.get("modes").items() {
        target(cx, mode.get("target"), problems);
        distances(cx, mode, ["range", "line"], problems);
        overdraw(attack, mode.get("ammo"), problems);
        if mode.has("ammo") && !has_any(attack, &["ammo", "clip"]) {
            let message = "This mode fires shots, and the attack has neither ammunition nor a clip";
            add_with_removal(problems, &MODE_AMMO_SOURCE, mode.get("ammo"), message);
        }
    }
}

/// A change to the face that a pool's dice must reach.
pub fn target(cx: RuleCx<'_>, target: Node<'_>, problems: &mut Problems) {
    if target.exists() && !cx.has_movable_target() {
        let message = if cx.ruleset.rolls_pools() {
            "The ruleset's target is fixed: its lowest and highest are the same (\"resolution.target\")"
        } else {
            "Only the dice of a dice-pool ruleset have a target. Use a bonus to hit instead"
        };
        add_with_removal(problems, &TARGET_NEEDS_POOL, target, message);
    }
}

fn damage(cx: RuleCx<'_>, attack: Node<'_>, problems: &mut Problems) {
    let (damage, is_pool) = (attack.get("damage"), cx.ruleset.rolls_pools());
    if damage.is_object() && !is_pool && !has_any(damage, &["dice", "bonus"]) && !attack.has("onHit") {
        let message = "A hit does nothing. Give it damage dice, a damage bonus or a condition";
        problems.add_under(&ATTACK_DEALS_NOTHING, damage, "dice", message).or_write(
            "Let it deal 1d6",
            damage,
            "dice",
            "1d6",
        );
    }
    for (key, value) in damage.members() {
        match key {
            "oneHanded" if value.is_true() && !damage.has("sheetBonus") => add_with_removal(
                problems,
                &ATTACK_ONE_HANDED,
                value,
                "This limits a bonus from the sheet, and the damage has none",
            ),
            "rerollUpTo" if is_pool => add_with_removal(
                problems,
                &ATTACK_REROLL_POOL,
                value,
                "A dice-pool ruleset does not roll low damage dice again",
            ),
            "minimum" if !cx.ruleset.fights_with_pools() => {
                let message =
                    "Only a dice-pool fight has a fewest number of damage dice. Use \"floor\" for the least damage";
                add_with_removal(problems, &ATTACK_MINIMUM, value, message)
            }
            "minimum" if value.get("const").num().is_some_and(|dice| dice < 0.0) => {
                add_with_removal(problems, &ATTACK_MINIMUM, value, "The fewest number of damage dice cannot be below 0")
            }
            _ => continue,
        };
    }
}

/// The keys of an attack or a mode that are measured on the board.
fn distances(cx: RuleCx<'_>, holder: Node<'_>, keys: [&str; 2], problems: &mut Problems) {
    for key in keys.into_iter().filter(|key| holder.has(key) && !cx.fight().has("distance")) {
        let message = format!("This has a {key}, and fights do not measure distance (\"combat.distance\")");
        problems.add(&ATTACK_NEEDS_DISTANCE, holder.get(key), message).or_declare_distance(cx);
    }
    let long = holder.at("range/long");
    if let Some((normal, _)) = above(holder.at("range/normal"), long) {
        let message = format!("The long range of {} is shorter than the normal range of {normal}", shown(long));
        add_with_removal(problems, &ATTACK_LONG_RANGE, long, message);
    }
}

fn overdraw(attack: Node<'_>, shots: Node<'_>, problems: &mut Problems) {
    if let Some((fired, held)) = above(shots, attack.at("clip/max")) {
        problems
            .add(&ATTACK_CLIP_OVERDRAW, shots, format!("This fires {fired}, and the clip holds only {held}"))
            .or_use(held);
    }
}

fn off_hand(cx: RuleCx<'_>, off_hand: Node<'_>, problems: &mut Problems) {
    if off_hand.is_true() && !cx.fight().has("offHand") {
        let message = "The fight rules do not say what an off-hand attack costs (\"combat.offHand\")";
        let problem = add_with_removal(problems, &ATTACK_OFF_HAND, off_hand, message);
        let budgets = cx.names.all(&id_kinds::BUDGET);
        if let Some(budget) = budgets.get(1).or(budgets.first()) {
            let label = format!("Let off-hand attacks cost \"{}\"", budget.label);
            problem.or_declare(cx, "offHand", &label, json!({ "budget": budget.id }));
        }
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "dice": "1d6" } } };
    "attack-never-worn" at "A": { "I/slots": {}, "A/versatile": { "dice": "1d8" } }
        => { "A/versatile": null, "I/binds": {}, "items/binding": { "label": "Bound", "max": { "const": 1 } } };
    "attack-deals-nothing" at "A/damage/dice": { "A/damage": { "abilities": ["might"] } } => { "A/onHit": [{ "condition": "dazed", "atLeast": 0 }] };
    "target-needs-pool" at "A/toHit/target": { "A/toHit": { "target": 5 } } => { "combat": null, "catalogs/1": null };
    "target-needs-pool" at "A/modes/0/target": {
        "base": "pool", "resolution/target": { "default": 5, "min": 5, "max": 5 }, "A/modes": [{ "id": "wild", "label": "Wild", "target": 1 }]
    } => { "resolution/target/max": 6, "A/damage": {} };
    "target-needs-pool" at "U/toHit/target": { "U": { "kind": "debuff", "free": true, "attackRoll": true, "toHit": { "target": 5 } } }
        => { "U/toHit/target": null };
    "attack-one-handed" at "A/damage/oneHanded": { "A/damage/oneHanded": true } => { "A/damage/sheetBonus": { "const": 2 } };
    "attack-reroll-pool" at "A/damage/rerollUpTo": { "base": "pool", "A/damage/rerollUpTo": { "const": 2 } } => { "A/damage/rerollUpTo": null };
    "attack-minimum" at "A/damage/minimum": { "A/damage/minimum": { "const": 1 } } => { "A/damage/minimum": null };
    "attack-minimum" at "A/damage/minimum": { "base": "pool", "A/damage/minimum": { "const": -1 } } => { "A/damage/minimum/const": 0 };
    "attack-strikes" at "A/strikes/const": { "A/strikes": { "const": 0.5 } } => { "A/strikes/const": 1 };
    "attack-needs-distance" at "A/reach": { "combat/distance": null, "A/reach": 0 }
        => { "A/reach": null, "U": { "kind": "buff", "free": true, "range": 5 } };
    "attack-long-range" at "A/range/long": { "A/range": { "normal": 10, "long": 9 } } => { "A/range/long": 10 };
    "attack-versatile" at "A/versatile": {
        "I/slots": null, "I/binds": {}, "items/binding": { "label": "Bound", "max": { "const": 1 } }, "A/versatile": { "dice": "1d8" }
    } => { "I/slots": { "hands": 1 } };
    "attack-clip-recover" at "A/ammo/recover": {
        "items/tags": [{ "id": "shot", "label": "Shot" }], "A/ammo": { "tag": "shot", "recover": 0 }, "A/clip": { "max": 1, "reload": "action" }
    } => { "A/clip": null };
    "attack-clip-overdraw" at "A/modes/0/ammo": { "A/clip": { "max": 2, "reload": "action" }, "A/modes": [{ "id": "burst", "label": "Burst", "ammo": 3 }] }
        => { "A/clip/max": 3 };
    "mode-ammo-source" at "A/modes/0/ammo": { "A/modes": [{ "id": "burst", "label": "Burst", "ammo": 3 }] } => { "A/clip": { "max": 6, "reload": "action" } };
    "attack-off-hand" at "A/offHand": { "A/offHand": true } => { "combat/offHand": { "budget": "action" } };
    "duplicate-id" at "A/modes/1/id": { "A/modes": [{ "id": "wild", "label": "Wild" }, { "id": "wild", "label": "Wilder" }] }
        => { "combat": null, "catalogs/1": null };
    "attack-without-combat" at "A": { "combat": null, "catalogs/1": null, "I/slots": null, "A/budget": "whim" } => { "A": null };
};
