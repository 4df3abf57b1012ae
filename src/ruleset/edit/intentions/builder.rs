//! The draft of an intention, and the ruleset's own ids for what it writes.

use serde_json::Value;

use crate::{
    document::Node,
    ruleset::{
        edit::templates,
        model::{Ruleset, SCHEMA},
        schema::paths,
    },
    shape::{Draft, Refusal},
};

pub struct ItemBuilder<'a> {
    ruleset: Ruleset<'a>,
    pub draft: Draft,
}

impl<'a> ItemBuilder<'a> {
    pub fn new(ruleset: Ruleset<'a>) -> Self {
        Self { ruleset, draft: Draft::new(ruleset.document, &SCHEMA) }
    }

    pub fn first(&self, list: &str) -> Option<&'a str> {
        self.ruleset.at(list).nth(0).get("id").str()
    }

    /// The id of the member of a list whose id or label holds the earliest of these words.
    pub fn sounding_like(&self, list: &str, words: &[&str]) -> Option<&'a str> {
        let holds = |member: &Node<'_>, word: &str| {
            ["id", "label"].iter().any(|key| member.get(key).str().is_some_and(|own| own.to_lowercase().contains(word)))
        };
        let found = words.iter().find_map(|word| self.ruleset.at(list).items().find(|member| holds(member, word)));
        found?.get("id").str()
    }

    pub fn body_slot(&mut self) -> Result<Value, Refusal> {
        templates::body_slot(&mut self.draft)
    }

    /// A pool ruleset throws damage as its own die.
    pub fn damage_dice(&self, count: u32) -> String {
        let is_pool = self.ruleset.rolls_pools();
        let sides = if is_pool { self.ruleset.at("resolution/die/sides").int().unwrap_or(10) } else { 6 };
        format!("{count}d{sides}")
    }

    pub fn budget(&self) -> Option<&'a str> {
        self.first(paths::BUDGETS)
    }
}
