//! A ladder of difficulties, the ruleset's own or a layer's.

use super::pool;
#[cfg(test)]
use crate::ruleset::check::rules::testing;
use crate::{
    document::{Change, Node},
    ruleset::check::rules::reports::{refuse_key, within},
    shape::{Problems, Safety, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error LADDER_KIND "ladder-kind" "A step of a ladder suits the kind of roll: a number of successes in a pool of dice, and otherwise a number to reach. Only a roll against a score can divide that score.";
    Error LADDER_TARGET "ladder-target" "A step can set the face that succeeds only between the ruleset's easiest and hardest target, and only if those differ.";
    Error LADDER_DC "ladder-dc" "A difficulty must be one that the kind of roll has: a total that the kept dice can show, or a number of difficulty dice up to the most allowed.";
}

pub fn check(resolution: Node<'_>, ladder: Node<'_>, problems: &mut Problems) {
    let Some(kind @ ("dice-sum" | "dice-pool" | "dice-highest" | "roll-against" | "symbol-pool")) =
        resolution.get("kind").str()
    else {
        return;
    };
    let is_own = ladder.is_same(resolution.get("difficultyLadder"));
    for step in ladder.items().filter(|step| step.is_object()) {
        // The shape holds the ruleset's own steps to their kind.
        if !is_own {
            suits_kind(kind, step, problems);
        }
        let number = |path, default| resolution.at(path).int().unwrap_or(default);
        match kind {
            "dice-pool" => {
                pool::reachable(resolution, step.get("successes"), problems);
                target(resolution.get("target"), step.get("target"), problems);
            }
            "dice-highest" => {
                let best = number("keep", 1).saturating_mul(number("die/sides", 6));
                within(&LADDER_DC, step.get("dc"), (1, best), "the kept dice cannot total that", problems);
            }
            "symbol-pool" => {
                let limits = (0, number("difficulty/max", 5));
                within(&LADDER_DC, step.get("dc"), limits, "it is a number of difficulty dice", problems);
            }
            _ => {}
        }
    }
}

fn suits_kind(kind: &str, step: Node<'_>, problems: &mut Problems) {
    let (wanted, other, what, usual) = match kind {
        "dice-pool" => ("successes", "dc", "a number of successes", 1),
        "dice-sum" => ("dc", "successes", "a number to reach", 10),
        _ => ("dc", "successes", "a number to reach", 1),
    };
    if !step.has(wanted) && step.has(other) {
        let message = format!("With checks of the kind \"{kind}\", {} needs {what}", shown(step.get("label")));
        let foreign = [other, "target", "divide"].into_iter().filter_map(|key| step.get(key).present());
        let mut changes: Vec<Change> = foreign.map(|key| Change::Remove(key.address())).collect();
        changes.push(Change::set(step.address().child(wanted), usual));
        problems.add(&LADDER_KIND, step, message).fix(Safety::Guess, format!("Give it {what}"), changes);
    } else if kind != "roll-against" {
        refuse_key(&LADDER_KIND, step.get("divide"), "goes only with rolls against a score", problems);
    }
}

fn target(limits: Node<'_>, target: Node<'_>, problems: &mut Problems) {
    let Some((easiest, hardest)) = limits.get("min").int().zip(limits.get("max").int()) else { return };
    if easiest < hardest {
        within(&LADDER_TARGET, target, (easiest, hardest), "the ruleset's target goes no further", problems);
    } else {
        let why = format!("cannot be set, as a die always succeeds from {easiest}");
        refuse_key(&LADDER_TARGET, target, &why, problems);
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    "ladder-kind" at "layers/0/difficultyLadder/0": { "base": "pool layer", "layers/0/difficultyLadder": [{"label": "Hard", "dc": -500}] } => { "base": "layer" };
    "ladder-kind" at "layers/0/difficultyLadder/0/divide": { "base": "layer", "layers/0/difficultyLadder": [{"label": "Hard", "dc": 0, "divide": 2}] }
        => { "RS/kind": "roll-against", "RS/advantage": null };
    "ladder-target" at "RS/difficultyLadder/0/target": { "base": "pool", "RS/difficultyLadder/0/target": 2 } => { "RS/target/min": 2 };
    "ladder-target" at "RS/difficultyLadder/0/target": { "base": "pool", "RS/target": {"default": 5, "min": 5, "max": 5}, "RS/difficultyLadder/0/target": 5 }
        => { "RS/target/max": 6 };
    "ladder-dc" at "RS/difficultyLadder/0/dc": {
        "combat": null, "catalogs/1": null, "RS/kind": "dice-highest", "RS/dice": null, "RS/advantage": null, "RS/difficultyLadder": [{"label": "Hard", "dc": 7}]
    } => { "RS/keep": 2 };
};
