//! How many fights it takes to afford an item.

use egui::Ui;

use crate::{
    ruleset::{
        model::{Item, ItemData},
        preview::economy::{Encounter, Market, Price, World},
    },
    text::words::counted,
    ui::{
        editor::cx::Cx,
        kit::{
            theme::bold,
            widgets::{caption, card, hint, wrapped},
        },
        ruleset::preview::{
            cached_preview,
            encounter::{encounter, encounter_controls},
        },
    },
};

struct Answer {
    headline: String,
    /// The price and the income that it comes from.
    working: String,
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, item: Item<'_>) {
    if !item.cost().exists() || item.is_fake() || cx.ruleset().loot_tables().is_empty() {
        return;
    }
    caption(ui, "When can they afford it?", |_| {});
    let asked = (item.reference().to_string(), encounter(cx));
    card(ui, |ui| {
        match cached_preview(ui, cx, asked, work_out).as_deref() {
            Some(Some(answer)) => {
                wrapped(ui, bold(&answer.headline));
                hint(ui, &answer.working);
            }
            Some(None) => {
                hint(ui, "It has no price in this game.");
            }
            None => {}
        }
        ui.separator();
        ui.push_id("encounter", |ui| encounter_controls(ui, cx));
    });
}

fn work_out(world: &World<'_>, (reference, encounter): &(String, Encounter)) -> Option<Answer> {
    let good = world.good(reference)?;
    let cost = world.buying_cost(good).ok()?;
    let price = Market::of(world).map_or(Price::of(cost, 1.0), |market| market.price(cost));
    let is_on_sale = world.asking_prices().iter().any(|(other, _)| other.index == good.index);
    let (income, family) = (encounter.income(world), price.coin.family);
    let headline = match income.times_to_pay(price) {
        _ if !is_on_sale => "Never: no one sells it".to_owned(),
        None => "Never, from fights like this one".to_owned(),
        Some(0) => "At once: it is free".to_owned(),
        Some(fights) => format!("After {} like this one", counted(fights as usize, "fight")),
    };
    let brought = match income.total()[family] {
        0.0 => format!("no {}", price.coin.label),
        mean => format!("{} on average", world.say_roughly(family, mean)),
    };
    Some(Answer { headline, working: format!("Its price is {}, and a fight brings in {brought}.", world.say(price)) })
}
