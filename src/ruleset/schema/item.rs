//! An entry's `item`.

use super::{
    attack::{attack, clause},
    effect::effect,
    market::sold,
    prelude::*,
    usage::usage,
};

pub fn item() -> Shape {
    let stats = map(id().names(&STAT), cell(), 0, MANY).role(roles::ITEM_STATS);
    let mut requirement = threshold_keys(live_ref());
    requirement
        .push(Key::req("otherwise", effect(false), "Otherwise", "What holds for a wearer who falls short").everyday());
    let stats_if = object! {
        req "needs" needs(), "Holder meets", "What the holder's sheet must meet";
        opt "needsAny" flag(), "One is enough", "Meeting any one of them will do";
        req "add" map(name(&STAT).offering(&[&NUMBER_STAT]), any_num(), 1, 12), "Adds",
            "What is then added to the item's stats";
    };
    let touch = object! {
        opt "needs" needs(), "Only if", "It harms only someone whose sheet meets these";
        opt "needsAny" flag(), "One is enough", "Meeting any one of them will do";
        opt "dice" dice(), "Dice", "The damage rolled";
        opt "flat" any_int(), "Fixed amount", "Damage added to the dice, or dealt alone";
        opt "type" damage_type(), "Damage type", "What kind of damage it is";
    }
    .at_least_one(&["dice", "flat"], &CLAUSE_EMPTY);
    let rider = object! {
        req "plus" some(clause(), 6), "Extra damage", "Added to a hit with this ammunition";
        opt "toHit" int(-20, 20), "To hit", "Added to the roll of a shot with it", .since(812);
        opt "spentOnUse" flag(), "Spent on use", "It cannot be recovered afterwards";
    };
    let rolled = object! {
        req "dice" dice(), "Dice", "How many further uses a stack has in all";
        req "weights" some(int(0, 100), 16), "Weights", "How likely each further use is, in their order";
    };
    let outcome = object! {
        req "weight" int(1, 100), "Weight", "How likely this outcome is, against the others";
        req "label" text(80), "Name", "What happens";
        opt "use" usage(), "Effect", "What it does. Leave it out for nothing but the words";
    };
    object! {
        req "category" name(&CATEGORY), "Category", "What sort of item it is", .everyday();
        opt "rarity" name(&RARITY), "Rarity", "How rare it is", .everyday();
        opt "tags" list(name(&TAG), 0, 16), "Tags",
            "Its properties, which filters and rules can pick it by", .everyday();
        opt "stats" stats, "Stats", "Its values for the ruleset's stats", .everyday();
        opt "slots" map(name(&SLOT), int(1, 20), 0, MANY), "Slots",
            "What it takes up while it is worn or held", .everyday();
        opt "stack" int(1, 999_999), "Stack size", "How many fit in one stack", .everyday();
        opt "cost" coins(0), "Cost", "What it costs at the usual price level", .everyday();
        opt "sold" sold(vec![]).names_only_with(MARKET), "Where it is sold",
            "Overrides the market's rules for this item", .since(65).everyday();
        opt "service" flag(), "Service",
            "It is paid for but never carried, like a night at an inn", .since(65).everyday();
        opt "risky" text(160), "Risk of buying",
            "What the Game Master is told when it changes hands", .start("It is against the law").since(79).everyday();
        opt "passesFor" item_ref(), "Fake of", "The item that this one pretends to be", .since(79).everyday();
        opt "tells" some(tell(), 6), "Tells", "What can give a fake away", .since(802).everyday();
        opt "foolsReveal" some(name(&REVEAL), 8), "Not revealed by",
            "The ways to reveal fakes that fail on this one", .since(802).everyday();
        opt "binds" binds(), "Must be bound", "It works only for a character who is bound to it", .everyday();
        opt "userNeeds" needs(), "User must meet", "What a sheet must meet to use it", .since(667);
        opt "userNeedsAny" flag(), "One need is enough",
            "A user who meets any one of the needs may use it", .since(691);
        opt "worn" effect(true), "While worn", "What it does while it is worn or held", .since(53).everyday();
        opt "carried" effect(false), "While carried", "What it does from inside a pack", .since(53).everyday();
        opt "requires" some(object_of(requirement), 4), "Requirements",
            "What a wearer needs, and the price of falling short", .since(54).everyday();
        opt "statsIf" some(stats_if, 4), "Stats for some",
            "Its stats change in the hands of certain holders", .since(700);
        opt "touchHarms" some(touch, 4), "Harms on touch", "Damage to whoever takes it", .since(701);
        opt "attack" attack(), "Attack", "Makes it a weapon", .since(55).everyday();
        opt "ammoRider" rider, "As ammunition", "What it adds to a shot", .since(657);
        opt "toggle" toggle(), "Switch", "It can be switched on and off in a fight", .since(170).everyday();
        opt "use" usage(), "Use", "What happens when it is drunk, read, thrown or the like", .since(59).everyday();
        opt "moreUses" some(further_use(), 16), "Further uses", "Other things that it can do", .since(267);
        opt "moreUsesRolled" rolled, "Rolled further uses",
            "Rolls how many of each further use a stack has", .since(746);
        opt "useTable" list(outcome, 2, 24), "Random outcomes", "One of these is drawn when it is used", .since(559);
        opt "charges" charges(), "Charges", "It can be used only so often before it recharges", .since(59).everyday();
        opt "forms" forms(), "Other forms", "Items that it can turn into", .since(575);
        opt "stores" stores(), "Stores spells", "It holds spells that can be cast later", .since(524);
    }
    .names_only_with(ITEMS)
}

fn tell() -> Shape {
    let carries = object! { req "anyOf" some(item_ref(), 6), "Any of", "One of these items is enough", .everyday(); };
    object! {
        req "check" unchecked(check()), "Check", "What it is noticed with", .everyday();
        req "dc" difficulty(1, 100), "Difficulty", "What the check must reach", .everyday();
        opt "needs" needs(), "Only if", "Only someone who meets these can notice it", .everyday();
        opt "needsAny" flag(), "One is enough", "Meeting any one of them will do", .everyday();
        opt "carries" carries, "Only with an item", "It takes a certain item to notice it", .everyday();
        opt "advantageIf" needs(), "Advantage if", "The check is easier for someone who meets these", .everyday();
        opt "disadvantageIf" needs(), "Disadvantage if", "The check is harder for someone who meets these", .everyday();
        req "says" text(160), "What is noticed", "What gives the fake away", .start("It feels too light").everyday();
    }
}

fn binds() -> Shape {
    let worn = object! { req "anyOf" some(item_ref(), 12), "Any of", "One of these items is enough"; };
    object! {
        opt "restriction" plain(200), "Restriction", "Who can bind it, in words", .everyday();
        opt "cursed" boolean(), "Cursed", "Once bound, it cannot simply be let go", .everyday();
        opt "needsWorn" some(worn, 4), "Only while wearing", "Items that must be worn to bind it", .since(313);
        opt "needs" needs(), "Owner must meet", "What a sheet must meet to bind it", .since(667);
        opt "needsAny" flag(), "One is enough", "Meeting any one of them will do", .since(691);
    }
}

fn toggle() -> Shape {
    object! {
        req "label" text(40), "Name", "What is switched, such as a flame", .everyday();
        req "budget" budget(), "Spends", "What switching it costs in a fight", .everyday();
        opt "onLabel" text(40), "Switch-on text", "The menu's words for switching it on", .since(378);
        opt "offLabel" text(40), "Switch-off text", "The menu's words for switching it off", .since(378);
        opt "offLight" light(), "Light while off", "The light that it gives while switched off", .since(296);
        opt "freesSlots" flag(), "Frees its slots", "While on, it takes no slots", .since(706);
        opt "rounds" int(1, 100), "Rounds", "It switches off after this many rounds", .since(706);
    }
}

fn charges() -> Shape {
    let regains = object! {
        req "atLeast" int(1, 100), "On a roll of", "This or more gives charges back", .start(20);
        req "amount" amount(), "Regains", "How many come back";
    };
    let breaks = object! {
        req "die" int(2, 100), "Die", "The sides of the die that is rolled", .start(20).everyday();
        opt "atMost" int(1, 100), "Breaks on", "It is destroyed on this or less", .everyday().usual();
        opt "regains" regains, "Lucky roll", "A high roll gives charges back", .since(271);
        opt "becomes" item_ref(), "Becomes", "What is left when it breaks", .since(272);
    };
    let overuse = object! {
        req "chance" int(1, 100), "Chance", "The chance in 100 that it fails", .start(20);
        opt "cumulative" flag(), "Grows", "The chance rises with each further use";
    };
    object! {
        req "max" number_or_stat(int(1, 100)), "Holds", "The most charges that it holds", .start(3).everyday();
        opt "recharge" recharge(), "Recharges", "When spent charges come back", .since(61).everyday();
        opt "breaksOn" breaks, "May break", "A die is rolled when the last charge is spent", .since(61).everyday();
        opt "rolled" dice(), "Found with", "How many charges it has when found", .since(573);
        opt "overuse" overuse, "Overuse", "Using it again before it recharges is a risk", .since(624);
    }
}

fn further_use() -> Shape {
    let counter = object! {
        req "max" int(1, 100), "Uses", "How often it can be used";
        opt "rolled" dice(), "Found with", "How many uses it has when found", .since(536);
        opt "recharge" recharge(), "Recharges", "When spent uses come back";
    };
    object! {
        req "label" text(40), "Name", "What the menu calls it";
        req "use" usage(), "Effect", "What it does";
        opt "uses" counter, "Own counter", "It is counted apart from the item's charges", .since(519);
        opt "usesOf" text(40), "Shares the counter of",
            "The name of the further use whose counter it spends", .since(747);
        opt "alongside" some(text(40), 3), "Together with", "The names of uses that go off with it", .since(535);
    }
}

fn forms() -> Shape {
    let form = object! {
        req "label" text(40), "Name", "What the menu calls this form";
        req "item" item_ref(), "Item", "What it turns into";
    };
    object! {
        req "label" text(40), "Name", "What the menu calls changing form";
        req "budget" budget(), "Spends", "What changing costs in a fight";
        req "into" some(form, 8), "Forms", "What it can turn into";
    }
}

fn stores() -> Shape {
    let casts_on = object! {
        req "on" labelled(&[("harmed", "The wearer is harmed"), ("down", "The wearer goes down")]), "When",
            "What sets it off";
        opt "at" labelled(&[("self", "The wearer"), ("source", "Whoever did it")]), "At", "Who the spell is cast at";
    };
    let spell = object! {
        req "entry" string(1, MANY).pattern(&patterns::STORED_REF).names(&ENTRY), "Spell", "The entry that is stored";
        req "level" int(1, 40), "Level", "How many levels it takes up";
        opt "label" text(80), "Name", "What it is called";
    };
    let found = object! {
        req "levels" dice(), "Levels", "How many levels are filled";
        req "from" some(spell, 40), "Drawn from", "The spells that it may hold";
    };
    object! {
        req "catalogs" set(name(&CATALOG), 8), "Catalogs", "Where the spells come from";
        req "levels" int(1, 40), "Levels", "How many levels of spells it holds";
        opt "count" int(1, 20), "Spells at most", "How many spells it holds";
        opt "castsOn" casts_on, "Casts by itself", "A stored spell goes off unasked";
        opt "found" found, "Found with", "What it holds when found";
    }
}
