//! A value that two versions differ in, and its place, in an author's words.
//!
//! The value may be in neither version at hand, so its shape is found by keys alone.

use serde_json::Value;

use super::{Located, PLACE_JOINT, Schema, Shape, Type, place::is_body};
use crate::document::{Document, Waypoint};

/// How many bytes of a value are put into words.
const LONGEST: usize = 600;

pub struct Wording<'a> {
    pub schema: &'a dyn Schema,
    pub document: &'a Document,
    pub file: &'a str,
    pub waypoints: &'a [Waypoint],
}

impl Wording<'_> {
    /// "Catalogs › Goods › Entries › Rope › Cost › Amount".
    pub fn place(&self) -> String {
        let (mut shape, mut parts) = (self.root(), Vec::new());
        for (index, waypoint) in self.waypoints.iter().enumerate() {
            let found = shape.and_then(|shape| inside(shape, waypoint));
            shape = found.map(|found| found.shape);
            let leads_on = index + 1 < self.waypoints.len();
            parts.push(match waypoint {
                Waypoint::Key(name) if found.is_some() && leads_on && is_body(name) => continue,
                Waypoint::Key(name) => self.label(name, found).to_owned(),
                Waypoint::Member(name) => name.clone(),
                Waypoint::Order => "Order".to_owned(),
                Waypoint::Line(line) => format!("The text, from line {line}"),
            });
        }
        if parts.is_empty() { format!("All of {}", self.file) } else { parts.join(PLACE_JOINT) }
    }

    /// The start of a value that is or was at this place.
    pub fn value(&self, value: &Value) -> String {
        let mut words = String::new();
        match (self.waypoints.last(), value) {
            (None | Some(Waypoint::Order | Waypoint::Line(_)), Value::String(text)) => {
                words = text.split_whitespace().take(LONGEST).map(start_of).collect::<Vec<_>>().join(" ")
            }
            _ => {
                let step = |shape, waypoint| Some(inside(shape, waypoint)?.shape);
                self.write(self.root().and_then(|root| self.waypoints.iter().try_fold(root, step)), value, &mut words);
            }
        }
        let cut = words.floor_char_boundary(LONGEST);
        words[..cut].to_owned() + if cut < words.len() { " …" } else { "" }
    }

    fn root(&self) -> Option<&'static Shape> {
        self.schema.shape(self.document, self.document.text(self.file)?)
    }

    fn label<'s>(&'s self, name: &'s str, found: Option<Located<'static>>) -> &'s str {
        match found.and_then(|found| found.key) {
            Some(key) => self.schema.key_label(self.document, key),
            None if name == "$comment" => "Note",
            None => name,
        }
    }

    /// Text stands in quotes, so that `"5"` is told from 5.
    fn write(&self, shape: Option<&'static Shape>, value: &Value, words: &mut String) {
        match value {
            Value::Null => *words += "nothing",
            Value::Bool(is_on) => *words += if *is_on { "yes" } else { "no" },
            _ if let Some(label) = shape.and_then(|shape| choice_label(shape, value)) => *words += label,
            Value::Number(number) => *words += &number.to_string(),
            Value::String(text) => *words += &format!("\"{}\"", start_of(text)),
            Value::Array(members) => {
                self.write_members(shape, members.iter().map(|member| (Waypoint::Member(String::new()), member)), words)
            }
            Value::Object(members) => {
                self.write_members(shape, members.iter().map(|(key, it)| (Waypoint::Key(key.clone()), it)), words)
            }
        }
    }

    fn write_members<'v>(
        &self,
        shape: Option<&'static Shape>,
        members: impl ExactSizeIterator<Item = (Waypoint, &'v Value)>,
        words: &mut String,
    ) {
        *words += if members.len() == 0 { "empty" } else { "" };
        for (index, (waypoint, member)) in members.enumerate() {
            if words.len() > LONGEST {
                return;
            }
            *words += if index > 0 { ", " } else { "" };
            let found = shape.and_then(|shape| inside(shape, &waypoint));
            let mut is_set_apart = member.is_object() || member.is_array();
            match &waypoint {
                Waypoint::Key(name) if found.is_some() && is_body(name) && member.is_object() => is_set_apart = false,
                Waypoint::Key(name) => *words += &format!("{}: ", self.label(name, found)),
                _ => {}
            }
            *words += if is_set_apart { "(" } else { "" };
            self.write(found.map(|found| found.shape), member, words);
            *words += if is_set_apart { ")" } else { "" };
        }
    }
}

/// A little more of a text than is shown.
fn start_of(text: &str) -> &str {
    &text[..text.ceil_char_boundary(LONGEST + 1)]
}

/// The shape one step further in. Of alternatives, the first that has such a step counts.
fn inside(shape: &'static Shape, waypoint: &Waypoint) -> Option<Located<'static>> {
    match (&shape.ty, waypoint) {
        (Type::Recursive(shape), _) => inside(shape(), waypoint),
        (Type::Either(alternatives), _) => alternatives.iter().find_map(|(_, shape)| inside(shape, waypoint)),
        (Type::List { item: shape, .. }, Waypoint::Member(_)) | (Type::Map { value: shape, .. }, Waypoint::Key(_)) => {
            Some(Located { shape, key: None })
        }
        (_, Waypoint::Key(name)) => {
            shape.keys().find(|key| key.name == name).map(|key| Located { shape: &key.shape, key: Some(key) })
        }
        _ => None,
    }
}

fn choice_label(shape: &'static Shape, value: &Value) -> Option<&'static str> {
    match &shape.ty {
        Type::Choice(choices) => choices.iter().find(|(choice, _)| choice == value).map(|(_, label)| label.as_str()),
        Type::Either(alternatives) => alternatives.iter().find_map(|(_, shape)| choice_label(shape, value)),
        _ => None,
    }
}
