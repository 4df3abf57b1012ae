//! The Money tab. Its preview pays a price from a purse.

use std::collections::BTreeMap;

use egui::{DragValue, Ui};

use super::sections;
use crate::{
    ruleset::{
        model::{Amount, Coin, Ruleset},
        preview::economy::{Payment, Price, World},
        schema::paths,
    },
    text::words::listed,
    ui::{
        editor::{cx::Cx, form::Table, tab::Tab},
        kit::widgets::{Choice, Icon, caption, card, copyable, hint, pick_one},
        ruleset::preview::{cached_preview, facts, selected_in},
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let sections = vec![
        sections::list(
            ruleset,
            "Currencies",
            paths::CURRENCIES,
            "currency",
            "Coins that can be changed into one another. The smallest is worth 1.",
        )
        .table(Table { rows_start_open: true, ..Table::default() }),
    ];
    Tab { is_one_page: true, ..Tab::new("Money", Icon::Coins, sections).preview(preview) }
}

const MOST_COINS: u64 = 1_000_000_000;

/// Coins by their ids. What the author has not set follows the family: the price is in its smallest coin, and the
/// purse holds one of its largest.
#[derive(Clone, PartialEq)]
struct Asked {
    amount: u64,
    coin: String,
    purse: BTreeMap<String, u64>,
}

impl Default for Asked {
    fn default() -> Self {
        Self { amount: 1, coin: String::new(), purse: BTreeMap::new() }
    }
}

struct Outcome {
    facts: Vec<(&'static str, String)>,
    note: Option<String>,
}

fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    let world = World::new(cx.ruleset(), &cx.layers());
    let Some(family) = world.money.families.get(selected_in(cx, paths::CURRENCIES).unwrap_or(0)) else {
        hint(ui, "With some coins, you can try paying a price here.");
        return;
    };
    let coins: Vec<Coin<'_>> = family.coins_in_play().collect();
    let Some(smallest) = coins.last().copied() else {
        hint(
            ui,
            if family.in_play { "This family has no coins yet." } else { "A layer that is on removes these coins." },
        );
        return;
    };
    cx.with_state(|cx, asked: &mut Asked| {
        let coin = coins.iter().copied().find(|coin| coin.id == asked.coin).unwrap_or(smallest);
        caption(ui, "Pay a price of", |_| {});
        ui.horizontal(|ui| {
            count_field(ui, &mut asked.amount, "Price to pay");
            let choices = || coins.iter().map(|coin| Choice::new(coin.id.to_owned(), coin.label, coin.id)).collect();
            asked.coin = pick_one(ui, "Coin of the price", coin.label, choices).unwrap_or_else(|| coin.id.to_owned());
        });
        caption(ui, "From a purse of", |_| {});
        for (index, coin) in coins.iter().enumerate() {
            ui.horizontal(|ui| {
                let held = asked.purse.entry(coin.id.to_owned()).or_insert(u64::from(index == 0));
                count_field(ui, held, &format!("{} in the purse", coin.label));
                ui.label(coin.label);
                if coin.value > smallest.value {
                    ui.add(
                        egui::Label::new(
                            egui::RichText::new(format!("{} each", smallest.times(coin.value / smallest.value))).weak(),
                        )
                        .truncate(),
                    );
                }
            });
        }
        caption(ui, "What happens", |_| {});
        if let Some(Some(outcome)) = cached_preview(ui, cx, asked.clone(), work_out).as_deref() {
            card(ui, |ui| facts(ui, &outcome.facts));
            if let Some(note) = &outcome.note {
                copyable(ui, "Game Master reads", note);
            }
        }
    });
}

fn count_field(ui: &mut Ui, count: &mut u64, name: &str) {
    ui.add_sized([64.0, ui.spacing().interact_size.y], DragValue::new(count).range(0..=MOST_COINS).speed(0.2))
        .accessible_name(name);
}

fn work_out(world: &World<'_>, asked: &Asked) -> Option<Outcome> {
    let coin = world.money.coin(&asked.coin)?;
    let held = |coin: Coin<'_>| u128::from(asked.purse.get(coin.id).copied().unwrap_or(0));
    let purse: Vec<Amount<'_>> = world.money.family(coin).coins_in_play().map(|coin| coin.times(held(coin))).collect();
    let payment = match world.pay(coin.times(asked.amount.into()), &purse) {
        Ok(payment) => payment,
        Err(owed) => {
            let facts = vec![("Refused", format!("The purse is {} short", world.say(Price { coin, owed })))];
            return Some(Outcome { facts, note: None });
        }
    };
    let Payment { paid, change } = &payment;
    let among = |amounts: &[Amount<'_>], coin: Coin<'_>| {
        amounts.iter().find(|other| other.coin == coin).map_or(0, |other| other.count)
    };
    let left = purse.iter().map(|held| held.coin.times(held.count - among(paid, held.coin) + among(change, held.coin)));
    let facts =
        vec![("Handed over", say(paid)), ("Change", say(change)), ("Left in the purse", say(&Vec::from_iter(left)))];
    Some(Outcome { facts, note: payment.note() })
}

fn say(amounts: &[Amount<'_>]) -> String {
    let said = listed(amounts.iter().filter(|amount| amount.count > 0), "and");
    if said.is_empty() { "nothing".to_owned() } else { said }
}
