//! Which row of a table is its header, and where the cells of each column go.

use std::cmp::Reverse;

use super::{
    contents::Sample,
    header::{Meaning, header_score, meaning, reads_as_item, split_unit},
};
use crate::{
    spreadsheet::{Cell, Columns, Row, Table, columns::SYNONYM_RANK},
    text::vocabulary::fold,
};

/// Title rows and notes may stand above the header, up to this many.
pub const MOST_ROWS_ABOVE: usize = 30;

/// Where the cells of a list's column go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Target {
    Ignored,
    /// A stat that is declared for it.
    NewStat,
    /// Each word is a tag. In a column of yes and no, the heading is.
    Tags,
    /// The end of the summary.
    Notes,
    /// The coin of a cost that is given as a bare number.
    Coin,
    /// Further coins of the cost.
    MoreCost,
    /// How far a weapon is thrown.
    Thrown,
    Column(usize),
}

/// What the command line calls the targets that have no header. Scripts hold these, so they stay when a title is reworded.
const KEYWORDS: [(&str, Target); 5] = [
    ("", Target::Ignored),
    ("new-stat", Target::NewStat),
    ("more-tags", Target::Tags),
    ("more-summary", Target::Notes),
    ("more-cost", Target::MoreCost),
];

/// A column of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Empty in a list without a header.
    pub heading: String,
    pub target: Target,
    /// The coin or unit of its bare numbers.
    pub unit: Option<String>,
    /// Its first value, unless it has none.
    pub example: Option<String>,
    /// Whether other columns say all that it says.
    pub is_repeat: bool,
    /// Whether the heading is the ruleset's own name for the target, and not just a common word for it.
    pub(super) is_exact: bool,
}

impl Source {
    pub fn is_used(&self) -> bool {
        self.example.is_some() || !self.heading.is_empty()
    }

    /// Whether it has values, and they go nowhere.
    pub fn is_left_out(&self) -> bool {
        self.target == Target::Ignored && self.example.is_some() && !self.is_repeat
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    /// An index into the table's rows. `None` for a list that starts with an item.
    pub header: Option<usize>,
    /// Whether any heading was recognised. If none was, the header may be an item.
    pub is_recognised: bool,
    pub sources: Vec<Source>,
}

impl Mapping {
    /// Takes for the header the row that names the most columns, or else the first full row unless that reads as an item.
    pub fn guess(table: &Table, columns: &Columns) -> Self {
        let rows = &table.rows[..table.rows.len().min(MOST_ROWS_ABOVE)];
        let scores = (0..rows.len()).filter_map(|index| Some((Reverse(header_score(rows, index, columns)?), index)));
        let widest = (0..rows.len()).min_by_key(|index| Reverse(rows[*index].filled().count()));
        let unnamed = || widest.filter(|index| !reads_as_item(&rows[*index..], columns));
        Self::at(table, scores.min().map(|(_, index)| index).or_else(unnamed), columns)
    }

    /// The mapping that one row gives. Of two cells that mean one column, the closer spelling wins.
    pub fn at(table: &Table, header: Option<usize>, columns: &Columns) -> Self {
        let mut mapping = Self { header, is_recognised: false, sources: Vec::new() };
        let (headings, rows) = (mapping.header_row(table), mapping.item_rows(table));
        let width =
            headings.map_or_else(|| rows.iter().map(|row| row.cells.len()).max().unwrap_or(0), |row| row.cells.len());
        let heading = |position: usize| headings.map(|row| row.cells[position].text()).unwrap_or_default();
        let samples: Vec<Sample> = (0..width).map(|position| Sample::of(rows, position)).collect();
        let mut found: Vec<Option<Meaning>> = (0..width).map(|position| meaning(&heading(position), columns)).collect();
        mapping.is_recognised = found.iter().any(Option::is_some);
        let has_names = found.iter().flatten().any(|it| it.target == Target::Column(Columns::NAME));
        for (position, (found, sample)) in found.iter_mut().zip(&samples).enumerate() {
            *found = found.take().and_then(|it| it.fitted(sample, position == 0 && !has_names, columns));
        }
        let has_cost = found.iter().flatten().any(|it| it.target == Target::Column(columns.cost));
        for (position, own) in found.iter().enumerate() {
            let is_beaten = |own: &Meaning| {
                let mut rivals = found.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?)));
                own.target.is_single() && rivals.any(|(at, rival)| rival.beats(own, at < position))
            };
            let own = own.as_ref().filter(|own| !is_beaten(own) && (own.target != Target::Coin || has_cost));
            mapping.sources.push(Source {
                heading: heading(position),
                target: own.map_or(Target::Ignored, |own| own.target),
                unit: own.and_then(|own| own.unit.clone()),
                example: samples[position].first.clone(),
                is_repeat: false,
                is_exact: own.is_some_and(|own| own.rank < SYNONYM_RANK),
            });
        }
        mapping.find_names(&samples);
        mapping.find_split_prices(rows, columns);
        if !mapping.is_recognised {
            mapping.recognise_values(&samples, columns);
        }
        mapping
    }

    pub fn header_row<'t>(&self, table: &'t Table) -> Option<&'t Row> {
        table.rows.get(self.header?)
    }

    /// The rows under the header.
    pub(super) fn item_rows<'t>(&self, table: &'t Table) -> &'t [Row] {
        table.rows.get(self.header.map_or(0, |header| header + 1)..).unwrap_or_default()
    }

    /// How many of the columns mean something.
    pub fn mapped(&self) -> usize {
        self.sources.iter().filter(|source| source.target != Target::Ignored).count()
    }

    pub fn position(&self, target: Target) -> Option<usize> {
        self.sources.iter().position(|source| source.target == target)
    }

    /// Gives one column a target. If only one column can have that, any other then loses it.
    pub fn set(&mut self, position: usize, target: Target, columns: &Columns) {
        for source in self.sources.iter_mut().filter(|source| source.target == target && target.is_single()) {
            source.target = Target::Ignored;
        }
        let source = &mut self.sources[position];
        let unit =
            split_unit(&source.heading, [Target::Column(columns.cost), Target::MoreCost].contains(&target), columns);
        (source.target, source.unit, source.is_exact) = (target, unit.map(|(_, unit)| unit), false);
    }

    /// Like [`set`](Self::set), by the target's name, which may give a unit: `Cost (gp)`. False if there is no such target.
    pub fn set_by_name(&mut self, position: usize, name: &str, columns: &Columns) -> bool {
        // `stats.heft` may name the stat that the column "Heft" would become.
        let is_own_stat =
            name.strip_prefix("stats.").is_some_and(|id| fold(id) == fold(&self.sources[position].heading));
        let new_stat = is_own_stat.then_some((Target::NewStat, None));
        let Some((target, unit)) = Target::typed(name, columns).or(new_stat) else { return false };
        self.set(position, target, columns);
        self.sources[position].unit = unit.or(self.sources[position].unit.take());
        true
    }

    pub fn can_tell_items_apart(&self) -> bool {
        [Columns::NAME, Columns::ID].iter().any(|column| self.position(Target::Column(*column)).is_some())
    }

    /// Whether the header shows the table to be a list of items.
    pub fn lists_items(&self) -> bool {
        self.is_recognised && self.can_tell_items_apart()
    }

    /// Whether it has the columns that every exported sheet starts with, so that its cells are spelt as we spell them.
    pub fn is_export(&self) -> bool {
        [Columns::ID, Columns::CATALOG].iter().all(|column| self.position(Target::Column(*column)).is_some())
    }

    pub(super) fn cell<'r>(&self, row: &'r Row, target: Target) -> Option<&'r Cell> {
        row.cells.get(self.position(target)?).filter(|cell| !cell.is_empty())
    }
}

impl Target {
    /// Those that are no column of the ruleset, in the order in which they are offered.
    pub const SPECIAL: [Self; 7] =
        [Self::Ignored, Self::NewStat, Self::Tags, Self::Notes, Self::MoreCost, Self::Coin, Self::Thrown];

    /// What a header, a column's title or its key means.
    pub fn named(name: &str, columns: &Columns) -> Option<Self> {
        meaning(name, columns).map(|meaning| meaning.target)
    }

    /// What a name on the command line means, with the unit that it gives.
    pub fn typed(name: &str, columns: &Columns) -> Option<(Self, Option<String>)> {
        let keyword = KEYWORDS.iter().find(|(word, _)| name.trim().eq_ignore_ascii_case(word));
        keyword.map(|(_, target)| (*target, None)).or_else(|| meaning(name, columns).map(|it| (it.target, it.unit)))
    }

    /// A name that [`typed`](Self::typed) reads as it.
    pub fn keyword(self, columns: &Columns) -> Option<&str> {
        match self {
            Self::Column(index) => Some(&columns[index].key),
            _ => KEYWORDS.iter().find(|(word, target)| *target == self && !word.is_empty()).map(|(word, _)| *word),
        }
    }

    pub fn title(self, columns: &Columns) -> &str {
        match self {
            Self::Ignored => "Not imported",
            Self::NewStat => "A new stat",
            Self::Tags => "More tags",
            Self::Notes => "More summary",
            Self::MoreCost => "More of the cost",
            Self::Coin => "Coin of the cost",
            Self::Thrown => "Range when thrown",
            Self::Column(index) => &columns[index].title,
        }
    }

    /// Whether only one column of a list can have it.
    pub(super) fn is_single(self) -> bool {
        matches!(self, Self::Column(_) | Self::Coin | Self::Thrown)
    }
}
