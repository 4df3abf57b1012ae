//! Telling the plugin's files apart, and finding one by its name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{difficulty::Difficulties, loot::with_ending};
use crate::{
    document::{Document, Node, Syntax, Text},
    games::minecraft::{has_any, plain},
    shape::Folder,
    text::words::from_id,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Package,
    Boss,
    Item,
    Chest,
}

const FOLDERS: [(&str, Sort); 5] = [
    ("content_packages", Sort::Package),
    ("dungeonpackages", Sort::Package),
    ("custombosses", Sort::Boss),
    ("customitems", Sort::Item),
    ("customtreasurechests", Sort::Chest),
];
/// The plugin's other folders, whose files reuse the same keys.
pub const OTHER_FOLDERS: [&str; 9] = [
    "npcs",
    "customevents",
    "customquests",
    "customspawns",
    "customarenas",
    "powers",
    "mobproperties",
    "enchantments",
    "wormholes",
];
pub const MAX_DEPTH: usize = 12;

impl Sort {
    /// Where the plugin looks for files of this sort.
    pub fn folder(self) -> &'static str {
        FOLDERS.iter().find(|(_, sort)| *sort == self).map_or("", |(folder, _)| folder)
    }
}

pub fn folder_sort(name: &str) -> Option<Sort> {
    FOLDERS.iter().find(|(folder, _)| *folder == name).map(|(_, sort)| *sort)
}

/// What the folders on a path say that its file is.
pub fn path_sort(path: &str) -> Option<Sort> {
    path.split('/').find_map(folder_sort)
}

pub fn sort_of(text: &Text) -> Option<Sort> {
    path_sort(text.name()).or_else(|| content_sort(text))
}

/// What the keys of a file say that it is.
pub fn content_sort(text: &Text) -> Option<Sort> {
    let has = |keys: &[&str]| has_any(text, keys);
    match () {
        () if has(&["difficulties", "dungeonSizeCategory", "contentType"]) => Some(Sort::Package),
        () if has(&["entityType", "uniqueLootList", "healthMultiplier"]) => Some(Sort::Boss),
        () if has(&["material"]) && has(&["itemType", "enchantments", "lore", "scalability", "dropWeight"]) => {
            Some(Sort::Item)
        }
        () => has(&["lootList"]).then_some(Sort::Chest),
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The plugin's files under a folder: all in its own folders, which may lie up to two levels down, and with `loose`
/// those directly in it that look the part.
pub fn paths(root: &dyn Folder, loose: bool) -> Vec<String> {
    let (mut found, mut pending) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = pending.pop() {
        let join = |name: String| if folder.is_empty() { name } else { format!("{folder}/{name}") };
        let (is_own, depth) = (path_sort(&folder).is_some(), folder.split('/').filter(|name| !name.is_empty()).count());
        if is_own || (loose && depth == 0) {
            let looks_own =
                |path: &String| is_own || root.text(path, Syntax::YAML).is_some_and(|text| sort_of(&text).is_some());
            found.extend(
                root.files(&folder).into_iter().filter(|name| name.ends_with(".yml")).map(join).filter(looks_own),
            );
        }
        if depth
            < if is_own {
                MAX_DEPTH
            } else if loose {
                3
            } else {
                1
            }
        {
            pending.extend(root.folders(&folder).into_iter().rev().map(join));
        }
    }
    found
}

/// The files of a document by sort and name.
pub struct Files<'a> {
    pub all: Vec<(Sort, &'a Text)>,
    by_name: FxHashMap<(Sort, &'a str), &'a Text>,
    /// The package that each boss file belongs to.
    homes: FxHashMap<String, Node<'a>>,
    /// The worlds that bosses spawn in, and the folders that their files are in.
    boss_places: FxHashSet<&'a str>,
    /// By path.
    labels: FxHashMap<&'a str, String>,
    /// The plugin's whole folder was opened, so a file that is not here does not exist.
    is_whole: bool,
}

/// The boss file that an objective or a phase names.
pub fn named_boss(text: &str) -> Option<String> {
    let keyed = text
        .split(':')
        .find_map(|part| part.split_once('=').filter(|(key, _)| key.trim().eq_ignore_ascii_case("filename")));
    keyed.map(|(_, name)| name).or_else(|| text.split(':').next().filter(|name| !name.contains('='))).map(with_ending)
}

fn worlds_of(boss: &Text) -> impl Iterator<Item = &str> {
    boss.root().get("spawnLocations").strs().filter_map(|place| place.split(',').next())
}

/// The world and the folder in which a package says that its bosses are.
pub fn places_of(package: Node<'_>) -> impl Iterator<Item = &str> {
    ["worldName", "dungeonConfigFolderName"].into_iter().filter_map(move |key| package.get(key).str())
}

pub fn is_enabled(text: &Text) -> bool {
    text.root().get("isEnabled").bool() != Some(false)
}

/// Each file's name in the game, without colour codes and placeholders. Files that share one are told apart by how
/// their file names end.
fn labels<'a>(all: &[(Sort, &'a Text)]) -> FxHashMap<&'a str, String> {
    let words = |text: &'a Text| file_name(text.name()).trim_end_matches(".yml").split('_');
    let mut twins: FxHashMap<(Sort, String), Vec<&Text>> = FxHashMap::default();
    for (sort, text) in all {
        let name = plain(text.root().get("name").as_text().unwrap_or_default());
        let name = name.split_whitespace().filter(|word| !word.starts_with('$')).collect::<Vec<_>>().join(" ");
        let name = if name.is_empty() { from_id(&words(text).collect::<Vec<_>>().join(" ")) } else { name };
        twins.entry((*sort, name)).or_default().push(text);
    }
    let mut labels = FxHashMap::default();
    for ((_, name), texts) in twins {
        let shared = texts
            .iter()
            .map(|text| words(text).zip(words(texts[0])).take_while(|(a, b)| a == b).count())
            .min()
            .unwrap_or(0);
        labels.extend(texts.iter().map(|text| {
            let own = words(text).skip(shared).collect::<Vec<_>>().join(" ");
            (&**text.name(), if own.is_empty() { name.clone() } else { format!("{name} ({own})") })
        }));
    }
    labels
}

impl<'a> Files<'a> {
    pub fn new(document: &'a Document, is_folder: bool) -> Self {
        let all: Vec<(Sort, &Text)> = document.texts().filter_map(|text| Some((sort_of(text)?, text))).collect();
        let by_name = all.iter().rev().map(|(sort, text)| ((*sort, file_name(text.name())), *text)).collect();
        let is_whole = is_folder && all.iter().any(|(_, text)| path_sort(text.name()).is_some());
        let bosses = all.iter().filter(|(sort, _)| *sort == Sort::Boss);
        let boss_places = bosses.flat_map(|(_, boss)| worlds_of(boss).chain(boss.name().rsplit('/').skip(1))).collect();
        let mut files = Self { labels: labels(&all), all, by_name, homes: FxHashMap::default(), boss_places, is_whole };
        files.homes = files.find_homes();
        files
    }

    fn find_homes(&self) -> FxHashMap<String, Node<'a>> {
        let packages = self.of(Sort::Package).map(Text::root).filter(|root| !root.get("difficulties").is_empty());
        let (mut pending, mut worlds) = (Vec::new(), FxHashMap::default());
        for package in packages {
            pending.extend(package.get("dungeonObjectives").strs().filter_map(named_boss).map(|boss| (boss, package)));
            worlds.extend(package.get("worldName").str().map(|world| (world, package)));
        }
        for boss in self.of(Sort::Boss) {
            let home = worlds_of(boss).find_map(|world| worlds.get(world));
            pending.extend(home.map(|package| (file_name(boss.name()).to_owned(), *package)));
        }
        let mut homes = FxHashMap::default();
        while let Some((boss, package)) = pending.pop() {
            if let std::collections::hash_map::Entry::Vacant(home) = homes.entry(boss) {
                let phases =
                    self.find(Sort::Boss, home.key()).into_iter().flat_map(|text| text.root().get("phases").strs());
                pending.extend(phases.filter_map(named_boss).map(|phase| (phase, package)));
                home.insert(package);
            }
        }
        homes
    }

    pub fn label(&self, text: &Text) -> String {
        self.labels.get(&**text.name()).cloned().unwrap_or_default()
    }

    pub fn of(&self, sort: Sort) -> impl Iterator<Item = &'a Text> {
        self.all.iter().filter(move |(own, _)| *own == sort).map(|(_, text)| *text)
    }

    pub fn find(&self, sort: Sort, name: &str) -> Option<&'a Text> {
        self.by_name.get(&(sort, name)).copied()
    }

    /// Whether enough is open to say that a file of this sort does not exist.
    pub fn knows(&self, sort: Sort) -> bool {
        self.is_whole || (self.all.len() > 1 && self.of(sort).next().is_some())
    }

    /// Whether any boss is in the world or the folder of a package.
    pub fn has_bosses_of(&self, package: Node<'_>) -> bool {
        places_of(package).any(|place| self.boss_places.contains(place))
    }

    /// The package of the dungeon that a boss is in.
    pub fn home(&self, boss: &Text) -> Option<Node<'a>> {
        self.homes.get(file_name(boss.name())).copied()
    }

    pub fn difficulties(&self, boss: &Text) -> Difficulties {
        self.home(boss).map_or_else(Difficulties::standard, Difficulties::of)
    }

    /// The file that a boss dies as, and so takes its loot from.
    pub fn last_phase(&self, boss: &'a Text) -> &'a Text {
        let share =
            |phase: &&str| phase.rsplit(':').next().and_then(|share| share.trim().parse::<f64>().ok()).unwrap_or(1.0);
        let last = boss.root().get("phases").strs().min_by(|a, b| share(a).total_cmp(&share(b)));
        last.and_then(named_boss).and_then(|name| self.find(Sort::Boss, &name)).unwrap_or(boss)
    }
}
