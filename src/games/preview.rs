//! What any game's preview is made of. A preview is a pure function of the document and the author's answers.

use std::collections::BTreeMap;

use crate::odds::rounded;

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(String),
    Note(String),
    Table(Table),
    Chart(Chart),
    /// Text as the game shows it, on the game's dark background.
    Lines(Vec<Vec<Span>>),
    /// Something that the blocks after it depend on.
    Input(Input),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub x: &'static str,
    pub y: &'static str,
    pub series: Vec<(&'static str, Vec<[f64; 2]>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub rgb: [u8; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// What its answer is kept under in [`Answers`].
    pub key: String,
    pub label: String,
    pub control: Control,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Switch(bool),
    Number { value: f64, min: f64, max: f64, whole: bool },
    Choice { options: Vec<String>, chosen: usize },
}

/// What the author has set, by the key of each input. A switch is 0 or 1, and a choice is an index.
pub type Answers = BTreeMap<String, f64>;

/// A preview being built.
pub struct Preview<'a> {
    answers: &'a Answers,
    pub blocks: Vec<Block>,
}

impl<'a> Preview<'a> {
    pub fn new(answers: &'a Answers) -> Self {
        Self { answers, blocks: Vec::new() }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    /// Adds a table, unless it has no rows.
    pub fn table<const N: usize>(&mut self, columns: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
        let rows: Vec<Vec<String>> = rows.into_iter().map(Vec::from).collect();
        if !rows.is_empty() {
            self.blocks.push(Block::Table(Table { columns: columns.map(str::to_owned).into(), rows }));
        }
    }

    fn ask(&mut self, key: &str, label: &str, control: Control) {
        self.blocks.push(Block::Input(Input { key: key.to_owned(), label: label.to_owned(), control }));
    }

    /// Off at first.
    pub fn switch(&mut self, key: &str, label: &str) -> bool {
        let on = self.answers.get(key).is_some_and(|answer| *answer != 0.0);
        self.ask(key, label, Control::Switch(on));
        on
    }

    pub fn number(&mut self, key: &str, label: &str, start: f64, min: f64, max: f64) -> f64 {
        let value = self.answers.get(key).unwrap_or(&start).min(max).max(min);
        self.ask(key, label, Control::Number { value, min, max, whole: false });
        value
    }

    pub fn whole(&mut self, key: &str, label: &str, start: i64, min: i64, max: i64) -> i64 {
        let value = self.answers.get(key).map_or(start, |answer| *answer as i64).min(max).max(min);
        self.ask(key, label, Control::Number { value: value as f64, min: min as f64, max: max as f64, whole: true });
        value
    }

    /// The index of the option chosen; the first at first.
    pub fn choice<T: ToString>(&mut self, key: &str, label: &str, options: impl IntoIterator<Item = T>) -> usize {
        let options: Vec<String> = options.into_iter().map(|option| option.to_string()).collect();
        let chosen = self.answers.get(key).map(|answer| *answer as usize).filter(|at| *at < options.len());
        self.ask(key, label, Control::Choice { options, chosen: chosen.unwrap_or(0) });
        chosen.unwrap_or(0)
    }
}

/// A number for a table: `0.0417`, `65.36`, `1,720,084`.
pub fn figure(value: f64) -> String {
    if !value.is_finite() {
        return "never".to_owned();
    }
    let text = (if value.abs() < 1.0 { rounded(value, 3) } else { (value * 100.0).round() / 100.0 } + 0.0).to_string();
    let (start, point) = (usize::from(text.starts_with('-')), text.find('.').unwrap_or(text.len()));
    let needs_comma = |at: usize| at > start && at < point && (point - at).is_multiple_of(3);
    text.char_indices().flat_map(|(at, c)| needs_comma(at).then_some(',').into_iter().chain([c])).collect()
}
