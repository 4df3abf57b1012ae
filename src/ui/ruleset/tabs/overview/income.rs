//! What the picked encounter brings in, and how many such fights each item takes.

use egui::{Ui, vec2};
use rustc_hash::FxHashMap;

use super::{
    chart::{Chart, Upward},
    economy::LISTING_WIDTH,
    part,
};
use crate::{
    ruleset::{
        model::{id_of, label_of},
        preview::economy::{Encounter, Good, Price, World},
    },
    text::words::counted,
    ui::{
        editor::cx::Cx,
        kit::{
            table::Order,
            widgets::{card, copy_button, hint},
        },
        ruleset::preview::{
            cached_preview,
            encounter::{encounter, encounter_controls, income_facts, unbought_note},
            facts,
            listing::{Cell, Entry, Listing},
        },
    },
};

const TITLE: &str = "Fights to afford each item";

struct Sorted(Order);

impl Default for Sorted {
    fn default() -> Self {
        Self(Order::falling(2))
    }
}

struct Affording {
    facts: [(&'static str, String); 3],
    notes: Vec<String>,
    chart: Chart,
    items: Listing,
}

/// An item on sale. `fights` is `None` when no number of them pays for it.
struct Wanted<'w, 'a> {
    good: &'w Good<'a>,
    price: Price<'a>,
    fights: Option<u64>,
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    if cx.ruleset().loot_tables().is_empty() || cx.ruleset().currencies().is_empty() {
        return;
    }
    cx.with_state(|cx, Sorted(order): &mut Sorted| {
        let asked = (encounter(cx), *order);
        let Some(affording) = cached_preview(ui, cx, asked, work_out) else { return };
        part(ui, TITLE, |ui| copy_button(ui, "Copy the fights to afford each item", || affording.items.to_text()));
        card(ui, |ui| {
            ui.columns_const(|[left, right]| {
                left.vertical(|ui| encounter_controls(ui, cx));
                right.vertical(|ui| {
                    facts(ui, &affording.facts);
                    for note in &affording.notes {
                        hint(ui, note);
                    }
                });
            });
            if !affording.chart.is_empty() {
                ui.separator();
                affording.chart.show(ui, cx, TITLE);
                let room = vec2(ui.available_width().min(LISTING_WIDTH), 0.0);
                ui.allocate_ui(room, |ui| affording.items.show(ui, cx, "affording", order, 8));
            }
        });
    });
}

fn work_out(world: &World<'_>, (encounter, order): &(Encounter, Order)) -> Affording {
    let income = encounter.income(world);
    let on_sale = world.asking_prices().into_iter();
    let wanted =
        Vec::from_iter(on_sale.map(|(good, price)| Wanted { good, price, fights: income.times_to_pay(price) }));
    let entries = wanted.iter().map(|Wanted { good, price, fights }| {
        let cell = fights.map_or(Cell::text("never"), |fights| Cell::ranked(fights.to_string(), fights as f64));
        let entry = Entry::new(good.item.entry, good.item.label(), [Cell::price(world, *price), cell]);
        entry.bar(fights.unwrap_or(0) as f64)
    });
    let never = wanted.iter().filter(|item| item.fights.is_none()).count();
    let never = (never > 0).then(|| format!("This fight brings in none of the coins for {}.", counted(never, "item")));
    Affording {
        facts: income_facts(world, &income),
        notes: unbought_note(world, &income).into_iter().chain(never).collect(),
        chart: chart(world, &wanted),
        items: Listing::new(["Item", "Price", "Fights"], entries, *order),
    }
}

/// A row for each category, the first declared at the top.
fn chart<'a>(world: &World<'a>, wanted: &[Wanted<'_, 'a>]) -> Chart {
    let saved_for = wanted.iter().filter_map(|item| Some((item, item.fights.filter(|fights| *fights > 0)?)));
    let mut rows = Vec::from_iter(world.ruleset.categories().items());
    rows.retain(|category| saved_for.clone().any(|(item, _)| item.good.category == Some(id_of(*category))));
    rows.reverse();
    let plotted = saved_for.clone().filter_map(|(item, fights)| {
        let row = rows.iter().position(|category| item.good.category == Some(id_of(*category)))?;
        Some((item.good, fights as f64, row as f64))
    });
    let figures: FxHashMap<usize, String> = saved_for
        .map(|(item, fights)| {
            (item.good.index, format!("{}, {}", world.say(item.price), counted(fights as usize, "fight")))
        })
        .collect();
    let labels = rows.iter().map(|category| label_of(*category).chars().take(24).collect()).collect();
    Chart::new(Upward::Rows(labels), "Fights", plotted, |good, _| figures[&good.index].clone())
}
