//! What a dungeon syncs to, how strong a boss is, and what it drops and does on each difficulty.

use super::{
    difficulty::{Difficulties, Difficulty, Sync, filter_values, is_dynamic},
    files::{Files, Sort, file_name, is_enabled},
    loot::{Entry, Gives, with_ending},
};
use crate::{
    document::{Node, Text},
    games::{
        drops::{Draw, DropList, Good, Line},
        minecraft::{coloured, plain},
        preview::{Block, Preview, figure},
    },
    odds::percent,
    text::words::from_id,
};

pub fn good(files: &Files<'_>, item: &Text) -> Good {
    let lore: Vec<String> = item.root().get("lore").strs().map(plain).collect();
    Good { summary: Some(lore.join(" ")), ..Good::new(file_name(item.name()), files.label(item)) }
}

/// A boss's or a chest's loot entries.
pub fn entries(text: &Text) -> impl Iterator<Item = Entry<'_>> {
    ["uniqueLootList", "lootList"].into_iter().flat_map(|key| text.root().get(key).items()).map(Entry::of)
}

/// What drops for one player, and a sentence for each entry that has no odds. No difficulty is outside a dungeon.
pub fn loot(files: &Files<'_>, text: &Text, on: Option<(&Difficulties, &Difficulty)>) -> (DropList, Vec<String>) {
    let (mut lines, mut others) = (Vec::new(), Vec::new());
    for entry in
        entries(text).filter(|entry| on.is_none_or(|(all, chosen)| all.admit(entry.filter().as_deref(), chosen)))
    {
        match line(files, &entry) {
            Ok(line) => lines.push(line),
            Err(reason) => others.push(reason),
        }
    }
    (DropList { label: files.label(text), draw: Draw::EachAlone, lines }, others)
}

fn line(files: &Files<'_>, entry: &Entry<'_>) -> Result<Line, String> {
    let refused = || "An entry with an error is refused, and never drops".to_owned();
    let is_sound = !entry.is_overlong() && entry.stray_fields().next().is_none();
    let (good, count) = match entry.gives().filter(|_| is_sound).ok_or_else(refused)? {
        Gives::Command(command) => return Err(format!("Runs the command {command}")),
        Gives::Coins(_) => (Good { is_coin: true, ..Good::new("coins", "Coins") }, "currencyAmount"),
        Gives::Material(material) => (Good::new(material, from_id(&material.to_lowercase())), "amount"),
        Gives::Item(name) => match (with_ending(name), files.find(Sort::Item, &with_ending(name))) {
            (name, Some(item)) if !is_enabled(item) => return Err(format!("{name} is disabled, and never drops")),
            (name, Some(item))
                if item.root().get("itemType").str().is_some_and(|kind| kind.eq_ignore_ascii_case("CLASS_LOOT")) =>
            {
                return Err(format!("{name} is chosen by class first, so it has no fixed odds"));
            }
            (_, Some(item)) => (good(files, item), "amount"),
            (name, None) if files.knows(Sort::Item) => return Err(format!("{name} does not exist, and never drops")),
            (name, None) => (Good::new(&name, from_id(name.trim_end_matches(".yml"))), "amount"),
        },
    };
    let (chance, count) = entry.chance().zip(entry.whole(count)).ok_or_else(refused)?;
    Ok(Line { good, chance, count: (count.into(), count.into()) })
}

/// The health of an instanced boss. A `cap` of 0 is none.
pub fn health(level: i64, multiplier: f64, players: i64, cap: f64) -> f64 {
    let capped = |health: f64| if cap > 0.0 { health.min(cap) } else { health };
    let base = capped(2.1875 * (level as f64 / 5.0).exp2() * if multiplier > 0.0 { multiplier } else { 1.0 });
    if players < 2 { base } else { capped(base * 0.75 * players as f64) }
}

pub fn package(package: Node<'_>, preview: &mut Preview<'_>) {
    preview.blocks.extend(package.get("name").str().map(|name| Block::Lines(vec![coloured(name)])));
    preview.heading("Level sync");
    let level = match is_dynamic(package) {
        true => preview.whole("party-level", "Level the party picks", 30, 1, 1000),
        false => package.get("contentLevel").int().unwrap_or(0),
    };
    let difficulties = Difficulties::of(package);
    let rows = package.get("difficulties").items().zip(&difficulties.all).map(|(node, difficulty)| {
        let synced = Sync::read(node.get("levelSync")).and_then(|sync| sync.at(level));
        [
            difficulty.name.clone(),
            difficulty.tier.clone(),
            synced.map_or("no sync".to_owned(), |level| format!("level {level}")),
        ]
    });
    preview.table(["Difficulty", "Tier", "Gear syncs to"], rows);
    preview.note(match difficulties.all.is_empty() {
        true => "This package has no difficulties",
        false => "Gear above the sync counts as that level. It does not cap damage: enchantments still count in full",
    });
}

pub fn item(files: &Files<'_>, item: &Text, preview: &mut Preview<'_>) {
    let root = item.root();
    let enchantments = root.get("enchantments").strs().filter_map(|line| line.split_once(','));
    let enchantments = enchantments.map(|(name, level)| format!("&7{} {level}", from_id(&name.to_lowercase())));
    let lore = root.get("lore").strs().map(|line| format!("&5{line}"));
    let lines = [root.get("name").as_text().map_or_else(|| files.label(item), str::to_owned)]
        .into_iter()
        .chain(enchantments)
        .chain(lore);
    preview.blocks.push(Block::Lines(lines.map(|line| coloured(&line)).collect()));
    let is_own = |entry: &Entry<'_>| matches!(entry.gives(), Some(Gives::Item(name)) if with_ending(name) == file_name(item.name()));
    let rows: Vec<[String; 3]> = (files
        .all
        .iter()
        .flat_map(|(_, text)| entries(text).filter(is_own).map(move |entry| (text, entry))))
    .map(|(text, entry)| {
        let difficulties = files.difficulties(text);
        let on = difficulties.all.iter().filter(|difficulty| difficulties.admit(entry.filter().as_deref(), difficulty));
        [
            files.label(text),
            on.map(|difficulty| &*difficulty.name).collect::<Vec<_>>().join(", "),
            percent(entry.chance().unwrap_or(0.0)),
        ]
    })
    .collect();
    preview.heading("Dropped by");
    if rows.is_empty() {
        preview.note("No open boss or chest lists this item");
    }
    preview.table(["Boss", "On", "Chance"], rows);
}

pub fn chest(files: &Files<'_>, text: &Text, preview: &mut Preview<'_>) {
    let (list, others) = loot(files, text, None);
    preview.heading("Loot per opening");
    preview.kill_odds(&list.odds(1));
    others.into_iter().for_each(|other| preview.note(other));
}

pub fn boss<'a>(files: &Files<'a>, text: &'a Text, preview: &mut Preview<'_>) {
    let (boss, difficulties) = (text.root(), files.difficulties(text));
    let names = difficulties.all.iter().map(|difficulty| difficulty.name.as_str()).chain(["Outside a dungeon"]);
    let on =
        difficulties.all.get(preview.choice("difficulty", "Difficulty", names)).map(|chosen| (&difficulties, chosen));
    let players = preview.whole("players", "Players", 1, 1, 100);
    preview.heading("Drops per kill, for the party");
    let last = files.last_phase(text);
    if last.name() != text.name() {
        preview.note(format!("It dies as {}, so its loot comes from there", file_name(last.name())));
    }
    let (list, others) = loot(files, last, on);
    preview.kill_odds(&list.odds(players as u16));
    others.into_iter().for_each(|other| preview.note(other));

    let applies = |power: &Node<'_>| {
        let filter = power.get("difficultyID").present().map(filter_values);
        let values =
            filter.map(|values| values.into_iter().filter_map(Node::as_text).map(str::to_owned).collect::<Vec<_>>());
        on.is_none_or(|(all, chosen)| all.admit(values.as_deref(), chosen))
    };
    let mut powers: Vec<(String, usize)> = Vec::new();
    for power in boss.get("powers").items().filter(applies) {
        let name =
            from_id(power.str().or(power.get("filename").str()).unwrap_or("reinforcements").trim_end_matches(".yml"));
        let name = if power.has("summonType") { format!("Summons {}", name.to_lowercase()) } else { name };
        match powers.last_mut().filter(|(last, _)| *last == name) {
            Some((_, count)) => *count += 1,
            None => powers.push((name, 1)),
        }
    }
    preview.heading("Powers");
    if powers.is_empty() {
        preview.note("None on this difficulty");
    }
    preview.table(
        ["Power"],
        powers.into_iter().map(|(name, count)| [if count > 1 { format!("{name} ×{count}") } else { name }]),
    );

    preview.heading("Health");
    let level = match boss.get("level").as_text().filter(|level| !level.eq_ignore_ascii_case("dynamic")) {
        Some(level) => level.parse::<i32>().map_or(1, i64::from).min(1000),
        None => preview.whole("boss-level", "Boss level", 30, 1, 1000),
    };
    let cap = preview.whole("health-cap", "Server's health cap (0 for none)", 0, 0, i32::MAX.into()) as f64;
    let multiplier = boss.get("healthMultiplier").num().unwrap_or(1.0);
    let most = files.home(text).and_then(|package| package.get("maxPlayerCount").int()).unwrap_or(5).clamp(1, 20);
    preview.table(
        ["Players", "Health"],
        (1..=most).map(|players| [players.to_string(), figure(health(level, multiplier, players, cap))]),
    );
    if !boss.get("instanced").is_true() {
        preview.note("Health grows with the party only in an instanced dungeon, and this boss is not marked as in one");
    }
}
