//! The value that a new member or key starts with.

use serde_json::{Map, Value};

use super::{Key, Names, Need, Object, Shape, TextRule, Type};
use crate::document::{ValueType, number};

impl Shape {
    /// The smallest value of this shape, naming the first thing declared wherever it must name one.
    pub fn blank(&self, names: &Names) -> Value {
        self.nth_blank(names, 0)
    }

    /// A blank value that differs from those with a lower `nth`, where the shape allows.
    pub fn nth_blank(&self, names: &Names, nth: usize) -> Value {
        match &self.ty {
            Type::Opaque(Some(ValueType::List)) => Value::Array(Vec::new()),
            Type::Opaque(Some(ValueType::Text)) => "".into(),
            Type::Opaque(Some(ValueType::Null)) => Value::Null,
            Type::Opaque(_) => Value::Object(Map::new()),
            Type::Bool => true.into(),
            Type::Number(rule) => {
                number([1.0, rule.min, rule.max].into_iter().find(|n| rule.allows(*n)).unwrap_or(0.0))
            }
            Type::Text(rule) => rule.blank(names, nth).into(),
            Type::Choice(choices) => choices.get(nth).or(choices.first()).map(|(value, _)| value.clone()).into(),
            Type::List { item, min, .. } => (0..*min).map(|nth| item.nth_blank(names, nth)).collect(),
            Type::Tuple(keys) => keys.iter().map(|key| key.blank(names)).collect(),
            Type::Map { key, value, min, .. } => {
                (0..*min).map(|nth| (key.blank(names, nth), value.blank(names))).collect()
            }
            Type::Object(object) => object.blank(names),
            Type::Tagged { tag, variants } => variants.get(nth).or(variants.first()).map_or(Value::Null, |variant| {
                let mut value = variant.object.blank(names);
                value[*tag] = variant.name.into();
                value
            }),
            Type::Either(alternatives) => alternatives[0].1.nth_blank(names, nth),
            Type::Packed(packing, fields) => (packing.pack)("", &fields.blank(names)).unwrap_or_default().into(),
            Type::Recursive(shape) => shape().blank(names),
        }
    }
}

impl TextRule {
    fn blank(&self, names: &Names, nth: usize) -> String {
        match &self.names {
            Some(naming) => {
                let mut declared = naming.kinds.iter().flat_map(|kind| names.all(kind));
                declared.clone().nth(nth).or(declared.next()).map(|thing| thing.id.clone()).unwrap_or_default()
            }
            None => self.pattern.map_or("", |pattern| pattern.example).to_owned(),
        }
    }
}

impl Object {
    pub fn blank(&self, names: &Names) -> Value {
        let first_of = |group: &super::OneOf| self.keys.iter().find(|key| group.includes(key.name)).map(|key| key.name);
        let needed = |key: &&Key| {
            key.need == Need::Required || self.one_of.iter().any(|group| first_of(group) == Some(key.name))
        };
        let start = |key: &Key| {
            let value = (needed(&key) || key.usual).then(|| key.blank(names))?;
            // A usual key that would name nothing is left out.
            (needed(&key) || value != "").then_some((key.name, value))
        };
        self.keys.iter().filter_map(start).collect()
    }
}

impl Key {
    /// What the key starts at when a form adds it. A switch starts at the opposite of its default.
    pub fn blank(&self, names: &Names) -> Value {
        match (&self.start, &self.default, &self.shape.ty) {
            (Some(start), ..) => start.clone(),
            (None, Some(Value::Bool(default)), _) => (!default).into(),
            (None, Some(default), _) if !default.is_array() && !default.is_object() => default.clone(),
            (None, _, Type::List { item, min: 0, .. })
                if self.need == Need::Optional && matches!(item.ty, Type::Object(_)) =>
            {
                vec![item.blank(names)].into()
            }
            (None, _, Type::List { item, min: 0, .. })
                if self.need == Need::Required && matches!(item.ty, Type::Text(TextRule { names: Some(_), .. })) =>
            {
                Some(item.blank(names)).into_iter().filter(|name| name != "").collect()
            }
            _ => self.shape.blank(names),
        }
    }
}
