//! The small types that many keys share.

use super::prelude::*;
use crate::{document::ValueType, shape::Code};

/// The parts of a ruleset without which the Engine leaves some names unchecked. Each is its path.
pub const FEATURES: [&str; 3] = [COMBAT, ITEMS, MARKET];
pub const COMBAT: &str = "combat";
pub const ITEMS: &str = "items";
pub const MARKET: &str = super::paths::MARKET;

pub fn id() -> Shape {
    string(1, patterns::LONGEST_ID).pattern(&patterns::ID)
}

pub fn entry_id(max: usize) -> Shape {
    string(1, max).pattern(&patterns::ENTRY_ID)
}

/// Text that the Game Master may read.
pub fn text(max: usize) -> Shape {
    string(1, max).pattern(&patterns::PROMPT_SAFE)
}

pub fn label() -> Shape {
    text(80)
}

pub fn plain(max: usize) -> Shape {
    string(0, max).pattern(&patterns::PLAIN)
}

/// Any characters, but not white space alone.
pub fn words(max: usize) -> Shape {
    string(1, max).trimmed()
}

pub fn icon() -> Shape {
    string(1, 60).pattern(&patterns::ICON)
}

pub fn dice() -> Shape {
    string(1, MANY).pattern(&patterns::DICE)
}

pub fn item_ref() -> Shape {
    string(1, 81).pattern(&patterns::ITEM_REF).names(&ITEM)
}

pub fn entry_ref(kind: &'static Kind) -> Shape {
    string(1, 121).pattern(&patterns::ENTRY_REF).names(kind)
}

pub fn loose_ref(kind: &'static Kind) -> Shape {
    string(1, 81).pattern(&patterns::LOOSE_REF).names(kind)
}

/// The id of a declared thing.
pub fn name(kind: &'static Kind) -> Shape {
    id().names(kind)
}

/// The id of a declared thing, at a place with a code of its own.
pub fn name_or(kind: &'static Kind, unknown: &'static Code) -> Shape {
    id().names_any(&[kind], Some(unknown))
}

/// The id of a declared thing, at a place that the Engine does not check.
pub fn loose(kind: &'static Kind) -> Shape {
    name_or(kind, &UNRESOLVED_NAME)
}

/// The id of a declared thing, at a place outside the items that has no code of its own.
pub fn declared(kind: &'static Kind) -> Shape {
    name_or(kind, &DANGLING_NAME)
}

/// The id of a field. Pickers offer those of these kinds, and a rule refuses any other.
pub fn typed_field(kinds: &[&'static Kind]) -> Shape {
    declared(&FIELD).offering(kinds)
}

/// Keys of which only the names are known, parted by white space.
pub fn by_name(names: &'static str) -> Vec<Key> {
    names.split_whitespace().map(Key::name_only).collect()
}

/// `null`, at the few places where it is a value.
pub fn null() -> Shape {
    opaque(ValueType::Null)
}

/// The value of a field, or of a column in one row.
pub fn cell() -> Shape {
    either([("Number", any_num()), ("Text", string(0, 4000)), ("Yes or no", boolean())])
}

/// A list that is left out when it has no member.
pub fn some(member: Shape, max: usize) -> Shape {
    list(member, 1, max)
}

/// Like [`some`], without repeats.
pub fn set(member: Shape, max: usize) -> Shape {
    distinct(member, 1, max)
}

pub fn budget() -> Shape {
    name(&BUDGET).names_only_with(COMBAT)
}

pub fn loose_budget() -> Shape {
    unchecked(budget())
}

pub fn damage_type() -> Shape {
    text(40).names(&DAMAGE_TYPE)
}

pub fn loose_damage_type() -> Shape {
    unchecked(damage_type())
}

pub fn condition_or_kind() -> Shape {
    id().names_any(&[&CONDITION, &CONDITION_KIND], Some(&UNKNOWN_CONDITION_OR_KIND))
}

pub fn immunity() -> Shape {
    id().names_any(&[&CONDITION, &CONDITION_KIND, &LEVEL_TRACK], Some(&UNKNOWN_IMMUNITY))
}

/// The same shape at a place where the Engine resolves none of its names.
pub fn unchecked(shape: Shape) -> Shape {
    let mut shape = shape.unknown_names(Some(&UNRESOLVED_NAME));
    shape.change_each(&|inner| {
        inner.roles.retain(|role| *role != roles::TARGET_TEST);
        let resolved = inner.roles.iter_mut().filter(|role| matches!(**role, roles::LIVE_REF | roles::FIXED_REF));
        resolved.for_each(|role| *role = roles::LOOSE_REF);
    });
    shape
}

pub fn checked_if(is_checked: bool, shape: Shape) -> Shape {
    if is_checked { shape } else { unchecked(shape) }
}

/// A value whose keys are known, but not all of the Engine's rules on them.
pub fn partly_known(shape: Shape) -> Shape {
    shape.role(roles::NOT_CHECKED)
}

pub fn any_object() -> Shape {
    opaque(ValueType::Object)
}

pub fn not_empty(object: Shape) -> Shape {
    object.at_least_one(&[], &EMPTY_OBJECT)
}

pub fn flag_or(details: Shape) -> Shape {
    either([("Yes", flag()), ("With details", details)])
}

/// The `id` and `label` of a declared thing, then its other keys.
pub fn thing_keys(kind: &'static Kind, rest: Vec<Key>) -> Vec<Key> {
    let mut keys = keys! {
        req "id" id().declares(kind), "Id", "How the rest of the ruleset names it", .everyday();
        req "label" label(), "Name", "What players and the Game Master read", .everyday();
    };
    keys.extend(rest);
    keys
}

pub fn thing(kind: &'static Kind, rest: Vec<Key>) -> Shape {
    object_of(thing_keys(kind, rest))
}

/// The `id` and `label` of a thing that only its neighbours can name, then its other keys.
pub fn part_keys(rest: Vec<Key>) -> Vec<Key> {
    let mut keys = keys! {
        req "id" id(), "Id", "Tells it from the others in its list", .everyday();
        req "label" label(), "Name", "What players and the Game Master read", .everyday();
    };
    keys.extend(rest);
    keys
}

pub fn part(rest: Vec<Key>) -> Shape {
    object_of(part_keys(rest))
}

/// A length in the ruleset's unit of distance, from 0.
pub fn distance() -> Shape {
    num(0, 10_000)
}

/// A length in the ruleset's unit of distance, above 0.
pub fn span() -> Shape {
    positive(10_000)
}

pub fn any_positive() -> Shape {
    positive(f64::INFINITY)
}

pub fn number_or_dice(min: i32, max: i32) -> Shape {
    either([("Number", int(min, max)), ("Dice", dice())])
}

pub fn difficulty(min: i32, max: i32) -> Shape {
    int(min, max).role(roles::DIFFICULTY)
}

pub fn advantage() -> Shape {
    choice(&["advantage", "disadvantage"])
}

pub fn blow() -> Shape {
    choice(&["melee", "ranged"])
}

pub fn rounding() -> Shape {
    labelled(&[("down", "Down"), ("up", "Up"), ("nearest", "To the nearest")])
}

pub fn on_success() -> Shape {
    labelled(&[("none", "No damage"), ("half", "Half damage")])
}

pub fn on_success_or_negates() -> Shape {
    labelled(&[("negates", "No effect at all"), ("half", "Half damage"), ("none", "No damage")])
}

pub fn by_source() -> Shape {
    labelled(&[("source", "The one who caused it")])
}

pub fn spell_level_by() -> Shape {
    labelled(&[("base", "Its own level"), ("paid", "The level paid for")])
}

pub fn distance_unit() -> Shape {
    object! {
        req "label" text(12), "Unit", "Its short name, such as m or ft", .start("m").everyday();
        req "perCell" any_positive(), "Length of a cell",
            "How many of the unit one cell of the board spans", .everyday();
    }
}

pub fn amount() -> Shape {
    object! {
        opt "dice" dice(), "Dice", "What is rolled", .everyday().usual();
        opt "flat" any_int(), "Fixed amount", "A number added to the dice, or used alone", .everyday();
    }
    .role(roles::AMOUNT)
}

pub fn harm() -> Shape {
    object! {
        opt "dice" dice(), "Dice", "The damage rolled";
        opt "flat" int(0, 1000), "Fixed amount", "Damage added to the dice, or dealt alone";
        opt "type" damage_type(), "Damage type", "What kind of damage it is";
    }
    .at_least_one(&["dice", "flat"], &EMPTY_OBJECT)
}

pub fn coins(least: i32) -> Shape {
    object! {
        req "amount" int(least, 1_000_000_000), "Amount", "How many coins", .everyday();
        req "unit" name(&COIN), "Coin", "Which coin", .everyday();
    }
    .role(roles::COST)
}

pub fn filter() -> Shape {
    object! {
        opt "category" name(&CATEGORY), "Category", "Only items of this category", .everyday();
        opt "rarity" name(&RARITY), "Rarity", "Only items of this rarity", .everyday();
        opt "tag" name(&TAG), "Tag", "Only items with this tag", .everyday();
    }
    .at_least_one(&[], &FILTER_EMPTY)
    .role(roles::FILTER)
}

pub fn check() -> Shape {
    object! {
        opt "skill" name(&SKILL), "Skill", "Roll with this skill", .everyday();
        opt "ability" name(&ABILITY), "Ability", "Roll with this ability", .everyday();
        opt "value" live_ref(), "Sheet value", "Roll with this value from the sheet", .everyday();
    }
    .exactly_one(&[], &ONE_KEY)
}

pub fn threshold_keys(value: Shape) -> Vec<Key> {
    keys! {
        req "value" value, "Value", "What is read from the character's sheet", .everyday();
        req "atLeast" any_num(), "At least", "The lowest value that will do", .everyday();
    }
}

pub fn bounds(value: Shape) -> Shape {
    object! {
        req "value" value, "Value", "What is read from the character's sheet", .everyday();
        opt "atLeast" any_num(), "At least", "The lowest value that will do", .everyday();
        opt "atMost" any_num(), "At most", "The highest value that will do", .everyday();
    }
    .at_least_one(&["atLeast", "atMost"], &BOUNDS_EMPTY)
    .role(roles::BOUNDS)
}

pub fn needs() -> Shape {
    some(bounds(unchecked_ref()), 8)
}

/// The keys of a save against a written difficulty, then any others.
pub fn save_against(rest: Vec<Key>) -> Shape {
    let mut keys = keys! {
        req "save" name(&SAVE), "Save", "What the target rolls", .everyday();
        req "difficulty" difficulty(0, 1000), "Difficulty", "What the roll must reach", .everyday();
    };
    keys.extend(rest);
    object_of(keys)
}

pub fn save_for_less() -> Shape {
    save_against(keys! { req "onSuccess" on_success(), "On a success", "What a target that saves takes", .everyday(); })
}

pub fn save_to_end() -> Shape {
    let moment =
        labelled(&[("turn-end", "End of its turn"), ("turn-start", "Start of its turn"), ("damaged", "When damaged")]);
    save_against(keys! { req "at" moment, "When", "When the target may try again", .everyday(); })
}

/// A damage type, perhaps with the item tags that get past the guard against it.
pub fn guard(damage: Shape, tag: Shape, since: u32) -> Shape {
    let with_exceptions = object! {
        req "type" damage.clone(), "Damage type", "The damage that is guarded against", .everyday();
        req "except" some(tag, 8), "Except from",
            "Weapons with one of these tags get through", .since(since).everyday();
    };
    either([("Damage type", damage), ("With exceptions", with_exceptions)])
}

pub fn light() -> Shape {
    object! {
        req "bright" distance(), "Bright light", "How far the bright light reaches";
        req "dim" distance(), "Dim light", "How far dim light reaches beyond that";
        opt "reveals" flag(), "Reveals", "It shows up what is unseen";
        opt "sunlight" flag(), "Sunlight", "It counts as the light of the sun";
        opt "magical" flag(), "Magical", "It counts as magical light";
        opt "shade" flag(), "Shade", "It dims the area instead of lighting it";
    }
    .role(roles::LIGHT)
}

pub fn kept_on() -> Shape {
    let conditional = object! {
        req "condition" name(&CONDITION), "Condition", "The condition that is kept on";
        req "when" live_ref(), "While", "It is kept on while this value is above 0", .since(653);
    };
    some(either([("Always", name(&CONDITION)), ("While a value holds", conditional)]), 4)
}

pub fn track_moves() -> Shape {
    let step = object! {
        req "track" name(&PLAIN_TRACK), "Track", "The track that moves";
        req "by" int(-20, 20).not_zero(), "By", "How far; a negative number lowers it";
    };
    some(step, 4).role(roles::TRACK_MOVES)
}

pub fn recharge() -> Shape {
    let after = object! {
        opt "days" int(1, 3650), "Days", "Whole days to wait";
        opt "hours" amount(), "Hours", "Hours to wait, which may be rolled", .start(json!({"flat": 1}));
        opt "fromDeparture" flag(), "From departure", "The wait starts when what it called has gone", .since(612);
    };
    object! {
        req "rests" list(name(&REST), 0, 12), "On these rests", "The rests that recharge it", .everyday();
        req "amount" either([("In full", labelled(&[("max", "All")])), ("Some", amount())]), "Regains",
            "How much comes back", .everyday();
        opt "after" not_empty(after), "After a time", "It recharges once this much time has passed", .since(556);
    }
    .role(roles::RECHARGE)
}

pub fn steps() -> Shape {
    let step = tuple(keys! {
        req "from" any_num(), "From", "The lowest input that this step covers";
        req "value" any_num(), "Gives", "The result from there up to the next step";
    });
    some(step, 100).role(roles::STEPS)
}

pub fn sized_die(from: Shape) -> Shape {
    object! {
        req "from" from, "Read from", "The sheet value that is looked up";
        req "table" steps(), "Steps", "The result for each range of that value";
    }
}

pub fn target_test() -> Shape {
    let test = |keys| not_empty(object_of(keys)).role(roles::TARGET_TEST);
    let wears = object! { req "tags" some(loose(&TAG), 12), "Item tags", "It wears an item with one of these"; };
    let mut keys = keys! {
        opt "types" some(name(&CREATURE_TYPE), 20), "Creature types", "It is of one of these types", .since(168);
        opt "tags" some(name(&CREATURE_TAG), 20), "Creature tags", "It has one of these creature tags", .since(168);
        opt "upToSize" name(&SIZE), "Largest size", "It is this size or smaller";
        opt "atLeastSize" name(&SIZE), "Smallest size", "It is this size or larger";
        opt "flying" flag(), "Flying", "It is in the air";
        opt "holding" some(name(&FIGHT_CONDITION), 12), "Has a condition", "It has one of these conditions";
        opt "wears" wears, "Wears", "It wears a certain kind of item";
        opt "insideZoneOf" some(text(80), 8), "Inside a zone of", "It is in a zone made by one of these entries";
        opt "outsideZoneOf" some(text(80), 8), "Outside zones of", "It is in no zone made by these entries";
    };
    let inner = test(keys.clone());
    keys.extend(keys! {
        opt "except" inner.clone(), "Except", "Targets that pass this test are left out";
        opt "anyOf" list(inner, 2, 4), "Any of", "It passes at least one of these tests";
    });
    test(keys)
}

pub fn loose_target_test() -> Shape {
    unchecked(target_test())
}

pub fn target_holds() -> Shape {
    not_empty(object! {
        opt "conditions" some(name(&CONDITION), 8), "Conditions", "The target has one of these";
        opt "fromSelf" some(name(&CONDITION), 8), "Put on by the user", "The target has one of these from the user";
    })
}

pub fn versus() -> Shape {
    object! {
        opt "is" target_test(), "Target is", "Which targets it holds against";
        opt "marked" name(&CONDITION), "Marked with",
            "It holds against targets marked with this condition", .since(189);
        opt "toHit" int(-20, 20), "To hit", "Added to the attack roll";
        opt "mode" advantage(), "Rolls with", "Roll twice and keep the better or the worse", .since(189);
        opt "ignoresCover" flag(), "Ignores cover", "Cover does not help such a target", .since(189);
        opt "ignoresLongRange" flag(), "Ignores long range", "There is no penalty for long range", .since(189);
    }
    .at_least_one(&["is", "marked"], &VERSUS_WHO)
    .at_least_one(&["toHit", "mode", "ignoresCover", "ignoresLongRange"], &VERSUS_WHAT)
}
