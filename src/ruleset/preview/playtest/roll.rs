//! The odds of a check, for rulesets that add dice up or count successes in a pool.

use std::cmp::Ordering;

use super::{RollChanges, Rolled};
use crate::{
    document::Node,
    odds::{Dice, Distribution, PoolDie},
    ruleset::{model::pool_sides, preview::sheet::Sheet},
};

/// How many times in a row one die is followed through exploding.
const EXPLOSIONS: u32 = 16;
const MOST_POOL: f64 = 100.0;

/// Whether something helps a roll and whether something hinders it. Both together cancel out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lean {
    pub helped: bool,
    pub hindered: bool,
}

impl Lean {
    pub fn sign(self) -> f64 {
        f64::from(self.helped) - f64::from(self.hindered)
    }

    pub(super) fn add(&mut self, word: Option<&str>) {
        self.helped |= word == Some("advantage");
        self.hindered |= word == Some("disadvantage");
    }
}

/// The totals of a check with this modifier, wounds and the items and conditions that touch every check included.
/// `None` for other kinds of resolution, and for dice too large to go through.
pub fn check_totals(sheet: &Sheet<'_>, modifier: f64, lean: Lean) -> Option<Distribution> {
    totals_against(sheet, modifier, lean, None)
}

/// Like [`check_totals`], where a pool's dice must reach `target` in place of the usual face.
pub(super) fn totals_against(
    sheet: &Sheet<'_>,
    modifier: f64,
    lean: Lean,
    target: Option<i64>,
) -> Option<Distribution> {
    let mut changes = RollChanges::of(sheet, Rolled::Check);
    changes.lean.helped |= lean.helped;
    changes.lean.hindered |= lean.hindered;
    totals_with(sheet, modifier, &changes, target)
}

/// The totals of a check with this modifier, these changes and wounds.
pub(super) fn totals_with(
    sheet: &Sheet<'_>,
    modifier: f64,
    changes: &RollChanges,
    target: Option<i64>,
) -> Option<Distribution> {
    let flat = ((modifier + sheet.wound_penalty()) as i64).saturating_add(changes.flat as i64);
    let mut bonus = Distribution::certain(flat);
    for (dice, sign) in &changes.dice {
        bonus = bonus.plus(&Distribution::of(*dice).map(|total| total * sign));
    }
    let resolution = sheet.ruleset.resolution();
    let totals = match resolution.get("kind").str()? {
        "dice-sum" => summed(resolution, changes.lean)?.plus(&bonus),
        "dice-pool" => pooled(resolution, &bonus, target)?,
        _ => return None,
    };
    (bonus.is_exact() && totals.is_exact()).then_some(totals)
}

fn summed(resolution: Node<'_>, lean: Lean) -> Option<Distribution> {
    let (count, sides) =
        (resolution.at("dice/count").int().unwrap_or(1), resolution.at("dice/sides").int().unwrap_or(20));
    let once = match resolution.at("dice/faces").present() {
        None => Distribution::of(Dice::new(count.try_into().ok()?, sides.try_into().ok()?, 0)?),
        Some(faces) => {
            let worths = faces.items().filter_map(Node::int).map(|worth| (worth, 1.0 / faces.len() as f64));
            Distribution::listed(worths).repeated(count.clamp(0, 10) as u32)
        }
    };
    Some(match lean.helped.cmp(&lean.hindered) {
        Ordering::Greater if resolution.get("advantage").is_true() => once.better_of_two(),
        Ordering::Less if resolution.get("advantage").is_true() => once.worse_of_two(),
        _ => once,
    })
}

/// The successes of a pool whose size is itself a matter of chance.
fn pooled(resolution: Node<'_>, sizes: &Distribution, target: Option<i64>) -> Option<Distribution> {
    let face = |number: i64| number.clamp(0, u32::MAX.into()) as u32;
    let face_at = |path| resolution.at(path).int().map(face);
    let die = PoolDie {
        sides: Some(face(pool_sides(resolution))).filter(|sides| (2..=100).contains(sides))?,
        target: target.map(face).or(face_at("target/default"))?,
        double_from: face_at("double/from"),
        explode_from: face_at("explode/from"),
        cancel_up_to: face_at("cancel/upTo").unwrap_or(0),
    };
    let die = die.pool_to_depth(1, EXPLOSIONS);
    let bound = |key, default| resolution.get("pool").get(key).num().unwrap_or(default).clamp(0.0, MOST_POOL) as i64;
    let sizes = sizes.map(|size| size.min(bound("max", MOST_POOL)).max(bound("min", 1.0)));
    Some(die.repeated_by(&sizes).map(|successes| successes.max(0)))
}
