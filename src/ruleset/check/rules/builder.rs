//! The character builder's step for ability scores, which adding or changing an ability can break.

use super::RuleCx;
use crate::{
    document::Node,
    ruleset::model::{id_of, range_of},
    shape::{Problems, codes::declare_codes},
    text::words::{counted, numeral, quoted},
};

declare_codes! {
    Error BUILDER_SCORE_COUNT "builder-score-count" "The character builder hands out one score for each ability that is not computed. After adding or removing an ability, its standard array, rolls and point budget must still fit.";
    Error BUILDER_SCORE_RANGE "builder-score-range" "Every score that the character builder can hand out must lie within the limits of every ability it is for.";
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    let abilities = ruleset.abilities();
    for step in ruleset.at("sheet/builder/steps").items().filter(|step| step.get("kind").str() == Some("abilities")) {
        if abilities.is_empty() {
            problems.add(
                &BUILDER_SCORE_COUNT,
                step.get("kind"),
                "This step sets ability scores, and the sheet has none",
            );
            continue;
        }
        let listed = step.get("abilities");
        let is_set = |ability: &Node<'_>| {
            !ability.has("value") && (listed.is_empty() || listed.strs().any(|id| id == id_of(*ability)))
        };
        let scores: Vec<Node<'_>> = abilities.items().filter(is_set).collect();
        count(step.get("methods"), &scores, problems);
        range(step.get("methods"), &scores, problems);
    }
}

fn count(methods: Node<'_>, scores: &[Node<'_>], problems: &mut Problems) {
    let (array, groups, budget) = (methods.get("standardArray"), methods.get("rolls"), methods.at("pointBuy/budget"));
    let abilities = counted(scores.len(), "ability");
    if array.is_list() && array.len() != scores.len() {
        problems.add(
            &BUILDER_SCORE_COUNT,
            array,
            format!("This has {} for {abilities}", counted(array.len(), "score")),
        );
    }
    if !groups.is_empty() && groups.is_list() && groups.items().all(|group| group.get("abilities").is_list()) {
        let is_rolled = |id: &str| groups.items().any(|group| group.get("abilities").strs().any(|listed| listed == id));
        if let Some(left_out) = scores.iter().map(|score| id_of(*score)).find(|id| !is_rolled(id)) {
            problems.add(&BUILDER_SCORE_COUNT, groups, format!("No group here rolls {}", quoted(left_out)));
        }
    }
    let dearest = methods.at("pointBuy/costs").items().last().and_then(|row| row.nth(1).num());
    if let Some(most) = dearest.map(|cost| cost * scores.len() as f64).filter(|most| budget.num() > Some(*most)) {
        problems.add(
            &BUILDER_SCORE_COUNT,
            budget,
            format!("At most {} points can be spent on {abilities}", numeral(most)),
        );
    }
}

fn range(methods: Node<'_>, scores: &[Node<'_>], problems: &mut Problems) {
    let (roll, kept) = (methods.get("roll"), methods.at("roll/keep").num());
    let highest = kept.zip(roll.get("sides").num()).map(|(kept, sides)| kept * sides);
    let fixed = methods.get("standardArray").items().map(|score| (score, [score.num(), None]));
    let bought = methods.at("pointBuy/costs").items().map(|row| (row, [row.nth(0).num(), None]));
    for (node, given) in fixed.chain(bought).chain([(roll, [kept, highest])]) {
        let refusing = |value: f64| {
            let is_outside = |score: &&Node<'_>| range_of(**score).is_some_and(|(min, max)| value < min || value > max);
            scores.iter().find(is_outside).map(|score| (value, id_of(*score)))
        };
        if let Some((value, ability)) = given.into_iter().flatten().find_map(refusing) {
            let message =
                format!("This can give {}, which is outside the limits of {}", numeral(value), quoted(ability));
            problems.add(&BUILDER_SCORE_RANGE, node, message);
        }
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "builder-score-count" at "sheet/builder/steps/0/methods/standardArray": {
        "sheet/builder/steps": [{"kind": "abilities", "methods": {"standardArray": [2, 1]}}]
    } => { "sheet/abilities/2/value": [{"const": 1}] };
    "builder-score-count" at "sheet/builder/steps/0/methods/pointBuy/budget": {
        "sheet/builder/steps": [{"kind": "abilities", "methods": {"pointBuy": {"budget": 7, "costs": [[0, 0], [1, 2]]}}}]
    } => { "sheet/builder/steps/0/methods/pointBuy/budget": 6 };
    "builder-score-range" at "sheet/builder/steps/0/methods/roll": {
        "sheet/builder/steps": [{"kind": "abilities", "abilities": ["mind"], "methods": {"roll": {"keep": 2, "sides": 3}}}]
    } => { "sheet/abilities/2/max": 6 };
};
