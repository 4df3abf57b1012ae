//! The Combat tab: fight rules and the catalogs of creatures.

use super::{catalogs, sections};
use crate::{
    ruleset::{
        model::{Holds, Ruleset},
        schema::paths,
    },
    ui::{
        editor::{
            cx::Cx,
            tab::{ListButton, Tab},
        },
        kit::widgets::Icon,
        ruleset::preview::{blank_sheet, stat_block},
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let mut sections = vec![
        sections::form(
            ruleset,
            "Fight rules",
            "combat",
            &["conditions", "threat"],
            "The ruleset's own fights. Without them, the Engine never reads an item's attack.",
        ),
        sections::list(
            ruleset,
            "Budgets",
            paths::BUDGETS,
            "budget",
            "What a turn is spent from, such as an action. The first is the main one.",
        ),
        sections::list(
            ruleset,
            "Condition effects",
            paths::CONDITION_EFFECTS,
            "condition effect",
            "What a condition does in a fight.",
        ),
        sections::list(
            ruleset,
            "Threat tiers",
            paths::THREAT_TIERS,
            "threat tier",
            "How dangerous a creature is. Every creature needs one.",
        ),
    ];
    sections.extend(catalogs::sections(ruleset, Holds::Creatures, "creature", "Opponents, and what they drop."));
    Tab { list_button: new_catalog, ..Tab::new("Combat", Icon::Shield, sections).preview(preview) }
}

fn preview(ui: &mut egui::Ui, cx: &mut Cx<'_>) {
    match cx.selected().filter(|entry| cx.document.node(entry).get("creature").is_object()) {
        Some(entry) => stat_block::show(ui, cx, entry),
        None => blank_sheet::combat(ui, cx),
    }
}

fn new_catalog(cx: &mut Cx<'_>) -> Option<ListButton> {
    let label = "New catalog of creatures".to_owned();
    let button = ListButton { icon: Icon::FolderPlus, label, on_click: |cx| catalogs::add(cx, Holds::Creatures) };
    cx.ruleset().root.has("combat").then_some(button)
}
