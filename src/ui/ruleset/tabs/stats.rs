//! The Stats tab.

use super::sections;
use crate::{
    ruleset::{model::Ruleset, schema::paths},
    ui::{
        editor::tab::Tab,
        kit::widgets::Icon,
        ruleset::{preview::sample_item, recipes},
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let sections = vec![
        sections::list(
            ruleset,
            "Stats",
            paths::STATS,
            "stat",
            "What items are measured by, such as weight or armor. Formulas and attacks can read a stat.",
        )
        .action(recipes::on_stat),
    ];
    Tab::new("Stats", Icon::Ruler, sections).preview(sample_item::show)
}
