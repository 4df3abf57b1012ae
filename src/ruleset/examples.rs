//! The rulesets built into the program, to learn from.

use super::model::SYNTAX;
use crate::document::{Document, Text};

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
    fn no_example_has_an_error_or_a_warning() {
        for document in EXAMPLES.iter().map(Example::document) {
            let report = MARINARA.checker().check(&document);
            let faults: Vec<_> = report.problems().iter().filter(|fault| fault.severity() != Severity::Note).collect();
            assert!(faults.is_empty(), "{faults:#?}");
        }
    }
}
