//! The parts of the character sheet that items lean on, rests, and what the Game Master sees of the sheet.

use super::{block::value_types, prelude::*, tracks};
use crate::shape::Type;

fn section() -> Key {
    Key::opt("section", name(&SECTION), "Section", "The part of the sheet that shows it")
}

pub fn hide_when() -> Key {
    let field = keys! {
        req "field" name_or(&FIELD, &HIDE_UNKNOWN_FIELD), "Field", "The field that is compared", .everyday();
    };
    Key::opt("hideWhen", comparisons(field), "Hidden when", "Keeps it off the sheets that have no use for it")
}

/// A rule for hiding: the keys that say what it watches, then the ways to compare that.
pub fn comparisons(mut keys: Vec<Key>) -> Shape {
    keys.extend(keys! {
        opt "equals" comparable(), "Is", "Hidden while the field has this value", .everyday();
        opt "notEquals" comparable(), "Is not", "Hidden while the field has any other value", .everyday();
        opt "in" some(comparable(), 24), "Is one of", "Hidden while the field has one of these values", .everyday();
    });
    object_of(keys).exactly_one(&["equals", "notEquals", "in"], &HIDE_COMPARISON).role(roles::HIDE_WHEN)
}

pub fn display() -> Key {
    let help = "How the sheet draws it. Only the newest Engines read this";
    Key::opt("display", choice(&["counter", "bar", "dots"]), "Shown as", help).since(828)
}

pub fn sheet() -> Shape {
    let ability = thing(
        &ABILITY,
        keys! {
            opt "short" text(8), "Short name", "For narrow places, such as STR", .everyday();
            req "min" any_int(), "Lowest", "The lowest score", .start(0).everyday();
            req "max" any_int(), "Highest", "The highest score", .start(5).everyday();
            req "default" any_int(), "Starts at", "The score on a new sheet", .start(0).everyday();
            opt "section" section().shape, "Section", "The part of the sheet that shows it";
            opt "value" some(basic_fixed_ref(), 8), "Worked out from",
                "The score is the total of these, and is not typed in";
            opt "checkAdd" basic_live_ref(), "Added to its checks", "A value that plain checks of this ability gain";
        },
    );
    let live = object! {
        opt "pools" list(pool(), 0, 60), "Pools", "Points that are spent and regained, such as health", .everyday();
        opt "tracks" list(tracks::track(), 0, 30), "Tracks", "Counters that move up and down in play", .everyday();
        opt "text" list(tracks::live_text(), 0, 12), "Live texts", "Notes that change in play";
        opt "conditions" list(condition(), 0, 640), "Conditions",
            "States such as poisoned, which are on or off", .everyday();
        opt "states" list(tracks::state(), 0, 12), "States", "Things that have one of several values in play";
    };
    let heading = thing(
        &SECTION,
        keys! { opt "untrained" untrained(), "Untrained", "What holds without training for the skills under it"; },
    );
    let ranks = || some(declared(&PROFICIENCY_TIER), 12);
    let bonus_range = object! {
        req "min" int_from(-100), "Lowest", "The lowest bonus", .start(-20).everyday();
        req "max" int_up_to(100), "Highest", "The highest bonus", .start(40).everyday();
    };
    let total = object! {
        req "fields" list(typed_field(&[&NUMBER_FIELD]), 2, 24), "Fields", "The numbers that are added up", .everyday();
        req "max" int(1, 100_000), "At most", "The highest total allowed", .start(10).everyday();
        opt "label" label(), "Name", "What the total is called", .everyday();
    };
    let rank_display = labelled(&[
        ("value", "What it adds"),
        ("label", "Its name"),
        ("dots", "Dots"),
        ("roman", "A Roman numeral"),
        ("number", "Its number"),
    ]);
    let mut keys = keys! {
        req "version" int_from(1), "Sheet version", "Raise it when sheets that already exist must be converted";
        opt "sections" list(heading, 0, 20), "Sections", "The headings of the sheet";
        opt "abilities" list(ability, 0, 20), "Abilities", "The scores that every character has", .everyday();
        opt "skills" list(trained(&SKILL), 0, 120), "Skills", "What a character can be trained in", .everyday();
        opt "saves" list(trained(&SAVE), 0, 40), "Saves", "What a character rolls to resist something", .everyday();
        opt "fields" list(field(), 0, 240), "Fields", "Other things that a player fills in", .everyday();
        opt "derived" list(derived(), 0, 800), "Derived values",
            "Numbers that the sheet works out, from top to bottom", .everyday();
        opt "lists" list(table(), 0, 20), "Lists", "Tables on the sheet, such as spells known";
        opt "live" live, "In play", "What changes during a game", .everyday();
        opt "skillTiers" ranks(), "Ranks for skills", "The training ranks on offer for skills, if not all";
        opt "saveTiers" ranks(), "Ranks for saves", "The training ranks on offer for saves, if not all";
        opt "bonusRange" bonus_range, "Free bonus", "Limits on the bonus that a player types beside a skill",
            .default(json!({"min": -20, "max": 40}));
        opt "totals" some(total, 8), "Totals", "Limits on what several fields add up to";
        opt "rankDisplay" rank_display, "Ranks shown as",
            "How the sheet draws a training rank. Only the newest Engines read this", .since(837);
        opt "progress" any_object(), "Practice", "How skills improve with use", .since(829).unlisted();
    };
    keys.extend(by_name("advancement builder migrations"));
    object_of(keys)
}

/// One of the sheet's lists.
pub fn table() -> Shape {
    let name_column = json!([{"id": "name", "label": "Name", "type": "text", "maxLength": 80}]);
    let mut keys = keys! {
        req "maxItems" int(1, 500), "Most rows", "How many rows a character can have", .start(20).everyday();
        req "columns" some(column(), 24), "Columns", "What each row holds", .start(name_column).everyday();
    };
    keys.extend([section(), hide_when()]);
    keys.extend(by_name("checks contextual display pools ritual ritualNeeds"));
    thing(&LIST, keys)
}

fn column() -> Shape {
    let shared = part_keys(keys! {
        req "type" anything(), "Type", "What sort of value it holds", .everyday();
        opt "required" boolean(), "Required", "Every row must fill it in", .default(false).everyday();
    });
    let mut types = field_types();
    for (_, _, keys) in types.iter_mut().filter(|(name, ..)| *name == "number") {
        keys.extend(keys! {
            opt "roll" any_object(), "Rolled", "The die that fills it in", .unlisted();
            opt "sum" some(id(), 6), "Total of", "The other number columns that it adds up";
        });
    }
    let mut column = tagged("type", &shared, types);
    // The values of a column are not those of a field.
    column.change_each(&|inner| {
        if let Type::Text(rule) = &mut inner.ty {
            rule.declares = None;
        }
    });
    column
}

fn untrained() -> Shape {
    either([
        ("A rule", labelled(&[("normal", "Rolled as usual"), ("harder", "Harder"), ("refuse", "Not allowed")])),
        ("A number", object! { req "by" int(-20, 20), "By", "Added to the roll", .start(-1); }),
        ("A sheet value", object! { req "add" basic_live_ref(), "Add", "Added to the roll"; }),
    ])
}

/// A skill or a save.
fn trained(kind: &'static Kind) -> Shape {
    thing(
        kind,
        keys! {
            opt "ability" name_or(&ABILITY, &SKILL_UNKNOWN_ABILITY), "Ability",
                "The ability whose modifier it adds", .everyday();
            opt "section" section().shape, "Section", "The part of the sheet that shows it";
            opt "cap" basic_live_ref(), "At most", "Its number never rises above this";
            opt "untrained" untrained(), "Untrained", "What holds for a character without training";
        },
    )
}

pub fn field() -> Shape {
    let kind = Key::req("type", anything(), "Type", "What sort of value it holds").everyday();
    tagged("type", &thing_keys(&FIELD, vec![kind, section(), hide_when()]), field_types())
}

fn field_types() -> Vec<(&'static str, &'static str, Vec<Key>)> {
    let mut types = value_types(&FIELD_VALUE, basic_fixed_ref());
    types.push((
        "longtext",
        "Long text",
        keys! {
            req "maxLength" int(1, 4000), "Longest", "The most characters allowed", .start(1000).everyday();
            opt "default" string(0, 4000), "Default", "The text that a new sheet starts with", .everyday();
        },
    ));
    types
}

fn derived() -> Shape {
    let shared = thing_keys(
        &DERIVED,
        vec![
            Key::req("op", anything(), "Worked out as", "How its inputs become one number").everyday(),
            Key::opt("signed", flag(), "Shown with a sign", "Shown as +2 instead of 2"),
            section(),
            hide_when(),
        ],
    );
    let of = |min, max| {
        keys! {
            req "of" list(basic_live_ref(), min, max), "Of", "The values that go into it", .everyday();
        }
    };
    let scale = keys! {
        req "of" basic_live_ref(), "Of", "The value that is scaled", .everyday();
        req "multiplier" any_num(), "Times", "What it is multiplied by; -1 makes it something to subtract", .everyday();
        opt "round" rounding(), "Rounded", "How a fraction is rounded", .default("down").everyday();
    };
    let step_table = keys! {
        req "from" basic_live_ref(), "Read from", "The value that is looked up", .everyday();
        req "table" steps(), "Steps", "The result for each range of that value", .everyday();
    };
    let table = |from: Shape, key: Shape| {
        keys! {
            req "from" from, "Read from", "What is looked up", .everyday();
            req "table" map(key, any_num(), 1, 40), "Table",
                "The number for each value", .start(json!({"first": 1})).everyday();
            opt "default" any_num(), "Otherwise", "The number when the table has no match", .default(0).everyday();
        }
    };
    let choice = object! {
        opt "field" name_or(&ENUM_FIELD, &DERIVED_TABLE_SOURCE), "Field", "A choice field", .everyday();
        opt "liveState" name_or(&STATE, &DERIVED_TABLE_SOURCE), "State", "A state that changes in play", .everyday();
    };
    let phrases = object! {
        req "field" id().names_any(&[&TEXT_FIELD, &ENUM_FIELD], Some(&DERIVED_TABLE_SOURCE)), "Field",
            "A text or choice field", .everyday();
    };
    tagged(
        "op",
        &shared,
        vec![
            ("sum", "Total", of(1, 12)),
            ("multiply", "Product", of(2, 6)),
            ("min", "Lowest", of(2, 12)),
            ("max", "Highest", of(2, 12)),
            ("scale", "Scaled", scale),
            ("stepTable", "Table of steps", step_table),
            ("enumTable", "Table by choice", table(choice.exactly_one(&[], &ONE_KEY), string(0, MANY))),
            ("wordsTable", "Table by words", table(phrases, words(40))),
        ],
    )
}

pub fn pool() -> Shape {
    let mut keys = keys! {
        req "max" basic_fixed_ref(), "Maximum", "The most that it holds", .start(json!({"const": 10})).everyday();
        opt "start" choice(&["full", "empty"]), "Starts",
            "Whether a new character has it full", .default("full").everyday();
        opt "startFrom" basic_fixed_ref(), "Starts at", "A new character starts with this much";
        opt "allowTemp" boolean(), "Temporary points",
            "It can have a buffer that is lost first", .default(false).everyday();
        opt "group" id().declares(&POOL_GROUP), "Group",
            "Pools of one group, such as spell slots, are spent and restored alike";
        opt "level" basic_fixed_ref(), "Level", "The level that a point of it pays for";
        opt "pays" some(name_or(&POOL_GROUP, &POOL_PAYS), 4), "Also pays for",
            "Other groups that it can be spent in place of";
        opt "unit" label(), "Name for one", "What one point is called";
        opt "units" label(), "Name for several", "What several points are called";
    };
    keys.extend([display(), hide_when()]);
    thing(&POOL, keys)
}

fn condition() -> Shape {
    thing(
        &CONDITION,
        keys! {
            opt "icon" icon(), "Icon", "The name of one of the Engine's icons";
            opt "pickable" only(false), "Not picked by hand", "Keeps it out of the list that players pick from";
        },
    )
}

pub fn rest() -> Shape {
    let condition = || name_or(&CONDITION, &REST_UNKNOWN_NAME);
    let clear = object! {
        opt "conditions" either([("All", only("all")), ("These", list(condition(), 0, 640))]), "Conditions",
            "The conditions that end", .everyday();
        opt "text" list(name(&LIVE_TEXT), 0, 12), "Live texts", "The notes that are wiped";
        opt "temp" boolean(), "Temporary points", "Temporary points are lost", .everyday();
    };
    let puts = object! {
        req "condition" condition(), "Condition", "What is put on";
        opt "when" bounds(basic_live_ref()), "Only when", "Only while the sheet meets this";
    };
    // It may read a choice field whose values are dice.
    let sides = || unchecked_ref().unknown_names(None);
    let extra = object! {
        req "die" sides(), "Die", "The sides of the extra die";
        opt "add" unchecked_ref(), "Plus", "Added to it";
    };
    let die = object! {
        req "pool" loose(&POOL), "Spent from", "The pool that holds the dice";
        req "die" sides(), "Die", "The sides of each die", .start(json!({"const": 6}));
        req "heals" loose(&POOL), "Heals", "The pool that the roll refills";
        opt "add" unchecked_ref(), "Plus", "Added to each die";
        opt "times" basic_live_ref(), "Times", "Multiplies what is healed";
        opt "extra" extra, "Extra die", "One more die for the whole rest";
    };
    thing(
        &REST,
        keys! {
            opt "every" int(1, 8760), "Hours between",
                "How long before this rest can be taken again", .start(24).since(810);
            opt "dice" either([("One pool", die.clone()), ("Several pools", some(die, 12))]), "Healing dice",
                "Pools that can be spent to heal";
            opt "restore" list(restored(), 0, 40), "Restores",
                "What the rest refills or resets", .default(json!([])).everyday();
            opt "clear" clear, "Clears", "What the rest ends", .everyday();
            opt "puts" some(puts, 8), "Puts on", "Conditions that a character has afterwards";
        },
    )
}

fn restored() -> Shape {
    let target = |kind| name_or(kind, &RESTORE_UNKNOWN);
    let to = either([
        ("A limit", labelled(&[("max", "Its maximum"), ("min", "Its minimum"), ("default", "A state's default")])),
        ("Number", any_int()),
        ("A state's value", string(1, 80)),
    ]);
    let share = object! {
        req "fractionOfMax" positive(1), "Share of the maximum", "From above 0 up to 1", .start(0.5).everyday();
        opt "round" rounding(), "Rounded", "How a fraction is rounded", .default("down");
        opt "min" int_from(0), "At least", "The least that comes back", .default(0);
    };
    let by = either([
        ("Number", object! { req "const" any_int(), "Amount", "A negative amount lowers it", .everyday(); }),
        ("Share", share),
    ]);
    object! {
        opt "pool" target(&POOL), "Pool", "The pool that is restored", .everyday();
        opt "poolGroup" target(&POOL_GROUP), "Pool group", "Every pool of this group is restored", .everyday();
        opt "track" target(&TRACK), "Track", "The track that is moved", .everyday();
        opt "state" target(&STATE), "State", "The state that is set";
        opt "listPools" target(&LIST), "Pools of a list", "The counters on the rows of this list are restored";
        opt "kind" id(), "Kind of wound", "Only wounds of this kind are healed";
        opt "row" words(80), "Only the row", "The name of the one row that is restored";
        opt "recharge" some(string(1, 80), 12), "Only rows marked",
            "Rows whose recharge column has one of these values";
        opt "to" to, "To", "What it is set to", .everyday();
        opt "by" by, "By", "How far it is moved", .everyday();
        opt "shared" flag(), "Shared", "The share is of the whole group, not of each pool";
        opt "when" bounds(basic_live_ref()), "Only when", "Only while the sheet meets this";
    }
    .exactly_one(&["pool", "poolGroup", "track", "state", "listPools"], &RESTORE_TARGET)
    .exactly_one(&["to", "by"], &RESTORE_TO_OR_BY)
}

pub fn summary() -> Shape {
    let shown_list = object! {
        req "list" name(&LIST), "List", "The list on the sheet";
        req "nameColumn" id(), "Name column", "The column that names each row";
        opt "columns" some(id(), 3), "Other columns", "Shown after the name";
        opt "groupBy" id(), "Grouped by", "The column that the rows are grouped by";
        opt "onlyWhen" id(), "Only when ticked", "Only rows in which this column is ticked";
    };
    object! {
        opt "fields" list(name(&FIELD), 0, 24), "Fields",
            "The Game Master sees no field that is not listed here", .everyday();
        opt "derived" list(name(&DERIVED), 0, 24), "Derived values",
            "The Game Master sees no derived value that is not listed here", .everyday();
        opt "lists" list(shown_list, 0, 8), "Lists", "The lists that the Game Master sees";
    }
    .unknown_names(Some(&SUMMARY_UNKNOWN))
}
