//! From what an author wants, such as "sell this at the smith", to all the edits that it takes.
//!
//! Each action is a pure function that gives a [`Plan`] to show first and then apply as one step, or a [`Refusal`]
//! that says why it cannot be done. A plan adds no error to the ruleset.

mod counting;
mod fakes;
mod hiding;
mod loot;
mod recipe;
mod seller_tag;
mod selling;
mod shelf;
#[cfg(test)]
mod tests;

pub use counting::{Held, Total, count_toward, totals};
pub use fakes::make_fake;
pub use hiding::hide_items;
pub use loot::{creatures, drop_from, dropped_by};
pub use selling::{sell_at, sell_for, set_sell_rule};
pub use shelf::{Fallback, add_ware, remove_ware};

use crate::{document::Change, shape::Refusal};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// What will be done, one sentence for each thing.
    pub steps: Vec<String>,
    /// What follows from it that the author may not expect.
    pub cautions: Vec<String>,
    /// Whether it falls back on a tag, for want of a filter.
    pub tags_items: bool,
    pub changes: Vec<Change>,
}

pub type Planned = Result<Plan, Refusal>;

/// A seller or a loot table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick<'a> {
    /// By its id.
    Existing(&'a str),
    /// With this label.
    New(&'a str),
}
