//! Catalogs as sections, and adding one.

use serde_json::json;

use crate::{
    document::Change,
    ruleset::{
        edit::declare,
        model::{Holds, Ruleset},
        schema::{id_kinds, paths},
    },
    text::words,
    ui::{
        editor::{
            cx::Cx,
            members::show_last,
            tab::{Content, Header, Section},
        },
        ruleset::new_item,
    },
};

/// A section for each catalog that holds such things.
pub fn sections(ruleset: Ruleset<'_>, holds: Holds, noun: &'static str, about: &'static str) -> Vec<Section> {
    let member_key = if holds == Holds::Items { "item" } else { "creature" };
    let mut sections = Vec::new();
    for catalog in ruleset.catalogs().filter(|catalog| catalog.holds == holds) {
        let address = catalog.header.address();
        let file = catalog.header.get("asset").str().and_then(|asset| ruleset.document.text(asset));
        let entries = match file {
            Some(file) if !catalog.header.has("entries") => file.address("entries"),
            _ => address.child("entries"),
        };
        let header = Header { address, noun: "catalog", hidden: &["entries", "asset", "holds"], member_key };
        sections.push(Section {
            header: Some(header),
            add_dialog: Some(new_item::open_for),
            ..Section::new(catalog.label(), entries, Content::Things(noun), about)
        });
    }
    sections
}

pub fn add(cx: &mut Cx<'_>, holds: Holds) {
    let (ruleset, holds) = (cx.ruleset(), if holds == Holds::Items { "items" } else { "creatures" });
    let id = words::id_from_label("New catalog", '_', "", |id| cx.report.names.find(&id_kinds::CATALOG, id).is_some());
    let mut changes = Vec::new();
    if holds == "items" && !ruleset.root.has("items") {
        changes.extend(declare::declaration(cx.document, &id_kinds::CATEGORY, "gear", "Gear").unwrap_or_default());
    }
    changes.push(Change::Append(
        ruleset.address(paths::CATALOGS),
        json!({ "id": id, "label": "New catalog", "holds": holds, "entries": [] }),
    ));
    cx.edit("Add catalog", changes);
    show_last(cx, ruleset.address(paths::CATALOGS));
}
