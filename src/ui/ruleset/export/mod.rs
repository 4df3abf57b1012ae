//! The export dialog.

mod exported;

use std::sync::Arc;

use egui::{Button, RichText, Ui};

use self::exported::Exported;
pub use self::exported::{import_steps, note_version};
use super::{
    catalog_files::size_bar,
    engine::{SendToEngine, verdict},
    unjudged,
};
use crate::{
    ruleset::package::{self, Blocked, Export, Options},
    shape::Problem,
    text::words::counted,
    ui::{
        editor::{cx::Cx, dialog::Dialog, pick::Pick, typed::UNFINISHED},
        kit::{
            background::Background,
            modal::{Flow, button_row, close_button},
            theme::{GAP, tokens},
            widgets::{Icon, Row, card, failure, hint, primary_button, wrapped},
        },
    },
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
    pub fn new(cx: &Cx<'_>) -> Self {
        let ruleset = cx.ruleset();
        let exported = ruleset.at("id").str().and_then(|id| cx.settings.exported.get(id).copied());
        Self {
            options: Options { package: ruleset.document.texts().len() > 1, ..Options::default() },
            raises: exported.is_some() && exported == ruleset.at("version").int(),
            exported,
            refusal: cx.store.and_then(|store| store.require_known_encoding().err()).map(|error| error.to_string()),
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
        let unfinished: Vec<_> =
            cx.report.problems().iter().filter(|problem| problem.code == &UNFINISHED).cloned().collect();
        if !unfinished.is_empty() {
            let words = "This cannot be exported yet: what is typed here is not what the file has.";
            wrapped(ui, RichText::new(words).color(tokens(ui).error));
            let flow = list_errors(ui, cx, &unfinished, true);
            return close_button(ui, "Close").closed_if(flow == Flow::Close);
        }
        self.choices(ui, cx.ruleset().at("version").int());
        self.options.exact_api = verdict::exact_api(cx).and_then(|api| api.version());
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
            None => {
                ui.spinner();
            }
            Some(Ok(export)) => {
                for (name, bytes, limit) in &export.sizes {
                    size_bar(ui, if key.1.package { name } else { &export.file_name }, *bytes, *limit);
                }
                for remark in &export.remarks {
                    hint(ui, remark);
                }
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
        unjudged::show(ui, cx);
        let ready = result.filter(|(made_for, _)| *made_for == key).and_then(|(_, result)| result.as_ref().ok());
        match (closing_row(ui, ready.is_some()), ready.cloned()) {
            (None, _) => return flow,
            (Some(Closing::ToFile), Some(export)) => {
                cx.pick_path(Pick::save("Export", &export.file_name), |cx, path| {
                    cx.open(Exported::new(export, path, raise));
                });
            }
            (Some(Closing::ToEngine), _) => SendToEngine::start(cx, key.1, raise),
            (Some(_), _) => {}
        }
        Flow::Close
    }
}

enum Closing {
    ToFile,
    ToEngine,
    Cancel,
}

fn closing_row(ui: &mut Ui, is_ready: bool) -> Option<Closing> {
    let buttons = button_row(ui, |ui| {
        [
            (ui.add_enabled_ui(is_ready, |ui| primary_button(ui, "Export to…")).inner, Closing::ToFile),
            (ui.add_enabled(is_ready, Button::new("Send to my Engine…")), Closing::ToEngine),
            (ui.button("Cancel"), Closing::Cancel),
        ]
    });
    buttons.into_iter().find_map(|(button, closing)| button.clicked().then_some(closing))
}

/// Closes the dialog when an error is gone to.
fn explain(ui: &mut Ui, cx: &mut Cx<'_>, blocked: &Blocked) -> Flow {
    wrapped(ui, RichText::new(format!("This cannot be exported: {blocked}")).color(tokens(ui).error));
    let Blocked::Errors { errors, is_output, .. } = blocked else { return Flow::Stay };
    if *is_output {
        hint(ui, "The Engine asks more of this kind of file than of the files as you keep them.");
    }
    list_errors(ui, cx, errors, !is_output)
}

fn list_errors(ui: &mut Ui, cx: &mut Cx<'_>, errors: &[Arc<Problem>], lead_to_fields: bool) -> Flow {
    let mut flow = Flow::Stay;
    for error in errors.iter().take(LISTED) {
        let mut row = Row::new(&error.message);
        row.icon = Some((Icon::CircleX, Some(tokens(ui).error)));
        if row.show(ui).on_hover_text(error.address.to_string()).clicked() && lead_to_fields {
            cx.go_to_problem(error);
            flow = Flow::Close;
        }
    }
    if errors.len() > LISTED {
        hint(ui, format!("and {}", counted(errors.len() - LISTED, "more error")));
    }
    flow
}
