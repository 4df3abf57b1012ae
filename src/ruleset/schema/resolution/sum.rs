//! Checks that add up their dice.

use super::noted;
use crate::ruleset::schema::prelude::*;

pub fn keys() -> Vec<Key> {
    let dice = object! {
        req "count" int(0, 10), "Dice", "How many are rolled. With 0, the sheet's number alone decides", .everyday();
        req "sides" int(2, 1000), "Sides", "The sides of each die", .start(20).everyday();
        opt "faces" list(int(-100, 1000), 2, 20), "Worth of each face",
            "One number for each side, for dice such as Fate dice", .since(136);
    };
    let policy = || {
        labelled(&[
            ("none", "Nothing special"),
            ("both", "Highest succeeds, lowest fails"),
            ("max-only", "Highest succeeds"),
            ("min-only", "Lowest fails"),
        ])
    };
    let naturals = object! {
        opt "check" policy(), "On checks", "What the die's extreme faces mean", .default("none").start("both").everyday();
        opt "save" policy(), "On saves", "What the die's extreme faces mean", .default("none").start("both").everyday();
    };
    let open_ended = object! {
        opt "high" int(2, 1000), "Adds from", "On this or more, the die is rolled again and added",
            .start(20).everyday().usual();
        opt "low" int(1, 999), "Subtracts up to", "On this or less, it is rolled again and taken away", .everyday();
    };
    let pair = json!([{"id": "hope", "label": "Hope"}, {"id": "fear", "label": "Fear"}]);
    let duality = keys! {
        req "dice" list(part(vec![]), 2, 2), "The two dice", "What each stands for", .start(pair).everyday();
        opt "tieIsCritical" boolean(), "A tie is critical", "Equal dice are a critical success", .default(true).everyday();
    };
    let symbol = either([("A symbol", choice(&["complication", "opportunity"])), ("Blank", null())]);
    let face = object! {
        req "face" int(1, 20), "Face", "The number on the die", .everyday();
        req "symbol" symbol, "Shows", "What this face brings into the story", .everyday();
        opt "bonus" int(-20, 20), "Bonus", "Added to the roll", .everyday();
    };
    let plot_die = keys! {
        req "label" text(40), "Name", "What the die is called", .start("Plot die").everyday();
        req "sides" int(2, 20), "Sides", "The sides of the die", .start(6).everyday();
        req "faces" some(face, 20), "Faces", "The faces that mean something", .everyday();
    };
    let natural_total = object! {
        opt "atLeast" int(-1000, 10_000), "Succeeds from", "Dice that total this or more are a critical success",
            .start(12).everyday().usual();
        opt "atMost" int(-1000, 10_000), "Fails up to", "Dice that total this or less are a critical failure",
            .start(2).everyday();
    };
    let shift = keys! { req "max" int(1, 3), "At most", "How many degrees a result can be moved", .everyday(); };
    keys! {
        opt "dice" dice, "Dice", "What is rolled for a check", .default(json!({"count": 1, "sides": 20})).everyday();
        opt "advantage" boolean(), "Advantage", "A check can be rolled twice, keeping the better or the worse",
            .default(false).everyday();
        opt "naturals" naturals, "Natural rolls", "Faces of a single die that decide whatever the total is";
        opt "openEnded" open_ended, "Open-ended rolls", "A very high or low die is rolled again", .since(136);
        opt "unmodified" some(int(1, 1000), 6), "Unmodified faces", "Faces to which nothing is added", .since(136);
        opt "duality" noted(duality), "Two named dice", "The higher of two dice colours the result", .since(821);
        opt "plotDie" noted(plot_die), "Plot die", "An extra die that brings twists", .since(822);
        opt "naturalTotal" natural_total, "Critical totals", "Totals of the dice alone that are critical", .since(823);
        opt "tierShift" noted(shift), "Shifting the degree",
            "Circumstances can move a result by whole degrees of success", .since(823);
    }
}
