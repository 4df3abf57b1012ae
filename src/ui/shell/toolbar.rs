//! The bar at the top: menus, the document's name and its badges.

use egui::{Align, Button, Layout, MenuBar, Panel, RichText, Ui};

use super::{app::App, files, session::Session};
use crate::{
    shape::{Severity, Tally},
    text::words::counted,
    ui::{
        editor::{
            command::{COMMANDS, Command, Menu},
            cx::Action,
        },
        kit::{
            theme::{self, GAP, tokens},
            widgets::{Icon, icon, icon_button, primary_button, severity_icon},
        },
    },
};

pub fn show(ui: &mut Ui, app: &mut App) {
    Panel::top("toolbar").resizable(false).frame(theme::panel(tokens(ui).chrome, 6, 5)).show(ui, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = GAP;
            ui.spacing_mut().item_spacing.x = 2.0;
            for (menu, name) in [(Menu::File, "File"), (Menu::Edit, "Edit"), (Menu::View, "View"), (Menu::Help, "Help")]
            {
                let height = ui.content_rect().height() - 56.0;
                ui.menu_button(name, |ui| {
                    ui.set_max_height(height);
                    egui::ScrollArea::vertical().max_height(height).show(ui, |ui| entries(ui, app, menu))
                });
            }
            if let Some(opening) = files::opening(app) {
                ui.spinner();
                ui.weak(opening);
            }
            if app.session.as_ref().is_some_and(|session| !session.reads.is_empty()) {
                ui.weak("Reading…");
            }
            let Some((title, tally)) = app.session.as_ref().map(|session| (title(session), session.report().tally()))
            else {
                return;
            };
            ui.add_space(GAP);
            command_icon(ui, app, Icon::ArrowLeft, Command::Back);
            command_icon(ui, app, Icon::ArrowRight, Command::Forward);
            command_icon(ui, app, Icon::Search, Command::Palette);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                if app.is_available(Command::Export) && primary_button(ui, Command::Export.info().label).clicked() {
                    app.queue.push(Action::Command(Command::Export));
                }
                command_icon(ui, app, Icon::PanelRight, Command::Preview);
                if app.busy.is_working() {
                    ui.weak("Working…");
                    ui.spinner();
                } else if verdict(ui, app, tally) {
                    app.queue.push(Action::Command(Command::Problems));
                }
                app.with_cx(|cx| cx.format_ui.toolbar(ui, cx));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add_space(GAP);
                    ui.add(egui::Label::new(theme::bold(title)).truncate());
                });
            });
        });
    });
}

/// The document's name, marked when it has unsaved edits.
pub fn title(session: &Session) -> String {
    format!("{}{}", session.workspace.title(), if session.workspace.is_modified() { " •" } else { "" })
}

fn entries(ui: &mut Ui, app: &mut App, menu: Menu) {
    ui.set_min_width(240.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.x = GAP;
    let mut group = None;
    for info in COMMANDS.iter().filter(|info| info.menu == menu) {
        if group.replace(info.group).is_some_and(|group| group != info.group) {
            ui.separator();
        }
        let history = app.session.as_ref().map(|session| session.workspace.editor.history());
        let step = match info.command {
            Command::Undo => history.and_then(|history| history.undo_label()),
            Command::Redo => history.and_then(|history| history.redo_label()),
            _ => None,
        };
        let label = step.map_or_else(|| info.label.to_owned(), |step| format!("{}: {step}", info.label));
        let button = Button::new(&label).shortcut_text(info.command.shortcut_text(ui.ctx()));
        if ui.add_enabled(app.is_available(info.command), button).accessible_name(label).clicked() {
            app.queue.push(Action::Command(info.command));
        }
        if info.command == Command::OpenFolder {
            files::recent_menu(ui, app);
        }
    }
}

fn command_icon(ui: &mut Ui, app: &mut App, symbol: Icon, command: Command) {
    let name = format!("{} ({})", command.info().label.trim_end_matches('…'), command.shortcut_text(ui.ctx()));
    if ui.add_enabled_ui(app.is_available(command), |ui| icon_button(ui, symbol, &name)).inner.clicked() {
        app.queue.push(Action::Command(command));
    }
}

/// The counts of errors and warnings, or a tick. Returns whether one was clicked.
fn verdict(ui: &mut Ui, app: &mut App, tally: Tally) -> bool {
    let is_tight = ui.available_width() < 420.0;
    let mut badges = Vec::new();
    for severity in [Severity::Warning, Severity::Error].into_iter().filter(|severity| tally.count(*severity) > 0) {
        let count = tally.count(severity);
        badges.push((
            severity_icon(ui, severity),
            counted(count, &severity.to_string()),
            count,
            tokens(ui).severity(severity),
        ));
    }
    if badges.is_empty() {
        badges.push((icon(Icon::CircleCheck).color(tokens(ui).good), "No problems".to_owned(), 0, tokens(ui).good));
    }
    badges.into_iter().fold(false, |clicked, (symbol, words, count, colour)| {
        let text = RichText::new(if is_tight { count.to_string() } else { words.clone() }).color(colour);
        let button = ui.add(Button::new((symbol, text)).gap(4.0)).accessible_name(words);
        let button = button.on_hover_ui(|ui| {
            ui.set_max_width(340.0);
            ui.label("Show or hide the list of problems");
            app.with_cx(|cx| cx.format_ui.verdict_tooltip(ui, cx));
        });
        button.clicked() || clicked
    })
}
