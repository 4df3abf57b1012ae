//! A catalog's header, and the keys that every kind of entry shares.

use serde_json::json;

use super::{
    RuleCx, files, ids,
    lookup::{find, later_repeats},
};
use crate::{
    document::{Change, Node, ValueType},
    ruleset::model::{Catalog, Holds, Ruleset, files::catalog_file},
    shape::{Problems, Safety, codes::declare_codes},
    text::words::{listed, nearest, quoted, shown},
};

declare_codes! {
    Error CATALOG_NEEDS_ITEMS_BLOCK "catalog-needs-items-block" "A catalog of items needs the ruleset's `items` block, which declares at least their categories. Its entries are checked once the block is there.";
    Error CATALOG_SOURCE "catalog-source" "A catalog has either its own `entries` or an `asset` file. One that borrows with `from` may add `entries`, and has no file.";
    Error CATALOG_FEEDS "catalog-feeds" "Only a catalog of rows feeds the lists of a sheet. Items and creatures do not.";
    Error CATALOG_NEEDS_FEEDS "catalog-needs-feeds" "A catalog of rows says which lists of the sheet it fills, unless every entry in it only grants things. A catalog holds rows unless its `holds` says otherwise.";
    Error CATALOG_ASSET_PATH "catalog-asset-path" "A catalog's file is always `catalogs/<its id>.json`.";
    Error ENTRY_ONE_KIND "entry-one-kind" "An entry is one thing: an item, a creature or rows for a sheet.";
    Error ENTRY_WRONG_CATALOG "entry-wrong-catalog" "Items go in a catalog that says `\"holds\": \"items\"`, and nothing else does.";
    Error ENTRY_ITEM_EXTRA "entry-item-extra" "An item has no `mechanics` or `grants`. What it does goes under its `use`, `attack`, `worn` or `carried`.";
    Error ENTRY_ALIASES "entry-aliases" "Only an item can have other names.";
    Error ENTRY_FILTER_UNKNOWN "entry-filter-unknown" "An entry can set only the filters that its catalog declares. They are separate from categories, rarities and tags.";
    Error ENTRY_FILTER_TYPE "entry-filter-type" "A `number` filter takes a number, a `text` filter text, and a `tags` filter a list of words.";
    Error ENTRY_VARIANTS_SHAPE "entry-variants-shape" "An entry either lists its variants, each once, or is a variant of another. It is never its own.";
    Error ENTRY_EXCLUSIVE_DEFAULT "entry-exclusive-default" "One entry of an `exclusive` group may be its default, and only one.";
    Error CREATURE_NEEDS_COMBAT "creature-needs-combat" "Creatures exist for fights, so their catalog needs the ruleset's `combat` block. They are checked once it is there.";
    Error CREATURE_WRONG_CATALOG "creature-wrong-catalog" "Creatures go in a catalog that says `\"holds\": \"creatures\"`, and nothing else does.";
    Error CREATURE_ENTRY_EXTRA "creature-entry-extra" "A creature has no `mechanics` or `grants`. What it does goes in its actions.";
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    for catalog in ruleset.catalogs().filter(|catalog| catalog.header.is_object()) {
        let header = catalog.header;
        if lacks_block(ruleset, catalog) && catalog.holds == Holds::Items {
            let message = "A catalog of items needs an \"items\" block in the ruleset";
            problems.add(&CATALOG_NEEDS_ITEMS_BLOCK, header.get("holds"), message);
        } else if lacks_block(ruleset, catalog) {
            let message = "A catalog of creatures needs a \"combat\" block in the ruleset";
            problems.add(&CREATURE_NEEDS_COMBAT, header.get("holds"), message);
        }
        if let Some(feeds) = header.get("feeds").present().filter(|_| catalog.holds != Holds::Rows) {
            problems.add(&CATALOG_FEEDS, feeds, "Only a catalog of rows feeds a list").fix_by_removing(Safety::Guess);
        }
        ids::unique(header.get("filters"), &ids::DUPLICATE_ID, problems);
        source(ruleset, catalog, problems);
    }
}

/// Checks that each inline catalog of rows feeds a list. This reads its entries, but only where `feeds` is lacking.
pub fn needs_feeds(ruleset: Ruleset<'_>, problems: &mut Problems) {
    for Catalog { header, entries, id, .. } in ruleset.catalogs() {
        let holds_rows = !header.has("holds") || header.get("holds").str() == Some("rows");
        if !holds_rows || !header.has("entries") || header.has("feeds") {
            continue;
        }
        if entries.is_empty() || !entries.items().all(|entry| entry.has("grants") && !entry.has("rows")) {
            let message = format!("{} holds rows for the sheet, and does not say which lists it feeds", quoted(id));
            let problem = problems.add_under(&CATALOG_NEEDS_FEEDS, header, "feeds", message);
            let mut lists: Vec<&str> = find(entries, "*/rows/*/list").into_iter().filter_map(Node::str).collect();
            lists.sort_unstable();
            lists.dedup();
            if (1..=8).contains(&lists.len()) && lists.iter().all(|id| ruleset.sheet_lists().by_id(id).exists()) {
                problem.fix_by_setting(Safety::Guess, lists);
            }
        }
    }
}

/// Whether the part of the ruleset that a catalog's entries lean on is absent, so that all of them would fail.
pub fn lacks_block(ruleset: Ruleset<'_>, catalog: Catalog<'_>) -> bool {
    match catalog.holds {
        Holds::Items => !ruleset.root.has("items"),
        Holds::Creatures => !ruleset.root.has("combat"),
        Holds::Rows => false,
    }
}

fn source(ruleset: Ruleset<'_>, catalog: Catalog<'_>, problems: &mut Problems) {
    let (header, asset) = (catalog.header, catalog.header.get("asset"));
    let path = catalog_file(catalog.id);
    if asset.exists() && (header.has("from") || header.has("entries")) {
        let other = if header.has("from") { "borrows another" } else { "has its entries here" };
        let problem =
            problems.add(&CATALOG_SOURCE, header, format!("This catalog {other}, so it cannot have a file too"));
        problem.fix(Safety::Guess, "Stop naming the file", [Change::Remove(asset.address())]);
    } else if !asset.exists() && !header.has("from") && !header.has("entries") {
        let problem =
            problems.add(&CATALOG_SOURCE, header, "This catalog needs either \"entries\" or an \"asset\" file");
        problem.fix(Safety::Guess, "Start an empty list", [Change::Set(header.address().child("entries"), json!([]))]);
    } else if asset.str() == Some(&path) {
        files::catalog_file(catalog, &path, ruleset.document.text(&path), problems);
    } else if let Some(written) = asset.str().filter(|_| !catalog.id.is_empty()) {
        let problem = problems.add(&CATALOG_ASSET_PATH, asset, format!("This catalog's file must be {path}"));
        let file = ruleset.document.texts().skip(1).find(|text| &**text.name() == written);
        if let Some(file) = file.filter(|_| ruleset.document.text(&path).is_none()) {
            let own_id = Change::set(file.address("catalog"), catalog.id);
            let rename = Change::Rename { from: written.into(), to: (*path).into() };
            problem.fix(Safety::Guess, "Rename the file", [own_id, rename, Change::set(asset.address(), path)]);
        }
    }
}

/// Checks that an entry is of its catalog's kind. When it is not, nothing more should be said about it.
pub fn belongs(catalog: Catalog<'_>, entry: Node<'_>, problems: &mut Problems) -> bool {
    let kinds: Vec<&str> = ["rows", "creature", "item"].into_iter().filter(|key| entry.has(key)).collect();
    if let (Holds::Items, ["item"]) | (Holds::Creatures, ["creature"]) | (Holds::Rows, ["rows"]) =
        (catalog.holds, &kinds[..])
    {
        return true;
    }
    let name = quoted(catalog.id);
    let (code, key, message) = match (catalog.holds, &kinds[..]) {
        (Holds::Rows, []) if entry.has("grants") => return true,
        (_, [_, _, ..]) => {
            let message =
                format!("This has {}, and may have only one", listed(kinds.iter().map(|key| quoted(key)), "and"));
            (&ENTRY_ONE_KIND, "", message)
        }
        (holds, []) if !entry.has("grants") => {
            let wanted = match holds {
                Holds::Items => "an \"item\"",
                Holds::Creatures => "a \"creature\"",
                Holds::Rows => "\"rows\" or \"grants\"",
            };
            (&ENTRY_ONE_KIND, "", format!("This entry needs {wanted}"))
        }
        (_, ["item"]) => (&ENTRY_WRONG_CATALOG, "item", format!("This is an item, and {name} does not hold items")),
        (Holds::Items, found) => {
            let key = if found == ["creature"] { "creature" } else { "item" };
            (&ENTRY_WRONG_CATALOG, key, format!("{name} holds items, and this entry is not one"))
        }
        (Holds::Rows, _) => {
            (&CREATURE_WRONG_CATALOG, "creature", format!("This is a creature, and {name} does not hold creatures"))
        }
        (Holds::Creatures, _) => {
            (&CREATURE_WRONG_CATALOG, "creature", format!("{name} holds creatures, and this entry is not one"))
        }
    };
    problems.add_under(code, entry, key, message);
    false
}

pub fn entry(catalog: Catalog<'_>, entry: Node<'_>, problems: &mut Problems) {
    for (key, node) in entry.members() {
        let (code, message) = match (key, catalog.holds) {
            ("mechanics" | "grants", Holds::Items) => (&ENTRY_ITEM_EXTRA, format!("An item may not have \"{key}\"")),
            ("mechanics" | "grants", Holds::Creatures) => {
                (&CREATURE_ENTRY_EXTRA, format!("A creature may not have \"{key}\""))
            }
            ("aliases", Holds::Rows | Holds::Creatures) => {
                (&ENTRY_ALIASES, "Only an item can have other names".to_owned())
            }
            ("exclusiveDefault", _) if !entry.has("exclusive") => {
                (&ENTRY_EXCLUSIVE_DEFAULT, "This entry is in no \"exclusive\" group to be the default of".to_owned())
            }
            _ => continue,
        };
        problems.add(code, node, message).fix_by_removing(Safety::Guess);
    }
    filters(catalog.header.get("filters"), entry.get("filters"), problems);
    if let Some(message) = variants_fault(entry) {
        problems.add_under(&ENTRY_VARIANTS_SHAPE, entry, "variants", message);
    }
}

fn filters(declared: Node<'_>, values: Node<'_>, problems: &mut Problems) {
    for (id, value) in values.members() {
        let Some(filter) = declared.by_id(id).present() else {
            let problem =
                problems.add(&ENTRY_FILTER_UNKNOWN, value, format!("This catalog has no filter {}", quoted(id)));
            if let Some(near) = nearest(id, ids::ids(declared).map(|(_, id)| id).filter(|id| !values.has(id))) {
                problem.fix(
                    Safety::Guess,
                    format!("Use {}", quoted(near)),
                    [Change::RenameKey(value.address(), near.into())],
                );
            }
            problem.fix_by_removing(Safety::Guess);
            continue;
        };
        let wanted = match filter.get("type").str() {
            Some("number") => ValueType::Number,
            Some("text") => ValueType::Text,
            Some("tags") => ValueType::List,
            _ => continue,
        };
        if value.value_type() != Some(wanted) {
            let message = format!("The filter {} takes {}, not {}", quoted(id), wanted.noun(), shown(value));
            let problem = problems.add(&ENTRY_FILTER_TYPE, value, message);
            if let (ValueType::List, Some(word)) = (wanted, value.str()) {
                let is_one_tag = !word.trim().is_empty() && !word.contains([',', ';', '，', '、']);
                problem.fix_by_setting(Safety::safe_if(is_one_tag), json!([word]));
            }
        }
    }
}

pub fn variants_fault(entry: Node<'_>) -> Option<String> {
    let (variants, parent) = (entry.get("variants"), entry.get("variantOf"));
    if !variants.exists() && !parent.exists() {
        None
    } else if variants.exists() && parent.exists() {
        Some("An entry cannot both have variants and be one".to_owned())
    } else if variants.strs().chain(parent.str()).any(|id| entry.get("id").str() == Some(id)) {
        Some("An entry cannot be a variant of itself".to_owned())
    } else {
        later_repeats(variants, |id| id).first().map(|repeat| format!("{} is listed more than once", shown(*repeat)))
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "catalog-needs-items-block" at "catalogs/0/holds": { "items": null, "sheet/derived/1/of/2": null, "CR/loot": null } => { "catalogs/0": null };
    "creature-needs-combat" at "catalogs/1/holds": { "combat": null } => { "catalogs/1": null };
    "catalog-source" at "catalogs/0": { "catalogs/0/entries": null } => { "catalogs/0/from": {"ruleset": "other", "catalog": "goods"} };
    "catalog-source" at "catalogs/0": { "catalogs/0/asset": "catalogs/goods.json" } => { "catalogs/0/asset": null };
    "catalog-feeds" at "catalogs/0/feeds": { "base": "list", "catalogs/0/feeds": ["feats"] } => { "catalogs/0/feeds": null };
    "catalog-needs-feeds" at "catalogs/2/feeds": { "base": "list spell", "catalogs/2/feeds": null } => { "SP/rows": null, "G": {} };
    "catalog-asset-path" at "catalogs/2/asset": { "base": "file", "catalogs/2/id": "less" } => { "catalogs/2/id": "more" };
    "duplicate-id" at "catalogs/0/filters/1/id": { "catalogs/0/filters": ["<list>", 2, {"id": "f", "label": "F", "type": "text"}] } => { "catalogs/0/filters/1/id": "g" };
    "entry-one-kind" at "E": { "base": "list", "E/rows": [{"list": "feats", "values": {}}] } => { "E/rows": null };
    "entry-one-kind" at "E": { "I": null } => { "I/category": "armor" };
    "entry-wrong-catalog" at "catalogs/1/entries/1/item": { "catalogs/1/entries/-": {"id": "a", "label": "A", "item": {"category": "armor"}} } => { "catalogs/1/entries/1": null };
    "entry-wrong-catalog" at "I": { "base": "list", "I": null, "E/rows": [{"list": "feats", "values": {}}] } => { "E": null };
    "creature-wrong-catalog" at "CR" also ["catalog-needs-feeds"]: { "catalogs/1/holds": "rows" } => { "catalogs/1/holds": "creatures" };
    "entry-item-extra" at "E/mechanics": { "E/mechanics": {} } => { "E/mechanics": null };
    "creature-entry-extra" at "catalogs/1/entries/0/grants": { "catalogs/1/entries/0/grants": {} } => { "catalogs/1/entries/0/grants": null };
    "entry-aliases" at "catalogs/1/entries/0/aliases": { "catalogs/1/entries/0/aliases": ["Thief"] } => { "catalogs/1/entries/0/aliases": null, "E/aliases": ["Stuff"] };
    "entry-filter-unknown" at "E/filters/levle": { "catalogs/0/filters": [{"id": "level", "label": "L", "type": "number"}], "E/filters": {"levle": 1} } => { "E/filters": {"level": 1} };
    "entry-filter-type" at "E/filters/f": { "catalogs/0/filters": [{"id": "f", "label": "F", "type": "tags"}], "E/filters": {"f": "a"} } => { "catalogs/0/filters/0/type": "text" };
    "entry-variants-shape" at "E/variants": { "E/variantOf": "thing" } => { "E/variantOf": null };
    "entry-exclusive-default" at "E/exclusiveDefault": { "E/exclusiveDefault": true } => { "E/exclusive": "group" };
};
