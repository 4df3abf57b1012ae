//! Getting an item into a loot table, and a loot table onto creatures.

use serde_json::{Value, json};

use super::{
    Pick, Planned, Refusal,
    draft::{Draft, checked_label, free_id, free_label, reference},
    refuse,
};
use crate::{
    document::{Address, Change, Node, number},
    odds::percent,
    ruleset::{
        Holds, Item, Ruleset,
        economy::{id_of, label_of},
        kinds,
    },
    shape::words::quoted,
};

const TABLES: &str = "items/lootTables";
const TIERS: &str = "combat/threat/tiers";

pub fn drop_from<'a>(ruleset: Ruleset<'a>, item: Item<'a>, pick: Pick<'_>) -> Planned {
    if item.data.has("service") {
        return refuse("A service cannot go into a bag, so nobody would get it");
    }
    let mut draft = Draft::new(ruleset);
    add_line(&mut draft, pick, &reference(item)?, &quoted(item.label()))?;
    if item.data.has("passesFor") {
        draft.caution("A fake drops under its own name. Only a dishonest seller's stock disguises it");
    }
    if matches!(pick, Pick::New(_)) {
        draft.caution("No creature drops the new table yet. Pick some with \"Dropped by…\" on the table");
    }
    draft.finish()
}

/// Adds a line for an item to a table, which is declared first if new, and gives the table's id.
pub fn add_line(draft: &mut Draft, pick: Pick<'_>, item: &str, name: &str) -> Result<String, Refusal> {
    let line = json!({ "item": item });
    let id = match pick {
        Pick::Existing(id) => id,
        Pick::New(label) => {
            if draft.ruleset().at(TABLES).is_empty() {
                draft.caution("Once a ruleset has a loot table, the Engine drops no loot of its own");
            }
            let (id, table) = draft.declare(&kinds::TABLE, TABLES, label, label)?;
            draft.set(table.child("entries"), json!([line]))?;
            draft.say(format!("Add the loot table {}, which gives {name}", draft.name(&table)));
            return Ok(id);
        }
    };
    let table = draft.find(&kinds::TABLE, TABLES, id)?;
    let (lines, label) = (draft.node(&table).get("entries").items(), draft.name(&table));
    if lines.clone().any(|line| line.get("item").str() == Some(item)) {
        return refuse(format!("{label} already has a line for {name}"));
    }
    let weight: f64 = lines.map(|line| line.get("weight").num().unwrap_or(1.0).max(0.0)).sum();
    draft.push(&table.child("entries"), line, "This table has as many lines")?;
    draft.say(format!(
        "Add a line for {name} to {label}, which {} of its picks will draw",
        percent(1.0 / (weight + 1.0))
    ));
    let replacing = draft.ruleset().at("layers").items().filter(|layer| layer.at(TABLES).by_id(id).exists());
    for layer in replacing.map(|layer| quoted(label_of(layer))).collect::<Vec<_>>() {
        draft.caution(format!("The layer {layer} has its own version of this table, which stays as it is"));
    }
    Ok(id.to_owned())
}

/// The entry of every creature, with its `catalog/entry`.
pub fn creatures<'a>(ruleset: Ruleset<'a>) -> impl Iterator<Item = (String, Node<'a>)> {
    let catalogs = ruleset.catalogs().filter(|catalog| catalog.holds == Holds::Creatures);
    catalogs.flat_map(|catalog| {
        let entries = catalog.entries.items().filter(|entry| entry.get("creature").is_object());
        entries.map(move |entry| (format!("{}/{}", catalog.id, id_of(entry)), entry))
    })
}

/// Makes a table the loot of exactly these creatures, and of a new one if that has a label.
pub fn dropped_by(ruleset: Ruleset<'_>, table: &str, chosen: &[String], new: Option<&str>) -> Planned {
    let mut draft = Draft::new(ruleset);
    let label = draft.name(&draft.find(&kinds::TABLE, TABLES, table)?);
    for (reference, entry) in creatures(ruleset) {
        let (old, who) = (entry.at("creature/loot").str(), quoted(label_of(entry)));
        let loot = || entry.address().join("creature/loot");
        match (chosen.contains(&reference), old == Some(table)) {
            (true, false) => {
                draft.set(loot(), table)?;
                let instead = old.map(|old| format!(" instead of {}", quoted(ruleset.label(TABLES, old))));
                draft.say(format!("Let {who} drop {label}{}", instead.unwrap_or_default()));
            }
            (false, true) => {
                draft.apply([Change::Remove(loot())])?;
                draft.say(format!("Let {who} drop nothing"));
            }
            _ => {}
        }
    }
    if let Some(name) = new {
        let creature = add_creature(&mut draft, name, table)?;
        draft.say(format!("Let {} drop {label}", draft.name(&creature)));
    }
    draft.finish()
}

fn add_creature(draft: &mut Draft, label: &str, table: &str) -> Result<Address, Refusal> {
    if !draft.ruleset().at("combat").is_object() {
        return refuse("A creature needs fight rules, and this ruleset has none. Add them under Combat");
    }
    if draft.ruleset().at(TIERS).is_empty() {
        let (_, tier) = draft.declare(&kinds::THREAT_TIER, TIERS, "minor", "Minor foe")?;
        draft.say(format!("Add the threat tier {}, since every creature needs one", draft.name(&tier)));
    }
    let lists =
        draft.ruleset().catalogs().filter(|catalog| catalog.holds == Holds::Creatures && catalog.entries.is_list());
    let roomy = lists.map(|catalog| catalog.entries.address()).find(|list| draft.has_room(list));
    let list = match roomy {
        Some(list) => list,
        None => add_catalog(draft)?,
    };
    let (ruleset, entries) = (draft.ruleset(), draft.node(&list));
    let (label, tier) = (checked_label(label, 120, "creature", entries)?, ruleset.at(TIERS).nth(0));
    let step =
        format!("Add the creature {}, with one attack and the numbers of {}", quoted(&label), quoted(label_of(tier)));
    let entry = json!({ "id": free_id(entries, &label, '-', "creature"), "label": label, "creature": typical(ruleset, tier, table) });
    draft.say(step);
    draft.push(&list, entry, "The catalog has as many entries")
}

/// Gives the address of its entries.
fn add_catalog(draft: &mut Draft) -> Result<Address, Refusal> {
    let catalogs = draft.ruleset().at("catalogs");
    let label = free_label(catalogs, "Creatures", 80);
    let header = json!({ "id": free_id(catalogs, &label, '_', "creatures"), "label": label, "holds": "creatures", "entries": [] });
    let catalog = draft.push(&draft.ruleset().address("catalogs"), header, "The ruleset has as many catalogs")?;
    draft.say(format!("Add the catalog {}", draft.name(&catalog)));
    Ok(catalog.child("entries"))
}

/// A creature in the middle of a threat tier.
fn typical(ruleset: Ruleset<'_>, tier: Node<'_>, table: &str) -> Value {
    let whole = |node: Node<'_>| node.int().unwrap_or(1);
    let middle = |key| whole(tier.get(key).nth(0)).midpoint(whole(tier.get(key).nth(1))).max(1);
    let damage = match ruleset.at("combat/kind").str() {
        Some("dice-pool") => {
            let sides = ruleset.at("resolution/die/sides").int().unwrap_or(10);
            // About half of the dice count.
            json!({ "dice": format!("{}d{sides}", (2 * middle("damagePerRound")).min(999)) })
        }
        _ => json!({ "flat": middle("damagePerRound") }),
    };
    let budget = id_of(ruleset.at("combat/economy/budgets").nth(0));
    let mut action = json!({ "id": "strike", "name": "Strike", "budget": budget, "toHit": whole(tier.get("toHit")), "damage": damage });
    let mut creature = json!({
        "tier": id_of(tier), "health": middle("health"), "defense": whole(tier.get("defense")), "initiativeModifier": 0,
    });
    if let Some(cell) = ruleset.at("combat/distance/perCell").num().map(|cell| cell.min(1000.0)) {
        (creature["speed"], action["reach"]) = (number(6.0 * cell), number(cell));
    }
    (creature["actions"], creature["loot"]) = (json!([action]), table.into());
    creature
}
