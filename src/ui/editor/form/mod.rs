//! A form for any value, drawn from its shape. Drawing never changes the document; it queues changes.

mod completion;
mod focus;
mod group;
mod id;
mod list;
mod map;
mod name;
mod new;
mod new_thing;
mod object;
mod packed;
mod row;
mod scalar;
mod summary;
mod table;
mod typed_box;
mod ways;

use std::sync::LazyLock;

use egui::{Id, Popup, Response, Ui};
use serde_json::Value;

pub use completion::Completion;
pub use focus::follow_focus;
pub use id::{commit_pending_id, follow_pending_id, pending_id_field};
pub use name::declared_at;
pub use new::{forget_fresh, fresh, mark_fresh, mark_fresh_within, singular, start_on, with_parents};
pub use new_thing::NewThing;
pub use object::{Keys, PART};
pub use row::TOOLS;
pub use scalar::SHORT_BOX;
pub use summary::{label_of, summary, title};
pub use table::{Computed, Table, is_flat};
pub use typed_box::{BoxLook, Reading};

use super::cx::Cx;
use crate::{
    document::{Address, Change, Node, Step},
    shape::{Key, Need, Shape, Type, build, has_right_type},
    text::words::in_sentence,
};

/// More rows or buttons for a page or a table. It is given the thing that is shown.
pub type Extra = for<'a> fn(&mut Form<'_, 'a>, &mut Ui, &Field<'a>);

/// One value to edit. It may be absent.
#[derive(Clone)]
pub struct Field<'a> {
    /// As the table gives it, alternatives unresolved.
    pub shape: &'static Shape,
    pub key: Option<&'static Key>,
    pub node: Node<'a>,
    pub address: Address,
    /// What a screen reader calls it.
    pub name: String,
    /// What is written beside it; often its name.
    pub label: String,
    /// What its box shows while it is empty, if not what its key suggests.
    pub hint: Option<&'static str>,
    /// What takes it away, when it may go.
    pub removal: Option<Change>,
    /// The forms that it can take, where a dropdown is to offer them.
    pub ways: ways::Ways,
    /// The keys of which its object has one, its own among them, where a dropdown is to offer them.
    pub rivals: Vec<&'static Key>,
}

impl<'a> Field<'a> {
    /// The field at an address, if the format describes one there.
    pub fn at(cx: &Cx<'a>, address: &Address) -> Option<Self> {
        let located = cx.format.locate(cx.document, address)?;
        Some(Self::new(located.shape, located.key, cx.document.node(address), address.clone()))
    }

    pub fn new(shape: &'static Shape, key: Option<&'static Key>, node: Node<'a>, address: Address) -> Self {
        let label = key.map_or("", |key| key.label).to_owned();
        let removal =
            key.filter(|key| key.need == Need::Optional && node.exists()).map(|_| Change::Remove(address.clone()));
        Self {
            shape,
            key,
            node,
            address,
            name: label.clone(),
            label,
            hint: None,
            removal,
            ways: &[],
            rivals: Vec::new(),
        }
    }

    /// The field of one key of this object, under the spelling that the file has.
    pub fn child(&self, key: &'static Key) -> Self {
        let any_case = self.shape.object(self.node).is_some_and(|object| object.any_case);
        let written =
            self.node.members().map(|(name, _)| name).find(|name| any_case && name.eq_ignore_ascii_case(key.name));
        let name = written.unwrap_or(key.name);
        Self::new(&key.shape, Some(key), self.node.get(name), self.address.child(name))
    }

    /// Like [`child`](Self::child), by the key's name.
    pub fn get(&self, name: &str) -> Option<Self> {
        Some(self.child(self.shape.object(self.node)?.key(name)?))
    }

    fn member(&self, shape: &'static Shape, step: Step) -> Self {
        Self::new(shape, None, self.node.step(&step), self.address.child(step))
    }

    /// The field of a key that this object has and its shape does not know.
    pub fn unknown_key(&self, name: &str) -> Self {
        static ANYTHING: LazyLock<Shape> = LazyLock::new(build::anything);
        let field = self.member(&ANYTHING, name.into()).named(name);
        Self { removal: Some(Change::Remove(field.address.clone())), ..field }
    }

    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { label: name.clone(), name, ..self }
    }

    /// One of several controls in this field's row. Its own label shows as a hint and a tooltip.
    pub fn part(&self, part: Self) -> Self {
        Self { name: format!("{} {}", self.name, in_sentence(&part.name)), ..part }
    }

    pub fn resolved(&self) -> &'static Shape {
        self.shape.resolve(self.node)
    }

    /// Whether it is there with a type that its shape cannot take.
    pub fn has_wrong_type(&self) -> bool {
        self.node.exists() && !has_right_type(self.shape, self.node)
    }

    fn is_optional(&self) -> bool {
        self.key.is_some_and(|key| key.need == Need::Optional)
    }

    fn is_switch(&self) -> bool {
        matches!(self.resolved().ty, Type::Bool) || self.resolved().only_value().is_some_and(Value::is_boolean)
    }

    /// Whether a key of this object decides which other keys it has.
    fn is_tag(&self, key: &Key) -> bool {
        matches!(self.resolved().ty, Type::Tagged { tag, .. } if tag == key.name)
    }

    /// Whether it is one control, and so fits in a row.
    pub fn is_scalar(&self) -> bool {
        is_scalar(self.resolved())
    }
}

fn is_scalar(shape: &Shape) -> bool {
    matches!(shape.ty, Type::Bool | Type::Number(_) | Type::Text(_) | Type::Choice(_))
}

pub struct Form<'f, 'a> {
    pub cx: &'f mut Cx<'a>,
    /// Widget ids are made from this and the steps below `depth`, so they survive the thing's moving.
    id: Id,
    depth: usize,
    /// Where the value column starts. Nested rows share it.
    split: f32,
    /// The next control drawn takes the focus.
    pub wants_focus: bool,
}

impl<'f, 'a> Form<'f, 'a> {
    /// A form for the value at `root`, as wide as the room in `ui`.
    pub fn new(ui: &Ui, cx: &'f mut Cx<'a>, id: Id, root: &Address) -> Self {
        let split = ui.cursor().left() + (ui.available_width() * 0.34).clamp(110.0, 210.0);
        Self { cx, id, depth: root.steps().len(), split, wants_focus: false }
    }

    /// Draws the keys of an object one under another, with no heading; anything else as a single field.
    pub fn page(&mut self, ui: &mut Ui, field: &Field<'a>, keys: Keys) {
        if self.unpacked(ui, field, |form, ui, fields| form.page(ui, fields, keys)) {
            return;
        } else if field.shape.object(field.node).is_none() {
            return self.field(ui, field);
        }
        self.problems(ui, self.cx.report.at(&field.address));
        if !self.cx.format_ui.page(self, ui, field) {
            self.keys_and_offers(ui, field, keys, |key| key.everyday);
        }
    }

    /// Draws one field: a row, or a group of rows.
    pub fn field(&mut self, ui: &mut Ui, field: &Field<'a>) {
        let reads_as_text = || {
            matches!(field.shape.ty, Type::Text(_))
                && field.node.as_text().is_some()
                && self.cx.format_ui.reads_numbers_as_text()
        };
        // A key with nothing after it counts as absent.
        if field.node.exists() && !field.node.filled().exists() {
            return self.field(ui, &Field { node: field.node.absent(), ..field.clone() });
        } else if field.has_wrong_type() && !reads_as_text() {
            return self.wrong_type_row(ui, field);
        }
        if scalar::number_or_text(field.shape).is_some() {
            return self.row(ui, field, |form, ui| form.control(ui, field, SHORT_BOX));
        }
        let field = &field.with_ways();
        if self.cx.format_ui.field(self, ui, field)
            || self.unpacked(ui, field, |form, ui, fields| form.field(ui, fields))
        {
            return;
        }
        match &field.resolved().ty {
            _ if field.is_one_of_its_ways() => self.row(ui, field, |_, _| {}),
            _ if field.is_scalar() => self.row(ui, field, |form, ui| form.control(ui, field, f32::INFINITY)),
            Type::List { item, .. } => self.list(ui, field, item),
            _ if !field.node.exists() => self.row(ui, field, |form, ui| form.add_button(ui, field)),
            Type::Map { key, value, .. } => self.map(ui, field, key, value),
            Type::Tuple(keys) => self.tuple(ui, field, keys),
            Type::Object(_) | Type::Tagged { .. } => self.object(ui, field),
            _ => self.row(ui, field, |form, ui| form.source_link(ui, field)),
        }
    }

    pub fn id_of(&self, field: &Field<'_>) -> Id {
        focus::widget_id(self.id, self.depth, &field.address)
    }

    /// Gives a control the focus if its row was just revealed.
    pub fn claim(&mut self, response: &Response) {
        if std::mem::take(&mut self.wants_focus) {
            response.request_focus();
        }
    }

    /// Like [`claim`](Self::claim), for the button of a list. The list opens too if nothing is picked yet.
    pub fn claim_picker(&mut self, button: &Response, is_unpicked: bool) {
        if self.wants_focus && is_unpicked {
            Popup::open_id(&button.ctx, Popup::default_response_id(button));
        }
        self.claim(button);
    }

    fn setting(&self, field: &Field<'_>, value: impl Into<Value>) -> Vec<Change> {
        with_parents(self.cx, Change::set(field.address.clone(), value))
    }

    pub fn set(&mut self, field: &Field<'_>, value: impl Into<Value>) {
        self.cx.edit(format!("Change {}", in_sentence(&field.name)), self.setting(field, value));
    }

    /// Sets a value as part of a run of typing.
    fn type_in(&mut self, field: &Field<'_>, changes: Vec<Change>) {
        self.cx.edit_in(self.id_of(field), format!("Change {}", in_sentence(&field.name)), changes);
    }

    fn remove(&mut self, field: &Field<'_>) {
        if self.cx.format_ui.delete(self.cx, &field.address) {
            return;
        }
        self.cx.edit(format!("Remove {}", in_sentence(&field.name)), self.taking_away(field));
    }

    /// A field's own removal, which may be that of its list, and what must go with it.
    fn taking_away(&self, field: &Field<'_>) -> Vec<Change> {
        let gone = field.removal.as_ref().and_then(Change::address).unwrap_or(&field.address);
        field.removal.clone().into_iter().chain(self.cx.format_ui.leftovers(self.cx, gone)).collect()
    }
}

/// The changes that remove a value, and whatever was there only for its sake.
pub fn removal(cx: &Cx<'_>, address: &Address) -> Vec<Change> {
    [Change::Remove(address.clone())].into_iter().chain(cx.format_ui.leftovers(cx, address)).collect()
}
