//! The table that is being imported: which worksheet, which header, and what each column means.

use std::sync::Arc;

use egui::{Label, RichText, Ui};
use encoding_rs::Encoding;

use super::questions::cell;
use crate::{
    spreadsheet::{
        Cell, Columns, MOST_ROWS_ABOVE, Mapping, ReadError, Source, Table, Target, Workbook, column_letters,
    },
    text::words::{listed, quoted},
    ui::kit::{
        theme::tokens,
        widgets::{Choice, dropdown, pick_one, pick_value},
    },
};

pub struct Sheet {
    pub columns: Arc<Columns>,
    pub workbook: Arc<Workbook>,
    pub table: usize,
    pub mapping: Mapping,
}

impl Sheet {
    pub fn read(columns: Arc<Columns>, bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Self, ReadError> {
        let workbook = Arc::new(Workbook::read(bytes, encoding, &columns)?);
        let holds_items = |table: &Table| Mapping::guess(table, &columns).lists_items();
        let table = workbook.tables.iter().position(holds_items).unwrap_or(0);
        let mapping = Mapping::guess(&workbook.tables[table], &columns);
        let mut sheet = Self { columns, workbook, table, mapping };
        sheet.suggest();
        Ok(sheet)
    }

    fn suggest(&mut self) {
        self.mapping.suggest(&self.workbook.tables[self.table], &self.columns);
    }

    /// The worksheet and the header row.
    pub fn place_controls(&mut self, ui: &mut Ui) {
        let workbook = self.workbook.clone();
        let (tables, table) = (&workbook.tables, &workbook.tables[self.table]);
        let names = || tables.iter().enumerate().map(|(index, table)| Choice::new(index, &table.name, "")).collect();
        if let Some(index) = (tables.len() > 1).then(|| pick_one(ui, "Worksheet", &table.name, names)).flatten() {
            (self.table, self.mapping) = (index, Mapping::guess(&tables[index], &self.columns));
            return self.suggest();
        }
        if table.origin.has_made_header() {
            return;
        }
        let title = |header: Option<usize>| {
            header.map_or("No header".to_owned(), |index| format!("Header in row {}", table.rows[index].number))
        };
        let headers = || {
            let start = |index: usize| table.rows[index].cells.iter().map(Cell::text).find(|text| !text.is_empty());
            let rows = (0..table.rows.len().min(MOST_ROWS_ABOVE)).map(Some);
            let choice =
                |header: Option<usize>| Choice::new(header, title(header), header.and_then(start).unwrap_or_default());
            [None].into_iter().chain(rows).map(choice).collect()
        };
        if let Some(header) = pick_one(ui, "Header row", &title(self.mapping.header), headers) {
            self.mapping = Mapping::at(table, header, &self.columns);
            self.suggest();
        }
    }

    /// A line for each column: its heading, its first value and its meaning.
    pub fn show_columns(&mut self, ui: &mut Ui) {
        const MEANING: f32 = 220.0;
        let choices = || {
            let targets = Target::SPECIAL.into_iter().chain((0..self.columns.len()).map(Target::Column));
            targets.map(|target| Choice::new(target, target.title(&self.columns), "")).collect()
        };
        let mut picked = None;
        for (position, source) in self.mapping.sources.iter().enumerate().filter(|(_, source)| source.is_used()) {
            ui.horizontal(|ui| {
                let (letters, tokens) = (column_letters(position), tokens(ui));
                let width =
                    ((ui.available_width() - MEANING - 22.0 - 3.0 * ui.spacing().item_spacing.x) / 2.0).max(40.0);
                let colour = if source.is_left_out() { tokens.warning } else { tokens.strong };
                let example = source.example.as_deref().unwrap_or_default().chars().take(80).collect::<String>();
                cell(ui, 22.0, |ui| ui.weak(&letters));
                cell(ui, width, |ui| ui.add(Label::new(RichText::new(&source.heading).color(colour)).truncate()));
                cell(ui, width, |ui| ui.add(Label::new(RichText::new(example).weak()).truncate()));
                let is_repeat = source.is_repeat && source.target == Target::Ignored;
                let face = if is_repeat { "Repeats other columns" } else { source.target.title(&self.columns) };
                let unit = source.unit.as_deref().unwrap_or_default();
                let button = dropdown(ui, &format!("Meaning of column {letters}"), face, unit, MEANING);
                if let Some(target) = pick_value(&button, choices) {
                    picked = Some((position, target));
                }
            });
        }
        if let Some((position, target)) = picked {
            self.mapping.set(position, target, &self.columns);
        }
    }

    /// Sentences about the columns and worksheets that are not imported.
    pub fn left_out(&self) -> Vec<String> {
        let name = |(position, source): (usize, &Source)| match source.heading.as_str() {
            "" => column_letters(position),
            heading => quoted(heading),
        };
        let columns = self.mapping.sources.iter().enumerate().filter(|(_, source)| source.is_left_out()).map(name);
        let tables = self.workbook.tables.iter().enumerate().filter(|(index, _)| *index != self.table);
        let tables = tables.map(|(_, table)| quoted(&table.name));
        let said = |noun: &str, names: Vec<String>| match names.len() {
            0 => None,
            1 => Some(format!("The {noun} {} is not imported", names[0])),
            _ => Some(format!("The {noun}s {} are not imported", listed(names, "and"))),
        };
        let header = self.mapping.header.filter(|_| !self.mapping.is_recognised).map(|index| {
            format!(
                "Row {} is taken as the header, and is no item",
                self.workbook.tables[self.table].rows[index].number
            )
        });
        [header, said("column", columns.collect()), said("worksheet", tables.collect())].into_iter().flatten().collect()
    }
}
