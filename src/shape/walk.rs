//! Following a shape and a value together.

use super::{Key, Object, Shape, TextRule, Type};
use crate::document::{Node, Step, ValueType};

/// A value met on a [walk](Shape::walk). A map's key is met too, just before its value.
pub struct Visit<'s, 'a> {
    /// With alternatives and recursion resolved.
    pub shape: &'s Shape,
    pub node: Node<'a>,
    /// The key that this is the value of, in an object.
    pub key: Option<&'s Key>,
    pub parent: Option<Node<'a>>,
    /// Set when the thing met is the key of a map; `node` is then that key's value.
    pub map_key: Option<(&'s TextRule, &'a str)>,
}

impl<'s, 'a> Visit<'s, 'a> {
    /// The text met and its rule, whether it is a value or the key of a map.
    pub fn text(&self) -> Option<(&'s TextRule, &'a str)> {
        match &self.shape.ty {
            _ if self.map_key.is_some() => self.map_key,
            Type::Text(rule) => self.node.str().map(|text| (rule, text)),
            _ => None,
        }
    }
}

/// The shape at an address, and the key that led to it.
#[derive(Clone, Copy)]
pub struct Located<'s> {
    pub shape: &'s Shape,
    pub key: Option<&'s Key>,
}

impl Shape {
    /// The shape that this value is held to: through recursion, and the alternative that it most resembles.
    pub fn resolve(&self, node: Node<'_>) -> &Self {
        match &self.ty {
            Type::Recursive(shape) => shape().resolve(node),
            Type::Either(alternatives) => alternatives[self.alternative(node)].1.resolve(node),
            _ => self,
        }
    }

    /// The index of the alternative that a value most resembles; the first of equals.
    pub fn alternative(&self, node: Node<'_>) -> usize {
        let Type::Either(alternatives) = &self.ty else { return 0 };
        (0..alternatives.len()).rev().max_by_key(|index| alternatives[*index].1.resemblance(node)).unwrap_or(0)
    }

    /// 0 when the JSON type is wrong, and higher the better the value fits.
    pub(super) fn resemblance(&self, node: Node<'_>) -> usize {
        let is = |value_type| usize::from(node.value_type() == Some(value_type));
        match &self.ty {
            Type::Opaque(value_type) => value_type.map_or(1, is),
            Type::Bool => 3 * is(ValueType::Bool),
            Type::Number(_) => 3 * is(ValueType::Number),
            Type::Text(TextRule { pattern: Some(pattern), .. }) => {
                node.str().map_or(0, |text| 2 + usize::from((pattern.fault)(text).is_none()))
            }
            Type::Text(_) | Type::Packed(..) => 3 * is(ValueType::Text),
            Type::Choice(choices) if choices.iter().any(|(value, _)| super::scalar::equals(node, value)) => 4,
            Type::Choice(choices) => {
                usize::from(choices.iter().any(|(value, _)| super::scalar::same_type(node, value)))
            }
            Type::List { .. } | Type::Tuple(_) => 3 * is(ValueType::List),
            Type::Map { .. } => 100 * is(ValueType::Object),
            Type::Object(_) | Type::Tagged { .. } if !node.is_object() => 0,
            Type::Object(_) | Type::Tagged { .. } => self.object(node).map_or(1, |object| {
                let known = node.members().filter(|(name, _)| object.key(name).is_some()).count();
                let lacking = object.required_keys().filter(|key| !node.has(key.name)).count();
                (100 + 4 * known).saturating_sub(lacking).max(1)
            }),
            Type::Either(_) | Type::Recursive(_) => self.resolve(node).resemblance(node),
        }
    }

    /// The keys that a value of this shape has, if it is an object. `None` too when its tag names no variant.
    pub fn object(&self, node: Node<'_>) -> Option<&Object> {
        match &self.resolve(node).ty {
            Type::Object(object) => Some(object),
            Type::Tagged { tag, variants } => {
                let name = node.get(tag).str()?;
                variants.iter().find(|variant| variant.name == name).map(|variant| &variant.object)
            }
            _ => None,
        }
    }

    /// Like [`object`](Self::object), but with a tag that names no variant, the keys that all variants share still count.
    pub(super) fn known_keys(&self, node: Node<'_>) -> Option<&Object> {
        let first = || if let Type::Tagged { variants, .. } = &self.ty { variants.first() } else { None };
        self.object(node).or_else(|| first().map(|variant| &variant.object))
    }

    /// The shape one step inside `node`, whether or not a value is there.
    pub fn step(&self, node: Node<'_>, step: &Step) -> Option<Located<'_>> {
        fn of_key(key: &Key) -> Located<'_> {
            Located { shape: &key.shape, key: Some(key) }
        }
        match (&self.resolve(node).ty, step) {
            (Type::List { item: shape, .. }, Step::Index(_)) | (Type::Map { value: shape, .. }, _) => {
                Some(Located { shape, key: None })
            }
            (Type::Tuple(keys), Step::Index(index)) => keys.get(*index).map(of_key),
            _ => self.object(node)?.key(&step.to_string()).map(of_key),
        }
    }

    /// The shape several steps inside `node`.
    pub fn locate(&self, mut node: Node<'_>, steps: &[Step]) -> Option<Located<'_>> {
        steps.iter().try_fold(Located { shape: self, key: None }, |located, step| {
            let inner = located.shape.step(node, step);
            node = node.step(step);
            inner
        })
    }

    /// Meets every value that the shape describes, outermost first. `visit` says whether to look inside.
    pub fn walk<'s, 'a>(&'s self, node: Node<'a>, visit: &mut dyn FnMut(&Visit<'s, 'a>) -> bool) {
        self.walk_from(node, None, None, visit);
    }

    fn walk_from<'s, 'a>(
        &'s self,
        node: Node<'a>,
        key: Option<&'s Key>,
        parent: Option<Node<'a>>,
        visit: &mut dyn FnMut(&Visit<'s, 'a>) -> bool,
    ) {
        let shape = self.resolve(node);
        if !node.exists() || !visit(&Visit { shape, node, key, parent, map_key: None }) {
            return;
        }
        let parent = Some(node);
        match &shape.ty {
            Type::List { item, .. } => node.items().for_each(|member| item.walk_from(member, None, parent, visit)),
            Type::Tuple(keys) => {
                keys.iter()
                    .zip(node.items())
                    .for_each(|(key, member)| key.shape.walk_from(member, Some(key), parent, visit));
            }
            Type::Map { key, value, .. } => {
                for (name, node) in node.members() {
                    visit(&Visit { shape, node, key: None, parent, map_key: Some((key, name)) });
                    value.walk_from(node, None, parent, visit);
                }
            }
            _ => {
                let Some(object) = shape.known_keys(node) else { return };
                for (name, member) in node.members() {
                    if let Some(key) = object.key(name) {
                        key.shape.walk_from(member, Some(key), parent, visit);
                    }
                }
            }
        }
    }
}
