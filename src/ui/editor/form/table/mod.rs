//! A list of small objects as a table that is edited in place. The shape gives the columns and their controls.

mod adding;
mod columns;
mod rows;

use egui::{Align, Id, Layout, Rect, Ui};
use egui_extras::TableBuilder;

pub use columns::is_flat;

use self::{
    columns::{Columns, Content},
    rows::Row,
};
use super::{Extra, Field, Form, row::key_help};
use crate::{
    document::Address,
    shape::Type,
    ui::{
        editor::cx::Cx,
        kit::theme::{self, ROW},
    },
};

/// What a table has besides what its shape gives.
#[derive(Clone, Copy, Default)]
pub struct Table {
    /// The keys that get a column. With none, the name, the id and each everyday key that is one control do.
    pub keys: &'static [&'static str],
    /// Columns after those, which are given a row.
    pub computed: &'static [Computed],
    /// A value elsewhere that belongs to a row, which then shows its problems too.
    pub companion: Option<fn(&Cx<'_>, &Field<'_>) -> Option<Address>>,
    /// Drawn under an open row, after its rarer keys.
    pub under_row: Option<Extra>,
    /// Drawn under the table. It is given the list.
    pub under_table: Option<Extra>,
    pub rows_start_open: bool,
}

#[derive(Clone, Copy)]
pub struct Computed {
    pub title: &'static str,
    pub width: f32,
    pub cell: Extra,
}

impl<'a> Form<'_, 'a> {
    /// Returns the row that the author has just clicked, moved the focus into or been led to.
    pub fn table(
        &mut self,
        ui: &mut Ui,
        list: &Field<'a>,
        table: &Table,
        noun: &str,
        selected: Option<usize>,
    ) -> Option<usize> {
        let item = match &list.resolved().ty {
            Type::List { item, .. } if list.node.is_list() || !list.node.exists() => &**item,
            _ => {
                self.field(ui, list);
                return None;
            }
        };
        let columns = Columns::fitted(ui, table, item.resolve(list.node.nth(0)), list.node);
        let members = self.members(list, item).into_iter().enumerate();
        let rows: Vec<Row<'a>> =
            members.map(|(index, member)| self.row_of(ui, list, member, index, table, &columns)).collect();
        let mut areas = Vec::new();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if !rows.is_empty() {
                header(ui, self.id_of(list), &columns);
            }
            // What opens under a row is as wide as the table, so the table is drawn in stretches that end there.
            for stretch in rows.split_inclusive(Row::has_more_under_it) {
                let builder = builder(ui, self.id_of(&stretch[0].field), &columns);
                builder.body(|mut body| {
                    for row in stretch {
                        body.row(ROW, |mut cells| {
                            cells.set_selected(selected == Some(row.index));
                            areas.push(self.cells(&mut cells, list, row, &columns));
                        });
                    }
                });
                if let Some((row, area)) = stretch.last().filter(|row| row.has_more_under_it()).zip(areas.last_mut()) {
                    *area = area.union(self.under_row(ui, row, table, &columns));
                }
            }
            ui.add_space(2.0);
            self.new_row_box(ui, list, item, noun, &columns);
        });
        self.problems(ui, self.cx.report.at(&list.address));
        if let Some(more) = table.under_table {
            more(self, ui, list);
        }
        entered(ui, self.id_of(list), &areas).or(rows.iter().position(|row| row.is_wanted))
    }
}

fn builder<'u>(ui: &'u mut Ui, id: Id, columns: &Columns) -> TableBuilder<'u> {
    let builder = TableBuilder::new(ui).id_salt(id).vscroll(false).striped(false).cell_margin(columns::CELL_MARGIN);
    let widths = columns.widths().map(|width| egui_extras::Column::exact(width).clip(true));
    widths.fold(builder.cell_layout(Layout::left_to_right(Align::Center)), TableBuilder::column)
}

fn header(ui: &mut Ui, id: Id, columns: &Columns) {
    let table = builder(ui, id.with("header"), columns).header(ROW - 6.0, |mut cells| {
        cells.col(|_| {});
        for column in &columns.shown {
            cells.col(|ui| {
                ui.add_space(columns::TITLE_INSET);
                let title = theme::small_title(column.title);
                let title = ui.add(egui::Label::new(title).truncate().show_tooltip_when_elided(false));
                if let Content::Key(key) = column.content {
                    title.on_hover_ui(|ui| key_help(ui, key, &key.shape));
                }
            });
        }
        cells.col(|_| {});
    });
    table.body(|_| {});
}

/// Which of the areas the pointer has just pressed in, or the focus has just moved to.
fn entered(ui: &Ui, table: Id, areas: &[Rect]) -> Option<usize> {
    let focused = ui.memory(|memory| memory.focused());
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(table.with("focused"), focused), focused));
    let widget = focused.filter(|_| focused != before).and_then(|id| ui.read_response(id));
    let moved_to = widget.filter(|widget| widget.layer_id == ui.layer_id()).map(|widget| widget.rect.center());
    let is_pressed = ui.input(|input| input.pointer.any_pressed());
    let is_entered =
        |area: &Rect| moved_to.is_some_and(|at| area.contains(at)) || is_pressed && ui.rect_contains_pointer(*area);
    areas.iter().position(is_entered)
}
