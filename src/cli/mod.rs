//! The command line: one file for each command. Results go to standard output and messages to standard error.

mod check;
mod engine;
mod excerpt;
mod explain;
mod export;
mod fix;
mod game;
mod handout;
mod items;
mod rename;
mod schema;
mod set;
mod show;
mod subject;
mod terminal;
mod uses;

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use clap::{Parser, Subcommand};

use self::terminal::{print, say};
use crate::{
    document::EditError,
    workspace::{FileError, Store},
};

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 fine, 1 the input has errors or the request was refused, 2 could not run.")]
struct Cli {
    /// A file or folder to open in the window
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the problems of rulesets or other game files
    Check(check::Args),
    /// Ask your running Marinara Engine to check, import or hand back a ruleset
    Engine(engine::Args),
    /// Say what a problem's code means
    Explain(explain::Args),
    /// Write a checked ruleset as one file that the Engine imports
    Export(export::Args),
    /// Apply every fix that cannot change the meaning
    Fix(fix::Args),
    /// Write a price list and item cards, as HTML or Markdown
    Handout(handout::Args),
    /// Move items to and from a spreadsheet
    #[command(subcommand)]
    Items(items::Args),
    /// Change one value, and leave every other byte as it is
    Set(set::Args),
    /// List every place that names a category, tag, item or other declared thing
    Uses(uses::Args),
    /// Change the id of a declared thing, and every use of it
    Rename(rename::Args),
    /// Print a JSON Schema that knows this ruleset's own ids, for a text editor
    Schema(schema::Args),
    /// Preview what the game makes of a file
    #[command(subcommand)]
    Show(show::Args),
}

/// How a command that could run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// The input has errors or the request was refused, and the command has said why.
    Refused = 1,
    /// Part of the work could not be done, and the command has said why.
    Failed = 2,
}

/// An error that ends a command with status 1. Most others give 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Refusal(String);

fn refusal(message: impl Display) -> anyhow::Error {
    Refusal(message.to_string()).into()
}

pub fn run() -> ExitCode {
    // Windows shells leave `*.json` for the program to expand.
    let cli = Cli::parse_from(wild::args_os());
    let outcome = match cli.command {
        None => window(cli.path),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Engine(args)) => engine::run(&args),
        Some(Command::Explain(args)) => explain::run(&args),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Fix(args)) => fix::run(&args),
        Some(Command::Handout(args)) => handout::run(&args),
        Some(Command::Items(args)) => items::run(&args),
        Some(Command::Set(args)) => set::run(&args),
        Some(Command::Uses(args)) => uses::run(&args),
        Some(Command::Rename(args)) => rename::run(&args),
        Some(Command::Schema(args)) => schema::run(&args),
        Some(Command::Show(args)) => show::run(&args),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| failure(&error)) as u8)
}

/// Reports an error, and says which status it calls for.
fn failure(error: &anyhow::Error) -> Status {
    say(format_args!("error: {error:#}"));
    let is_refused_file = match error.downcast_ref() {
        Some(FileError::Unencodable { .. } | FileError::WouldRespell { .. }) => {
            say("`rulesmith fix --encoding NAME` converts it.");
            true
        }
        other => matches!(other, Some(FileError::Refused { .. } | FileError::ChangedOnDisk(_))),
    };
    if is_refused_file || error.is::<Refusal>() || error.is::<EditError>() { Status::Refused } else { Status::Failed }
}

#[cfg(feature = "gui")]
fn window(path: Option<PathBuf>) -> Result<Status> {
    Ok(if crate::ui::run(path)? { Status::Fine } else { Status::Failed })
}

#[cfg(not(feature = "gui"))]
fn window(_path: Option<PathBuf>) -> Result<Status> {
    anyhow::bail!("this build has no window; `rulesmith --help` lists its commands")
}

/// Reads a document without checking it. Says so if its text may have been misread.
fn load(path: &Path) -> Result<Store> {
    let store = Store::load(path)?;
    for (name, encoding) in store.encodings.iter().filter(|(_, encoding)| encoding.is_guess()) {
        say(format_args!("warning: {} is not UTF-8, and was read as {encoding}", store.path_of(name).display()));
    }
    Ok(store)
}
