//! The encounter that prices are measured by: where it is kept, and the controls that set it.

use egui::{Checkbox, DragValue, Label, Ui};
use serde::Deserialize;
use serde_json::json;

use super::{
    kept::{keep, kept, save_when_idle},
    or_unnamed,
};
use crate::{
    ruleset::{
        model::{id_of, label_of},
        preview::economy::{Encounter, Income, LootSource, World},
    },
    text::words::listed,
    ui::{
        editor::cx::Cx,
        kit::{
            cached::Cached,
            widgets::{Choice, Icon, hint, icon_button, pick_one, pick_value, quiet_button},
        },
    },
};

/// Its key among what the settings keep for a ruleset.
const KEY: &str = "encounter";
const VERSION: u64 = 1;

const MOST_OF_ONE: u32 = 999;
const ANYWHERE: &str = "any place";

/// Read once for each open document, so that it stays while the ruleset's id is being changed.
#[derive(Default)]
struct Loaded(Option<Encounter>);

/// The encounter that the author picked, or until then a suggested one.
pub fn encounter(cx: &mut Cx<'_>) -> Encounter {
    if cx.memory.get::<Loaded>().0.is_none() {
        cx.memory.get::<Loaded>().0 = Encounter::deserialize(kept(cx, KEY)).ok();
    }
    cx.memory.get::<Loaded>().0.clone().unwrap_or_else(|| {
        let (ruleset, layers) = (cx.ruleset(), cx.layers());
        let suggest = || Encounter::suggested(&World::new(ruleset, &layers));
        cx.memory.get::<Cached<(u64, Vec<String>), Encounter>>().get((cx.revision, layers.clone()), suggest).clone()
    })
}

/// A row for each creature with its count, and where the goods are sold.
pub fn encounter_controls(ui: &mut Ui, cx: &mut Cx<'_>) {
    save_when_idle(ui, cx);
    let (world, before) = (World::new(cx.ruleset(), &cx.layers()), encounter(cx));
    let mut after = before.clone();
    after.members.retain_mut(|member| {
        let name = member.source.label(&world);
        let row = ui.horizontal(|ui| {
            let count = DragValue::new(&mut member.count).range(1..=MOST_OF_ONE).clamp_existing_to_range(false);
            ui.add(count.speed(0.1).suffix(" ×")).accessible_name(format!("Count of {name} in the fight"));
            ui.scope(|ui| {
                ui.set_max_width((ui.available_width() - 32.0).max(0.0));
                ui.add(Label::new(or_unnamed(&name)).truncate());
            });
            icon_button(ui, Icon::X, &format!("Take {name} out of the fight")).clicked()
        });
        !row.inner
    });
    let add = quiet_button(ui, Icon::Plus, "Add to the fight…");
    if let Some(source) = pick_value(&add, || sources(&world)) {
        after.add(source);
    }
    choose_place(ui, &world, &mut after.sold_at);
    let mut creatures = before.members.iter().filter_map(|member| world.loot_source(&member.source));
    if creatures.any(|entry| entry.at("creature/inventory").exists()) {
        ui.add(Checkbox::new(&mut after.takes_inventory, "The party also takes what they carry"));
    }
    if after != before {
        keep(cx, KEY, VERSION, json!(after));
        cx.memory.get::<Loaded>().0 = Some(after);
    }
}

fn sources(world: &World<'_>) -> Vec<Choice<LootSource>> {
    let choices = world.loot_sources().map(|(source, node)| {
        let table = node.at("creature/loot").str().and_then(|id| world.table(id));
        let detail = match source {
            LootSource::Creature(_) => table.map_or("drops nothing", label_of),
            LootSource::Table(_) => "loot table",
        };
        Choice::new(source, label_of(node), detail)
    });
    choices.collect()
}

fn choose_place(ui: &mut Ui, world: &World<'_>, sold_at: &mut Option<String>) {
    let places = world.ruleset.places();
    if places.len() < 2 || !world.ruleset.market().has("buyBack") {
        return;
    }
    ui.horizontal(|ui| {
        hint(ui, "Goods are sold in");
        let current = sold_at.as_deref().and_then(|id| places.by_id(id).present()).map_or(ANYWHERE, label_of);
        let sized = places.items().map(|place| Choice::new(Some(id_of(place).to_owned()), label_of(place), ""));
        let choices = || [Choice::new(None, ANYWHERE, "")].into_iter().chain(sized).collect();
        if let Some(picked) = pick_one(ui, "Goods are sold in", current, choices) {
            *sold_at = picked;
        }
    });
}

/// The two parts of an income, and their sum.
pub fn income_facts(world: &World<'_>, income: &Income) -> [(&'static str, String); 3] {
    [("Coins", income.coins.clone()), ("Goods sell for", income.goods.clone()), ("Mean income", income.total())]
        .map(|(name, worths)| (name, world.say_worths(worths)))
}

/// Which goods add nothing to an income, when some do.
pub fn unbought_note(world: &World<'_>, income: &Income) -> Option<String> {
    (!income.unbought.is_empty()).then(|| match world.ruleset.market() {
        market if !market.exists() => "There is no market, so goods count as nothing.".to_owned(),
        market if !market.has("buyBack") => "Sellers buy nothing back, so goods count as nothing.".to_owned(),
        _ => format!("No one buys {}.", listed(income.unbought.iter().map(|loot| world.loot_label(*loot)), "or")),
    })
}
