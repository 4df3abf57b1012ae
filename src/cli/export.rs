//! `rulesmith export`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{
    Status,
    excerpt::{self, shown_path},
    print, refusal, say,
};
use crate::{
    ruleset::{
        check::unjudged::unjudged_sentence,
        package::{self, Blocked, IMPORT_STEPS, Options},
    },
    text::words::byte_size,
    workspace::{Store, Workspace, export_path, write_export},
};

#[derive(clap::Args)]
pub struct Args {
    /// A ruleset: a single file, a folder or a package file
    path: PathBuf,
    /// The file to write, or a folder to write it in
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write a package file, which keeps catalog files and translations
    #[arg(long)]
    package: bool,
    /// Raise the version by one, in the export and in the ruleset itself
    #[arg(long)]
    bump: bool,
    /// Let pass keys that resemble no known key, and so may be newer than this editor
    #[arg(long)]
    allow_unknown_keys: bool,
    /// Drop all spacing. That is done anyway for a file that fits only so
    #[arg(long)]
    compact: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let store = Store::load(&args.path)?;
    if !store.is_ruleset() {
        return Err(refusal(format!(
            "only a ruleset can be exported, and this is of the kind \"{}\"",
            store.format.name()
        )));
    }
    store.require_known_encoding()?;
    let mut workspace = Workspace::from(store.clone());
    if let Some(raise) =
        package::raise_version(&store.document).filter(|_| args.bump && !store.document.main().is_broken())
    {
        workspace.editor.apply("Raise version", &[raise])?;
    }
    let options = Options {
        package: args.package,
        compact: args.compact,
        allow_unknown_keys: args.allow_unknown_keys,
        exact_api: None,
    };
    let export = package::export(workspace.editor.document(), options).map_err(|blocked| {
        explain(&blocked, &store, &args.path);
        refusal(format!("{} was not exported: {blocked}", args.path.display()))
    })?;
    let path = export_path(&args.output, &export.file_name);
    write_export(Some(&store), &path, export.source.as_bytes())?;

    let version = workspace.editor.document().main().root().get("version").raw().into_owned();
    print(format_args!("Wrote {}: version {version}, {}", path.display(), byte_size(export.source.len())))?;
    export.remarks.iter().for_each(|remark| say(format_args!("{remark}.")));
    if workspace.is_modified() {
        match workspace.save() {
            Ok(()) => say(format_args!("Raised the version in {} too.", args.path.display())),
            Err(error) => say(format_args!("warning: the ruleset itself keeps its old version: {error}")),
        }
    }
    if let Some(unjudged) = unjudged_sentence(workspace.editor.report()) {
        say(unjudged);
    }
    say_import_steps();
    Ok(Status::Fine)
}

/// Says how an exported file gets into the Engine.
pub fn say_import_steps() {
    for (step, number) in IMPORT_STEPS.iter().zip(1..) {
        say(format_args!("{number}. {step}"));
    }
}

/// Shows the errors that block an export.
pub fn explain(blocked: &Blocked, store: &Store, given: &Path) {
    let Blocked::Errors { document, errors, is_output, may_be_newer } = blocked else { return };
    let file_name = |name: &str| match is_output {
        true => format!("(export) {name}"),
        false => shown_path(&store.path_of(name), given),
    };
    excerpt::render(&excerpt::place(document, errors, file_name), excerpt::OWN_FIXES, &std::io::stderr()).say();
    if *may_be_newer {
        say("These keys may be newer than this editor. If the Engine knows them, add --allow-unknown-keys.");
    }
}
