//! Loot tables and sellers that give nothing, or not what the author meant.

use rustc_hash::FxHashSet;

use super::{
    facts::{LinkKind, Traits},
    index::Index,
    named::all_tables,
};
use crate::{
    document::Node,
    ruleset::{
        check::rules::{RuleCx, lookup::each},
        model::{Holds, Seller, gives_nothing, id_of, label_of},
    },
    shape::{Problems, codes::declare_codes},
    text::words::{listed, quoted, shown},
};

declare_codes! {
    Warning FILTER_MATCHES_NOTHING "filter-matches-nothing" "No item has all that the filter asks for. A seller then offers nothing by it, and a loot line still takes its share of the picks and gives nothing.";
    Warning LOOT_NO_ROLLS "loot-no-rolls" "A table that is rolled 0 times never gives anything.";
    Warning LOOT_GIVES_SERVICE "loot-gives-service" "A service cannot be put in a bag, so a pick that draws one is lost. A filter finds services like any other item.";
    Warning LOOT_GIVES_FAKE "loot-gives-fake" "A fake that drops as loot comes under its own name. Only a dishonest seller's stock disguises it. A filter finds fakes like any other item, so give real items a tag that fakes lack.";
    Warning STOCK_DISCARDED "stock-discarded" "A seller throws away what they cannot sell from their stock: coins, items with no cost, cursed items and, if they are honest, fakes.";
    Warning WARE_WITHOUT_COST "ware-without-cost" "An item that fits a seller's filter is on sale only if it has a cost. If it is not meant to be sold, list it under the market's `unsold`.";
    Warning SELLER_SELLS_NOTHING "seller-sells-nothing" "Every item that fits the seller's filters is unsold, cursed or a fake, and the seller has no stock table.";
    Warning SERVICE_UNSOLD "service-unsold" "A service cannot be held or dropped, so it exists only where it is sold. Once a market has sellers, one of them must deal in it.";
    Warning FAKE_NOT_STOCKED "fake-not-stocked" "A fake gets into play in disguise only from the stock table of a seller who is not honest.";
    Warning LOOT_TABLE_UNUSED "loot-table-unused" "No creature drops the table and no seller stocks it, so it is rolled only if the Game Master thinks of it. Declaring any table also turns the Engine's own drops off.";
}

pub fn check(cx: RuleCx<'_>, index: &Index<'_>, problems: &mut Problems) {
    let market = cx.ruleset.market();
    let linking = index
        .catalogs
        .iter()
        .flat_map(|indexed| indexed.contents.linking.iter().map(|at| &indexed.contents.facts[*at]));
    let dropped: FxHashSet<&str> = linking.flat_map(|entry| entry.targets(LinkKind::Table)).collect();
    let (mut disguised, mut told) = (Disguised::default(), FxHashSet::default());
    for table in all_tables(cx.ruleset) {
        let stockists = cx.ruleset.sellers().filter(|seller| seller.stock_table() == Some(id_of(table)));
        let honesty: Vec<bool> = stockists.map(Seller::is_honest).collect();
        let purpose = Purpose {
            is_loot: honesty.is_empty() || dropped.contains(id_of(table)),
            is_shady: honesty.contains(&false),
        };
        // A layer's table is mostly a copy of the one it replaces, and what they share is told once.
        let mut found = Problems::default();
        lines(cx, index, table, purpose, &mut found);
        problems.0.extend(found.0.into_iter().filter(|problem| told.insert((id_of(table), problem.message.clone()))));
        if purpose.is_shady {
            disguised.add(cx, table);
        }
    }
    let filters = [
        "items/market/sold/*/filter",
        "items/market/unsold/*",
        "items/market/sellers/*/sells/*",
        "layers/*/items/market/unsold/*",
    ];
    for path in filters {
        each(cx.ruleset.root, path, &mut |filter| matches_something(cx, index, filter, problems));
    }
    let unsold: Vec<Traits> =
        market.get("unsold").items().filter_map(|filter| Traits::of_filter(cx.names, filter)).collect();
    market.get("sellers").items().for_each(|member| seller(cx, index, member, &unsold, problems));
    services(cx, index, &unsold, problems);
    disguised.check_fakes(index, problems);
    tables(cx, index, &dropped, problems);
}

/// What a table is rolled for. One that is not loot is only sellers' stock.
#[derive(Clone, Copy)]
struct Purpose {
    is_loot: bool,
    /// A dishonest seller stocks it.
    is_shady: bool,
}

fn matches_something(cx: RuleCx<'_>, index: &Index<'_>, filter: Node<'_>, problems: &mut Problems) {
    if index.is_complete
        && Traits::of_filter(cx.names, filter).is_some_and(|words| index.matching(words).next().is_none())
    {
        let words = filter.members().map(|(key, word)| format!("the {key} {}", shown(word)));
        problems.add(&FILTER_MATCHES_NOTHING, filter, format!("No item has {}", listed(words, "and")));
    }
}

/// Each fault is told once for a table, at the first line that has it.
fn lines(cx: RuleCx<'_>, index: &Index<'_>, table: Node<'_>, purpose: Purpose, problems: &mut Problems) {
    let (mut filters, mut items) = (Vec::new(), Vec::new());
    for line in table.get("entries").items().filter(|line| !gives_nothing(*line)) {
        let (filter, name) = (line.get("filter"), line.get("item"));
        matches_something(cx, index, filter, problems);
        filters.extend(Traits::of_filter(cx.names, filter).map(|words| (filter, words)));
        items.extend(name.str().and_then(|name| index.target(name)?.item).map(|item| (name, item.traits)));
    }
    if purpose.is_loot {
        let warnings = [
            (&LOOT_GIVES_SERVICE, Traits::SERVICE, "A service cannot be held, and this table can give"),
            (&LOOT_GIVES_FAKE, Traits::FAKE, "A fake drops under its own name, and this table can give"),
        ];
        for (code, odd, lead) in warnings {
            let named: Vec<Node<'_>> =
                items.iter().filter(|(_, traits)| traits.has_any(odd)).map(|(name, _)| *name).collect();
            if let Some(first) = named.first() {
                problems.add(code, *first, format!("{lead} {}", listed(named.iter().map(|name| shown(*name)), "and")));
            }
            let fits = |traits: Traits, filters: &[(Node<'_>, Traits)]| {
                traits.has_any(odd) && filters.iter().any(|(_, words)| traits.has_all(*words))
            };
            if let Some(found) = index.name_odd(|traits| fits(traits, &filters))
                && let Some(first) = filters.chunks(1).find(|one| index.name_odd(|traits| fits(traits, one)).is_some())
            {
                problems.add(code, first[0].0, format!("{lead} {found}"));
            }
        }
        return;
    }
    // Beside other lines, coins are the usual way to say that the seller often has nothing.
    if !table.get("entries").is_empty() && table.get("entries").items().all(|line| line.has("coins")) {
        let message = "This table is a seller's stock and gives only coins, which sellers do not stock";
        problems.add(&STOCK_DISCARDED, table.get("entries"), message);
    }
    let is_kept = |traits: Traits| {
        if traits.has_any(Traits::FAKE) { purpose.is_shady } else { !traits.has_any(Traits::CURSED | Traits::NO_COST) }
    };
    let is_lost = |words: Traits| index.matching(words).next().is_some() && !index.matching(words).any(is_kept);
    let lost_items = items.iter().filter(|(_, traits)| !is_kept(*traits));
    for (node, _) in lost_items.chain(filters.iter().filter(|(_, words)| index.is_complete && is_lost(*words))) {
        let fakes = if purpose.is_shady { "" } else { ", is a fake" };
        problems.add(
            &STOCK_DISCARDED,
            *node,
            format!("The seller throws away what this gives: it is cursed{fakes} or has no cost"),
        );
    }
}

fn services(cx: RuleCx<'_>, index: &Index<'_>, unsold: &[Traits], problems: &mut Problems) {
    let filters = cx.ruleset.sellers().flat_map(|seller| seller.0.get("sells").items());
    // A filter with an error of its own may be the one that was meant to sell it.
    let Some(sold) = filters.map(|filter| Traits::of_filter(cx.names, filter)).collect::<Option<Vec<_>>>() else {
        return;
    };
    let fits = |traits: Traits, filters: &[Traits]| filters.iter().any(|filter| traits.has_all(*filter));
    let is_unsold = |traits: Traits| {
        traits.has_any(Traits::SERVICE) && ((!sold.is_empty() && !fits(traits, &sold)) || fits(traits, unsold))
    };
    for entry in index.odd_entries(is_unsold) {
        let message = "No seller offers this service, and a service can only be bought";
        problems.add_at(&SERVICE_UNSOLD, entry.join("item/service"), message);
    }
}

fn seller(cx: RuleCx<'_>, index: &Index<'_>, seller: Node<'_>, unsold: &[Traits], problems: &mut Problems) {
    let sells = seller.get("sells");
    let filters: Vec<Traits> = sells.items().filter_map(|filter| Traits::of_filter(cx.names, filter)).collect();
    let is_offered = |traits: Traits| {
        !traits.has_any(Traits::FAKE | Traits::CURSED) && !unsold.iter().any(|words| traits.has_all(*words))
    };
    let fitting = || filters.iter().flat_map(|words| index.matching(*words));
    let is_unpriced = |traits: Traits| {
        traits.has_any(Traits::NO_COST) && is_offered(traits) && filters.iter().any(|words| traits.has_all(*words))
    };
    if let Some(found) = index.name_odd(is_unpriced) {
        problems.add(
            &WARE_WITHOUT_COST,
            sells,
            format!("{} cannot sell {found}, for lack of a cost", quoted(label_of(seller))),
        );
    } else if index.is_complete && !seller.has("stock") && fitting().next().is_some() && !fitting().any(is_offered) {
        problems.add(&SELLER_SELLS_NOTHING, sells, "All that fits these filters is unsold, cursed or a fake");
    }
}

/// What the stock of dishonest sellers can hold.
#[derive(Default)]
struct Disguised<'a> {
    items: FxHashSet<&'a str>,
    filters: Vec<Traits>,
}

impl<'a> Disguised<'a> {
    fn add(&mut self, cx: RuleCx<'_>, table: Node<'a>) {
        for line in table.get("entries").items().filter(|line| !gives_nothing(*line)) {
            self.items.extend(line.get("item").str());
            self.filters.extend(Traits::of_filter(cx.names, line.get("filter")));
        }
    }

    fn check_fakes(&self, index: &Index<'_>, problems: &mut Problems) {
        for &indexed in index.catalogs {
            for &position in &indexed.contents.linking {
                let Some(fake) = indexed.contents.facts[position].item.filter(|item| item.traits.has_any(Traits::FAKE))
                else {
                    continue;
                };
                if !self.filters.iter().any(|words| fake.traits.has_all(*words))
                    && !self.items.contains(&*indexed.reference(position))
                {
                    let message = "No dishonest seller can stock this fake, so nobody is ever fooled by it";
                    problems.add_at(&FAKE_NOT_STOCKED, indexed.address(position).join("item/passesFor"), message);
                }
            }
        }
    }
}

fn tables(cx: RuleCx<'_>, index: &Index<'_>, dropped: &FxHashSet<&str>, problems: &mut Problems) {
    let tables = cx.ruleset.loot_tables();
    for rolls in tables.items().map(|table| table.get("rolls")).filter(|rolls| rolls.int() == Some(0)) {
        problems.add(&LOOT_NO_ROLLS, rolls, "With 0 rolls, this table gives nothing");
    }
    if index.catalogs.iter().any(|indexed| indexed.catalog.holds == Holds::Creatures && !indexed.is_complete()) {
        return;
    }
    let is_used =
        |id: &str| dropped.contains(id) || cx.ruleset.sellers().any(|seller| seller.stock_table() == Some(id));
    let unused: Vec<Node<'_>> =
        tables.items().filter(|table| table.get("id").str().is_some_and(|id| !is_used(id))).collect();
    if let Some(first) = unused.first() {
        let names = listed(unused.iter().map(|table| quoted(label_of(*table))), "or");
        let result = if dropped.is_empty() { ". Won fights now drop nothing" } else { "" };
        problems.add(&LOOT_TABLE_UNUSED, *first, format!("No creature drops and no seller stocks {names}{result}"));
    }
}

#[cfg(test)]
pub const CASES: &[crate::ruleset::check::rules::testing::Case] = crate::ruleset::check::rules::testing::cases! {
    "service-unsold" at "I/service": { "base": "market", "I/service": true, "S/sells": [{"category": "weapon"}] } => { "S/sells/-": {"category": "supply"} };
    "filter-matches-nothing" at "T/filter": { "items/tags": [{"id": "t", "label": "T"}], "T": {"filter": {"category": "supply", "tag": "t"}} } => { "I/tags": ["t"] };
    "filter-matches-nothing" at "S/sells/0": { "base": "market", "I/category": "armor" } => { "catalogs/0/from": {"ruleset": "a", "catalog": "b"} };
    "loot-no-rolls" at "items/lootTables/0/rolls": { "items/lootTables/0/rolls": 0 } => { "items/lootTables/0/rolls": "1d2-1" };
    "loot-gives-service" at "T/item": { "base": "market", "I/service": true, "T": {"item": "goods/thing"} } => { "CR/loot": null, "S/stock/table": "pockets" };
    "loot-gives-fake" at "T/filter": { "base": "fake", "T": {"filter": {"category": "supply"}} } => { "T": {"item": "goods/thing"} };
    "stock-discarded" at "items/lootTables/0/entries": { "base": "market", "S/stock/table": "pockets", "CR/loot": null } => { "CR/loot": "pockets" };
    "stock-discarded" at "T/item": { "base": "market fake", "S/stock/table": "pockets", "CR/loot": null, "T": {"item": "goods/fake"} } => { "S/honest": false };
    "ware-without-cost" at "S/sells": { "base": "market", "I/cost": null } => { "items/market/unsold": [{"category": "supply"}] };
    "seller-sells-nothing" at "S/sells": { "base": "market", "items/market/unsold": [{"category": "supply"}] } => { "S/stock/table": "pockets" };
    "fake-not-stocked" at "Y/passesFor": { "base": "market fake", "S/stock/table": "pockets", "T": {"filter": {"category": "supply"}} } => { "S/honest": false };
    "fake-not-stocked" at "Y/passesFor": { "base": "market fake", "S/stock/table": "pockets", "S/honest": false } => { "T": {"item": "goods/fake"} };
    "loot-table-unused" at "items/lootTables/0": { "CR/loot": null } => { "CR/inventory": [{"table": "pockets"}] };
};
