//! The reports that many rules make in the same way.

use crate::{
    document::Node,
    shape::{Code, Problems, Safety},
    text::words::{quoted, shown},
};

/// The key that a value is written under, in quotes.
pub fn key_of(node: Node<'_>) -> String {
    quoted(&node.address().last().map(ToString::to_string).unwrap_or_default())
}

/// Reports a key that may not be where it is, and offers to remove it. `why` follows its name in the message.
pub fn refuse_key(code: &'static Code, node: Node<'_>, why: &str, problems: &mut Problems) {
    if node.exists() {
        problems.add(code, node, format!("{} {why}", key_of(node))).fix_by_removing(Safety::Guess);
    }
}

/// Reports a whole number outside `min..=max`, and offers the nearest one inside. `why` explains the limits.
pub fn within(code: &'static Code, node: Node<'_>, (min, max): (i64, i64), why: &str, problems: &mut Problems) {
    let Some(value) = node.int().filter(|value| *value < min || *value > max) else { return };
    let (side, limit) = if value < min { ("below", min) } else { ("above", max) };
    let problem = problems.add(code, node, format!("{} is {side} {limit}: {why}", shown(node)));
    if min <= max {
        problem.fix_by_setting(Safety::Guess, limit);
    }
}

pub fn at_most(code: &'static Code, node: Node<'_>, max: i64, why: &str, problems: &mut Problems) {
    within(code, node, (i64::MIN, max), why, problems);
}

pub fn at_least(code: &'static Code, node: Node<'_>, min: i64, why: &str, problems: &mut Problems) {
    within(code, node, (min, i64::MAX), why, problems);
}
