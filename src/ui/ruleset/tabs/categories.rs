//! The Categories tab. A rarity cap is previewed by what it leaves of an item that the Game Master invents.

use egui::Ui;

use super::sections;
use crate::{
    ruleset::{
        model::Ruleset,
        preview::playtest::{Invention, caps_told},
        schema::paths,
    },
    ui::{
        editor::{cx::Cx, tab::Tab},
        kit::widgets::{Choice, Icon, caption, card, copyable, hint, pick_one, wrapped},
        ruleset::preview::{property, sample_item, tester::readout},
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let sections = vec![
        sections::list(
            ruleset,
            "Categories",
            paths::CATEGORIES,
            "category",
            "Every item is of one category. Sellers and loot tables pick items by it.",
        ),
        sections::list(
            ruleset,
            "Rarities",
            paths::RARITIES,
            "rarity",
            "How rare an item is. List the commonest first.",
        ),
        sections::list(
            ruleset,
            "Rarity caps",
            paths::RARITY_CAPS,
            "rarity cap",
            "The most that an item of a rarity may have when the Game Master invents it.",
        ),
        sections::list(
            ruleset,
            "Tags",
            paths::TAGS,
            "tag",
            "Words that an item can have any number of. Ammunition, sellers and loot go by them.",
        ),
    ];
    Tab { starts_group: true, ..Tab::new("Categories", Icon::Shapes, sections).preview(preview) }
}

const TOO_STRONG: &str = "An item that is too strong";

/// The reference and the label of the item that the invented one is copied from.
#[derive(Default)]
struct Like(Option<(String, String)>);

/// The preview of the Categories tab, whose other lists are shown in an item's lines.
fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    let ruleset = cx.ruleset();
    let Some(selected) = cx.selected().filter(|selected| ruleset.address(paths::RARITY_CAPS).contains(selected)) else {
        return sample_item::show(ui, cx);
    };
    caption(ui, "An invented item", |_| {});
    if ruleset.at("items/propose").bool() == Some(false) {
        hint(ui, "This ruleset does not let the Game Master invent items, so caps have nothing to hold.");
    }
    match cx.document.node(&selected).get("rarity").str() {
        Some(rarity) => cx.with_state(|cx, like| show_invention(ui, cx, rarity, like)),
        None => {
            hint(ui, "Select a cap to see what it leaves of an item that the Game Master invents.");
        }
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
