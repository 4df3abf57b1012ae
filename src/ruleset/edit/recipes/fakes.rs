//! Making a fake of an item, and getting it into a dishonest seller's stock, the only place where it is disguised.

use serde_json::json;

use super::{
    Pick, Planned, loot,
    recipe::{Recipe, reference},
    selling::{self, ensure_cost, smallest_cost},
};
use crate::{
    ruleset::{
        model::{Item, ItemData, Ruleset, Seller, label_of},
        schema::{id_kinds, paths},
    },
    shape::{Refusal, refuse},
    text::words::quoted,
};

pub fn make_fake<'a>(ruleset: Ruleset<'a>, real: Item<'a>, pick: Pick<'_>) -> Planned {
    let (data, Some(entries)) = (real.data, real.entry.parent()) else { return refuse("This item is in no catalog") };
    if data.is_fake() {
        return refuse("This is a fake itself, and a fake can only imitate a real item");
    } else if data.is_service() {
        return refuse("A service is never handed over, so it cannot be faked");
    } else if data.is_cursed() {
        return refuse("No seller offers a cursed item, real or fake");
    }
    let mut recipe = Recipe::new(ruleset);
    ensure_cost(&mut recipe, real)?;
    let (cost, worth) = smallest_cost(recipe.ruleset(), data.at("cost/unit").str())?;
    let mut fake = json!({ "category": data.get("category").to_value() });
    let weight = ruleset.weight_stat().filter(|stat| data.get("stats").has(stat));
    if let Some(stat) = weight {
        fake["stats"] = json!({ stat: data.get("stats").get(stat).to_value() });
    }
    for key in ["slots", "stack"].into_iter().filter(|key| data.has(key)) {
        fake[key] = data.get(key).to_value();
    }
    (fake["cost"], fake["passesFor"]) = (cost, reference(real)?.into());
    if data.binds() {
        fake["binds"] = json!({});
    }
    let label = recipe.free_label(&entries.address(), &format!("{} (fake)", real.label()));
    let id = recipe.free_id(&entries.address(), &format!("fake {}", real.id()), None);
    let index = entries.items().take_while(|entry| !entry.is_same(real.entry)).count() + 1;
    let entry = json!({ "id": id, "label": label, "item": fake });
    recipe.insert(&entries.address(), index, entry)?;
    let name = quoted(&label);
    recipe.say(format!("Add {name}, which passes for {}, does nothing and is worth {worth}", quoted(real.label())));
    stock(&mut recipe, real, &format!("{}/{id}", real.catalog), &name, pick)?;
    let lines = ruleset.loot_tables().items().flat_map(|table| table.get("entries").items().map(move |it| (table, it)));
    let mut finding =
        lines.filter(|(_, line)| line.get("filter").len() == 1 && line.at("filter/category").str() == data.category());
    if let Some((table, _)) = finding.next() {
        let table = quoted(label_of(table));
        recipe.caution(format!("{table} draws from this whole category, so it can drop the fake under its own name"));
    }
    recipe.finish()
}

/// Gets a fake that exists already into a seller's stock.
pub fn stock_existing<'a>(ruleset: Ruleset<'a>, fake: Item<'a>, pick: Pick<'_>) -> Planned {
    let mut recipe = Recipe::new(ruleset);
    stock(&mut recipe, fake, &reference(fake)?, &quoted(fake.label()), pick)?;
    recipe.finish()
}

/// A new seller deals in the category of `like`.
fn stock(recipe: &mut Recipe, like: Item<'_>, fake: &str, name: &str, pick: Pick<'_>) -> Result<(), Refusal> {
    let seller = selling::seller(recipe, pick)?;
    let who = recipe.name(&seller);
    if let (Pick::New(_), Some(category)) = (pick, like.category()) {
        recipe.set(seller.child("sells"), json!([{ "category": category }]))?;
        recipe.say(format!(
            "Let {who} deal in the category {}",
            quoted(recipe.ruleset().label(&id_kinds::CATEGORY, category))
        ));
    }
    if Seller(recipe.node(&seller)).is_honest() {
        recipe.set(seller.child("honest"), false)?;
        recipe.say(format!("Make {who} dishonest"));
    }
    match Seller(recipe.node(&seller)).stock_table().map(str::to_owned) {
        Some(table) => {
            loot::add_line(recipe, Pick::Existing(&table), fake, name)?;
        }
        None => {
            let label = format!("{} stock", label_of(recipe.node(&seller)));
            let label = recipe.free_label(&recipe.ruleset().address(paths::LOOT_TABLES), &label);
            let table = loot::add_line(recipe, Pick::New(&label), fake, name)?;
            recipe.set(seller.join("stock/table"), table)?;
            recipe.say(format!("Roll that table each market day for the stock of {who}"));
        }
    }
    Ok(())
}
