//! A creature as a bestiary would print it. The words are the editor's own.

use super::{
    economy::{Table, World},
    item_text::{aside, prefixed, signed},
    sheet::{Character, Sheet},
};
use crate::{
    document::{Address, Node},
    odds::Dice,
    ruleset::{
        model::{Ruleset, id_of, label_of},
        schema::id_kinds,
    },
    shape::Kind,
    text::words::{joined, listed, numeral},
};

#[derive(Clone, Debug, PartialEq)]
pub struct StatBlock {
    pub name: String,
    pub tier: String,
    pub summary: String,
    /// Each part's title and lines. No part is empty.
    pub parts: Vec<(&'static str, Vec<StatLine>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StatLine {
    pub name: String,
    pub text: String,
    /// Where it is written, or would be.
    pub address: Address,
}

impl StatBlock {
    pub fn new<'a>(world: &World<'a>, entry: Node<'a>) -> Self {
        let (ruleset, creature) = (world.ruleset, entry.get("creature"));
        let named = |node: Node<'a>, text| line(node.get("name").str().unwrap_or(id_of(node)), text, node);
        let traits =
            creature.get("traits").items().map(|it| named(it, it.get("text").str().unwrap_or_default().into()));
        let actions = creature.get("actions").items().map(|action| named(action, action_words(ruleset, action)));
        let mut parts = vec![
            ("", numbers(ruleset, creature)),
            ("", guards(ruleset, creature)),
            ("Traits", traits.collect()),
            ("Actions", actions.collect()),
            ("Loot", loot(world, creature)),
        ];
        parts[0].1.retain(|line| !line.text.is_empty());
        parts[1].1.retain(|line| !line.text.is_empty());
        parts.retain(|(_, lines)| !lines.is_empty());
        Self {
            name: label_of(entry).to_owned(),
            tier: label(ruleset, &id_kinds::THREAT_TIER, creature.get("tier")),
            summary: entry.get("summary").str().unwrap_or_default().to_owned(),
            parts,
        }
    }
}

fn line(name: &str, text: String, source: Node<'_>) -> StatLine {
    StatLine { name: name.to_owned(), text, address: source.address() }
}

fn label(ruleset: Ruleset<'_>, kind: &Kind, id: Node<'_>) -> String {
    ruleset.label(kind, id.str().unwrap_or_default()).to_owned()
}

fn distance(ruleset: Ruleset<'_>, length: f64) -> String {
    format!("{}{}", numeral(length), prefixed(" ", ruleset.at("combat/distance/label").str()))
}

/// `2d6+1`, from `dice` and `flat`.
fn amount(node: Node<'_>) -> String {
    match (node.get("dice").str(), node.get("flat").num()) {
        (Some(dice), flat) => format!("{dice}{}", prefixed("", flat.filter(|flat| *flat != 0.0).map(signed))),
        (None, flat) => flat.map(numeral).unwrap_or_default(),
    }
}

/// What is written on the creature, or else what its own sheet comes to.
fn numbers<'a>(ruleset: Ruleset<'a>, creature: Node<'a>) -> Vec<StatLine> {
    let character = creature.get("sheet").present().map(Character::of_creature);
    let sheet = character.as_ref().map(|character| Sheet::fixed(ruleset, character));
    let number =
        |key, formula: Node<'a>| creature.get(key).num().or_else(|| Some(sheet.as_ref()?.value(formula.present()?)));
    let (combat, health) = (ruleset.at("combat"), creature.get("health"));
    let pool = ruleset.pools().by_id(combat.at("health/pool").str().unwrap_or_default());
    let health = match health.get("dice").str().and_then(Dice::parse) {
        Some(dice) => {
            let mean = dice.mean() + health.get("flat").num().unwrap_or(0.0);
            Some(format!("{}, {} on average", amount(health), numeral(mean)))
        }
        None => number("health", pool.get("max")).map(numeral),
    };
    let scores = |key, kind: &Kind, say: fn(f64) -> String| {
        let written = creature.get(key).present().unwrap_or(creature.get("sheet").get(key));
        let scores =
            written.members().filter_map(|(id, it)| Some(format!("{} {}", ruleset.label(kind, id), say(it.num()?))));
        Some(joined(scores, ", "))
    };
    let lines = [
        ("Health", "health", health),
        ("Defense", "defense", number("defense", combat.get("defense")).map(numeral)),
        (
            "Initiative",
            "initiativeModifier",
            number("initiativeModifier", combat.at("initiative/modifier")).map(signed),
        ),
        ("Speed", "speed", number("speed", combat.at("economy/movement")).map(|speed| distance(ruleset, speed))),
        ("Abilities", "abilities", scores("abilities", &id_kinds::ABILITY, numeral)),
        ("Saves", "saves", scores("saves", &id_kinds::SAVE, signed)),
    ];
    let source = |key| creature.get(key).present().unwrap_or(creature);
    lines.into_iter().filter_map(|(name, key, text)| Some(line(name, text?, source(key)))).collect()
}

fn guards<'a>(ruleset: Ruleset<'a>, creature: Node<'a>) -> Vec<StatLine> {
    let guard = |guard: Node<'a>| {
        let except = listed(guard.get("except").items().map(|tag| label(ruleset, &id_kinds::TAG, tag)), "or");
        let kind = guard.str().or(guard.get("type").str()).unwrap_or_default();
        if except.is_empty() { kind.to_owned() } else { format!("{kind} (except from {except})") }
    };
    let (soak, conditions) = (creature.get("soak"), creature.get("conditionImmunities"));
    let by_kind = soak.get("byKind").members().map(|(kind, amount)| format!("{} against {kind}", amount.raw()));
    let mut lines =
        vec![line("Soak", joined(soak.get("all").num().map(numeral).into_iter().chain(by_kind), ", "), soak)];
    for (name, key) in [("Resists", "resist"), ("Vulnerable to", "vulnerable"), ("Immune to", "immune")] {
        lines.push(line(name, joined(creature.get(key).items().map(guard), ", "), creature.get(key)));
    }
    let names = conditions.items().map(|id| label(ruleset, &id_kinds::CONDITION, id));
    lines.push(line("Cannot be", joined(names, ", "), conditions));
    lines
}

fn action_words<'a>(ruleset: Ruleset<'a>, action: Node<'a>) -> String {
    let to_hit = action.get("toHit").num().map(|bonus| match ruleset.fights_with_pools() {
        true => format!("{} dice to hit", numeral(bonus)),
        false => format!("{} to hit", signed(bonus)),
    });
    let (range, damage, save, uses) =
        (action.get("range"), action.get("damage"), action.get("save"), action.get("uses"));
    let long = range.get("long").num().map(|long| distance(ruleset, long));
    let harm = |part: Node<'a>| joined([amount(part).as_str(), part.get("type").str().unwrap_or_default()], " ");
    let applied = action.get("applies").items().map(|it| label(ruleset, &id_kinds::CONDITION, it.get("condition")));
    let parts = [
        if action.get("autoHit").is_true() { Some("always hits".to_owned()) } else { to_hit },
        action.get("reach").num().map(|reach| format!("reach {}", distance(ruleset, reach))),
        (range.num().or(range.get("normal").num()))
            .map(|normal| format!("range {}{}", distance(ruleset, normal), prefixed(" to ", long))),
        action.get("targetCount").int().filter(|count| *count > 1).map(|count| format!("{count} targets")),
        Some(joined([damage].into_iter().chain(damage.get("plus").items()).map(harm), " plus ")),
        Some(listed(applied, "and")).filter(|names| !names.is_empty()).map(|names| format!("applies {names}")),
        save.get("save").present().map(|id| {
            format!(
                "{} save{}",
                label(ruleset, &id_kinds::SAVE, id),
                prefixed(" against ", save.get("difficulty").int())
            )
        }),
        uses.get("count")
            .int()
            .map(|count| format!("{count} per {}", if uses.get("per").str() == Some("day") { "day" } else { "fight" })),
    ];
    let budget = label(ruleset, &id_kinds::BUDGET, action.get("budget"));
    format!("{}{}", joined(parts.into_iter().flatten(), ", "), aside(&budget)).trim().to_owned()
}

fn loot<'a>(world: &World<'a>, creature: Node<'a>) -> Vec<StatLine> {
    let table = |id: Node<'a>| {
        let table = world.table(id.str()?)?;
        let income = world.say_worths(world.table_income(&Table::read(world, table).odds()).total());
        Some(format!("{} (brings in {income} on average)", label_of(table)))
    };
    let drops = creature.get("loot");
    let mut lines = Vec::from_iter(table(drops).map(|text| line("Drops", text, drops)));
    for carried in creature.get("inventory").items() {
        let item = carried.get("item").str().map(|id| world.good(id).map_or(id, |good| good.item.label()).to_owned());
        let Some(what) = item.or_else(|| table(carried.get("table"))) else { continue };
        let count = carried.get("count").as_text().filter(|count| *count != "1");
        let chance = carried.get("chance").int().filter(|chance| *chance < 100).map(|it| format!("{it}% of the time"));
        lines.push(line("Carries", format!("{what}{}{}", prefixed(" ×", count), prefixed(", ", chance)), carried));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::check::rules::testing::document;

    fn lines(patch: &str) -> Vec<String> {
        let document = document(patch);
        let ruleset = Ruleset::new(&document);
        let block = StatBlock::new(&World::plain(ruleset), ruleset.catalog("foes").unwrap().entries.nth(0));
        block.parts.iter().flat_map(|(_, lines)| lines).map(|line| format!("{}: {}", line.name, line.text)).collect()
    }

    #[test]
    fn a_creature_reads_as_what_is_written_on_it() {
        let lines = lines(
            r#"{"CR/health": {"dice": "2d6", "flat": 3}, "CR/resist": ["cold", {"type": "cut", "except": ["silver"]}],
                "CR/inventory": [{"item": "goods/thing", "count": 2, "chance": 50}],
                "CR/actions": [{"id": "bite", "name": "Bite", "toHit": 4, "damage": {"dice": "1d6", "flat": -1}}]}"#,
        );
        for wanted in [
            "Health: 2d6+3, 10 on average",
            "Resists: cold, cut (except from silver)",
            "Bite: +4 to hit, 1d6-1",
            "Carries: Thing ×2, 50% of the time",
        ] {
            assert!(lines.iter().any(|line| line == wanted), "{wanted} is not in {lines:#?}");
        }
    }

    #[test]
    fn a_creature_with_a_sheet_has_the_numbers_of_that_sheet() {
        let defense = |agility: u32| {
            let patch = format!(r#"{{"CR/defense": null, "CR/sheet": {{"abilities": {{"agility": {agility}}}}}}}"#);
            lines(&patch).into_iter().find(|line| line.starts_with("Defense")).unwrap()
        };
        assert_ne!(defense(2), defense(18));
    }
}
