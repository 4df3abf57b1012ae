//! The result of merging, with who set each value, and the odds of lists and rewards.

use super::{
    merge::{Merged, World},
    mods::levelled,
};
use crate::{
    document::Node,
    games::{
        drops::{Draw, DropList},
        preview::{Preview, figure},
    },
    odds::percent,
    text::words::shown,
};

fn value_text(node: Node<'_>) -> String {
    let plain = node.items().map(Node::as_text).collect::<Option<Vec<_>>>().filter(|items| !items.is_empty());
    node.as_text().map(str::to_owned).or(plain.map(|items| items.join(", "))).unwrap_or_else(|| shown(node))
}

/// A row for each value under `merged` that passes: where it is, what it ends up as, and who set it.
fn rows<'a>(world: &World<'a>, merged: &Merged<'a>, passes: impl Fn(&Merged<'a>) -> bool) -> Vec<[String; 3]> {
    let mut rows = Vec::new();
    merged.walk(&mut Vec::new(), &mut |path, merged| {
        if let [earlier @ .., (layer, node)] = &merged.writes[..]
            && merged.members.is_empty()
            && path.last() != Some(&"obj")
            && passes(merged)
        {
            let before = earlier
                .last()
                .filter(|_| !node.is_object())
                .map(|(_, before)| format!(" (was {})", value_text(*before)));
            let value = if node.is_object() { "yes".to_owned() } else { value_text(*node) };
            let place = if path.is_empty() { "All of it".to_owned() } else { path.join(" › ") };
            rows.push([place, value + &before.unwrap_or_default(), world.layers[*layer].title().to_owned()]);
        }
    });
    rows
}

fn merged<'a>(world: &World<'a>, merged: Option<&Merged<'a>>, preview: &mut Preview<'_>) {
    preview.heading("After all mods");
    preview.table(["Field", "Value", "Set by"], merged.into_iter().flat_map(|merged| rows(world, merged, |_| true)));
    if !world.has_base() {
        preview.note("This is only what the mods set. Open the game's own data to see the rest");
    }
}

fn reading(preview: &mut Preview<'_>) -> Draw {
    [Draw::OnePick, Draw::EachAlone]
        [preview.choice("draw", "Read chances as", ["Weights, one pick", "Each rolled alone"])]
}

fn odds(list: &DropList, preview: &mut Preview<'_>) {
    let odds = list.odds(1);
    preview.table(
        [&list.label, "Chance", "Mean"],
        odds.drops.iter().map(|drop| [drop.good.label.clone(), percent(drop.chance), figure(drop.mean)]),
    );
    if odds.nothing > 1e-12 {
        preview.note(format!("Nothing at all: {}", percent(odds.nothing)));
    }
}

/// A reward at a region level: gold half the time, and an item from the common list or, for a creature, half the time
/// from its type's list.
fn reward(world: &World<'_>, level: u32, suffix: &str, mob_type: Option<&str>, draw: Draw, preview: &mut Preview<'_>) {
    let list = |family: &str| {
        let lists = world.lists.members.iter().filter_map(|(name, _)| Some((*name, levelled(name)?)));
        let same_level = lists.filter(|(_, own)| (own.0, own.1) == (family, level));
        same_level.min_by_key(|(_, own)| own.2 != suffix).map(|(name, _)| world.drop_list(name, draw))
    };
    let sources = [
        (list("Loot"), if mob_type.is_some() { 0.5 } else { 1.0 }),
        (mob_type.and_then(list), 0.5),
        (list("Gold"), 0.5),
    ];
    let mut drops: Vec<(&str, f64, f64)> = Vec::new();
    for (index, (list, share)) in sources.iter().enumerate() {
        for drop in list.iter().flat_map(|list| list.odds(1).drops) {
            let at = drops.iter().position(|(label, ..)| *label == drop.good.label).unwrap_or(drops.len());
            let (_, chance, mean) =
                if at < drops.len() { &mut drops[at] } else { drops.push_mut((&drop.good.label, 0.0, 0.0)) };
            // The two item lists exclude each other; gold comes on top.
            *chance += share * drop.chance * if index == 2 { 1.0 - *chance } else { 1.0 };
            *mean += share * drop.mean;
        }
    }
    let source = mob_type.map_or("A dungeon or ruin".to_owned(), |mob_type| format!("One of the {mob_type}"));
    preview.heading(format!("{source}, level {level}"));
    if drops.is_empty() {
        preview.note("No open list gives rewards at this level");
    }
    preview.table(
        ["Reward", "Chance", "Mean"],
        drops.into_iter().map(|(label, chance, mean)| [label.to_owned(), percent(chance), figure(mean)]),
    );
}

pub fn list<'a>(world: &World<'a>, name: &'a str, preview: &mut Preview<'_>) {
    if world.lists.get(name).is_some_and(|list| list.entries().next().is_some()) {
        preview.heading("One draw from this list");
        let draw = reading(preview);
        odds(&world.drop_list(name, draw), preview);
        match levelled(name) {
            Some(("Loot" | "Gold", level, suffix)) => reward(world, level, suffix, None, draw, preview),
            Some(("Shop" | "Books", ..)) | None => {}
            Some((mob_type, level, suffix)) => reward(world, level, suffix, Some(mob_type), draw, preview),
        }
    }
    merged(world, world.lists.get(name), preview);
}

pub fn entity<'a>(world: &World<'a>, id: &'a str, preview: &mut Preview<'_>) {
    let entity = world.entities.get(id);
    merged(world, entity, preview);
    let text = |path| entity?.at(path)?.str();
    let is_place = entity.is_some_and(|entity| entity.get("Dungeon").or(entity.get("Ruins")).is_some());
    let found: Vec<&str> = world
        .lists
        .members
        .iter()
        .filter(|(_, list)| list.entries().any(|(own, _)| own == id))
        .map(|(name, _)| *name)
        .collect();
    if found.is_empty() && !is_place && text("Mob/type").or(text("Shop/type")).is_none() {
        return;
    }
    preview.heading("Odds");
    let draw = reading(preview);
    if is_place || text("Mob/type").is_some() {
        let level = preview.whole("region-level", "Region level", 1, 1, 8) as u32;
        reward(world, level, "", text("Mob/type"), draw, preview);
    }
    if let Some(stock) = text("Shop/type") {
        let is_stock = |name: &&str| {
            *name == stock || levelled(name).is_some_and(|(family, ..)| family == stock.trim_end_matches('_'))
        };
        world
            .lists
            .members
            .iter()
            .map(|(name, _)| *name)
            .filter(is_stock)
            .for_each(|name| odds(&world.drop_list(name, draw), preview));
        preview.note("For one shop slot. Whether slots can repeat is not known");
    }
    let rows = found.into_iter().filter_map(|name| {
        let list = world.drop_list(name, draw);
        let drop = list.odds(1).drops.into_iter().find(|drop| drop.good.id == id)?;
        Some([name.to_owned(), percent(drop.chance), figure(drop.mean)])
    });
    preview.table(["Found in", "Chance", "Mean"], rows.collect::<Vec<_>>());
}

pub fn whole_mod(world: &World<'_>, folder: &str, preview: &mut Preview<'_>) {
    preview.heading("Load order, last wins");
    let order = world
        .layers
        .iter()
        .map(|layer| [layer.title().to_owned(), layer.folder.map_or_else(String::new, |_| layer.order().to_string())]);
    preview.table(["Mod", "Order"], order);
    preview.heading("What it sets, after all mods");
    let is_own =
        |merged: &Merged<'_>| merged.writes.iter().any(|(layer, _)| world.layers[*layer].folder == Some(folder));
    preview.table(
        ["Field", "Value", "Set by"],
        [&world.entities, &world.lists].into_iter().flat_map(|merged| rows(world, merged, is_own)).take(300),
    );
}
