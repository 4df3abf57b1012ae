//! Making a ruleset count weight.

use serde_json::json;

use super::{declare::append, templates::terms};
use crate::{
    document::Change,
    ruleset::{
        model::{Ruleset, SCHEMA},
        schema::paths,
    },
    shape::{Draft, Refusal},
};

/// The changes that make `items.carry` weigh items by a stat that sounds like a weight, or else by a new one.
pub fn weigh_by_weight(ruleset: Ruleset<'_>) -> Vec<Change> {
    let known = terms::WEIGHT.find_in(ruleset.stats());
    if known.is_some_and(|id| ruleset.stats().by_id(id).get("min").num() < Some(0.0)) {
        return Vec::new();
    }
    let mut draft = Draft::new(ruleset.document, &SCHEMA);
    let mut weigh = || -> Result<(), Refusal> {
        if known.is_none() {
            let keys = json!({ "type": "number", "min": 0, "max": 1000, "integer": false });
            append(&mut draft, &ruleset.address(paths::STATS), "weight", terms::WEIGHT.label(ruleset), keys)?;
        }
        draft.set(ruleset.address(paths::CARRY).child("stat"), known.unwrap_or("weight"))
    };
    weigh().map(|()| draft.into_changes()).unwrap_or_default()
}
