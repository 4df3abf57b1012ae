//! The system's own file dialog, and what the window shows behind it.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use egui::{Context, Id};

use crate::{
    ui::{
        editor::pick::{Kind, Pick},
        kit::{
            modal::{Flow, modal},
            task::Task,
            widgets::hint,
        },
    },
    workspace::TypedPath,
};

/// With no dialog to show, the system answers at once just as if it had been cancelled. No person is that quick.
const TOO_QUICK: Duration = Duration::from_millis(500);

pub enum Answer {
    Chosen(PathBuf),
    /// With its extension added, the path names a file that the system did not ask about replacing.
    WouldReplace(PathBuf),
    Cancelled,
    NoDialog,
}

pub struct SystemDialog {
    task: Task<Answer>,
    /// The author sees no dialog, and types a path. An answer that does come still counts.
    pub is_passed_over: bool,
}

impl SystemDialog {
    pub fn open(ctx: &Context, ask: impl FnOnce() -> Answer + Send + 'static) -> Self {
        Self { task: Task::spawn(ctx, ask), is_passed_over: false }
    }

    pub fn poll(&self) -> Option<Answer> {
        self.task.poll().map(|answer| answer.unwrap_or(Answer::NoDialog))
    }

    /// Covers the window until the dialog answers. Nothing here can close that dialog, so Escape does not close this.
    pub fn show_cover(&mut self, ctx: &Context, title: &str) {
        modal(ctx, Id::unique("system dialog"), title, 320.0, |ui| {
            hint(ui, "Choose in the other window.");
            self.is_passed_over = ui.link("No other window? Type a path").clicked();
            Flow::Stay
        });
    }
}

/// Shows `dialog`, and waits for the author.
pub fn ask(dialog: rfd::FileDialog, pick: &Pick, folder: &Path) -> Answer {
    let start = Instant::now();
    let dialog = dialog.set_title(&pick.title).set_directory(folder);
    let path = match &pick.kind {
        Kind::Open(extensions) => {
            dialog.add_filter("Files that open here", extensions).add_filter("All files", &["*"]).pick_file()
        }
        Kind::Folder => dialog.pick_folder(),
        Kind::Save(name) => dialog.set_file_name(name).save_file(),
    };
    match path {
        Some(path) if pick.completed(path.clone()) == path => Answer::Chosen(path),
        Some(path) => {
            let typed = TypedPath::new(&pick.completed(path).display().to_string());
            if typed.is_file { Answer::WouldReplace(typed.path) } else { Answer::Chosen(typed.path) }
        }
        None if start.elapsed() > TOO_QUICK => Answer::Cancelled,
        None => Answer::NoDialog,
    }
}
