//! Making a fake of an item, and getting it into a dishonest seller's stock, the only place where it is disguised.

use serde_json::json;

use super::{
    Pick, Planned, Refusal,
    draft::{Draft, free_id, free_label, reference},
    loot, refuse,
    selling::{self, ensure_cost, smallest_cost},
};
use crate::{
    ruleset::{Item, Ruleset, economy::label_of},
    shape::words::quoted,
};

pub fn make_fake<'a>(ruleset: Ruleset<'a>, real: Item<'a>, pick: Pick<'_>) -> Planned {
    let (data, Some(entries)) = (real.data, real.entry.parent()) else { return refuse("This item is in no catalog") };
    match () {
        () if data.has("passesFor") => return refuse("This is a fake itself, and a fake can only imitate a real item"),
        () if data.has("service") => return refuse("A service is never handed over, so it cannot be faked"),
        () if data.at("binds/cursed").is_true() => return refuse("No seller offers a cursed item, real or fake"),
        () => {}
    }
    let mut draft = Draft::new(ruleset);
    ensure_cost(&mut draft, real)?;
    let (cost, worth) = smallest_cost(draft.ruleset(), data.at("cost/unit").str())?;
    let mut fake = json!({ "category": data.get("category").to_value() });
    let weight = ruleset.at("items/carry/stat").str().filter(|stat| data.get("stats").has(stat));
    if let Some(stat) = weight {
        fake["stats"] = json!({ stat: data.get("stats").get(stat).to_value() });
    }
    for key in ["slots", "stack"].into_iter().filter(|key| data.has(key)) {
        fake[key] = data.get(key).to_value();
    }
    (fake["cost"], fake["passesFor"]) = (cost, reference(real)?.into());
    if data.has("binds") {
        fake["binds"] = json!({});
    }
    let label = free_label(entries, &format!("{} (fake)", real.label()), 120);
    let id = free_id(entries, &format!("fake {}", real.id()), '-', "fake");
    let index = entries.items().take_while(|entry| !entry.is_same(real.entry)).count() + 1;
    let entry = json!({ "id": id, "label": label, "item": fake });
    draft.insert(&entries.address(), index, entry, "The catalog has as many entries")?;
    let name = quoted(&label);
    draft.say(format!("Add {name}, which passes for {}, does nothing and is worth {worth}", quoted(real.label())));
    stock(&mut draft, real, &format!("{}/{id}", real.catalog), &name, pick)?;
    let lines = ruleset
        .at("items/lootTables")
        .items()
        .flat_map(|table| table.get("entries").items().map(move |it| (table, it)));
    let mut finding = lines.filter(|(_, line)| {
        line.get("filter").len() == 1 && line.at("filter/category").str() == data.get("category").str()
    });
    if let Some((table, _)) = finding.next() {
        let table = quoted(label_of(table));
        draft.caution(format!("{table} draws from this whole category, so it can drop the fake under its own name"));
    }
    draft.finish()
}

/// Gets a fake that exists already into a seller's stock.
pub fn stock_existing<'a>(ruleset: Ruleset<'a>, fake: Item<'a>, pick: Pick<'_>) -> Planned {
    let mut draft = Draft::new(ruleset);
    stock(&mut draft, fake, &reference(fake)?, &quoted(fake.label()), pick)?;
    draft.finish()
}

/// A new seller deals in the category of `like`.
fn stock(draft: &mut Draft, like: Item<'_>, fake: &str, name: &str, pick: Pick<'_>) -> Result<(), Refusal> {
    let seller = selling::seller(draft, pick)?;
    let who = draft.name(&seller);
    if let (Pick::New(_), Some(category)) = (pick, like.data.get("category").str()) {
        draft.set(seller.child("sells"), json!([{ "category": category }]))?;
        draft.say(format!(
            "Let {who} deal in the category {}",
            quoted(draft.ruleset().label("items/categories", category))
        ));
    }
    if draft.node(&seller).get("honest").bool() != Some(false) {
        draft.set(seller.child("honest"), false)?;
        draft.say(format!("Make {who} dishonest"));
    }
    match draft.node(&seller).at("stock/table").str().map(str::to_owned) {
        Some(table) => drop(loot::add_line(draft, Pick::Existing(&table), fake, name)?),
        None => {
            let label = format!("{} stock", label_of(draft.node(&seller)));
            let label = free_label(draft.ruleset().at("items/lootTables"), &label, 80);
            let table = loot::add_line(draft, Pick::New(&label), fake, name)?;
            draft.set(seller.join("stock/table"), table)?;
            draft.say(format!("Roll that table each market day for the stock of {who}"));
        }
    }
    Ok(())
}
