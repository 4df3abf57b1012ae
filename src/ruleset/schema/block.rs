//! The `items` block: the words that items are described in, money, loot and starting gear.

use super::{market::market, prelude::*};

pub fn block() -> Shape {
    let slot = thing(
        &SLOT,
        keys! { req "count" int(1, 20), "How many", "How many of this slot a character has", .everyday(); },
    );
    let draw = object! {
        opt "categories" some(name(&CATEGORY), 24), "Categories", "Items of these categories";
        opt "tags" some(name(&TAG), 48), "Tags", "Items with one of these tags";
    };
    let binding = object! {
        req "label" text(40), "Called", "This ruleset's word for a bound item", .start("Attuned").everyday();
        req "max" fixed_ref(), "At most",
            "How many items a character can be bound to", .start(json!({"const": 3})).everyday();
    };
    let carry = object! {
        req "stat" name(&STAT).offering(&[&NUMBER_STAT]), "Weight stat",
            "The stat that says what an item weighs", .everyday();
        req "encumberedAbove" fixed_ref(), "Encumbered above",
            "A heavier load encumbers", .start(json!({"const": 10})).everyday();
        opt "limit" fixed_ref(), "Limit",
            "Nothing beyond this load can be picked up", .start(json!({"const": 20})).everyday();
        opt "unit" text(12), "Unit", "Written after a weight", .start("kg").since(791).everyday();
    };
    let cap = object! {
        req "rarity" name(&RARITY), "Rarity", "The rarity that is capped", .everyday();
        opt "stats" map(name(&STAT).offering(&[&NUMBER_STAT]), any_num(), 0, MANY), "Highest stats",
            "The most that an invented item of this rarity may have", .everyday();
        opt "bonus" int(0, 100), "Highest bonus",
            "The largest bonus that an invented item may give", .since(53).everyday();
    };
    let freeform = labelled(&[("plain", "Allowed as plain things"), ("refuse", "Refused")]);
    let warn_by = labelled(&[("passive", "Passive score"), ("roll", "A hidden roll")]);
    let reveal = object! {
        req "id" id().declares(&REVEAL), "Id", "How a fake names the ways that it fools", .everyday();
        req "label" text(60), "Name", "What the test is called", .everyday();
        opt "tags" some(loose(&TAG), 8), "Works on tags", "It exposes fakes that have one of these tags", .everyday();
        opt "items" some(item_ref(), 24), "Works on fakes", "It exposes these fakes", .everyday();
    };
    object! {
        req "categories" some(thing(&CATEGORY, vec![]), 24), "Categories",
            "The sorts of item. Each item has one", .everyday();
        opt "rarities" list(thing(&RARITY, vec![]), 0, 12), "Rarities", "From the commonest to the rarest", .everyday();
        opt "tags" list(thing(&TAG, vec![]), 0, 48), "Tags",
            "Properties of which an item can have several", .everyday();
        opt "stats" list(stat(), 0, 24), "Stats", "The numbers and words that items can have", .everyday();
        opt "slots" list(slot, 0, 12), "Slots", "Where items are worn or held", .everyday();
        opt "drawOnUse" not_empty(draw), "Equipped by using it",
            "Items that are put on by using them", .since(808);
        opt "binding" binding, "Binding", "Lets items demand attunement or the like", .everyday();
        opt "needsWaivedBy" unchecked_ref(), "Ignores requirements if",
            "While this is above 0, a character meets every item's needs", .since(667);
        opt "carry" carry, "Carrying", "How much a character can carry", .everyday();
        opt "currencies" list(family(), 0, 6), "Money",
            "Families of coins that can be changed into each other", .everyday();
        opt "rarityCaps" list(cap, 0, 12), "Rarity caps",
            "Limits on the items that the Game Master invents", .since(51).everyday();
        opt "propose" boolean(), "GM invents items",
            "The Game Master may make up items in this ruleset's terms", .default(true).since(51).everyday();
        opt "native" boolean(), "Built-in item effects",
            "The Engine's own item effects stay in play", .default(true).everyday();
        opt "freeform" freeform, "Items in no catalog",
            "What becomes of an item that is in no catalog", .default("plain").everyday();
        opt "lootTables" list(loot_table(id().declares(&TABLE)), 0, 24), "Loot tables",
            "What can be found or dropped", .since(63).everyday();
        opt "market" market(), "Market", "Prices, places and sellers", .since(65).everyday();
        opt "startingGear" some(gear(), 40), "Starting gear",
            "The kits that a new character picks from", .since(78).everyday();
        opt "namesItAt" int(1, 50), "Margin to identify a fake",
            "Beating a tell's difficulty by this much says what the fake is", .start(5).since(802).everyday();
        opt "passiveBase" int(0, 100), "Passive score starts at",
            "Stands in for the dice when a fake is noticed without a roll", .default(10).since(802).everyday();
        opt "warnBy" warn_by, "Fakes noticed by",
            "How a buyer comes to suspect a fake", .default("passive").since(802).everyday();
        opt "revealsFakes" some(reveal, 8), "Ways to reveal fakes",
            "Tests that show what an item really is", .since(802).everyday();
    }
}

fn stat() -> Shape {
    let shared = thing_keys(
        &STAT,
        keys! {
            req "type" anything(), "Type", "What sort of value it holds", .everyday();
            opt "promptVisible" boolean(), "Shown to the GM",
                "The Game Master reads this stat in an item's line", .default(true).everyday();
        },
    );
    tagged("type", &shared, value_types(&STAT_VALUE, unchecked_ref()))
}

/// The types that stats and fields share, each with its own keys.
pub fn value_types(value: &'static Kind, pick: Shape) -> Vec<(&'static str, &'static str, Vec<Key>)> {
    let number = keys! {
        req "min" any_num(), "Lowest", "The lowest value allowed", .start(0).everyday();
        req "max" any_num(), "Highest", "The highest value allowed", .start(10).everyday();
        opt "default" any_num(), "Default", "The value that a new one starts with", .start(0).everyday();
        opt "integer" boolean(), "Whole numbers", "Fractions are refused", .default(true).everyday();
    };
    let text = keys! {
        req "maxLength" int(1, 500), "Longest", "The most characters allowed", .start(80).everyday();
        opt "default" string(0, 500), "Default", "The text that a new one starts with", .everyday();
        opt "suggestions" some(words(80), 40), "Suggestions", "Texts that are offered while typing";
        opt "pick" pick, "Number to pick", "How many of the suggestions may be picked";
    };
    let choice = keys! {
        req "values" some(string(1, 80).declares(value), 40), "Values",
            "What can be chosen", .start(json!(["first", "second"])).everyday();
        opt "valueLabels" map(string(0, MANY), label(), 0, MANY), "Names of the values",
            "What is shown instead of each value";
        opt "default" string(0, 80), "Default", "The value that a new one starts with", .everyday();
    };
    let dice = keys! {
        opt "default" string(0, 40), "Default", "The dice that a new one starts with", .start("1d6").everyday();
        opt "example" string(0, 40), "Example", "Shown as a hint while it is empty", .start("1d6").everyday();
    };
    let switch = keys! { opt "default" boolean(), "Default", "Whether a new one starts switched on", .everyday(); };
    vec![
        ("number", "Number", number),
        ("text", "Text", text),
        ("boolean", "Yes or no", switch),
        ("enum", "Choice", choice),
        ("dice", "Dice", dice),
    ]
}

fn family() -> Shape {
    let coin = object! {
        req "id" id().declares(&COIN), "Id", "How prices and loot name it", .everyday();
        req "label" text(40), "Name", "Its name for several, as in \"3 crowns\"", .everyday();
        opt "one" text(40), "Name for one", "Its name for exactly one, as in \"1 crown\"", .since(89).everyday();
        req "value" int(1, 1_000_000), "Worth",
            "Its worth in the family's smallest coin, which is worth 1", .everyday();
    };
    thing(
        &FAMILY,
        keys! {
            opt "perWeight" any_positive(), "Coins per weight", "How many coins weigh one unit", .start(50).everyday();
            req "units" some(coin, 10), "Coins", "The coins of this family, in any order", .everyday();
        },
    )
}

/// `id` declares the table in the block, and names the one that it replaces in a layer.
pub fn loot_table(id: Shape) -> Shape {
    let line = object! {
        opt "item" item_ref(), "Item", "Gives this item", .everyday();
        opt "filter" filter(), "Any item that fits", "Gives a random item of this category, rarity or tag", .everyday();
        opt "coins" name(&COIN), "Coins", "Gives coins of this kind", .since(64).everyday();
        opt "weight" int(1, 1000), "Weight", "How likely this line is, against the others", .default(1).everyday();
        opt "count" number_or_dice(1, 999), "How many", "How many it gives when it comes up", .default(1).everyday();
    }
    .exactly_one(&["item", "filter", "coins"], &LOOT_LINE_KIND)
    .role(roles::LOOT_LINE);
    object! {
        req "id" id, "Id", "How creatures and sellers name the table", .everyday();
        req "label" label(), "Name", "What the Game Master reads", .everyday();
        opt "rolls" number_or_dice(0, 20), "Rolls", "How many lines are drawn each time", .default(1).everyday();
        req "entries" some(line, 48), "Lines", "What a roll can give", .everyday();
    }
}

fn gear() -> Shape {
    let line = object! {
        opt "item" item_ref(), "Item", "Gives this item", .everyday();
        opt "coins" name(&COIN), "Coins", "Gives coins of this kind", .everyday();
        opt "oneOf" list(item_ref(), 2, 48), "One of", "The player picks one of these items", .everyday();
        opt "name" text(80), "Plain thing", "Gives something that is in no catalog", .everyday();
        opt "count" int(1, 999), "How many", "How many it gives", .default(1).everyday();
        opt "roll" dice(), "Coins rolled", "The number of coins is rolled when the kit is taken", .since(157);
        opt "countFrom" unchecked_ref(), "Coins from the sheet",
            "The number of coins is read from the sheet", .since(157);
        opt "times" int(1, 10_000), "Times", "Multiplies the coins that are rolled or read", .start(10).since(157);
        opt "equip" flag(), "Equipped", "The character starts with it on", .everyday();
    }
    .exactly_one(&["item", "coins", "oneOf", "name"], &GEAR_LINE_KIND);
    let option = object! {
        req "label" label(), "Name", "What the player picks", .everyday();
        req "lines" some(line.clone(), 40), "Gives", "What this option gives", .everyday();
        opt "offeredWhen" fixed_ref(), "Offered when", "Offered only while this value is above 0", .since(661);
    };
    let choice = object! {
        req "label" label(), "Question", "What the player is asked to choose", .everyday();
        req "options" list(option, 2, 6), "Options", "The player takes one of these", .everyday();
    };
    thing(
        &GEAR,
        keys! {
            opt "summary" string(0, 300).trimmed(), "Summary", "A line that describes the kit to the player";
            opt "group" id(), "Group", "A player takes one kit from each group", .start("kit").everyday();
            opt "fits" object_of(threshold_keys(fixed_ref())), "Suggested when",
                "Suggested to characters who reach this value", .everyday();
            opt "lines" list(line, 0, 40), "Gives",
                "What everyone who takes the kit gets", .default(json!([])).everyday();
            opt "choices" list(choice, 0, 8), "Choices",
                "What the player decides when taking the kit", .default(json!([])).everyday();
        },
    )
}
