//! What stands above the grid: the search, the choice of columns, and what can be done with the selected items.

use egui::{Align, Button, Layout, Popup, PopupCloseBehavior, ScrollArea, Ui};

use super::{Grid, IsOn, switch};
use crate::{
    text::words::counted,
    ui::{
        editor::{command::Command, cx::Cx, members},
        kit::{
            theme::GAP,
            widgets::{Icon, icon_button, quiet_button, search_box, segmented},
        },
    },
};

/// "List" and "Grid", in the Items tab of a ruleset.
pub fn view_switch(ui: &mut Ui, cx: &mut Cx<'_>) {
    let mut is_on = cx.memory.get::<IsOn>().0;
    if segmented(ui, &mut is_on, &[(false, "List"), (true, "Grid")]) {
        cx.then(move |cx| switch(cx, is_on));
    }
}

/// What is typed to find a column.
#[derive(Default)]
struct ColumnSearch(String);

impl Grid<'_, '_> {
    pub(super) fn bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            view_switch(ui, self.cx);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let files = [
                    (Icon::FileOutput, "Export sheet…", Command::ExportItems),
                    (Icon::FileInput, "Import sheet…", Command::ImportItems),
                ];
                for (symbol, text, command) in files {
                    if quiet_button(ui, symbol, text).on_hover_text(command.info().label).clicked() {
                        self.cx.run(command);
                    }
                }
                let chooser = Popup::menu(&quiet_button(ui, Icon::Columns3, "Columns"));
                chooser.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| self.column_chooser(ui));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.search(ui));
            });
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let section = self.cx.navigation.selection().section;
            members::add_from(&quiet_button(ui, Icon::Plus, "New item"), self.cx, section);
            ui.add_space(GAP);
            ui.add_enabled_ui(!self.rows().is_empty(), |ui| self.selection_tools(ui));
        });
    }

    fn search(&mut self, ui: &mut Ui) {
        let (shown, total) = (self.rows().len(), self.state.model.as_ref().map_or(0, |model| model.total));
        let query = &mut self.state.view.query;
        let before = query.clone();
        ui.scope(|ui| {
            ui.set_max_width((ui.available_width() - 220.0).clamp(80.0, 240.0));
            let search = search_box(ui, &mut query.search.words, "Search items");
            if std::mem::take(&mut self.state.wants_search) {
                search.request_focus();
            }
        });
        ui.checkbox(&mut query.search.only_problems, "With problems");
        ui.weak(if query.narrows() { format!("{shown} of {total}") } else { counted(total, "item") });
        if query.narrows() && icon_button(ui, Icon::FunnelX, "Show all items").clicked() {
            query.widen();
        }
        if *query != before {
            ui.request_repaint();
        }
    }

    fn selection_tools(&mut self, ui: &mut Ui) {
        ui.weak(format!("{} selected", if self.rows().is_empty() { 0 } else { self.state.selection.row_count() }));
        if quiet_button(ui, Icon::PencilLine, "Set a value…").clicked() {
            self.ask_for_value();
        }
        self.add_tag_from(&quiet_button(ui, Icon::Tag, "Add a tag"));
        self.remove_tag_from(&quiet_button(ui, Icon::Eraser, "Remove a tag"));
        if quiet_button(ui, Icon::Percent, "Scale prices…").clicked() {
            self.ask_for_scale();
        }
        let commands = [
            (Icon::Layers2, "Variants…", Command::Variants),
            (Icon::CopyPlus, "Duplicate", Command::Duplicate),
            (Icon::Trash2, "Delete", Command::Delete),
        ];
        for (symbol, text, command) in commands {
            if quiet_button(ui, symbol, text).clicked() {
                self.cx.run(command);
            }
        }
        Popup::menu(&icon_button(ui, Icon::Ellipsis, "More actions")).show(|ui| self.menu(ui));
    }

    pub(super) fn menu(&mut self, ui: &mut Ui) {
        ui.set_min_width(220.0);
        let entry = |ui: &mut Ui, label: &str, key| {
            let keys = ui.format_shortcut(&egui::KeyboardShortcut::new(egui::Modifiers::COMMAND, key));
            ui.add(Button::new(label).shortcut_text(keys)).accessible_name(label).clicked()
        };
        if entry(ui, "Open in the form", egui::Key::Enter) {
            self.open_form();
        }
        if entry(ui, "Select all", egui::Key::A) {
            self.select_all();
        }
        if entry(ui, "Copy cells", egui::Key::C) {
            self.copy_cells(ui);
        }
        if entry(ui, "Paste", egui::Key::V) {
            self.state.wants_focus = true;
            ui.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        }
        ui.separator();
        members::commands(
            ui,
            self.cx,
            [Command::CopyItems, Command::Duplicate, Command::Variants, Command::MoveToCatalog, Command::Delete],
        );
    }

    fn column_chooser(&mut self, ui: &mut Ui) {
        ui.set_width(300.0);
        let columns = self.columns.clone();
        let words = &mut self.cx.memory.get::<ColumnSearch>().0;
        let search = search_box(ui, words, "Find a column");
        if !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
            search.request_focus();
        }
        let words = words.to_lowercase();
        ui.horizontal(|ui| {
            let usual = ui.button("The usual ones").clicked();
            let in_use = ui
                .button("All in use")
                .clicked()
                .then(|| columns.in_use(&self.cx.ruleset().items().collect::<Vec<_>>()));
            if usual {
                self.state.view.chosen.clear();
                self.state.view.query.filters.retain(|key, _| columns.iter().any(|it| it.key == *key && it.is_basic()));
            }
            in_use.into_iter().flatten().for_each(|index| self.choose(&columns[index].key, true));
        });
        ScrollArea::vertical().min_scrolled_height(340.0).max_height(340.0).show(ui, |ui| {
            ui.take_available_width();
            let is_found = |title: &str| words.split_whitespace().all(|word| title.to_lowercase().contains(word));
            for (index, column) in columns.iter().enumerate().skip(1).filter(|(_, column)| is_found(&column.title)) {
                let mut is_shown = self.shown.contains(&index);
                if ui.checkbox(&mut is_shown, &column.title).on_hover_text(column.help).changed() {
                    self.choose(&column.key, is_shown);
                    let column = self.shown.partition_point(|shown| *shown < index);
                    self.state.scroll_to = is_shown.then_some(super::Spot { column, ..self.state.selection.cursor });
                }
            }
        });
    }
}
