//! The questions that start a new ruleset, on one screen.

use egui::{
    Align, Context, Id, Key, Label, Layout, Response, RichText, Ui,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::{
    app::{App, Overlay},
    files::{self, Leave},
};
use crate::{
    ruleset::{
        MARINARA,
        starter::{Answers, CoinAnswer, Purpose, Roll, UNNAMED, Units, split_names},
    },
    shape::Refusal,
    text::{number, words::quoted},
    ui::kit::{
        modal::{Flow, buttons, modal},
        theme::{GAP, ROW},
        widgets::{Choice, Icon, failure, hint, left_by_enter, pick_one, quiet_button, segmented, text_box},
    },
    workspace::Workspace,
};

const LEAD: f32 = 70.0;
const NAME: f32 = 130.0;
const MOST_COINS: usize = 10;

pub struct NewRuleset {
    answers: Answers,
    /// The answers that are lists or numbers, as they are typed.
    abilities: String,
    rarities: String,
    worths: Vec<String>,
    binding_word: String,
    has_binding: bool,
    /// The box that takes the focus when it is next drawn.
    to_focus: Option<String>,
    is_entered: bool,
    /// The answers that were last judged, and the verdict.
    verdict: Option<(Answers, Result<(), Refusal>)>,
}

impl Default for NewRuleset {
    fn default() -> Self {
        let answers = Answers::default();
        Self {
            abilities: answers.abilities.join(", "),
            rarities: answers.rarities.join(", "),
            worths: answers.coins.iter().map(|coin| coin.worth.to_string()).collect(),
            binding_word: "Attunement".to_owned(),
            has_binding: answers.binding.is_some(),
            to_focus: Some("Name".to_owned()),
            is_entered: false,
            verdict: None,
            answers,
        }
    }
}

fn question(ui: &mut Ui, title: &str, answer: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        cell(ui, LEAD, |ui| ui.strong(title));
        ui.vertical(answer);
    });
    ui.add_space(GAP);
}

fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) {
    ui.allocate_ui_with_layout(vec2(width, ROW), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(vec2(width, ROW));
        contents(ui);
    });
}

/// A box whose text is selected when it gains the focus, so that typing replaces the default.
fn answer_box(ui: &mut Ui, text: &mut String, name: &str, example: &str, width: f32) -> Response {
    let length = text.chars().count();
    let mut output = text_box(text).id_salt(name).hint_text(example.to_owned()).desired_width(width).show(ui);
    let response = output.response.response.clone().accessible_name(name);
    if response.gained_focus() {
        output.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(length))));
        output.state.store(ui.ctx(), response.id);
    }
    response
}

impl NewRuleset {
    /// Enter in any box creates the ruleset.
    fn text(
        &mut self,
        ui: &mut Ui,
        name: &str,
        example: &str,
        width: f32,
        text: impl FnOnce(&mut Self) -> &mut String,
    ) {
        let response = answer_box(ui, text(self), name, example, width);
        self.is_entered |= left_by_enter(&response);
        if !ui.is_sizing_pass() && self.to_focus.take_if(|wanted| wanted == name).is_some() {
            response.request_focus();
        }
    }

    fn dice(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| segmented(ui, &mut self.answers.roll, &Roll::ALL.map(|roll| (roll, roll.label()))));
        hint(ui, self.answers.roll.summary());
    }

    fn abilities(&mut self, ui: &mut Ui) {
        self.text(ui, "Abilities", "Their names, with commas between", f32::INFINITY, |this| &mut this.abilities);
        self.answers.abilities = split_names(&self.abilities);
        ui.horizontal(|ui| {
            ui.set_min_height(ROW);
            if self.answers.roll.is_pool() {
                hint(ui, "Each is a number of dice, from 1 to 6");
            } else {
                let sorts = [(true, "Scores, from 3 to 20"), (false, "Modifiers, from -2 to +5")];
                segmented(ui, &mut self.answers.has_scores, &sorts);
            }
        });
        for pair in Purpose::ALL.chunks(2) {
            ui.horizontal(|ui| {
                for purpose in pair {
                    self.purpose(ui, *purpose);
                }
            });
        }
    }

    fn purpose(&mut self, ui: &mut Ui, purpose: Purpose) {
        cell(ui, NAME, |ui| ui.weak(purpose.label()));
        cell(ui, NAME, |ui| {
            let names = &self.answers.abilities;
            let current = names.get(self.answers.ability_for(purpose)).map_or("", String::as_str);
            let choices = || names.iter().map(|name| Choice::new(name.clone(), name, "")).collect();
            if let Some(name) = pick_one(ui, purpose.label(), current, choices) {
                self.answers.picked[purpose as usize] = Some(name);
            }
        });
    }

    /// The buttons come after all boxes, so that Tab goes from box to box.
    fn coins(&mut self, ui: &mut Ui) {
        for index in 0..self.answers.coins.len() {
            ui.horizontal(|ui| self.coin(ui, index));
        }
        ui.horizontal(|ui| {
            let count = self.answers.coins.len();
            if count < MOST_COINS && quiet_button(ui, Icon::Plus, "Add a coin").clicked() {
                self.answers.coins.push(CoinAnswer { name: String::new(), worth: 10 });
                self.worths.push("10".to_owned());
                self.to_focus = Some(format!("Coin {}", count + 1));
            }
            if count > 0 && quiet_button(ui, Icon::Minus, "Remove the last").clicked() {
                self.answers.coins.pop();
                self.worths.pop();
            }
        });
    }

    fn coin(&mut self, ui: &mut Ui, index: usize) {
        let name = format!("Coin {}", index + 1);
        self.text(ui, &name, "such as pennies", NAME, |this| &mut this.answers.coins[index].name);
        let Some(smaller) = index.checked_sub(1).map(|before| self.answers.coins[before].name.clone()) else {
            ui.weak("the smallest");
            return;
        };
        let coin = &self.answers.coins[index];
        let one = format!("1 {} is", coin.singular().unwrap_or_else(|| coin.name.clone()));
        cell(ui, 0.75 * NAME, |ui| ui.add(Label::new(RichText::new(one).weak()).truncate()));
        self.text(ui, &format!("Worth of coin {}", index + 1), "", 52.0, |this| &mut this.worths[index]);
        ui.weak(smaller);
    }

    fn gear(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            cell(ui, 2.0 * NAME, |ui| ui.checkbox(&mut self.answers.counts_weight, "Weight limits what is carried"));
            let units = [(Units::Metric, "kg and m"), (Units::Imperial, "lb and ft")];
            segmented(ui, &mut self.answers.units, &units);
        });
        ui.horizontal(|ui| {
            cell(ui, 2.0 * NAME, |ui| ui.checkbox(&mut self.has_binding, "Some items work only once bound"));
            if self.has_binding {
                ui.weak("called");
                self.text(ui, "What binding is called", "", NAME, |this| &mut this.binding_word);
            }
        });
        self.answers.binding = self.has_binding.then(|| self.binding_word.clone());
        ui.checkbox(&mut self.answers.has_pack, "Start with a pack of common items")
            .on_hover_text("Weapons, armor, potions and gear, fitted to your dice, abilities and coins");
    }

    fn judge(&mut self) -> Result<(), Refusal> {
        for (coin, typed) in self.answers.coins.iter_mut().zip(&self.worths).skip(1) {
            let worth = number::typed(typed).filter(|worth| worth.fract() == 0.0);
            let unread = || Refusal(format!("Give the worth of {} as a whole number", quoted(&coin.name)));
            coin.worth = worth.ok_or_else(unread)? as u64;
        }
        self.verdict.take_if(|(judged, _)| *judged != self.answers);
        self.verdict.get_or_insert_with(|| (self.answers.clone(), self.answers.validate())).1.clone()
    }
}

impl Overlay for NewRuleset {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        modal(ctx, Id::unique("new ruleset"), "New ruleset", 640.0, |ui| {
            self.is_entered =
                ui.memory(|memory| memory.focused().is_none()) && ui.input(|it| it.key_pressed(Key::Enter));
            question(ui, "Name", |ui| self.text(ui, "Name", UNNAMED, f32::INFINITY, |this| &mut this.answers.name));
            question(ui, "Dice", |ui| self.dice(ui));
            question(ui, "Abilities", |ui| self.abilities(ui));
            question(ui, "Coins", |ui| self.coins(ui));
            question(ui, "Rarities", |ui| {
                self.text(ui, "Rarities", "None. Or name them, the commonest first", f32::INFINITY, |this| {
                    &mut this.rarities
                });
                self.answers.rarities = split_names(&self.rarities);
            });
            question(ui, "Items", |ui| self.gear(ui));

            let verdict = self.judge();
            match &verdict {
                Ok(()) => {
                    hint(ui, "All of this can be changed later");
                }
                Err(refusal) => failure(ui, &refusal.0),
            }
            let mut is_accepted = self.is_entered && verdict.is_ok();
            let flow = buttons(ui, "Create", verdict.is_ok(), || is_accepted = true);
            if !is_accepted {
                return flow;
            }
            match self.answers.document() {
                Ok(document) => {
                    files::unless_unsaved(app, Leave::ShowNew(Box::new(Workspace::untitled(document, &MARINARA))));
                    Flow::Close
                }
                Err(refusal) => {
                    self.verdict = Some((self.answers.clone(), Err(refusal)));
                    Flow::Stay
                }
            }
        })
    }
}
