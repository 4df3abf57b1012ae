//! `rulesmith engine import`

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;

use super::{greet, load};
use crate::{
    cli::{Status, check::list_problems, excerpt::OWN_FIXES, export, print, refusal, say},
    document::Change,
    engine::{Import, Verdict},
    ruleset::package::{self, Options},
    shape::Problem,
    workspace::{Store, Workspace},
};

#[derive(clap::Args)]
pub struct Args {
    /// A ruleset: a single file, a folder or a package file
    path: PathBuf,
    /// If the version is taken, use the next free one, in the Engine and in the ruleset itself
    #[arg(long)]
    bump: bool,
}

pub fn run(args: &Args, url: &str) -> Result<Status> {
    let (store, submission) = load(&args.path)?;
    let not_imported = |why: &str| refusal(format!("{} was not imported: {why}", args.path.display()));
    let refused = |problems: &[Arc<Problem>]| -> Result<Status> {
        list_problems(&store, &args.path, problems, OWN_FIXES, None)?;
        Err(not_imported("the Engine refuses it"))
    };
    let engine = greet(url)?;
    if let Verdict::Refused(problems) = engine.check(&submission)? {
        return refused(&problems);
    }
    // A version is stored for good, so what blocks an export blocks this. The Engine has just vouched for newer keys.
    let options = Options { package: submission.is_package(), allow_unknown_keys: true, ..Options::default() };
    if let Err(blocked) = package::export(&store.document, options) {
        export::explain(&blocked, &store, &args.path);
        return Err(not_imported(&blocked.to_string()));
    }

    let (stored, mut version) = (engine.stored_versions(&submission)?, submission.version());
    let mut outcome = engine.import(&submission, &stored)?;
    if let (Import::VersionTaken(stored), true) = (&outcome, args.bump) {
        version = stored.next_free();
        outcome = engine.import(&submission.with_version(version)?, stored)?;
    }
    match outcome {
        Import::Stored(receipt) => {
            if version != submission.version() {
                keep_version(&store, &args.path, version);
            }
            print(&receipt.headline)?;
            receipt.advice.iter().for_each(say);
            Ok(Status::Fine)
        }
        Import::VersionTaken(stored) => Err(not_imported(&format!(
            "version {version} is taken, and the Engine never replaces one. The next free version is {}, which --bump \
             takes",
            stored.next_free()
        ))),
        Import::SwitchedOff(advice) => Err(not_imported(&advice)),
        Import::Refused(problems) => refused(&problems),
    }
}

/// Writes the version that was imported into the ruleset itself. The import stands even if this fails.
fn keep_version(store: &Store, given: &Path, version: i64) {
    let mut workspace = Workspace::from(store.clone());
    let mut save = || -> Result<()> {
        workspace.editor.apply("Raise version", &[Change::set(store.document.main().address("version"), version)])?;
        Ok(workspace.save()?)
    };
    match save() {
        Ok(()) => say(format_args!("Raised the version in {} to {version}.", given.display())),
        Err(error) => say(format_args!("warning: the ruleset itself keeps its old version: {error}")),
    }
}
