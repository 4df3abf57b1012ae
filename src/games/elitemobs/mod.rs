//! The EliteMobs plugin for Minecraft: dungeon packages, bosses, items and treasure chests, one to a YAML file.

mod codes;
mod difficulty;
mod files;
mod key_rules;
mod loot;
mod package_rules;
mod preview;
mod rules;
mod shape;
#[cfg(test)]
mod tests;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use self::files::{
    Files, MAX_DEPTH, OTHER_FOLDERS, Sort, content_sort, file_name, folder_sort, is_enabled, path_sort, paths, sort_of,
};
use super::{
    Addition, Contents, Game, Scope, Section, Setup, Subject, Thing, checking,
    drops::{DropList, Offer},
    preview::Preview,
};
use crate::{
    document::{Document, Syntax, Text},
    shape::{Checker, Code, Declared, Folder, Format, Names, Needed, Problems, Recognised, Schema, Shape},
    text::words::{listed, nearest},
};

#[derive(Clone, Copy)]
pub struct EliteMobs(pub(super) Scope);

/// Each sort's tab, noun and purpose, and the text of a new file.
const SECTIONS: [(Sort, &str, &str, &str, &str); 4] = [
    (
        Sort::Package,
        "Dungeons",
        "dungeon",
        "A package gives a dungeon its level and its difficulties.",
        "isEnabled: true\ndungeonSizeCategory: DUNGEON\ncontentType: INSTANCED_DUNGEON\ncontentLevel: 10\n\
         difficulties:\n- name: normal\n  levelSync: '+5'\n  id: 0\n",
    ),
    (
        Sort::Boss,
        "Bosses",
        "boss",
        "A boss has health, powers and loot, which may depend on the difficulty.",
        "isEnabled: true\nentityType: ZOMBIE\nlevel: 10\n",
    ),
    (
        Sort::Item,
        "Items",
        "item",
        "A custom item is what a boss's loot names.",
        "isEnabled: true\nmaterial: IRON_SWORD\nitemType: UNIQUE\n",
    ),
    (Sort::Chest, "Chests", "chest", "A treasure chest has a loot list of its own.", "isEnabled: true\nlootList: []\n"),
];

/// The folder above the plugin's own folder that this one is or lies in, and the path back down from there.
fn climb(folder: &dyn Folder) -> Option<(Box<dyn Folder>, Vec<String>)> {
    let (mut path, mut above) = (vec![folder.name().to_owned()], folder.parent()?);
    while folder_sort(&path[0]).is_none() && path.len() < MAX_DEPTH {
        path.insert(0, above.name().to_owned());
        above = above.parent()?;
    }
    folder_sort(&path[0]).map(|_| (above, path))
}

impl EliteMobs {
    fn files(self, document: &Document) -> Files<'_> {
        Files::new(document, self.0 == Scope::Whole)
    }

    fn own<'a>(self, document: &'a Document, files: &Files<'a>, sort: Sort) -> Vec<&'a Text> {
        files.of(sort).filter(|text| !self.is_read_only(document, text.name())).collect()
    }
}

impl Schema for EliteMobs {
    fn shape(&self, _document: &Document, text: &Text) -> Option<&'static Shape> {
        Some(shape::of(sort_of(text).unwrap_or(Sort::Boss)))
    }
}

impl Format for EliteMobs {
    fn id(&self) -> &'static str {
        if self.0 == Scope::Whole { "elitemobs-folder" } else { "elitemobs" }
    }

    fn name(&self) -> &'static str {
        "EliteMobs"
    }

    fn recognise(&self, folder: &dyn Folder, file: Option<&str>) -> Option<Recognised> {
        let ending = file.map(|file| file.rsplit('.').next().unwrap_or_default().to_ascii_lowercase());
        if file.is_none() != (self.0 == Scope::Whole) || ending.as_deref() == Some("json") {
            return None;
        }
        let above = climb(folder);
        let (root, down) = above.as_ref().map_or((folder, &[][..]), |(root, down)| (&**root, down));
        let prefix: String = down.iter().map(|name| format!("{name}/")).collect();
        let path = match file {
            Some(_) if above.is_none() && OTHER_FOLDERS.contains(&folder.name()) => return None,
            Some(file) => format!("{prefix}{file}"),
            None => paths(root, true)
                .into_iter()
                .min_by_key(|path| (!path.starts_with(&prefix), path_sort(path) != Some(Sort::Package)))?,
        };
        let main = root.text(&path, Syntax::YAML)?;
        // Under any other name, even in the plugin's folder, it must look the part.
        let is_yaml = matches!(ending.as_deref(), None | Some("yml" | "yaml"));
        if is_yaml { sort_of(&main) } else { content_sort(&main) }.map(|_| Recognised::Opens { up: down.len(), main })
    }

    fn needs(&self, main: &Text, root: &dyn Folder) -> Vec<Needed> {
        let is_alone = self.0 == Scope::Part && path_sort(main.name()).is_none();
        let paths = if is_alone { Vec::new() } else { paths(root, self.0 == Scope::Whole) };
        paths
            .into_iter()
            .filter(|path| **path != **main.name())
            .map(|path| Needed { path, syntax: Syntax::YAML })
            .collect()
    }

    fn is_read_only(&self, document: &Document, file: &str) -> bool {
        self.0 == Scope::Part && **document.main().name() != *file
    }

    fn checker(&self) -> Box<dyn Checker> {
        self.checker_with(Setup::default())
    }

    fn codes(&self) -> Vec<&'static Code> {
        [checking::CODES, codes::CODES].concat()
    }
}

impl Game for EliteMobs {
    fn checker_with(&self, setup: Setup) -> Box<dyn Checker> {
        checking::checker(*self, setup)
    }

    fn check(&self, document: &Document, _setup: &Setup, memo: &mut checking::Memo, problems: &mut Problems) -> Names {
        let files = self.files(document);
        let inventory: Vec<_> = files.all.iter().map(|(sort, text)| (sort, text.name(), is_enabled(text))).collect();
        let inventory = FxBuildHasher.hash_one(inventory);
        for (sort, text) in
            files.all.iter().filter(|(_, text)| !text.is_broken() && !self.is_read_only(document, text.name()))
        {
            let home = files.home(text).map(|home| (home.text().name(), home.get("difficulties").to_value()));
            let context = FxBuildHasher.hash_one((inventory, home, files.has_bosses_of(text.root())));
            memo.add(text, context, problems, |problems| rules::Rules { files: &files, text, problems }.check(*sort));
        }
        rules::duplicate_files(&files, problems);
        let mut names = Names::default();
        if !files.knows(Sort::Item) {
            names.accept_any(&shape::ITEM_FILE);
        }
        for item in files.of(Sort::Item) {
            let id = file_name(item.name()).to_owned();
            names.add(&shape::ITEM_FILE, Declared { id, label: files.label(item), address: item.address("") });
        }
        names
    }

    fn sections(&self, document: &Document) -> Vec<Section> {
        let files = self.files(document);
        let section = |(sort, label, noun, about, text): (Sort, _, _, _, _)| {
            let own = self.own(document, &files, sort);
            let thing = |text: &&Text| {
                Thing::new(files.label(text), file_name(text.name()).trim_end_matches(".yml"), text.address(""))
            };
            let folder =
                own.first().map_or(sort.folder(), |text| text.name().rsplit_once('/').map_or("", |(folder, _)| folder));
            let add = (self.0 == Scope::Whole).then(|| Addition::File { folder: folder.to_owned(), text });
            let is_shown = add.is_some() || !own.is_empty();
            let contents = match &own[..] {
                [only] if add.is_none() => Contents::Single(thing(only)),
                _ => Contents::Apart { things: own.iter().map(thing).collect(), add },
            };
            let subject = match sort {
                Sort::Package => Subject::Dungeons,
                Sort::Boss => Subject::Monsters,
                Sort::Item => Subject::Items,
                Sort::Chest => Subject::Drops,
            };
            is_shown.then_some(Section { label, subject, about, noun, contents })
        };
        SECTIONS.into_iter().filter_map(section).collect()
    }

    fn preview(&self, document: &Document, _setup: &Setup, thing: &Thing, preview: &mut Preview<'_>) {
        let (files, text) = (self.files(document), document.node(&thing.address).text());
        match sort_of(text) {
            Some(Sort::Package) => preview::package(text.root(), preview),
            Some(Sort::Boss) => preview::boss(&files, text, preview),
            Some(Sort::Item) => preview::item(&files, text, preview),
            Some(Sort::Chest) => preview::chest(&files, text, preview),
            None => {}
        }
    }

    fn offer(&self, document: &Document, _setup: &Setup, _questions: &mut Preview<'_>) -> Offer {
        let (files, mut offer) = (self.files(document), Offer::default());
        offer.goods = self
            .own(document, &files, Sort::Item)
            .into_iter()
            .filter(|item| is_enabled(item))
            .map(|item| preview::good(&files, item))
            .collect();
        for text in [Sort::Boss, Sort::Chest].into_iter().flat_map(|sort| self.own(document, &files, sort)) {
            let (difficulties, is_filtered) =
                (files.difficulties(text), preview::entries(text).any(|entry| entry.filter().is_some()));
            let each = difficulties.all.iter().map(|chosen| Some((&difficulties, chosen)));
            for on in if is_filtered { each.collect() } else { vec![None] } {
                let (mut list, others) = preview::loot(&files, text, on);
                list.label.extend(on.map(|(_, chosen)| format!(" ({})", chosen.name)));
                offer.left_behind.extend(others.into_iter().map(|other| format!("{}: {other}", list.label)));
                offer.lists.push(list);
            }
        }
        offer.left_behind.push("Powers, boss health, level sync and permissions. Tables are for one player".to_owned());
        offer.left_behind.push("Items' materials, levels, enchantments and potion effects".to_owned());
        offer
    }

    fn loot(
        &self,
        document: &Document,
        _setup: &Setup,
        name: &str,
        difficulty: Option<&str>,
    ) -> Result<DropList, String> {
        let (files, file) = (self.files(document), loot::with_ending(name));
        let by_label = || files.of(Sort::Boss).find(|text| files.label(text).eq_ignore_ascii_case(name));
        let boss =
            files.find(Sort::Boss, &file).or_else(|| files.find(Sort::Chest, &file)).or_else(by_label).ok_or_else(
                || {
                    let near = nearest(&file, files.of(Sort::Boss).map(|text| file_name(text.name())));
                    format!(
                        "there is no boss \"{name}\"{}",
                        near.map(|near| format!(". Did you mean \"{near}\"?")).unwrap_or_default()
                    )
                },
            )?;
        let all = files.difficulties(boss);
        let is_chosen =
            |own: &&difficulty::Difficulty| difficulty.is_none_or(|word| own.name.eq_ignore_ascii_case(word));
        let chosen = all
            .all
            .iter()
            .find(is_chosen)
            .or_else(|| all.all.iter().find(|own| difficulty.is_some_and(|word| all.tier(word) == own.tier)));
        let chosen = chosen
            .ok_or_else(|| format!("its difficulties are {}", listed(all.all.iter().map(|own| &own.name), "and")))?;
        let (mut list, _) = preview::loot(&files, files.last_phase(boss), Some((&all, chosen)));
        if preview::entries(files.last_phase(boss)).any(|entry| entry.filter().is_some()) {
            list.label += &format!(" ({})", chosen.name);
        }
        Ok(list)
    }
}
