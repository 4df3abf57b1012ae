//! What a column means, going by the cells in it.

use rustc_hash::FxHashSet;

use super::{Mapping, Target};
use crate::{
    ruleset::schema::patterns::ENTRY_ID,
    spreadsheet::{
        Cell, Columns, Row, Table,
        codec::read_switch,
        lexicon,
        phrases::{Amount, Damage, Quantity},
    },
    text::{vocabulary::fold, words::split_camel_case},
};

const MOST_SAMPLED: usize = 100;

/// The first values of a column.
pub(super) struct Sample {
    pub first: Option<String>,
    /// Without those that say "nothing".
    texts: Vec<String>,
}

impl Sample {
    pub fn of(rows: &[Row], position: usize) -> Self {
        // A heading between the rows is not what its column holds.
        let is_item = |row: &&Row| position > 0 || row.cells.len() == 1 || row.only_cell().is_none();
        let in_column = |row: &Row| row.cells.get(position).filter(|cell| !cell.is_empty()).map(Cell::text);
        let mut texts: Vec<String> = rows.iter().filter(is_item).filter_map(in_column).take(MOST_SAMPLED).collect();
        if texts.is_empty() {
            texts = rows.iter().filter_map(in_column).take(MOST_SAMPLED).collect();
        }
        texts.retain(|text| !lexicon::is_nothing(text));
        Self { first: texts.first().cloned(), texts }
    }

    fn all(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.texts.is_empty() && self.texts.iter().all(|text| test(text))
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.texts.iter().filter(|text| test(text)).count() * 2 > self.texts.len()
    }

    fn distinct(&self) -> usize {
        self.texts.iter().collect::<FxHashSet<_>>().len()
    }

    pub fn has_no_digits(&self) -> bool {
        self.all(|text| !text.contains(char::is_numeric) && !lexicon::LIGHT_BULK.has(text))
    }

    pub fn holds_names(&self) -> bool {
        self.mostly(|text| text.contains(char::is_alphabetic) && !text.starts_with(char::is_numeric))
    }

    pub fn holds_damage_types(&self) -> bool {
        self.mostly(|text| text.split([' ', '/', ',']).next().and_then(lexicon::damage_type).is_some())
    }

    fn holds_units(&self, is_unit: impl Fn(&str) -> bool) -> bool {
        self.mostly(|text| Quantity::read(text).is_some_and(|quantity| is_unit(&quantity.unit)))
    }
}

impl Mapping {
    /// Where no heading says which column has the names, they are in the first that holds words.
    pub(super) fn find_names(&mut self, samples: &[Sample]) {
        let has_ids = self.position(Target::Column(Columns::ID)).is_some();
        let is_names = |position: &usize| {
            let source = &self.sources[*position];
            let heads_things = lexicon::CATEGORIES.iter().any(|category| category.has(&source.heading));
            source.target == Target::Ignored && samples[*position].holds_names() && (heads_things || !has_ids)
        };
        if self.position(Target::Column(Columns::NAME)).is_none()
            && let Some(position) = (0..self.sources.len()).find(is_names)
        {
            self.sources[position].target = Target::Column(Columns::NAME);
        }
        let is_slug = |text: &str| text.contains(char::is_alphabetic) && (ENTRY_ID.fault)(text).is_none();
        for (source, sample) in self.sources.iter_mut().zip(samples).filter(|_| !has_ids) {
            if source.target == Target::Ignored && lexicon::INDEX_HEADER.has(&source.heading) && sample.all(is_slug) {
                source.target = Target::Column(Columns::ID);
                break;
            }
        }
    }

    /// Gives a meaning to the columns without one whose values can only be one thing.
    pub(super) fn recognise_values(&mut self, samples: &[Sample], columns: &Columns) {
        let is_dice = |text: &str| Damage::read(text).is_some_and(|damage| matches!(damage.amount, Amount::Dice(_)));
        let (rarity, dice) = (columns.of("rarity"), columns.damage.unwrap_or(columns.of("attack.damage.dice")));
        for (position, sample) in samples.iter().enumerate() {
            let source = &self.sources[position];
            // Dice under an unknown heading may as well heal, and pounds may be what a mule carries.
            let is_unnamed = !self.is_recognised;
            let candidates = [
                (Some(columns.category), sample.mostly(|text| columns[columns.category].knows(text))),
                (Some(rarity), sample.mostly(|text| columns[rarity].knows(text))),
                (Some(columns.cost), sample.holds_units(|unit| columns.is_coin(unit))),
                (columns.weight, is_unnamed && sample.holds_units(lexicon::is_weight)),
                (Some(dice), is_unnamed && sample.mostly(is_dice)),
            ];
            let fitting = candidates.into_iter().filter_map(|(column, fits)| column.filter(|_| fits));
            let target = fitting.map(Target::Column).find(|target| self.position(*target).is_none());
            if let Some(target) = target.filter(|_| source.target == Target::Ignored) {
                self.set(position, target, columns);
            }
        }
    }

    /// Gives the likeliest meaning to every column that has none, so that as little as possible is left out.
    pub fn suggest(&mut self, table: &Table, columns: &Columns) {
        let rows = self.item_rows(table);
        let samples: Vec<Sample> = (0..self.sources.len()).map(|position| Sample::of(rows, position)).collect();
        self.recognise_values(&samples, columns);
        let mut room_for_stats = columns.room_for_stats.saturating_sub(self.count(Target::NewStat));
        for (position, sample) in samples.iter().enumerate() {
            let source = &self.sources[position];
            if !source.is_left_out() || source.heading.is_empty() {
                continue;
            } else if self.only_repeats(rows, position) {
                self.sources[position].is_repeat = true;
                continue;
            }
            let target = match self.likeliest(&source.heading, sample, columns) {
                Target::NewStat if room_for_stats == 0 => continue,
                target => target,
            };
            room_for_stats -= usize::from(target == Target::NewStat);
            self.set(position, target, columns);
        }
        self.ignore_row_numbers(&samples);
    }

    /// Every list counts from 1, so as ids its numbers would put its rows in place of the last list's items.
    fn ignore_row_numbers(&mut self, samples: &[Sample]) {
        let [ids, names] = [Columns::ID, Columns::NAME].map(|column| self.position(Target::Column(column)));
        if let Some((ids, names)) = ids.zip(names).filter(|_| !self.is_export())
            && samples[ids].all(|id| id.bytes().all(|byte| byte.is_ascii_digit()))
            && samples[names].distinct() == samples[names].texts.len()
        {
            self.sources[ids].target = Target::Ignored;
        }
    }

    fn count(&self, target: Target) -> usize {
        self.sources.iter().filter(|source| source.target == target).count()
    }

    fn likeliest(&self, heading: &str, sample: &Sample, columns: &Columns) -> Target {
        const MOST_GROUPS: usize = 20;
        let words = split_camel_case(heading);
        let last_word = words.rsplit([' ', '_', '.']).next().unwrap_or_default();
        let is_link = |text: &str| text.starts_with("http") || (text.starts_with('/') && !text.contains(' '));
        let is_few_words = sample.has_no_digits() && sample.distinct() <= MOST_GROUPS;
        let is_flag = sample.all(|text| read_switch(text).is_ok()) && sample.has_no_digits();
        let is_manner = |text: &str| lexicon::MELEE.has(text) || lexicon::RANGED.has(text);
        let is_bookkeeping = [heading, last_word].iter().any(|word| lexicon::BOOKKEEPING_HEADER.has(word));
        if is_bookkeeping || sample.mostly(is_link) {
            Target::Ignored
        } else if is_flag || sample.mostly(is_manner) {
            Target::Tags
        } else if is_few_words && lexicon::GROUP_HEADER.occur_in(&words) {
            let category = Target::Column(columns.category);
            if self.position(category).is_none() { category } else { Target::Tags }
        } else if lexicon::NOTES_HEADER.has(heading) {
            Target::Notes
        } else {
            Target::NewStat
        }
    }

    /// Whether every word of a column is also in the imported cells of its row.
    fn only_repeats(&self, rows: &[Row], position: usize) -> bool {
        let repeats = |row: &Row| {
            let imported = row.cells.iter().zip(&self.sources).filter(|(_, source)| source.target != Target::Ignored);
            let known: Vec<String> = imported.map(|(cell, _)| fold(&cell.text())).collect();
            let text = row.cells[position].text();
            let is_known = |word: &str| !word.contains(char::is_numeric) && known.contains(&fold(word));
            read_switch(&text).is_err() && (is_known(&text) || text.split(' ').all(is_known))
        };
        let mut filled = rows.iter().filter(|row| row.cells.get(position).is_some_and(|cell| !cell.is_empty()));
        filled.all(repeats)
    }
}
