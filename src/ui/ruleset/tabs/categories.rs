//! The Categories tab. A rarity cap is previewed by what it leaves of an item that the Game Master invents.

use egui::Ui;

use super::sections;
use crate::{
    ruleset::{
        model::{Ruleset, id_of},
        preview::playtest::{Invention, caps_told},
        schema::paths,
    },
    ui::{
        editor::{
            cx::Cx,
            form::Table,
            tab::{Section, Tab},
        },
        kit::widgets::{Choice, Icon, caption, card, copyable, hint, pick_one, wrapped},
        ruleset::{
            forms::rarity_caps,
            preview::{property, sample_item, selected_in, tester::readout},
            references::counts,
        },
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let words = Table { computed: &[counts::ITEMS], ..Table::default() };
    let with_caps = Table {
        computed: &[counts::ITEMS, rarity_caps::COLUMN],
        companion: Some(rarity_caps::address),
        under_row: Some(rarity_caps::under_row),
        under_table: Some(rarity_caps::without_a_row),
        ..Table::default()
    };
    let rarities = sections::list(
        ruleset,
        "Rarities",
        paths::RARITIES,
        "rarity",
        "How rare an item is. List the commonest first.",
    );
    let sections = vec![
        sections::list(
            ruleset,
            "Categories",
            paths::CATEGORIES,
            "category",
            "Each item has one. Sellers and loot can pick by it.",
        )
        .table(words)
        .half(),
        sections::list(ruleset, "Tags", paths::TAGS, "tag", "An item can have any number of these.")
            .table(words)
            .half(),
        Section { also_owns: Some(ruleset.address(paths::RARITY_CAPS)), ..rarities.table(with_caps) },
    ];
    Tab { starts_group: true, is_one_page: true, ..Tab::new("Categories", Icon::Shapes, sections).preview(preview) }
}

const TOO_STRONG: &str = "An item that is too strong";

/// The reference and the label of the item that the invented one is copied from.
#[derive(Default)]
struct Like(Option<(String, String)>);

/// The selected word in an item's lines, and for a rarity with a cap what that leaves of an invented item.
fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    let ruleset = cx.ruleset();
    sample_item::show(ui, cx);
    let rarity = selected_in(cx, paths::RARITIES).map(|index| ruleset.at(paths::RARITIES).nth(index));
    let Some(rarity) = rarity.filter(|rarity| rarity_caps::cap_of(ruleset, *rarity).is_some()) else { return };
    caption(ui, "An invented item", |_| {});
    if ruleset.at("items/propose").bool() == Some(false) {
        hint(ui, "This ruleset does not let the Game Master invent items, so caps have nothing to hold.");
    }
    cx.with_state(|cx, like| show_invention(ui, cx, id_of(rarity), like));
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
        card(ui, |ui| {
            for note in &invention.notes {
                wrapped(ui, note);
            }
        });
    }
}
