//! An item as a weapon.

use super::{
    applied::{Place, applied},
    prelude::*,
};

fn abilities() -> Shape {
    or_stat("Abilities", some(name(&ABILITY), 6), roles::READS_ABILITY)
}

fn dice_or_stat() -> Shape {
    or_stat("Dice", dice(), roles::READS_DICE)
}

pub fn to_hit() -> Shape {
    object! {
        opt "abilities" abilities(), "Ability", "The best of these is added to the roll", .everyday();
        opt "skill" or_stat("Skill", name(&SKILL), roles::READS_SKILL), "Skill",
            "The skill that the attack is rolled with", .everyday();
        opt "proficiency" live_ref(), "Proficient when",
            "The proficiency bonus is added while this is above 0", .everyday();
        opt "bonus" number_or_stat(int(-100, 100)), "Bonus", "The item's own bonus to the roll", .everyday();
        opt "sheetBonus" live_ref(), "Bonus from the sheet",
            "A value from the wielder's sheet that is added", .since(95).everyday();
        opt "target" number_or_stat(int(1, 100)), "Target number",
            "In a pool, the face that counts as a success", .start(5).everyday();
    }
    .names_only_with(COMBAT)
}

fn damage() -> Shape {
    object! {
        opt "dice" dice_or_stat(), "Dice", "The damage rolled on a hit", .everyday().usual();
        opt "abilities" abilities(), "Ability", "The best of these is added to the damage", .everyday();
        opt "bonus" number_or_stat(int(-100, 100)), "Bonus", "The item's own bonus to damage", .everyday();
        opt "type" or_stat("Damage type", damage_type(), roles::READS_DAMAGE_TYPE), "Damage type",
            "What kind of damage it deals", .everyday();
        opt "sheetBonus" live_ref(), "Bonus from the sheet",
            "A value from the wielder's sheet that is added", .since(97).everyday();
        opt "oneHanded" flag(), "Only in one hand",
            "The sheet's bonus counts only when it is held in one hand", .since(97).everyday();
        opt "rerollUpTo" live_ref(), "Reroll up to",
            "Damage dice that show this or less are rolled again", .since(98).everyday();
        opt "minimum" or_stat("Sheet value", live_ref(), roles::READS_NUMBER), "Fewest dice",
            "In a pool, the fewest damage dice that a hit rolls", .since(146);
    }
}

pub fn attack() -> Shape {
    let range = object! {
        req "normal" number_or_stat(distance()), "Normal", "How far it shoots without penalty", .start(20).everyday();
        opt "long" number_or_stat(distance()), "Long", "How far it shoots at all", .start(60).everyday();
    };
    let versatile =
        object! { req "dice" dice_or_stat(), "Dice", "The damage with a free hand added", .start("1d8").everyday(); };
    let ammo = object! {
        req "tag" name(&TAG), "Tag", "It shoots items that have this tag", .everyday();
        opt "perAttack" int(1, 100), "Per attack", "How many each attack uses up", .everyday();
        opt "recover" num(0, 1), "Share recovered", "The share that is picked up after a fight", .start(0.5).everyday();
    };
    let clip = object! {
        req "max" number_or_stat(int(1, 1000)), "Holds", "How many shots it holds", .everyday();
        req "reload" budget(), "Reloading spends", "What reloading costs in a fight", .everyday();
    };
    let others = object! {
        req "condition" name(&CONDITION), "Mark", "The condition that marks a target";
        req "mode" advantage(), "Rolls with", "How attacks on anyone else are rolled";
        opt "ranged" flag(), "Ranged only", "Only ranged attacks are affected";
    };
    let to_defense = object! {
        req "upTo" int(1, 10), "Up to", "How much of the bonus can be moved";
        opt "label" text(40), "Name", "What the menu calls it";
    };
    object! {
        req "budget" budget(), "Spends", "What an attack costs in a fight", .everyday();
        opt "toHit" to_hit(), "To hit", "What is added to the attack roll", .default(json!({})).everyday();
        req "damage" damage(), "Damage", "What a hit deals", .everyday();
        opt "reach" number_or_stat(distance()), "Reach", "How far it strikes in melee", .everyday();
        opt "range" range, "Range", "How far it shoots or is thrown", .everyday();
        opt "versatile" versatile, "Versatile", "It deals other damage in two hands", .everyday();
        opt "strikes" live_ref(), "Strikes", "How many attacks one action makes", .everyday();
        opt "ammo" ammo, "Ammunition", "What it uses up", .since(57).everyday();
        opt "clip" clip, "Clip", "It holds shots and must be reloaded", .since(57).everyday();
        opt "modes" some(mode(), 6), "Modes", "Other ways to attack with it, such as a burst", .since(58).everyday();
        opt "offHand" flag(), "Off hand", "It allows a second attack with the other hand", .since(58).everyday();
        opt "floor" number_or_stat(int(1, 100)), "Least damage",
            "A hit never deals less than this", .since(58).everyday();
        opt "onHit" some(on_hit(), 4), "On a hit", "Conditions that a hit puts on", .since(58).everyday();
        opt "plus" some(clause(), 3), "Extra damage", "More damage on top of a hit", .since(169).everyday();
        opt "against" some(versus(), 4), "Against some", "It hits certain targets more easily", .since(187);
        opt "slay" some(slay(), 3), "Slays", "A hit can kill certain targets outright", .since(187);
        opt "spends" some(spend(), 4), "Spends on a hit",
            "Charges or uses that the wielder may add to a hit", .since(273);
        opt "ignoresResistance" flag(), "Ignores resistance", "Resistance does not lessen its damage", .since(192);
        opt "reaps" flag(), "Reaps", "What it kills cannot simply be brought back", .since(323);
        opt "healedOnlyByRest" flag(), "Healed only by rest", "Its wounds resist other healing", .since(193);
        opt "othersWhileMarked" others, "Others while marked",
            "While a target is marked, attacks on others change", .since(192);
        opt "bonusToDefense" to_defense, "Bonus to defense", "The wielder can move its bonus to defense", .since(737);
    }
    .names_only_with(COMBAT)
}

pub fn clause() -> Shape {
    let when = labelled(&[("always", "Every hit"), ("critical", "A critical hit"), ("toggled", "While switched on")]);
    object! {
        opt "dice" dice(), "Dice", "The extra damage rolled", .everyday();
        opt "flat" int(-1000, 10_000), "Fixed amount", "Damage added to the dice, or dealt alone", .everyday();
        opt "type" damage_type(), "Damage type", "What kind of damage it is", .everyday();
        opt "when" when, "When", "Which hits deal it", .everyday();
        opt "save" save_for_less(), "Save", "The target may save against it", .everyday();
        opt "targetIs" target_test(), "Only targets", "Only against such creatures", .since(168).everyday();
        opt "not" target_test(), "Not targets", "Never against such creatures", .since(187);
        opt "blow" blow(), "Only blows", "Only melee or only ranged hits", .since(187);
        opt "tempHp" flag(), "Gives temporary health", "The wielder gains as much as it deals", .since(187);
        opt "marked" name(&CONDITION), "Only if marked with", "Only against a target that has this mark", .since(189);
    }
    .at_least_one(&["dice", "flat"], &CLAUSE_EMPTY)
}

fn mode() -> Shape {
    let range = object! {
        req "normal" span(), "Normal", "How far it shoots without penalty", .start(20);
        opt "long" span(), "Long", "How far it shoots at all", .start(60);
    };
    let line = object! {
        opt "dice" dice(), "Dice", "The damage rolled";
        opt "flat" int(0, 10_000), "Fixed amount", "Damage added to the dice, or dealt alone";
        opt "type" damage_type(), "Damage type", "What kind of damage it is";
        req "save" save_for_less(), "Save", "What those in the line roll";
    }
    .at_least_one(&["dice", "flat"], &CLAUSE_EMPTY);
    let around = object! {
        req "within" distance(), "Within", "How near the target they stand";
        req "save" save_against(vec![]), "Save", "What they roll to avoid it";
        req "condition" name(&CONDITION), "Condition", "What a failed save puts on";
        opt "rounds" int(1, 10_000), "Rounds", "How long it lasts";
        opt "of" by_source(), "Rounds of", "Whose turns the rounds are counted by";
    };
    object! {
        req "id" id(), "Id", "Tells this mode from the weapon's others", .everyday();
        req "label" text(40), "Name", "What the menu calls it", .everyday();
        opt "ammo" int(1, 100), "Shots", "How many shots it uses up", .everyday();
        opt "toHit" int(-20, 20), "To hit", "Added to the attack roll", .everyday();
        opt "target" int(-10, 10), "Target number", "In a pool, moves the face that counts as a success", .everyday();
        opt "targets" int(1, 20), "Targets", "How many it can be aimed at", .start(2).everyday();
        opt "charges" int(1, 100), "Charges", "How many of the item's charges it spends", .since(190);
        opt "range" range, "Range", "Its own range", .since(190);
        opt "plus" some(clause(), 3), "Extra damage", "More damage in this mode", .since(190);
        opt "line" line, "Line", "It harms everyone between wielder and target", .since(190);
        opt "aroundHit" unchecked(around), "Around the hit", "It affects those near the target";
    }
}

fn on_hit() -> Shape {
    let check_ends = object! {
        req "check" name(&FIGHT_CHECK), "Check", "What is rolled";
        req "difficulty" difficulty(0, 1000), "Difficulty", "What the roll must reach";
        opt "by" labelled(&[("any", "Anyone nearby")]), "Made by", "Others may try it too";
    };
    object! {
        req "condition" name(&CONDITION), "Condition", "What is put on the target", .everyday();
        req "atLeast" int(0, 100), "Damage needed", "The least damage that causes it; 0 for any hit", .everyday();
        opt "rounds" int(1, 100), "Rounds", "How long it lasts", .everyday();
        opt "save" save_against(vec![]), "Save to avoid", "The target may save against it", .since(169).everyday();
        opt "saveEnds" save_to_end(), "Save to end", "The target may shake it off later", .since(169).everyday();
        opt "checkEnds" check_ends, "Check to end", "A check can end it", .since(511);
        opt "targetIs" target_test(), "Only targets", "Only against such creatures", .since(187);
        opt "oncePerTurn" flag(), "Once per turn", "Only the first hit of a turn causes it", .since(187);
    }
}

fn slay() -> Shape {
    object! {
        opt "when" labelled(&[("always", "Every hit"), ("critical", "A critical hit")]), "When", "Which hits can slay";
        opt "is" target_test(), "Only targets", "Only such creatures";
        opt "not" target_test(), "Not targets", "Never such creatures";
        opt "immuneTo" some(damage_type(), 8), "Spares the immune", "A target immune to one of these is spared";
        opt "healthAtMost" int(0, 100_000), "Health at most", "A healthier target is spared";
        opt "save" save_against(vec![]), "Save", "The target may save to live";
        opt "charges" int(1, 100), "Charges", "How many of the item's charges it spends";
        opt "saved" some(applied(Place::Slay), 2), "If it saves", "Conditions on a target that survives", .since(192);
    }
}

pub fn drain_share() -> Key {
    Key::opt("share", positive(1), "Share", "The share of the damage that is regained").start(0.5)
}

fn spend() -> Shape {
    let counter = object! {
        req "max" int(1, 100), "Uses", "How often it can be spent";
        opt "recharge" recharge(), "Recharges", "When spent uses come back";
    };
    let step = object! {
        req "max" int(1, 20), "Extra charges", "The most that can be added";
        req "amount" amount(), "Each adds", "The damage for each extra charge";
    };
    let condition = object! {
        req "condition" name(&CONDITION), "Condition", "What is put on the target";
        opt "rounds" int(1, 10_000), "Rounds", "How long it lasts";
        opt "of" by_source(), "Rounds of", "Whose turns the rounds are counted by";
        opt "save" save_against(vec![]), "Save to avoid", "The target may save against it";
        opt "saveEnds" save_to_end(), "Save to end", "The target may shake it off later";
    };
    object! {
        req "label" text(40), "Name", "What the menu calls it";
        opt "charges" int(1, 100), "Charges", "How many of the item's charges it spends", .usual();
        opt "uses" counter, "Own counter", "It is counted apart from the item's charges", .since(534);
        opt "amount" amount(), "Damage", "The extra damage", .usual();
        opt "type" damage_type(), "Damage type", "What kind of damage it is";
        opt "save" save_against(vec![]), "Save", "The target may save against the damage", .since(534);
        opt "drain" object_of(vec![drain_share()]), "Drains", "The wielder regains health from the damage", .since(534);
        opt "blow" blow(), "Only blows", "Only melee or only ranged hits";
        opt "chargeStep" step, "More charges", "Extra charges add damage";
        opt "onHit" some(condition, 2), "Conditions", "Conditions that it puts on";
    }
}
