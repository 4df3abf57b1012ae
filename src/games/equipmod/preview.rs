//! What levelling costs, what each slot draws, and how an affix reads on an item.

use super::config::{Affix, Config, Reading, Totals};
use crate::{
    games::{
        minecraft::coloured,
        preview::{Block, Chart, Preview, figure},
    },
    odds::percent,
};

fn locks(config: Config<'_>, preview: &mut Preview<'_>) -> usize {
    preview.whole("locked", "Locked affixes", 0, 0, config.int("max-locked-affixes", 3).clamp(0, 3)) as usize
}

/// Asks which item to reforge, among those that some affix singles out.
pub fn material<'a>(config: Config<'a>, preview: &mut Preview<'_>) -> Option<&'a str> {
    let mut named: Vec<&str> = config.affixes().flat_map(|affix| affix.node.get("targets").strs()).collect();
    named.sort_unstable();
    named.dedup();
    let chosen =
        if named.is_empty() { 0 } else { preview.choice("item", "Item", named.iter().chain(&["Any other item"])) };
    named.get(chosen).copied()
}

pub fn level(config: Config<'_>, preview: &mut Preview<'_>) -> i64 {
    let (start, max) = config.levels();
    preview.whole("level", "Level", start, start, max)
}

pub fn costs(config: Config<'_>, preview: &mut Preview<'_>) {
    preview.heading("One reforge");
    let level = level(config, preview);
    let material = config.0.at("costs/material").str().unwrap_or("DIAMOND");
    let row = |locks: usize| [locks.to_string(), figure(config.gold(level, locks)), figure(config.material(locks))];
    preview.table(["Locks", "Gold", material], (0..=config.int("max-locked-affixes", 3).clamp(0, 4) as usize).map(row));
    climb(config, preview);
}

pub fn climb(config: Config<'_>, preview: &mut Preview<'_>) {
    preview.heading("Raising every slot");
    let reading = Reading {
        pity_after: preview.switch("pity-after", "Pity pays one try later"),
        by_lowest: preview.switch("by-lowest", "The lowest slot sets the odds"),
    };
    let ((start, max), locks) = (config.levels(), locks(config, preview));
    let (mut slots, mut totals) = (vec![start; config.slots()], Totals::default());
    let step = |level| {
        config.climb(&mut slots, level, locks, reading, &mut totals);
        (level, totals)
    };
    let steps: Vec<(i64, Totals)> = (start..=max).map(step).collect();
    let series = |value: fn(&Totals) -> f64| {
        steps
            .iter()
            .map(|(level, totals)| [*level as f64, value(totals)])
            .filter(|point| point[1].is_finite())
            .collect()
    };
    let chart = |y, expected, worst| {
        Block::Chart(Chart { x: "Level", y, series: vec![("Expected", expected), ("Worst", worst)] })
    };
    preview.blocks.push(chart("Reforges", series(|totals| totals.tries), series(|totals| totals.worst_tries)));
    preview.blocks.push(chart("Gold", series(|totals| totals.gold), series(|totals| totals.worst_gold)));
    let worst = |value: f64| if value.is_finite() { figure(value) } else { "no limit".to_owned() };
    let row = |(level, totals): &(i64, Totals)| {
        [
            level.to_string(),
            figure(totals.tries),
            figure(totals.gold.round()),
            worst(totals.worst_tries),
            worst(totals.worst_gold),
        ]
    };
    preview.table(["All at", "Reforges", "Gold", "Worst", "Worst gold"], steps.iter().skip(1).map(row));
    preview.heading("One upgrade");
    let row = |level: i64| {
        let upgrade = config.upgrade(level, reading);
        let tries = upgrade.expected_tries();
        [
            level.to_string(),
            percent(upgrade.chance),
            figure(tries),
            percent(upgrade.by_pity()),
            figure((tries * config.gold(level, locks)).round()),
        ]
    };
    preview.table(["Level", "Chance", "Reforges", "By pity", "Gold"], (start..=max).map(row));
}

pub fn slots(config: Config<'_>, preview: &mut Preview<'_>) {
    preview.heading("What each slot draws");
    let material = material(config, preview);
    for slot in 1..=config.slots() {
        let odds = config.odds(slot, material);
        match odds.iter().any(|(_, chance)| *chance > 0.0) {
            true => preview.table(
                [&format!("Slot {slot}"), "Chance"],
                odds.iter().map(|(affix, chance)| [affix.name().to_owned(), percent(*chance)]),
            ),
            false => {
                preview.note(format!("Slot {slot} has nothing to draw on this item. What happens then is unknown"))
            }
        }
    }
}

/// The line on an item with this affix at the middle of its range.
fn lore(affix: Affix<'_>, level: i64) -> Option<String> {
    let colour = match level {
        ..=4 => '9',
        5..=6 => 'b',
        7..=8 => '5',
        _ => '6',
    };
    let middle = affix.range(level).map(|(low, high)| (low + high) / 2.0)?;
    let value = if affix.is_percent() { format!("{:+.2}%", middle * 100.0) } else { format!("{middle:+.2}") };
    Some(format!(
        "{}{} &{colour}[Lv.{level}] &f{value}",
        affix.node.get("color").str().unwrap_or_default(),
        affix.name()
    ))
}

pub fn affix(config: Config<'_>, affix: Affix<'_>, preview: &mut Preview<'_>) {
    let (start, max) = config.levels();
    preview.heading("On an item, at the middle of each range");
    preview
        .blocks
        .push(Block::Lines((start..=max).filter_map(|level| lore(affix, level)).map(|line| coloured(&line)).collect()));
    preview.heading("Hunting for it");
    let (material, level, locks) = (material(config, preview), level(config, preview), locks(config, preview));
    let (low, high) = affix.range(level).unwrap_or_default();
    let good_enough = affix.chance_of_at_least(level, preview.number("at-least", "At least", low, low, high));
    let rows = (1..=config.slots()).filter_map(|slot| {
        let (_, drawn) = config.odds(slot, material).into_iter().find(|(other, _)| other.id == affix.id)?;
        let tries = 1.0 / (drawn * good_enough);
        Some([
            slot.to_string(),
            percent(drawn * good_enough),
            figure(tries),
            figure((tries * config.gold(level, locks)).round()),
        ])
    });
    preview.table(["Slot", "Chance", "Reforges", "Gold"], rows.collect::<Vec<_>>());
}
