//! What an item does while it is worn or carried. A condition shares most of these keys.

use super::prelude::*;

pub const EFFECT_WORDS: [(&str, &str); 20] = [
    ("own-checks-advantage", "Advantage on checks"),
    ("own-checks-disadvantage", "Disadvantage on checks"),
    ("own-saves-advantage", "Advantage on saves"),
    ("own-saves-disadvantage", "Disadvantage on saves"),
    ("own-attacks-advantage", "Advantage on attacks"),
    ("own-attacks-disadvantage", "Disadvantage on attacks"),
    ("attacks-against-advantage", "Attackers have advantage"),
    ("attacks-against-disadvantage", "Attackers have disadvantage"),
    ("attacks-against-no-advantage", "Attackers never have advantage"),
    ("attacks-against-adjacent-advantage", "Adjacent attackers have advantage"),
    ("attacks-against-far-disadvantage", "Distant attackers have disadvantage"),
    ("attacks-from-adjacent-critical", "Hits from beside are critical"),
    ("criticals-against-normal", "Critical hits count as normal"),
    ("cannot-act", "Cannot act"),
    ("cannot-react", "Cannot react"),
    ("speed-zero", "Cannot move"),
    ("resist-all", "Resists all damage"),
    ("cannot-heal", "Cannot be healed"),
    ("cannot-heal-nonmagical", "Healed only by magic"),
    ("cannot-harm", "Cannot harm"),
];

pub fn effect(is_worn: bool) -> Shape {
    let ignored_by = object! {
        req "entries" set(entry_ref(&CREATURE), 12), "Creatures", "The creatures that leave the wearer alone";
        opt "untilHarmed" flag(), "Until harmed", "It ends for a creature that the wearer harms";
    };
    let while_left = object! {
        req "keys" some(words(40), 8), "Parts",
            "The keys of this effect that stop, such as modifiers", .start(json!(["modifiers"]));
        opt "charges" flag(), "Charges", "They last while the item has charges";
        opt "uses" text(40), "Uses of", "They last while the further use of this name has uses";
    }
    .exactly_one(&["charges", "uses"], &WHILE_LEFT_SOURCE);
    let mut keys = keys! {
        opt "effects" some(labelled(&EFFECT_WORDS), 6), "Effects", "Advantages and hindrances", .everyday();
    };
    keys.extend(shared_keys(Owner::Item));
    keys.extend(keys! {
        opt "keepsOn" kept_on(), "Keeps conditions on", "Conditions that the wearer has all the while", .since(513);
        opt "paysSlots" checked_if(is_worn, name(&POOL_GROUP)), "Pays for",
            "Its charges can be spent in place of pools of this group", .since(572);
        opt "paysSlotsMax" id().names_any(&[&POOL], None), "Pays up to",
            "The highest pool of the group that it pays for", .since(590);
        opt "ignoredBy" ignored_by, "Ignored by", "Creatures that do not attack the wearer", .since(619);
        opt "proficiencyBonus" int(-6, 6).not_zero(), "Proficiency bonus",
            "Added to the wearer's proficiency bonus", .since(639);
        opt "whileLeft" some(while_left, 4), "Only while charged",
            "Parts that stop when the item runs out", .since(732);
        opt "wornBy" labelled(&[("mount", "The mount")]), "Worn by", "The effect is on the wearer's mount", .since(717);
    });
    object_of(keys).role(roles::EFFECT)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Item,
    Condition,
}

/// The keys that an item's effect and a condition both have.
pub fn shared_keys(owner: Owner) -> Vec<Key> {
    let is_item = owner == Owner::Item;
    let (suppressed, unless) = match owner {
        Owner::Item => (condition_or_kind(), loose(&CONDITION)),
        Owner::Condition => (name_or(&CONDITION, &CONDITION_UNDECLARED), name_or(&CONDITION, &CONDITION_UNDECLARED)),
    };
    let guards = || some(guard(damage_type(), name(&TAG), 132), 30);
    let catalogs = || some(name(&CATALOG), 8);
    let ward = object! {
        req "conditions" some(name(&CONDITION), 40), "Conditions", "The conditions that are kept off";
        opt "from" target_test(), "From creatures", "Only when such a creature causes them";
        opt "catalogs" catalogs(), "From catalogs", "Only when an entry of these causes them";
    }
    .at_least_one(&["from", "catalogs"], &EFFECT_WARD_SOURCE);
    let further = object! { req "add" span(), "Adds", "Added to the range that the wearer already has"; };
    let draws_aim = object! {
        req "within" span(), "Within", "Attacks on anyone this near are drawn";
        opt "blow" blow(), "Only", "Only attacks of this sort";
        opt "weapon" flag(), "Weapons only", "Only attacks with weapons";
    };
    let falls = object! {
        req "upTo" positive(100_000), "Up to", "The longest fall that does no harm";
        opt "unless" set(unless, 8), "Unless", "Not while the wearer has one of these conditions";
    };
    let speed_kept = object! { req "catalogs" catalogs(), "Catalogs", "Entries of these cannot slow the wearer"; };
    let slips = object! {
        req "conditions" some(name(&CONDITION), 12), "Conditions", "The holds that can be slipped";
        req "cost" distance(), "Movement cost", "How much movement it takes", .start(0);
        opt "unlessCatalogs" catalogs(), "Unless from", "Not when an entry of these catalogs put it on";
    };
    let jump_bonus = object! {
        req "ability" name(&ABILITY), "Ability", "The ability that lengthens a jump";
        opt "long" flag(), "Long jumps only", "It does not help high jumps";
    };
    let jumps = object! {
        opt "times" int(2, 10), "Times as far", "Multiplies the length of a jump";
        opt "plus" jump_bonus, "Plus an ability", "Adds an ability to the length of a jump";
    };
    let spells = || {
        keys! {
            req "catalogs" set(name(&CATALOG), 8), "Catalogs", "Where the spells come from";
            req "maxLevel" int(0, 20), "Highest level", "Stronger spells get through";
            opt "by" spell_level_by(), "Level counted by", "Which level of a spell counts";
        }
    };
    let mut absorbs = spells();
    absorbs.extend(keys! {
        opt "charges" labelled(&[("spends", "Spends charges"), ("gains", "Gains charges")]), "Charges",
            "What absorbing does to the item's charges";
        opt "seen" flag(), "Must see the caster", "Only spells from a caster in sight";
        opt "spends" name(&BUDGET), "Spends", "What absorbing costs in a fight";
        opt "lifetime" int(1, 1000), "Levels in all", "How many levels it can ever absorb";
    });
    keys! {
        opt "modifiers" some(modifier(), 6), "Modifiers",
            "Bonuses and penalties to rolls and numbers", .everyday().usual();
        opt "skills" some(name(&SKILL), 24), "Only these skills", "Narrows what is said about checks", .everyday();
        opt "saves" some(name(&SAVE), 12), "Only these saves", "Narrows what is said about saves", .everyday();
        opt "failsSaves" some(name(&SAVE), 12), "Always fails", "Saves that fail without a roll", .everyday();
        opt "abilities" map(name(&ABILITY), ability_change(is_item), 0, MANY), "Abilities",
            "Changes to ability scores", .since(54).everyday();
        opt "resist" guards(), "Resists", "Damage of these types is halved", .since(56).everyday();
        opt "vulnerable" some(damage_type(), 30), "Vulnerable to",
            "Damage of these types is doubled", .since(56).everyday();
        opt "immune" guards(), "Immune to", "Damage of these types does nothing", .since(56).everyday();
        opt "conditionImmunities" some(immunity(), 40), "Immune to conditions",
            "Conditions that cannot be put on", .since(56).everyday();
        opt "conditionImmunitiesFrom" some(ward, 10), "Immune from some",
            "Conditions kept off when they come from certain sources", .since(486);
        opt "suppresses" set(suppressed, 12), "Suppresses", "Conditions that stay on but do nothing", .since(477);
        opt "senses" map(name(&SENSE), either([("Range", span()), ("Added range", further)]), 0, MANY), "Senses",
            "Senses given, each with its range", .since(180);
        opt "light" light(), "Light", "The light that it gives", .since(294);
        opt "alerts" span(), "Alerts within", "Allies this near cannot be surprised", .since(319);
        opt "drawsAim" draws_aim, "Draws attacks", "Attacks on others nearby turn to the wearer", .since(658);
        opt "fallsSafely" flag_or(falls), "Falls safely", "Falls do no harm", .since(477);
        opt "ignoresHardGround" flag(), "Ignores hard ground", "Difficult ground costs no extra movement", .since(489);
        opt "speedKeptFrom" speed_kept, "Keeps speed", "Certain spells cannot slow the wearer", .since(486);
        opt "slipsFree" slips, "Slips free", "Spends movement to escape a hold", .since(486);
        opt "jumps" not_empty(jumps), "Jumps", "Longer jumps", .since(513);
        opt "absorbs" object_of(absorbs), "Absorbs spells", "Cancels spells that are aimed at the wearer", .since(522);
        opt "turns" object_of(spells()), "Turns spells", "Sends spells back at their caster", .since(523);
    }
}

fn ability_change(is_item: bool) -> Shape {
    let amount = if is_item { int(-100, 100) } else { int(-100, 100).not_zero() };
    let add = object! {
        req "add" amount, "Add", "Added to the score", .everyday();
        opt "max" int(-1000, 1000), "Up to", "It raises the score no higher than this", .start(20).since(313);
    };
    let raise = object! { req "set" any_int(), "Raise to", "The score is at least this", .everyday(); };
    let force = object! { req "to" any_int(), "Force to", "The score is exactly this"; };
    let lower = object! { req "atMost" any_int(), "Lower to", "The score is at most this"; };
    match is_item {
        true => either([("Add", add), ("Raise to", raise)]),
        false => either([("Add", add), ("Raise to", raise), ("Lower to", lower), ("Force to", force)]),
    }
}

/// What a modifier can change.
pub const MODIFIER_TARGETS: [(&str, &str); 11] = [
    ("checks", "Checks"),
    ("saves", "Saves"),
    ("attacks", "Attacks"),
    ("defense", "Defense"),
    ("speed", "Speed"),
    ("damage", "Damage dealt"),
    ("damage-taken", "Damage taken"),
    ("health-max", "Maximum health"),
    ("attacks-taken", "Attacks against the wearer"),
    ("checks-taken", "Checks against the wearer"),
    ("save-difficulty", "Difficulty of saves caused"),
];

pub fn modifier() -> Shape {
    let against = object! {
        opt "conditions" some(name(&CONDITION), 24), "Conditions", "Saves against these conditions";
        opt "damage" some(damage_type(), 24), "Damage types", "Saves against this damage";
        opt "magic" flag(), "Magic", "Saves against magic";
        opt "from" target_test(), "Creatures", "Saves that such creatures cause";
        opt "actions" some(text(80), 12), "Actions", "Saves against actions of these names";
        opt "casts" some(loose(&CATALOG), 8), "Catalogs", "Saves against entries of these catalogs";
        opt "alone" flag(), "Lone target", "Only when the wearer is the only target";
        opt "qualities" some(id(), 8), "Qualities", "Saves that are described by these words, such as gas";
    };
    let times: Shape =
        crate::shape::Type::Choice(vec![(json!(0.5), "Half".into()), (json!(2), "Double".into())]).into();
    let damage_word = || words(80).names_any(&[&DAMAGE_TYPE], Some(&UNRESOLVED_NAME));
    let choice_field = id().names_any(&[&TEXT_FIELD, &ENUM_FIELD], Some(&UNKNOWN_CHOICE_FIELD));
    object! {
        req "to" labelled(&MODIFIER_TARGETS), "Applies to", "What is changed", .everyday();
        opt "flat" int(-100, 100), "Bonus or penalty", "A number that is added; a negative one takes away", .everyday().usual();
        opt "dice" dice(), "Dice", "Dice that are rolled and added", .start("1d4").everyday();
        opt "add" live_ref(), "Sheet value", "A value from the sheet that is added", .since(413);
        opt "minus" flag(), "Taken away", "The dice or the sheet value are taken away instead", .everyday();
        opt "times" times, "Times", "Halves or doubles it", .everyday();
        opt "mode" advantage(), "Rolls with", "Roll twice and keep the better or the worse", .everyday();
        opt "skills" some(name(&SKILL), 24), "Only these skills", "Other checks are not changed", .everyday();
        opt "abilities" some(name(&ABILITY), 12), "Only these abilities", "Only checks that use one of these";
        opt "saves" some(name(&SAVE), 12), "Only these saves", "Other saves are not changed", .everyday();
        opt "atLeast" either([("Number", int(0, 1000)), ("Sheet value", live_ref())]), "At least",
            "Defense never falls below this", .since(406);
        opt "diceTimes" int(2, 4), "Times the dice", "Multiplies the number of damage dice";
        opt "criticalDice" int(1, 6), "Critical dice", "Extra dice on a critical hit";
        opt "critical" flag(), "Always critical", "Every hit is a critical hit";
        opt "for" some(id(), 8), "Only for", "Only checks made for these purposes", .since(752);
        opt "proficient" flag(), "Only if trained", "Only checks that the wearer is trained in";
        opt "against" not_empty(against), "Only against", "Only saves against certain things", .since(134);
        opt "attacks" labelled(&[("weapon", "Weapon attacks"), ("spell", "Spell attacks"), ("any", "Any attack")]),
            "Only attacks", "Which attacks it holds for";
        opt "ability" name(&ABILITY), "Only with ability", "Only attacks made with this ability";
        opt "blow" blow(), "Only blows", "Only melee or only ranged attacks";
        opt "damageType" damage_word(), "Damage type", "The type of the damage that is added";
        opt "onTypes" some(damage_word(), 8), "Only on damage types", "Only damage of these types is changed";
        opt "alsoUnrolled" flag(), "Also without a roll", "It holds for damage that needs no attack roll";
        opt "spentOnUse" flag(), "Spent on use", "It ends once it has counted";
        opt "falls" flag(), "Only falls", "Only damage from falling";
        opt "fromSource" flag(), "Only from the source", "Only from whoever caused this effect";
        opt "from" target_test(), "Only attackers", "Only attacks by such creatures";
        opt "opportunity" flag(), "Opportunity attacks", "Only attacks that moving away provokes";
        opt "at" target_test(), "Only targets", "Only against such creatures";
        opt "atTypesIn" some(choice_field, 6), "Only types named in",
            "Only against the creature types in these sheet fields";
        opt "whenTarget" labelled(&[("surprised", "Is surprised"), ("not-yet-acted", "Has not acted yet")]),
            "Only if the target", "Only against a target that is caught out";
        opt "targetHoldsFromSelf" some(loose(&CONDITION), 4), "Only if marked with",
            "Only against a target that the wearer gave one of these";
        opt "atSource" flag(), "Only at the source", "Only against whoever caused this effect";
        opt "afterHitBy" flag(), "After being hit", "Only against an attacker who has already hit";
        opt "rescue" flag(), "Rescues a failure", "Added only after a roll has failed";
        opt "oncePer" labelled(&[("own-turn", "Own turn")]), "Once per", "How often it can count";
        opt "orDamage" flag(), "Or to damage", "A rescue that is not needed adds to damage";
        opt "exceptSource" flag(), "Except the source", "Not against whoever caused this effect";
        opt "label" text(120), "Described as", "Words that are shown for this modifier", .since(378);
    }
    .role(roles::MODIFIER)
}
