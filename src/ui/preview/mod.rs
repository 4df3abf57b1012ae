//! The pane at the right: what the Game Master and the player will read.

pub mod item;
pub mod words;
