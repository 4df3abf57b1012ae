//! A modifier, on an item or on a condition: which keys go with what it changes.

use super::fixes::{OfferFix, add_with_removal};
#[cfg(test)]
use super::testing;
use crate::{
    document::Node,
    ruleset::{
        check::rules::{RuleCx, lookup::has_any},
        schema::MODIFIER_TARGETS,
    },
    shape::{Code, Problems, codes::declare_codes},
    text::words::{listed, quoted},
};

declare_codes! {
    Error MODIFIER_KEY_TARGET "modifier-key-target" "Most keys of a modifier make sense only for some values of `to`: `skills` for checks, `times` for speed or damage, and so on. Change `to`, or remove the key.";
    Error MODIFIER_POOL_DICE "modifier-pool-dice" "In a pool fight an attack's number is how many dice it throws, so a modifier adds to it with `flat`, not with `dice`.";
    Error MODIFIER_FLOOR_ALONE "modifier-floor-alone" "A floor under defense (`atLeast`) is a modifier of its own. Put `flat`, `dice`, `times` or `mode` in a second modifier.";
    Error MODIFIER_EMPTY "modifier-empty" "A modifier must say how it changes its number: `flat`, `dice`, `add`, `times`, `mode`, `diceTimes`, `criticalDice` or `critical`.";
    Error MODIFIER_FLAT_ZERO "modifier-flat-zero" "A modifier of 0 changes nothing. Give another number, or remove `flat`.";
    Error MODIFIER_MINUS "modifier-minus" "`minus` takes dice or a sheet value away instead of adding them, so it needs `dice` or `add`. For a fixed penalty, make `flat` negative.";
    Error MODIFIER_MODE_ONLY "modifier-mode-only" "Attacks and checks made against the wearer can only be given advantage or disadvantage. Use `mode`, without `flat` or `dice`.";
    Error MODIFIER_SAVE_DIFFICULTY "modifier-save-difficulty" "The difficulty of the wearer's saves changes by a fixed number only. Use `flat`, without `dice` or `times`.";
    Error MODIFIER_HEALTH_MAX "modifier-health-max" "All that a modifier can do to maximum health is halve it: `\"times\": 0.5`, without `flat`.";
    Error MODIFIER_FALLS "modifier-falls" "A fall is no attack, so a modifier on falling damage cannot have `attacks`, `blow`, `ability`, `fromSource` or `times`.";
    Error MODIFIER_RESCUE "modifier-rescue" "A rescue is a bonus added to a failed attack, save or check. It needs `flat` above 0, `dice` or `add`, and may not have `minus` or `mode`.";
}

/// What a modifier changes, if that is something that exists.
pub fn target(modifier: Node<'_>) -> Option<&str> {
    modifier.get("to").str().filter(|to| MODIFIER_TARGETS.iter().any(|(known, _)| known == to))
}

/// The values of `to` that a key goes with; `None` when it goes with all.
fn targets_of(key: &str, modifier: Node<'_>) -> Option<&'static [&'static str]> {
    Some(match key {
        "atLeast" | "afterHitBy" => &["defense"],
        "critical" => &["attacks"],
        "for" | "proficient" => &["checks"],
        "opportunity" => &["attacks-taken"],
        "atTypesIn" | "whenTarget" | "targetHoldsFromSelf" => &["attacks", "damage"],
        "oncePer" if modifier.has("rescue") => &["damage", "attacks"],
        "oncePer" => &["damage"],
        "orDamage" if modifier.has("rescue") => &["attacks"],
        "orDamage" => &[],
        // A floor under defense is excused from the rest.
        _ if modifier.has("atLeast") => return None,
        "dice" | "add" => &["attacks", "saves", "checks", "damage", "damage-taken"],
        "times" => &["speed", "health-max", "damage", "damage-taken"],
        "mode" => &["checks", "saves", "attacks", "attacks-taken", "checks-taken"],
        "diceTimes" | "criticalDice" => &["damage"],
        "skills" => &["checks", "checks-taken"],
        "abilities" => &["checks"],
        "saves" | "against" => &["saves"],
        "attacks" | "ability" => &["attacks", "damage", "damage-taken"],
        "blow" => &["attacks", "defense", "damage", "damage-taken"],
        "damageType" | "onTypes" | "alsoUnrolled" | "spentOnUse" => &["damage", "damage-taken"],
        "fromSource" if modifier.has("mode") => &["damage-taken", "attacks-taken"],
        "falls" | "fromSource" => &["damage-taken"],
        "from" => &["attacks-taken"],
        "at" => &["attacks", "damage"],
        "atSource" => &["attacks"],
        _ => return None,
    })
}

/// Whether a key goes with what a modifier changes.
pub fn modifier_takes(modifier: Node<'_>, key: &str) -> bool {
    target(modifier).zip(targets_of(key, modifier)).is_none_or(|(to, targets)| targets.contains(&to))
}

pub fn check(modifier: Node<'_>, problems: &mut Problems) {
    let Some(to) = target(modifier) else { return };
    let floor = modifier.get("atLeast");
    for (key, value) in modifier.members() {
        let has_own_rule = matches!(
            (key, to),
            ("dice", "attacks-taken" | "checks-taken" | "save-difficulty") | ("times", "save-difficulty")
        );
        if let Some(targets) = targets_of(key, modifier).filter(|targets| !targets.contains(&to) && !has_own_rule) {
            let wanted = match targets {
                [] => "\"attacks\" that has \"rescue\"".to_owned(),
                _ => listed(targets.iter().copied().map(quoted), "or"),
            };
            let message = format!("\"{key}\" goes with a modifier to {wanted}, and this one is to \"{to}\"");
            let problem = add_with_removal(problems, &MODIFIER_KEY_TARGET, value, message);
            if let [only] = targets {
                problem.or_write(format!("Apply it to {}", quoted(only)), modifier, "to", *only);
            }
        }
    }
    if !floor.exists() {
        amounts(modifier, to, problems);
    } else if has_any(modifier, &["flat", "dice", "times", "mode"]) {
        let message =
            "A floor cannot share a modifier with a number, dice, a multiplier or advantage. Use two modifiers";
        add_with_removal(problems, &MODIFIER_FLOOR_ALONE, floor, message);
    }
}

/// Dice on an item's modifier to attacks, in a fight that counts successes.
pub fn pool_dice(cx: RuleCx<'_>, modifier: Node<'_>, problems: &mut Problems) {
    if modifier.has("dice") && target(modifier) == Some("attacks") && cx.ruleset.fights_with_any_pool() {
        let message = "A pool fight adds whole dice to an attack. Give their number in \"flat\"";
        add_with_removal(problems, &MODIFIER_POOL_DICE, modifier.get("dice"), message);
    }
}

fn amounts(modifier: Node<'_>, to: &str, problems: &mut Problems) {
    let (flat, has) = (modifier.get("flat"), |keys: &[&str]| has_any(modifier, keys));
    let mut refuse = |code: &'static Code, key: &str, message: &str| {
        let problem = problems.add_under(code, modifier, key, message);
        match to {
            _ if !matches!(key, "to" | "times") => problem.or_remove(modifier.get(key)),
            "attacks-taken" | "checks-taken" => problem.or_write("Give disadvantage", modifier, "mode", "disadvantage"),
            "health-max" => problem.or_write("Halve it", modifier, "times", 0.5),
            _ => problem.or_write("Make it 1", modifier, "flat", 1),
        };
        problem.or_remove(modifier);
    };
    if !has(&["flat", "dice", "times", "diceTimes", "criticalDice", "add", "mode", "critical"]) {
        return refuse(&MODIFIER_EMPTY, "to", "This modifier changes nothing. Give it a number, dice or advantage");
    }
    if flat.num() == Some(0.0) {
        refuse(&MODIFIER_FLAT_ZERO, "flat", "A modifier of 0 changes nothing");
    }
    if modifier.get("minus").is_true() && !has(&["dice", "add"]) {
        refuse(
            &MODIFIER_MINUS,
            "minus",
            "There are no dice to take away. For a fixed penalty, make the number negative",
        );
    }
    match to {
        "attacks-taken" | "checks-taken" if !has(&["mode"]) || has(&["flat", "dice"]) => {
            let message =
                "Rolls against the wearer can only have advantage or disadvantage (\"mode\"), not a number or dice";
            refuse(&MODIFIER_MODE_ONLY, "to", message);
        }
        "save-difficulty" if !flat.exists() || has(&["dice", "times"]) => {
            let message = "A save's difficulty changes by a fixed number (\"flat\") only, not by dice or a multiplier";
            refuse(&MODIFIER_SAVE_DIFFICULTY, "to", message);
        }
        "health-max" if modifier.get("times").num() != Some(0.5) || flat.exists() => {
            refuse(&MODIFIER_HEALTH_MAX, "times", "Maximum health can only be halved: \"times\": 0.5, with no number");
        }
        _ => {}
    }
    if modifier.get("rescue").is_true() {
        if !matches!(to, "attacks" | "saves" | "checks") {
            refuse(&MODIFIER_RESCUE, "rescue", "Only an attack, a save or a check can be rescued");
        } else if !has(&["flat", "dice", "add"]) || flat.num().is_some_and(|flat| flat < 0.0) || has(&["minus", "mode"])
        {
            let message = "A rescue must add a number, dice or a sheet value. It cannot be a penalty or give advantage";
            refuse(&MODIFIER_RESCUE, "rescue", message);
        }
    }
    let is_of_attacks = |key: &str| matches!(key, "attacks" | "blow" | "ability" | "fromSource" | "times");
    for (key, value) in modifier.members().filter(|(key, _)| is_of_attacks(key) && modifier.get("falls").is_true()) {
        let message = format!("A modifier on falling damage cannot have \"{key}\"");
        add_with_removal(problems, &MODIFIER_FALLS, value, message).or_remove(modifier.get("falls"));
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    "modifier-key-target" at "M/dice": { "F/modifiers": [{ "to": "defense", "dice": "1d4" }] } => { "M/to": "saves" };
    "modifier-key-target" at "M/skills": { "F/modifiers": [{ "to": "defense", "flat": 1, "skills": ["noticing"] }] }
        => { "M/flat": null, "M/atLeast": 12 };
    "modifier-key-target" at "M/critical": { "F/modifiers": [{ "to": "defense", "atLeast": 12, "critical": true }] } => { "M/critical": null };
    "modifier-key-target" at "M/orDamage": { "F/modifiers": [{ "to": "attacks", "flat": 1, "orDamage": true }] }
        => { "M/rescue": true, "M/oncePer": "own-turn" };
    "modifier-key-target" at "K/modifiers/0/fromSource": { "K/modifiers/0/fromSource": true }
        => { "K/modifiers/0": { "to": "attacks-taken", "mode": "advantage", "fromSource": true } };
    "modifier-pool-dice" at "M/dice": { "base": "pool", "F/modifiers": [{ "to": "attacks", "dice": "1d6" }] } => { "M/to": "damage" };
    "modifier-floor-alone" at "M/atLeast": { "F/modifiers": [{ "to": "defense", "atLeast": 12, "flat": 0 }] } => { "M/flat": null, "M/minus": true };
    "modifier-empty" at "M/to": { "F/modifiers": [{ "to": "attacks", "label": "Keen" }] } => { "M/critical": true };
    "modifier-flat-zero" at "M/flat": { "F/modifiers": [{ "to": "speed", "flat": 0 }] } => { "M/flat": -1 };
    "modifier-minus" at "M/minus": { "F/modifiers": [{ "to": "checks", "flat": 1, "minus": true }] } => { "M/add": { "const": 1 } };
    "modifier-mode-only" at "M/to": { "F/modifiers": [{ "to": "checks-taken", "mode": "advantage", "dice": "1d4" }] } => { "M/dice": null };
    "modifier-save-difficulty" at "M/to": { "F/modifiers": [{ "to": "save-difficulty", "flat": 1, "times": 2 }] } => { "M/times": null };
    "modifier-health-max" at "M/times": { "F/modifiers": [{ "to": "health-max", "times": 2 }] } => { "M/times": 0.5 };
    "modifier-falls" at "M/times": { "F/modifiers": [{ "to": "damage-taken", "falls": true, "times": 0.5 }] } => { "M/times": null, "M/flat": -5 };
    "modifier-rescue" at "M/rescue": { "F/modifiers": [{ "to": "saves", "rescue": true, "flat": -1 }] } => { "M/flat": 1 };
    "modifier-rescue" at "M/rescue": { "F/modifiers": [{ "to": "damage", "rescue": true, "flat": 1 }] } => { "M/to": "checks" };
};
