//! The bar at the bottom: the file, whether it is saved, and what it needs.

use egui::{RichText, Ui};

use super::session::Session;
use crate::{ui::editor::cx::Action, workspace::Settings};

pub fn show(ui: &mut Ui, session: &mut Session, settings: &mut Settings, queue: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let is_saving = session.disk.is_saving();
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
        cx.format_ui.status(ui, cx);
    });
}

fn item(ui: &mut Ui, text: &str) -> egui::Response {
    ui.label(RichText::new(text).small().weak())
}
