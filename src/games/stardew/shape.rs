//! The shapes of a monster table and of a Content Patcher pack.

use std::sync::LazyLock;

use super::{
    codes,
    line::{self, BLANK, DROP_LIST, FIELDS, LINE, Sort},
};
use crate::{
    document::ValueType,
    games::text,
    shape::{Key, Kind, Pattern, Shape, build::*},
};

pub static OBJECT: Kind = Kind::new("object", "item", None);
pub static MONSTER: Kind = Kind::new("monster", "monster", None);

/// Tells text that is added to a drop list from any other, so that a form can show it as rows.
static NOT_DROPS: Pattern = Pattern {
    code: &codes::DROPS_ODD,
    regex: "",
    fault: |text| {
        let words = line::words(text);
        let is_pair = |pair: &[&str]| pair.get(1).is_some_and(|chance| line::float(chance).is_some());
        (!words.is_empty() && words.chunks(2).all(is_pair)).then(|| "This is a list of drops".to_owned())
    },
    repair: |_| None,
    example: "",
};

fn drops(least: usize) -> Shape {
    let drop = object! {
        req "item" text().names_any(&[&OBJECT], None), "Item", "What drops. List an item twice to drop two", .start("766");
        req "chance" num(0, 1), "Chance", "From 0 to 1. Each row is rolled by itself", .start(0.1);
    };
    list(drop, least, MANY)
}

pub fn fields() -> Vec<Key> {
    keys! {
        req "health" any_int(), "Health", "Up to doubled once the mine's bottom is reached, for a mine monster";
        req "damage" any_int(), "Damage", "What touching it costs the player";
        req "minCoins" any_int(), "Least coins", "Never dropped";
        req "maxCoins" any_int(), "Most coins", "Never dropped";
        req "flies" boolean(), "Flies", "Passes over walls and rocks";
        req "moveLength" any_int(), "Random move length", "Read only by 1.5";
        req "drops" drops(0), "Drops", "Each row is its own roll, so chances need not add up to 1";
        req "defence" any_int(), "Defence", "Taken off each hit, which still deals at least 1";
        req "jitter" any_num(), "Jitter", "How erratically it moves. The game uses 0 to 0.1";
        req "range" any_int(), "Chases within", "How near a player must be for it to come for them";
        req "speed" any_int(), "Speed", "How fast it moves";
        req "missChance" any_num(), "Dodge chance", "The chance that an attack on it misses, from 0 to 1";
        req "mineMonster" boolean(), "Mine monster", "Grows stronger once a player has reached the mine's bottom";
        req "experience" any_int(), "Experience", "Combat experience for a kill";
        req "name" text(), "Shown name", "What players read. It cannot hold a slash";
        opt "extra" list(text(), 1, MANY), "Extra fields", "More than the game expects", .unlisted();
    }
}

fn line() -> Shape {
    let blank = (LINE.unpack)(BLANK);
    packed(
        &LINE,
        object_of(fields().into_iter().map(|key| Key { start: blank.get(key.name).cloned(), ..key }).collect()),
    )
}

/// The fields of a line by their index, as a patch names them. A value may also be written as text.
fn indexed_fields() -> Shape {
    const INDEXES: [&str; 15] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14"];
    let key = |((key, index), (_, sort)): ((Key, &'static str), (&str, Sort))| {
        let shape = match sort {
            Sort::Drops => packed(&DROP_LIST, key.shape),
            Sort::Text => key.shape,
            _ => either([("Value", key.shape), ("Text or token", text())]),
        };
        Key::opt(index, shape, key.label, key.help)
    };
    object_of(fields().into_iter().zip(INDEXES).zip(FIELDS).map(key).collect())
}

fn patch() -> Shape {
    let added = either([("Text", text().pattern(&NOT_DROPS)), ("Drops", packed(&DROP_LIST, drops(1)))]);
    let operation = object! {
        req "Operation" choice(&["Append", "Prepend", "RemoveDelimited"]), "Operation", "What to do to the text";
        req "Target" list(either([("Text", text()), ("Field number", int(0, 14))]), 2, 3), "Target",
            "\"Fields\", a monster and a field's number (drops are 6); or \"Entries\" and a monster",
            .start(serde_json::json!(["Fields", "Green Slime", 6]));
        opt "Value" added, "Adds", "Drops, or any other text", .start("766 .1").everyday();
        opt "Delimiter" either([("A space", labelled(&[(" ", "A space")])), ("Other text", text())]), "Separator", "For drops it must be one space", .start(" ").everyday();
        opt "Search" text(), "Word to remove", "A whole word between separators";
        opt "ReplaceMode" choice(&["All", "First", "Last"]), "Remove which", "When the word is there more than once";
    };
    let operation = operation
        .at_least_one(&["Value", "Search"], &codes::DROPS_ODD)
        .at_least_one(&["Delimiter"], &codes::APPEND_DELIMITER);
    let monster = || string(1, MANY).names_any(&[&MONSTER], None);
    let entry = either([("Whole line", line()), ("Delete the monster", opaque(ValueType::Null))]);
    let patch = object! {
        opt "LogName" text(), "Name", "What the game's log calls this patch", .everyday();
        req "Action" choice(&["EditData", "Load", "Include"]), "Action", "Edit the table, replace it with a file, or read more patches";
        opt "Target" text(), "Target", "The asset to change: Data/Monsters";
        opt "FromFile" text(), "File", "Its path from the folder of content.json";
        opt "When" map(text(), either([("Text", text()), ("Switch", boolean())]), 0, MANY), "Only when", "Conditions on the game or the mod's settings";
        opt "Priority" text(), "Priority", "Early, Default or Late, perhaps with an offset: Late - 10", .start("Default");
        opt "Entries" map(monster(), entry, 0, MANY), "Whole monsters", "Adds, replaces or deletes a line";
        opt "Fields" map(monster(), indexed_fields(), 0, MANY), "Changed fields", "Changes single fields, and leaves the rest to other mods", .everyday();
        opt "TextOperations" list(operation.open().any_case(), 0, MANY), "Text operations", "Adds drops without overwriting other mods' drops", .everyday();
    };
    patch.open().any_case()
}

pub static TABLE: LazyLock<Shape> = LazyLock::new(|| map(string(1, MANY), line(), 0, MANY));

/// A table as an unpacker writes it.
pub static DUMP: LazyLock<Shape> =
    LazyLock::new(|| object! { req "content" TABLE.clone(), "Monsters", "The game's table"; }.open());

pub static PACK: LazyLock<Shape> = LazyLock::new(|| {
    object! { req "Changes" list(patch(), 0, MANY), "Patches", "Applied in order"; }.open().any_case()
});
