//! The rarer keys of a use whose values are objects.

use crate::ruleset::schema::{
    attack::drain_share,
    effect::{EFFECT_WORDS, modifier},
    prelude::*,
    zone::obscures,
};

pub fn known() -> Vec<Key> {
    [effects(), limits()].into_iter().flatten().collect()
}

fn effects() -> Vec<Key> {
    let amount_against = object! {
        req "is" target_test(), "Creatures", "Who takes this amount";
        req "amount" amount(), "Amount", "What they take instead";
    };
    let step = object! {
        req "max" int(1, 20), "Extra charges", "The most that can be added";
        opt "amount" amount(), "Each adds", "The amount for each extra charge", .usual();
        opt "targets" int(1, 10), "Each adds targets", "More targets for each extra charge";
        opt "push" span(), "Each pushes", "A longer push for each extra charge", .since(271);
    };
    let dismisses = unchecked(object! {
        req "while" name(&CONDITION), "While", "The target stays away while it has this condition";
        opt "gone" target_test(), "For good", "Such creatures do not come back";
        opt "turns" flag(), "Keeps its turns", "The target still takes turns while away";
    });
    let drain = object_of(vec![
        drain_share(),
        Key::opt("damageType", loose_damage_type(), "Only damage type", "Only damage of this type is regained"),
    ]);
    let duplicates = object! {
        req "catalog" name(&CATALOG), "Catalog", "Where the spells come from";
        req "upTo" int(1, 20), "Up to level", "The highest level that it copies";
        opt "only" some(id(), 200), "Only", "It copies only these";
    };
    let above = object! {
        req "check" live_ref(), "Check", "What is added to the roll";
        req "dc" int(0, 1000), "Difficulty", "What the roll must reach, before the spell's level", .start(10);
    };
    let ends_spells = object! {
        req "catalogs" some(name(&CATALOG), 8), "Catalogs", "Where the spells come from";
        opt "count" int(1, 16), "How many", "The most that one use ends";
        opt "upTo" either([("Level", int(0, 20)), ("The level paid for", only("paid"))]), "Up to level",
            "The highest level that ends without a roll";
        opt "above" above, "Stronger spells", "A check ends those of higher levels";
        opt "chosen" flag(), "User chooses", "The user picks which one ends";
        opt "zones" flag(), "Zones too", "It also ends zones";
    };
    let first_turn = object! {
        req "initiative" int(-100, 100), "Initiative", "Added to initiative for that turn";
        opt "unlessSurprised" flag(), "Unless surprised", "A surprised user does not get it";
    };
    let gives = object! {
        req "budget" loose_budget(), "Budget", "What the target gets more of";
        req "count" int(1, 10), "How many", "How many more";
    };
    let caught =
        object! { req "otherwise" loose_ref(&ITEM), "Otherwise", "The item kept when the missile is in no catalog"; };
    let lasts = object! {
        opt "label" text(40), "Name", "What this choice is called";
        req "minutes" int(1, 5_256_000), "Minutes", "How long the items last", .start(60);
    };
    let makes = object! {
        req "item" entry_ref(&ITEM), "Item", "What is made";
        req "count" int(1, 100), "How many", "How many are made";
        opt "lasts" some(lasts, 8), "Lasts", "They vanish after a time";
    };
    let moves = object! {
        req "distance" span(), "Distance", "How far the target is moved";
        opt "up" flag(), "Upward", "It is lifted";
    };
    let raise = object! {
        req "by" int(1, 20), "By", "How much the score rises";
        opt "max" int(1, 20), "Maximum by", "How much its maximum rises";
    };
    let recovers = object! {
        req "group" name(&POOL_GROUP), "Pool group", "The pools that it refills";
        req "upTo" fixed_ref(), "Levels in all", "How many levels come back";
        opt "most" int(1, 100), "Highest level", "The highest pool that it refills";
        opt "count" int(1, 20), "How many", "How many points come back", .usual();
        opt "atRest" loose(&REST), "At a rest", "Only a spell or a feature can wait for a rest", .unlisted();
    };
    let refills = object! {
        req "pool" words(60), "Pool", "The name of the pool";
        opt "amount" int(1, 100), "Amount", "How much comes back";
    };
    let revives = object! {
        req "withinRounds" int(1, 1000), "Within rounds", "How long ago the target may have died", .start(10);
        req "health" amount(), "Health", "What it comes back with", .start(json!({"flat": 1}));
    };
    let throws = object! { req "die" sized_die(unchecked_ref()), "Die", "The damage die of the throw"; };
    let wields = object! {
        req "items" some(entry_ref(&ITEM), 4), "Weapons", "What the user wields meanwhile";
        opt "takes" budget(), "Spends", "What an attack with them costs";
    };
    keys! {
        opt "amountAgainst" amount_against, "Amount against some", "Certain creatures take another amount";
        opt "chargeStep" step, "More charges", "Extra charges make it stronger", .since(269);
        opt "targetsScale" sized_die(live_ref()), "Targets from the sheet",
            "The number of targets grows with a sheet value", .since(308);
        opt "drain" drain, "Drains", "The user regains health from the damage";
        opt "revives" revives, "Revives", "It brings back the newly dead", .since(176);
        opt "raises" map(name(&ABILITY), raise, 0, MANY), "Raises abilities",
            "Ability scores rise for good", .since(516);
        opt "recovers" recovers, "Recovers slots", "It refills pools of a group", .since(656);
        opt "refillsAtInitiative" refills, "Refills at initiative", "An empty pool refills as a fight begins";
        opt "gives" some(gives, 4), "Gives actions", "The target can do more this turn", .since(334);
        opt "extraFirstTurn" first_turn, "Extra first turn", "The user takes two turns in the first round";
        opt "movesTarget" moves, "Moves the target", "The user moves the target about";
        opt "dismisses" flag_or(dismisses), "Dismisses", "The target is sent out of the fight";
        opt "endsSpells" ends_spells, "Ends spells", "It dispels what is on the target", .since(427);
        opt "duplicates" duplicates, "Copies a spell", "It casts a spell of the user's choice";
        opt "makesItems" makes, "Makes items", "It creates items", .since(745);
        opt "keepsCaught" flag_or(caught), "Keeps what is caught", "A caught missile goes into the pack", .since(626);
        opt "throwsCaught" flag_or(throws), "Throws it back", "A caught missile can be thrown back";
        opt "wieldsWhileCalled" wields, "Wields meanwhile",
            "Weapons that the user has while its creature is there", .since(739);
    }
}

fn limits() -> Vec<Key> {
    let save = object! {
        req "save" name(&SAVE), "Save", "What the user rolls";
        req "difficulty" difficulty(1, 100), "Difficulty", "What the roll must reach";
    };
    let again = object! {
        req "rests" some(name(&REST), 4), "Rests", "The rests that make it safe again";
        req "save" save, "Save", "What a second use calls for";
        opt "conditions" some(name(&CONDITION), 4), "Conditions", "What a failure puts on the user";
        opt "tracks" track_moves(), "Moves tracks", "The tracks that a failure moves";
    }
    .at_least_one(&["conditions", "tracks"], &EMPTY_OBJECT);
    let backfires = object! {
        req "chance" int(1, 100), "Chance", "The chance in 100 that it backfires", .start(10);
        req "amount" amount(), "Damage", "What it then deals";
        opt "damageType" loose_damage_type(), "Damage type", "What kind of damage it is";
        opt "destroys" flag(), "Destroys the item", "The item is gone afterwards";
        opt "instead" flag(), "Instead", "The use has no other effect then";
    };
    let chance = object! {
        req "sides" int(2, 100), "Die", "The sides of the die that is rolled", .start(100);
        req "atMost" either([("Number", int(1, 100)), ("Sheet value", unchecked_ref())]), "Works on",
            "It works on this or less", .start(50);
        opt "sure" bounds(unchecked_ref()), "Certain when", "No roll is needed while the sheet meets this";
        opt "failUses" words(80), "A failure spends", "The name of the counter that a failure spends";
    };
    let skips = object! {
        opt "conditions" some(loose(&CONDITION), 16), "Conditions", "Those who have one of these are skipped";
        opt "unseeing" flag(), "Unseeing", "Those who cannot see are skipped";
    };
    let once = object! {
        req "until" loose(&REST), "Until", "The rest after which it works again";
        opt "whenSaved" flag(), "Only if it saved", "Only a target that saved is safe";
    };
    let repeats = object! {
        req "budget" budget(), "Spends", "What repeating it costs";
        opt "notSaved" flag(), "Not on savers", "Not on a target that has saved";
        opt "sameTargets" flag(), "Same targets", "Only on the first targets";
        opt "group" id(), "Group", "Repeats of one group exclude each other";
        opt "afterTargetDown" flag(), "After a target falls", "Only once its target is down";
    };
    let sustains = object! { req "budget" loose_budget(), "Spends", "What keeping it up costs each turn"; };
    let usable_in = object! {
        req "light" set(choice(&["sunlight", "bright", "dim", "dark"]), 4), "Light", "Where the user must stand";
    };
    let usable_near = object! {
        req "prop" words(60), "Near", "What must be nearby, such as a tree";
        req "within" span(), "Within", "How near it must be";
    };
    keys! {
        opt "targetHolds" unchecked(target_holds()), "Target must have",
            "It works only on a target with certain conditions";
        opt "healthPoolSkips" not_empty(skips), "Health affected skips",
            "Who does not count toward the health affected";
        opt "oncePerTarget" once, "Once per target", "It works on each target once between rests";
        opt "usableIn" usable_in, "Usable in", "It works only in certain light";
        opt "usableNear" usable_near, "Usable near", "It works only near something on the board";
        opt "chance" chance, "May not work", "A die decides whether it works";
        opt "backfires" backfires, "May backfire", "It can harm its user", .since(630);
        opt "againBeforeRest" again, "Risky to repeat", "Using it again before a rest calls for a save", .since(744);
        opt "repeats" repeats, "Can be repeated", "The user can do it again while concentrating";
        opt "sustains" sustains, "Must be kept up", "It ends unless the user pays each turn";
    }
}

fn weapon_names() -> Key {
    Key::opt("names", some(text(80), 30), "Weapon names", "Only weapons of these names")
}

fn after_attack() -> Shape {
    let items = Key::opt("items", any_object(), "Items", "Only items that match by name or tag");
    flag_or(partly_known(object_of(vec![weapon_names(), items])))
}

/// The keys among whose own keys the Engine has rules that the editor does not know.
pub fn partly_known_keys() -> Vec<Key> {
    let ray = object! {
        req "atMost" int(1, 100), "On a roll up to", "The highest roll that gives this ray";
        req "label" text(40), "Name", "What the ray is called";
        opt "damageType" loose_damage_type(), "Damage type", "What kind of damage it deals";
        opt "applies" some(loose(&CONDITION), 6), "Conditions", "What it puts on";
        opt "again" int(1, 3), "Roll again", "How many more rays are rolled";
    };
    let rays = object! {
        req "dice" dice(), "Dice", "Rolled for each target";
        req "rows" list(ray, 2, 12), "Rays", "What each roll gives";
    };
    let lowers = object! {
        opt "dice" dice(), "Dice", "What is taken from the roll";
        opt "die" sized_die(unchecked_ref()), "Die from the sheet", "A die whose size grows with a sheet value";
        opt "also" some(choice(&["checks", "damage"]), 2), "Also", "Other rolls that it can lower";
    };
    let reduces = unchecked(object! {
        opt "save" name(&SAVE), "Save", "What the target rolls against it";
        opt "difficulty" difficulty(0, 1000), "Difficulty", "What the roll must reach";
        opt "onFailedSave" flag(), "On a failed save", "Only when the use's own save fails";
        opt "damageType" damage_type(), "Only damage type", "Only damage of this type counts";
        opt "heals" flag(), "Heals the user", "The user regains as much";
        opt "lasting" flag(), "Lasting", "An ordinary rest does not undo it";
    });
    let forms = object! {
        opt "into" some(string(0, MANY).names(&CREATURE), 64), "Creatures", "The shapes that can be taken";
        opt "from" any_object(), "Any from", "Shapes picked from a catalog";
        opt "upTo" any_object(), "Up to", "The strongest shape allowed";
        opt "without" list(anything(), 0, 4), "Without", "Kinds of movement that a shape may not have";
    };
    let hiding = object! {
        opt "behindLarger" flag(), "Behind the larger", "The user can hide behind a larger creature";
        opt "still" int(1, 20), "Bonus while still", "Added to hiding while the user does not move";
        opt "stillWhile" any_object(), "Still while", "When that bonus holds";
        opt "unseenStrikes" flag(), "Misses keep it hidden", "An attack need not give the user away";
        opt "slow" only("advantage"), "Moving slowly", "How hiding is rolled after a short move";
        opt "aware" any_object(), "Aware", "The user notices hidden creatures";
    };
    keys! {
        opt "teleport" partly_known(teleport()), "Teleports", "It moves the user at once", .since(276);
        opt "rescue" partly_known(rescue()), "Rescues a roll", "It can turn a failed roll around", .since(259);
        opt "lowersRoll" partly_known(lowers), "Lowers a roll",
            "It takes something from another's roll", .start(json!({"dice": "1d4"}));
        opt "contest" partly_known(contest()), "Contest", "User and target roll against each other";
        opt "contextual" partly_known(contextual()), "Situational bonus",
            "A bonus that the player calls on for one roll";
        opt "rays" partly_known(rays), "Random rays", "Each target is struck by a random effect";
        opt "reducesMax" partly_known(reduces), "Lowers maximum health", "Its damage also lowers maximum health";
        opt "forms" partly_known(forms), "Changes shape", "The target turns into a creature";
        opt "hiding" partly_known(hiding), "Helps hiding", "It changes how the user hides";
        opt "afterAttack" after_attack(), "After an attack", "It can be used only after attacking";
        opt "grantsStrike" partly_known(grants_strike()), "Grants a strike", "The user makes one more attack";
        opt "attackRows" partly_known(some(attack_row(), 4)), "Changes weapons",
            "It changes how certain weapons attack";
        opt "alters" partly_known(alters()), "Alters a spell", "It changes a spell as that is cast";
        opt "amends" partly_known(some(amendment(), 4)), "Improves spells", "It changes certain spells for good";
    }
}

fn teleport() -> Shape {
    object! {
        req "distance" positive(100_000), "Distance", "How far it goes";
        opt "seen" flag(), "Only in sight", "The user must see the spot";
        opt "carries" int(1, 8), "Takes along", "How many others can come";
        opt "carriesWithin" span(), "Takes those within", "How near they must be";
        opt "carriesSeen" flag(), "Only those in sight", "The user must see them";
        opt "leaves" flag(), "Leaves the fight", "It goes beyond the board";
        opt "smoke" obscures(), "Smoke", "It leaves a cloud behind";
        opt "strike" id(), "Strike", "Only a creature's action can strike as it teleports", .unlisted();
        opt "familiarity" some(anything(), 8), "Familiarity", "How well it goes, by how well the place is known";
        opt "mishap" any_object(), "Mishap", "What happens when it goes wrong";
    }
}

fn rescue() -> Shape {
    let by = labelled(&[
        ("reroll", "Rolling again"),
        ("success", "A plain success"),
        ("twenty", "The highest face"),
        ("die", "Adding a die"),
    ]);
    object! {
        req "roll" choice(&["attacks", "saves", "checks"]), "Rolls", "Which rolls it can rescue";
        req "by" by, "By", "How it rescues them";
        opt "dice" dice(), "Dice", "What is added";
        opt "die" sized_die(unchecked_ref()), "Die from the sheet", "A die whose size grows with a sheet value";
        opt "saves" set(loose(&SAVE), 12), "Only these saves", "Other saves cannot be rescued";
        opt "budget" budget(), "Spends", "What a rescue costs";
        opt "against" any_object(), "Only against", "Only saves against certain things";
    }
}

fn contest() -> Shape {
    let penalty = object! {
        req "condition" name(&CONDITION), "Condition", "What is put on";
        req "rounds" int(1, 1_000_000), "Rounds", "How long it lasts";
    };
    let on_lose = object! { req "applies" some(penalty, 4), "Conditions", "What losing puts on"; };
    let takes = object! {
        opt "slots" some(loose(&SLOT), 8), "From slots", "An item in one of these slots";
        opt "tags" some(loose(&TAG), 8), "With tags", "An item with one of these tags";
    };
    let takes_mode = object! {
        req "label" text(40), "Taking", "The menu's words for taking an item";
        req "restLabel" text(40), "Otherwise", "The menu's words for the other choice";
    };
    object! {
        req "attacker" some(loose(&FIGHT_CHECK), 4), "User rolls", "The best of these checks";
        req "defender" some(loose(&FIGHT_CHECK), 4), "Target rolls", "The best of these checks";
        opt "ties" labelled(&[("attacker", "The user"), ("defender", "The target")]), "Ties go to", "Who wins a tie";
        opt "onLose" on_lose, "On losing", "What happens when the user loses";
        opt "takes" takes, "Takes an item", "Winning takes an item from the target";
        opt "takesMode" takes_mode, "Taking is a choice", "The user picks between taking and the rest";
    }
}

fn contextual() -> Shape {
    unchecked(object! {
        opt "effects" some(labelled(&EFFECT_WORDS[..4]), 4), "Effects", "Advantage or disadvantage on the roll";
        opt "modifiers" some(modifier(), 6), "Modifiers", "Bonuses to the roll";
        opt "skills" some(name(&SKILL), 24), "Only these skills", "Other checks cannot use it";
        opt "saves" some(name(&SAVE), 12), "Only these saves", "Other saves cannot use it";
        opt "check" any_object(), "Check", "How it changes a check";
        opt "cost" some(anything(), 2), "Cost", "What calling on it costs";
    })
}

fn grants_strike() -> Shape {
    object! {
        req "budget" loose_budget(), "Spends", "What the strike costs";
        opt "names" weapon_names().shape, "Weapon names", "Only with weapons of these names";
        opt "melee" flag(), "Melee only", "Only a melee attack";
        opt "afterAttack" after_attack(), "After an attack", "Only after attacking";
        opt "when" bounds(unchecked_ref()), "Only when", "Only while the user's sheet meets this";
        opt "wielding" any_object(), "Only wielding", "What the user must be holding";
    }
}

fn attack_row() -> Shape {
    object! {
        opt "names" weapon_names().shape, "Weapon names", "The weapons that change";
        opt "items" any_object(), "Items", "The items that change, by name or tag";
        opt "abilities" some(loose(&ABILITY), 6), "Abilities", "They may attack with these instead";
        opt "die" sized_die(unchecked_ref()), "Die from the sheet", "They may deal this die instead";
        opt "qualities" some(loose(&TAG), 8), "Count as", "Item tags that their damage gains";
        opt "when" bounds(unchecked_ref()), "Only when", "Only while the user's sheet meets this";
        opt "wielding" any_object(), "Only wielding", "What the user must be holding";
    }
}

fn alters() -> Shape {
    unchecked(object! {
        req "catalogs" some(name(&CATALOG), 8), "Catalogs", "Where the spells come from";
        opt "where" any_object(), "Only where", "Only spells with a certain filter value";
        opt "spares" live_ref(), "Spares", "How many creatures it can spare";
        opt "sparesWhole" flag(), "Spares in full", "They take no damage at all";
        opt "sparesByLevel" flag(), "Spares by level", "It spares more with a higher level";
        opt "rerolls" live_ref(), "Rerolls", "How many damage dice can be rolled again";
        opt "lasts" int(2, 10), "Lasts times", "Multiplies the duration";
        opt "drops" set(name(&COMPONENT), 6), "Needs no", "Components that are no longer needed";
        opt "heightens" flag(), "Heightens", "A target saves with disadvantage";
        opt "twins" flag(), "Twins", "It reaches a second target";
        opt "joins" flag(), "Joins others", "It can be combined with another change";
        opt "range" any_object(), "Range", "How the range changes";
        opt "budget" any_object(), "Action", "How the cost in actions changes";
        opt "maximizes" any_object(), "Maximizes", "It deals the highest roll";
        opt "backlash" any_object(), "Backlash", "Harm to the user";
    })
}

fn amendment() -> Shape {
    unchecked(object! {
        opt "entry" entry_ref(&ENTRY), "Spell", "The one spell that changes";
        opt "catalogs" some(name(&CATALOG), 8), "Catalogs", "All spells of these change";
        opt "where" any_object(), "Only where", "Only spells with a certain filter value";
        opt "damageTypeIn" name(&FIELD), "Damage type in", "Only spells of the damage type in this sheet field";
        opt "damageAdd" live_ref(), "Adds damage", "Added to each damage roll";
        opt "damageOnce" live_ref(), "Adds damage once", "Added to one damage roll";
        opt "damagePlus" any_object(), "Extra damage", "More damage of another type";
        opt "range" span(), "Range", "The new range";
        opt "push" span(), "Pushes", "How far a hit pushes";
        opt "pushOptional" flag(), "Push is optional", "The user decides whether to push";
        opt "strikes" int(2, 6), "Strikes", "How many attacks it makes";
        opt "halfOnSave" flag(), "Half on a save", "A target that saves still takes half";
        opt "maxHeal" flag(), "Heals the most", "Healing dice show their highest face";
        opt "healAdd" any_object(), "Adds healing", "Added to what it heals";
        opt "healsSelf" any_object(), "Heals the user", "Healing others heals the user too";
    })
}
