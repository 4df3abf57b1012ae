//! `rulesmith engine`: the commands that talk to the author's running Engine.

mod check;
mod fetch;
mod import;
mod list;

use std::path::Path;

use anyhow::Result;

use super::{Status, export::say_import_steps, refusal, say};
use crate::{
    engine::{Connection, CouldNotAsk, DEFAULT_URL, Engine, Form, Network, OPEN_BY_HAND, Secret, Submission},
    workspace::{Settings, Store},
};

#[derive(clap::Args)]
#[command(after_help = "An Engine that wants its admin secret gets it from RULESMITH_ENGINE_SECRET.\n\
                        The exit status is 2 when the Engine could not be asked.")]
pub struct Args {
    /// The Engine's address. Without it, the one set in the window, or else http://127.0.0.1:7860
    #[arg(long, global = true)]
    url: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the problems that the Engine itself finds in a ruleset
    Check(check::Args),
    /// Check a ruleset, then import it into the Engine
    Import(import::Args),
    /// List the rulesets that are installed in the Engine
    List,
    /// Write an installed ruleset as a folder
    Fetch(fetch::Args),
}

pub fn run(args: &Args) -> Result<Status> {
    let stored = || Settings::load(&Settings::user_folder()?).engine_url;
    let url = args.url.clone().or_else(stored).unwrap_or_else(|| DEFAULT_URL.to_owned());
    let outcome = match &args.command {
        Command::Check(args) => check::run(args, &url),
        Command::Import(args) => import::run(args, &url),
        Command::List => list::run(&url),
        Command::Fetch(args) => fetch::run(args, &url),
    };
    outcome.or_else(|error| {
        say(format_args!("error: could not ask the Engine: {}", error.downcast::<CouldNotAsk>()?));
        match args.command {
            Command::Check(_) | Command::Import(_) => {
                say("To import the ruleset by hand, write its file with `rulesmith export`. Then:");
                say_import_steps();
            }
            Command::List | Command::Fetch(_) => say(OPEN_BY_HAND),
        }
        Ok(Status::Failed)
    })
}

fn greet(url: &str) -> Result<Engine, CouldNotAsk> {
    Connection::new(&Network::Open, url, Secret::from_environment())?.greet()
}

/// A ruleset's files, and what the Engine is sent of them.
fn load(path: &Path) -> Result<(Store, Submission)> {
    let store = Store::load(path)?;
    if !store.is_ruleset() {
        let kind = store.format.name();
        return Err(refusal(format!("the Engine takes only a ruleset, and this is of the kind \"{kind}\"")));
    }
    store.require_known_encoding()?;
    let submission = Submission::new(store.document.clone(), Form::AsKept)
        .map_err(|blocked| refusal(format!("{} cannot be sent: {blocked}", path.display())))?;
    Ok((store, submission))
}
