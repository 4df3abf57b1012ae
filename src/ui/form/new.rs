//! New values: what they start as, the parents they need, and an id that follows the label.

use serde_json::Value;

use super::{Field, Form};
use crate::{
    document::{Address, Change, Node},
    shape::{Shape, Type, words},
    ui::cx::Cx,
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
    /// When `field` is the label of a new thing, the change that keeps its id in step.
    pub(super) fn id_following_label(&mut self, field: &Field<'_>, label: &str) -> Option<Change> {
        let thing = field.address.parent().filter(|_| field.key.is_some_and(|key| key.name == "label"))?;
        let (handle, fresh) = (self.cx.navigation.selection().handle, self.cx.memory.get::<Fresh>());
        (fresh.handle == Some(handle) && fresh.things.contains(&thing)).then_some(())?;
        let id = Field::at(self.cx, &thing.child("id"))?;
        let list = self.cx.document.node(&thing.parent()?);
        Some(Change::set(id.address, free_id(self.cx, id.shape, list, label, id.node.str())))
    }
}

/// An id of that shape made from a label, which no member of the list has and nothing of its kind. `own` counts as free.
pub fn free_id(cx: &Cx<'_>, shape: &Shape, list: Node<'_>, label: &str, own: Option<&str>) -> String {
    let Type::Text(rule) = &shape.ty else { return String::new() };
    let siblings: rustc_hash::FxHashSet<&str> = list.items().filter_map(|member| member.get("id").str()).collect();
    let is_declared = |id: &str| rule.declares.is_some_and(|kind| cx.report.names.find(kind, id).is_some());
    let is_taken = |id: &str| own != Some(id) && (siblings.contains(id) || is_declared(id));
    let joint = if rule.allows("a_b") { '_' } else { '-' };
    words::id_from_label(label, joint, rule.declares.map_or("new", |kind| kind.id), is_taken)
}

/// What a field starts as: its blank value, with an id and a label wherever one is needed.
pub fn fresh(cx: &Cx<'_>, field: &Field<'_>) -> Value {
    let names = &cx.report.names;
    let mut value = field.key.map_or_else(|| field.shape.blank(names), |key| key.blank(names));
    let list = field.address.parent().map_or(field.node, |list| cx.document.node(&list));
    name_blanks(cx, field.shape, &mut value, list, &field.name);
    value
}

pub(super) fn name_blanks(cx: &Cx<'_>, shape: &Shape, value: &mut Value, list: Node<'_>, label: &str) {
    let object = match (&shape.ty, &mut *value) {
        (Type::List { item, .. }, Value::Array(members)) => {
            let is_several = members.len() > 1;
            for (index, member) in members.iter_mut().enumerate() {
                let label = if is_several { format!("{} {}", singular(label), index + 1) } else { singular(label) };
                name_blanks(cx, item, member, list.absent(), &label);
            }
            return;
        }
        (Type::Either(alternatives), _) => return name_blanks(cx, &alternatives[0].1, value, list, label),
        (Type::Recursive(shape), _) => return name_blanks(cx, shape(), value, list, label),
        (Type::Object(object), _) => object,
        (Type::Tagged { variants, .. }, _) => &variants[0].object,
        _ => return,
    };
    for key in &object.keys {
        let Some(member) = value.get_mut(key.name) else { continue };
        match (key.name, &key.shape.ty) {
            ("id", Type::Text(rule)) if rule.names.is_none() => {
                *member = free_id(cx, &key.shape, list, label, None).into()
            }
            ("label" | "name", Type::Text(rule))
                if rule.allows(label) && *member == key.shape.blank(&cx.report.names) =>
            {
                *member = label.into()
            }
            _ => name_blanks(cx, &key.shape, member, list.absent(), key.label),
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

/// Copies a list member to just after itself, with a label and an id of its own.
pub fn duplicate(cx: &Cx<'_>, list: &Address, index: usize) -> Vec<Change> {
    let (from, to) = (list.child(index), list.child(index + 1));
    let original = cx.document.node(&from);
    let mut changes = vec![Change::Copy { from: from.clone(), to: to.clone() }];
    let id =
        Field::at(cx, &from.child("id")).filter(|id| matches!(&id.shape.ty, Type::Text(rule) if rule.names.is_none()));
    if let Some((id, old)) = id.zip(original.get("id").str()) {
        changes.push(Change::set(
            to.child("id"),
            free_id(cx, id.shape, cx.document.node(list), &format!("{old} copy"), None),
        ));
        changes
            .extend(original.get("label").str().map(|label| Change::set(to.child("label"), format!("{label} copy"))));
    }
    changes
}
