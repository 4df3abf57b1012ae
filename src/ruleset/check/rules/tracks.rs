//! Tracks, plain and for wounds.

use serde_json::json;

use super::{
    RuleCx, ids,
    lookup::{above, find, named, repeated, says},
    refs::column,
    reports::{at_most, refuse_key, within},
};
use crate::{
    document::{Change, Node},
    ruleset::model::{Ruleset, is_wound_track},
    shape::{Problems, Safety, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error TRACK_RANGE "track-range" "A track's lowest value cannot be above its highest, and it starts between the two.";
    Error TRACK_STRAY_KEY "track-stray-key" "Kinds of wound and the ways of marking them belong to a wound track. A wound track is always shown and starts unmarked, and only one with levels can gain more.";
    Error WOUND_SHAPE "wound-shape" "A wound track has either named levels or plain boxes, and says which kinds of wound mark it.";
    Error WOUND_LENGTH "wound-length" "A wound track starts at 0. With levels, its highest value is their number; with boxes, it is at most 64.";
    Error WOUND_INDEXED "wound-indexed" "A track on which damage names its box must refuse further wounds when it is full.";
    Error WOUND_LEVEL_ORDER "wound-level-order" "Wound levels run from the best to the worst, so no penalty is milder than the one before.";
    Error WOUND_SEVERITY_TWICE "wound-severity-twice" "Kinds of wound are ranked by severity, so no two may have the same.";
    Error WOUND_EXTRA_COLUMN "wound-extra-column" "Extra wound levels take their count and their penalty from number columns of the list.";
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    for track in ruleset.tracks().items() {
        if is_wound_track(track) {
            wound_keys(track, problems);
            wound_length(track, problems);
            wound_marks(ruleset, track, problems);
        } else {
            plain(track, problems);
        }
    }
}

fn plain(track: Node<'_>, problems: &mut Problems) {
    let (min, max) = (track.get("min"), track.get("max"));
    if above(min, max).is_some() {
        let message = format!("The lowest value, {}, is above the highest, {}", shown(min), shown(max));
        problems.add(&TRACK_RANGE, min, message);
    } else {
        let limits = (min.int().unwrap_or(i64::MIN), max.int().unwrap_or(i64::MAX));
        within(&TRACK_RANGE, track.get("default"), limits, "the track goes no further", problems);
    }
    for key in find(track, "kinds|fill|onFull|extra") {
        refuse_key(&TRACK_STRAY_KEY, key, "is for a wound track, which has levels or boxes", problems);
    }
}

fn wound_keys(track: Node<'_>, problems: &mut Problems) {
    let start = Some(track.get("default")).filter(|start| start.num() != Some(0.0));
    for key in find(track, "hideWhen|showWhenSet|startFrom").into_iter().chain(start) {
        let why = "is not for a wound track, which is always shown and starts unmarked";
        refuse_key(&TRACK_STRAY_KEY, key, why, problems);
    }
    if track.has("boxes") {
        refuse_key(&TRACK_STRAY_KEY, track.get("extra"), "adds levels, and this track has boxes", problems);
    }
    if track.has("levels") {
        refuse_key(&WOUND_SHAPE, track.get("boxes"), "cannot go with levels", problems);
    }
    if !track.has("kinds") {
        let kinds = Change::Set(track.address().child("kinds"), json!([{"id": "wound", "label": "X", "severity": 1}]));
        let key = if track.has("levels") { "levels" } else { "boxes" };
        let message = "A wound track needs the kinds of wound that mark it";
        problems.add(&WOUND_SHAPE, track.get(key), message).fix(Safety::Guess, "Add one kind of wound", [kinds]);
    }
    if says(track.get("fill"), "indexed") && !says(track.get("onFull"), "refuse") {
        let message = "A track on which damage names its box must take no more when it is full";
        problems.add_under(&WOUND_INDEXED, track, "onFull", message).fix_by_setting(Safety::Guess, "refuse");
    }
}

fn wound_length(track: Node<'_>, problems: &mut Problems) {
    let (levels, max) = (track.get("levels"), track.get("max"));
    within(&WOUND_LENGTH, track.get("min"), (0, 0), "a wound track starts there", problems);
    if !levels.exists() {
        within(&WOUND_LENGTH, max, (0, 64), "it is the number of boxes", problems);
    } else if !levels.is_empty() && max.exists() && max.int() != Some(levels.len() as i64) {
        let message = format!("This must be the number of levels, {}, and is {}", levels.len(), shown(max));
        problems.add(&WOUND_LENGTH, max, message).fix_by_setting(Safety::Guess, levels.len());
    }
}

fn wound_marks(ruleset: Ruleset<'_>, track: Node<'_>, problems: &mut Problems) {
    for pair in find(track, "levels/*/penalty").windows(2) {
        if let Some(before) = pair[0].int() {
            at_most(&WOUND_LEVEL_ORDER, pair[1], before, "that is the penalty of the level before", problems);
        }
    }
    ids::unique(track.get("kinds"), &ids::BASIC_DUPLICATE_ID, problems);
    for severity in repeated(find(track, "kinds/*/severity")) {
        problems.add(&WOUND_SEVERITY_TWICE, severity, format!("Another kind has the severity {}", shown(severity)));
    }
    if let Some(list) = named(ruleset.sheet_lists(), track.at("extra/list")).present() {
        for name in find(track, "extra/countColumn|penaltyColumn") {
            column(list, name, &["number"], &WOUND_EXTRA_COLUMN, problems);
        }
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    given { "base": "wounds list" };
    "track-range" at "TR/min": { "base": "heat", "TR/min": 6 } => { "TR/max": {"const": 1} };
    "track-range" at "TR/default": { "base": "heat", "TR/default": 6 } => { "TR/default": 5 };
    "track-stray-key" at "TR/fill": { "base": "heat", "TR/fill": "sequential" } => { "base": "wounds" };
    "track-stray-key" at "TR/default": { "TR/default": 1 } => { "TR/default": 0 };
    "wound-shape" at "TR/boxes": { "TR/boxes/penalty": {"by": "filled", "table": [[1, -1]]} } => { "TR/levels": null };
    "wound-shape" at "TR/levels": { "base": "heat", "TR/max": 1, "TR/levels": [{"label": "Hurt", "penalty": 0}] } => { "base": "wounds" };
    "wound-length" at "TR/max": { "TR/max": {"const": 1} } => { "TR/max": 1 };
    "wound-indexed" at "TR/onFull": { "TR/fill": "indexed" } => { "TR/onFull": "refuse" };
    "wound-level-order" at "TR/levels/1/penalty": { "TR/max": 2, "TR/levels/-": {"label": "Out", "penalty": 0} } => { "TR/levels/1/penalty": -1 };
    "wound-severity-twice" at "TR/kinds/1/severity": { "TR/kinds/-": {"id": "burn", "label": "B", "severity": 0} } => { "TR/kinds/1/severity": 1 };
    "wound-extra-column" at "TR/extra/countColumn": { "TR/extra": {"list": "feats", "countColumn": "name", "penaltyColumn": "rank"} } => { "TR/extra/countColumn": "rank" };
};
