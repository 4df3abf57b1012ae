//! Tests that drive the real window by what a screen reader would hear, and assert on the document's text.

mod driver;
mod editing;
mod faults;
mod files;
mod journey;
mod looks;
mod monkey;
mod setting;
mod source;
mod sweep;
mod tables;
mod tasks;
mod typing;

pub use driver::Driver;
