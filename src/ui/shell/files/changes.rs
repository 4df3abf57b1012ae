//! What differs from the last save.

use egui::{ScrollArea, Ui};

use super::conflicts::value_text;
use crate::{
    document::{Difference, Document, compare},
    shape::Wording,
    text::words::counted,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            background::Background,
            modal::{Flow, close_button},
            widgets::{caption, card, failure, hint},
        },
    },
};

const PAGE: usize = 100;

pub struct Changes {
    saved: Document,
    found: Background<u64, Vec<Difference>>,
    shown: usize,
}

impl Changes {
    pub fn since(saved: &Document) -> Self {
        Self { saved: saved.clone(), found: Background::default(), shown: PAGE }
    }
}

impl Dialog for Changes {
    fn title(&self) -> String {
        "Changes since last save".to_owned()
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        let work = || {
            let (saved, now) = (self.saved.clone(), cx.document.clone());
            move || compare(&saved, &now)
        };
        let found = match self.found.get(ui.ctx(), cx.revision, work) {
            Ok(Some(found)) => found,
            Ok(None) => {
                ui.spinner();
                return close_button(ui, "Close");
            }
            Err(why) => {
                failure(ui, why);
                return close_button(ui, "Close");
            }
        };
        hint(ui, if found.is_empty() { "Nothing has changed".to_owned() } else { counted(found.len(), "change") });
        let (height, mut flow) = ((ui.ctx().content_rect().height() - 240.0).max(80.0), Flow::Stay);
        ScrollArea::vertical().max_height(height).auto_shrink([false, true]).show(ui, |ui| {
            for (index, Difference { address, place, old, new }) in found.iter().enumerate().take(self.shown) {
                if cx.document.texts().len() > 1 && (index == 0 || found[index - 1].address.file != address.file) {
                    caption(ui, &address.file, |_| {});
                }
                let wording =
                    Wording { schema: cx.format, document: cx.document, file: &address.file, waypoints: place };
                card(ui, |ui| {
                    if ui.link(wording.place()).clicked() {
                        cx.go(address.clone());
                        flow = Flow::Close;
                    }
                    ui.columns(2, |columns| {
                        for (ui, (label, value, absent)) in
                            columns.iter_mut().zip([("Was", old, "Not there"), ("Now", new, "Removed")])
                        {
                            ui.horizontal_top(|ui| {
                                ui.weak(label);
                                value_text(ui, &wording, value.as_ref(), absent);
                            });
                        }
                    });
                });
            }
            if found.len() > self.shown && ui.button("Show more").clicked() {
                self.shown += PAGE;
            }
        });
        if close_button(ui, "Close") == Flow::Close { Flow::Close } else { flow }
    }
}
