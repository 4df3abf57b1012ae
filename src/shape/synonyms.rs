//! Keys that are written under another common word for the same thing, as `name` is for `label`.

use super::{Key, Need, Object, Safety, Type};
use crate::document::Node;

/// The words of each group mean the same. The first is the one that most objects use.
const SYNONYMS: [&[&str]; 2] =
    [&["label", "name", "title", "displayName"], &["summary", "description", "desc", "text"]];

fn group_of(name: &str) -> Option<&'static [&'static str]> {
    let plain = name.replace(['_', '-', ' '], "");
    SYNONYMS.into_iter().find(|group| group.iter().any(|word| word.eq_ignore_ascii_case(&plain)))
}

/// The absent key of `node` that its unknown key `name` is another word for, and how safe it is to rename it so.
pub(super) fn meant_key<'s>(object: &'s Object, node: Node<'_>, name: &str) -> Option<(&'s Key, Safety)> {
    let group = group_of(name)?;
    let key = object.keys.iter().find(|key| group.contains(&key.name) && !key.unlisted && !node.has(key.name))?;
    let is_excluded = object
        .one_of
        .iter()
        .filter(|rule| rule.exclusive && rule.includes(key.name))
        .any(|rule| object.keys.iter().any(|other| rule.includes(other.name) && node.has(other.name)));
    if is_excluded {
        return None;
    }
    let rivals = node.members().filter(|(other, _)| object.key(other).is_none() && group_of(other) == Some(group));
    let fits = matches!((&key.shape.ty, node.get(name).str()), (Type::Text(rule), Some(text)) if rule.allows(text));
    let is_expected = key.need == Need::Required || key.name == group[0];
    let is_written_once = !node.repeats_a_key();
    Some((key, Safety::safe_if(fits && is_expected && is_written_once && rivals.count() == 1)))
}
