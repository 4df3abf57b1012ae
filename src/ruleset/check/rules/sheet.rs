//! The parts of the character sheet that items lean on: skills, derived values, pools and the Game Master's summary.

use super::{
    RuleCx,
    formulas::{Source, inputs, parts_of_skills},
    lookup::{find, later_repeats, named, repeated, utf16_len},
    refs::{column, value_type_of},
    stats_and_fields::{among, not_among},
};
use crate::{
    document::{Change, Node},
    ruleset::{
        model::{Ruleset, id_of, range_of},
        schema::codes::POOL_PAYS,
    },
    shape::{
        Problems, Safety,
        codes::{TEXT_LENGTH, declare_codes},
    },
    text::words::{quoted, shown},
};

declare_codes! {
    Error SKILL_HARDER "skill-harder" "An untrained skill can be made harder only in a dice-pool ruleset whose target number can move.";
    Error HIDE_VALUE "hide-value" "Something is hidden by comparing a field with a value that the field can never have.";
    Error DERIVED_ORDER "derived-order" "Derived values are worked out from the top down, so each may read only those above it.";
    Error DERIVED_TABLE_KEY "derived-table-key" "Each row of a lookup table must be a value of the field or state that it looks up.";
    Error BASIC_READS_SKILL "basic-reads-skill" "The proficiency bonus, a skill's `cap`, an `untrained.add` and a `checkAdd` go into skills, so they are worked out first. They cannot read a skill or a save, and neither can a derived value that they name or any above it.";
    Error ABILITY_READS_COMPUTED "ability-reads-computed" "A computed ability cannot depend on itself or on another computed ability.";
    Error SUMMARY_COLUMN "summary-column" "The summary of a list names columns of that list. Its name column holds text or a choice, and its `onlyWhen` column true or false.";
    Error TOTAL_FIELD_TWICE "total-field-twice" "A total counts each of its fields once.";
    Error COLUMN_SUM "column-sum" "A column that is a total adds up other number columns of its list.";
    Warning SUMMARY_REPEAT "summary-repeat" "The Game Master's summary of the sheet lists one value twice.";
    Warning POOL_EMPTY "pool-empty" "A pool whose maximum is 0 or less can never hold anything. If it is health, everyone starts every fight down.";
}

pub fn check(cx: RuleCx<'_>, problems: &mut Problems) {
    let sheet = cx.ruleset.at("sheet");
    for untrained in find(sheet, "skills|saves|sections/*/untrained") {
        if untrained.str() == Some("harder") && !cx.has_movable_target() {
            let message = "\"harder\" raises the target number, which only a dice pool with a range of targets can do";
            problems.add(&SKILL_HARDER, untrained, message).fix_by_removing(Safety::Guess);
        }
    }
    for (position, derived) in sheet.get("derived").items().enumerate() {
        order(cx, position, derived, problems);
        table(sheet, derived, problems);
    }
    before_skills(cx, problems);
    for member in sheet.get("abilities").items().flat_map(|ability| ability.get("value").items()) {
        if Source::of(member).is_some_and(|(source, _)| cx.formulas.reads(cx.ruleset, source).computed_ability) {
            problems.add(&ABILITY_READS_COMPUTED, member, "This depends on an ability that is computed itself");
        }
    }
    sheet.at("live/pools").items().for_each(|member| pool(member, problems));
    summary(cx.ruleset, problems);
    totals(sheet, problems);
}

fn totals(sheet: Node<'_>, problems: &mut Problems) {
    for name in find(sheet, "totals/*/fields").into_iter().flat_map(|fields| repeated(fields.items())) {
        problems.add(&TOTAL_FIELD_TWICE, name, format!("{} is in this total already", shown(name)));
    }
    for list in sheet.get("lists").items() {
        for total in list.get("columns").items() {
            for name in total.get("sum").items() {
                if column(list, name, &["number"], &COLUMN_SUM, problems).is_some_and(|part| part.is_same(total)) {
                    problems.add(&COLUMN_SUM, name, format!("{} is this very column", shown(name)));
                }
            }
        }
    }
}

fn order(cx: RuleCx<'_>, position: usize, derived: Node<'_>, problems: &mut Problems) {
    let list = cx.ruleset.derived();
    for (source, value) in inputs(derived).filter_map(Source::of) {
        match cx.formulas.position(source) {
            Some(other) if other == position => {
                problems.add(&DERIVED_ORDER, value, "A derived value cannot read itself");
            }
            Some(other) if other > position => {
                let problem = problems.add(
                    &DERIVED_ORDER,
                    value,
                    format!("{} comes further down, so it is not known yet", shown(value)),
                );
                let is_above = |(source, _): (Source<'_>, _)| {
                    !source.is_skill() && cx.formulas.position(source).is_none_or(|at| at < position)
                };
                if inputs(list.nth(other)).filter_map(Source::of).all(is_above) {
                    let up = Change::Move { list: list.address(), from: other, to: position };
                    problem.fix(Safety::Guess, format!("Move {} above this", shown(value)), [up]);
                }
            }
            _ => {}
        }
    }
}

fn table(sheet: Node<'_>, derived: Node<'_>, problems: &mut Problems) {
    if derived.get("op").str() == Some("wordsTable") {
        for (phrase, row) in derived.get("table").members().filter(|(phrase, _)| utf16_len(phrase) > 40) {
            problems.add(
                &TEXT_LENGTH,
                row,
                format!("This phrase is {} characters long; the most allowed is 40", utf16_len(phrase)),
            );
        }
    }
    if derived.get("op").str() != Some("enumTable") {
        return;
    }
    let find = |list, key| derived.get("from").get(key).str().map(|id| sheet.at(list).by_id(id));
    let Some(source) = find("fields", "field").or(find("live/states", "liveState")) else { return };
    for (key, row) in derived.get("table").members() {
        if let Some(message) = not_among(source.get("values"), key) {
            let problem = problems.add(&DERIVED_TABLE_KEY, row, message);
            if derived.get("table").len() > 1 {
                problem.fix_by_removing(Safety::Guess);
            }
        }
    }
}

fn before_skills(cx: RuleCx<'_>, problems: &mut Problems) {
    let mut last_needed = None;
    for reference in parts_of_skills(cx.ruleset) {
        let Some((source, _)) = Source::of(reference) else { continue };
        if source.is_skill() {
            problems.add(&BASIC_READS_SKILL, reference, "This goes into skills and saves, so it cannot read one");
        }
        last_needed = last_needed.max(cx.formulas.position(source).map(|position| (position, source.name)));
    }
    let Some((last, name)) = last_needed else { return };
    for derived in cx.ruleset.derived().items().take(last + 1) {
        if inputs(derived).filter_map(Source::of).any(|(source, _)| source.is_skill()) {
            let message =
                format!("This reads a skill or a save, so it must come below {}, which goes into them", quoted(name));
            problems.add(&BASIC_READS_SKILL, derived, message);
        }
    }
}

pub fn hide_when(RuleCx { ruleset, .. }: RuleCx<'_>, hide: Node<'_>, problems: &mut Problems) {
    if hide.has("derived") {
        for value in find(hide, "equals|notEquals in/*").into_iter().filter(|value| value.num().is_none()) {
            problems.add(&HIDE_VALUE, value, format!("A derived value is a number, so it is never {}", shown(value)));
        }
    }
    let Some(field) = hide.get("field").str().map(|id| ruleset.fields().by_id(id)) else { return };
    let Some(wanted) = value_type_of(field) else { return };
    let negated = hide.get("in").items().chain([hide.get("notEquals")]).map(|value| (value, true));
    for (value, must_fit) in negated.chain([(hide.get("equals"), false)]).filter(|(value, _)| value.exists()) {
        let is_outside = value.num().zip(range_of(field)).is_some_and(|(n, (min, max))| n < min || n > max);
        let is_long =
            value.str().zip(field.get("maxLength").int()).is_some_and(|(text, most)| utf16_len(text) as i64 > most);
        if value.value_type() != Some(wanted) {
            let message = format!("{} holds {}, so it is never {}", quoted(id_of(field)), wanted.noun(), shown(value));
            problems.add(&HIDE_VALUE, value, message);
        } else if must_fit && (is_outside || is_long) {
            problems.add(
                &HIDE_VALUE,
                value,
                format!("{} is outside the limits of {}", shown(value), quoted(id_of(field))),
            );
        } else if let Some(text) = value.str() {
            among(field.get("values"), text, &HIDE_VALUE, value, problems);
        }
    }
}

fn pool(pool: Node<'_>, problems: &mut Problems) {
    for paid in pool.get("pays").items().filter(|paid| paid.str().is_some() && paid.str() == pool.get("group").str()) {
        problems.add(&POOL_PAYS, paid, format!("{} is this pool's own group. A pool pays for others", shown(paid)));
    }
    let max = pool.at("max/const");
    if max.num().is_some_and(|max| max <= 0.0) {
        problems.add(&POOL_EMPTY, max, format!("With a maximum of {}, this pool can hold nothing", shown(max)));
    }
}

fn summary(ruleset: Ruleset<'_>, problems: &mut Problems) {
    let summary = ruleset.at("gm/sheetSummary");
    for repeat in ["fields", "derived"].into_iter().flat_map(|key| later_repeats(summary.get(key), |id| id)) {
        problems
            .add(&SUMMARY_REPEAT, repeat, format!("{} is listed already", shown(repeat)))
            .fix_by_removing(Safety::Safe);
    }
    for shown_list in summary.get("lists").items() {
        let Some(list) = named(ruleset.sheet_lists(), shown_list.get("list")).present() else {
            continue;
        };
        let plain = shown_list.get("columns").items().chain([shown_list.get("groupBy")]).map(|name| (name, &[][..]));
        let typed = [(shown_list.get("nameColumn"), &["text", "enum"][..]), (shown_list.get("onlyWhen"), &["boolean"])];
        for (name, types) in plain.chain(typed) {
            column(list, name, types, &SUMMARY_COLUMN, problems);
        }
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "skill-harder" at "sheet/saves/0/untrained": { "sheet/saves/0/untrained": "harder" } => { "base": "pool" };
    "hide-value" at "sheet/derived/0/hideWhen/equals": {
        "sheet/fields": [{"id": "f", "label": "F", "type": "number", "min": 1, "max": 5}], "sheet/derived/0/hideWhen": {"field": "f", "equals": "9"}
    } => { "sheet/derived/0/hideWhen/equals": 9 };
    "hide-value" at "sheet/derived/0/hideWhen/in/1": {
        "sheet/fields": [{"id": "f", "label": "F", "type": "number", "min": 1, "max": 5}], "sheet/derived/0/hideWhen": {"field": "f", "in": [1, 9]}
    } => { "sheet/derived/0/hideWhen/in/1": 5 };
    "hide-value" at "sheet/live/pools/0/hideWhen/equals": {
        "sheet/fields": [{"id": "f", "label": "F", "type": "enum", "values": ["mage"]}], "sheet/live/pools/0/hideWhen": {"field": "f", "equals": "Mage"}
    } => { "sheet/fields/0/values/-": "Mage" };
    "derived-order" at "sheet/derived/1/of/0/derived": { "sheet/derived/1/of/0": {"derived": "defense"} } => { "sheet/derived/1/of/0/derived": "max_health" };
    "derived-order" at "sheet/derived/1/of/0/derived": {
        "sheet/derived/-": {"id": "base", "label": "B", "op": "sum", "of": [{"const": 1}]}, "sheet/derived/1/of/0": {"derived": "base"}
    } => { "sheet/derived/1/of/0": null };
    "derived-table-key" at "sheet/derived/2/table/b": {
        "sheet/fields": [{"id": "f", "label": "F", "type": "enum", "values": ["a"]}],
        "sheet/derived/-": {"id": "t", "label": "T", "op": "enumTable", "from": {"field": "f"}, "table": {"a": 1, "b": 2}}
    } => { "sheet/derived/2/op": "wordsTable" };
    "basic-reads-skill" at "sheet/skills/0/cap": { "sheet/skills/0/cap": {"saveMod": "endurance"} } => { "sheet/skills/0/cap": {"abilityScore": "mind"} };
    "basic-reads-skill" at "sheet/derived/0": {
        "sheet/derived/0/of/1": {"skillMod": "fighting"}, "sheet/abilities/0/checkAdd": {"derived": "defense"}
    } => { "sheet/abilities/0/checkAdd": {"const": 1} };
    "ability-reads-computed" at "sheet/abilities/0/value/0": { "sheet/abilities/0/value": [{"derived": "max_health"}] } => { "sheet/derived/0/of/1/abilityMod": "mind" };
    "pool-pays" at "sheet/live/pools/0/pays/0": { "sheet/live/pools/0/group": "life", "sheet/live/pools/0/pays": ["life"] } => { "sheet/live/pools/0/pays": null };
    "hide-value" at "sheet/live/text/0/hideWhen/equals": {
        "sheet/live/text": [{"id": "t", "label": "T", "maxLength": 9, "hideWhen": {"derived": "defense", "equals": "0"}}]
    } => { "sheet/live/text/0/hideWhen/equals": 0 };
    "total-field-twice" at "sheet/totals/0/fields/1": { "base": "budget", "sheet/totals": [{"fields": ["level", "level"], "max": 9}] }
        => { "sheet/fields/-": {"id": "rank", "label": "Rank", "type": "number", "min": 0, "max": 5}, "sheet/totals/0/fields/1": "rank" };
    "column-sum" at "sheet/lists/0/columns/1/sum/0": { "base": "list", "sheet/lists/0/columns/1/sum": ["rank"] }
        => { "sheet/lists/0/columns/-": {"id": "base", "label": "Base", "type": "number", "min": 0, "max": 5}, "sheet/lists/0/columns/1/sum": ["base"] };
    "pool-empty" at "sheet/live/pools/0/max/const": { "sheet/live/pools/0/max": {"const": 0} } => { "sheet/live/pools/0/max/const": 1 };
    "summary-repeat" at "gm/sheetSummary/derived/1": { "gm/sheetSummary/derived/-": "defense" } => { "gm/sheetSummary/derived/1": "max_health" };
    "summary-column" at "gm/sheetSummary/lists/0/nameColumn": {
        "base": "list", "gm/sheetSummary/lists": [{"list": "feats", "nameColumn": "rank", "columns": ["rank"], "onlyWhen": "ready"}]
    } => { "gm/sheetSummary/lists/0/nameColumn": "name" };
};
