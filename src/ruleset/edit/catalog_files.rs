//! Moving a catalog's entries between the ruleset and a file of their own, spelt as they are.

use serde_json::Value;

use crate::{
    document::{Address, Change, Document},
    ruleset::model::{
        Catalog, Ruleset, SYNTAX,
        files::{Member, catalog_file},
    },
    text::words::quoted,
};

/// The changes that move an inline catalog to `catalogs/<id>.json`, or why there are none.
pub fn move_to_file(document: &Document, catalog: Catalog<'_>) -> Result<Vec<Change>, String> {
    let (file, main) = (catalog_file(catalog.id), document.main());
    if !catalog.is_inline() || catalog.header.has("asset") {
        return Err("Only a catalog that has all its entries inline can move to a file".to_owned());
    } else if Member::of(&file).is_none() {
        return Err(format!("{} is not a valid catalog id", quoted(catalog.id)));
    }
    let (opening, newline) = (main.slice(main.root().range().start..main.root().range().start + 40), main.newline());
    let indent = opening.lines().nth(1).map(|line| &line[..line.len() - line.trim_start().len()]);
    let (lead, space, end) =
        indent.map_or((String::new(), "", ""), |indent| (format!("{newline}{indent}"), " ", newline));
    let text = format!("{{{lead}\"schemaVersion\":{space}1,{lead}\"catalog\":{space}\"{}\"{end}}}{end}", catalog.id);
    let entries = catalog.entries.address();
    Ok(vec![
        Change::set(catalog.header.address().child("asset"), &*file),
        Change::Create { file: file.as_str().into(), text, syntax: SYNTAX },
        Change::Copy { from: entries.clone(), to: Address::new(&file, "entries") },
        Change::Remove(entries),
    ])
}

/// The changes that bring a catalog's file into the ruleset, or why there are none.
pub fn move_inline(catalog: Catalog<'_>) -> Result<Vec<Change>, String> {
    let (header, file) = (catalog.header, catalog.entries.text());
    if header.has("entries") || !catalog.entries.is_list() {
        return Err("This catalog has no file with entries to bring in".to_owned());
    }
    let is_known = |key: &str| matches!(key, "schemaVersion" | "catalog" | "entries" | "$schema");
    if let Some((key, _)) = file.root().members().find(|(key, _)| !is_known(key)) {
        return Err(format!("{} has the unknown key {}, which would be lost", file.name(), quoted(key)));
    }
    let mut changes = vec![
        Change::Copy { from: catalog.entries.address(), to: header.address().child("entries") },
        Change::Remove(header.address().child("asset")),
        Change::Delete(file.name().clone()),
    ];
    // The file's own comment often holds its licence.
    if let Some(comment) = file.root().get("$comment").present() {
        let both = match (header.get("$comment").present(), comment.to_value()) {
            (None, comment) => comment,
            (Some(own), Value::String(comment)) if own.str().is_some() => {
                format!("{}\n{comment}", own.str().unwrap_or_default()).into()
            }
            (Some(own), comment) => Value::Array(vec![own.to_value(), comment]),
        };
        changes.push(Change::Set(header.address().child("$comment"), both));
    }
    Ok(changes)
}

/// The change that makes a ruleset name one of its catalog files again, with the header that `other` has for it.
pub fn restore_header(document: &Document, file: &str, other: &Document) -> Option<Change> {
    let names_file = |catalog: &Catalog<'_>| catalog.header.get("asset").str() == Some(file);
    let ruleset = Ruleset::new(document);
    if document.text(file).is_none() || document.main().is_broken() || ruleset.catalogs().any(|it| names_file(&it)) {
        return None;
    }
    let catalog = Ruleset::new(other).catalogs().find(names_file)?;
    Some(match ruleset.catalog(catalog.id) {
        Some(successor) => Change::Set(successor.header.address(), catalog.header.to_value()),
        None => Change::Append(ruleset.address("catalogs"), catalog.header.to_value()),
    })
}
