//! What a rarity cap leaves of an item that the Game Master invents.

use egui::Ui;

use super::{property, tester::readout};
use crate::{
    ruleset::{
        preview::playtest::{Invention, caps_told},
        schema::paths,
    },
    ui::{
        cx::Cx,
        preview::words,
        widgets::{Choice, caption, card, copyable, hint, pick_one, wrapped},
    },
};

const TOO_STRONG: &str = "An item that is too strong";

/// The reference and the label of the item that the invented one is copied from.
#[derive(Default)]
struct Like(Option<(String, String)>);

/// The preview of the Categories tab, whose other lists are shown in an item's lines.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let ruleset = cx.ruleset();
    let Some(selected) = cx.selected().filter(|selected| ruleset.address(paths::RARITY_CAPS).contains(selected)) else {
        return words::show(ui, cx);
    };
    caption(ui, "An invented item", |_| {});
    if ruleset.at("items/propose").bool() == Some(false) {
        hint(ui, "This ruleset does not let the Game Master invent items, so caps have nothing to hold.");
    }
    match cx.document.node(&selected).get("rarity").str() {
        Some(rarity) => cx.with_state(|cx, like| show_invention(ui, cx, rarity, like)),
        None => drop(hint(ui, "Select a cap to see what it leaves of an item that the Game Master invents.")),
    }
    if let Some(told) = caps_told(ruleset) {
        copyable(ui, "The Game Master is told beforehand", &told);
    }
}

fn show_invention(ui: &mut Ui, cx: &mut Cx<'_>, rarity: &str, Like(like): &mut Like) {
    property(ui, "Modelled on", |ui| {
        let choices = || {
            let items = cx.ruleset().items().map(|item| (item.reference().to_string(), item.label().to_owned()));
            let items =
                items.map(|(reference, label)| Choice::new(Some((reference.clone(), label.clone())), label, reference));
            std::iter::once(Choice::new(None, TOO_STRONG, "")).chain(items).collect()
        };
        if let Some(picked) = pick_one(ui, "Modelled on", like.as_ref().map_or(TOO_STRONG, |(_, label)| label), choices)
        {
            *like = picked;
        }
    });
    let invention = readout(cx, (rarity.to_owned(), like.clone()), |bearer| {
        Invention::new(
            bearer.world,
            rarity,
            like.as_ref().and_then(|(reference, _)| bearer.world.ruleset.item(reference)),
        )
    });
    copyable(ui, "The Game Master proposes", &invention.proposed.to_string());
    if invention.allowed == invention.proposed {
        hint(ui, "The caps leave it as it is.");
    } else {
        copyable(ui, "The caps leave", &invention.allowed.to_string());
    }
    if !invention.notes.is_empty() {
        caption(ui, "The player is told", |_| {});
        card(ui, |ui| invention.notes.iter().for_each(|note| drop(wrapped(ui, note))));
    }
}
