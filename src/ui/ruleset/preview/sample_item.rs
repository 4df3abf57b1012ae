//! A category, rarity, tag, stat or slot as it reads in the lines of a real item.

use egui::Ui;

use crate::{
    document::{Address, Node},
    ruleset::preview::economy::World,
    ui::{
        editor::cx::Cx,
        kit::widgets::{caption, hint},
        ruleset::preview::item_card::faces,
    },
};

/// The last search for an item, and the first entry that it found.
#[derive(Default)]
struct Sample {
    sought: Option<(Address, String, u64)>,
    found: Option<Address>,
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (Some(section), Some(selected)) =
        (cx.navigation.section().map(|section| section.address.clone()), cx.selected())
    else {
        return;
    };
    let (ruleset, thing) = (cx.ruleset(), cx.document.node(&selected));
    let id = ["id", "stat"].into_iter().find_map(|key| thing.get(key).str()).unwrap_or_default();
    let key = match section.last().map(ToString::to_string).as_deref() {
        Some("categories") => "category",
        Some("rarities") => "rarity",
        Some("tags") => "tags",
        Some("slots") => "slots",
        Some("binding") => "binds",
        _ => "stats",
    };
    let mentions = |value: Node<'_>| {
        value.exists()
            && (id.is_empty() || value.has(id) || value.str().into_iter().chain(value.strs()).any(|name| name == id))
    };
    let sample = cx.memory.get::<Sample>();
    let still_holds = sample.found.as_ref().is_none_or(|entry| mentions(cx.document.node(entry).get("item").get(key)));
    // Items change only in other tabs, or by an edit that the check above notices, so one search for each visit will do.
    let sought = Some((selected, id.to_owned(), if sample.found.is_none() { cx.revision } else { 0 }));
    if sample.sought != sought || !still_holds {
        let found = ruleset.items().find(|item| mentions(item.data.get(key))).map(|item| item.entry.address());
        *sample = Sample { sought, found };
    }
    match sample.found.as_ref().and_then(|entry| ruleset.item_at(entry)) {
        Some(item) => {
            caption(ui, "In an item's lines", |ui| cx.link(ui, item.label(), &item.entry.address()));
            if let Some(source) = faces(ui, &World::new(ruleset, &cx.layers()), item) {
                cx.go(source);
            }
        }
        None => {
            caption(ui, "In an item's lines", |_| {});
            hint(ui, "Once an item has this, you can read here how it is worded for the Game Master and the player.");
        }
    }
}
