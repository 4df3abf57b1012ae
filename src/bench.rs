//! What the benchmarks need. It is no part of the stable interface.

#[cfg(feature = "gui")]
pub use crate::ui::headless::{Headless, exit_once_usable};
pub use crate::{
    document::{Address, Change, Run},
    ruleset::{
        Item, Ruleset,
        economy::World,
        kinds,
        lines::{Card, GmEntry},
        uses::{Thing, rename},
    },
    workspace::Workspace,
};
