//! Items to and from rows.
//!
//! [`Columns`] come from the shape and the ruleset's stats. The grid, the clipboard and files all write and read a
//! cell through its column, and every edit by cells becomes a [`Plan`] that can be reviewed before it is applied.

pub mod bulk;
mod codec;
mod columns;
mod delimited;
mod derive;
mod draft;
mod file;
mod header;
mod import;
mod plan;
mod query;
mod reading;
mod table;
#[cfg(test)]
mod tests;
mod xlsx;

pub use columns::{Column, Columns};
pub use delimited::{encodings, read_block, write_block};
pub use file::{FileType, ReadError, Workbook};
pub use header::{Mapping, Target};
pub use import::{ImportOptions, plan_import};
pub use plan::{Input, Plan, Planner};
pub use query::{Filter, SortKey};
pub use reading::{Declaring, Missing};
pub use table::{Cell, Row, Table, column_letters};
