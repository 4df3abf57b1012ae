//! Getting an item into a loot table, and a loot table onto creatures.

use serde_json::{Value, json};

use super::{
    Pick, Planned,
    recipe::{Recipe, reference},
};
use crate::{
    document::{Address, Change, Node, number},
    odds::percent,
    ruleset::{
        model::{Holds, Item, ItemData, Ruleset, id_of, label_of, loot_weight},
        preview::economy::all_creatures,
        schema::{id_kinds, paths},
    },
    shape::{Refusal, refuse},
    text::words::quoted,
};

pub fn drop_from<'a>(ruleset: Ruleset<'a>, item: Item<'a>, pick: Pick<'_>) -> Planned {
    if item.is_service() {
        return refuse("A service cannot go into a bag, so nobody would get it");
    }
    let mut recipe = Recipe::new(ruleset);
    add_line(&mut recipe, pick, &reference(item)?, &quoted(item.label()))?;
    if item.is_fake() {
        recipe.caution("A fake drops under its own name. Only a dishonest seller's stock disguises it");
    }
    if matches!(pick, Pick::New(_)) {
        recipe.caution("No creature drops the new table yet. Pick some with \"Dropped by…\" on the table");
    }
    recipe.finish()
}

/// Adds a line for an item to a table, which is declared first if new, and gives the table's id.
pub fn add_line(recipe: &mut Recipe, pick: Pick<'_>, item: &str, name: &str) -> Result<String, Refusal> {
    let line = json!({ "item": item });
    let id = match pick {
        Pick::Existing(id) => id,
        Pick::New(label) => {
            if recipe.ruleset().loot_tables().is_empty() {
                recipe.caution("Once a ruleset has a loot table, the Engine drops no loot of its own");
            }
            let (id, table) = recipe.declare(&id_kinds::TABLE, label, label)?;
            recipe.set(table.child("entries"), json!([line]))?;
            recipe.say(format!("Add the loot table {}, which gives {name}", recipe.name(&table)));
            return Ok(id);
        }
    };
    let table = recipe.find(&id_kinds::TABLE, id)?;
    let (lines, label) = (recipe.node(&table).get("entries").items(), recipe.name(&table));
    if lines.clone().any(|line| line.get("item").str() == Some(item)) {
        return refuse(format!("{label} already has a line for {name}"));
    }
    let weight: f64 = lines.map(|line| f64::from(loot_weight(line))).sum();
    recipe.append(&table.child("entries"), line)?;
    recipe.say(format!(
        "Add a line for {name} to {label}, which {} of its picks will draw",
        percent(1.0 / (weight + 1.0))
    ));
    let replacing = recipe.ruleset().layers().items().filter(|layer| layer.at(paths::LOOT_TABLES).by_id(id).exists());
    for layer in replacing.map(|layer| quoted(label_of(layer))).collect::<Vec<_>>() {
        recipe.caution(format!("The layer {layer} has its own version of this table, which stays as it is"));
    }
    Ok(id.to_owned())
}

/// The entry of every creature, with its `catalog/entry`.
pub fn creatures<'a>(ruleset: Ruleset<'a>) -> impl Iterator<Item = (String, Node<'a>)> {
    let valid = all_creatures(ruleset).filter(|(_, entry)| entry.get("creature").is_object());
    valid.map(|(reference, entry)| (reference.to_string(), entry))
}

/// Makes a table the loot of exactly these creatures, and of a new one if that has a label.
pub fn dropped_by(ruleset: Ruleset<'_>, table: &str, chosen: &[String], new: Option<&str>) -> Planned {
    let mut recipe = Recipe::new(ruleset);
    let label = recipe.name(&recipe.find(&id_kinds::TABLE, table)?);
    for (reference, entry) in creatures(ruleset) {
        let (old, who) = (entry.at("creature/loot").str(), quoted(label_of(entry)));
        let loot = || entry.address().join("creature/loot");
        match (chosen.contains(&reference), old == Some(table)) {
            (true, false) => {
                recipe.set(loot(), table)?;
                let instead = old.map(|old| format!(" instead of {}", quoted(ruleset.label(&id_kinds::TABLE, old))));
                recipe.say(format!("Let {who} drop {label}{}", instead.unwrap_or_default()));
            }
            (false, true) => {
                recipe.apply([Change::Remove(loot())])?;
                recipe.say(format!("Let {who} drop nothing"));
            }
            _ => {}
        }
    }
    if let Some(name) = new {
        let creature = add_creature(&mut recipe, name, table)?;
        recipe.say(format!("Let {} drop {label}", recipe.name(&creature)));
    }
    recipe.finish()
}

fn add_creature(recipe: &mut Recipe, label: &str, table: &str) -> Result<Address, Refusal> {
    if !recipe.ruleset().at("combat").is_object() {
        return refuse("A creature needs fight rules, and this ruleset has none. Add them under Combat");
    }
    if recipe.ruleset().threat_tiers().is_empty() {
        let (_, tier) = recipe.declare(&id_kinds::THREAT_TIER, "minor", "Minor foe")?;
        recipe.say(format!("Add the threat tier {}, since every creature needs one", recipe.name(&tier)));
    }
    let lists =
        recipe.ruleset().catalogs().filter(|catalog| catalog.holds == Holds::Creatures && catalog.entries.is_list());
    let roomy = lists.map(|catalog| catalog.entries.address()).find(|list| recipe.room(list) > 0);
    let list = match roomy {
        Some(list) => list,
        None => add_catalog(recipe)?,
    };
    let ruleset = recipe.ruleset();
    let (label, tier) = (recipe.checked_label(&list, label, "creature")?, ruleset.threat_tiers().nth(0));
    let step =
        format!("Add the creature {}, with one attack and the numbers of {}", quoted(&label), quoted(label_of(tier)));
    let entry =
        json!({ "id": recipe.free_id(&list, &label, None), "label": label, "creature": typical(ruleset, tier, table) });
    recipe.say(step);
    recipe.append(&list, entry)
}

/// Gives the address of its entries.
fn add_catalog(recipe: &mut Recipe) -> Result<Address, Refusal> {
    let catalogs = recipe.ruleset().address(paths::CATALOGS);
    let label = recipe.free_label(&catalogs, "Creatures");
    let id = recipe.free_id(&catalogs, &label, None);
    let catalog = recipe.append(&catalogs, json!({ "id": id, "label": label, "holds": "creatures", "entries": [] }))?;
    recipe.say(format!("Add the catalog {}", recipe.name(&catalog)));
    Ok(catalog.child("entries"))
}

/// A creature in the middle of a threat tier.
fn typical(ruleset: Ruleset<'_>, tier: Node<'_>, table: &str) -> Value {
    let whole = |node: Node<'_>| node.int().unwrap_or(1);
    let middle = |key| whole(tier.get(key).nth(0)).midpoint(whole(tier.get(key).nth(1))).max(1);
    let damage = match ruleset.at("combat/kind").str() {
        Some("dice-pool") => {
            let sides = ruleset.pool_sides();
            // About half of the dice count.
            json!({ "dice": format!("{}d{sides}", (2 * middle("damagePerRound")).min(999)) })
        }
        _ => json!({ "flat": middle("damagePerRound") }),
    };
    let budget = id_of(ruleset.budgets().nth(0));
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
