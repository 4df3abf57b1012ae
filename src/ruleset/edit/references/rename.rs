//! Giving a thing another id, everywhere at once.

use super::{Found, Thing, Use, require_readable, rule_at, search, search::Form};
use crate::{
    document::{Address, Change, Document},
    ruleset::{
        model::{Ruleset, files},
        schema::{id_kinds::*, paths},
    },
    shape::{Kind, Refusal, TextRule, uses::each_mention},
    text::words::quoted,
};

#[derive(Debug, Default)]
pub struct Renaming {
    /// To be applied as one batch.
    pub changes: Vec<Change>,
    /// How many uses they rewrite.
    pub uses: usize,
    /// Text that is spelt like the old id and was left, because the meaning of its place is not known.
    pub look_alikes: Vec<Address>,
}

/// `new` is the thing's own id, without its owner's.
pub fn rename(document: &Document, thing: &Thing, new: &str) -> Result<Renaming, Refusal> {
    if new == thing.id {
        return Ok(Renaming::default());
    }
    require_readable(document)?;
    require_meaning_kept(document, thing, new)?;
    let is_alone = !thing.has_twin(document);
    let mut things = vec![thing.clone()];
    things.extend(is_alone.then(|| stand_ins(document, thing)).into_iter().flatten());
    let mut changes = Vec::new();
    for thing in &things {
        if thing.address != things[0].address && is_undeclared(document, thing) {
            continue;
        }
        require_free(document, thing, new)?;
        changes.push(Change::set(thing.address.clone(), new));
    }
    let Found { uses, look_alikes } = if is_alone { search(document, &things) } else { Found::default() };
    let spellings = |thing: &Thing| (thing.spelling(), Thing { id: new.to_owned(), ..thing.clone() }.spelling());
    changes.extend(rewrite(document, &uses, &things.iter().map(spellings).collect::<Vec<_>>())?);
    if *thing.kind == CATALOG {
        changes.extend(rename_file(document, thing, new)?);
    }
    Ok(Renaming { changes, uses: uses.len(), look_alikes })
}

/// A text stat's values are declared nowhere. Such a stand-in has the address of the stat.
fn is_undeclared(document: &Document, thing: &Thing) -> bool {
    document.node(&thing.address).is_object()
}

/// Rewrites uses, given the old and the new spelling of each thing that was searched for.
pub(super) fn rewrite(
    document: &Document,
    uses: &[Use],
    spellings: &[(String, String)],
) -> Result<Vec<Change>, Refusal> {
    // Backwards, so that a key changes after all that is under it.
    let rewritten = uses.iter().rev().map(|found| {
        let (old, new) = &spellings[found.thing];
        let change = found.rewritten(document, old, new);
        match &change {
            Change::RenameKey(address, _) if address.parent().is_some_and(|map| document.node(&map).has(new)) => {
                Err(Refusal(format!("{address} already has {} beside it", quoted(new))))
            }
            // An id can be valid and yet make too long a reference.
            Change::Set(address, text) if found.form == Form::Prefix || new.contains('/') => {
                let text = text.as_str().unwrap_or_default();
                match (text.len() > 81)
                    .then(|| rule_at(document, address))
                    .flatten()
                    .filter(|rule| text.len() > rule.max)
                {
                    Some(rule) => {
                        Err(Refusal(format!("A reference to it would be longer than {} characters", rule.max)))
                    }
                    None => Ok(change),
                }
            }
            _ => Ok(change),
        }
    });
    rewritten.collect()
}

pub(super) fn require_valid(rule: &TextRule, id: &str) -> Result<(), Refusal> {
    let fault = rule.pattern.and_then(|pattern| (pattern.fault)(id));
    match fault {
        _ if rule.allows(id) => Ok(()),
        Some(fault) if !id.is_empty() => Err(Refusal(fault)),
        _ => Err(Refusal(format!("It must be {} to {} characters long", rule.min, rule.max))),
    }
}

fn require_free(document: &Document, thing: &Thing, new: &str) -> Result<(), Refusal> {
    rule_at(document, &thing.address).map_or(Ok(()), |rule| require_valid(rule, new))?;
    // Where a condition or a kind of condition may be named, one id for both could mean either.
    let pair = RIVALS.into_iter().chain([[&CONDITION, &CONDITION_KIND]]).find(|pair| pair.contains(&thing.kind));
    let rivals = pair.map_or(vec![thing.kind], Vec::from);
    let mut holders = rivals.into_iter().filter_map(|kind| Thing::find(document, kind, &thing.name_for(new)));
    match holders.find(|holder| holder.address != thing.address) {
        Some(holder) => Err(Refusal(format!("There is already the {}", holder.described()))),
        None => Ok(()),
    }
}

/// A value that an attack reads as an ability, a skill or a damage type must go on naming one.
fn require_meaning_kept(document: &Document, value: &Thing, new: &str) -> Result<(), Refusal> {
    let kinds = [&ABILITY, &SKILL, &DAMAGE_TYPE].into_iter().filter(|_| *value.kind == STAT_VALUE);
    let lost = kinds.filter(|kind| Thing::find(document, kind, new).is_none());
    let mut meant = lost.filter_map(|kind| Thing::find(document, kind, &value.id));
    match meant.find(|meant| stand_ins(document, meant).contains(value)) {
        Some(meant) => Err(Refusal(format!("It stands for the {}. Rename that, and it follows", meant.described()))),
        None => Ok(()),
    }
}

/// The values of stats and fields that stand for this thing, as those of a stat that an attack reads its ability from.
fn stand_ins(document: &Document, thing: &Thing) -> Vec<Thing> {
    let readings: &[(&'static Kind, &'static Kind, &str, &[&str])] = match thing.kind {
        kind if *kind == ABILITY => &[
            (&STAT, &STAT_VALUE, paths::STATS, &["abilities", "stat"]),
            (&FIELD, &FIELD_VALUE, paths::FIELDS, &["abilityModFromField"]),
            (&FIELD, &FIELD_VALUE, paths::FIELDS, &["weapon", "abilityFrom"]),
        ],
        kind if *kind == SKILL => &[(&STAT, &STAT_VALUE, paths::STATS, &["skill", "stat"])],
        kind if *kind == DAMAGE_TYPE => &[(&STAT, &STAT_VALUE, paths::STATS, &["type", "stat"])],
        _ => &[],
    };
    let mut stand_ins = Vec::new();
    for &(kind, value_kind, list, ending) in readings {
        let ending: Vec<_> = ending.iter().map(|key| (*key).into()).collect();
        for owner in Ruleset::new(document).at(list).items() {
            let is_free_text = *thing.kind == DAMAGE_TYPE && owner.get("type").str() == Some("text");
            let mut values = owner.get("values").items();
            let value = values.find(|value| value.str().is_some_and(|value| thing.kind.same_name(value, &thing.id)));
            let Some((value, id)) = value.or(is_free_text.then_some(owner)).zip(owner.get("id").str()) else {
                continue;
            };
            if stand_ins.iter().any(|known: &Thing| known.address == value.address()) {
                continue;
            }
            let read = Thing { kind, owner: None, id: id.to_owned(), address: owner.get("id").address() };
            if search(document, &[read]).uses.iter().any(|found| found.address.steps().ends_with(&ending)) {
                let own = value.str().unwrap_or(&thing.id).to_owned();
                stand_ins.push(Thing {
                    kind: value_kind,
                    owner: Some(id.to_owned()),
                    id: own,
                    address: value.address(),
                });
            }
        }
    }
    stand_ins
}

/// A catalog's file is named after it, and a package lists that name.
fn rename_file(document: &Document, catalog: &Thing, new: &str) -> Result<Vec<Change>, Refusal> {
    let (from, to) = (files::catalog_file(&catalog.id), files::catalog_file(new));
    let asset = catalog.declaration().child("asset");
    if document.node(&asset).str() != Some(&from) {
        return Ok(Vec::new());
    }
    if document.text(&to).is_some() {
        return Err(Refusal(format!("There is already a file {to}")));
    }
    let mut changes = vec![Change::set(asset, to.as_str())];
    let listings = [files::MANIFEST, files::ENVELOPE].into_iter().filter_map(|name| document.text(name));
    for listing in listings.filter(|listing| !listing.is_broken()) {
        each_mention(listing.root(), &mut |mention| {
            changes.extend((mention.text == from).then(|| match mention.is_key {
                true => Change::RenameKey(mention.address(), to.clone()),
                false => Change::set(mention.address(), to.as_str()),
            }));
        });
    }
    changes.extend(document.text(&from).map(|file| Change::Rename { from: file.name().clone(), to: to.into() }));
    Ok(changes)
}
