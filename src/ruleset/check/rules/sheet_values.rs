//! Values that entries and creatures write onto a sheet, which must fit what the sheet declares.

use super::{
    RuleCx,
    formulas::sources_reached,
    lookup::{find, named, utf16_len},
    refs::value_type_of,
    stats_and_fields::not_among,
};
use crate::{
    document::{Node, number},
    ruleset::model::{Catalog, Ruleset, id_of, range_of, takes_whole_numbers},
    shape::{Code, Problems, Safety, codes::declare_codes},
    text::words::{numeral, quoted, shown},
};

declare_codes! {
    Error CREATURE_SHEET_SCORE "creature-sheet-score" "A creature's sheet is a character's, so each ability score is a whole number within that ability's limits.";
    Error SHEET_VALUE_FIT "sheet-value-fit" "A value that is written into a field or a column must be of its type and within its limits. A row fills every required column, and no column that its list lacks.";
    Error CREATURE_SHEET_TIER "creature-sheet-tier" "A creature's sheet can have only the training ranks that the sheet offers for skills, or for saves.";
    Error CREATURE_SHEET_BONUS "creature-sheet-bonus" "A free bonus on a creature's sheet is a whole number within the sheet's range for such bonuses.";
    Error LIST_TOO_LONG "list-too-long" "Neither a creature nor a step of the builder can have more rows than their list holds.";
    Error GRANT_VALUE_FIT "grant-value-fit" "A value that an entry sets must be of its field's type and within its limits.";
    Error SCALED_LIST_SUM "scaled-list-sum" "A scaled cell is part of a list, so what it follows cannot depend on the total of a list, however indirectly.";
    Error ROW_NOT_FED "row-not-fed" "A catalog fills only the lists that it `feeds`, so a row of any other list cannot come from it.";
}

/// The keys of a creature's row that say which entry it is, and are no columns.
const ROW_ORIGINS: [&str; 2] = ["_catalog", "_standsFor"];

/// The limits of the bonus that a player types beside a skill or a save.
pub fn bonus_range(ruleset: Ruleset<'_>) -> (f64, f64) {
    range_of(ruleset.at("sheet/bonusRange")).unwrap_or((-20.0, 40.0))
}

/// Whether the sheet offers a training rank for `skills` or for `saves`.
pub fn offers_rank(ruleset: Ruleset<'_>, trained: &str, rank: &str) -> bool {
    let offered = ruleset.at(if trained == "saves" { "sheet/saveTiers" } else { "sheet/skillTiers" });
    offered.is_empty() || offered.strs().any(|id| id == rank)
}

pub fn creature(ruleset: Ruleset<'_>, sheet: Node<'_>, problems: &mut Problems) {
    for (id, score) in sheet.get("abilities").members() {
        if let Some(limits) = range_of(ruleset.abilities().by_id(id)) {
            whole_within(&CREATURE_SHEET_SCORE, id, score, limits, problems);
        }
    }
    for (id, bonus) in sheet.get("bonuses").members() {
        whole_within(&CREATURE_SHEET_BONUS, id, bonus, bonus_range(ruleset), problems);
    }
    for trained in ["skills", "saves"] {
        for (_, rank) in sheet.get(trained).members() {
            if rank.str().is_some_and(|id| !offers_rank(ruleset, trained, id)) {
                problems.add(
                    &CREATURE_SHEET_TIER,
                    rank,
                    format!("The sheet does not offer {} for {trained}", shown(rank)),
                );
            }
        }
    }
    for (id, value) in sheet.get("fields").members() {
        fit(ruleset.fields().by_id(id), value, Strictness::Typed, problems);
    }
    for (id, rows) in sheet.get("lists").members() {
        let Some(list) = ruleset.sheet_lists().by_id(id).present() else { continue };
        if let Some(most) = list.get("maxItems").int().filter(|most| rows.len() as i64 > *most) {
            problems.add(
                &LIST_TOO_LONG,
                rows,
                format!("This has {} rows, and {} holds {most}", rows.len(), quoted(id)),
            );
        }
        for row in rows.items() {
            cells(list, row, &ROW_ORIGINS, problems);
            required_cells(list, row, row.absent(), problems);
            for origin in ROW_ORIGINS {
                fed_by_reference(ruleset, row.get(origin), id, problems);
            }
        }
    }
}

/// What an entry of a catalog of rows puts on a sheet.
pub fn entry(RuleCx { ruleset, .. }: RuleCx<'_>, catalog: Catalog<'_>, entry: Node<'_>, problems: &mut Problems) {
    for row in entry.get("rows").items() {
        let Some(list) = named(ruleset.sheet_lists(), row.get("list")).present() else { continue };
        cells(list, row.get("values"), &[], problems);
        required_cells(list, row.get("values"), row.get("scaled"), problems);
        // A catalog that is written inline and feeds nothing is one problem, and not one for each row.
        if catalog.header.has("feeds") || !catalog.header.has("entries") {
            fed_by(catalog, row.get("list"), id_of(list), problems);
        }
        fed_by_reference(ruleset, row.get("standsFor"), id_of(list), problems);
        for from in find(row, "scaled/*/from") {
            if let Some(sum) = sources_reached(ruleset, from).iter().find(|source| source.key == "listSum") {
                problems.add(
                    &SCALED_LIST_SUM,
                    from,
                    format!("This depends on a total of the list {}", quoted(sum.name)),
                );
            }
        }
    }
    for (id, value) in entry.at("grants/sets").members() {
        fit(ruleset.fields().by_id(id), value, Strictness::Granted, problems);
    }
}

/// Checks that a catalog feeds a list. One that is borrowed may feed what its lender does.
pub fn fed_by(catalog: Catalog<'_>, node: Node<'_>, list: &str, problems: &mut Problems) {
    let feeds = catalog.header.get("feeds");
    if (feeds.exists() || !catalog.header.has("from")) && !feeds.strs().any(|fed| fed == list) {
        let message = format!("The catalog {} does not feed the list {}", quoted(catalog.id), quoted(list));
        problems.add(&ROW_NOT_FED, node, message);
    }
}

fn fed_by_reference(ruleset: Ruleset<'_>, reference: Node<'_>, list: &str, problems: &mut Problems) {
    if let Some(catalog) = reference.str().and_then(|text| ruleset.catalog(text.split_once('/')?.0)) {
        fed_by(catalog, reference, list, problems);
    }
}

/// Checks each cell of a row but those under the `other_keys`.
pub fn cells(list: Node<'_>, row: Node<'_>, other_keys: &[&str], problems: &mut Problems) {
    for (id, value) in row.members().filter(|(key, _)| !other_keys.contains(key)) {
        match list.get("columns").by_id(id).present() {
            Some(column) => fit(column, value, Strictness::Typed, problems),
            None => {
                let message = format!("The list {} has no column {}", quoted(id_of(list)), quoted(id));
                problems.add(&SHEET_VALUE_FIT, value, message).fix_by_removing(Safety::Guess);
            }
        }
    }
}

fn required_cells(list: Node<'_>, row: Node<'_>, scaled: Node<'_>, problems: &mut Problems) {
    let required = list.get("columns").items().filter(|column| column.get("required").is_true()).map(id_of);
    for id in required.filter(|id| row.is_object() && !row.has(id) && !scaled.has(id)) {
        problems.add(&SHEET_VALUE_FIT, row, format!("This row needs a value in the column {}", quoted(id)));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Strictness {
    /// As if a player had typed it.
    Typed,
    /// A fraction and dice of any length pass too.
    Granted,
}

/// Checks a value against the field or column that holds it.
fn fit(holder: Node<'_>, value: Node<'_>, strictness: Strictness, problems: &mut Problems) {
    let Some(wanted) = value_type_of(holder) else { return };
    let is_typed = strictness == Strictness::Typed;
    let (code, name) = (if is_typed { &SHEET_VALUE_FIT } else { &GRANT_VALUE_FIT }, id_of(holder));
    let longest = match holder.get("type").str() {
        Some("dice") => is_typed.then_some(40),
        _ => holder.get("maxLength").int(),
    };
    if value.value_type() != Some(wanted) {
        problems.add(code, value, format!("{} holds {}, not {}", quoted(name), wanted.noun(), shown(value)));
    } else if let Some(limits) = range_of(holder).filter(|_| value.num().is_some()) {
        match is_typed && takes_whole_numbers(holder) {
            true => whole_within(code, name, value, limits, problems),
            false => number_within(code, name, value, limits, problems),
        }
    } else if let Some(message) = value.str().and_then(|text| not_among(holder.get("values"), text)) {
        problems.add(code, value, message);
    } else if let Some((length, most)) = value.str().map(utf16_len).zip(longest)
        && length as i64 > most
    {
        problems.add(code, value, format!("This is {length} characters long, and {} holds {most}", quoted(name)));
    }
}

fn whole_within(code: &'static Code, name: &str, node: Node<'_>, limits: (f64, f64), problems: &mut Problems) {
    if node.num().is_some_and(|value| value.fract() != 0.0) {
        problems.add(code, node, format!("{} takes whole numbers, not {}", quoted(name), shown(node)));
    } else {
        number_within(code, name, node, limits, problems);
    }
}

fn number_within(code: &'static Code, name: &str, node: Node<'_>, (min, max): (f64, f64), problems: &mut Problems) {
    if let Some(value) = node.num().filter(|value| !(min..=max).contains(value)) {
        let message =
            format!("{} goes from {} to {}, so it cannot be {}", quoted(name), numeral(min), numeral(max), shown(node));
        problems.add(code, node, message).fix_by_setting(Safety::Guess, number(value.clamp(min, max)));
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    given { "base": "list spell npc", "sheet/fields": [{"id": "level", "label": "Level", "type": "number", "min": 1, "max": 5}] };
    "creature-sheet-score" at "CS/abilities/might": { "CS/abilities/might": 60 } => { "sheet/abilities/0/max": 60 };
    "creature-sheet-bonus" at "CS/bonuses/endurance": { "CS/bonuses/endurance": 41 } => { "sheet/bonusRange": {"min": 0, "max": 50} };
    "creature-sheet-tier" at "CS/saves/endurance": { "CS/saves/endurance": "trained", "sheet/saveTiers": ["untrained"] }
        => { "sheet/saveTiers": null, "sheet/skillTiers": ["untrained"] };
    "sheet-value-fit" at "CS/fields/level": { "CS/fields/level": 1.5 } => { "sheet/fields/0/integer": false };
    "sheet-value-fit" at "SP/rows/0/values/rank": { "SP/rows/0/values/rank": "2" } => { "SP/rows/0/values/rank": 2 };
    "sheet-value-fit" at "SP/rows/0/values/tier": { "SP/rows/0/values/tier": 2 } => { "SP/rows/0/values/tier": null };
    "sheet-value-fit" at "CS/lists/feats/0": { "sheet/lists/0/columns/0/required": true, "CS/lists/feats": [{"_catalog": "spells/spark"}] }
        => { "CS/lists/feats/0/name": "Spark" };
    "list-too-long" at "CS/lists/feats": { "CS/lists/feats": ["<list>", 10, {}] } => { "sheet/lists/0/maxItems": 10 };
    "grant-value-fit" at "G/sets/level": { "G/sets/level": 6 } => { "G/sets/level": 1.5 };
    "scaled-list-sum" at "SP/rows/0/scaled/rank/from": {
        "SP/rows/0/scaled/rank/from": {"skillMod": "fighting"}, "sheet/skills/0/cap": {"derived": "max_health"},
        "sheet/derived/0/of/-": {"listSum": {"list": "feats", "count": true}}
    } => { "sheet/skills/0/cap": null };
    "basic-ref-live" at "SP/rows/0/scaled/rank/from/derived": { "SP/rows/0/scaled/rank/from/derived": "defense" }
        => { "SP/rows/0/scaled/rank/from/derived": "max_health" };
    "row-not-fed" at "SP/rows/0/list": {
        "sheet/lists/-": {"id": "gifts", "label": "Gifts", "maxItems": 1, "columns": [{"id": "name", "label": "Name", "type": "dice"}]}, "SP/rows/0/list": "gifts"
    } => { "catalogs/2/feeds/-": "gifts" };
    "row-not-fed" at "SP/rows/0/standsFor": { "SP/rows/0/standsFor": "goods/thing" } => { "SP/rows/0/standsFor": "spells/spark" };
};
