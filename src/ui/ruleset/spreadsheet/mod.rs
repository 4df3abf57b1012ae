//! Items into and out of the window: spreadsheet files, and JSON on the clipboard.

mod export;
mod import;
mod paste;
mod questions;
mod review;
mod sheet;
#[cfg(test)]
mod tests;

use std::path::Path;

use egui::{Event, Ui, text_selection::LabelSelectionState};

use self::{export::Export, import::Import, paste::PasteItems};
pub use self::{import::import, review::ReviewCells};
use super::grid;
use crate::{
    ruleset::edit::clipboard,
    text::words::counted,
    ui::{
        editor::{
            cx::{Action, Cx},
            pick::Pick,
        },
        kit::{
            toast::Toast,
            widgets::{Choice, pick_one},
        },
    },
};

const EXTENSIONS: &[&str] = &["xlsx", "xls", "ods", "csv", "tsv", "md", "txt", "json"];

pub fn start_import(cx: &mut Cx<'_>) {
    cx.pick_path(Pick::open("Import a list of items", EXTENSIONS), import);
}

pub fn start_export(cx: &mut Cx<'_>) {
    let export = Export::new(cx);
    cx.open(export);
}

pub fn start_paste(cx: &mut Cx<'_>) {
    cx.open(PasteItems::new(cx, ""));
}

/// Whether a dropped file is a list to import. JSON is opened instead, since it may be a ruleset.
pub fn is_spreadsheet(path: &Path) -> bool {
    let mut dropped = EXTENSIONS.iter().filter(|extension| **extension != "json");
    path.extension().is_some_and(|own| dropped.any(|known| own.eq_ignore_ascii_case(known)))
}

pub fn copy(cx: &mut Cx<'_>) {
    let items = grid::selected_items(cx);
    if items.is_empty() {
        return cx.toast(Toast::failed("Select an item to copy"));
    }
    let text = clipboard::copy_items(cx.ruleset(), &items);
    cx.queue.push(Action::CopyText(text));
    cx.toast(Toast::done(format!("Copied {}", counted(items.len(), "item"))));
}

/// Takes pasted text that holds items as JSON, or rows under a header. Returns whether it did.
pub fn paste(cx: &mut Cx<'_>, text: &str) -> bool {
    // In a copied cell that holds JSON, the quotation marks are doubled.
    let holds_entries = text.contains("\"category\"") && text.contains('{') && !text.contains("\"\"category");
    // An entry has a label and an item, where another program's list has a name.
    if holds_entries && (text.contains("\"item\"") || !text.contains("\"name\"")) {
        PasteItems::new(cx, text).start(cx);
        return true;
    }
    let rows =
        (holds_entries || text.trim().contains('\n')).then(|| Import::new(cx, "pasted rows".to_owned(), text.into()));
    rows.filter(Import::has_header).map(|rows| cx.open(rows)).is_some()
}

/// Copies and pastes whole items, while the keys mean nothing to a text box, a selection of text or a dialog.
pub fn take_clipboard_events(ui: &Ui, cx: &mut Cx<'_>) {
    if ui.text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let is_clipboard = |event: &&Event| matches!(event, Event::Copy | Event::Paste(_));
    match ui.input(|input| input.events.iter().find(is_clipboard).cloned()) {
        Some(Event::Paste(text)) if !paste(cx, &text) => {
            cx.toast(Toast::failed("The clipboard holds no copied items, no rows with a header and no bulleted list"));
        }
        Some(Event::Copy) if !has_selected_text(ui) => copy(cx),
        _ => {}
    }
}

pub fn has_selected_text(ui: &Ui) -> bool {
    ui.plugin::<LabelSelectionState>().lock().has_selection()
}

/// The id of the catalog of items that the author is in, or else of the first.
fn current_catalog(cx: &Cx<'_>) -> Option<String> {
    let (mut catalogs, selected) = (cx.ruleset().item_catalogs(), cx.selected());
    let current = catalogs.clone().find(|it| selected.as_ref().is_some_and(|at| it.entries_address().contains(at)));
    current.or(catalogs.next()).map(|catalog| catalog.id.to_owned())
}

/// Where new items go, in a ruleset that has a choice.
fn catalog_picker(ui: &mut Ui, cx: &Cx<'_>, chosen: &mut Option<String>) {
    let catalogs = cx.ruleset().item_catalogs();
    let current = catalogs.clone().find(|catalog| Some(catalog.id) == chosen.as_deref());
    if catalogs.clone().nth(1).is_some() || current.is_none() {
        let current = format!("New items go to {}", current.map_or("their row's catalog", |catalog| catalog.label()));
        let choices =
            || catalogs.map(|catalog| Choice::new(catalog.id.to_owned(), catalog.label(), catalog.id)).collect();
        *chosen = pick_one(ui, "Catalog for new items", &current, choices).or(chosen.take());
    }
}
