//! The Marinara Engine ruleset format.

pub mod economy;
pub mod examples;
#[cfg(test)]
pub mod fixture;
pub mod lines;
pub mod play;
pub mod rules;
pub mod sheet;
mod view;

pub use view::{Catalog, Holds, Item, ItemRef, Ruleset};

use crate::document::{Dialect, Syntax};

/// How a ruleset and its catalog files are read.
pub const SYNTAX: Syntax =
    Syntax { dialect: Dialect::Json, comment_key: Some("$comment"), long_lists: &["entries", "catalogs/*/entries"] };
