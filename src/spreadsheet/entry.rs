//! Putting the values of cells into an entry, so that the objects around them stay whole.

use serde_json::{Map, Value};

use super::{Column, Columns};
use crate::{
    document::{Address, Change},
    ruleset::schema,
    shape::{Names, Need, Shape, Type},
};

/// The one object that means something while it is empty.
pub(super) const PRESENCE_KEY: &str = "binds";

/// What an empty cell does to a required key that still has the value it was first filled in with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fillers {
    /// The row may be the one that made the object, and reading it again must change nothing.
    Keep,
    Remove,
}

/// An entry with these values set or removed. A new object gets the keys it requires, and an emptied one goes.
pub(super) fn edited(
    columns: &Columns,
    old: &Value,
    mut edits: Vec<(&Column, Option<Value>)>,
    fillers: Fillers,
) -> Value {
    let is_no = |column: &Column, value: &Option<Value>| *value == Some(false.into()) && !column.is_stat();
    edits.sort_by_key(|(column, value)| (is_no(column, value), column.path.len()));
    let mut new = old.clone();
    for (column, value) in edits {
        let Some((key, parents)) = column.path.split_last() else { continue };
        // "Cursed: no" is no reason to make an item bind.
        let makes_parents = value.is_some() && !is_no(column, &value);
        let Some(parent) = object_at(&mut new, parents, makes_parents) else { continue };
        match value {
            Some(value) => parent.insert(key.clone(), value),
            None => parent.shift_remove(key),
        };
    }
    settle(schema::entry(), old, &mut new, &columns.names, fillers);
    new
}

/// An entry whose item also has those of `defaults` that it lacks. Its slots are its own or else the default ones.
pub(super) fn completed(entry: &Value, defaults: &Value) -> Value {
    fn fill(own: &mut Value, defaults: &Value) {
        let (Some(own), Some(defaults)) = (own.as_object_mut(), defaults.as_object()) else { return };
        for (key, default) in defaults {
            match own.get_mut(key) {
                None => {
                    own.insert(key.clone(), default.clone());
                }
                Some(inner) if matches!(key.as_str(), "attack" | "toHit" | "damage") => fill(inner, default),
                Some(_) => {}
            }
        }
    }
    let mut completed = entry.clone();
    fill(&mut completed["item"], defaults);
    in_order(schema::entry(), &mut completed);
    completed
}

/// Puts keys in the order in which files usually have them.
fn in_order(shape: &Shape, value: &mut Value) {
    let (Type::Object(object), Value::Object(members)) = (&unwrapped(shape).ty, value) else { return };
    let mut ordered = Map::new();
    for key in &object.keys {
        if let Some(mut member) = members.shift_remove(key.name) {
            in_order(&key.shape, &mut member);
            ordered.insert(key.name.to_owned(), member);
        }
    }
    ordered.append(members);
    *members = ordered;
}

fn object_at<'v>(value: &'v mut Value, path: &[String], make: bool) -> Option<&'v mut Map<String, Value>> {
    if make && !value.is_object() {
        *value = Map::new().into();
    }
    match path.split_first() {
        Some((key, rest)) if make => object_at(&mut value[key], rest, make),
        Some((key, rest)) => object_at(value.get_mut(key)?, rest, make),
        None => value.as_object_mut(),
    }
}

/// The shape that a recursive one stands for, or else the shape itself.
pub(super) fn unwrapped(shape: &Shape) -> &Shape {
    if let Type::Recursive(shape) = shape.ty { shape() } else { shape }
}

/// Puts the keys of each changed object in order, fills in those that it requires, and takes out emptied objects.
fn settle(shape: &Shape, old: &Value, new: &mut Value, names: &Names, fillers: Fillers) {
    let (Type::Object(object), Value::Object(members)) = (&unwrapped(shape).ty, new) else { return };
    let mut settled = Map::new();
    for key in &object.keys {
        let (was, is_required) = (&old[key.name], key.need == Need::Required);
        let Some(mut value) = members.shift_remove(key.name) else {
            let filler = is_required.then(|| least(&key.shape, names));
            if let Some(filler) = filler.filter(|it| !old.is_object() || (fillers == Fillers::Keep && it == was)) {
                settled.insert(key.name.to_owned(), filler);
            }
            continue;
        };
        if value != *was {
            if is_hollow(&value) && !is_required && key.name != PRESENCE_KEY {
                continue;
            }
            settle(&key.shape, was, &mut value, names, fillers);
        }
        settled.insert(key.name.to_owned(), value);
    }
    settled.append(members);
    *members = settled;
}

/// A value with nothing in it that it can do without.
fn least(shape: &Shape, names: &Names) -> Value {
    let mut value = if matches!(shape.ty, Type::Object(_)) { Map::new().into() } else { shape.blank(names) };
    settle(shape, &Value::Null, &mut value, names, Fillers::Keep);
    value
}

fn is_hollow(value: &Value) -> bool {
    value.as_object().is_some_and(|members| members.iter().all(|(key, value)| key == "$comment" || is_hollow(value)))
}

/// The changes that make `old` into `new`, each as deep as it can be.
pub(super) fn differences(address: &Address, old: &Value, new: &Value, changes: &mut Vec<Change>) {
    let (Value::Object(was), Value::Object(is)) = (old, new) else {
        return changes.push(Change::Set(address.clone(), new.clone()));
    };
    for (key, value) in is.iter().filter(|(key, value)| was.get(*key) != Some(value)) {
        differences(&address.child(key.as_str()), &old[key], value, changes);
    }
    let dropped = was.keys().filter(|key| !is.contains_key(*key) && *key != "$comment");
    changes.extend(dropped.map(|key| Change::Remove(address.child(key.as_str()))));
}
