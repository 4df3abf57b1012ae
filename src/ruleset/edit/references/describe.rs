//! Saying whose a value is, and where in that thing.

use crate::{
    document::{Address, Document},
    ruleset::model::{SCHEMA, label_of},
    shape::{PLACE_JOINT, Schema, key_labels},
    text::words,
};

/// A thing that holds some values, such as an item or a seller.
#[derive(Clone, Debug, PartialEq)]
pub struct User {
    /// What it is: "Loot table".
    pub noun: String,
    pub label: String,
    /// Where in it the first value is: "Attack › Ammunition". Empty when that is the thing itself.
    pub place: String,
    pub first: Address,
    pub count: usize,
}

/// Groups values, which are in the order written, by the thing that holds them.
pub fn users<'a>(document: &Document, values: impl IntoIterator<Item = &'a Address>) -> Vec<User> {
    let mut users: Vec<(Address, User)> = Vec::new();
    for address in values {
        let (holder, user) = describe(document, address);
        match users.last_mut().filter(|(last, _)| *last == holder) {
            Some((_, user)) => user.count += 1,
            None => users.push((holder, user)),
        }
    }
    users.into_iter().map(|(_, user)| user).collect()
}

/// The nearest declared thing around a value, or else the part of the ruleset that it is in.
fn describe(document: &Document, address: &Address) -> (Address, User) {
    let Some(text) = document.text(&address.file) else { return (address.clone(), unknown(address)) };
    let (mut node, mut shape) = (text.root(), SCHEMA.shape(document, text));
    let mut holder = None;
    for (depth, step) in address.steps().iter().enumerate() {
        shape = shape.and_then(|shape| shape.step(node, step)).map(|located| located.shape);
        node = node.step(step);
        if let Some(kind) = shape.and_then(|shape| super::declared_kind(shape, node)) {
            holder = Some((depth + 1, super::noun(kind, node), label_of(node)));
        }
    }
    let mut path = key_labels(&SCHEMA, document, address, holder.map_or(0, |(depth, ..)| depth));
    let (depth, noun, label) = holder.unwrap_or_else(|| {
        let part = if path.is_empty() { &**text.name() } else { path.remove(0) };
        (address.steps().len().min(2), "ruleset", part)
    });
    let (noun, label) = (words::capitalised(noun), label.to_owned());
    (address.prefix(depth), User { noun, label, place: path.join(PLACE_JOINT), first: address.clone(), count: 1 })
}

fn unknown(address: &Address) -> User {
    let (label, place) = (address.file.to_string(), address.pointer.to_string());
    User { noun: "File".to_owned(), label, place, first: address.clone(), count: 1 }
}
