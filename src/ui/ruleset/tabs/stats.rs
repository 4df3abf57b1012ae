//! The Stats tab.

use super::sections;
use crate::{
    ruleset::{model::Ruleset, schema::paths},
    ui::{
        editor::{form::Table, tab::Tab},
        kit::widgets::Icon,
        ruleset::{preview::sample_item, recipes, references::counts},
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
        .table(Table {
            keys: &["label", "id", "type", "min", "max", "promptVisible"],
            computed: &[counts::ITEMS],
            under_row: Some(recipes::on_stat),
            ..Table::default()
        }),
    ];
    Tab { is_one_page: true, ..Tab::new("Stats", Icon::Ruler, sections).preview(sample_item::show) }
}
