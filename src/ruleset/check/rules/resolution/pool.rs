//! Checks that roll a pool of dice and count the successes.

use rustc_hash::FxHashSet;

#[cfg(test)]
use crate::ruleset::check::rules::testing;
use crate::{
    document::Node,
    ruleset::{
        check::rules::{
            lookup::{find, is_blank, repeated, says},
            reports::{at_least, at_most, refuse_key, within},
        },
        model::pool_sides,
    },
    shape::{Problems, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error POOL_SIZE "pool-size" "The fewest dice in a pool cannot be more than the most.";
    Error POOL_FACE "pool-face" "A face that succeeds, counts double, explodes or makes a pair must be one that the die has.";
    Error POOL_TARGET_ORDER "pool-target-order" "The usual face that succeeds lies between the easiest and the hardest, and the easiest is the lower.";
    Error POOL_FACE_RULE "pool-face-rule" "A rule for high faces gives the face that it starts from, how low a check may move that, or both. It cannot start below its own limit.";
    Error POOL_LOW_FACE "pool-low-face" "A face that cancels or botches can never be a success, so it lies below the easiest target.";
    Error POOL_REROLL_FACE "pool-reroll-face" "A reroll must leave at least the highest face alone.";
    Error POOL_PAIRS_FACE "pool-pairs-face" "The dice of a pair are successes at any difficulty, so they start at the hardest target or above.";
    Error POOL_HUNGER "pool-hunger" "Hunger dice replace dice of the pool, so there cannot be more of them than a pool can hold.";
    Error POOL_STANCE_TWICE "pool-stance-twice" "A skill is rolled in one stance, so it is listed only once.";
    Error POOL_GROUPS "pool-groups" "Groups of dice differ in their source and their name, and one of them comes from the skill.";
    Error POOL_RULES_CLASH "pool-rules-clash" "Some rules for a pool read the same dice in ways that cannot both hold, such as stances and exploding dice. Keep one of the two.";
    Error POOL_UNREACHABLE "pool-unreachable" "No roll can give that many successes, even with the largest pool and the best dice.";
}

/// Each rule, and those that it cannot go with.
const CLASHES: [(&str, &[&str]); 8] = [
    ("explode", &["stances"]),
    ("double", &["stances"]),
    ("cancel", &["stances"]),
    ("botch", &["stances"]),
    ("pairs", &["double", "stances"]),
    ("push", &["stances", "explode", "hunger"]),
    ("groups", &["explode"]),
    ("exceptional", &["outcomes"]),
];

pub fn check(resolution: Node<'_>, problems: &mut Problems) {
    let size = resolution.get("pool");
    if let Some(most) = size.get("max").int() {
        at_most(&POOL_SIZE, size.get("min"), most, "that is the most dice that a pool can have", problems);
    }
    faces(resolution, problems);
    let most_dice = most_dice(resolution);
    at_most(&POOL_HUNGER, resolution.at("hunger/max"), most_dice, "no pool has that many dice", problems);
    reachable(resolution, resolution.at("exceptional/successes"), problems);
    for skill in repeated(find(resolution, "stances/*/skills/*")) {
        problems.add(&POOL_STANCE_TWICE, skill, format!("{} has a stance already", shown(skill)));
    }
    groups(resolution.get("groups"), problems);
    for (rule, others) in CLASHES {
        if let Some(other) = others.iter().find(|other| resolution.has(other)) {
            refuse_key(&POOL_RULES_CLASH, resolution.get(rule), &format!("cannot go with \"{other}\""), problems);
        }
    }
}

fn most_dice(resolution: Node<'_>) -> i64 {
    resolution.at("pool/max").int().map_or(40, |most| most.clamp(1, 100))
}

/// Checks that some roll gives this many successes.
pub fn reachable(resolution: Node<'_>, successes: Node<'_>, problems: &mut Problems) {
    let dice = most_dice(resolution) * if resolution.has("explode") { 2 } else { 1 };
    let most = match resolution.at("pairs/successes").int() {
        Some(worth) => dice / 2 * worth.clamp(3, 10) + dice % 2,
        None if resolution.has("double") => dice * 2,
        None => dice,
    };
    at_most(&POOL_UNREACHABLE, successes, most, "no roll gives more successes", problems);
}

fn faces(resolution: Node<'_>, problems: &mut Problems) {
    let (target, sides) = (resolution.get("target"), pool_sides(resolution));
    for face in find(resolution, "target/default|min|max double|explode/from|min pairs/from") {
        at_most(&POOL_FACE, face, sides, &format!("a d{sides} has no such face"), problems);
    }
    for face in find(resolution, "reroll/*/upTo spend/*/reroll/upTo") {
        at_most(&POOL_REROLL_FACE, face, sides - 1, &format!("every face of a d{sides} would be rerolled"), problems);
    }
    for rule in find(resolution, "double|explode") {
        if is_blank(rule) {
            refuse_key(&POOL_FACE_RULE, rule, "needs the face that it starts from, or how low that may go", problems);
        } else if let Some(lowest) = rule.get("min").int() {
            at_least(&POOL_FACE_RULE, rule.get("from"), lowest, "that is the lowest that it may go", problems);
        }
    }
    let Some((easiest, hardest)) = target.get("min").int().zip(target.get("max").int()) else { return };
    if easiest > hardest {
        let message = format!("The easiest target, {easiest}, is above the hardest, {hardest}");
        problems.add(&POOL_TARGET_ORDER, target.get("min"), message);
    } else {
        let why = "it lies between the easiest target and the hardest";
        within(&POOL_TARGET_ORDER, target.get("default"), (easiest, hardest), why, problems);
    }
    for face in find(resolution, "cancel|botch/upTo") {
        at_most(&POOL_LOW_FACE, face, easiest - 1, &format!("a {easiest} can be a success"), problems);
    }
    at_least(&POOL_PAIRS_FACE, resolution.at("pairs/from"), hardest, "that is the hardest target", problems);
}

fn groups(groups: Node<'_>, problems: &mut Problems) {
    let (sources, mut names) = (find(groups, "*/from"), FxHashSet::default());
    if !sources.is_empty() && !sources.iter().any(|source| says(*source, "skill")) {
        problems.add(&POOL_GROUPS, groups, "One of the groups must take its dice from the skill");
    }
    let same_names =
        find(groups, "*/label").into_iter().filter(|name| name.str().is_some_and(|name| !names.insert(name.trim())));
    for repeat in repeated(sources).into_iter().chain(same_names) {
        problems.add(&POOL_GROUPS, repeat, format!("Another group has {} already", shown(repeat)));
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "base": "pool", "RS/pool": {"min": 1, "max": 5}, "RS/target": {"default": 5, "min": 4, "max": 6} };
    "pool-size" at "RS/pool/min": { "RS/pool/min": 6 } => { "RS/pool/min": 5 };
    "pool-face" at "RS/explode/from": { "RS/explode/from": 7 } => { "RS/explode/from": 6 };
    "pool-target-order" at "RS/target/default": { "RS/target/default": 3 } => { "RS/target/min": 3 };
    "pool-target-order" at "RS/target/min": { "RS/target/max": 3 } => { "RS/target/max": 5 };
    "pool-face-rule" at "RS/double": { "RS/double": {} } => { "RS/double/min": 5 };
    "pool-face-rule" at "RS/double/from": { "RS/double": {"from": 5, "min": 6} } => { "RS/double/min": 5 };
    "pool-low-face" at "RS/botch/upTo": { "RS/botch/upTo": 4 } => { "RS/botch/upTo": 3 };
    "pool-reroll-face" at "RS/reroll/0/upTo": { "RS/reroll": [{"id": "again", "upTo": 6, "mode": "once"}] } => { "RS/reroll/0/upTo": 5 };
    "pool-pairs-face" at "RS/pairs/from": { "RS/pairs": {"from": 5, "successes": 4} } => { "RS/target/max": 5 };
    "pool-hunger" at "RS/hunger/max": { "RS/hunger": {"label": "Hunger", "max": 6} } => { "RS/pool": null };
    "pool-stance-twice" at "RS/stances/0/skills/1": { "RS/stances": [{"id": "calm", "label": "Calm", "count": "below", "skills": ["fighting", "fighting"]}] }
        => { "RS/stances/0/skills/1": "noticing" };
    "pool-groups" at "RS/groups": { "RS/groups": [{"id": "base", "label": "Base", "from": "ability"}] } => { "RS/groups/0/from": "skill" };
    "pool-groups" at "RS/groups/1/label": { "RS/groups": [{"id": "a", "label": "Base", "from": "skill"}, {"id": "b", "label": "Base ", "from": "gear"}] }
        => { "RS/groups/1/label": "base" };
    "pool-rules-clash" at "RS/push": { "RS/push": {}, "RS/explode/from": 6 } => { "RS/explode": null };
    "pool-unreachable" at "RS/exceptional/successes": { "RS/exceptional/successes": 9 } => { "RS/pairs": {"from": 6, "successes": 4} };
    "pool-unreachable" at "RS/difficultyLadder/0/successes": { "RS/difficultyLadder/0/successes": 20, "RS/double/from": 6 } => { "RS/explode/from": 6 };
};
