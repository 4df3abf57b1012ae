//! What a heading means, and how much a row looks like a header.

use super::{Target, contents::Sample};
use crate::{
    spreadsheet::{Cell, Column, Columns, Row, columns::SYNONYM_RANK, lexicon, phrases::split_remark},
    text::words::split_camel_case,
};

/// Whether a cell is a number, a price, dice, a category or a rarity.
fn is_value(cell: &Cell, columns: &Columns) -> bool {
    let text = cell.text();
    text.starts_with(char::is_numeric)
        || [columns.category, columns.of("rarity")].iter().any(|it| columns[*it].knows(&text))
}

/// How many columns a row names, and whether one tells items apart. `None` for a row that is no header.
pub(super) fn header_score(rows: &[Row], index: usize, columns: &Columns) -> Option<(usize, bool)> {
    let meanings: Vec<(&Cell, Meaning)> =
        rows[index].filled().filter_map(|cell| Some((cell, meaning(&cell.text(), columns)?))).collect();
    let is_identity = |it: &Meaning| matches!(it.target, Target::Column(Columns::NAME | Columns::ID));
    let values = rows[index].filled().filter(|cell| is_value(cell, columns)).count();
    let names = meanings.iter().filter(|(cell, _)| !is_value(cell, columns)).count();
    // "Key", "Dice" and "Armor" head columns, but they are also things that a list may hold.
    let is_sure = meanings.iter().any(|(_, it)| is_identity(it) && it.rank < SYNONYM_RANK);
    let width = rows[index].filled().count();
    let follows_titles = names > 1 || rows[..index].iter().all(|above| above.filled().count() < width);
    let mut targets: Vec<Target> = meanings.iter().map(|(_, it)| it.target).collect();
    targets.sort_unstable();
    targets.dedup();
    (is_sure || (names > values && follows_titles))
        .then(|| (targets.len(), meanings.iter().any(|(_, it)| is_identity(it))))
}

/// Whether the first of these rows has a value, or a cell that a later row repeats.
pub(super) fn reads_as_item(rows: &[Row], columns: &Columns) -> bool {
    let Some((first, rest)) = rows.split_first() else { return false };
    let is_repeated = |(position, cell): (usize, &Cell)| {
        !cell.is_empty() && rest.iter().any(|row| row.cells != first.cells && row.cells.get(position) == Some(cell))
    };
    first.filled().any(|cell| is_value(cell, columns)) || first.cells.iter().enumerate().any(is_repeated)
}

/// What a heading means.
pub(super) struct Meaning {
    pub target: Target,
    /// How far down the target's spellings the heading is.
    pub rank: u8,
    pub unit: Option<String>,
}

impl Meaning {
    /// Two exact headings both stand, and are then refused.
    pub fn beats(&self, other: &Self, is_earlier: bool) -> bool {
        let wins_tie = self.rank == other.rank && self.rank >= SYNONYM_RANK && is_earlier;
        self.target == other.target && (self.rank < other.rank || wins_tie)
    }

    /// A common word means a column only if the cells under it agree. So does `Armor` above the names of armor.
    pub fn fitted(self, sample: &Sample, may_be_names: bool, columns: &Columns) -> Option<Self> {
        let wants_digits = match self.target {
            Target::Column(column) => columns[column].takes_digits(),
            target => target == Target::NewStat,
        };
        let is_loose = self.rank >= SYNONYM_RANK;
        if wants_digits && ((is_loose && sample.has_no_digits()) || (may_be_names && sample.holds_names())) {
            None
        } else if is_loose && self.target == Target::Column(columns.category) && sample.holds_damage_types() {
            Some(Self { target: Target::Column(columns.of("attack.damage.type")), rank: u8::MAX, ..self })
        } else {
            Some(self)
        }
    }
}

pub(super) fn meaning(heading: &str, columns: &Columns) -> Option<Meaning> {
    let with_unit = || {
        let is_cost = |name: &str| columns.find(name).is_some_and(|(column, _)| column == columns.cost);
        let is_price = split_remark(heading).is_some_and(|(name, _)| is_cost(name));
        let (name, unit) = split_unit(heading, is_price, columns)?;
        // `GP` alone heads prices, and `lb` weights.
        let name = match lexicon::unit(&unit) {
            Some(known) if name.is_empty() && known.dimension == lexicon::Dimension::Weight => "weight",
            None if name.is_empty() => "price",
            _ => &name,
        };
        let found = plain_meaning(name, columns)?;
        let is_measured = match found.target {
            Target::Column(column) => columns[column].is_numeric(),
            target => matches!(target, Target::NewStat | Target::Thrown),
        };
        is_measured.then_some(Meaning { unit: Some(unit), ..found })
    };
    let unwrapped = || {
        let keys: Vec<&str> = heading.split('.').filter(|key| !lexicon::WRAPPING_KEYS.has(key)).collect();
        let found = plain_meaning(&keys.join("."), columns)?;
        Some(Meaning { rank: u8::MAX, ..found })
    };
    plain_meaning(heading, columns).or_else(with_unit).or_else(unwrapped)
}

fn plain_meaning(heading: &str, columns: &Columns) -> Option<Meaning> {
    let others = [
        (lexicon::COIN_HEADER, Target::Coin),
        (lexicon::THROWN_HEADER, Target::Thrown),
        (lexicon::WEIGHT_HEADER, Target::NewStat),
        (lexicon::ARMOR_HEADER, Target::NewStat),
    ];
    let other = || others.iter().find(|(words, _)| words.has(heading)).map(|(_, target)| (*target, SYNONYM_RANK));
    let column = columns.find(heading).or_else(|| columns.find(heading.strip_suffix('s')?));
    let (target, rank) = column.map(|(column, rank)| (Target::Column(column), rank)).or_else(other)?;
    Some(Meaning { target, rank, unit: None })
}

/// `Cost (gp)`, `Weight in kg`, `weightLbs` or `价格/两` as a name and a unit. Whatever a price has in brackets is a coin.
pub(super) fn split_unit(heading: &str, is_price: bool, columns: &Columns) -> Option<(String, String)> {
    let is_unit = |word: &str| {
        let is_own =
            |column: &Column| column.measure.as_ref().is_some_and(|measure| lexicon::is_same_unit(word, &measure.unit));
        lexicon::unit(word).is_some() || columns.is_coin(word) || columns.iter().any(is_own)
    };
    if let Some((name, unit)) = split_remark(heading) {
        let unit = unit.trim_start_matches("in ");
        return (is_price || is_unit(unit)).then(|| (name.to_owned(), unit.to_owned()));
    }
    let words = split_camel_case(heading);
    let (name, unit) = words.rsplit_once([' ', '_', '/', '／']).unwrap_or(("", &words));
    let name = name.trim_end_matches([' ', ',']).trim_end_matches(" in").trim_end_matches("_in");
    // Alone, `#` numbers the rows.
    let is_plain = !name.is_empty() || unit.chars().filter(|c| c.is_alphabetic()).count() > 1;
    (is_plain && is_unit(unit)).then(|| (name.to_owned(), unit.to_owned()))
}
