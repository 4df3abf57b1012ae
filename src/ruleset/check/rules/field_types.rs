//! Places that can name only a field of certain types, so that changing a field's type breaks them.

use super::{
    RuleCx,
    lookup::{find, named},
    refs::value_type_of,
};
use crate::{
    document::Node,
    ruleset::model::Ruleset,
    shape::{Problems, codes::declare_codes},
    text::words::{listed, quoted, shown},
};

declare_codes! {
    Error FIELD_TYPE_WANTED "field-type-wanted" "This place reads or writes a field of a certain type, such as a number to add up, and the field that it names is of another.";
}

/// The types that will do, and the paths that want them.
type Wanted = [(&'static [&'static str], &'static str)];

const IN_RULESET: &Wanted = &[
    (&["number"], "sheet/totals/*/fields/* party/fromMembers/*/sum combat/threat/budget/level/*"),
    (&["number", "text", "longtext"], "sheet/advancement/fields/*"),
    (&["text", "enum"], "combat/creatureTypes/field|tagsFrom combat/creatureTypes/tagsFrom/*"),
    (&["text", "enum"], "combat/conditions/*/resistIn/* combat/levels/*/modifiers/*/atTypesIn/*"),
    (&["enum"], "layers/*/fields/*/id"),
    (&["boolean"], "sheet/builder/constraints/*/approved"),
];

const IN_BUILDER_STEP: &Wanted = &[
    (&["number"], "total/fields/* rolls/*/field"),
    (&["number"], "groups/*/targets/*/field offers/*/target/field offers/*/exchange/from/field"),
    (&["text", "enum"], "field"),
];

const IN_ENTRY: &Wanted =
    &[(&["number"], "grants/ratings/*/target/field"), (&["text", "enum"], "mechanics/amends/*/damageTypeIn")];

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    places(ruleset, ruleset.root, IN_RULESET, problems);
    for step in ruleset.at("sheet/builder/steps").items() {
        places(ruleset, step, IN_BUILDER_STEP, problems);
        for write in step.get("writes").items() {
            let (name, value) = (write.get("field"), write.get("value"));
            if write.has("remaining") || value.is_object() {
                wants(ruleset, name, &["number"], problems);
            } else if let Some(held) = value_type_of(named(ruleset.fields(), name))
                && value.value_type().is_some_and(|written| written != held)
            {
                let message = format!("{} holds {}, not {}", shown(name), held.noun(), shown(value));
                problems.add(&FIELD_TYPE_WANTED, name, message);
            }
        }
    }
}

pub fn entry(ruleset: Ruleset<'_>, entry: Node<'_>, problems: &mut Problems) {
    places(ruleset, entry, IN_ENTRY, problems);
}

fn places(ruleset: Ruleset<'_>, root: Node<'_>, wanted: &Wanted, problems: &mut Problems) {
    for (types, paths) in wanted {
        for name in find(root, paths) {
            wants(ruleset, name, types, problems);
        }
    }
}

fn wants(ruleset: Ruleset<'_>, name: Node<'_>, types: &[&str], problems: &mut Problems) {
    of_type(named(ruleset.fields(), name), name, types, problems);
}

/// Checks the type of the field that `name` stands for.
pub fn of_type(field: Node<'_>, name: Node<'_>, types: &[&str], problems: &mut Problems) {
    if let Some(found) = field.get("type").str().filter(|found| !types.contains(found)) {
        let wanted = listed(types.iter().map(|name| quoted(name)), "or");
        let message = format!("This needs a field of the type {wanted}, and {} is {}", shown(name), quoted(found));
        problems.add(&FIELD_TYPE_WANTED, name, message);
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    given { "sheet/fields": [{"id": "kin", "label": "Kin", "type": "text", "maxLength": 9}, {"id": "level", "label": "Level", "type": "number", "min": 1, "max": 5}] };
    "field-type-wanted" at "sheet/totals/0/fields/0": { "sheet/totals": [{"fields": ["kin", "level"], "max": 9}] }
        => { "sheet/fields/0": {"id": "kin", "label": "Kin", "type": "number", "min": 0, "max": 1} };
    "field-type-wanted" at "B/writes/0/field": { "B/writes": [{"field": "kin", "value": 1}] } => { "B/writes/0/value": "Elf" };
    "field-type-wanted" at "ME/amends/0/damageTypeIn": { "base": "list spell", "ME/amends": [{"damageTypeIn": "level"}] } => { "ME/amends/0/damageTypeIn": "kin" };
};
