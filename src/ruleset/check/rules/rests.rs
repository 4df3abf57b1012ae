//! What a rest restores: which keys of a row go together.

use super::{
    RuleCx,
    combat::is_kind_of,
    stats_and_fields::{among, not_among},
};
use crate::{
    document::Node,
    ruleset::schema::codes::RESTORE_UNKNOWN,
    shape::{Problems, Safety, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error RESTORE_TO "restore-to" "A pool or track is restored to `max`, `min` or a number. A state is set to `default` or to one of its values.";
    Error RESTORE_STRAY_KEY "restore-stray-key" "In a rest's row, `kind` goes with a track, `row` and `recharge` with `listPools`, and `shared` with a pool group restored by a fraction.";
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    let sheet = ruleset.at("sheet");
    for row in ruleset.rests().items().flat_map(|rest| rest.get("restore").items()) {
        let target = |key, list| row.get(key).str().and_then(|id| sheet.at(list).by_id(id).present());
        to(row, target("state", "live/states"), problems);
        for (key, partner, is_there) in [
            ("kind", "a track", row.has("track")),
            ("row", "\"listPools\"", row.has("listPools")),
            ("recharge", "\"listPools\"", row.has("listPools")),
            (
                "shared",
                "a pool group restored by a fraction",
                row.has("poolGroup") && row.get("by").has("fractionOfMax"),
            ),
        ] {
            if let Some(stray) = row.get(key).present().filter(|_| !is_there) {
                problems
                    .add(&RESTORE_STRAY_KEY, stray, format!("This goes only with {partner}"))
                    .fix_by_removing(Safety::Guess);
            }
        }
        let kind = row.get("kind");
        if target("track", "live/tracks").zip(kind.str()).is_some_and(|(track, id)| !is_kind_of(track, id)) {
            let message = format!("The track {} has no kind {}", shown(row.get("track")), shown(kind));
            problems.add(&RESTORE_UNKNOWN, kind, message);
        }
        if let Some(list) = target("listPools", "lists") {
            list_pools(row, list, problems);
        }
    }
}

fn to(row: Node<'_>, state: Option<Node<'_>>, problems: &mut Problems) {
    let to = row.get("to");
    let fault = match (row.has("state"), to.str()) {
        (false, Some(word)) if word != "max" && word != "min" => {
            Some(format!("{} is not \"max\", \"min\" or a number", shown(to)))
        }
        (true, None) if to.exists() || row.has("by") => {
            Some("A state is set to \"default\" or to one of its values".to_owned())
        }
        (true, Some(word)) if word != "default" => state.and_then(|state| not_among(state.get("values"), word)),
        _ => None,
    };
    if let Some(message) = fault {
        problems.add_under(&RESTORE_TO, row, "to", message);
    }
}

fn list_pools(row: Node<'_>, list: Node<'_>, problems: &mut Problems) {
    let (name, recharge) = (row.get("listPools"), row.get("recharge"));
    if !list.has("pools") {
        problems.add(&RESTORE_UNKNOWN, name, format!("The rows of {} have no pools", shown(name)));
    } else if let Some(column) = list.at("pools/rechargeColumn").str().map(|id| list.get("columns").by_id(id)) {
        for (node, word) in recharge.items().filter_map(|node| Some((node, node.str()?))) {
            among(column.get("values"), word, &RESTORE_UNKNOWN, node, problems);
        }
    } else if recharge.exists() {
        let message = format!("The list {} has no column that says when a row recharges", shown(name));
        problems.add(&RESTORE_UNKNOWN, recharge, message).fix_by_removing(Safety::Guess);
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "restore-to" at "rests/0/restore/0/to": { "rests/0/restore/0/to": "full" } => { "rests/0/restore/0/to": 4 };
    "restore-to" at "rests/0/restore/0/to": {
        "sheet/live/states": [{"id": "s", "label": "S", "values": ["a", "b"]}], "rests/0/restore/0": {"state": "s", "to": "max"}
    } => { "rests/0/restore/0/to": "b" };
    "restore-stray-key" at "rests/0/restore/0/shared": { "rests/0/restore/0/shared": true } => {
        "sheet/live/pools/0/group": "g", "rests/0/restore/0": {"poolGroup": "g", "by": {"fractionOfMax": 0.5}, "shared": true}
    };
    "restore-unknown" at "rests/0/restore/0/kind": { "base": "wounds", "rests/0/restore/0": {"track": "harm", "kind": "burn", "to": "min"} } => { "rests/0/restore/0/kind": "cut" };
    "restore-unknown" at "rests/0/restore/0/listPools": { "base": "list", "rests/0/restore/0": {"listPools": "feats", "to": "max"} } => {
        "sheet/lists/0/pools": {"nameColumn": "name", "maxColumn": "rank"}
    };
    "restore-unknown" at "rests/0/restore/0/recharge/0": {
        "base": "list", "sheet/lists/0/pools": {"nameColumn": "name", "maxColumn": "rank", "rechargeColumn": "when"},
        "sheet/lists/0/columns/-": {"id": "when", "label": "W", "type": "enum", "values": ["camp"]},
        "rests/0/restore/0": {"listPools": "feats", "recharge": ["Camp"], "to": "max"}
    } => { "rests/0/restore/0/recharge/0": "camp" };
};
