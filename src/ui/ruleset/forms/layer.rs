//! A layer's page, which says what it hides by the items' names.

use egui::Ui;

use super::fold::fold;
use crate::{
    document::Address,
    ruleset::{
        model::{Ruleset, layer_hides},
        preview::economy::World,
        schema::paths,
    },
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

/// The objects in which a file groups what a layer changes. The page shows their keys as the layer's own.
const GROUPS: [&str; 4] = ["gm", paths::MARKET, "currencies", "items"];
const ABOVE: [&str; 4] = ["label", "id", "summary", "catalogs"];
const THE_REST: Keys = Keys::Except(&[
    "label",
    "id",
    "summary",
    "catalogs",
    "gm",
    "items",
    "market",
    "currencies",
    "guidance",
    "removeSellers",
    "removeUnits",
]);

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
    let groups = GROUPS.map(|path| Field::at(form.cx, &layer.address.join(path)));
    let is_sound = |group: &Field<'_>| form.cx.report.at(&group.address).is_empty();
    match groups.map(|group| group.filter(is_sound)) {
        [Some(gm), Some(market), Some(money), Some(items)] => {
            changes(form, ui, [gm, market, money, items, layer.clone()])
        }
        // A group's own problem is shown at its heading.
        _ => {
            form.keys_and_offers(ui, layer, Keys::Except(&ABOVE), |key| key.everyday);
        }
    }
}

/// The changes that most layers make have a row from the start.
fn changes<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, objects: [Field<'a>; 5]) {
    let ([gm, market, money, items, _], ruleset) = (&objects, form.cx.ruleset());
    // A group has no row of its own to reveal.
    for group in [items, market, gm, money] {
        if form.cx.navigation.reveal.as_ref() == Some(&group.address) {
            form.cx.navigation.reveal = group.node.members().next().map(|(_, first)| first.address());
        }
    }
    form.keys(ui, gm, Keys::Only(&["guidance"]));
    if market.node.has("removeSellers") || ruleset.at(paths::SELLERS).len() > 1 {
        form.keys(ui, market, Keys::Only(&["removeSellers"]));
    }
    if money.node.has("removeUnits") || ruleset.coins().count() > 1 {
        form.keys(ui, money, Keys::Only(&["removeUnits"]));
    }
    for object in &objects {
        form.keys(ui, object, THE_REST);
    }
    form.add_buttons(ui, &objects, THE_REST, |key| key.everyday);
}

/// The outermost group of a layer that holds nothing but this value.
pub fn emptied_group(ruleset: Ruleset<'_>, value: &Address) -> Option<Address> {
    let layer = ruleset.layers().items().map(|layer| layer.address()).find(|layer| layer.contains(value))?;
    let is_emptied = |holder: &Address| {
        GROUPS.iter().any(|path| *holder == layer.join(path)) && ruleset.document.node(holder).len() == 1
    };
    std::iter::successors(value.parent(), Address::parent).take_while(is_emptied).last()
}

fn hidden(world: &World<'_>, layer: &Address) -> Hidden {
    let layer = world.ruleset.document.node(layer);
    let labels: Vec<_> = world.ruleset.items().filter(|item| layer_hides(layer, *item)).map(|it| it.label()).collect();
    Hidden(labels.len(), listed(labels, "and"))
}
