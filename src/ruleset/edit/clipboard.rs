//! Items as JSON for the clipboard, and back into any ruleset.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value, json};

use super::declare;
use crate::{
    document::{Address, Change, Document, Node, Text},
    odds::Dice,
    ruleset::{
        model::{Catalog, Item, ItemData, ItemRef, Ruleset, SYNTAX},
        schema::{self, id_kinds, paths},
    },
    shape::{Kind, Names, Naming},
    text::words::{free_label, from_id, id_from_label},
};

/// The lists of the `items` block that copied items take their words from.
static WORD_LISTS: [(&Kind, &str); 6] = [
    (&id_kinds::CATEGORY, "categories"),
    (&id_kinds::RARITY, "rarities"),
    (&id_kinds::TAG, "tags"),
    (&id_kinds::STAT, "stats"),
    (&id_kinds::SLOT, "slots"),
    (&id_kinds::COIN, "currencies"),
];

/// The entries, under an `items` block that holds only the declarations they name.
pub fn copy_items(ruleset: Ruleset<'_>, items: &[Item<'_>]) -> String {
    let mut named = FxHashSet::default();
    for item in items {
        each_name(item.entry, &mut |naming, name, _| named.extend(whole_kind(naming).map(|kind| (kind.id, name))));
    }
    let mut block = Map::new();
    for (kind, list) in WORD_LISTS {
        let is_named = |member: &Node<'_>| ids_in(*member).any(|id| named.contains(&(kind.id, id)));
        let members: Vec<Value> = ruleset.at("items").get(list).items().filter(is_named).map(Node::to_value).collect();
        block.extend((!members.is_empty()).then(|| (list.to_owned(), members.into())));
    }
    if items.iter().any(|item| item.binds()) {
        block.extend(ruleset.binding().present().map(|binding| ("binding".to_owned(), binding.to_value())));
    }
    let entries: Vec<Value> = items.iter().map(|item| item.entry.to_value()).collect();
    format!("{:#}\n", json!({ "items": block, "entries": entries }))
}

/// The id of a declaration, or those of its coins.
fn ids_in(member: Node<'_>) -> impl Iterator<Item = &str> {
    let own = Some(member).filter(|_| !member.has("units"));
    member.get("units").items().chain(own).filter_map(|thing| thing.get("id").str())
}

fn whole_kind(naming: &Naming) -> Option<&'static Kind> {
    naming.kinds.first().map(|kind| kind.whole.unwrap_or(kind))
}

/// Meets each name in an entry, with the value that it is or that it is the key of.
fn each_name<'a>(entry: Node<'a>, meet: &mut dyn FnMut(&Naming, &'a str, Node<'a>)) {
    schema::entry().walk(entry, &mut |visit| {
        if let Some((naming, name)) = visit.text().and_then(|(rule, name)| Some((rule.names.as_ref()?, name))) {
            meet(naming, name, visit.node);
        }
        true
    });
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PasteError {
    #[error("This is not JSON that can be read: {0}")]
    Syntax(String),
    #[error("There is no item in this text. An item is an entry with an \"item\" key")]
    NoItems,
}

/// Something that pasted items name and the ruleset lacks.
#[derive(Clone, Debug)]
pub struct Lacking {
    pub noun: &'static str,
    pub label: String,
    /// What declares it. Empty when that cannot be done here.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug)]
pub struct Paste {
    pub labels: Vec<String>,
    pub lacking: Vec<Lacking>,
    /// What adds the items. Those of `lacking` may follow in any selection.
    pub changes: Vec<Change>,
    /// Where the first will be.
    pub address: Address,
}

/// Plans to add the items in a text to a catalog, each with an id and a name of its own.
pub fn paste_items(ruleset: Ruleset<'_>, names: &Names, catalog: Catalog<'_>, text: &str) -> Result<Paste, PasteError> {
    let found = read(text)?;
    let mut entries = Vec::new();
    collect_entries(&found, &mut entries);
    if entries.is_empty() {
        return Err(PasteError::NoItems);
    }
    let new_ids = make_unique(ruleset, catalog, &mut entries);
    let block = found.as_array().and_then(|values| values.iter().find_map(|value| value.get("items")));
    let pasted = Document::new(Text::new("", &json!({ "items": block, "entries": entries }).to_string(), SYNTAX));
    let root = pasted.main().root();
    let mut entries = root.get("entries").to_value();
    let mut unknown: Vec<(&Kind, &str, Vec<Node<'_>>)> = Vec::new();
    let mut meet = |naming: &Naming, name, node| {
        let Some(kind) = whole_kind(naming) else { return };
        let is_unknown = || names.judge(naming, name).is_some() && !names.accepts(kind, name);
        if *kind == id_kinds::ITEM {
            // A reference to an item that came along follows it.
            let id = ItemRef::parse(name).and_then(|reference| new_ids.get(reference.entry));
            let place = entries.pointer_mut(&Node::address(node).pointer.to_string()["/entries".len()..]);
            if let Some((id, place)) = id.zip(place) {
                *place = format!("{}/{id}", catalog.id).into();
            }
        } else if let Some((.., uses)) = unknown.iter_mut().find(|(own, id, _)| *own == kind && *id == name) {
            uses.push(node);
        } else if is_unknown() {
            unknown.push((kind, name, vec![node]));
        }
    };
    root.get("entries").items().for_each(|entry| each_name(entry, &mut meet));
    let mut lacking: Vec<Lacking> = Vec::new();
    for (kind, id, uses) in unknown {
        let word = declaration(ruleset, names, root.get("items"), kind, id, &uses);
        // Two coins of one family are one declaration.
        if word.changes.is_empty() || !lacking.iter().any(|earlier| earlier.changes == word.changes) {
            lacking.push(word);
        }
    }
    if !ruleset.binding().exists() && root.get("entries").items().any(|entry| entry.at("item/binds").exists()) {
        let label = root.at(paths::BINDING).get("label").str().unwrap_or("Binding").to_owned();
        let binding =
            json!({ "label": label, "max": { "const": root.at(paths::BINDING).at("max/const").int().unwrap_or(3) } });
        let changes = vec![Change::Set(ruleset.address(paths::BINDING), binding)];
        lacking.push(Lacking { noun: "binding rule", label, changes });
    }
    let (list, entries) = (catalog.entries_address(), entries.as_array().into_iter().flatten());
    Ok(Paste {
        labels: entries.clone().map(|entry| entry["label"].as_str().unwrap_or_default().to_owned()).collect(),
        lacking,
        changes: vec![Change::AppendAll(list.clone(), entries.cloned().collect())],
        address: list.child(catalog.entries.len()),
    })
}

/// Every JSON object and list in a text, whatever stands between them: commas, code fences or prose.
fn read(text: &str) -> Result<Value, PasteError> {
    let text = without_trailing_commas(text);
    let (mut rest, mut values) = (text.as_str(), Vec::new());
    while let Some(start) = rest.find(['{', '[']) {
        let mut stream = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<Value>();
        match stream.next() {
            Some(Ok(value)) => {
                values.push(value);
                rest = &rest[start + stream.byte_offset()..];
            }
            // A bracket in prose is passed over, but a broken entry must not be taken for its parts.
            Some(Err(error))
                if rest[start..].trim_start_matches(['{', '[', ' ', '\t', '\r', '\n']).starts_with('"') =>
            {
                return Err(PasteError::Syntax(error.to_string()));
            }
            _ => rest = &rest[start + 1..],
        }
    }
    Ok(values.into())
}

fn without_trailing_commas(text: &str) -> String {
    let (mut in_string, mut escaped) = (false, false);
    let kept = |(at, c): (usize, char)| {
        in_string = (in_string != (c == '"' && !escaped)) && c != '\n';
        escaped = in_string && c == '\\' && !escaped;
        let is_trailing = c == ',' && text[at + 1..].trim_start().starts_with(['}', ']']);
        // Web pages indent with no-break spaces.
        if !in_string && (is_trailing || c == '\u{a0}') { ' ' } else { c }
    };
    text.char_indices().map(kept).collect()
}

/// Finds entries in a list, a catalog or a whole ruleset, and makes one of a bare `item` object.
fn collect_entries(value: &Value, entries: &mut Vec<Value>) {
    match value {
        Value::Array(members) => members.iter().for_each(|member| collect_entries(member, entries)),
        Value::Object(_) if value["item"].is_object() => entries.push(value.clone()),
        Value::Object(_) if value["category"].is_string() => entries.push(json!({ "item": value })),
        Value::Object(_) => ["entries", "catalogs"].iter().for_each(|key| collect_entries(&value[key], entries)),
        _ => {}
    }
}

/// Gives each entry an id and a name that are free. Returns the new id of each old one.
fn make_unique(ruleset: Ruleset<'_>, catalog: Catalog<'_>, entries: &mut [Value]) -> FxHashMap<String, String> {
    let own_ids = catalog.entries.items().filter_map(|entry| entry.get("id").str());
    let mut ids: FxHashSet<String> = own_ids.map(str::to_owned).collect();
    let mut labels: FxHashSet<String> = ruleset.items().map(|item| item.label().to_owned()).collect();
    let mut new_ids = FxHashMap::default();
    for entry in entries {
        let old_id = entry["id"].as_str().map(str::to_owned);
        let label = entry["label"].as_str().map(str::to_owned).or(old_id.as_deref().map(from_id));
        let label = free_label(label.as_deref().unwrap_or("Pasted item"), |label| labels.contains(label));
        let id = old_id.clone().filter(|id| !ids.contains(id));
        let id =
            id.unwrap_or_else(|| id_from_label(old_id.as_ref().unwrap_or(&label), '-', "item", |id| ids.contains(id)));
        new_ids.extend(old_id.map(|old_id| (old_id, id.clone())));
        if let Some(members) = entry.as_object_mut() {
            for (key, value) in [("label", &label), ("id", &id)] {
                members.shift_insert(0, key.to_owned(), value.as_str().into());
            }
        }
        ids.insert(id);
        labels.insert(label);
    }
    new_ids
}

/// Declares a word as the copied block does, or else as its uses suggest.
fn declaration(
    ruleset: Ruleset<'_>,
    names: &Names,
    block: Node<'_>,
    kind: &'static Kind,
    id: &str,
    uses: &[Node<'_>],
) -> Lacking {
    let list = WORD_LISTS.iter().find(|(own, _)| *own == kind).map(|(_, list)| *list);
    let copied = list.and_then(|list| {
        let member = block.get(list).items().find(|member| ids_in(*member).any(|own| own == id))?;
        Some(member).filter(|member| !ids_in(*member).any(|own| names.accepts(kind, own)))
    });
    let label = copied.and_then(|member| member.get("label").str()).map_or_else(|| from_id(id), str::to_owned);
    let numbers = || uses.iter().filter_map(|node| node.num());
    let member = match (copied, list) {
        (Some(member), Some("currencies")) => {
            let is_taken = |id: &str| ruleset.currencies().by_id(id).exists();
            let id = id_from_label(member.get("id").str().unwrap_or(id), '_', "money", is_taken);
            Some(json!({ "id": id, "label": label, "units": member.get("units").to_value() }))
        }
        (Some(member), _) => Some(member.to_value()),
        (None, Some("stats")) => Some(stat_like(id, &label, uses)),
        (None, Some("slots")) => {
            Some(json!({ "id": id, "label": label, "count": numbers().fold(1.0, f64::max) as i64 }))
        }
        (None, _) => None,
    };
    let changes = match member.zip(list) {
        Some((member, list)) => vec![Change::Append(ruleset.address("items").child(list), member)],
        None => declare::declaration(ruleset.document, kind, id, &label).unwrap_or_default(),
    };
    Lacking { noun: kind.noun, label, changes }
}

/// A stat that takes the values that the pasted items give it.
fn stat_like(id: &str, label: &str, uses: &[Node<'_>]) -> Value {
    let is_value = |node: &&Node<'_>| node.address().last() == Some(&id.into());
    let values = || uses.iter().filter(is_value);
    let (numbers, words) = (values().filter_map(|node| node.num()), values().filter_map(|node| node.str()));
    let mut stat = json!({ "id": id, "label": label });
    let keys = if values().any(|node| node.bool().is_some()) {
        json!({ "type": "boolean" })
    } else if words.clone().next().is_none() {
        let (min, max) = (numbers.clone().fold(0.0, f64::min).floor(), numbers.clone().fold(100.0, f64::max).ceil());
        json!({ "type": "number", "min": min as i64, "max": max as i64, "integer": numbers.clone().all(|n| n.fract() == 0.0) })
    } else if words.clone().all(|word| Dice::parse(word).is_some()) {
        json!({ "type": "dice" })
    } else if words.clone().all(|word| word.len() <= 40 && !word.contains(' ')) {
        json!({ "type": "enum", "values": words.collect::<BTreeSet<_>>() })
    } else {
        json!({ "type": "text", "maxLength": 500 })
    };
    keys.as_object().into_iter().flatten().for_each(|(key, value)| stat[key] = value.clone());
    stat
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ruleset::{MARINARA, examples::EXAMPLES, fixture::STARTERS},
        shape::Editor,
    };

    /// Pastes and declares all that can be declared.
    fn paste(editor: &mut Editor, text: &str) -> Result<Paste, PasteError> {
        let ruleset = Ruleset::new(editor.document());
        let paste = paste_items(ruleset, &editor.report().names, ruleset.item_catalogs().next().unwrap(), text)?;
        let declarations = paste.lacking.iter().flat_map(|word| &word.changes);
        editor.apply("Paste", &paste.changes.iter().chain(declarations).cloned().collect::<Vec<_>>()).unwrap();
        Ok(paste)
    }

    fn copied(example: usize, references: &[&str]) -> String {
        let document = EXAMPLES[example].document();
        let ruleset = Ruleset::new(&document);
        copy_items(ruleset, &references.iter().map(|reference| ruleset.item(reference).unwrap()).collect::<Vec<_>>())
    }

    fn new_ruleset() -> Editor {
        Editor::new(STARTERS[0].document("Test"), &MARINARA)
    }

    #[test]
    fn copied_items_bring_their_words_into_another_ruleset() {
        let mut editor = new_ruleset();
        paste(&mut editor, &copied(1, &["goods/tiger-bone-ring", "goods/willow-dart"])).unwrap();
        let ruleset = Ruleset::new(editor.document());
        assert_eq!(ruleset.label(&crate::ruleset::schema::id_kinds::TAG, "dart"), "飞镖");
        assert_eq!(ruleset.at("items/binding/label").str(), Some("认主"));
        assert_eq!(ruleset.at("items/currencies").len(), 2);
        assert_eq!(editor.report().tally().errors, 0, "{:#?}", editor.report().problems());
    }

    #[test]
    fn a_copy_beside_its_original_gets_a_new_id_and_references_follow() {
        let mut editor = Editor::new(EXAMPLES[0].document(), &MARINARA);
        let pasted = paste(&mut editor, &copied(0, &["goods/bilge-cordial", "goods/samphire-cordial"])).unwrap();
        assert_eq!(pasted.labels, ["Bilge cordial 2", "Samphire cordial 2"]);
        assert!(pasted.lacking.is_empty());
        let fake = editor.document().node(&pasted.address);
        assert_eq!(fake.at("item/passesFor").str(), Some("goods/samphire-cordial-2"));
    }

    #[test]
    fn an_entry_is_found_however_it_was_quoted() {
        let entry = r#"{ "id": "oar", "label": "Oar, }", "item": { "category": "supply", }, }"#;
        let texts = [
            format!("{entry},"),
            format!("Like [this] one:\n```json\n{entry}\n```\nEnjoy {{name}}."),
            format!("\"entries\": [\u{a0}{entry},\n]"),
            format!("{{ \"catalogs\": [{{ \"entries\": [{entry}] }}] }}"),
        ];
        for text in texts {
            assert_eq!(paste(&mut new_ruleset(), &text).unwrap().labels, ["Oar, }"], "{text}");
        }
        assert_eq!(paste(&mut new_ruleset(), r#""item": {"category": "supply"}"#).unwrap().labels, ["Pasted item"]);
        assert_eq!(paste(&mut new_ruleset(), "hello").unwrap_err(), PasteError::NoItems);
        let broken = r#"{ "id": "oar" "item": { "category": "supply" } }"#;
        assert!(matches!(paste(&mut new_ruleset(), broken), Err(PasteError::Syntax(_))));
    }

    #[test]
    fn stats_and_slots_without_a_declaration_are_made_from_their_values() {
        let mut editor = new_ruleset();
        let text = r#"{ "label": "Hat", "item": { "category": "hat", "tags": ["tall"], "slots": { "head": 2 },
            "stats": { "bulk": 0.5, "harm": "1d4", "fit": "snug", "odd": true }, "cost": { "amount": 1, "unit": "gp" } } }"#;
        paste(&mut editor, text).unwrap();
        let stats = Ruleset::new(editor.document()).at("items/stats").items().skip(1);
        let types: Vec<_> = stats.filter_map(|stat| stat.get("type").str()).collect();
        assert_eq!(types, ["number", "dice", "enum", "boolean"]);
        assert_eq!(editor.report().tally().errors, 0, "{:#?}", editor.report().problems());
    }
}
