//! How checks are rolled: the rules that hold for every kind of roll.

mod ladders;
mod outcomes;
mod overrides;
mod pool;
mod sum;

use serde_json::json;

use super::{
    RuleCx, ids,
    lookup::{find, named, repeated, says},
    reports::refuse_key,
};
use crate::{
    document::{Change, Node},
    ruleset::{
        model::{Ruleset, is_wound_track},
        schema::paths,
    },
    shape::{Code, Problems, Safety, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error RESOLUTION_DUPLICATE_ID "resolution-duplicate-id" "Training ranks, exceptions, degrees of success, stances, groups of dice and rerolls each need an id that no other in their list has.";
    Error TIER_MULTIPLIER "tier-multiplier" "A training rank can multiply the proficiency bonus only in a ruleset that has one. Without it, give the rank a flat number.";
    Error PENALTY_TRACK "penalty-track" "Only a wound track has a penalty to put on every roll.";
    Error SPEND_KIND "spend-kind" "Points buy dice only where checks roll a pool, and buy successes or rerolls only where that pool counts successes.";
    Error SPEND_BUYS_NOTHING "spend-buys-nothing" "Points that are spent on a check must buy successes, dice or a reroll.";
    Error SPEND_POOL_EMPTY "spend-pool-empty" "A pool that starts empty fills up in play, so it cannot be spent on checks.";
    Error SPEND_POOL_TWICE "spend-pool-twice" "Each pool can be spent on a check in one way only.";
}

pub fn codes() -> Vec<&'static Code> {
    [CODES, ladders::CODES, outcomes::CODES, overrides::CODES, pool::CODES, sum::CODES].concat()
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    let resolution = ruleset.resolution();
    ranks(ruleset, problems);
    let track = named(ruleset.tracks(), resolution.get("penaltyFrom"));
    if track.exists() && !is_wound_track(track) {
        let why = format!("names {}, which is not a wound track", shown(track.get("id")));
        refuse_key(&PENALTY_TRACK, resolution.get("penaltyFrom"), &why, problems);
    }
    spends(ruleset, problems);
    of_the_roll(resolution, problems);
    overrides::check(resolution, problems);
    for layer in ruleset.layers().items() {
        ladders::check(resolution, layer.get(paths::LAYER_LADDER), problems);
    }
}

/// The rules that read `resolution` alone, and so hold for each override of it too.
fn of_the_roll(resolution: Node<'_>, problems: &mut Problems) {
    for list in find(resolution, "stances|groups|reroll outcomes/tiers") {
        ids::unique(list, &RESOLUTION_DUPLICATE_ID, problems);
    }
    match resolution.get("kind").str() {
        Some("dice-sum") => sum::check(resolution, problems),
        Some("dice-pool") => pool::check(resolution, problems),
        _ => {}
    }
    outcomes::check(resolution, problems);
    ladders::check(resolution, resolution.get("difficultyLadder"), problems);
}

fn ranks(ruleset: Ruleset<'_>, problems: &mut Problems) {
    let resolution = ruleset.resolution();
    ids::unique(ruleset.proficiency_tiers(), &RESOLUTION_DUPLICATE_ID, problems);
    for multiplier in find(ruleset.proficiency_tiers(), "*/multiplier") {
        if multiplier.num().is_some_and(|times| times != 0.0) && !resolution.has("proficiency") {
            let message = format!("This adds {} times the proficiency bonus, and there is none", shown(multiplier));
            let bonus = Change::Set(resolution.address().child("proficiency"), json!({"bonus": {"const": 2}}));
            problems
                .add(&TIER_MULTIPLIER, multiplier, message)
                .fix(Safety::Guess, "Give everyone a bonus of 2", [bonus])
                .fix_by_removing(Safety::Guess);
        }
    }
}

fn spends(ruleset: Ruleset<'_>, problems: &mut Problems) {
    let (spends, kind) = (ruleset.resolution().get("spend"), ruleset.resolution().get("kind"));
    for spend in spends.items().filter(|spend| spend.is_object()) {
        let buys_results = spend.has("successes") || spend.has("reroll");
        match kind.str() {
            Some("dice-sum" | "roll-against") => {
                let message = format!("Checks of the kind {} have no pool to buy dice for", shown(kind));
                problems.add(&SPEND_KIND, spend, message).fix_by_removing(Safety::Guess);
            }
            Some("dice-highest" | "symbol-pool") if buys_results => {
                problems.add(
                    &SPEND_KIND,
                    spend,
                    format!("On checks of the kind {}, points buy only dice", shown(kind)),
                );
            }
            _ if !buys_results && !spend.has("dice") => {
                let one_die = Change::set(spend.address().child("dice"), 1);
                let message = "This buys nothing. Give it successes, dice or a reroll";
                problems.add(&SPEND_BUYS_NOTHING, spend, message).fix(Safety::Guess, "Let it buy a die", [one_die]);
            }
            _ => {}
        }
        let (name, start) = (spend.get("pool"), named(ruleset.pools(), spend.get("pool")).get("start"));
        if says(start, "empty") {
            let message = format!("{} starts empty, so it cannot be spent on checks", shown(name));
            let full = Change::Remove(start.address());
            problems.add(&SPEND_POOL_EMPTY, name, message).fix(Safety::Guess, "Start it full", [full]);
        }
    }
    if let Some(pool) = repeated(find(spends, "*/pool")).first() {
        problems.add(&SPEND_POOL_TWICE, spends, format!("{} is spent in two ways", shown(*pool)));
    }
}

#[cfg(test)]
pub fn cases() -> impl Iterator<Item = &'static super::testing::Case> {
    [CASES, ladders::CASES, outcomes::CASES, overrides::CASES, pool::CASES, sum::CASES].into_iter().flatten()
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    given { "sheet/live/pools/-": {"id": "luck", "label": "Luck", "max": {"const": 3}} };
    "resolution-duplicate-id" at "RS/proficiencyTiers/2/id": { "RS/proficiencyTiers/2": {"id": "trained", "label": "Master"} } => { "RS/proficiencyTiers/2/id": "master" };
    "tier-multiplier" at "RS/proficiencyTiers/1/multiplier": { "RS/proficiencyTiers/1/multiplier": 0.5 } => { "RS/proficiencyTiers/1/multiplier": 0 };
    "penalty-track" at "RS/penaltyFrom": { "base": "wounds heat", "RS/penaltyFrom": "heat" } => { "RS/penaltyFrom": "harm" };
    "spend-kind" at "RS/spend/0": { "RS/spend": [{"pool": "luck", "amount": 1, "perCheck": 1, "dice": 1}] } => { "base": "pool" };
    "spend-buys-nothing" at "RS/spend/0": { "base": "pool", "RS/spend": [{"pool": "luck", "amount": 1, "perCheck": "pool"}] } => { "RS/spend/0/successes": 1 };
    "spend-pool-empty" at "RS/spend/0/pool": {
        "base": "pool", "sheet/live/pools/1/start": "empty", "RS/spend": [{"pool": "luck", "amount": 1, "perCheck": 1, "dice": 1}]
    } => { "RS/spend/0/pool": "health" };
    "spend-pool-twice" at "RS/spend": { "base": "pool", "RS/spend": ["<list>", 2, {"pool": "luck", "amount": 1, "perCheck": 1, "dice": 1}] } => { "RS/spend/0/pool": "health" };
};
