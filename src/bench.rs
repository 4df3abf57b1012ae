//! What the benchmarks need. It is no part of the stable interface.

#[cfg(feature = "gui")]
pub use crate::ui::headless::{Headless, exit_once_usable};
pub use crate::{
    document::{Address, Change, Run},
    ruleset::{
        edit::references::{Thing, rename},
        model::{Item, Ruleset},
        preview::{
            attack::{Arena, Balance, Narrowing},
            economy::World,
            item_text::{Card, GmEntry},
            playtest::TestCharacter,
        },
        schema::id_kinds,
    },
    workspace::Workspace,
};
