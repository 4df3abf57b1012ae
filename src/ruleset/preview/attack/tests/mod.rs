mod balance;
mod extremes;
mod rules;
mod simulated;
mod worked_examples;

use serde_json::{Value, json};

use super::*;
use crate::{
    document::Document,
    ruleset::{
        fixture::ruleset_with,
        model::Ruleset,
        preview::{
            economy::World,
            playtest::{TestCharacter, Thing},
        },
    },
};

/// A ruleset with the weapon `kit/blade` and the creature `foes/foe`, and a character to set against them.
#[derive(Clone)]
struct Duel {
    items: Value,
    creatures: Value,
    changes: Value,
    tester: TestCharacter,
    layers: Vec<&'static str>,
}

/// A d20, on which 20 is a critical hit with twice the dice, and 1 misses. Scores are their own modifiers.
fn d20() -> Duel {
    let ability = |id: &str| json!({ "id": id, "label": id, "min": -5, "max": 9, "default": 0 });
    Duel {
        items: json!({ "blade": { "slots": { "hand": 1 }, "attack": { "budget": "action", "damage": {} } } }),
        creatures: json!({ "foe": { "defense": 13, "health": 10 } }),
        changes: json!({
            "resolution/abilityModifier": { "op": "identity" },
            "resolution/proficiencyTiers/-": { "id": "trained", "label": "Trained", "flat": 1 },
            "sheet/abilities": [ability("might"), ability("wits")],
            "combat/kind": "attack-vs-defense",
            "combat/health": { "pool": "mana" },
            "combat/attackRoll": {
                "dice": { "count": 1, "sides": 20 }, "advantage": true,
                "naturals": { "max": "critical", "min": "miss" }, "critical": "double-dice",
            },
        }),
        tester: TestCharacter::default(),
        layers: Vec::new(),
    }
}

fn two_d6() -> Duel {
    d20().rule("combat/attackRoll", json!({ "dice": { "count": 2, "sides": 6 } }))
}

/// Pools of d10 at 7, in which 10 explodes and 1 cancels. Damage and soak succeed at 6, and might soaks blunt damage.
fn pool() -> Duel {
    let resolution = json!({
        "kind": "dice-pool", "pool": { "min": 1, "max": 15 }, "target": { "default": 7, "min": 5, "max": 9 },
        "explode": { "from": 10 }, "cancel": { "upTo": 1 }, "abilityModifier": { "op": "identity" },
        "proficiencyTiers": [{ "id": "none" }, { "id": "trained", "flat": 1 }],
    });
    let soak = json!({ "roll": true, "byKind": { "bruise": { "abilityMod": "might" } } });
    let mut duel = d20();
    duel.changes
        .as_object_mut()
        .unwrap()
        .retain(|path, _| !path.starts_with("resolution") && path != "combat/attackRoll");
    duel.rule("resolution", resolution)
        .rule("combat/kind", json!("dice-pool"))
        .rule("combat/defense", json!({ "const": 1 }))
        .rule("combat/damageKinds", json!({ "default": "bruise", "byType": { "Cut": "gash" }, "marks": "per-point" }))
        .rule("combat/pool", json!({ "advantage": true, "damageTarget": 6, "soak": soak }))
}

fn merge(into: &mut Value, keys: Value) {
    into.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
}

impl Duel {
    fn rule(mut self, path: &str, value: Value) -> Self {
        self.changes[path] = value;
        self
    }

    fn attack(mut self, keys: Value) -> Self {
        merge(&mut self.items["blade"]["attack"], keys);
        self
    }

    /// Sets a bonus to hit and the damage dice, of the type `cut`.
    fn plain(self, to_hit: i64, dice: &str) -> Self {
        self.attack(json!({ "toHit": { "bonus": to_hit }, "damage": { "dice": dice, "type": "cut" } }))
    }

    fn blade(mut self, keys: Value) -> Self {
        merge(&mut self.items["blade"], keys);
        self
    }

    fn modifiers(self, modifiers: Value) -> Self {
        self.blade(json!({ "worn": { "modifiers": modifiers } }))
    }

    fn foe(mut self, keys: Value) -> Self {
        merge(&mut self.creatures["foe"], keys);
        self
    }

    fn action(self, action: Value) -> Self {
        self.foe(json!({ "actions": [action] }))
    }

    fn score(mut self, ability: &str, score: i32) -> Self {
        self.tester.sheet.abilities.insert(ability.to_owned(), score.into());
        self
    }

    fn trained(mut self, skill: &str) -> Self {
        self.tester.sheet.training.insert(skill.to_owned(), "trained".to_owned());
        self
    }

    /// Gives the character an item, equipped if it takes a slot.
    fn holding(mut self, id: &str, item: Value) -> Self {
        self.items[id] = item;
        let line = self.tester.add(Thing::Item(format!("kit/{id}")), 1);
        self.tester.bag[line].holding.equipped = 1;
        self
    }

    fn wearing(self, effect: Value) -> Self {
        self.holding("coat", json!({ "slots": { "body": 1 }, "worn": effect }))
    }

    fn with_shield(self) -> Self {
        self.holding("shield", json!({ "slots": { "hand": 1 } }))
    }

    fn document(&self) -> Document {
        let entry = |(id, creature): (&String, &Value)| json!({ "id": id, "creature": creature, "filters": creature["filters"] });
        let entries: Value = self.creatures.as_object().unwrap().iter().map(entry).collect();
        let mut changes = self.changes.clone();
        changes["catalogs/-"] = json!({ "id": "foes", "holds": "creatures", "entries": entries });
        ruleset_with(&self.items, &changes)
    }

    fn in_arena<T>(&self, work: impl FnOnce(&Arena<'_, '_>) -> Result<T, NoOdds>) -> Result<T, NoOdds> {
        let document = self.document();
        let world = World::new(Ruleset::new(&document), &self.layers);
        work(&Arena::new(&world, &self.tester)?)
    }

    fn try_way(&self, way: Way) -> Result<Report, NoOdds> {
        self.in_arena(|arena| {
            arena.weapon_report(arena.world.ruleset.item("kit/blade").unwrap(), way, &arena.foes()[0])
        })
    }

    fn way(&self, way: Way) -> Report {
        self.try_way(way).unwrap()
    }

    fn report(&self) -> Report {
        self.way(Way::Usual)
    }

    /// The foe's first action against the character.
    fn riposte(&self) -> Report {
        self.in_arena(|arena| arena.action_report(&arena.foes()[0], 0)).unwrap()
    }

    fn balance(&self) -> Balance {
        self.in_arena(|arena| Ok(Balance::of_weapons(arena, &Narrowing::default()))).unwrap()
    }
}

impl Report {
    fn fact(&self, name: &str) -> String {
        self.facts().into_iter().find(|(own, _)| *own == name).unwrap().1
    }

    fn chance_of(&self, amount: i64) -> f64 {
        self.odds.damage.chance(|dealt| dealt == amount)
    }
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], wanted: [f64; N], within: f64) {
    assert!(
        found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= within),
        "{found:?} is not {wanted:?}"
    );
}

#[track_caller]
fn assert_exact<const N: usize>(found: [f64; N], wanted: [f64; N]) {
    assert_near(found, wanted, 1e-10);
}
