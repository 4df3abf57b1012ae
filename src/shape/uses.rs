//! Finding where a name is written, and taking values out so that the shape still holds.

use std::collections::BTreeMap;

use super::{Located, Need, Schema, Shape, TextRule, Type};
use crate::document::{Address, Document, Node, Pointer, Step};

#[derive(Clone, Copy)]
enum Turn<'a> {
    Key(&'a str),
    Index(usize),
}

/// A string, or the key of an object, with the way to it.
pub struct Mention<'t, 'a> {
    pub text: &'a str,
    /// For a key, that key's value.
    pub node: Node<'a>,
    pub is_key: bool,
    /// Each container from the root down, with the turn taken out of it.
    trail: &'t [(Node<'a>, Turn<'a>)],
}

/// What a shape says of a [`Mention`].
pub enum Meaning<'s> {
    /// A text, or the key of a map, with this rule.
    Text(&'s TextRule),
    /// A word of the format itself: a key of an object, or one of a few choices.
    Fixed,
    /// It lies in a part that the shape does not describe.
    Unknown,
}

/// Meets every string and every key under `root`, in the order written. Comments are left out.
pub fn each_mention<'a>(root: Node<'a>, found: &mut dyn FnMut(&Mention<'_, 'a>)) {
    fn visit<'a>(node: Node<'a>, trail: &mut Vec<(Node<'a>, Turn<'a>)>, found: &mut dyn FnMut(&Mention<'_, 'a>)) {
        if let Some(text) = node.str() {
            found(&Mention { text, node, is_key: false, trail });
        } else if node.is_object() {
            for (key, member) in node.members() {
                trail.push((node, Turn::Key(key)));
                found(&Mention { text: key, node: member, is_key: true, trail });
                visit(member, trail, found);
                trail.pop();
            }
        } else if node.is_list() {
            for (index, member) in node.items().enumerate() {
                trail.push((node, Turn::Index(index)));
                visit(member, trail, found);
                trail.pop();
            }
        }
    }
    visit(root, &mut Vec::new(), found);
}

impl<'a> Mention<'_, 'a> {
    pub fn address(&self) -> Address {
        let steps = self.trail.iter().map(|(_, turn)| match *turn {
            Turn::Key(key) => key.into(),
            Turn::Index(index) => index.into(),
        });
        Address { file: self.node.text().name().clone(), pointer: Pointer(steps.collect()) }
    }

    /// The objects that hold it, from the nearest outward, each with the key that leads to it.
    pub fn holders(&self) -> impl Iterator<Item = (Node<'a>, &'a str)> + Clone {
        self.trail.iter().rev().filter_map(|(node, turn)| match *turn {
            Turn::Key(key) => Some((*node, key)),
            Turn::Index(_) => None,
        })
    }

    /// Whether the keys that lead here end as `place` says, such as `"resist|immune/except"`. List indexes do not
    /// count. `*` is any one key, `|` separates alternatives, and a leading `/` is the root. A key is at a place that
    /// ends in `#`, which stands for that key.
    pub fn is_at(&self, place: &str) -> bool {
        let mut keys = self.holders().map(|(_, key)| key);
        let mut fits = |step: &str| match (step, keys.next()) {
            ("", key) => key.is_none(),
            ("*" | "#", key) => key.is_some(),
            (_, key) => step.split('|').any(|wanted| key == Some(wanted)),
        };
        self.is_key == place.ends_with('#') && place.rsplit('/').all(&mut fits)
    }

    /// `shape` is that of the root.
    pub fn meaning<'s>(&self, mut shape: &'s Shape) -> Meaning<'s> {
        for (depth, (container, turn)) in self.trail.iter().enumerate() {
            let (outer, is_this_key) = (shape.resolve(*container), self.is_key && depth + 1 == self.trail.len());
            shape = match (&outer.ty, *turn) {
                (Type::Map { key, .. }, Turn::Key(_)) if is_this_key => return Meaning::Text(key),
                (Type::Map { value: inner, .. }, Turn::Key(_)) | (Type::List { item: inner, .. }, Turn::Index(_)) => {
                    inner
                }
                (Type::Tuple(keys), Turn::Index(index)) if index < keys.len() => &keys[index].shape,
                (_, Turn::Key(name)) => match outer.known_keys(*container).and_then(|object| object.key(name)) {
                    Some(key) => &key.shape,
                    None => return Meaning::Unknown,
                },
                (_, Turn::Index(_)) => return Meaning::Unknown,
            };
        }
        match &shape.resolve(self.node).ty {
            _ if self.is_key => Meaning::Fixed,
            Type::Text(rule) => Meaning::Text(rule),
            Type::Choice(_) => Meaning::Fixed,
            _ => Meaning::Unknown,
        }
    }
}

/// What a format says of a value that [`removals`] may have to take something out of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hold {
    /// It goes only if its shape no longer holds.
    Usual,
    /// Like `Usual`, and it says something even when it is empty.
    MayBeEmpty,
    /// It would mean something else without any part, so it goes whole.
    Whole,
    /// It never goes.
    Keep,
}

#[derive(Debug, Default)]
pub struct Removals {
    /// From last to first, so that each is still at its address when its turn comes.
    pub removed: Vec<Address>,
    /// The values that could not be taken out.
    pub left: Vec<Address>,
}

/// What must go for these values to go: each takes along the smallest value that is nothing without it.
///
/// `can_lose` says whether an object is whole without a key that its shape does not describe.
pub fn removals(
    format: &dyn Schema,
    document: &Document,
    values: impl IntoIterator<Item = Address>,
    hold: impl Fn(Option<&Shape>, Node<'_>) -> Hold,
    can_lose: impl Fn(&Address, &str) -> bool,
) -> Removals {
    // By container, the deepest last: the members that go, and the values for whose sake they do.
    let mut pending: BTreeMap<(usize, Address), BTreeMap<Step, Vec<Address>>> = BTreeMap::new();
    let queue = |pending: &mut BTreeMap<_, BTreeMap<_, Vec<_>>>, member: &Address, causes: Vec<Address>| {
        if let Some((container, step)) = member.parent().zip(member.last()) {
            pending
                .entry((member.steps().len(), container))
                .or_default()
                .entry(step.clone())
                .or_default()
                .extend(causes);
        }
    };
    values.into_iter().for_each(|value| queue(&mut pending, &value, vec![value.clone()]));
    let mut result = Removals::default();
    while let Some(((_, container), members)) = pending.pop_last() {
        let node = document.node(&container);
        let shape = format.locate(document, &container).map(|Located { shape, .. }| shape.resolve(node));
        let hold = if container.steps().is_empty() { Hold::Keep } else { hold(shape, node) };
        let least = usize::from(hold != Hold::MayBeEmpty);
        if hold != Hold::Whole && survives(shape, node, &members, least, |key| can_lose(&container, key)) {
            result.removed.extend(members.into_keys().map(|step| container.child(step)));
        } else if hold == Hold::Keep {
            // It stays without those that it can spare.
            for (step, causes) in members {
                let alone = BTreeMap::from([(step.clone(), Vec::new())]);
                if node.is_object() && survives(shape, node, &alone, least, |key| can_lose(&container, key)) {
                    result.removed.push(container.child(step));
                } else {
                    result.left.extend(causes);
                }
            }
        } else {
            queue(&mut pending, &container, members.into_values().flatten().collect());
        }
    }
    result.removed.sort();
    result.removed.dedup_by(|inner, outer| outer.contains(inner));
    result.removed.reverse();
    result
}

/// Whether a container keeps its shape, and at least `least` members, without some.
fn survives(
    shape: Option<&Shape>,
    node: Node<'_>,
    going: &BTreeMap<Step, Vec<Address>>,
    least: usize,
    can_lose: impl Fn(&str) -> bool,
) -> bool {
    let remaining = node.len().saturating_sub(going.len());
    let mut keys = going.keys().map(Step::to_string);
    let object = match shape.map(|shape| (&shape.ty, shape.known_keys(node))) {
        Some((Type::List { min, .. } | Type::Map { min, .. }, _)) => return remaining >= least.max(*min),
        Some((_, Some(object))) => object,
        _ => return remaining > 0 && (node.is_list() || keys.all(|key| can_lose(&key))),
    };
    let goes = |name: &str| going.contains_key(&Step::from(name));
    let stays = |group: &super::OneOf| node.members().any(|(name, _)| group.includes(name) && !goes(name));
    let is_spare = |name: String| object.key(&name).map_or_else(|| can_lose(&name), |key| key.need != Need::Required);
    keys.all(is_spare) && object.one_of.iter().all(stays) && remaining >= least
}
