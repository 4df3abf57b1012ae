//! The rulesets that the Engine has, and a copy of one.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{CouldNotAsk, Engine, error::Cause};
use crate::{
    document::{Document, Text},
    ruleset::model::{
        SYNTAX,
        files::{Member, RULESET, catalog_file},
    },
};

/// The id under which the Engine files a ruleset that was imported from a file.
pub(super) fn local_id(id: &str) -> String {
    format!("local/{id}")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Installed {
    /// As the Engine spelt it, for asking it again.
    pub(super) id: String,
    pub shown_id: String,
    pub name: String,
    pub newest: i64,
    /// Ascending, with the newest.
    pub versions: Vec<i64>,
}

impl Installed {
    /// The one with this id. `local/` may be left out.
    pub fn find<'a>(all: &'a [Self], id: &str) -> Option<&'a Self> {
        let with_id = |id: &str| all.iter().find(|installed| installed.id == id);
        with_id(id).or_else(|| with_id(&local_id(id)))
    }
}

#[derive(Deserialize)]
struct Listed {
    definition: Definition,
    /// Only an imported ruleset has them.
    versions: Option<Vec<i64>>,
}

#[derive(Deserialize)]
struct Definition {
    id: String,
    name: Option<String>,
    version: i64,
}

#[derive(Deserialize)]
struct Source {
    ruleset: String,
    /// The text of each catalog file, by the catalog's id.
    catalogs: BTreeMap<String, String>,
}

impl Engine {
    pub fn installed(&self) -> Result<Vec<Installed>, CouldNotAsk> {
        let reply = self.connection.get("/api/capability-packages/rulesets", &[])?;
        let installed = |Listed { definition: Definition { id, name, version }, versions }| {
            let mut versions: Vec<i64> = versions.into_iter().flatten().chain([version]).collect();
            versions.sort_unstable();
            versions.dedup();
            let name = self.connection.fit_to_show(name.as_ref().unwrap_or(&id));
            Installed { shown_id: self.connection.fit_to_show(&id), id, name, newest: version, versions }
        };
        Ok(self.connection.success::<Vec<Listed>>(&reply)?.into_iter().map(installed).collect())
    }

    /// The texts as the Engine stores them, named as in a folder. It keeps no manifest, and gives no translations.
    pub fn fetch(&self, installed: &Installed, version: i64) -> Result<Document, CouldNotAsk> {
        let query = [("rulesetId", installed.id.as_str()), ("version", &version.to_string())];
        let reply = self.connection.get("/api/game-rulesets/source", &query)?;
        if matches!(reply.status, 404 | 409) {
            // The version is gone or damaged, or this Engine lacks the route. Only its own words tell which.
            return Err(CouldNotAsk { cause: Cause::NoSource, ..self.connection.unexpected(&reply) });
        }
        let Source { ruleset, catalogs } = self.connection.success(&reply)?;
        let mut document = Document::new(Text::new(RULESET, &ruleset, SYNTAX));
        for (id, source) in catalogs {
            let file = catalog_file(&id);
            // The name becomes a path on disk. A true catalog id has only letters, digits and underscores.
            if Member::of(&file) != Some(Member::Catalog) {
                return Err(Cause::Nonsense.into());
            }
            document.add(Text::new(&file, &source, SYNTAX));
        }
        let is_whole = document.texts().all(|text| !text.is_broken() && text.root().is_object());
        if is_whole { Ok(document) } else { Err(Cause::Nonsense.into()) }
    }
}
