//! "What else does it do?": a button for each common intention, and the list of every key that the item may have.

use egui::{Button, RichText, TextWrapMode, Ui};

use super::{lines::at, offers::explain};
use crate::{
    document::Change,
    ruleset::{
        edit::{
            intentions::Intention,
            item_keys::{GROUPS, suits_item},
        },
        model::Item,
    },
    text::words::in_sentence,
    ui::{
        editor::{
            cx::Cx,
            form::{Field, Form, fresh},
        },
        kit::{
            theme::{self, GAP, tokens},
            widgets::{Explained, Icon, pick_explained, quiet_button},
        },
    },
};

pub fn show<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, entry: &Field<'a>, data: &Field<'a>, item: Item<'a>) {
    let ruleset = form.cx.ruleset();
    ui.add_space(GAP / 2.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        ui.label(theme::small_title("What else does it do?"));
        for intention in Intention::COMMON.into_iter().filter(|intention| intention.suits(ruleset, item.data)) {
            let label = intention.label(ruleset);
            let button = Button::new(RichText::new(label).color(tokens(ui).accent)).frame_when_inactive(false);
            ui.spacing_mut().button_padding.x = 4.0;
            if ui.add(button.wrap_mode(TextWrapMode::Extend)).on_hover_text(intention.about()).clicked() {
                add(form.cx, item, intention);
            }
        }
        let button = quiet_button(ui, Icon::ListPlus, "Everything…").accessible_name("Everything it can have");
        if let Some(field) = pick_explained(&button, || absent_keys(form.cx, entry, data)) {
            add_key(form, data, item, &field);
        }
    });
}

fn add<'a>(cx: &mut Cx<'a>, item: Item<'a>, intention: Intention) {
    match intention.add(cx.ruleset(), item) {
        Ok(addition) => {
            cx.edit(format!("Add \"{}\"", intention.label(cx.ruleset())), addition.changes);
            cx.reveal(addition.address);
        }
        Err(refusal) => cx.refuse(&refusal),
    }
}

fn absent_keys<'a>(cx: &Cx<'a>, entry: &Field<'a>, data: &Field<'a>) -> Vec<Explained<Field<'a>>> {
    let ruleset = cx.ruleset();
    let mut offers = Vec::new();
    for (group, keys) in GROUPS {
        for key in keys.iter().filter(|key| suits_item(ruleset, data.node, key)) {
            let Some(field) = data.get(key).or_else(|| entry.get(key)).filter(|field| !field.node.exists()) else {
                continue;
            };
            let label = field.key.map_or("", |key| cx.format.key_label(cx.document, key));
            offers.push(explain(&field, group, label, field.clone()));
        }
    }
    offers
}

/// Adds a key with what it cannot be without.
fn add_key<'a>(form: &mut Form<'_, 'a>, data: &Field<'a>, item: Item<'a>, field: &Field<'a>) {
    let key = field.key.map_or("", |key| key.name);
    let intention = Intention::for_key(key).filter(|intention| intention.suits(form.cx.ruleset(), item.data));
    let companion = match key {
        "service" => data.get("cost"),
        "useTable" => at(data, "use/rollsTable"),
        _ => None,
    };
    match (intention, companion.filter(|companion| !companion.node.exists())) {
        (Some(intention), _) => add(form.cx, item, intention),
        (None, Some(companion)) => {
            let changes = [field, &companion].map(|field| Change::Set(field.address.clone(), fresh(form.cx, field)));
            form.cx.edit(format!("Add {}", in_sentence(&field.name)), changes);
            form.cx.reveal(field.address.clone());
        }
        (None, None) => form.add(field),
    }
}
