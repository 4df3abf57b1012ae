//! Other games' loot files, each behind the same trait as a ruleset.

use crate::{ruleset::MARINARA, shape::Format};

/// Every format that the editor opens. The first to recognise a file has it.
pub static FORMATS: &[&dyn Format] = &[&MARINARA];
