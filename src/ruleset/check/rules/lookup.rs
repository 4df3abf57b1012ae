//! Finding values by pattern, and the reports that many rules make in the same way.

use crate::{
    document::Node,
    shape::{Code, Problems, Safety},
    text::words::{quoted, shown},
};

/// The values at some paths, which are parted by white space. In a path, `*` is every member of a list or an object,
/// and `a|b` is either key.
pub fn find<'a>(node: Node<'a>, paths: &str) -> Vec<Node<'a>> {
    fn collect<'a>(node: Node<'a>, path: &str, found: &mut Vec<Node<'a>>) {
        if !node.exists() {
            return;
        }
        match path.split_once('/').unwrap_or((path, "")) {
            ("", _) => found.push(node),
            ("*", rest) => {
                for member in node.items().chain(node.members().map(|(_, member)| member)) {
                    collect(member, rest, found);
                }
            }
            (keys, rest) => {
                for key in keys.split('|') {
                    collect(node.get(key), rest, found);
                }
            }
        }
    }
    let mut found = Vec::new();
    for path in paths.split_whitespace() {
        collect(node, path, &mut found);
    }
    found
}

/// The member of a list whose id is the text of `name`. Absent if there is none.
pub fn named<'a>(list: Node<'a>, name: Node<'_>) -> Node<'a> {
    name.str().map_or(list.absent(), |id| list.by_id(id))
}

/// Whether a value is this text.
pub fn says(node: Node<'_>, word: &str) -> bool {
    node.str() == Some(word)
}

/// Whether both are numbers, and the first is the greater.
pub fn exceeds(value: Node<'_>, limit: Node<'_>) -> bool {
    value.num().zip(limit.num()).is_some_and(|(value, limit)| value > limit)
}

/// The key that a value is written under, in quotes.
pub fn key_of(node: Node<'_>) -> String {
    quoted(&node.address().last().map(ToString::to_string).unwrap_or_default())
}

/// Reports a key that may not be where it is, and offers to remove it. `why` follows its name in the message.
pub fn stray(code: &'static Code, node: Node<'_>, why: &str, problems: &mut Problems) {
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

/// The values that are written like an earlier one.
pub fn repeated<'a>(values: impl IntoIterator<Item = Node<'a>>) -> Vec<Node<'a>> {
    let mut seen = rustc_hash::FxHashSet::default();
    let is_repeat = |value: &Node<'a>| match (value.str(), value.num()) {
        (Some(text), _) => !seen.insert(text.to_owned()),
        (_, Some(number)) => !seen.insert(number.to_string()),
        _ => false,
    };
    values.into_iter().filter(is_repeat).collect()
}
