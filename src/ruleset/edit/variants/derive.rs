//! One variant, worked out from its base.

use serde_json::{Value, json};

use super::{Request, Variation};
use crate::{
    document::{Node, number},
    odds::Dice,
    ruleset::{
        edit::templates::{MOST_TAGS, guard::guards, rarity_rank},
        model::{Item, ItemData, Ruleset, id_of, label_of},
    },
};

const LONGEST_LABEL: usize = 120;
const HIGHEST_COST: f64 = 1e9;
const HIGHEST_BONUS: i64 = 100;
const MOST_EXTRA_DAMAGES: usize = 3;

/// Whether an item attacks, protects or harms, so that some variation applies to it.
pub fn can_vary(ruleset: Ruleset<'_>, item: Item<'_>) -> bool {
    !item.is_fake() && (takes_bonus(ruleset, item) || item.data.at("use/damageType").exists())
}

pub(super) fn takes_bonus(ruleset: Ruleset<'_>, item: Item<'_>) -> bool {
    item.data.get("attack").is_object() || protection(ruleset, item).is_some()
}

pub(super) fn usual_extra_damage(ruleset: Ruleset<'_>) -> Dice {
    let sides = if ruleset.fights_with_pools() { ruleset.pool_sides().clamp(2, 100) as u32 } else { 6 };
    Dice::new(1, sides, 0).unwrap_or(Dice::fixed(1))
}

/// The number by which an item protects its wearer.
enum Protection<'a> {
    /// Of the stats that guard a wearer, the one that it has most of.
    Stat(&'a str),
    /// The position of a worn modifier to defense.
    Modifier(usize),
}

fn protection<'a>(ruleset: Ruleset<'a>, item: Item<'_>) -> Option<Protection<'a>> {
    let given = guards(ruleset).into_iter().filter_map(|guard| Some((guard.stat, item.stat(guard.stat).num()?)));
    let stat = given.filter(|(_, value)| *value > 0.0).max_by(|(_, a), (_, b)| a.total_cmp(b));
    let raises_defense = |modifier: Node<'_>| {
        modifier.get("to").str() == Some("defense") && modifier.get("flat").int().is_some_and(|flat| flat > 0)
    };
    let modifier = || item.data.at("worn/modifiers").items().position(raises_defense).map(Protection::Modifier);
    stat.map(|(stat, _)| Protection::Stat(stat)).or_else(modifier)
}

pub(super) struct Derived {
    pub entry: Value,
    pub gain: String,
}

pub(super) struct Deriver<'a> {
    ruleset: Ruleset<'a>,
    request: &'a Request,
}

impl<'a> Deriver<'a> {
    pub fn new(ruleset: Ruleset<'a>, request: &'a Request) -> Self {
        Self { ruleset, request }
    }

    /// Gives nothing where the variant would be the base again. An error is a sentence that follows the base's name.
    pub fn derive(&self, base: Item<'_>, variation: &Variation) -> Result<Option<Derived>, &'static str> {
        if base.is_fake() {
            return Err("is a fake. Make variants of the real item, and then fakes of those");
        }
        let mut item = base.data.to_plain_value();
        let gain = match variation {
            Variation::Plus(bonus) => self.add_bonus(base, &mut item, i64::from(*bonus))?,
            Variation::DamageType(word) => self.give_damage_type(base, &mut item, word)?,
        };
        if item == base.data.to_plain_value() {
            return Ok(None);
        }
        self.raise_worth(base, &mut item, variation.steps());
        self.change_tags(base, &mut item);

        let ending = variation.label_ending();
        let stem: String = base.label().chars().take(LONGEST_LABEL.saturating_sub(ending.chars().count())).collect();
        let mut entry = json!({ "id": base.id().to_owned() + &variation.id_ending(), "label": stem + &ending });
        for key in ["summary", "icon", "filters"].into_iter().filter(|key| base.entry.has(key)) {
            entry[key] = base.entry.get(key).to_plain_value();
        }
        entry["item"] = item;
        Ok(Some(Derived { entry, gain }))
    }

    fn add_bonus(&self, base: Item<'_>, item: &mut Value, bonus: i64) -> Result<String, &'static str> {
        let protection = protection(self.ruleset, base);
        let raise_stat = |item: &mut Value, stat: &str| {
            let declared = self.ruleset.stats().by_id(stat).get("default").num();
            let old = base.stat(stat).num().or(declared).unwrap_or(0.0);
            set(item, &["stats", stat], number(old + bonus as f64))
        };
        let raised = |old: Node<'_>| Value::from(old.int().unwrap_or(0).saturating_add(bonus).min(HIGHEST_BONUS));
        if base.data.get("attack").is_object() {
            for part in ["toHit", "damage"] {
                let old = base.data.get("attack").get(part).get("bonus");
                match old.get("stat").str() {
                    Some(stat) => raise_stat(item, stat)?,
                    None => set(item, &["attack", part, "bonus"], raised(old))?,
                }
            }
            return Ok(format!("+{bonus} to hit and damage"));
        }
        match protection {
            Some(Protection::Stat(stat)) => {
                raise_stat(item, stat)?;
                Ok(format!("+{bonus} {}", label_of(self.ruleset.stats().by_id(stat))))
            }
            Some(Protection::Modifier(position)) => {
                let old = base.data.at("worn/modifiers").nth(position).get("flat");
                item["worn"]["modifiers"][position]["flat"] = raised(old);
                Ok(format!("+{bonus} defense"))
            }
            None => Err("neither attacks nor protects, so it has no number to raise"),
        }
    }

    fn give_damage_type(&self, base: Item<'_>, item: &mut Value, word: &str) -> Result<String, &'static str> {
        let attack = base.data.get("attack");
        match self.request.extra_damage {
            Some(extra) if attack.is_object() => {
                if attack.get("plus").len() >= MOST_EXTRA_DAMAGES {
                    return Err("has as many extra damages as a weapon can have");
                }
                let clause = match extra.count() {
                    0 => json!({ "flat": extra.modifier(), "type": word }),
                    _ => json!({ "dice": extra.to_string(), "type": word }),
                };
                set(item, &["attack", "plus"], with_member(attack.get("plus"), clause))?;
                Ok(format!("deals {extra} {word} more"))
            }
            None if attack.is_object() => {
                match attack.at("damage/type/stat").str() {
                    Some(stat) if self.stat_takes(stat, word) => set(item, &["stats", stat], word.into())?,
                    _ => set(item, &["attack", "damage", "type"], word.into())?,
                }
                Ok(format!("deals {word}"))
            }
            _ if base.data.at("use/damageType").exists() => {
                set(item, &["use", "damageType"], word.into())?;
                Ok(format!("deals {word}"))
            }
            _ if protection(self.ruleset, base).is_some() => {
                let resisted = base.data.at("worn/resist");
                if !resisted.strs().any(|own| own == word) {
                    set(item, &["worn", "resist"], with_member(resisted, word.into()))?;
                }
                Ok(format!("resists {word}"))
            }
            _ => Err("neither deals damage nor protects"),
        }
    }

    fn stat_takes(&self, stat: &str, word: &str) -> bool {
        self.ruleset.stats().by_id(stat).get("values").strs().any(|value| value == word)
    }

    /// Applies the rarity step and the price factor so many times.
    fn raise_worth(&self, base: Item<'_>, item: &mut Value, steps: u8) {
        let rarities = self.ruleset.rarities();
        let rise = self.request.rarity_step.saturating_mul(steps.into());
        if rise > 0 && !rarities.is_empty() {
            let rank =
                rarity_rank(self.ruleset, base.rarity()).unwrap_or(0).saturating_add(rise).min(rarities.len() - 1);
            item["rarity"] = id_of(rarities.nth(rank)).into();
        }
        if let Some(amount) = base.cost().get("amount").num().filter(|amount| *amount > 0.0) {
            let raised = amount * self.request.price_factor.powi(steps.into());
            item["cost"]["amount"] = number(raised.round().clamp(1.0, HIGHEST_COST));
        }
    }

    fn change_tags(&self, base: Item<'_>, item: &mut Value) {
        let mut tags: Vec<&str> = base.tags().filter(|tag| Some(*tag) != self.request.lost_tag.as_deref()).collect();
        let gained = self.request.gained_tag.as_deref().filter(|tag| !tags.contains(tag) && tags.len() < MOST_TAGS);
        tags.extend(gained);
        if base.data.has("tags") || !tags.is_empty() {
            item["tags"] = tags.into();
        }
    }
}

/// Sets a value under these keys, making the objects that are missing.
fn set(mut value: &mut Value, keys: &[&str], new: Value) -> Result<(), &'static str> {
    for key in keys {
        if !value.is_object() && !value.is_null() {
            return Err("has an error that must be mended first");
        }
        value = &mut value[key];
    }
    *value = new;
    Ok(())
}

fn with_member(list: Node<'_>, member: Value) -> Value {
    list.items().map(Node::to_plain_value).chain([member]).collect()
}
