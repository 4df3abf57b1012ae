//! Saying where a value is, in an author's words.

use super::Schema;
use crate::document::{Address, Document, Step};

/// What stands between the parts of a place: "Watch pistol › Attack › Ammunition".
pub const PLACE_JOINT: &str = " › ";

/// The labels of the keys that lead to a value, from `depth` steps down. A key that no shape knows stands as it is
/// written. A catalog entry's `item` or `creature` says nothing that the entry does not, and is left out.
pub fn key_labels<'a>(schema: &dyn Schema, document: &'a Document, address: &'a Address, depth: usize) -> Vec<&'a str> {
    let mut labels = Vec::new();
    for (index, step) in address.steps().iter().enumerate().skip(depth) {
        let Step::Key(name) = step else { continue };
        let here = address.prefix(index + 1);
        match schema.locate(document, &here).and_then(|located| located.key) {
            Some(key) if index == depth && is_body(key.name) && key.shape.object(document.node(&here)).is_some() => {}
            Some(key) => labels.push(schema.key_label(document, key)),
            None => labels.push(&**name),
        }
    }
    labels
}

pub(super) fn is_body(key: &str) -> bool {
    matches!(key, "item" | "creature")
}
