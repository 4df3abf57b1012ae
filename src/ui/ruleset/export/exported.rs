//! Writing an export, and the steps to import it.

use std::{path::PathBuf, sync::Arc};

use egui::{RichText, Ui};

use crate::{
    document::Change,
    ruleset::package::{Export, IMPORT_STEPS},
    text::words::capitalised,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, close_button},
            task::Task,
            widgets::{bullet, caption, copy_button, wrapped},
        },
        ruleset::references::IdsFollowLabels,
    },
    workspace::{FileError, write_export},
};

/// Writes the file, and then says how to import it.
pub(super) struct Exported {
    export: Arc<Export>,
    path: PathBuf,
    /// Made to the document only once the file is written.
    raise: Option<Change>,
    task: Option<Task<Result<(), FileError>>>,
    outcome: Option<Result<(), String>>,
}

impl Exported {
    pub(super) fn new(export: Arc<Export>, path: PathBuf, raise: Option<Change>) -> Self {
        Self { export, path, raise, task: None, outcome: None }
    }

    fn advance(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        let task = self.task.get_or_insert_with(|| {
            let (store, path, export) = (cx.store.cloned(), self.path.clone(), self.export.clone());
            Task::spawn(ui.ctx(), move || write_export(store.as_ref(), &path, export.source.as_bytes()))
        });
        let Some(outcome) = task.poll() else { return };
        let outcome = outcome.and_then(|written| written.map_err(|error| error.to_string()));
        if outcome.is_ok() {
            cx.edit("Raise the version", self.raise.as_slice());
            cx.then(note_version);
        }
        self.outcome = Some(outcome);
        // The title is drawn already.
        ui.request_repaint();
    }
}

impl Dialog for Exported {
    fn title(&self) -> String {
        match self.outcome {
            None => "Exporting…",
            Some(Ok(())) => "Exported",
            Some(Err(_)) => "Not exported",
        }
        .to_owned()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn is_waiting(&self) -> bool {
        self.outcome.is_none()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        if self.is_waiting() {
            self.advance(ui, cx);
        }
        match &self.outcome {
            None => {
                ui.spinner();
            }
            Some(Err(error)) => {
                wrapped(ui, capitalised(error));
            }
            Some(Ok(())) => {
                let path = self.path.display().to_string();
                caption(ui, "File", |ui| copy_button(ui, "Copy the path", || path.clone()));
                wrapped(ui, RichText::new(&path).monospace());
                caption(ui, "To import it", |_| {});
                import_steps(ui);
            }
        }
        close_button(ui, "Done")
    }
}

pub fn import_steps(ui: &mut Ui) {
    for (step, number) in IMPORT_STEPS.iter().zip(1..) {
        bullet(ui, RichText::new(format!("{number}.")).weak(), step);
    }
}

/// Remembers the version that went out. From now on a saved game may name any id.
pub fn note_version(cx: &mut Cx<'_>) {
    cx.memory.get::<IdsFollowLabels>().0 = false;
    let ruleset = cx.ruleset();
    cx.settings.exported.extend(ruleset.at("id").str().map(str::to_owned).zip(ruleset.at("version").int()));
}
