//! `rulesmith engine check`

use std::path::PathBuf;

use anyhow::Result;

use super::{greet, load};
use crate::{
    cli::{
        Status,
        check::{Output, list_problems},
        excerpt::OWN_FIXES,
        print, say,
    },
    engine::Verdict,
};

#[derive(clap::Args)]
pub struct Args {
    /// A ruleset: a single file, a folder or a package file
    path: PathBuf,
    /// Print every problem as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, url: &str) -> Result<Status> {
    let (store, submission) = load(&args.path)?;
    let engine = greet(url)?;
    let verdict = engine.check(&submission)?;
    let mut output = args.json.then(Output::default);
    let status = list_problems(&store, &args.path, verdict.problems(), OWN_FIXES, output.as_mut())?;
    let judge = engine.description();
    let summary = match verdict {
        Verdict::Accepted(Some(api)) => format!("{judge} accepts it. It needs Capability API {api}."),
        Verdict::Accepted(None) => format!("{judge} accepts it."),
        Verdict::Refused(_) => format!("{judge} refuses it. Check again once this is mended, as there may be more."),
    };
    match output {
        Some(output) => {
            print(serde_json::to_string_pretty(&output)?)?;
            say(summary);
        }
        None => print(summary)?,
    }
    Ok(status)
}
