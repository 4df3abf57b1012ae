//! One row of a list, put as the ruleset's columns take it. One of its cells may fill several, and several may fill one.

use serde_json::Value;

use super::{
    Source, Target,
    armor::ArmorClass,
    coins,
    outfit::Sort,
    sections::ItemRow,
    stats::label_of_heading,
    survey::{Survey, without_remark},
    weapon::WeaponCells,
};
use crate::{
    ruleset::model::{Item, ItemData},
    spreadsheet::{
        Answer, Cell, Columns, Input, Planner, Question, Topic,
        codec::{Codec, read_switch},
        entry::PRESENCE_KEY,
        fitting::rounded_product,
        lexicon,
        phrases::{self, split_remark, without_footnote},
        questions::key,
    },
    text::{
        number::{self, Decimal},
        vocabulary::fold,
        words::{joined, quoted},
    },
};

/// A cell, and the column of the ruleset that it is for.
pub(super) struct Placed {
    /// Where in the row it came from.
    pub position: Option<usize>,
    pub column: usize,
    pub cell: Cell,
}

impl Placed {
    pub fn input(&self) -> Input<'_> {
        Input { position: self.position, column: self.column, cell: &self.cell }
    }
}

pub(super) struct RowReader<'r, 'a> {
    pub survey: &'r Survey<'r>,
    pub columns: &'r Columns,
    pub planner: &'r mut Planner<'a>,
    pub row: &'r ItemRow<'r>,
    /// The item that the row is about, unless that is a new one.
    pub item: Option<Item<'a>>,
    pub weapon: WeaponCells,
    pub placed: Vec<Placed>,
    /// Cells that are read out of others. They give way to a column of their own.
    derived: Vec<Placed>,
    tags: Vec<(Option<usize>, String)>,
    notes: Vec<(usize, String)>,
}

impl<'r, 'a> RowReader<'r, 'a> {
    pub fn new(
        survey: &'r Survey<'r>,
        planner: &'r mut Planner<'a>,
        row: &'r ItemRow<'r>,
        item: Option<Item<'a>>,
    ) -> Self {
        planner.reading.questions.row = row.row.number;
        planner.reading.coin = None;
        let (weapon, placed, derived, tags, notes) = Default::default();
        Self { survey, columns: &survey.columns, planner, row, item, weapon, placed, derived, tags, notes }
    }

    pub fn read(mut self) -> Vec<Placed> {
        let (survey, row) = (self.survey, self.row);
        for (position, (source, cell)) in survey.mapping.sources.iter().zip(&row.row.cells).enumerate() {
            let says_nothing = cell.is_empty() || lexicon::is_nothing(&cell.text());
            match source.target {
                Target::Column(column) => self.read_cell(position, source, column, cell),
                Target::Tags | Target::Notes | Target::Thrown if says_nothing => {}
                Target::Tags => self.read_more_tags(position, source, &cell.text()),
                Target::Notes => self.notes.push((position, cell.text())),
                Target::Thrown => self.read_thrown(position, source, cell),
                Target::Ignored | Target::NewStat | Target::Coin | Target::MoreCost => {}
            }
        }
        self.fill_from_options();
        self.settle_category();
        self.add_notes();
        self.settle_tags();
        self.settle_weapon();
        for derived in std::mem::take(&mut self.derived) {
            match self.filled(derived.column).map(Cell::text) {
                Some(own) if fold(&own) != fold(&derived.cell.text()) => {
                    let message = format!(
                        "{} is left out, since another cell says {}",
                        quoted(&derived.cell.text()),
                        quoted(&own)
                    );
                    self.lose(derived.position, derived.column, message);
                }
                Some(_) => {}
                None => self.put(derived.position, derived.column, derived.cell),
            }
        }
        self.placed
    }

    pub fn put(&mut self, position: Option<usize>, column: usize, cell: Cell) {
        self.take(column);
        self.placed.push(Placed { position, column, cell });
    }

    pub fn take(&mut self, column: usize) -> Option<Placed> {
        Some(self.placed.remove(self.placed.iter().position(|placed| placed.column == column)?))
    }

    pub fn derive(&mut self, position: Option<usize>, key: &str, cell: Cell) {
        self.derived.push(Placed { position, column: self.columns.of(key), cell });
    }

    pub fn filled(&self, column: usize) -> Option<&Cell> {
        self.placed.iter().find(|placed| placed.column == column).map(|placed| &placed.cell).filter(|it| !it.is_empty())
    }

    /// Whether a cell of the row fills a column, directly or not.
    pub fn is_given(&self, column: usize) -> bool {
        self.filled(column).is_some() || self.derived.iter().any(|derived| derived.column == column)
    }

    pub fn lose(&mut self, position: Option<usize>, column: usize, message: String) {
        self.planner.lose(self.row.row.number, &Input { position, column, cell: &Cell::Empty }, message);
    }

    pub fn refuse(&mut self, position: Option<usize>, column: usize, message: String) {
        self.planner.refuse_cell(self.row.row.number, &Input { position, column, cell: &Cell::Empty }, message);
    }

    /// The id that a word has or will have in a column of words.
    pub fn word(&mut self, position: Option<usize>, column: usize, text: &str) -> Option<String> {
        let words = self.columns[column].codec.words()?;
        let input = Input { position, column, cell: &Cell::Empty };
        self.planner.reported(self.row.row.number, &input, |reading| words.read(text, reading)).flatten()
    }

    fn read_cell(&mut self, position: usize, source: &Source, column: usize, cell: &Cell) {
        let (columns, at, text) = (self.columns, Some(position), cell.text());
        let is_loose = matches!(cell, Cell::Text(_)) && column != Columns::NAME && !self.survey.mapping.is_export();
        if column == columns.category || columns[column].key == "tags" {
            self.weapon.manner.note(&text);
        }
        // In another list, the same number may be in another unit.
        let is_comparable = !cell.is_empty() && (self.survey.mapping.is_export() || !columns[column].is_numeric());
        if is_comparable && self.item.is_some_and(|item| cell.repeats(&columns[column].cell(item))) {
            return self.put(at, column, cell.clone());
        }
        if is_loose && columns[column].takes_digits() && lexicon::UNSTATED.has(&text) {
            return self.lose(at, column, format!("{} is no value, and is left out", quoted(&text)));
        }
        if cell.is_empty() || (is_loose && lexicon::is_nothing(&text) && !columns[column].knows(&text)) {
            if self.survey.removes_with_empty_cells || (!cell.is_empty() && columns[column].key != "category") {
                self.put(at, column, Cell::Empty);
            }
            return;
        }
        let cell = match columns[column].key.as_str() {
            _ if matches!(cell, Cell::Spoilt(_)) => Some(cell.clone()),
            "cost" => self.read_price(at, cell),
            "tags" => {
                self.read_tags(position, &text);
                Some(Cell::Empty)
            }
            "slots" => Some(self.read_hands(cell)),
            PRESENCE_KEY => Some(self.read_binding(position, cell)),
            "attack.damage.dice" => Some(self.read_damage(position, column, cell)),
            "attack.damage.type" => Some(self.read_damage_type(position, cell)),
            "attack.range.normal" | "attack.range.long" | "attack.reach" => {
                self.read_distance(position, source, column, cell)
            }
            _ if Some(column) == columns.damage && !self.survey.mapping.is_export() => {
                Some(self.read_damage(position, column, cell))
            }
            _ if Some(column) == columns.armor => Some(self.read_armor_class(position, column, cell)),
            _ if columns[column].codec.takes_number() => self.read_number(position, source, column, cell),
            _ => Some(cell.clone()),
        };
        if let Some(cell) = cell {
            self.put(at, column, cell);
        }
    }

    /// A cell of numbers without its remark, which is reported as left out.
    fn drop_remark(&mut self, position: Option<usize>, column: usize, cell: &Cell) -> Cell {
        match without_remark(cell) {
            (bare, Some(remark)) if bare.text().contains(char::is_numeric) => {
                self.lose(position, column, format!("The remark {} is left out", quoted(&remark)));
                bare
            }
            (_, Some(_)) => cell.clone(),
            (bare, None) => bare,
        }
    }

    fn read_number(&mut self, position: usize, source: &Source, column: usize, cell: &Cell) -> Option<Cell> {
        let is_light = lexicon::BULK.has(&source.heading) && lexicon::LIGHT_BULK.has(&cell.text());
        let cell = if is_light { Cell::Number(0.1) } else { self.drop_remark(Some(position), column, cell) };
        let (cell, reading) = (cell.with_unit(source.unit.as_deref()), &mut self.planner.reading);
        let question = self.survey.weight_question.filter(|_| Some(column) == self.columns.weight);
        let bare = number::read_with_fractions(&cell.exact_text(), reading.decimal).ok();
        let Some((question, amount)) = question.zip(bare) else { return Some(cell) };
        match reading.questions.consult(question) {
            Some(Answer::Worth(factor, _)) => Some(Cell::Number(rounded_product(amount, factor))),
            Some(_) => Some(cell),
            None => {
                self.refuse(Some(position), column, format!("{} has no unit", quoted(&cell.text())));
                None
            }
        }
    }

    fn read_armor_class(&mut self, position: usize, column: usize, cell: &Cell) -> Cell {
        let Some(class) = ArmorClass::read(without_footnote(&cell.text())) else { return cell.clone() };
        if !class.rest.is_empty() {
            self.lose(Some(position), column, format!("{} is left out", quoted(&class.rest)));
        }
        let answer = self.survey.armor_question.and_then(|question| self.planner.reading.questions.consult(question));
        Cell::Number(class.counted(answer.as_ref()))
    }

    /// The price in the ruleset's own coins.
    fn read_price(&mut self, position: Option<usize>, cell: &Cell) -> Option<Cell> {
        let column = self.columns.cost;
        let Codec::Price(reader) = &self.columns[column].codec else { return Some(cell.clone()) };
        let (cell, decimal) = (self.drop_remark(position, column, cell), self.planner.reading.decimal);
        // A coin's name may hold a digit, which only the reader of the ruleset's own coins can tell from an amount.
        let is_own = |(_, name): &(f64, Option<String>)| name.as_ref().is_some_and(|name| reader.names.knows(name));
        let amounts = match coins::amounts(&cell, decimal) {
            Ok(amounts) if !(amounts.len() > 1 && amounts.iter().all(is_own)) => amounts,
            _ => return Some(cell),
        };
        let mut parts = Vec::new();
        for (amount, name) in amounts {
            match self.coin(name, &cell.text()) {
                Ok(Some(id)) => parts.push((amount, id)),
                Ok(None) => {
                    self.lose(position, column, format!("The price {} is left out", quoted(&cell.text())));
                    return None;
                }
                Err(message) => {
                    self.refuse(position, column, message);
                    return None;
                }
            }
        }
        Some(
            reader
                .total(&cell.text(), &parts)
                .map_or_else(Cell::Spoilt, |cost| self.columns[column].codec.write(&cost)),
        )
    }

    /// The id of the coin with this name, or of the one that a bare price is in. `None` when the price is left out.
    fn coin(&mut self, name: Option<String>, price: &str) -> Result<Option<String>, String> {
        let Codec::Price(reader) = &self.columns[self.columns.cost].codec else { return Ok(None) };
        let questions = &mut self.planner.reading.questions;
        let Some(name) = name.or_else(|| self.survey.implied_coin(&self.row.row)) else {
            let fault = match reader.read(price, None, Some(Decimal::Point)) {
                Err(fault) if reader.names.words.len() != 1 => fault,
                _ => return Ok(reader.names.words.first().map(|only| only.id.clone())),
            };
            let question = || {
                let question =
                    Question::new(Topic::NoCoin, "", format!("Prices without a coin, such as {}", quoted(price)));
                let coins = reader.names.words.iter();
                let question =
                    coins.fold(question, |question, coin| question.option(Answer::Same(coin.id.clone()), &coin.shown));
                question.option(Answer::Drop, "Leave these prices out").or_refuse()
            };
            return match questions.ask(Topic::NoCoin, "", question).ok_or(fault)? {
                Answer::Same(id) => Ok(Some(id)),
                _ => Ok(None),
            };
        };
        match self.survey.coins.get(&key(&name)).zip(questions.position(Topic::Coin, &name)) {
            Some((settled, question)) => match questions.consult(question) {
                Some(Answer::Drop) => Ok(None),
                _ => settled.clone().map(Some).inspect_err(|_| questions.blocking = Some(question)),
            },
            None => reader.coin_id(&name).map(|id| Some(id.to_owned())),
        }
    }

    /// `requires attunement by a wizard` is a yes and a restriction.
    fn read_binding(&mut self, position: usize, cell: &Cell) -> Cell {
        let text = cell.text();
        let text = text.trim_matches(['(', ')']);
        let by_whom = text.find("by ").map(|at| text[at..].trim_end_matches(')'));
        let whole = cell.text();
        let in_brackets = split_remark(&whole).filter(|(word, _)| read_switch(word) == Ok(true)).map(|(_, whom)| whom);
        let restriction = in_brackets.or(by_whom);
        if let Some(restriction) = restriction {
            self.derive(Some(position), "binds.restriction", Cell::typed(restriction));
        }
        if restriction.is_some() || lexicon::BINDING_HEADER.has(text) { Cell::typed("yes") } else { cell.clone() }
    }

    fn read_tags(&mut self, position: usize, text: &str) {
        let column = &self.columns[self.columns.of("tags")];
        if column.knows(text) {
            return self.tags.push((Some(position), text.to_owned()));
        }
        // A program may have written its list out as it holds it: `['Light', 'Thrown']`.
        let written_out = text.strip_prefix('[').and_then(|inside| inside.strip_suffix(']'));
        for member in phrases::members(written_out.unwrap_or(text)) {
            let member = if written_out.is_some() { member.trim_matches(['\'', '"']) } else { member };
            if column.knows(member) {
                self.tags.push((Some(position), member.to_owned()));
            } else if !lexicon::is_nothing(member) {
                let tag = self.read_property(position, without_footnote(member.trim_end_matches('.')));
                self.tags.extend(tag.map(|tag| (Some(position), tag)));
            }
        }
    }

    fn read_more_tags(&mut self, position: usize, source: &Source, text: &str) {
        match read_switch(text) {
            Ok(true) => self.tags.push((Some(position), label_of_heading(&source.heading))),
            Ok(false) => {}
            // "Tack, Harness, and Drawn Vehicles" is one name.
            Err(_) if text.contains(" and ") => self.tags.push((Some(position), text.to_owned())),
            Err(_) => self.read_tags(position, text),
        }
    }

    /// Whether neither the row nor its item has a value. An empty cell then no longer removes the item's.
    fn lacks(&mut self, column: usize) -> bool {
        if self.filled(column).is_some() {
            return false;
        }
        let has_own = self.item.is_some_and(|item| !self.columns[column].cell(item).is_empty());
        if has_own {
            self.take(column);
        }
        !has_own
    }

    fn fill_from_options(&mut self) {
        for (target, cell) in &self.survey.all {
            let Target::Column(column) = *target else { continue };
            let is_given =
                self.survey.mapping.cell(&self.row.row, *target).is_some_and(|own| !lexicon::is_nothing(&own.text()));
            if !is_given && self.lacks(column) {
                let cell = if column == self.columns.cost { self.read_price(None, cell) } else { Some(cell.clone()) };
                if let Some(cell) = cell {
                    self.put(None, column, cell);
                }
            }
        }
    }

    /// A row without a category takes its heading, or else the answer for all such rows.
    fn settle_category(&mut self) {
        let column = self.columns.category;
        if let Some(section) = &self.row.section {
            self.weapon.manner.note(section);
            if self.lacks(column) {
                self.put(None, column, Cell::typed(section));
            }
        }
        if self.item.is_none() && self.filled(column).is_none() && self.filled(Columns::NAME).is_some() {
            let position = self.survey.mapping.position(Target::Column(column));
            match self.category_for_all() {
                Some(category) => self.put(position, column, Cell::typed(&category)),
                None => {
                    self.refuse(position, column, "This matches no item, and a new one needs a category".to_owned())
                }
            }
        }
        self.keep_category_as_tag();
    }

    fn keep_category_as_tag(&mut self) {
        let column = self.columns.category;
        let word = self.filled(column).map(Cell::text).or_else(|| self.row.section.clone());
        let Some((word, words)) = word.zip(self.columns[column].codec.words()) else { return };
        let reading = &mut self.planner.reading;
        if !words.vocabulary.knows(&word) && matches!(words.answer(&word, reading), Some(Answer::Tagged(_))) {
            self.tags.push((self.survey.mapping.position(Target::Column(column)), word));
        }
    }

    fn category_for_all(&mut self) -> Option<String> {
        let (survey, words) = (self.survey, self.columns[self.columns.category].codec.words()?);
        let name_for =
            |sort| survey.category_for(sort).map_or(Sort::category_label(sort), |id| words.vocabulary.shown(id));
        let question = || {
            let [weapon, armor, other] = [Some(Sort::Weapon), Some(Sort::Armor), None].map(name_for);
            let question = Question::new(Topic::NoCategory, "", "Rows without a category")
                .option(Answer::Yes, format!("{weapon}, {armor} or {other}, as fits"));
            let categories = words.vocabulary.words.iter();
            let question =
                categories.fold(question, |question, it| question.option(Answer::Same(it.id.clone()), &it.shown));
            question.or_refuse().suggesting(Answer::Yes)
        };
        match self.planner.reading.questions.ask(Topic::NoCategory, "", question)? {
            Answer::Same(category) => Some(category),
            _ => Some(name_for(survey.sort_of(&self.row.row)).to_owned()),
        }
    }

    fn add_notes(&mut self) {
        let (column, notes) = (self.columns.of("summary"), std::mem::take(&mut self.notes));
        let Some((position, _)) = notes.first() else { return };
        let parts = self.filled(column).map(Cell::text).into_iter().chain(notes.iter().map(|(_, note)| note.clone()));
        let position = self.survey.mapping.position(Target::Column(column)).unwrap_or(*position);
        self.put(Some(position), column, Cell::Text(joined(parts, " ")));
    }

    /// Puts the tags from all cells into one. Without a cell of its own for them, an item keeps those it has.
    fn settle_tags(&mut self) {
        let (column, tags) = (self.columns.of("tags"), std::mem::take(&mut self.tags));
        let Some(position) = tags.first().map(|(position, _)| *position) else { return };
        let is_replaced = self.take(column).is_some_and(|own| own.cell.is_empty());
        let kept = self.item.filter(|_| !is_replaced).into_iter().flat_map(|item| item.tags());
        let mut ids: Vec<String> = kept.map(str::to_owned).collect();
        for (position, tag) in tags {
            self.weapon.manner.note(&tag);
            let id = self.word(position, column, &tag);
            ids.extend(id.filter(|id| !ids.contains(id)));
        }
        self.put(position, column, if ids.is_empty() { Cell::Empty } else { Cell::Text(Value::from(ids).to_string()) });
    }
}
