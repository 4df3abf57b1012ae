//! `rulesmith set`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde_json::Value;

use super::{Status, load, refusal, say};
use crate::{
    document::{Address, Change, Step},
    shape::{Editor, Severity},
    text::words::{counted, listed},
    workspace::{FileError, Workspace},
};

const MOST_RETRIES: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// A file or folder
    path: PathBuf,
    /// Where the value is, such as /catalogs/0/entries/3/item/cost/amount. A last step of - adds to a list
    pointer: String,
    /// The new value as JSON, such as 12, true or ["rare"]
    #[arg(allow_hyphen_values = true)]
    json: String,
    /// Take the value as plain text, with no JSON quotes around it
    #[arg(long)]
    text: bool,
    /// Another file of the folder or package, such as catalogs/gear.json
    #[arg(long, value_name = "F")]
    file: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let value = if args.text { Ok(Value::from(&*args.json)) } else { serde_json::from_str(&args.json) };
    let value = value.map_err(|error| anyhow!("the value is not JSON ({error}). If it is text, add --text"))?;
    // Another command may save between this one's reading and its writing. Reading again keeps both values.
    for _ in 0..MOST_RETRIES {
        match set(args, value.clone()) {
            Err(error) if matches!(error.downcast_ref(), Some(FileError::ChangedOnDisk(_))) => {}
            outcome => return outcome,
        }
    }
    set(args, value)
}

fn set(args: &Args, value: Value) -> Result<Status> {
    let store = load(&args.path)?;
    let file = match &args.file {
        None => store.document.main().name().clone(),
        Some(file) => {
            // The name within the folder, or the path as `check` prints it.
            let (name, path) = (file.replace('\\', "/"), std::path::absolute(file)?);
            let names = || store.document.texts().map(|text| text.name());
            let found =
                names().find(|known| ***known == name).or_else(|| names().find(|known| store.path_of(known) == path));
            // A mod's files are named from the folder above it.
            let found = found.or_else(|| store.text_at(&args.path.join(&name)));
            found
                .ok_or_else(|| refusal(format!("there is no file {file} here, only {}", listed(names(), "and"))))?
                .clone()
        }
    };
    let mut workspace = Workspace::from(store);
    let address = Address::new(&file, &args.pointer);
    let list = address.parent().filter(|parent| !workspace.editor.document().node(parent).is_object());
    let change = match list.filter(|_| address.last() == Some(&Step::from("-"))) {
        Some(list) => Change::Append(list, value),
        None => Change::Set(address, value),
    };
    let before = workspace.editor.report().tally().errors;
    workspace.editor.apply("Set", &[change])?;
    if args.pointer.is_empty() && !is_whole_file(&workspace.editor, &file) {
        return Err(refusal(format!(
            "an empty pointer means all of {file}, and this value is no valid whole file. Name one value, such as /name"
        )));
    }
    workspace.save()?;
    let errors = workspace.editor.report().tally().errors;
    if errors > before {
        say(format_args!("Saved. There is now a total of {}; `rulesmith check` shows where", counted(errors, "error")));
    }
    Ok(Status::Fine)
}

/// An empty pointer is most often a script's unset variable, so what it replaces a file with must be able to stand.
fn is_whole_file(editor: &Editor, file: &str) -> bool {
    let mut errors = editor.report().problems().iter().filter(|problem| problem.severity() == Severity::Error);
    !editor.document().node(&Address::new(file, "")).is_empty() && !errors.any(|error| &*error.address.file == file)
}
