//! The keys of an object: those that are set, and the ways to add the others.

use egui::Ui;

use super::{Field, Form, is_scalar};
use crate::{
    document::Change,
    shape::{Key, Need, Object, Type, has_right_type},
    text::words::{counted, in_sentence},
    ui::{
        editor::cx::Cx,
        kit::{
            theme::GAP,
            widgets::{Choice, Icon, pick_value, quiet_button},
        },
    },
};

/// With no more absent keys than this, each gets a button of its own under a page.
const FEW: usize = 4;
/// The width of a box that shares its row.
pub const PART: f32 = 84.0;

/// Which keys of an object a form shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keys {
    /// These, in this order, set or not.
    Only(&'static [&'static str]),
    /// All that are set but these, and a way to add the rest.
    Except(&'static [&'static str]),
}

impl Keys {
    pub const ALL: Self = Self::Except(&[]);

    fn includes(self, name: &str) -> bool {
        match self {
            Self::Only(names) => names.contains(&name),
            Self::Except(names) => !names.contains(&name),
        }
    }
}

impl<'a> Form<'_, 'a> {
    pub fn object(&mut self, ui: &mut Ui, field: &Field<'a>) {
        match field.shape.object(field.node) {
            Some(object) if is_pair(object, field) => self.inline(ui, field),
            _ => {
                self.object_group(ui, field, true);
            }
        }
    }

    pub(super) fn object_group(&mut self, ui: &mut Ui, field: &Field<'a>, starts_open: bool) -> egui::Response {
        let adder = |form: &mut Self, ui: &mut Ui| {
            let absent = form.absent_keys(field, Keys::ALL);
            if !absent.is_empty() {
                form.add_property(ui, &field.name, &absent);
            }
        };
        self.group_with(ui, field, starts_open, adder, |form, ui| form.keys(ui, field, Keys::ALL))
    }

    /// Whether a key gets a row: it is set, must be, has a problem, or is a number or a switched-on default that authors often change.
    pub(super) fn is_shown(&self, child: &Field<'_>, key: &Key) -> bool {
        let is_usual =
            key.everyday && key.default.as_ref().is_some_and(|default| default.is_number() || *default == true);
        child.node.exists()
            || key.need == Need::Required
            || is_usual
            || !self.cx.report.under(&child.address).is_empty()
    }

    /// Like [`is_shown`](Self::is_shown). A box that several keys share is always there.
    fn has_row(&self, object: &Field<'a>, key: &'static Key, in_one_box: &[&str]) -> bool {
        in_one_box.contains(&key.name) || self.is_shown(&object.child(key), key)
    }

    pub fn keys(&mut self, ui: &mut Ui, field: &Field<'a>, keys: Keys) {
        let Some(object) = field.shape.object(field.node) else { return self.tag_alone(ui, field) };
        let ordered: Vec<&'static Key> = match keys {
            Keys::Only(names) => names.iter().filter_map(|name| object.key(name)).collect(),
            Keys::Except(_) => name_first(object).filter(|key| keys.includes(key.name)).collect(),
        };
        let in_one_box = self.cx.format_ui.keys_in_one_box(field);
        for key in ordered.into_iter().filter(|key| !in_one_box.iter().skip(1).any(|name| *name == key.name)) {
            if matches!(keys, Keys::Only(_)) || self.has_row(field, key, in_one_box) {
                self.key(ui, field, field.child(key));
            }
        }
        if matches!(keys, Keys::Except(_)) {
            self.unknown_keys(ui, field, object);
        }
    }

    /// The [keys](Self::keys) of an object, and under them the [ways to add](Self::add_buttons) the others.
    pub fn keys_and_offers(&mut self, ui: &mut Ui, field: &Field<'a>, keys: Keys, usual: impl Fn(&Key) -> bool) {
        self.keys(ui, field, keys);
        self.add_buttons(ui, std::slice::from_ref(field), keys, usual);
    }

    /// Draws one key of `parent`, with what its place among the others allows.
    pub fn key(&mut self, ui: &mut Ui, parent: &Field<'a>, child: Field<'a>) {
        match child.key {
            Some(key) if parent.is_tag(key) => self.tag(ui, parent, &child),
            _ => self.field(ui, &child.among_rivals(parent)),
        }
    }

    /// Keys that the shape does not know. They are kept; a closed object shows each with its problem.
    pub(super) fn unknown_keys(&mut self, ui: &mut Ui, field: &Field<'a>, object: &Object) {
        let mut kept = Vec::new();
        for (name, _) in field.node.members().filter(|(name, _)| object.key(name).is_none()) {
            let unknown = field.unknown_key(name);
            if self.cx.report.under(&unknown.address).is_empty() {
                kept.push(unknown.address);
            } else {
                self.field(ui, &unknown);
            }
        }
        if let Some(first) = kept.first() {
            let names = crate::text::words::listed(kept.iter().filter_map(|address| address.last()), "and");
            let button = quiet_button(ui, Icon::Code, &format!("{} kept as written", counted(kept.len(), "more key")));
            if button.on_hover_text(format!("Edit in Source: {names}")).clicked() {
                self.cx.go_to_source(first.clone());
            }
        }
    }

    pub(super) fn absent_keys(&self, field: &Field<'a>, keys: Keys) -> Vec<Field<'a>> {
        let Some(object) = field.shape.object(field.node).filter(|_| matches!(keys, Keys::Except(_))) else {
            return Vec::new();
        };
        let offered =
            object.keys.iter().filter(|key| !key.unlisted && keys.includes(key.name) && !field.has_rival_of(key));
        let in_one_box = self.cx.format_ui.keys_in_one_box(field);
        let offered = offered.filter(|key| self.cx.format_ui.is_offered(self.cx, &field.address, key));
        offered.filter(|key| !self.has_row(field, key, in_one_box)).map(|key| field.child(key)).collect()
    }

    /// Under a page: a button for each `usual` key of these objects that is not set, and a list of all of them.
    pub fn add_buttons(&mut self, ui: &mut Ui, objects: &[Field<'a>], keys: Keys, usual: impl Fn(&Key) -> bool) {
        let absent: Vec<Field<'a>> = objects.iter().flat_map(|field| self.absent_keys(field, keys)).collect();
        self.offer(ui, &absent, usual);
    }

    pub(super) fn offer(&mut self, ui: &mut Ui, absent: &[Field<'a>], usual: impl Fn(&Key) -> bool) {
        if absent.is_empty() {
            return;
        }
        let is_quick = |field: &&Field<'_>| absent.len() <= FEW || field.key.is_some_and(&usual);
        let quick: Vec<&Field<'a>> = absent.iter().filter(is_quick).collect();
        ui.add_space(GAP);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(0.0, 0.0);
            for field in &quick {
                let button = quiet_button(ui, Icon::Plus, &field.name).accessible_name(format!("Add {}", field.name));
                if button.on_hover_text(field.key.map_or("", |key| key.help)).clicked() {
                    self.add(field);
                }
            }
            if quick.len() < absent.len() {
                self.add_property(ui, "", absent);
            }
        });
    }

    fn add_property(&mut self, ui: &mut Ui, owner: &str, absent: &[Field<'a>]) {
        let name = if owner.is_empty() { "Add property".to_owned() } else { format!("Add property to {owner}") };
        let button = quiet_button(ui, if owner.is_empty() { Icon::ListPlus } else { Icon::Plus }, "Add property")
            .accessible_name(name);
        let choices = || {
            let choice = |(index, (label, field)): (usize, (String, Field<'_>))| {
                field.key.map(|key| Choice::new(index, label, key.name).help(key.help))
            };
            offers(self.cx, absent).into_iter().enumerate().filter_map(choice).collect()
        };
        if let Some(index) = pick_value(&button, choices)
            && let Some((_, field)) = offers(self.cx, absent).get(index)
        {
            self.add(field);
        }
    }

    /// All the keys of a small object side by side in one row.
    pub fn inline(&mut self, ui: &mut Ui, field: &Field<'a>) {
        self.row(ui, field, |form, ui| form.inline_controls(ui, field));
    }

    pub fn inline_controls(&mut self, ui: &mut Ui, field: &Field<'a>) {
        for key in field.shape.object(field.node).into_iter().flat_map(|object| &object.keys) {
            if let Some(joint) = self.cx.format_ui.joint(key) {
                ui.weak(joint);
            }
            self.control(ui, &field.part(field.child(key)), PART);
        }
    }

    pub(super) fn tuple(&mut self, ui: &mut Ui, field: &Field<'a>, keys: &'static [Key]) {
        let member = |(index, key): (usize, &'static Key)| Field {
            key: Some(key),
            ..field.member(&key.shape, index.into()).named(key.label)
        };
        let members = keys.iter().enumerate().map(member);
        if keys.len() <= 3 && keys.iter().all(|key| is_scalar(&key.shape)) {
            self.row(ui, field, |form, ui| {
                for member in members {
                    form.control(ui, &field.part(member), PART);
                }
            });
        } else {
            self.group(ui, field, |form, ui| {
                for member in members {
                    form.field(ui, &member);
                }
            });
        }
    }

    /// The key that decides which other keys an object has. Changing it keeps those that still apply.
    fn tag(&mut self, ui: &mut Ui, parent: &Field<'a>, tag: &Field<'a>) {
        self.row(ui, tag, |form, ui| form.tag_control(ui, parent, tag));
    }

    pub(super) fn tag_control(&mut self, ui: &mut Ui, parent: &Field<'a>, tag: &Field<'a>) {
        let Type::Tagged { variants, .. } = &parent.resolved().ty else { return };
        let Some(picked) = self.pick_choice(ui, tag) else { return };
        let Some(variant) = variants.iter().find(|variant| picked == variant.name) else { return };
        let mut value = variant.object.blank(&self.cx.report.names);
        for (name, old) in parent.node.members() {
            // A default belongs to its type, even where another type has a key of that name.
            if name != "default" && variant.object.key(name).is_some_and(|key| has_right_type(&key.shape, old)) {
                value[name] = old.to_value();
            }
        }
        value[tag.key.map_or("", |key| key.name)] = picked;
        self.cx.edit(format!("Change {}", in_sentence(&tag.name)), [Change::Set(parent.address.clone(), value)]);
    }

    /// An object whose tag names no variant shows only the tag.
    fn tag_alone(&mut self, ui: &mut Ui, field: &Field<'a>) {
        if let Type::Tagged { tag, variants } = &field.resolved().ty
            && let Some(key) = variants.first().and_then(|variant| variant.object.key(tag))
        {
            self.tag(ui, field, &field.child(key));
        }
    }
}

/// What "Add property" lists: everyday keys, the others, and then everyday keys inside them, so that a search finds those too.
fn offers<'a>(cx: &Cx<'_>, absent: &[Field<'a>]) -> Vec<(String, Field<'a>)> {
    let mut offers: Vec<_> = absent.iter().map(|field| (field.name.clone(), field.clone())).collect();
    offers.sort_by_key(|(_, field)| field.key.is_none_or(|key| !key.everyday));
    for outer in absent.iter().filter(|outer| !cx.format_ui.is_one_row(outer)) {
        let Type::Object(object) = &outer.shape.ty else { continue };
        let inner = object.keys.iter().filter(|key| {
            key.everyday && key.need == Need::Optional && object.one_of.iter().all(|group| !group.exclusive)
        });
        offers.extend(inner.map(|key| (format!("{} › {}", outer.name, key.label), outer.child(key))));
    }
    offers
}

/// A file writes the id first; an author thinks of the name first.
fn name_first(object: &'static Object) -> impl Iterator<Item = &'static Key> {
    let label = object.key("label").or(object.key("name")).filter(|_| object.keys[0].name == "id");
    label.into_iter().chain(object.keys.iter().filter(move |key| label.is_none_or(|label| label.name != key.name)))
}

/// One or two required scalars that read well side by side, with no id and no free text among them.
pub(super) fn is_pair(object: &Object, field: &Field<'_>) -> bool {
    let is_part = |key: &Key| match &key.shape.ty {
        Type::Text(rule) => rule.names.is_some(),
        _ => is_scalar(&key.shape),
    };
    let is_clean = field.node.members().all(|(name, _)| object.key(name).is_some());
    is_clean
        && (1..=2).contains(&object.keys.len())
        && object.keys.iter().all(|key| key.need == Need::Required && is_part(key))
}
