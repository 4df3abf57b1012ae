//! Text in its few roles, and the boxes it sits in.

use egui::{
    Align, FontId, Frame, Label, Layout, Margin, Response, RichText, Stroke, TextEdit, TextFormat, Ui, WidgetText,
    text::LayoutJob, vec2,
};

use super::{Icon, copy_button, icon, primary_button};
use crate::{
    text::marked::{Mark, MarkedText},
    ui::kit::theme::{self, GAP, RADIUS, ROW, tokens},
};

/// The room that body text takes on one line.
pub fn text_width(ui: &Ui, text: &str) -> f32 {
    let font = egui::TextStyle::Body.resolve(ui.style());
    ui.painter().layout_no_wrap(text.to_owned(), font, egui::Color32::PLACEHOLDER).size().x
}

/// The small title of a part of a pane. `actions` go at its right.
pub fn caption(ui: &mut Ui, title: &str, actions: impl FnOnce(&mut Ui)) {
    if ui.min_rect().height() > 0.0 {
        ui.add_space(GAP);
    }
    ui.horizontal(|ui| {
        ui.label(theme::small_title(title));
        ui.with_layout(Layout::right_to_left(Align::Center), actions);
    });
}

pub fn wrapped(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).wrap())
}

/// An icon or a number, and text that wraps beside it.
pub fn bullet(ui: &mut Ui, mark: RichText, text: &str) {
    ui.horizontal_top(|ui| {
        ui.label(mark);
        wrapped(ui, text);
    });
}

/// A dim line of explanation.
pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    wrapped(ui, RichText::new(text).weak())
}

/// Why something could not be worked out, in the place where it would be.
pub fn failure(ui: &mut Ui, why: &str) {
    let words = crate::text::words::capitalised(why);
    wrapped(ui, RichText::new(words).color(tokens(ui).error));
}

/// A raised box as wide as the room it has.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(tokens(ui).raised).stroke(Stroke::new(1.0, tokens(ui).line));
    let inner = frame.corner_radius(6).inner_margin(10).show(ui, |ui| {
        ui.take_available_width();
        contents(ui)
    });
    inner.inner
}

/// Text that the Engine shows word for word, under a caption and with a copy button.
pub fn copyable(ui: &mut Ui, title: &str, text: &str) {
    caption(ui, title, |ui| copy_button(ui, &format!("Copy: {title}"), || text.to_owned()));
    // A gap between lines tells them from the wrapping of a long one.
    card(ui, |ui| {
        for line in text.lines() {
            ui.add(Label::new(RichText::new(line).monospace()).wrap().selectable(true));
        }
    });
}

/// Like [`copyable`], for a long text that is read by finding the names in it.
pub fn copyable_marked(ui: &mut Ui, title: &str, marked: &MarkedText) {
    caption(ui, title, |ui| copy_button(ui, &format!("Copy: {title}"), || marked.text.clone()));
    card(ui, |ui| {
        for line in marked.lines() {
            let mut job = LayoutJob::default();
            for (piece, mark) in line {
                let (font, colour) = match mark {
                    Mark::Plain => (FontId::proportional(theme::TEXT), tokens(ui).weak),
                    Mark::Name => (theme::bold_font(theme::TEXT), tokens(ui).strong),
                    Mark::Heading => (theme::bold_font(theme::TEXT), tokens(ui).accent),
                };
                job.append(piece, 0.0, TextFormat::simple(font, colour));
            }
            ui.add(Label::new(job).wrap().selectable(true));
        }
    });
}

/// A word in a pill, for showing only.
pub fn chip(ui: &mut Ui, text: &str) -> Response {
    let galley = WidgetText::from(text).into_galley(
        ui,
        Some(egui::TextWrapMode::Truncate),
        ui.max_rect().width() - 14.0,
        egui::TextStyle::Small,
    );
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(14.0, 5.0), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    ui.painter().rect_filled(rect, 9, tokens(ui).field);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, tokens(ui).text);
    response
}

/// A one-line box with the standard height and padding.
pub fn text_box(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text)
        .margin(Margin::symmetric(GAP as i8, 4))
        .min_size(vec2(0.0, ROW))
        .align(egui::Align2::LEFT_CENTER)
}

/// Like [`text_box`], but its one line wraps, and the box grows to show all of it.
pub fn wrapping_box(text: &mut String) -> TextEdit<'_> {
    TextEdit::multiline(text).desired_rows(1).return_key(None).margin(Margin::symmetric(GAP as i8, 4))
}

/// Whether Enter has just ended the typing in a box.
pub fn left_by_enter(text_box: &Response) -> bool {
    text_box.lost_focus() && text_box.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// An outlined search field that fills its row.
pub fn search_box(ui: &mut Ui, text: &mut String, prompt: &str) -> Response {
    let id = ui.make_persistent_id(prompt);
    let outline = if ui.memory(|memory| memory.has_focus(id)) { tokens(ui).accent } else { tokens(ui).hover };
    let frame =
        Frame::new().stroke(Stroke::new(1.0, outline)).corner_radius(RADIUS).inner_margin(Margin::symmetric(6, 3));
    let edit = text_box(text).id(id).frame(frame).prefix(icon(Icon::Search).weak()).hint_text(prompt.to_owned());
    ui.add(edit.desired_width(f32::INFINITY)).accessible_name(prompt)
}

/// What an empty view is for. Returns whether its button, if it has one, was clicked.
pub fn empty_state(ui: &mut Ui, symbol: Icon, title: &str, text: &str, button: Option<&str>) -> bool {
    let inner = ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.22).min(120.0));
        ui.set_max_width(ui.available_width().min(380.0));
        ui.label(RichText::new(symbol.unicode()).font(theme::icon_font(30.0)).weak());
        ui.add_space(GAP);
        wrapped(ui, RichText::new(title).heading());
        hint(ui, text);
        ui.add_space(GAP);
        button.is_some_and(|label| primary_button(ui, label).clicked())
    });
    inner.inner
}

/// One line of text, cut short to fit. Returns whether it was.
pub fn paint_text(
    ui: &Ui,
    text: impl Into<WidgetText>,
    room: egui::Rect,
    align: egui::Align2,
    colour: egui::Color32,
) -> bool {
    let galley =
        text.into().into_galley(ui, Some(egui::TextWrapMode::Truncate), room.width().max(0.0), egui::TextStyle::Body);
    let is_cut = galley.elided;
    ui.painter().galley(align.align_size_within_rect(galley.size(), room).min, galley, colour);
    is_cut
}
