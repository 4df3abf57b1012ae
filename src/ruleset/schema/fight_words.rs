//! What `combat` declares for items and creatures to name: checks, senses, sizes and types of creature.

use super::prelude::*;

pub fn keys() -> Vec<Key> {
    let check = thing(
        &FIGHT_CHECK,
        keys! { req "value" basic_live_ref(), "Adds", "What a character adds to the roll", .everyday(); },
    );
    let walls = either([("Any wall", flag()), ("By material", map(id(), int(1, 1200), 1, 16))]);
    let sense = thing(
        &SENSE,
        keys! {
            opt "sheet" basic_live_ref(), "Range", "How far a character has this sense", .everyday();
            opt "blind" flag(), "Needs no sight", "It works in the dark and on the unseen";
            opt "seesTrue" flag(), "Sees truly", "It sees through illusions and disguises";
            opt "throughWalls" walls, "Through walls", "Walls do not stop it, or only thick ones";
        },
    );
    keys! {
        opt "checks" list(check, 0, 16), "Checks", "What contests and escapes are rolled with";
        opt "senses" some(sense, 12), "Senses", "Ways to perceive, such as seeing in the dark";
        opt "components" some(thing(&COMPONENT, vec![]), 8), "Components", "What casting takes, such as speech";
        opt "sizes" sizes(), "Sizes", "How large creatures can be";
        opt "creatureTypes" creature_types(), "Creature types", "The sorts of creature";
    }
}

fn sizes() -> Shape {
    let size = thing(&SIZE, keys! { opt "cells" int(1, 6), "Cells", "How many cells wide it stands", .everyday(); });
    let passing = object! {
        opt "apart" int(1, 9), "Sizes apart", "Foes this many sizes apart can pass each other";
        opt "crowded" int(2, 4), "Crowded cost", "How many times as much it costs to move through someone";
    };
    let squeezing = object! {
        req "costs" int(1, 4), "Costs", "The movement that a cell of a narrow place takes";
        opt "condition" declared(&CONDITION), "Condition", "What a creature has while it squeezes";
    };
    let start = json!([{"id": "small", "label": "Small"}, {"id": "large", "label": "Large"}]);
    object! {
        req "order" list(size, 2, 10), "Sizes", "From the smallest to the largest", .start(start).everyday();
        opt "default" name(&SIZE), "Usual size", "The size of anyone who is given none", .everyday();
        opt "sheet" basic_live_ref(), "From the sheet", "A character's size, as its place in the order";
        opt "passing" not_empty(passing), "Passing", "Moving through the space of another";
        opt "squeezing" squeezing, "Squeezing", "Moving through a place that is too narrow";
    }
}

fn creature_types() -> Shape {
    let mind = choice(&["mindless", "instinct", "cunning", "tactical", "genius"]);
    let sort = thing(
        &CREATURE_TYPE,
        keys! {
            opt "mind" mind, "Mind", "How cleverly such creatures fight";
            opt "behavior" any_object(), "Behaviour", "How such creatures act in a fight", .unlisted();
        },
    );
    let field = || typed_field(&[&TEXT_FIELD, &ENUM_FIELD]);
    object! {
        req "types" some(sort, 40), "Types", "What a creature can be, such as undead",
            .start(json!([{"id": "beast", "label": "Beast"}])).everyday();
        opt "tags" some(thing(&CREATURE_TAG, vec![]), 60), "Tags", "Further words for creatures", .everyday();
        opt "field" field(), "Type from", "The field that holds a character's type";
        opt "default" declared(&CREATURE_TYPE), "Usual type", "The type of anyone who is given none";
        opt "tagsFrom" either([("One field", field()), ("Several fields", set(field(), 6))]), "Tags from",
            "The fields that hold a character's tags";
    }
}
