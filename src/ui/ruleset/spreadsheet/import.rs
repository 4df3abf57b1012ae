//! The import dialog: on the left what there is to decide, and on the right what comes of it.

use std::{path::PathBuf, sync::Arc};

use egui::Ui;
use encoding_rs::Encoding;

use super::{
    catalog_picker, current_catalog, questions,
    review::{Review, Reviews, WIDTH, pane},
    sheet::Sheet,
};
use crate::{
    spreadsheet::{
        Answers, Columns, ImportOptions, Mapping, Origin, ReadError, Target, Unanswered, encodings, plan_import,
    },
    text::words::capitalised,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, close_button},
            toast::Toast,
            widgets::{Choice, hint, pick_one, segmented, wrapped},
        },
    },
    workspace::read_bytes,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Questions,
    Columns,
}

pub struct Import {
    name: String,
    bytes: Vec<u8>,
    /// Chosen by the author, when the guess was wrong.
    encoding: Option<&'static Encoding>,
    sheet: Result<Sheet, ReadError>,
    /// The revision that `sheet` was read for.
    revision: u64,
    options: ImportOptions,
    /// `None` until the first review shows whether there are questions.
    page: Option<Page>,
    reviews: Reviews<(u64, Option<&'static Encoding>, usize, Mapping, ImportOptions)>,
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
        let names_catalogs = |sheet: &Sheet| sheet.mapping.position(Target::Column(Columns::CATALOG)).is_some();
        let catalog = current_catalog(cx).filter(|_| !sheet.as_ref().is_ok_and(names_catalogs));
        // An empty cell of someone else's list is no reason to take a value from an item of the same name.
        let skip_empty = !sheet.as_ref().is_ok_and(|sheet| sheet.mapping.is_export());
        let answers = Answers::new(Unanswered::Suggested);
        let options = ImportOptions { catalog, skip_empty, answers, ..ImportOptions::default() };
        let (revision, reviews) = (cx.revision, Reviews::default());
        Self { name, bytes, encoding: None, sheet, revision, options, page: None, reviews }
    }

    /// Whether the header names enough columns to be taken for one without being asked.
    pub fn has_header(&self) -> bool {
        self.sheet.as_ref().is_ok_and(|sheet| sheet.mapping.lists_items() && sheet.mapping.mapped() > 1)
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
        let Ok(sheet) = &self.sheet else { return };
        catalog_picker(ui, cx, &mut self.options.catalog);
        if sheet.workbook.tables[sheet.table].origin == Origin::Sheet {
            ui.checkbox(&mut self.options.skip_empty, "Skip empty cells")
                .on_hover_text("An empty cell then keeps the item's value, instead of removing it");
        }
    }
}

/// The left half: the questions, or the columns.
fn decisions(
    ui: &mut Ui,
    page: &mut Option<Page>,
    sheet: &mut Sheet,
    review: &Review,
    answers: &mut Answers,
    height: f32,
) {
    let asked = review.questions().iter().filter(|question| questions::is_shown(question)).count();
    let page = page.get_or_insert(if asked > 0 { Page::Questions } else { Page::Columns });
    let top = ui.cursor().top();
    ui.horizontal(|ui| {
        segmented(ui, page, &[(Page::Questions, "Words and questions"), (Page::Columns, "Columns")]);
        ui.weak(if *page == Page::Questions { "Each answer holds for all rows" } else { "Where each column goes" });
    });
    let height = height - (ui.cursor().top() - top);
    match page {
        Page::Questions => pane(ui, "questions", height, |ui| {
            if asked == 0 {
                hint(ui, "The ruleset has every word that the list uses.");
            }
            questions::show(ui, review.questions(), answers);
        }),
        Page::Columns => pane(ui, "columns", height, |ui| sheet.show_columns(ui)),
    }
}

impl Dialog for Import {
    fn title(&self) -> String {
        format!("Import {}", self.name)
    }

    fn width(&self) -> f32 {
        if self.sheet.is_ok() { WIDTH } else { WIDTH / 2.0 }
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
        let (columns, workbook) = (sheet.columns.clone(), sheet.workbook.clone());
        let key = (self.revision, self.encoding, sheet.table, sheet.mapping.clone(), self.options.clone());
        let latest = self.reviews.latest(ui, cx, key, move |ruleset, (_, _, table, mapping, options)| {
            plan_import(ruleset, &columns, &workbook.tables[*table], mapping, options)
        });
        let (review, is_current) = match latest {
            Ok(latest) => latest,
            Err(flow) => return flow,
        };
        let height = Review::height(ui);
        ui.columns_const(|[left, right]| {
            decisions(left, &mut self.page, sheet, review, &mut self.options.answers, height);
            review.show(right, &sheet.left_out(), height);
        });
        review.buttons(ui, cx, "Import items", is_current, review.open_questions())
    }
}
