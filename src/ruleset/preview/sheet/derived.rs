//! The formulas of derived values.

use super::{Sheet, rounded};
use crate::{document::Node, ruleset::schema::paths, text::words::joined};

impl Sheet<'_> {
    pub(super) fn formula(&self, formula: Node<'_>) -> f64 {
        let (of, from, table) = (formula.get("of"), formula.get("from"), formula.get("table"));
        let inputs = of.items().map(|input| self.value(input));
        let looked_up = |row: Option<Node<'_>>| row.and_then(Node::num).or(formula.get("default").num());
        let result = match formula.get("op").str().unwrap_or_default() {
            "sum" => Some(inputs.sum()),
            "multiply" => inputs.reduce(|a, b| a * b),
            "min" => inputs.reduce(f64::min),
            "max" => inputs.reduce(f64::max),
            "scale" => formula.get("multiplier").num().map(|by| rounded(self.value(of) * by, formula.get("round"))),
            "stepTable" => Some(step(table, self.value(from))),
            "enumTable" => looked_up(self.word_in(from).map(|value| table.get(&value))),
            "wordsTable" => looked_up(self.word_in(from).and_then(|text| first_phrase(table, &text))),
            _ => None,
        };
        result.unwrap_or(0.0)
    }

    /// The text of a `{field}`, or of a `{liveState}` when there is live state.
    fn word_in(&self, from: Node<'_>) -> Option<String> {
        let value = match from.get("liveState").str() {
            Some(id) => self.fixed.as_ref().map(|_| self.state(self.ruleset.at(paths::STATES).by_id(id)))?,
            None => self.field(from.get("field").str()?),
        };
        value.as_str().map(str::to_owned)
    }
}

/// The references that a derived value reads, whatever its `op`. Some are absent, or no reference.
pub fn inputs_of(derived: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    derived.get("of").items().chain([derived.get("of"), derived.get("from")])
}

/// The value at the highest threshold that the input reaches, or the first value.
pub(super) fn step(table: Node<'_>, input: f64) -> f64 {
    let reached = table.items().take_while(|row| row.nth(0).num().is_some_and(|threshold| threshold <= input));
    reached.last().unwrap_or(table.nth(0)).nth(1).num().unwrap_or(0.0)
}

/// The number of the first phrase found in a text. As in JavaScript, keys that are whole numbers are tried first.
fn first_phrase<'a>(table: Node<'a>, text: &str) -> Option<Node<'a>> {
    let plain = |text: &str| joined(text.to_lowercase().split_whitespace(), " ");
    let text = plain(text);
    let is_found = |phrase: &str| {
        let stands_alone = |at: usize| {
            let after = text[at..].strip_prefix(phrase);
            !text[..at].ends_with(char::is_alphabetic)
                && after.is_some_and(|after| !after.starts_with(char::is_alphabetic))
        };
        !phrase.is_empty() && text.char_indices().any(|(at, _)| stands_alone(at))
    };
    let rank = |key: &str| key.parse::<u32>().ok().filter(|index| index.to_string() == key).unwrap_or(u32::MAX);
    table
        .members()
        .filter(|(phrase, _)| is_found(&plain(phrase)))
        .min_by_key(|(key, _)| rank(key))
        .map(|(_, number)| number)
}
