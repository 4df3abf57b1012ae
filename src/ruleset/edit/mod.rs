//! Edits that span several values. Each is a function that gives changes, which its caller applies as one undo step.

pub mod amount;
pub mod catalog_files;
pub mod clipboard;
pub mod declare;
pub mod formula;
pub mod gifts;
pub mod intentions;
pub mod item_keys;
pub mod offers;
pub mod recipes;
pub mod references;
pub mod resolution;
pub mod starts;
pub mod templates;
#[cfg(test)]
mod tests;
pub mod variants;
pub mod weight;
