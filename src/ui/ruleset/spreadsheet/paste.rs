//! Pasting items as JSON, with an offer to declare what they need.

use egui::{ScrollArea, TextEdit, Ui};

use super::{catalog_picker, current_catalog};
use crate::{
    document::Change,
    ruleset::edit::clipboard::{Paste, PasteError, paste_items},
    text::words::{counted, listed, quoted},
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, buttons},
            theme::{GAP, tokens},
            toast::Toast,
            widgets::{hint, wrapped},
        },
    },
};

/// A text box is too slow for more, and nobody reads it there.
const LONGEST_SHOWN: usize = 20_000;

pub struct PasteItems {
    text: String,
    catalog: Option<String>,
    /// With the revision that it was made for.
    planned: Option<(u64, Result<Paste, PasteError>)>,
    /// The members of the paste's `lacking` that are not to be declared.
    declined: Vec<usize>,
    asks_clipboard: bool,
}

impl PasteItems {
    /// With no text, it takes what is on the clipboard.
    pub fn new(cx: &Cx<'_>, text: &str) -> Self {
        let catalog = current_catalog(cx);
        Self { text: text.to_owned(), catalog, planned: None, declined: Vec::new(), asks_clipboard: text.is_empty() }
    }

    /// Pastes at once if the ruleset lacks nothing, and otherwise asks.
    pub fn start(mut self, cx: &mut Cx<'_>) {
        self.plan(cx);
        match &self.planned {
            Some((_, Ok(paste))) if paste.lacking.is_empty() => self.apply(cx, paste),
            _ => cx.open(self),
        }
    }

    fn plan(&mut self, cx: &Cx<'_>) {
        if self.planned.as_ref().is_none_or(|(revision, _)| *revision != cx.revision) {
            let catalog = self.catalog.as_deref().and_then(|id| cx.ruleset().catalog(id));
            let paste = catalog.map(|catalog| paste_items(cx.ruleset(), &cx.report.names, catalog, &self.text));
            (self.planned, self.declined) = (paste.map(|paste| (cx.revision, paste)), Vec::new());
        }
    }

    fn apply(&self, cx: &mut Cx<'_>, paste: &Paste) {
        let wanted = paste.lacking.iter().enumerate().filter(|(index, _)| !self.declined.contains(index));
        let changes: Vec<Change> =
            paste.changes.iter().chain(wanted.flat_map(|(_, word)| &word.changes)).cloned().collect();
        cx.edit("Paste items", changes);
        cx.go(paste.address.clone());
        cx.toast(Toast::done(format!("Pasted {}", counted(paste.labels.len(), "item"))));
    }

    fn text_box(&mut self, ui: &mut Ui) {
        if self.text.len() > LONGEST_SHOWN {
            return;
        }
        let edit = TextEdit::multiline(&mut self.text).font(egui::TextStyle::Monospace).desired_rows(6);
        let edit = edit.hint_text("Paste copied items, or an entry from the Engine's documentation");
        let area = ScrollArea::vertical().id_salt("json").max_height(110.0).min_scrolled_height(110.0);
        let response =
            area.show(ui, |ui| ui.add(edit.desired_width(f32::INFINITY)).accessible_name("Items as JSON")).inner;
        if !ui.is_sizing_pass() && std::mem::take(&mut self.asks_clipboard) {
            response.request_focus();
            ui.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        }
        self.planned.take_if(|_| response.changed());
    }
}

fn offers(ui: &mut Ui, paste: &Paste, declined: &mut Vec<usize>) {
    let names = listed(paste.labels.iter(), "and");
    wrapped(ui, format!("{}: {names}", counted(paste.labels.len(), "item")));
    if paste.lacking.is_empty() {
        return;
    }
    ui.add_space(GAP);
    hint(ui, "This ruleset does not have these. What you do not add shows as an error until you pick something else.");
    let area = ScrollArea::vertical().id_salt("lacking").max_height(220.0).min_scrolled_height(220.0);
    area.auto_shrink([false, true]).show(ui, |ui| {
        for (index, word) in paste.lacking.iter().enumerate() {
            let mut is_added = !declined.contains(&index) && !word.changes.is_empty();
            let checkbox = egui::Checkbox::new(&mut is_added, format!("Add the {} {}", word.noun, quoted(&word.label)));
            let response = ui.add_enabled(!word.changes.is_empty(), checkbox);
            if response.on_disabled_hover_text("This cannot be added from here").changed() {
                declined.retain(|other| *other != index);
                declined.extend((!is_added).then_some(index));
            }
        }
    });
}

impl Dialog for PasteItems {
    fn title(&self) -> String {
        "Paste items".to_owned()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        self.text_box(ui);
        let before = self.catalog.clone();
        catalog_picker(ui, cx, &mut self.catalog);
        self.planned.take_if(|_| self.catalog != before);
        self.plan(cx);
        match &self.planned {
            Some((_, Ok(paste))) => offers(ui, paste, &mut self.declined),
            Some((_, Err(_))) if self.text.trim().is_empty() => {}
            Some((_, Err(error))) => drop(ui.colored_label(tokens(ui).error, error.to_string())),
            None => drop(hint(ui, "Add a catalog of items first.")),
        }
        let paste = self.planned.as_ref().and_then(|(_, paste)| paste.as_ref().ok());
        buttons(ui, "Paste", paste.is_some(), || paste.into_iter().for_each(|paste| self.apply(cx, paste)))
    }
}
