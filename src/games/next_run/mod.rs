//! Next Run mods: `modinfo.json`, entities and lists, merged by order over the game's own data.

mod codes;
mod components;
mod file_rules;
mod merge;
mod merged_rules;
mod mods;
mod preview;
mod shape;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;
use serde_json::json;

use self::{
    merge::World,
    mods::{MODINFO, Sort, content_sort, is_base, levelled, mod_of, mod_paths, sort_of},
};
use super::{
    Addition, Caveat, Contents, Game, Scope, Section, Setup, Subject, Thing, checking,
    drops::{Draw, DropList, Offer},
    preview::Preview,
};
use crate::{
    document::{Document, FaultKind, Node, Syntax, Text},
    shape::{Checker, Code, Declared, Folder, Format, Names, Needed, Problems, Recognised, Schema, Shape},
    text::words::listed,
};

#[derive(Clone, Copy)]
pub struct NextRun(pub(super) Scope);

/// Other games have a `modinfo.json` too.
fn is_own(root: &dyn Folder, path: &str) -> bool {
    root.text(path, Syntax::JSON).is_some_and(|text| match sort_of(&text) {
        Sort::Info => text.root().has("title") || text.root().has("order"),
        Sort::Translation => false,
        Sort::Entities | Sort::Lists => content_sort(&text).is_some(),
    })
}

/// The first file of the mod in a folder, if it is one of this game's.
fn first_of(root: &dyn Folder, folder: &str) -> Option<String> {
    let paths = mod_paths(root, folder);
    paths.iter().any(|path| is_own(root, path)).then(|| paths[0].clone())
}

fn mod_folders(root: &dyn Folder, inside: &str) -> Vec<String> {
    root.folders(inside.trim_end_matches('/')).into_iter().map(|name| format!("{inside}{name}/")).collect()
}

fn loose_files(root: &dyn Folder) -> impl Iterator<Item = String> {
    ["game.json", "list.json"].into_iter().map(str::to_owned).filter(|path| is_own(root, path))
}

fn opens(root: &dyn Folder, up: usize, path: &str) -> Option<Recognised> {
    Some(Recognised::Opens { up, main: root.text(path, Syntax::JSON)? })
}

/// Opens a mod from the folder above it, which knows the mod's folder name and the other mods.
fn opens_mod(folder: &dyn Folder, up: usize, path: &str) -> Option<Recognised> {
    let is_game_data =
        |above: &dyn Folder| folder.read(MODINFO).is_none() && above.folders("").iter().any(|name| name == "Mods");
    match folder.parent().filter(|above| !is_game_data(&**above)) {
        Some(above) => opens(&*above, up + 1, &format!("{}/{path}", folder.name())),
        None => opens(folder, up, path),
    }
}

impl NextRun {
    fn own_texts(self, document: &Document, sort: Sort) -> impl Iterator<Item = &Text> {
        document.texts().filter(move |text| sort_of(text) == sort && !self.is_read_only(document, text.name()))
    }
}

impl Schema for NextRun {
    fn shape(&self, _document: &Document, text: &Text) -> Option<&'static Shape> {
        match sort_of(text) {
            Sort::Info => Some(&shape::MODINFO),
            Sort::Entities => Some(&shape::ENTITIES),
            Sort::Lists => Some(&shape::LISTS),
            Sort::Translation => None,
        }
    }
}

impl Format for NextRun {
    fn id(&self) -> &'static str {
        if self.0 == Scope::Whole { "next-run-folder" } else { "next-run" }
    }

    fn name(&self) -> &'static str {
        "Next Run mod"
    }

    fn recognise(&self, folder: &dyn Folder, file: Option<&str>) -> Option<Recognised> {
        match (self.0, file) {
            (Scope::Part, Some(MODINFO)) => first_of(folder, "").and_then(|first| opens_mod(folder, 0, &first)),
            (Scope::Part, Some(file)) => {
                match folder.parent().filter(|above| folder.name() == "data" && above.read(MODINFO).is_some()) {
                    Some(above) => first_of(&*above, "").and_then(|_| opens_mod(&*above, 1, &format!("data/{file}"))),
                    None => is_own(folder, file).then(|| opens(folder, 0, file))?,
                }
            }
            (Scope::Part, None) if folder.folders("").iter().any(|name| name == "Mods") => None,
            (Scope::Part, None) => opens_mod(folder, 0, &first_of(folder, "")?),
            (Scope::Whole, Some(_)) => None,
            (Scope::Whole, None) => {
                let mods = [mod_folders(folder, "Mods/"), mod_folders(folder, "")].concat();
                opens(
                    folder,
                    0,
                    &mods.iter().find_map(|inner| first_of(folder, inner)).or_else(|| loose_files(folder).next())?,
                )
            }
        }
    }

    fn needs(&self, main: &Text, root: &dyn Folder) -> Vec<Needed> {
        let own = mod_of(main.name());
        let folders = match self.0 {
            _ if own.is_empty() && !main.name().contains('/') && **main.name() != *MODINFO => Vec::new(),
            Scope::Whole if own.starts_with("Mods/") => {
                [mod_folders(root, "Mods/"), vec![String::new(), "base/".to_owned()]].concat()
            }
            _ if self.0 == Scope::Whole || root.name() == "Mods" => mod_folders(root, ""),
            _ => vec![own.to_owned()],
        };
        let mods = folders.iter().filter(|folder| *folder == own || first_of(root, folder).is_some());
        let mut paths: Vec<String> = mods.flat_map(|folder| mod_paths(root, folder)).collect();
        if self.0 == Scope::Whole && own.is_empty() {
            paths.extend(loose_files(root));
        }
        paths
            .into_iter()
            .filter(|path| **path != **main.name())
            .map(|path| Needed { path, syntax: Syntax::JSON })
            .collect()
    }

    fn is_read_only(&self, document: &Document, file: &str) -> bool {
        is_base(document, file) || (self.0 == Scope::Part && mod_of(file) != mod_of(document.main().name()))
    }

    fn checker(&self) -> Box<dyn Checker> {
        self.checker_with(Setup::default())
    }

    fn codes(&self) -> Vec<&'static Code> {
        [checking::CODES, codes::CODES].concat()
    }
}

impl Game for NextRun {
    fn title(&self) -> &'static str {
        "Next Run"
    }

    fn checker_with(&self, setup: Setup) -> Box<dyn Checker> {
        checking::checker(*self, setup)
    }

    fn check(&self, document: &Document, setup: &Setup, _memo: &mut checking::Memo, problems: &mut Problems) -> Names {
        let mut loose = FxHashSet::default();
        for text in document.texts() {
            let faults = text.faults().iter();
            let faults = faults.filter(|fault| matches!(fault.kind, FaultKind::Comment | FaultKind::TrailingComma));
            loose.extend(faults.map(|fault| (text.name().clone(), fault.range.clone())));
        }
        for problem in &mut problems.0 {
            if problem.range.clone().is_some_and(|range| loose.contains(&(problem.address.file.clone(), range))) {
                problem.code = &codes::LOOSE_JSON;
            }
        }
        let world = World::new(document, setup.base.as_ref());
        let names = names(&world);
        let is_own =
            |layer: &mods::Layer<'_>| layer.folder.is_some() && !self.is_read_only(document, layer.texts[0].name());
        world
            .layers
            .iter()
            .filter(|layer| is_own(layer))
            .for_each(|layer| file_rules::check(document, &names, layer, problems));
        merged_rules::Rules { world: &world, is_own: &world.layers.iter().map(is_own).collect::<Vec<_>>(), problems }
            .check();
        names
    }

    fn sections(&self, document: &Document) -> Vec<Section> {
        let folder = |text: &Text| mod_of(text.name()).rsplit('/').nth(1).unwrap_or_default().to_owned();
        let info = |text: &Text| {
            Thing::new(text.root().get("title").str().map_or_else(|| folder(text), str::to_owned), "", text.address(""))
        };
        let infos: Vec<Thing> = self.own_texts(document, Sort::Info).map(info).collect();
        let section = |sort, label: &'static str, noun, about, blank| {
            let title = |text: &Text| match (infos.len(), self.own_texts(document, sort).count()) {
                (..=1, 1) => label.to_owned(),
                (_, _) if text.name().ends_with("/game.json") || sort == Sort::Lists => folder(text),
                _ => text.name().replace("/data/", "/"),
            };
            let maps: Vec<Thing> =
                self.own_texts(document, sort).map(|text| Thing::new(title(text), "", text.address(""))).collect();
            let file = if sort == Sort::Lists { "list" } else { "game" };
            let add = Some(Addition::Text {
                path: format!("{}data/{file}.json", mod_of(document.main().name())),
                text: "{}\n",
            });
            let is_shown = !maps.is_empty() || !infos.is_empty();
            let contents =
                if maps.is_empty() { Contents::Apart { things: maps, add } } else { Contents::Keyed { maps, blank } };
            let subject = if sort == Sort::Lists { Subject::Drops } else { Subject::Items };
            is_shown.then_some(Section { label, subject, about, noun, contents })
        };
        let about = "An entity is an item, a creature, a spell or anything else. To change one of the game's, give it the same id.";
        let entities = section(Sort::Entities, "Entities", "entity", about, json!({}));
        let about = "A list holds rewards, shop goods or events. To change one of the game's, give it the same name, such as Loot1.";
        let lists = section(Sort::Lists, "Lists", "list", about, json!([]));
        let (label, contents) = match &infos[..] {
            [only] => ("Mod", Contents::Single(only.clone())),
            _ => ("Mods", Contents::Apart { things: infos.clone(), add: None }),
        };
        let about = "Its title, and its place in the load order.";
        let mods =
            (!infos.is_empty()).then_some(Section { label, subject: Subject::Settings, about, noun: "mod", contents });
        [mods, entities, lists].into_iter().flatten().collect()
    }

    fn preview(&self, document: &Document, setup: &Setup, thing: &Thing, preview: &mut Preview<'_>) {
        let world = World::new(document, setup.base.as_ref());
        match sort_of(document.node(&thing.address).text()) {
            Sort::Entities => preview::entity(&world, &thing.label, preview),
            Sort::Lists => preview::list(&world, &thing.label, preview),
            Sort::Info | Sort::Translation => preview::whole_mod(&world, mod_of(&thing.address.file), preview),
        }
    }

    fn offer(&self, document: &Document, setup: &Setup, _questions: &mut Preview<'_>) -> Offer {
        let world = World::new(document, setup.base.as_ref());
        let having = |component| {
            world.entities.members.iter().filter(move |(_, entity)| entity.get(component).is_some()).map(|(id, _)| *id)
        };
        let lists = world.lists.members.iter().map(|(name, _)| world.drop_list(name, Draw::OnePick));
        let parts = [
            ("Mods", "Modifiers"),
            ("Usable", "Uses"),
            ("Cast", "Spells"),
            ("Blueprint", "Blueprints"),
            ("Shop", "Shops, but for their lists"),
            ("GameClass", "Classes and their starting gear"),
            ("Mob", "Creatures"),
        ];
        let left = parts.into_iter().filter(|(component, _)| having(component).next().is_some());
        let mut left_behind: Vec<String> =
            left.map(|(component, what)| format!("{what}: {}", listed(having(component), "and"))).collect();
        left_behind.push("Upgrades, icons, and how a reward chooses between its lists".to_owned());
        if !world.has_base() {
            left_behind.push("Whatever only the game's own data holds, since that is not open".to_owned());
        }
        Offer {
            goods: having("Item").map(|id| world.good(id)).collect(),
            lists: lists.filter(|list| !list.lines.is_empty()).collect(),
            left_behind,
        }
    }

    fn loot(
        &self,
        document: &Document,
        setup: &Setup,
        name: &str,
        _difficulty: Option<&str>,
    ) -> Result<DropList, String> {
        let list = World::new(document, setup.base.as_ref()).drop_list(name, Draw::OnePick);
        if list.lines.is_empty() { Err(format!("there is no list \"{name}\" with entries")) } else { Ok(list) }
    }

    fn base_noun(&self, document: &Document) -> Option<&'static str> {
        (!document.texts().any(|text| is_base(document, text.name()))).then_some("the game's own data")
    }

    fn caveat(&self) -> Option<Caveat> {
        Some(Caveat {
            summary: "No real Next Run file could be found. Checks and previews rest on its mods guide alone",
            readings: &[
                "A chance is a weight, and a reward is one pick. The preview can roll each entry alone instead",
                "Entries are matched by obj and merged field by field. A list of plain values is replaced whole",
                "A quantity is a whole number from min to max, each equally likely",
                "A missing chance is 1, and a missing order is 0. Mods of equal order apply by folder name",
                "Gold is rolled apart from the item, and region levels run from 1 to 8",
                "Names are case-sensitive, and null deletes nothing",
            ],
        })
    }
}

/// What references can name. Without the game's own data a mod may name anything.
fn names(world: &World<'_>) -> Names {
    let mut names = Names::default();
    let mut add = |kind, id: &str, node: Option<Node<'_>>| {
        node.into_iter().for_each(|node| {
            names.add(
                kind,
                Declared { id: id.to_owned(), label: id.to_owned(), address: node.text().address("").child(id) },
            )
        });
    };
    for (id, entity) in &world.entities.members {
        add(&shape::ENTITY, id, entity.node());
        entity.at("Slot/name").and_then(Node::str).into_iter().for_each(|slot| add(&shape::SLOT, slot, entity.node()));
    }
    for (name, list) in &world.lists.members {
        // A shop may name a family, and leave the level to its region.
        let families = levelled(name).into_iter().flat_map(|(family, ..)| [family.to_owned(), format!("{family}_")]);
        [(*name).to_owned()].into_iter().chain(families).for_each(|name| add(&shape::LIST, &name, list.node()));
    }
    if !world.has_base() {
        [&shape::ENTITY, &shape::LIST, &shape::SLOT].into_iter().for_each(|kind| names.accept_any(kind));
    }
    names
}
