//! All that the check of an entry can read of the ruleset's own file, as text that is quick to compare.

use std::fmt::Write;

use super::entries::Stale;
use crate::{
    document::Node,
    ruleset::{check::rules::files::is_package, model::Ruleset},
};

/// The parts of which an entry's check can know only that they are there. `*` is any member of a list.
const UNREAD: &[&[&str]] = &[
    &["id"],
    &["version"],
    &["name"],
    &["edition"],
    &["license"],
    &["coverage"],
    &["gm"],
    &["gmReference"],
    &["layers"],
    &["catalogs", "*", "entries"],
    &["items", "startingGear"],
    &["items", "lootTables", "*", "rolls"],
    &["items", "lootTables", "*", "entries"],
    &["items", "currencies", "*", "units", "*", "one"],
    &["items", "currencies", "*", "units", "*", "value"],
    &["items", "market", "prices"],
    &["items", "market", "places", "*", "purse"],
    &["items", "market", "sold"],
    &["items", "market", "unsold"],
    &["items", "market", "buyBack"],
    &["items", "market", "sellers"],
    &["rests", "*", "restore"],
];

#[derive(Default)]
pub struct EntryInputs {
    /// What can decide whether an entry has a problem.
    rules: String,
    /// What can only shape a message.
    labels: String,
}

impl EntryInputs {
    pub fn of(ruleset: Ruleset<'_>) -> Self {
        let mut basis = Self { rules: is_package(ruleset).to_string(), labels: String::new() };
        basis.add(ruleset.root, UNREAD);
        basis
    }

    pub fn staleness_since(&self, old: &Self) -> Stale {
        match (self.rules == old.rules, self.labels == old.labels) {
            (true, true) => Stale::None,
            (true, false) => Stale::WithProblems,
            (false, _) => Stale::All,
        }
    }

    /// `unread` is what remains of each unread path that leads through this value.
    fn add(&mut self, node: Node<'_>, unread: &[&[&str]]) {
        if unread.iter().any(|path| path.is_empty()) {
            self.rules += if node.is_list() { "[]" } else { "?" };
            return;
        }
        if !node.is_list() && !node.is_object() {
            self.rules += &node.raw();
            return;
        }
        self.rules += if node.is_list() { "[" } else { "{" };
        for (key, member) in node.members().chain(node.items().map(|member| ("*", member))) {
            write!(self.rules, "{}:{key}", key.len()).ok();
            if key == "label" && member.str().is_some() {
                self.labels += &member.raw();
            } else {
                self.add(member, &unread.iter().filter_map(|path| path.strip_prefix(&[key])).collect::<Vec<_>>());
            }
            self.rules += ",";
        }
        self.rules += ".";
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        ruleset::{examples::EXAMPLES, model::SCHEMA},
        shape::Schema,
    };

    #[test]
    fn every_unread_path_is_in_the_schema() {
        let document = EXAMPLES[0].document();
        for path in super::UNREAD {
            let address = document.main().address(&path.join("/").replace('*', "0"));
            assert!(SCHEMA.locate(&document, &address).is_some(), "{path:?}");
        }
    }
}
