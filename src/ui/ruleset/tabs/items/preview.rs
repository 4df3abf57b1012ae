//! The preview of the selected item.

use egui::Ui;

use super::{affording, found, in_play};
use crate::{
    ruleset::{
        model::{Item, ItemData},
        preview::{economy::World, item_text::PickerRow},
    },
    ui::{
        editor::cx::Cx,
        kit::widgets::{caption, copy_button, hint},
        ruleset::preview::item_card::{faces, picker_card},
    },
};

fn selected<'a>(cx: &Cx<'a>) -> Option<Item<'a>> {
    cx.ruleset().item_at(&cx.selected()?)
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(item) = selected(cx) else {
        caption(ui, "Preview", |_| {});
        hint(ui, "Select an item to read what the Game Master and the player will see.");
        return;
    };
    let world = World::new(cx.ruleset(), &cx.layers());
    if let Some(source) = faces(ui, &world, item) {
        // A fake shows the card of the real thing.
        let is_own = item.entry.address().contains(&source);
        cx.reveal(if is_own { source } else { item.passes_for().address() });
    }
    in_play::show(ui, cx, item);
    affording::show(ui, cx, item);
    found::show(ui, cx, item);
    let row = PickerRow::new(&world, item);
    caption(ui, "In the player's picker", |ui| {
        if let Ok(row) = &row {
            copy_button(ui, "Copy: picker row", || row.to_string());
        }
    });
    match &row {
        Ok(row) => picker_card(ui, row),
        Err(reason) => {
            hint(ui, reason.to_string());
        }
    }
}
