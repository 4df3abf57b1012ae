//! The checks on single numbers, texts and choices.

use serde_json::Value;

use super::{
    Key, Naming, Number, Problem, Problems, Safety, Shape, ShapeCheck, TextRule, Type,
    check::{is_optional, removal_safety},
    codes, has_right_type,
};
use crate::{
    document::{Change, Node, ValueType, number},
    text::words::{self, listed, nearest, quoted, shown},
};

pub(super) fn equals(node: Node<'_>, value: &Value) -> bool {
    match value {
        Value::String(text) => node.str() == Some(text),
        Value::Bool(flag) => node.bool() == Some(*flag),
        Value::Number(number) => node.num() == number.as_f64(),
        _ => node.exists() && node.to_value() == *value,
    }
}

pub(super) fn same_type(node: Node<'_>, value: &Value) -> bool {
    matches!(
        (node.value_type(), value),
        (Some(ValueType::Text), Value::String(_))
            | (Some(ValueType::Bool), Value::Bool(_))
            | (Some(ValueType::Number), Value::Number(_))
            | (Some(ValueType::Null), Value::Null)
    )
}

impl Number {
    pub fn allows(self, value: f64) -> bool {
        let in_range =
            value.is_finite() && value <= self.max && if self.above_min { value > self.min } else { value >= self.min };
        let whole = value.fract() == 0.0 && value.abs() < 2f64.powi(53);
        in_range && (whole || !self.whole) && !(self.not_zero && value == 0.0)
    }

    /// Why a number that it does not allow is refused.
    pub fn refusal(self, value: f64) -> String {
        format!("{} is not allowed. This takes {}", crate::text::words::numeral(value), self.described())
    }

    /// "a whole number from 1 to 20".
    pub fn described(self) -> String {
        let (min, max) = (self.min, self.max);
        let range = match (min.is_finite(), max.is_finite()) {
            (true, true) if self.above_min => format!(" above {min} and at most {max}"),
            (true, true) => format!(" from {min} to {max}"),
            (true, false) if self.above_min => format!(" above {min}"),
            (true, false) => format!(" of {min} or more"),
            (false, true) => format!(" of at most {max}"),
            (false, false) => String::new(),
        };
        format!(
            "a {}number{range}{}",
            if self.whole { "whole " } else { "" },
            if self.not_zero { ", but not 0" } else { "" }
        )
    }
}

pub(super) fn check_number(problems: &mut Problems, rule: Number, node: Node<'_>) {
    let Some(value) = node.num().filter(|value| !rule.allows(*value)) else { return };
    let message = format!("{} is not allowed. This takes {}", shown(node), rule.described());
    let problem = problems.add(&codes::OUT_OF_RANGE, node, message);
    let near = if rule.whole { value.round() } else { value }.max(rule.min).min(rule.max);
    if rule.allows(near) {
        problem.fix_by_setting(Safety::Guess, number(near));
    }
}

pub(super) fn check_choice(problems: &mut Problems, choices: &[(Value, String)], node: Node<'_>, key: Option<&Key>) {
    if choices.iter().any(|(value, _)| equals(node, value)) {
        return;
    }
    if let (Some(found), true) = (node.bool(), is_optional(key)) {
        let message = format!("This takes only {}. For {found}, leave it out", !found);
        problems.add(&codes::BAD_CHOICE, node, message).fix_by_removing(removal_safety(node));
        return;
    }
    let allowed = listed(choices.iter().map(|(value, _)| value), "or");
    let problem =
        problems.add(&codes::BAD_CHOICE, node, format!("{} is not allowed. This takes {allowed}", shown(node)));
    let words = choices.iter().filter_map(|(value, _)| value.as_str());
    if let Some((found, near)) = node.str().and_then(|found| Some((found, nearest(found, words)?))) {
        problem.fix_by_setting(if found.eq_ignore_ascii_case(near) { Safety::Safe } else { Safety::Guess }, near);
    }
}

/// The value that one of the wrong JSON type was plainly meant to be: `"3"` for 3, or one member for a list.
pub(super) fn converted(shape: &Shape, node: Node<'_>) -> Option<(Value, Safety)> {
    match &shape.ty {
        Type::Number(rule) => node
            .str()?
            .trim()
            .parse()
            .ok()
            .filter(|value| rule.allows(*value))
            .map(|value| (number(value), Safety::Safe)),
        Type::Bool => node.str()?.parse::<bool>().ok().map(|flag| (flag.into(), Safety::Safe)),
        Type::Choice(choices) => {
            let spelt = |value: &&Value| node.str().and_then(|text| text.parse::<Value>().ok()).as_ref() == Some(value);
            choices.iter().map(|(value, _)| value).find(spelt).map(|value| (value.clone(), Safety::Safe))
        }
        Type::Text(rule @ TextRule { pattern: None, names: None, .. }) if node.is_written_plainly() => {
            node.num().map(|_| (node.raw().into(), Safety::safe_if(rule.allows(&node.raw()))))
        }
        Type::List { item, min: ..=1, .. } if has_right_type(item, node) => {
            Some((vec![node.to_value()].into(), Safety::Guess))
        }
        Type::Either(alternatives) => alternatives.iter().find_map(|(_, shape)| converted(shape, node)),
        _ => None,
    }
}

impl TextRule {
    /// Whether a text has the right length and characters. What it names plays no part.
    pub fn allows(&self, text: &str) -> bool {
        (self.min..=self.max).contains(&self.length(text))
            && self.pattern.is_none_or(|pattern| (pattern.fault)(text).is_none())
    }

    fn length(&self, text: &str) -> usize {
        let text = if self.trim { text.trim() } else { text };
        if text.is_ascii() { text.len() } else { text.chars().count() }
    }
}

impl<'a> ShapeCheck<'_, 'a> {
    /// Checks a text, or with `map_key` the key that `node` is the value of.
    pub fn text(&mut self, rule: &TextRule, node: Node<'a>, map_key: Option<&str>, key: Option<&Key>) {
        let Some(text) = map_key.or(node.str()) else { return };
        let offer = |problem: &mut Problem, safety, right: &str| match map_key {
            Some(_) if node.parent().is_some_and(|map| map.has(right)) => {}
            Some(_) => {
                problem.fix(
                    safety,
                    format!("Use {}", quoted(right)),
                    [Change::RenameKey(node.address(), right.into())],
                );
            }
            None => {
                problem.fix(safety, format!("Use {}", quoted(right)), [Change::set(node.address(), right)]);
            }
        };
        let length = rule.length(text);
        if let Some((naming, code)) =
            rule.names.as_ref().and_then(|naming| Some((naming, self.names.judge(naming, text)?)))
            && (code.severity == super::Severity::Error || rule.allows(text))
        {
            let (message, near) = self.unknown_name(naming, text);
            let problem = self.problems.add(code, node, message);
            if let Some(near) = near {
                offer(problem, Safety::Guess, &near);
            }
            for kind in naming.kinds.iter().take(1).filter(|_| rule.allows(text)) {
                if let Some(changes) =
                    (self.declarer)(kind).and_then(|declare| declare(self.document, kind, text, &words::from_id(text)))
                {
                    problem.fix(Safety::Guess, format!("Add the {} {}", kind.noun, quoted(text)), changes);
                }
            }
        } else if length < rule.min {
            let problem = self.problems.add(&codes::TEXT_LENGTH, node, "This may not be empty");
            if is_optional(key) {
                problem.fix_by_removing(removal_safety(node));
            }
        } else if let Some((pattern, message)) =
            rule.pattern.and_then(|pattern| Some((pattern, (pattern.fault)(text)?)))
        {
            let problem = self.problems.add(pattern.code, node, message);
            // Changing a declared id here would leave its uses behind, so that is never done unasked.
            if let Some((right, safety)) = (pattern.repair)(text).filter(|(right, _)| rule.allows(right)) {
                offer(problem, if rule.declares.is_some() { Safety::Guess } else { safety }, &right);
            }
        } else if length > rule.max {
            let message = format!("This is {length} characters long; the most allowed is {}", rule.max);
            self.problems.add(&codes::TEXT_LENGTH, node, message);
        }
    }

    /// The message for a name that names nothing, and the id that was most likely meant.
    fn unknown_name(&self, naming: &Naming, name: &str) -> (String, Option<String>) {
        let declared = || naming.kinds.iter().flat_map(|kind| self.names.all(kind));
        let noun = listed(naming.kinds.iter().map(|kind| kind.noun), "or");
        let lead = if name.is_empty() {
            format!("No {noun} is picked")
        } else {
            format!("There is no {noun} {}", quoted(name))
        };
        if self.problems.is_crowded() {
            return (lead, None);
        }
        let lower_name = name.to_lowercase();
        let is_label = |label: &str| label.chars().flat_map(char::to_lowercase).eq(lower_name.chars());
        let near = declared()
            .find(|thing| is_label(&thing.label))
            .map(|thing| thing.id.as_str())
            .or_else(|| nearest(name, declared().map(|thing| thing.id.as_str())));
        let hint = match near {
            Some(near) => format!("Did you mean \"{near}\"?"),
            None if declared().next().is_none() => format!("No {noun} is declared yet"),
            None => format!("Declared: {}", listed(declared().map(|thing| &thing.id), "and")),
        };
        (format!("{lead}. {hint}"), near.map(str::to_owned))
    }
}
