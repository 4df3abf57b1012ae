//! Conditions that a use, a blow or a creature's action puts on its target, and how long they last.

use serde_json::json;

use super::fixes::{OfferFix, add_with_removal};
#[cfg(test)]
use super::testing;
use crate::{
    document::{Change, Node},
    ruleset::{
        check::rules::{
            RuleCx,
            lookup::{dice, has_any},
        },
        schema::id_kinds,
    },
    shape::{Problems, codes::declare_codes},
    text::words::{quoted, shown},
};

declare_codes! {
    Error APPLIED_UNTIL_SAVE "applied-until-save" "A condition that lasts until a save must say which save, and when it is rolled, in `saveEnds`.";
    Error APPLIED_LASTS_DAYS "applied-lasts-days" "A condition that lasts for days outlives the fight, so its `duration` must be `until-dispelled`.";
    Error APPLIED_ENDS_WITH "applied-ends-with" "`endsWith` ties a condition to another that is applied with it, so it must name a different condition of the same list.";
    Error APPLIED_ENDS_ITSELF "applied-ends-itself" "`endsOnTarget` lists the conditions that this one replaces, so it cannot hold this one.";
    Error DURATION_TWO_GROWTHS "duration-two-growths" "A duration grows by a fixed number of rounds for each step (`perStep`) or by a list (`bySteps`). Keep one of the two.";
    Error DURATION_TOO_LONG "duration-too-long" "`rounds` times the highest roll of `times` may be at most 14,400 rounds. For anything longer, use `until-dispelled` with `lastsDays`.";
    Error APPLIED_ESCAPE_CHECKS "applied-escape-checks" "The checks that can break free need a number to beat, in `escapeDc`.";
    Error APPLIED_ESCAPE_DC "applied-escape-dc" "A difficulty to break free needs a contest in `combat.contests` that escapes from this condition, and a fight that adds its dice up rather than counting a pool.";
    Error APPLIED_HARMS_PULLER "applied-harms-puller" "Only somebody who is inside something can be pulled out, so the condition's entry in `combat.conditions` must have `inside`.";
    Warning CONDITION_DOES_NOTHING "condition-does-nothing" "The condition is put on its target and the Game Master sees its name, but `combat.conditions` gives it no effect, so no roll changes. Say there what it does.";
}

const LONGEST: i64 = 14_400;

pub fn check(cx: RuleCx<'_>, usage: Node<'_>, problems: &mut Problems) {
    for list in [usage.get("applies"), usage.get("appliesSelf")] {
        end_together(cx, list, problems);
        if !usage.has("outsideFight") {
            list.items().for_each(|applied| does_something(cx, applied, problems));
        }
    }
    usage.get("applies").items().for_each(|applied| in_a_fight(cx, applied, problems));
}

/// The rules that hold wherever a condition is applied.
pub fn anywhere(cx: RuleCx<'_>, applied: Node<'_>, problems: &mut Problems) {
    let (own, duration) = (applied.get("condition").str(), applied.get("duration"));
    if duration.str() == Some("until-save") && !applied.has("saveEnds") {
        let message = "This lasts until a save, and does not say which save or when";
        let problem = problems.add_under(&APPLIED_UNTIL_SAVE, applied, "saveEnds", message);
        // A save needs a difficulty, which whatever applies the condition gives.
        let source = applied.parent().and_then(Node::parent);
        let is_hard =
            |source: &Node<'_>| ["saveDifficulty", "sheetDifficulty", "save"].iter().any(|key| source.has(key));
        if let Some(source) = source.filter(is_hard)
            && let Some(save) = source.at("save/save").str().or(cx.first(&id_kinds::SAVE))
            && cx.names.accepts(&id_kinds::SAVE, save)
        {
            let change = Change::Set(problem.address.clone(), json!({ "save": save, "at": "turn-end" }));
            problem.or_change(format!("Roll {} at the end of each turn", quoted(save)), [change]);
        }
        problem.or_change("Let it last 3 rounds", [Change::Set(duration.address(), json!({ "rounds": 3 }))]);
    }
    if applied.has("lastsDays") && duration.exists() && duration.str() != Some("until-dispelled") {
        let message = "A condition that lasts for days must have the duration \"until-dispelled\"";
        add_with_removal(problems, &APPLIED_LASTS_DAYS, applied.get("lastsDays"), message).or_write(
            "Let it last until dispelled",
            applied,
            "duration",
            "until-dispelled",
        );
    }
    if own.is_some() && applied.get("endsWith").str() == own {
        add_with_removal(problems, &APPLIED_ENDS_WITH, applied.get("endsWith"), "A condition cannot end with itself");
    }
    let replaced = applied.get("endsOnTarget");
    if let Some(itself) = replaced.items().find(|other| own.is_some() && other.str() == own) {
        let message = format!("{} would end itself as soon as it is applied", shown(itself));
        problems.add(&APPLIED_ENDS_ITSELF, replaced, message).or_remove(if replaced.len() == 1 {
            replaced
        } else {
            itself
        });
    }
    if duration.has("perStep") && duration.has("bySteps") {
        let message = "This grows both by \"perStep\" and by \"bySteps\". Keep one of the two";
        add_with_removal(problems, &DURATION_TWO_GROWTHS, duration.get("bySteps"), message)
            .or_remove(duration.get("perStep"));
    }
    if let Some((times, rounds)) = dice(duration.get("times")).zip(duration.get("rounds").int())
        && rounds.saturating_mul(times.max()) > LONGEST
    {
        let message = format!("{rounds} rounds times {times} can pass the longest allowed, {LONGEST} rounds");
        add_with_removal(problems, &DURATION_TOO_LONG, duration.get("times"), message);
    }
}

/// Each `endsWith` of a list must name another member of it.
pub fn end_together(cx: RuleCx<'_>, list: Node<'_>, problems: &mut Problems) {
    let conditions = list.items().map(|applied| applied.get("condition"));
    // Without fight rules, an unknown condition in an attack is no error of its own.
    let is_sound = |condition: Node<'_>| cx.known_condition(condition).is_some() || !cx.fight().exists();
    for partner in list.items().map(|applied| applied.get("endsWith")).filter(|partner| partner.str().is_some()) {
        if conditions.clone().all(|condition| is_sound(condition) && condition.str() != partner.str()) {
            let message = format!("This ends with {}, which is not applied along with it", shown(partner));
            add_with_removal(problems, &APPLIED_ENDS_WITH, partner, message);
        }
    }
}

/// The rules on breaking free, which lean on the fight's own.
pub fn in_a_fight(cx: RuleCx<'_>, applied: Node<'_>, problems: &mut Problems) {
    let (difficulty, checks) = (applied.get("escapeDc"), applied.get("escapeChecks"));
    if checks.exists() && !difficulty.exists() {
        add_with_removal(
            problems,
            &APPLIED_ESCAPE_CHECKS,
            checks,
            "These checks break free, and there is no \"escapeDc\" to beat",
        );
    }
    let Some(condition) = cx.known_condition(applied.get("condition")) else { return };
    let names_it = |node: Node<'_>| node.str() == Some(condition) || node.strs().any(|id| id == condition);
    let escapes =
        |it: Node<'_>| names_it(it.at("from/holding")) || (names_it(it.get("targetHolds")) && it.has("pulls"));
    if difficulty.exists() && (cx.ruleset.fights_with_any_pool() || !cx.fight().get("contests").items().any(escapes)) {
        let message = match cx.ruleset.fights_with_any_pool() {
            true => "A pool fight has no difficulty to break free".to_owned(),
            false => {
                format!("No contest of the fight rules breaks free of {} (\"combat.contests\")", quoted(condition))
            }
        };
        let removals =
            [difficulty, checks].into_iter().filter_map(Node::present).map(|it| Change::Remove(it.address()));
        problems
            .add(&APPLIED_ESCAPE_DC, difficulty, message)
            .or_change("Remove the escape", removals.collect::<Vec<_>>());
    }
    if applied.has("harmsPuller") && !cx.ruleset.fight_rules(condition).has("inside") {
        let message =
            format!("{} does not put its holder inside anything, so nobody pulls them out", quoted(condition));
        add_with_removal(problems, &APPLIED_HARMS_PULLER, applied.get("harmsPuller"), message);
    }
}

/// Warns of a condition that has no effect, either in the fight rules or where it is applied.
pub fn does_something(cx: RuleCx<'_>, applied: Node<'_>, problems: &mut Problems) {
    let name = applied.get("condition");
    if has_any(applied, &["raisesMax", "harmsPerCostStep", "destroysUpTo"])
        || has_any(applied.get("saveEnds"), &["harmsOnFail", "failures"])
    {
        return;
    }
    let Some(condition) = cx.known_condition(name).filter(|_| cx.fight().exists()) else { return };
    if !cx.ruleset.has_fight_effect(condition) {
        let label = quoted(cx.ruleset.label(&id_kinds::CONDITION, condition));
        problems.add(
            &CONDITION_DOES_NOTHING,
            name,
            format!("{label} has no effect in a fight. Say what it does, under Combat"),
        );
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "U": { "kind": "debuff", "free": true, "applies": [{ "condition": "dazed", "duration": { "rounds": 2 } }] } };
    "applied-until-save" at "U/applies/0/saveEnds": { "U/saveDifficulty": 9, "U/applies/0/duration": "until-save" }
        => { "U/applies/0/saveEnds": { "save": "endurance", "at": "turn-end" } };
    "applied-until-save" at "AC/applies/0/saveEnds": { "AC/applies": [{ "condition": "dazed", "duration": "until-save" }] }
        => { "AC/applies/0/duration": "instant" };
    "applied-lasts-days" at "U/applies/0/lastsDays": { "U/applies/0/lastsDays": "midnight" } => { "U/applies/0/duration": "until-dispelled" };
    "applied-ends-with" at "U/applies/0/endsWith": { "U/applies/0/endsWith": "dazed" } => { "U/applies/0/endsWith": null };
    "applied-ends-with" at "U/applies/0/endsWith": { "sheet/live/conditions/-": { "id": "sick", "label": "Sick" }, "U/applies/0/endsWith": "sick" }
        => { "U/applies/-": { "condition": "sick", "duration": "instant" } };
    "applied-ends-with" at "A/slay/0/saved/0/endsWith": {
        "combat": null, "catalogs/1": null, "A": { "budget": "any", "damage": {}, "slay": [{
            "save": { "save": "any", "difficulty": 9 }, "saved": [{ "condition": "sick", "duration": "instant", "endsWith": "dazed" }]
        }] }
    } => { "A/slay/0/saved/0/endsWith": null };
    "applied-ends-itself" at "U/applies/0/endsOnTarget": { "U/applies/0/endsOnTarget": ["dazed"] }
        => { "sheet/live/conditions/-": { "id": "sick", "label": "Sick" }, "U/applies/0/endsOnTarget": ["sick"] };
    "duration-two-growths" at "U/applies/0/duration/bySteps": { "U/applies/0/duration": { "rounds": 1, "perStep": 1, "bySteps": [5] } }
        => { "U/applies/0/duration/perStep": null };
    "duration-too-long" at "U/applies/0/duration/times": { "U/applies/0/duration": { "rounds": 600, "times": "4d6+1" } }
        => { "U/applies/0/duration/times": "4d6" };
    "applied-escape-checks" at "U/applies/0/escapeChecks": {
        "combat/checks": [{ "id": "heave", "label": "Heave", "value": { "const": 1 } }], "U/applies/0/escapeChecks": ["heave"]
    } => { "U/applies/0/escapeChecks": null };
    "applied-escape-dc" at "U/applies/0/escapeDc": { "U/applies/0/escapeDc": 12 }
        => { "combat/contests": [{ "id": "shake", "label": "Shake it off", "budget": "action", "from": { "holding": "dazed" } }] };
    "applied-escape-dc" at "AC/applies/0/escapeDc": { "AC/applies": [{ "condition": "dazed", "duration": "instant", "escapeDc": 12 }] }
        => { "K/inside": {}, "combat/contests": [{ "id": "haul", "label": "Haul out", "budget": "action", "targetHolds": "dazed", "pulls": true }] };
    "applied-harms-puller" at "U/applies/0/harmsPuller": { "U/applies/0/harmsPuller": { "flat": 2 } } => { "K/inside": {} };
    "condition-does-nothing" at "U/applies/0/condition": { "combat/conditions": null } => { "U/applies/0/raisesMax": { "flat": 5 } };
    "condition-does-nothing" at "U/applies/0/condition": { "K": { "condition": "dazed", "effects": [] } } => { "K/effects/-": "cannot-react" };
};
