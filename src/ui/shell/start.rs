//! What the window shows while nothing is open.

use egui::{
    Align2, CentralPanel, FontId, Response, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::{app::App, files};
use crate::{
    ruleset::{MARINARA, examples::EXAMPLES},
    ui::{
        editor::{command::Command, cx::Action},
        kit::{
            theme::{self, GAP, tokens},
            widgets::{Icon, Row, caption, hint, primary_button},
        },
    },
    workspace::Workspace,
};

const WIDTH: f32 = 560.0;

pub fn show(ui: &mut Ui, app: &mut App) {
    CentralPanel::no_frame().frame(theme::panel(tokens(ui).panel, 0, 0)).show(ui, |ui| {
        let room = ui.available_size();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(((room.y - 520.0) / 2.0).clamp(16.0, 140.0));
            ui.horizontal_top(|ui| {
                ui.add_space(((room.x - WIDTH) / 2.0).max(16.0));
                ui.vertical(|ui| {
                    ui.set_width(WIDTH.min(room.x - 32.0));
                    contents(ui, app);
                });
            });
        });
    });
}

fn contents(ui: &mut Ui, app: &mut App) {
    ui.label(RichText::new("Rulesmith").font(theme::bold_font(30.0)).strong());
    hint(ui, "Items, loot and shops for Marinara Engine rulesets, checked as you type.");
    ui.add_space(2.0 * GAP);
    ui.horizontal(|ui| {
        if primary_button(ui, Command::New.info().label).clicked() {
            app.queue.push(Action::Command(Command::New));
        }
        for command in [Command::Open, Command::OpenFolder, Command::OpenFromEngine] {
            if ui.button(command.info().label).clicked() {
                app.queue.push(Action::Command(command));
            }
        }
        if app.files.takes_drops {
            hint(ui, "or drop a file");
        }
    });
    if !app.settings.recent.is_empty() {
        ui.add_space(GAP);
        caption(ui, "Recent", |_| {});
    }
    for path in app.settings.recent.clone().into_iter().take(5) {
        let (folder, name) = (path.parent().unwrap_or(&path), path.file_name().unwrap_or_default());
        if Row::new(name.display().to_string())
            .icon(Icon::File)
            .detail(&folder.display().to_string())
            .show(ui)
            .clicked()
        {
            files::open(app, path, ui.ctx());
        }
    }
    ui.add_space(GAP);
    caption(ui, "Examples", |_| {});
    for example in EXAMPLES {
        if tile(ui, Icon::BookOpen, example.name, example.summary).clicked() {
            app.show_workspace(Workspace::untitled(example.document(), &MARINARA));
        }
    }
}

/// A wide button with a title and a line about it.
fn tile(ui: &mut Ui, symbol: Icon, title: &str, about: &str) -> Response {
    let (tokens, width) = (tokens(ui), ui.available_width());
    let about = ui.painter().layout(about.to_owned(), FontId::proportional(theme::TEXT), tokens.weak, width - 60.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width, about.size().y + 40.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));
    let outline = if response.hovered() || response.has_focus() { tokens.accent } else { tokens.line };
    let painter = ui.painter();
    painter.rect(rect, 6, tokens.raised, Stroke::new(1.0, outline), StrokeKind::Inside);
    painter.text(
        rect.left_center() + vec2(24.0, 0.0),
        Align2::CENTER_CENTER,
        symbol.unicode(),
        theme::icon_font(18.0),
        tokens.accent,
    );
    painter.text(rect.min + vec2(48.0, 10.0), Align2::LEFT_TOP, title, theme::bold_font(theme::TEXT), tokens.strong);
    painter.galley(rect.min + vec2(48.0, 29.0), about, tokens.weak);
    response
}
