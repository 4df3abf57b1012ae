//! Finding values, and the questions that many rules ask of one.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::{document::Node, odds::Dice};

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

/// Meets each value at a path such as `"forms/into/*/item"`, in which `*` is every member of a list.
/// Unlike [`find`], it does not allocate.
pub fn each<'a>(node: Node<'a>, path: &str, visit: &mut dyn FnMut(Node<'a>)) {
    if !node.exists() {
        return;
    }
    match path.split_once('/').unwrap_or((path, "")) {
        ("", _) => visit(node),
        ("*", rest) => node.items().for_each(|member| each(member, rest, visit)),
        (key, rest) => each(node.get(key), rest, visit),
    }
}

/// The member of a list whose id is the text of `name`. Absent if there is none.
pub fn named<'a>(list: Node<'a>, name: Node<'_>) -> Node<'a> {
    name.str().map_or(list.absent(), |id| list.by_id(id))
}

/// Whether a value is this text.
pub fn says(node: Node<'_>, word: &str) -> bool {
    node.str() == Some(word)
}

/// Whether a value is `{}`.
pub fn is_blank(node: Node<'_>) -> bool {
    node.is_object() && node.is_empty()
}

/// Whether a list is absent or `[]`.
pub fn has_no_members(list: Node<'_>) -> bool {
    !list.exists() || (list.is_list() && list.is_empty())
}

/// Whether a switch is absent or `false`.
pub fn is_off(switch: Node<'_>) -> bool {
    !switch.exists() || switch.bool() == Some(false)
}

pub fn has_any(object: Node<'_>, keys: &[&str]) -> bool {
    object.members().any(|(key, _)| keys.contains(&key))
}

pub fn dice(node: Node<'_>) -> Option<Dice> {
    node.str().and_then(Dice::parse)
}

/// Both numbers, when the first is above the second.
pub fn above(value: Node<'_>, limit: Node<'_>) -> Option<(f64, f64)> {
    value.num().zip(limit.num()).filter(|(value, limit)| value > limit)
}

/// Whether two labels are equal but for letter case and the white space around them.
pub fn same_label(a: Node<'_>, b: Node<'_>) -> bool {
    fn folded(text: &str) -> impl Iterator<Item = char> {
        text.trim().chars().flat_map(char::to_lowercase)
    }
    a.str().zip(b.str()).is_some_and(|(a, b)| folded(a).eq(folded(b)))
}

/// The values that are written like an earlier one.
pub fn repeated<'a>(values: impl IntoIterator<Item = Node<'a>>) -> Vec<Node<'a>> {
    let mut seen = FxHashSet::default();
    let is_repeat = |value: &Node<'a>| match (value.str(), value.num()) {
        (Some(text), _) => !seen.insert(text.to_owned()),
        (_, Some(number)) => !seen.insert(number.to_string()),
        _ => false,
    };
    values.into_iter().filter(is_repeat).collect()
}

/// The strings of a list that equal an earlier one, once both have been through `key`.
pub fn later_repeats<'a, K: Hash + Eq>(list: Node<'a>, key: impl Fn(&'a str) -> K) -> Vec<Node<'a>> {
    let mut seen = FxHashSet::default();
    list.items().filter(|member| member.str().is_some_and(|text| !seen.insert(key(text)))).collect()
}

/// A word or a name as the Engine compares it.
pub fn folded(text: &str) -> String {
    text.trim().to_lowercase()
}

/// The length of a text in the Engine's own checks, where an emoji counts as two.
pub fn utf16_len(text: &str) -> usize {
    text.encode_utf16().count()
}
