//! Stardew Valley's `Data/Monsters`: the table as any unpacker writes it, and Content Patcher packs that edit it.

mod codes;
mod game;
mod includes;
mod line;
mod line_rules;
mod pack;
mod preview;
mod rules;
mod shape;
mod spelling;
#[cfg(test)]
mod tests;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};
use serde_json::json;

use self::{
    game::MONSTERS,
    includes::{PackFiles, is_pack_root},
    pack::{Action, Table},
    preview::{Reader, patched},
};
use super::{
    Addition, Contents, Game, Section, Setup, Subject, Thing, checking,
    drops::{DropList, Offer},
    preview::{Answers, Preview},
};
use crate::{
    document::{Dialect, Document, Node, Syntax, Text},
    shape::{
        Checker, Code, Declared, Folder, Format, Names, Needed, Problems, Recognised, Schema, Shape, codes::NOT_CHECKED,
    },
    text::words::{counted, nearest},
};

const JSON: Syntax = Syntax::plain(Dialect::LenientJson);
/// The game's unpacked objects, which name the drops when they lie beside the file.
const OBJECTS: &str = "Objects.json";

#[derive(Clone, Copy)]
pub struct Stardew;

/// The object of lines in a table, plain or as an unpacker wraps it.
fn lines(text: &Text) -> Node<'_> {
    let content = text.root().get("content");
    if content.is_object() { content } else { text.root() }
}

fn is_table(text: &Text) -> bool {
    let is_monster = |(key, value): &(&str, Node<'_>)| {
        let fields = line::split(value.str().unwrap_or_default(), b'/');
        let has_switches = || [line::FLIES, line::MINE_MONSTER].iter().all(|at| line::boolean(fields[*at]).is_some());
        ((14..=16).contains(&fields.len()) && has_switches()) || (fields.len() > 4 && MONSTERS.contains(key))
    };
    2 * lines(text).members().filter(is_monster).count() > lines(text).len()
}

/// The model announced for version 1.7, in which a monster is an object.
fn is_newer_model(text: &Text) -> bool {
    let is_monster = |(_, value): &(&str, Node<'_>)| ["Health", "Attack", "Drops"].iter().all(|key| value.has(key));
    // Every edit asks this, so the first hundred stand for the rest.
    let sample = || lines(text).members().take(100);
    2 * sample().filter(is_monster).count() > sample().count()
}

fn is_pack(text: &Text) -> bool {
    spelling::meant_changes(text.root()).is_list()
        || (text.is_broken() && !is_table(text) && text.source().contains("Changes"))
}

/// Whether any value is like a monster's line, which tells a faulty table from an included file with no patches.
fn has_lines(text: &Text) -> bool {
    lines(text).members().take(100).any(|(_, line)| line.str().is_some_and(|line| line::split(line, b'/').len() > 5))
}

fn is_patch_file(document: &Document, text: &Text) -> bool {
    is_pack(text) || (text.name() != document.main().name() && !has_lines(text))
}

fn edits_monsters(text: &Text) -> bool {
    let mentions = || text.source().to_ascii_lowercase().replace('\\', "/").contains("data/monsters");
    is_pack(text)
        && (spelling::meant_changes(text.root()).items().any(spelling::means_monsters)
            || (!text.faults().is_empty() && mentions()))
}

fn reader<'a>(document: &'a Document, setup: &'a Setup) -> Reader<'a> {
    let objects = document.text(OBJECTS).or_else(|| setup.base.as_ref()?.text(OBJECTS));
    Reader { older: setup.version == 1, objects: objects.map_or(document.main().root().absent(), lines) }
}

fn base(setup: &Setup) -> Table {
    let text = setup.base.as_ref().map(Document::main).filter(|text| is_table(text));
    text.map(|text| Table::of(lines(text))).unwrap_or_default()
}

/// The monsters as the game ends up with them.
fn result(document: &Document, setup: &Setup, questions: &mut Preview<'_>) -> Table {
    if is_pack(document.main()) {
        patched(document, &base(setup), questions)
    } else {
        Table::of(lines(document.main()))
    }
}

impl Stardew {
    /// The texts that are checked.
    fn sound_texts(self, document: &Document) -> impl Iterator<Item = &Text> {
        document.texts().filter(move |text| !text.is_broken() && self.shape(document, text).is_some())
    }

    fn tables(self, document: &Document) -> impl Iterator<Item = &Text> {
        self.sound_texts(document).filter(|text| !is_patch_file(document, text))
    }
}

impl Schema for Stardew {
    fn shape(&self, document: &Document, text: &Text) -> Option<&'static Shape> {
        match text {
            _ if self.is_read_only(document, text.name()) || is_newer_model(text) => None,
            _ if is_patch_file(document, text) => Some(&shape::PACK),
            _ if text.root().get("content").is_object() => Some(&shape::DUMP),
            _ => Some(&shape::TABLE),
        }
    }
}

impl Format for Stardew {
    fn id(&self) -> &'static str {
        "stardew"
    }

    fn name(&self) -> &'static str {
        "Stardew Valley monsters"
    }

    fn recognise(&self, folder: &dyn Folder, file: Option<&str>) -> Option<Recognised> {
        let name = file.unwrap_or("content.json");
        let source = folder.read(name);
        if name.to_ascii_lowercase().ends_with(".xnb")
            || source.as_ref().is_some_and(|source| source.starts_with("XNB"))
        {
            let advice = "This is a packed XNB file. Unpack it with StardewXnbHack or xnbcli, then open the JSON file that gives";
            return Some(Recognised::Refused(advice.to_owned()));
        }
        let source = source?;
        let is_yaml = source.lines().any(|line| line.trim_start_matches('\u{feff}').starts_with("xnbData:"))
            || name.ends_with(".yaml");
        let main = Text::new(name, &source, if is_yaml { Syntax::YAML } else { JSON });
        // A file that is missing may be the one with the monsters.
        let includes_monsters = || {
            let files = PackFiles::read(&main, folder);
            files.texts.iter().any(edits_monsters) || (!files.missing.is_empty() && is_pack_root(&main))
        };
        (is_table(&main) || is_newer_model(&main) || edits_monsters(&main) || includes_monsters())
            .then_some(Recognised::Opens { up: 0, main })
    }

    fn needs(&self, main: &Text, root: &dyn Folder) -> Vec<Needed> {
        let PackFiles { texts, missing } = PackFiles::read(main, root);
        let paths = texts.iter().map(|text| text.name().to_string()).chain(missing).chain([OBJECTS.to_owned()]);
        paths.map(|path| Needed { path, syntax: JSON }).collect()
    }

    fn is_read_only(&self, document: &Document, file: &str) -> bool {
        file == OBJECTS && **document.main().name() != *OBJECTS
    }

    fn checker(&self) -> Box<dyn Checker> {
        self.checker_with(Setup::default())
    }

    fn codes(&self) -> Vec<&'static Code> {
        [checking::CODES, codes::CODES].concat()
    }
}

impl Game for Stardew {
    fn title(&self) -> &'static str {
        "Stardew Valley"
    }

    fn checker_with(&self, setup: Setup) -> Box<dyn Checker> {
        checking::checker(*self, setup)
    }

    fn check(&self, document: &Document, setup: &Setup, memo: &mut checking::Memo, problems: &mut Problems) -> Names {
        if is_newer_model(document.main()) {
            let message = "This is the monster format announced for version 1.7. It is kept as it is, and not checked";
            problems.add(&NOT_CHECKED, document.main().root(), message);
        }
        let present = pack::Texts::of(document);
        let paths = FxBuildHasher.hash_one(document.texts().map(Text::name).collect::<Vec<_>>());
        let context = FxBuildHasher.hash_one((paths, is_pack_root(document.main())));
        for text in self.sound_texts(document).filter(|text| is_pack(text)) {
            memo.add(text, context, problems, |problems| {
                spelling::check(text.root(), problems);
                includes::check(document, text, &present, problems);
            });
        }
        let (base, patches) = (base(setup), pack::patches(document));
        let added = patches.iter().flat_map(|patch| patch.steps()).filter(|step| matches!(step.action, Action::Entry));
        let listed = self.tables(document).flat_map(|text| lines(text).members().map(|(monster, _)| monster));
        let known = MONSTERS.into_iter().chain(base.monsters.iter().map(|(monster, _)| monster.as_str()));
        let known: Vec<&str> = known.chain(listed).chain(added.map(|step| step.monster)).collect();
        let mut rules = rules::Rules { older: reader(document, setup).older, base: &base, problems };
        self.tables(document).for_each(|text| rules.table(lines(text)));
        rules.pack(document, &patches, &known.iter().copied().collect());
        let mut names = Names::default();
        let mut add = |kind, id: &str, label: String| {
            names.accept_any(kind);
            names.add(kind, Declared { id: id.to_owned(), label, address: document.main().address("") });
        };
        known.into_iter().for_each(|id| add(&shape::MONSTER, id, id.to_owned()));
        reader(document, setup).pickable().for_each(|(id, label)| add(&shape::OBJECT, &id, label));
        names
    }

    fn sections(&self, document: &Document) -> Vec<Section> {
        let maps: Vec<Thing> =
            self.tables(document).map(|text| Thing::new("Monsters", "", lines(text).address())).collect();
        let monsters = (!maps.is_empty()).then(|| Section {
            label: "Monsters",
            subject: Subject::Monsters,
            about: "A monster's line holds its stats and what it drops.",
            noun: "monster",
            contents: Contents::Keyed { maps, blank: line::BLANK.into() },
        });
        let patch = |patch: &pack::Patch<'_>| {
            let monsters: FxHashSet<&str> = patch.steps().iter().map(|step| step.monster).collect();
            let only = monsters.iter().next().filter(|_| monsters.len() == 1).map(|monster| (*monster).to_owned());
            let edited = only.unwrap_or_else(|| counted(monsters.len(), "monster"));
            let label = patch.node.get_any_case("LogName").str().map_or(edited, str::to_owned);
            Thing::new(label, if patch.when.is_some() { "conditional" } else { "" }, patch.node.address())
        };
        let blank = json!({"Action": "EditData", "Target": "Data/Monsters", "Fields": {"Green Slime": {"0": 24}}});
        let patches = is_pack(document.main()).then(|| Section {
            label: "Patches",
            subject: Subject::Patches,
            about: "A patch changes some of the game's monsters. Patches on other things are kept as they are.",
            noun: "patch",
            contents: Contents::Apart {
                things: pack::patches(document).iter().map(patch).collect(),
                add: Some(Addition::Member(pack::changes(document.main().root()).address(), blank)),
            },
        });
        patches.into_iter().chain(monsters).collect()
    }

    fn preview(&self, document: &Document, setup: &Setup, thing: &Thing, preview: &mut Preview<'_>) {
        let (reader, node) = (reader(document, setup), document.node(&thing.address));
        match pack::patches(document).into_iter().find(|patch| patch.node.is_same(node)) {
            Some(patch) => reader.patch(document, &base(setup), patch, preview),
            None => reader.monster(&thing.label, &pack::fields_of(node.str().unwrap_or_default()), preview),
        }
    }

    fn offer(&self, document: &Document, setup: &Setup, questions: &mut Preview<'_>) -> Offer {
        let mut offer = Offer::default();
        for (monster, fields) in result(document, setup, questions).monsters {
            match reader(document, setup).drops(&monster, &fields) {
                Some(list) => offer.lists.push(list),
                None => {
                    offer.left_behind.push(format!("The drops of {monster}, which cannot be read from this file alone"))
                }
            }
        }
        offer
            .left_behind
            .push("Monsters' health, damage and other stats, and the drops that the game's code adds".to_owned());
        offer.left_behind.push("All about an item but its name, which the monster table does not hold".to_owned());
        offer
    }

    fn loot(
        &self,
        document: &Document,
        setup: &Setup,
        name: &str,
        _difficulty: Option<&str>,
    ) -> Result<DropList, String> {
        let table = result(document, setup, &mut Preview::new(&Answers::new()));
        let needs_base = || format!("the drops of \"{name}\" are in the game's own table. Give that with --base");
        let fields =
            table.get(name).ok_or_else(|| match nearest(name, table.monsters.iter().map(|(key, _)| key.as_str())) {
                _ if !table.is_whole && MONSTERS.contains(&name) => needs_base(),
                Some(near) => format!("there is no monster \"{name}\". Did you mean \"{near}\"?"),
                None => format!("there is no monster \"{name}\""),
            })?;
        reader(document, setup).drops(name, fields).ok_or_else(|| match fields.get(line::DROPS) {
            Some(None) => needs_base(),
            _ => format!("the drop list of \"{name}\" cannot be read"),
        })
    }

    fn base_noun(&self, document: &Document) -> Option<&'static str> {
        is_pack(document.main()).then_some("the game's monster table")
    }

    fn as_base(&self, format: &dyn Format, document: Document) -> Result<Document, String> {
        let is_usable = format.id() == self.id() && is_table(document.main());
        if is_usable { Ok(document) } else { Err("that is not the game's unpacked monster table".to_owned()) }
    }

    fn versions(&self) -> &'static [&'static str] {
        &["1.6", "1.5"]
    }
}
