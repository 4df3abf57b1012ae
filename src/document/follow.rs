//! Finding a value again after the lists around it have changed.

use super::{Address, Document, Node, Step};

/// Where the value at an address of `before` is in `after`, unless something that held it is gone.
///
/// A member of a list is known by its id, or else by all that it holds.
pub fn follow(address: &Address, before: &Document, after: &Document) -> Option<Address> {
    follow_by(address, before, after, same_member)
}

/// Like [`follow`], across the author's own edit: a member that was changed where it stands is still the same one.
pub fn follow_edit(address: &Address, before: &Document, after: &Document) -> Option<Address> {
    follow_by(address, before, after, |old, index, new| {
        same_member(old, index, new).or((old.len() == new.len()).then_some(index))
    })
}

fn follow_by(
    address: &Address,
    before: &Document,
    after: &Document,
    find: impl Fn(Node<'_>, usize, Node<'_>) -> Option<usize>,
) -> Option<Address> {
    let mut found = address.prefix(0);
    for (depth, step) in address.steps().iter().enumerate() {
        let (old, new) = (before.node(&address.prefix(depth)), after.node(&found));
        if old.exists() && !new.exists() {
            return None;
        }
        found = match step {
            Step::Index(index) if old.nth(*index).exists() => found.child(find(old, *index, new)?),
            _ => found.child(step.clone()),
        };
    }
    Some(found)
}

fn same_member(old: Node<'_>, index: usize, new: Node<'_>) -> Option<usize> {
    let member = old.nth(index);
    let is_same = |other: Node<'_>| match member.get("id").str() {
        Some(id) => other.get("id").str() == Some(id),
        None => other.to_value() == member.to_value(),
    };
    if is_same(new.nth(index)) { Some(index) } else { new.items().position(is_same) }
}
