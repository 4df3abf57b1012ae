//! What the game makes of a ruleset. Every preview is a pure function of the document.

pub mod attack;
pub mod economy;
pub mod handout;
pub mod item_text;
pub mod overview;
pub mod playtest;
pub mod sheet;
pub mod stat_block;
