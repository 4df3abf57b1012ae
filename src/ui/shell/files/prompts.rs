//! The two questions about unsaved work: before it is dropped, and after a crash.

use std::time::SystemTime;

use egui::{Align, Context, Id, Layout};

use super::{Leave, Request, save, unless_unsaved};
use crate::{
    text::words::counted,
    ui::{
        kit::{
            modal::{Flow, button_row, modal},
            theme::{GAP, bold},
            toast::Toast,
            widgets::{card, hint, primary_button, wrapped},
        },
        shell::app::{App, Overlay},
    },
    workspace::Orphan,
};

/// Asks before what waits in `Files::after_prompt` is done.
pub struct Unsaved;

impl Overlay for Unsaved {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        // A save that was under way may have finished.
        let Some(workspace) =
            app.session.as_ref().map(|session| &session.workspace).filter(|workspace| workspace.is_modified())
        else {
            if let Some(leave) = app.files.after_prompt.take() {
                app.files.request(Request::Leave(leave));
            }
            return Flow::Close;
        };
        let question = format!("{} has changes that are not saved.", workspace.title());
        let flow = modal(ctx, Id::unique("unsaved"), "Save your changes?", 400.0, |ui| {
            wrapped(ui, question);
            button_row(ui, |ui| {
                let keep = primary_button(ui, "Save changes");
                if ui.memory(|memory| memory.focused().is_none()) {
                    keep.request_focus();
                }
                let (cancel, discard) = (ui.button("Cancel"), ui.button("Don't save"));
                let Some(then) =
                    app.files.after_prompt.take_if(|_| keep.clicked() || cancel.clicked() || discard.clicked())
                else {
                    return Flow::Stay;
                };
                if keep.clicked() {
                    save(app, Some(then));
                } else if discard.clicked() {
                    app.files.request(Request::Leave(then));
                }
                Flow::Close
            })
        });
        app.files.after_prompt.take_if(|_| flow == Flow::Close);
        flow
    }
}

pub struct Offer {
    pub orphans: Vec<Orphan>,
    /// The one whose "Discard" was clicked, which takes a second click.
    pub doomed: Option<usize>,
}

impl Overlay for Offer {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        let (mut restored, mut discarded) = (None, None);
        let flow = modal(ctx, Id::unique("recovery"), "Unsaved work was found", 520.0, |ui| {
            hint(ui, "Rulesmith did not close properly. Restoring changes no file until you save.");
            ui.add_space(GAP);
            for (index, orphan) in self.orphans.iter().enumerate() {
                card(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            let restore = if index == 0 { primary_button(ui, "Restore") } else { ui.button("Restore") };
                            restored = restored.or(restore.clicked().then_some(index));
                            if ui
                                .button(if self.doomed == Some(index) { "Discard for good" } else { "Discard…" })
                                .clicked()
                            {
                                discarded = self.doomed.replace(index).filter(|doomed| *doomed == index);
                            }
                            ui.weak(age(orphan.time));
                            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                                wrapped(ui, bold(orphan.title()))
                            });
                        });
                    });
                });
            }
            button_row(ui, |ui| if ui.button("Ask me next time").clicked() { Flow::Close } else { Flow::Stay })
        });
        if let Some(index) = discarded {
            self.orphans.remove(index).discard();
            self.doomed = None;
        }
        match restored.map(|index| (self.orphans[index].open(), index)) {
            Some((Ok(workspace), index)) => {
                let orphan = self.orphans.remove(index);
                unless_unsaved(app, Leave::Restore(Box::new(orphan), Box::new(workspace)));
                return Flow::Close;
            }
            Some((Err(error), _)) => app.toasts.push(Toast::failed(error)),
            None => {}
        }
        if self.orphans.is_empty() { Flow::Close } else { flow }
    }
}

fn age(time: SystemTime) -> String {
    match time.elapsed().map_or(0, |age| age.as_secs() as usize / 60) {
        0 => "just now".to_owned(),
        minutes @ 1..60 => format!("{} ago", counted(minutes, "minute")),
        minutes @ 60..2880 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}
