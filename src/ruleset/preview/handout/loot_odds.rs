//! The odds of every loot table, for the Game Master.

use super::{Body, Chapter, Row, Section, secrets};
use crate::{
    document::Node,
    odds::{percent, rounded},
    ruleset::{
        model::{id_of, label_of},
        preview::economy::{Table, World},
    },
    text::words::listed,
};

pub fn chapter<'a>(world: &World<'a>) -> Chapter {
    let sections = Vec::from_iter(world.tables().map(|table| section(world, table)));
    let intro = "Chance is that of at least one from a roll. Mean is how many a roll gives on average.";
    Chapter { title: "Loot odds", intro: Vec::from_iter(sections.first().map(|_| intro.to_owned())), sections }
}

fn section<'a>(world: &World<'a>, node: Node<'a>) -> Section {
    let table = Table::read(world, node);
    let mut odds = table.odds();
    odds.drops.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let rows = odds.drops.iter().map(|drop| Row {
        name: world.loot_label(drop.loot).to_owned(),
        note: String::new(),
        secret: world.loot_good(drop.loot).map(|good| secrets::marks(world, good)).unwrap_or_default(),
        figures: vec![percent(drop.chance), rounded(drop.mean, 3).to_string()],
    });
    let droppers = world.creatures().filter(|(_, entry)| entry.at("creature/loot").str() == Some(id_of(node)));
    let droppers = listed(droppers.map(|(_, entry)| label_of(entry)), "and");
    let income = world.say_worths(world.table_income(&odds).total());
    let notes = [
        Some(format!("Picks: {}. Chance of nothing: {}.", table.rolls, percent(odds.nothing))),
        (!world.money.coins.is_empty()).then(|| format!("Mean income: {income}.")),
        (!droppers.is_empty()).then(|| format!("Dropped by {droppers}.")),
        (!odds.is_exact).then(|| "These figures are approximate.".to_owned()),
    ];
    Section {
        notes: notes.into_iter().flatten().collect(),
        ..Section::new(label_of(node), Body::Table { columns: &["Drop", "Chance", "Mean"], rows: rows.collect() })
    }
}
