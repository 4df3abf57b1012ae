//! New values: what they start as, the parents they need, and an id that follows the label.

use serde_json::Value;

use super::{Field, Form};
use crate::{
    document::{Address, Change},
    shape::{Shape, Type},
    ui::editor::cx::Cx,
};

/// The things made since the selection last changed, whose ids still follow their labels.
#[derive(Default)]
struct Fresh {
    handle: Option<u64>,
    things: Vec<Address>,
}

/// Call once the new thing, or the thing it is in, is selected.
pub fn mark_fresh(cx: &mut Cx<'_>, thing: Address) {
    let (handle, fresh) = (Some(cx.navigation.selection().handle), cx.memory.get::<Fresh>());
    if std::mem::replace(&mut fresh.handle, handle) != handle {
        fresh.things.clear();
    }
    fresh.things.push(thing);
}

pub fn forget_fresh(cx: &mut Cx<'_>) {
    cx.memory.get::<Fresh>().things.clear();
}

impl Form<'_, '_> {
    /// When `field` is the label of a thing whose id follows it, the changes that keep the id in step.
    pub(super) fn id_following_label(&mut self, field: &Field<'_>, label: &str) -> Vec<Change> {
        let Some(thing) = field.address.parent().filter(|_| field.key.is_some_and(|key| key.name == "label")) else {
            return Vec::new();
        };
        let (handle, fresh) = (self.cx.navigation.selection().handle, self.cx.memory.get::<Fresh>());
        if fresh.handle != Some(handle) || !fresh.things.contains(&thing) {
            return self.cx.format_ui.follow_label(self.cx, &thing, label);
        }
        let Some((id, list)) = Field::at(self.cx, &thing.child("id")).zip(thing.parent()) else { return Vec::new() };
        vec![Change::set(id.address, self.cx.draft().free_id(&list, label, id.node.str()))]
    }
}

/// What a field starts as: its blank value, with an id and a label wherever one is needed.
pub fn fresh(cx: &Cx<'_>, field: &Field<'_>) -> Value {
    let names = &cx.report.names;
    let mut value = field.key.map_or_else(|| field.shape.blank(names), |key| key.blank(names));
    name_blanks(cx, field.shape, &mut value, &field.address, &field.name);
    value
}

/// Gives ids and labels to a blank value that is to go at an address.
pub(super) fn name_blanks(cx: &Cx<'_>, shape: &Shape, value: &mut Value, at: &Address, label: &str) {
    let object = match (&shape.ty, &mut *value) {
        (Type::List { item, .. }, Value::Array(members)) => {
            let is_several = members.len() > 1;
            for (index, member) in members.iter_mut().enumerate() {
                let label = if is_several { format!("{} {}", singular(label), index + 1) } else { singular(label) };
                name_blanks(cx, item, member, &at.child(index), &label);
            }
            return;
        }
        (Type::Either(alternatives), _) => return name_blanks(cx, &alternatives[0].1, value, at, label),
        (Type::Recursive(shape), _) => return name_blanks(cx, shape(), value, at, label),
        (Type::Object(object), _) => object,
        (Type::Tagged { variants, .. }, _) => &variants[0].object,
        _ => return,
    };
    for key in &object.keys {
        let Some(member) = value.get_mut(key.name) else { continue };
        match (key.name, &key.shape.ty) {
            ("id", Type::Text(rule)) if rule.names.is_none() => {
                *member = cx.draft().free_id_by(Some(rule), &at.parent().unwrap_or(at.clone()), label, None).into()
            }
            ("label" | "name", Type::Text(rule))
                if rule.allows(label) && *member == key.shape.blank(&cx.report.names) =>
            {
                *member = label.into()
            }
            _ => name_blanks(cx, &key.shape, member, &at.child(key.name), key.label),
        }
    }
}

/// What one member of a list with this label is called: "Price levels" gives "Price level".
pub fn singular(label: &str) -> String {
    match (label.strip_suffix("ies"), label.strip_suffix('s')) {
        (Some(stem), _) => format!("{stem}y"),
        (None, Some(stem)) if !stem.ends_with('s') => stem.to_owned(),
        _ => label.to_owned(),
    }
}

/// The changes that make the absent objects above an address, each with all that it requires.
pub(super) fn parents(cx: &Cx<'_>, address: &Address) -> Vec<Change> {
    let above = (1..address.steps().len()).map(|depth| address.prefix(depth));
    let absent = above.filter(|parent| !cx.document.node(parent).exists()).filter_map(|parent| Field::at(cx, &parent));
    let objects = absent.filter(|field| matches!(field.shape.ty, Type::Object(_)));
    objects.map(|field| Change::Set(field.address.clone(), fresh(cx, &field))).collect()
}

/// The change, after those that make the objects it needs.
pub fn with_parents(cx: &Cx<'_>, change: Change) -> Vec<Change> {
    let mut changes = change.address().map(|address| parents(cx, address)).unwrap_or_default();
    changes.push(change);
    changes
}
