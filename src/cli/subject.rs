//! The ruleset and the layers that a preview or a handout is made from.

use std::{fmt::Display, path::PathBuf};

use anyhow::Result;

use super::{load, refusal, say};
use crate::{
    ruleset::{
        model::{Ruleset, id_of},
        preview::economy::World,
    },
    text::words::{listed, nearest, quoted},
    workspace::Store,
};

/// What every preview is of.
#[derive(clap::Args)]
pub struct Subject {
    /// A file or folder
    pub path: PathBuf,
    /// Turn a layer on. Repeat it for several
    #[arg(long = "layer", value_name = "ID")]
    layers: Vec<String>,
}

impl Subject {
    /// Warns of whatever could not be read, since a preview leaves it out.
    pub fn load(&self) -> Result<Store> {
        let store = load(&self.path)?;
        let broken =
            store.document.texts().filter(|text| text.is_broken()).map(|text| (text.name(), "has broken syntax"));
        for (name, fault) in broken.chain(store.missing.iter().map(|name| (name, "is missing"))) {
            say(format_args!("warning: {} {fault}, so the answer may be incomplete", store.path_of(name).display()));
        }
        Ok(store)
    }

    pub fn world<'a>(&self, store: &'a Store) -> Result<World<'a>> {
        if !store.is_ruleset() {
            return Err(refusal(format!(
                "this needs a Marinara ruleset, and the file is of another kind: {}",
                store.format.name()
            )));
        }
        let ruleset = Ruleset::new(&store.document);
        let layers = ruleset.layers();
        if let Some(id) = self.layers.iter().find(|id| !layers.by_id(id).exists()) {
            return Err(unknown("layer", id, layers.items().map(id_of)));
        }
        let world = World::new(ruleset, &self.layers);
        for warning in world.layers.dropped.iter().map(ToString::to_string).chain(world.blind_spot().map(str::to_owned))
        {
            say(format_args!("warning: {warning}"));
        }
        Ok(world)
    }
}

/// Refuses a name, and says what it may have meant or else what there is.
pub fn unknown<T: AsRef<str> + Display>(noun: &str, name: &str, known: impl IntoIterator<Item = T>) -> anyhow::Error {
    let known: Vec<T> = known.into_iter().collect();
    let help = match nearest(name, known.iter().map(AsRef::as_ref)) {
        Some(near) => format!("Did you mean {}?", quoted(near)),
        None if known.is_empty() => "The file has none".to_owned(),
        None => format!("Choose from {}", listed(&known, "or")),
    };
    refusal(format!("there is no {noun} {}. {help}", quoted(name)))
}
