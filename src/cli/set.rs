//! `rulesmith set`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde_json::Value;

use super::{Status, load, refusal, say};
use crate::{
    document::{Address, Change, Step},
    shape::words::{counted, listed},
    workspace::Workspace,
};

#[derive(clap::Args)]
pub struct Args {
    /// A file or folder
    path: PathBuf,
    /// Where the value is, such as /catalogs/0/entries/3/item/cost/amount. A last step of - adds to a list
    pointer: String,
    /// The new value as JSON, so text needs its double quotes
    #[arg(allow_hyphen_values = true)]
    json: String,
    /// Another file of the folder or package, such as catalogs/gear.json
    #[arg(long, value_name = "F")]
    file: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let value: Value = serde_json::from_str(&args.json).map_err(|error| {
        anyhow!("the value is not JSON ({error}). Text needs double quotes that the shell leaves alone: '\"Rope\"'")
    })?;
    let store = load(&args.path)?;
    let file = match &args.file {
        None => store.document.main().name().clone(),
        Some(file) => {
            // The name within the folder, or the path as `check` prints it.
            let (name, path) = (file.replace('\\', "/"), std::path::absolute(file)?);
            let names = || store.document.texts().map(|text| text.name());
            let found =
                names().find(|known| ***known == name).or_else(|| names().find(|known| store.path_of(known) == path));
            // A mod's files are named from the folder above it.
            let found = found.or_else(|| {
                names().find(|known| {
                    args.path
                        .join(&name)
                        .canonicalize()
                        .is_ok_and(|own| store.path_of(known).canonicalize().is_ok_and(|known| known == own))
                })
            });
            found
                .ok_or_else(|| refusal(format!("there is no file {file} here, only {}", listed(names(), "and"))))?
                .clone()
        }
    };
    let mut workspace = Workspace::from(store);
    let address = Address::new(&file, &args.pointer);
    let list = address.parent().filter(|parent| !workspace.editor.document().node(parent).is_object());
    let change = match list.filter(|_| address.last() == Some(&Step::from("-"))) {
        Some(list) => Change::Append(list, value),
        None => Change::Set(address, value),
    };
    let before = workspace.editor.report().tally().errors;
    workspace.editor.apply("Set", &[change])?;
    workspace.save()?;
    let errors = workspace.editor.report().tally().errors;
    if errors > before {
        say(format_args!("Saved. There is now a total of {}; `rulesmith check` shows where", counted(errors, "error")));
    }
    Ok(Status::Fine)
}
