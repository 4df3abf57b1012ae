//! `rulesmith show loot`

use anyhow::Result;
use serde::Serialize;

use super::{Subject, unknown};
use crate::{
    cli::{Status, print, say},
    odds::{percent, rounded},
    ruleset::economy::{Table, id_of},
    workspace::Store,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The id of a loot table
    table: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    nothing: f64,
    drops: Vec<Row>,
    #[serde(skip)]
    mean_worth: Option<String>,
}

#[derive(Serialize)]
struct Row {
    drop: String,
    chance: f64,
    mean: f64,
    #[serde(skip)]
    label: String,
}

pub fn run(args: &Args) -> Result<Status> {
    let store = args.subject.load()?;
    let answer = table_odds(args, &store)?;
    print(if args.json { serde_json::to_string_pretty(&answer)? } else { as_text(answer) })?;
    Ok(Status::Fine)
}

fn table_odds(args: &Args, store: &Store) -> Result<Answer> {
    let world = args.subject.world(store)?;
    let table =
        world.table(&args.table).ok_or_else(|| unknown("loot table", &args.table, world.tables().map(id_of)))?;
    let odds = Table::read(&world, table).odds();
    if !odds.is_exact {
        say("warning: these odds are approximate, since some dice are very large and can fall below 0");
    }
    let rows = odds.drops.iter().map(|odds| Row {
        drop: world.loot_id(odds.loot),
        chance: odds.chance,
        mean: odds.mean,
        label: world.loot_label(odds.loot).to_owned(),
    });
    let mean_worth = (!world.money.coins.is_empty()).then(|| world.say_worths(world.mean_worth(&odds)));
    Ok(Answer { nothing: odds.nothing, drops: rows.collect(), mean_worth })
}

/// Likeliest first. Names come last, so that letters of any width leave the numbers in line.
fn as_text(mut answer: Answer) -> String {
    answer.drops.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let mut lines = vec![format!("{:>8} {:>9}  Drop", "Chance", "Mean")];
    lines.extend(answer.drops.iter().map(|row| {
        let name = if row.label == row.drop { row.drop.clone() } else { format!("{} ({})", row.label, row.drop) };
        format!("{:>8} {:>9}  {name}", percent(row.chance), rounded(row.mean, 3))
    }));
    lines.push(format!("\nChance of nothing: {}", percent(answer.nothing)));
    lines.extend(answer.mean_worth.map(|worth| format!("Mean worth: {worth}")));
    lines.join("\n")
}
