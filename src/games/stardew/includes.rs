//! The files that a pack names, which Content Patcher finds in any letter case on every system.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{JSON, codes::FILE_MISSING, line::has_token, pack};
use crate::{
    document::{Document, Text},
    shape::{Folder, Problems, codes::NOT_CHECKED},
    text::words::quoted,
};

/// Every file that a pack includes or loads, however deep.
#[derive(Default)]
pub struct PackFiles {
    pub texts: Vec<Text>,
    pub missing: Vec<String>,
}

impl PackFiles {
    pub fn read(main: &Text, root: &dyn Folder) -> Self {
        let named = |text: &Text| pack::changes(text.root()).items().flat_map(pack::files).collect::<Vec<_>>();
        let (mut files, mut pending) = (Self::default(), named(main));
        let mut seen = FxHashSet::from_iter([main.name().to_lowercase()]);
        let mut spellings = Spellings { root, listings: FxHashMap::default() };
        while let Some(written) = pending.pop() {
            if seen.insert(written.to_lowercase()) {
                let path = spellings.on_disk(&written);
                match root.text(&path, JSON) {
                    Some(text) => pending.extend(named(files.texts.push_mut(text))),
                    None => files.missing.push(path),
                }
            }
        }
        files
    }
}

/// Finds how the disk spells a path, and lists each folder only once.
struct Spellings<'a> {
    root: &'a dyn Folder,
    /// For each folder, its names by their lower case.
    listings: FxHashMap<String, FxHashMap<String, Vec<String>>>,
}

impl Spellings<'_> {
    /// A path that is not on the disk stays as it is written.
    fn on_disk(&mut self, written: &str) -> String {
        let mut path = String::new();
        for part in written.split('/') {
            let listing = self.listings.entry(path.clone()).or_insert_with(|| {
                let mut names: FxHashMap<String, Vec<String>> = FxHashMap::default();
                for name in self.root.folders(&path).into_iter().chain(self.root.files(&path)) {
                    names.entry(name.to_lowercase()).or_default().push(name);
                }
                names
            });
            let Some(names) = listing.get(&part.to_lowercase()) else { return written.to_owned() };
            path.push_str(if path.is_empty() { "" } else { "/" });
            path.push_str(names.iter().find(|name| *name == part).unwrap_or(&names[0]));
        }
        path
    }
}

/// Whether a text is a pack's own `content.json`, from whose folder every path runs, and not a file that one includes.
pub fn is_pack_root(main: &Text) -> bool {
    main.name().eq_ignore_ascii_case("content.json") || main.root().get_any_case("Format").exists()
}

/// Reports the files that the patches of a text name and the document lacks.
pub fn check(document: &Document, text: &Text, present: &pack::Texts<'_>, problems: &mut Problems) {
    for patch in pack::changes(text.root()).items().filter(|patch| pack::reads_files(*patch)) {
        let from = patch.get_any_case("FromFile");
        let is_optional = patch.get_any_case("When").members().any(|(key, _)| key.to_lowercase().contains("hasfile"));
        if from.str().is_some_and(has_token) {
            problems.add(&NOT_CHECKED, from, "Only the game knows which file a token names, so it was not read");
        }
        for path in pack::files(patch).into_iter().filter(|path| !is_optional && present.get(path).is_none()) {
            if is_pack_root(document.main()) {
                problems.add(&FILE_MISSING, from, format!("There is no file {path} in the pack, so it is skipped"));
            } else {
                let message = format!("{} was not found from here. Open the pack's folder to check it", quoted(&path));
                problems.add(&NOT_CHECKED, from, message);
            }
        }
    }
}
