//! The Marinara Engine ruleset format.

pub mod api;
mod checker;
pub mod economy;
pub mod examples;
#[cfg(test)]
pub mod fixture;
mod format;
pub mod kinds;
mod layout;
pub mod lines;
pub mod package;
pub mod play;
pub mod reuse;
pub mod roles;
pub mod rules;
pub mod shape;
pub mod sheet;
pub mod templates;
pub mod uses;
mod view;
pub mod wiring;

pub use format::MARINARA;
pub use view::{Catalog, Holds, Item, ItemRef, Ruleset};

use crate::document::{Dialect, Syntax};

/// How a ruleset and its catalog files are read.
pub const SYNTAX: Syntax =
    Syntax { dialect: Dialect::Json, comment_key: Some("$comment"), long_lists: &["entries", "catalogs/*/entries"] };
