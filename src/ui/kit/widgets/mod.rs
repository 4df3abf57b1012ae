//! The controls that every view is built from. None of them knows the document.

mod badge;
mod button;
mod explained;
mod focus;
mod picker;
mod plot;
mod reorder;
mod row;
mod suggest;
mod text;

pub use badge::{paint_badge, severity_icon, severity_symbol, worst};
pub use button::{copy_button, dropdown, icon, icon_button, icon_text_button, primary_button, quiet_button, segmented};
pub use explained::{Explained, pick_explained};
pub use focus::scroll_to_focus;
pub use lucide_icons::Icon;
pub use picker::{Choice, Picked, Picker, pick_from, pick_one, pick_value};
pub use plot::{quiet_axis, round_marks, still_plot, whole_marks};
pub use reorder::reorder;
pub use row::Row;
pub use suggest::SuggestBox;
pub use text::{
    bullet, caption, card, chip, copyable, copyable_marked, empty_state, failure, hint, left_by_enter, paint_text,
    search_box, text_box, text_width, wrapped, wrapping_box,
};
