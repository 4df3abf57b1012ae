//! The vocabulary for describing a format, and all that derives from a description: checks, names, blank values,
//! problems and fixes. Nothing here knows a game.

mod blank;
pub mod build;
mod check;
pub mod codes;
mod draft;
mod editor;
mod fix_all;
mod folder;
mod format;
mod inside;
mod json_schema;
mod names;
mod place;
mod problem;
mod repeated_keys;
mod report;
mod scalar;
mod schema;
mod synonyms;
mod syntax;
#[cfg(test)]
mod tests;
mod types;
pub mod uses;
mod walk;
mod wording;

pub use check::{ShapeCheck, has_right_type};
pub use draft::{Draft, Refusal, refuse};
pub use editor::Editor;
pub use fix_all::{SafeFixes, safe_fixes};
pub use folder::{Folder, Needed, Recognised};
pub use format::{Checker, Format};
pub use json_schema::json_schema;
pub use names::{Declare, Declared, Kind, Names, Naming};
pub use place::{PLACE_JOINT, key_labels};
pub use problem::{Code, Fix, Problem, Problems, Safety, Severity};
pub use repeated_keys::repeated_keys;
pub use report::{Report, Tally};
pub use schema::Schema;
pub use syntax::{add_fault, syntax_problems};
pub use types::{Key, Need, Number, Object, OneOf, Packing, Pattern, Role, Shape, TextRule, Type, UNJUDGED, Variant};
pub use walk::{Located, Visit};
pub use wording::Wording;
