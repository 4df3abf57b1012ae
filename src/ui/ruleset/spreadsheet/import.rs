//! The import dialog: how the sheet is read, what its columns mean, and the review.

use std::{path::PathBuf, sync::Arc};

use egui::{ScrollArea, Ui};
use encoding_rs::Encoding;

use super::{
    catalog_picker, current_catalog,
    review::{Reviews, WIDTH},
};
use crate::{
    spreadsheet::{
        Columns, ImportOptions, Mapping, ReadError, Table, Target, Workbook, column_letters, encodings, plan_import,
    },
    text::{
        number::Decimal,
        words::{capitalised, counted},
    },
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, close_button},
            theme::{GAP, tokens},
            toast::Toast,
            widgets::{Choice, hint, pick_one, wrapped},
        },
    },
    workspace::read_bytes,
};

pub struct Import {
    name: String,
    bytes: Vec<u8>,
    /// Chosen by the author, when the guess was wrong.
    encoding: Option<&'static Encoding>,
    sheet: Result<Sheet, ReadError>,
    /// The revision that `sheet` was read for.
    revision: u64,
    options: ImportOptions,
    reviews: Reviews<(u64, Option<&'static Encoding>, usize, Mapping, ImportOptions)>,
}

struct Sheet {
    columns: Arc<Columns>,
    workbook: Arc<Workbook>,
    table: usize,
    mapping: Mapping,
    /// The position and heading of each column that is not empty.
    headings: Vec<(usize, String)>,
    shows_mapping: bool,
}

impl Sheet {
    fn read(columns: Arc<Columns>, bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Self, ReadError> {
        let workbook = Arc::new(Workbook::read(bytes, encoding, &columns)?);
        let holds_items = |table: &Table| Mapping::guess(table, &columns).can_tell_items_apart();
        let table = workbook.tables.iter().position(holds_items).unwrap_or(0);
        Ok(Self::of(columns, workbook, table, None))
    }

    fn of(columns: Arc<Columns>, workbook: Arc<Workbook>, table: usize, header: Option<usize>) -> Self {
        let rows = &workbook.tables[table];
        let mapping = header.map_or_else(|| Mapping::guess(rows, &columns), |row| Mapping::at(rows, row, &columns));
        let headings: Vec<_> = mapping.headings(rows).map(|(position, text, _)| (position, text)).collect();
        let shows_mapping = mapping.mapped() < headings.len();
        Self { columns, workbook, table, mapping, headings, shows_mapping }
    }

    /// The worksheet and the header row.
    fn place_controls(&mut self, ui: &mut Ui) {
        let (columns, workbook) = (self.columns.clone(), self.workbook.clone());
        let (tables, rows) = (&workbook.tables, &workbook.tables[self.table].rows);
        let names = || tables.iter().enumerate().map(|(index, table)| Choice::new(index, &table.name, "")).collect();
        let table = (tables.len() > 1).then(|| pick_one(ui, "Worksheet", &tables[self.table].name, names)).flatten();
        let headers = || {
            let start = |index: usize| rows[index].cells.iter().map(|cell| cell.text()).find(|text| !text.is_empty());
            let choice = |index: usize| {
                Choice::new(index, format!("Row {}", rows[index].number), start(index).unwrap_or_default())
            };
            (0..rows.len().min(30)).map(choice).collect()
        };
        let header =
            pick_one(ui, "Header row", &format!("Header in row {}", rows[self.mapping.header].number), headers);
        if table.is_some() || header.is_some() {
            *self = Self::of(columns, workbook.clone(), table.unwrap_or(self.table), header);
        }
    }

    fn mapping(&mut self, ui: &mut Ui) {
        let ignored = self.headings.iter().filter(|(position, _)| self.mapping.targets[*position] == Target::Ignored);
        let (ignored, all) = (ignored.count(), self.headings.len());
        ui.horizontal(|ui| {
            ui.toggle_value(&mut self.shows_mapping, "Match columns");
            match ignored {
                0 => ui.weak(format!("{} matched", counted(all, "column"))),
                _ => ui
                    .colored_label(tokens(ui).warning, format!("{ignored} of {} not imported", counted(all, "column"))),
            }
        });
        if !self.shows_mapping {
            return;
        }
        let choices = || {
            let targets = [Target::Ignored].into_iter().chain((0..self.columns.len()).map(Target::Column));
            targets.chain([Target::Coin]).map(|target| Choice::new(target, target.title(&self.columns), "")).collect()
        };
        let mut picked = None;
        ScrollArea::vertical().id_salt("mapping").max_height(112.0).min_scrolled_height(112.0).show(ui, |ui| {
            for three in self.headings.chunks(3) {
                ui.columns(6, |cells| {
                    for ((position, heading), [name, target]) in three.iter().zip(cells.as_chunks_mut().0) {
                        let (title, own) =
                            (format!("{}  {heading}", column_letters(*position)), self.mapping.targets[*position]);
                        let colour = if own == Target::Ignored { tokens(name).warning } else { tokens(name).weak };
                        name.horizontal(|ui| {
                            ui.add(egui::Label::new(egui::RichText::new(title).color(colour)).truncate())
                        });
                        let meaning = format!("Meaning of column {}", column_letters(*position));
                        let target = target.horizontal(|ui| pick_one(ui, &meaning, own.title(&self.columns), choices));
                        picked = picked.or(target.inner.map(|target| (*position, target)));
                    }
                });
            }
        });
        if let Some((position, target)) = picked {
            self.mapping.set(position, target);
        }
    }
}

fn columns_of(cx: &Cx<'_>) -> Arc<Columns> {
    Arc::new(Columns::new(cx.ruleset(), &cx.report.names))
}

/// Reads a file on another thread, and then opens the dialog.
pub fn import(cx: &mut Cx<'_>, path: PathBuf) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (columns, revision) = (columns_of(cx), cx.revision);
    let job = move || read_bytes(&path).map(|bytes| (Sheet::read(columns, &bytes, None), bytes));
    cx.read(job, move |cx, read| match read {
        Ok((sheet, bytes)) => cx.open(Import { revision, ..Import::of_sheet(cx, name, bytes, sheet) }),
        Err(error) => cx.toast(Toast::failed(error)),
    });
}

impl Import {
    pub fn new(cx: &Cx<'_>, name: String, bytes: Vec<u8>) -> Self {
        let sheet = Sheet::read(columns_of(cx), &bytes, None);
        Self::of_sheet(cx, name, bytes, sheet)
    }

    fn of_sheet(cx: &Cx<'_>, name: String, bytes: Vec<u8>, sheet: Result<Sheet, ReadError>) -> Self {
        let names_catalogs = |sheet: &Sheet| sheet.mapping.targets.contains(&Target::Column(Columns::CATALOG));
        let catalog = current_catalog(cx).filter(|_| !sheet.as_ref().is_ok_and(names_catalogs));
        let options = ImportOptions { catalog, ..ImportOptions::default() };
        Self { name, bytes, encoding: None, sheet, revision: cx.revision, options, reviews: Reviews::default() }
    }

    /// Whether the header names enough columns to be taken for one without being asked.
    pub fn has_header(&self) -> bool {
        let is_header = |mapping: &Mapping| mapping.mapped() > 1 && mapping.can_tell_items_apart();
        self.sheet.as_ref().is_ok_and(|sheet| is_header(&sheet.mapping))
    }

    fn controls(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let used = match &mut self.sheet {
            Ok(sheet) => {
                sheet.place_controls(ui);
                sheet.workbook.encoding.map(Encoding::name)
            }
            Err(ReadError::Encoding(name)) => Some(*name),
            Err(_) => None,
        };
        let encodings = || encodings().map(|encoding| Choice::new(encoding, encoding.name(), "")).collect();
        if let Some(encoding) = used.and_then(|used| pick_one(ui, "Encoding", used, encodings)) {
            self.encoding = Some(encoding);
            self.sheet = Sheet::read(columns_of(cx), &self.bytes, self.encoding);
        }
        if self.sheet.is_err() {
            return;
        }
        let marks = [
            (None, "Decimal mark as found"),
            (Some(Decimal::Point), "Decimal point"),
            (Some(Decimal::Comma), "Decimal comma"),
        ];
        let current = marks.iter().find(|(mark, _)| *mark == self.options.decimal).map_or("", |(_, words)| words);
        let choices = || marks.map(|(mark, words)| Choice::new(mark, words, "")).to_vec();
        self.options.decimal = pick_one(ui, "Decimal mark", current, choices).unwrap_or(self.options.decimal);
        catalog_picker(ui, cx, &mut self.options.catalog);
        ui.checkbox(&mut self.options.skip_empty, "Skip empty cells")
            .on_hover_text("An empty cell then keeps the item's value, instead of removing it");
    }
}

impl Dialog for Import {
    fn title(&self) -> String {
        format!("Import {}", self.name)
    }

    fn width(&self) -> f32 {
        WIDTH
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        if std::mem::replace(&mut self.revision, cx.revision) != cx.revision {
            self.sheet = Sheet::read(columns_of(cx), &self.bytes, self.encoding);
        }
        ui.horizontal_wrapped(|ui| self.controls(ui, cx));
        let sheet = match &mut self.sheet {
            Ok(sheet) => sheet,
            Err(error) => {
                wrapped(ui, capitalised(&format!("{error}.")));
                hint(ui, "Nothing was changed.");
                return close_button(ui, "Close");
            }
        };
        sheet.mapping(ui);
        ui.add_space(GAP / 2.0);
        let (columns, workbook) = (sheet.columns.clone(), sheet.workbook.clone());
        let key = (self.revision, self.encoding, sheet.table, sheet.mapping.clone(), self.options.clone());
        self.reviews.show(ui, cx, ("Import items", key), &mut self.options.declaring, move |ruleset, key| {
            let (_, _, table, mapping, options) = key;
            plan_import(ruleset, &columns, &workbook.tables[*table], mapping, options)
        })
    }
}
