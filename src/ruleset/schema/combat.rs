//! The core of `combat`. Many of its keys are known by name only.

use super::{
    effect::{EFFECT_WORDS, Owner, shared_keys},
    fight_words,
    prelude::*,
};

pub fn throw() -> Shape {
    object! {
        req "count" int(1, 10), "Dice", "How many dice are thrown", .everyday();
        req "sides" int(2, 1000), "Sides", "The sides of each die", .start(20).everyday();
    }
    .role(roles::THROW)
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
    let remap = object! {
        req "when" basic_live_ref(), "While", "It holds while this value of the target's is above 0", .everyday();
        req "from" id(), "Turns", "The kind of wound that would be marked", .everyday();
        req "to" id(), "Into", "The kind that is marked instead", .everyday();
        opt "tags" some(declared(&TAG), 16), "Item tags", "The weapon tags that this rule looks for";
    };
    let damage_kinds = object! {
        req "default" id(), "Usual kind", "The kind of wound that damage causes";
        opt "byType" map(string(0, MANY).names_any(&[&DAMAGE_TYPE], None), id(), 0, MANY), "By damage type",
            "Other kinds of wound for some damage types";
        req "marks" labelled(&[("per-point", "One for each point"), ("per-blow", "One for each blow")]), "Marks",
            "How many boxes damage marks";
        opt "remap" some(remap, 12), "Exceptions", "Rules that turn one kind of wound into another";
    };
    let threat = object! {
        req "tiers" some(tier(), 40), "Tiers", "From the weakest to the strongest", .everyday();
        opt "budget" encounter_budget(), "Encounter budget", "How much opposition a party can face";
    };
    let mut keys = keys! {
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
    };
    keys.extend(fight_words::keys());
    keys.extend(by_name(
        "abilities attacks behavior casting concentration contests cover damage daze display dying elevation \
         hiding jumping languages levels minds morale mounts opportunity poses ranged readying roundSeconds \
         sheetHides sight signatureAtTurnStart spendLimits standard standardEffects styles symbols underwater",
    ));
    object_of(keys)
}

fn encounter_budget() -> Shape {
    let row = object! {
        req "level" int(0, 1000), "Level", "The level that this row starts at", .everyday();
        req "worth" some(num(0, 100_000_000), 6), "Worth", "What one character can face at each step", .everyday();
    };
    let crowd = object! {
        req "from" int(0, 1000), "From", "The fewest opponents that this row covers", .everyday();
        req "times" num(0, 100), "Times", "Their worth is multiplied by this", .everyday();
    };
    let for_game = object! {
        opt "casual" id(), "Casual", "The step that a casual game aims at";
        opt "normal" id(), "Normal", "The step that a normal game aims at";
        opt "hard" id(), "Hard", "The step that a hard game aims at";
        opt "brutal" id(), "Brutal", "The step that a brutal game aims at";
    };
    object! {
        req "level" some(typed_field(&[&NUMBER_FIELD]), 30), "Level from",
            "The fields that add up to a character's level", .everyday();
        req "steps" some(part(vec![]), 6), "Steps", "How hard an encounter can be, from the easiest",
            .start(json!([{"id": "fair", "label": "Fair"}])).everyday();
        req "byLevel" some(row, 100), "By level", "What a character can face, from the lowest level", .everyday();
        opt "crowd" some(crowd, 20), "Crowds", "Many opponents count for more";
        opt "smallParty" int(1, 100), "Small party", "The size at which a party counts as small";
        opt "largeParty" int(1, 100), "Large party", "The size at which a party counts as large", .start(6);
        opt "forGame" for_game, "By game difficulty", "The step that each setting of the game aims at";
    }
}

fn initiative_resource() -> Shape {
    let takes = object! { opt "gain" int(0, 20), "Gains", "Extra initiative for a hit"; };
    let spends = object! { opt "onMiss" steps(), "Lost on a miss", "What a miss costs, by the initiative held"; };
    let style = part(keys! {
        opt "takes" takes, "Takes initiative", "A hit moves initiative from the target to the attacker", .everyday();
        opt "spends" spends, "Spends initiative", "A hit turns the attacker's initiative into damage", .everyday();
    });
    let crash = object! {
        opt "at" int(-100, 100), "At", "A fighter crashes at this initiative or less", .default(0);
        opt "condition" declared(&CONDITION), "Condition", "What a crashed fighter has";
        opt "bonus" int(0, 100), "Bonus", "Initiative for whoever caused the crash";
        opt "recoverAfter" int(1, 20), "Recovers after", "The turns until a crashed fighter is back at the base";
    };
    object! {
        req "base" int(0, 100), "Base", "What initiative goes back to once it is spent", .start(3).everyday();
        req "styles" some(style.exactly_one(&["takes", "spends"], &ONE_KEY), 4), "Styles", "The ways to attack",
            .start(json!([{"id": "press", "label": "Press", "takes": {}}])).everyday();
        opt "crash" crash, "Crash", "What happens when initiative runs out";
    }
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
        opt "resource" initiative_resource(), "As a resource", "Initiative is gained and spent by attacks";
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
            req "saveDifficulty" difficulty(0, 100), "Save difficulty", "What saves against it must reach", .everyday();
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
    let budget_change = object! {
        req "budget" declared(&BUDGET), "Budget", "The budget that changes", .everyday();
        req "flat" int(-10, 10), "By", "How many more; a negative number takes some away", .everyday();
    };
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
        opt "budgets" some(budget_change, 4), "Actions each turn", "Gives or takes away what a fighter spends to act";
    });
    keys.extend(by_name(
        "actions attaches attacksPerTurn auras aware behavior blinks blocksRests cancelsUnseen cannotBeSurprised \
         checkFloor climbNotOn controls copiesHarmToSource coverFor coverIgnored curedOnlyBy cutFree deathSaves \
         delays derivedChanges dragged duplicates easyGround endable endsAtFullHealth endsIdle \
         endsWhenHarmedFrom endsWhenHolder endsWhenSource entering evasion exclusive expires fellsGrant flyby \
         forbids grants hangsOn harmedEntering harms healedMax heldOffWhile heldOnlyIn holderDies hover inside \
         keepsDamage lacks languages lendsSenses lendsStrikes levitates lifts noDamageFrom notWhile onDamaged \
         oneAtATime onEnd onePerSource onFirstSeen onHit onlySpeeds onRest orSourceWithin passesCreatures \
         passesObjects presence pushReducedBy reflects regenerates rerollsFace resistIn rowsWhere runsAcross \
         sanctuary savesUnless saveWhenDamaged sealed shakeOff shape shapeKeeps sharesSpace size speeds \
         squeezesAs stabilizesWhenDying stacks stasis stopsInFoes stopsTime strikesAgain suffocates \
         suppressedWhenHarmed takesSourceHarm temporary unhinderedBy unseen waives walksOnLiquid wards weapon \
         whenHit whenSeen whileNearProp whileOffTerrain whileSourceInSight",
    ));
    object_of(keys)
}
