//! The dialog that makes a thing which is to be named, on the spot.

use egui::{Id, Key, Ui};

use super::{Field, Form, Keys, declared_at, name::Place, new};
use crate::{
    shape::Kind,
    text::words,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, buttons, close_button},
            widgets::{hint, left_by_enter, text_box},
        },
    },
};

/// Declares a thing and names it in one step, then offers its own form, all without leaving the one in hand.
pub struct NewThing {
    kind: &'static Kind,
    label: String,
    place: Place,
    made: Option<String>,
}

impl NewThing {
    pub fn new(kind: &'static Kind, label: String, place: Place) -> Self {
        Self { kind, label, place, made: None }
    }

    fn ask_name(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        let name = ui
            .add(text_box(&mut self.label).hint_text("Name").desired_width(f32::INFINITY))
            .accessible_name("Name of the new one");
        let mut create = left_by_enter(&name);
        if ui.memory(|memory| memory.focused().is_none()) {
            name.request_focus();
        }
        let (label, kind) = (self.label.trim(), self.kind.whole.unwrap_or(self.kind));
        let is_taken = |id: &str| cx.format.find(cx.document, &cx.report.names, kind, id).is_some();
        let id = if kind.folded { label.to_lowercase() } else { words::id_from_label(label, '_', kind.id, is_taken) };
        let changes = cx.format.declare(cx.document, self.kind, &id, label);
        hint(
            ui,
            match changes {
                _ if label.is_empty() => "Its id is made from the name".to_owned(),
                Some(_) => format!("Its id will be {id}"),
                None => format!(
                    "No {} can be added here. There may be too many, or something it needs is missing",
                    kind.noun
                ),
            },
        );
        let can_create = !label.is_empty() && changes.is_some();
        let flow = buttons(ui, "Create", can_create, || create = true);
        let Some(mut changes) = changes.filter(|_| create && can_create) else { return flow };
        // The name goes in first, while the address of its place still holds.
        changes.splice(0..0, (self.place)(&id));
        cx.edit(format!("Add {}", kind.noun), changes);
        new::forget_fresh(cx);
        self.made = Some(id);
        Flow::Stay
    }
}

impl Dialog for NewThing {
    fn survives_outside_change(&self) -> bool {
        self.made.is_some()
    }

    fn title(&self) -> String {
        if self.made.is_some() { self.label.trim().to_owned() } else { format!("New {}", self.kind.noun) }
    }

    fn width(&self) -> f32 {
        if self.made.is_some() { 560.0 } else { 380.0 }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        let Some(id) = &self.made else { return self.ask_name(ui, cx) };
        let made = cx.format.find(cx.document, &cx.report.names, self.kind.whole.unwrap_or(self.kind), id);
        let field = made.and_then(|made| Field::at(cx, &declared_at(&made)));
        let has_more = |field: &Field<'_>| field.shape.object(field.node).is_some_and(|object| object.keys.len() > 2);
        let Some(field) = field.filter(has_more) else { return Flow::Close };
        let (tabs, owner) = (cx.navigation.tabs.clone(), cx.navigation.owner(&field.address));
        let mut form = Form::new(ui, cx, Id::unique(("new thing", self.kind.id, id)), &field.address);
        form.page(ui, &field, Keys::Except(&["id", "label"]));
        for extra in owner.iter().flat_map(|(tab, section)| &tabs[*tab].sections[*section].extras) {
            extra(&mut form, ui, &field);
        }
        let entered = ui.text_edit_focused() && ui.input(|input| input.key_pressed(Key::Enter));
        if entered { Flow::Close } else { close_button(ui, "Done") }
    }
}
