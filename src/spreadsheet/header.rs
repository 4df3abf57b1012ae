//! Finding a table's header, and the column that each of its cells means.

use std::cmp::Reverse;

use super::{Cell, Columns, Row, Table};
use crate::text::vocabulary::fold;

/// Title rows and notes may stand above the header, up to this many.
const MOST_ROWS_ABOVE: usize = 30;

/// Other things that people call a column, by its key.
pub(super) const SYNONYMS: [(&str, &str); 14] = [
    ("label", "name,item,item name,title,名称,名字,物品,物品名称,名稱,名前,이름"),
    ("id", "item id,key,编号,标识"),
    ("catalog", "catalogue,目录"),
    ("summary", "description,desc,描述,说明,简介,摘要,說明,説明,설명"),
    ("category", "type,item type,类别,分类,类型,种类,類別,種類,분류"),
    ("rarity", "稀有度,品质,品級,レア度,희귀도"),
    ("tags", "tag,properties,标签,標籤,タグ,태그"),
    ("slots", "slot,槽位,部位"),
    ("stack", "stack size,堆叠"),
    ("cost", "price,价格,售价,价钱,價格,価格,가격"),
    ("binds.cursed", "cursed,诅咒"),
    ("binds.restriction", "restriction"),
    ("attack.damage.dice", "damage,伤害"),
    ("attack.damage.type", "damage type,伤害类型"),
];

const COIN_HEADERS: [&str; 8] = ["coin", "currency", "unit", "costunit", "priceunit", "货币", "币种", "单位"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Ignored,
    Column(usize),
    /// The coin of a cost that is given as a bare number.
    Coin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    /// An index into the table's rows.
    pub header: usize,
    /// One for each cell of the header.
    pub targets: Vec<Target>,
}

impl Mapping {
    /// Takes for the header the row that names the most columns, or else the widest.
    pub fn guess(table: &Table, columns: &Columns) -> Self {
        let width = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
        let candidates = (0..table.rows.len().min(MOST_ROWS_ABOVE)).map(|header| Self::at(table, header, columns));
        let best = candidates.min_by_key(|mapping| {
            let width = if mapping.mapped() == 0 { width(&table.rows[mapping.header]) } else { 0 };
            Reverse((mapping.mapped(), mapping.can_tell_items_apart(), width))
        });
        best.unwrap_or(Self { header: 0, targets: Vec::new() })
    }

    /// The mapping that one row gives. Of two cells that mean one column, the closer spelling wins.
    pub fn at(table: &Table, header: usize, columns: &Columns) -> Self {
        let cells = table.rows.get(header).map_or(&[][..], |row| &row.cells);
        let found: Vec<_> = cells.iter().map(|cell| meaning(&cell.text(), columns)).collect();
        let has_cost = found.iter().flatten().any(|(target, _)| *target == Target::Column(columns.cost));
        let stands = |(target, rank): &(Target, u8)| {
            (*target != Target::Coin || has_cost)
                && !found.iter().flatten().any(|(other, better)| other == target && better < rank)
        };
        let targets = found.iter().map(|found| found.filter(stands).map_or(Target::Ignored, |(target, _)| target));
        Self { header, targets: targets.collect() }
    }

    /// How many of the header's cells mean something.
    pub fn mapped(&self) -> usize {
        self.targets.iter().filter(|target| **target != Target::Ignored).count()
    }

    /// The position, heading and target of each column that is not empty.
    pub fn headings(&self, table: &Table) -> impl Iterator<Item = (usize, String, Target)> {
        let cells = table.rows.get(self.header).into_iter().flat_map(|row| &row.cells);
        let is_used = |position| {
            table
                .rows
                .iter()
                .skip(self.header)
                .any(|row| row.cells.get(position).is_some_and(|cell: &Cell| !cell.is_empty()))
        };
        let headings = cells.zip(&self.targets).enumerate().filter(move |(position, _)| is_used(*position));
        headings.map(|(position, (cell, target))| (position, cell.text(), *target))
    }

    /// Gives one column a target, which any other column then loses.
    pub fn set(&mut self, position: usize, target: Target) {
        for (own, slot) in self.targets.iter_mut().enumerate() {
            if own == position {
                *slot = target;
            } else if *slot == target {
                *slot = Target::Ignored;
            }
        }
    }

    pub fn can_tell_items_apart(&self) -> bool {
        [Columns::NAME, Columns::ID].iter().any(|column| self.targets.contains(&Target::Column(*column)))
    }

    pub(super) fn cell<'r>(&self, row: &'r Row, target: Target) -> Option<&'r Cell> {
        row.cells.get(self.targets.iter().position(|own| *own == target)?).filter(|cell| !cell.is_empty())
    }
}

impl Target {
    /// What a header, a column's title or its key means.
    pub fn named(name: &str, columns: &Columns) -> Option<Self> {
        meaning(name, columns).map(|(target, _)| target)
    }

    pub fn title(self, columns: &Columns) -> &str {
        match self {
            Self::Ignored => "Not imported",
            Self::Column(index) => &columns[index].title,
            Self::Coin => "Coin of the cost",
        }
    }
}

/// What a header means, and how far down its spellings that was found.
fn meaning(header: &str, columns: &Columns) -> Option<(Target, u8)> {
    let by_unit = || {
        // A unit that the ruleset does not use would change what the numbers mean.
        let (name, unit) = split_unit(header)?;
        let (index, rank) = columns.find(name)?;
        let is_coin = index == columns.cost && columns[index].knows(unit);
        (is_coin || columns[index].unit.as_deref().is_some_and(|own| fold(own) == fold(unit))).then_some((index, rank))
    };
    let column = columns.find(header).or_else(by_unit).map(|(index, rank)| (Target::Column(index), rank));
    column.or_else(|| COIN_HEADERS.contains(&fold(header).as_str()).then_some((Target::Coin, 0)))
}

/// `Cost (gp)` as `Cost` and `gp`.
pub(super) fn split_unit(header: &str) -> Option<(&str, &str)> {
    let (name, unit) = header.strip_suffix([')', '）', ']'])?.rsplit_once(['(', '（', '['])?;
    Some((name.trim(), unit.trim()))
}

/// The header that files give the column with this key. Stats and filters have none: theirs is the author's label.
pub(super) fn fixed_header(key: &str) -> Option<&'static str> {
    include_str!("headers.txt").lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "))
}
