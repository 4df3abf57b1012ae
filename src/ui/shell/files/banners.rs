//! What must stay in view until it is dealt with: failed saves, conflicts, lost files and other encodings.

use egui::{Align, Layout, Panel, Ui};

use super::{Request, disk::Save};
use crate::{
    shape::Severity,
    text::{
        encoding::Encoding,
        words::{capitalised, counted, listed},
    },
    ui::{
        editor::{command::Command, cx::Action},
        kit::{
            theme::{self, PADDING, tokens},
            widgets::{Icon, icon_button, severity_icon, wrapped},
        },
        shell::{app::App, session::Session},
    },
};

pub fn show(ui: &mut Ui, app: &mut App) {
    if let Some(failure) = app.files.recovery.as_ref().and_then(|recovery| recovery.failure()) {
        banner(
            ui,
            "recovery",
            Severity::Warning,
            &format!("Unsaved work would not survive a crash: {failure}"),
            |_| {},
        );
    }
    let Some(Session { disk, workspace, .. }) = &mut app.session else { return };
    let mut button = |ui: &mut Ui, label: &str, command: Command| {
        if ui.button(label).clicked() {
            app.queue.push(Action::Command(command));
        }
    };
    if let Some(failure) = disk.save_failure.clone() {
        banner(
            ui,
            "save",
            Severity::Error,
            &format!("Not saved. {}. Your edits are still here.", capitalised(&failure)),
            |ui| {
                if icon_button(ui, Icon::X, "Dismiss this message").clicked() {
                    disk.save_failure = None;
                }
                button(ui, "Save elsewhere…", Command::SaveAs);
                button(ui, "Try again", Command::Save);
            },
        );
    }
    if let Some(pending_conflicts) = &disk.pending_conflicts {
        let text = format!(
            "Another program changed {} that you changed too.",
            counted(pending_conflicts.conflicts.len(), "value")
        );
        banner(ui, "conflict", Severity::Warning, &text, |ui| {
            if ui.button("Choose…").clicked() {
                app.files.request(Request::ShowConflicts);
            }
        });
    }
    if let Some(failure) = &disk.read_failure {
        banner(ui, "read", Severity::Warning, &format!("A change on disk could not be taken in: {failure}"), |_| {});
    }
    let Some(store) = workspace.store() else { return };
    if !store.missing.is_empty() {
        let names = if store.is_package_file() { workspace.title() } else { listed(&store.missing, "and") };
        let text = format!("Deleted or moved by another program: {names}. Nothing is lost while this window is open.");
        banner(ui, "missing", Severity::Warning, &text, |ui| button(ui, "Save again", Command::Save));
    }
    if let Some((name, encoding)) = store.encodings.first_key_value() {
        let file = store.path_of(name).file_name().unwrap_or_default().display().to_string();
        let text = match store.is_guess(*encoding) {
            true => format!(
                "{file} seems to be in {encoding}, and the game needs UTF-8. See that the text reads right, then convert it."
            ),
            false => format!("{file} is in {encoding}, and the game needs UTF-8."),
        };
        banner(ui, "encoding", Severity::Error, &text, |ui| {
            if ui.button("Convert and save").clicked() {
                disk.wanted = Some(Save { in_utf8: true, ..Save::default() });
            }
            if encoding.is_guess() {
                ui.menu_button("Read as…", |ui| {
                    for choice in Encoding::choices() {
                        if ui.button(choice.to_string()).clicked() {
                            disk.read_as(choice);
                        }
                    }
                });
            }
        });
    }
}

/// `buttons` are laid out from the right.
fn banner(ui: &mut Ui, id: &str, severity: Severity, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let fill = tokens(ui).panel.lerp_to_gamma(tokens(ui).severity(severity), 0.14);
    Panel::top(egui::Id::unique(("banner", id))).resizable(false).frame(theme::panel(fill, PADDING, 5)).show(
        ui,
        |ui| {
            ui.horizontal(|ui| {
                ui.label(severity_icon(ui, severity));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    buttons(ui);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| wrapped(ui, text));
                });
            });
        },
    );
}
