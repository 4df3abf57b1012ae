//! The questions of a plan, each on a line with its answer.

use egui::{Align, DragValue, Label, Layout, RichText, Ui, vec2};

use crate::{
    spreadsheet::{Answer, Answers, Question, Topic},
    text::{
        number::{self, Decimal},
        words::{capitalised, counted, numeral, plural},
    },
    ui::kit::{
        theme::{GAP, ROW, tokens},
        widgets::{Choice, Picked, caption, card, dropdown, pick_from, pick_one, wrapped},
    },
};

/// The width of an answer's dropdown.
const ANSWER: f32 = 250.0;
const ROWS: f32 = 62.0;
const OTHER_RATE: &str = "Another rate";

/// Those that concern a row, by topic. One that has no answer yet is a card.
pub fn show(ui: &mut Ui, questions: &[Question], answers: &mut Answers) {
    let mut shown: Vec<&Question> = questions.iter().filter(|question| is_shown(question)).collect();
    shown.sort_by_cached_key(|question| (question.topic, question.word.to_lowercase()));
    let mut group = None;
    for question in shown {
        // The plan for the latest answer may still be in the making.
        let current = answers.given(question.topic, &question.word).or(question.answer.as_ref()).cloned();
        let own_group = group_of(question.topic);
        if group.replace(own_group.clone()) != Some(own_group.clone()) {
            own_group.iter().for_each(|title| caption(ui, title, |_| {}));
        }
        let answer = ui.push_id((question.topic, &question.word), |ui| match current {
            None if own_group.is_none() => open_card(ui, question),
            _ => line(ui, question, current.as_ref()),
        });
        if let Some(answer) = answer.inner {
            answers.give(question.topic, &question.word, answer);
            ui.request_repaint();
        }
    }
}

/// A coin may be needed only for change, and the decimal mark counts no rows.
pub fn is_shown(question: &Question) -> bool {
    question.rows > 0 || matches!(question.topic, Topic::Coin | Topic::Decimal)
}

fn group_of(topic: Topic) -> Option<String> {
    match topic {
        Topic::Coin => Some("Coins".to_owned()),
        Topic::Word(noun) => Some(capitalised(&plural(noun))),
        _ => None,
    }
}

/// A question that has no likely answer, with a button for each.
fn open_card(ui: &mut Ui, question: &Question) -> Option<Answer> {
    card(ui, |ui| {
        let text = format!("{} ({})", question.subject, counted(question.rows, "row"));
        wrapped(ui, RichText::new(text).color(tokens(ui).warning));
        let buttons = ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let options = question.options.iter().cloned().chain(other_rate(question));
            let clicked: Vec<_> = options.filter(|(_, label)| ui.button(label).clicked()).collect();
            clicked.into_iter().next().map(|(answer, _)| answer)
        });
        buttons.inner
    })
}

fn line(ui: &mut Ui, question: &Question, current: Option<&Answer>) -> Option<Answer> {
    let is_word = group_of(question.topic).is_some();
    let picked = ui.horizontal(|ui| {
        let width = (ui.available_width() - ANSWER - ROWS - 2.0 * ui.spacing().item_spacing.x).max(60.0);
        let text = if is_word { &question.word } else { &question.subject };
        let colour = if current.is_none() { tokens(ui).warning } else { tokens(ui).strong };
        cell(ui, width, |ui| ui.add(Label::new(RichText::new(text).color(colour)).wrap()));
        cell(ui, ROWS, |ui| ui.weak(if question.rows > 0 { counted(question.rows, "row") } else { String::new() }));
        answer_picker(ui, question, current)
    });
    let worth = match current {
        Some(Answer::Worth(amount, id)) if question.topic == Topic::Coin || !is_offered(question, current) => {
            worth_editor(ui, question, *amount, id)
        }
        _ => None,
    };
    picked.inner.or(worth)
}

/// For a unit: a rate that the author then types.
fn other_rate(question: &Question) -> Option<(Answer, String)> {
    let (unit, _) = question.matches().next().filter(|_| question.takes_worth() && question.topic != Topic::Coin)?;
    Some((Answer::Worth(1.0, unit.to_owned()), OTHER_RATE.to_owned()))
}

fn is_offered(question: &Question, answer: Option<&Answer>) -> bool {
    answer.is_some_and(|answer| question.label_of(answer).is_some())
}

/// A part of a line, of a fixed width.
pub fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let sized = |ui: &mut Ui| {
        ui.set_min_size(vec2(width, ROW));
        contents(ui)
    };
    ui.allocate_ui_with_layout(vec2(width, ROW), Layout::left_to_right(Align::Center), sized).inner
}

fn answer_picker(ui: &mut Ui, question: &Question, current: Option<&Answer>) -> Option<Answer> {
    let first_worth = || question.options.iter().find(|(answer, _)| matches!(answer, Answer::Worth(..)));
    let is_word = group_of(question.topic).is_some();
    let face = match current {
        None => "Choose…".to_owned(),
        Some(answer) => match (answer, question.label_of(answer)) {
            (Answer::Same(_), Some(label)) if is_word => format!("Same as {label}"),
            (_, Some(label)) => label.to_owned(),
            (Answer::Same(typed), None) => typed.clone(),
            (_, None) if is_word => first_worth().map_or_else(String::new, |(_, label)| label.clone()),
            (_, None) => OTHER_RATE.to_owned(),
        },
    };
    let choices = || {
        let options = question.options.iter().cloned().chain(other_rate(question));
        options.map(|(answer, label)| Choice::new(answer, label, "")).collect()
    };
    let new = (question.topic == Topic::NoCategory).then_some("A new category");
    match pick_from(&dropdown(ui, &question.subject, face, "", ANSWER), new, choices)? {
        Picked::Value(answer) => Some(answer),
        Picked::New(name) => (!name.is_empty()).then_some(Answer::Same(name)),
    }
}

/// `1 gp = [10] [silver]`, under the answer.
fn worth_editor(ui: &mut Ui, question: &Question, mut amount: f64, id: &str) -> Option<Answer> {
    let line = ui.horizontal(|ui| {
        ui.add_space((ui.available_width() - ANSWER + GAP).max(0.0));
        ui.weak(if question.topic == Topic::NoUnit { "1 =".to_owned() } else { format!("1 {} =", question.word) });
        let field = DragValue::new(&mut amount)
            .range(1e-6..=1e6)
            .speed(0.0)
            .update_while_editing(false)
            .custom_formatter(|amount, _| numeral((amount * 1e6).round() / 1e6))
            .custom_parser(|text| number::read_with_fractions(text, Some(Decimal::Point)).ok());
        let is_changed = ui.add(field).accessible_name(format!("Worth of {}", question.word)).changed();
        let other = if question.topic == Topic::Coin {
            let label = question.matches().find(|(own, _)| *own == id).map_or(id, |(_, label)| label);
            let choices = || question.matches().map(|(id, label)| Choice::new(id.to_owned(), label, "")).collect();
            pick_one(ui, &format!("Coin that {} is counted in", question.word), label, choices)
        } else {
            ui.weak(id);
            None
        };
        (is_changed || other.is_some()).then(|| Answer::Worth(amount, other.unwrap_or_else(|| id.to_owned())))
    });
    line.inner
}
