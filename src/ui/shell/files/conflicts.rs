//! Choosing between the author's value and the disk's, where both changed.

use egui::{Context, Id, Label, RichText, ScrollArea, Ui};

use super::{Request, disk::PendingConflicts};
use crate::{
    document::Side,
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
    let disk = &mut app.session.as_mut()?.disk;
    let pending = disk.pending_conflicts.as_mut()?;
    let mut is_accepted = false;
    let flow = modal(ctx, Id::unique("conflicts"), "Changed here and on disk", 720.0, |ui| {
        body(ui, pending, &mut is_accepted)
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
            card(ui, |ui| {
                wrapped(ui, bold(place(&conflict.file, &conflict.place)));
                let chosen = choices.get(conflict).copied();
                ui.push_id(index, |ui| {
                    ui.columns(2, |columns| {
                        let sides = [(Side::Ours, "Mine", &conflict.ours), (Side::Theirs, "On disk", &conflict.theirs)];
                        for (ui, (side, label, value)) in columns.iter_mut().zip(sides) {
                            if ui.radio(chosen == Some(side), label).clicked() {
                                choices.insert(conflict.clone(), side);
                            }
                            value_text(ui, value.as_deref(), "Removed");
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

pub fn place(file: &str, steps: &[String]) -> String {
    if steps.is_empty() { format!("All of {file}") } else { steps.join(" › ") }
}

/// The start of a value as it is written, on as few lines as it takes.
pub fn value_text(ui: &mut Ui, value: Option<&str>, when_absent: &str) {
    let Some(value) = value else {
        ui.label(RichText::new(when_absent).weak());
        return;
    };
    let cut = value.floor_char_boundary(600);
    let words = value[..cut].split_whitespace().collect::<Vec<_>>().join(" ");
    ui.add(Label::new(RichText::new(words + if cut < value.len() { " …" } else { "" }).monospace()).wrap());
}
