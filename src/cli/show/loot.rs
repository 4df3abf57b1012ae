//! `rulesmith show loot`

use anyhow::Result;
use serde::Serialize;

use super::{Subject, unknown};
use crate::{
    cli::{Status, game::GameArgs, print, refusal, say},
    games::{self, Game},
    odds::{percent, rounded},
    ruleset::{model::id_of, preview::economy::Table},
    workspace::Store,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The id of a loot table, a Stardew Valley monster, an EliteMobs boss or a Next Run list
    table: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// For a boss, the name or id of a difficulty. The first is the default
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// For a boss, how many players damaged it
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    players: u16,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Serialize)]
struct Answer {
    nothing: f64,
    drops: Vec<Row>,
    /// Lines on what a roll is worth.
    #[serde(skip)]
    worth: Vec<String>,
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
    let answer = match games::of(store.format) {
        Some(game) => game_odds(args, &store, game)?,
        None => table_odds(args, &store)?,
    };
    print(if args.json { serde_json::to_string_pretty(&answer)? } else { as_text(answer) })?;
    Ok(Status::Fine)
}

fn game_odds(args: &Args, store: &Store, game: &dyn Game) -> Result<Answer> {
    let list = game
        .loot(&store.document, &args.game.setup(game)?, &args.table, args.difficulty.as_deref())
        .map_err(refusal)?;
    if list.label != args.table {
        say(&list.label);
    }
    let odds = list.odds(args.players);
    let rows = odds.drops.iter().filter(|odds| odds.chance > 0.0).map(|odds| Row {
        drop: odds.good.id.clone(),
        chance: odds.chance,
        mean: odds.mean,
        label: odds.good.label.clone(),
    });
    Ok(Answer { nothing: odds.nothing, drops: rows.collect(), worth: Vec::new() })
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
    let income = world.table_income(&odds);
    let figures = [
        ("Mean worth", world.mean_worth(&odds)),
        ("Mean income", income.total()),
        ("  from coins", income.coins),
        ("  from goods sold", income.goods),
    ];
    let figures = figures.into_iter().filter(|_| !world.money.coins.is_empty());
    let worth = figures.map(|(name, worths)| format!("{name}: {}", world.say_worths(worths))).collect();
    Ok(Answer { nothing: odds.nothing, drops: rows.collect(), worth })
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
    lines.extend(answer.worth);
    lines.join("\n")
}
