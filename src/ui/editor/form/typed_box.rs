//! The box for text that must be read as a value.

use egui::{Key, Response, TextEdit, Ui};

use super::{Field, Form, removal};
use crate::{
    document::{Address, Change},
    text::words::in_sentence,
    ui::{
        editor::{
            cx::Cx,
            typed::{State, Typed, TypedTexts},
        },
        kit::widgets::text_box,
    },
};

/// The changes that put trimmed text in the document, or why it is no value.
type Read<'r> = &'r dyn Fn(&Cx<'_>, &str) -> Result<Vec<Change>, String>;

/// The kind of box, and its width.
pub type BoxLook = (fn(&mut String) -> TextEdit<'_>, f32);

/// How a box turns its text into a value.
pub struct Reading<'r> {
    /// The value in the document, as the box shows it.
    pub shown: String,
    pub hint: String,
    /// What an empty box needs: "a number".
    pub wanted: &'r str,
    pub read: Read<'r>,
}

impl<'a> Form<'_, 'a> {
    /// The text that a typed box shows.
    pub(super) fn typed_text(&mut self, field: &Field<'_>, shown: &str) -> String {
        self.cx.memory.get::<TypedTexts>().at(&field.address).map_or(shown, |typed| &typed.text).to_owned()
    }

    /// Forgets what was typed in a box that is no longer drawn.
    pub fn discard_typed(&mut self, address: &Address) {
        let texts = self.cx.memory.get::<TypedTexts>();
        if texts.at(address).is_some() {
            texts.discard(address);
        }
    }

    /// With a `replacement`, it is as if the author had just typed that.
    pub fn typed_box(
        &mut self,
        ui: &mut Ui,
        field: &Field<'a>,
        width: f32,
        reading: Reading<'_>,
        replacement: Option<String>,
    ) -> Response {
        self.typed_in(ui, field, (text_box, width), reading, replacement)
    }

    pub(super) fn typed_in(
        &mut self,
        ui: &mut Ui,
        field: &Field<'a>,
        (edit, width): BoxLook,
        reading: Reading<'_>,
        replacement: Option<String>,
    ) -> Response {
        // A box may stand for more than the value at its address, and any of that can change by other means.
        let typed = self.cx.memory.get::<TypedTexts>().at(&field.address);
        if typed.is_some_and(|typed| *typed.shown.get_or_insert_with(|| reading.shown.clone()) != reading.shown) {
            self.discard_typed(&field.address);
            ui.request_repaint();
        }
        let is_replaced = replacement.is_some();
        let mut text = replacement.unwrap_or_else(|| self.typed_text(field, &reading.shown));
        let response = self.boxed(ui, field, edit(&mut text).hint_text(&reading.hint), width);
        if response.changed() || is_replaced {
            self.take_text(field, text, &reading);
            ui.request_repaint();
            return response;
        }
        let texts = self.cx.memory.get::<TypedTexts>();
        let Some(typed) = texts.at(&field.address) else { return response };
        typed.written.get_or_insert_with(|| field.node.raw().into_owned());
        let is_cancelled = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
        let is_left = !response.has_focus() && !matches!(typed.state, State::Unfinished(_));
        if is_cancelled || is_left {
            let removes = typed.state == State::Emptied && !is_cancelled;
            texts.discard(&field.address);
            if removes {
                self.type_in(field, removal(self.cx, &field.address));
            }
            ui.request_repaint();
        }
        response
    }

    /// Puts text in the document if it is a value, and keeps it for its box in any case.
    fn take_text(&mut self, field: &Field<'a>, text: String, reading: &Reading<'_>) {
        let is_empty = text.trim().is_empty();
        let state = match (reading.read)(self.cx, text.trim()) {
            Ok(changes) if changes.is_empty() => State::Taken,
            Ok(changes) => {
                self.type_in(field, changes);
                State::Taken
            }
            Err(_) if is_empty && !field.node.exists() && reading.shown.is_empty() => State::Taken,
            Err(_) if is_empty && field.is_optional() => State::Emptied,
            Err(_) if is_empty => {
                let fault = format!("The box for {} is empty, and needs {}", in_sentence(&field.name), reading.wanted);
                unfinished(&fault, &reading.shown)
            }
            Err(fault) => unfinished(&fault, &reading.shown),
        };
        let is_kept_out = state != State::Taken;
        let (written, shown) = is_kept_out.then(|| (field.node.raw().into_owned(), reading.shown.clone())).unzip();
        self.cx.memory.get::<TypedTexts>().keep(Typed { address: field.address.clone(), text, written, shown, state });
    }
}

fn unfinished(fault: &str, shown: &str) -> State {
    let stop = if fault.ends_with('?') { "" } else { "." };
    State::Unfinished(if shown.is_empty() {
        fault.to_owned()
    } else {
        format!("{fault}{stop} The file still has {shown}")
    })
}
