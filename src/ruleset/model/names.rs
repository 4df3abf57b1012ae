//! The things that a ruleset declares, by kind.

use super::{Holds, Ruleset, is_wound_track, label_of, takes_whole_numbers};
use crate::{
    document::Node,
    ruleset::schema::{
        self, FEATURES,
        id_kinds::{self, *},
        paths, roles,
    },
    shape::{Declared, Kind, Names, Number, Shape, Type, build},
};

/// All that a ruleset declares outside its catalogs' entries.
pub fn names(ruleset: Ruleset<'_>) -> Names {
    let mut names = Names::default();
    names.collect(schema::ruleset(), ruleset.root, &|shape| !shape.is(roles::ENTRIES) && !shape.is(roles::REF));
    let mut narrow = |kind: &Kind, id: Node<'_>| {
        if let Some(declared) = id.str().and_then(|id| names.find(kind.owner(), id)).cloned() {
            names.add(kind, declared);
        }
    };
    let by_type: [(&str, &[(&str, &Kind)]); 2] = [
        (paths::STATS, &[("number", &NUMBER_STAT), ("dice", &DICE_STAT), ("text", &TEXT_STAT), ("enum", &ENUM_STAT)]),
        (paths::FIELDS, &[("number", &NUMBER_FIELD), ("text", &TEXT_FIELD), ("enum", &ENUM_FIELD)]),
    ];
    for (path, types) in by_type {
        for thing in ruleset.at(path).items() {
            let own = types.iter().filter(|(name, _)| thing.get("type").str() == Some(name));
            own.for_each(|(_, kind)| narrow(kind, thing.get("id")));
        }
    }
    for track in ruleset.tracks().items() {
        narrow(if is_wound_track(track) { &WOUND_TRACK } else { &PLAIN_TRACK }, track.get("id"));
    }
    ruleset.at("combat/levels").items().for_each(|level| narrow(&LEVEL_TRACK, level.get("track")));
    ruleset.at(paths::CONDITION_EFFECTS).items().for_each(|entry| narrow(&FIGHT_CONDITION, entry.get("condition")));

    if !ruleset.at(paths::DAMAGE_TYPES).is_list() {
        names.accept_any(&DAMAGE_TYPE);
    }
    // A test that needs creature types is then one problem, and not one for each word in it.
    if !ruleset.at("combat/creatureTypes").exists() {
        names.accept_any(&CREATURE_TYPE);
        names.accept_any(&CREATURE_TAG);
    }
    FEATURES.into_iter().filter(|path| ruleset.at(path).is_object()).for_each(|path| names.add_feature(path));
    names
}

/// Each stat, with the shape of the value that an item may give it.
pub fn stat_shapes(ruleset: Ruleset<'_>) -> Vec<(Declared, Shape)> {
    let described = |stat: Node<'_>| {
        let (id, limit) = (stat.get("id").str()?, |key, none| stat.get(key).num().unwrap_or(none));
        let shape = match stat.get("type").str()? {
            "number" => {
                let (min, max) = (limit("min", f64::NEG_INFINITY), limit("max", f64::INFINITY));
                let whole = takes_whole_numbers(stat);
                Type::Number(Number { min, max, whole, above_min: false, not_zero: false }).into()
            }
            "enum" => {
                let label = |value| stat.get("valueLabels").get(value).str().unwrap_or(value);
                build::labelled(&stat.get("values").strs().map(|value| (value, label(value))).collect::<Vec<_>>())
            }
            "boolean" => build::boolean(),
            _ => build::string(0, limit("maxLength", 40.0) as usize),
        };
        let label = label_of(stat).to_owned();
        Some((Declared { id: id.to_owned(), label, address: stat.get("id").address() }, shape))
    };
    ruleset.stats().items().filter_map(described).collect()
}

/// All things of a kind. Entries of catalogs are too many to keep in `names`, and are listed here.
pub fn choices(ruleset: Ruleset<'_>, names: &Names, kind: &Kind) -> Vec<Declared> {
    if !id_kinds::is_entry(kind) {
        return names.all(kind).to_vec();
    }
    let catalogs = ruleset.catalogs().filter(|catalog| can_hold(catalog.holds, kind));
    catalogs.flat_map(|catalog| catalog.entries.items().filter_map(|entry| declared(catalog.id, entry))).collect()
}

/// The one of [`choices`] that a name names.
pub fn find(ruleset: Ruleset<'_>, names: &Names, kind: &Kind, name: &str) -> Option<Declared> {
    if !id_kinds::is_entry(kind) {
        return names.find(kind, name).cloned();
    }
    let (catalog, entry) = name.split_once('/')?;
    let catalog = ruleset.catalog(catalog).filter(|catalog| can_hold(catalog.holds, kind))?;
    declared(catalog.id, catalog.entries.by_id(entry))
}

fn can_hold(holds: Holds, kind: &Kind) -> bool {
    match holds {
        Holds::Items => *kind != CREATURE,
        Holds::Creatures => *kind != ITEM,
        Holds::Rows => *kind == ENTRY,
    }
}

fn declared(catalog: &str, entry: Node<'_>) -> Option<Declared> {
    let id = entry.get("id").str()?;
    let label = label_of(entry).to_owned();
    Some(Declared { id: format!("{catalog}/{id}"), label, address: entry.get("id").address() })
}
