//! Naming a declared thing by picking it from a list.

use std::rc::Rc;

use egui::{Button, Response, RichText, Ui};

use super::{Field, Form, NewThing, new};
use crate::{
    document::{Address, Change},
    shape::{Declared, Naming},
    text::words::{self, in_sentence},
    ui::{
        editor::cx::Cx,
        kit::{
            theme::tokens,
            widgets::{Choice, Icon, Picked, dropdown, icon_button, pick_from},
        },
    },
};

/// The changes that put a picked name where it belongs.
pub type Place = Rc<dyn Fn(&str) -> Vec<Change>>;

/// The thing that a name stands for.
pub(super) fn find_named(cx: &Cx<'_>, naming: &Naming, name: &str) -> Option<Declared> {
    naming.kinds.iter().find_map(|kind| cx.format.find(cx.document, &cx.report.names, kind, name))
}

/// Every thing that may be named.
pub(super) fn nameable(cx: &Cx<'_>, naming: &Naming) -> Vec<Declared> {
    naming.kinds.iter().flat_map(|kind| cx.format.choices(cx.document, &cx.report.names, kind)).collect()
}

impl<'a> Form<'_, 'a> {
    pub fn find(&self, naming: &Naming, name: &str) -> Option<Declared> {
        find_named(self.cx, naming, name)
    }

    /// `put` gives the change that writes a name at the field's address; the parents it needs are made first.
    pub fn place(&self, field: &Field<'_>, put: impl Fn(Address, &str) -> Change + 'static) -> Place {
        let (parents, address) = (new::parents(self.cx, &field.address), field.address.clone());
        Rc::new(move |name| parents.iter().cloned().chain([put(address.clone(), name)]).collect())
    }

    /// A dropdown for one name. In a shared row, an optional one is a small button until it is set.
    pub(super) fn name(&mut self, ui: &mut Ui, field: &Field<'a>, naming: &'static Naming, width: f32) {
        let (name, is_shared) = (field.node.str().unwrap_or_default(), width.is_finite());
        let found = self.find(naming, name);
        let none = (is_shared && field.is_optional()).then(|| format!("Any {}", in_sentence(&field.label)));
        let text = match &found {
            Some(found) => RichText::new(&found.label),
            None if name.is_empty() => RichText::new(field.hint.unwrap_or("Choose…")).weak(),
            None if self.cx.report.at(&field.address).is_empty() => RichText::new(name),
            None => RichText::new(name).color(tokens(ui).error),
        };
        let is_plain = |found: &Declared| words::from_id(&found.id).eq_ignore_ascii_case(&found.label);
        let detail = found.as_ref().filter(|found| !is_shared && !is_plain(found)).map_or("", |found| &found.id);
        let button = if none.is_some() && !field.node.exists() {
            let help = format!("Only those with a certain {}", in_sentence(&field.label));
            let words = RichText::new(format!("+ {}", in_sentence(&field.label))).weak();
            let button = Button::new(words).frame_when_inactive(false).wrap_mode(egui::TextWrapMode::Extend);
            ui.add(button).accessible_name(&field.name).on_hover_text(help)
        } else {
            if is_shared && ui.available_size_before_wrap().x < 100.0 {
                ui.end_row();
            }
            dropdown(ui, &field.name, text, detail, if is_shared { 84.0 } else { 110.0 })
        };
        self.claim_picker(&button, field.node.str() == Some(""));
        self.pick_one_name(&button, field, naming, none);
        if let Some(found) = found.filter(|_| !is_shared && ui.available_size_before_wrap().x > 26.0)
            && self.cx.navigation.owner(&found.address).is_some()
            && icon_button(ui, Icon::ArrowUpRight, &format!("Go to {}", found.label)).clicked()
        {
            self.cx.go(declared_at(&found));
        }
    }

    /// Like [`pick_name`](Self::pick_name), for a field that is one name. The empty name removes it.
    pub fn pick_one_name(
        &mut self,
        button: &Response,
        field: &Field<'a>,
        naming: &'static Naming,
        none: Option<String>,
    ) {
        let put =
            |address, name: &str| if name.is_empty() { Change::Remove(address) } else { Change::set(address, name) };
        self.pick_name(button, field, naming, none, &[], self.place(field, put));
    }

    /// The list under `button`, without the names in `taken`. `none` labels a first row that gives the empty name.
    pub fn pick_name(
        &mut self,
        button: &Response,
        field: &Field<'a>,
        naming: &'static Naming,
        none: Option<String>,
        taken: &[&str],
        place: Place,
    ) {
        let (cx, kind) = (&*self.cx, naming.kinds[0]);
        let is_free_word =
            cx.report.names.accepts_any(kind) || naming.unknown.is_none() && cx.report.names.all(kind).is_empty();
        let can_declare = cx.format.declarer(kind).is_some() && !cx.report.names.accepts_any(kind);
        let new = if can_declare {
            Some(format!("New {}…", kind.noun))
        } else {
            is_free_word.then(|| "Use what is typed".to_owned())
        };
        let choices = || {
            let declared = nameable(cx, naming).into_iter();
            let choice = |thing: Declared| {
                Choice::new(thing.id.clone(), &thing.label, if thing.id == thing.label { "" } else { &thing.id })
            };
            let free = declared.filter(|thing| !taken.contains(&thing.id.as_str())).map(choice);
            none.map(|label| Choice::new(String::new(), label, "")).into_iter().chain(free).collect()
        };
        let label = format!("Change {}", in_sentence(&field.name));
        match pick_from(button, new.as_deref(), choices) {
            Some(Picked::Value(name)) => self.cx.edit(label, place(&name)),
            Some(Picked::New(name)) if can_declare => self.cx.open(NewThing::new(kind, name, place)),
            Some(Picked::New(name)) if !name.is_empty() => self.cx.edit(label, place(&name)),
            _ => {}
        }
    }
}

/// The thing whose id is declared there: the object around an `id`, or else the word itself.
pub fn declared_at(declared: &Declared) -> Address {
    let is_key = declared.address.last() == Some(&"id".into());
    declared.address.parent().filter(|_| is_key).unwrap_or_else(|| declared.address.clone())
}
