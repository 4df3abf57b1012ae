//! An entry's `creature`. Many of its keys, and of its actions', are known by name only.

use super::{
    applied::{Place, applied},
    prelude::*,
    usage::{extra_damage, save_details},
};

fn known(kind: &'static Kind) -> Shape {
    name_or(kind, &CREATURE_UNKNOWN_NAME)
}

fn damage_word() -> Shape {
    damage_type().unknown_names(Some(&CREATURE_DAMAGE_TYPE))
}

pub fn creature() -> Shape {
    let table = || name_or(&TABLE, &CREATURE_LOOT_TABLE);
    let rolled_health = object! {
        req "dice" dice(), "Dice", "Rolled for each creature", .everyday();
        opt "flat" int(-1000, 100_000), "Fixed amount", "Added to the dice", .everyday();
    };
    let line = object! {
        opt "item" item_ref(), "Item", "It carries this item", .everyday();
        opt "table" table(), "Loot table", "It carries what this table gives", .everyday();
        opt "chance" int(1, 100), "Chance", "The chance in 100 that it has this", .default(100).everyday();
        opt "count" number_or_dice(1, 99), "How many", "How many it has", .default(1).everyday();
    }
    .exactly_one(&["item", "table"], &CREATURE_INVENTORY_LINE);
    let guards = || list(guard(damage_word(), known(&TAG), 55), 0, 30);
    let feature = object! {
        req "name" text(60), "Name", "What the trait is called";
        req "text" text(1200), "Text", "What the Game Master reads";
    };
    let soak = object! {
        opt "all" int(0, 100), "Against all", "The soak against any damage";
        opt "byKind" map(string(0, MANY), int(0, 100), 0, MANY), "By kind of wound", "The soak against each kind";
    };
    let mut keys = keys! {
        req "tier" name_or(&THREAT_TIER, &CREATURE_TIER), "Threat tier", "How dangerous it is", .everyday();
        opt "health" either([("Number", int(1, 100_000)), ("Rolled", rolled_health)]), "Health",
            "The damage that it can take", .start(10).everyday();
        opt "defense" int(0, 1000), "Defense", "What an attack on it must reach", .everyday();
        opt "initiativeModifier" int(-50, 100), "Initiative", "Added to its initiative", .start(0).everyday();
        opt "speed" distance(), "Speed", "How far it moves in a turn", .start(10).everyday();
        opt "abilities" map(known(&ABILITY), int(-1000, 1000), 0, MANY), "Abilities", "Its ability scores";
        opt "saves" map(known(&SAVE), int(-50, 50), 0, MANY), "Saves", "What it adds to each save";
        opt "resist" guards(), "Resists", "Damage of these types is halved";
        opt "vulnerable" list(damage_word(), 0, 30), "Vulnerable to", "Damage of these types is doubled";
        opt "immune" guards(), "Immune to", "Damage of these types does nothing";
        opt "conditionImmunities" list(immunity().unknown_names(Some(&CREATURE_UNKNOWN_NAME)), 0, 40),
            "Immune to conditions", "Conditions that cannot be put on it";
        opt "soak" soak, "Soak", "What lessens damage in a pool fight";
        opt "traits" list(feature, 0, 8), "Traits", "Notes for the Game Master";
        opt "actions" list(action(Place::Action), 0, 16), "Actions", "What it does in a fight", .default(json!([])).everyday();
        opt "loot" table(), "Drops", "The loot table that is rolled when it is beaten", .since(63).everyday();
        opt "inventory" some(line, 16), "Carries", "What it has on it", .since(795).everyday();
        opt "onDeath" action(Place::Creature), "As it dies", "An action that it takes when it is slain", .unlisted();
        opt "sheet" sheet(), "Sheet", "Builds it like a character", .unlisted();
    };
    keys.extend(by_name(
        "alignment attackModes behavior checkModes checks corrodesWeapons doubleToObjects fillsSpace hangsOn \
         hardness heads healedBy held hiding hover jump keepsOn lairInitiative languages leader \
         legendaryResistance light lightOutWhile mind morale mountCarries mountIndependent passableBy passive \
         rampage refillsEveryTurn regenerates riders rollsAtTurnStart senses shield signaturePoints size speeds \
         spellcasting splits stillIn stores tags type unlit wears whenHarmedBy",
    ));
    object_of(keys).names_only_with(COMBAT)
}

fn sheet() -> Shape {
    let by =
        |kinds: &[&'static Kind], value| map(string(0, MANY).names_any(kinds, Some(&DANGLING_NAME)), value, 0, MANY);
    let rank = || string(0, 40).names(&PROFICIENCY_TIER);
    let rows = list(map(string(0, MANY), cell(), 0, MANY), 0, 500);
    object! {
        opt "abilities" by(&[&ABILITY], any_num()), "Abilities", "Its ability scores", .everyday();
        opt "skills" by(&[&SKILL], rank()), "Skills", "Its training rank in each skill", .everyday();
        opt "saves" by(&[&SAVE], rank()), "Saves", "Its training rank in each save", .everyday();
        opt "bonuses" by(&[&SKILL, &SAVE], any_num()), "Bonuses", "Its free bonus to each skill or save";
        opt "fields" by(&[&FIELD], cell()), "Fields", "Its value for each field", .everyday();
        opt "lists" by(&[&LIST], rows), "Lists", "Its rows in each list";
    }
}

/// Of an action that is not taken in a turn, the Engine resolves only the save and the conditions.
fn action(place: Place) -> Shape {
    let in_turn = |shape| checked_if(place == Place::Action, shape);
    let wounded = object! {
        req "selfHealthAtMost" positive(1), "Health at most", "Its share of its health: above 0 and below 1", .start(0.5);
    };
    let when = either([("Its grip", labelled(&[("twoHanded", "In two hands")])), ("Its health", wounded)]);
    let alternative = object! {
        req "when" when, "When", "When it deals this instead", .everyday();
        opt "dice" dice(), "Dice", "The damage rolled", .everyday();
        opt "flat" int(-1000, 10_000), "Flat", "Damage added to the dice, or dealt alone", .everyday();
    }
    .at_least_one(&["dice", "flat"], &ACTION_DAMAGE_EMPTY);
    let damage = object! {
        opt "dice" dice(), "Dice", "The damage rolled", .everyday();
        opt "flat" int(-1000, 10_000), "Fixed amount", "Damage added to the dice, or dealt alone", .everyday();
        opt "type" damage_word(), "Damage type", "What kind of damage it is", .everyday();
        opt "qualities" some(known(&TAG), 8), "Counts as", "Item tags that its damage carries, such as silver";
        opt "plus" list(extra_damage(), 0, 3), "Extra damage", "More damage of other types";
        opt "alternatives" some(alternative, 4), "Other damage", "Damage that it deals instead in some cases";
    }
    .at_least_one(&["dice", "flat"], &ACTION_DAMAGE_EMPTY);
    let ranges = object! {
        req "normal" distance(), "Normal", "How far it shoots without penalty";
        opt "long" distance(), "Long", "How far it shoots at all";
    };
    let mut save = keys! {
        req "save" known(&SAVE), "Save", "What the target rolls", .everyday();
        req "difficulty" difficulty(0, 1000), "Difficulty", "What the roll must reach", .everyday();
        req "onSuccess" on_success_or_negates(), "On a success", "What a target that saves takes", .everyday();
    };
    save.extend(save_details(in_turn(declared(&SAVE)), in_turn, Place::Creature));
    let step = object! {
        req "action" id(), "Action", "The id of another action of this creature", .everyday();
        opt "times" int(1, 10), "Times", "How often it is taken", .default(1).everyday();
        opt "dice" super::combat::throw(), "Rolled times", "How often is rolled";
        opt "perHead" flag(), "For each head", "It is taken once for each head that the creature has";
        opt "ifHit" int(0, 5), "Only after a hit", "The earlier step that must hit, counting from 0", .start(0);
        opt "optional" flag(), "Optional", "The creature may leave it out";
    };
    let uses = object! {
        req "per" labelled(&[("encounter", "Fight"), ("day", "Day")]), "Per", "When its uses come back";
        req "count" int(1, 20), "How many", "How often it can be used";
    };
    let mut keys = keys! {
        req "id" id(), "Id", "Tells this action from the creature's others", .everyday();
        req "name" text(80), "Name", "What the action is called", .everyday();
        req "budget" in_turn(known(&BUDGET)), "Spends", "What it costs in a fight", .everyday();
        opt "toHit" int(-50, 100), "To hit", "Its bonus, or in a pool fight its number of dice", .everyday();
        opt "autoHit" boolean(), "Always hits", "It needs no roll to hit";
        opt "damage" in_turn(damage), "Damage", "What a hit deals", .everyday();
        opt "reach" distance(), "Reach", "How far it strikes in melee", .everyday();
        opt "range" either([("Number", distance()), ("Normal and long", ranges)]), "Range",
            "How far it shoots", .everyday();
        opt "targetCount" int(1, 20), "Number of targets", "How many it can be aimed at";
        opt "save" object_of(save), "Save",
            "The target may save against it";
        opt "applies" list(applied(place), 0, 6), "Conditions", "Conditions that it puts on the target";
        opt "saveDifficulty" difficulty(0, 1000), "Save difficulty", "What a save to end its conditions must reach";
        opt "uses" uses, "Limited uses", "It can be used only so often";
        opt "sequence" some(step, 6), "Sequence", "It is several of the creature's other actions, one after another";
    };
    keys.extend(by_name(
        "ability actedOnly allHit area beforeAttack brokenNextLair byUse callerAdds calls casting castsOne \
         chance charge components concentration contest dismisses drain draws dropsOnFailedSave dyingOnly ends \
         engulf forms free ground heal healsOnSlay inShape lair leapsOnto move needs needsAny oncePerTarget \
         onFell perCallerStep pull push qualities reaction reaps recharge reducesMax ridersIs search seen self \
         sheds signature slaysHealthAtMost slaysOnFailedSave standard sustains targetHolds targets targetTypes \
         teleport unlessImposing upgrades whileFlying zone",
    ));
    object_of(keys)
}
