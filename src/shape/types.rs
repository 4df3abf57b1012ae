//! What a shape can say about a value. [`build`](super::build) has the functions that make one.

use serde_json::Value;

use super::{Code, Kind, Naming, Safety};
use crate::document::{ValueType, is_same_key, key_class};

/// Marks a shape that rules or forms treat in their own way wherever it occurs, such as a value reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role(pub &'static str);

/// The role that a check gives to each value that it leaves alone: an opaque one, or an unknown key of an open object.
pub const UNJUDGED: Role = Role("unjudged");

#[derive(Clone, Debug)]
pub struct Shape {
    pub ty: Type,
    pub roles: Vec<Role>,
}

#[derive(Clone, Debug)]
pub enum Type {
    /// Kept as found and not judged; of one JSON type, if that is known.
    Opaque(Option<ValueType>),
    Bool,
    Number(Number),
    Text(TextRule),
    /// One of a few fixed values, each with a label. A flag is the choice of `true` alone.
    Choice(Vec<(Value, String)>),
    List {
        item: Box<Shape>,
        min: usize,
        max: usize,
        distinct: bool,
    },
    /// A list with one member for each key, in order.
    Tuple(Vec<Key>),
    /// An object whose keys are data.
    Map {
        key: TextRule,
        value: Box<Shape>,
        min: usize,
        max: usize,
    },
    Object(Object),
    /// An object whose keys depend on the value of one of them.
    Tagged {
        tag: &'static str,
        variants: Vec<Variant>,
    },
    /// Alternatives, each with a label. A value is held to the one it most resembles.
    Either(Vec<(&'static str, Shape)>),
    /// A string that holds fields.
    Packed(&'static Packing, Box<Shape>),
    /// A shape that holds itself.
    Recursive(fn() -> &'static Shape),
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    /// `min` itself is refused.
    pub above_min: bool,
    pub not_zero: bool,
}

#[derive(Clone, Debug)]
pub struct TextRule {
    /// Lengths count code points.
    pub min: usize,
    pub max: usize,
    /// White space at either end is cut before measuring.
    pub trim: bool,
    pub pattern: Option<&'static Pattern>,
    pub declares: Option<&'static Kind>,
    pub names: Option<Naming>,
}

/// A rule on the characters of a text.
#[derive(Debug)]
pub struct Pattern {
    pub code: &'static Code,
    /// The same rule for a JSON Schema.
    pub regex: &'static str,
    /// What is wrong with a text, if anything.
    pub fault: fn(&str) -> Option<String>,
    /// A text that passes and is near to a faulty one.
    pub repair: fn(&str) -> Option<(String, Safety)>,
    /// A text that passes, for a new value.
    pub example: &'static str,
}

/// How fields are packed into a string.
#[derive(Debug)]
pub struct Packing {
    pub unpack: fn(&str) -> Value,
    /// Writes changed fields into the old string, leaving the spelling of the others alone. Or says why
    /// they cannot be written.
    pub pack: fn(old: &str, fields: &Value) -> Result<String, String>,
}

#[derive(Clone, Debug)]
pub struct Object {
    /// In their usual order.
    pub keys: Vec<Key>,
    /// It may hold more keys than these. They are kept and not judged.
    pub open: bool,
    pub any_case: bool,
    pub one_of: Vec<OneOf>,
    /// The [`key_class`] of each key. Keys are large, and these are far quicker to search.
    classes: Vec<u16>,
    /// The positions of the keys that are required.
    required: Vec<usize>,
}

impl Object {
    pub fn new(keys: Vec<Key>) -> Self {
        let classes = keys.iter().map(|key| key_class(key.name)).collect();
        let required = (0..keys.len()).filter(|at| keys[*at].need == Need::Required).collect();
        Self { keys, open: false, any_case: false, one_of: Vec::new(), classes, required }
    }

    pub fn key(&self, name: &str) -> Option<&Key> {
        if self.any_case {
            return self.keys.iter().find(|key| key.name.eq_ignore_ascii_case(name));
        }
        let wanted = key_class(name);
        let is_wanted = |(key, class): &(&Key, &u16)| **class == wanted && is_same_key(key.name.as_bytes(), name);
        self.keys.iter().zip(&self.classes).find(is_wanted).map(|(key, _)| key)
    }

    pub fn required_keys(&self) -> impl Iterator<Item = &Key> {
        self.required.iter().map(|at| &self.keys[*at])
    }
}

/// Keys of which an object has exactly one, or at least one.
#[derive(Clone, Debug)]
pub struct OneOf {
    pub keys: &'static [&'static str],
    pub exclusive: bool,
    pub code: &'static Code,
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub name: &'static str,
    pub label: &'static str,
    /// All of its keys, the tag and the shared ones included.
    pub object: Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Required,
    Optional,
}

#[derive(Clone, Debug)]
pub struct Key {
    pub name: &'static str,
    pub need: Need,
    pub shape: Shape,
    pub label: &'static str,
    pub help: &'static str,
    /// What holds while the key is absent.
    pub default: Option<Value>,
    /// What a form starts it at, where the shape's blank value would be a poor start.
    pub start: Option<Value>,
    /// The version of the format that brought it; 0 for none.
    pub since: u32,
    /// Common enough that a form offers it before the others.
    pub everyday: bool,
    /// Optional, but a new object starts with it, because the object would say too little without it.
    pub usual: bool,
    /// Known only so that a rule can refuse it, or kept for another tool. Forms never offer it.
    pub unlisted: bool,
    /// Only its name is known. Any value but `null` is kept and not judged.
    pub name_only: bool,
}

impl Shape {
    pub fn is(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// The keys of an object, or of every variant of one. None for anything else.
    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        let (own, variants) = match &self.ty {
            Type::Object(object) => (&object.keys[..], &[][..]),
            Type::Tagged { variants, .. } => (&[][..], &variants[..]),
            _ => (&[][..], &[][..]),
        };
        own.iter().chain(variants.iter().flat_map(|variant: &Variant| &variant.object.keys))
    }

    /// Whether the only value allowed is this one, as for a flag.
    pub fn only_value(&self) -> Option<&Value> {
        match &self.ty {
            Type::Choice(choices) if choices.len() == 1 => Some(&choices[0].0),
            _ => None,
        }
    }
}
