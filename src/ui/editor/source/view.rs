//! Drawing the rows in view, and taking the pointer and the keys.

use std::{ops::Range, sync::Arc};

use egui::{
    Align, Align2, CursorIcon, EventFilter, Galley, IMEPurpose, Id, Pos2, Rect, Response, Role, ScrollArea, Sense,
    Stroke, TextFormat, TextStyle, Ui, WidgetInfo,
    output::IMEOutput,
    pos2,
    text::{CCursor, LayoutJob},
    vec2,
};

use super::{
    colour::{self, Part},
    editing::Editing,
    marks::Marks,
};
use crate::ui::kit::{
    theme::{self, GAP, tokens},
    widgets::{severity_symbol, wrapped},
};

const ROW_HEIGHT: f32 = 18.0;
/// Room for a problem's icon, left of the line numbers.
const ICON: f32 = 22.0;

/// A row that has been laid out.
struct LaidOutRow {
    range: Range<usize>,
    galley: Arc<Galley>,
    /// The top left corner of its text.
    at: Pos2,
}

impl LaidOutRow {
    fn new(ui: &Ui, editing: &Editing, index: usize, origin: Pos2) -> Self {
        let (buffer, tokens, font) = (&editing.buffer, tokens(ui), TextStyle::Monospace.resolve(ui.style()));
        let (range, mut job) = (buffer.range(index), LayoutJob::default());
        colour::parts(buffer.source(), range.clone(), buffer.rows()[index].within, buffer.is_yaml, |range, part| {
            let colour = match part {
                Part::Plain => tokens.text,
                Part::Mark | Part::Comment => tokens.weak,
                Part::Key => tokens.series[0],
                Part::Text => tokens.series[1],
                Part::Literal => tokens.series[2],
            };
            let is_unseen = |c: char| {
                (c.is_control() && c != '\t') || matches!(c, '\u{200b}' | '\u{feff}' | '\u{2028}' | '\u{2029}')
            };
            job.append(&buffer.source()[range].replace(is_unseen, "·"), 0.0, TextFormat::simple(font.clone(), colour));
        });
        Self { range, galley: ui.painter().layout_job(job), at: origin + vec2(0.0, index as f32 * ROW_HEIGHT) }
    }

    fn x_of(&self, source: &str, offset: usize) -> f32 {
        let before =
            &source[self.range.start..source.floor_char_boundary(offset).clamp(self.range.start, self.range.end)];
        self.at.x + self.galley.pos_from_cursor(CCursor::new(before.chars().count())).left()
    }

    fn offset_at(&self, source: &str, x: f32) -> usize {
        let column = self.galley.cursor_from_pos(vec2(x - self.at.x, self.galley.size().y / 2.0)).index;
        source[self.range.clone()]
            .char_indices()
            .nth(column.into())
            .map_or(self.range.end, |(at, _)| self.range.start + at)
    }

    /// Where a range of the text is in this row. Even an empty one gets some width.
    fn rect_of(&self, source: &str, range: &Range<usize>) -> Rect {
        let left = self.x_of(source, range.start);
        let right = self.x_of(source, range.end).max(left + 4.0);
        Rect::from_x_y_ranges(left..=right, self.at.y..=self.at.y + ROW_HEIGHT)
    }
}

#[derive(Default)]
pub struct View {
    /// The first byte in view, which stays there when the rows are cut to another width.
    top: usize,
    /// The cursor was sent somewhere else, and should be shown with text around it.
    pub has_jumped: bool,
}

impl View {
    /// `wanted` is text to highlight wherever it is in view.
    pub fn show(&mut self, ui: &mut Ui, id: Id, editing: &mut Editing, marks: &Marks, wanted: &str) {
        let font = TextStyle::Monospace.resolve(ui.style());
        let digit = ui.painter().layout_no_wrap("0".repeat(10), font, tokens(ui).text).size().x / 10.0;
        let lines = editing.buffer.rows().last().map_or(1, |row| row.line);
        let gutter = ICON + digit * (lines.ilog10() + 1).max(3) as f32 + 1.5 * GAP;
        let columns = ((ui.available_width() - gutter - 2.0 * GAP) / digit).max(16.0) as usize;
        let mut area = ScrollArea::vertical().id_salt(id).auto_shrink(false).animated(false);
        if editing.buffer.fit(columns) {
            area = area.vertical_scroll_offset(editing.buffer.row_of(self.top) as f32 * ROW_HEIGHT);
        }
        area.show_viewport(ui, |ui, viewport| {
            let origin = ui.max_rect().min + vec2(gutter, 0.0);
            let response = ui.interact(viewport.translate(ui.max_rect().min.to_vec2()), id, Sense::click_and_drag());
            let page = (viewport.height() / ROW_HEIGHT) as usize;
            take_pointer(ui, &response, editing, origin);
            if response.has_focus() {
                let keys = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: false };
                ui.memory_mut(|memory| memory.set_focus_lock_filter(id, keys));
                ui.input(|input| input.filtered_events(&keys))
                    .iter()
                    .for_each(|event| editing.handle(event, page, ui.ctx()));
            } else {
                editing.composing.clear();
            }
            let count = editing.buffer.rows().len();
            ui.set_height((count + 2) as f32 * ROW_HEIGHT);
            if std::mem::take(&mut editing.has_moved) {
                let y = origin.y + editing.buffer.row_of(editing.cursor) as f32 * ROW_HEIGHT;
                let row = Rect::from_min_size(pos2(origin.x, y), vec2(1.0, ROW_HEIGHT));
                let is_far = std::mem::take(&mut self.has_jumped) && !response.rect.contains_rect(row);
                ui.scroll_to_rect(row, is_far.then_some(Align::Center));
                ui.request_repaint();
            }
            let first = ((viewport.top() / ROW_HEIGHT) as usize).min(count - 1);
            let rows = first..(first + page + 2).min(count);
            let in_view = editing.buffer.rows()[first].start..editing.buffer.range(rows.end - 1).end;
            self.top = in_view.start;
            response.widget_info(|| WidgetInfo {
                current_text_value: Some(editing.buffer.source()[in_view.clone()].to_owned()),
                ..WidgetInfo::labeled(Role::MultilineTextInput, true, "Source text")
            });
            for index in rows {
                paint_row(ui, &response, editing, index, &LaidOutRow::new(ui, editing, index, origin), marks, wanted);
            }
            response.on_hover_cursor(CursorIcon::Text);
        });
    }
}

fn take_pointer(ui: &Ui, response: &Response, editing: &mut Editing, origin: Pos2) {
    let Some(pointer) = response.interact_pointer_pos() else { return };
    let row = (((pointer.y - origin.y) / ROW_HEIGHT) as usize).min(editing.buffer.rows().len() - 1);
    let offset = LaidOutRow::new(ui, editing, row, origin)
        .offset_at(editing.buffer.source(), pointer.x)
        .min(editing.buffer.last_in(row));
    let (is_pressed, extends) = ui.input(|input| (input.pointer.primary_pressed(), input.modifiers.shift));
    response.request_focus();
    if response.triple_clicked() {
        editing.select(editing.buffer.range(row));
    } else if response.double_clicked() {
        editing.select(editing.buffer.word_at(offset));
    } else if is_pressed || response.dragged() {
        editing.move_to(offset, extends || !is_pressed);
    }
}

fn paint_row(
    ui: &Ui,
    response: &Response,
    editing: &Editing,
    index: usize,
    laid: &LaidOutRow,
    marks: &Marks,
    wanted: &str,
) {
    let (painter, tokens, buffer, source) = (ui.painter(), tokens(ui), &editing.buffer, editing.buffer.source());
    let (font, line) = (TextStyle::Monospace.resolve(ui.style()), buffer.rows()[index].line);
    let whole = Rect::from_x_y_ranges(response.rect.x_range(), laid.at.y..=laid.at.y + ROW_HEIGHT);
    let (has_cursor, selection) = (buffer.row_of(editing.cursor) == index, editing.selection());
    if has_cursor {
        painter.rect_filled(whole, 0, tokens.panel);
    }
    for found in super::matches(source, laid.range.clone(), wanted) {
        painter.rect_filled(laid.rect_of(source, &found), 2, tokens.warning.gamma_multiply(0.3));
    }
    if !selection.is_empty() && selection.start <= laid.range.end && laid.range.start < selection.end {
        painter.rect_filled(laid.rect_of(source, &selection), 0, tokens.selected);
    }
    if index == 0 || buffer.rows()[index - 1].line != line {
        let colour = if has_cursor { tokens.strong } else { tokens.weak };
        painter.text(pos2(laid.at.x - 1.5 * GAP, whole.center().y), Align2::RIGHT_CENTER, line, font.clone(), colour);
    }
    painter.galley(pos2(laid.at.x, whole.center().y - laid.galley.size().y / 2.0), laid.galley.clone(), tokens.text);

    let marks = marks.starting_in(laid.range.start..=buffer.last_in(index));
    let icon = whole.with_max_x(whole.left() + ICON);
    if let Some(worst) = marks.iter().map(|(_, problem)| problem.severity()).min() {
        painter.text(
            icon.center(),
            Align2::CENTER_CENTER,
            severity_symbol(worst).unicode(),
            theme::icon_font(12.0),
            tokens.severity(worst),
        );
    }
    let mut pointed = Vec::new();
    for (range, problem) in marks {
        let rect = laid.rect_of(source, range);
        painter.hline(rect.x_range(), rect.bottom() - 1.5, Stroke::new(1.5, tokens.severity(problem.severity())));
        pointed.extend(
            response.hover_pos().filter(|at| rect.contains(*at) || icon.contains(*at)).map(|_| &problem.message),
        );
    }
    if !pointed.is_empty() {
        response.clone().on_hover_ui_at_pointer(|ui| {
            for message in pointed.iter().take(6) {
                wrapped(ui, *message);
            }
        });
    }

    if has_cursor && response.has_focus() {
        let mut caret = Rect::from_min_size(pos2(laid.x_of(source, editing.cursor), laid.at.y), vec2(0.0, ROW_HEIGHT));
        if !editing.composing.is_empty() {
            let composing = painter.layout_no_wrap(editing.composing.clone(), font, tokens.strong);
            caret.set_width(composing.size().x);
            painter.rect_filled(caret, 0, tokens.hover);
            painter.galley(pos2(caret.left(), caret.center().y - composing.size().y / 2.0), composing, tokens.strong);
        }
        painter.vline(caret.right(), caret.y_range(), ui.visuals().text_cursor.stroke);
        let ime = IMEOutput {
            purpose: IMEPurpose::Normal,
            rect: caret,
            cursor_rect: caret,
            should_interrupt_composition: false,
        };
        ui.output_mut(|output| output.ime = Some(ime));
    }
}
