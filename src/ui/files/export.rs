//! The export dialog, and the steps to import that follow it.

use std::{path::PathBuf, sync::Arc};

use egui::{Context, Id, RichText, Ui};

use super::{Pick, Task, catalogs::size_bar, choose};
use crate::{
    document::Change,
    ruleset::{
        model::Ruleset,
        package::{self, Blocked, Export, IMPORT_STEPS, Options},
    },
    text::words::{capitalised, counted},
    ui::{
        app::{App, Overlay},
        cx::{Action, Cx},
        dialog::{Dialog, Flow, buttons, close_button, modal},
        theme::{GAP, tokens},
        widgets::{Background, Icon, Row, caption, card, copy_button, failure, hint, wrapped},
    },
    workspace::{FileError, Workspace, write_export},
};

/// How many errors are listed before the rest are only counted.
const LISTED: usize = 6;

pub struct ExportDialog {
    options: Options,
    raises: bool,
    /// The version of this ruleset that was last exported.
    exported: Option<i64>,
    /// Why nothing can be exported, whatever the options.
    refusal: Option<String>,
    result: Background<Key, (Key, Result<Arc<Export>, Blocked>)>,
}

/// The revision, the options, and whether the version is raised.
type Key = (u64, Options, bool);

impl ExportDialog {
    pub fn new(workspace: &Workspace, app: &App) -> Self {
        let ruleset = Ruleset::new(workspace.editor.document());
        let exported = ruleset.at("id").str().and_then(|id| app.settings.exported.get(id).copied());
        Self {
            options: Options { package: ruleset.document.texts().len() > 1, ..Options::default() },
            raises: exported.is_some() && exported == ruleset.at("version").int(),
            exported,
            refusal: workspace
                .store()
                .and_then(|store| store.require_known_encoding().err())
                .map(|error| error.to_string()),
            result: Background::default(),
        }
    }

    fn choices(&mut self, ui: &mut Ui, version: Option<i64>) {
        for (package, label, about) in [
            (false, "Single file", "One JSON file with every catalog inside it, up to 512 KB"),
            (true, "Package file", "Has room for large catalogs, and keeps translations"),
        ] {
            ui.horizontal(|ui| {
                ui.radio_value(&mut self.options.package, package, label);
                hint(ui, about);
            });
        }
        ui.add_space(GAP);
        if let Some(version) = version {
            ui.checkbox(&mut self.raises, format!("Raise the version from {version} to {}", version + 1));
            let before =
                self.exported.map(|exported| format!(" You last exported version {exported}.")).unwrap_or_default();
            ui.indent("version", |ui| {
                hint(ui, format!("The Engine refuses a changed file whose version it has imported before.{before}"))
            });
        }
        ui.checkbox(&mut self.options.compact, "Leave out all spacing");
    }
}

impl Dialog for ExportDialog {
    fn title(&self) -> String {
        "Export for Marinara Engine".to_owned()
    }

    fn width(&self) -> f32 {
        580.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        if let Some(refusal) = &self.refusal {
            wrapped(ui, refusal);
            return close_button(ui, "Close");
        }
        self.choices(ui, cx.ruleset().at("version").int());
        let (key, raise) =
            ((cx.revision, self.options, self.raises), package::raise_version(cx.document).filter(|_| self.raises));
        let work = || {
            let (mut document, raise) = (cx.document.clone(), raise.clone());
            move || {
                // Only broken syntax stops this, and the export reports that.
                document.apply(raise.as_slice(), &|_, _| Vec::new()).ok();
                (key, package::export(&document, key.1).map(Arc::new))
            }
        };
        let result = match self.result.get(ui.ctx(), key, work) {
            Ok(result) => result,
            Err(why) => {
                failure(ui, why);
                return close_button(ui, "Close");
            }
        };
        ui.add_space(GAP);
        let mut flow = Flow::Stay;
        card(ui, |ui| match result.map(|(_, result)| result) {
            None => drop(ui.spinner()),
            Some(Ok(export)) => {
                for (name, bytes, limit) in &export.sizes {
                    size_bar(ui, if key.1.package { name } else { &export.file_name }, *bytes, *limit);
                }
                export.remarks.iter().for_each(|remark| drop(hint(ui, remark)));
            }
            Some(Err(blocked)) => flow = explain(ui, cx, blocked),
        });
        let may_be_newer = matches!(result, Some((_, Err(Blocked::Errors { may_be_newer: true, .. }))));
        if may_be_newer || self.options.allow_unknown_keys {
            ui.checkbox(
                &mut self.options.allow_unknown_keys,
                "Export anyway: the unknown keys may be newer than this editor",
            );
        }
        let ready = result.filter(|(made_for, _)| *made_for == key).and_then(|(_, result)| result.as_ref().ok());
        let closing = buttons(ui, "Export to…", ready.is_some(), || {
            let Some(export) = ready.cloned() else { return };
            cx.queue.push(choose(Pick::save("Export", &export.file_name), |path, app, ctx| {
                write(export, raise, path, app, ctx)
            }));
        });
        if closing == Flow::Close { closing } else { flow }
    }
}

/// Closes the dialog when an error is gone to.
fn explain(ui: &mut Ui, cx: &mut Cx<'_>, blocked: &Blocked) -> Flow {
    wrapped(ui, RichText::new(format!("This cannot be exported: {blocked}")).color(tokens(ui).error));
    let Blocked::Errors { errors, is_output, .. } = blocked else { return Flow::Stay };
    if *is_output {
        hint(ui, "The Engine asks more of this kind of file than of the files as you keep them.");
    }
    let mut flow = Flow::Stay;
    for error in errors.iter().take(LISTED) {
        let mut row = Row::new(&error.message);
        row.icon = Some((Icon::CircleX, Some(tokens(ui).error)));
        if row.show(ui).on_hover_text(error.address.to_string()).clicked() && !is_output {
            cx.go_to_problem(error);
            flow = Flow::Close;
        }
    }
    if errors.len() > LISTED {
        hint(ui, format!("and {}", counted(errors.len() - LISTED, "more error")));
    }
    flow
}

fn write(export: Arc<Export>, raise: Option<Change>, path: PathBuf, app: &mut App, ctx: &Context) {
    let (store, target) = (app.session.as_ref().and_then(|session| session.workspace.store().cloned()), path.clone());
    let task = Task::spawn(ctx, move || write_export(store.as_ref(), &target, export.source.as_bytes()));
    app.overlays.push(Box::new(Exported { path, raise, task, outcome: None }));
}

struct Exported {
    path: PathBuf,
    /// Made to the document only once the file is written.
    raise: Option<Change>,
    task: Task<Result<(), FileError>>,
    outcome: Option<Result<(), String>>,
}

impl Overlay for Exported {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        if self.outcome.is_none() {
            self.outcome = self.task.poll().map(|outcome| outcome?.map_err(|error| error.to_string()));
            if self.outcome == Some(Ok(())) {
                app.with_cx(|cx| {
                    cx.edit("Raise the version", self.raise.as_slice());
                    cx.queue.push(Action::With(Box::new(|app, _| app.with_cx(note_version).unwrap_or(()))));
                });
            }
        }
        let title = self
            .outcome
            .as_ref()
            .map_or("Exporting…", |outcome| if outcome.is_ok() { "Exported" } else { "Not exported" });
        let flow = modal(ctx, Id::unique("exported"), title, 520.0, |ui| {
            match &self.outcome {
                None => drop(ui.spinner()),
                Some(Err(error)) => drop(wrapped(ui, capitalised(error))),
                Some(Ok(())) => {
                    let path = self.path.display().to_string();
                    caption(ui, "File", |ui| copy_button(ui, "Copy the path", || path.clone()));
                    wrapped(ui, RichText::new(&path).monospace());
                    caption(ui, "To import it", |_| {});
                    for (step, number) in IMPORT_STEPS.iter().zip(1..) {
                        ui.horizontal_top(|ui| {
                            ui.weak(format!("{number}."));
                            wrapped(ui, *step);
                        });
                    }
                }
            }
            close_button(ui, "Done")
        });
        if self.outcome.is_some() { flow } else { Flow::Stay }
    }
}

fn note_version(cx: &mut Cx<'_>) {
    let ruleset = cx.ruleset();
    cx.settings.exported.extend(ruleset.at("id").str().map(str::to_owned).zip(ruleset.at("version").int()));
}
