//! Ids that must be free, and labels that had better be.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    RuleCx,
    lookup::{find, folded},
};
use crate::{
    document::Node,
    ruleset::schema::{id_kinds, paths, patterns::RESERVED_IDS},
    shape::{Code, Problem, Problems, Safety, codes::declare_codes},
    text::words::{id_from_label, quoted},
};

declare_codes! {
    Error DUPLICATE_ID "duplicate-id" "Two members of one list have the same id, so a name could mean either. Different lists may share an id.";
    Error BASIC_DUPLICATE_ID "basic-duplicate-id" "Two members of one list of the sheet, the rests or the fight rules have the same id.";
    Error BASIC_SHARED_ID "basic-shared-id" "Skills and saves draw their ids from one stock, and so do fields and derived values, and pools and tracks.";
    Error BASIC_RETIRED_ID "basic-retired-id" "A step of `sheet.migrations` moves saved characters away from this id, so nothing of that kind may have it again.";
    Error RESERVED_ID "reserved-id" "The Engine keeps the ruleset ids `engine-legacy` and `traditional` for itself.";
    Warning REVEAL_ID_REPEATED "reveal-id-repeated" "Two ways of revealing fakes have one id, so a fake cannot fool one without the other.";
    Warning LABEL_REPEATED "label-repeated" "Two members of one list have the same label. Neither players nor the Game Master can tell them apart, and a name typed in play finds only the first.";
}

const ITEM_LISTS: [&str; 13] = [
    paths::CATEGORIES,
    paths::RARITIES,
    paths::TAGS,
    paths::STATS,
    paths::SLOTS,
    paths::CURRENCIES,
    paths::LOOT_TABLES,
    paths::STARTING_GEAR,
    paths::PRICE_LEVELS,
    paths::PLACES,
    paths::SELLERS,
    paths::CATALOGS,
    paths::LAYERS,
];

const BASIC_LISTS: [&str; 15] = [
    paths::SECTIONS,
    paths::FIGHT_CHECKS,
    paths::SENSES,
    paths::COMPONENTS,
    paths::SIZES,
    paths::CREATURE_TYPES,
    paths::CREATURE_TAGS,
    paths::ABILITIES,
    paths::SKILLS,
    paths::SAVES,
    paths::POOLS,
    paths::CONDITIONS,
    paths::RESTS,
    paths::BUDGETS,
    paths::THREAT_TIERS,
];

/// Lists whose members may be hidden from one another, and so share a label with good reason.
const HIDEABLE_LISTS: [&str; 6] =
    [paths::FIELDS, paths::DERIVED, paths::SHEET_LISTS, paths::TRACKS, paths::LIVE_TEXTS, paths::STATES];

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    let coded = ITEM_LISTS.iter().map(|path| (path, &DUPLICATE_ID));
    for (path, code) in coded.chain(BASIC_LISTS.iter().map(|path| (path, &BASIC_DUPLICATE_ID))) {
        unique(ruleset.at(path), code, problems);
        unique_labels(ruleset.at(path), problems);
    }
    HIDEABLE_LISTS.iter().for_each(|path| unique(ruleset.at(path), &BASIC_DUPLICATE_ID, problems));
    for list in find(ruleset.root, "sheet|party/lists/*/columns combat/contests") {
        unique(list, &BASIC_DUPLICATE_ID, problems);
    }
    unique(ruleset.at(paths::REVEALS), &REVEAL_ID_REPEATED, problems);
    for [first, second] in id_kinds::RIVALS {
        let taken: FxHashSet<&str> = ids(ruleset.list(first)).map(|(_, id)| id).collect();
        for (node, id) in ids(ruleset.list(second)).filter(|(_, id)| taken.contains(id)) {
            problems.add(&BASIC_SHARED_ID, node, format!("A {} has the id {} already", first.noun, quoted(id)));
        }
    }
    retired(ruleset.at("sheet"), problems);
    if let Some(id) = ruleset.at("id").str().filter(|id| RESERVED_IDS.contains(id)) {
        let problem =
            problems.add(&RESERVED_ID, ruleset.at("id"), format!("The Engine keeps the id \"{id}\" for itself"));
        problem.fix_by_setting(Safety::Guess, format!("my-{id}"));
    }
}

/// The id of each member of a list.
pub fn ids(list: Node<'_>) -> impl Iterator<Item = (Node<'_>, &str)> + Clone {
    list.items().map(|member| member.get("id")).filter_map(|node| Some((node, node.str()?)))
}

/// The id of each member of a list that an earlier member has too.
pub fn repeats(list: Node<'_>) -> impl Iterator<Item = (Node<'_>, &str)> {
    let mut seen = FxHashSet::default();
    ids(list).filter(move |(_, id)| !seen.insert(*id))
}

pub fn unique(list: Node<'_>, code: &'static Code, problems: &mut Problems) {
    let mut all: Option<FxHashSet<&str>> = None;
    for (node, id) in repeats(list) {
        let all = all.get_or_insert_with(|| ids(list).map(|(_, id)| id).collect());
        offer_free_id(problems.add(code, node, taken(id)), id, '_', |id| all.contains(id));
    }
}

pub fn taken(id: &str) -> String {
    format!("The id {} is taken already", quoted(id))
}

pub fn offer_free_id(problem: &mut Problem, id: &str, joint: char, is_taken: impl Fn(&str) -> bool) {
    problem.fix_by_setting(Safety::Guess, id_from_label(id, joint, "new", is_taken));
}

fn unique_labels(list: Node<'_>, problems: &mut Problems) {
    let mut first = FxHashMap::default();
    for member in list.items().filter(|member| !member.has("hideWhen")) {
        let (Some(id), Some(label)) = (member.get("id").str(), member.get("label").str()) else { continue };
        let earlier = *first.entry(folded(label)).or_insert(id);
        if earlier != id && !label.is_empty() {
            let message = format!("{} is also the label of {}", quoted(label), quoted(earlier));
            problems.add(&LABEL_REPEATED, member.get("label"), message);
        }
    }
}

fn retired(sheet: Node<'_>, problems: &mut Problems) {
    for step in sheet.get("migrations").items().flat_map(|migration| migration.get("steps").items()) {
        let (Some(id), Some(kind)) = (step.get("from").str(), step.get("rename").str().or(step.get("routeLive").str()))
        else {
            continue;
        };
        let list = match kind {
            "ability" => "abilities",
            "skill" => "skills",
            "save" => "saves",
            "field" => "fields",
            "pool" => "live/pools",
            "track" => "live/tracks",
            _ => continue,
        };
        if sheet.at(list).by_id(id).exists() {
            let message = format!("This step retires the id {}, so the {kind} that has it needs another", quoted(id));
            problems.add(&BASIC_RETIRED_ID, step.get("from"), message);
        }
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "duplicate-id" at "items/categories/3/id": { "items/categories/-": {"id": "armor", "label": "Mail"} } => { "items/categories/3/id": "hands" };
    "duplicate-id" at "layers/1/id": { "layers": [{"id": "a", "label": "A"}, {"id": "a", "label": "B"}] } => { "layers/1/id": "b" };
    "basic-duplicate-id" at "rests/1/id": { "rests/-": {"id": "sleep", "label": "Nap"} } => { "rests/1/id": "nap" };
    "basic-shared-id" at "sheet/saves/0/id": { "sheet/saves/0/id": "fighting" } => { "sheet/saves/0/id": "might" };
    "basic-retired-id" at "sheet/migrations/0/steps/0/from": { "sheet/migrations": [{"steps": [{"rename": "pool", "from": "health"}]}] } => { "sheet/migrations/0/steps/0/rename": "skill" };
    "reserved-id" at "id": { "id": "traditional" } => { "id": "traditional-2" };
    "reveal-id-repeated" at "items/revealsFakes/1/id": { "items/revealsFakes": [{"id": "a", "label": "A"}, {"id": "a", "label": "B"}] } => { "items/revealsFakes/1/id": "b" };
    "label-repeated" at "items/slots/1/label": { "items/slots/1/label": " hands" } => { "items/slots/1/label": "Armor" };
};
