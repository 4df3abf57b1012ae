//! `rulesmith show market`

use anyhow::Result;

use super::{Subject, find_market, unknown};
use crate::{
    cli::{Status, print},
    ruleset::{model::id_of, preview::economy::Whereabouts},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The size of the place
    #[arg(long, value_name = "ID")]
    place: String,
    /// Which day: each number rolls its own stock and limits
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<Status> {
    let store = args.subject.load()?;
    let world = args.subject.world(&store)?;
    let market = find_market(&world)?;
    let places = market.places.iter().map(|place| id_of(place.node));
    let rank = market.place_named(&args.place).ok_or_else(|| unknown("place", &args.place, places))?;
    print(market.block(Whereabouts::At(rank), args.seed))?;
    Ok(Status::Fine)
}
