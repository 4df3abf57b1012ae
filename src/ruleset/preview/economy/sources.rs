//! Where one item is found.

use rustc_hash::FxHashMap;

use super::{Good, Loot, Market, Table, World, dice_in};
use crate::{
    document::{Address, Node},
    odds::{Count, Dice, rounded},
    ruleset::model::{id_of, label_of},
    text::words::with_article,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    Seller,
    Stock,
    Table,
    Creature,
    Kit,
    /// Another item makes it or turns into it.
    Item,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub kind: SourceKind,
    pub label: String,
    pub address: Address,
    /// On what terms: `a village or larger, 1d2 a day`.
    pub detail: String,
    /// For a day, a roll or a fight. `None` where no dice decide.
    pub chance: Option<f64>,
}

impl Source {
    fn new(kind: SourceKind, label: &str, node: Node<'_>, detail: impl Into<String>, chance: Option<f64>) -> Self {
        Self { kind, label: label.to_owned(), address: node.address(), detail: detail.into(), chance }
    }
}

impl<'a> World<'a> {
    /// Every seller, table, creature, kit and other item that gives an item. None gives a hidden one.
    pub fn sources(&self, good: &Good<'a>) -> Vec<Source> {
        if good.is_hidden {
            return Vec::new();
        }
        let mut sources = Market::of(self).map(|market| market.sources(good)).unwrap_or_default();
        // No bag takes a service, so one can only be bought.
        if good.is_service() {
            return sources;
        }
        let mut table_chances = FxHashMap::default();
        for table in self.tables() {
            if let Some(odds) = Table::read(self, table).odds_of(Loot::Item(good.index)) {
                let detail = format!("{} a roll on average", rounded(odds.mean, 2));
                sources.push(Source::new(SourceKind::Table, label_of(table), table, detail, Some(odds.chance)));
                table_chances.entry(id_of(table)).or_insert(odds.chance);
            }
        }
        let reference = good.item.reference().to_string();
        for (_, entry) in self.creatures() {
            let creature = entry.get("creature");
            let from_table = |id: Node<'_>| id.str().and_then(|id| table_chances.get(id)).copied().unwrap_or(0.0);
            let lacks = |line: Node<'_>| {
                let each = if line.get("item").str() == Some(&reference) { 1.0 } else { from_table(line.get("table")) };
                1.0 - chance_carried(line, each)
            };
            let carries = 1.0 - creature.get("inventory").items().map(lacks).product::<f64>();
            for (detail, chance) in [("drops it", from_table(creature.get("loot"))), ("carries it", carries)] {
                sources.extend(
                    (chance > 0.0)
                        .then(|| Source::new(SourceKind::Creature, label_of(entry), entry, detail, Some(chance))),
                );
            }
        }
        for kit in self.ruleset.starting_gear().items() {
            for (line, option) in kit_lines(kit).filter(|(line, _)| line_items(*line).any(|item| item == reference)) {
                let how = if line.has("oneOf") { "if picked" } else { "included" };
                let detail = option.map_or(how.to_owned(), |option| format!("{how}, with {}", label_of(option)));
                sources.push(Source::new(SourceKind::Kit, label_of(kit), line, detail, None));
            }
        }
        for maker in self.visible_goods() {
            let made = products(maker).find(|(product, _)| product.str() == Some(&reference));
            sources.extend(
                made.map(|(product, how)| Source::new(SourceKind::Item, maker.item.label(), product, how, None)),
            );
        }
        sources
    }
}

/// The chance that a line of a creature's inventory holds something that each of its `count` holds by this chance.
pub(super) fn chance_carried(line: Node<'_>, chance_each: f64) -> f64 {
    let had = line.get("chance").num().unwrap_or(100.0).clamp(0.0, 100.0) / 100.0;
    let count = dice_in(line.get("count")).unwrap_or(Dice::fixed(1));
    if chance_each > 0.0 { had * Count::of(count).chance_of_any(chance_each) } else { 0.0 }
}

/// Every line of a kit, with the option that it belongs to.
pub(super) fn kit_lines(kit: Node<'_>) -> impl Iterator<Item = (Node<'_>, Option<Node<'_>>)> {
    let options = kit.get("choices").items().flat_map(|choice| choice.get("options").items());
    let chosen = options.flat_map(|option| option.get("lines").items().map(move |line| (line, Some(option))));
    kit.get("lines").items().map(|line| (line, None)).chain(chosen)
}

/// The references to the items that a line gives, or lets the player pick from.
pub fn line_items(line: Node<'_>) -> impl Iterator<Item = &str> {
    line.get("item").str().into_iter().chain(line.get("oneOf").strs())
}

/// The references to what an item makes or turns into, each with how.
pub(super) fn products<'a>(good: &Good<'a>) -> impl Iterator<Item = (Node<'a>, &'static str)> + use<'a> {
    let data = good.item.data;
    let users = [data].into_iter().chain(data.get("moreUses").items()).chain(data.get("useTable").items());
    let made = users.map(|user| (user.at("use/makesItems/item"), "makes it"));
    let forms = data.at("forms/into").items().map(|form| (form.get("item"), "turns into it"));
    made.chain(forms).chain([(data.at("charges/breaksOn/becomes"), "becomes it on breaking")])
}

impl<'a> Market<'_, 'a> {
    fn sources(&self, good: &Good<'a>) -> Vec<Source> {
        let mut sources = Vec::new();
        let terms = self.terms(good).ok();
        for seller in self.sellers.iter().filter(|_| !self.places.is_empty()) {
            let detail = |from: usize, more: Option<String>| {
                let reach = self.place_or_larger(from);
                let only = seller.only.map(|buyers| format!("to {buyers} only"));
                [reach].into_iter().chain(more).chain(only).collect::<Vec<_>>().join(", ")
            };
            if let Some(terms) = terms.filter(|_| seller.deals_in(good)) {
                let detail = detail(terms.from.max(seller.from), terms.limit.map(|limit| format!("{limit} a day")));
                sources.push(Source::new(SourceKind::Seller, seller.label, seller.node, detail, None));
            }
            let stocked = self.stock_chances(seller).into_iter().find(|(entry, _)| entry.good.index == good.index);
            if let Some((entry, chance)) = stocked {
                let detail =
                    detail(seller.from, entry.disguise.map(|real| format!("passed off as {}", real.item.label())));
                sources.push(Source::new(SourceKind::Stock, seller.label, seller.node, detail, Some(chance)));
            }
        }
        sources
    }

    /// This size of place and all larger ones: `a village or larger`.
    pub fn place_or_larger(&self, rank: usize) -> String {
        self.run_of_places(rank, rank == 0, rank + 1 >= self.places.len(), "larger")
    }

    /// This size of place and all smaller ones.
    pub(super) fn place_or_smaller(&self, rank: usize) -> String {
        self.run_of_places(rank, rank + 1 >= self.places.len(), rank == 0, "smaller")
    }

    fn run_of_places(&self, rank: usize, is_all: bool, is_one: bool, others: &str) -> String {
        let place = with_article(self.place_label(rank));
        match (is_all, is_one) {
            (true, _) => "any place".to_owned(),
            (_, true) => place,
            _ => format!("{place} or {others}"),
        }
    }
}
