//! The words that shape tables are written in.

use serde_json::Value;

use super::{
    Code, Key, Kind, Naming, Need, Number, Object, OneOf, Packing, Pattern, Role, Shape, TextRule, Type, Variant,
};
use crate::{document::ValueType, text::words};

/// A list of keys, one to a line: `req` or `opt`, name, shape, label, help, then any methods of [`Key`].
///
/// ```text
/// keys! {
///     req "id" id(), "Id", "How other things name it";
///     opt "stack" int(1, 999), "Stack size", "How many fit in one stack", .since(49).everyday();
/// }
/// ```
macro_rules! keys {
    ($($need:ident $name:literal $shape:expr, $label:expr, $help:expr $(, $(.$method:ident($($arg:expr),*))+)?;)*) => {
        vec![$($crate::shape::Key::$need($name, $shape, $label, $help)$($(.$method($($arg),*))+)?),*]
    };
}
pub(crate) use keys;

/// A closed object, written like [`keys!`].
macro_rules! object {
    ($($keys:tt)*) => { $crate::shape::build::object_of($crate::shape::build::keys! { $($keys)* }) };
}
pub(crate) use object;

/// No upper limit on a length.
pub const MANY: usize = usize::MAX;

impl From<Type> for Shape {
    fn from(ty: Type) -> Self {
        Self { ty, roles: Vec::new() }
    }
}

pub fn anything() -> Shape {
    Type::Opaque(None).into()
}

pub fn opaque(value_type: ValueType) -> Shape {
    Type::Opaque(Some(value_type)).into()
}

pub fn boolean() -> Shape {
    Type::Bool.into()
}

/// `true`, or else the key is left out.
pub fn flag() -> Shape {
    only(true)
}

pub fn only(value: impl Into<Value>) -> Shape {
    let value = value.into();
    let label = value.as_str().map_or_else(|| value.to_string(), words::from_id);
    Type::Choice(vec![(value, label)]).into()
}

/// One of these strings, each labelled by its own words.
pub fn choice(values: &[&str]) -> Shape {
    Type::Choice(values.iter().map(|value| ((*value).into(), words::from_id(value))).collect()).into()
}

/// One of these values, each with its label.
pub fn labelled<V: Into<Value> + Copy>(values: &[(V, &str)]) -> Shape {
    Type::Choice(values.iter().map(|(value, label)| ((*value).into(), (*label).to_owned())).collect()).into()
}

fn number(min: f64, max: f64, whole: bool, above_min: bool) -> Shape {
    Type::Number(Number { min, max, whole, above_min, not_zero: false }).into()
}

pub fn int(min: i32, max: i32) -> Shape {
    number(min.into(), max.into(), true, false)
}

pub fn int_from(min: i32) -> Shape {
    number(min.into(), f64::INFINITY, true, false)
}

pub fn int_up_to(max: i32) -> Shape {
    number(f64::NEG_INFINITY, max.into(), true, false)
}

pub fn any_int() -> Shape {
    number(f64::NEG_INFINITY, f64::INFINITY, true, false)
}

pub fn num(min: impl Into<f64>, max: impl Into<f64>) -> Shape {
    number(min.into(), max.into(), false, false)
}

pub fn any_num() -> Shape {
    num(f64::NEG_INFINITY, f64::INFINITY)
}

/// A number above 0 and at most `max`, which may be infinite.
pub fn positive(max: impl Into<f64>) -> Shape {
    number(0.0, max.into(), false, true)
}

pub fn string(min: usize, max: usize) -> Shape {
    Type::Text(TextRule { min, max, trim: false, pattern: None, declares: None, names: None }).into()
}

pub fn list(item: Shape, min: usize, max: usize) -> Shape {
    Type::List { item: Box::new(item), min, max, distinct: false }.into()
}

pub fn distinct(item: Shape, min: usize, max: usize) -> Shape {
    Type::List { item: Box::new(item), min, max, distinct: true }.into()
}

pub fn tuple(members: Vec<Key>) -> Shape {
    Type::Tuple(members).into()
}

/// `key` must be a text shape.
pub fn map(key: Shape, value: Shape, min: usize, max: usize) -> Shape {
    let Type::Text(key) = key.ty else { unreachable!("the key of a map is text") };
    Type::Map { key, value: Box::new(value), min, max }.into()
}

pub fn object_of(keys: Vec<Key>) -> Shape {
    Type::Object(Object::new(keys)).into()
}

pub fn either<const N: usize>(alternatives: [(&'static str, Shape); N]) -> Shape {
    Type::Either(alternatives.into()).into()
}

/// An object with the `shared` keys and those of one variant, given as name, label and keys. One of `shared` is the
/// `tag`; its shape is replaced by the choice of variants, and a variant's own keys follow it.
pub fn tagged(tag: &'static str, shared: &[Key], variants: Vec<(&'static str, &'static str, Vec<Key>)>) -> Shape {
    let choices = labelled(&variants.iter().map(|(name, label, _)| (*name, *label)).collect::<Vec<_>>());
    let variant = |(name, label, own): (_, _, Vec<Key>)| {
        let expand = |key: &Key| match key.name == tag {
            true => std::iter::once(Key { shape: choices.clone(), ..key.clone() }).chain(own.clone()).collect(),
            false => vec![key.clone()],
        };
        Variant { name, label, object: Object::new(shared.iter().flat_map(expand).collect()) }
    };
    Type::Tagged { tag, variants: variants.into_iter().map(variant).collect() }.into()
}

pub fn packed(packing: &'static Packing, fields: Shape) -> Shape {
    Type::Packed(packing, Box::new(fields)).into()
}

pub fn recursive(shape: fn() -> &'static Shape) -> Shape {
    Type::Recursive(shape).into()
}

// A table that calls one of these on the wrong type fails in every test that builds it.
impl Shape {
    pub fn role(mut self, role: Role) -> Self {
        self.roles.push(role);
        self
    }

    pub fn not_zero(mut self) -> Self {
        let Type::Number(number) = &mut self.ty else { unreachable!("only a number can be zero") };
        number.not_zero = true;
        self
    }

    fn with_text(mut self, change: impl FnOnce(&mut TextRule)) -> Self {
        let Type::Text(rule) = &mut self.ty else { unreachable!("not a text shape") };
        change(rule);
        self
    }

    pub fn trimmed(self) -> Self {
        self.with_text(|rule| rule.trim = true)
    }

    pub fn pattern(self, pattern: &'static Pattern) -> Self {
        self.with_text(|rule| rule.pattern = Some(pattern))
    }

    /// This text is the id of a thing of that kind.
    pub fn declares(self, kind: &'static Kind) -> Self {
        self.with_text(|rule| rule.declares = Some(kind))
    }

    /// This text names a thing of that kind, and an unknown name gets the kind's own code.
    pub fn names(self, kind: &'static Kind) -> Self {
        self.names_any(&[kind], kind.unknown)
    }

    /// This text names a thing of any of these kinds. With no code, an unknown name is left to the rules.
    pub fn names_any(self, kinds: &[&'static Kind], unknown: Option<&'static Code>) -> Self {
        let naming = Naming { kinds: kinds.to_vec(), unknown, only_with: None, lenient: false };
        self.with_text(|rule| rule.names = Some(naming))
    }

    /// Pickers offer these narrower kinds alone. Whether another name of the same owner will do is left to the rules.
    pub fn offering(self, kinds: &[&'static Kind]) -> Self {
        self.with_text(|rule| {
            rule.names = rule.names.take().map(|naming| Naming { kinds: kinds.to_vec(), lenient: true, ..naming });
        })
    }

    fn with_object(mut self, change: impl Fn(&mut Object)) -> Self {
        match &mut self.ty {
            Type::Object(object) => change(object),
            Type::Tagged { variants, .. } => variants.iter_mut().for_each(|variant| change(&mut variant.object)),
            _ => unreachable!("not an object shape"),
        }
        self
    }

    pub fn open(self) -> Self {
        self.with_object(|object| object.open = true)
    }

    pub fn any_case(self) -> Self {
        self.with_object(|object| object.any_case = true)
    }

    pub fn exactly_one(self, keys: &'static [&'static str], code: &'static Code) -> Self {
        self.with_object(|object| object.one_of.push(OneOf { keys, exclusive: true, code }))
    }

    /// An empty `keys` stands for all of the object's keys.
    pub fn at_least_one(self, keys: &'static [&'static str], code: &'static Code) -> Self {
        self.with_object(|object| object.one_of.push(OneOf { keys, exclusive: false, code }))
    }

    /// Gives every unknown name inside this shape that code, or with `None` lets it pass.
    pub fn unknown_names(mut self, code: Option<&'static Code>) -> Self {
        self.each_naming(&|naming| naming.unknown = naming.unknown.and(code));
        self
    }

    /// Checks the names inside this shape only in a document that has that [feature](super::Names::add_feature).
    /// A name that already waits for a feature keeps to that one.
    pub fn names_only_with(mut self, feature: &'static str) -> Self {
        self.each_naming(&|naming| naming.only_with = naming.only_with.or(Some(feature)));
        self
    }

    fn each_naming(&mut self, change: &dyn Fn(&mut Naming)) {
        self.change_each(&|shape| {
            if let Type::Text(rule) | Type::Map { key: rule, .. } = &mut shape.ty {
                rule.names.iter_mut().for_each(change);
            }
        });
    }

    /// Changes this shape and every shape inside it, but none that is reached by [`recursive`].
    pub fn change_each(&mut self, change: &dyn Fn(&mut Self)) {
        change(self);
        let each_key = |keys: &mut [Key]| keys.iter_mut().for_each(|key| key.shape.change_each(change));
        match &mut self.ty {
            Type::List { item: inner, .. } | Type::Map { value: inner, .. } | Type::Packed(_, inner) => {
                inner.change_each(change);
            }
            Type::Tuple(keys) | Type::Object(Object { keys, .. }) => each_key(keys),
            Type::Tagged { variants, .. } => variants.iter_mut().for_each(|variant| each_key(&mut variant.object.keys)),
            Type::Either(alternatives) => alternatives.iter_mut().for_each(|(_, shape)| shape.change_each(change)),
            Type::Opaque(_) | Type::Bool | Type::Number(_) | Type::Text(_) | Type::Choice(_) | Type::Recursive(_) => {}
        }
    }
}

impl Key {
    pub fn req(name: &'static str, shape: Shape, label: &'static str, help: &'static str) -> Self {
        Self { need: Need::Required, ..Self::opt(name, shape, label, help) }
    }

    pub fn opt(name: &'static str, shape: Shape, label: &'static str, help: &'static str) -> Self {
        Self {
            name,
            need: Need::Optional,
            shape,
            label,
            help,
            default: None,
            start: None,
            since: 0,
            everyday: false,
            usual: false,
            unlisted: false,
            name_only: false,
        }
    }

    /// A key of which only the name is known. Its label is made from that, and lives as long as the tables do.
    pub fn name_only(name: &'static str) -> Self {
        let mut spaced = String::new();
        for letter in name.chars() {
            if letter.is_ascii_uppercase() {
                spaced.push(' ');
            }
            spaced.push(letter.to_ascii_lowercase());
        }
        let label = words::capitalised(&spaced).leak();
        Self { name_only: true, ..Self::opt(name, anything(), label, "Kept as written, and not checked").unlisted() }
    }

    pub fn default(self, value: impl Into<Value>) -> Self {
        Self { default: Some(value.into()), ..self }
    }

    pub fn start(self, value: impl Into<Value>) -> Self {
        Self { start: Some(value.into()), ..self }
    }

    pub fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }

    pub fn everyday(self) -> Self {
        Self { everyday: true, ..self }
    }

    pub fn usual(self) -> Self {
        Self { usual: true, ..self }
    }

    pub fn unlisted(self) -> Self {
        Self { unlisted: true, ..self }
    }
}
