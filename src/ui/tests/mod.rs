//! Tests that drive the real window by what a screen reader would hear, and assert on the document's text.

mod driver;
mod editing;
mod files;
mod journey;
mod looks;
mod source;
mod sweep;

pub use driver::Driver;
mod setting;
