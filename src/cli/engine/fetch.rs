//! `rulesmith engine fetch`

use std::path::PathBuf;

use anyhow::Result;

use super::greet;
use crate::{
    cli::{Status, print, refusal},
    engine::Installed,
    text::words::{counted, nearest},
    workspace::write_ruleset_folder,
};

#[derive(clap::Args)]
pub struct Args {
    /// An id that `engine list` prints. `local/` may be left out
    id: String,
    /// The folder to write it in. No file there is replaced
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

pub fn run(args: &Args, url: &str) -> Result<Status> {
    let engine = greet(url)?;
    let all = engine.installed()?;
    let Some(installed) = Installed::find(&all, &args.id) else {
        let advice = match nearest(&args.id, all.iter().map(|installed| installed.shown_id.as_str())) {
            Some(near) => format!("did you mean {near}?"),
            None => "`rulesmith engine list` lists those that are".to_owned(),
        };
        return Err(refusal(format!("no ruleset {:?} is installed; {advice}", args.id)));
    };
    let document = engine.fetch(installed, installed.newest)?;
    let files = counted(document.texts().len(), "file");
    write_ruleset_folder(document, &args.output)?;
    let Installed { shown_id, newest, .. } = installed;
    print(format_args!("Wrote {}: {shown_id}, version {newest}, {files}", args.output.display()))?;
    Ok(Status::Fine)
}
