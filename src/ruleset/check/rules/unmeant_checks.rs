//! Ways of rolling checks that the Engine accepts, and that no author means.

use super::{RuleCx, lookup::folded};
use crate::{
    document::{Change, Node},
    ruleset::{
        model::{Ruleset, label_of},
        schema::paths,
    },
    shape::{Problems, Safety, codes::declare_codes},
    text::words::{listed, numeral, quoted},
};

declare_codes! {
    Warning SCORES_AS_MODIFIERS "scores-as-modifiers" "Abilities look like scores, such as 3 to 20, and the whole score is added to every roll, so an ordinary character passes most checks without trying. Say how a score becomes a modifier, or raise the difficulties to match.";
    Warning GUIDANCE_DIFFICULTY "guidance-difficulty" "The guidance tells the Game Master to use a difficulty that the ladder does not have. This usually happens when a step is renamed or removed.";
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    scores_as_modifiers(ruleset, problems);
    let ladder = ruleset.at(paths::DIFFICULTY_LADDER);
    guidance(ruleset, ruleset.at("gm/checkGuidance"), ladder, problems);
    for layer in ruleset.layers().items() {
        guidance(
            ruleset,
            layer.at("gm/guidance"),
            layer.get(paths::LAYER_LADDER).present().unwrap_or(ladder),
            problems,
        );
    }
}

fn scores_as_modifiers(ruleset: Ruleset<'_>, problems: &mut Problems) {
    let resolution = ruleset.at("resolution");
    let rule = resolution.at("abilityModifier/op");
    if resolution.get("kind").str() != Some("dice-sum") || rule.str() != Some("identity") {
        return;
    }
    let is_score = |ability: &Node<'_>| {
        let number = |key| ability.get(key).num().unwrap_or(f64::NAN);
        number("min") >= 0.0 && (15.0..=30.0).contains(&number("max")) && number("default") >= 3.0
    };
    let Some(ability) = ruleset.abilities().items().find(is_score) else { return };
    let number = |node: Node<'_>, otherwise| node.num().unwrap_or(otherwise);
    let (count, sides) = (number(resolution.at("dice/count"), 1.0), number(resolution.at("dice/sides"), 20.0));
    let ordinary_total = count * (sides + 1.0) / 2.0 + number(ability.get("default"), 0.0).max(10.0);
    let steps = resolution.get("difficultyLadder").items();
    let mut difficulties: Vec<f64> = steps.filter_map(|step| step.get("dc").num()).collect();
    difficulties.sort_by(f64::total_cmp);
    // A ladder that was made for whole scores has its middle near an ordinary total. Large dice drown any score.
    let middle = difficulties.get(difficulties.len().saturating_sub(1) / 2);
    if count * sides > 30.0 || middle.is_none_or(|middle| *middle > ordinary_total - 3.0) {
        return;
    }
    let [min, max] = ["min", "max"].map(|key| numeral(number(ability.get(key), 0.0)));
    let message = format!(
        "{} runs from {min} to {max} and is added to rolls whole, so a score of 10 gives +10",
        quoted(label_of(ability))
    );
    let halved = [Change::set(rule.address(), "floorHalfMinusTen")];
    problems.add(&SCORES_AS_MODIFIERS, rule, message).fix(Safety::Guess, "Let 10 give +0, and 12 give +1", halved);
}

fn guidance(ruleset: Ruleset<'_>, guidance: Node<'_>, ladder: Node<'_>, problems: &mut Problems) {
    let steps: Vec<&str> = ladder.items().filter_map(|step| step.get("label").str()).collect();
    let Some(text) = guidance.str().filter(|_| !steps.is_empty()) else { return };
    let is_step = |name: &str| steps.iter().any(|step| folded(step) == folded(name));
    // A sentence on difficulties may list skills too.
    let others = [ruleset.skills(), ruleset.abilities(), ruleset.saves()].into_iter().flat_map(Node::items);
    let others: Vec<String> = others.map(|thing| folded(label_of(thing))).collect();
    for list in named_lists(text) {
        let names_a_step = list.names.iter().any(|name| is_step(name));
        let is_of_others = list.names.iter().any(|name| others.contains(&folded(name)));
        let lacking: Vec<&str> = list.names.iter().copied().filter(|name| !is_step(name)).collect();
        if lacking.is_empty() || !(names_a_step || list.follows_the_word_difficulty) || is_of_others {
            continue;
        }
        let message = format!(
            "This names the difficulty {}, and the ladder has only {}",
            listed(lacking.into_iter().map(quoted), "and"),
            listed(steps.iter().map(|step| quoted(step)), "and")
        );
        let problem = problems.add(&GUIDANCE_DIFFICULTY, guidance, message);
        if list.names.len() > 1 && text[list.start..list.end].is_ascii() && steps.len() <= 12 {
            let rewritten = [&text[..list.start], &listed(&steps, "or"), &text[list.end..]].concat();
            problem.fix(Safety::Guess, "Name the ladder's steps", [Change::set(guidance.address(), rewritten)]);
        }
        return;
    }
}

/// Short names in a row, such as `Easy, Fair or Hard`.
struct NamedList<'a> {
    names: Vec<&'a str>,
    start: usize,
    end: usize,
    follows_the_word_difficulty: bool,
}

/// The lists that fill a sentence, or the part of one after a colon.
fn named_lists(text: &str) -> Vec<NamedList<'_>> {
    const ENDS: [char; 9] = ['.', ':', ';', '\n', '。', '：', '；', '!', '?'];
    const JOINTS: [&str; 8] = [", or ", ", and ", " or ", " and ", ",", "、", "，", "或"];
    let (mut lists, mut start) = (Vec::new(), 0);
    for piece in text.split_inclusive(ENDS) {
        let (clause, before) = (piece.trim_end_matches(ENDS), text[..start].trim_end());
        let parts =
            JOINTS.iter().fold(vec![clause], |parts, joint| parts.iter().flat_map(|it| it.split(joint)).collect());
        let names: Vec<&str> = parts.into_iter().map(bare_name).collect();
        let lead = before.strip_suffix([':', '：']).map(str::to_lowercase).unwrap_or_default();
        let follows_the_word_difficulty =
            ["difficulty", "difficulties", "ladder", "难度", "難度"].iter().any(|word| lead.ends_with(word));
        if names.len() > 1 && names.iter().all(|name| is_name(name)) {
            let (first, end) = (start + clause.len() - clause.trim_start().len(), start + clause.trim_end().len());
            lists.push(NamedList { names, start: first, end, follows_the_word_difficulty });
        }
        start += piece.len();
    }
    lists
}

/// `Hard` of `Hard (15)` or `Hard 15`.
fn bare_name(part: &str) -> &str {
    let name = part.split(['(', '（']).next().unwrap_or(part);
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_whitespace()).trim_start()
}

fn is_name(text: &str) -> bool {
    let is_short = if text.is_ascii() { text.split(' ').count() <= 3 } else { text.chars().count() <= 12 };
    is_short && text.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "scores-as-modifiers" at "resolution/abilityModifier/op": {
        "sheet/abilities/0/min": 3, "sheet/abilities/0/max": 20, "sheet/abilities/0/default": 10
    } => { "resolution/difficultyLadder/1/dc": 20, "resolution/difficultyLadder/2/dc": 25 };
    "guidance-difficulty" at "gm/checkGuidance": { "resolution/difficultyLadder/1/label": "Tricky" }
        => { "gm/checkGuidance": "Name a difficulty: Easy (8), tricky or Hard. Keep it fair, quick and clear." };
    "guidance-difficulty" at "gm/checkGuidance": { "gm/checkGuidance": "说明难度：寻常、棘手或凶险。" }
        => { "gm/checkGuidance": "Pick one: Might, Mind or Easy." };
    "guidance-difficulty" at "layers/0/gm/guidance": { "base": "layer", "layers/0/gm/guidance": "Use these: Fair, Hard or Grim." }
        => { "layers/0/difficultyLadder": [{"label": "Fair", "dc": 9}, {"label": "Hard", "dc": 12}, {"label": "Grim", "dc": 20}] };
};
