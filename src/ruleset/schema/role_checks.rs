//! What the table cannot say in a line: a few checks across the members of a list.

use super::{
    codes::{STEPS_ORDER, TRACK_TWICE, UNKNOWN_CATALOG},
    id_kinds::CATALOG,
    roles,
};
use crate::{
    document::Node,
    shape::{Names, Problems, Role, Safety},
    text::words::quoted,
};

/// The shape's own checks on a value with a role.
pub fn check_role(role: Role, node: Node<'_>, names: &Names, problems: &mut Problems) {
    match role {
        roles::STEPS => {
            let thresholds = || node.items().filter_map(|step| Some((step.nth(0), step.nth(0).num()?)));
            let fall = thresholds().zip(thresholds().skip(1)).find(|((_, before), (_, own))| own <= before);
            if let Some(((_, before), (threshold, own))) = fall {
                problems.add(&STEPS_ORDER, threshold, format!("Thresholds must rise, but {own} comes after {before}"));
            }
        }
        roles::TRACK_MOVES => {
            let mut moved = rustc_hash::FxHashSet::default();
            for step in node.items() {
                if let Some(track) = step.get("track").str().filter(|track| !moved.insert(*track)) {
                    let message = format!("The track {} is moved twice", quoted(track));
                    problems.add(&TRACK_TWICE, step, message).fix_by_removing(Safety::Guess);
                }
            }
        }
        roles::IN_CATALOG => {
            let catalog = node.str().and_then(|text| text.split_once('/')).map(|(catalog, _)| catalog);
            if let Some(catalog) = catalog.filter(|catalog| !names.accepts(&CATALOG, catalog)) {
                problems.add(&UNKNOWN_CATALOG, node, format!("There is no catalog {}", quoted(catalog)));
            }
        }
        _ => {}
    }
}
