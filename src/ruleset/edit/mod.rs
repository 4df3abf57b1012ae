//! Edits that span several values. Each is a function that gives changes, which its caller applies as one undo step.

pub mod catalog_files;
pub mod clipboard;
pub mod declare;
pub mod intentions;
pub mod item_keys;
pub mod recipes;
pub mod references;
pub mod resolution;
pub mod templates;
#[cfg(test)]
mod tests;
pub mod variants;
pub mod weight;
