//! `rulesmith engine list`

use anyhow::Result;

use super::greet;
use crate::{
    cli::{Status, print, say},
    engine::Installed,
    text::words::joined,
};

pub fn run(url: &str) -> Result<Status> {
    let all = greet(url)?.installed()?;
    if all.is_empty() {
        say("No ruleset is installed.");
    }
    for Installed { shown_id, name, versions, .. } in &all {
        print(format_args!("{shown_id}\t{}\t{name}", joined(versions.iter().map(i64::to_string), ",")))?;
    }
    Ok(Status::Fine)
}
