//! Where each catalog is kept, and how full each file is.

use egui::{Align, Layout, ProgressBar, RichText, Ui};

use crate::{
    ruleset::{
        edit::catalog_files,
        model::files::{self, Member},
    },
    text::words::{byte_size, counted},
    ui::{
        editor::{command::Command, cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, close_button},
            theme::{GAP, bold, tokens},
            widgets::{caption, hint},
        },
    },
};

pub struct CatalogFiles;

impl Dialog for CatalogFiles {
    fn title(&self) -> String {
        "Catalog files".to_owned()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        hint(
            ui,
            "A catalog is kept inside the ruleset, or in a file of its own that has room for more. Files are made and removed when you save.",
        );
        ui.add_space(GAP);
        for catalog in cx.ruleset().catalogs() {
            let file = catalog.header.get("asset").str();
            let (label, changes) = match file {
                Some(_) => ("Move into the ruleset", catalog_files::move_inline(catalog)),
                None => ("Move to its own file", catalog_files::move_to_file(cx.document, catalog)),
            };
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let button = ui.add_enabled(changes.is_ok(), egui::Button::new(label));
                    let button = button.accessible_name(format!("{label}: {}", catalog.label()));
                    match changes {
                        Ok(changes) if button.clicked() => cx.edit(label, changes),
                        Ok(_) => {}
                        Err(why_not) => {
                            button.on_disabled_hover_text(why_not);
                        }
                    }
                    ui.weak(format!(
                        "{} in {}",
                        counted(catalog.entries.len(), "entry"),
                        file.unwrap_or("the ruleset")
                    ));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(bold(catalog.label())).truncate())
                    });
                });
            });
        }
        caption(ui, "Size against the Engine's limit", |_| {});
        for (_, member, text) in
            files::members(cx.document).into_iter().filter(|(_, member, _)| *member != Member::Translation)
        {
            size_bar(ui, text.name(), text.len(), member.limit());
        }
        close_button(ui, "Done")
    }
}

pub fn size_bar(ui: &mut Ui, name: &str, bytes: usize, limit: usize) {
    let colour = if bytes > limit { tokens(ui).error } else { tokens(ui).accent };
    let words = format!("{} of {}", byte_size(bytes), byte_size(limit));
    ui.horizontal(|ui| {
        ui.label(name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let bar =
                ProgressBar::new(bytes as f32 / limit as f32).desired_width(140.0).desired_height(6.0).fill(colour);
            ui.add(bar).accessible_name(format!("Size of {name}"));
            ui.label(if bytes > limit { RichText::new(words).color(colour) } else { RichText::new(words).weak() });
        });
    });
}

/// How full the ruleset's own file is, for the status bar.
pub fn size_status(ui: &mut Ui, cx: &mut Cx<'_>) {
    let size = format!("· {} of {}", byte_size(cx.document.main().len()), byte_size(Member::Ruleset.limit()));
    let size = ui.add(egui::Label::new(RichText::new(size).small().weak()).sense(egui::Sense::click()));
    if size.on_hover_text("The size of the ruleset's own file. Click for each catalog's").clicked() {
        cx.run(Command::CatalogFiles);
    }
}
