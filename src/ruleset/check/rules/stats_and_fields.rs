//! Item stats and sheet fields, which share their types, and abilities, which share a number's limits.

use super::{
    RuleCx,
    lookup::{find, later_repeats, utf16_len},
};
use crate::{
    document::{Change, Node, number},
    odds::Dice,
    ruleset::{
        model::takes_whole_numbers,
        schema::{codes::BAD_CHARACTER, paths},
    },
    shape::{Code, Problems, Safety, codes::declare_codes},
    text::words::{listed, nearest, quoted, shown},
};

declare_codes! {
    Error STAT_MIN_MAX "stat-min-max" "A number stat's lowest value is above its highest.";
    Error STAT_DEFAULT_RANGE "stat-default-range" "A number stat's default must lie within its own limits.";
    Error STAT_ENUM_DUPLICATE "stat-enum-duplicate" "A stat that is picked from a list offers one value twice. Letter case counts.";
    Error STAT_ENUM_DEFAULT "stat-enum-default" "The default of a stat that is picked from a list must be one of its values.";
    Error STAT_ENUM_LABEL "stat-enum-label" "Each key of a stat's `valueLabels` must be one of its values.";
    Error STAT_TEXT_DEFAULT "stat-text-default" "A text stat's default must fit its `maxLength`. An emoji counts as two here.";
    Error BASIC_MIN_MAX "basic-min-max" "The lowest value of an ability or a number field is above its highest.";
    Error BASIC_DEFAULT_RANGE "basic-default-range" "The default of an ability or a number field must lie within its own limits.";
    Error FIELD_ENUM_DUPLICATE "field-enum-duplicate" "A field that is picked from a list offers one value twice. Letter case counts.";
    Error FIELD_ENUM_VALUE "field-enum-value" "A field's default, and each key of its `valueLabels`, must be one of its values.";
    Error FIELD_TEXT_DEFAULT "field-text-default" "A text field's default must fit its `maxLength`. An emoji counts as two here.";
    Warning FRACTION_ON_WHOLE "fraction-on-whole" "A stat or field takes only whole numbers unless it says `\"integer\": false`, so a limit or default with a fraction is a value that nothing can have.";
    Warning DEFAULT_NOT_DICE "default-not-dice" "The default or example of a dice stat cannot be rolled. Dice are written like `2d6+1`.";
    Warning PROMPT_MARKUP "prompt-markup" "Square brackets and line breaks have a meaning in what the Game Master reads and writes. The Engine lets them into this text, where they can pass for a command or a new line of instructions.";
}

struct Codes {
    min_max: &'static Code,
    default_range: &'static Code,
    enum_duplicate: &'static Code,
    enum_default: &'static Code,
    enum_label: &'static Code,
    text_default: &'static Code,
}

static OF_STATS: Codes = Codes {
    min_max: &STAT_MIN_MAX,
    default_range: &STAT_DEFAULT_RANGE,
    enum_duplicate: &STAT_ENUM_DUPLICATE,
    enum_default: &STAT_ENUM_DEFAULT,
    enum_label: &STAT_ENUM_LABEL,
    text_default: &STAT_TEXT_DEFAULT,
};

static OF_FIELDS: Codes = Codes {
    min_max: &BASIC_MIN_MAX,
    default_range: &BASIC_DEFAULT_RANGE,
    enum_duplicate: &FIELD_ENUM_DUPLICATE,
    enum_default: &FIELD_ENUM_VALUE,
    enum_label: &FIELD_ENUM_VALUE,
    text_default: &FIELD_TEXT_DEFAULT,
};

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    ruleset.abilities().items().for_each(|ability| limits(ability, &OF_FIELDS, problems));
    for holder in find(ruleset.root, "sheet/fields/* sheet|party/lists/*/columns/*") {
        field(holder, problems);
    }
    limits(ruleset.at("sheet/bonusRange"), &OF_FIELDS, problems);
    for state in ruleset.at(paths::STATES).items() {
        choices(state, &OF_FIELDS, problems);
        for value in state.get("values").items().filter(|value| value.str().is_some_and(|text| text.contains('"'))) {
            let plain = value.str().unwrap_or_default().replace('"', "'");
            let message = format!("{} has a double quote, which the value of a state may not", shown(value));
            problems.add(&BAD_CHARACTER, value, message).fix_by_setting(Safety::Guess, plain);
        }
    }
    for stat in ruleset.stats().items() {
        typed(stat, &OF_STATS, problems);
        match stat.get("type").str() {
            Some("dice") => ["default", "example"].iter().for_each(|key| rollable(stat.get(key), problems)),
            _ if stat.get("promptVisible").bool() == Some(false) => {}
            _ => stat.get("values").items().for_each(|value| prompt_markup(value, problems)),
        }
    }
}

/// A field, or a column of a list.
pub fn field(field: Node<'_>, problems: &mut Problems) {
    typed(field, &OF_FIELDS, problems);
}

fn typed(thing: Node<'_>, codes: &Codes, problems: &mut Problems) {
    let default = thing.get("default");
    match thing.get("type").str() {
        Some("number") => {
            limits(thing, codes, problems);
            whole(thing, problems);
        }
        Some("enum") => choices(thing, codes, problems),
        Some("text" | "longtext") => {
            if let (Some(length), Some(most)) = (default.str().map(utf16_len), thing.get("maxLength").int())
                && length as i64 > most
            {
                let message = format!("The default is {length} characters long; the most allowed is {most}");
                problems.add(codes.text_default, default, message).fix_by_removing(Safety::Guess);
            }
        }
        _ => {}
    }
}

/// A stat's `type`, if it is one that exists.
pub fn type_of(stat: Node<'_>) -> Option<&str> {
    stat.get("type").str().filter(|kind| matches!(*kind, "number" | "text" | "boolean" | "enum" | "dice"))
}

/// The type of a stat that is not a number. One with no known type has its own problem.
pub fn other_type(stat: Node<'_>) -> Option<&str> {
    type_of(stat).filter(|kind| *kind != "number")
}

fn limits(thing: Node<'_>, codes: &Codes, problems: &mut Problems) {
    let (low, high, default) = (thing.get("min"), thing.get("max"), thing.get("default"));
    let Some((min, max)) = low.num().zip(high.num()) else { return };
    if min > max {
        let message = format!("The lowest value, {}, is above the highest, {}", shown(low), shown(high));
        let problem = problems.add(codes.min_max, low, message);
        if default.num().is_none_or(|value| (max..=min).contains(&value)) {
            let swap = [Change::Set(low.address(), number(max)), Change::Set(high.address(), number(min))];
            problem.fix(Safety::Guess, "Swap them", swap);
        }
    } else if let Some(value) = default.num().filter(|value| !(min..=max).contains(value)) {
        let message = format!("The default, {}, is not from {} to {}", shown(default), shown(low), shown(high));
        problems
            .add(codes.default_range, default, message)
            .fix_by_setting(Safety::Guess, number(value.clamp(min, max)));
    }
}

fn whole(thing: Node<'_>, problems: &mut Problems) {
    let mut numbers = ["min", "max", "default"].into_iter().map(|key| thing.get(key));
    let fraction = numbers.find(|node| node.num().is_some_and(|value| value.fract() != 0.0));
    if let Some(node) = fraction.filter(|_| takes_whole_numbers(thing)) {
        let message = format!("{} has a fraction, and this takes only whole numbers", shown(node));
        let allow = Change::set(thing.address().child("integer"), false);
        problems.add(&FRACTION_ON_WHOLE, node, message).fix(Safety::Guess, "Allow fractions", [allow]);
    }
}

fn choices(thing: Node<'_>, codes: &Codes, problems: &mut Problems) {
    let values = thing.get("values");
    let repeats = later_repeats(values, |value| value);
    if let Some(first) = repeats.first() {
        let changes: Vec<Change> = repeats.iter().rev().map(|repeat| Change::Remove(repeat.address())).collect();
        let message = format!("{} is listed more than once", shown(*first));
        problems.add(codes.enum_duplicate, values, message).fix(Safety::Safe, "Remove the repeats", changes);
    }
    let default = thing.get("default");
    if let Some(value) = default.str() {
        among(values, value, codes.enum_default, default, problems);
    }
    for (value, label) in thing.get("valueLabels").members() {
        if let Some(message) = not_among(values, value) {
            problems.add(codes.enum_label, label, message).fix_by_removing(Safety::Guess);
        }
    }
}

/// Why a value is not one of a list's, if it is not. A list that is itself at fault takes any value.
pub fn not_among(values: Node<'_>, value: &str) -> Option<String> {
    let is_stray = values.strs().next().is_some() && !values.strs().any(|known| known == value);
    is_stray.then(|| format!("{} is not one of {}", quoted(value), listed(values.strs().map(quoted), "or")))
}

/// Reports a string that is not one of a list's values, and offers the likeliest.
pub fn among(values: Node<'_>, value: &str, code: &'static Code, node: Node<'_>, problems: &mut Problems) {
    if let Some(message) = not_among(values, value) {
        let problem = problems.add(code, node, message);
        if let Some(near) = nearest(value, values.strs()) {
            problem.fix_by_setting(Safety::Guess, near);
        }
    }
}

fn rollable(node: Node<'_>, problems: &mut Problems) {
    if node.str().is_some_and(|text| !text.is_empty() && Dice::parse_loose(text).is_none()) {
        problems.add(&DEFAULT_NOT_DICE, node, format!("{} is not dice, such as \"2d6+1\"", shown(node)));
    }
}

pub fn prompt_markup(node: Node<'_>, problems: &mut Problems) {
    if node.str().is_some_and(|text| text.trim().contains(['[', ']', '\n', '\r'])) {
        let message =
            format!("{} has a square bracket or a line break, which can mislead the Game Master", shown(node));
        problems.add(&PROMPT_MARKUP, node, message);
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "stat-min-max" at "items/stats/0/min": { "items/stats/0/min": 9, "items/stats/0/default": 3 } => { "items/stats/0/min": 3, "items/stats/0/max": 3 };
    "stat-min-max" at "items/stats/0/min": { "items/stats/0/min": 9 } => { "items/stats/0/min": 8 };
    "stat-default-range" at "items/stats/0/default": { "items/stats/0/default": 9 } => { "items/stats/0/default": 8 };
    "stat-enum-duplicate" at "items/stats/1/values": { "items/stats/-": {"id": "s", "label": "S", "type": "enum", "values": ["a", "b", "a"]} } => { "items/stats/1/values/2": "A" };
    "stat-enum-default" at "items/stats/1/default": { "items/stats/-": {"id": "s", "label": "S", "type": "enum", "values": ["long"], "default": "Long"} } => { "items/stats/1/default": "long" };
    "stat-enum-label" at "items/stats/1/valueLabels/b": { "items/stats/-": {"id": "s", "label": "S", "type": "enum", "values": ["a"], "valueLabels": {"b": "B"}} } => { "items/stats/1/values/-": "b" };
    "stat-text-default" at "items/stats/1/default": { "items/stats/-": {"id": "s", "label": "S", "type": "text", "maxLength": 2, "default": "a😀"} } => { "items/stats/1/default": "长剑" };
    "basic-min-max" at "sheet/abilities/0/min": { "sheet/abilities/0/min": 6 } => { "sheet/abilities/0/min": 1 };
    "basic-default-range" at "sheet/fields/0/default": { "sheet/fields": [{"id": "f", "label": "F", "type": "number", "min": 1, "max": 2, "default": 0}] } => { "sheet/fields/0/default": null };
    "field-enum-duplicate" at "sheet/fields/0/values": { "sheet/fields": [{"id": "f", "label": "F", "type": "enum", "values": ["a", "a"]}] } => { "sheet/fields/0/values/1": null };
    "field-enum-value" at "sheet/fields/0/default": { "sheet/fields": [{"id": "f", "label": "F", "type": "enum", "values": ["a"], "default": "b"}] } => { "sheet/fields/0/default": "a" };
    "field-text-default" at "sheet/fields/0/default": { "sheet/fields": [{"id": "f", "label": "F", "type": "longtext", "maxLength": 2, "default": "abc"}] } => { "sheet/fields/0/maxLength": 3 };
    "basic-min-max" at "sheet/lists/0/columns/1/min": { "base": "list", "sheet/lists/0/columns/1/min": 6 } => { "sheet/lists/0/columns/1/min": 5 };
    "field-enum-value" at "sheet/live/states/0/default": { "sheet/live/states": [{"id": "s", "label": "S", "values": ["a", "b"], "default": "c"}] } => { "sheet/live/states/0/default": "b" };
    "bad-character" at "sheet/live/states/0/values/1": { "sheet/live/states": [{"id": "s", "label": "S", "values": ["a", "6\""]}] } => { "sheet/live/states/0/values/1": "6'" };
    "fraction-on-whole" at "items/stats/0/max": { "items/stats/0/max": 2.5 } => { "items/stats/0/integer": false };
    "default-not-dice" at "items/stats/1/example": { "items/stats/-": {"id": "s", "label": "S", "type": "dice", "example": "a lot"} } => { "items/stats/1/example": "2d6" };
    "prompt-markup" at "items/stats/1/values/0": { "items/stats/-": {"id": "s", "label": "S", "type": "enum", "values": ["[a]"]} } => { "items/stats/1/promptVisible": false };
};
