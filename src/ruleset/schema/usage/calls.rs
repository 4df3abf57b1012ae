//! A use that brings creatures into a fight, and one that answers what somebody else does.

use crate::ruleset::schema::prelude::*;

pub fn keys() -> Vec<Key> {
    let reaction = either([("At a moment", partly_known(reaction())), ("Yes or no", boolean())]);
    keys! {
        opt "calls" partly_known(calls()), "Calls creatures", "It brings creatures into the fight", .since(394);
        opt "reaction" reaction, "Reaction", "It is used in answer to something", .since(322);
    }
}

fn calls() -> Shape {
    let hostile = object! {
        req "derived" name(&DERIVED).names_only_with(COMBAT), "Derived value", "What is read from the user's sheet";
        req "atLeast" num(-1000, 1000), "At least", "The lowest value that keeps them friendly";
    };
    let dismissible = object! { req "budget" budget(), "Spends", "What sending them away costs"; };
    let ends = either([("Goes down", flag()), ("Cannot act", only("incapacitated"))]);
    let initiative =
        labelled(&[("roll", "They roll their own"), ("after", "Right after the user"), ("none", "They take no turns")]);
    object! {
        opt "creature" string(1, MANY).pattern(&patterns::LOOSE_REF).names(&CREATURE), "Creature", "What is called";
        opt "count" amount(), "How many", "How many come", .start(json!({"flat": 1}));
        opt "from" any_object(), "Any from", "The user picks from a catalog";
        opt "upTo" any_object(), "Up to", "The strongest creature allowed";
        opt "options" some(any_object(), 8), "Options", "Groups that the user picks between";
        opt "rolled" flag(), "Rolled", "The option is rolled, not picked";
        opt "keepsRoll" flag(), "Keeps the roll", "The item always gives what was first rolled";
        opt "asTypes" some(loose(&CREATURE_TYPE), 6), "As types", "The creature types that they count as";
        opt "fromCaller" any_object(), "From the user", "Numbers that they take from the user";
        opt "within" any_object(), "Within", "Where they may appear";
        opt "rounds" int(1, 14_400), "Rounds", "How long they stay";
        opt "initiative" initiative, "Initiative", "When they act";
        opt "side" labelled(&[("none", "Nobody's")]), "Side", "They fight for no side";
        opt "tamedWhile" name(&CONDITION).names_only_with(COMBAT), "Tamed while",
            "They obey while they have this condition";
        opt "hostileUnless" hostile, "Hostile unless", "They turn on a user who falls short";
        opt "hostileOnBreak" flag(), "Hostile when freed", "They turn on the user when concentration breaks";
        opt "disobeys" any_object(), "May disobey", "They do not always do as told";
        opt "commandedWith" loose_budget(), "Commanded with", "What giving them an order costs";
        opt "commandedWithin" span(), "Commanded within", "How near they must be for an order";
        opt "leash" span(), "Leash", "They vanish beyond this distance";
        opt "dismissible" flag_or(dismissible), "Can be dismissed", "The user can send them away";
        opt "endsWithCaller" ends, "Leave when the user", "They go when their caller falls";
        opt "endsWhenSpent" flag(), "Leave when spent", "They go when they have nothing left to use";
        opt "illusion" flag(), "Illusion", "They are not real";
        opt "perStep" int(1, 20), "More per step", "More creatures for each extra step paid";
        opt "timesPerSteps" int(1, 20), "Multiplied every", "Their number multiplies once for this many steps";
        opt "lifetimeUses" int(1, 100), "Calls in all", "How often it can ever call";
        opt "spendsItemOnDeath" flag(), "Death ends the item", "The item is lost if the creature dies";
        opt "becomesItem" flag(), "Turns back", "The creature becomes the item again";
    }
}

fn reaction() -> Shape {
    let moment = labelled(&[
        ("hit", "Is hit"),
        ("aimed", "Is aimed at"),
        ("attacked", "Is attacked"),
        ("harmed", "Is harmed"),
        ("used", "Somebody uses something"),
        ("falls", "Falls"),
        ("turn-start", "A turn starts"),
        ("caught", "Catches a missile"),
    ]);
    let at =
        labelled(&[("source", "Whoever did it"), ("chosen", "A chosen target"), ("target", "Whoever it was done to")]);
    object! {
        req "on" moment, "When", "The moment that it answers";
        opt "at" at, "Aimed at", "Who it is used on", .default("source");
        opt "for" labelled(&[("self", "The user"), ("ally", "An ally"), ("any", "Anyone")]), "Happens to",
            "Whose moment it answers";
        opt "within" num(0, f64::INFINITY), "Within", "How near it must happen";
        opt "cancels" flag(), "Cancels", "It stops what it answers";
        opt "cancelSave" any_object(), "Save against cancelling", "The other may save to carry on";
        opt "upTo" labelled(&[("paid", "The level paid for")]), "Cancels up to",
            "The highest level that it cancels without a roll";
        opt "above" any_object(), "Stronger spells", "A check cancels those of higher levels";
        opt "against" any_object(), "Only against", "Only certain spells or damage";
        opt "blow" blow(), "Only blows", "Only melee or only ranged attacks";
        opt "weapon" flag(), "Only weapons", "Only attacks with weapons";
        opt "names" some(text(80), 30), "Weapon names", "Only weapons of these names";
        opt "missed" flag(), "Only misses", "Only an attack that missed";
        opt "by" labelled(&[("self", "The user")]), "Done by", "Only what the user does";
        opt "sourceIs" loose_target_test(), "Only creatures", "Only what such creatures do";
        opt "seesSource" flag(), "Must see it", "The user must see whoever does it";
        opt "forHolds" some(loose(&TAG), 8), "Only holding",
            "The one it is for must hold an item with one of these tags";
        opt "freeSlot" loose(&SLOT), "Needs a free slot", "The user must have this slot free";
        opt "budget" loose_budget(), "Spends", "What answering costs";
        opt "oneOf" words(60), "One of a group", "Only one reaction of this group answers a moment";
        opt "also" some(any_object(), 3), "Also when", "Other moments that it answers";
    }
}
