//! The Checks tab: how dice are rolled. Its preview gives a blank character's chance at each difficulty.

use egui::Ui;

use super::sections;
use crate::{
    document::Address,
    ruleset::{
        model::Ruleset,
        preview::{
            economy::World,
            playtest::{LadderOdds, Rank, ladder_odds},
        },
        schema::paths,
    },
    text::words::{counted, listed, numeral},
    ui::{
        editor::{cx::Cx, form::Table, tab::Tab},
        kit::{
            table::Order,
            widgets::{Icon, caption, hint},
        },
        ruleset::preview::{
            cached_preview,
            listing::{Cell, Entry, Listing},
        },
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let has_bonus = ruleset.at(paths::RESOLUTION).has("proficiency");
    let rank_columns: &[&str] = if has_bonus { &["label", "multiplier", "flat"] } else { &["label", "flat"] };
    let sections = vec![
        sections::form(
            ruleset,
            "The roll",
            paths::RESOLUTION,
            &["proficiencyTiers", "difficultyLadder"],
            "What a player rolls when the Game Master asks for a check.",
        ),
        sections::list(
            ruleset,
            "Difficulties",
            paths::DIFFICULTY_LADDER,
            "difficulty",
            "The ladder that the Game Master picks from.",
        )
        .table(Table::default())
        .half(),
        sections::list(
            ruleset,
            "Training ranks",
            paths::PROFICIENCY_TIERS,
            "training rank",
            "How well a skill is known. The first is untrained.",
        )
        .table(Table { keys: rank_columns, ..Table::default() })
        .half(),
    ];
    Tab { starts_group: true, is_one_page: true, ..Tab::new("Checks", Icon::Target, sections).preview(preview) }
}

/// With longer names than this in all, ranks head their columns by what they add.
const ROOM_FOR_RANKS: usize = 26;

struct Chances {
    listing: Listing,
    notes: Vec<String>,
}

fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    let layers = cx.ruleset().layers();
    let active = World::new(cx.ruleset(), &cx.layers()).layers.active;
    // Of the layers that are on, the last with a ladder has its way.
    let replaced = layers.items().filter(|layer| active.iter().any(|on| on.is_same(*layer)));
    let replaced = replaced.map(|layer| layer.get(paths::LAYER_LADDER)).filter(|ladder| ladder.exists()).last();
    let ladder = replaced.map_or(cx.ruleset().address(paths::DIFFICULTY_LADDER), |ladder| ladder.address());
    chances(ui, cx, ladder);
    if replaced.is_some() {
        hint(ui, "These are the difficulties of a layer that is on.");
    }
}

/// A blank character's chance at each step of the ladder at an address.
pub fn chances(ui: &mut Ui, cx: &mut Cx<'_>, ladder: Address) {
    caption(ui, "A blank character's chances", |_| {});
    let Some(chances) = cached_preview(ui, cx, ladder, work_out) else { return };
    let Some(Chances { listing, notes }) = &*chances else {
        hint(ui, "Chances are worked out for dice that are added up or counted in a pool, once those are valid.");
        return;
    };
    listing.show(ui, cx, "chances", &mut Order::default(), 12);
    for note in notes {
        hint(ui, note);
    }
}

fn work_out(world: &World<'_>, ladder: &Address) -> Option<Chances> {
    let (ruleset, ladder) = (world.ruleset, world.ruleset.document.node(ladder));
    let LadderOdds { ability, ranks, steps, left_out } = ladder_odds(ruleset, ladder)?;
    let thrown = |rank: &Rank| match ruleset.rolls_pools() {
        true => counted(rank.modifier.max(0.0) as usize, "die"),
        false => format!("{:+}", rank.modifier + 0.0),
    };
    let names_fit = ranks.iter().map(|rank| rank.label.len()).sum::<usize>() <= ROOM_FOR_RANKS;
    let title = |rank: &Rank| if names_fit { rank.label.clone() } else { thrown(rank) };
    let titles = ["Difficulty".to_owned()].into_iter().chain(ranks.iter().map(title));
    let rows = steps.iter().map(|step| {
        let name = format!("{} ({})", step.label, numeral(step.needs));
        Entry::new(ladder.nth(step.index), name, step.chances.iter().map(|chance| Cell::chance(*chance)))
    });
    let rolled = ranks.iter().map(|rank| format!("{} {}", rank.label, thrown(rank)));
    let of = ability.map(|ability| format!(" of {ability}")).unwrap_or_default();
    let mut notes = vec![format!("A check{of} on a new sheet: {}.", listed(rolled, "and"))];
    if !left_out.is_empty() {
        notes.push(format!("These chances leave out {}.", listed(left_out, "and")));
    }
    Some(Chances { listing: Listing::new(titles, rows, Order::default()), notes })
}
