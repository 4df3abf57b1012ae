//! From a table to a plan.
//!
//! The [`Mapping`] says what each column means. A [`Survey`] of all rows then declares what cells cannot be read
//! without, such as coins and stats. Each row is matched to an item, and its cells are put as the columns take them.

mod armor;
mod cells;
mod coins;
mod contents;
mod header;
mod mapping;
mod matching;
mod outfit;
mod sections;
mod split_prices;
mod stats;
mod survey;
mod weapon;

use rustc_hash::FxHashMap;

pub use self::mapping::{MOST_ROWS_ABOVE, Mapping, Source, Target};
use self::{
    cells::RowReader,
    matching::{Match, Matcher},
    sections::{ItemRow, sort_rows},
    survey::Survey,
};
use super::{Answers, Cell, Columns, Input, Issue, Plan, Planner, Table, column_letters, questions::Questions};
use crate::{ruleset::model::Ruleset, text::number::Decimal};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportOptions {
    /// The id of the catalog that new items go to. Without it, each goes to its row's catalog, or to the only one.
    pub catalog: Option<String>,
    /// Without it, the mark that the sheet's other numbers show.
    pub decimal: Option<Decimal>,
    /// An empty cell leaves a value as it is, instead of removing it.
    pub skip_empty: bool,
    /// Values for the rows that have none.
    pub all: Vec<(Target, Cell)>,
    pub answers: Answers,
}

pub fn plan_import(
    ruleset: Ruleset<'_>,
    columns: &Columns,
    table: &Table,
    mapping: &Mapping,
    options: &ImportOptions,
) -> Plan {
    if let Some(message) = header_fault(columns, mapping) {
        let row = table.rows.get(mapping.header.unwrap_or(0)).map_or(1, |row| row.number);
        return Plan { issues: vec![Issue::of_row(row, message)], ..Plan::default() };
    }
    let table = &*split_prices::joined_prices(table, mapping, columns);
    let mut questions = Questions::new(options.answers.clone());
    let mut matcher = Matcher::new(ruleset, columns, mapping, options);
    let rows = sort_rows(table, mapping, columns, &matcher, &mut questions);
    matcher.count_ids(&rows.items);
    let survey = Survey::new(ruleset, columns, (table, mapping), options, &rows.items, &mut questions);

    let ruleset = Ruleset::new(survey.draft.document());
    let mut planner = Planner::new(ruleset, &survey.columns, survey.decimal, Answers::default());
    planner.reading.questions = questions;
    planner.reading.likely_categories.clone_from(&survey.likely_categories);
    let items: Vec<_> = ruleset.items().collect();
    for item_row in &rows.items {
        let ItemRow { row, .. } = item_row;
        let found = match matcher.find(row) {
            Ok(Some(found)) => found,
            Ok(None) => continue,
            Err(issue) => {
                planner.plan.issues.push(issue);
                continue;
            }
        };
        let item = if let Match::Existing { index, .. } = found { Some(items[index]) } else { None };
        let cells = RowReader::new(&survey, &mut planner, item_row, item).read();
        let mut inputs: Vec<Input<'_>> = cells.iter().map(cells::Placed::input).collect();
        match found {
            Match::Existing { index, by_name } => {
                // A name that only served to find the item is no reason to change its letter case.
                let only_finds =
                    |column| matches!(column, Columns::ID | Columns::CATALOG) || (by_name && column == Columns::NAME);
                inputs.retain(|input| !only_finds(input.column));
                planner.update(row.number, items[index], &inputs);
            }
            Match::New { catalog } => {
                let Some(catalog) = ruleset.item_catalogs().find(|own| own.id == catalog) else { continue };
                planner.create(row.number, catalog, &inputs, &|id| matcher.is_in_sheet(id));
            }
        }
    }
    let mut plan = planner.finish();
    let above = table.rows[..mapping.header.unwrap_or(0)].iter().filter(|row| row.only_cell().is_none());
    let above = above.map(|row| (row.number, "This stands above the header, and is not read".to_owned()));
    plan.losses.extend(above.chain(rows.others).map(|(row, message)| Issue::of_row(row, message)));
    survey.complete(plan)
}

fn header_fault(columns: &Columns, mapping: &Mapping) -> Option<String> {
    if !mapping.can_tell_items_apart() {
        return Some("No column is headed Name or Id, so the rows cannot be matched to items".to_owned());
    }
    if let Some(position) =
        mapping.position(Target::MoreCost).filter(|_| mapping.position(Target::Column(columns.cost)).is_none())
    {
        return Some(format!("Column {} is more of the cost, and no column is the cost", column_letters(position)));
    }
    let mut seen = FxHashMap::default();
    let mut single = mapping.sources.iter().enumerate().filter(|(_, source)| source.target.is_single());
    single.find_map(|(position, source)| {
        let (first, second) = (column_letters(seen.insert(source.target, position)?), column_letters(position));
        Some(format!("Columns {first} and {second} both mean {}. Keep one of them", source.target.title(columns)))
    })
}
