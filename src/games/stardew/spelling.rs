//! The words of a pack that are nearly Content Patcher's own. Patches on other assets than the monsters are left alone.

use super::{
    codes::{MISSPELT_KEY, MISSPELT_TARGET, UNKNOWN_WORD},
    line::has_token,
    pack,
};
use crate::{
    document::Node,
    shape::{Problems, Safety},
    text::words::{listed, nearest, quoted, shown},
};

const PATCH_KEYS: &[&str] = &[
    "Action",
    "Target",
    "FromFile",
    "When",
    "LogName",
    "Priority",
    "Update",
    "Enabled",
    "LocalTokens",
    "TargetLocale",
    "TargetField",
    "Entries",
    "Fields",
    "MoveEntries",
    "TextOperations",
    "FromArea",
    "ToArea",
    "PatchMode",
    "MapProperties",
    "MapTiles",
    "AddWarps",
    "AddNpcWarps",
];
const ACTIONS: &[&str] = &["EditData", "Load", "Include", "EditImage", "EditMap"];
const OPERATION_KEYS: &[&str] = &["Operation", "Target", "Value", "Delimiter", "Search", "ReplaceMode"];
const OPERATIONS: &[&str] = &["Append", "Prepend", "RemoveDelimited", "ReplaceDelimited"];

pub fn check(root: Node<'_>, problems: &mut Problems) {
    if let Some((name, list)) = misspelt(root, "Changes").filter(|(_, list)| list.is_list()) {
        ignored_key(root, name, list, Some("Changes"), problems);
    }
    for patch in meant_changes(root).items().filter(|patch| means_monsters(*patch) || means_include(*patch)) {
        keys(patch, PATCH_KEYS, problems);
        word(patch.get_any_case("Action"), ACTIONS, problems);
        target(patch.get_any_case("Target"), problems);
        for operation in patch.get_any_case("TextOperations").items() {
            keys(operation, OPERATION_KEYS, problems);
            word(operation.get_any_case("Operation"), OPERATIONS, problems);
            word(operation.get_any_case("ReplaceMode"), &["All", "First", "Last"], problems);
            if patch.get_any_case("TargetField").is_empty() {
                word(operation.get_any_case("Target").nth(0), &["Fields", "Entries"], problems);
            }
        }
    }
}

/// The member whose key was meant to be `key`, when the object has no such key.
pub fn misspelt<'a>(object: Node<'a>, key: &str) -> Option<(&'a str, Node<'a>)> {
    if object.get_any_case(key).exists() {
        return None;
    }
    // Every edit asks this of the root, which in a table has thousands of members.
    object.members().take(PATCH_KEYS.len()).find(|(name, _)| nearest(name, [key]).is_some())
}

fn meant<'a>(object: Node<'a>, key: &str) -> Node<'a> {
    misspelt(object, key).map_or_else(|| object.get_any_case(key), |(_, node)| node)
}

/// A file's list of patches, even if its key is misspelt.
pub fn meant_changes(root: Node<'_>) -> Node<'_> {
    meant(root, "Changes")
}

/// Whether a patch is for the monsters, even if its target or that key is misspelt.
pub fn means_monsters(patch: Node<'_>) -> bool {
    let mut targets = meant(patch, "Target").str().unwrap_or_default().split(',');
    targets.any(|target| pack::is_monsters(target) || is_nearly_monsters(target))
}

fn means_include(patch: Node<'_>) -> bool {
    !meant(patch, "Target").exists() && meant(patch, "FromFile").exists()
}

fn is_nearly_monsters(target: &str) -> bool {
    let path = target.trim().replace('\\', "/").to_ascii_lowercase();
    let path = path.trim_start_matches("content/").trim_end_matches(".json").trim_end_matches(".xnb");
    let (folder, name) = path.rsplit_once('/').unwrap_or(("data", path));
    !pack::is_monsters(target) && nearest(folder, ["data"]).is_some() && nearest(name, ["monsters"]).is_some()
}

fn target(node: Node<'_>, problems: &mut Problems) {
    let targets = node.str().unwrap_or_default();
    if let Some(wrong) = targets.split(',').find(|target| is_nearly_monsters(target)).map(str::trim) {
        let message = format!("The game has no {}. Did you mean \"Data/Monsters\"?", quoted(wrong));
        let right = targets.replacen(wrong, "Data/Monsters", 1);
        problems.add(&MISSPELT_TARGET, node, message).fix_by_setting(Safety::Guess, right);
    }
}

/// Authors keep remarks under keys of their own, so a key that resembles none counts only if it holds data.
fn keys(object: Node<'_>, known: &[&'static str], problems: &mut Problems) {
    for (name, node) in object.members().filter(|(name, _)| !known.iter().any(|key| key.eq_ignore_ascii_case(name))) {
        let plural = || name.eq_ignore_ascii_case("Entry").then_some("Entries");
        let near = nearest(name, known.iter().copied()).or_else(plural);
        // Drops that are added without their separator are an error of their own, which names this key.
        let is_reported = near == Some("Delimiter") && pack::adds_drops(object);
        if !is_reported && (near.is_some() || node.is_object()) {
            ignored_key(object, name, node, near, problems);
        }
    }
}

fn ignored_key(object: Node<'_>, name: &str, node: Node<'_>, near: Option<&str>, problems: &mut Problems) {
    let hint = near.map(|near| format!(". Did you mean \"{near}\"?")).unwrap_or_default();
    let problem =
        problems.add(&MISSPELT_KEY, node, format!("Content Patcher ignores the key {}{hint}", quoted(name))).at_key();
    if let Some(near) = near.filter(|near| !object.get_any_case(near).exists()) {
        problem.fix_by_renaming(Safety::Guess, near);
    }
}

fn word(node: Node<'_>, known: &[&str], problems: &mut Problems) {
    let Some(written) = node.str().map(str::trim).filter(|written| !has_token(written)) else { return };
    if known.iter().any(|word| word.eq_ignore_ascii_case(written)) {
        return;
    }
    let near = nearest(written, known.iter().copied());
    let hint = near.map_or_else(|| format!("Use {}", listed(known, "or")), |near| format!("Did you mean \"{near}\"?"));
    let message = format!("Content Patcher does not know {}, and skips the patch. {hint}", shown(node));
    let problem = problems.add(&UNKNOWN_WORD, node, message);
    if let Some(near) = near {
        problem.fix_by_setting(Safety::Guess, near);
    }
}
