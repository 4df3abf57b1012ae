//! The rules that relate several keys. What one key alone may hold is in the shape.

use super::Ruleset;
use crate::shape::Names;

/// What a rule may read besides the value it is given.
///
/// A rule on one catalog entry is remembered with that entry, so it reads only the entry and the declarations: never
/// another entry, a seller, a loot table, starting gear, a layer or prose. A declared thing's label may shape a
/// message, but never decides whether there is a problem.
#[derive(Clone, Copy)]
pub struct Cx<'a> {
    pub ruleset: Ruleset<'a>,
    pub names: &'a Names,
}
pub const NOT_CHECKED: &str = "Only the item side is checked. The rest of the sheet and of combat is kept as it is.";
