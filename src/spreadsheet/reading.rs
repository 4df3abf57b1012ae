//! What reading a cell depends on besides its column, and what it leaves behind.

use rustc_hash::FxHashMap;

use super::{needs::Needs, questions::Questions};
use crate::text::number::Decimal;

#[derive(Debug, Default)]
pub(super) struct Reading {
    pub decimal: Option<Decimal>,
    /// The coin of a price that names none.
    pub coin: Option<String>,
    pub questions: Questions,
    /// The category that the items under a foreign one seem to be of, by that word's key.
    pub likely_categories: FxHashMap<String, String>,
    /// What the cells of the current row need of the ruleset.
    pub needs: Needs,
    /// What of the current cell is not imported, as sentences, each with the position of the question behind it.
    pub losses: Vec<(String, Option<usize>)>,
}
