//! The market, and the layers that narrow a ruleset.

use super::{block::loot_table, prelude::*};

pub fn market() -> Shape {
    let price = thing(
        &PRICE_LEVEL,
        keys! {
            req "times" positive(100), "Times the cost", "What an item's cost is multiplied by", .everyday();
            opt "default" flag(), "Usual level", "Used when no level is named. Exactly one level has this", .everyday();
        },
    );
    let place = thing(
        &PLACE,
        keys! {
            opt "purse" coins(1), "Purse",
                "The most that sellers here can pay for the party's goods", .since(69).everyday();
        },
    );
    let rule = sold(keys! { req "filter" filter(), "Items", "The items that this rule covers", .everyday(); });
    let usual = json!([{"id": "fair", "label": "Fair", "times": 1, "default": true}]);
    object! {
        req "prices" some(price, 8), "Price levels", "How cheap or dear things can be", .start(usual).everyday();
        req "places" some(place, 12), "Sizes of place",
            "From the smallest to the largest", .start(json!([{"id": "town", "label": "Town"}])).everyday();
        opt "buyBack" positive(1), "Buy-back",
            "The share of an item's cost that a seller pays for it", .start(0.5).since(69).everyday();
        opt "sold" list(rule, 0, 48), "Where things are sold", "The first rule that fits an item counts", .everyday();
        opt "unsold" some(filter(), 24), "Never sold", "Items that no seller offers", .since(813).everyday();
        opt "sellers" list(seller(), 0, 24), "Sellers", "Who sells what", .everyday();
    }
}

/// Where something is sold and how much of it, after any other keys.
pub fn sold(mut keys: Vec<Key>) -> Shape {
    keys.extend(keys! {
        opt "place" name(&PLACE), "Sold from a place of size", "The smallest place that has it", .everyday();
        opt "limited" number_or_dice(1, 999), "Limited stock", "How many a place has each day", .since(69).everyday();
    });
    object_of(keys).at_least_one(&["place", "limited"], &SOLD_EMPTY)
}

fn seller() -> Shape {
    let stock = object! { req "table" name(&TABLE), "Loot table", "Rolled for the day's extra wares", .everyday(); };
    let mut only_to = threshold_keys(live_ref());
    only_to.push(Key::req("label", text(80), "Described as", "Who is served, in words for the Game Master").everyday());
    let manner = object! {
        req "check" unchecked(check()), "Check", "What a buyer notices it with", .everyday();
        req "dc" difficulty(1, 100), "Difficulty", "What the check must reach", .everyday();
        opt "advantageIf" needs(), "Advantage if", "The check is easier for a buyer who meets these", .everyday();
        opt "disadvantageIf" needs(), "Disadvantage if", "The check is harder for a buyer who meets these", .everyday();
        req "says" text(160), "What is noticed",
            "What gives the seller away", .start("The seller seems in a hurry").everyday();
    };
    thing(
        &SELLER,
        keys! {
            req "sells" some(filter(), 12), "Sells", "Items that fit any of these", .everyday();
            opt "place" name(&PLACE), "Smallest place",
                "The smallest place that has this seller", .everyday();
            opt "stock" stock, "Daily stock", "Wares that change from day to day", .since(69).everyday();
            opt "honest" only(false), "Dishonest", "A dishonest seller can stock fakes", .since(79).everyday();
            opt "only" object_of(only_to), "Sells only to", "Serves only characters who reach this value", .everyday();
            opt "manner" manner, "Manner", "How a buyer can tell that the seller is dishonest", .since(802).everyday();
        },
    )
}

pub fn layer() -> Shape {
    let gm = object! {
        opt "guidance" text(4000), "Guidance", "Added to what the Game Master is told about the rules", .everyday();
        opt "worldGuidance" text(4000), "World guidance", "Added to what is told when the world is made", .everyday();
    };
    let hide = object! {
        req "filter" id().names(&CATALOG_FILTER), "Filter", "The catalog's filter that is compared", .everyday();
        opt "above" any_num(), "Above", "Hides entries with a higher number", .everyday();
        opt "below" any_num(), "Below", "Hides entries with a lower number", .everyday();
        opt "equals" string(0, 80), "Equals", "Hides entries that have this word", .everyday();
        opt "notIn" some(string(0, 80), 24), "None of", "Hides entries that have none of these words", .everyday();
    }
    .exactly_one(&["above", "below", "equals", "notIn"], &ONE_KEY);
    let catalog = object! {
        req "id" name(&CATALOG), "Catalog", "The catalog to hide entries of", .everyday();
        req "hide" hide, "Hide", "Which entries are hidden", .everyday();
    };
    let currencies = object! {
        opt "removeUnits" some(name(&COIN), 60), "Coins removed",
            "These coins are no longer earned or paid", .everyday();
        opt "removeFamilies" some(name(&FAMILY), 6), "Families removed",
            "All coins of these families are gone", .everyday();
    };
    let market = object! {
        opt "removeSellers" some(name(&SELLER), 24), "Sellers removed",
            "These sellers are gone. One must remain", .everyday();
        opt "unsold" some(filter(), 12), "Never sold", "More items that no seller offers", .everyday();
    };
    let items = object! {
        opt "market" not_empty(market), "Market", "Fewer sellers or fewer wares", .everyday();
        opt "lootTables" some(loot_table(name(&TABLE)), 24), "Loot tables",
            "Each replaces the table with its id", .everyday();
    };
    let narrowed = object! {
        req "id" typed_field(&[&ENUM_FIELD]), "Field", "The choice field that loses values", .everyday();
        req "removeValues" some(string(1, 80), 40), "Values removed", "These can no longer be chosen", .everyday();
        opt "default" string(0, 80), "New default", "The value that a new sheet starts with instead", .everyday();
    };
    thing(
        &LAYER,
        keys! {
            opt "summary" text(300), "Summary", "What a player reads when choosing layers", .everyday();
            opt "conflicts" list(name(&LAYER), 0, 12), "Conflicts with",
                "Layers that cannot be on together with this one", .everyday();
            opt "gm" gm, "Game Master", "What the Game Master is told while this layer is on", .everyday();
            opt "fields" list(narrowed, 0, 24), "Sheet choices", "Values taken out of the sheet's choice fields";
            opt "difficultyLadder" super::resolution::layer_ladder(), "Difficulties",
                "Replaces the whole ladder of difficulties", .everyday();
            opt "catalogs" list(catalog, 0, 24), "Hidden entries",
                "Entries left out of pickers, loot, markets and kits", .everyday();
            opt "currencies" not_empty(currencies), "Money",
                "Coins that this layer takes out of play", .since(64).everyday();
            opt "items" not_empty(items), "Market and loot",
                "Changes to what is sold and found", .since(813).everyday();
        },
    )
}
