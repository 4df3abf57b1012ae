//! `rulesmith fix`

use std::path::PathBuf;

use anyhow::Result;

use super::{Status, excerpt::shown_path, print, say};
use crate::{
    shape::safe_fixes,
    text::{encoding::Encoding, words::counted},
    workspace::{Store, Workspace},
};

#[derive(clap::Args)]
pub struct Args {
    /// A file or folder
    path: PathBuf,
    /// Convert files that are not Unicode to UTF-8 from this code page, such as gbk, shift-jis or windows-1252.
    /// `mixed` is UTF-8 with stray Windows-1252 bytes
    #[arg(long, value_name = "NAME", value_parser = code_page)]
    encoding: Option<Encoding>,
}

fn code_page(label: &str) -> Result<Encoding, &'static str> {
    Encoding::from_label(label).ok_or("this is not the name of a code page")
}

pub fn run(args: &Args) -> Result<Status> {
    let store = Store::load_as(&args.path, args.encoding)?;
    if let Err(error) = store.require_known_encoding() {
        say("To convert it, name its code page with --encoding.");
        return Err(error.into());
    }
    let fixes = safe_fixes(&store.document, store.format);
    let mut workspace = Workspace::from(store.clone());
    workspace.editor.apply("Fix all", &fixes.changes)?;
    let saved = workspace.begin_save(None)?.in_utf8().run()?;
    workspace.finish_save(saved);

    // Saving mends some faults of the files themselves.
    let is_gone = |code, message: &str| {
        !workspace.editor.report().problems().iter().any(|left| left.code == code && left.message == message)
    };
    let by_saving = store.problems.iter().filter(|problem| is_gone(problem.code, &problem.message));
    let mended: Vec<_> = by_saving.chain(&fixes.mended).collect();
    for problem in &mended {
        let file = shown_path(&store.path_of(&problem.address.file), &args.path);
        print(format_args!("fixed[{}] {file}#{}: {}", problem.code.id, problem.address.pointer, problem.message))?;
    }
    let errors = workspace.editor.report().tally().errors;
    print(format_args!("{} fixed, {} left", counted(mended.len(), "problem"), counted(errors, "error")))?;
    Ok(if errors > 0 { Status::Refused } else { Status::Fine })
}
