//! The Items tab: a section for each catalog of items.

mod affording;
mod found;
pub mod in_play;
mod preview;
mod row;

use egui::Ui;

use super::catalogs;
use crate::{
    document::Node,
    ruleset::{
        model::{Filter, Holds, Item, ItemData, Ruleset},
        schema::id_kinds,
    },
    ui::{
        editor::{
            command::Command,
            cx::Cx,
            search::Filters,
            tab::{ListButton, Tab},
        },
        kit::widgets::{Icon, empty_state},
        ruleset::{context::ITEMS_TAB, grid, recipes, spreadsheet},
    },
};

static FILTERS: Filters = Filters {
    kinds: &[&id_kinds::CATEGORY, &id_kinds::RARITY, &id_kinds::TAG],
    passes,
    group_of: |entry| entry.get("item").category(),
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let about = "A catalog is a list of items that players pick from and that sellers and loot draw on.";
    let sections = catalogs::sections(ruleset, Holds::Items, "item", about)
        .into_iter()
        .map(|section| section.action(recipes::on_item));
    Tab {
        id: Some(ITEMS_TAB),
        is_home: true,
        starts_group: true,
        when_empty: Some(no_catalog),
        list_header: Some(list_header),
        list_button: new_catalog,
        filters: Some(&FILTERS),
        row_look: Some(row::look),
        commands: &[Command::UseAsTemplate, Command::CopyItems],
        ..Tab::new("Items", Icon::Swords, sections.collect()).preview(preview::show)
    }
}

fn passes(entry: Node<'_>, chosen: &[Option<String>]) -> bool {
    let [category, rarity, tag] = chosen else { return true };
    let filter = Filter { category: category.as_deref(), rarity: rarity.as_deref(), tag: tag.as_deref() };
    Item::new("", entry).is_some_and(|item| filter.matches(item))
}

fn list_header(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.horizontal(|ui| grid::view_switch(ui, cx));
    spreadsheet::take_clipboard_events(ui, cx);
}

fn no_catalog(ui: &mut Ui, cx: &mut Cx<'_>) {
    let about = "Items are kept in catalogs. Most rulesets need only one.";
    if empty_state(ui, cx.navigation.tab().icon, "No item catalog yet", about, Some("Add a catalog")) {
        catalogs::add(cx, Holds::Items);
    }
}

fn new_catalog(_cx: &mut Cx<'_>) -> Option<ListButton> {
    Some(ListButton {
        icon: Icon::FolderPlus,
        label: "New catalog".to_owned(),
        on_click: |cx| catalogs::add(cx, Holds::Items),
    })
}
