//! What can be done with the author's Engine while no document is open: setting its address, and opening from it.

use egui::{Context, Id, ScrollArea, Ui};

use super::{
    app::{App, Overlay},
    files,
};
use crate::{
    engine::Installed,
    ruleset::MARINARA,
    ui::{
        kit::{
            modal::{Flow, button_row, buttons, close_button, modal},
            theme::{GAP, ROW},
            widgets::{Choice, Icon, Row, hint, pick_one, primary_button, wrapped},
        },
        ruleset::engine::{ConnectionForm, Progress, Purpose, Request},
    },
    workspace::Workspace,
};

pub struct EngineAddress(pub ConnectionForm);

impl Overlay for EngineAddress {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        modal(ctx, Id::unique("engine address"), "My Engine's address", 520.0, |ui| {
            hint(ui, "Where you open Marinara Engine in your browser. Nothing is sent until you ask.");
            ui.add_space(GAP);
            let mut is_kept = self.0.show(ui);
            hint(ui, "The address is remembered. The secret is forgotten when Rulesmith closes.");
            let flow = buttons(ui, "Save", self.0.is_valid(), || is_kept = true);
            if is_kept {
                self.0.keep(ctx, &mut app.settings, &mut app.queue);
                return Flow::Close;
            }
            flow
        })
    }
}

pub enum OpenFromEngine {
    Listing(Request<Vec<Installed>>),
    Choosing(Chooser),
    Fetching(Request<Workspace>),
}

impl Default for OpenFromEngine {
    fn default() -> Self {
        Self::Listing(Request::new(Purpose::Open, |engine| engine.installed()))
    }
}

impl OpenFromEngine {
    fn body(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        *self = match self {
            Self::Listing(request) => match request.show(ui, &mut app.settings, &mut app.queue) {
                Progress::Pending => return Flow::Stay,
                Progress::Closed => return Flow::Close,
                Progress::Answered(all) => Self::Choosing(Chooser { all, selected: 0, older_version: None }),
            },
            Self::Choosing(chooser) if chooser.all.is_empty() => {
                wrapped(ui, "No ruleset is installed in your Engine.");
                return close_button(ui, "Close");
            }
            Self::Choosing(chooser) => match chooser.show(ui) {
                Progress::Pending => return Flow::Stay,
                Progress::Closed => return Flow::Close,
                Progress::Answered((installed, version)) => {
                    Self::Fetching(Request::new(Purpose::Open, move |engine| {
                        Ok(Workspace::untitled(engine.fetch(&installed, version)?, &MARINARA))
                    }))
                }
            },
            Self::Fetching(request) => match request.show(ui, &mut app.settings, &mut app.queue) {
                Progress::Pending => return Flow::Stay,
                Progress::Closed => return Flow::Close,
                Progress::Answered(workspace) => {
                    files::replace(app, workspace);
                    return Flow::Close;
                }
            },
        };
        Flow::Stay
    }
}

impl Overlay for OpenFromEngine {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        modal(ctx, Id::unique("open from engine"), "Open from my Engine", 560.0, |ui| self.body(ui, app))
    }
}

pub struct Chooser {
    all: Vec<Installed>,
    selected: usize,
    older_version: Option<i64>,
}

impl Chooser {
    /// The answer is the ruleset and the version to open.
    fn show(&mut self, ui: &mut Ui) -> Progress<(Installed, i64)> {
        let is_double_clicked = ui.scope(|ui| self.list(ui)).inner;
        ui.add_space(GAP);
        hint(
            ui,
            "It opens as an unsaved copy, without translations. Once a ruleset has an item, the Engine's own builder \
             can no longer open it.",
        );
        let installed = &self.all[self.selected];
        let version = self.older_version.unwrap_or(installed.newest);
        button_row(ui, |ui| {
            let (open, cancel) = (primary_button(ui, "Open a copy"), ui.button("Cancel"));
            if installed.versions.len() > 1 {
                let label = |version: i64| format!("Version {version}");
                let choices = || installed.versions.iter().rev().map(|it| Choice::new(*it, label(*it), "")).collect();
                self.older_version = pick_one(ui, "Version", &label(version), choices).or(self.older_version);
            }
            match (open.clicked() || is_double_clicked, cancel.clicked()) {
                (true, _) => Progress::Answered((installed.clone(), version)),
                (_, true) => Progress::Closed,
                _ => Progress::Pending,
            }
        })
    }

    /// Returns whether a row was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut is_double_clicked = false;
        ScrollArea::vertical().max_height(12.0 * ROW).show_rows(ui, ROW, self.all.len(), |ui, rows| {
            for index in rows {
                let Installed { name, shown_id, newest, .. } = &self.all[index];
                let detail = format!("{shown_id} · version {newest}");
                let row = Row::new(name).icon(Icon::BookOpen).detail(&detail).selected(index == self.selected).show(ui);
                if row.clicked() && index != self.selected {
                    (self.selected, self.older_version) = (index, None);
                }
                is_double_clicked |= row.double_clicked();
            }
        });
        is_double_clicked
    }
}
