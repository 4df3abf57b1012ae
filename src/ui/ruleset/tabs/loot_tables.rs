//! The Loot tables tab. Its preview has a table's exact odds, a sample roll and each line's share.

use egui::Ui;

use super::sections;
use crate::{
    document::{Address, Node},
    odds::{Roller, percent},
    ruleset::{
        model::{Filter, Ruleset, gives_nothing, label_of},
        preview::economy::{Loot, Odds, Table, World},
        schema::paths,
    },
    text::words::counted,
    ui::{
        editor::{cx::Cx, tab::Tab},
        kit::{
            table::Order,
            widgets::{Icon, caption, card, copy_button, hint, icon_text_button, wrapped},
        },
        ruleset::{
            preview::{
                beside, cached_preview,
                encounter::{income_facts, unbought_note},
                facts,
                listing::{Cell, Entry, Listing},
                note_borrowed_items, selected_in,
            },
            recipes,
        },
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let sections = vec![
        sections::list(
            ruleset,
            "Loot tables",
            paths::LOOT_TABLES,
            "loot table",
            "What a creature drops or a seller has in stock. Each roll picks one line, by weight.",
        )
        .action(recipes::on_table),
    ];
    Tab::new("Loot tables", Icon::Dices, sections).preview(preview)
}

/// How many kinds of thing a sample roll names.
const MOST_NAMED: usize = 24;

#[derive(Clone, PartialEq)]
struct Asked {
    table: usize,
    /// How many times the table has been rolled, which seeds the roll.
    rolls: u64,
    drops: Order,
    lines: Order,
}

impl Default for Asked {
    fn default() -> Self {
        Self { table: 0, rolls: 0, drops: Order::falling(1), lines: Order::default() }
    }
}

struct Preview {
    /// A layer's table that stands in for the selected one.
    replacement: Option<Address>,
    facts: Vec<(&'static str, String)>,
    notes: Vec<String>,
    roll: Option<String>,
    drops: Listing,
    lines: Listing,
}

fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(table) = selected_in(cx, paths::LOOT_TABLES) else {
        hint(ui, "A table's exact odds show here.");
        return;
    };
    note_borrowed_items(ui, cx);
    cx.with_state(|cx, asked: &mut Asked| {
        if std::mem::replace(&mut asked.table, table) != table {
            asked.rolls = 0;
        }
        if let Some(Some(preview)) = cached_preview(ui, cx, asked.clone(), work_out).as_deref() {
            show(ui, cx, preview, asked);
        }
    });
}

fn show(ui: &mut Ui, cx: &mut Cx<'_>, preview: &Preview, asked: &mut Asked) {
    caption(ui, "One roll of this table", |ui| {
        asked.rolls += u64::from(icon_text_button(ui, Icon::Dices, "Roll").clicked())
    });
    if let Some(address) = &preview.replacement {
        beside(ui, Icon::Layers, |ui| cx.link(ui, "A layer replaces this table. These are its odds", address));
    }
    card(ui, |ui| {
        facts(ui, &preview.facts);
        if let Some(roll) = &preview.roll {
            ui.separator();
            beside(ui, Icon::Dices, |ui| {
                wrapped(ui, roll);
            });
        }
    });
    for note in &preview.notes {
        hint(ui, note);
    }

    caption(ui, "What drops", |ui| copy_button(ui, "Copy the odds", || preview.drops.to_text()));
    if preview.drops.is_empty() {
        hint(ui, "Nothing can drop from this table.");
    } else {
        preview.drops.show(ui, cx, "drops", &mut asked.drops, 10);
        hint(ui, "Chance is that of at least one. Mean is how many a roll gives on average.");
    }
    caption(ui, "Each line's share of a pick", |_| {});
    preview.lines.show(ui, cx, "lines", &mut asked.lines, 10);
}

fn work_out(world: &World<'_>, asked: &Asked) -> Option<Preview> {
    let node = world.tables().nth(asked.table)?;
    let table = Table::read(world, node);
    let odds = table.odds();
    let about = if odds.is_exact { "" } else { "about " };
    let mut facts =
        vec![("Picks", table.rolls.to_string()), ("Chance of nothing", format!("{about}{}", percent(odds.nothing)))];
    let mut notes = notes(world, &table, &odds);
    if !world.money.coins.is_empty() {
        let income = world.table_income(&odds);
        facts.extend(income_facts(world, &income).map(|(name, worth)| (name, format!("{about}{worth}"))));
        notes.extend(unbought_note(world, &income));
    }

    let drops = odds.drops.iter().map(|drop| {
        let cells = [Cell::chance(drop.chance), Cell::number(drop.mean)];
        Entry::new(declaration(world, drop.loot), world.loot_label(drop.loot), cells).bar(drop.chance)
    });
    let lines = table.lines.iter().map(|line| {
        let name = line_name(world, line.node, &line.gives);
        let count = if gives_nothing(line.node) { String::new() } else { line.count.to_string() };
        let cells = [Cell::ranked(count, line.count.mean()), Cell::chance(table.share(line))];
        Entry::new(line.node, name, cells).bar(table.share(line))
    });
    Some(Preview {
        replacement: (!world.ruleset.loot_tables().nth(asked.table).is_same(node)).then(|| node.address()),
        facts,
        notes,
        roll: (asked.rolls > 0).then(|| roll(world, &table, asked.rolls)),
        drops: Listing::new(["Drop", "Chance", "Mean"], drops, asked.drops),
        lines: Listing::new(["Line", "Count", "Share"], lines, asked.lines),
    })
}

fn notes(world: &World<'_>, table: &Table<'_>, odds: &Odds) -> Vec<String> {
    let goods = || odds.drops.iter().filter_map(|drop| world.loot_good(drop.loot));
    let notes = [
        (!odds.is_exact, "These figures are approximate: some dice are very large and can fall below 0."),
        (
            table.lines.iter().any(|line| line.gives.is_empty() && !gives_nothing(line.node)),
            "A line gives nothing. Its picks are lost, not drawn again.",
        ),
        (goods().any(|good| good.is_service()), "A service can be drawn, but no bag takes it."),
    ];
    notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned()).collect()
}

fn declaration<'a>(world: &World<'a>, loot: Loot) -> Node<'a> {
    match loot {
        Loot::Item(index) => world.goods()[index].item.entry,
        Loot::Coin(index) => world.money.family(world.money.coins[index]).node,
    }
}

fn line_name<'a>(world: &World<'a>, line: Node<'a>, gives: &[Loot]) -> String {
    if gives_nothing(line) {
        return "Nothing".to_owned();
    } else if line.get("filter").is_object() {
        let words = Filter::read(line.get("filter")).words(world.ruleset);
        return format!("{words} ({})", counted(gives.len(), "item"));
    }
    let named = line.get("item").str().or(line.get("coins").str()).unwrap_or("Empty line");
    let label =
        world.good(named).map(|good| label_of(good.item.entry)).or(world.money.coin(named).map(|coin| coin.label));
    format!("{}{}", label.unwrap_or(named), if gives.is_empty() { " (nothing)" } else { "" })
}

fn roll(world: &World<'_>, table: &Table<'_>, seed: u64) -> String {
    let roll = table.roll(&mut Roller::seeded(seed));
    let named = roll.drops.iter().take(MOST_NAMED).map(|(loot, count)| format!("{} ×{count}", world.loot_label(*loot)));
    let more = roll.drops.len().saturating_sub(MOST_NAMED);
    let parts: Vec<String> = named.chain((more > 0).then(|| format!("and {more} more"))).collect();
    let drops = if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") };
    format!("Roll {seed}{}: {drops}", if roll.is_whole { "" } else { ", estimated from its first picks" })
}
