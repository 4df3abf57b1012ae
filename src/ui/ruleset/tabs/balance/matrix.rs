//! Draws the cells in view of a table of any size. The names and the titles stay put while it scrolls both ways.

use egui::{
    Align, Align2, EventFilter, FontId, Key, Rect, Response, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, WidgetInfo, pos2, text::LayoutJob, vec2,
};

use super::cells::{Cells, Heading, shade_colour};
use crate::ui::kit::{
    theme::{self, RADIUS, ROW, SMALL, TEXT, tokens},
    widgets::{Icon, paint_text},
};

const HEADER: f32 = 2.0 * ROW;
/// The least and the most, as room allows.
const NAME_WIDTH: (f32, f32) = (130.0, 250.0);
const COLUMN_WIDTH: (f32, f32) = (80.0, 120.0);
const PAD: f32 = 6.0;
const ICON: f32 = 12.0;
/// Kept free for the scroll bars.
const MARGIN: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub row: usize,
    /// `None` for the row's name.
    pub column: Option<usize>,
}

pub enum Event {
    /// `None` for the names.
    Sort(Option<usize>),
    Pick(Spot),
    /// Asks for the page of a row's subject.
    Open(usize),
}

/// Where things are on the screen.
#[derive(Clone, Copy)]
struct Geometry {
    view: Rect,
    offset: Vec2,
    name_width: f32,
    column_width: f32,
}

impl Geometry {
    fn new(view: Rect, columns: usize) -> Self {
        let room = view.width() - MARGIN;
        let name_width =
            (room - columns as f32 * COLUMN_WIDTH.0).max(room * 0.29).clamp(NAME_WIDTH.0, NAME_WIDTH.1).floor();
        let column_width = ((room - name_width) / columns as f32).clamp(COLUMN_WIDTH.0, COLUMN_WIDTH.1).floor();
        Self { view, offset: Vec2::ZERO, name_width, column_width }
    }

    fn span(self, column: Option<usize>) -> egui::Rangef {
        let names = self.view.left()..=self.view.left() + self.name_width;
        let Some(column) = column else { return names.into() };
        let left = names.end() + column as f32 * self.column_width - self.offset.x;
        (left..=left + self.column_width).into()
    }

    fn cell(self, spot: Spot) -> Rect {
        let top = self.body().top() + spot.row as f32 * ROW - self.offset.y;
        Rect::from_x_y_ranges(self.span(spot.column), top..=top + ROW)
    }

    fn body(self) -> Rect {
        self.view.with_min_y(self.view.top() + HEADER)
    }

    /// The part of an area in which a column can be seen.
    fn clip(self, column: Option<usize>, area: Rect) -> Rect {
        if column.is_some() { area.with_min_x(self.span(None).max) } else { area }
    }

    fn columns_in_view(self, count: usize) -> impl Iterator<Item = Option<usize>> + Clone {
        let column_at = |x: f32| ((x / self.column_width) as usize).min(count);
        let right = self.offset.x + self.view.width() - self.name_width + self.column_width;
        [None].into_iter().chain((column_at(self.offset.x)..column_at(right)).map(Some))
    }

    fn rows_in_view(self, count: usize) -> std::ops::Range<usize> {
        let row_at = |y: f32| ((y / ROW) as usize).min(count);
        row_at(self.offset.y)..row_at(self.offset.y + self.body().height() + ROW)
    }
}

/// With `shows_picked`, it scrolls to the picked cell.
pub fn show(ui: &mut Ui, cells: &Cells<'_>, shows_picked: bool) -> Option<Event> {
    let (rows, columns) = (cells.arrangement.rows.len(), cells.arrangement.columns.len());
    let mut at = Geometry::new(ui.available_rect_before_wrap(), columns);
    let size = vec2(at.name_width + columns as f32 * at.column_width, HEADER + rows as f32 * ROW) + Vec2::splat(MARGIN);
    let area = ScrollArea::both().id_salt(("balance", cells.corner(), columns)).auto_shrink(false).animated(false);
    let shown = area.show_viewport(ui, |ui, viewport| {
        ui.set_min_size(size);
        at.offset = viewport.min.to_vec2();
        let table = ui.interact(at.body(), ui.make_persistent_id("table"), Sense::focusable_noninteractive());
        table.widget_info(|| WidgetInfo::labeled(Role::Grid, true, "Balance table"));
        let picked = cells.picked.0.map(|row| Spot { row, column: cells.picked.1 });
        let by_key = picked.and_then(|picked| key_event(ui, &table, cells, picked, at));
        match (&by_key, picked) {
            (Some(Event::Pick(spot)), _) => scroll_to(ui, at, *spot),
            (_, Some(spot)) if shows_picked => scroll_to(ui, at, spot),
            _ => {}
        }
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(at.view));
        let by_pointer = body(ui, cells, at, &table);
        let by_title = at.columns_in_view(columns).filter_map(|column| title(ui, cells, at, column)).last();
        if by_title.is_some() {
            // A new order is read from its top.
            ui.scroll_with_delta(vec2(0.0, at.offset.y));
        }
        by_key.or(by_pointer).or(by_title)
    });
    shown.inner
}

/// The cell must come clear of the names and the titles.
fn scroll_to(ui: &Ui, at: Geometry, spot: Spot) {
    let cell = at.cell(spot);
    let across = match spot.column {
        Some(_) => (cell.left() - at.name_width..=cell.right()).into(),
        None => at.span(None),
    };
    ui.scroll_to_rect(Rect::from_x_y_ranges(across, cell.top() - HEADER..=cell.bottom()), None);
}

fn key_event(ui: &Ui, table: &Response, cells: &Cells<'_>, picked: Spot, at: Geometry) -> Option<Event> {
    if !table.has_focus() {
        return None;
    }
    let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(table.id, arrows));
    let (page, last) = ((at.body().height() / ROW) as isize, cells.arrangement.rows.len() - 1);
    let presses = |key| ui.input(|input| if input.modifiers.any() { 0 } else { input.num_presses(key) as isize });
    let down = presses(Key::ArrowDown) - presses(Key::ArrowUp) + page * (presses(Key::PageDown) - presses(Key::PageUp));
    let across = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
    let spot = Spot {
        row: picked.row.saturating_add_signed(down).min(last),
        column: picked.column.map(|column| cells.next_column(column, across).unwrap_or(column)),
    };
    if presses(Key::Enter) > 0 { Some(Event::Open(picked.row)) } else { (spot != picked).then_some(Event::Pick(spot)) }
}

fn body(ui: &mut Ui, cells: &Cells<'_>, at: Geometry, table: &Response) -> Option<Event> {
    let (arrangement, mut event) = (cells.arrangement, None);
    let columns = at.columns_in_view(arrangement.columns.len());
    for row in at.rows_in_view(arrangement.rows.len()) {
        let heading = cells.row_heading(row);
        for column in columns.clone() {
            let (spot, rect) = (Spot { row, column }, at.cell(Spot { row, column }));
            ui.set_clip_rect(at.clip(column, at.body()));
            let response = ui.interact(rect, table.id.with((row, column)), Sense::CLICK);
            let value = match column {
                Some(column) => paint_cell(ui, cells, row, column, rect),
                None => paint_name(ui, &heading, rect, cells.picked.0 == Some(row)),
            };
            response.widget_info(|| {
                let title = column.map(|column| format!(", {}", cells.column_heading(column).full_name()));
                let name = heading.full_name() + &title.unwrap_or_default();
                WidgetInfo {
                    current_text_value: Some(value.clone()),
                    ..WidgetInfo::labeled(Role::GridCell, true, name)
                }
            });
            let is_picked = cells.picked == (Some(row), column);
            if is_picked || response.hovered() {
                let colour = if is_picked { tokens(ui).accent } else { tokens(ui).weak };
                let width = if is_picked && table.has_focus() { 2.0 } else { 1.0 };
                ui.painter().rect_stroke(rect, 2, Stroke::new(width, colour), StrokeKind::Inside);
            }
            if response.double_clicked() && column.is_none() {
                event = Some(Event::Open(row));
            } else if response.clicked() {
                table.request_focus();
                event = Some(Event::Pick(spot));
            }
            response.on_hover_ui(|ui| {
                ui.set_max_width(320.0);
                ui.label(cells.tooltip(spot));
            });
        }
    }
    event
}

/// Gives the text.
fn paint_cell(ui: &Ui, cells: &Cells<'_>, row: usize, column: usize, rect: Rect) -> String {
    let (cell, tokens) = (cells.cell(row, column), tokens(ui));
    if let Some(shade) = cell.shade {
        ui.painter().rect_filled(rect.shrink(0.5), 2, shade_colour(ui, cells.arrangement.side, shade));
    }
    if cell.is_flagged {
        paint_flag(ui, rect.shrink(0.5));
    }
    let room = rect.shrink2(vec2(PAD, 0.0));
    if cell.is_best {
        paint_text(ui, theme::bold(&cell.text), room, Align2::RIGHT_CENTER, tokens.strong);
    } else {
        paint_text(ui, &cell.text, room, Align2::RIGHT_CENTER, if cell.is_dim { tokens.weak } else { tokens.text });
    }
    cell.text
}

/// A mark in the upper left corner.
pub fn paint_flag(ui: &Ui, rect: Rect) {
    let corners = vec![rect.min, rect.min + vec2(6.0, 0.0), rect.min + vec2(0.0, 6.0)];
    ui.painter().add(Shape::convex_polygon(corners, tokens(ui).warning, Stroke::NONE));
}

/// Gives what the numbers of the row leave out.
fn paint_name(ui: &Ui, heading: &Heading<'_>, rect: Rect, is_picked: bool) -> String {
    let (tokens, mut room) = (tokens(ui), rect.shrink2(vec2(PAD, 0.0)));
    if is_picked {
        ui.painter().rect_filled(rect, RADIUS, tokens.selected);
    }
    if !heading.left_out.is_empty() {
        ui.painter().text(
            room.right_center(),
            Align2::RIGHT_CENTER,
            Icon::Info.unicode(),
            theme::icon_font(ICON - 1.0),
            tokens.weak,
        );
        room.max.x -= ICON + 2.0;
    }
    // The detail tells apart the rows of one name, so a long name gives way to it.
    let detail = one_line(ui, heading.detail, FontId::proportional(SMALL), tokens.weak, room.width() * 0.45);
    let gap = if heading.detail.is_empty() { 0.0 } else { PAD };
    let name =
        one_line(ui, heading.name, FontId::proportional(TEXT), tokens.strong, room.width() - detail.size().x - gap);
    let after_name = room.left() + name.size().x + gap;
    ui.painter().galley(pos2(room.left(), rect.center().y - name.size().y / 2.0), name, tokens.strong);
    ui.painter().galley(pos2(after_name, rect.center().y - detail.size().y / 2.0), detail, tokens.weak);
    heading.left_out.join(", ")
}

fn one_line(ui: &Ui, text: &str, font: FontId, colour: egui::Color32, width: f32) -> std::sync::Arc<egui::Galley> {
    let mut job = LayoutJob::simple(text.to_owned(), font, colour, width);
    job.wrap.max_rows = 1;
    job.wrap.break_anywhere = true;
    ui.painter().layout_job(job)
}

fn title(ui: &mut Ui, cells: &Cells<'_>, at: Geometry, column: Option<usize>) -> Option<Event> {
    let (tokens, arrangement) = (tokens(ui), cells.arrangement);
    let heading =
        column.map_or(Heading { name: cells.corner(), detail: "", left_out: &[] }, |it| cells.column_heading(it));
    let rect = Rect::from_x_y_ranges(at.span(column), at.view.top()..=at.body().top() - 2.0);
    ui.set_clip_rect(at.clip(column, at.view));
    let response = ui.interact(rect, ui.make_persistent_id(("title", column)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {}", heading.full_name())));
    if column.is_some() && column == cells.picked.1 {
        ui.painter().rect_filled(rect, RADIUS, tokens.selected);
    }
    if response.has_focus() {
        ui.painter().rect_stroke(rect, RADIUS, ui.visuals().selection.stroke, StrokeKind::Inside);
    }
    let is_sorted = arrangement.sorted == column;
    let colour = if is_sorted || response.hovered() { tokens.strong } else { tokens.weak };
    let arrow = if arrangement.is_falling { Icon::ArrowDown } else { Icon::ArrowUp };
    let marks = [is_sorted.then_some(arrow), (!heading.left_out.is_empty()).then_some(Icon::Info)];

    let room = rect.shrink2(vec2(PAD / 2.0, 2.0)).with_max_x(rect.right() - PAD);
    let mut job = LayoutJob::simple(heading.full_name(), theme::bold_font(SMALL), colour, room.width());
    job.wrap.max_rows = 2;
    job.halign = if column.is_some() { Align::Max } else { Align::Min };
    let galley = ui.painter().layout_job(job);
    let anchor = pos2(if column.is_some() { room.right() } else { rect.left() + PAD }, room.bottom() - galley.size().y);
    let text = galley.rect.translate(anchor.to_vec2());
    let marks: String = marks.into_iter().flatten().map(Icon::unicode).collect();
    let (marks_at, align) = match column {
        None => (text.right_center() + vec2(2.0, 0.0), Align2::LEFT_CENTER),
        Some(_) if text.width() + marks.chars().count() as f32 * ICON <= room.width() => {
            (text.left_center() - vec2(2.0, 0.0), Align2::RIGHT_CENTER)
        }
        Some(_) => (text.right_top(), Align2::RIGHT_BOTTOM),
    };
    ui.painter().text(marks_at, align, marks, theme::icon_font(ICON - 1.0), colour);
    let has_more_to_say = galley.elided || !heading.left_out.is_empty();
    ui.painter().galley(anchor, galley, colour);
    let response = if has_more_to_say { response.on_hover_text(heading.tooltip()) } else { response };
    response.clicked().then_some(Event::Sort(column))
}
