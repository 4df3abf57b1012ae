//! A catalog entry that is no item, as one page.

use egui::Ui;

use crate::ui::{
    editor::form::{Field, Form, Keys},
    kit::theme::GAP,
};

/// The entry's name comes first, then the creature itself, then the entry's rarer keys.
pub fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, entry: &Field<'a>) {
    let Some(creature) = entry.get("creature").filter(|creature| creature.node.is_object()) else {
        return form.keys_and_offers(ui, entry, Keys::ALL, |key| key.everyday);
    };
    form.keys(ui, entry, Keys::Only(&["label", "id", "summary"]));
    ui.add_space(GAP);
    form.problems(ui, form.cx.report.at(&creature.address));
    form.keys(ui, &creature, Keys::ALL);
    form.keys(ui, entry, Keys::Except(&["label", "id", "summary", "creature"]));
    let others = Keys::Except(&["label", "id", "summary", "item", "creature"]);
    form.add_buttons(ui, &[creature, entry.clone()], others, |key| key.everyday);
}
