//! A creature and its actions.

use super::{RuleCx, actions, combat::health_kind, fight_needs, ids, lookup::find, sheet_values};
use crate::{
    document::{Change, Node},
    ruleset::model::{Ruleset, range_of},
    shape::{Problems, Safety, codes::declare_codes},
    text::words::{quoted, shown},
};

declare_codes! {
    Error CREATURE_NEEDS_NUMBER "creature-needs-number" "A creature without a `sheet` gives its own health, defense and initiative modifier.";
    Error CREATURE_SHEET_AND_NUMBER "creature-sheet-and-number" "A creature with a `sheet` gets its numbers from it, as a character does, and cannot give them again.";
    Error CREATURE_NO_ACTION "creature-no-action" "A creature without a `sheet` needs something to do: an action, spellcasting, or carrying a rider.";
    Error CREATURE_SOAK "creature-soak" "A creature can soak harm only in a fight that has soaking, and only kinds of harm that the health track has.";
    Error ACTION_POOL_DIE "action-pool-die" "In a dice-pool fight, damage is rolled with the ruleset's own die.";
    Error ACTION_LONG_RANGE "action-long-range" "An action's long range cannot be shorter than its normal range.";
    Error ACTION_SAVE_DIFFICULTY "action-save-difficulty" "A condition that a save ends needs a difficulty, from either the action's `save` or its `saveDifficulty`, never both.";
    Error ACTION_APPLIES_WHEN "action-applies-when" "A condition that a creature applies cannot depend on a sheet value.";
    Warning ACTION_IDLE "action-idle" "The action spends its budget and does nothing: it has no damage, save or condition.";
    Warning CREATURE_OFF_BOARD "creature-off-board" "Fights have a board, and the creature has no speed to move on it.";
    Warning CREATURE_SCORE_RANGE "creature-score-range" "The creature's ability score lies outside the limits that the sheet gives that ability.";
    Note CREATURE_OFF_TIER "creature-off-tier" "The creature's health lies outside the range of its threat tier, so the Game Master may misjudge how hard a fight with it is.";
    Note CREATURE_DISTANCE_UNUSED "creature-distance-unused" "Without `combat.distance` a fight has no board, so a creature's speed, reach and range play no part.";
}

const NEEDED: [&str; 3] = ["health", "defense", "initiativeModifier"];
const FROM_SHEET: [&str; 6] = ["speed", "abilities", "saves", "checks", "soak", "hardness"];

pub fn check(cx: RuleCx<'_>, creature: Node<'_>, problems: &mut Problems) {
    let actions = creature.get("actions");
    if !creature.is_object() {
        return;
    }
    if creature.has("sheet") {
        for node in NEEDED.iter().chain(&FROM_SHEET).filter_map(|key| creature.get(key).present()) {
            problems
                .add(&CREATURE_SHEET_AND_NUMBER, node, "This comes from the creature's sheet")
                .fix_by_removing(Safety::Guess);
        }
    } else {
        plain(cx.ruleset, creature, problems);
        soak(cx.ruleset, creature.get("soak"), problems);
    }
    sheet_values::creature(cx.ruleset, creature.get("sheet"), problems);
    fight_needs::creature(cx.ruleset, creature, problems);
    actions::check(creature, problems);
    ids::unique(actions, &ids::BASIC_DUPLICATE_ID, problems);
    actions.items().filter(|member| member.is_object()).for_each(|member| action(cx, member, problems));
    let distances = actions.items().flat_map(|action| [action.get("reach"), action.get("range")]);
    let first = std::iter::once(creature.get("speed")).chain(distances).find(|node| node.exists());
    if let Some(node) = first.filter(|_| !cx.ruleset.at("combat/distance").exists()) {
        problems.add(&CREATURE_DISTANCE_UNUSED, node, "Fights have no board, so distances play no part");
    }
}

fn plain(ruleset: Ruleset<'_>, creature: Node<'_>, problems: &mut Problems) {
    let tier = ruleset.threat_tiers().by_id(creature.get("tier").str().unwrap_or_default());
    for key in NEEDED.into_iter().filter(|key| !creature.has(key)) {
        let problem = problems.add_under(
            &CREATURE_NEEDS_NUMBER,
            creature,
            key,
            format!("A creature with no sheet needs \"{key}\""),
        );
        let usual = tier.get(key).int().or(tier.get(key).nth(0).int()).or((key == "initiativeModifier").then_some(0));
        if let Some(value) = usual {
            problem.fix_by_setting(Safety::Guess, value);
        }
    }
    if creature.get("actions").is_empty() && !creature.has("spellcasting") && !creature.has("mountCarries") {
        problems.add_under(&CREATURE_NO_ACTION, creature, "actions", "This creature needs at least one action");
    }
    if ruleset.at("combat/distance").exists() && !creature.has("speed") {
        problems.add_under(
            &CREATURE_OFF_BOARD,
            creature,
            "speed",
            "With no speed, this creature cannot move in a fight",
        );
    }
    let (health, range) = (creature.get("health"), tier.get("health"));
    if let (Some(own), Some(low), Some(high)) = (health.int(), range.nth(0).int(), range.nth(1).int())
        && low <= high
        && !(low..=high).contains(&own)
    {
        let message = format!("Creatures of the tier {} have {low} to {high} health, not {own}", shown(tier.get("id")));
        problems.add(&CREATURE_OFF_TIER, health, message);
    }
    for (id, score) in creature.get("abilities").members() {
        let limits = range_of(ruleset.abilities().by_id(id));
        if score.num().zip(limits).is_some_and(|(score, (min, max))| score < min || score > max) {
            problems.add(
                &CREATURE_SCORE_RANGE,
                score,
                format!("{} is outside the limits of {}", shown(score), quoted(id)),
            );
        }
    }
}

fn soak(ruleset: Ruleset<'_>, soak: Node<'_>, problems: &mut Problems) {
    let has_soaking = match ruleset.at("combat/kind").str() {
        Some("dice-pool") => ruleset.at("combat/pool/soak").exists(),
        Some("symbol-pool") => ruleset.at("combat/symbols/soak").exists(),
        _ => false,
    };
    if soak.exists() && !has_soaking {
        problems.add(&CREATURE_SOAK, soak, "Fights in this ruleset have no soaking").fix_by_removing(Safety::Guess);
    } else {
        soak.get("byKind")
            .members()
            .for_each(|(kind, node)| health_kind(ruleset, kind, node, &CREATURE_SOAK, problems));
    }
}

fn action(cx: RuleCx<'_>, action: Node<'_>, problems: &mut Problems) {
    let (damage, applies, long) = (action.get("damage"), action.get("applies"), action.at("range/long"));
    super::item::action_applies(cx, applies, problems);
    fight_needs::pool_dice(cx.ruleset, find(damage, "plus|alternatives/*/dice dice"), &ACTION_POOL_DIE, problems);
    if long.num().zip(action.at("range/normal").num()).is_some_and(|(long, normal)| long < normal) {
        let message = format!("The long range, {}, is shorter than the normal one", shown(long));
        problems.add(&ACTION_LONG_RANGE, long, message).fix_by_removing(Safety::Guess);
    }
    match (action.has("save"), action.has("saveDifficulty")) {
        (true, true) => {
            let message = "The action's save has a difficulty already";
            problems.add(&ACTION_SAVE_DIFFICULTY, action.get("saveDifficulty"), message).fix_by_removing(Safety::Guess);
        }
        (false, false) if applies.items().any(|applied| applied.has("saveEnds")) => {
            problems.add_under(
                &ACTION_SAVE_DIFFICULTY,
                action,
                "saveDifficulty",
                "A save ends what this applies, so it needs a difficulty",
            );
        }
        _ => {}
    }
    for when in applies.items().filter_map(|applied| applied.get("when").present()) {
        let problem = problems.add(&ACTION_APPLIES_WHEN, when, "A creature's action cannot read a sheet value here");
        problem.fix(Safety::Guess, "Always apply it", [Change::Remove(when.address())]);
    }
    if action.members().all(|(key, _)| ["id", "name", "budget"].contains(&key)) {
        problems.add(&ACTION_IDLE, action, "This action does nothing. Give it damage, a save or a condition");
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "creature-needs-number" at "CR/health": { "CR/health": null, "CR/defense": null, "CR/initiativeModifier": null, "CR/speed": null } => { "CR/sheet": {} };
    "creature-sheet-and-number" at "CR/speed": { "CR/sheet": {} } => { "CR/sheet": null };
    "creature-no-action" at "CR/actions": { "CR/actions": [] } => { "CR/mountCarries": {} };
    "creature-soak" at "CR/soak": { "base": "pool", "CR/soak": {"all": 1} } => { "combat/pool/soak": {"roll": false, "all": {"const": 0}} };
    "basic-duplicate-id" at "CR/actions/1/id": { "CR/actions/-": {"id": "knife", "name": "K", "budget": "action", "toHit": 1} } => { "AC/id": "club" };
    "action-pool-die" at "AC/damage/dice": { "base": "pool", "AC/damage/dice": "2d8+1" } => { "base": "sum" };
    "action-long-range" at "AC/range/long": { "AC/range": {"normal": 6, "long": 4} } => { "AC/range/long": 6 };
    "action-save-difficulty" at "AC/saveDifficulty": {
        "AC/applies": [{"condition": "dazed", "duration": "until-save", "saveEnds": {"save": "endurance", "at": "turn-end"}}]
    } => { "AC/saveDifficulty": 11 };
    "action-save-difficulty" at "AC/saveDifficulty": { "AC/saveDifficulty": 11, "AC/save": {"save": "endurance", "difficulty": 9, "onSuccess": "half"} } => { "AC/saveDifficulty": null };
    "action-applies-when" at "AC/applies/0/when": {
        "AC/applies": [{"condition": "dazed", "duration": "instant", "when": {"value": {"const": 1}, "atLeast": 1}}]
    } => { "AC/applies/0/when": null };
    "action-idle" at "AC": { "AC": {"id": "wait", "name": "Wait", "budget": "action"} } => { "AC/damage": {"flat": 1} };
    "creature-off-board" at "CR/speed": { "CR/speed": null } => { "CR/speed": 0 };
    "creature-score-range" at "CR/abilities/might": { "CR/abilities": {"might": 6} } => { "CR/abilities/might": 5 };
    "creature-off-tier" at "CR/health": { "CR/health": 13 } => { "CR/health": 12 };
    "creature-distance-unused" at "CR/speed": { "combat/distance": null } => { "CR/speed": null, "AC/reach": null };
};
