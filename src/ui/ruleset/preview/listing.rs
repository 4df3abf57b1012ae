//! A sortable table of any length. It is sorted and packed off the UI thread, and only visible rows are drawn.

use std::cmp::Ordering;

use egui::{
    Align, Color32, Rect, Role, ScrollArea, Sense, StrokeKind, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText,
    pos2, vec2,
};

use crate::{
    document::{Address, Node},
    odds::{percent, rounded},
    ruleset::preview::economy::{Price, World},
    ui::{
        editor::cx::Cx,
        kit::{
            theme::{self, GAP, RADIUS, ROW, SMALL, tokens},
            widgets::Icon,
        },
    },
};

/// The least and the most room for the first column, which holds names.
const NAME_WIDTH: [f32; 2] = [130.0, 340.0];
const NONE: &str = "–";
const ARROW_WIDTH: f32 = 12.0;

#[derive(Clone, Debug, Default)]
pub struct Cell {
    text: String,
    /// What it sorts by, when not by its text.
    number: Option<f64>,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), number: None }
    }

    pub fn ranked(text: impl Into<String>, number: f64) -> Self {
        Self { text: text.into(), number: Some(number) }
    }

    pub fn number(number: f64) -> Self {
        Self::ranked(rounded(number, 3).to_string(), number)
    }

    pub fn chance(chance: f64) -> Self {
        Self::ranked(percent(chance), chance)
    }

    /// In the coins that the Engine says it in, with commas to keep the column narrow.
    pub fn price<'a>(world: &World<'a>, price: Price<'a>) -> Self {
        let parts: Vec<String> = world.said_in(price).iter().map(ToString::to_string).collect();
        Self::ranked(parts.join(", "), price.owed as f64)
    }

    pub fn none() -> Self {
        Self::text(NONE)
    }

    /// Empty cells of a column of numbers count as least.
    fn compare(&self, other: &Self) -> Ordering {
        let by_text =
            || self.text.chars().flat_map(char::to_lowercase).cmp(other.text.chars().flat_map(char::to_lowercase));
        self.number.partial_cmp(&other.number).unwrap_or(Ordering::Equal).then_with(by_text)
    }
}

pub struct Entry {
    /// Where a click leads.
    pub address: Address,
    /// The length of its bar, against the longest.
    pub bar: f64,
    pub cells: Vec<Cell>,
}

impl Entry {
    pub fn new(target: Node<'_>, name: impl Into<String>, others: impl IntoIterator<Item = Cell>) -> Self {
        Self { address: target.address(), bar: 0.0, cells: [Cell::text(name)].into_iter().chain(others).collect() }
    }

    pub fn bar(self, bar: f64) -> Self {
        Self { bar, ..self }
    }
}

/// The column that rows are sorted by. With none they stay as they were given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Order {
    column: Option<usize>,
    is_falling: bool,
}

impl Order {
    pub const fn falling(column: usize) -> Self {
        Self { column: Some(column), is_falling: true }
    }
}

/// All of its text is one string, so that replacing a long listing costs the UI thread next to nothing.
#[derive(Debug, Default)]
pub struct Listing {
    /// Each column's title and its longest text.
    columns: Vec<(String, String)>,
    /// For each row its cells, then the file and the pointer of its address.
    text: String,
    ends: Vec<usize>,
    bars: Vec<f32>,
    /// Whether cells that hold something are tinted, so that a pattern shows.
    is_matrix: bool,
}

impl Listing {
    pub fn new<T: ToString>(
        titles: impl IntoIterator<Item = T>,
        entries: impl IntoIterator<Item = Entry>,
        order: Order,
    ) -> Self {
        let columns: Vec<_> = titles.into_iter().map(|title| (title.to_string(), String::new())).collect();
        let mut entries: Vec<Entry> = entries.into_iter().collect();
        if let Some(column) = order.column.filter(|column| *column < columns.len()) {
            entries.sort_by(|a, b| {
                let (first, second) = if order.is_falling { (b, a) } else { (a, b) };
                first.cells[column].compare(&second.cells[column])
            });
        }
        let longest_bar = entries.iter().map(|entry| entry.bar).fold(f64::MIN_POSITIVE, f64::max);
        let mut listing = Self { columns, ends: vec![0], ..Self::default() };
        for Entry { address, bar, cells } in entries {
            for (cell, (_, longest)) in cells.iter().zip(&mut listing.columns) {
                if cell.text.len() > longest.len() {
                    longest.clone_from(&cell.text);
                }
            }
            for part in
                cells.iter().map(|cell| cell.text.as_str()).chain([&*address.file, &address.pointer.to_string()])
            {
                listing.text.push_str(part);
                listing.ends.push(listing.text.len());
            }
            listing.bars.push((bar / longest_bar) as f32);
        }
        listing
    }

    pub fn matrix(self) -> Self {
        Self { is_matrix: true, ..self }
    }

    pub fn len(&self) -> usize {
        self.bars.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bars.is_empty()
    }

    fn part(&self, row: usize, column: usize) -> &str {
        let at = row * (self.columns.len() + 2) + column;
        &self.text[self.ends[at]..self.ends[at + 1]]
    }

    fn cells(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.columns.len()).map(move |column| self.part(row, column))
    }

    /// Tab-separated, for a spreadsheet.
    pub fn to_text(&self) -> String {
        let titles: Vec<&str> = self.columns.iter().map(|(title, _)| title.as_str()).collect();
        let rows = (0..self.len()).map(|row| self.cells(row).collect::<Vec<_>>());
        [titles].into_iter().chain(rows).map(|cells| cells.join("\t") + "\n").collect()
    }

    /// Shows up to `most_rows` at a time. Returns whether a row was followed.
    pub fn show(&self, ui: &mut Ui, cx: &mut Cx<'_>, name: &str, order: &mut Order, most_rows: usize) -> bool {
        let widths = self.widths(ui);
        let height = self.len().min(most_rows) as f32 * ROW;
        let mut followed = None;
        ScrollArea::horizontal().id_salt(name).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.header(ui, &widths, order);
            let rows = ScrollArea::vertical().id_salt((name, "rows")).max_height(height).min_scrolled_height(height);
            rows.show_rows(ui, ROW, self.len(), |ui, rows| {
                for row in rows {
                    followed = followed.or(self.row(ui, &widths, row).then_some(row));
                }
            });
        });
        let last = self.columns.len();
        followed.map(|row| cx.go(Address::new(self.part(row, last), self.part(row, last + 1)))).is_some()
    }

    /// Each column is as wide as its text, and the names have first call on the rest.
    fn widths(&self, ui: &Ui) -> Vec<f32> {
        let measure =
            |text: WidgetText| text.into_galley(ui, Some(TextWrapMode::Extend), 0.0, TextStyle::Body).size().x;
        let width = |(title, longest): &(String, String)| {
            (measure(heading(title)) + ARROW_WIDTH).max(measure(longest.into()) + 2.0).min(240.0) + 1.5 * GAP
        };
        let mut widths: Vec<f32> = self.columns.iter().map(width).collect();
        let others = widths.len() - 1;
        let room = ui.available_width().floor() - widths[1..].iter().sum::<f32>();
        widths[0] = room.clamp(NAME_WIDTH[0], NAME_WIDTH[1]);
        let spare = ((room - widths[0]) / others as f32).floor().max(0.0);
        widths[1..].iter_mut().for_each(|width| *width += spare);
        widths
    }

    fn header(&self, ui: &mut Ui, widths: &[f32], order: &mut Order) {
        let (id, row) = ui.allocate_space(vec2(widths.iter().sum(), ROW));
        ui.painter().hline(row.x_range(), row.bottom() - 1.0, ui.visuals().widgets.noninteractive.bg_stroke);
        for (column, (rect, (title, _))) in cell_rects(row, widths).zip(&self.columns).enumerate() {
            let response = ui.interact(rect, id.with(column), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {title}")));
            let is_sorted = order.column == Some(column);
            let is_lit = is_sorted || response.hovered() || response.has_focus();
            let colour = if is_lit { tokens(ui).strong } else { tokens(ui).weak };
            let (drawn, _) = paint_cell(ui, rect, column, heading(title), colour);
            if is_sorted {
                let arrow = if order.is_falling { Icon::ArrowDown } else { Icon::ArrowUp };
                let x = if column == 0 { drawn.right() + ARROW_WIDTH * 0.6 } else { drawn.left() - ARROW_WIDTH * 0.6 };
                ui.painter().text(
                    pos2(x, rect.center().y),
                    egui::Align2::CENTER_CENTER,
                    arrow.unicode(),
                    theme::icon_font(11.0),
                    colour,
                );
            }
            if response.clicked() {
                *order =
                    Order { column: Some(column), is_falling: if is_sorted { !order.is_falling } else { column > 0 } };
            }
        }
    }

    fn row(&self, ui: &mut Ui, widths: &[f32], row: usize) -> bool {
        let (rect, response) = ui.allocate_exact_size(vec2(widths.iter().sum(), ROW), Sense::click());
        let spoken = || self.cells(row).collect::<Vec<_>>().join(", ");
        response.widget_info(|| WidgetInfo::labeled(Role::Link, true, spoken()));
        let tokens = tokens(ui);
        if response.hovered() {
            ui.painter().rect_filled(rect, RADIUS, tokens.field);
        }
        if self.bars[row] > 0.0 {
            let bar = Rect::from_min_size(rect.min, vec2((rect.width() * self.bars[row]).max(2.0), ROW));
            ui.painter().rect_filled(bar.shrink2(vec2(0.0, 2.0)), 2, tokens.series[0].gamma_multiply(0.22));
        }
        if response.has_focus() {
            ui.painter().rect_stroke(rect, RADIUS, ui.visuals().selection.stroke, StrokeKind::Inside);
        }
        let mut is_cut = false;
        for (column, (rect, text)) in cell_rects(rect, widths).zip(self.cells(row)).enumerate() {
            if self.is_matrix && column > 0 && text != NONE {
                ui.painter().rect_filled(rect.shrink(1.0), 2, tokens.good.gamma_multiply(0.16));
            }
            is_cut |= paint_cell(ui, rect, column, text.into(), if text == NONE { tokens.weak } else { tokens.text }).1;
        }
        let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
        if is_cut { response.on_hover_text(spoken()) } else { response }.clicked()
    }
}

fn heading(title: &str) -> WidgetText {
    egui::RichText::new(title).font(theme::bold_font(SMALL)).color(Color32::PLACEHOLDER).into()
}

fn cell_rects(row: Rect, widths: &[f32]) -> impl Iterator<Item = Rect> {
    widths.iter().scan(row.left(), move |left, width| {
        *left += width;
        Some(Rect::from_x_y_ranges(*left - width..=*left, row.y_range()))
    })
}

/// Names go at the left and all else at the right. Returns where the text is, and whether it was cut short.
fn paint_cell(ui: &Ui, cell: Rect, column: usize, text: WidgetText, colour: Color32) -> (Rect, bool) {
    let room = cell.shrink2(vec2(0.75 * GAP, 0.0));
    let galley = text.into_galley(ui, Some(TextWrapMode::Truncate), room.width(), TextStyle::Body);
    let align = egui::Align2([if column == 0 { Align::Min } else { Align::Max }, Align::Center]);
    let (rect, is_cut) = (align.align_size_within_rect(galley.size(), room), galley.elided);
    ui.painter().galley(rect.min, galley, colour);
    (rect, is_cut)
}
