//! The rulesets built into the program: examples to learn from, and starters for a new ruleset.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::model::SYNTAX;
use crate::{
    document::{Change, Document, Text},
    text::words::id_from_label,
};

#[derive(Debug)]
pub struct Example {
    pub name: &'static str,
    pub summary: &'static str,
    /// The name and text of each file, the ruleset first.
    files: &'static [(&'static str, &'static str)],
}

macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../rulesets/", $folder, $name)))),+]
    };
}

pub static EXAMPLES: &[Example] = &[
    Example {
        name: "Tidewrack",
        summary: "Salvagers on a haunted coast. A d20 ruleset in one file",
        files: files!("": "tidewrack.json"),
    },
    Example {
        name: "Wuling Escorts",
        summary: "Armed couriers in misty hills. A d10 dice pool, written in Chinese",
        files: files!("": "wuling-escorts.json"),
    },
    Example {
        name: "Kessler Yard",
        summary: "Scrappers in a ruined orbit. A 2d6 ruleset in a folder, with catalog files",
        files: files!("kessler-yard/": "ruleset.json", "catalogs/arms.json", "catalogs/gear.json",
            "catalogs/supplies.json", "catalogs/hazards.json"),
    },
];

impl Example {
    pub fn document(&self) -> Document {
        let text = |(name, source): &(&str, &str)| Text::new(name, source, SYNTAX);
        let mut document = Document::new(text(&self.files[0]));
        self.files[1..].iter().for_each(|file| document.add(text(file)));
        document
    }
}

/// The least that a ruleset needs before its first weapon, armor or potion can be written.
#[derive(Debug)]
pub struct Starter {
    pub name: &'static str,
    pub summary: &'static str,
    source: &'static str,
}

pub static STARTERS: &[Starter] = &[
    Starter {
        name: "Roll and add",
        summary: "Roll a d20, add your numbers and reach a difficulty",
        source: include_str!("../../assets/starters/dice-sum.json"),
    },
    Starter {
        name: "Dice pool",
        summary: "Roll a handful of d6 and count the successes",
        source: include_str!("../../assets/starters/dice-pool.json"),
    },
];

impl Starter {
    /// A new ruleset with this name and an id made from it.
    pub fn document(&self, name: &str) -> Document {
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("New ruleset");
        // The Engine files rulesets by id, so two names without Latin letters must not end in the same one.
        let fallback = format!("ruleset-{:04x}", FxBuildHasher.hash_one(name) as u16);
        let id = id_from_label(name, '-', &fallback, |id| matches!(id, "engine-legacy" | "traditional"));
        let mut document = Document::new(Text::new(&format!("{id}.json"), self.source, SYNTAX));
        let set = |key, value: &str| Change::set(document.main().address(key), value);
        let changes = [set("id", &id), set("name", name)];
        document.apply(&changes, &|_, _| Vec::new()).expect("a starter is an object with sound syntax");
        document
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ruleset::{MARINARA, model::Ruleset},
        shape::{Format, Severity},
    };

    #[test]
    fn each_example_has_all_of_its_files_and_plenty_of_items() {
        for example in EXAMPLES {
            let document = example.document();
            let ruleset = Ruleset::new(&document);
            assert!(document.texts().all(|text| text.faults().is_empty()), "{}", example.name);
            assert!(ruleset.catalogs().all(|catalog| !catalog.entries.is_empty()), "{}", example.name);
            assert!(ruleset.items().count() >= 25, "{}", example.name);
        }
    }

    #[test]
    fn no_example_or_starter_has_an_error_or_a_warning() {
        let starters = STARTERS.iter().map(|starter| starter.document("Test"));
        for document in EXAMPLES.iter().map(Example::document).chain(starters) {
            let report = MARINARA.checker().check(&document);
            let faults: Vec<_> = report.problems().iter().filter(|fault| fault.severity() != Severity::Note).collect();
            assert!(faults.is_empty(), "{faults:#?}");
        }
    }

    #[test]
    fn a_new_ruleset_gets_its_own_id_and_name() {
        let made = |name| {
            let document = STARTERS[0].document(name);
            ["id", "name"].map(|key| document.main().root().get(key).str().unwrap().to_owned())
        };
        assert_eq!(made(" Salt & Iron "), ["salt-iron", "Salt & Iron"]);
        assert_eq!(made(""), ["new-ruleset", "New ruleset"]);
        assert_eq!(made("Traditional")[0], "traditional-2");
        assert_ne!(made("江湖")[0], made("修仙")[0]);
    }
}
