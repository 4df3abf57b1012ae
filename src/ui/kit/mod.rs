//! The look and the controls that every view is built from. None of it knows a document.

pub mod background;
pub mod cached;
pub mod modal;
pub mod table;
pub mod task;
pub mod theme;
pub mod toast;
pub mod widgets;
