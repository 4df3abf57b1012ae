//! The EquipMod plugin for Minecraft: reforging costs, upgrades and affixes in its `config.yml`.

mod codes;
mod config;
mod preview;
mod rules;
mod shape;
#[cfg(test)]
mod tests;

use serde_json::json;

use self::config::{Affix, Config};
use super::{
    Caveat, Contents, Game, Section, Setup, Subject, Thing, checking,
    drops::{Draw, DropList, Good, Line, Offer},
    minecraft::{coloured, has_any, plain},
    preview::{Block, Preview},
};
use crate::{
    document::{Document, Step, Syntax, Text},
    shape::{Checker, Code, Folder, Format, Names, Problems, Recognised, Schema, Shape},
};

/// The keys of the Slots section, which has no object of its own.
const SLOT_KEYS: &[&str] = &["affix-slots", "max-locked-affixes", "allowed-item-types", "slot-pools"];

#[derive(Clone, Copy)]
pub struct EquipMod;

impl Schema for EquipMod {
    fn shape(&self, _document: &Document, _text: &Text) -> Option<&'static Shape> {
        Some(&shape::CONFIG)
    }
}

impl Format for EquipMod {
    fn id(&self) -> &'static str {
        "equipmod"
    }

    fn name(&self) -> &'static str {
        "EquipMod"
    }

    fn recognise(&self, folder: &dyn Folder, file: Option<&str>) -> Option<Recognised> {
        let main = folder.text(file.unwrap_or("config.yml"), Syntax::YAML)?;
        let has_locks = main.root().at("costs/lock-multipliers").exists() || has_any(&main, &["lock-multipliers"]);
        let is_own = has_any(&main, &["affix-pool", "slot-pools"]) || (has_locks && has_any(&main, &["levels"]));
        is_own.then_some(Recognised::Opens { up: 0, main })
    }

    fn checker(&self) -> Box<dyn Checker> {
        self.checker_with(Setup::default())
    }

    fn codes(&self) -> Vec<&'static Code> {
        [checking::CODES, codes::CODES].concat()
    }
}

impl Game for EquipMod {
    fn checker_with(&self, setup: Setup) -> Box<dyn Checker> {
        checking::checker(*self, setup)
    }

    fn check(&self, document: &Document, _setup: &Setup, _memo: &mut checking::Memo, problems: &mut Problems) -> Names {
        let (mut names, config) = (Names::default(), Config(document.main().root()));
        for affix in config.affixes() {
            let declared = crate::shape::Declared {
                id: affix.id.to_owned(),
                label: plain(affix.name()),
                address: affix.node.address(),
            };
            names.add(&shape::AFFIX, declared);
        }
        // The built-in affixes are then in use, and their ids are not known.
        if config.affixes().next().is_none() {
            names.accept_any(&shape::AFFIX);
        }
        if !document.main().is_broken() {
            rules::check(document, &names, problems);
        }
        names
    }

    fn sections(&self, document: &Document) -> Vec<Section> {
        let (main, config) = (document.main(), Config(document.main().root()));
        let part = |subject, label, about, path, keys| Section {
            label,
            subject,
            about,
            noun: "",
            contents: Contents::Single(Thing { keys, ..Thing::new(label, "", main.address(path)) }),
        };
        let (start, max) = config.levels();
        let values: serde_json::Value =
            (start..=max).map(|level| (level.to_string(), json!([level, level + 1]))).collect();
        let affix = json!({"name": "New affix", "color": "&f", "weight": 10, "attribute": "ATTACK_DAMAGE", "operation": "ADD_NUMBER", "values": values});
        vec![
            part(Subject::Costs, "Costs", "What one reforge costs.", "costs", &[]),
            part(Subject::Levels, "Levels", "How slots rise in level.", "levels", &[]),
            part(Subject::Slots, "Slots", "What each slot can draw.", "", SLOT_KEYS),
            Section {
                label: "Affixes",
                subject: Subject::Affixes,
                about: "An affix is a bonus that a reforge can draw.",
                noun: "affix",
                contents: Contents::Keyed {
                    maps: vec![Thing::new("Affixes", "", main.address("affix-pool"))],
                    blank: affix,
                },
            },
            part(
                Subject::Settings,
                "Settings",
                "The language, the window and combat groups.",
                "",
                &["lang", "level-mode", "gui", "combat-groups", "pity-count"],
            ),
        ]
    }

    fn preview(&self, document: &Document, _setup: &Setup, thing: &Thing, preview: &mut Preview<'_>) {
        let config = Config(document.main().root());
        match thing.address.steps() {
            [_, id] => {
                preview::affix(config, Affix { id: &id.to_string(), node: document.node(&thing.address) }, preview)
            }
            [Step::Key(key)] if &**key == "costs" => preview::costs(config, preview),
            [Step::Key(key)] if &**key == "levels" => preview::climb(config, preview),
            [] if thing.keys == SLOT_KEYS => preview::slots(config, preview),
            _ => {
                preview.heading("The window's title");
                preview.blocks.push(Block::Lines(vec![coloured(config.0.at("gui/title").str().unwrap_or_default())]));
            }
        }
    }

    fn offer(&self, document: &Document, _setup: &Setup, questions: &mut Preview<'_>) -> Offer {
        let config = Config(document.main().root());
        let (level, material) = (preview::level(config, questions), preview::material(config, questions));
        let good = |affix: Affix<'_>| {
            let (name, scale) = (plain(affix.name()), if affix.is_percent() { 100.0 } else { 1.0 });
            let label = if affix.is_percent() { format!("{name} %") } else { name.clone() };
            let stat = affix.range(level).map(|(low, high)| (label, scale * (low + high) / 2.0));
            Good { stat, ..Good::new(affix.id, format!("{name} Lv.{level}")) }
        };
        let list = |slot: usize| {
            let lines = config.odds(slot, material).into_iter().map(|(affix, chance)| Line {
                good: good(affix),
                chance,
                count: (1.0, 1.0),
            });
            DropList { label: format!("Affix slot {slot}"), draw: Draw::OnePick, lines: lines.collect() }
        };
        let left_behind = [
            "Reforging costs, locks, upgrade chances and pity",
            "Each affix's range, of which the middle is taken, and what it does in a fight",
        ];
        Offer {
            goods: config.affixes().map(good).collect(),
            lists: (1..=config.slots()).map(list).collect(),
            left_behind: left_behind.map(str::to_owned).into(),
        }
    }

    fn caveat(&self) -> Option<Caveat> {
        Some(Caveat {
            summary: "No real EquipMod file could be found. Checks and previews rest on its manual alone",
            readings: &[
                "With a pity of N, try N is the certain one. A pity of 0 or less is no pity",
                "The highest slot's level sets the chance, the pity and the gold",
                "An upgrade raises one of the lowest slots and resets the pity counter",
                "Gold is worked out before the upgrade",
                "More locks than multipliers use the last multiplier",
                "Slots draw independently, and a value is drawn evenly from its range",
                "A level with no range uses value-min and value-max",
                "An absent key has the value shown in the manual",
            ],
        })
    }
}
