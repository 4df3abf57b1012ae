//! What a form adds outside the items is valid at once, or is a problem that says what it lacks.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{
    document::{Change, Document},
    ruleset::{
        check::rules::testing::{document, problems},
        model::{self, Ruleset, SCHEMA},
    },
    shape::{Key, Schema, Severity, Type},
};

const OBJECTS: [&str; 11] = [
    "resolution",
    "resolution/proficiencyTiers/1",
    "resolution/difficultyLadder/0",
    "sheet",
    "sheet/live",
    "sheet/live/tracks/0",
    "layers/0",
    "combat",
    "combat/initiative",
    "combat/threat",
    "catalogs/1/entries/0/creature/actions/0/damage",
];

/// The keys that need something which these rulesets lack, each with the code that says so.
const LACKING: &str = "
    attackRoll:combat-roll-block boxes:wound-shape budget:threat-budget-worth catalogs:text-length
    conflicts:layer-conflicts-itself currencies:layer-smallest-coin damageKinds:health-damage-kinds
    difficultyLadder:ladder-kind duality:sum-duality extra:dangling-name extra:track-stray-key fields:text-length
    fill:track-stray-key hideWhen:hide-value items:layer-needs-market items:unknown-seller kinds:track-stray-key
    levels:wound-length levels:wound-shape multiplier:tier-multiplier onFull:track-stray-key
    penaltyFrom:dangling-name plus:initiative-stray-key pool:combat-roll-block pool:initiative-source
    qualities:creature-unknown-name resource:initiative-resource resource:needs-pool-fight spend:spend-kind
    tierShift:sum-tier-shift";

/// What a form starts a key at, with the words that it asks the author for filled in.
fn started(key: &Key, document: &Document) -> Value {
    let names = model::names(Ruleset::new(document));
    let value = match &key.shape.ty {
        Type::List { item, min: 0, .. } => vec![item.blank(&names)].into(),
        _ => key.blank(&names),
    };
    serde_json::from_str(&value.to_string().replace(r#""label":"""#, r#""label":"New""#)).unwrap()
}

#[test]
fn a_key_that_a_form_adds_is_valid_or_says_what_it_lacks() {
    let mut lacking = BTreeSet::new();
    for kind in ["sum", "pool"] {
        let before = document(&format!(
            r#"{{"base": "{kind} layer heat", "sheet/fields": [
                {{"id": "kin", "label": "Kin", "type": "enum", "values": ["elf", "orc"]}},
                {{"id": "age", "label": "Age", "type": "number", "min": 0, "max": 9}},
                {{"id": "fame", "label": "Fame", "type": "number", "min": 0, "max": 9}}]}}"#
        ));
        for address in OBJECTS.map(|path| before.main().address(path)) {
            let node = before.node(&address);
            let object = SCHEMA.locate(&before, &address).and_then(|located| located.shape.object(node)).unwrap();
            for key in object.keys.iter().filter(|key| !key.unlisted && !node.has(key.name)) {
                let mut after = before.clone();
                SCHEMA.apply(&mut after, &[Change::Set(address.child(key.name), started(key, &before))]).unwrap();
                for error in problems(&after).iter().filter(|found| found.severity() == Severity::Error) {
                    assert!(
                        error.address.contains(&address) || address.parent().unwrap().contains(&error.address),
                        "{error:?}"
                    );
                    lacking.insert(format!("{}:{}", key.name, error.code.id));
                }
            }
        }
    }
    assert_eq!(lacking, LACKING.split_whitespace().map(str::to_owned).collect());
}
