//! The dice that a new ruleset can start with, and the numbers that suit each.

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Roll {
    #[default]
    D20,
    TwoD6,
    ThreeD6,
    PoolOfD6,
    PoolOfD10,
}

/// What a [`Roll`] throws.
enum Throw {
    /// `even` is a total that comes about half of the time, and `step` a bonus that is felt.
    Sum { count: i64, sides: i64, even: i64, step: i64 },
    /// A die that shows `target` or more is a success.
    Pool { sides: i64, target: i64 },
}

const DIFFICULTIES: [&str; 4] = ["Easy", "Fair", "Hard", "Daunting"];

impl Roll {
    pub const ALL: [Self; 5] = [Self::D20, Self::TwoD6, Self::ThreeD6, Self::PoolOfD6, Self::PoolOfD10];

    fn throw(self) -> Throw {
        match self {
            Self::D20 => Throw::Sum { count: 1, sides: 20, even: 10, step: 2 },
            Self::TwoD6 => Throw::Sum { count: 2, sides: 6, even: 7, step: 1 },
            Self::ThreeD6 => Throw::Sum { count: 3, sides: 6, even: 10, step: 1 },
            Self::PoolOfD6 => Throw::Pool { sides: 6, target: 5 },
            Self::PoolOfD10 => Throw::Pool { sides: 10, target: 7 },
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::D20 => "d20",
            Self::TwoD6 => "2d6",
            Self::ThreeD6 => "3d6",
            Self::PoolOfD6 => "Pool of d6",
            Self::PoolOfD10 => "Pool of d10",
        }
    }

    pub fn summary(self) -> String {
        match self.throw() {
            Throw::Sum { .. } => format!("Roll {}, add your numbers, and reach a difficulty", self.label()),
            Throw::Pool { sides, target } => {
                format!("Roll a d{sides} for each point, and count those that show {target} or more")
            }
        }
    }

    pub fn is_pool(self) -> bool {
        self.pool_die().is_some()
    }

    pub(super) fn pool_die(self) -> Option<u32> {
        match self.throw() {
            Throw::Sum { .. } => None,
            Throw::Pool { sides, .. } => sides.try_into().ok(),
        }
    }

    /// Defense before abilities and armor. In a pool it is the successes that an attack needs.
    pub(super) fn base_defense(self) -> i64 {
        match self.throw() {
            Throw::Sum { even, .. } => even,
            Throw::Pool { .. } => 1,
        }
    }

    pub(super) fn most_armor(self) -> i64 {
        match self.throw() {
            Throw::Sum { step, .. } => 5 * step,
            Throw::Pool { .. } => 3,
        }
    }

    pub(super) fn resolution(self, has_scores: bool) -> Value {
        let ability_modifier = json!({ "op": if has_scores { "floorHalfMinusTen" } else { "identity" } });
        let tiers = |bonus: i64| {
            json!([
                { "id": "untrained", "label": "Untrained" },
                { "id": "trained", "label": "Trained", "flat": bonus },
                { "id": "expert", "label": "Expert", "flat": 2 * bonus },
            ])
        };
        let steps = DIFFICULTIES.iter().zip(0..);
        match self.throw() {
            Throw::Sum { count, sides, even, step } => json!({
                "kind": "dice-sum",
                "dice": { "count": count, "sides": sides },
                "abilityModifier": ability_modifier,
                "proficiencyTiers": tiers(step),
                "advantage": true,
                "difficultyLadder": Value::from_iter(
                    steps.map(|(label, rank)| json!({ "label": label, "dc": even + step * (2 * rank - 1) }))
                ),
            }),
            Throw::Pool { sides, target } => json!({
                "kind": "dice-pool",
                "die": { "sides": sides },
                "abilityModifier": ability_modifier,
                "proficiencyTiers": tiers(1),
                "pool": { "min": 1, "max": 20 },
                "target": { "default": target, "min": target - 1, "max": sides },
                "difficultyLadder": Value::from_iter(
                    steps.map(|(label, rank)| json!({ "label": label, "successes": rank + 1 }))
                ),
            }),
        }
    }

    /// The keys of `combat` that say how a fight is rolled. Initiative adds the ability `agility`.
    pub(super) fn fight(self, agility: &str) -> Value {
        let initiative =
            |count, sides| json!({ "dice": { "count": count, "sides": sides }, "modifier": { "abilityMod": agility } });
        match self.throw() {
            Throw::Sum { count, sides, .. } => {
                let mut attack = json!({ "dice": { "count": count, "sides": sides }, "advantage": true });
                // Only a single die has a natural highest and lowest face.
                if count == 1 {
                    attack["naturals"] = json!({ "max": "critical", "min": "miss" });
                    attack["critical"] = "double-dice".into();
                }
                json!({ "kind": "attack-vs-defense", "initiative": initiative(count, sides), "attackRoll": attack })
            }
            Throw::Pool { sides, target } => json!({
                "kind": "dice-pool",
                "initiative": initiative(1, sides),
                "pool": { "advantage": true, "damageTarget": target - 1 },
            }),
        }
    }

    pub(super) fn threat_tiers(self) -> Value {
        let names = [("minor", "Minor"), ("dangerous", "Dangerous"), ("deadly", "Deadly")];
        let tier = |((id, label), rank): ((&str, &str), usize)| {
            let level = rank as i64 + 1;
            let (health, damage, defense, to_hit) = match self.throw() {
                Throw::Sum { even, step, .. } => (
                    [[5, 12], [15, 35], [40, 90]][rank],
                    [[2, 5], [5, 10], [10, 20]][rank],
                    even + step * level,
                    step * level + 1,
                ),
                Throw::Pool { .. } => {
                    ([[2, 5], [6, 10], [12, 20]][rank], [[1, 2], [2, 4], [3, 6]][rank], level, 2 * level + 2)
                }
            };
            json!({
                "id": id, "label": label, "health": health, "defense": defense, "toHit": to_hit,
                "damagePerRound": damage, "saveDifficulty": defense,
            })
        };
        names.into_iter().zip(0..).map(tier).collect()
    }
}
