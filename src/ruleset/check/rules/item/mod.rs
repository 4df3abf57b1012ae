//! The rules that need only one item and the ruleset's declarations.
//!
//! They run for every item of a ruleset, so they avoid allocating until they find a problem. Each stays quiet where
//! a value has the wrong type or a name is unknown, since the shape reports those.

mod applied;
mod attack;
mod charges;
mod effect;
mod fixes;
mod further_uses;
mod modifier;
mod properties;
mod questions;
mod riders;
mod shared;
mod stat_reads;
mod stats;
mod unmeant;
mod usage;
mod use_keys;
mod zone;

pub use modifier::modifier_takes;
pub use shared::on_role;

use super::RuleCx;
#[cfg(test)]
use super::testing;
use crate::{
    document::Node,
    shape::{Code, Problems},
};

pub fn check(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    if item.is_object() {
        fixes::with_verified_fixes(cx, item, problems, all_rules);
    }
}

/// The rules that what a condition does in a fight shares with an item's effects.
pub fn condition_effect(cx: RuleCx<'_>, condition: Node<'_>, problems: &mut Problems) {
    fixes::with_verified_fixes(cx, condition, problems, effect::shared_rules);
}

/// The rules that a creature's action shares with a use, for the conditions that it applies.
pub fn action_applies(cx: RuleCx<'_>, applies: Node<'_>, problems: &mut Problems) {
    applied::end_together(cx, applies, problems);
    applies.items().for_each(|applied| applied::in_a_fight(cx, applied, problems));
}

pub fn codes() -> Vec<&'static Code> {
    let families = [
        properties::CODES,
        stats::CODES,
        stat_reads::CODES,
        charges::CODES,
        further_uses::CODES,
        effect::CODES,
        modifier::CODES,
        attack::CODES,
        riders::CODES,
        usage::CODES,
        use_keys::CODES,
        applied::CODES,
        zone::CODES,
        shared::CODES,
        unmeant::CODES,
    ];
    families.concat()
}

#[cfg(test)]
pub fn cases() -> impl Iterator<Item = &'static testing::Case> {
    let families = [
        properties::CASES,
        stats::CASES,
        stat_reads::CASES,
        charges::CASES,
        further_uses::CASES,
        effect::CASES,
        modifier::CASES,
        attack::CASES,
        riders::CASES,
        usage::CASES,
        use_keys::CASES,
        applied::CASES,
        zone::CASES,
        shared::CASES,
        unmeant::CASES,
    ];
    families.into_iter().flatten()
}

fn all_rules(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    stats::check(cx, item, problems);
    // What is wrong inside a key that a service may not have at all is beside the point.
    if properties::service_is_carried(item, problems) {
        return;
    }
    properties::check(cx, item, problems);
    stat_reads::check(cx, item, problems);
    charges::check(cx, item, problems);
    further_uses::check(item, problems);
    effect::check(cx, item, problems);
    attack::check(cx, item, problems);
    unmeant::check(item, problems);
    for usage in questions::uses(item) {
        usage::check(cx, usage, problems);
        use_keys::check(cx, usage, problems);
        applied::check(cx, usage, problems);
        zone::check(cx, usage, problems);
    }
}
