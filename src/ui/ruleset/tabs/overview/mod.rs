//! The Overview tab. Its preview is the economy as a whole: price loops, items that no one can get, and charts of cost.

mod chart;

use egui::{RichText, Ui};

use super::{
    overview::chart::{Chart, Upward},
    sections,
};
use crate::{
    odds::rounded,
    ruleset::{
        model::{Coin, Family, Ruleset, id_of, label_of},
        preview::economy::{Good, Market, Reason, World, mean_damage},
    },
    text::words::counted,
    ui::{
        editor::{cx::Cx, tab::Tab},
        kit::{
            table::Order,
            theme::tokens,
            widgets::{Choice, Icon, caption, hint, pick_one, wrapped},
        },
        ruleset::preview::{
            beside, cached_preview,
            listing::{Cell, Entry, Listing},
            note_borrowed_items,
        },
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let sections = vec![
        sections::keys(
            ruleset,
            "Ruleset",
            "",
            &["name", "id", "version", "edition", "license", "coverage"],
            "What the Engine lists this ruleset as.",
        ),
        sections::keys(
            ruleset,
            "Item rules",
            "items",
            &["propose", "native", "freeform", "drawOnUse", "needsWaivedBy"],
            "Switches that hold for all items.",
        ),
        sections::keys(
            ruleset,
            "Spotting fakes",
            "items",
            &["passiveBase", "warnBy", "namesItAt", "revealsFakes"],
            "How a character notices that an item is not what it seems.",
        ),
        sections::form(
            ruleset,
            "Game Master",
            "gm",
            &[],
            "What the Game Master is told about checks and about the sheet.",
        ),
    ];
    Tab::new("Overview", Icon::LayoutDashboard, sections).preview(preview)
}

#[derive(Clone, Default, PartialEq)]
struct Asked {
    /// The family of coins that is charted, when not the most used one.
    family: Option<usize>,
    order: Order,
}

struct Preview {
    has_items: bool,
    /// The price level, and the trade that gains most at it.
    loops: Vec<[Reason; 2]>,
    unobtainable: Listing,
    /// The families that costs are written in, the charted one first.
    families: Vec<(usize, String)>,
    charts: Vec<(&'static str, Chart)>,
}

fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    note_borrowed_items(ui, cx);
    cx.with_state(|cx, asked: &mut Asked| {
        let Some(preview) = cached_preview(ui, cx, asked.clone(), work_out) else { return };
        if !preview.has_items {
            hint(ui, "With some items, charts of their costs show here.");
            return;
        }
        if !preview.loops.is_empty() {
            caption(ui, "Buy low, sell high", |_| {});
            wrapped(
                ui,
                RichText::new("The party can make money by selling back what it has just bought.")
                    .color(tokens(ui).warning),
            );
        }
        for reasons in &preview.loops {
            beside(ui, Icon::Repeat, |ui| {
                for reason in reasons.iter() {
                    cx.link(ui, &reason.words, &reason.address);
                }
            });
        }
        for (index, (title, chart)) in preview.charts.iter().enumerate() {
            caption(ui, title, |ui| {
                if let ([(_, charted), _, ..], 0) = (&preview.families[..], index) {
                    let choices =
                        || preview.families.iter().map(|(family, label)| Choice::new(*family, label, "")).collect();
                    asked.family = pick_one(ui, "Coins charted", charted, choices).or(asked.family);
                }
            });
            chart.show(ui, cx, title);
        }
        if preview.unobtainable.is_empty() {
            caption(ui, "Items no one can get", |_| {});
            hint(ui, "None: every item is sold, dropped or given somewhere.");
        } else {
            caption(ui, &format!("{} no one can get", counted(preview.unobtainable.len(), "item")), |_| {});
            hint(ui, "No seller, loot table, creature or starting gear gives what is listed here.");
            preview.unobtainable.show(ui, cx, "unobtainable", &mut asked.order, 10);
        }
    });
}

fn work_out(world: &World<'_>, asked: &Asked) -> Preview {
    let unobtainable = world.unobtainable().into_iter().map(|good| {
        Entry::new(
            good.item.entry,
            good.item.label(),
            [Cell::text(if world.is_gm_to_give(good) { "yes" } else { "no" })],
        )
    });
    let units = chart_units(world, asked.family);
    Preview {
        has_items: !world.goods().is_empty(),
        loops: Market::of(world).map(|market| loops(&market)).unwrap_or_default(),
        unobtainable: Listing::new(["Item", "GM may give it"], unobtainable, asked.order),
        families: units.iter().map(|unit| (unit.family, world.money.family(*unit).label.to_owned())).collect(),
        charts: units.first().map(|unit| charts(world, *unit)).unwrap_or_default(),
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
fn chart_units<'a>(world: &World<'a>, wanted: Option<usize>) -> Vec<Coin<'a>> {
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

fn charts<'a>(world: &World<'a>, unit: Coin<'a>) -> Vec<(&'static str, Chart)> {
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
    let by_rarity =
        costed.clone().map(|(good, cost)| (good, cost, rank(good).map_or(0, |rank| rank + first_row) as f64));
    let rows = Upward::Rows(rows.map(|label| label.chars().take(14).collect()).collect());
    let by_rarity = Chart::new(rows, &title, by_rarity, |good, _| cost(good));

    let weapons = costed.filter_map(|(good, cost)| {
        Some((good, cost, mean_damage(world.ruleset, good.item).filter(|mean| mean.abs() < 1e9)?))
    });
    let weapons = Chart::new(Upward::Number("Mean damage"), &title, weapons, |good, mean| {
        format!("{}, mean damage {}", cost(good), rounded(mean, 3))
    });
    [("Cost by rarity", by_rarity), ("Damage against cost", weapons)]
        .into_iter()
        .filter(|(_, chart)| !chart.is_empty())
        .collect()
}
