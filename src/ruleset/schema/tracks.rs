//! What changes in play besides pools and conditions: tracks, notes and states.

use super::{
    prelude::*,
    sheet::{comparisons, display, hide_when},
};

pub fn track() -> Shape {
    let penalty = || int(-1000, 0);
    let level = object! {
        req "label" label(), "Name", "What this level of harm is called", .start("Hurt").everyday();
        req "penalty" penalty(), "Penalty", "Added to rolls at this level: 0 or less", .start(0).everyday();
    };
    let step = tuple(keys! {
        req "from" any_num(), "From", "The fewest boxes that this step covers";
        req "penalty" penalty(), "Penalty", "Added to rolls from there on: 0 or less", .start(-1);
    });
    let by_boxes = object! {
        req "by" labelled(&[("filled", "Boxes marked"), ("remaining", "Boxes left")]), "Counted by",
            "What the steps are looked up by", .everyday();
        req "table" some(step, 40).role(roles::STEPS), "Steps", "The penalty for each number of boxes", .everyday();
    };
    let boxes = object! { req "penalty" by_boxes, "Penalty", "What wounds do to rolls", .everyday(); };
    let kind = object! {
        req "id" id().declares(&WOUND_KIND), "Id", "How damage and rests name it", .everyday();
        req "label" text(16), "Mark", "What is written in the box", .start("X").everyday();
        req "severity" int(-100, 100), "Severity", "A worse kind has a higher number", .everyday();
    };
    let extra = object! {
        req "list" declared(&LIST), "List", "The list on the sheet whose rows add levels", .everyday();
        req "countColumn" id(), "Levels from", "The number column that says how many", .everyday();
        req "penaltyColumn" id(), "Penalty from", "The number column that holds their penalty", .everyday();
    };
    let mut keys = keys! {
        req "min" any_int(), "Lowest", "The lowest that it goes", .start(0).everyday();
        req "max" either([("Number", any_int()), ("Sheet value", basic_fixed_ref())]), "Highest",
            "The highest that it goes", .start(5).everyday();
        opt "default" any_int(), "Starts at", "Where it stands on a new sheet", .start(0).everyday();
        opt "startFrom" basic_fixed_ref(), "Starts from", "A new character starts at this value", .since(158);
        opt "showWhenSet" flag(), "Shown once moved", "It stays off the sheet until it changes", .since(378);
        opt "alwaysShow" boolean(), "Always shown", "It is shown even where it starts";
        opt "levels" some(level, 16), "Wound levels", "Makes it a wound track with named levels, from the best";
        opt "boxes" boxes, "Wound boxes", "Makes it a wound track with a row of plain boxes";
        opt "kinds" some(kind, 6), "Kinds of wound", "The marks that a wound track takes",
            .start(json!([{"id": "wound", "label": "X", "severity": 1}]));
        opt "fill" labelled(&[("sequential", "In order"), ("indexed", "The box that the damage names")]), "Marked",
            "Which box a wound marks";
        opt "onFull" labelled(&[("upgrade", "Wounds get worse"), ("refuse", "It takes no more")]), "When full",
            "What another wound does to a full track";
        opt "extra" extra, "Extra levels", "Levels that a character gains from a list";
    };
    keys.extend([display(), hide_when()]);
    thing(&TRACK, keys)
}

pub fn live_text() -> Shape {
    let watched = keys! {
        opt "field" name_or(&FIELD, &HIDE_UNKNOWN_FIELD), "Field", "The field that is compared", .everyday();
        opt "derived" declared(&DERIVED), "Derived value", "The number that is compared", .everyday();
    };
    let length = Key::req("maxLength", int(1, 500), "Longest", "The most characters allowed").start(80).everyday();
    let rule = comparisons(watched).exactly_one(&["field", "derived"], &ONE_KEY);
    thing(&LIVE_TEXT, vec![length, Key { shape: rule, ..hide_when() }])
}

pub fn state() -> Shape {
    let mut keys = keys! {
        req "values" distinct(text(80), 2, 40), "Values", "What it can be", .start(json!(["first", "second"])).everyday();
        opt "valueLabels" map(string(0, MANY), label(), 0, MANY), "Names of the values",
            "What is shown instead of each value";
        opt "default" string(0, 80), "Starts as", "Its value on a new sheet", .everyday();
    };
    keys.push(hide_when());
    thing(&STATE, keys)
}
