//! The preview of the Balance tab: all that is known of the picked attack.

use egui::{RichText, Ui};
use egui_plot::{AxisHints, BarChart};

use crate::{
    document::Address,
    odds::{percent, rounded},
    ruleset::preview::{
        attack::{Arena, AttackId, Bar, FoeId, NoOdds, Report},
        economy::World,
        playtest::TestCharacter,
    },
    text::words::capitalised,
    ui::{
        editor::cx::Cx,
        kit::{
            theme::{GAP, bold, tokens},
            widgets::{Icon, caption, hint, quiet_axis, round_marks, still_plot, wrapped},
        },
        ruleset::preview::{
            beside, cached_preview, facts, or_unnamed, picked_fight::PickedFight, tester::test_character,
        },
    },
};

const MOST_BARS: i64 = 48;

#[derive(Clone, PartialEq)]
struct Asked {
    tester: TestCharacter,
    attack: AttackId,
    foe: Option<FoeId>,
}

struct Pair {
    report: Report,
    /// Without the bar for no damage, which would dwarf the others.
    bars: Vec<Bar>,
    /// The name and the entry of each of the two that has a page.
    links: Vec<(String, Address)>,
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let picked = cx.memory.get::<PickedFight>().clone();
    let asked = |attack: &AttackId| Asked {
        tester: test_character(cx).as_ref().clone(),
        attack: attack.clone(),
        foe: picked.foe.clone(),
    };
    let answer = picked.attack().map(asked).and_then(|asked| cached_preview(ui, cx, asked, work_out));
    match answer.as_deref() {
        Some(Some(Ok(pair))) => details(ui, cx, pair),
        Some(Some(Err(why))) => {
            hint(ui, format!("{}.", capitalised(&why.to_string())));
        }
        Some(None) | None => {
            hint(ui, "The attack that is picked in the table is shown here in full.");
        }
    }
}

fn details(ui: &mut Ui, cx: &mut Cx<'_>, Pair { report, bars, links }: &Pair) {
    ui.add_space(GAP / 2.0);
    wrapped(ui, bold(report.title()).strong());
    ui.add_space(GAP / 2.0);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        facts(ui, &report.facts());
    });
    if report.has_damage && !bars.is_empty() {
        let nothing = percent(report.odds.damage.chance(|amount| amount == 0));
        caption(ui, "Damage of one attack", |ui| {
            ui.label(RichText::new(format!("No damage: {nothing}")).small());
        });
        chart(ui, bars);
    }
    ui.add_space(GAP / 2.0);
    if let Some(words) = report.forecast_words() {
        let colour = if report.forecast_misleads() { tokens(ui).warning } else { tokens(ui).weak };
        beside(ui, Icon::Gauge, |ui| {
            wrapped(ui, RichText::new(words).color(colour));
        });
    }
    for caveat in report.caveats() {
        beside(ui, Icon::Info, |ui| {
            hint(ui, caveat);
        });
    }
    ui.add_space(GAP / 2.0);
    for (name, entry) in links {
        cx.link(ui, &format!("Edit {}", or_unnamed(name)), entry);
    }
}

fn chart(ui: &mut Ui, bars: &[Bar]) {
    let colour = tokens(ui).series[0];
    let width = bars.iter().map(|bar| (bar.to - bar.from + 1) as f64).fold(1.0, f64::max);

    let middle = |bar: &Bar| bar.to as f64 - (width - 1.0) / 2.0;
    let drawn = bars.iter().map(|bar| {
        egui_plot::Bar::new(middle(bar), bar.chance * 100.0).width(width * 0.85).fill(colour).stroke(egui::Stroke::NONE)
    });
    let amounts = quiet_axis(ui, AxisHints::new_x(), "").label_spacing(20.0..=21.0);
    let chances = quiet_axis(ui, AxisHints::new_y(), "").label_spacing(10.0..=11.0);
    let plot = still_plot(ui, "damage of one attack")
        .custom_x_axes(vec![amounts.formatter(|mark, _| short(mark.value))])
        .custom_y_axes(vec![chances.formatter(|mark, _| format!("{}%", rounded(mark.value, 2)))])
        .x_grid_spacer(|input| round_marks(input).into_iter().filter(|mark| mark.value.fract() == 0.0).collect())
        .y_grid_spacer(round_marks)
        .show_grid([false, true])
        .include_y(0.0)
        .include_x(0.0)
        .include_x(5.0)
        .height(170.0);
    let shown = plot.show(ui, |plot| plot.bar_chart(BarChart::new("", drawn.collect()).allow_hover(false)));
    let response = shown.response.accessible_name("Chart of the damage of one attack");
    let Some(pointer) = response.hover_pos() else { return };
    let amount = shown.transform.value_from_position(pointer).x;
    let Some(at) = bars.iter().position(|bar| (middle(bar) - amount).abs() <= width / 2.0) else { return };
    let (Bar { from, to, chance }, or_more) = (bars[at], bars[at..].iter().map(|bar| bar.chance).sum());
    let amounts = if from == to { from.to_string() } else { format!("{from} to {to}") };
    response.on_hover_text_at_pointer(format!("{amounts}: {}\n{from} or more: {}", percent(chance), percent(or_more)));
}

/// `40`, `2.5k`, `5M`.
fn short(amount: f64) -> String {
    let (suffix, unit) = [("M", 1e6), ("k", 1e3)].into_iter().find(|(_, unit)| amount >= *unit).unwrap_or(("", 1.0));
    format!("{}{suffix}", rounded(amount / unit, 3) + 0.0)
}

/// `None` when what was picked is gone.
fn work_out(world: &World<'_>, asked: &Asked) -> Option<Result<Pair, NoOdds>> {
    let arena = Arena::new(world, &asked.tester).ok()?;
    let foes = arena.foes();
    let find = |id: &FoeId| foes.iter().find(|foe| foe.id == *id);
    let (report, foe, mut links) = match &asked.attack {
        AttackId::Weapon(reference, way) => {
            let (item, foe) = (world.ruleset.item(reference)?, find(asked.foe.as_ref()?)?);
            (arena.weapon_report(item, *way, foe), foe, vec![(item.label().to_owned(), item.entry.address())])
        }
        AttackId::Action(foe, index) => (arena.action_report(find(foe)?, *index), find(foe)?, Vec::new()),
    };
    links.extend(foe.address().map(|entry| (foe.label.clone(), entry)));
    Some(report.map(|report| Pair {
        bars: report.bars(MOST_BARS).into_iter().filter(|bar| bar.to > 0).collect(),
        report,
        links,
    }))
}
