//! One file or folder for each tab, with its sections and its preview. `sections` and `catalogs` serve them all.

mod balance;
mod catalogs;
mod categories;
mod character;
mod checks;
mod combat;
mod items;
pub mod layers;
mod loot_tables;
mod money;
mod overview;
mod playtest;
mod sections;
mod sellers;
mod slots;
mod starting_gear;
mod stats;

use crate::{ruleset::model::Ruleset, ui::editor::tab::Tab};

pub fn all(ruleset: Ruleset<'_>) -> Vec<Tab> {
    vec![
        overview::tab(ruleset),
        categories::tab(ruleset),
        stats::tab(ruleset),
        slots::tab(ruleset),
        money::tab(ruleset),
        items::tab(ruleset),
        loot_tables::tab(ruleset),
        sellers::tab(ruleset),
        starting_gear::tab(ruleset),
        checks::tab(ruleset),
        character::tab(ruleset),
        combat::tab(ruleset),
        layers::tab(ruleset),
        playtest::tab(),
        balance::tab(),
    ]
}
