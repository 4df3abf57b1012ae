//! A new ruleset, made from the author's first decisions.
//!
//! No text in it repeats a value that the author may change, and each id is made from its label.

mod answers;
mod pack;
mod roll;
#[cfg(test)]
mod tests;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde_json::{Value, json};

pub use self::{
    answers::{Answers, CoinAnswer, Purpose, Units, split_names},
    roll::Roll,
};
use super::{
    model::{Ruleset, SCHEMA, SYNTAX, id_of},
    schema::{paths, patterns::RESERVED_IDS},
};
use crate::{
    document::{Address, Change, Document, Text},
    shape::{Draft, Refusal, refuse},
    text::words::{id_from_label, quoted},
};

pub const UNNAMED: &str = "My ruleset";
const HIGHEST_COIN_VALUE: u64 = 1_000_000;

impl Answers {
    /// Says which answer cannot stand, if any. It is much quicker than making the ruleset with its pack.
    pub fn validate(&self) -> Result<(), Refusal> {
        self.rules().map(|_| ())
    }

    pub fn document(&self) -> Result<Document, Refusal> {
        let mut draft = self.rules()?;
        if self.has_pack {
            pack::add(&mut draft, self)?;
        }
        let main = draft.document().main();
        written_afresh(main.name(), main.root().to_value())
    }

    /// The ruleset without items.
    fn rules(&self) -> Result<Draft, Refusal> {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(UNNAMED);
        // The Engine files rulesets by id, so two names without Latin letters must not end in the same one.
        let fallback = format!("ruleset-{:04x}", FxBuildHasher.hash_one(name) as u16);
        let id = id_from_label(name, '-', &fallback, |id| RESERVED_IDS.contains(&id));
        let document = written_afresh(&format!("{id}.json"), self.outline(&id, name))?;
        let mut builder = Builder { draft: Draft::new(&document, &SCHEMA), answers: self };
        builder.draft.require_valid(&builder.address("name"))?;
        let abilities = builder.abilities()?;
        let abilities = Purpose::ALL.map(|purpose| abilities[self.ability_for(purpose)].as_str());
        builder.sheet(abilities)?;
        builder.combat(abilities[Purpose::Agility as usize])?;
        builder.coins()?;
        for rarity in &self.rarities {
            builder.declare(&builder.address(paths::RARITIES), rarity, "rarity", json!({}))?;
        }
        if self.counts_weight {
            builder.carrying(abilities[Purpose::Strength as usize])?;
        }
        if let Some(word) = &self.binding {
            let binding = builder.address(paths::BINDING);
            builder.draft.set(binding.clone(), json!({ "label": word.trim(), "max": { "const": 3 } }))?;
            builder.draft.require_valid(&binding.child("label"))?;
        }
        Ok(builder.draft)
    }

    /// All that names no ability, coin or rarity.
    fn outline(&self, id: &str, name: &str) -> Value {
        json!({
            "schemaVersion": 1, "id": id, "version": 1, "name": name,
            "coverage": {
                "checks": true, "saves": true, "sheet": true, "resources": true, "rests": true, "combat": true,
                "summary": "Checks, saves, a character sheet, rests, items and fights.",
            },
            "resolution": self.roll.resolution(self.uses_scores()),
            "sheet": { "version": 1 },
            "rests": [{
                "id": "night_of_sleep", "label": "Night of sleep",
                "restore": [{ "pool": "health", "to": "max" }], "clear": { "conditions": "all" },
            }],
            "gm": {
                "checkGuidance": "Ask for a check only when failing would matter. Name a skill or an ability, and one of \
                    this ruleset's difficulties. The dice are rolled for you, so narrate the result that you are given.",
                "sheetSummary": { "derived": ["defense"] },
            },
            "items": {
                "categories": [
                    { "id": "weapon", "label": "Weapon" }, { "id": "armor", "label": "Armor" }, { "id": "gear", "label": "Gear" },
                ],
                "stats": [{ "id": "armor", "label": "Armor", "type": "number", "min": 0, "max": self.roll.most_armor() }],
                "slots": [{ "id": "hands", "label": "Hands", "count": 2 }, { "id": "body", "label": "Body", "count": 1 }],
            },
            "catalogs": [
                { "id": "goods", "label": "Goods", "holds": "items", "entries": [] },
                { "id": "foes", "label": "Foes", "holds": "creatures", "entries": [] },
            ],
        })
    }
}

/// A document of one file that is laid out as a whole.
fn written_afresh(file: &str, ruleset: Value) -> Result<Document, Refusal> {
    let mut document = Document::new(Text::new(file, "{}\n", SYNTAX));
    document.apply(&[Change::Set(Address::new(file, ""), ruleset)], &|_, _| Vec::new())?;
    Ok(document)
}

struct Builder<'a> {
    draft: Draft,
    answers: &'a Answers,
}

impl Builder<'_> {
    fn address(&self, path: &str) -> Address {
        Ruleset::new(self.draft.document()).address(path)
    }

    /// Adds a thing that the author named, with these further keys. Gives its id.
    fn declare(&mut self, list: &Address, name: &str, noun: &str, rest: Value) -> Result<String, Refusal> {
        let label = self.draft.checked_label(list, name, noun)?;
        let mut thing = json!({ "id": self.draft.free_id(list, &label, None), "label": label });
        for (key, value) in rest.as_object().into_iter().flatten() {
            thing[key] = value.clone();
        }
        let added = self.draft.append(list, thing)?;
        Ok(id_of(self.draft.node(&added)).to_owned())
    }

    /// Gives their ids, of which there is at least one.
    fn abilities(&mut self) -> Result<Vec<String>, Refusal> {
        if self.answers.abilities.is_empty() {
            return refuse("Name at least one ability");
        }
        let (min, max, default) = match self.answers {
            answers if answers.roll.is_pool() => (1, 6, 3),
            answers if answers.uses_scores() => (3, 20, 10),
            _ => (-2, 5, 1),
        };
        let (list, range) = (self.address(paths::ABILITIES), json!({ "min": min, "max": max, "default": default }));
        self.answers.abilities.iter().map(|name| self.declare(&list, name, "ability", range.clone())).collect()
    }

    fn sheet(&mut self, [strength, agility, toughness, mind]: [&str; 4]) -> Result<(), Refusal> {
        let skills = [("Fighting", strength), ("Shooting", agility), ("Sneaking", agility), ("Noticing", mind)];
        let saves = [("Fortitude", toughness), ("Reflexes", agility), ("Willpower", mind)];
        for (list, noun, things) in [(paths::SKILLS, "skill", &skills[..]), (paths::SAVES, "save", &saves[..])] {
            for (name, ability) in things {
                self.declare(&self.address(list), name, noun, json!({ "ability": ability }))?;
            }
        }
        let roll = self.answers.roll;
        let health = json!([{ "const": if roll.is_pool() { 4 } else { 10 } }, { "abilityMod": toughness }]);
        let mut defense = vec![json!({ "const": roll.base_defense() })];
        // In a pool each point of defense is a whole success, which is too much for an ability to give.
        defense.extend((!roll.is_pool()).then(|| json!({ "abilityMod": agility })));
        defense.push(json!({ "itemStat": { "stat": "armor", "from": "worn", "pick": "sum" } }));
        let derived = json!([
            { "id": "maximum_health", "label": "Maximum health", "op": "sum", "of": health },
            { "id": "defense", "label": "Defense", "op": "sum", "of": defense },
        ]);
        self.draft.set(self.address(paths::DERIVED), derived)?;
        let pool =
            json!({ "id": "health", "label": "Health", "max": { "derived": "maximum_health" }, "allowTemp": true });
        self.draft.set(self.address(paths::POOLS), json!([pool]))?;
        self.draft.set(self.address(paths::CONDITIONS), json!([{ "id": "dazed", "label": "Dazed" }]))
    }

    fn combat(&mut self, agility: &str) -> Result<(), Refusal> {
        let (roll, combat) = (self.answers.roll, self.address("combat"));
        let (unit, cell) = match self.answers.units {
            Units::Metric => ("m", 2),
            Units::Imperial => ("ft", 5),
        };
        self.draft.set(combat.clone(), roll.fight(agility))?;
        let rest = json!({
            "health": { "pool": "health" },
            "defense": { "derived": "defense" },
            "economy": { "budgets": [{ "id": "action", "label": "Action", "per": "turn" }], "movement": { "const": 6 * cell } },
            "distance": { "label": unit, "perCell": cell },
            "damageTypes": ["slashing", "piercing", "blunt", "fire", "cold", "poison"],
            "conditions": [{ "condition": "dazed", "modifiers": [{ "to": "attacks", "flat": -2 }] }],
            "threat": { "tiers": roll.threat_tiers() },
        });
        for (key, value) in rest.as_object().into_iter().flatten() {
            self.draft.set(combat.child(key.as_str()), value.clone())?;
        }
        Ok(())
    }

    fn coins(&mut self) -> Result<(), Refusal> {
        if self.answers.coins.is_empty() {
            return Ok(());
        }
        let family = json!({ "id": "money", "label": "Money", "units": [] });
        let units = self.draft.append(&self.address(paths::CURRENCIES), family)?.child("units");
        let mut value = 1u64;
        for (index, coin) in self.answers.coins.iter().enumerate() {
            if index > 0 {
                value = value.saturating_mul(coin.worth);
                let name = quoted(coin.name.trim());
                if coin.worth < 2 {
                    return refuse(format!("Make {name} worth 2 or more of the coin before it"));
                } else if value > HIGHEST_COIN_VALUE {
                    return refuse(format!("{name} can be worth at most a million of the smallest coin"));
                }
            }
            let rest = match coin.singular() {
                Some(one) => json!({ "one": one, "value": value }),
                None => json!({ "value": value }),
            };
            self.declare(&units, &coin.name, "coin", rest)?;
        }
        Ok(())
    }

    fn carrying(&mut self, strength: &str) -> Result<(), Refusal> {
        // What a character of usual strength carries with ease.
        let (unit, usual) = match self.answers.units {
            Units::Metric => ("kg", 30),
            Units::Imperial => ("lb", 60),
        };
        let weight = json!({ "type": "number", "min": 0, "max": 1000, "integer": false });
        let weight = self.declare(&self.address(paths::STATS), "Weight", "stat", weight)?;
        let capacity = if self.answers.roll.is_pool() || self.answers.uses_scores() {
            let per_point = usual / if self.answers.uses_scores() { 10 } else { 3 };
            json!({ "op": "scale", "of": { "abilityScore": strength }, "multiplier": per_point })
        } else {
            let table = Value::from_iter((-2..=5).map(|modifier| json!([modifier, usual * (5 + modifier) / 5])));
            json!({ "op": "stepTable", "from": { "abilityMod": strength }, "table": table })
        };
        let capacity = self.declare(&self.address(paths::DERIVED), "Carrying capacity", "derived value", capacity)?;
        let carry = json!({ "stat": weight, "encumberedAbove": { "derived": capacity }, "unit": unit });
        self.draft.set(self.address(paths::CARRY), carry)
    }
}
