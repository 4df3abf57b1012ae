//! What a template will make: its card, what else it brings, and what the ruleset lacks for it.

use egui::{RichText, Ui};
use rustc_hash::FxHashSet;

use crate::{
    document::Document,
    ruleset::{
        MARINARA,
        edit::templates::{Answers, Interview, Made, Question, Template},
        model::{Item, ItemData, Layers, Money, Ruleset},
        preview::{economy::World, item_text::Card, stat_block::StatBlock},
    },
    shape::{Draft, Format, Problem, Refusal, Severity},
    text::words::listed,
    ui::{
        editor::cx::Cx,
        kit::{
            background::Background,
            theme::tokens,
            widgets::{Icon, bullet, caption, card, failure, hint, icon, severity_icon},
        },
        ruleset::preview::{item_card::player_card, stat_block::stat_card},
    },
};

/// More of the new problems than this are not listed.
const MOST_PROBLEMS: usize = 5;

pub type Outcome = Result<Trial, Refusal>;

/// A template tried on a copy of the document.
pub struct Trial {
    face: Face,
    made: Made,
    /// The errors and warnings that the ruleset did not have before.
    problems: Vec<(Severity, String)>,
}

enum Face {
    /// With the cost, which the card leaves out.
    Item(Card, Option<String>),
    Creature(StatBlock),
}

fn try_out(document: &Document, template: Template, answers: &Answers) -> Outcome {
    let mut draft = Draft::new(document, &MARINARA);
    let made = template.add(&mut draft, answers)?;
    let (world, entry) = (World::plain(Ruleset::new(draft.document())), draft.node(&made.entry));
    let face = match Item::new("", entry) {
        Some(item) => {
            let money = Money::read(world.ruleset, &Layers::default());
            Face::Item(Card::new(&world, item), money.amount(item.cost()).map(|cost| cost.to_string()))
        }
        None => Face::Creature(StatBlock::new(&world, entry)),
    };
    let mut checker = MARINARA.checker();
    let (before, after) = (checker.check(document), checker.check(draft.document()));
    let known: FxHashSet<&str> = before.problems().iter().map(|problem| problem.message.as_str()).collect();
    let is_new = |problem: &Problem| made.entry.contains(&problem.address) || !known.contains(problem.message.as_str());
    let new = after.problems().iter().filter(|problem| problem.severity() != Severity::Note && is_new(problem));
    let problems = new.take(MOST_PROBLEMS).map(|problem| (problem.severity(), problem.message.clone())).collect();
    Ok(Trial { face, made, problems })
}

/// Gives the answer of an offer that was taken.
pub fn show(
    ui: &mut Ui,
    cx: &Cx<'_>,
    template: Template,
    interview: &Interview,
    outcome: &mut Background<(u64, Template, Answers), Outcome>,
) -> Option<(Question, String)> {
    let outcome = outcome.get(&ui.ctx().clone(), (cx.revision, template, interview.answers.clone()), || {
        let (document, answers) = (cx.document.clone(), interview.answers.clone());
        move || try_out(&document, template, &answers)
    });
    ui.label(RichText::new(if template == Template::Monster { "Stat block" } else { "Player sees" }).small().weak());
    match outcome {
        Ok(Some(Ok(Trial { face: Face::Item(face, cost), .. }))) => {
            player_card(ui, face);
            hint(ui, cost.as_ref().map_or("It has no price".to_owned(), |cost| format!("It costs {cost}")));
        }
        Ok(Some(Ok(Trial { face: Face::Creature(block), .. }))) => {
            stat_card(ui, block, egui::Sense::hover());
        }
        Ok(Some(Err(refusal))) => card(ui, |ui| failure(ui, &refusal.0)),
        Ok(None) => {}
        Err(why) => failure(ui, why),
    }
    let taken = lacking(ui, interview);
    if let Ok(Some(Ok(trial))) = outcome {
        brought(ui, trial);
    }
    taken
}

fn lacking(ui: &mut Ui, interview: &Interview) -> Option<(Question, String)> {
    if !interview.missing.is_empty() || !interview.offers.is_empty() {
        caption(ui, "What is missing", |_| {});
    }
    if !interview.missing.is_empty() {
        let nouns = listed(interview.missing.iter().map(|need| need.noun()), "or");
        bullet(ui, severity_icon(ui, Severity::Warning), &format!("This ruleset has no {nouns}"));
    }
    let mut taken = None;
    for offer in &interview.offers {
        bullet(ui, severity_icon(ui, Severity::Note), offer.why);
        if ui.button(offer.button).clicked() {
            taken = Some(offer.answer.clone());
        }
    }
    taken
}

fn brought(ui: &mut Ui, trial: &Trial) {
    caption(ui, "What else will be done", |_| {});
    if trial.made.brings.is_empty() {
        hint(ui, "Nothing. The ruleset has all that it needs");
    }
    for step in &trial.made.brings {
        bullet(ui, icon(Icon::Check).color(tokens(ui).accent), step);
    }
    if !trial.made.cautions.is_empty() || !trial.problems.is_empty() {
        caption(ui, "Good to know", |_| {});
    }
    for caution in &trial.made.cautions {
        bullet(ui, severity_icon(ui, Severity::Note), caution);
    }
    for (severity, message) in &trial.problems {
        bullet(ui, severity_icon(ui, *severity), message);
    }
}
