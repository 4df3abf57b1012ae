//! The items that a ruleset already has of a template's sort. They show how such items are written there.

use std::{cmp::Reverse, hash::Hash};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Template, guard::guards, terms};
use crate::{
    document::Node,
    ruleset::model::{ItemData, Ruleset, id_of},
};

/// Their `item` objects, the plainest first.
pub struct Peers<'a> {
    pub items: Vec<Node<'a>>,
    absent: Node<'a>,
}

impl<'a> Peers<'a> {
    pub fn of(ruleset: Ruleset<'a>, template: Template) -> Self {
        let sorter = Sorter::new(ruleset);
        let mut items: Vec<Node<'a>> = ruleset.items().map(|item| item.data).collect();
        items.retain(|item| !item.is_fake() && sorter.sort_of(*item) == Some(template));
        items.sort_by_cached_key(|item| {
            let rank = rarity_rank(ruleset, item.rarity());
            let size = item.len() + item.get("attack").len() + item.get("use").len() + item.get("stats").len();
            (item.binds(), rank.unwrap_or(0), size)
        });
        Self { items, absent: ruleset.root.absent() }
    }

    /// Absent when there is none.
    pub fn plainest(&self) -> Node<'a> {
        self.items.first().copied().unwrap_or(self.absent)
    }

    pub fn of_rarity(&self, rarity: Option<&str>) -> Vec<Node<'a>> {
        self.items.iter().copied().filter(|item| item.rarity() == rarity).collect()
    }

    /// Whether there are several, and nearly all of them have a key.
    pub fn all_have(&self, key: &str) -> bool {
        self.items.len() > 1 && is_nearly_all(self.items.iter().filter(|item| item.has(key)).count(), self.items.len())
    }
}

/// The place of a rarity among the declared ones, from the commonest.
pub fn rarity_rank(ruleset: Ruleset<'_>, rarity: Option<&str>) -> Option<usize> {
    ruleset.rarities().items().position(|own| Some(id_of(own)) == rarity)
}

pub fn is_nearly_all(some: usize, all: usize) -> bool {
    some * 10 >= all * 9
}

/// The value that comes most often, and among equals first.
pub fn commonest<T: Copy + Eq + Hash>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: FxHashMap<T, (usize, Reverse<usize>)> = FxHashMap::default();
    for (at, value) in values.enumerate() {
        counts.entry(value).or_insert((0, Reverse(at))).0 += 1;
    }
    counts.into_iter().max_by_key(|(_, rank)| *rank).map(|(value, _)| value)
}

/// The middle value, or the lower of two.
pub fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len().checked_sub(1)? / 2).copied()
}

/// The slot that weapons are held in.
pub fn hand_slot(ruleset: Ruleset<'_>) -> Option<&str> {
    let weapons = ruleset.items().filter(|item| item.data.has("attack"));
    let taken = weapons.flat_map(|item| item.slots().members().map(|(slot, _)| slot));
    commonest(taken).filter(|slot| ruleset.slots().by_id(slot).exists()).or(terms::HANDS.find_in(ruleset.slots()))
}

/// The tags that weapons shoot, each once.
pub fn shot_tags(ruleset: Ruleset<'_>) -> Vec<&str> {
    let mut seen = FxHashSet::default();
    ruleset.items().filter_map(|item| item.data.at("attack/ammo/tag").str()).filter(|tag| seen.insert(*tag)).collect()
}

/// Tells what sort an item is by what it does.
struct Sorter<'a> {
    guards: Vec<&'a str>,
    shot: Vec<&'a str>,
    hand: Option<&'a str>,
    body: Option<&'a str>,
}

impl<'a> Sorter<'a> {
    fn new(ruleset: Ruleset<'a>) -> Self {
        Self {
            guards: guards(ruleset).into_iter().map(|guard| guard.stat).collect(),
            shot: shot_tags(ruleset),
            hand: hand_slot(ruleset),
            body: terms::BODY.find_in(ruleset.slots()),
        }
    }

    fn sort_of(&self, item: Node<'_>) -> Option<Template> {
        let (attack, usage) = (item.get("attack"), item.get("use"));
        let takes = |slot: Option<&str>| slot.is_some_and(|slot| item.slots().has(slot));
        let has_guard = self.guards.iter().any(|stat| item.stat(stat).num() > Some(0.0));
        let defends = item.at("worn/modifiers").items().any(|modifier| modifier.get("to").str() == Some("defense"));
        let is_shot = attack.has("ammo") || attack.has("clip") || (attack.has("range") && !attack.has("reach"));
        let is_weapon = !item.slots().is_empty() && attack.at("damage/dice").exists();
        let is_armor = takes(self.body) || (has_guard && !item.binds() && !item.slots().is_empty());
        // The first that holds decides.
        let sorts = [
            (item.is_service(), Some(Template::Service)),
            (item.is_cursed(), Some(Template::CursedItem)),
            (is_weapon && is_shot, Some(Template::RangedWeapon)),
            (attack.exists(), is_weapon.then_some(Template::MeleeWeapon)),
            (item.tags().any(|tag| self.shot.contains(&tag)), Some(Template::Ammunition)),
            (takes(self.hand) && (has_guard || defends) && !item.has("charges"), Some(Template::Shield)),
            (is_armor, Some(Template::Armor)),
            (item.at("worn/light").exists() || item.at("carried/light").exists(), Some(Template::Light)),
            (usage.has("charges"), Some(Template::Wand)),
            (usage.get("consumes").is_true(), consumable(usage)),
            (item.has("worn") && !takes(self.hand), Some(Template::Ring)),
            (!usage.exists() && !item.has("worn") && !item.has("carried"), Some(Template::PlainItem)),
        ];
        sorts.into_iter().find(|(holds, _)| *holds)?.1
    }
}

fn consumable(usage: Node<'_>) -> Option<Template> {
    match usage.get("kind").str()? {
        _ if usage.has("gate") => Some(Template::Scroll),
        "heal" if usage.has("amount") => Some(Template::HealingPotion),
        "attack" => Some(Template::ThrownFlask),
        "debuff" if usage.has("save") && !usage.has("area") => Some(Template::Poison),
        _ => None,
    }
}
