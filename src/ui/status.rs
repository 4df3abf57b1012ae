//! The bar at the bottom: the file, whether it is saved, and what it needs.

use egui::{RichText, Ui};

use super::{command::Command, cx::Action, files, session::Session};
use crate::{ruleset::model::files::Member, text::words::byte_size, workspace::Settings};

pub fn show(ui: &mut Ui, session: &mut Session, settings: &mut Settings, queue: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let is_saving = files::is_saving(session);
        let workspace = &session.workspace;
        let state = match workspace.path() {
            _ if is_saving => "saving…",
            None => "not saved yet",
            Some(_) if workspace.is_modified() => "unsaved changes",
            Some(_) => "saved",
        };
        let file = workspace.path().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        let label = item(ui, &format!("{} · {state}", file.as_deref().unwrap_or("Untitled")));
        if let Some(path) = workspace.path() {
            label.on_hover_text(path.display().to_string());
        }
        let cx = &mut session.cx(settings, queue);
        item(ui, &format!("· {}", cx.format.name()));
        if cx.is_ruleset() {
            let size = format!("· {} of {}", byte_size(cx.document.main().len()), byte_size(Member::Ruleset.limit()));
            let size = ui.add(egui::Label::new(RichText::new(size).small().weak()).sense(egui::Sense::click()));
            if size.on_hover_text("The size of the ruleset's own file. Click for each catalog's").clicked() {
                cx.run(Command::CatalogFiles);
            }
            super::uses::api_status(ui, cx);
        }
    });
}

fn item(ui: &mut Ui, text: &str) -> egui::Response {
    ui.label(RichText::new(text).small().weak())
}
