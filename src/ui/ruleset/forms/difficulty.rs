//! A difficulty: a number, or a step of the ruleset's ladder by its name.

use egui::{RichText, Ui};

use crate::{
    document::number,
    text::words::numeral,
    ui::{
        editor::form::{Field, Form},
        kit::widgets::{Choice, dropdown, pick_value},
    },
};

const WIDTH: f32 = 48.0;
/// The least that the name of a step needs beside the box.
const ROOM_FOR_NAME: f32 = 72.0;

pub fn control<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) {
    let steps: Vec<(&str, f64)> = form.cx.ruleset().difficulties().collect();
    if ui.layout().main_wrap() && ui.available_size_before_wrap().x < WIDTH + ROOM_FOR_NAME {
        ui.end_row();
    }
    form.number(ui, field, WIDTH, &steps);
    let current = steps.iter().find(|(_, number)| Some(*number) == field.node.num()).map_or("", |(label, _)| *label);
    let button = dropdown(ui, &field.name, RichText::new(current).weak(), "", 0.0);
    let choices = || steps.iter().map(|(label, number)| Choice::new(*number, *label, numeral(*number))).collect();
    if let Some(picked) = pick_value(&button.on_hover_text("The ruleset's difficulties"), choices) {
        form.set(field, number(picked));
    }
}
