//! Values that are read from the character's sheet or from the item's own stats.

use super::prelude::*;
use crate::shape::{Code, Role};

/// The keys of which a value reference has exactly one.
const SOURCES: &[&str] = &[
    "const",
    "field",
    "derived",
    "abilityScore",
    "abilityMod",
    "abilityModFromField",
    "skillMod",
    "saveMod",
    "liveTrack",
    "livePool",
    "listSum",
    "itemStat",
];

pub fn fixed_ref() -> Shape {
    reference(roles::FIXED_REF, &VALUE_REF)
}

pub fn live_ref() -> Shape {
    reference(roles::LIVE_REF, &VALUE_REF)
}

pub fn unchecked_ref() -> Shape {
    unchecked(live_ref())
}

pub fn basic_fixed_ref() -> Shape {
    reference(roles::BASIC_FIXED_REF, &BASIC_REF)
}

pub fn basic_live_ref() -> Shape {
    reference(roles::BASIC_LIVE_REF, &BASIC_REF)
}

fn reference(role: Role, code: &'static Code) -> Shape {
    let read = labelled(&[
        ("value", "Where it stands"),
        ("filled", "How much is filled"),
        ("remaining", "How much is left"),
        ("penalty", "Its wound penalty"),
    ]);
    object! {
        opt "const" any_num(), "Number", "A number that never changes", .everyday();
        opt "field" name(&NUMBER_FIELD), "Field", "A number that the player writes on the sheet", .everyday();
        opt "derived" name(&DERIVED), "Derived value", "A value that the sheet works out", .everyday();
        opt "abilityScore" name(&ABILITY), "Ability score", "The score itself", .everyday();
        opt "abilityMod" name(&ABILITY), "Ability modifier", "What the score adds to a roll", .everyday();
        opt "abilityModFromField" name(&ENUM_FIELD), "Chosen ability",
            "The modifier of the ability that this field names";
        opt "skillMod" name(&SKILL), "Skill", "What the skill adds to a roll", .everyday();
        opt "saveMod" name(&SAVE), "Save", "What the save adds to a roll", .everyday();
        opt "liveTrack" name(&TRACK), "Track", "A track, as it is in play", .since(39);
        opt "read" read, "Reading", "Which number of the track is meant", .default("value");
        opt "livePool" name(&POOL), "Pool", "What is left in a pool", .since(39);
        opt "listSum" list_sum(), "Total of a list",
            "A column of a sheet list added up, or its rows counted", .since(39);
        opt "itemStat" item_stat(), "Stat of items",
            "A number over the items that the character holds", .since(52).everyday();
    }
    .exactly_one(SOURCES, code)
    .unknown_names(Some(code))
    .role(roles::REF)
    .role(role)
}

/// A value that a cell or a field is compared with.
pub fn comparable() -> Shape {
    either([("Text", string(0, 80)), ("Number", any_num()), ("Yes or no", boolean())])
}

fn list_sum() -> Shape {
    let matching = object! {
        req "column" id(), "Column", "The column that is compared";
        req "equals" comparable(), "Equals", "What its cell must hold";
    };
    object! {
        req "list" name(&LIST), "List", "The list on the sheet", .everyday();
        opt "count" flag(), "Count the rows", "Count rows instead of adding up a column", .since(205);
        opt "column" id(), "Column", "The number column that is added up", .everyday();
        opt "onlyWhen" id(), "Only when ticked", "Keep the rows in which this column is ticked";
        opt "where" matching, "Only where", "Keep the rows in which a column holds a certain value", .since(205);
    }
    .exactly_one(&["count", "column"], &ONE_KEY)
}

fn item_stat() -> Shape {
    let from = labelled(&[("worn", "Worn items"), ("carried", "Carried, not worn"), ("all", "All held items")]);
    let pick = labelled(&[("sum", "Total"), ("max", "Highest"), ("min", "Lowest"), ("count", "How many items")]);
    object! {
        opt "stat" name(&STAT), "Stat", "The stat that is read. Only counting can do without one", .everyday().usual();
        req "from" from, "Of", "Which of the character's items are read", .everyday();
        req "pick" pick, "Take", "How their values become one number", .start("count").everyday();
        opt "slot" name(&SLOT), "Only in slot", "Only items that take this slot", .everyday();
        opt "category" name(&CATEGORY), "Only of category", "Only items of this category", .everyday();
        opt "tag" name(&TAG), "Only with tag", "Only items with this tag", .everyday();
        opt "default" any_num(), "With no such item", "The result when no item qualifies", .default(0).everyday();
    }
}

/// A written value, or one read from a stat of the item itself.
pub fn or_stat(label: &'static str, written: Shape, wanted: Role) -> Shape {
    let offered: &[&Kind] = match wanted {
        roles::READS_NUMBER => &[&NUMBER_STAT],
        roles::READS_DICE => &[&DICE_STAT],
        roles::READS_DAMAGE_TYPE => &[&TEXT_STAT, &ENUM_STAT],
        _ => &[&ENUM_STAT],
    };
    let read =
        object! { req "stat" name(&STAT).offering(offered), "Stat", "The item's own stat to read", .everyday(); };
    either([(label, written), ("From a stat", read.role(roles::STAT_READ).role(wanted))])
}

pub fn number_or_stat(written: Shape) -> Shape {
    or_stat("Number", written, roles::READS_NUMBER)
}
