//! Telling the rows that are items from the headings, totals and footnotes between them.

use std::borrow::Cow;

use super::{Mapping, Target, matching::Matcher};
use crate::{
    spreadsheet::{Answer, Cell, Columns, Question, Row, Table, Topic, lexicon, questions::Questions},
    text::words::quoted,
};

/// What people draw around a heading.
const ORNAMENTS: [char; 13] = ['=', '-', '—', '–', '*', '#', '~', ':', '：', '【', '】', '■', ' '];

/// A row that is an item.
pub(super) struct ItemRow<'t> {
    pub row: Cow<'t, Row>,
    /// The heading that it stands under.
    pub section: Option<String>,
}

#[derive(Default)]
pub(super) struct Sorted<'t> {
    pub items: Vec<ItemRow<'t>>,
    /// The number of each other row, and what it was taken for.
    pub others: Vec<(usize, String)>,
}

pub(super) fn sort_rows<'t>(
    table: &'t Table,
    mapping: &Mapping,
    columns: &Columns,
    matcher: &Matcher<'_>,
    questions: &mut Questions,
) -> Sorted<'t> {
    let header = mapping.header_row(table);
    // A long printed table repeats its header.
    let rows: Vec<&Row> =
        mapping.item_rows(table).iter().filter(|row| header.is_none_or(|header| header.cells != row.cells)).collect();
    let has_full_rows = !table.origin.has_made_header() && rows.iter().any(|row| row.only_cell().is_none());
    let lone_text = |row: &Row| {
        let (position, cell) = row.only_cell().filter(|(_, cell)| has_full_rows && !matches!(cell, Cell::Spoilt(_)))?;
        Some((position, cell.text())).filter(|(_, text)| !matcher.knows(text))
    };
    let starts_with_heading = rows.first().is_some_and(|row| lone_text(row).is_some());
    let names = mapping.position(Target::Column(Columns::NAME));

    let (mut sorted, mut section) = (Sorted::default(), None);
    for (index, row) in rows.iter().enumerate() {
        if index > 0 && rows[index - 1].section != row.section {
            section = None;
        }
        let name = mapping.cell(row, Target::Column(Columns::NAME)).map(Cell::text).unwrap_or_default();
        let is_uncategorised = mapping.cell(row, Target::Column(columns.category)).is_none();
        if lexicon::TOTAL.has(&name) && is_uncategorised && !matcher.knows(&name) {
            sorted.others.push((row.number, format!("{} is a total, not an item", quoted(&name))));
            continue;
        }
        if let Some((position, text)) = lone_text(row) {
            let bare = text.trim_matches(ORNAMENTS);
            if bare.is_empty() {
                continue;
            } else if is_footnote(&text) {
                sorted.others.push((row.number, format!("{} is a remark, not an item", quoted(&text))));
                continue;
            }
            let is_likely = starts_with_heading
                || bare != text
                || (position == 0 && names != Some(0))
                || columns[columns.category].knows(bare);
            questions.row = row.number;
            if is_likely && questions.ask(Topic::Headings, "", || heading_question(bare)) == Some(Answer::Yes) {
                sorted.others.push((row.number, format!("{} is a heading, not an item", quoted(bare))));
                section = Some(bare.to_owned());
                continue;
            }
        }
        let section = section.clone().or_else(|| row.section.clone());
        sorted.items.push(ItemRow { row: matcher.with_valid_names(row), section });
    }
    sorted
}

fn is_footnote(text: &str) -> bool {
    const LONGEST_HEADING: usize = 80;
    let is_labelled = text.split_once([':', '：']).is_some_and(|(label, _)| lexicon::FOOTNOTE.has(label));
    let is_marked = text.starts_with(['*', '†', '#']) && !text.ends_with(['*', '#']) && text.split(' ').count() > 3;
    is_labelled || is_marked || text.chars().count() > LONGEST_HEADING
}

fn heading_question(first: &str) -> Question {
    Question::new(Topic::Headings, "", format!("Rows with one cell, such as {}", quoted(first)))
        .option(Answer::Yes, "Headings of the rows under them")
        .option(Answer::No, "Items")
        .suggesting(Answer::Yes)
        .assuming(Answer::Yes)
}
