//! The chart of damage against cost, and the weapons that a cheaper one beats.

use egui::{RichText, Ui, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    chart::{Chart, Upward},
    economy::{LISTING_WIDTH, chart_units},
    part,
};
use crate::{
    ruleset::preview::{
        attack::{Arena, AttackId, Balance, Line, Narrowing, Rating, figure},
        economy::World,
        item_text::prefixed,
        playtest::TestCharacter,
    },
    text::words::counted,
    ui::{
        editor::cx::Cx,
        kit::{
            table::Order,
            theme::tokens,
            widgets::{Icon, card, hint, icon, quiet_button},
        },
        ruleset::{
            context::BALANCE_TAB,
            preview::{
                cached_preview,
                listing::{Cell, Entry, Listing},
                tester::test_character,
            },
        },
    },
};

const TITLE: &str = "Damage against cost";

#[derive(Clone, PartialEq)]
struct Asked {
    tester: TestCharacter,
    family: Option<usize>,
    order: Order,
}

#[derive(Default)]
struct BeatenOrder(Order);

struct Findings {
    chart: Chart,
    /// What the heights are.
    about: String,
    beaten: Listing,
}

/// `family` is the family of coins to chart, when it is not the most used one.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, family: Option<usize>) {
    cx.with_state(|cx, BeatenOrder(order): &mut BeatenOrder| {
        let asked = Asked { tester: test_character(cx).as_ref().clone(), family, order: *order };
        let answer = cached_preview(ui, cx, asked, work_out);
        let Some(Some(findings)) = answer.as_deref() else { return };
        part(ui, TITLE, |ui| {
            if quiet_button(ui, Icon::Scale, "Compare in Balance").clicked() {
                cx.open_tab_with_id(BALANCE_TAB);
            }
        });
        card(ui, |ui| {
            findings.chart.show(ui, cx, TITLE);
            hint(ui, &findings.about);
            if !findings.beaten.is_empty() {
                ui.horizontal(|ui| {
                    ui.label(icon(Icon::X).color(tokens(ui).warning));
                    let beaten = counted(findings.beaten.len(), "weapon");
                    ui.label(RichText::new(format!("{beaten} that a cheaper one beats against every target")));
                });
                let room = vec2(ui.available_width().min(LISTING_WIDTH + 120.0), 0.0);
                ui.allocate_ui(room, |ui| findings.beaten.show(ui, cx, "beaten", order, 5));
            }
        });
    });
}

/// `None` when there is nothing to chart.
fn work_out(world: &World<'_>, asked: &Asked) -> Option<Findings> {
    let unit = *chart_units(world, asked.family).first()?;
    let balance = Balance::of_weapons(&Arena::new(world, &asked.tester).ok()?, &Narrowing::default());
    let ratings = balance.ratings();
    let charted = ratings.iter().filter_map(|rating| {
        let (AttackId::Weapon(reference, _), Some(cost)) = (&rating.line.id, &rating.line.cost) else { return None };
        let is_charted = cost.family == unit.family && cost.worth > 0;
        Some((world.good(reference).filter(|_| is_charted)?, cost.worth as f64 / unit.value as f64, rating))
    });
    let by_index: FxHashMap<usize, &Rating<'_>> =
        charted.clone().map(|(good, _, rating)| (good.index, rating)).collect();
    let beaten = charted.clone().filter_map(|(good, _, rating)| Some((good, rating.line, rating.beaten_by?)));
    let marked: FxHashSet<String> = beaten.clone().map(|(good, ..)| good.item.reference().to_string()).collect();

    let points = charted.map(|(good, cost, rating)| (good, cost, rating.mean));
    let chart = Chart::new(Upward::Number("Damage a turn"), &format!("Cost in {}", unit.label), points, |good, _| {
        let rating = by_index[&good.index];
        let beater = prefixed(", beaten by ", rating.beaten_by.map(|line| line.label.replace(['\t', '\n'], " ")));
        format!("{}, {} a turn{beater}", cost_of(rating.line).0, figure(rating.mean, rating.is_exact))
    });
    let cost = |line| {
        let (words, worth) = cost_of(line);
        Cell::ranked(words, worth)
    };
    let rows = beaten.map(|(good, line, beater)| {
        Entry::new(good.item.entry, &line.label, [cost(line), Cell::text(&beater.label), cost(beater)])
    });
    let beaten = Listing::new(["Weapon", "Cost", "Beaten by", "Which costs"], rows, asked.order);
    let about = about(&balance, asked.tester.name());
    (!chart.is_empty()).then(|| Findings {
        chart: chart.marking(|reference| marked.contains(reference)),
        about,
        beaten,
    })
}

fn cost_of(line: &Line) -> (&str, f64) {
    line.cost.as_ref().map_or(("", 0.0), |cost| (&cost.words, cost.worth as f64))
}

fn about(balance: &Balance, tester: &str) -> String {
    let targets = counted(balance.targets.len(), if balance.is_practice() { "practice target" } else { "creature" });
    let cut =
        if balance.is_cut_short { " There is too much to work out, so the last weapons are missing." } else { "" };
    format!("Each weapon at its best, in the hands of the test character ({tester}), averaged over {targets}.{cut}")
}
