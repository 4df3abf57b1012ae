//! Checks that add up their dice.

#[cfg(test)]
use crate::ruleset::check::rules::testing;
use crate::{
    document::Node,
    ruleset::check::rules::{
        lookup::{find, folded, is_blank, repeated},
        reports::{at_most, refuse_key, within},
    },
    shape::{Problems, codes::declare_codes},
    text::words::{counted, quoted, shown},
};

declare_codes! {
    Error SUM_NATURALS "sum-naturals" "Only a single die has a natural highest or lowest face. With several dice, use critical totals.";
    Error SUM_NO_DICE "sum-no-dice" "With a count of 0 no dice are rolled, so no rule about the dice can apply.";
    Error SUM_FACES "sum-faces" "A list of what each face is worth has one number for each side of the die.";
    Error SUM_OPEN_ENDED "sum-open-ended" "An open-ended roll is of one plainly numbered die. It names a high face, a low face or both, which the die must have, and the low one is the lower.";
    Error SUM_UNMODIFIED "sum-unmodified" "Unmodified faces are faces of a single die.";
    Error SUM_DUALITY "sum-duality" "Two named dice are exactly two plainly numbered dice, rolled once, without advantage. Their ids and names differ, and neither is called \"tie\".";
    Error SUM_PLOT_FACE "sum-plot-face" "Each face of the plot die is listed once, and is a face that the die has.";
    Error SUM_NATURAL_TOTAL "sum-natural-total" "Critical totals are totals that the dice can roll, and the failing one is below the succeeding one.";
    Error SUM_TIER_SHIFT "sum-tier-shift" "A result can be shifted by degrees only in a ruleset that has degrees of success.";
}

/// The dice of a check.
#[derive(Clone, Copy)]
struct Throw<'a> {
    count: i64,
    sides: i64,
    faces: Node<'a>,
}

pub fn count(resolution: Node<'_>) -> i64 {
    resolution.at("dice/count").int().unwrap_or(1)
}

pub fn has_naturals(resolution: Node<'_>) -> bool {
    resolution.get("naturals").members().any(|(_, policy)| policy.str().is_some_and(|policy| policy != "none"))
}

pub fn check(resolution: Node<'_>, problems: &mut Problems) {
    let sides = resolution.at("dice/sides").int().unwrap_or(20);
    let throw = Throw { count: count(resolution), sides, faces: resolution.at("dice/faces") };
    let needs_one_die = format!("needs a single die, and checks roll {}", throw.count);
    if throw.count != 1 && has_naturals(resolution) {
        refuse_key(&SUM_NATURALS, resolution.get("naturals"), &needs_one_die, problems);
    }
    if !resolution.has("outcomes") {
        refuse_key(&SUM_TIER_SHIFT, resolution.get("tierShift"), "needs degrees of success to move between", problems);
    }
    if throw.count == 0 {
        let advantage = Some(resolution.get("advantage")).filter(|advantage| advantage.is_true());
        let rules = find(resolution, "dice/faces openEnded|unmodified|duality|plotDie|naturalTotal");
        for rule in rules.into_iter().chain(advantage) {
            refuse_key(&SUM_NO_DICE, rule, "needs dice, and checks roll none", problems);
        }
        return;
    }
    if throw.faces.is_list() && throw.faces.len() as i64 != sides {
        let message = format!("This has {} for a die with {sides} sides", counted(throw.faces.len(), "number"));
        problems.add(&SUM_FACES, throw.faces, message);
    }
    if throw.count == 1 {
        open_ended(resolution.get("openEnded"), throw, problems);
        for face in resolution.get("unmodified").items() {
            at_most(&SUM_UNMODIFIED, face, sides, "the die has no such face", problems);
        }
    } else {
        refuse_key(&SUM_OPEN_ENDED, resolution.get("openEnded"), &needs_one_die, problems);
        refuse_key(&SUM_UNMODIFIED, resolution.get("unmodified"), &needs_one_die, problems);
    }
    duality(resolution, throw, problems);
    plot_die(resolution.get("plotDie"), problems);
    natural_total(resolution.get("naturalTotal"), throw, problems);
}

fn open_ended(rule: Node<'_>, throw: Throw<'_>, problems: &mut Problems) {
    if throw.faces.exists() {
        refuse_key(&SUM_OPEN_ENDED, rule, "needs a plainly numbered die", problems);
    } else if is_blank(rule) {
        refuse_key(&SUM_OPEN_ENDED, rule, "needs a high face, a low face or both", problems);
    } else {
        at_most(&SUM_OPEN_ENDED, rule.get("high"), throw.sides, "the die has no such face", problems);
        let high = rule.get("high").int().map_or(throw.sides, |high| high.min(throw.sides));
        at_most(&SUM_OPEN_ENDED, rule.get("low"), high - 1, "it must be below the high faces", problems);
    }
}

fn duality(resolution: Node<'_>, throw: Throw<'_>, problems: &mut Problems) {
    let (duality, dice) = (resolution.get("duality"), resolution.at("duality/dice"));
    if throw.count != 2 {
        refuse_key(&SUM_DUALITY, duality, &format!("needs two dice, and checks roll {}", throw.count), problems);
    } else if resolution.get("advantage").is_true() {
        refuse_key(&SUM_DUALITY, duality, "cannot go with advantage", problems);
    } else if throw.faces.exists() || resolution.has("openEnded") {
        refuse_key(&SUM_DUALITY, duality, "needs plainly numbered dice that are rolled once", problems);
    }
    let names: Vec<String> =
        dice.items().filter_map(|die| die.get("label").str()).map(|name| folded(name).replace('"', "'")).collect();
    if let Some(id) = repeated(find(dice, "*/id")).first() {
        problems.add(&SUM_DUALITY, dice, format!("Both dice have the id {}", shown(*id)));
    } else if let Some(name) = names.iter().find(|name| name.is_empty() || *name == "tie") {
        problems.add(&SUM_DUALITY, dice, format!("A die cannot be called {}", quoted(name)));
    } else if let [first, second] = &names[..]
        && first == second
    {
        problems.add(&SUM_DUALITY, dice, format!("Both dice are called {}", quoted(first)));
    }
}

fn plot_die(die: Node<'_>, problems: &mut Problems) {
    let faces = find(die, "faces/*/face");
    if let Some(sides) = die.get("sides").int() {
        for face in &faces {
            at_most(&SUM_PLOT_FACE, *face, sides, "the plot die has no such face", problems);
        }
    }
    for face in repeated(faces) {
        problems.add(&SUM_PLOT_FACE, face, format!("The face {} is listed already", shown(face)));
    }
}

fn natural_total(rule: Node<'_>, throw: Throw<'_>, problems: &mut Problems) {
    if is_blank(rule) {
        refuse_key(&SUM_NATURAL_TOTAL, rule, "needs a total that succeeds, one that fails, or both", problems);
    }
    let faces = throw.faces.items().filter_map(Node::int);
    let lowest = faces.clone().min().unwrap_or(1).saturating_mul(throw.count);
    let highest = faces.max().unwrap_or(throw.sides).saturating_mul(throw.count);
    let (success, failure) = (rule.get("atLeast"), rule.get("atMost"));
    for total in [success, failure] {
        within(&SUM_NATURAL_TOTAL, total, (lowest, highest), "the dice cannot total that", problems);
    }
    if failure.int().zip(success.int()).is_some_and(|(failure, success)| failure >= success) {
        let message = format!("{} must be below the total that succeeds, {}", shown(failure), shown(success));
        problems.add(&SUM_NATURAL_TOTAL, failure, message);
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    "sum-naturals" at "RS/naturals": { "RS/dice/count": 2, "RS/naturals": {"check": "none", "save": "both"} } => { "RS/naturals/save": "none" };
    "sum-no-dice" at "RS/advantage": { "RS/dice/count": 0, "RS/advantage": true } => { "RS/advantage": false };
    "sum-faces" at "RS/dice/faces": { "RS/dice/faces": [-1, 0, 1] } => { "RS/dice/sides": 3 };
    "sum-open-ended" at "RS/openEnded/high": { "RS/openEnded": {"high": 96, "low": 5} } => { "RS/dice/sides": 100 };
    "sum-open-ended" at "RS/openEnded/low": { "RS/openEnded": {"high": 5, "low": 5} } => { "RS/openEnded/high": null };
    "sum-open-ended" at "RS/openEnded": { "RS/openEnded": {"high": 5}, "RS/dice/count": 2 } => { "RS/dice": null };
    "sum-unmodified" at "RS/unmodified/1": { "RS/unmodified": [1, 21] } => { "RS/unmodified/1": 20 };
    "sum-duality" at "RS/duality": {
        "RS/dice/count": 2, "RS/advantage": true, "RS/duality/dice": [{"id": "a", "label": "A"}, {"id": "b", "label": "B"}]
    } => { "RS/advantage": false };
    "sum-duality" at "RS/duality/dice": {
        "RS/dice/count": 2, "RS/advantage": false, "RS/duality/dice": [{"id": "a", "label": "Hope"}, {"id": "b", "label": " hope"}]
    } => { "RS/duality/dice/1/label": "Fear" };
    "sum-plot-face" at "RS/plotDie/faces/0/face": { "RS/plotDie": {"label": "Plot", "sides": 6, "faces": [{"face": 7, "symbol": "<null>"}]} } => { "RS/plotDie/sides": 8 };
    "sum-natural-total" at "RS/naturalTotal/atMost": { "RS/dice/count": 2, "RS/naturalTotal": {"atLeast": 40, "atMost": 1} } => { "RS/naturalTotal/atMost": 2 };
    "sum-tier-shift" at "RS/tierShift": { "RS/tierShift/max": 1 } => { "base": "degrees" };
};
