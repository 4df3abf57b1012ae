//! Doing something with the test character, and the report of what happened.

use egui::{Frame, Margin, RichText, Ui};

use crate::{
    odds::Roller,
    ruleset::preview::{
        economy::World,
        playtest::{EquippedCharacter, Played, TestCharacter},
    },
    ui::{
        editor::cx::Cx,
        kit::{
            theme::{RADIUS, tokens},
            widgets::wrapped,
        },
        ruleset::preview::tester::{change, test_character},
    },
};

/// Where a report is shown: under the control that led to it, so that the control stays under the pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Line(usize),
    /// Where a line was until it was used up.
    Gap(usize),
    Rests,
}

#[derive(Default)]
struct Latest {
    /// How many things have been played, which seeds the next.
    plays: u64,
    /// With the character that it left. It is shown for as long as they stay so.
    report: Option<(Spot, String, TestCharacter)>,
}

pub fn play(
    cx: &mut Cx<'_>,
    spot: Spot,
    act: impl for<'a> FnOnce(&EquippedCharacter<'_, 'a>, &mut Roller) -> Result<Played, String>,
) {
    let (world, character) = (World::new(cx.ruleset(), &cx.layers()), test_character(cx));
    let latest = cx.memory.get::<Latest>();
    latest.plays += 1;
    let Played { after, report } = act(&EquippedCharacter::new(&world, &character), &mut Roller::seeded(latest.plays))
        .unwrap_or_else(|why| Played { after: character.as_ref().clone(), report: vec![why] });
    let spot = match spot {
        Spot::Line(line) => {
            let thing = character.bag.get(line).map(|line| &line.thing);
            after.bag.iter().position(|line| Some(&line.thing) == thing).map_or(Spot::Gap(line), Spot::Line)
        }
        spot => spot,
    };
    let joint = if spot == Spot::Rests { "\n" } else { " " };
    latest.report = (!report.is_empty()).then(|| (spot, report.join(joint), after.clone()));
    change(cx, |character| *character = after);
}

pub fn show_report(ui: &mut Ui, cx: &mut Cx<'_>, here: Spot) {
    let character = test_character(cx);
    let Some((spot, report, after)) = &cx.memory.get::<Latest>().report else { return };
    if *spot == here && *after == *character {
        if matches!(here, Spot::Gap(_)) {
            ui.add(egui::Separator::default().spacing(2.0));
        }
        Frame::new().fill(tokens(ui).field).corner_radius(RADIUS).inner_margin(Margin::symmetric(8, 5)).show(
            ui,
            |ui| {
                ui.take_available_width();
                wrapped(ui, RichText::new(report).color(tokens(ui).strong));
            },
        );
    }
}
