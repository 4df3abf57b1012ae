//! What is settled for a whole list before its rows are read: the decimal mark, new stats, coins and the like.

use rustc_hash::FxHashMap;

use super::{
    ImportOptions, Mapping, Target,
    armor::{self, ArmorClass},
    coins,
    outfit::{Outfits, Sort},
    sections::ItemRow,
    stats::{commonest_unit, declare_stat},
};
use crate::{
    ruleset::{
        edit::templates::add_binding,
        model::{Ruleset, SCHEMA, names},
    },
    shape::Draft,
    spreadsheet::{
        Answer, Cell, Columns, Issue, Origin, Plan, Question, Row, Table, Topic, column_letters,
        entry::PRESENCE_KEY,
        fitting::no_unit_question,
        lexicon::{self, Dimension},
        phrases::{Damage, Quantity, split_remark, without_footnote},
        questions::{Questions, key},
    },
    text::{
        number::{self, Decimal},
        words::quoted,
    },
};

pub(super) struct Survey<'a> {
    /// The ruleset with what the list needs declared.
    pub draft: Draft,
    /// The columns of `draft`. The mapping and the values for all rows are given in them.
    pub columns: Columns,
    pub mapping: Mapping,
    pub all: Vec<(Target, Cell)>,
    pub decimal: Option<Decimal>,
    pub removes_with_empty_cells: bool,
    pub coins: coins::Settled,
    /// The positions of the questions about armor class, and about weights without a unit.
    pub armor_question: Option<usize>,
    pub weight_question: Option<usize>,
    pub likely_categories: FxHashMap<String, String>,
    pub outfits: Outfits,
    rows: &'a [ItemRow<'a>],
    declared: Vec<String>,
    issues: Vec<Issue>,
}

impl<'a> Survey<'a> {
    pub fn new(
        ruleset: Ruleset<'_>,
        columns: &Columns,
        (table, mapping): (&Table, &Mapping),
        options: &ImportOptions,
        rows: &'a [ItemRow<'a>],
        questions: &mut Questions,
    ) -> Self {
        let mut survey = Self {
            draft: Draft::new(ruleset.document, &SCHEMA),
            columns: columns.clone(),
            mapping: mapping.clone(),
            all: options.all.clone(),
            decimal: options.decimal.or((table.origin == Origin::Json).then_some(Decimal::Point)),
            removes_with_empty_cells: !options.skip_empty && table.origin == Origin::Sheet,
            coins: coins::Settled::default(),
            armor_question: None,
            weight_question: None,
            likely_categories: FxHashMap::default(),
            outfits: Outfits::default(),
            rows,
            declared: Vec::new(),
            issues: Vec::new(),
        };
        survey.decimal = survey.decimal.or_else(|| survey.settle_decimal(questions));
        let header = mapping.header_row(table).map_or(1, |row| row.number);
        let new_stats = survey.declare_stats(header);
        survey.settle_coins(questions);
        survey.declare_binding();
        survey.prepare_outfits(header);
        survey.renew_columns(&new_stats);
        survey.settle_units();
        survey.settle_bare_weights(questions);
        survey.settle_armor_class(questions);
        survey.likely_categories = survey.likely_categories();
        survey
    }

    /// Puts the declarations before the plan's own changes, unless it has none.
    pub fn complete(self, mut plan: Plan) -> Plan {
        if !plan.changes.is_empty() {
            plan.changes.splice(0..0, self.draft.into_changes());
        }
        if !plan.changes.is_empty() || !plan.issues.is_empty() {
            plan.declared.splice(0..0, self.declared);
        }
        plan.issues.splice(0..0, self.issues);
        plan.losses.sort_by_key(|loss| loss.row);
        plan
    }

    fn cells_at(&self, position: usize) -> impl Iterator<Item = &'a Cell> + Clone + use<'a> {
        self.rows.iter().filter_map(move |item| item.row.cells.get(position)).filter(|cell| !cell.is_empty())
    }

    fn cells_of(&self, column: usize) -> impl Iterator<Item = &'a Cell> + use<'a> {
        self.mapping.position(Target::Column(column)).map(|position| self.cells_at(position)).into_iter().flatten()
    }

    pub fn for_all(&self, target: Target) -> Option<&Cell> {
        self.all.iter().rfind(|(own, _)| *own == target).map(|(_, cell)| cell)
    }

    fn settle_decimal(&self, questions: &mut Questions) -> Option<Decimal> {
        let mut texts: Vec<(bool, &str)> = Vec::new();
        for (position, source) in self.mapping.sources.iter().enumerate() {
            let is_numeric = |text: &str| match source.target {
                Target::Column(column) => self.columns[column].is_numeric(),
                target => target == Target::NewStat && Quantity::read(text).is_some(),
            };
            let typed =
                self.cells_at(position).filter_map(|cell| if let Cell::Text(text) = cell { Some(text) } else { None });
            let is_price = source.target == Target::Column(self.columns.cost);
            texts.extend(typed.filter(|text| is_numeric(text)).map(|text| (is_price, text.as_str())));
        }
        Decimal::shown_by(texts.iter().map(|(_, text)| *text)).or_else(|| {
            let (is_price, digits, [point, comma]) = texts.iter().find_map(|(is_price, text)| {
                let digits = Quantity::read(text)?.digits;
                let [point, comma] =
                    [Decimal::Point, Decimal::Comma].map(|mark| number::read(&digits, Some(mark)).ok());
                Some((*is_price, digits, [point?, comma?])).filter(|_| point != comma)
            })?;
            // Prices are seldom given to a thousandth.
            let likeliest = if is_price && comma > point { Decimal::Comma } else { Decimal::Point };
            let question = Question::new(Topic::Decimal, "", format!("Numbers such as {digits}"))
                .option(Answer::Mark(Decimal::Point), format!("It is {point}"))
                .option(Answer::Mark(Decimal::Comma), format!("It is {comma}"))
                .suggesting(Answer::Mark(likeliest));
            let position = questions.add(question);
            if let Some(Answer::Mark(mark)) = questions.list[position].answer { Some(mark) } else { None }
        })
    }

    /// Gives the position and the id of each.
    fn declare_stats(&mut self, header: usize) -> Vec<(usize, String)> {
        let mut declared = Vec::new();
        for (position, source) in self.mapping.sources.iter().enumerate() {
            if source.target != Target::NewStat || source.example.is_none() {
                continue;
            }
            let cells: Vec<&Cell> = self.cells_at(position).collect();
            match declare_stat(&mut self.draft, source, &cells, self.decimal, &self.columns) {
                Ok((id, sentence)) => {
                    declared.push((position, id));
                    self.declared.push(sentence);
                }
                Err(why) => {
                    let message = format!("Column {} cannot be a new stat. {why}", column_letters(position));
                    self.issues.push(Issue::of_row(header, message));
                }
            }
        }
        declared
    }

    /// The coin of a row's price, if that is a bare number.
    pub fn implied_coin(&self, row: &Row) -> Option<String> {
        let in_header = || self.mapping.sources[self.mapping.position(Target::Column(self.columns.cost))?].unit.clone();
        let own = self.mapping.cell(row, Target::Coin).map(Cell::text).filter(|coin| !lexicon::is_nothing(coin));
        own.or_else(in_header).or_else(|| self.for_all(Target::Coin).map(Cell::text))
    }

    fn settle_coins(&mut self, questions: &mut Questions) {
        let (cost, mut prices) = (Target::Column(self.columns.cost), Vec::new());
        for ItemRow { row, .. } in self.rows {
            let Some(cell) = self.mapping.cell(row, cost).or(self.for_all(cost)) else { continue };
            for (amount, coin) in coins::amounts(&without_remark(cell).0, self.decimal).unwrap_or_default() {
                prices.extend(coin.or_else(|| self.implied_coin(row)).map(|coin| (amount, coin)));
            }
        }
        self.coins = coins::settle(&mut self.draft, prices.into_iter(), questions, &mut self.declared);
    }

    /// An item cannot bind in a ruleset that does not say how many a character may have bound.
    fn declare_binding(&mut self) {
        let column = self.columns.of(PRESENCE_KEY);
        let is_wanted = self.cells_of(column).any(|cell| !self.columns[column].says_no(cell));
        let is_lacking = is_wanted && !Ruleset::new(self.draft.document()).binding().exists();
        if is_lacking && add_binding(&mut self.draft).is_ok() {
            let word = Ruleset::new(self.draft.document()).binding_word();
            self.declared.push(format!("Declare the rule for binding items, as {}", quoted(word)));
        }
    }

    /// What a row is, going by the cells that it fills.
    pub fn sort_of(&self, row: &Row) -> Option<Sort> {
        let text = |column: Option<usize>| Some(self.mapping.cell(row, Target::Column(column?))?.text());
        let is_said = |column| text(column).is_some_and(|text| !lexicon::is_nothing(&text));
        let is_damage = |column| text(column).is_some_and(|text| Damage::read(without_footnote(&text)).is_some());
        let of = |key| Some(self.columns.of(key));
        let protects = |text: String| ArmorClass::read(&text).is_some_and(|class| class.counted(None) != 0.0);
        let damage_stat = self.columns.damage.filter(|_| !self.mapping.is_export());
        if is_damage(of("attack.damage.dice")) || is_damage(damage_stat) || is_said(of("attack.damage.type")) {
            Some(Sort::Weapon)
        } else {
            text(self.columns.armor).is_some_and(protects).then_some(Sort::Armor)
        }
    }

    fn prepare_outfits(&mut self, header: usize) {
        // A row that says what its attack spends spells the attack out itself, and a list with slots says what is worn.
        let [budget, slots] = ["attack.budget", "slots"].map(|key| Target::Column(self.columns.of(key)));
        let is_wanted = |row: &Row, sort: &Sort| match sort {
            Sort::Weapon => self.mapping.cell(row, budget).is_none(),
            Sort::Armor => self.mapping.position(slots).is_none() && !self.mapping.is_export(),
        };
        let sorts =
            self.rows.iter().filter_map(|item| self.sort_of(&item.row).filter(|sort| is_wanted(&item.row, sort)));
        let sorts: Vec<Sort> = sorts.collect();
        match Outfits::new(&mut self.draft, &sorts, &mut self.declared) {
            Ok(outfits) => self.outfits = outfits,
            Err(why) => self.issues.push(Issue::of_row(header, why.0)),
        }
    }

    /// New stats and coins make new columns, which may stand elsewhere than the old ones.
    fn renew_columns(&mut self, new_stats: &[(usize, String)]) {
        let ruleset = Ruleset::new(self.draft.document());
        let columns = Columns::new(ruleset, &names(ruleset).into());
        let of_key = |key: &str| columns.position(key).map_or(Target::Ignored, Target::Column);
        let targets = self.mapping.sources.iter_mut().map(|source| &mut source.target);
        for target in targets.chain(self.all.iter_mut().map(|(target, _)| target)) {
            *target = match *target {
                Target::Column(old) => of_key(&self.columns[old].key),
                Target::NewStat => Target::Ignored,
                other => other,
            };
        }
        for (position, id) in new_stats {
            self.mapping.sources[*position].target = of_key(&format!("stats.{id}"));
        }
        self.columns = columns;
    }

    /// Bare numbers are in the unit that most of their column is in. A stat that names no unit is taken to be in the
    /// list's, so that only a second unit is a question.
    fn settle_units(&mut self) {
        for position in 0..self.mapping.sources.len() {
            let (source, cells) = (&self.mapping.sources[position], self.cells_at(position));
            let Target::Column(column) = source.target else { continue };
            if !self.columns[column].codec.takes_number() {
                continue;
            }
            let in_cells = commonest_unit(cells.clone());
            let is_mostly_bare = cells.clone().filter(|cell| is_bare(cell)).count() * 2 > cells.count();
            let is_bulk = lexicon::BULK.has(&source.heading) && !lexicon::BULK.has(&self.columns[column].title);
            let in_column = in_cells.filter(|_| !is_mostly_bare).or(is_bulk.then_some("bulk"));
            let unit = source.unit.as_deref().or(in_column).map(str::to_owned);
            if let Some(unit) = unit.as_deref().or(in_cells).filter(|_| self.columns[column].measure.is_none()) {
                self.columns.set_unit(column, unit);
            }
            self.mapping.sources[position].unit = unit;
        }
    }

    /// The games that price in `gp` weigh in pounds, so for their lists no answer is suggested.
    fn settle_bare_weights(&mut self, questions: &mut Questions) {
        let Some(column) = self.columns.weight.filter(|_| !self.mapping.is_export()) else { return };
        let position = self.mapping.position(Target::Column(column));
        let position = position.filter(|position| self.mapping.sources[*position].unit.is_none());
        let example = position.and_then(|position| self.cells_at(position).find(|cell| is_bare(cell)));
        let is_other_unit = |unit: &str| lexicon::unit(unit).is_some() && !lexicon::is_same_unit(unit, "lb");
        let measure = self.columns[column].measure.as_ref().filter(|measure| is_other_unit(&measure.unit));
        let Some((example, measure)) = example.zip(measure) else { return };
        let is_priced_so = |word: &str| lexicon::METALS.iter().any(|metal| word.to_lowercase().ends_with(metal.id));
        let cost = self.mapping.position(Target::Column(self.columns.cost));
        let in_header = cost.and_then(|position| self.mapping.sources[position].unit.clone());
        let is_doubtful = self.cells_of(self.columns.cost).map(Cell::text).chain(in_header).any(|it| is_priced_so(&it));
        let same = (!is_doubtful).then(|| Answer::Same(measure.unit.clone()));
        let question = no_unit_question(Dimension::Weight, &example.text(), measure).suggesting(same);
        self.weight_question = Some(questions.add(question));
    }

    fn settle_armor_class(&mut self, questions: &mut Questions) {
        let Some(column) = self.columns.armor else { return };
        let Some(position) = self.mapping.position(Target::Column(column)) else { return };
        let values: Vec<ArmorClass> =
            self.cells_at(position).filter_map(|cell| ArmorClass::read(&cell.text())).collect();
        let (heading, stat) = (&self.mapping.sources[position].heading, &self.columns[column]);
        let question = armor::question(heading, [&stat.title, stat.own_id()], &values);
        self.armor_question = question.map(|question| questions.add(question));
    }

    /// The id of the ruleset's category for such things.
    pub fn category_for(&self, sort: Option<Sort>) -> Option<&str> {
        self.columns[self.columns.category].codec.words()?.among(Sort::category_words(sort))
    }

    /// `Martial` is a kind of weapon if nearly all of its rows deal damage, and `Martial weapons` if any does.
    fn likely_categories(&self) -> FxHashMap<String, String> {
        let mut sorts: FxHashMap<String, (String, Vec<Option<Sort>>)> = FxHashMap::default();
        for ItemRow { row, section } in self.rows {
            let own = self.mapping.cell(row, Target::Column(self.columns.category)).map(Cell::text);
            if let Some(word) = own.or_else(|| section.clone()) {
                sorts.entry(key(&word)).or_insert((word, Vec::new())).1.push(self.sort_of(row));
            }
        }
        let likely = |(key, (word, sorts)): (String, (String, Vec<Option<Sort>>))| {
            let fits = |sort: &Sort| {
                let count = sorts.iter().filter(|own| **own == Some(*sort)).count();
                count * 4 >= sorts.len() * 3 || (count > 0 && Sort::category_words(Some(*sort)).occur_in(&word))
            };
            let sort = [Sort::Weapon, Sort::Armor].into_iter().find(fits)?;
            Some((key, self.category_for(Some(sort))?.to_owned()))
        };
        sorts.into_iter().filter_map(likely).collect()
    }
}

/// A cell of numbers without its footnote mark, and the remark that it had in brackets or as a rate.
pub(super) fn without_remark(cell: &Cell) -> (Cell, Option<String>) {
    let Cell::Text(text) = cell else { return (cell.clone(), None) };
    let text = without_footnote(text);
    let (text, remark) = split_remark(text)
        .or_else(|| split_rate(text))
        .map_or((text, None), |(before, remark)| (before, Some(remark.to_owned())));
    let text =
        text.rsplit_once([' ', '/']).filter(|(_, last)| lexicon::EACH.has(last)).map_or(text, |(before, _)| before);
    (Cell::typed(text), remark)
}

/// `2 sp per day` as `2 sp` and `per day`, and `4 cp/mug` likewise.
fn split_rate(text: &str) -> Option<(&str, &str)> {
    let (price, rate) = text.split_at(text.find(" per ").or_else(|| text.rfind('/'))?);
    let is_price = Quantity::read(price).is_some_and(|price| lexicon::metal(&price.unit).is_some());
    (is_price && !rate.contains(char::is_numeric) && !lexicon::EACH.has(rate)).then(|| (price.trim(), rate.trim()))
}

fn is_bare(cell: &Cell) -> bool {
    Quantity::read(&cell.text()).is_some_and(|quantity| quantity.unit.is_empty())
}
