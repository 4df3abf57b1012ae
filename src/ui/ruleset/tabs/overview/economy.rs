//! The economy as a whole: price loops, charts of cost, and items that no one can get.

use egui::{RichText, Ui, vec2};

use super::{
    all_clear,
    chart::{Chart, Upward},
    damage, part,
};
use crate::{
    ruleset::{
        model::{Coin, Family, id_of, label_of},
        preview::economy::{Good, Market, Reason, World},
    },
    text::words::counted,
    ui::{
        editor::cx::Cx,
        kit::{
            table::Order,
            theme::tokens,
            widgets::{Choice, Icon, card, hint, pick_one, wrapped},
        },
        ruleset::preview::{
            beside, cached_preview,
            listing::{Cell, Entry, Listing},
            note_borrowed_items,
        },
    },
};

const BY_RARITY: &str = "Cost by rarity";
/// Wider than this, an item's name is too far from what is said of it.
pub(super) const LISTING_WIDTH: f32 = 520.0;

#[derive(Clone, Default, PartialEq)]
struct Asked {
    /// The family of coins that is charted, when not the most used one.
    family: Option<usize>,
    order: Order,
}

struct Findings {
    has_items: bool,
    /// The price level, and the trade that gains most at it.
    loops: Vec<[Reason; 2]>,
    unobtainable: Listing,
    /// The families that costs are written in, the charted one first.
    families: Vec<(usize, String)>,
    by_rarity: Option<Chart>,
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    cx.with_state(|cx, asked: &mut Asked| {
        let Some(findings) = cached_preview(ui, cx, asked.clone(), work_out) else { return };
        if !findings.loops.is_empty() {
            part(ui, "Buy low, sell high", |_| {});
            card(ui, |ui| show_loops(ui, cx, &findings.loops));
        }
        if let Some(chart) = &findings.by_rarity {
            part(ui, BY_RARITY, |ui| {
                if let [(_, charted), _, ..] = &findings.families[..] {
                    let choices =
                        || findings.families.iter().map(|(family, label)| Choice::new(*family, label, "")).collect();
                    asked.family = pick_one(ui, "Coins charted", charted, choices).or(asked.family);
                }
            });
            card(ui, |ui| chart.show(ui, cx, BY_RARITY));
            damage::show(ui, cx, asked.family);
        } else {
            part(ui, "Costs", |_| {});
            hint(ui, "Once items have costs, charts here set them against rarity and damage.");
        }
        super::income::show(ui, cx);
        if !findings.unobtainable.is_empty() {
            part(ui, &format!("{} no one can get", counted(findings.unobtainable.len(), "item")), |_| {});
            card(ui, |ui| {
                hint(ui, "No seller, loot table, creature or starting gear gives what is listed here.");
                let room = vec2(ui.available_width().min(LISTING_WIDTH), 0.0);
                ui.allocate_ui(room, |ui| findings.unobtainable.show(ui, cx, "unobtainable", &mut asked.order, 10));
            });
        } else if findings.has_items {
            part(ui, "Items no one can get", |_| {});
            all_clear(ui, "None: every item is sold, dropped or given somewhere.");
        }
    });
    note_borrowed_items(ui, cx);
}

fn show_loops(ui: &mut Ui, cx: &mut Cx<'_>, loops: &[[Reason; 2]]) {
    let warning = RichText::new("The party can make money by selling back what it has just bought.");
    wrapped(ui, warning.color(tokens(ui).warning));
    for reasons in loops {
        beside(ui, Icon::Repeat, |ui| {
            for reason in reasons {
                cx.link(ui, &reason.words, &reason.address);
            }
        });
    }
}

fn work_out(world: &World<'_>, asked: &Asked) -> Findings {
    let unobtainable = world.unobtainable().into_iter().map(|good| {
        Entry::new(
            good.item.entry,
            good.item.label(),
            [Cell::text(if world.is_gm_to_give(good) { "yes" } else { "no" })],
        )
    });
    let units = chart_units(world, asked.family);
    Findings {
        has_items: !world.goods().is_empty(),
        loops: Market::of(world).map(|market| loops(&market)).unwrap_or_default(),
        unobtainable: Listing::new(["Item", "GM may give it"], unobtainable, asked.order),
        families: units.iter().map(|unit| (unit.family, world.money.family(*unit).label.to_owned())).collect(),
        by_rarity: units.first().map(|unit| cost_by_rarity(world, *unit)).filter(|chart| !chart.is_empty()),
    }
}

fn loops(market: &Market<'_, '_>) -> Vec<[Reason; 2]> {
    let reasons = market.price_loops().into_iter().map(|found| {
        let (level, best) = (found.level, found.best.item);
        let [bought, sold] = [found.bought, found.sold].map(|price| market.world.say(price));
        [
            Reason::new(
                format!("At {} (×{}) there is a gain on {}", level.label, level.times, counted(found.items, "item")),
                level.node,
            ),
            Reason::new(format!("{} costs {bought} and sells for {sold}", best.label()), best.entry),
        ]
    });
    reasons.collect()
}

/// For each family, the coin that most costs are written in. The wanted family comes first, then the most used.
pub(super) fn chart_units<'a>(world: &World<'a>, wanted: Option<usize>) -> Vec<Coin<'a>> {
    let costs: Vec<Coin<'a>> =
        world.visible_goods().filter_map(|good| Some(world.money.restated(good.cost?)?.coin)).collect();
    let commonest = |family: &Family<'a>| {
        let uses = family.coins_in_play().map(|coin| (costs.iter().filter(|used| used.id == coin.id).count(), coin));
        uses.filter(|(count, _)| *count > 0).max_by_key(|(count, _)| *count)
    };
    let mut units: Vec<_> = world.money.families.iter().filter_map(commonest).collect();
    units.sort_by_key(|(count, coin)| (Some(coin.family) != wanted, std::cmp::Reverse(*count)));
    units.into_iter().map(|(_, coin)| coin).collect()
}

fn cost_by_rarity<'a>(world: &World<'a>, unit: Coin<'a>) -> Chart {
    let costed = world.visible_goods().filter_map(|good| {
        let cost = good.cost.filter(|cost| cost.coin.family == unit.family && cost.count > 0)?;
        Some((good, cost.worth() as f64 / unit.value as f64))
    });
    let title = format!("Cost in {}", unit.label);
    let cost = |good: &Good<'a>| world.shown_cost(good.item).map(|cost| cost.to_string()).unwrap_or_default();

    let rarities: Vec<_> = world.ruleset.rarities().items().collect();
    let rank = |good: &Good<'a>| rarities.iter().position(|rarity| Some(id_of(*rarity)) == good.rarity);
    let first_row = usize::from(costed.clone().any(|(good, _)| rank(good).is_none()));
    let rows = ["No rarity"].into_iter().take(first_row).chain(rarities.iter().map(|rarity| label_of(*rarity)));
    let by_rarity = costed.map(|(good, cost)| (good, cost, rank(good).map_or(0, |rank| rank + first_row) as f64));
    let rows = Upward::Rows(rows.map(|label| label.chars().take(24).collect()).collect());
    Chart::new(rows, &title, by_rarity, |good, _| cost(good))
}
