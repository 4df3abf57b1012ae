//! The configuration with its defaults filled in, and what reforging costs under it.

use rustc_hash::FxHashSet;

use crate::document::Node;

/// No table or sum goes further up than this, whatever the file says.
pub const MAX_LEVELS: i64 = 200;
const PITY: [i64; 5] = [15, 20, 30, 50, 70];

#[derive(Clone, Copy)]
pub struct Config<'a>(pub Node<'a>);

/// The choices that the manual leaves open.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// With pity N, the certain try is the one after N.
    pub pity_after: bool,
    /// The lowest slot's level picks the chance and the pity, not the highest's.
    pub by_lowest: bool,
}

/// The odds of the next upgrade.
#[derive(Clone, Copy)]
pub struct Upgrade {
    pub chance: f64,
    /// The try on which it is certain; infinite without pity.
    pub certain_on: f64,
}

impl Upgrade {
    pub fn expected_tries(self) -> f64 {
        if self.chance <= 0.0 {
            self.certain_on
        } else {
            (1.0 - (1.0 - self.chance).powf(self.certain_on)) / self.chance
        }
    }

    pub fn worst_tries(self) -> f64 {
        if self.chance >= 1.0 { 1.0 } else { self.certain_on }
    }

    /// The chance that pity is what pays out.
    pub fn by_pity(self) -> f64 {
        if self.certain_on.is_finite() { (1.0 - self.chance).powf(self.certain_on - 1.0) } else { 0.0 }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub tries: f64,
    pub gold: f64,
    pub worst_tries: f64,
    pub worst_gold: f64,
}

#[derive(Clone, Copy)]
pub struct Affix<'a> {
    pub id: &'a str,
    pub node: Node<'a>,
}

impl<'a> Affix<'a> {
    pub fn name(self) -> &'a str {
        self.node.get("name").str().unwrap_or(self.id)
    }

    pub fn weight(self) -> f64 {
        self.node.get("weight").num().unwrap_or(10.0).max(0.0)
    }

    pub fn is_percent(self) -> bool {
        self.node.get("operation").str().is_some_and(|word| word.eq_ignore_ascii_case("MULTIPLY_SCALAR_1"))
    }

    /// Whether it can appear on an item. No material is an item that no affix singles out.
    pub fn fits(self, material: Option<&str>) -> bool {
        let targets = self.node.get("targets");
        targets.is_empty()
            || targets.strs().any(|target| material.is_some_and(|material| target.eq_ignore_ascii_case(material)))
    }

    pub fn range(self, level: i64) -> Option<(f64, f64)> {
        let fallback = || self.node.get("value-min").num().zip(self.node.get("value-max").num());
        range(self.node.get("values").get(&level.to_string())).or_else(fallback)
    }

    /// The chance that a value drawn at a level is at least so much.
    pub fn chance_of_at_least(self, level: i64, least: f64) -> f64 {
        match self.range(level) {
            Some((low, high)) if high > low => ((high - least) / (high - low)).clamp(0.0, 1.0),
            range => f64::from(range.is_some_and(|(low, _)| least <= low)),
        }
    }
}

pub fn range(node: Node<'_>) -> Option<(f64, f64)> {
    node.nth(0).num().zip(node.nth(1).num()).filter(|_| node.len() == 2)
}

impl<'a> Config<'a> {
    pub fn int(self, path: &str, default: i64) -> i64 {
        self.0.at(path).int().unwrap_or(default)
    }

    /// The first and the highest level, as far as they are worked through.
    pub fn levels(self) -> (i64, i64) {
        let start = self.int("levels/start", 1).max(1);
        (start, self.int("levels/max", 10).clamp(start, start + MAX_LEVELS))
    }

    pub fn slots(self) -> usize {
        self.int("affix-slots", 4).clamp(1, 4) as usize
    }

    /// The entry of a level table that holds at a level.
    pub fn level_entry(self, table: &str, level: i64) -> Node<'a> {
        let table = self.0.get("levels").get(table);
        table.get(&level.to_string()).present().unwrap_or(table.get("default"))
    }

    pub fn chance(self, level: i64) -> f64 {
        let usual = match level {
            1 if !self.0.at("levels/upgrade-chance").is_object() => 0.05,
            10 if !self.0.at("levels/upgrade-chance").is_object() => 0.00001,
            _ => 0.01,
        };
        self.level_entry("upgrade-chance", level).num().unwrap_or(usual).clamp(0.0, 1.0)
    }

    /// The `pity-count`, when it replaces the table.
    pub fn pity_count(self) -> Option<Node<'a>> {
        ["levels/pity-count", "pity-count"].into_iter().map(|path| self.0.at(path)).find(|node| node.int() > Some(0))
    }

    /// `None` for no pity.
    pub fn pity(self, level: i64) -> Option<i64> {
        let usual = PITY.get(level as usize - 1).filter(|_| !self.0.at("levels/pity").is_object()).unwrap_or(&120);
        Some(self.pity_count().unwrap_or(self.level_entry("pity", level)).int().unwrap_or(*usual))
            .filter(|pity| *pity > 0)
    }

    pub fn upgrade(self, level: i64, reading: Reading) -> Upgrade {
        let certain_on = self.pity(level).map_or(f64::INFINITY, |pity| pity as f64 + f64::from(reading.pity_after));
        Upgrade { chance: self.chance(level), certain_on }
    }

    pub fn multiplier(self, locks: usize) -> f64 {
        let own: Vec<f64> = self.0.at("costs/lock-multipliers").items().filter_map(Node::num).collect();
        let all = if own.is_empty() { &[1.0, 2.0, 4.0, 16.0][..] } else { &own };
        all[locks.min(all.len() - 1)]
    }

    /// For one reforge of an item whose highest slot has that level.
    pub fn gold(self, level: i64, locks: usize) -> f64 {
        let cost = |key, default| self.0.get("costs").get(key).num().unwrap_or(default);
        (cost("money", 500.0) + cost("per-level-money", 50.0) * level as f64) * self.multiplier(locks)
    }

    pub fn material(self, locks: usize) -> f64 {
        self.int("costs/material-amount", 1) as f64 * self.multiplier(locks)
    }

    /// Raises the lowest slot, one upgrade at a time, until all have reached a level, and adds what that takes.
    pub fn climb(self, slots: &mut [i64], to: i64, locks: usize, reading: Reading, totals: &mut Totals) {
        while let Some((highest, lowest)) =
            slots.iter().max().copied().zip(slots.iter_mut().min()).filter(|(_, lowest)| **lowest < to)
        {
            let upgrade = self.upgrade(if reading.by_lowest { *lowest } else { highest }, reading);
            let gold =
                |tries: f64| if self.gold(highest, locks) == 0.0 { 0.0 } else { tries * self.gold(highest, locks) };
            totals.tries += upgrade.expected_tries();
            totals.gold += gold(upgrade.expected_tries());
            totals.worst_tries += upgrade.worst_tries();
            totals.worst_gold += gold(upgrade.worst_tries());
            *lowest += 1;
        }
    }

    pub fn affixes(self) -> impl Iterator<Item = Affix<'a>> + Clone {
        self.0.get("affix-pool").members().map(|(id, node)| Affix { id, node })
    }

    /// The affixes of a slot, counted from 1, whatever the item.
    pub fn pool(self, slot: usize) -> Vec<Affix<'a>> {
        let ids = self.0.get("slot-pools").get(&slot.to_string());
        let is_all = ids.is_empty() || ids.strs().any(|id| id.eq_ignore_ascii_case("ALL"));
        let listed: FxHashSet<&str> = ids.strs().collect();
        self.affixes().filter(|affix| is_all || listed.contains(affix.id)).collect()
    }

    /// Each affix of a slot with its chance of being drawn on an item. All are 0 when none can be.
    pub fn odds(self, slot: usize, material: Option<&str>) -> Vec<(Affix<'a>, f64)> {
        let weight = |affix: &Affix<'_>| if affix.fits(material) { affix.weight() } else { 0.0 };
        let pool = self.pool(slot);
        let total: f64 = pool.iter().map(weight).sum();
        pool.iter().map(|affix| (*affix, if total > 0.0 { weight(affix) / total } else { 0.0 })).collect()
    }
}
