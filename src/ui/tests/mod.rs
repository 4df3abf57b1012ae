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
mod starting;
mod sweep;
mod tables;
mod tasks;
mod typing;
mod wayfinding;

pub use driver::{Driver, click_events, key_events, text_events};
