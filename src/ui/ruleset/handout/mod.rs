//! The dialog that makes a handout.

mod page;
#[cfg(test)]
mod tests;

use std::path::Path;

use egui::{ScrollArea, Ui};

use super::preview::{cached_preview, note_borrowed_items};
use crate::{
    document::{Document, Node},
    ruleset::{
        model::{Ruleset, id_of, label_of},
        preview::{
            economy::World,
            handout::{Audience, FileFormat, Handout, Request},
        },
    },
    text::words::{counted, listed},
    ui::{
        editor::{cx::Cx, dialog::Dialog, pick::Pick},
        kit::{
            modal::{Flow, buttons},
            theme::GAP,
            toast::Toast,
            widgets::{Choice, caption, card, failure, hint, pick_one},
        },
    },
    workspace::{Store, write_handout},
};

const OPTIONS_WIDTH: f32 = 210.0;
/// The window's height that the preview leaves for the dialog's title, buttons and margins.
const SURROUND: f32 = 210.0;

#[derive(Default)]
pub struct HandoutDialog {
    request: Request,
    format: FileFormat,
}

impl Dialog for HandoutDialog {
    fn title(&self) -> String {
        "Handout".to_owned()
    }

    fn width(&self) -> f32 {
        860.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        let height = (ui.ctx().content_rect().height() - SURROUND).clamp(120.0, 720.0);
        let columns = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(OPTIONS_WIDTH);
                self.show_options(ui, cx);
            });
            ui.add_space(GAP);
            ui.vertical(|ui| card(ui, |ui| self.show_preview(ui, cx, height))).inner
        });
        buttons(ui, "Save handout…", columns.inner, || self.save(cx))
    }
}

impl HandoutDialog {
    fn show_options(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let (world, request) = (World::new(cx.ruleset(), &cx.layers()), &mut self.request);
        caption(ui, "For", |_| {});
        ui.radio_value(&mut request.audience, Audience::Players, "The players");
        ui.radio_value(&mut request.audience, Audience::GameMaster, "The Game Master");
        hint(
            ui,
            match request.audience {
                Audience::Players => "What is on sale, with no fakes, curses or hidden items.",
                Audience::GameMaster => "Every item with its secrets, each seller's stock, and the loot odds.",
            },
        );
        choose(ui, "Place", "Every place", world.ruleset.places().items().collect(), &mut request.place);
        choose(ui, "Seller", "Every seller", world.sellers().collect(), &mut request.seller);
        caption(ui, "Format", |_| {});
        ui.radio_value(&mut self.format, FileFormat::Html, "A page to print (.html)");
        ui.radio_value(&mut self.format, FileFormat::Markdown, "Markdown (.md)");
        if !world.ruleset.layers().is_empty() {
            caption(ui, "Layers", |_| {});
            let active = listed(world.layers.active.iter().map(|layer| label_of(*layer)), "and");
            hint(ui, format!("{}. Set them in the toolbar.", if active.is_empty() { "None is on" } else { &active }));
        }
        note_borrowed_items(ui, cx);
    }

    /// Gives whether there is a handout to save.
    fn show_preview(&self, ui: &mut Ui, cx: &mut Cx<'_>, height: f32) -> bool {
        ui.set_height(height);
        match cached_preview(ui, cx, self.request.clone(), Handout::new).as_deref() {
            Some(Ok(handout)) => {
                let area = ScrollArea::vertical().id_salt("handout").max_height(height).auto_shrink(false);
                area.show(ui, |ui| page::show(ui, handout));
                true
            }
            Some(Err(unfit)) => {
                failure(ui, &unfit.to_string());
                false
            }
            None => false,
        }
    }

    fn save(&self, cx: &mut Cx<'_>) {
        let request = self.request.clone();
        let whose = if request.audience == Audience::GameMaster { "gm" } else { "players" };
        let parts = [Some(id_of(cx.ruleset().root)), request.place.as_deref(), request.seller.as_deref(), Some(whose)];
        let stem = Vec::from_iter(parts.into_iter().flatten()).join("-").replace(|c: char| !c.is_alphanumeric(), "-");
        let pick = Pick::save("Save the handout", &format!("{stem}.{}", self.format.extension()));
        cx.pick_path(pick, |cx, path| {
            let (document, layers, store) = (cx.document.clone(), cx.layers(), cx.store.cloned());
            cx.write(move || match write(&document, &layers, &request, store.as_ref(), &path) {
                Ok(count) => Toast::done(format!("Wrote {} to {}", counted(count, "item"), path.display())),
                Err(error) => Toast::failed(format!("The handout was not written: {error}")),
            });
        });
    }
}

/// A picker of one of some things by its id, or of all. There is none without things.
fn choose(ui: &mut Ui, name: &str, all: &str, things: Vec<Node<'_>>, chosen: &mut Option<String>) {
    let current = things.iter().find(|thing| chosen.as_deref() == Some(id_of(**thing)));
    if current.is_none() {
        *chosen = None;
    }
    if things.is_empty() {
        return;
    }
    caption(ui, name, |_| {});
    let each = things.iter().map(|thing| Choice::new(Some(id_of(*thing).to_owned()), label_of(*thing), ""));
    let choices = || [Choice::new(None, all, "")].into_iter().chain(each).collect();
    if let Some(picked) = pick_one(ui, name, current.map_or(all, |thing| label_of(*thing)), choices) {
        *chosen = picked;
    }
}

/// Gives the number of items in it.
fn write(
    document: &Document,
    layers: &[String],
    request: &Request,
    store: Option<&Store>,
    path: &Path,
) -> anyhow::Result<usize> {
    let handout = Handout::new(&World::new(Ruleset::new(document), layers), request)?;
    write_handout(store, path, &handout.write(FileFormat::of(path)?)?)?;
    Ok(handout.card_count())
}
