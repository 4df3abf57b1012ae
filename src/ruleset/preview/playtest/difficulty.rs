//! A blank character's chance at each step of a difficulty ladder.

use super::roll::{Lean, totals_against};
use crate::{
    document::Node,
    ruleset::{
        model::{Ruleset, label_of},
        preview::sheet::Sheet,
    },
};

/// The rules of a roll that the chances leave out, by their keys in `resolution`.
const LEFT_OUT: [(&str, &str); 12] = [
    ("openEnded", "open-ended rolls"),
    ("unmodified", "unmodified faces"),
    ("plotDie", "the plot die"),
    ("duality", "ties between the two dice"),
    ("naturalTotal", "critical totals"),
    ("botch", "botches"),
    ("pairs", "pairs"),
    ("stances", "stances"),
    ("exact", "exact hits"),
    ("push", "pushing"),
    ("target/from", "a target read from the sheet"),
    ("overrides", "the rules of particular skills"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LadderOdds {
    /// The label of the ability that is rolled: the first.
    pub ability: Option<String>,
    pub ranks: Vec<Rank>,
    pub steps: Vec<StepOdds>,
    pub left_out: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rank {
    pub label: String,
    /// What is added to the roll, or for a pool how many dice are thrown.
    pub modifier: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StepOdds {
    /// Its place in the ladder.
    pub index: usize,
    pub label: String,
    /// The total or the number of successes that passes.
    pub needs: f64,
    /// For each rank.
    pub chances: Vec<f64>,
}

/// `None` unless checks are summed or pooled, with dice small enough to go through.
pub fn ladder_odds(ruleset: Ruleset<'_>, ladder: Node<'_>) -> Option<LadderOdds> {
    let (sheet, resolution, ability) = (Sheet::blank(ruleset), ruleset.resolution(), ruleset.abilities().nth(0));
    let from_ability = ability.get("id").str().map_or(0.0, |id| sheet.modifier(id));
    let rank = |tier| Rank { label: label_of(tier).to_owned(), modifier: from_ability + sheet.training(tier) };
    let ranks: Vec<Rank> = resolution.get("proficiencyTiers").items().take(12).map(rank).collect();
    let mut steps = Vec::new();
    for (index, step) in ladder.items().take(12).enumerate() {
        let Some(needs) = step.get(if ruleset.rolls_pools() { "successes" } else { "dc" }).num() else { continue };
        let chance = |rank: &Rank| {
            Some(totals_against(&sheet, rank.modifier, Lean::default(), step.get("target").int())?.at_least(needs))
        };
        let chances = ranks.iter().map(chance).collect::<Option<_>>()?;
        steps.push(StepOdds { index, label: label_of(step).to_owned(), needs, chances });
    }
    let has_naturals = resolution.at("naturals/check").str().is_some_and(|policy| policy != "none");
    let rules = LEFT_OUT.into_iter().filter(|(path, _)| resolution.at(path).exists()).map(|(_, rule)| rule);
    let left_out = has_naturals.then_some("natural rolls").into_iter().chain(rules).collect();
    Some(LadderOdds { ability: ability.present().map(|it| label_of(it).to_owned()), ranks, steps, left_out })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::check::rules::testing::document;

    fn chances(patch: &str) -> Vec<Vec<f64>> {
        let document = document(patch);
        let ruleset = Ruleset::new(&document);
        let odds = ladder_odds(ruleset, ruleset.at("resolution/difficultyLadder")).unwrap();
        let rounded = |chance: &f64| (chance * 1e4).round() / 1e4;
        odds.steps.iter().map(|step| step.chances.iter().map(rounded).collect()).collect()
    }

    const RANKS: &str =
        r#""resolution/proficiencyTiers": [{"id": "no", "label": "No"}, {"id": "yes", "label": "Yes", "flat": 2}]"#;

    #[test]
    fn a_score_of_14_on_a_d20_passes_15_on_13_or_more() {
        let d20 = r#""resolution/dice": {"count": 1, "sides": 20}, "resolution/abilityModifier": {"op": "floorHalfMinusTen"},
            "sheet/abilities/0/max": 20, "sheet/abilities/0/default": 14, "resolution/difficultyLadder": [{"label": "Hard", "dc": 15}]"#;
        assert_eq!(chances(&format!("{{{RANKS}, {d20}}}")), [[0.4, 0.5]]);
    }

    #[test]
    fn dice_with_their_own_faces_count_by_those() {
        let fudge = r#""resolution/dice": {"count": 2, "sides": 3, "faces": [-1, 0, 1]}, "sheet/abilities/0/default": 0,
            "resolution/difficultyLadder": [{"label": "Good", "dc": 2}]"#;
        assert_eq!(chances(&format!("{{{RANKS}, {fudge}}}")), [[0.1111, 0.6667]]);
    }

    #[test]
    fn a_step_of_a_pool_may_have_its_own_target() {
        let pool = r#""base": "pool", "resolution/die": {"sides": 10}, "resolution/target": {"default": 6, "min": 2, "max": 10},
            "resolution/double": null, "resolution/explode": null, "resolution/cancel": null, "sheet/abilities/0/default": 1,
            "resolution/difficultyLadder": [{"label": "Easy", "successes": 1}, {"label": "Grim", "successes": 1, "target": 10}]"#;
        assert_eq!(chances(&format!("{{{RANKS}, {pool}}}")), [[0.5, 0.875], [0.1, 0.271]]);
    }
}
