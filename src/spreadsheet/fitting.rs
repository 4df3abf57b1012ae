//! A cell that its column takes only after a change: a number in another unit or past a stat's limits, or long text.

use serde_json::Value;

use super::{
    Answer, Cell, Column, Question, Topic,
    codec::Codec,
    lexicon::{self, Dimension},
    phrases::Quantity,
    reading::Reading,
    words::MOST_QUESTIONS,
};
use crate::{
    document,
    shape::{Number, TextRule},
    text::{
        number,
        words::{numeral, quoted, shortened},
    },
};

/// Text with a lower limit than this is a name, which cannot be cut.
const SHORTEST_PROSE: usize = 121;

/// The size of a square in the games that count in each unit.
const SQUARES: [(&str, f64); 2] = [("ft", 5.0), ("m", 1.5)];

/// What a column's numbers are measured in.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Measure {
    pub unit: String,
    /// For a distance: the size of a square of the board.
    pub square: Option<f64>,
}

impl Column {
    /// The value of a cell. `None` stands for a key that is left out.
    pub(super) fn read(&self, cell: &Cell, reading: &mut Reading) -> Result<Option<Value>, String> {
        match (&self.codec, self.amount(cell, reading)?) {
            (Codec::Number(rule), Some(amount)) if self.is_stat() && !rule.allows(amount) => {
                self.past_limits(*rule, amount, reading)
            }
            (_, Some(amount)) => self.codec.read(&Cell::Number(amount), reading),
            (Codec::Text(rule), None) if rule.max >= SHORTEST_PROSE && cell.text().chars().count() > rule.max => {
                let short = self.cut(rule, &cell.text(), reading);
                self.codec.read(short.as_ref().unwrap_or(cell), reading)
            }
            _ => self.codec.read(cell, reading),
        }
    }

    /// The number in a cell of a column of numbers, in the column's unit.
    fn amount(&self, cell: &Cell, reading: &mut Reading) -> Result<Option<f64>, String> {
        if !self.codec.takes_number() {
            return Ok(None);
        }
        let (amount, unit) = match cell {
            Cell::Number(amount) => (*amount, String::new()),
            Cell::Formatted(amount, unit) => (*amount, unit.clone()),
            _ => match Quantity::read(&cell.text()) {
                Some(Quantity { digits, unit }) => (number::read_with_fractions(&digits, reading.decimal)?, unit),
                None => return Ok(None),
            },
        };
        match &self.measure {
            _ if unit.is_empty() || lexicon::is_same_unit(&unit, &self.title) => Ok(Some(amount)),
            Some(measure) if lexicon::is_same_unit(&unit, &measure.unit) => Ok(Some(amount)),
            Some(measure) if reading.questions.list.len() < MOST_QUESTIONS => {
                self.converted(amount, &unit, measure, reading).map(Some)
            }
            _ => Ok(matches!(cell, Cell::Formatted(..)).then_some(amount)),
        }
    }

    fn converted(&self, amount: f64, unit: &str, measure: &Measure, reading: &mut Reading) -> Result<f64, String> {
        let unit = lexicon::unit_symbol(unit);
        let what = if measure.square.is_some() { "Distances" } else { &self.title };
        // Two stats may count in different units, and each then has a question of its own.
        let other = reading.questions.position(Topic::Unit, unit).map(|position| &reading.questions.list[position]);
        let is_taken = other.is_some_and(|other| other.matches().all(|(id, _)| id != measure.unit));
        let word = if is_taken { format!("{unit} of {what}") } else { unit.to_owned() };
        let question = || {
            let subject = format!("{what} in {unit}, where the ruleset counts in {}", measure.unit);
            let same = format!("Keep the numbers: 1 {unit} = 1 {}", measure.unit);
            with_conversions(Question::new(Topic::Unit, &word, subject), unit, measure, ["By squares", "Convert"])
                .option(Answer::Same(measure.unit.clone()), same)
                .or_refuse()
        };
        match reading.questions.ask(Topic::Unit, &word, question) {
            Some(Answer::Worth(factor, _)) => Ok(rounded_product(amount, factor)),
            Some(_) => Ok(amount),
            None => Err(format!("This is in {unit}, and the ruleset counts in {}", measure.unit)),
        }
    }

    fn past_limits(&self, rule: Number, amount: f64, reading: &mut Reading) -> Result<Option<Value>, String> {
        let refusal = || rule.refusal(amount);
        // Nothing may weigh less than nothing.
        if (amount < 0.0 && self.measure.is_some()) || amount.abs() > 1e12 {
            return Err(refusal());
        }
        let question = || {
            Question::new(Topic::Limits, &self.title, format!("{} takes only {}", self.title, rule.described()))
                .option(Answer::Yes, "Widen its limits to fit the list")
                .option(Answer::Drop, "Leave these numbers out")
                .or_refuse()
                .suggesting(Answer::Yes)
                .declaring(Answer::Yes)
        };
        match reading.questions.ask(Topic::Limits, &self.title, question).ok_or_else(refusal)? {
            Answer::Drop => {
                let question = reading.questions.position(Topic::Limits, &self.title);
                reading.losses.push((format!("{} is outside the limits, and is left out", numeral(amount)), question));
                Ok(None)
            }
            _ => {
                let (min, max) = (rule.min.min(amount.floor()), rule.max.max(amount.ceil()));
                let wanted = Number { min, max, whole: rule.whole && amount.fract() == 0.0, ..rule };
                reading.needs.widen(self.own_id(), wanted);
                Ok(Some(document::number(amount)))
            }
        }
    }

    fn cut(&self, rule: &TextRule, text: &str, reading: &mut Reading) -> Option<Cell> {
        let question = || {
            Question::new(Topic::LongText, "", "Text that is longer than the Engine allows")
                .option(Answer::Yes, "Cut it at a sentence or a word")
                .or_refuse()
                .suggesting(Answer::Yes)
        };
        reading.questions.ask(Topic::LongText, "", question)?;
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let short = shortened(&line, rule.max);
        if let Some(rest) = line.get(short.trim_end_matches('…').len()..).filter(|_| short != line) {
            let message =
                format!("The last {} characters are cut, from {}", rest.chars().count(), quoted(rest.trim_start()));
            reading.losses.push((message, reading.questions.position(Topic::LongText, "")));
        }
        Some(Cell::Text(short))
    }
}

/// The question for bare numbers, which most lists give in feet and pounds. `example` is one of them.
pub(super) fn no_unit_question(dimension: Dimension, example: &str, measure: &Measure) -> Question {
    let (things, usual, ways) = match dimension {
        Dimension::Distance => ("Distances", "ft", ["Feet, by squares", "Feet, exactly"]),
        Dimension::Weight => ("Weights", "lb", ["Pounds"; 2]),
    };
    let subject = format!("{things} without a unit, such as {example}. The ruleset counts in {}", measure.unit);
    let same = Answer::Same(measure.unit.clone());
    with_conversions(Question::new(Topic::NoUnit, dimension.word(), subject), usual, measure, ways)
        .option(same.clone(), format!("They are in {}", measure.unit))
        .or_refuse()
        .assuming(same)
}

/// Offers each way of turning a unit into the ruleset's.
fn with_conversions(
    mut question: Question,
    unit: &str,
    measure: &Measure,
    [by_squares, exactly]: [&str; 2],
) -> Question {
    let (from, to, own) = (lexicon::unit(unit), lexicon::unit(&measure.unit), &measure.unit);
    let square = SQUARES.iter().find(|(symbol, _)| *symbol == unit).map(|(_, size)| *size);
    if let Some((theirs, ours)) = square.zip(measure.square) {
        let label = format!("{by_squares}: {} {unit} = {} {own}", numeral(theirs), numeral(ours));
        question = question.option(Answer::Worth(ours / theirs, own.clone()), label);
    }
    let is_alike = |dimension| to.is_some_and(|to| to.dimension == dimension);
    if let Some((from, to)) = from.filter(|from| is_alike(from.dimension)).zip(to) {
        let factor = from.size / to.size;
        let label = format!("{exactly}: 1 {unit} = {} {own}", numeral((factor * 1e4).round() / 1e4));
        let answer = Answer::Worth(factor, own.clone());
        if question.label_of(&answer).is_none() {
            question = question.option(answer, label);
        }
    }
    question
}

/// To two decimals, or to as many as keep a small amount from becoming nothing.
pub(super) fn rounded_product(amount: f64, factor: f64) -> f64 {
    let exact = amount * factor;
    let places = if exact.abs() < 0.1 { 1e4 } else { 1e2 };
    (exact * places).round() / places
}
