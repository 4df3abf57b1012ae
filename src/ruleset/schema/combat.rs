//! The core of `combat`. The block has many more keys, which are kept and not judged.

use super::{
    effect::{EFFECT_WORDS, Owner, shared_keys},
    prelude::*,
    sheet::named_only,
};

fn throw() -> Shape {
    object! {
        req "count" int(1, 10), "Dice", "How many dice are thrown", .everyday();
        req "sides" int(2, 1000), "Sides", "The sides of each die", .start(20).everyday();
    }
}

pub fn combat() -> Shape {
    let kind = labelled(&[
        ("attack-vs-defense", "Roll against defense"),
        ("dice-pool", "Pool of dice"),
        ("symbol-pool", "Pool of symbols"),
    ]);
    let health = object! {
        opt "pool" name_or(&POOL, &HEALTH_UNKNOWN), "Pool", "Damage is taken from this pool", .everyday();
        opt "track" name_or(&TRACK, &HEALTH_UNKNOWN), "Track", "Damage is marked on this track", .everyday();
    };
    let off_hand = object! {
        req "budget" name_or(&BUDGET, &COMBAT_UNKNOWN_BUDGET), "Spends", "What the second attack costs", .everyday();
        opt "ability" labelled(&[("full", "In full"), ("penalty-only", "Only a penalty")]), "Ability on damage",
            "How much of the ability the second attack adds", .default("full").everyday();
        opt "fullWhen" basic_live_ref(), "In full when", "It adds all of it while this value is above 0", .since(97);
    };
    let damage_kinds = object! {
        req "default" id(), "Usual kind", "The kind of wound that damage causes";
        opt "byType" map(string(0, MANY).names_any(&[&DAMAGE_TYPE], None), id(), 0, MANY), "By damage type",
            "Other kinds of wound for some damage types";
        req "marks" labelled(&[("per-point", "One for each point"), ("per-blow", "One for each blow")]), "Marks",
            "How many boxes damage marks";
        opt "remap" some(anything(), 12), "Exceptions", "Rules that turn one kind of wound into another", .unlisted();
    };
    let threat = object! {
        req "tiers" some(tier(), 40), "Tiers", "From the weakest to the strongest", .everyday();
        opt "budget" any_object(), "Encounter budget", "How much opposition a party can face", .unlisted();
    };
    let creature_types = object! {
        opt "types" list(named_only(&CREATURE_TYPE), 0, MANY), "Types", "What a creature can be, such as undead";
        opt "tags" list(named_only(&CREATURE_TAG), 0, MANY), "Tags", "Further words for creatures";
    };
    let sizes = object! { opt "order" list(named_only(&SIZE), 0, MANY), "Sizes", "From the smallest to the largest"; };
    let component = either([
        ("With a name", object! { opt "id" id().declares(&COMPONENT), "Id", "How uses name it"; }.open()),
        ("Id", id().declares(&COMPONENT)),
    ]);
    object! {
        req "kind" kind, "Kind of fight", "How attacks are decided", .everyday();
        req "health" health.exactly_one(&[], &ONE_KEY), "Health", "What damage wears down", .everyday();
        req "defense" basic_live_ref(), "Defense",
            "What an attack must reach; in a pool, the successes that it needs", .everyday();
        opt "damageKinds" damage_kinds, "Kinds of wound", "How damage marks a wound track";
        req "initiative" initiative(), "Initiative", "How the order of turns is decided", .everyday();
        opt "attackRoll" attack_roll(), "Attack roll", "The dice of a roll against defense", .everyday();
        opt "pool" pool(), "Pool", "The rules of a fight with pools of dice", .everyday();
        req "economy" economy(), "Each turn", "What a fighter can do and how far it can move", .everyday();
        opt "distance" distance_unit(), "Distance",
            "Gives fights a board. Reach and range need it", .since(28).everyday();
        opt "damageTypes" list(text(40).declares(&DAMAGE_TYPE), 0, 40), "Damage types",
            "Once this list exists, only its words can be used", .everyday();
        opt "offHand" off_hand, "Off hand",
            "Allows a second attack with a weapon in the other hand", .since(58).everyday();
        opt "conditions" list(condition_rules(), 0, 640), "Conditions in a fight",
            "What each condition does", .everyday();
        opt "threat" threat, "Threat", "How strong opponents are. Every creature needs a tier", .everyday();
        opt "checks" list(named_only(&FIGHT_CHECK), 0, 16), "Checks",
            "What contests and escapes are rolled with", .unlisted();
        opt "senses" list(named_only(&SENSE), 0, 12), "Senses",
            "Ways to perceive, such as seeing in the dark", .unlisted();
        opt "components" list(component, 0, MANY), "Components", "What casting takes, such as speech", .unlisted();
        opt "sizes" sizes.open(), "Sizes", "How large creatures can be", .unlisted();
        opt "creatureTypes" creature_types.open(), "Creature types", "The sorts of creature", .unlisted();
    }
    .open()
}

fn initiative() -> Shape {
    object! {
        opt "dice" throw(), "Dice", "Thrown and added up", .everyday();
        opt "modifier" basic_live_ref(), "Modifier", "Added to the dice", .everyday();
        opt "checkAbility" name_or(&ABILITY, &INITIATIVE_STRAY_KEY), "Counts as a check of",
            "Bonuses to checks of this ability help";
        opt "pool" basic_live_ref(), "Pool", "This many dice are rolled and their successes counted", .everyday();
        opt "plus" int(0, 100), "Plus", "Added to the successes";
        opt "each" labelled(&[("fight", "Once a fight"), ("round", "Every round")]), "Rolled", "How often it is rolled";
        opt "resource" any_object(), "As a resource", "Initiative is gained and spent by attacks", .unlisted();
    }
    .exactly_one(&["dice", "pool"], &INITIATIVE_SOURCE)
}

fn attack_roll() -> Shape {
    let naturals = object! {
        opt "max" labelled(&[("critical", "A critical hit"), ("hit", "Always hits"), ("none", "Nothing special")]),
            "Highest face", "What the highest face means", .default("none").start("critical");
        opt "min" labelled(&[("miss", "Always misses"), ("none", "Nothing special")]), "Lowest face",
            "What a 1 means", .default("none").start("miss");
    };
    let critical =
        labelled(&[("double-dice", "Twice the dice"), ("max-dice", "Adds the highest roll"), ("none", "Nothing more")]);
    object! {
        req "dice" throw(), "Dice", "Thrown and added up", .everyday();
        opt "advantage" boolean(), "Advantage", "Attacks can be rolled twice", .default(false).everyday();
        opt "naturals" naturals, "Natural rolls", "Faces that decide whatever the total is";
        opt "critical" critical, "Critical damage", "What a critical hit deals", .default("none").start("double-dice");
        opt "criticalFrom" basic_live_ref(), "Critical from",
            "The lowest face that is a critical hit", .start(json!({"const": 20}));
    }
}

fn pool() -> Shape {
    let soak = object! {
        req "roll" boolean(), "Rolled", "Soak is rolled as dice, not taken off outright";
        opt "all" basic_live_ref(), "Against all", "The soak against any damage";
        opt "byKind" map(string(0, MANY), basic_live_ref(), 0, MANY), "By kind of wound", "The soak against each kind";
    };
    object! {
        opt "advantage" boolean(), "Advantage", "Pools can be rolled twice", .default(false).everyday();
        opt "damageTarget" int(2, 100), "Damage target",
            "The face from which a damage die counts", .start(4).everyday();
        opt "soak" soak, "Soak", "What lessens damage", .start(json!({"roll": true, "all": {"const": 1}}));
        opt "hardness" basic_live_ref(), "Hardness", "Smaller blows do nothing", .since(56).unlisted();
    }
}

fn economy() -> Shape {
    let tone = choice(&["rose", "amber", "violet", "teal", "sky", "lime", "orange", "slate"]);
    let budget = thing(
        &BUDGET,
        keys! {
            req "per" choice(&["turn", "round"]), "Comes back each", "When it is refilled", .everyday();
            opt "count" int(0, 10), "How many", "How many a fighter has", .default(1).everyday();
            opt "short" words(2), "Letter", "One or two letters that stand for it", .start("A");
            opt "tone" tone, "Colour", "Its colour in the fight's menu";
        },
    );
    let modes = object! {
        opt "fly" basic_live_ref(), "Flying", "How far a character flies";
        opt "swim" basic_live_ref(), "Swimming", "How far a character swims";
        opt "climb" basic_live_ref(), "Climbing", "How far a character climbs";
        opt "burrow" basic_live_ref(), "Burrowing", "How far a character burrows";
    };
    object! {
        req "budgets" some(budget, 8), "Budgets",
            "What a fighter spends to act. The first is the main one",
            .start(json!([{"id": "action", "label": "Action", "per": "turn"}])).everyday();
        opt "movement" basic_live_ref(), "Movement",
            "How far a character moves in a turn", .start(json!({"const": 10})).everyday();
        opt "movementModes" modes, "Other movement", "Speeds besides walking";
    }
}

fn tier() -> Shape {
    let range = |min, max| {
        tuple(keys! {
            req "lowest" int(min, max), "From", "The lowest";
            req "highest" int(min, max), "To", "The highest";
        })
    };
    thing(
        &THREAT_TIER,
        keys! {
            req "health" range(1, 100_000), "Health",
                "The health of such a creature", .start(json!([5, 12])).everyday();
            req "defense" int(0, 100), "Defense", "Its usual defense", .everyday();
            req "toHit" int(-20, 50), "To hit", "Its usual attack bonus or pool", .everyday();
            req "damagePerRound" range(0, 10_000), "Damage per round",
                "What it deals in a round", .start(json!([2, 5])).everyday();
            req "saveDifficulty" int(0, 100), "Save difficulty", "What saves against it must reach", .everyday();
            opt "worth" num(0, 100_000_000), "Worth", "What it counts for in an encounter's budget";
        },
    )
}

fn condition_rules() -> Shape {
    let condition = || name_or(&CONDITION, &CONDITION_UNDECLARED);
    let own_words = [
        ("half-move-to-stand", "Standing up takes half a move"),
        ("ends-on-damage", "Ends on damage"),
        ("cannot-target-source", "Cannot target its source"),
        ("cannot-target-source-side", "Cannot target its source's side"),
        ("cannot-approach-source", "Cannot approach its source"),
    ];
    let ends_when = labelled(&[
        ("damaged", "Damaged"),
        ("harmed-by-source-side", "Harmed by its source's side"),
        ("attacked", "Attacked"),
        ("ally-harmed-in-sight", "An ally is harmed in sight"),
        ("healed", "Healed"),
        ("healed-by-magic", "Healed by magic"),
    ]);
    let effects = list(labelled(&[&EFFECT_WORDS[..], &own_words].concat()), 0, 12);
    let mut keys = keys! {
        req "condition" condition(), "Condition", "The condition that this describes", .everyday();
        opt "effects" effects, "Effects", "Advantages and hindrances", .default(json!([])).everyday();
    };
    // Their versions are those that brought them to items, and a condition may do nothing.
    keys.extend(shared_keys(Owner::Condition).into_iter().map(|key| Key { since: 0, usual: false, ..key }));
    keys.extend(keys! {
        opt "kinds" set(id().declares(&CONDITION_KIND), 4), "Kinds",
            "Words such as poison, by which cures and immunities find it";
        opt "countsAs" some(condition(), 4), "Counts as", "Other conditions that it passes for";
        opt "alsoApplies" some(condition(), 4), "Brings along", "Other conditions that come with it";
        opt "endsWhen" set(ends_when, 6), "Ends when", "What ends it early", .everyday();
        opt "endsWhenSourceDown" boolean(), "Ends with its source",
            "It ends when whoever caused it goes down", .default(false);
    });
    object_of(keys).open()
}
