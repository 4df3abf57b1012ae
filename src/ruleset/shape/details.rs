//! What the table cannot say in a line: the narrower kinds of name, and a few checks across the members of a list.

use super::{
    codes::{STEPS_ORDER, TRACK_TWICE, UNKNOWN_CATALOG},
    common::FEATURES,
};
use crate::{
    document::Node,
    ruleset::{Ruleset, kinds::*, roles},
    shape::{Declared, Kind, Names, Number, Problems, Role, Safety, Shape, Type, build, words::quoted},
};

/// All that a ruleset declares outside its catalogs' entries.
pub fn names(ruleset: Ruleset<'_>) -> Names {
    let mut names = Names::default();
    names.collect(super::ruleset(), ruleset.root, &|shape| !shape.is(roles::ENTRIES) && !shape.is(roles::REF));
    let mut narrow = |kind: &Kind, id: Node<'_>| {
        if let Some(declared) = id.str().and_then(|id| names.find(kind.owner(), id)).cloned() {
            names.add(kind, declared);
        }
    };
    let by_type: [(&str, &[(&str, &Kind)]); 2] = [
        ("items/stats", &[("number", &NUMBER_STAT), ("dice", &DICE_STAT), ("text", &TEXT_STAT), ("enum", &ENUM_STAT)]),
        ("sheet/fields", &[("number", &NUMBER_FIELD), ("text", &TEXT_FIELD), ("enum", &ENUM_FIELD)]),
    ];
    for (path, types) in by_type {
        for thing in ruleset.at(path).items() {
            let own = types.iter().filter(|(name, _)| thing.get("type").str() == Some(name));
            own.for_each(|(_, kind)| narrow(kind, thing.get("id")));
        }
    }
    let plain_tracks = ruleset.at("sheet/live/tracks").items().filter(|track| !track.has("kinds"));
    plain_tracks.for_each(|track| narrow(&PLAIN_TRACK, track.get("id")));
    ruleset.at("combat/levels").items().for_each(|level| narrow(&LEVEL_TRACK, level.get("track")));
    ruleset.at("combat/conditions").items().for_each(|entry| narrow(&FIGHT_CONDITION, entry.get("condition")));

    if !ruleset.at("combat/damageTypes").is_list() {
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
                let whole = stat.get("integer").bool() != Some(false);
                Type::Number(Number { min, max, whole, above_min: false, not_zero: false }).into()
            }
            "enum" => {
                let label = |value| stat.get("valueLabels").get(value).str().unwrap_or(value);
                build::labelled(&stat.get("values").strs().map(|value| (value, label(value))).collect::<Vec<_>>())
            }
            "boolean" => build::boolean(),
            _ => build::string(0, limit("maxLength", 40.0) as usize),
        };
        let label = stat.get("label").str().unwrap_or(id).to_owned();
        Some((Declared { id: id.to_owned(), label, address: stat.get("id").address() }, shape))
    };
    ruleset.at("items/stats").items().filter_map(described).collect()
}

/// The shape's own checks on a value with a role.
pub fn check_role(role: Role, node: Node<'_>, names: &Names, problems: &mut Problems) {
    match role {
        roles::STEPS => {
            let thresholds = || node.items().filter_map(|step| Some((step.nth(0), step.nth(0).num()?)));
            let fall = thresholds().zip(thresholds().skip(1)).find(|((_, before), (_, own))| own <= before);
            if let Some(((_, before), (threshold, own))) = fall {
                problems.add(&STEPS_ORDER, threshold, format!("Thresholds must rise, but {own} comes after {before}"));
            }
        }
        roles::TRACK_MOVES => {
            let mut moved = rustc_hash::FxHashSet::default();
            for step in node.items() {
                if let Some(track) = step.get("track").str().filter(|track| !moved.insert(*track)) {
                    let message = format!("The track {} is moved twice", quoted(track));
                    problems.add(&TRACK_TWICE, step, message).fix_by_removing(Safety::Guess);
                }
            }
        }
        roles::IN_CATALOG => {
            let catalog = node.str().and_then(|text| text.split_once('/')).map(|(catalog, _)| catalog);
            if let Some(catalog) = catalog.filter(|catalog| !names.accepts(&CATALOG, catalog)) {
                problems.add(&UNKNOWN_CATALOG, node, format!("There is no catalog {}", quoted(catalog)));
            }
        }
        _ => {}
    }
}
