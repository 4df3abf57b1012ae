//! `rulesmith uses`

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rustc_hash::FxHashMap;

use super::{Status, load, print, refusal, say};
use crate::{
    document::{Address, LineCounter},
    ruleset::{
        MARINARA,
        edit::references::{self, Thing},
        model::{self, Ruleset},
        schema::id_kinds,
    },
    shape::{Format, Kind},
    text::words::{counted, nearest, quoted},
    workspace::Store,
};

#[derive(clap::Args)]
pub struct Args {
    /// A ruleset: a file, a folder or a package file
    path: PathBuf,
    /// What sort of thing it is
    #[arg(value_parser = kind_parser())]
    kind: &'static Kind,
    /// Its id. An item is catalog/entry, and a value is stat/value
    id: String,
}

pub fn kind_parser() -> impl TypedValueParser<Value = &'static Kind> {
    let find = |id: String| id_kinds::ALL.iter().copied().find(|kind| kind.id == id).ok_or("no such kind");
    PossibleValuesParser::new(id_kinds::ALL.iter().map(|kind| kind.id)).try_map(find)
}

pub fn run(args: &Args) -> Result<Status> {
    let store = load(&args.path)?;
    let thing = find(&store, args.kind, &args.id)?;
    let found = references::search(&store.document, std::slice::from_ref(&thing));
    if !found.uses.is_empty() {
        print(listing(&store, found.uses.iter().map(|found| &found.address)))?;
    }
    say(format_args!("The {} has {}", thing.described(), counted(found.uses.len(), "use")));
    report_look_alikes(&store, &found.look_alikes, "Spelt the same, at places whose meaning is not known:");
    Ok(Status::Fine)
}

pub fn find(store: &Store, kind: &'static Kind, name: &str) -> Result<Thing> {
    let document = &store.document;
    if !store.is_ruleset() {
        return Err(refusal(format!("this command is for rulesets, and this is a {}", store.format.name())));
    }
    references::require_readable(document).map_err(refusal)?;
    Thing::find(document, kind, name).ok_or_else(|| {
        let declared = MARINARA.choices(document, &model::names(Ruleset::new(document)), kind);
        let ids = || declared.iter().map(|thing| thing.id.as_str());
        let near = ids().find(|id| id.rsplit('/').next() == Some(name)).or_else(|| nearest(name, ids()));
        let hint = match near.filter(|near| *near != name) {
            Some(near) => format!(". Did you mean {}?", quoted(near)),
            None if Thing::has_owner(kind) && !name.contains('/') => ". Write its owner's id and a slash first".into(),
            None => String::new(),
        };
        refusal(format!("there is no {} {}{hint}", kind.noun, quoted(name)))
    })
}

pub fn report_look_alikes(store: &Store, look_alikes: &[Address], heading: &str) {
    if !look_alikes.is_empty() {
        say(format_args!("{heading}\n{}", listing(store, look_alikes)));
    }
}

/// A line for each value: where it is written, its pointer, and whose it is.
fn listing<'a>(store: &Store, values: impl IntoIterator<Item = &'a Address>) -> String {
    let mut counters: FxHashMap<Arc<str>, LineCounter<'_>> = FxHashMap::default();
    let line = |address: &Address| {
        let node = store.document.node(address);
        let counter = counters.entry(address.file.clone()).or_insert_with(|| LineCounter::new(node.text()));
        let (line, column) = counter.position(node.range().start);
        let user = references::users(&store.document, [address]).remove(0);
        let file = store.path_of(&address.file);
        format!("{}:{line}:{column}: {} ({} {})", file.display(), address.pointer, user.noun, quoted(&user.label))
    };
    values.into_iter().map(line).collect::<Vec<_>>().join("\n")
}
