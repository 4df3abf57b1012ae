//! The columns of a ruleset's items: their order, their titles and their cells.

use std::{ops::Deref, sync::Arc};

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{
    Cell,
    codec::Codec,
    derive,
    entry::PRESENCE_KEY,
    fitting::Measure,
    lexicon::{self, Synonyms},
    phrases::split_remark,
    reading::Reading,
};
use crate::{
    document::Node,
    ruleset::{
        model::{Item, Ruleset, SCHEMA},
        schema::id_kinds::STAT,
    },
    shape::{Draft, Names},
    text::{
        number::Decimal,
        vocabulary::{Word, fold},
    },
};

/// A header that is spelt this far down a column's spellings, or further, is only a common word for it.
pub(super) const SYNONYM_RANK: u8 = 3;

#[derive(Clone, Debug)]
pub struct Column {
    /// Stable: the keys that lead to it, without `item`, as in `attack.damage.dice` or `stats.weight`.
    pub key: String,
    /// What the window and messages call it. Unique among the columns.
    pub title: String,
    /// What a file calls it. This is part of the format, and stays when a title is reworded.
    pub header: String,
    pub help: &'static str,
    /// The keys from an entry down to the value. None for the catalog.
    pub path: Vec<String>,
    /// No item can do without it.
    pub is_required: bool,
    pub(super) measure: Option<Measure>,
    pub(super) codec: Codec,
}

impl Column {
    pub(super) fn new(path: Vec<String>, title: String, help: &'static str, codec: Codec) -> Self {
        let key = path.join(".").trim_start_matches("item.").to_owned();
        let is_required = matches!(key.as_str(), "id" | "label" | "category");
        let header = fixed_header(&key).map_or_else(|| title.clone(), str::to_owned);
        Self { key, title, header, help, path, is_required, measure: None, codec }
    }

    pub fn node<'a>(&self, item: Item<'a>) -> Node<'a> {
        self.path.iter().fold(item.entry, |node, key| node.get(key))
    }

    pub(super) fn value(&self, item: Item<'_>) -> Option<Value> {
        if self.path.is_empty() { Some(item.catalog.into()) } else { self.node(item).present().map(Node::to_value) }
    }

    pub(super) fn value_in<'v>(&self, entry: &'v Value) -> Option<&'v Value> {
        self.path.iter().try_fold(entry, |value, key| value.get(key)).filter(|_| !self.path.is_empty())
    }

    pub fn cell(&self, item: Item<'_>) -> Cell {
        self.value(item).map_or(Cell::Empty, |value| self.codec.write(&value))
    }

    /// Whether a cell of this column is empty, a dash or a "no".
    pub(super) fn says_no(&self, cell: &Cell) -> bool {
        matches!(self.codec.read(cell, &mut Reading::default()), Ok(None | Some(Value::Bool(false))))
    }

    pub fn is_stat(&self) -> bool {
        self.key.starts_with("stats.")
    }

    /// Whether the author declared it, as a stat or as a catalog's filter.
    fn is_declared(&self) -> bool {
        self.is_stat() || self.key.starts_with("filters.")
    }

    /// The id of the stat or filter that it stands for.
    pub(super) fn own_id(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// Whether it is a stat with one of these names.
    fn is_stat_called(&self, names: Synonyms) -> bool {
        let title = split_remark(&self.title).map_or(self.title.as_str(), |(name, _)| name);
        self.is_stat() && (names.has(self.own_id()) || names.has(title))
    }

    /// Whether nearly every ruleset has a use for it, so that it is there even while it is empty.
    pub fn is_basic(&self) -> bool {
        let has_words = self.codec.vocabulary().is_none_or(|vocabulary| !vocabulary.words.is_empty());
        let keys = ["catalog", "rarity", "tags", "cost", "slots", "stack", "summary"];
        self.is_required || self.is_stat() || (has_words && keys.contains(&self.key.as_str()))
    }

    pub fn is_numeric(&self) -> bool {
        self.codec.is_numeric()
    }

    /// Whether its cells hold a number, a price or dice.
    pub(super) fn takes_digits(&self) -> bool {
        self.is_numeric() || self.key.ends_with(".dice")
    }

    /// Whether its cells hold several words.
    pub fn is_list(&self) -> bool {
        match &self.codec {
            Codec::Any(codecs) => matches!(codecs.first(), Some(Codec::List(_))),
            codec => matches!(codec, Codec::List(_) | Codec::Counts(..)),
        }
    }

    /// The words to offer while a cell is typed.
    pub fn suggestions(&self) -> Vec<&str> {
        match &self.codec {
            Codec::Switch(_) => vec!["yes", "no"],
            Codec::Price(_) => Vec::new(),
            _ => self.words().iter().map(|word| word.shown.as_str()).collect(),
        }
    }

    fn words(&self) -> &[Word] {
        self.codec.vocabulary().map_or(&[], |vocabulary| &vocabulary.words)
    }

    pub(super) fn knows(&self, word: &str) -> bool {
        self.codec.vocabulary().is_some_and(|vocabulary| vocabulary.knows(word))
    }
}

#[derive(Clone, Debug)]
pub struct Columns {
    list: Vec<Column>,
    pub category: usize,
    pub cost: usize,
    /// The stats for what most lists say of an item, where the ruleset has them.
    pub(super) weight: Option<usize>,
    pub(super) armor: Option<usize>,
    pub(super) damage: Option<usize>,
    pub(super) room_for_stats: usize,
    /// The column that each folded header means, and how far down its spellings that one is.
    headers: FxHashMap<String, (usize, u8)>,
    pub(super) names: Arc<Names>,
}

impl Deref for Columns {
    type Target = [Column];

    fn deref(&self) -> &[Column] {
        &self.list
    }
}

impl Columns {
    pub const NAME: usize = 0;
    pub const ID: usize = 1;
    pub const CATALOG: usize = 2;

    pub fn new(ruleset: Ruleset<'_>, names: &Arc<Names>) -> Self {
        let mut list = derive::columns(ruleset, names);
        let leading = ["label", "id", "catalog", "category", "rarity", "tags", "cost"];
        list.sort_by_key(|column| match column.key.as_str() {
            "summary" => leading.len() + 2,
            key if column.is_stat() || matches!(key, "slots" | "stack") => leading.len() + 1,
            key => leading.iter().position(|own| *own == key).unwrap_or(leading.len() + 3),
        });
        make_titles_unique(&mut list);
        let position = |key| list.iter().position(|column| column.key == key).unwrap_or_default();
        let (category, cost) = (position("category"), position("cost"));
        let number_called = |names| list.iter().position(|it| it.is_stat_called(names) && it.is_numeric());
        let weighed = list.iter().position(|it| it.is_stat() && Some(it.own_id()) == ruleset.weight_stat());
        let weight = weighed.or_else(|| number_called(lexicon::WEIGHT_HEADER));
        let armor = number_called(lexicon::ARMOR_HEADER);
        let is_dice = |it: &Column| ruleset.stats().by_id(it.own_id()).get("type").str() == Some("dice");
        let damage = list.iter().position(|it| it.is_stat_called(lexicon::DAMAGE_HEADER) && is_dice(it));
        let mut headers = headers(&list, ruleset.binding_word());
        for (stat, names) in [(weight, lexicon::WEIGHT_HEADER), (armor, lexicon::ARMOR_HEADER)] {
            for (index, name) in names.words().filter_map(|name| Some((stat?, name))) {
                headers.entry(name.to_owned()).or_insert((index, SYNONYM_RANK));
            }
        }
        let room_for_stats = Draft::new(ruleset.document, &SCHEMA).room(&ruleset.list_address(&STAT));
        Self { category, cost, weight, armor, damage, room_for_stats, headers, names: names.clone(), list }
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.iter().position(|column| column.key == key)
    }

    /// The position of a column that every ruleset has.
    pub(super) fn of(&self, key: &str) -> usize {
        self.position(key).unwrap_or_else(|| panic!("the schema has no column {key}"))
    }

    pub(super) fn set_unit(&mut self, column: usize, unit: &str) {
        self.list[column].measure = Some(Measure { unit: unit.to_owned(), square: None });
    }

    pub(super) fn find(&self, header: &str) -> Option<(usize, u8)> {
        self.headers.get(&fold(header)).copied()
    }

    /// Whether a text is a header, a category or a rarity.
    pub(super) fn knows(&self, text: &str) -> bool {
        self.find(text).is_some() || self.iter().take(self.cost).any(|column| column.knows(text))
    }

    /// Whether a word is a coin of the ruleset, or a common one.
    pub(super) fn is_coin(&self, word: &str) -> bool {
        self[self.cost].knows(word) || lexicon::metal(word).is_some()
    }

    /// The decimal mark that the cells of numeric columns show.
    pub fn decimal_shown_by<'c>(&self, cells: impl Iterator<Item = (usize, &'c Cell)>) -> Option<Decimal> {
        Decimal::shown_by(cells.filter_map(|(column, cell)| match cell {
            Cell::Text(text) if self[column].is_numeric() => Some(text.as_str()),
            _ => None,
        }))
    }

    /// The basic columns, and the others in which one of these items has a value.
    pub fn in_use(&self, items: &[Item<'_>]) -> Vec<usize> {
        let is_used = |column: &Column| column.is_basic() || items.iter().any(|item| column.node(*item).exists());
        (0..self.len()).filter(|index| is_used(&self[*index])).collect()
    }

    /// A header and a row for each item, in the columns in use.
    pub fn sheet(&self, items: &[Item<'_>]) -> Vec<Vec<Cell>> {
        let columns: Vec<&Column> = self.in_use(items).into_iter().map(|index| &self[index]).collect();
        let header = columns.iter().map(|column| Cell::Text(column.header.clone())).collect();
        let rows = items.iter().map(|item| columns.iter().map(|column| column.cell(*item)).collect());
        std::iter::once(header).chain(rows).collect()
    }
}

/// An author's own label gives way to the titles that are the same in every ruleset.
fn make_titles_unique(list: &mut [Column]) {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for column in &*list {
        *counts.entry(fold(&column.header)).or_default() += 1;
    }
    for column in list.iter_mut().filter(|column| column.is_declared()) {
        if counts[&fold(&column.title)] > 1 || fold(&column.title).is_empty() {
            column.title = format!("{} ({})", column.title, column.key);
            column.header = column.title.clone();
        }
    }
}

/// The header that files give the column with this key. Stats and filters have none: theirs is the author's label.
pub(super) fn fixed_header(key: &str) -> Option<&'static str> {
    include_str!("headers.txt").lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "))
}

fn headers(list: &[Column], binding_word: &str) -> FxHashMap<String, (usize, u8)> {
    let spellings = |column: &Column| {
        let own_id = column.path.last().filter(|_| column.is_declared());
        let without_unit = split_remark(&column.title).map(|(name, _)| name).filter(|_| column.is_stat());
        let synonyms =
            lexicon::HEADERS.iter().filter(|(key, _)| *key == column.key).flat_map(|(_, words)| words.words());
        let synonyms = synonyms.map(fold).chain((column.key == PRESENCE_KEY).then(|| fold(binding_word)));
        let exact = [(0, column.header.as_str()), (1, &column.title), (1, &column.key), (1, &column.path.join("."))]
            .map(|(rank, text)| (rank, fold(text)));
        let near = own_id.map(String::as_str).into_iter().chain(without_unit).map(|text| (2, fold(text)));
        exact.into_iter().chain(near).chain((SYNONYM_RANK..).zip(synonyms)).collect::<Vec<_>>()
    };
    let mut found: FxHashMap<String, (u8, Option<usize>)> = FxHashMap::default();
    for (index, column) in list.iter().enumerate() {
        for (rank, spelling) in spellings(column).into_iter().filter(|(_, spelling)| !spelling.is_empty()) {
            let best = found.entry(spelling).or_insert((rank, Some(index)));
            if rank < best.0 {
                *best = (rank, Some(index));
            } else if rank == best.0 && best.1 != Some(index) {
                // "Soak" is neither "Soak (blunt)" nor "Soak (tearing)".
                best.1 = None;
            }
        }
    }
    found.into_iter().filter_map(|(spelling, (rank, index))| Some((spelling, (index?, rank)))).collect()
}
