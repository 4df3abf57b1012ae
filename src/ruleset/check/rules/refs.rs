//! Value references: that each source is used rightly, and that a fixed place reads nothing that changes in play.

use super::{RuleCx, formulas::Source, ids::ids, lookup::named, stats_and_fields::other_type};
use crate::{
    document::{Node, Step, ValueType},
    ruleset::{
        model::is_wound_track,
        schema::codes::{BASIC_REF, VALUE_REF},
    },
    shape::{Code, Problems, Safety, codes::declare_codes},
    text::words::{nearest, quoted, shown},
};

declare_codes! {
    Error BASIC_REF_LIVE "basic-ref-live" "A pool's or track's size, a computed ability and the proficiency bonus are worked out before play. They cannot read pools, tracks, states or the items held, not even through a derived value.";
}

pub fn item_side(cx: RuleCx<'_>, reference: Node<'_>, is_fixed: bool, problems: &mut Problems) {
    if !cx.fight().exists() && needs_combat(reference) {
        return;
    }
    resolves(cx, reference, &VALUE_REF, problems);
    if is_fixed {
        fixed(cx, reference, &VALUE_REF, problems);
    }
}

pub fn basic(cx: RuleCx<'_>, reference: Node<'_>, is_fixed: bool, problems: &mut Problems) {
    resolves(cx, reference, &BASIC_REF, problems);
    if is_fixed {
        fixed(cx, reference, &BASIC_REF_LIVE, problems);
    }
}

/// Whether a reference is part of an attack, which the Engine reads only in a ruleset that has fights.
fn needs_combat(reference: Node<'_>) -> bool {
    reference
        .address()
        .steps()
        .iter()
        .any(|step| matches!(step, Step::Key(key) if matches!(&**key, "attack" | "toHit")))
}

/// Checks all but the plain names of a reference, which its shape has seen to.
fn resolves(cx: RuleCx<'_>, reference: Node<'_>, code: &'static Code, problems: &mut Problems) {
    let Some((source, value)) = Source::of(reference) else { return };
    let read = reference.get("read");
    let track = || cx.ruleset.tracks().by_id(source.name);
    if read.exists() && !reference.has("liveTrack") {
        problems.add(code, read, "\"read\" goes only with a track").fix_by_removing(Safety::Guess);
    } else if read.str() == Some("penalty") && track().exists() && !is_wound_track(track()) {
        problems.add(code, read, format!("{} is not a wound track, so it has no penalty", quoted(source.name)));
    }
    match source.key {
        "itemStat" if value.is_object() => item_stat(cx, value, code, problems),
        "listSum" => list_sum(cx, value, code, problems),
        _ => {}
    }
}

fn fixed(cx: RuleCx<'_>, reference: Node<'_>, code: &'static Code, problems: &mut Problems) {
    let Some((source, value)) = Source::of(reference) else { return };
    if let Some(what) = cx.formulas.reads(cx.ruleset, source).live {
        let through = if source.key == "derived" || source.is_skill() { quoted(source.name) } else { "it".to_owned() };
        problems.add(code, value, format!("This may not change during play, and {through} reads {what}"));
    }
}

fn item_stat(cx: RuleCx<'_>, read: Node<'_>, code: &'static Code, problems: &mut Problems) {
    let stat = read.get("stat");
    if !cx.ruleset.root.has("items") {
        // Any name in it is unknown too, and says so itself.
        if !["stat", "slot", "category", "tag"].iter().any(|key| read.has(key)) {
            problems.add(code, read, "This reads the items held, and the ruleset has no \"items\" block");
        }
    } else if let Some(pick @ ("sum" | "max" | "min")) = read.get("pick").str() {
        if !stat.exists() {
            problems.add_under(code, read, "stat", format!("Say which stat to take the {pick} of"));
        } else if let Some(found) = stat.str().and_then(|id| other_type(cx.ruleset.stats().by_id(id))) {
            let message = format!("Only a number has a {pick}, and the type of {} is {found}", shown(stat));
            problems.add(code, stat, message);
        }
    }
}

fn list_sum(cx: RuleCx<'_>, sum: Node<'_>, code: &'static Code, problems: &mut Problems) {
    let Some(list) = named(cx.ruleset.sheet_lists(), sum.get("list")).present() else {
        return;
    };
    column(list, sum.get("column"), &["number"], code, problems);
    column(list, sum.get("onlyWhen"), &["boolean"], code, problems);
    let (compared, equals) = (column(list, sum.at("where/column"), &[], code, problems), sum.at("where/equals"));
    if let Some(wanted) =
        compared.and_then(value_type_of).filter(|wanted| equals.value_type().is_some_and(|found| found != *wanted))
    {
        problems.add(
            code,
            equals,
            format!("That column holds {}, so it never equals {}", wanted.noun(), shown(equals)),
        );
    }
}

/// The JSON type of the values of a field or column.
pub fn value_type_of(field: Node<'_>) -> Option<ValueType> {
    match field.get("type").str()? {
        "number" => Some(ValueType::Number),
        "boolean" => Some(ValueType::Bool),
        "text" | "longtext" | "enum" | "dice" => Some(ValueType::Text),
        _ => None,
    }
}

/// Checks that `name` is a column of a sheet's list, of one of `types` unless there are none.
pub fn column<'a>(
    list: Node<'a>,
    name: Node<'_>,
    types: &[&str],
    code: &'static Code,
    problems: &mut Problems,
) -> Option<Node<'a>> {
    let (columns, id) = (list.get("columns"), name.str()?);
    let suits =
        |column: Node<'_>| types.is_empty() || column.get("type").str().is_none_or(|found| types.contains(&found));
    let found = columns.by_id(id).present();
    if found.is_some_and(suits) {
        return found;
    }
    let sort = if found.is_some() { format!("{} ", types.join(" or ")) } else { String::new() };
    let problem =
        problems.add(code, name, format!("The list {} has no {sort}column {}", shown(list.get("id")), quoted(id)));
    if let Some(near) = nearest(id, ids(columns).map(|(_, id)| id).filter(|id| suits(columns.by_id(id)))) {
        problem.fix_by_setting(Safety::Guess, near);
    }
    None
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "value-ref" at "items/binding/max/derived": { "items/binding": {"label": "Bound", "max": {"derived": "defense"}} } => { "items/binding/max/derived": "max_health" };
    "value-ref" at "items/binding/max/livePool": { "items/binding": {"label": "Bound", "max": {"livePool": "health"}} } => { "items/binding/max": {"abilityMod": "mind"} };
    "value-ref" at "items/binding/max/skillMod": {
        "items/binding": {"label": "Bound", "max": {"skillMod": "fighting"}}, "sheet/skills/0/cap": {"derived": "defense"}
    } => { "items/binding/max/skillMod": "noticing" };
    "value-ref" at "E/offeredWhen/derived": {
        "sheet/derived/-": {"id": "twice", "label": "T", "op": "scale", "of": {"derived": "defense"}, "multiplier": 2},
        "E/offeredWhen": {"derived": "twice"}
    } => { "sheet/derived/1/of/2": null };
    "value-ref" at "A/strikes/itemStat/stat": {
        "I/slots/hands": 1, "A": {"budget": "action", "damage": {"dice": "1d6"}, "strikes": {"itemStat": {"from": "all", "pick": "sum"}}}
    } => { "combat": null, "catalogs/1": null };
    "basic-ref-live" at "sheet/live/pools/0/max/derived": { "sheet/derived/0/of/-": {"itemStat": {"from": "all", "pick": "count"}} } => { "sheet/live/pools/0/max": {"const": 9} };
    "basic-ref-live" at "sheet/live/pools/0/max/derived": {
        "sheet/live/states": [{"id": "stance", "label": "S", "values": ["high", "low"]}],
        "sheet/derived/0": {"id": "max_health", "label": "M", "op": "enumTable", "from": {"liveState": "stance"}, "table": {"high": 9}}
    } => { "sheet/live/pools/0/max": {"const": 9} };
    "basic-ref-live" at "resolution/proficiency/bonus/derived": { "resolution/proficiency/bonus": {"derived": "defense"} } => { "resolution/proficiency/bonus": {"const": 2} };
    "basic-ref-live" at "sheet/live/tracks/0/max/derived": { "sheet/live/tracks": [{"id": "t", "label": "T", "min": 0, "max": {"derived": "defense"}}] } => { "sheet/live/tracks/0/max": 3 };
    "basic-ref" at "sheet/derived/1/of/2/itemStat/stat": { "sheet/derived/1/of/2/itemStat/stat": null } => { "sheet/derived/1/of/2/itemStat/pick": "count" };
    "basic-ref" at "sheet/derived/1/of/2/itemStat/stat": { "items/stats/0": {"id": "armor", "label": "A", "type": "dice"} } => { "sheet/derived/1/of/2/itemStat/pick": "count" };
    "basic-ref" at "combat/defense/itemStat": {
        "items": null, "catalogs": null, "sheet/derived/1/of/2": null, "combat/defense": {"itemStat": {"from": "all", "pick": "count"}}
    } => { "items": {"categories": [{"id": "a", "label": "A"}]} };
    "basic-ref" at "combat/defense/read": { "combat/defense/read": "value" } => { "combat/defense/read": null };
    "basic-ref" at "combat/defense/read": {
        "base": "wounds", "sheet/live/tracks/-": {"id": "heat", "label": "Heat", "min": 0, "max": 3}, "combat/defense": {"liveTrack": "heat", "read": "penalty"}
    } => { "combat/defense/liveTrack": "harm" };
    "basic-ref" at "combat/defense/listSum/column": { "base": "list", "combat/defense": {"listSum": {"list": "feats", "column": "name"}} } => { "combat/defense/listSum/column": "rank" };
    "basic-ref" at "combat/defense/listSum/onlyWhen": { "base": "list", "combat/defense": {"listSum": {"list": "feats", "count": true, "onlyWhen": "redy"}} } => { "combat/defense/listSum/onlyWhen": "ready" };
    "basic-ref" at "combat/defense/listSum/where/equals": {
        "base": "list", "combat/defense": {"listSum": {"list": "feats", "count": true, "where": {"column": "rank", "equals": "1"}}}
    } => { "combat/defense/listSum/where/equals": 1 };
};
