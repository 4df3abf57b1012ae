//! Items to and from rows.
//!
//! [`Columns`] come from the shape and the ruleset's stats. The grid, the clipboard and files all write and read a
//! cell through its column, and every edit by cells becomes a [`Plan`] that can be reviewed before it is applied.
//! What the cells leave open is a [`Question`] of the plan, and the plan is made again with each [`Answer`].

pub mod bulk;
mod bullets;
mod codec;
mod columns;
mod delimited;
mod derive;
mod entry;
mod file;
mod fitting;
mod import;
mod json;
mod lexicon;
mod markdown;
mod needs;
mod phrases;
mod plan;
mod planner;
mod query;
mod questions;
mod reading;
mod stacked;
mod table;
#[cfg(test)]
mod tests;
mod words;
mod workbook;

pub use columns::{Column, Columns};
pub use delimited::{encodings, read_block, write_block};
pub use file::{FileType, ReadError, Workbook};
pub use import::{ImportOptions, MOST_ROWS_ABOVE, Mapping, Source, Target, plan_import};
pub use plan::{Issue, ItemChange, Plan};
pub use planner::{Input, Planner};
pub use query::{Filter, SortKey};
pub use questions::{Answer, Answers, NewThing, Question, Topic, Unanswered};
pub use table::{Cell, Origin, Row, Table, column_letters};
