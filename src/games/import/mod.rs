//! Another game's items and drop lists as a catalog and loot tables of a ruleset.

mod table;
#[cfg(test)]
mod tests;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::drops::{DropList, Good, Offer};
use crate::{
    document::{Change, Document, Node, number},
    odds::rounded,
    ruleset::{
        MARINARA,
        edit::declare,
        model::{Ruleset, SCHEMA},
        preview::economy::{Table, World},
        schema::paths,
    },
    shape::{Draft, Format, Refusal, refuse},
    text::words::{counted, id_from_label, listed},
};

/// What the author wants from an [`Offer`].
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// The label of the new catalog, and of its items' category.
    pub label: String,
    /// Indexes into the offer's lists.
    pub lists: Vec<usize>,
    /// Also the items that no chosen list drops.
    pub all_items: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Import {
    pub changes: Vec<Change>,
    pub items: usize,
    pub tables: Vec<Comparison>,
    pub left_behind: Vec<String>,
}

/// One table's odds in the game and in the ruleset, in that order.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub label: String,
    pub nothing: [f64; 2],
    pub drops: Vec<ComparedDrop>,
}

#[derive(Clone, Debug)]
pub struct ComparedDrop {
    pub label: String,
    pub chance: [f64; 2],
    pub mean: [f64; 2],
}

/// Whether a list would make a table at all.
pub fn has_drops(list: &DropList) -> bool {
    list.lines.iter().any(table::can_drop)
}

/// How many more loot tables a ruleset takes.
pub fn room_for_tables(ruleset: &Document) -> usize {
    Draft::new(ruleset, &SCHEMA).room(&ruleset.main().address(paths::LOOT_TABLES))
}

/// The changes that bring the selection into a ruleset, with a review of them. Refuses what would add an error.
pub fn plan(ruleset: &Document, offer: &Offer, selection: &Selection) -> Result<Import, Refusal> {
    let lists: Vec<&DropList> =
        selection.lists.iter().filter_map(|at| offer.lists.get(*at)).filter(|list| has_drops(list)).collect();
    let dropped = lists.iter().flat_map(|list| &list.lines).filter(|line| table::can_drop(line)).map(|line| &line.good);
    let mut seen = FxHashSet::default();
    let goods: Vec<&Good> = dropped
        .chain(offer.goods.iter().filter(|_| selection.all_items))
        .filter(|good| seen.insert(&good.id))
        .collect();
    let (tables_left, items) = (room_for_tables(ruleset), goods.iter().filter(|good| !good.is_coin).count());
    let (draft, catalogs) = (Draft::new(ruleset, &SCHEMA), ruleset.main().address(paths::CATALOGS));
    let most_items = draft.room(&catalogs.child(ruleset.node(&catalogs).len()).child("entries"));
    if goods.is_empty() {
        return refuse("Choose something to import");
    } else if lists.len() > tables_left {
        let room = counted(tables_left, "more loot table");
        return refuse(format!("The ruleset has room for {room}, and {} are chosen", lists.len()));
    } else if items > most_items {
        return refuse(format!("A catalog holds {most_items} items, and this has {items}"));
    }
    draft.require_room(&catalogs, 1)?;
    let import = Import { items, left_behind: offer.left_behind.clone(), ..Import::default() };
    let mut importer = Importer { draft, import, references: FxHashMap::default() };
    importer.catalog(&label(&selection.label, 80), &goods)?;
    for list in lists {
        importer.table(list)?;
    }
    let (before, after) = (MARINARA.checker().check(ruleset), MARINARA.checker().check(importer.draft.document()));
    let new_error = after.errors_since(&before).next();
    match new_error {
        Some(problem) => refuse(format!("The ruleset would no longer pass: {}", problem.message)),
        None => Ok(Import { changes: importer.draft.into_changes(), ..importer.import }),
    }
}

/// A text that the Engine takes as a label.
fn label(text: &str, most: usize) -> String {
    let safe = |c: char| match c {
        '[' | '{' => '(',
        ']' | '}' => ')',
        _ if c.is_control() || c.is_whitespace() => ' ',
        _ => c,
    };
    let text: String = text.trim().chars().map(safe).take(most).collect();
    if text.trim().is_empty() { "Unnamed".to_owned() } else { text }
}

struct Importer {
    draft: Draft,
    import: Import,
    /// The key and the value with which a loot line names each good.
    references: FxHashMap<String, (&'static str, String)>,
}

impl Importer {
    fn at(&self, path: &str) -> Node<'_> {
        Ruleset::new(self.draft.document()).at(path)
    }

    /// Adds `{id, label, …rest}` to a list and returns its id; `None` when the list is full.
    fn add(&mut self, path: &str, name: &str, fallback: &str, rest: Value) -> Result<Option<String>, Refusal> {
        let list = self.draft.document().main().address(path);
        if self.draft.room(&list) == 0 {
            return Ok(None);
        }
        let id = id_from_label(name, '_', fallback, |id| self.at(path).by_id(id).exists());
        declare::append(&mut self.draft, &list, &id, &label(name, 80), rest)?;
        Ok(Some(id))
    }

    /// Like [`add`](Self::add), but a member that already has this name serves.
    fn find_or_add(&mut self, path: &str, name: &str, fallback: &str, rest: Value) -> Result<Option<String>, Refusal> {
        let is_named = |member: &Node<'_>| {
            ["id", "label"].iter().any(|key| member.get(key).str().is_some_and(|own| own.eq_ignore_ascii_case(name)))
        };
        let found = self.at(path).items().find(is_named).and_then(|member| member.get("id").str().map(str::to_owned));
        if found.is_some() { Ok(found) } else { self.add(path, name, fallback, rest) }
    }

    /// The ruleset's gold, or a new coin for it.
    fn coin(&mut self) -> Result<String, Refusal> {
        let coins: Vec<String> = self
            .at(paths::CURRENCIES)
            .items()
            .flat_map(|family| family.get("units").items())
            .filter_map(|coin| Some(coin.get("id").str()?.to_owned()))
            .collect();
        if let Some(gold) = coins.iter().find(|id| ["gold", "gp"].contains(&id.as_str())) {
            return Ok(gold.clone());
        }
        let added = self.add(
            paths::CURRENCIES,
            "Gold",
            "money",
            json!({"units": [{"id": "gold", "label": "gold", "value": 1}]}),
        )?;
        added
            .map(|_| "gold".to_owned())
            .or(coins.into_iter().next())
            .ok_or_else(|| Refusal("The ruleset has no coin to count gold in".to_owned()))
    }

    fn catalog(&mut self, name: &str, goods: &[&Good]) -> Result<(), Refusal> {
        let own = self.find_or_add(paths::CATEGORIES, name, "imported", json!({}))?;
        let category = own.or_else(|| self.at(paths::CATEGORIES).nth(0).get("id").str().map(str::to_owned));
        let coin = goods.iter().any(|good| good.is_coin || good.cost.is_some()).then(|| self.coin()).transpose()?;
        let (mut entries, mut ids, mut no_room) = (Vec::new(), FxHashMap::default(), Vec::new());
        let mut taken = FxHashSet::default();
        for good in goods.iter().filter(|good| !good.is_coin) {
            let mut item = json!({"category": category});
            if let Some(slot) = good.slot.as_ref().filter(|slot| !slot.is_empty()) {
                match self.find_or_add(paths::SLOTS, slot, "slot", json!({"count": 1}))? {
                    Some(id) => item["slots"] = json!({id: 1}),
                    None => no_room.push(format!("the slot of {}", good.label)),
                }
            }
            if let Some((stat, value)) = good.stat.as_ref().filter(|(_, value)| value.is_finite()) {
                let (value, bound) = (rounded(*value, 6), value.abs().max(100.0).ceil());
                let rest = json!({"type": "number", "min": number(if value < 0.0 { -bound } else { 0.0 }), "max": number(bound), "integer": false});
                match self.add(paths::STATS, stat, &good.id, rest)? {
                    Some(id) => item["stats"] = json!({id: number(value)}),
                    None => no_room.push(format!("the value of {}", good.label)),
                }
            }
            if let Some(cost) = good.cost {
                item["cost"] = json!({"amount": number(cost.round().clamp(0.0, 1e9)), "unit": coin});
            }
            let stem = if good.label.chars().any(|c| c.is_ascii_alphabetic()) && good.stat.is_none() {
                &good.label
            } else {
                &good.id
            };
            let id = id_from_label(stem.trim_end_matches(".yml"), '-', "item", |id| taken.contains(id));
            let mut entry = json!({"id": id, "label": label(&good.label, 120)});
            if let Some(summary) = good.summary.as_ref().filter(|summary| !summary.trim().is_empty()) {
                entry["summary"] = label(summary, 300).into();
            }
            entry["item"] = item;
            entries.push(entry);
            taken.insert(id.clone());
            ids.insert(&good.id, id);
        }
        if !no_room.is_empty() {
            self.import.left_behind.push(format!("The ruleset has no room for {}", listed(no_room, "or")));
        }
        let catalog = if entries.is_empty() {
            None
        } else {
            self.add(paths::CATALOGS, name, "imported", json!({"holds": "items", "entries": entries}))?
        };
        for good in goods {
            let item = catalog.as_ref().zip(ids.get(&good.id)).map(|(catalog, id)| ("item", format!("{catalog}/{id}")));
            self.references.insert(good.id.clone(), item.unwrap_or(("coins", coin.clone().unwrap_or_default())));
        }
        Ok(())
    }

    fn table(&mut self, list: &DropList) -> Result<(), Refusal> {
        let picks = table::picks(list);
        let first = picks.lines.first().and_then(|(line, _)| *line);
        let entries = picks.lines.iter().filter_map(|(line, weight)| {
            let (key, reference) = self.references.get(&line.or(first)?.good.id)?;
            let mut entry = json!({*key: reference, "weight": weight});
            if let Some(count) = table::count(*line) {
                entry["count"] = count;
            }
            Some(entry)
        });
        let rest = json!({"rolls": picks.rolls, "entries": entries.collect::<Vec<_>>()});
        let id = self.add(paths::LOOT_TABLES, &list.label, "table", rest)?.unwrap_or_default();
        let world = World::plain(Ruleset::new(self.draft.document()));
        let (before, after) = (list.odds(1), Table::read(&world, self.at(paths::LOOT_TABLES).by_id(&id)).odds());
        let drops = before.drops.iter().filter(|drop| drop.chance > 0.0).map(|old| {
            let reference = self.references.get(&old.good.id).map(|(_, reference)| reference);
            let new = after.drops.iter().find(|new| Some(&world.loot_id(new.loot)) == reference);
            let (chance, mean) = new.map_or((0.0, 0.0), |new| (new.chance, new.mean));
            ComparedDrop { label: old.good.label.clone(), chance: [old.chance, chance], mean: [old.mean, mean] }
        });
        let comparison =
            Comparison { label: list.label.clone(), nothing: [before.nothing, after.nothing], drops: drops.collect() };
        drop(world);
        let moved = comparison
            .drops
            .iter()
            .filter(|drop| drop.mean[1] > 0.0 && (drop.mean[1] / drop.mean[0] - 1.0).abs() > 0.1);
        let moved = listed(moved.map(|drop| &drop.label), "and");
        if !moved.is_empty() {
            self.import.left_behind.push(format!("{}: the mean of {moved} moves by more than 10%", list.label));
        }
        if picks.cut > 0 {
            let lines = counted(picks.cut, "line");
            self.import.left_behind.push(format!("{}: {lines} least likely to drop, for lack of room", list.label));
        }
        self.import.tables.push(comparison);
        Ok(())
    }
}
