//! `rulesmith show attack`

use anyhow::Result;
use serde_json::{Value, json};

use super::{Subject, find_item, unknown};
use crate::{
    cli::{Status, print, refusal, say},
    odds::percent,
    ruleset::{
        model::{Ruleset, id_of},
        preview::{
            attack::{Arena, Bar, Foe, FoeId, Report, Way, figure},
            playtest::TestCharacter,
            sheet::Character,
        },
    },
    text::{
        number,
        words::{numeral, quoted},
    },
};

/// With more amounts than this, the table joins neighbours.
const MOST_ROWS: i64 = 60;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The weapon, as catalog/entry
    #[arg(value_name = "REF")]
    item: String,
    /// The target, as catalog/entry
    #[arg(long, value_name = "CREATURE")]
    against: String,
    /// The attacker's score in an ability, such as might=3. Repeat it for several
    #[arg(long = "ability", value_name = "ID=N", value_parser = ability_score)]
    abilities: Vec<(String, f64)>,
    /// The attacker's training rank in a skill, such as fighting=trained. Repeat it for several
    #[arg(long, value_name = "SKILL=TIER", value_parser = id_and_value)]
    training: Vec<(String, String)>,
    /// Switch the weapon's toggle on
    #[arg(long)]
    toggled: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn id_and_value(text: &str) -> Result<(String, String), String> {
    let text = number::plain(text);
    let parts = text.split_once('=').map(|(id, value)| (id.trim().to_owned(), value.trim().to_owned()));
    parts.filter(|(id, value)| !id.is_empty() && !value.is_empty()).ok_or("it needs an id, then =, then a value".into())
}

fn ability_score(text: &str) -> Result<(String, f64), String> {
    let (id, score) = id_and_value(text)?;
    let whole = number::typed(&score).filter(|score| score.fract() == 0.0);
    Ok((id, whole.ok_or_else(|| format!("{} is not a whole number", quoted(&score)))?))
}

pub fn run(args: &Args) -> Result<Status> {
    let store = args.subject.load()?;
    let world = args.subject.world(&store)?;
    let weapon = find_item(&world, &args.item)?;
    let attacker = TestCharacter { sheet: character(world.ruleset, args)?, ..TestCharacter::default() };
    let arena = Arena::new(&world, &attacker).map_err(refusal)?;
    let (foe, is_foe_hidden) = find_creature(&arena, &args.against)?;
    let way = if args.toggled && weapon.item.data.has("toggle") { Way::SwitchedOn } else { Way::Usual };
    let report = arena
        .weapon_report(weapon.item, way, &foe)
        .map_err(|why| refusal(format!("there are no odds for {} against {}: {why}", args.item, args.against)))?;

    for (reference, is_hidden) in [(&args.item, weapon.is_hidden), (&args.against, is_foe_hidden)] {
        if is_hidden {
            say(format_args!("warning: a layer hides {reference}, so a game with that layer does not offer it"));
        }
    }
    if args.toggled && way == Way::Usual {
        say(format_args!("warning: {} has no toggle, so --toggled changes nothing", args.item));
    }
    if args.json {
        for caveat in report.caveats() {
            say(format_args!("warning: {caveat}"));
        }
        if let Some(mean) = report.mean_if_saved.filter(|_| report.has_damage) {
            say(format_args!("warning: If it saves, the mean is {}.", figure(mean, report.is_exact())));
        }
    }
    print(if args.json { serde_json::to_string_pretty(&as_json(&report))? } else { as_text(&report) })?;
    Ok(Status::Fine)
}

/// A blank character with the scores and the training that were asked for.
fn character(ruleset: Ruleset<'_>, args: &Args) -> Result<Character> {
    let mut character = Character::default();
    for (id, score) in &args.abilities {
        let abilities = ruleset.abilities();
        let ability =
            abilities.by_id(id).present().ok_or_else(|| unknown("ability", id, abilities.items().map(id_of)))?;
        if ability.has("value") {
            return Err(refusal(format!("{} is worked out from the sheet, so it cannot be set", quoted(id))));
        }
        if let Some((min, max)) = ability.get("min").num().zip(ability.get("max").num())
            && !(min..=max).contains(score)
        {
            let [min, max, score] = [min, max, *score].map(numeral);
            return Err(refusal(format!("{} runs from {min} to {max}, so it cannot be {score}", quoted(id))));
        }
        character.abilities.insert(id.clone(), *score);
    }
    for (skill, tier) in &args.training {
        let tiers = ruleset.proficiency_tiers();
        if !ruleset.skills().by_id(skill).exists() && !ruleset.saves().by_id(skill).exists() {
            return Err(unknown("skill", skill, ruleset.skills().items().map(id_of)));
        }
        if !tiers.by_id(tier).exists() {
            return Err(unknown("training rank", tier, tiers.items().map(id_of)));
        }
        character.training.insert(skill.clone(), tier.clone());
    }
    Ok(character)
}

/// The creature that `catalog/entry` names, and whether a layer hides it.
fn find_creature<'a>(arena: &Arena<'_, 'a>, reference: &str) -> Result<(Foe<'a>, bool)> {
    let (creatures, wanted) = (arena.creatures(), FoeId::Creature(reference.to_owned()));
    let known =
        creatures.iter().filter_map(|(foe, _)| if let FoeId::Creature(known) = &foe.id { Some(known) } else { None });
    creatures.iter().find(|(foe, _)| foe.id == wanted).cloned().ok_or_else(|| unknown("creature", reference, known))
}

fn as_json(report: &Report) -> Value {
    let (odds, has_damage) = (&report.odds, report.has_damage);
    let damage = odds.damage.outcomes().filter(|_| has_damage);
    json!({
        "hit": tidy(odds.hit),
        "critical": tidy(odds.critical),
        "meanOnHit": has_damage.then(|| tidy(odds.mean_on_hit())),
        "mean": has_damage.then(|| tidy(odds.mean())),
        "damage": damage.map(|(amount, chance)| json!({ "amount": amount, "chance": tidy(chance) })).collect::<Value>(),
    })
}

/// Without the last digits, which hold only the noise of adding up: 0.75, not 0.7500000000000002.
fn tidy(value: f64) -> f64 {
    format!("{value:.13e}").parse().unwrap_or(value)
}

fn as_text(report: &Report) -> String {
    let mut lines = vec![report.title(), String::new()];
    lines.extend(report.facts().iter().map(|(name, value)| format!("{name:<21}{value}")));
    if report.has_damage {
        lines.push(format!("\n{:>8}  Damage of one attack", "Chance"));
        for Bar { from, to, chance } in report.bars(MOST_ROWS) {
            let amounts = if from == to { from.to_string() } else { format!("{from} to {to}") };
            lines.push(format!("{:>8}  {amounts}", percent(chance)));
        }
    }
    lines.push(String::new());
    lines.extend(report.forecast_words().into_iter().chain(report.caveats()));
    lines.join("\n")
}
