//! What the benchmarks need. It is no part of the stable interface.

pub use crate::{
    document::{Change, Run},
    ruleset::{
        Item, Ruleset,
        economy::World,
        kinds,
        lines::{Card, GmEntry},
        uses::{Thing, rename},
    },
    workspace::Workspace,
};
