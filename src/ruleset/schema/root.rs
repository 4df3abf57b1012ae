//! The document itself, its catalogs and their entries.

use super::{
    block::block, combat::combat, creature::creature, item::item, market::layer, party, prelude::*,
    resolution::resolution, sheet,
};

pub fn ruleset() -> Shape {
    let license = object! {
        opt "spdx" string(0, 64), "Licence", "Its SPDX name, such as CC-BY-4.0", .everyday();
        opt "attribution" string(0, 4000), "Attribution", "The credit that the licence asks for", .everyday();
    };
    let coverage = object! {
        opt "checks" boolean(), "Checks", "The ruleset decides ability and skill checks", .default(false);
        opt "saves" boolean(), "Saves", "The ruleset decides saves", .default(false);
        opt "sheet" boolean(), "Sheet", "The ruleset has a character sheet", .default(false);
        opt "resources" boolean(), "Resources", "The ruleset tracks pools and the like", .default(false);
        opt "rests" boolean(), "Rests", "The ruleset has rests", .default(false);
        opt "combat" boolean(), "Combat", "The ruleset runs fights", .default(false);
        req "summary" text(400), "Summary", "What the ruleset covers, for someone choosing one", .everyday();
    };
    let gm = object! {
        req "checkGuidance" text(1500), "Guidance on checks",
            "Tells the Game Master when and how to ask for a roll", .everyday();
        opt "sheetGuidance" text(1500), "Guidance on the sheet",
            "Tells the Game Master how to read and change the sheet";
        opt "worldGuidance" text(1500), "Guidance on the world",
            "Told to the Game Master when a world is made", .since(25);
        opt "opposition" labelled(&[("engine", "The Engine"), ("game-master", "The Game Master")]), "Opposition run by",
            "Who decides what opponents do";
        opt "sheetSummary" sheet::summary(), "Sheet summary",
            "The parts of the sheet that the Game Master sees", .everyday();
    };
    object! {
        opt "$schema" anything(), "Schema",
            "Where a text editor finds a JSON Schema. The Engine ignores it", .unlisted();
        req "schemaVersion" only(1), "File format", "The version of the file format, which is 1";
        req "id" entry_id(64), "Id", "How the Engine tells this ruleset from others", .everyday();
        req "version" int_from(1), "Version", "Raise it before importing a changed ruleset again", .everyday();
        req "name" text(80), "Name", "What players see when they choose a ruleset", .everyday();
        opt "edition" text(160), "Edition", "Which edition of the game this follows", .everyday();
        opt "license" license, "Licence", "The terms on which others may use it", .everyday();
        req "coverage" coverage, "Coverage", "What the ruleset takes care of", .everyday();
        req "resolution" resolution(), "Checks", "How checks are rolled";
        req "sheet" sheet::sheet(), "Character sheet", "What a character is made of", .everyday();
        opt "party" party::party(), "Party sheet", "What the party shares", .since(144).unlisted();
        opt "clocks" party::clocks(), "Clocks", "Progress clocks", .since(143).unlisted();
        opt "rests" list(sheet::rest(), 0, 12), "Rests", "The ways in which characters recover", .everyday();
        req "gm" gm, "Game Master", "What the Game Master is told", .everyday();
        opt "gmReference" text(16_000), "Rules reference", "A longer account of the rules for the Game Master";
        opt "items" block(), "Items", "The words, money, loot and market that items use", .since(49).everyday();
        opt "catalogs" list(catalog(), 0, 12), "Catalogs",
            "Lists of items, creatures or rows for the sheet", .since(21).everyday();
        opt "battle" party::battle(), "Battle", "Sheet numbers lent to the Engine's own fights", .since(22).unlisted();
        opt "combat" combat(), "Combat", "The ruleset's own rules for fights", .since(26).everyday();
        opt "layers" list(layer(), 0, 12), "Layers",
            "Variants that a player switches on for a game", .since(25).everyday();
    }
}

fn entries() -> Shape {
    list(recursive(super::entry), 0, 2000).role(roles::ENTRIES)
}

pub fn catalog() -> Shape {
    let start_from = object! { req "field" name_or(&FIELD, &CATALOG_FILTER_FIELD), "Field", "The field of the sheet"; };
    let filter = thing(
        &CATALOG_FILTER,
        keys! {
            req "type" labelled(&[("number", "Number"), ("text", "One word"), ("tags", "Several words")]), "Type",
                "What an entry gives for it", .everyday();
            opt "startFrom" start_from, "Starts from", "The picker opens filtered by a value on the sheet";
        },
    );
    let units =
        object! { opt "distance" distance_unit(), "Distance", "The unit that this catalog's distances are in"; };
    let from = object! {
        req "ruleset" entry_id(64), "Ruleset", "The id of the ruleset that lends it";
        req "catalog" id(), "Catalog", "The id of the catalog there";
        opt "sheet" partly_known(any_object()), "Renamed parts",
            "How that ruleset's names map to this one's", .unlisted();
    };
    let holds = labelled(&[("items", "Items"), ("creatures", "Creatures"), ("rows", "Rows for the sheet")]);
    thing(
        &CATALOG,
        keys! {
            opt "holds" holds, "Holds", "What its entries are", .default("rows").start("items").everyday();
            opt "feeds" some(declared(&LIST), 8), "Feeds", "The sheet lists that a catalog of rows fills";
            opt "filters" list(filter, 0, 8), "Filters", "What the picker and layers can sort entries by", .everyday();
            opt "units" units, "Units", "The units that its entries are measured in";
            opt "from" from, "Borrowed from", "Takes its entries from a catalog of another ruleset", .since(220);
            opt "asset" string(1, MANY), "File", "The file that holds its entries", .unlisted();
            opt "entries" entries(), "Entries",
                "Its entries, written in the ruleset's own file", .start(json!([])).everyday();
        },
    )
    .role(roles::CATALOG_HEADER)
}

pub fn catalog_file() -> Shape {
    object! {
        opt "$schema" anything(), "Schema",
            "Where a text editor finds a JSON Schema. The Engine ignores it", .unlisted();
        req "schemaVersion" only(1), "File format", "The version of the file format, which is 1";
        req "catalog" id().names_any(&[&CATALOG], None), "Catalog", "The id of the catalog that this file belongs to";
        req "entries" entries(), "Entries", "The entries of the catalog", .everyday();
    }
}

pub fn entry() -> Shape {
    let filter_value =
        either([("One word", string(0, 80)), ("Number", any_num()), ("Several words", list(string(0, 80), 0, 24))]);
    let scaled = object! {
        opt "from" basic_fixed_ref(), "Follows", "The value on the sheet that the cell is worked out from";
        opt "table" anything(), "Steps", "The cell for each range of that value", .unlisted();
    };
    let row = object! {
        req "list" declared(&LIST), "List", "The list on the sheet that gains a row", .everyday();
        req "values" map(string(0, MANY), cell(), 0, MANY), "Cells", "What the row holds in each column", .everyday();
        opt "scaled" map(string(0, MANY), scaled.open(), 0, MANY), "Scaled cells", "Cells that follow a value on the sheet", .unlisted();
        opt "standsFor" string(1, 81).pattern(&patterns::LOOSE_REF), "Stands for", "The entry that this row counts as";
    };
    object! {
        req "id" entry_id(80).declares(&ITEM), "Id", "How loot, kits and saved games name it", .everyday();
        req "label" text(120), "Name", "What players and the Game Master call it", .everyday();
        opt "aliases" some(text(120), 8), "Other names", "More names by which the item is found", .since(788);
        opt "summary" plain(300), "Summary", "A line or two that players read", .everyday();
        opt "icon" icon(), "Icon", "The name of one of the Engine's icons", .since(338);
        opt "filters" map(id().names(&CATALOG_FILTER), filter_value, 0, MANY), "Filter values",
            "Its values for the catalog's filters", .everyday();
        opt "item" item(), "Item", "What the item is and does", .everyday();
        opt "creature" creature(), "Creature", "The creature's numbers and actions", .since(27).unlisted();
        opt "rows" some(row, 6), "Rows", "What it adds to the sheet's lists", .unlisted();
        opt "mechanics" any_object(), "Mechanics", "What a spell or a feature does", .unlisted();
        opt "grants" any_object(), "Grants", "What picking it gives a character", .unlisted();
        opt "variants" some(entry_id(80), 32), "Variants",
            "Entries of this catalog that are forms of this one", .unlisted();
        opt "variantOf" entry_id(80), "Variant of", "The entry that this is a form of", .unlisted();
        opt "exclusive" id(), "Exclusive group", "A character takes one entry of this group", .unlisted();
        opt "exclusiveDefault" flag(), "Group's default", "Taken when none of its group is picked", .unlisted();
        opt "offeredWhen" fixed_ref(), "Offered when", "Offered only while this value is above 0", .unlisted();
    }
    .role(roles::ENTRY)
}
