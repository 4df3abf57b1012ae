//! What a splice is meant to do to the data, and the check that it did that and nothing else.

use serde_json::Value;

use super::{Node, Pointer, Step, Text};

#[derive(Clone, Debug)]
pub(super) enum Effect {
    /// Replaces a value, or adds a key.
    Set(Pointer, Value),
    /// Adds a key, or a list member before an index.
    Insert(Pointer, Value),
    Remove(Pointer),
    RenameKey(Pointer, String),
    /// The data stays as it is, as when an overridden member goes.
    Nothing,
}

impl Effect {
    pub fn pointer(&self) -> Option<&Pointer> {
        match self {
            Self::Set(pointer, _) | Self::Insert(pointer, _) | Self::Remove(pointer) | Self::RenameKey(pointer, _) => {
                Some(pointer)
            }
            Self::Nothing => None,
        }
    }

    /// Gives `None` when the data has no such place.
    fn apply_to(&self, data: &mut Value) -> Option<()> {
        let Some((last, outer)) = self.pointer().and_then(|pointer| pointer.0.split_last()) else {
            if let Self::Set(_, value) = self {
                *data = value.clone();
            }
            return Some(());
        };
        match (outer.iter().try_fold(data, member_mut)?, last, self) {
            (Value::Object(members), _, Self::Set(_, value) | Self::Insert(_, value)) => {
                members.insert(last.to_string(), value.clone());
            }
            (Value::Object(members), _, Self::Remove(_)) => {
                members.swap_remove(&last.to_string());
            }
            (Value::Object(members), _, Self::RenameKey(_, to)) => {
                let value = members.swap_remove(&last.to_string())?;
                members.insert(to.clone(), value);
            }
            (Value::Array(items), Step::Index(index), Self::Set(_, value)) => *items.get_mut(*index)? = value.clone(),
            (Value::Array(items), Step::Index(index), Self::Insert(_, value)) if *index <= items.len() => {
                items.insert(*index, value.clone());
            }
            (Value::Array(items), Step::Index(index), Self::Remove(_)) if *index < items.len() => {
                items.remove(*index);
            }
            _ => return None,
        }
        Some(())
    }
}

fn member_mut<'v>(container: &'v mut Value, step: &Step) -> Option<&'v mut Value> {
    match (container, step) {
        (Value::Array(items), Step::Index(index)) => items.get_mut(*index),
        (Value::Object(members), _) => members.get_mut(&step.to_string()),
        _ => None,
    }
}

/// Whether `after` holds the data `before` with these effects, taken in order, and no other difference.
pub(super) fn has_only_effects<'e>(
    mut before: Value,
    effects: impl IntoIterator<Item = &'e Effect>,
    after: &Text,
) -> bool {
    !after.is_broken()
        && effects.into_iter().all(|effect| effect.apply_to(&mut before).is_some())
        && holds(after.root(), &before)
}

/// A YAML alias follows its anchor, as do the members that `<<` brings, so those may differ.
fn holds(node: Node<'_>, expected: &Value) -> bool {
    match expected {
        _ if node.is_alias() => true,
        Value::Array(items) => {
            node.is_list()
                && node.len() == items.len()
                && node.items().zip(items).all(|(item, expected)| holds(item, expected))
        }
        Value::Object(members) => {
            let is_expected = |(key, member): (&str, Node<'_>)| {
                members.get(key).map_or_else(|| member.is_alias(), |expected| holds(member, expected))
            };
            node.is_object()
                && node.members_and_comment().all(is_expected)
                && (node.has("<<") || members.keys().all(|key| node.has(key)))
        }
        Value::Number(number) => node.num() == number.as_f64(),
        _ => node.to_value() == *expected,
    }
}
