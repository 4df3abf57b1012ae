//! A fight that the author picks to measure prices by, and what winning it brings in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Income, Loot, Market, Table, World, dice_in};
use crate::{
    document::Node,
    odds::Count,
    ruleset::model::{ItemRef, id_of, label_of},
};

/// It is kept with the editor's settings, so fields are only ever added.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Encounter {
    pub members: Vec<Member>,
    /// The id of the size of place where the goods are sold. Without one they are sold wherever they can be.
    pub sold_at: Option<String>,
    /// Whether the party also takes the creatures' inventories. A won fight gives only their loot tables.
    pub takes_inventory: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub source: LootSource,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LootSource {
    /// By `catalog/entry`.
    Creature(String),
    /// A loot table that the Game Master rolls, such as a hoard.
    Table(String),
}

impl Encounter {
    /// One of the first creature that drops anything, or else a roll of the first table that is no seller's stock.
    pub fn suggested(world: &World<'_>) -> Self {
        let is_stock = |id: &str| world.ruleset.sellers().any(|seller| seller.stock_table() == Some(id));
        let first = world.loot_sources().find(|(source, node)| match source {
            LootSource::Creature(_) => node.at("creature/loot").exists(),
            LootSource::Table(id) => !is_stock(id),
        });
        Self { members: Vec::from_iter(first.map(|(source, _)| Member { source, count: 1 })), ..Self::default() }
    }

    /// Adds one more of a creature or a table.
    pub fn add(&mut self, source: LootSource) {
        match self.members.iter_mut().find(|member| member.source == source) {
            Some(member) => member.count = member.count.saturating_add(1),
            None => self.members.push(Member { source, count: 1 }),
        }
    }

    /// The mean income from winning it once. A member that is gone, or that a layer hides, gives nothing.
    pub fn income(&self, world: &World<'_>) -> Income {
        let mut drops = MeanDrops { world, means: BTreeMap::new() };
        for member in &self.members {
            let (Some(node), times) = (world.loot_source(&member.source), f64::from(member.count)) else { continue };
            match &member.source {
                LootSource::Table(id) => drops.roll(Some(id), times),
                LootSource::Creature(_) => {
                    drops.roll(node.at("creature/loot").str(), times);
                    if self.takes_inventory {
                        node.at("creature/inventory").items().for_each(|line| drops.take(line, times));
                    }
                }
            }
        }
        let place = self.sold_at.as_deref().and_then(|id| Market::of(world)?.place_named(id));
        world.income(drops.means, place)
    }
}

impl LootSource {
    /// Its label, or its id once it is not in the game.
    pub fn label(&self, world: &World<'_>) -> String {
        let (Self::Creature(id) | Self::Table(id)) = self;
        world.loot_source(self).map_or_else(|| format!("{id} (not in this game)"), |node| label_of(node).to_owned())
    }
}

struct MeanDrops<'w, 'a> {
    world: &'w World<'a>,
    means: BTreeMap<Loot, f64>,
}

impl MeanDrops<'_, '_> {
    fn roll(&mut self, table: Option<&str>, times: f64) {
        let Some(table) = table.and_then(|id| self.world.table(id)).filter(|_| times > 0.0) else { return };
        for drop in Table::read(self.world, table).odds().drops {
            *self.means.entry(drop.loot).or_default() += drop.mean * times;
        }
    }

    /// A line of the inventory of so many creatures.
    fn take(&mut self, line: Node<'_>, creatures: f64) {
        let count = dice_in(line.get("count")).map_or(1.0, |dice| Count::of(dice).mean());
        let times = creatures * count * line.get("chance").num().unwrap_or(100.0).clamp(0.0, 100.0) / 100.0;
        match line.get("item").str().and_then(|reference| self.world.good(reference)) {
            Some(good) if good.is_hidden => {}
            Some(good) => *self.means.entry(Loot::Item(good.index)).or_default() += times,
            None => self.roll(line.get("table").str(), times),
        }
    }
}

impl<'a> World<'a> {
    /// The creatures that no layer hides, then the loot tables, each with its entry or its table.
    pub fn loot_sources(&self) -> impl Iterator<Item = (LootSource, Node<'a>)> {
        let creatures = self.creatures().map(|(reference, entry)| (LootSource::Creature(reference.to_string()), entry));
        creatures.chain(self.tables().map(|table| (LootSource::Table(id_of(table).to_owned()), table)))
    }

    pub fn loot_source(&self, source: &LootSource) -> Option<Node<'a>> {
        match source {
            LootSource::Table(id) => self.table(id),
            LootSource::Creature(reference) => {
                let ItemRef { catalog, entry } = ItemRef::parse(reference)?;
                let entry = self.ruleset.catalog(catalog)?.entries.by_id(entry).present()?;
                self.layers.hiding(catalog, entry).is_none().then_some(entry)
            }
        }
    }
}
