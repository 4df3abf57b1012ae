//! The smaller blocks about fights: initiative as a resource, the encounter budget, creature tags and `battle`.

use super::{
    RuleCx,
    combat::starts_down,
    ids,
    lookup::{above, find, named, repeated},
    reports::{at_least, refuse_key},
};
use crate::{
    document::Node,
    ruleset::model::Ruleset,
    shape::{Problems, codes::declare_codes},
    text::words::{counted, shown},
};

declare_codes! {
    Error INITIATIVE_RESOURCE "initiative-resource" "Initiative that is gained and spent is rolled as a pool, once a fight. Some style takes it, each style has its own id, the base lies above a crash, and a miss never gains any.";
    Error THREAT_BUDGET_TABLE "threat-budget-table" "The rows of an encounter budget rise, each gives one number for every step, and each setting of the game names one of the steps.";
    Error CREATURE_TAGS_NEEDED "creature-tags-needed" "A character's creature tags can be read from a field only if there are tags to have.";
    Error BATTLE_POOLS "battle-pools" "In `battle`, health starts with something to lose, and health, energy and each level of spell slots have a pool of their own.";
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    initiative_resource(ruleset.at("combat/initiative"), problems);
    encounter_budget(ruleset.at("combat/threat/budget"), problems);
    let types = ruleset.at("combat/creatureTypes");
    if !types.has("tags") {
        refuse_key(&CREATURE_TAGS_NEEDED, types.get("tagsFrom"), "needs creature tags to be declared", problems);
    }
    battle(ruleset, problems);
}

fn initiative_resource(initiative: Node<'_>, problems: &mut Problems) {
    let (resource, code) = (initiative.get("resource"), &INITIATIVE_RESOURCE);
    if !resource.is_object() {
        return;
    }
    if !initiative.has("pool") {
        refuse_key(code, resource, "needs initiative to be rolled as a pool", problems);
    }
    refuse_key(code, initiative.get("each"), "has no place where initiative is kept from round to round", problems);
    let styles = resource.get("styles");
    if !styles.is_empty() && !styles.items().any(|style| style.has("takes")) {
        problems.add(code, styles, "At least one style must take initiative");
    }
    ids::unique(styles, code, problems);
    if resource.has("crash") {
        let crash = resource.at("crash/at").int().unwrap_or(0);
        at_least(code, resource.get("base"), crash + 1, &format!("a fighter crashes at {crash}"), problems);
    }
    for loss in find(styles, "*/spends/onMiss/*").into_iter().map(|step| step.nth(1)) {
        if loss.num().is_some_and(|loss| loss < 0.0) {
            problems.add(code, loss, format!("A miss cannot lose {} initiative", shown(loss)));
        }
    }
}

fn encounter_budget(budget: Node<'_>, problems: &mut Problems) {
    let (steps, code) = (budget.get("steps"), &THREAT_BUDGET_TABLE);
    ids::unique(steps, code, problems);
    for column in ["byLevel/*/level", "crowd/*/from"] {
        for pair in
            find(budget, column).windows(2).filter(|pair| pair[0].num().is_some() && above(pair[1], pair[0]).is_none())
        {
            problems.add(
                code,
                pair[1],
                format!("Rows must rise, but {} comes after {}", shown(pair[1]), shown(pair[0])),
            );
        }
    }
    for worth in find(budget, "byLevel/*/worth").into_iter().filter(|worth| worth.len() != steps.len()) {
        problems.add(
            code,
            worth,
            format!("This has {} for {}", counted(worth.len(), "number"), counted(steps.len(), "step")),
        );
    }
    for name in find(budget, "forGame/*").into_iter().filter(|name| !named(steps, *name).exists()) {
        problems.add(code, name, format!("The budget has no step {}", shown(name)));
    }
}

fn battle(ruleset: Ruleset<'_>, problems: &mut Problems) {
    let battle = ruleset.at("battle");
    starts_down(ruleset, battle.get("health"), &BATTLE_POOLS, problems);
    for pool in repeated(find(battle, "health|energy/pool slots/*/pool")) {
        problems.add(&BATTLE_POOLS, pool, format!("The pool {} has another use here already", shown(pool)));
    }
    for level in repeated(find(battle, "slots/*/level")) {
        problems.add(&BATTLE_POOLS, level, format!("Level {} has its slots already", shown(level)));
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    given { "sheet/live/pools/-": {"id": "mana", "label": "Mana", "max": {"const": 3}} };
    "initiative-resource" at "combat/initiative/resource/base": {
        "base": "pool", "combat/initiative": {"pool": {"const": 2}, "resource": {"base": 0, "crash": {}, "styles": [{"id": "a", "label": "A", "takes": {}}]}}
    } => { "combat/initiative/resource/crash/at": -1 };
    "threat-budget-table" at "combat/threat/budget/byLevel/0/worth": { "base": "budget", "combat/threat/budget/byLevel/0/worth": [1, 2] }
        => { "combat/threat/budget/steps/-": {"id": "hard", "label": "Hard"} };
    "threat-budget-table" at "combat/threat/budget/byLevel/1/level": { "base": "budget", "combat/threat/budget/byLevel/-": {"level": 1, "worth": [2]} }
        => { "combat/threat/budget/byLevel/1/level": 2 };
    "creature-tags-needed" at "combat/creatureTypes/tagsFrom": {
        "sheet/fields": [{"id": "kin", "label": "Kin", "type": "text", "maxLength": 9}], "combat/creatureTypes": {"types": [{"id": "beast", "label": "Beast"}], "tagsFrom": "kin"}
    } => { "combat/creatureTypes/tags": [{"id": "elf", "label": "Elf"}] };
    "battle-pools" at "battle/energy/pool": { "battle": {"health": {"pool": "health"}, "energy": {"pool": "health"}} } => { "battle/energy/pool": "mana" };
    "battle-pools" at "battle/health/pool": { "battle/health/pool": "mana", "sheet/live/pools/1/start": "empty" } => { "battle/health/pool": "health" };
};
