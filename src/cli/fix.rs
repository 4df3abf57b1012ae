//! `rulesmith fix`

use std::path::PathBuf;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::{Status, excerpt::shown_path, print, say};
use crate::{
    shape::{Problem, safe_fixes},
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
    let mended: Vec<&Problem> = by_saving.chain(&fixes.mended).map(|problem| &**problem).collect();
    for (problem, count) in with_counts(&mended) {
        let file = shown_path(&store.path_of(&problem.address.file), &args.path);
        let Problem { code, address, message, .. } = problem;
        let times = if count > 1 { format!(" ({})", counted(count, "time")) } else { String::new() };
        print(format_args!("fixed[{}] {file}#{}: {message}{times}", code.id, address.pointer))?;
    }
    let errors = workspace.editor.report().tally().errors;
    print(format_args!("{} fixed, {} left", counted(mended.len(), "problem"), counted(errors, "error")))?;
    Ok(if errors > 0 { Status::Refused } else { Status::Fine })
}

/// One of the problems that have the same message in the same file, and how many those are.
fn with_counts<'a>(problems: &[&'a Problem]) -> Vec<(&'a Problem, usize)> {
    let (mut groups, mut positions) = (Vec::new(), FxHashMap::default());
    for problem in problems.iter().copied() {
        let position = *positions.entry((&problem.address.file, &problem.message)).or_insert(groups.len());
        if position == groups.len() {
            groups.push((problem, 0));
        }
        groups[position].1 += 1;
    }
    groups
}
