//! The Slots tab, with binding and carrying.

use super::sections;
use crate::{
    ruleset::{model::Ruleset, schema::paths},
    ui::{
        editor::{form::Table, tab::Tab},
        kit::widgets::Icon,
        ruleset::{preview::sample_item, references::counts},
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let sections = vec![
        sections::list(
            ruleset,
            "Slots",
            paths::SLOTS,
            "slot",
            "Where items are worn or held, and how many of each place a character has.",
        )
        .table(Table { computed: &[counts::ITEMS], ..Table::default() }),
        sections::form(
            ruleset,
            "Binding",
            paths::BINDING,
            &[],
            "Some items work only once bound to a character, who can bind only so many. Often called attunement.",
        ),
        sections::form(
            ruleset,
            "Carrying",
            paths::CARRY,
            &[],
            "Which stat is an item's weight, and how much a character can carry.",
        ),
    ];
    Tab { is_one_page: true, ..Tab::new("Slots", Icon::Shirt, sections).preview(sample_item::show) }
}
