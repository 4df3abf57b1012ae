//! The description of a ruleset: one line for each key, in files by subject, and the kinds of id that keys name.
//!
//! The order of the keys is their order in forms and in newly written text. `since` is the minor number of the
//! Capability API version that brought a key.

mod applied;
mod attack;
mod block;
pub mod codes;
mod combat;
mod common;
mod creature;
mod effect;
mod fight_words;
pub mod id_kinds;
mod item;
mod market;
mod party;
pub mod paths;
pub mod patterns;
pub mod places;
mod reference;
mod resolution;
mod role_checks;
pub mod roles;
mod root;
mod sheet;
#[cfg(test)]
pub mod tests;
mod tracks;
mod usage;
mod zone;

use std::sync::LazyLock;

pub use codes::CODES;
pub use common::FEATURES;
pub use effect::MODIFIER_TARGETS;
pub use reference::{basic_fixed_ref, basic_live_ref};
pub use resolution::LOCKED_KEYS;
pub use role_checks::check_role;
pub use usage::{AREA_SHAPES, USE_KINDS};

use crate::shape::Shape;

/// What every part of the table is written with.
mod prelude {
    pub(super) use serde_json::json;

    pub(super) use crate::ruleset::schema::{codes::*, common::*, patterns, reference::*};
    pub(super) use crate::{
        ruleset::schema::{id_kinds::*, roles},
        shape::{Key, Kind, Need, Shape, build::*},
    };
}

/// The ruleset's own file.
pub fn ruleset() -> &'static Shape {
    static SHAPE: LazyLock<Shape> = LazyLock::new(root::ruleset);
    &SHAPE
}

/// The rules for checks.
pub fn resolution() -> &'static Shape {
    static SHAPE: LazyLock<Shape> = LazyLock::new(resolution::resolution);
    &SHAPE
}

/// A member of `catalogs`.
pub fn catalog() -> &'static Shape {
    static SHAPE: LazyLock<Shape> = LazyLock::new(root::catalog);
    &SHAPE
}

pub fn catalog_file() -> &'static Shape {
    static SHAPE: LazyLock<Shape> = LazyLock::new(root::catalog_file);
    &SHAPE
}

/// An entry of any catalog, inline or in a file.
pub fn entry() -> &'static Shape {
    static SHAPE: LazyLock<Shape> = LazyLock::new(root::entry);
    &SHAPE
}

/// Starts to build the largest tables on another thread, for a caller that has files to read first.
pub fn build_ahead() {
    rayon::spawn(|| {
        ruleset();
        entry();
        places::Branch::root();
    });
}
