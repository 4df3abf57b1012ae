//! Checks that roll a pool of dice and count the successes.

use super::{face, noted, reroll_keys};
use crate::ruleset::schema::prelude::*;

pub fn keys() -> Vec<Key> {
    let die = object! { req "sides" face(), "Sides", "The sides of each die", .start(10).everyday(); };
    let size = object! {
        req "min" int(0, 100), "Fewest dice", "Penalties never take a pool below this", .everyday();
        req "max" int(1, 100), "Most dice", "Bonuses never take a pool above this", .start(40).everyday();
        opt "abilityPlusAbility" boolean(), "Two abilities", "An ability check may add a second ability", .default(false);
    };
    let target = object! {
        req "default" face(), "Usually", "A die that shows this or more is a success", .start(5).everyday();
        req "min" face(), "At easiest", "The lowest that the Game Master may set it", .start(5).everyday();
        req "max" face(), "At hardest", "The highest that the Game Master may set it", .start(5).everyday();
        opt "from" basic_live_ref(), "From the sheet", "Each character has a target of their own", .since(137);
    };
    let high_faces = || {
        object! {
            opt "from" face(), "From face", "It holds for this face and higher ones", .start(6).everyday().usual();
            opt "min" face(), "Lowest allowed", "How low one check may move that face", .start(6).everyday();
        }
    };
    let up_to = || Key::req("upTo", int(1, 99), "Faces up to", "It holds for this face and lower ones").everyday();
    let rule = labelled(&[("noSuccesses", "A low die and no success"), ("halfOrMore", "Half of the dice are low")]);
    let botch = vec![up_to(), Key::opt("rule", rule, "When", "What makes a botch").default("noSuccesses").everyday()];
    let exceptional = object! { req "successes" int(1, 100), "Successes", "How many it takes", .start(5).everyday(); };
    let reroll_id = Key::req("id", id(), "Id", "How the Game Master names it").everyday();
    let situational = object! {
        req "min" int(-20, 0), "Most taken", "The largest penalty, as a negative number", .start(-3).everyday();
        req "max" int(0, 20), "Most added", "The largest bonus", .start(3).everyday();
    };
    let stance = thing(
        &STANCE,
        keys! {
            req "count" labelled(&[("below", "Below the target"), ("above", "Above the target")]), "Counts dice",
                "Which dice are successes", .everyday();
            req "skills" some(declared(&SKILL), 40), "Skills", "The skills that are rolled this way", .everyday();
        },
    );
    let exact = keys! {
        req "label" text(40), "Name", "What hitting the target exactly is called", .start("Insight").everyday();
        opt "counts" boolean(), "Is a success", "Such a die also counts as a success", .default(true).everyday();
    };
    let pairs = object! {
        req "from" face(), "From face", "Two dice that show this or more are a pair", .start(6).everyday();
        req "successes" int(3, 10), "Worth", "The successes that a pair counts as", .start(4).everyday();
    };
    let hunger = keys! {
        req "label" text(40), "Name", "What these dice are called", .start("Hunger").everyday();
        req "max" int(1, 10), "At most", "How many of the pool's dice they can replace", .start(5).everyday();
    };
    let group = part(keys! {
        req "from" choice(&["skill", "ability", "gear"]), "Dice from", "What gives this group its dice", .everyday();
        opt "banes" boolean(), "Ones are banes", "A 1 in this group does harm", .default(true).everyday();
    });
    keys! {
        opt "die" die, "Die", "The die that pools are made of", .default(json!({"sides": 10})).everyday();
        opt "pool" size, "Size of a pool", "Limits on the number of dice", .default(json!({"min": 1, "max": 40})).everyday();
        req "target" target, "Succeeds from", "The face that a die must show", .everyday();
        opt "double" high_faces(), "Counts double", "High faces are two successes";
        opt "explode" high_faces(), "Explodes", "High faces add another die";
        opt "cancel" object_of(vec![up_to()]), "Cancels", "Low faces take a success away";
        opt "botch" object_of(botch), "Botches", "Low faces can make a failure critical";
        opt "exceptional" exceptional, "Exceptional success", "Enough successes make it critical";
        opt "reroll" some(object_of([vec![reroll_id], reroll_keys()].concat()), 6), "Rerolls",
            "Ways to roll low dice again that the Game Master can allow";
        opt "situationalDice" situational, "Situational dice", "Dice that the Game Master may add or take away";
        opt "stances" some(stance, 6), "Stances", "Skills that count dice below or above the target", .since(137);
        opt "exact" noted(exact), "Exact hits", "A die that shows the target itself is special", .since(137);
        opt "pairs" pairs, "Pairs", "Two high dice are worth extra", .since(824);
        opt "hunger" noted(hunger), "Hunger dice", "Some of the dice are of a riskier sort", .since(824);
        opt "groups" some(group, 3), "Groups of dice", "Dice are kept apart by where they come from", .since(826);
        opt "push" noted(vec![]), "Pushing", "A failed check can be rolled again at a price", .since(826);
    }
}
