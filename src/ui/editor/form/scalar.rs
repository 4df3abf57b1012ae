//! The control for one number, text, switch or choice.

use egui::{Key, Margin, Modifiers, Response, RichText, TextEdit, Ui};
use serde_json::Value;

use super::{Field, Form, Reading, focus::take_keeps_cursor, with_parents};
use crate::{
    document::{Change, number},
    shape::{Safety, Shape, TextRule, Type},
    text::{
        number::typed as typed_number,
        words::{numeral, quoted},
    },
    ui::{
        editor::cx::Cx,
        kit::{
            theme::GAP,
            widgets::{Choice, dropdown, left_by_enter, pick_value, text_box},
        },
    },
};

/// Text that may be longer than this gets a box that grows.
pub(super) const LONG_TEXT: usize = 130;

/// For "a number or dice", the rule of the text. One box takes both.
pub(super) fn number_or_text(shape: &Shape) -> Option<&TextRule> {
    let Type::Either(alternatives) = &shape.ty else { return None };
    match &alternatives[..] {
        [(_, Shape { ty: Type::Number(_), .. }), (_, Shape { ty: Type::Text(rule), .. })] if rule.names.is_none() => {
            Some(rule)
        }
        _ => None,
    }
}

/// The widest box for a number, dice or a price.
pub const SHORT_BOX: f32 = 110.0;

impl<'a> Form<'_, 'a> {
    /// A box is at most `width` wide. A finite width also means that the control shares its row.
    pub fn control(&mut self, ui: &mut Ui, field: &Field<'a>, width: f32) {
        if self.cx.format_ui.control(self, ui, field, width) {
            return;
        }
        match &field.resolved().ty {
            _ if number_or_text(field.shape).is_some() => self.number(ui, field, width, &[]),
            Type::Number(_) => self.number(ui, field, width.min(SHORT_BOX), &[]),
            _ if field.is_switch() => self.switch(ui, field, width),
            Type::Choice(_) => {
                if let Some(value) = self.pick_choice(ui, field) {
                    self.set(field, value);
                }
            }
            Type::Text(TextRule { names: Some(naming), .. }) => self.name(ui, field, naming, width),
            Type::Text(rule) if rule.declares.is_some() => self.id_box(ui, field, width),
            Type::Text(rule) => self.text(ui, field, rule, width),
            _ => self.source_link(ui, field),
        }
    }

    /// A checkbox. For a key that takes one value only, it is ticked while the key is set.
    fn switch(&mut self, ui: &mut Ui, field: &Field<'a>, width: f32) {
        let only = field.resolved().only_value();
        let default = field.key.and_then(|key| key.default.as_ref()?.as_bool());
        let value = field.node.bool();
        let mut is_on = only.map_or(value.or(default).unwrap_or(false), |only| only.as_bool() == value);
        let response = ui
            .add(egui::Checkbox::new(&mut is_on, if width.is_finite() { &field.label } else { "" }))
            .accessible_name(&field.name);
        self.claim(&response);
        if response.changed() {
            match only {
                Some(only) if is_on => self.set(field, only.clone()),
                Some(_) => self.remove(field),
                None => self.set(field, is_on),
            }
        }
    }

    pub fn pick_choice(&mut self, ui: &mut Ui, field: &Field<'a>) -> Option<Value> {
        let Type::Choice(choices) = &field.resolved().ty else { return None };
        let value = field.node.present().map(|node| node.to_value());
        // Where another letter case is no problem, it is the same choice.
        let is_same_word = |a: &Value, b: &Value| {
            a.as_str().zip(b.as_str()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
                && self.cx.report.at(&field.address).is_empty()
        };
        let label_of = |value: &Value| {
            choices
                .iter()
                .find(|(choice, _)| choice == value || is_same_word(choice, value))
                .map(|(_, label)| label.clone())
        };
        let text = match (&value, field.key.and_then(|key| key.default.as_ref())) {
            (Some(value), _) => RichText::new(label_of(value).unwrap_or_else(|| value.to_string())),
            (None, default) => RichText::new(default.and_then(label_of).unwrap_or_else(|| "Choose…".into())).weak(),
        };
        let button = dropdown(ui, &field.name, text, "", 84.0);
        self.claim(&button);
        let options = || choices.iter().map(|(value, label)| Choice::new(value.clone(), label, "")).collect();
        pick_value(&button, options)
    }

    fn text(&mut self, ui: &mut Ui, field: &Field<'a>, rule: &TextRule, width: f32) {
        let mut text = field.node.as_text().unwrap_or_default().to_owned();
        // An example helps only where the text must take a certain form, as dice must.
        let (id, example) =
            (self.id_of(field), rule.pattern.filter(|_| !rule.allows("a")).map_or("", |pattern| pattern.example));
        let edit = if rule.max > LONG_TEXT && width.is_infinite() {
            let edit = TextEdit::multiline(&mut text).desired_rows(1).margin(Margin::symmetric(GAP as i8, 4));
            if rule.pattern.is_some() { edit.return_key(None) } else { edit }
        } else {
            text_box(&mut text)
        };
        let hint = if width.is_finite() { field.label.to_lowercase() } else { example.to_owned() };
        let response = self.boxed(ui, field, edit.hint_text(field.hint.map_or(hint, str::to_owned)), width);
        if response.changed() {
            let mut changes = self.setting(field, text.as_str());
            changes.extend(self.id_following_label(field, &text));
            self.type_in(field, changes);
        } else if response.lost_focus() && text.is_empty() && field.removal.is_some() && field.is_optional() {
            self.cx.edit_in(id, "Remove empty text", super::removal(self.cx, &field.address));
        }
    }

    /// Adds a text box with the field's id and name. What is in it is selected when the field is revealed.
    pub(super) fn boxed(&mut self, ui: &mut Ui, field: &Field<'a>, edit: TextEdit<'_>, width: f32) -> Response {
        let (id, is_revealed) = (self.id_of(field), self.wants_focus);
        let output = edit.id(id).desired_width(width.min(ui.max_rect().width())).show(ui);
        let response = output.response.response.clone().accessible_name(&field.name);
        self.claim(&response);
        if response.has_focus() {
            self.note_focus(field);
        }
        // Enter ends an edit, but Tab should still go on from here.
        if left_by_enter(&response) {
            response.request_focus();
        }
        // A short value is typed over, and a longer text is edited where it was clicked.
        let is_clicked = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        let keeps_cursor = take_keeps_cursor(ui.ctx(), id) || (is_clicked && width > SHORT_BOX);
        if is_revealed || response.gained_focus() && !keeps_cursor {
            let mut state = output.state;
            state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
            state.store(ui.ctx(), id);
        }
        if width.is_finite() && field.name != field.label && !field.label.is_empty() {
            response.on_hover_text(&field.label)
        } else {
            response
        }
    }

    /// The box for a number. It also takes the word for any of the `named` ones.
    pub fn number(&mut self, ui: &mut Ui, field: &Field<'a>, width: f32, named: &[(&str, f64)]) {
        let (id, or_text) = (self.id_of(field), number_or_text(field.shape));
        let shown = field.node.str().map_or_else(|| field.node.raw().into_owned(), str::to_owned);
        let default = field.key.and_then(|key| key.default.as_ref()).map(Value::to_string);
        let hint = (field.hint.map(str::to_owned).or(default))
            .unwrap_or_else(|| if field.name == field.label { String::new() } else { field.label.to_lowercase() });
        let steps = if ui.memory(|memory| memory.has_focus(id)) { arrow_steps(ui) } else { 0.0 };
        let start = typed_number(&self.typed_text(field, &shown)).or(typed_number(&hint));
        let stepped = start.filter(|_| steps != 0.0).map(|start| numeral(((start + steps) * 1e9).round() / 1e9));
        let wanted = if or_text.is_some() { "a number or dice such as 2d6" } else { "a number" };
        let read = |cx: &Cx<'_>, text: &str| {
            let by_name = || named.iter().find(|(name, _)| name.to_lowercase() == text.to_lowercase()).map(|(_, n)| *n);
            let as_text = || or_text.and_then(|rule| tidied(rule, text)).map(Value::from);
            let value = typed_number(text).or_else(by_name).map(number).or_else(as_text);
            let value = value.ok_or_else(|| format!("{} is not {wanted}", quoted(text)))?;
            Ok(with_parents(cx, Change::Set(field.address.clone(), value)))
        };
        self.typed_box(ui, field, width, Reading { shown, hint, wanted, read: &read }, stepped);
    }
}

/// The text, or what it plainly means, as `1d6` for `D6`, if the rule allows that.
fn tidied(rule: &TextRule, text: &str) -> Option<String> {
    let repaired =
        || rule.pattern.and_then(|pattern| (pattern.repair)(text)).filter(|(_, safety)| *safety == Safety::Safe);
    if rule.allows(text) {
        Some(text.to_owned())
    } else {
        repaired().map(|(text, _)| text).filter(|text| rule.allows(text))
    }
}

/// Up and Down change a number by one, and by ten with Shift.
fn arrow_steps(ui: &Ui) -> f64 {
    let keys = [(Modifiers::SHIFT, 10.0), (Modifiers::NONE, 1.0)];
    let count = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) as f64;
    keys.into_iter()
        .map(|(modifiers, step)| step * (count(modifiers, Key::ArrowUp) - count(modifiers, Key::ArrowDown)))
        .sum()
}
