//! The checks on keys that the plugin ignores: those that are misspelt, and a loot entry's that have lost their indent.

use super::{
    codes::{MISSPELT_KEY, STRAY_LOOT_FIELD},
    files::Sort,
    loot::{Entry, known_field},
    shape,
};
use crate::{
    document::{Change, Node},
    shape::{Problems, Safety},
    text::words::{listed, nearest, quoted},
};

/// The keys that the plugin reads and no shape describes, with spaces between them.
fn kept_keys(sort: Sort) -> &'static str {
    match sort {
        Sort::Package => {
            "customInfo downloadLink wormholeWorldName environment protect playerInfo regionEnterMessage \
             regionLeaveMessage startLocation teleportLocation teleportLocationOffset permission dungeonConfigFolderName \
             dungeonVersion dungeonLocationType hasCustomModels enchantmentChallenge allowExplosionBlockDamage \
             allowLiquidFlow allowElytra listedInTeleports song containedPackages customItemFilenames \
             customEventFilenames modelNames setupMenuDescription"
        }
        Sort::Boss => {
            "isPersistent isBaby isRegionalBoss frozen reinforcement cullReinforcements onDeathCommands onSpawnCommands \
             onCombatEnterCommands onCombatLeaveCommands onDamageMessages onDamagedMessages deathMessage deathMessages \
             spawnMessage escapeMessage locationMessage trails phaseSpawnLocation spawnLocation mountedEntity disguise \
             customDisguiseData customModel announcementPriority followDistance spawnCooldown timeout leashRadius helmet \
             chestplate leggings boots mainHand offHand onSpawnBlockStates onRemoveBlockStates damageModifiers \
             normalizedCombat movementSpeedAttribute eliteScript song"
        }
        Sort::Item => {
            "soulbound permission showSource customModelID customModelV2 equipmentModelID scriptedItem weaponType"
        }
        Sort::Chest => "isEnabled",
    }
}

pub fn misspelt_keys(root: Node<'_>, sort: Sort, problems: &mut Problems) {
    let described = shape::of(sort).keys().map(|key| key.name);
    let known: Vec<&str> = described.chain(kept_keys(sort).split_whitespace()).collect();
    for (name, node) in root.members().filter(|(name, _)| !known.contains(name)) {
        let is_loot = sort == Sort::Boss && ["lootList", "loot", "drops"].contains(&name) && node.is_list();
        if let Some(meant) = if is_loot { Some("uniqueLootList") } else { nearest(name, known.iter().copied()) } {
            misspelt_key(root, name, meant, problems);
        }
    }
    for power in root.get("powers").items() {
        for (name, _) in power.members() {
            let meant = nearest(name, ["filename", "difficultyID"]).filter(|meant| !meant.eq_ignore_ascii_case(name));
            if let Some(meant) = meant {
                misspelt_key(power, name, meant, problems);
            }
        }
    }
}

fn misspelt_key(map: Node<'_>, name: &str, meant: &str, problems: &mut Problems) {
    let node = map.get(name);
    let message = format!("The plugin ignores {}. Did you mean \"{meant}\"?", quoted(name));
    let problem = problems.add(&MISSPELT_KEY, node, message).at_key();
    if !map.has(meant) {
        problem.fix_by_renaming(Safety::Guess, meant);
    }
}

/// Reports the fields of a loot entry that stand at the root, beside the list called `list_key`.
pub fn stray_loot_fields(root: Node<'_>, list_key: &str, problems: &mut Problems) {
    let is_field = |(name, _): &(&str, Node<'_>)| known_field(name).is_some();
    let after_list = root.members().skip_while(|(name, _)| *name != list_key).skip(1);
    let last_entry = root.get(list_key).items().last();
    let outdented: Vec<_> = after_list.take_while(is_field).filter(|_| last_entry.is_some()).collect();
    if let Some(entry) = last_entry.filter(|_| !outdented.is_empty()) {
        outdented_fields(&Entry::of(entry), &outdented, problems);
    }
    for (name, node) in root.members().filter(|(name, _)| ["chance", "amount", "difficultyID"].contains(name)) {
        if !outdented.iter().any(|(other, _)| *other == name) {
            let message = format!("{} belongs to no entry, so it does nothing. Move it into one", quoted(name));
            problems.add(&STRAY_LOOT_FIELD, node, message).at_key();
        }
    }
}

/// `fields` directly follow the entry.
fn outdented_fields(entry: &Entry<'_>, fields: &[(&str, Node<'_>)], problems: &mut Problems) {
    let names = listed(fields.iter().map(|(name, _)| quoted(name)), "and");
    let verb = if fields.len() == 1 { "belongs" } else { "belong" };
    let loses_chance = entry.field("chance").is_none() && fields.iter().any(|(name, _)| *name == "chance");
    let effect = if loses_chance { ", so the one above drops every time" } else { "" };
    let (_, first) = fields[0];
    let problem = problems.add(&STRAY_LOOT_FIELD, first, format!("{names} {verb} to no loot entry{effect}")).at_key();
    if let Some(changes) = moved_into(entry, fields) {
        problem.fix(Safety::Guess, "Move it into the entry above", changes);
    }
}

/// The changes that move fields into the entry above them, if it has none of them yet.
pub fn moved_into(entry: &Entry<'_>, fields: &[(&str, Node<'_>)]) -> Option<Vec<Change>> {
    if fields.iter().any(|(name, _)| known_field(name).is_none_or(|name| entry.field(name).is_some())) {
        return None;
    }
    let text = entry.node.text();
    let is_block = entry.node.is_object() && entry.node.is_written_plainly() && !entry.node.raw().starts_with('{');
    if is_block {
        // Indenting keeps their comments and their spelling.
        let line_before = |at: usize| text.slice(at.saturating_sub(1024)..at).rsplit('\n').next().map_or(0, str::len);
        let indent = " ".repeat(line_before(entry.node.range().start));
        let indented = |(_, node): &(&str, Node<'_>)| {
            let key = node.key_range()?.start;
            Some(Change::Splice { file: text.name().clone(), range: key - line_before(key)..key, text: indent.clone() })
        };
        return fields.iter().rev().map(indented).collect();
    }
    let is_single = |node: Node<'_>| node.as_text().is_some() || entry.node.is_object();
    let sets =
        fields.iter().map(|(name, node)| is_single(*node).then(|| Change::Set(entry.address(name), node.to_value())));
    // Fields that have a dash of their own take that entry with them.
    let holder = fields.first()?.1.parent().filter(|holder| holder.parent().is_some());
    let removed = holder.map_or_else(|| fields.iter().map(|(_, node)| *node).collect(), |holder| vec![holder]);
    sets.chain(removed.into_iter().map(|node| Some(Change::Remove(node.address())))).collect()
}
