//! `rulesmith rename`

use std::path::PathBuf;

use anyhow::Result;

use super::{
    Status, load, print, refusal,
    uses::{find, kind_parser, report_look_alikes},
};
use crate::{
    ruleset::{edit::references, schema::id_kinds},
    shape::Kind,
    text::words::{counted, quoted},
    workspace::Workspace,
};

#[derive(clap::Args)]
pub struct Args {
    /// A ruleset: a file, a folder or a package file
    path: PathBuf,
    /// What sort of thing it is
    #[arg(value_parser = kind_parser())]
    kind: &'static Kind,
    /// Its id. An item is catalog/entry, and a value is stat/value
    old: String,
    /// The id that it is to have. Another catalog before the slash moves an item there
    new: String,
}

pub fn run(args: &Args) -> Result<Status> {
    let store = load(&args.path)?;
    let (thing, document) = (find(&store, args.kind, &args.old)?, &store.document);
    let renaming = match (thing.owner.as_deref(), args.new.split_once('/')) {
        (Some(owner), Some((same, id))) if same == owner => references::rename(document, &thing, id),
        (Some(_), Some((catalog, id))) if id_kinds::is_entry(thing.kind) => {
            references::move_items(document, &[(thing.clone(), id.to_owned())], catalog)
        }
        _ => references::rename(document, &thing, &args.new),
    };
    let renaming = renaming.map_err(|why| refusal(format!("nothing was renamed. {why}")))?;
    report_look_alikes(
        &store,
        &renaming.look_alikes,
        "Spelt the same and left alone, since their meaning is not known:",
    );
    let mut workspace = Workspace::from(store);
    workspace.editor.apply("Rename", &renaming.changes)?;
    workspace.save()?;
    print(format_args!(
        "Renamed the {} to {}, with {}",
        thing.described(),
        quoted(&args.new),
        counted(renaming.uses, "use")
    ))?;
    Ok(Status::Fine)
}
