//! The line of an Attack card that says how the weapon does against a creature, in the test character's hands.

use egui::{Label, RichText, Ui};

use super::lines::Lines;
use crate::{
    document::Address,
    ruleset::{
        model::Item,
        preview::{
            attack::{Arena, AttackId, FoeId, NoOdds, Report, Way},
            economy::World,
            item_text::prefixed,
            playtest::TestCharacter,
        },
    },
    text::words::{capitalised, joined},
    ui::{
        editor::cx::Cx,
        kit::{
            theme::{bold, tokens},
            widgets::{Choice, Icon, hint, icon, icon_button, pick_one},
        },
        ruleset::{
            context::BALANCE_TAB,
            preview::{
                cached_preview, or_unnamed,
                picked_fight::{PickedFight, Side},
                tester::test_character,
            },
        },
    },
};

#[derive(Clone, PartialEq)]
struct Asked {
    entry: Address,
    tester: TestCharacter,
    foe: Option<FoeId>,
}

struct Answer {
    /// The entry that it is for, since the last answer stays until the next is ready.
    entry: Address,
    foes: Vec<Choice<FoeId>>,
    /// Its place among `foes`.
    foe: usize,
    /// For each way of using the weapon, the usual one first.
    reports: Vec<Result<Report, NoOdds>>,
}

pub fn show(lines: &mut Lines<'_, '_, '_>, ui: &mut Ui) {
    let item = lines.item;
    lines.line(ui, "Against", |lines, ui| {
        let cx = &mut *lines.form.cx;
        let foe = cx.memory.get::<PickedFight>().foe.clone();
        let asked = Asked { entry: item.entry.address(), tester: test_character(cx).as_ref().clone(), foe };
        match cached_preview(ui, cx, asked, work_out).as_deref() {
            Some(Ok(answer)) if answer.entry == item.entry.address() => odds(ui, cx, item, answer),
            Some(Err(why)) => no_odds(ui, why),
            _ => {}
        }
    });
}

fn no_odds(ui: &mut Ui, why: &NoOdds) {
    hint(ui, format!("{}.", capitalised(&why.to_string())));
}

fn odds(ui: &mut Ui, cx: &mut Cx<'_>, item: Item<'_>, answer: &Answer) {
    let shown = &answer.foes[answer.foe];
    if let Some(foe) = pick_one(ui, "Odds against", or_unnamed(&shown.label), || answer.foes.clone()) {
        cx.then(|cx| cx.memory.get::<PickedFight>().foe = Some(foe));
    }
    let usual = match &answer.reports[0] {
        Ok(usual) => usual,
        Err(why) => return no_odds(ui, why),
    };
    let whose = format!("In the hands of the test character, {}", test_character(cx).name());
    ui.add(Label::new(bold(usual.summary()).strong()).extend()).on_hover_text(details(usual, &whose));
    let misleading = usual.forecast_words().filter(|_| usual.forecast_misleads());
    let remarks = joined(misleading.into_iter().chain(usual.caveats()), "\n");
    if !remarks.is_empty() {
        let colour = if usual.forecast_misleads() { tokens(ui).warning } else { tokens(ui).weak };
        ui.label(icon(Icon::Info).color(colour)).accessible_name(&remarks).on_hover_text(&remarks);
    }
    if icon_button(ui, Icon::Scale, "Compare in Balance").clicked() {
        let weapon = Some(AttackId::Weapon(item.reference().to_string(), Way::Usual));
        let picked = cx.memory.get::<PickedFight>();
        let foe = Some(shown.value.clone());
        *picked = PickedFight { side: Side::Weapons, weapon, foe, wants_showing: true, ..picked.clone() };
        cx.open_tab_with_id(BALANCE_TAB);
    }
    for other in answer.reports[1..].iter().flatten() {
        let words = RichText::new(format!("{}: {}", capitalised(&other.manner), other.summary())).weak();
        ui.add(Label::new(words).wrap_mode(egui::TextWrapMode::Truncate)).on_hover_text(details(other, &whose));
    }
}

fn details(report: &Report, heading: &str) -> String {
    let facts = report.facts().into_iter().map(|(name, value)| format!("{name}: {value}"));
    format!("{heading}\n{}{}", joined(facts, "\n"), prefixed("\n", report.forecast_words()))
}

fn work_out(world: &World<'_>, asked: &Asked) -> Result<Answer, NoOdds> {
    let arena = Arena::new(world, &asked.tester)?;
    let item = world.ruleset.item_at(&asked.entry).ok_or(NoOdds::NoAttack)?;
    let foes = arena.foes();
    let foe = foes.iter().position(|foe| Some(&foe.id) == asked.foe.as_ref()).unwrap_or(0);
    Ok(Answer {
        entry: asked.entry.clone(),
        reports: arena.ways(item).into_iter().map(|way| arena.weapon_report(item, way, &foes[foe])).collect(),
        foes: foes.into_iter().map(|foe| Choice::new(foe.id, foe.label, foe.tier)).collect(),
        foe,
    })
}
