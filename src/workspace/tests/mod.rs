//! The workspace on real files.

mod crashes;
mod fuzz;
mod outside;
mod released;
mod saving;

use std::{fs, path::PathBuf};

use super::*;
use crate::{document::Change, ruleset::fixture::STARTERS};

const CATALOG: &str = "catalogs/goods.json";

/// A temporary folder with a ruleset in it.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    /// One file, `ruleset.json`, named "Trial", whose first catalog has the item "Rope".
    pub fn single() -> Self {
        let mut editor = Editor::new(STARTERS[0].document("Trial"), &crate::ruleset::MARINARA);
        let category = editor.document().main().root().at("items/categories").nth(0).get("id").to_value();
        let rope = serde_json::json!([{"id": "rope", "label": "Rope", "item": {"category": category}}]);
        editor.apply("", &[Change::Set(editor.document().main().address("catalogs/0/entries"), rope)]).unwrap();
        let scratch = Self(tempfile::tempdir().unwrap());
        scratch.write("ruleset.json", editor.document().main().source());
        scratch
    }

    /// The same, with the catalog in `catalogs/goods.json`.
    pub fn folder() -> Self {
        let scratch = Self::single();
        let mut workspace = scratch.open();
        let document = workspace.editor.document();
        let catalog = crate::ruleset::model::Ruleset::new(document).catalog("goods").unwrap();
        let changes = crate::ruleset::edit::catalog_files::move_to_file(document, catalog).unwrap();
        workspace.editor.apply("", &changes).unwrap();
        workspace.save().unwrap();
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn open(&self) -> Workspace {
        Workspace::open(self.0.path()).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn replace(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} has no {old}");
        self.write(name, self.read(name).replacen(old, new, 1));
    }
}

fn set(workspace: &mut Workspace, file: &str, pointer: &str, value: impl Into<serde_json::Value>) {
    workspace.editor.apply("Set", &[Change::set(crate::document::Address::new(file, pointer), value)]).unwrap();
}

fn value(workspace: &Workspace, file: &str, pointer: &str) -> serde_json::Value {
    workspace.editor.document().node(&crate::document::Address::new(file, pointer)).to_value()
}

/// The codes of the errors, and of a stale manifest.
fn codes(workspace: &Workspace) -> Vec<&'static str> {
    let counts =
        |code: &&crate::shape::Code| code.severity == crate::shape::Severity::Error || code.id == "manifest-stale";
    workspace.editor.report().problems().iter().map(|problem| problem.code).filter(counts).map(|code| code.id).collect()
}

/// Takes in whatever is on disk, settling no conflict.
fn sync(workspace: &mut Workspace) -> MergeOutcome {
    workspace.take_in(&workspace.store().unwrap().reread().unwrap(), |_| None).unwrap()
}

fn rename_catalog(workspace: &mut Workspace, id: &str) {
    use crate::ruleset::{edit::references, schema::id_kinds};
    let document = workspace.editor.document();
    let catalog = references::Thing::find(document, &id_kinds::CATALOG, "goods").unwrap();
    let changes = references::rename(document, &catalog, id).unwrap().changes;
    workspace.editor.apply("Rename", &changes).unwrap();
}
