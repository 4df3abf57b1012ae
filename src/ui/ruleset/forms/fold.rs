//! Some keys of a page behind a heading, so that they leave the room to what the page is for.

use egui::{RichText, Role, Ui};

use crate::{
    document::Address,
    shape::Tally,
    ui::{
        editor::form::{Field, Form},
        kit::widgets::{Icon, Row},
    },
};

/// `body` draws the keys of `field` for which `holds` is true. It opens by itself to reveal one of them.
pub fn fold<'a>(
    form: &mut Form<'_, 'a>,
    ui: &mut Ui,
    field: &Field<'a>,
    (title, summary): (&str, &str),
    holds: impl Fn(&str) -> bool,
    body: impl FnOnce(&mut Form<'_, 'a>, &mut Ui),
) {
    let id = form.id_of(field).with(title);
    let is_inside = |address: &Address| {
        let key = address.steps().get(field.address.steps().len()).filter(|_| field.address.contains(address));
        key.is_some_and(|key| holds(&key.to_string()))
    };
    let mut problems = form.cx.report.under(&field.address).to_vec();
    problems.retain(|problem| is_inside(&problem.address));
    let is_revealed = form.cx.navigation.reveal.as_ref().is_some_and(is_inside);
    let mut is_open = is_revealed || ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    let mut row = Row::new(RichText::new(title).weak()).icon(chevron).tally(Tally::of(&problems));
    (row.role, row.id, row.indent) = (Role::DisclosureTriangle, Some(id), -8.0);
    row.detail = if is_open { "" } else { summary };
    is_open ^= row.show(ui).clicked();
    ui.data_mut(|data| data.insert_temp(id, is_open));
    if is_open {
        ui.indent(id, |ui| body(form, ui));
    }
}
