//! `rulesmith handout`

use std::path::PathBuf;

use anyhow::Result;

use super::{
    Status, print, refusal,
    subject::{Subject, unknown},
};
use crate::{
    ruleset::preview::handout::{Audience, FileFormat, Handout, Request, Unfit},
    text::words::counted,
    workspace::write_handout,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The file to write. Its name ends in .html or .md
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// List only what is sold in this size of place
    #[arg(long, value_name = "ID")]
    place: Option<String>,
    /// List only what this seller sells
    #[arg(long, value_name = "ID")]
    seller: Option<String>,
    /// Who will read it
    #[arg(long = "for", value_enum, default_value_t = Reader::Players)]
    reader: Reader,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Reader {
    /// No fakes, no curses, and nothing that a layer hides
    Players,
    /// Everything, with the loot odds
    Gm,
}

pub fn run(args: &Args) -> Result<Status> {
    let format = FileFormat::of(&args.output)?;
    let store = args.subject.load()?;
    let (audience, whose) = match args.reader {
        Reader::Players => (Audience::Players, "the players"),
        Reader::Gm => (Audience::GameMaster, "the Game Master"),
    };
    let request = Request { audience, place: args.place.clone(), seller: args.seller.clone() };
    let handout = Handout::new(&args.subject.world(&store)?, &request).map_err(|unfit| match unfit {
        Unfit::Unknown { noun, name, known } => unknown(noun, &name, known),
        other => refusal(other),
    })?;
    write_handout(Some(&store), &args.output, &handout.write(format)?)?;
    print(format_args!("Wrote {}: {} for {whose}", args.output.display(), counted(handout.card_count(), "item")))?;
    Ok(Status::Fine)
}
