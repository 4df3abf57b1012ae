//! What the steps of a builder and the grants of entries hand out, which must suit the sheet as it is now.

use super::{
    RuleCx,
    formulas::{Source, sources_reached},
    lookup::{find, named, says},
    reports::at_most,
    sheet_values::{LIST_TOO_LONG, bonus_range, cells, fed_by, offers_rank},
};
use crate::{
    document::Node,
    ruleset::model::{Holds, Ruleset, id_of, range_of},
    shape::{Problems, codes::declare_codes},
    text::words::{counted, numeral, quoted, shown},
};

declare_codes! {
    Error BUILDER_COMPUTED_ABILITY "builder-computed-ability" "The sheet works out a computed ability, so the builder cannot set, roll or sell its score.";
    Error BUILDER_FIELD_DEFAULT "builder-field-default" "A field can count as unanswered at its default only if it has one.";
    Error BUILDER_RATING_RANGE "builder-rating-range" "Every rating that the builder or a grant can give must lie within the limits of what it rates.";
    Error BUILDER_TIER "builder-tier" "Training raises a skill or a save above the first rank, to one that the sheet offers. Ranks that are bought by rating begin at the first and rise.";
    Error GRANT_ABILITY_COUNT "grant-ability-count" "A choice of abilities needs enough of them to choose from.";
    Error BUILDER_READS_AHEAD "builder-reads-ahead" "Whether a step or an entry is offered cannot depend on what it sets itself, nor on what a later step does.";
    Error BUILDER_CATALOG_KIND "builder-catalog-kind" "A builder and a grant pick from catalogs of rows, not of items or creatures.";
}

pub fn check(cx: RuleCx<'_>, problems: &mut Problems) {
    builder(cx.ruleset, cx.ruleset.at("sheet/builder"), problems);
    if let Some(party) = cx.for_party() {
        builder(party.ruleset, cx.ruleset.at("party/builder"), problems);
    }
}

fn builder(ruleset: Ruleset<'_>, builder: Node<'_>, problems: &mut Problems) {
    let steps: Vec<Node<'_>> = builder.get("steps").items().collect();
    for (position, step) in steps.iter().copied().enumerate() {
        computed_abilities(ruleset, step, problems);
        for name in step.get("unansweredAtDefault").items() {
            if named(ruleset.fields(), name).present().is_some_and(|field| !field.has("default")) {
                problems.add(&BUILDER_FIELD_DEFAULT, name, format!("The field {} has no default", shown(name)));
            }
        }
        ratings(ruleset, step, problems);
        rows(ruleset, step, problems);
        for choice in step.get("choose").items() {
            training_choice(ruleset, choice, builder.get("tier"), problems);
        }
        for reference in find(step, "when choose/*/countFrom") {
            let sets_it =
                |source: &Source<'_>| steps[position..].iter().any(|later| step_sets(ruleset, *later, *source));
            reads_ahead(ruleset, reference, sets_it, "this step or a later one sets", problems);
        }
    }
    above_untrained(ruleset, builder.get("tier"), problems);
    for rated in builder.get("ratingTiers").items() {
        rating_ranks(ruleset, rated, problems);
    }
}

/// What picking an entry grants.
pub fn entry(ruleset: Ruleset<'_>, entry: Node<'_>, problems: &mut Problems) {
    let (grants, trained) = (entry.get("grants"), entry.at("grants/trained"));
    for rating in grants.get("ratings").items() {
        rating_fits(ruleset, rating.get("target"), rating.get("set"), rating, problems);
    }
    if trained.exists() && ruleset.proficiency_tiers().len() == 1 {
        problems.add(&BUILDER_TIER, trained, "This trains a character, and the ruleset has no rank but untrained");
    }
    above_untrained(ruleset, trained.get("tier"), problems);
    let usual_rank = trained.get("tier").present().unwrap_or(ruleset.at("sheet/builder/tier"));
    for choice in trained.get("choose").items() {
        training_choice(ruleset, choice, usual_rank, problems);
    }
    for choice in find(grants, "abilities/choose/*") {
        let is_open = |ability: &Node<'_>| !choice.get("except").strs().any(|id| id == id_of(*ability));
        let (open, count) = (ruleset.abilities().items().filter(is_open).count(), choice.get("count"));
        let needed = if choice.get("repeat").is_true() { Some(1) } else { count.int() };
        if needed > Some(open as i64) {
            let message = format!("This picks {} from {}", shown(count), counted(open, "ability"));
            problems.add_under(&GRANT_ABILITY_COUNT, choice, "count", message);
        }
    }
    for name in find(grants, "entries/add/*/catalog") {
        holds_rows(ruleset, name, problems);
    }
    let sets_it = |source: &Source<'_>| match source.key {
        "field" | "abilityModFromField" => grants.get("sets").has(source.name),
        "abilityScore" | "abilityMod" => grants.at("abilities/add").has(source.name),
        "listSum" => entry.get("rows").items().any(|row| says(row.get("list"), source.name)),
        _ => false,
    };
    reads_ahead(ruleset, entry.get("offeredWhen"), sets_it, "this entry changes", problems);
}

fn computed_abilities(ruleset: Ruleset<'_>, step: Node<'_>, problems: &mut Problems) {
    let is_computed = |name: &Node<'_>| named(ruleset.abilities(), *name).has("value");
    let message = |name| format!("{} is worked out by the sheet, so the builder cannot set it", shown(name));
    let mut set = find(step, "abilities/* offers/*/target/ability");
    if says(step.get("kind"), "allocate") {
        set.extend(find(step, "groups/*/targets/*/ability"));
    }
    for name in set.into_iter().chain(find(step, "rolls/*/ability")).filter(is_computed) {
        problems.add(&BUILDER_COMPUTED_ABILITY, name, message(name));
    }
}

fn rows(ruleset: Ruleset<'_>, step: Node<'_>, problems: &mut Problems) {
    for name in find(step, "catalog|from") {
        holds_rows(ruleset, name, problems);
    }
    let Some(list) = named(ruleset.sheet_lists(), step.get("list")).present() else { return };
    cells(list, step.get("defaults"), &[], problems);
    if let (Some("rows" | "mark"), Some(most)) = (step.get("kind").str(), list.get("maxItems").int()) {
        at_most(&LIST_TOO_LONG, step.get("max"), most, "the list holds no more rows", problems);
    }
    let source = step.get("from").str().and_then(|id| ruleset.catalog(id));
    if let Some(catalog) = source.filter(|catalog| catalog.holds == Holds::Rows) {
        fed_by(catalog, step.get("from"), id_of(list), problems);
    }
}

fn holds_rows(ruleset: Ruleset<'_>, name: Node<'_>, problems: &mut Problems) {
    if name.str().and_then(|id| ruleset.catalog(id)).is_some_and(|catalog| catalog.holds != Holds::Rows) {
        problems.add(&BUILDER_CATALOG_KIND, name, format!("{} does not hold rows for the sheet", shown(name)));
    }
}

fn ratings(ruleset: Ruleset<'_>, step: Node<'_>, problems: &mut Problems) {
    for offer in step.get("offers").items() {
        for rating in find(offer, "min|max") {
            rating_fits(ruleset, offer.get("target"), rating, rating, problems);
        }
        let floor = offer.at("exchange/floor");
        rating_fits(ruleset, offer.at("exchange/from"), floor, floor, problems);
    }
    for group in step.get("groups").items() {
        for rating in find(group, "base|min|max") {
            for target in group.get("targets").items() {
                rating_fits(ruleset, target, rating.get("const").present().unwrap_or(rating), rating, problems);
            }
        }
    }
}

/// Checks a number against the limits of what it rates, and reports it at `place`.
fn rating_fits(ruleset: Ruleset<'_>, target: Node<'_>, rating: Node<'_>, place: Node<'_>, problems: &mut Problems) {
    let Some(((key, name), value)) = target.members().next().zip(rating.num()) else { return };
    let limits = match key {
        "ability" => range_of(named(ruleset.abilities(), name)),
        "field" => range_of(named(ruleset.fields(), name)),
        "bonus" => Some(bonus_range(ruleset)),
        _ => {
            let is_for_it = |rated: &Node<'_>| name.str().is_some_and(|id| says(rated.get("target").get(key), id));
            let rated = ruleset.at("sheet/builder/ratingTiers").items().find(is_for_it);
            rated.map(|rated| (0.0, rated.get("tiers").len().saturating_sub(1) as f64))
        }
    };
    if let Some((min, max)) = limits.filter(|(min, max)| value < *min || value > *max) {
        let (min, max) = (numeral(min), numeral(max));
        let message = format!("{} goes from {min} to {max}, so it cannot be rated {}", shown(name), shown(rating));
        problems.add(&BUILDER_RATING_RANGE, place, message);
    }
}

/// Where the training rank with this name stands among all of them.
fn rank_of(ruleset: Ruleset<'_>, name: Node<'_>) -> Option<usize> {
    ruleset.proficiency_tiers().items().position(|rank| says(name, id_of(rank)))
}

fn above_untrained(ruleset: Ruleset<'_>, name: Node<'_>, problems: &mut Problems) {
    if rank_of(ruleset, name) == Some(0) {
        problems.add(&BUILDER_TIER, name, format!("{} is the first rank, which means untrained", shown(name)));
    }
}

fn on_offer(ruleset: Ruleset<'_>, trained: &str, name: Node<'_>, problems: &mut Problems) {
    if rank_of(ruleset, name) > Some(0) && name.str().is_some_and(|id| !offers_rank(ruleset, trained, id)) {
        problems.add(&BUILDER_TIER, name, format!("The sheet does not offer {} for {trained}", shown(name)));
    }
}

fn training_choice(ruleset: Ruleset<'_>, choice: Node<'_>, usual_rank: Node<'_>, problems: &mut Problems) {
    let (own, held) = (choice.get("tier"), choice.get("held"));
    above_untrained(ruleset, own, problems);
    on_offer(ruleset, choice.get("what").str().unwrap_or("skills"), own, problems);
    let goal = own.present().unwrap_or(usual_rank);
    if rank_of(ruleset, held).zip(rank_of(ruleset, goal)).is_some_and(|(held, goal)| held >= goal) {
        problems.add(
            &BUILDER_TIER,
            held,
            format!("{} is not below {}, which this trains to", shown(held), shown(goal)),
        );
    }
}

fn rating_ranks(ruleset: Ruleset<'_>, rated: Node<'_>, problems: &mut Problems) {
    let trained = if rated.get("target").has("save") { "saves" } else { "skills" };
    let mut before = None;
    for (position, name) in rated.get("tiers").items().enumerate() {
        let Some(rank) = rank_of(ruleset, name) else { continue };
        if (position == 0 && rank != 0) || Some(rank) <= before {
            let message = format!("{} is out of order: these begin at the first rank and rise", shown(name));
            problems.add(&BUILDER_TIER, name, message);
        } else {
            on_offer(ruleset, trained, name, problems);
        }
        before = Some(rank);
    }
}

fn step_sets(ruleset: Ruleset<'_>, step: Node<'_>, source: Source<'_>) -> bool {
    let names_it = |paths| find(step, paths).into_iter().any(|name| says(name, source.name));
    match source.key {
        "field" | "abilityModFromField" => {
            names_it("field fields/* rolls|writes/*/field groups/*/targets/*/field offers/*/target/field")
        }
        "abilityScore" | "abilityMod" => {
            let sets_all = says(step.get("kind"), "abilities") && !step.has("abilities");
            (sets_all && !ruleset.abilities().by_id(source.name).has("value"))
                || names_it("abilities/* rolls/*/ability groups/*/targets/*/ability offers/*/target/ability")
        }
        "listSum" => names_it("list"),
        _ => false,
    }
}

fn reads_ahead(
    ruleset: Ruleset<'_>,
    reference: Node<'_>,
    is_set: impl Fn(&Source<'_>) -> bool,
    by_whom: &str,
    problems: &mut Problems,
) {
    // It may be a test of a value.
    let value = reference.get("value").present().unwrap_or(reference);
    if let Some(source) = sources_reached(ruleset, value).into_iter().find(is_set) {
        problems.add(&BUILDER_READS_AHEAD, reference, format!("This reads {}, which {by_whom}", quoted(source.name)));
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    given { "base": "list spell", "sheet/fields": [{"id": "level", "label": "Level", "type": "number", "min": 1, "max": 5}] };
    "builder-computed-ability" at "B/rolls/0/ability": { "sheet/abilities/2/value": [{"const": 1}], "B/rolls": [{"ability": "mind"}] } => { "B/rolls/0/ability": "might" };
    "builder-field-default" at "B/unansweredAtDefault/0": { "B/unansweredAtDefault": ["level"] } => { "sheet/fields/0/default": 1 };
    "builder-rating-range" at "B/groups/0/max": { "B/groups": [{"targets": [{"field": "level"}], "max": {"const": 6}}] } => { "sheet/fields/0/max": 6 };
    "builder-rating-range" at "G/ratings/0": {
        "sheet/builder/ratingTiers": [{"target": {"skill": "fighting"}, "tiers": ["untrained", "trained"]}], "G/ratings": [{"target": {"skill": "fighting"}, "set": 2}]
    } => { "G/ratings/0/set": 1 };
    "builder-tier" at "sheet/builder/tier": { "sheet/builder/tier": "untrained" } => { "sheet/builder/tier": "trained" };
    "builder-tier" at "G/trained/choose/0/held": { "G/trained": {"tier": "trained", "choose": [{"what": "skills", "held": "trained"}]} }
        => { "G/trained/choose/0/held": "untrained" };
    "builder-tier" at "sheet/builder/ratingTiers/0/tiers/0": { "sheet/builder/ratingTiers": [{"target": {"skill": "fighting"}, "tiers": ["trained"]}] }
        => { "sheet/builder/ratingTiers/0/tiers": ["untrained", "trained"] };
    "grant-ability-count" at "G/abilities/choose/0/count": { "G/abilities/choose": [{"count": 3, "except": ["mind"]}] } => { "G/abilities/choose/0/repeat": true };
    "builder-reads-ahead" at "B/when": { "sheet/derived/0/of/-": {"field": "level"}, "sheet/builder/steps": [{"when": {"derived": "max_health"}}, {"fields": ["level"]}] }
        => { "sheet/builder/steps": [{"fields": ["level"]}, {"when": {"derived": "max_health"}}] };
    "builder-reads-ahead" at "SP/offeredWhen": { "SP/offeredWhen": {"field": "level"}, "G/sets/level": 2 } => { "G": null };
    "builder-catalog-kind" at "B/catalog": { "B/catalog": "goods" } => { "B/catalog": "spells" };
    "list-too-long" at "B/max": { "B": {"kind": "rows", "list": "feats", "from": "spells", "max": 10} } => { "B/max": 9 };
};
