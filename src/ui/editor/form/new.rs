//! New values: what they start as, the parents they need, and an id that follows the label.

use serde_json::Value;

use super::{Field, Form};
use crate::{
    document::{Address, Change, Node, Step},
    shape::{Need, Shape, TextRule, Type},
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

/// Marks every thing that a new value is or holds.
pub fn mark_fresh_within(cx: &mut Cx<'_>, value: &Address) {
    for thing in parts(cx.document.node(value)).into_iter().filter(|part| part.has("id")) {
        mark_fresh(cx, thing.address());
    }
}

/// Once the queued edits are made, takes the author to the first thing to do in a new value: its name, a name that
/// is still to be picked, or else its first key.
pub fn start_on(cx: &mut Cx<'_>, value: Address) {
    cx.then(move |cx| {
        mark_fresh_within(cx, &value);
        let node = cx.document.node(&value);
        let named = [node, node.nth(0)].into_iter().filter(|thing| thing.has("id") || thing.is_same(node));
        let name = named.flat_map(|thing| [thing.get("label"), thing.get("name")]).find(|name| name.exists());
        let unpicked = || parts(node).into_iter().find(|part| part.str() == Some(""));
        let first = node.members().map(|(_, member)| member).next().filter(|first| !first.is_object());
        cx.navigation.reveal = Some(name.or_else(unpicked).or(first).map_or(value, |first| first.address()));
    });
}

/// A value and all that is inside it, the outermost first.
fn parts(value: Node<'_>) -> Vec<Node<'_>> {
    let (mut parts, mut next) = (vec![value], 0);
    while let Some(node) = parts.get(next).copied() {
        parts.extend(node.items().chain(node.members().map(|(_, member)| member)));
        next += 1;
    }
    parts
}

pub fn forget_fresh(cx: &mut Cx<'_>) {
    cx.memory.get::<Fresh>().things.clear();
}

impl Form<'_, '_> {
    /// When `field` is the label of a thing whose id follows it, the changes that keep the id in step.
    pub(super) fn id_following_label(&mut self, field: &Field<'_>, label: &str) -> Vec<Change> {
        let is_label = field.key.is_some_and(|key| matches!(key.name, "label" | "name"));
        let Some(thing) = field.address.parent().filter(|_| is_label) else { return Vec::new() };
        let (handle, fresh) = (self.cx.navigation.selection().handle, self.cx.memory.get::<Fresh>());
        if fresh.handle != Some(handle) || !fresh.things.contains(&thing) {
            return self.cx.format_ui.follow_label(self.cx, &thing, label);
        }
        // An `id` that names another thing says what this one is about.
        let is_own = |id: &Field<'_>| matches!(&id.shape.ty, Type::Text(rule) if rule.names.is_none());
        let id = Field::at(self.cx, &thing.child("id")).filter(is_own);
        let Some((id, list)) = id.zip(thing.parent()) else { return Vec::new() };
        vec![Change::set(id.address, self.cx.draft().free_id(&list, label, id.node.str()))]
    }
}

/// What a field starts as: its blank value with the ids and labels that it needs, as the format would have it.
pub fn fresh(cx: &Cx<'_>, field: &Field<'_>) -> Value {
    let names = &cx.report.names;
    let mut value = field.key.map_or_else(|| field.shape.blank(names), |key| key.blank(names));
    name_blanks(cx, field.shape, &mut value, &field.address, &field.name);
    name_something_else(cx, field, &mut value);
    cx.format_ui.improve_new(cx, field, &mut value);
    value
}

/// A new member of a list is about the first thing that no other member is about. With none left, it asks.
fn name_something_else(cx: &Cx<'_>, member: &Field<'_>, value: &mut Value) {
    let Some(list) = member.address.parent().map(|list| cx.document.node(&list)) else { return };
    let shape = member.shape.resolve(member.node.absent());
    let key = shape.keys().find(|key| value.get(key.name).is_some());
    let Type::Text(TextRule { names: Some(naming), .. }) = &key.map_or(shape, |key| &key.shape).ty else { return };
    let taken: Vec<&str> =
        list.items().filter_map(|other| key.map_or(other, |key| other.get(key.name)).str()).collect();
    let mut declared = naming.kinds.iter().flat_map(|kind| cx.report.names.all(kind));
    if taken.is_empty() {
        return;
    }
    let free = declared.find(|thing| !taken.contains(&thing.id.as_str())).map_or("", |thing| &thing.id);
    match key {
        Some(key) => value[key.name] = free.into(),
        None => *value = free.into(),
    }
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
    let start = |field: Field<'_>| {
        let mut value = fresh(cx, &field);
        drop_stand_ins(field.shape, &address.steps()[field.address.steps().len()..], &mut value);
        Change::Set(field.address, value)
    };
    objects.map(start).collect()
}

/// A new object that needs one of some keys starts with the first. It does without when the way leads to one of them.
fn drop_stand_ins(shape: &Shape, way: &[Step], value: &mut Value) {
    let (Type::Object(object), Step::Key(next), Value::Object(members)) = (&shape.ty, &way[0], value) else { return };
    let enters_list = way.iter().any(|step| matches!(step, Step::Index(_)));
    for group in object.one_of.iter().filter(|group| group.includes(next) && !enters_list) {
        let is_stand_in = |name: &str| object.key(name).is_some_and(|key| key.need == Need::Optional && !key.usual);
        members.retain(|name, _| !group.includes(name) || !is_stand_in(name));
    }
}

/// The change, after those that make the objects it needs.
pub fn with_parents(cx: &Cx<'_>, change: Change) -> Vec<Change> {
    let mut changes = change.address().map(|address| parents(cx, address)).unwrap_or_default();
    changes.push(change);
    changes
}
