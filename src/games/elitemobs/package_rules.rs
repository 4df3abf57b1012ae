//! The checks on a content package and its difficulties.

use super::{
    codes::*,
    difficulty::{Difficulties, Sync, is_dynamic, is_known_tier},
    rules::one_of,
    shape::{CONTENT_TYPES, SIZES},
};
use crate::{
    document::{Change, Node},
    shape::{Problems, Safety},
    text::words::{nearest, quoted, shown},
};

pub fn check(package: Node<'_>, problems: &mut Problems) {
    one_of(package.get("dungeonSizeCategory"), SIZES, &SIZE_CATEGORY, problems);
    one_of(package.get("contentType"), CONTENT_TYPES, &ENUM, problems);
    if !package.has("dungeonSizeCategory") && package.has("difficulties") && package.has("contentType") {
        let problem = problems.add_under(
            &SIZE_CATEGORY,
            package,
            "dungeonSizeCategory",
            "Without a size, the rest of this file is not read",
        );
        problem.fix_by_setting(Safety::Guess, "DUNGEON");
    }
    let (fewest, most) =
        (package.get("minPlayerCount").int().unwrap_or(1), package.get("maxPlayerCount").int().unwrap_or(5));
    if fewest > most {
        problems.add_under(
            &PLAYER_COUNT,
            package,
            "minPlayerCount",
            format!("It needs {fewest} players and admits only {most}"),
        );
    }
    let list = package.get("difficulties");
    if list.filled().exists() && !list.is_list() {
        problems.add(
            &DIFFICULTY_NAME,
            list,
            format!("Difficulties are a list of maps with a name each, and this is {}", shown(list)),
        );
    }
    let difficulties = Difficulties::of(package);
    let nodes: Vec<Node<'_>> = list.items().take(256).collect();
    for (index, node) in nodes.iter().enumerate() {
        identity(*node, index, &difficulties, problems);
    }
    let syncs: Vec<Option<Sync>> = nodes.iter().map(|node| written_sync(node.get("levelSync"), problems)).collect();
    for (index, node) in nodes.iter().enumerate() {
        sync(package, node.get("levelSync"), index, &syncs, &difficulties, problems);
    }
}

fn identity(node: Node<'_>, index: usize, difficulties: &Difficulties, problems: &mut Problems) {
    let mut meant = Vec::new();
    for (key, member) in node.members().filter(|(key, _)| !["name", "levelSync", "id"].contains(key)) {
        let free = ["name", "levelSync", "id"].into_iter().filter(|key| !node.has(key));
        let near = nearest(if key.eq_ignore_ascii_case("difficultyID") { "id" } else { key }, free);
        let message = format!("The plugin ignores {}. A difficulty has only name, levelSync and id", quoted(key));
        let problem = problems.add(&DIFFICULTY_KEY, member, message);
        if let Some(near) = near {
            problem.fix_by_renaming(Safety::Guess, near);
        }
        meant.extend(near);
    }
    let (own, earlier, name) = (&difficulties.all[index], &difficulties.all[..index], node.get("name"));
    if name.str().is_none_or(|name| name.trim().is_empty()) {
        let problem = problems.add(
            &DIFFICULTY_NAME,
            name,
            format!("A difficulty needs a name, as text, and this has {}", shown(name)),
        );
        if name.str().is_none() && name.as_text().is_some() && name.is_written_plainly() {
            problem.fix_by_setting(Safety::Safe, &*name.raw());
        }
    } else if earlier.iter().any(|other| other.name == own.name) {
        problems.add(
            &DIFFICULTY_NAME,
            name,
            format!("{} is the name of an earlier difficulty, so this one cannot be chosen", quoted(&own.name)),
        );
    } else {
        let at = node.get("id");
        if let Some(other) = earlier.iter().find(|other| other.tier == own.tier) {
            let message = format!(
                "{} and {} both count as tier {}, and share their loot and powers",
                quoted(&other.name),
                quoted(&own.name),
                own.tier
            );
            problems.add(&DIFFICULTY_SAME_TIER, at, message);
        } else if !is_known_tier(&own.tier) {
            problems.add(
                &DIFFICULTY_CUSTOM,
                at,
                format!("{} is no known tier. Only the filter {} matches it", quoted(&own.name), quoted(&own.tier)),
            );
        }
        if !at.filled().exists() && !meant.contains(&"id") {
            let message = format!(
                "With no id, current EliteMobs counts this as {}. Version 10.7 infers nothing",
                quoted(&own.tier)
            );
            let id = own.tier.parse::<u8>().map_or_else(|_| own.tier.as_str().into(), serde_json::Value::from);
            problems.add_under(&DIFFICULTY_NO_ID, node, "id", message).fix_by_setting(Safety::Guess, id);
        }
    }
}

/// Checks how a sync is written. Returns it unless it is absent or does not say what was meant.
fn written_sync(node: Node<'_>, problems: &mut Problems) -> Option<Sync> {
    let (raw, sync) = (node.filled().present()?.raw(), Sync::read(node));
    match sync {
        Some(Sync::Absolute(level)) if raw.starts_with(['+', '-']) => {
            let became =
                if level == 0 { "no sync at all".to_owned() } else { format!("a fixed sync to level {level}") };
            let problem = problems.add(
                &SYNC_UNQUOTED_PLUS,
                node,
                format!("Without quotes, {raw} loses its sign and becomes {became}"),
            );
            problem.fix(
                Safety::safe_if(raw.parse::<i32>().is_ok()),
                format!("Write '{raw}'"),
                [Change::set(node.address(), &*raw)],
            );
            return None;
        }
        Some(Sync::Relative(offset)) if raw.starts_with('-') => {
            let problem = problems.add(&SYNC_UNQUOTED_MINUS, node, format!("{raw} works, but is safer in quotes"));
            let safety = Safety::safe_if(raw == offset.to_string());
            problem.fix(safety, format!("Write '{offset}'"), [Change::set(node.address(), offset.to_string())]);
        }
        Some(_) => {}
        None => {
            let problem = problems.add(
                &SYNC_UNREADABLE,
                node,
                format!("{} is not a whole number, so there is no sync", shown(node)),
            );
            let tidy = node.as_text().unwrap_or_default().replace(' ', "");
            if let Some(tidy) =
                Some(tidy.strip_suffix(".0").unwrap_or(&tidy)).filter(|tidy| tidy.parse::<i32>().is_ok())
            {
                problem.fix_by_setting(Safety::Guess, tidy);
            }
        }
    }
    sync
}

fn sync(
    package: Node<'_>,
    node: Node<'_>,
    index: usize,
    syncs: &[Option<Sync>],
    difficulties: &Difficulties,
    problems: &mut Problems,
) {
    let Some(own) = syncs[index] else { return };
    let (level, is_dynamic) = (package.get("contentLevel").int().unwrap_or(0), is_dynamic(package));
    match own {
        Sync::Absolute(0) if syncs.iter().flatten().any(|other| *other != own) => {
            let problem =
                problems.add(&SYNC_ZERO, node, "0 means no sync at all, so this difficulty is looser than the others");
            problem.fix(Safety::Guess, "Write '+0'", [Change::set(node.address(), "+0")]);
        }
        Sync::Absolute(fixed @ 1..=10) if is_dynamic || i64::from(fixed) + 20 <= level => {
            let problem = problems.add(
                &SYNC_LOST_PLUS,
                node,
                format!("This holds gear to level {fixed}. Was it meant to be '+{fixed}'?"),
            );
            problem.fix(Safety::Guess, format!("Write '+{fixed}'"), [Change::set(node.address(), format!("+{fixed}"))]);
        }
        Sync::Relative(_) if !is_dynamic && level <= 0 => {
            problems.add(&SYNC_NO_LEVEL, node, "This counts from the dungeon's level, and contentLevel gives none");
        }
        _ => {}
    }
    let is_looser = |other: Sync| match (own, other) {
        (Sync::Relative(own), Sync::Relative(other)) => own > other,
        (Sync::Relative(_), _) | (_, Sync::Relative(_)) if is_dynamic || level <= 0 => false,
        _ => own.at(level).zip(other.at(level)).is_some_and(|(own, other)| own > other),
    };
    let harder = &difficulties.all[index];
    let is_easier = |tier: &str| is_known_tier(tier) && is_known_tier(&harder.tier) && *tier < *harder.tier;
    let mut others = difficulties.all.iter().zip(syncs);
    if let Some((easier, _)) = others.find(|(other, sync)| is_easier(&other.tier) && sync.is_some_and(is_looser)) {
        let message =
            format!("{} allows higher gear than {}, though it is harder", quoted(&harder.name), quoted(&easier.name));
        problems.add(&SYNC_ORDER, node, message);
    }
}
