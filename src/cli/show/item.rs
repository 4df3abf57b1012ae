//! `rulesmith show item`

use anyhow::Result;

use super::{Subject, find_item};
use crate::{
    cli::{Status, print, refusal},
    ruleset::preview::item_text::{Card, GmEntry, PickerRow},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The item, as catalog/entry
    #[arg(value_name = "REF")]
    item: String,
    /// Whose text to show
    #[arg(long = "as", value_name = "VIEW", default_value = "gm")]
    view: View,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    /// The Game Master's entry in the inventory
    Gm,
    /// The player's details card
    Card,
    /// The row in the player's list of items to add
    Picker,
}

pub fn run(args: &Args) -> Result<Status> {
    let store = args.subject.load()?;
    let world = args.subject.world(&store)?;
    let item = find_item(&world, &args.item)?.item;
    match args.view {
        View::Gm => print(GmEntry::new(&world, item))?,
        View::Card => print(Card::new(&world, item))?,
        View::Picker => {
            print(PickerRow::new(&world, item).map_err(|why| refusal(format!("{} has no row. {why}", args.item)))?)?
        }
    }
    Ok(Status::Fine)
}
