//! The values that layers take out of the sheet's choice fields.

use super::{
    RuleCx,
    lookup::{find, named, repeated, says},
    stats_and_fields::among,
};
use crate::{
    document::{Change, Node},
    ruleset::{
        model::{Ruleset, id_of},
        schema::codes::DANGLING_NAME,
    },
    shape::{Problems, Safety, codes::declare_codes},
    text::words::{quoted, shown},
};

declare_codes! {
    Error LAYER_FIELD_TWICE "layer-field-twice" "A layer says all that it does to a field in one place.";
    Error LAYER_VALUE_WATCHED "layer-value-watched" "A layer cannot remove a value that a rule for hiding compares its field with.";
    Error LAYER_REMOVES_ALL_VALUES "layer-removes-all-values" "A layer must leave a choice field at least one value.";
    Error LAYER_FIELD_DEFAULT "layer-field-default" "With a layer on, a field still starts at one of its values. A layer that removes the default names another.";
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    for layer in ruleset.layers().items() {
        for name in repeated(find(layer, "fields/*/id")) {
            problems.add(&LAYER_FIELD_TWICE, name, format!("This layer changes {} already", shown(name)));
        }
        for change in layer.get("fields").items() {
            let field = named(ruleset.fields(), change.get("id"));
            if !field.get("values").is_empty() {
                removed_values(ruleset, field, change.get("removeValues"), problems);
                values_left(field, change, problems);
            }
        }
    }
}

fn removed_values(ruleset: Ruleset<'_>, field: Node<'_>, removed: Node<'_>, problems: &mut Problems) {
    let rules = find(ruleset.root, "sheet/fields|derived|lists/*/hideWhen sheet/live/pools|tracks|states/*/hideWhen");
    let on_field = rules.into_iter().filter(|rule| says(rule.get("field"), id_of(field)));
    let watched: Vec<Node<'_>> = on_field.flat_map(|rule| find(rule, "equals|notEquals in/*")).collect();
    for (node, value) in removed.items().filter_map(|node| Some((node, node.str()?))) {
        among(field.get("values"), value, &DANGLING_NAME, node, problems);
        if let Some(compared) = watched.iter().find(|compared| says(**compared, value)) {
            let hidden =
                std::iter::successors(compared.parent(), |inner| inner.parent()).find(|outer| outer.has("hideWhen"));
            let hidden = quoted(hidden.map_or("", id_of));
            let message = format!("Whether {hidden} is hidden depends on {}, so it must stay", quoted(value));
            problems.add(&LAYER_VALUE_WATCHED, node, message);
        }
    }
}

fn values_left(field: Node<'_>, change: Node<'_>, problems: &mut Problems) {
    let (removed, new_default) = (change.get("removeValues"), change.get("default"));
    let is_removed = |value: &str| removed.strs().any(|gone| gone == value);
    let left: Vec<&str> = field.get("values").strs().filter(|value| !is_removed(value)).collect();
    let Some(first) = left.first().copied() else {
        let message = format!("This leaves {} no value to have", quoted(id_of(field)));
        problems.add(&LAYER_REMOVES_ALL_VALUES, removed, message);
        return;
    };
    if new_default.str().is_some_and(|value| !left.contains(&value)) {
        let message = format!("{} is not among the values that are left", shown(new_default));
        problems.add(&LAYER_FIELD_DEFAULT, new_default, message).fix_by_setting(Safety::Guess, first);
    } else if !new_default.exists() && field.get("default").str().is_some_and(is_removed) {
        let message = format!("This removes the default, {}, and names no other", shown(field.get("default")));
        let start = Change::set(change.address().child("default"), first);
        problems.add(&LAYER_FIELD_DEFAULT, removed, message).fix(
            Safety::Guess,
            format!("Start at {}", quoted(first)),
            [start],
        );
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    given {
        "base": "layer", "sheet/fields": [{"id": "kin", "label": "Kin", "type": "enum", "values": ["elf", "orc"]}],
        "layers/0/fields": [{"id": "kin", "removeValues": ["elf"]}]
    };
    "dangling-name" at "layers/0/fields/0/removeValues/0": { "sheet/fields/0/values/0": "imp" } => { "sheet/fields/0/values/-": "elf" };
    "layer-field-twice" at "layers/0/fields/1/id": { "layers/0/fields/-": {"id": "kin", "removeValues": ["elf"]} } => { "layers/0/fields/0": null };
    "layer-value-watched" at "layers/0/fields/0/removeValues/0": { "sheet/derived/0/hideWhen": {"field": "kin", "in": ["elf"]} } => { "sheet/derived/0/hideWhen/in/0": "orc" };
    "layer-removes-all-values" at "layers/0/fields/0/removeValues": { "layers/0/fields/0/removeValues/-": "orc" } => { "sheet/fields/0/values/-": "imp" };
    "layer-field-default" at "layers/0/fields/0/removeValues": { "sheet/fields/0/default": "elf" } => { "layers/0/fields/0/default": "orc" };
    "layer-field-default" at "layers/0/fields/0/default": { "layers/0/fields/0/default": "elf" } => { "layers/0/fields/0/default": null };
};
