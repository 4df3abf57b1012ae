//! Which rows and columns of a balance table show, in what order, and how their figures compare.

use super::matrix::Spot;
use crate::{
    document::Address,
    ruleset::preview::attack::{AttackId, Balance, Figures, FoeId, Narrowing},
    ui::ruleset::preview::picked_fight::{PickedFight, Side},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Measure {
    Hit,
    #[default]
    Damage,
    Turns,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub measure: Measure,
    pub narrowing: Narrowing,
    /// Whether creatures are the rows.
    pub is_swapped: bool,
    /// Where the table has no such column, its first figures decide.
    sort: Option<SortKey>,
    is_reversed: bool,
}

/// A column, named so that it is found again in another table.
#[derive(Clone, Debug, PartialEq)]
pub enum SortKey {
    Name,
    Cost,
    Summary,
    Measure(Measure),
    Attack(AttackId),
    Target(Option<FoeId>),
}

/// What a row or a column is about, by its place in the balance table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Line(usize),
    Target(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Cost,
    /// The mean of the row, or for turns its median, since one "never" would spoil a mean.
    Summary,
    Of(Subject),
    /// For creatures, who all have the one target.
    Measure(Measure),
}

pub struct Row {
    pub subject: Subject,
    pub summary: Option<f64>,
}

pub struct Arrangement {
    pub side: Side,
    pub measure: Measure,
    pub rows: Vec<Row>,
    pub columns: Vec<Column>,
    /// `None` stands for the names.
    pub sorted: Option<usize>,
    pub is_falling: bool,
    /// The key that the rows are in the order of, and whether that order is the reverse of the usual one.
    sort: (SortKey, bool),
    /// For each target and measure, the weakest and the strongest of the attacks that show.
    ranges: Vec<[(f64, f64); 3]>,
}

/// The figures of one cell, and the one that it shows.
#[derive(Clone, Copy)]
pub struct Reading {
    pub line: usize,
    pub target: usize,
    pub measure: Measure,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Hit, Self::Damage, Self::Turns];

    pub fn label(self) -> &'static str {
        match self {
            Self::Hit => "To hit",
            Self::Damage => "Damage a turn",
            Self::Turns => "Turns to win",
        }
    }

    pub fn of(self, figures: &Figures) -> Option<f64> {
        match self {
            Self::Hit => Some(figures.hit),
            Self::Damage => Some(figures.damage_per_turn),
            Self::Turns => figures.turns,
        }
    }

    /// Higher for a better attack.
    fn strength(self, value: f64) -> f64 {
        if self == Self::Turns { 1.0 / value } else { value }
    }
}

impl Options {
    /// Sorts by a column, best first. The column that already sorts is reversed.
    pub fn sort_by(&mut self, key: SortKey, shown: &Arrangement) {
        self.is_reversed = shown.sort == (key.clone(), false);
        self.sort = Some(key);
    }
}

impl Subject {
    pub fn label(self, balance: &Balance) -> &str {
        match self {
            Self::Line(line) => &balance.lines[line].label,
            Self::Target(target) => &balance.targets[target].label,
        }
    }

    pub fn address(self, balance: &Balance) -> Option<&Address> {
        match self {
            Self::Line(line) => Some(&balance.lines[line].address),
            Self::Target(target) => balance.targets[target].address.as_ref(),
        }
    }
}

impl Reading {
    pub fn figures(self, balance: &Balance) -> &Figures {
        &balance.lines[self.line].figures[self.target]
    }
}

impl Arrangement {
    pub fn new(balance: &Balance, side: Side, options: &Options) -> Self {
        let (lines, targets) = kept(balance, side, &options.narrowing);
        let measure = if balance.has_damage { options.measure } else { Measure::Hit };
        let range = |target: usize, measure: Measure| {
            let values = lines.iter().filter_map(|line| measure.of(&balance.lines[*line].figures[target]));
            let strengths = values.map(|value| measure.strength(value));
            strengths.fold((f64::INFINITY, 0.0f64), |(least, most), it| (least.min(it), most.max(it)))
        };
        let ranges =
            (0..balance.targets.len()).map(|target| Measure::ALL.map(|measure| range(target, measure))).collect();

        let has_costs = lines.iter().any(|line| balance.lines[*line].cost.is_some());
        let (mut down, mut across) = (
            Vec::from_iter(lines.iter().copied().map(Subject::Line)),
            Vec::from_iter(targets.into_iter().map(Subject::Target)),
        );
        let mut columns = Vec::new();
        if side == Side::Creatures {
            columns.extend(
                Measure::ALL.into_iter().filter(|it| balance.has_damage || *it == Measure::Hit).map(Column::Measure),
            );
        } else {
            if options.is_swapped {
                std::mem::swap(&mut down, &mut across);
            } else if has_costs {
                columns.push(Column::Cost);
            }
            if across.len() > 1 {
                columns.push(Column::Summary);
            }
            columns.extend(across.iter().copied().map(Column::Of));
        }
        let row = |subject| {
            let readings = across.iter().filter_map(|other| pairing(subject, *other, measure));
            Row {
                subject,
                summary: summary(measure, readings.filter_map(|it| measure.of(it.figures(balance))).collect()),
            }
        };
        let rows = if across.is_empty() { Vec::new() } else { down.into_iter().map(row).collect() };
        let mut arrangement = Self {
            side,
            measure,
            rows,
            columns,
            sorted: None,
            is_falling: false,
            sort: (SortKey::Name, false),
            ranges,
        };
        arrangement.sort(balance, options);
        arrangement
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn sort_key(&self, balance: &Balance, column: Option<usize>) -> SortKey {
        match column.map(|column| self.columns[column]) {
            None => SortKey::Name,
            Some(Column::Cost) => SortKey::Cost,
            Some(Column::Summary) => SortKey::Summary,
            Some(Column::Measure(measure)) => SortKey::Measure(measure),
            Some(Column::Of(Subject::Line(line))) => SortKey::Attack(balance.lines[line].id.clone()),
            Some(Column::Of(Subject::Target(target))) => SortKey::Target(balance.targets[target].id.clone()),
        }
    }

    fn sort(&mut self, balance: &Balance, options: &Options) {
        let candidates = || [None].into_iter().chain((0..self.columns.len()).map(Some));
        let asked = candidates().find(|column| Some(self.sort_key(balance, *column)) == options.sort);
        let is_usual = |column: &Column| !matches!(column, Column::Cost | Column::Measure(Measure::Hit));
        let sorted = asked.unwrap_or(Some(self.columns.iter().position(is_usual).unwrap_or(0)));
        if self.rows.is_empty() {
            return;
        }
        let is_reversed = asked.is_some() && options.is_reversed;
        let mut rows = std::mem::take(&mut self.rows);
        match sorted.map(|column| self.columns[column]) {
            None => {
                rows.sort_by_cached_key(|row| row.subject.label(balance).to_lowercase());
                self.is_falling = is_reversed;
                if is_reversed {
                    rows.reverse();
                }
            }
            Some(column) => {
                let lowest_is_best = column == Column::Cost || self.measure_in(column) == Measure::Turns;
                self.is_falling = lowest_is_best == is_reversed;
                // A row without a value comes last either way.
                let rank = |row: &Row| match self.value(balance, row, column) {
                    Some(value) => (false, if self.is_falling { -value } else { value }),
                    None => (true, 0.0),
                };
                rows.sort_by(|a, b| {
                    let (a, b) = (rank(a), rank(b));
                    a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
                });
            }
        }
        (self.rows, self.sorted) = (rows, sorted);
        self.sort = (self.sort_key(balance, sorted), is_reversed);
    }

    pub fn measure_in(&self, column: Column) -> Measure {
        if let Column::Measure(measure) = column { measure } else { self.measure }
    }

    fn value(&self, balance: &Balance, row: &Row, column: Column) -> Option<f64> {
        match (column, row.subject) {
            (Column::Cost, Subject::Line(line)) => Some(balance.lines[line].cost.as_ref()?.worth as f64),
            (Column::Summary, _) => row.summary,
            _ => self.reading(row, column).and_then(|reading| reading.measure.of(reading.figures(balance))),
        }
    }

    /// `None` for a cell that is about no one pair.
    pub fn reading(&self, row: &Row, column: Column) -> Option<Reading> {
        match column {
            Column::Of(other) => pairing(row.subject, other, self.measure),
            Column::Measure(measure) => pairing(row.subject, Subject::Target(0), measure),
            Column::Cost | Column::Summary => None,
        }
    }

    /// From 0 for the weakest attack on that target to 1 for the strongest. `None` when all are alike.
    pub fn standing(&self, balance: &Balance, reading: Reading) -> Option<f64> {
        let (least, most) = self.ranges[reading.target][reading.measure as usize];
        let strength = reading.measure.strength(reading.measure.of(reading.figures(balance))?);
        (most - least > 1e-9 * most).then(|| (strength - least) / (most - least))
    }

    /// The row and the column of what is picked, where they show.
    pub fn place_of(&self, balance: &Balance, picked: &PickedFight) -> (Option<usize>, Option<usize>) {
        let is_picked = |subject| match subject {
            Subject::Line(line) => Some(&balance.lines[line].id) == picked.attack(),
            Subject::Target(target) => balance.targets[target].id == picked.foe,
        };
        let column =
            self.columns.iter().position(|column| matches!(column, Column::Of(subject) if is_picked(*subject)));
        (self.rows.iter().position(|row| is_picked(row.subject)), column)
    }

    /// Picks the row's subject, and the column's if it has one.
    pub fn pick(&self, balance: &Balance, spot: Spot, picked: &mut PickedFight) {
        self.pick_subject(balance, self.rows[spot.row].subject, picked);
        if let Some(Column::Of(subject)) = spot.column.map(|column| self.columns[column]) {
            self.pick_subject(balance, subject, picked);
        }
    }

    fn pick_subject(&self, balance: &Balance, subject: Subject, picked: &mut PickedFight) {
        match (subject, self.side) {
            (Subject::Line(line), Side::Weapons) => picked.weapon = Some(balance.lines[line].id.clone()),
            (Subject::Line(line), Side::Creatures) => picked.action = Some(balance.lines[line].id.clone()),
            (Subject::Target(target), _) => picked.foe.clone_from(&balance.targets[target].id),
        }
    }

    /// Picks the first row or column in place of one that does not show.
    pub fn keep_picked(&self, balance: &Balance, picked: &mut PickedFight) {
        let (row, column) = self.place_of(balance, picked);
        if row.is_none() {
            self.pick_subject(balance, self.rows[0].subject, picked);
        }
        let first =
            self.columns.iter().find_map(|column| if let Column::Of(subject) = column { Some(*subject) } else { None });
        if let (None, Some(first)) = (column, first) {
            self.pick_subject(balance, first, picked);
        }
    }
}

/// The lines and the targets that the search leaves.
fn kept(balance: &Balance, side: Side, narrowing: &Narrowing) -> (Vec<usize>, Vec<usize>) {
    let keeps_line = |line: &usize| match (&balance.lines[*line], side) {
        (line, Side::Weapons) => narrowing.keeps_weapon(&line.label),
        (line, Side::Creatures) => narrowing.keeps_creature(&line.label, &line.tier),
    };
    let keeps_target = |target: &usize| {
        let target = &balance.targets[*target];
        side == Side::Creatures || narrowing.keeps_creature(&target.label, &target.tier)
    };
    ((0..balance.lines.len()).filter(keeps_line).collect(), (0..balance.targets.len()).filter(keeps_target).collect())
}

fn pairing(one: Subject, other: Subject, measure: Measure) -> Option<Reading> {
    match (one, other) {
        (Subject::Line(line), Subject::Target(target)) | (Subject::Target(target), Subject::Line(line)) => {
            Some(Reading { line, target, measure })
        }
        _ => None,
    }
}

fn summary(measure: Measure, mut values: Vec<f64>) -> Option<f64> {
    let count = values.len();
    if count == 0 {
        return None;
    }
    if measure != Measure::Turns {
        return Some(values.iter().sum::<f64>() / count as f64);
    }
    values.sort_by(f64::total_cmp);
    Some(values[(count - 1) / 2].midpoint(values[count / 2]))
}
