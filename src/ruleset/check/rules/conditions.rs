//! What conditions do in a fight, where that differs from what an item's effect may do.

use rustc_hash::FxHashSet;

use super::RuleCx;
use crate::{
    document::{Change, Node},
    ruleset::schema::id_kinds,
    shape::{Problems, Safety, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error CONDITION_DESCRIBED_TWICE "condition-described-twice" "All that a condition does in a fight goes in one entry of `combat.conditions`.";
    Error CONDITION_NAMES_ITSELF "condition-names-itself" "A condition cannot count as, bring along or suppress itself.";
    Error CONDITION_KIND_CLASH "condition-kind-clash" "An immunity may name a condition or a kind of condition, so no kind may have a condition's id.";
    Error CONDITION_POOL_DICE "condition-pool-dice" "Where a fight counts successes or symbols, a condition changes the number of dice with `flat`. It cannot add dice of its own.";
    Error CONDITION_LIGHT "condition-light" "A condition can shed light only in a ruleset whose fights have darkness, under `combat.sight.darkness`.";
    Error CONDITION_ABSORBS "condition-absorbs" "Charges and a lifetime belong to an item. A condition that absorbs has neither.";
}

pub fn check(cx: RuleCx<'_>, problems: &mut Problems) {
    let (combat, mut described) = (cx.ruleset.at("combat"), FxHashSet::default());
    for entry in combat.get("conditions").items().filter(|entry| entry.is_object()) {
        let name = entry.get("condition");
        if name.str().is_some_and(|id| !described.insert(id)) {
            problems.add(
                &CONDITION_DESCRIBED_TWICE,
                name,
                format!("What {} does is said further up already", shown(name)),
            );
        }
        names_itself(entry, problems);
        super::item::condition_effect(cx, entry, problems);
        for kind in entry.get("kinds").items() {
            if kind.str().is_some_and(|id| cx.names.find(&id_kinds::CONDITION, id).is_some()) {
                problems.add(
                    &CONDITION_KIND_CLASH,
                    kind,
                    format!("{} is a condition, so it cannot be a kind too", shown(kind)),
                );
            }
        }
        if entry.has("light") && !combat.at("sight/darkness").exists() {
            let message = "Fights in this ruleset have no darkness to light";
            problems.add(&CONDITION_LIGHT, entry.get("light"), message).fix_by_removing(Safety::Guess);
        }
        for node in ["absorbs/charges", "absorbs/lifetime"].into_iter().filter_map(|path| entry.at(path).present()) {
            problems.add(&CONDITION_ABSORBS, node, "Only an item can have this").fix_by_removing(Safety::Guess);
        }
    }
    if cx.ruleset.fights_with_any_pool() {
        let holders = combat.get("conditions").items().chain(combat.get("levels").items());
        for dice in holders
            .flat_map(|holder| holder.get("modifiers").items())
            .filter_map(|modifier| modifier.get("dice").present())
        {
            problems.add(&CONDITION_POOL_DICE, dice, "In this kind of fight, use a flat number of dice instead");
        }
    }
}

fn names_itself(entry: Node<'_>, problems: &mut Problems) {
    let Some(own) = entry.get("condition").str() else { return };
    for key in ["countsAs", "alsoApplies", "suppresses"] {
        let list = entry.get(key);
        if let Some(member) = list.items().find(|member| member.str() == Some(own)) {
            let node = if key == "suppresses" { list } else { member };
            let problem =
                problems.add(&CONDITION_NAMES_ITSELF, node, format!("{} is this very condition", shown(member)));
            let removed = if list.len() == 1 { list } else { member };
            problem.fix(Safety::Guess, "Remove it", [Change::Remove(removed.address())]);
        }
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "condition-described-twice" at "combat/conditions/1/condition": { "combat/conditions/-": {"condition": "dazed"} } => { "K": null };
    "condition-names-itself" at "K/countsAs/0": { "sheet/live/conditions/-": {"id": "slow", "label": "Slow"}, "K/countsAs": ["dazed"] } => { "K/countsAs/0": "slow" };
    "condition-names-itself" at "K/suppresses": { "sheet/live/conditions/-": {"id": "slow", "label": "Slow"}, "K/suppresses": ["slow", "dazed"] } => { "K/suppresses/1": null };
    "condition-kind-clash" at "K/kinds/0": { "K/kinds": ["dazed"] } => { "K/kinds/0": "mental" };
    "condition-pool-dice" at "K/modifiers/0/dice": { "base": "pool", "K/modifiers/0": {"to": "saves", "dice": "1d4"} } => { "base": "sum" };
    "condition-light" at "K/light": { "K/light": {"bright": 2, "dim": 2} } => { "combat/sight/darkness": {} };
    "condition-absorbs" at "K/absorbs/lifetime": { "K/absorbs": {"catalogs": ["goods"], "maxLevel": 1, "lifetime": 5} } => { "K/absorbs/lifetime": null };
};
