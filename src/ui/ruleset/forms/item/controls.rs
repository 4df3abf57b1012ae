//! The controls that stand in a line. Each takes a field that may be `None`, and then draws nothing.

use std::rc::Rc;

use egui::{Label, Response, RichText, Ui};
use serde_json::{Value, json};

use super::lines::{Lines, at};
use crate::{
    document::{Address, Change},
    ruleset::{
        edit::starts::usual_target,
        model::ItemData,
        schema::{id_kinds, roles},
    },
    shape::{Naming, Need, TextRule, Type},
    text::words::in_sentence,
    ui::{
        editor::form::{Field, fresh, with_parents},
        kit::{
            theme::{ROW, tokens},
            widgets::{Choice, dropdown, pick_value},
        },
        ruleset::forms::{
            amount::{self, AmountAmongKeys, WholeAmount},
            reference,
        },
    },
};

/// The widths of boxes for a number and for dice.
pub const NUMBER: f32 = 48.0;
pub const DICE: f32 = 64.0;
const FORMULA: f32 = 150.0;

/// A word between controls.
pub fn word(ui: &mut Ui, word: &str) {
    if !word.is_empty() {
        ui.add(Label::new(RichText::new(word).weak()).extend());
    }
}

/// Starts a new row unless so much fits in this one, so that a word stays with its control.
pub fn keep_together(ui: &mut Ui, width: f32) {
    if ui.available_size_before_wrap().x < width.min(ui.max_rect().width() - 1.0) {
        ui.end_row();
        ui.set_row_height(ROW);
    }
}

/// The field at a path, under the name that a screen reader gives it.
pub fn named<'a>(field: &Field<'a>, path: &str, name: impl Into<String>) -> Option<Field<'a>> {
    at(field, path).map(|field| Field { name: name.into(), ..field })
}

/// The field at a path, named as a part of its owner: "Extra damage 1 dice".
pub fn part<'a>(owner: &Field<'a>, path: &str) -> Option<Field<'a>> {
    at(owner, path).map(|field| owner.part(field))
}

fn explained(response: Response, field: &Field<'_>) -> Response {
    match field.key {
        Some(key) => response.on_hover_text(key.help),
        None => response,
    }
}

impl<'a> Lines<'_, '_, 'a> {
    /// A box for a number, dice or text, which shows `hint` while it is empty.
    pub fn boxed(&mut self, ui: &mut Ui, field: Option<Field<'a>>, width: f32, hint: &'static str) {
        let Some(field) = field.filter(|field| !self.stat_read(ui, field)) else { return };
        self.begin(&field);
        keep_together(ui, width.min(2.0 * DICE));
        self.form.control(ui, &Field { hint: Some(hint), ..field }, width);
    }

    pub fn tick(&mut self, ui: &mut Ui, field: Option<Field<'a>>) {
        if let Some(field) = field {
            self.begin(&field);
            keep_together(ui, 84.0);
            self.form.control(ui, &field, 0.0);
        }
    }

    /// The box of a value that is a number, dice or both. One that is more than that is left to the generic form.
    pub fn amount(&mut self, ui: &mut Ui, amount: &Field<'a>) {
        let Some(whole) = WholeAmount::of(amount) else { return word(ui, "the amount below") };
        self.begin(amount);
        keep_together(ui, amount::WIDTH);
        whole.show(self.form, ui, amount);
    }

    /// The box for the dice and the number among an object's keys. Returns false if one box cannot show them.
    pub fn amount_in(&mut self, ui: &mut Ui, object: &Field<'a>, name: &str) -> bool {
        let Some(among) = AmountAmongKeys::of(object) else { return false };
        let mut wants_focus = false;
        for part in among.parts() {
            self.begin(&object.part(part));
            wants_focus |= self.form.wants_focus;
        }
        self.form.wants_focus = wants_focus;
        keep_together(ui, amount::WIDTH);
        among.show(self.form, ui, &format!("{} {name}", object.name));
        true
    }

    /// A number in the ruleset's unit of distance.
    pub fn distance(&mut self, ui: &mut Ui, field: Option<Field<'a>>) {
        self.boxed(ui, field, NUMBER, "–");
        word(ui, self.form.cx.ruleset().at("combat/distance/label").str().unwrap_or_default());
    }

    /// Draws a value that is read from one of the item's stats. Returns false for any other.
    fn stat_read(&mut self, ui: &mut Ui, field: &Field<'a>) -> bool {
        if !field.resolved().is(roles::STAT_READ) {
            return false;
        }
        if let Some(stat) = named(field, "stat", &field.name) {
            keep_together(ui, 110.0);
            word(ui, "its");
            self.controls.push(field.clone());
            self.pick(ui, Some(stat), "");
            let value = self.item.own_value(field.node);
            if value.num().is_some() {
                word(ui, &format!("({})", value.raw()));
            } else if let Some(text) = value.str().filter(|_| field.resolved().is(roles::READS_DICE)) {
                word(ui, &format!("({text})"));
            }
        }
        true
    }

    /// A dropdown for a declared thing or a fixed choice. `none` is what it says while an optional one is not set.
    pub fn pick(&mut self, ui: &mut Ui, field: Option<Field<'a>>, none: &str) {
        let Some(field) = field.filter(|field| !self.stat_read(ui, field)) else { return };
        let none = field.key.filter(|key| key.need == Need::Optional).map(|_| none.to_owned());
        match &field.resolved().ty {
            Type::Text(TextRule { names: Some(naming), .. }) => {
                let button = self.name_button(ui, &field, naming, field.node.str(), none.as_deref());
                self.form.pick_one_name(&button, &field, naming, none);
            }
            Type::Choice(choices) => {
                let value = field.node.present().map(|node| node.to_value());
                let label =
                    choices.iter().find(|(choice, _)| Some(choice) == value.as_ref()).map(|(_, label)| label.clone());
                let text = label.or(value.map(|value| value.to_string())).map(RichText::new);
                let button = self.button(ui, &field, text, none.as_deref());
                let options = || {
                    let all = choices.iter().map(|(value, label)| Choice::new(Some(value.clone()), label, ""));
                    none.iter().map(|none| Choice::new(None, none, "")).chain(all).collect()
                };
                match pick_value(&button, options) {
                    Some(Some(value)) => self.form.set(&field, value),
                    Some(None) => self.change(&field, vec![Change::Remove(field.address.clone())]),
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn change(&mut self, field: &Field<'_>, changes: Vec<Change>) {
        self.form.cx.edit(format!("Change {}", in_sentence(&field.name)), changes);
    }

    fn button(&mut self, ui: &mut Ui, field: &Field<'a>, text: Option<RichText>, none: Option<&str>) -> Response {
        self.begin(field);
        let text = text.unwrap_or_else(|| RichText::new(none.unwrap_or("Choose…")).weak());
        let button = dropdown(ui, &field.name, text, "", 0.0);
        self.form.claim_picker(&button, field.node.str() == Some(""));
        explained(button, field)
    }

    fn name_button(
        &mut self,
        ui: &mut Ui,
        field: &Field<'a>,
        naming: &Naming,
        name: Option<&str>,
        none: Option<&str>,
    ) -> Response {
        let text = name.filter(|name| !name.is_empty()).map(|name| match self.form.find(naming, name) {
            Some(found) if naming.kinds[0] == &id_kinds::RARITY => {
                let rank = self.form.cx.report.names.position(&id_kinds::RARITY, name).filter(|rank| *rank > 0);
                RichText::new(found.label).color(rank.map_or(tokens(ui).text, |rank| tokens(ui).rank(rank)))
            }
            Some(found) => RichText::new(found.label),
            None if self.form.cx.report.under(&field.address).is_empty() => RichText::new(name),
            None => RichText::new(name).color(tokens(ui).error),
        });
        self.button(ui, field, text, none)
    }

    /// A list of names that mostly has one: a dropdown, or chips once it has more.
    pub fn pick_few(&mut self, ui: &mut Ui, field: Option<Field<'a>>, none: &str) {
        let Some(field) = field.filter(|field| !self.stat_read(ui, field)) else { return };
        let Type::List { item, .. } = &field.resolved().ty else { return };
        match &item.ty {
            Type::Text(TextRule { names: Some(naming), .. }) if field.node.len() <= 1 && has_only_words(&field) => {
                let put = |list, name: &str| {
                    if name.is_empty() { Change::Remove(list) } else { Change::Set(list, json!([name])) }
                };
                let place = self.form.place(&field, put);
                let button = self.name_button(ui, &field, naming, field.node.nth(0).str(), Some(none));
                self.form.pick_name(&button, &field, naming, Some(none.to_owned()), &[], place);
            }
            _ => self.chips(ui, Some(field)),
        }
    }

    pub fn chips(&mut self, ui: &mut Ui, field: Option<Field<'a>>) {
        let Some(field) = field.filter(has_only_words) else { return };
        let Type::List { item, .. } = &field.resolved().ty else { return };
        let word = item.resolve(field.node.absent());
        self.begin(&field);
        self.form.chips(ui, &field, word, &self.form.members(&field, word));
    }

    /// A line of chips for a list that is set.
    pub fn chip_line(&mut self, ui: &mut Ui, lead: &str, field: Option<Field<'a>>) {
        if let Some(field) = field.filter(|field| field.node.exists() && has_only_words(field)) {
            self.line_of(ui, lead, &field, |lines, ui| lines.chips(ui, Some(field.clone())));
        }
    }

    /// What a use mainly does. Its aim turns with that, unless the author chose an unusual one.
    pub fn kind_of_use(&mut self, ui: &mut Ui, usage: &Field<'a>) {
        let Some(kind) = at(usage, "kind") else { return };
        self.begin(&kind);
        let Some(picked) = self.form.pick_choice(ui, &kind) else { return };
        let aims_at_enemy = |kind: Option<&str>| usual_target(kind.unwrap_or_default()) == "enemy";
        let was_usual = match usage.node.get("targets").str() {
            Some("any") => false,
            aim => (aim == Some("enemy")) == aims_at_enemy(kind.node.str()),
        };
        let turns = was_usual && aims_at_enemy(picked.as_str()) != aims_at_enemy(kind.node.str());
        let aim = Change::set(usage.address.child("targets"), usual_target(picked.as_str().unwrap_or_default()));
        self.change(
            &kind,
            [Change::Set(kind.address.clone(), picked)].into_iter().chain(turns.then_some(aim)).collect(),
        );
    }

    /// A value that is one of a few words, or else an object, which the caller draws. `object` is what that is called.
    pub fn word_or_object(&mut self, ui: &mut Ui, field: &Field<'a>, object: &str) {
        let Type::Either(alternatives) = &field.shape.ty else { return };
        let options: Vec<(Value, &str)> = alternatives
            .iter()
            .flat_map(|(_, shape)| match &shape.ty {
                Type::Choice(choices) => choices.iter().map(|(value, label)| (value.clone(), label.as_str())).collect(),
                _ => vec![(shape.blank(&self.form.cx.report.names), object)],
            })
            .collect();
        let is_current =
            |value: &Value| if value.is_object() { field.node.is_object() } else { value.as_str() == field.node.str() };
        let current = options.iter().find(|(value, _)| is_current(value)).map(|(_, label)| RichText::new(*label));
        let button = if field.node.is_object() {
            explained(dropdown(ui, &field.name, object, "", 0.0), field)
        } else {
            self.button(ui, field, current, None)
        };
        let choices = || options.iter().map(|(value, label)| Choice::new(value.clone(), *label, "")).collect();
        if let Some(value) = pick_value(&button, choices)
            && !is_current(&value)
        {
            self.form.set(field, value);
        }
    }

    /// A value of the character's sheet. One with parts of its own is left to the generic form.
    pub fn sheet_value(&mut self, ui: &mut Ui, field: Option<Field<'a>>) {
        let is_plain = |field: &Field<'_>| {
            field.node.len() == 1 && field.node.members().all(|(key, value)| key != "liveTrack" && !value.is_object())
        };
        let is_typed_in = |field: &Field<'_>| ui.memory(|memory| memory.has_focus(self.form.id_of(field)));
        match field.filter(|field| is_plain(field) || is_typed_in(field)) {
            Some(field) => {
                self.begin(&field);
                keep_together(ui, FORMULA + 40.0);
                reference::control(self.form, ui, &field, FORMULA);
            }
            None => word(ui, "the value below"),
        }
    }

    /// What a check is rolled with: a skill, an ability or a value of the sheet.
    pub fn check(&mut self, ui: &mut Ui, field: Option<Field<'a>>) {
        const VALUE: &str = "A sheet value";
        let kinds = [("skill", &id_kinds::SKILL, "Skill"), ("ability", &id_kinds::ABILITY, "Ability")];
        let Some(field) = field.filter(|field| field.node.len() == 1) else { return word(ui, "the check below") };
        let ruleset = self.form.cx.ruleset();
        let current = kinds.iter().find_map(|(key, kind, _)| Some(ruleset.label(kind, field.node.get(key).str()?)));
        let button = match current {
            Some(label) => {
                self.button(ui, &field, Some(label).filter(|label| !label.is_empty()).map(RichText::new), None)
            }
            None if field.node.has("value") => dropdown(ui, &field.name, VALUE, "", 0.0),
            None => return word(ui, "the check below"),
        };
        if current.is_none() {
            self.sheet_value(ui, part(&field, "value"));
        }
        let cx = &*self.form.cx;
        let choices = || {
            let declared = kinds.iter().flat_map(|(key, kind, sort)| {
                cx.report
                    .names
                    .all(kind)
                    .iter()
                    .map(|thing| Choice::new(json!({ *key: thing.id }), &thing.label, *sort))
            });
            let value = field
                .get("value")
                .filter(|value| !value.node.exists())
                .map(|value| json!({ "value": fresh(cx, &value) }));
            declared.chain(value.map(|value| Choice::new(value, VALUE, ""))).collect()
        };
        if let Some(value) = pick_value(&button, choices) {
            self.form.set(&field, value);
        }
    }

    /// What a use takes of a turn: one of the budgets, or nothing.
    pub fn budget_or_free(&mut self, ui: &mut Ui, usage: &Field<'a>) {
        const FREE: &str = "No action";
        let Some((budget, free)) = at(usage, "budget").zip(at(usage, "free")) else { return };
        let Type::Text(TextRule { names: Some(naming), .. }) = &budget.shape.ty else { return };
        let is_free = free.node.is_true();
        let stands_for = if is_free && !budget.node.exists() { (&free, &budget) } else { (&budget, &free) };
        let shown = Field { name: budget.name.clone(), ..stands_for.0.clone() };
        let has_fights = self.form.cx.ruleset().at("combat").exists();
        let none = (is_free || !has_fights).then_some(FREE);
        let button = self.name_button(ui, &shown, naming, budget.node.str(), none);
        self.begin(stands_for.1);
        self.form.claim(&button);
        let (budget_at, free_at): (Address, Address) = (budget.address.clone(), free.address.clone());
        let make_free = with_parents(self.form.cx, Change::set(free_at.clone(), true));
        let place = move |name: &str| match name {
            "" => make_free.iter().cloned().chain([Change::Remove(budget_at.clone())]).collect(),
            name => vec![Change::set(budget_at.clone(), name), Change::Remove(free_at.clone())],
        };
        self.form.pick_name(&button, &budget, naming, Some(FREE.to_owned()), &[], Rc::new(place));
    }
}

fn has_only_words(list: &Field<'_>) -> bool {
    list.node.items().all(|member| member.str().is_some())
}
