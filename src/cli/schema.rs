//! `rulesmith schema`

use std::path::PathBuf;

use anyhow::Result;

use super::{Status, load, print, refusal};
use crate::shape::json_schema;

#[derive(clap::Args)]
pub struct Args {
    /// A file or folder
    path: PathBuf,
}

pub fn run(args: &Args) -> Result<Status> {
    let store = load(&args.path)?;
    if store.document.main().is_broken() {
        return Err(refusal("the ids cannot be read from broken syntax; `rulesmith check` shows where it is"));
    }
    let names = store.format.checker().check(&store.document).names;
    print(format_args!("{:#}", json_schema(store.format, &store.document, &names)))?;
    Ok(Status::Fine)
}
