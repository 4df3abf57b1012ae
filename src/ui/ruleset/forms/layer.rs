//! A layer's page, which says what it hides by the items' names.

use egui::Ui;

use super::fold::fold;
use crate::{
    document::Address,
    ruleset::{model::layer_hides, preview::economy::World},
    text::words::{counted, listed},
    ui::{
        editor::form::{Field, Form, Keys},
        kit::{
            theme::GAP,
            widgets::{Icon, caption, card, hint, icon_text_button, wrapped},
        },
        ruleset::{preview::cached_preview, recipes::HideItems},
    },
};

const LAID_OUT: Keys = Keys::Except(&["label", "id", "summary", "catalogs"]);

/// How many items a layer hides, and their names.
struct Hidden(usize, String);

pub fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, layer: &Field<'a>) {
    form.keys(ui, layer, Keys::Only(&["label", "id", "summary"]));
    ui.add_space(GAP);
    card(ui, |ui| {
        caption(ui, "Hidden items", |ui| {
            if icon_text_button(ui, Icon::EyeOff, "Hide these items…").clicked() {
                let address = layer.address.clone();
                form.cx.then(move |cx| cx.open(HideItems::new(cx.ruleset(), address)));
            }
        });
        match cached_preview(ui, form.cx, layer.address.clone(), hidden).as_deref() {
            Some(Hidden(0, _)) => {
                hint(ui, "None. Tick items, or pick them by category, rarity or tag.");
            }
            Some(Hidden(count, names)) => {
                wrapped(ui, format!("{}: {names}", counted(*count, "item")));
            }
            None => {}
        }
        let heading = ("The rules that hide them", &*counted(layer.node.get("catalogs").len(), "rule"));
        let rules = |form: &mut Form<'_, 'a>, ui: &mut Ui| form.keys(ui, layer, Keys::Only(&["catalogs"]));
        fold(form, ui, layer, heading, |key| key == "catalogs", rules);
    });
    ui.add_space(GAP);
    form.keys(ui, layer, LAID_OUT);
    form.add_buttons(ui, std::slice::from_ref(layer), LAID_OUT, |key| key.everyday);
}

fn hidden(world: &World<'_>, layer: &Address) -> Hidden {
    let layer = world.ruleset.document.node(layer);
    let labels: Vec<_> = world.ruleset.items().filter(|item| layer_hides(layer, *item)).map(|it| it.label()).collect();
    Hidden(labels.len(), listed(labels, "and"))
}
