//! A derived value's page: its formula as one line of text, and under it the same as the file has it.

use egui::Ui;

use super::formula;
use crate::{
    ruleset::{
        edit::formula::{Home, change_kind},
        preview::sheet::formula_words,
    },
    text::words::numeral,
    ui::{
        editor::form::{Field, Form, Keys},
        kit::{
            theme::GAP,
            widgets::{caption, card, hint, wrapped, wrapping_box},
        },
    },
};

/// The box stands for several keys, so it has a step of its own under the value's address, which no file has.
const BOX: &str = "formula";
const LAID_OUT: Keys = Keys::Except(&["label", "id", "op"]);
const ROOM_FOR_VALUE: f32 = 64.0;

pub fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, derived: &Field<'a>) {
    if form.cx.selected().as_ref() == Some(&derived.address) {
        form.keys(ui, derived, Keys::Only(&["label", "id"]));
    }
    let home = Home::Derived(derived.address.clone());
    let field = Field::new(derived.shape, None, derived.node.absent(), derived.address.child(BOX)).named("Formula");
    let (typed, value) = formula::current(form.cx, &home);
    if typed.is_some() {
        form.row(ui, &field, |form, ui| {
            formula::text_box(
                form,
                ui,
                &field,
                &home,
                (wrapping_box, ui.available_size_before_wrap().x - ROOM_FOR_VALUE),
            );
            formula::show_value(form.cx, ui, &home);
            ui.end_row();
            hint(ui, "Names of the sheet, + - * /, brackets, min, max and ceil. Division rounds down.");
        });
        caption(ui, "The same, step by step", |_| {});
    } else {
        form.discard_typed(&field.address);
    }
    kind(form, ui, derived);
    form.keys_and_offers(ui, derived, LAID_OUT, |key| key.everyday);
    if typed.is_none() {
        ui.add_space(GAP);
        card(ui, |ui| {
            wrapped(ui, formula_words(form.cx.ruleset(), derived.node));
            hint(ui, format!("{} on a blank sheet", numeral(value)));
        });
    }
}

fn kind<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, derived: &Field<'a>) {
    let Some(kind) = derived.get("op") else { return };
    form.row(ui, &kind, |form, ui| {
        let picked = form.pick_choice(ui, &kind);
        let Some(op) = picked.as_ref().and_then(|op| op.as_str()).filter(|op| Some(*op) != kind.node.str()) else {
            return;
        };
        match change_kind(form.cx.ruleset(), derived.node, op) {
            Ok(changes) => form.cx.edit("Change how it is worked out", changes),
            Err(refusal) => form.cx.refuse(&refusal),
        }
    });
}
