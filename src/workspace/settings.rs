//! What the editor remembers between runs.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{FileError, write_file};

const FILE: &str = "settings.json";
const VERSION: u64 = 1;
const MAX_RECENT: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// Where the author was in a document, in terms that outlast changes to it and to the window.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    /// The tab's id, or else its title.
    pub tab: String,
    /// The section's title.
    pub section: Option<String>,
    /// The id of the thing in that section.
    pub thing: Option<String>,
}

/// The default is kept nowhere: saving it does nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// The latest first.
    pub recent: Vec<PathBuf>,
    pub theme: Theme,
    pub zoom: Option<f32>,
    /// Its size while it is not maximised.
    pub window_size: Option<[f32; 2]>,
    pub maximised: bool,
    /// Where each recent file was left.
    pub bookmarks: BTreeMap<PathBuf, Bookmark>,
    /// The ids of problem codes that the window hides.
    pub muted: BTreeSet<String>,
    /// Free JSON for each ruleset, such as its test character, by the ruleset's id.
    pub rulesets: BTreeMap<String, Value>,
    /// The version of each ruleset that was last exported, by its id.
    pub exported: BTreeMap<String, i64>,
    /// Where a new document was last saved.
    pub save_folder: Option<PathBuf>,
    /// Where anything was last exported.
    pub export_folder: Option<PathBuf>,
    /// Where the author's Engine listens, if not at its default address. Its admin secret is never stored.
    pub engine_url: Option<String>,
    #[serde(skip)]
    file: Option<PathBuf>,
    /// The fields as they were last read or written.
    #[serde(skip)]
    stored: Map<String, Value>,
}

impl Settings {
    pub fn user_folder() -> Option<PathBuf> {
        Some(dirs::config_dir()?.join("rulesmith"))
    }

    /// Never fails: whatever cannot be read takes its default.
    pub fn load(folder: &Path) -> Self {
        let file = folder.join(FILE);
        let mut fields = read(&file).unwrap_or_default();
        let parse = |fields: Map<String, Value>| serde_json::from_value::<Self>(fields.into());
        fields.retain(|key, value| parse(Map::from_iter([(key.clone(), value.clone())])).is_ok());
        let mut settings = parse(fields).unwrap_or_default();
        settings.zoom = settings.zoom.filter(|zoom| (0.2..=5.0).contains(zoom));
        settings.window_size =
            settings.window_size.filter(|size| size.iter().all(|side| (200.0..=16e3).contains(side)));
        Self { file: Some(file), stored: settings.fields(), ..settings }
    }

    /// Writes only what has changed here, so that keys of other releases and changes from other windows stay.
    pub fn save(&mut self) -> Result<(), FileError> {
        let fields = self.fields();
        let Some(file) = self.file.as_ref().filter(|_| fields != self.stored) else { return Ok(()) };
        let mut on_disk = read(file).unwrap_or_else(|| {
            fs::rename(file, file.with_extension("damaged.json")).ok();
            Map::new()
        });
        on_disk.entry("version").or_insert(VERSION.into());
        overlay(&mut on_disk, &self.stored, &fields);
        write_file(file, format!("{:#}\n", Value::from(on_disk)).as_bytes())?;
        self.stored = fields;
        Ok(())
    }

    /// Takes note that a copy of these settings was saved, so that the next save writes only what changed since.
    pub fn note_saved(&mut self, copy: Self) {
        self.stored = copy.stored;
    }

    pub fn add_recent(&mut self, path: &Path) {
        // JSON cannot hold a path that is not Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|recent| recent != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }

    /// Only recent files keep one.
    pub fn set_bookmark(&mut self, path: PathBuf, bookmark: Bookmark) {
        self.bookmarks.insert(path, bookmark);
        self.bookmarks.retain(|path, _| self.recent.contains(path));
    }

    fn fields(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(fields)) => fields,
            _ => self.stored.clone(),
        }
    }
}

fn read(file: &Path) -> Option<Map<String, Value>> {
    serde_json::from_str(fs::read_to_string(file).ok()?.trim_start_matches('\u{feff}')).ok()
}

/// Makes in `target` the changes that lead from `old` to `new`.
fn overlay(target: &mut Map<String, Value>, old: &Map<String, Value>, new: &Map<String, Value>) {
    target.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, new) in new.iter().filter(|(key, new)| old.get(*key) != Some(new)) {
        match (target.get_mut(key), old.get(key), new) {
            (Some(Value::Object(target)), Some(Value::Object(old)), Value::Object(new)) => overlay(target, old, new),
            _ => drop(target.insert(key.clone(), new.clone())),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_bad_field_costs_only_itself_and_unknown_keys_stay() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(FILE);
        fs::write(&file, r#"{"version": 7, "theme": "sepia", "zoom": 1.5, "muted": ["a"], "later": [1]}"#).unwrap();
        let mut settings = Settings::load(folder.path());
        assert_eq!((settings.theme, settings.zoom, settings.muted.len()), (Theme::System, Some(1.5), 1));
        settings.zoom = Some(2.0);
        settings.save().unwrap();
        let expected = json!({"version": 7, "theme": "sepia", "zoom": 2.0, "muted": ["a"], "later": [1]});
        assert_eq!(Value::from(read(&file).unwrap()), expected);
    }

    #[test]
    fn a_damaged_file_gives_defaults_and_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE), "{\"recent\": [").unwrap();
        let mut settings = Settings::load(folder.path());
        settings.theme = Theme::Dark;
        settings.save().unwrap();
        assert_eq!(Settings::load(folder.path()).theme, Theme::Dark);
        assert_eq!(fs::read_to_string(folder.path().join("settings.damaged.json")).unwrap(), "{\"recent\": [");
    }

    #[test]
    fn two_windows_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        for (id, mut window) in [("a", Settings::load(folder.path())), ("b", Settings::load(folder.path()))] {
            window.rulesets.insert(id.to_owned(), json!({"level": 1}));
            window.save().unwrap();
        }
        assert_eq!(Settings::load(folder.path()).rulesets.keys().collect::<Vec<_>>(), ["a", "b"]);
    }
}
