//! The values that an item gives its stats.

use serde_json::Value;

use super::fixes::{OfferFix, add_with_removal};
#[cfg(test)]
use super::testing;
use crate::{
    document::{Change, Node, ValueType},
    odds::Dice,
    ruleset::{
        check::rules::{
            RuleCx,
            lookup::{above, utf16_len},
            stats_and_fields::{other_type, type_of},
        },
        model::{ItemData, label_of, range_of, takes_whole_numbers},
        schema::id_kinds,
    },
    shape::{Problems, Safety, codes::declare_codes},
    text::words::{listed, nearest, quoted, shown},
};

declare_codes! {
    Error ITEM_STAT_TYPE "item-stat-type" "An item's value must be of its stat's type: a number for a number stat, `true` or `false` for a yes-or-no stat, and text in quotes for a text or dice stat.";
    Error ITEM_STAT_WHOLE "item-stat-whole" "A number stat takes whole numbers unless it says `\"integer\": false`. Round the value, or let the stat take fractions.";
    Error ITEM_STAT_RANGE "item-stat-range" "An item's value must lie between its stat's `min` and `max`. Change the value, or widen the stat.";
    Error ITEM_STAT_ENUM "item-stat-enum" "A stat with a list of values takes only one of those, spelt exactly so. Its labels do not count.";
    Error ITEM_STAT_LENGTH "item-stat-length" "A text stat's value may be as long as its `maxLength`, and a dice stat's 40 characters. An emoji counts as two here.";
    Error STATS_IF_TYPE "stats-if-type" "`statsIf` adds numbers to stats, so it can name only number stats.";
    Warning ITEM_STAT_NOT_DICE "item-stat-not-dice" "The Engine takes any text for a dice stat, but can roll only dice such as `1d6` or `2d8+1`. An attack that reads other text rolls nothing.";
    Warning ITEM_STAT_BREAKS_LINE "item-stat-breaks-line" "The Game Master reads an item as one line in square brackets. A bracket or a line break in a stat's text cuts that line short or reads like a command. Use round brackets and spaces.";
    Warning WEIGHT_LEFT_TO_DEFAULT "weight-left-to-default" "The Engine never uses a stat's `default` for an item. One that gives no weight of its own weighs nothing, whatever the default says. Write the weight on the item.";
    Note ABOVE_RARITY_CAP "above-rarity-cap" "Rarity caps bind only items that the Game Master invents. This item keeps its value, but one invented to be like it is cut down to the cap.";
}

pub fn check(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    let (rarity, caps) = (item.rarity(), cx.common.rarity_caps);
    let cap = caps.items().find(|cap| cap.get("rarity").str() == rarity).unwrap_or(caps.absent());
    for (id, value) in item.get("stats").members() {
        let Some(stat) = cx.stat(id) else { continue };
        if check_value(stat, value, problems)
            && let Some((_, most)) = above(value, cap.get("stats").get(id))
        {
            let rarity = quoted(cx.ruleset.label(&id_kinds::RARITY, rarity.unwrap_or_default()));
            let message = format!("{} is {}, above the cap of {most} for {rarity} items", name(stat), shown(value));
            problems.add(&ABOVE_RARITY_CAP, value, message);
        }
    }
    for (id, addition) in item.get("statsIf").items().flat_map(|line| line.get("add").members()) {
        if let Some(stat) = cx.stat(id).filter(|stat| other_type(*stat).is_some()) {
            add_with_removal(
                problems,
                &STATS_IF_TYPE,
                addition,
                format!("{} is not a number stat, so nothing adds to it", name(stat)),
            );
        }
    }
    weight(cx, item, problems);
}

/// A stat as a message names it.
pub fn name(stat: Node<'_>) -> String {
    quoted(label_of(stat))
}

/// Says whether the value passed.
fn check_value(stat: Node<'_>, value: Node<'_>, problems: &mut Problems) -> bool {
    let before = problems.0.len();
    match (type_of(stat), value.value_type()) {
        (None, _) | (_, None | Some(ValueType::Null | ValueType::List | ValueType::Object)) => {}
        (Some("enum"), _) => choice(stat, value, problems),
        (Some("number"), Some(ValueType::Number)) => number(stat, value, problems),
        (Some("text" | "dice"), Some(ValueType::Text)) => text(stat, value, problems),
        (Some("boolean"), Some(ValueType::Bool)) => {}
        (Some(kind), _) => wrong_type(stat, kind, value, problems),
    }
    problems.0.len() == before
}

fn wrong_type(stat: Node<'_>, kind: &str, value: Node<'_>, problems: &mut Problems) {
    let read = || serde_json::from_str::<Value>(value.str()?.trim()).ok();
    let (wanted, converted) = match kind {
        "number" => ("a number", read().filter(Value::is_number)),
        "boolean" => ("true or false", read().filter(Value::is_boolean)),
        "dice" => ("dice as text, such as \"1d6\"", None),
        _ => ("text", Some(value.raw().into())),
    };
    let problem = problems.add(&ITEM_STAT_TYPE, value, format!("{} takes {wanted}, not {}", name(stat), shown(value)));
    if let Some(converted) = converted {
        problem.fix_by_setting(Safety::safe_if(is_within_limits(stat, &converted)), converted);
    }
    problem.or_remove(value);
}

fn is_within_limits(stat: Node<'_>, value: &Value) -> bool {
    let limit = |key| stat.get(key).num();
    match (value.as_f64(), value.as_str()) {
        (Some(given), _) => {
            (given.fract() == 0.0 || !takes_whole_numbers(stat))
                && limit("min").is_none_or(|min| min <= given)
                && limit("max").is_none_or(|max| given <= max)
        }
        (_, Some(text)) => limit("maxLength").is_none_or(|most| utf16_len(text) as f64 <= most),
        _ => true,
    }
}

fn number(stat: Node<'_>, value: Node<'_>, problems: &mut Problems) {
    let Some(given) = value.num() else { return };
    let limits = range_of(stat);
    let is_inside = limits.is_none_or(|(min, max)| (min..=max).contains(&given));
    if given.fract() != 0.0 && given.is_finite() && takes_whole_numbers(stat) {
        let message = format!("{} takes whole numbers, not {}", name(stat), shown(value));
        let problem = problems.add(&ITEM_STAT_WHOLE, value, message).or_use(given.round());
        if is_inside {
            let allow = [Change::set(stat.address().child("integer"), false)];
            problem.or_change(format!("Let {} take fractions", name(stat)), allow);
        }
    } else if let Some((least, most)) = limits.filter(|_| !is_inside) {
        let (min, max) = (stat.get("min"), stat.get("max"));
        let message = format!("{} goes from {} to {}, not to {}", name(stat), shown(min), shown(max), shown(value));
        let problem = problems.add(&ITEM_STAT_RANGE, value, message).or_use(given.clamp(least, most));
        if given > most && given.is_finite() {
            let raise = [Change::Set(max.address(), value.to_value())];
            problem.or_change(format!("Let {} go up to {}", name(stat), shown(value)), raise);
        }
    }
}

fn choice(stat: Node<'_>, value: Node<'_>, problems: &mut Problems) {
    let values = stat.get("values").strs();
    if values.clone().next().is_none() || values.clone().any(|allowed| value.str() == Some(allowed)) {
        return;
    }
    let message = format!("{} takes {}, not {}", name(stat), listed(values.clone().map(quoted), "or"), shown(value));
    let problem = problems.add(&ITEM_STAT_ENUM, value, message);
    let written = value.str().map_or_else(|| value.raw(), Into::into);
    let is_labelled_so = |allowed: &&str| stat.get("valueLabels").get(allowed).str() == Some(&written);
    if let Some(meant) = values.clone().find(is_labelled_so).or_else(|| nearest(&written, values)) {
        problem.fix_by_setting(Safety::Guess, meant);
    }
    problem.or_remove(value);
}

fn text(stat: Node<'_>, value: Node<'_>, problems: &mut Problems) {
    let (text, is_dice) = (value.str().unwrap_or_default(), type_of(stat) == Some("dice"));
    let (length, most) = (utf16_len(text), if is_dice { Some(40) } else { stat.get("maxLength").int() });
    let breaks_line = |c: char| c.is_control() || matches!(c, '[' | ']' | '\u{2028}' | '\u{2029}');
    if let Some(most) = most.filter(|most| length as i64 > *most) {
        let message = format!("This is {length} characters long, and {} takes at most {most}", name(stat));
        let problem = problems.add(&ITEM_STAT_LENGTH, value, message);
        if !is_dice && length <= 500 {
            let raise = [Change::set(stat.get("maxLength").address(), length)];
            problem.or_change(format!("Let {} be {length} characters long", name(stat)), raise);
        }
    } else if is_dice && !text.is_empty() && Dice::parse_loose(text.trim()).is_none() {
        let message =
            format!("{} is a dice stat, and {} cannot be rolled. Write it like \"1d6+1\"", name(stat), shown(value));
        let problem = problems.add(&ITEM_STAT_NOT_DICE, value, message);
        if let Some(dice) = Dice::parse_loose(&text.replace(char::is_whitespace, "")) {
            let joins_digits = text.split(['+', '-', 'd', 'D']).any(|part| part.trim().contains(char::is_whitespace));
            problem.fix_by_setting(if joins_digits { Safety::Guess } else { Safety::Safe }, dice.to_string());
        }
    } else if text.contains(breaks_line) && stat.get("promptVisible").bool() != Some(false) {
        let message = format!("{} has a square bracket or a line break, which cuts the Game Master's line", name(stat));
        let plain = text.replace('[', "(").replace(']', ")").replace(breaks_line, " ");
        let change = [Change::set(value.address(), plain)];
        problems.add(&ITEM_STAT_BREAKS_LINE, value, message).or_change("Use round brackets and spaces", change);
    }
}

fn weight(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    let Some(id) = cx.common.weight_stat else { return };
    let Some(stat) = cx.stat(id).filter(|stat| stat.get("default").num() > Some(0.0)) else { return };
    if !item.get("stats").has(id) && !item.is_service() {
        let (default, address) = (stat.get("default"), item.address().child("stats").child(id));
        let message =
            format!("This weighs nothing: the Engine ignores the default of {} for {}", shown(default), name(stat));
        let write = [Change::Set(address.clone(), default.to_value())];
        problems
            .add_at(&WEIGHT_LEFT_TO_DEFAULT, address, message)
            .or_change(format!("Weigh {}", shown(default)), write);
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    "item-stat-type" at "I/stats/armor": { "I/stats": { "armor": "2" } } => { "I/stats/armor": 2 };
    "item-stat-type" at "I/stats/lit": { "items/stats/-": { "id": "lit", "label": "Lit", "type": "boolean" }, "I/stats": { "lit": 1 } }
        => { "I/stats/lit": false };
    "item-stat-type" at "I/stats/hit": { "items/stats/-": { "id": "hit", "label": "Hit", "type": "dice" }, "I/stats": { "hit": 6 } }
        => { "I/stats/hit": "1d6" };
    "item-stat-whole" at "I/stats/armor": { "I/stats": { "armor": 1.5 } } => { "items/stats/0/integer": false };
    "item-stat-whole" at "I/stats/armor": { "I/stats": { "armor": 99.5 } } => { "I/stats/armor": 2.0 };
    "item-stat-range" at "I/stats/armor": { "I/stats": { "armor": 9 } } => { "I/stats/armor": 8 };
    "item-stat-range" at "I/stats/armor": { "I/stats": { "armor": -1 } } => { "I/stats/armor": 0 };
    "item-stat-enum" at "I/stats/size": {
        "items/stats/-": { "id": "size", "label": "Size", "type": "enum", "values": ["small", "large"] }, "I/stats": { "size": "Small" }
    } => { "I/stats/size": "small" };
    "item-stat-length" at "I/stats/mark": {
        "items/stats/-": { "id": "mark", "label": "Mark", "type": "text", "maxLength": 3 }, "I/stats": { "mark": "😀😀" }
    } => { "I/stats/mark": "剑剑剑" };
    "stats-if-type" at "I/statsIf/0/add/lit": {
        "items/stats/-": { "id": "lit", "label": "Lit", "type": "boolean" },
        "I/statsIf": [{ "needs": [{ "value": { "const": 1 }, "atLeast": 1 }], "add": { "lit": 1 } }]
    } => { "I/statsIf/0/add": { "armor": 1 } };
    "item-stat-not-dice" at "I/stats/hit": { "items/stats/-": { "id": "hit", "label": "Hit", "type": "dice" }, "I/stats": { "hit": "1d6 + 1" } }
        => { "I/stats/hit": "1d6+1" };
    "item-stat-breaks-line" at "I/stats/mark": {
        "items/stats/-": { "id": "mark", "label": "Mark", "type": "text", "maxLength": 30 }, "I/stats": { "mark": "old [worn]" }
    } => { "items/stats/1/promptVisible": false };
    "weight-left-to-default" at "I/stats/armor": {
        "items/stats/0/default": 1, "items/carry": { "stat": "armor", "encumberedAbove": { "const": 5 } }
    } => { "items/stats/0/default": 0 };
    "above-rarity-cap" at "I/stats/armor": {
        "items/rarities": [{ "id": "plain", "label": "Plain" }], "items/rarityCaps": [{ "rarity": "plain", "stats": { "armor": 1 } }],
        "I/rarity": "plain", "I/stats": { "armor": 2 }
    } => { "I/stats/armor": 1 };
};
