//! The box for text that must be read as a value.

use egui::{Key, Ui};

use super::{Field, Form};
use crate::{
    document::Change,
    text::words::{in_sentence, quoted},
    ui::{
        editor::{
            cx::Cx,
            typed::{State, Typed, TypedTexts},
        },
        kit::widgets::text_box,
    },
};

/// The changes that put trimmed text in the document, if it is a value.
type Read<'r> = &'r dyn Fn(&Cx<'_>, &str) -> Option<Vec<Change>>;

/// How a box turns its text into a value.
pub struct Reading<'r> {
    /// The value in the document, as the box shows it.
    pub shown: String,
    pub hint: String,
    /// What the text must be: "a number".
    pub wanted: &'r str,
    pub read: Read<'r>,
}

impl<'a> Form<'_, 'a> {
    /// The text that a typed box shows.
    pub(super) fn typed_text(&mut self, field: &Field<'_>, shown: &str) -> String {
        self.cx.memory.get::<TypedTexts>().at(&field.address).map_or(shown, |typed| &typed.text).to_owned()
    }

    /// With a `replacement`, it is as if the author had just typed that.
    pub fn typed_box(
        &mut self,
        ui: &mut Ui,
        field: &Field<'a>,
        width: f32,
        reading: Reading<'_>,
        replacement: Option<String>,
    ) {
        let is_replaced = replacement.is_some();
        let mut text = replacement.unwrap_or_else(|| self.typed_text(field, &reading.shown));
        let response = self.boxed(ui, field, text_box(&mut text).hint_text(&reading.hint), width);
        if response.changed() || is_replaced {
            let state = match (reading.read)(self.cx, text.trim()) {
                Some(changes) => {
                    self.type_in(field, changes);
                    State::Taken
                }
                None if text.trim().is_empty() && !field.node.exists() && reading.shown.is_empty() => State::Taken,
                None if text.trim().is_empty() && field.is_optional() => State::Emptied,
                None => State::Unfinished(unfinished(field, text.trim(), &reading)),
            };
            let written = (state != State::Taken).then(|| field.node.raw().into_owned());
            self.cx.memory.get::<TypedTexts>().keep(Typed { address: field.address.clone(), text, written, state });
            return ui.request_repaint();
        }
        let texts = self.cx.memory.get::<TypedTexts>();
        let Some(typed) = texts.at(&field.address) else { return };
        typed.written.get_or_insert_with(|| field.node.raw().into_owned());
        let is_cancelled = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
        let is_left = !response.has_focus() && !matches!(typed.state, State::Unfinished(_));
        if is_cancelled || is_left {
            let removes = typed.state == State::Emptied && !is_cancelled;
            texts.discard(&field.address);
            if removes {
                self.type_in(field, vec![Change::Remove(field.address.clone())]);
            }
            ui.request_repaint();
        }
    }
}

fn unfinished(field: &Field<'_>, text: &str, reading: &Reading<'_>) -> String {
    let fault = match text {
        "" => format!("The box for {} is empty, and needs {}", in_sentence(&field.name), reading.wanted),
        _ => format!("{} is not {}", quoted(text), reading.wanted),
    };
    if reading.shown.is_empty() { fault } else { format!("{fault}. The file still has {}", reading.shown) }
}
