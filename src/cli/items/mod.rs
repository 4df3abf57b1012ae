//! `rulesmith items export` and `rulesmith items import`

mod import;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Status, load, print, refusal};
use crate::{
    ruleset::model::{Catalog, Item, Ruleset},
    spreadsheet::{Columns, FileType},
    text::words::{counted, listed, quoted},
    workspace::{Workspace, write_export},
};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Write a row for each item
    Export(Export),
    /// Show what a list of items would add and change, or apply it
    Import(import::Args),
}

#[derive(clap::Args)]
pub struct Export {
    /// A ruleset: a single file, a folder or a package file
    path: PathBuf,
    /// The file to write, ending in .xlsx, .csv or .tsv
    #[arg(short, long, value_name = "SHEET")]
    output: PathBuf,
    /// Only the items of this catalog
    #[arg(long, value_name = "ID")]
    catalog: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    match args {
        Args::Export(args) => export(args),
        Args::Import(args) => import::run(args),
    }
}

/// Opens a ruleset whose items can all be read, and which has that catalog of items.
fn open(path: &Path, catalog: Option<&str>) -> Result<(Workspace, Columns)> {
    let store = load(path)?;
    if !store.is_ruleset() {
        return Err(refusal(format!("only a ruleset has items, and this is of the kind \"{}\"", store.format.name())));
    }
    let workspace = Workspace::from(store);
    let ruleset = Ruleset::new(workspace.editor.document());
    let unread =
        |it: &Catalog<'_>| it.header.has("asset") && it.entries.present().is_none_or(|list| list.text().is_broken());
    if ruleset.root.text().is_broken() || ruleset.item_catalogs().any(|catalog| unread(&catalog)) {
        return Err(refusal("a file of the ruleset is missing or has broken syntax; `rulesmith check` shows where"));
    }
    let ids = || ruleset.item_catalogs().map(|catalog| catalog.id);
    if let Some(unknown) = catalog.filter(|wanted| !ids().any(|id| id == *wanted)) {
        return Err(refusal(format!(
            "there is no catalog of items {}. Declared: {}",
            quoted(unknown),
            listed(ids(), "and")
        )));
    }
    let columns = Columns::new(ruleset, &workspace.editor.report().names);
    Ok((workspace, columns))
}

fn export(args: &Export) -> Result<Status> {
    let cannot_write = || format!("cannot write {}", args.output.display());
    let file_type = FileType::of(&args.output).with_context(cannot_write)?;
    let (workspace, columns) = open(&args.path, args.catalog.as_deref())?;
    let is_wanted = |item: &Item<'_>| args.catalog.as_ref().is_none_or(|id| id == item.catalog);
    let items: Vec<Item<'_>> = Ruleset::new(workspace.editor.document()).items().filter(is_wanted).collect();
    let bytes = file_type.write(&columns.sheet(&items)).with_context(cannot_write)?;
    write_export(workspace.store(), &args.output, &bytes)?;
    print(format_args!("Wrote {} to {}", counted(items.len(), "item"), args.output.display()))?;
    Ok(Status::Fine)
}
