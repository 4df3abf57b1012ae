//! A card: one thing that an item does. Folded, it is a sentence.

use egui::{
    Align2, Frame, Margin, Rect, Role, Sense, Stroke, StrokeKind, TextStyle, Ui, UiBuilder, WidgetInfo,
    text::LayoutJob, vec2,
};

use crate::{
    document::{Address, Change},
    ruleset::preview::item_text::Part,
    shape::Tally,
    text::words::in_sentence,
    ui::{
        editor::form::{Field, Form, TOOLS},
        kit::{
            theme::{self, GAP, INDENT, RADIUS, ROW, tokens},
            widgets::{Icon, icon_button, paint_badge},
        },
    },
};

/// The least room for a title, so that the sentences of a page line up.
const TITLE: f32 = 92.0;
const SENTENCE_ROWS: usize = 3;

pub struct Card<'a> {
    /// None for a rarer key, which is not laid out by hand.
    pub part: Option<Part>,
    /// Its label is the card's title.
    pub field: Field<'a>,
    pub sentence: String,
    /// Other values that the card shows.
    pub beside: Vec<Address>,
    /// Values that mean nothing without it, and are removed with it.
    pub dependents: Vec<Address>,
}

impl<'a> Card<'a> {
    pub fn covered(&self) -> impl Iterator<Item = &Address> {
        std::iter::once(&self.field.address).chain(&self.beside)
    }

    pub fn show(
        &self,
        form: &mut Form<'_, 'a>,
        ui: &mut Ui,
        starts_open: bool,
        body: impl FnOnce(&mut Form<'_, 'a>, &mut Ui),
    ) {
        let id = form.id_of(&self.field).with("card");
        let is_revealed = self.covered().any(|address| form.holds_reveal(address));
        let mut is_open = ui.data_mut(|data| *data.get_temp_mut_or(id, starts_open)) || is_revealed;
        let is_target = form.cx.navigation.reveal.as_ref() == Some(&self.field.address);
        let frame = Frame::new().stroke(Stroke::new(1.0, tokens(ui).line)).fill(tokens(ui).raised).corner_radius(6);
        let shown = ui.scope_builder(UiBuilder::new().id_salt(id), |ui| {
            frame.inner_margin(Margin::symmetric(6, 1)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                let heading = self.heading(form, ui, id, is_open);
                is_open ^= heading.clicked();
                if is_open {
                    let margin = Margin { left: INDENT as i8 + 2, bottom: 2, ..Margin::ZERO };
                    Frame::new().inner_margin(margin).show(ui, |ui| body(form, ui));
                }
                if self.covered().any(|address| form.take_reveal(address)) {
                    heading.request_focus();
                }
            });
        });
        if is_target {
            let card = shown.response.rect;
            ui.scroll_to_rect(card.with_max_y(card.bottom().min(card.top() + 12.0 * ROW)), None);
        }
        ui.data_mut(|data| data.insert_temp(id, is_open));
    }

    fn heading(&self, form: &mut Form<'_, 'a>, ui: &mut Ui, id: egui::Id, is_open: bool) -> egui::Response {
        let (tokens, width) = (tokens(ui), ui.available_width());
        let tally: Tally = self.covered().map(|address| Tally::of(form.cx.report.under(address))).sum();
        let lay_out = |text: &str, font, colour, width: f32, rows| {
            let mut job = LayoutJob::simple(text.to_owned(), font, colour, width.max(ROW));
            job.wrap.max_rows = rows;
            ui.painter().layout_job(job)
        };
        let title = lay_out(&self.field.label, theme::bold_font(theme::TEXT), tokens.strong, width * 0.36, 2);
        let sentence_left = INDENT + 2.0 + (title.size().x + GAP).max(TITLE);
        let room = width - sentence_left - TOOLS - if tally.errors + tally.warnings > 0 { ROW } else { 0.0 };
        let (colour, rows) = if is_open { (tokens.weak, 1) } else { (tokens.text, SENTENCE_ROWS) };
        let sentence = lay_out(&self.sentence, TextStyle::Body.resolve(ui.style()), colour, room, rows);
        let (_, rect) = ui.allocate_space(vec2(width, (title.size().y.max(sentence.size().y) + GAP).max(ROW)));

        let response = ui.interact(rect.with_max_x(rect.right() - TOOLS), id, Sense::click());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.sentence.clone()),
            ..WidgetInfo::selected(Role::DisclosureTriangle, true, is_open, &self.field.name)
        });
        let painter = ui.painter();
        if response.has_focus() {
            painter.rect_stroke(
                response.rect.expand2(vec2(3.0, 0.0)),
                RADIUS,
                ui.visuals().selection.stroke,
                StrokeKind::Inside,
            );
        }
        let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
        let tint = if response.hovered() { tokens.strong } else { tokens.weak };
        let first_row = Rect::from_min_size(rect.min, vec2(width, ROW));
        painter.text(first_row.left_center(), Align2::LEFT_CENTER, chevron.unicode(), theme::icon_font(12.0), tint);
        let is_cut = sentence.elided;
        painter.galley(rect.min + vec2(INDENT + 2.0, GAP / 2.0), title, tokens.strong);
        painter.galley(rect.min + vec2(sentence_left, GAP / 2.0), sentence, colour);
        paint_badge(ui, first_row.right_center() - vec2(TOOLS, 0.0), tally);
        self.tools(form, ui, rect);
        if is_cut { response.on_hover_text(&self.sentence) } else { response }
    }

    fn tools(&self, form: &mut Form<'_, 'a>, ui: &mut Ui, heading: Rect) {
        if self.dependents.is_empty() {
            return form.tools(ui, &self.field, heading);
        }
        let place = Rect::from_min_size(heading.right_top() - vec2(ROW - 2.0, 0.0), vec2(ROW - 2.0, ROW));
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("remove").max_rect(place));
        if !ui.rect_contains_pointer(heading) {
            ui.multiply_opacity(0.5);
        }
        if icon_button(ui, Icon::X, &format!("Remove {}", self.field.name)).clicked() {
            let gone = self.dependents.iter().chain([&self.field.address]).cloned().map(Change::Remove);
            let leftovers = form.cx.format_ui.leftovers(form.cx, &self.field.address);
            form.cx.edit(format!("Remove {}", in_sentence(&self.field.name)), Vec::from_iter(gone.chain(leftovers)));
        }
    }
}
