//! Degrees of success.

use super::sum;
#[cfg(test)]
use crate::ruleset::check::rules::testing;
use crate::{
    document::Node,
    ruleset::check::rules::{
        lookup::{above, find, repeated, says},
        reports::{at_least, refuse_key},
    },
    shape::{Problems, Safety, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error BAND_ORDER "band-order" "Degrees of success run from the best to the worst. Each starts from a lower result than the one before, and the last takes all that is left.";
    Error BAND_ON_CRITICAL "band-on-critical" "A degree that a critical roll earns has no threshold, succeeds exactly if the critical does, and is the only one for that critical.";
    Error BAND_ONE_SIDED "band-one-sided" "Among the degrees that a result earns, at least one succeeds and at least one fails.";
    Error BAND_NATURALS "band-naturals" "A natural roll can shift the degree only where one die is added up and its faces have no other special meaning.";
    Error BAND_FRACTION "band-fraction" "Degrees are fractions of a score only where checks roll at or under that score, and each fraction is 1 or more.";
}

pub fn check(resolution: Node<'_>, problems: &mut Problems) {
    let (outcomes, kind) = (resolution.get("outcomes"), resolution.get("kind"));
    let bands = outcomes.get("tiers");
    let (critical, measured): (Vec<_>, Vec<_>) =
        bands.items().filter(|band| band.is_object()).partition(|band| band.has("on"));
    order(&measured, problems);
    for band in critical {
        on_critical(band, problems);
    }
    for repeat in repeated(find(bands, "*/on")) {
        problems.add(&BAND_ON_CRITICAL, repeat, format!("Another degree is for {} already", shown(repeat)));
    }
    let successes = measured.iter().filter(|band| band.get("success").is_true()).count();
    if bands.is_list() && (successes == 0 || successes == measured.len()) {
        let lacking = if successes == 0 { "succeeds" } else { "fails" };
        problems.add(&BAND_ONE_SIDED, bands, format!("No degree that a result earns {lacking}"));
    }
    if !says(kind, "dice-sum") || sum::count(resolution) != 1 || sum::has_naturals(resolution) {
        let why = "needs one die that is added up, with no other rule on natural rolls";
        refuse_key(&BAND_NATURALS, outcomes.get("naturals"), why, problems);
    }
    if says(outcomes.get("by"), "fraction") {
        if !says(kind, "roll-against") || says(resolution.get("against"), "at-least") {
            refuse_key(&BAND_FRACTION, outcomes.get("by"), "can be a fraction only for rolls under a score", problems);
        }
        for threshold in find(bands, "*/atLeast") {
            at_least(&BAND_FRACTION, threshold, 1, "it is what the score is divided by", problems);
        }
    }
}

fn order(measured: &[Node<'_>], problems: &mut Problems) {
    let Some((last, others)) = measured.split_last() else { return };
    refuse_key(&BAND_ORDER, last.get("atLeast"), "must be left out of the last degree, which takes the rest", problems);
    for band in others.iter().filter(|band| !band.has("atLeast")) {
        let message = format!("{} needs the lowest result that earns it", shown(band.get("label")));
        problems.add_under(&BAND_ORDER, *band, "atLeast", message);
    }
    for pair in others.windows(2) {
        let (before, own) = (pair[0].get("atLeast"), pair[1].get("atLeast"));
        if before.num().is_some() && own.num().is_some() && above(before, own).is_none() {
            let message = format!("{} must be below {}, where the degree above starts", shown(own), shown(before));
            problems.add(&BAND_ORDER, own, message);
        }
    }
}

fn on_critical(band: Node<'_>, problems: &mut Problems) {
    refuse_key(&BAND_ON_CRITICAL, band.get("atLeast"), "has no place in a degree that a critical roll earns", problems);
    let succeeds = says(band.get("on"), "critical-success");
    if band.get("success").is_true() != succeeds {
        let message =
            format!("A degree for {} must {}", shown(band.get("on")), if succeeds { "succeed" } else { "fail" });
        problems.add_under(&BAND_ON_CRITICAL, band, "success", message).fix_by_setting(Safety::Guess, succeeds);
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "base": "degrees" };
    "band-order" at "RS/outcomes/tiers/2/atLeast": { "RS/outcomes/tiers/2/atLeast": -5 } => { "RS/outcomes/tiers/-": {"id": "worse", "label": "Worse"} };
    "band-order" at "RS/outcomes/tiers/1/atLeast": { "RS/outcomes/tiers/1/atLeast": 5 } => { "RS/outcomes/tiers/1/atLeast": 4 };
    "band-order" at "RS/outcomes/tiers/0/atLeast": { "RS/outcomes/tiers/0/atLeast": null } => { "RS/outcomes/tiers/0/on": "critical-success" };
    "band-on-critical" at "RS/outcomes/tiers/3/success": { "RS/outcomes/tiers/-": {"id": "best", "label": "Best", "on": "critical-success"} }
        => { "RS/outcomes/tiers/3/on": "critical-failure" };
    "band-one-sided" at "RS/outcomes/tiers": { "RS/outcomes/tiers/2/success": true } => { "RS/outcomes/tiers/2/success": false };
    "band-naturals" at "RS/outcomes/naturals": { "RS/outcomes/naturals": "shift", "RS/naturals/check": "both" } => { "RS/naturals/check": "none" };
    "band-fraction" at "RS/outcomes/by": { "RS/outcomes/by": "fraction" } => { "RS/kind": "roll-against", "RS/advantage": null, "RS/against": "at-most" };
};
