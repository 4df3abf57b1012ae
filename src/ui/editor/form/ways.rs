//! The dropdowns that say which of its forms a value has, and which of several keys an object has.

use egui::{RichText, Ui};
use serde_json::Value;

use super::{Field, Form, fresh, packed::repacked, with_parents};
use crate::{
    document::{Change, Node},
    shape::{Key, Shape, Type, has_right_type},
    text::words::in_sentence,
    ui::kit::widgets::{Choice, dropdown, pick_value},
};

/// The alternatives of a value's shape, each with its label.
pub type Ways = &'static [(&'static str, Shape)];

/// An alternative, or one of its fixed values if it has only those.
#[derive(Clone)]
struct Way {
    label: &'static str,
    alternative: usize,
    value: Option<Value>,
}

fn all_ways(ways: Ways) -> Vec<Way> {
    let of_alternative = |(alternative, (label, shape)): (usize, &'static (&'static str, Shape))| match &shape.ty {
        Type::Choice(choices) => {
            let way = |(value, own): &'static (Value, String)| Way {
                label: if choices.len() == 1 { label } else { own.as_str() },
                alternative,
                value: Some(value.clone()),
            };
            choices.iter().map(way).collect()
        }
        _ => vec![Way { label, alternative, value: None }],
    };
    ways.iter().enumerate().flat_map(of_alternative).collect()
}

impl<'a> Field<'a> {
    /// With a dropdown for its other forms, if it has any.
    pub(super) fn with_ways(&self) -> Self {
        match &self.shape.ty {
            Type::Either(alternatives) => Self { ways: alternatives, ..self.clone() },
            _ => self.clone(),
        }
    }

    /// Whether the dropdown of its ways shows its value too, so that it needs no other control.
    pub(super) fn is_one_of_its_ways(&self) -> bool {
        !self.ways.is_empty() && matches!(self.resolved().ty, Type::Choice(_))
    }

    /// Whether this object already has one of some keys that exclude each other, `key` among them.
    pub fn has_rival_of(&self, key: &Key) -> bool {
        let Some(object) = self.shape.object(self.node) else { return false };
        let mut groups = object.one_of.iter().filter(|group| group.exclusive && group.includes(key.name));
        groups.any(|group| self.node.members().any(|(name, _)| group.includes(name)))
    }

    /// Where its object has exactly one of several keys, it can be swapped for another but not removed.
    #[must_use]
    pub fn among_rivals(mut self, parent: &Self) -> Self {
        let Some((object, own)) = parent.shape.object(parent.node).zip(self.key) else { return self };
        for group in object.one_of.iter().filter(|group| group.exclusive && group.includes(own.name)) {
            let keys =
                object.keys.iter().filter(|key| group.includes(key.name) && (key.name == own.name || !key.unlisted));
            if keys.clone().all(|key| key.name == own.name || !parent.node.has(key.name)) {
                (self.removal, self.rivals) = (None, keys.collect());
            }
        }
        self
    }
}

impl<'a> Form<'_, 'a> {
    pub(super) fn way_picker(&mut self, ui: &mut Ui, field: &Field<'a>) {
        let Some(whole) = Field::at(self.cx, &field.address).filter(|_| !field.ways.is_empty()) else { return };
        // The fields of a packed string stand in for the string itself.
        let (ways, node) = (all_ways(field.ways), if whole.node.exists() { whole.node } else { field.node });
        let alternative = whole.shape.alternative(node);
        let is_current = |way: &&Way| {
            way.alternative == alternative && way.value.as_ref().is_none_or(|value| *value == node.to_value())
        };
        let current = ways.iter().find(is_current);
        let is_value = field.is_one_of_its_ways();
        let name = if is_value { field.name.clone() } else { format!("{} is given as", field.name) };
        let text = current.map_or(RichText::new("Choose…").weak(), |way| RichText::new(way.label));
        let button = dropdown(ui, &name, text, "", 0.0);
        if is_value {
            self.claim(&button);
        }
        let choices = || ways.iter().map(|way| Choice::new(way.clone(), way.label, "")).collect();
        let Some(way) = pick_value(&button, choices) else { return };
        if is_current(&&way) {
            return;
        }
        let shape = &field.ways[way.alternative].1;
        let value = way.value.or_else(|| repacked(&field.ways[alternative].1, shape, node)).unwrap_or_else(|| {
            carried_over(node, shape, fresh(self.cx, &Field { shape, key: None, node: node.absent(), ..field.clone() }))
        });
        self.swap(field, way.label, with_parents(self.cx, Change::Set(field.address.clone(), value)));
        self.cx.reveal(field.address.clone());
    }

    pub(super) fn rival_picker(&mut self, ui: &mut Ui, field: &Field<'a>) {
        let Some((own, object)) = field.key.zip(field.address.parent()).filter(|_| field.rivals.len() > 1) else {
            return;
        };
        let button = dropdown(ui, &format!("Instead of {}", field.name), own.label, "", 0.0).on_hover_text(own.help);
        let choices = || field.rivals.iter().map(|key| Choice::new(*key, key.label, "").help(key.help)).collect();
        if let Some(key) = pick_value(&button, choices)
            && key.name != own.name
        {
            let rival = Field::new(&key.shape, Some(key), field.node.absent(), object.child(key.name));
            let value = fresh(self.cx, &rival);
            self.swap(
                field,
                key.label,
                vec![Change::Set(rival.address.clone(), value), Change::Remove(field.address.clone())],
            );
            self.cx.reveal(rival.address);
        }
    }

    fn swap(&mut self, old: &Field<'_>, label: &str, mut changes: Vec<Change>) {
        changes.extend(self.cx.format_ui.leftovers(self.cx, &old.address));
        self.cx.edit(format!("Use {}", in_sentence(label)), changes);
    }
}

/// A single value and an object that begins with such a value keep it as one becomes the other.
fn carried_over(old: Node<'_>, shape: &Shape, mut new: Value) -> Value {
    let is_single = |node: &Node<'_>| node.num().is_some() || node.str().is_some();
    let first_key = shape.keys().next().filter(|key| new.get(key.name).is_some());
    if let Some(key) = first_key.filter(|key| is_single(&old) && has_right_type(&key.shape, old)) {
        new[key.name] = old.to_value();
    }
    let inner = old.members().map(|(_, member)| member).next().filter(is_single);
    inner.filter(|inner| has_right_type(shape, *inner)).map_or(new, Node::to_value)
}
