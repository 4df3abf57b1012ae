//! A stat for a column that the ruleset has none for, fitted to the values in it.

use serde_json::{Value, json};

use super::{Source, header::split_unit};
use crate::{
    document::number,
    ruleset::{edit::declare, model::Ruleset, schema::id_kinds::STAT},
    shape::{Draft, Refusal},
    spreadsheet::{
        Cell, Columns,
        codec::read_switch,
        lexicon,
        phrases::{self, Quantity},
    },
    text::{
        number::{self, Decimal},
        words::{capitalised, quoted, split_camel_case},
    },
};

const LONGEST_TEXT: usize = 500;

/// A heading as a label: `strMinimum` and `str_minimum` give `Str minimum`.
pub(super) fn label_of_heading(heading: &str) -> String {
    let words = split_camel_case(heading).replace(['_', '.', '[', ']', '{', '}'], " ");
    let is_name = heading.contains(' ');
    let word = |word: &str| {
        if is_name || word.chars().all(char::is_uppercase) { word.to_owned() } else { word.to_lowercase() }
    };
    capitalised(&words.split_whitespace().map(word).collect::<Vec<_>>().join(" "))
}

/// The known unit that most of these cells are in.
pub(super) fn commonest_unit<'c>(cells: impl Iterator<Item = &'c Cell>) -> Option<&'static str> {
    let units: Vec<_> = cells.filter_map(|cell| lexicon::unit(&Quantity::read(&cell.text())?.unit)).collect();
    let count = |unit: &lexicon::Unit| units.iter().filter(|own| **own == unit).count();
    lexicon::UNITS.iter().rev().filter(|unit| count(unit) > 0).max_by_key(|unit| count(unit)).map(|unit| unit.symbol)
}

/// Declares the stat, and gives its id and a sentence about it.
pub(super) fn declare_stat(
    draft: &mut Draft,
    source: &Source,
    cells: &[&Cell],
    decimal: Option<Decimal>,
    columns: &Columns,
) -> Result<(String, String), Refusal> {
    // Alone, `lb` heads weights, and any other unit or coin is the stat's name.
    let is_name = |unit: &str| unit.eq_ignore_ascii_case(source.heading.trim()) && !lexicon::is_weight(unit);
    let parts = split_unit(&source.heading, false, columns).filter(|(_, unit)| !is_name(unit));
    let name = parts.map_or(source.heading.clone(), |(name, _)| name);
    let in_header = source.unit.as_deref().filter(|unit| !is_name(unit)).map(lexicon::unit_symbol);
    let unit = in_header.or_else(|| commonest_unit(cells.iter().copied()));
    let is_weight = lexicon::WEIGHT_HEADER.has(&name) || (name.is_empty() && unit.is_some());
    let name = match label_of_heading(&name) {
        name if !name.is_empty() => name,
        _ => if is_weight { "Weight" } else { "Stat" }.to_owned(),
    };
    let keys = keys_for(cells, is_weight, unit, decimal);
    let label = match unit.filter(|_| keys["type"] == "number") {
        Some(unit) => format!("{name} ({unit})"),
        None => name.clone(),
    };
    let list = Ruleset::new(draft.document()).list_address(&STAT);
    let stem = if is_weight && !name.is_ascii() { "weight" } else { &name };
    let (id, label) = (draft.free_id(&list, stem, None), draft.free_label(&list, &label));
    declare::append(draft, &list, &id, &label, keys)?;
    let sentence = format!("Declare the stat {} as {id}", quoted(&label));
    Ok((id, sentence))
}

/// Text takes anything, so a column is given another type only if that loses nothing. A weight is always a number.
fn keys_for(cells: &[&Cell], is_weight: bool, unit: Option<&str>, decimal: Option<Decimal>) -> Value {
    let texts: Vec<String> =
        cells.iter().map(|cell| cell.exact_text()).filter(|text| !lexicon::is_nothing(text)).collect();
    let number_in = |text: &String| {
        let quantity = Quantity::read(text)?;
        let fits =
            is_weight || quantity.unit.is_empty() || unit.is_some_and(|it| lexicon::is_same_unit(it, &quantity.unit));
        number::read_with_fractions(&quantity.digits, decimal.or(Some(Decimal::Point))).ok().filter(|_| fits)
    };
    let numbers: Vec<f64> = texts.iter().filter_map(number_in).collect();
    if is_weight || numbers.len() == texts.len() {
        let (least, most) =
            numbers.iter().fold((0.0, 1.0), |(least, most), number| (number.min(least), number.max(most)));
        let min = if least < 0.0 && !is_weight { -round_above(-least) } else { 0.0 };
        let mut keys = json!({ "type": "number", "min": number(min), "max": number(round_above(most)) });
        if is_weight || numbers.iter().any(|number| number.fract() != 0.0) {
            keys["integer"] = false.into();
        }
        keys
    } else if texts.iter().all(|text| read_switch(text).is_ok()) {
        json!({ "type": "boolean" })
    } else if texts.iter().all(|text| phrases::dice(text).is_some()) {
        json!({ "type": "dice" })
    } else {
        let longest = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        json!({ "type": "text", "maxLength": longest.next_multiple_of(40).clamp(40, LONGEST_TEXT) })
    }
}

/// The next power of ten, which leaves room for the items to come.
fn round_above(number: f64) -> f64 {
    10f64.powf(number.log10().floor() + 1.0).min(1e12)
}
