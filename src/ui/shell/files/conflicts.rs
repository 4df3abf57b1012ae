//! Choosing between the author's value and the disk's, where both changed.

use egui::{Context, Id, RichText, ScrollArea, Ui};
use serde_json::Value;

use super::{Request, disk::PendingConflicts};
use crate::{
    document::Side,
    shape::{Editor, Wording},
    ui::{
        kit::{
            modal::{Flow, button_row, modal},
            theme::{GAP, bold},
            widgets::{card, hint, primary_button, wrapped},
        },
        shell::app::{App, Overlay},
    },
};

/// More than this many are settled for one side all at once, or a batch at a time.
const SHOWN: usize = 50;

pub struct ConflictDialog;

impl Overlay for ConflictDialog {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        let flow = ask(ctx, app).unwrap_or(Flow::Close);
        app.files.shows_conflicts = flow == Flow::Stay;
        flow
    }
}

/// `None` when no conflict is left.
fn ask(ctx: &Context, app: &mut App) -> Option<Flow> {
    let session = app.session.as_mut()?;
    let (editor, disk) = (&session.workspace.editor, &mut session.disk);
    let pending = disk.pending_conflicts.as_mut()?;
    let mut is_accepted = false;
    let flow = modal(ctx, Id::unique("conflicts"), "Changed here and on disk", 720.0, |ui| {
        body(ui, editor, pending, &mut is_accepted)
    });
    if is_accepted {
        app.files.request(Request::Merge(Box::new(pending.fresh.clone())));
    } else if flow == Flow::Close {
        pending.choices.clear();
        disk.wanted = None;
    }
    Some(flow)
}

fn body(
    ui: &mut Ui,
    editor: &Editor,
    PendingConflicts { conflicts, choices, .. }: &mut PendingConflicts,
    is_accepted: &mut bool,
) -> Flow {
    hint(
        ui,
        "Another program changed these values while you were editing them. All other changes of both sides are kept.",
    );
    ui.add_space(GAP);
    let height = (ui.ctx().content_rect().height() - 260.0).max(80.0);
    ScrollArea::vertical().max_height(height).auto_shrink([false, true]).show(ui, |ui| {
        // Each choice uncovers one more.
        for (index, conflict) in conflicts.iter().enumerate().take(SHOWN + choices.len().min(10 * SHOWN)) {
            let (schema, document) = (editor.format(), editor.document());
            let wording = Wording { schema, document, file: &conflict.file, waypoints: &conflict.place };
            card(ui, |ui| {
                wrapped(ui, bold(wording.place()));
                let chosen = choices.get(conflict).copied();
                ui.push_id(index, |ui| {
                    ui.columns(2, |columns| {
                        let sides = [(Side::Ours, "Mine", &conflict.ours), (Side::Theirs, "On disk", &conflict.theirs)];
                        for (ui, (side, label, value)) in columns.iter_mut().zip(sides) {
                            if ui.radio(chosen == Some(side), label).clicked() {
                                choices.insert(conflict.clone(), side);
                            }
                            value_text(ui, &wording, value.as_ref(), "Removed");
                        }
                    });
                });
            });
        }
    });
    button_row(ui, |ui| {
        let is_settled = conflicts.iter().all(|conflict| choices.contains_key(conflict));
        let merge = ui.add_enabled_ui(is_settled, |ui| primary_button(ui, "Merge")).inner;
        *is_accepted = merge.on_disabled_hover_text("Choose a side for each value").clicked();
        let is_put_off = ui.button("Later").clicked();
        for (side, label) in [(Side::Theirs, "Take all from disk"), (Side::Ours, "Keep all of mine")] {
            if ui.button(label).clicked() {
                choices.extend(conflicts.iter().map(|conflict| (conflict.clone(), side)));
                *is_accepted = true;
            }
        }
        if is_put_off { Flow::Close } else { Flow::Stay }
    })
}

pub fn value_text(ui: &mut Ui, wording: &Wording<'_>, value: Option<&Value>, when_absent: &str) {
    wrapped(ui, value.map_or_else(|| RichText::new(when_absent).weak(), |value| wording.value(value).into()));
}
