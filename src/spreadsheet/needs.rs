//! What the cells of a plan need of the ruleset: new words, and wider limits for stats.

use std::collections::BTreeMap;

use serde_json::json;

use super::{NewThing, Question, lexicon::RARITIES};
use crate::{
    document::{Change, number},
    ruleset::{
        edit::declare::declare,
        model::{Ruleset, SCHEMA, id_of, label_of},
        schema::id_kinds::RARITY,
    },
    shape::{Draft, Number, Refusal},
    text::words::quoted,
};

#[derive(Debug, Default)]
pub(super) struct Needs {
    /// The positions of the questions whose words are to be declared.
    pub words: Vec<usize>,
    /// The limits that each stat must have, by its id.
    pub limits: BTreeMap<String, Number>,
}

impl Needs {
    pub fn widen(&mut self, stat: &str, wanted: Number) {
        let limits = self.limits.entry(stat.to_owned()).or_insert(wanted);
        limits.min = limits.min.min(wanted.min);
        limits.max = limits.max.max(wanted.max);
        limits.whole &= wanted.whole;
    }

    pub fn include(&mut self, other: Self) {
        for position in other.words {
            if !self.words.contains(&position) {
                self.words.push(position);
            }
        }
        for (stat, wanted) in other.limits {
            self.widen(&stat, wanted);
        }
    }

    /// The changes that meet them. Adds a sentence for each to `said`.
    pub fn declare(
        mut self,
        ruleset: Ruleset<'_>,
        questions: &[Question],
        said: &mut Vec<String>,
    ) -> Result<Vec<Change>, Refusal> {
        let mut draft = Draft::new(ruleset.document, &SCHEMA);
        self.words.sort_unstable();
        for new in self.words.iter().filter_map(|position| questions[*position].new_thing.as_ref()) {
            match place_of_rarity(Ruleset::new(draft.document()), new) {
                Some(index) => {
                    draft.insert(&ruleset.list_address(&RARITY), index, json!({ "id": new.id, "label": new.label }))?
                }
                None => declare(&mut draft, new.kind, &new.id, &new.label)?,
            };
            said.push(format!("Declare the {} {} as {}", new.kind.noun, quoted(&new.label), new.id));
        }
        for (id, wanted) in self.limits {
            let stat = ruleset.stats().by_id(&id);
            for (key, limit) in [("min", wanted.min), ("max", wanted.max)] {
                if limit.is_finite() && stat.get(key).num() != Some(limit) {
                    draft.set(stat.address().child(key), number(limit))?;
                }
            }
            if !wanted.whole && stat.get("integer").bool() != Some(false) {
                draft.set(stat.address().child("integer"), false)?;
            }
            said.push(format!("Let the stat {} take {}", quoted(label_of(stat)), wanted.described()));
        }
        Ok(draft.into_changes())
    }
}

/// Rarities stand commonest first, so a well-known one goes before the first that is known to be rarer.
fn place_of_rarity(ruleset: Ruleset<'_>, new: &NewThing) -> Option<usize> {
    let rank = |name: &str| RARITIES.iter().position(|rarity| rarity.has(name));
    let own = rank(&new.label).filter(|_| *new.kind == RARITY)?;
    ruleset.rarities().items().position(|rarity| rank(label_of(rarity)).or(rank(id_of(rarity))) > Some(own))
}
