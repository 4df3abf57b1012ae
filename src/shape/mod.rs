//! The vocabulary for describing a format, and all that derives from a description: checks, names, blank values,
//! problems and fixes. Nothing here knows a game.

mod blank;
pub mod build;
mod check;
pub mod codes;
mod editor;
mod fix_all;
mod folder;
mod format;
mod inside;
mod names;
mod problem;
mod repeated_keys;
mod report;
mod scalar;
mod schema;
mod syntax;
#[cfg(test)]
mod tests;
mod types;
pub mod uses;
mod walk;
pub mod words;

pub use check::{ShapeCheck, has_right_type};
pub use editor::Editor;
pub use fix_all::{SafeFixes, safe_fixes};
pub use folder::{Folder, Needed, Recognised};
pub use format::{Checker, Format};
pub use names::{Declare, Declared, Kind, Names, Naming};
pub use problem::{Code, Fix, Problem, Problems, Safety, Severity};
pub use repeated_keys::repeated_keys;
pub use report::{Report, Tally};
pub use schema::json_schema;
pub use syntax::syntax_problems;
pub use types::{Key, Need, Number, Object, OneOf, Packing, Pattern, Role, Shape, TextRule, Type, Variant};
pub use walk::{Located, Visit};
