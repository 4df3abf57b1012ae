//! A ruleset as files: telling which they are, packing and unpacking a package file, and exporting.
//!
//! A package file's members are texts of the document like those of a folder.

mod container;
mod export;
pub mod layout;

pub use container::{is_package_file, pack, unpack};
pub use export::{Blocked, Export, IMPORT_STEPS, Options, export, export_unchecked, raise_version};
