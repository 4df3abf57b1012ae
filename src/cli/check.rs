//! `rulesmith check`

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use serde::Serialize;

use super::{
    Status,
    excerpt::{self, FixesOf, Placed, shown_path},
    failure,
    game::GameArgs,
    print,
};
use crate::{
    games,
    ruleset::{
        check::{RulesetChecker, unjudged::unjudged_sentence},
        schema,
    },
    shape::{Checker, Problem, Report, Severity, Tally},
    text::words::counted,
    workspace::{CANNOT_OPEN, FileError, Store},
};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print every problem as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Default, Serialize)]
pub struct Output {
    problems: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    file: String,
    pointer: String,
    line: usize,
    column: usize,
    severity: String,
    code: &'static str,
    message: String,
}

impl From<&Placed<'_>> for Row {
    fn from(placed: &Placed<'_>) -> Self {
        let (problem, (line, column)) = (placed.problem, placed.position());
        let (file, pointer) = (placed.file_name().to_owned(), problem.address.pointer.to_string());
        let (severity, message) = (problem.severity().to_string(), problem.message.clone());
        Self { file, pointer, line, column, severity, code: problem.code.id, message }
    }
}

pub fn run(args: &Args) -> Result<Status> {
    schema::build_ahead();
    let mut output = args.json.then(Output::default);
    let mut status = Status::Fine;
    for path in &args.paths {
        let outcome = match (Store::load(path), &mut output) {
            (Ok(store), output) => check(store, path, &args.game, output.as_mut())?,
            (Err(FileError::Refused { path: file, reason: message }), Some(output)) => {
                let (file, severity, code) = (shown_path(&file, path), Severity::Error.to_string(), CANNOT_OPEN.id);
                output.problems.push(Row { file, pointer: String::new(), line: 1, column: 1, severity, code, message });
                Status::Refused
            }
            (Err(error), _) => failure(&error.into()),
        };
        status = status.max(outcome);
    }
    if let Some(output) = output {
        print(serde_json::to_string_pretty(&output)?)?;
    }
    Ok(status)
}

fn check(store: Store, given: &Path, args: &GameArgs, output: Option<&mut Output>) -> Result<Status> {
    let with_file_faults =
        |report: &Report| store.problems.iter().chain(report.problems()).cloned().collect::<Vec<_>>();
    if let Some(game) = games::of(store.format) {
        let report = game.checker_with(args.setup(game)?).check(&store.document);
        return list_problems(&store, given, &with_file_faults(&report), excerpt::OWN_FIXES, output);
    }
    let (document, mut checker) = (&store.document, RulesetChecker::with_untried_fixes());
    let report = checker.check(document);
    let unjudged = unjudged_sentence(&report).filter(|_| output.is_none());
    let fixes_of = |problem: &Problem| checker.tried_fixes(document, problem);
    let status = list_problems(&store, given, &with_file_faults(&report), &fixes_of, output)?;
    if let Some(unjudged) = unjudged {
        print(unjudged)?;
    }
    // Freeing a large ruleset takes a tenth of the time, and the program need not wait for it.
    rayon::spawn(move || drop((store, checker, report)));
    Ok(status)
}

/// Adds problems to the JSON output, or without one prints them with their excerpts and counts.
pub fn list_problems(
    store: &Store,
    given: &Path,
    problems: &[Arc<Problem>],
    fixes_of: FixesOf<'_>,
    output: Option<&mut Output>,
) -> Result<Status> {
    let placed = excerpt::place(&store.document, problems, |name| shown_path(&store.path_of(name), given));
    let Tally { errors, warnings, notes } = Tally::of(problems);
    match output {
        Some(output) => output.problems.extend(placed.iter().map(Row::from)),
        None => {
            let counts = [counted(errors, "error"), counted(warnings, "warning"), counted(notes, "note")].join(", ");
            excerpt::render(&placed, fixes_of, &std::io::stdout()).print()?;
            print(format_args!("{}: {counts}", given.display()))?;
        }
    }
    Ok(if errors > 0 { Status::Refused } else { Status::Fine })
}
