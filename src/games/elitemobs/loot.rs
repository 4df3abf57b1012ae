//! A loot entry, in each of the forms it can be written in.

use serde_json::{Map, Value};

use super::difficulty::filter_values;
use crate::{
    document::{Address, Node, number},
    shape::Packing,
};

/// The fields that say what an entry is, the strongest first. They count only in exactly this case.
const KINDS: [&str; 3] = ["currencyAmount", "material", "command"];
pub const FIELDS: [&str; 10] = [
    "filename",
    "material",
    "currencyAmount",
    "command",
    "amount",
    "chance",
    "difficultyID",
    "permission",
    "wave",
    "itemlevel",
];
const SHORT: [&str; 3] = ["filename", "chance", "permission"];
const VANILLA: &str = "minecraft:";

pub static LOOT_TEXT: Packing = Packing { unpack, pack };

pub fn known_field(name: &str) -> Option<&'static str> {
    FIELDS.into_iter().find(|field| *field == name || (!KINDS.contains(field) && field.eq_ignore_ascii_case(name)))
}

pub fn is_short(text: &str) -> bool {
    !text.contains('=') && !text.starts_with(VANILLA)
}

/// The fields of a line of text: each name as written, and its value.
fn parts(text: &str) -> Vec<(&str, &str)> {
    if is_short(text) {
        return SHORT.into_iter().zip(text.splitn(3, ':')).collect();
    }
    let (mut parts, mut start) = (Vec::<(&str, &str)>::new(), 0);
    let body = text.strip_prefix(VANILLA).unwrap_or(text);
    for piece in body.split(':') {
        let end = start + piece.len();
        match (piece.split_once('='), parts.last_mut()) {
            (Some(part), _) => parts.push(part),
            (None, Some(("command" | "material", value))) => *value = &body[start - 1 - value.len()..end],
            (None, None) => parts.push((if body.len() < text.len() { "material" } else { "filename" }, piece)),
            (None, _) => parts.push((piece, "")),
        }
        start = end + 1;
    }
    parts
}

/// The name that forms and pointers use for a field of a line of text.
fn field_name<'t>(text: &str, written: &'t str) -> &'t str {
    if text.starts_with(VANILLA) && written == "type" {
        "material"
    } else {
        known_field(written.trim()).unwrap_or(written)
    }
}

fn read(name: &str, text: &str) -> Value {
    let is_number = ["chance", "amount", "currencyAmount", "wave", "itemlevel", "difficultyID"].contains(&name);
    text.trim().parse().ok().filter(|value: &f64| is_number && value.is_finite()).map_or_else(|| text.into(), number)
}

fn unpack(text: &str) -> Value {
    parts(text).into_iter().map(|(name, value)| (field_name(text, name), read(field_name(text, name), value))).collect()
}

fn pack(old: &str, fields: &Value) -> Result<String, String> {
    let (none, parts) = (Map::new(), parts(old));
    let fields = fields.as_object().unwrap_or(&none);
    let mut written = Vec::new();
    for (name, value) in fields {
        let before = parts.iter().rfind(|(written, _)| field_name(old, written) == name);
        let text = match (before, value) {
            (Some((_, text)), _) if read(name, text) == *value => (*text).to_owned(),
            (None, _) if known_field(name).is_none() => return Err(format!("a loot entry has no field \"{name}\"")),
            (_, Value::String(text)) if name == "command" || !text.contains([':', '=']) => text.clone(),
            (_, Value::Number(value)) => value.as_f64().unwrap_or_default().to_string(),
            _ => return Err(format!("a line of loot text cannot hold {value}. Write the entry as separate fields")),
        };
        written.push((before.map_or(name.as_str(), |(name, _)| name), text));
    }
    let fits_short = fields.keys().map(String::as_str).eq(SHORT.into_iter().take(fields.len()));
    let part = |(name, text): (&str, String)| if is_short(old) && fits_short { text } else { format!("{name}={text}") };
    let prefix = if old.starts_with(VANILLA) { VANILLA } else { "" };
    Ok(prefix.to_owned() + &written.into_iter().map(part).collect::<Vec<_>>().join(":"))
}

/// A file name with its ending.
pub fn with_ending(name: &str) -> String {
    if name.trim().ends_with(".yml") { name.trim().to_owned() } else { format!("{}.yml", name.trim()) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives<'a> {
    Coins(&'a str),
    Material(&'a str),
    Command(&'a str),
    Item(&'a str),
}

pub struct Field<'a> {
    /// As the plugin knows it; as written when it does not.
    pub name: &'a str,
    /// `None` for a list, a map or nothing.
    pub text: Option<&'a str>,
    /// Absent in a line of text.
    pub node: Node<'a>,
}

pub struct Entry<'a> {
    pub node: Node<'a>,
    pub fields: Vec<Field<'a>>,
}

impl<'a> Entry<'a> {
    pub fn of(node: Node<'a>) -> Self {
        let in_map = node.members().map(|(name, node)| Field {
            name: known_field(name).unwrap_or(name),
            text: node.as_text(),
            node,
        });
        let in_text = node.str().into_iter().flat_map(|line| {
            parts(line).into_iter().map(move |(name, text)| Field {
                name: field_name(line, name),
                text: Some(text),
                node: node.absent(),
            })
        });
        Self { node, fields: in_map.chain(in_text).collect() }
    }

    pub fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().rfind(|field| field.name == name)
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.field(name)?.text.map(str::trim)
    }

    /// Where a field is, inside the line of text if need be.
    pub fn address(&self, name: &str) -> Address {
        self.field(name)
            .and_then(|field| field.node.present())
            .map_or_else(|| self.node.address().child(name), Node::address)
    }

    /// Whether it is in the short form and has more than that form's three parts.
    pub fn is_overlong(&self) -> bool {
        self.node.str().is_some_and(|text| is_short(text) && text.split(':').count() > SHORT.len())
    }

    pub fn gives(&self) -> Option<Gives<'a>> {
        let given = |name| self.text(name).filter(|text| !text.is_empty());
        let command = || given("command").filter(|_| self.node.str().is_some()).map(Gives::Command);
        let other =
            given("currencyAmount").map(Gives::Coins).or(given("material").map(Gives::Material)).or_else(command);
        other.or(given("filename").map(Gives::Item))
    }

    /// `None` when it is not a number.
    pub fn chance(&self) -> Option<f64> {
        self.field("chance")
            .map_or(Some(1.0), |field| field.text?.trim().parse().ok().filter(|chance: &f64| chance.is_finite()))
    }

    /// `None` when it is not a whole number.
    pub fn whole(&self, name: &str) -> Option<i32> {
        self.field(name).map_or(Some(1), |field| field.text?.trim().parse().ok())
    }

    pub fn filter(&self) -> Option<Vec<String>> {
        let field = self.field("difficultyID")?;
        let values = filter_values(field.node).into_iter().filter_map(Node::as_text);
        Some(field.text.map_or_else(|| values.map(str::to_owned).collect(), |text| vec![text.to_owned()]))
    }

    /// The fields that are unknown or that come twice.
    pub fn stray_fields(&self) -> impl Iterator<Item = (&Field<'a>, bool)> {
        let is_exempt = self.node.str().is_some_and(|text| text.starts_with(VANILLA));
        self.fields.iter().enumerate().filter(move |_| !is_exempt).filter_map(|(index, field)| {
            let repeats = self.fields[..index].iter().take(64).any(|earlier| earlier.name == field.name);
            (repeats || !FIELDS.contains(&field.name)).then_some((field, repeats))
        })
    }
}
