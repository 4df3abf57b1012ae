//! Editing any document by its shape: tabs, lists, forms, the source text and problems.
//!
//! It knows no format. What one adds comes through [`format_ui::FormatUi`] and the [`tab::Tab`]s that this gives.

pub mod command;
pub mod cx;
pub mod dialog;
pub mod form;
pub mod format_ui;
pub mod glyphs;
pub mod list;
pub mod members;
pub mod navigation;
pub mod page;
pub mod pick;
pub mod problems;
pub mod search;
pub mod source;
pub mod tab;
mod tables_page;
pub mod typed;
