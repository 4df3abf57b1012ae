//! A read-only table of text.

use egui::{
    Align, Align2, Color32, CursorIcon, FontId, Label, Layout, Margin, Rect, RichText, Role, ScrollArea, Sense, Stroke,
    StrokeKind, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, pos2, vec2,
};
use egui_extras::TableBuilder;

use super::{
    theme::{self, GAP, RADIUS, ROW, SMALL, TEXT, tokens},
    widgets::Icon,
};

/// What a cell with no value holds. It is drawn dim.
pub const NO_VALUE: &str = "–";
/// Between the text of one column and that of the next.
const COLUMN_GAP: f32 = 1.5 * GAP;
/// The least and the most room for the first column of a table of links, which holds names.
const NAME_WIDTH: [f32; 2] = [130.0, 340.0];
const ARROW_WIDTH: f32 = 12.0;

/// The column that rows are sorted by. With none they stay as they were given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Order {
    pub column: Option<usize>,
    pub is_falling: bool,
}

impl Order {
    pub const fn falling(column: usize) -> Self {
        Self { column: Some(column), is_falling: true }
    }
}

pub struct Column<'a> {
    pub title: &'a str,
    pub align: Align,
}

pub struct Table<'a> {
    /// Tells it from the other tables in the same place.
    pub name: &'a str,
    /// At least one.
    pub columns: Vec<Column<'a>>,
    pub len: usize,
    /// The text at a row and a column.
    pub text: &'a dyn Fn(usize, usize) -> &'a str,
}

/// What a table whose rows are links needs besides.
pub struct Links<'a> {
    /// Each column's longest text, since only the rows in view are read.
    pub longest: Vec<&'a str>,
    /// For each row, the share of its width that a bar takes.
    pub bars: &'a [f32],
    /// Whether cells that hold something are tinted, so that a pattern shows.
    pub is_matrix: bool,
    /// A click on a title changes it. The caller sorts.
    pub order: &'a mut Order,
    /// More rows than this are scrolled.
    pub most_rows: usize,
}

impl Table<'_> {
    /// Draws every row, within the width of `ui`. Long text wraps.
    pub fn show_wrapped(&self, ui: &mut Ui) {
        let (count, painter) = (self.columns.len(), ui.painter().clone());
        let (title_font, cell_font) = (FontId::proportional(SMALL), FontId::proportional(TEXT - 0.5));
        let size = |text: &str, font: &FontId, width| {
            painter.layout(text.to_owned(), font.clone(), Color32::PLACEHOLDER, width).size()
        };
        let natural_width = |column: usize| {
            let cells = (0..self.len).map(|row| size((self.text)(row, column), &cell_font, f32::INFINITY).x);
            cells.fold(size(self.columns[column].title, &title_font, f32::INFINITY).x, f32::max).ceil() + 1.0
        };
        let room = ui.available_width() - COLUMN_GAP * (count - 1) as f32;
        let widths = fitted((0..count).map(natural_width).collect(), room.floor());
        let title_heights =
            self.columns.iter().zip(&widths).map(|(column, width)| size(column.title, &title_font, *width).y);
        let row_height = |row: usize| {
            let heights = (0..count).map(|column| size((self.text)(row, column), &cell_font, widths[column]).y);
            heights.fold(0.0, f32::max)
        };
        let cell = |ui: &mut Ui, column: &Column<'_>, text: RichText| {
            ui.with_layout(Layout::top_down(column.align), |ui| ui.add(Label::new(text).wrap()));
        };
        ui.scope(|ui| {
            let line = Stroke::new(1.0, tokens(ui).line);
            self.builder(ui, &widths, line)
                .cell_margin(Margin::symmetric(COLUMN_GAP as i8 / 2, 2))
                .edge_margin([false, true])
                .vscroll(false)
                .header(title_heights.fold(0.0, f32::max), |mut header| {
                    for column in &self.columns {
                        header.col(|ui| cell(ui, column, RichText::new(column.title).font(title_font.clone()).weak()));
                    }
                })
                .body(|mut body| {
                    for index in 0..self.len {
                        body.row(row_height(index), |mut row| {
                            for (at, column) in self.columns.iter().enumerate() {
                                row.col(|ui| {
                                    cell(ui, column, RichText::new((self.text)(index, at)).font(cell_font.clone()))
                                });
                            }
                        });
                    }
                });
        });
    }

    /// Draws the rows in view, one line each, under titles that sort. Gives the row that was followed.
    pub fn show_links(&self, ui: &mut Ui, links: Links<'_>) -> Option<usize> {
        let widths = self.link_widths(ui, &links.longest);
        let height = self.len.min(links.most_rows) as f32 * ROW;
        let mut followed = None;
        ScrollArea::horizontal().id_salt(self.name).show(ui, |ui| {
            self.builder(ui, &widths, Stroke::NONE)
                .cell_margin(Margin::ZERO)
                .min_scrolled_height(height)
                .max_scroll_height(height)
                .header(ROW, |mut header| {
                    for column in 0..self.columns.len() {
                        header.col(|ui| self.sorting_title(ui, column, links.order));
                    }
                })
                .body(|body| {
                    body.rows(ROW, self.len, |mut row| {
                        let index = row.index();
                        for column in 0..self.columns.len() {
                            row.col(|ui| {
                                if column == 0 && self.link(ui, index, &widths, links.bars[index]) {
                                    followed = Some(index);
                                }
                                self.link_cell(ui, index, column, links.is_matrix);
                            });
                        }
                    });
                });
        });
        followed
    }

    fn builder<'u>(&self, ui: &'u mut Ui, widths: &[f32], between_rows: Stroke) -> TableBuilder<'u> {
        let under_header = Stroke::new(1.0, tokens(ui).hover);
        let style = &mut ui.visuals_mut().table;
        style.header_fill = Color32::TRANSPARENT;
        style.header_stroke = under_header;
        style.row_stroke = between_rows;
        style.column_stroke = Stroke::NONE;
        style.outer_stroke = Stroke::NONE;
        let mut builder = TableBuilder::new(ui).id_salt(self.name).striped(false).auto_shrink(true);
        for width in widths {
            // Not clipped, since a link is drawn across its row from the first cell.
            builder = builder.column(egui_extras::Column::exact(*width).clip(false));
        }
        builder
    }

    /// Each column is as wide as its text, and the names have first call on the rest.
    fn link_widths(&self, ui: &Ui, longest: &[&str]) -> Vec<f32> {
        let measure =
            |text: WidgetText| text.into_galley(ui, Some(TextWrapMode::Extend), 0.0, TextStyle::Body).size().x;
        let width = |(column, longest): (&Column<'_>, &&str)| {
            (measure(heading(column.title)) + ARROW_WIDTH).max(measure((*longest).into()) + 2.0).min(240.0) + COLUMN_GAP
        };
        let mut widths: Vec<f32> = self.columns.iter().zip(longest).map(width).collect();
        let room = ui.available_width().floor() - widths[1..].iter().sum::<f32>();
        widths[0] = room.clamp(NAME_WIDTH[0], NAME_WIDTH[1]);
        let spare = ((room - widths[0]) / (widths.len() - 1) as f32).floor().max(0.0);
        for width in &mut widths[1..] {
            *width += spare;
        }
        widths
    }

    fn sorting_title(&self, ui: &mut Ui, column: usize, order: &mut Order) {
        let Column { title, align } = self.columns[column];
        let (rect, response) = ui.allocate_exact_size(ui.max_rect().size(), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {title}")));
        let is_sorted = order.column == Some(column);
        let is_lit = is_sorted || response.hovered() || response.has_focus();
        let colour = if is_lit { tokens(ui).strong } else { tokens(ui).weak };
        let drawn = paint_text(ui, rect, align, heading(title), colour);
        if is_sorted {
            let arrow = if order.is_falling { Icon::ArrowDown } else { Icon::ArrowUp };
            let x =
                if align == Align::Min { drawn.right() + ARROW_WIDTH * 0.6 } else { drawn.left() - ARROW_WIDTH * 0.6 };
            ui.painter().text(
                pos2(x, rect.center().y),
                Align2::CENTER_CENTER,
                arrow.unicode(),
                theme::icon_font(11.0),
                colour,
            );
        }
        if response.clicked() {
            *order = Order { column: Some(column), is_falling: if is_sorted { !order.is_falling } else { column > 0 } };
        }
    }

    /// Makes a whole row one control, from its first cell. Returns whether it was clicked.
    fn link(&self, ui: &Ui, row: usize, widths: &[f32], bar: f32) -> bool {
        let rect = Rect::from_min_size(ui.max_rect().min, vec2(widths.iter().sum(), ROW));
        let mut response = ui.interact(rect, ui.scope_id().with("link"), Sense::click());
        let cells = || (0..self.columns.len()).map(|column| (self.text)(row, column));
        let spoken = || cells().collect::<Vec<_>>().join(", ");
        response.widget_info(|| WidgetInfo::labeled(Role::Link, true, spoken()));
        if response.hovered() {
            ui.painter().rect_filled(rect, RADIUS, tokens(ui).field);
            if cells().zip(widths).any(|(text, width)| one_line(ui, text.into(), *width).elided) {
                response = response.on_hover_text(spoken());
            }
        }
        if bar > 0.0 {
            let bar = Rect::from_min_size(rect.min, vec2((rect.width() * bar).max(2.0), ROW));
            ui.painter().rect_filled(bar.shrink2(vec2(0.0, 2.0)), 2, tokens(ui).series[0].gamma_multiply(0.22));
        }
        if response.has_focus() {
            ui.painter().rect_stroke(rect, RADIUS, ui.visuals().selection.stroke, StrokeKind::Inside);
        }
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }

    fn link_cell(&self, ui: &Ui, row: usize, column: usize, is_matrix: bool) {
        let (text, rect) = ((self.text)(row, column), ui.max_rect());
        if is_matrix && column > 0 && text != NO_VALUE {
            ui.painter().rect_filled(rect.shrink(1.0), 2, tokens(ui).good.gamma_multiply(0.16));
        }
        let colour = if text == NO_VALUE { tokens(ui).weak } else { tokens(ui).text };
        paint_text(ui, rect, self.columns[column].align, text.into(), colour);
    }
}

fn heading(title: &str) -> WidgetText {
    RichText::new(title).font(theme::bold_font(SMALL)).color(Color32::PLACEHOLDER).into()
}

/// Text cut short to fit a cell of that width.
fn one_line(ui: &Ui, text: WidgetText, width: f32) -> std::sync::Arc<egui::Galley> {
    text.into_galley(ui, Some(TextWrapMode::Truncate), width - COLUMN_GAP, TextStyle::Body)
}

/// Returns where the text is.
fn paint_text(ui: &Ui, cell: Rect, align: Align, text: WidgetText, colour: Color32) -> Rect {
    let galley = one_line(ui, text, cell.width());
    let room = cell.shrink2(vec2(COLUMN_GAP / 2.0, 0.0));
    let rect = Align2([align, Align::Center]).align_size_within_rect(galley.size(), room);
    ui.painter().galley(rect.min, galley, colour);
    rect
}

/// Each column's width: its own if there is room, else an equal share of what the narrow ones leave. The first takes
/// what is over.
fn fitted(mut widths: Vec<f32>, room: f32) -> Vec<f32> {
    let mut narrowest_first: Vec<usize> = (0..widths.len()).collect();
    narrowest_first.sort_by(|a, b| widths[*a].total_cmp(&widths[*b]));
    let (mut left, count) = (room, widths.len());
    for (placed, column) in narrowest_first.into_iter().enumerate() {
        widths[column] = widths[column].min(left / (count - placed) as f32).max(1.0);
        left -= widths[column];
    }
    widths[0] += left.max(0.0);
    widths
}
