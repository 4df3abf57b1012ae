//! The bytes of a list of items, out and in.

use std::path::Path;

use encoding_rs::Encoding;

use super::{
    Cell, Columns, Mapping, Table, bullets, delimited, json, markdown,
    stacked::{self, unstacked},
    workbook,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    Xlsx,
    Csv,
    Tsv,
}

impl FileType {
    pub const ALL: [Self; 3] = [Self::Xlsx, Self::Csv, Self::Tsv];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Xlsx => "xlsx",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
        }
    }

    /// The type that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self, WriteError> {
        let extension = path.extension().unwrap_or_default();
        Self::ALL.into_iter().find(|ty| extension.eq_ignore_ascii_case(ty.extension())).ok_or(WriteError::UnknownType)
    }

    /// A file of these rows, the first of which is the header.
    pub fn write(self, rows: &[Vec<Cell>]) -> Result<Vec<u8>, WriteError> {
        // Without a byte-order mark, Excel reads a text file in the system's old encoding.
        let text = |separator| format!("\u{feff}{}", delimited::write(rows, separator)).into_bytes();
        Ok(match self {
            Self::Xlsx => workbook::write(rows)?,
            Self::Csv => text(b','),
            Self::Tsv => text(b'\t'),
        })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("the file's name must end in .xlsx, .csv or .tsv")]
    UnknownType,
    #[error("a workbook cannot hold these items: {0}")]
    Workbook(#[from] rust_xlsxwriter::XlsxError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("there is nothing in this file")]
    Empty,
    #[error("this workbook has a password. Save it without one, or as CSV")]
    Password,
    #[error("this is not a workbook that can be read ({0}). Save it again as .xlsx or as CSV")]
    Workbook(String),
    #[error(
        "this workbook is too large: Rulesmith reads up to {0}. Copy the items into a new one, or save them as CSV"
    )]
    TooLarge(String),
    #[error("this file is not text in {0}. Say which encoding it is in, or save it as CSV UTF-8")]
    Encoding(&'static str),
    #[error("row {0} opens a quotation mark that is never closed")]
    UnclosedQuote(usize),
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("this JSON is not a list of objects, with one object for each item")]
    NoObjects,
}

impl ReadError {
    pub(super) fn workbook(cause: impl ToString) -> Self {
        Self::Workbook(cause.to_string())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Workbook {
    /// At least one, and none is empty.
    pub tables: Vec<Table>,
    /// What a text file was read as.
    pub encoding: Option<&'static Encoding>,
}

impl Workbook {
    /// Reads a file by what it holds, whatever its name. Without an `encoding`, that of a text file is worked out.
    pub fn read(bytes: &[u8], encoding: Option<&'static Encoding>, columns: &Columns) -> Result<Self, ReadError> {
        let (mut tables, encoding) = match workbook::read(bytes) {
            Some(tables) => {
                (tables?.into_iter().map(|table| unstacked(table, columns)).collect::<Result<_, _>>()?, None)
            }
            None => {
                let encoding = encoding.unwrap_or_else(|| delimited::encoding_of(bytes, &|word| columns.knows(word)));
                let (text, encoding, is_faulty) = encoding.decode(bytes);
                if is_faulty {
                    return Err(ReadError::Encoding(encoding.name()));
                }
                (tables_in_text(&text, columns)?, Some(encoding))
            }
        };
        tables.retain(|table: &Table| !table.rows.is_empty());
        if tables.is_empty() { Err(ReadError::Empty) } else { Ok(Self { tables, encoding }) }
    }
}

fn tables_in_text(text: &str, columns: &Columns) -> Result<Vec<Table>, ReadError> {
    let is_known = |word: &str| columns.knows(word);
    let has_header = delimited::has_header(text, &is_known);
    if let Some(json) = json::find(text).filter(|json| !has_header || json.start == 0) {
        return Ok(vec![json::read(text, json)?]);
    }
    if !has_header {
        let tables = markdown::read(text);
        if !tables.is_empty() {
            return with_items_joined(tables, columns);
        }
    }
    if let Some(list) = bullets::read(text, columns) {
        return Ok(vec![list]);
    }
    Ok(vec![unstacked(Table::sheet("", delimited::read(text, &is_known)?), columns)?])
}

/// The tables that hold items as one, and then the others.
fn with_items_joined(tables: Vec<Table>, columns: &Columns) -> Result<Vec<Table>, ReadError> {
    let (mut items, others): (Vec<_>, Vec<_>) =
        tables.into_iter().partition(|table| Mapping::guess(table, columns).lists_items());
    if items.len() > 1 {
        items = vec![stacked::join("All items".to_owned(), items, columns)?];
    }
    items.extend(others);
    Ok(items)
}
