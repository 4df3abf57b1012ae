//! Moving items to another catalog.

use rustc_hash::FxHashSet;

use super::{Renaming, Thing, rename, require_readable, rule_at, search, search::Form};
use crate::{
    document::{Change, Document, Node},
    ruleset::model::{Catalog, Ruleset, SCHEMA},
    shape::{Draft, Refusal},
    text::words::{counted, quoted},
};

/// Moves entries to the end of a catalog, each with the id that it is to have there. They keep their spelling.
pub fn move_items(document: &Document, items: &[(Thing, String)], to: &str) -> Result<Renaming, Refusal> {
    require_readable(document)?;
    let ruleset = Ruleset::new(document);
    let target = ruleset.catalog(to).ok_or_else(|| Refusal(format!("There is no catalog {}", quoted(to))))?;
    let mut items: Vec<_> = items.iter().filter(|(item, _)| item.owner.as_deref() != Some(to)).collect();
    items.sort_by(|a, b| a.0.address.cmp(&b.0.address));
    items.dedup_by(|a, b| a.0.address == b.0.address);
    let mut changes = Vec::new();
    let list = match target.entries.present() {
        Some(list) => list.address(),
        None if target.header.has("asset") => return Err(Refusal(format!("The file of {} is missing", quoted(to)))),
        None => {
            changes.push(Change::set(target.header.address().child("entries"), serde_json::json!([])));
            target.header.address().child("entries")
        }
    };
    let start = target.entries.len();
    let draft = Draft::new(document, &SCHEMA);
    if draft.room(&list) < items.len() {
        let room = counted(draft.room(&list), "more entry");
        return Err(Refusal(format!("{} has room for {room}", quoted(target.label()))));
    }

    let mut taken: FxHashSet<&str> = target.entries.items().filter_map(|entry| entry.get("id").str()).collect();
    let mut filters: Vec<Node<'_>> = target.header.get("filters").items().collect();
    let own_filters = filters.len();
    for (item, id) in &items {
        let source = item.owner.as_deref().and_then(|id| ruleset.catalog(id));
        let Some(source) = source.filter(|source| source.holds == target.holds) else {
            return Err(Refusal(format!("{} holds another sort of entry", quoted(target.label()))));
        };
        rule_at(document, &item.address)
            .filter(|_| *id != item.id)
            .map_or(Ok(()), |rule| rename::require_valid(rule, id))?;
        if !taken.insert(id) {
            return Err(Refusal(format!("{} already has an entry with the id {}", quoted(target.label()), quoted(id))));
        }
        bring_filters(document.node(&item.declaration()), source, &mut filters)?;
    }

    let things: Vec<Thing> = items.iter().map(|(item, _)| item.clone()).collect();
    let mut found = search(document, &things);
    // Entries that name each other by id alone can do so only within one catalog.
    let moving: FxHashSet<_> = things.iter().map(Thing::declaration).collect();
    let stays = |at| !ruleset.entry_at(at).is_some_and(|(_, entry)| moving.contains(&entry.address()));
    if let Some(link) = found.uses.iter().find(|link| link.form == Form::Sibling && stays(&link.address)) {
        return Err(Refusal(format!("The {} has variants, which must move with it", things[link.thing].described())));
    }
    if let Some(link) = found.uses.iter().find(|link| link.form == Form::IdAlone) {
        let item = things[link.thing].described();
        return Err(Refusal(format!("The {item} is named by its id alone at {}, so it must stay", link.address)));
    }
    found.look_alikes.clear();
    let spellings: Vec<_> = items.iter().map(|(item, id)| (item.name(), format!("{to}/{id}"))).collect();
    changes.extend(rename::rewrite(document, &found.uses, &spellings)?);
    let declared = target.header.address().child("filters");
    draft.require_room(&declared, filters.len() - own_filters)?;
    changes.extend(filters[own_filters..].iter().map(|filter| Change::Append(declared.clone(), filter.to_value())));
    for (index, (item, id)) in items.iter().enumerate() {
        changes.push(Change::set(item.address.clone(), id.as_str()));
        changes.push(Change::Copy { from: item.declaration(), to: list.child(start + index) });
    }
    changes.extend(things.iter().rev().map(|item| Change::Remove(item.declaration())));
    Ok(Renaming { changes, uses: found.uses.len(), look_alikes: found.look_alikes })
}

/// Adds the filters that an entry has values for to those of the catalog that it moves to.
fn bring_filters<'a>(entry: Node<'a>, source: Catalog<'a>, filters: &mut Vec<Node<'a>>) -> Result<(), Refusal> {
    for (id, _) in entry.get("filters").members() {
        let Some(own) = source.header.get("filters").by_id(id).present() else { continue };
        match filters.iter().find(|filter| filter.get("id").str() == Some(id)) {
            Some(other) if other.get("type").str() == own.get("type").str() => {}
            Some(_) => return Err(Refusal(format!("The filter {} has another type in that catalog", quoted(id)))),
            None => filters.push(own),
        }
    }
    Ok(())
}
