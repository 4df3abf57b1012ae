//! The exact odds against attacks that are thrown die by die. The throwing shares no code with the arithmetic.

use fastrand::Rng;
use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

const ATTACKS: usize = 6000;
/// A share of the attacks strays further than this from its chance less than once in a million runs.
const STRAY: f64 = 0.035;
const FIGHTS: usize = 300;

#[derive(Clone, Copy, Debug)]
struct Throw {
    count: i64,
    sides: i64,
    flat: i64,
}

/// Drawn from a seed. Each kind of fight reads the fields that it has a rule for.
#[derive(Clone, Debug)]
struct Case {
    to_hit: i64,
    defense: i64,
    /// 1 for advantage and -1 for disadvantage.
    lean: i64,
    damage: Throw,
    floor: i64,
    fire: Throw,
    fire_only_on_critical: bool,
    added_to_damage: Throw,
    times: f64,
    /// What the foe makes of cut and of fire.
    hides: [&'static str; 2],
    health: i64,
    strikes: i64,
    clip: Option<(i64, &'static str)>,

    attack_dice: Throw,
    taken_off_roll: Throw,
    highest_face: &'static str,
    one_misses: bool,
    critical_from: i64,
    critical: &'static str,
    reroll: i64,

    sides: i64,
    most_dice: i64,
    target: i64,
    double_from: i64,
    explode_from: i64,
    cancel_up_to: i64,
    damage_target: i64,
    soak: [i64; 2],
    soak_is_rolled: bool,
    fewest_dice: i64,
}

impl Throw {
    fn random(random: &mut Rng, counts: std::ops::Range<i64>) -> Self {
        Self { count: random.i64(counts), sides: random.i64(2..9), flat: random.i64(-2..4) }
    }

    fn text(self) -> String {
        format!("{}d{}{:+}", self.count, self.sides, self.flat)
    }
}

impl Case {
    fn random(random: &mut Rng, is_pool: bool) -> Self {
        let hide = |random: &mut Rng| random.choice(["", "", "resist", "resist", "vulnerable", "immune"]).unwrap();
        let (sides, count) = (random.i64(4..11), random.choice([1, 1, 2, 3]).unwrap());
        Self {
            to_hit: random.i64(0..8),
            defense: random.i64(if is_pool { 0..4 } else { 3..16 }),
            lean: random.i64(-1..2),
            damage: Throw::random(random, 1..4),
            floor: random.choice([0, 0, 1, 4]).unwrap(),
            fire: Throw::random(random, 0..3),
            fire_only_on_critical: random.u8(..4) == 0,
            added_to_damage: Throw::random(random, 0..2),
            times: random.choice([1.0, 1.0, 0.5, 2.0]).unwrap(),
            hides: [hide(random), hide(random)],
            health: random.i64(1..14),
            strikes: random.i64(1..4),
            clip: random.bool().then(|| (random.i64(1..5), random.choice(["action", "swift"]).unwrap())),
            attack_dice: Throw { count, sides: 20 / count, flat: 0 },
            taken_off_roll: Throw::random(random, 0..2),
            highest_face: random
                .choice(["critical", "critical", "hit", "none"])
                .filter(|_| count == 1)
                .unwrap_or("none"),
            one_misses: count == 1 && random.bool(),
            critical_from: random.i64(12..23),
            critical: random.choice(["double-dice", "max-dice", "none"]).unwrap(),
            reroll: random.i64(0..4),
            sides,
            most_dice: random.i64(2..9),
            target: random.i64(2..=sides),
            double_from: random.i64(2..sides + 3),
            explode_from: random.i64(2..sides + 3),
            cancel_up_to: random.i64(0..3),
            damage_target: random.i64(2..=sides),
            soak: [random.i64(0..4), random.i64(0..4)],
            soak_is_rolled: random.bool(),
            fewest_dice: random.i64(0..4),
        }
    }

    fn written(&self, is_pool: bool) -> Duel {
        let mut modifiers = vec![json!({ "to": "damage", "dice": self.added_to_damage.text(), "times": self.times })];
        match self.lean {
            1 => modifiers.push(json!({ "to": "attacks", "mode": "advantage" })),
            -1 => modifiers.push(json!({ "to": "attacks", "mode": "disadvantage" })),
            _ => {}
        }
        let mut damage = json!({ "dice": self.damage.text(), "type": "cut" });
        let mut foe =
            json!({ "defense": self.defense, "health": self.health, "resist": [], "vulnerable": [], "immune": [] });
        for (hide, damage_type) in self.hides.into_iter().zip(["cut", "fire"]).filter(|(hide, _)| !hide.is_empty()) {
            foe[hide].as_array_mut().unwrap().push(damage_type.into());
        }
        let duel = if is_pool {
            damage["minimum"] = json!({ "const": self.fewest_dice });
            foe["soak"] = json!({ "all": self.soak[1], "byKind": { "gash": self.soak[0] } });
            pool()
                .rule("resolution/die", json!({ "sides": self.sides }))
                .rule("resolution/pool/max", json!(self.most_dice))
                .rule("resolution/target", json!({ "default": self.target, "min": self.target, "max": self.target }))
                .rule("resolution/double", json!({ "from": self.double_from }))
                .rule("resolution/explode", json!({ "from": self.explode_from }))
                .rule("resolution/cancel", json!({ "upTo": self.cancel_up_to }))
                .rule("combat/pool/damageTarget", json!(self.damage_target))
                .rule("combat/pool/soak/roll", json!(self.soak_is_rolled))
        } else {
            damage["rerollUpTo"] = json!({ "const": self.reroll });
            modifiers.push(json!({ "to": "attacks", "dice": self.taken_off_roll.text(), "minus": true }));
            let roll = json!({
                "dice": { "count": self.attack_dice.count, "sides": self.attack_dice.sides }, "advantage": true,
                "naturals": { "max": self.highest_face, "min": if self.one_misses { "miss" } else { "none" } },
                "critical": self.critical, "criticalFrom": { "const": self.critical_from },
            });
            d20().rule("combat/attackRoll", roll)
        };
        let when = if self.fire_only_on_critical { "critical" } else { "always" };
        let mut attack = json!({
            "toHit": { "bonus": self.to_hit }, "damage": damage, "floor": self.floor, "strikes": { "const": self.strikes },
            "plus": [{ "dice": self.fire.text(), "type": "fire", "when": when }],
        });
        if let Some((max, reload)) = self.clip {
            attack["clip"] = json!({ "max": max, "reload": reload });
        }
        duel.blade(json!({ "slots": { "hand": 2 } })).attack(attack).modifiers(modifiers.into()).foe(foe)
    }
}

#[derive(Clone, Copy, Default)]
struct Outcome {
    is_hit: bool,
    is_critical: bool,
    damage: i64,
}

struct Table<'c> {
    case: &'c Case,
    random: Rng,
}

impl Table<'_> {
    fn die(&mut self, sides: i64) -> i64 {
        self.random.i64(1..=sides)
    }

    fn sum(&mut self, throw: Throw, is_critical: bool, reroll: i64) -> i64 {
        let (mut total, mut count) = (throw.flat, throw.count);
        match self.case.critical {
            "double-dice" if is_critical => count *= 2,
            "max-dice" if is_critical => total += throw.count * throw.sides,
            _ => {}
        }
        for _ in 0..count {
            let face = self.die(throw.sides);
            total += if face <= reroll && face < throw.sides { self.die(throw.sides) } else { face };
        }
        total
    }

    fn leaning(&mut self, throw: impl Fn(&mut Self) -> i64) -> i64 {
        match self.case.lean {
            1 => throw(self).max(throw(self)),
            -1 => throw(self).min(throw(self)),
            _ => throw(self),
        }
    }

    /// What the cut and the fire come to, once they are thrown.
    fn land(&mut self, cut: i64, fire: i64, is_critical: bool) -> Outcome {
        let case = self.case;
        let cut = cut.max(case.floor) + self.sum(case.added_to_damage, is_critical, 0);
        let fire = if case.fire_only_on_critical && !is_critical { 0 } else { fire };
        let scaled = |amount: i64| (amount as f64 * case.times).floor() as i64;
        let parts = [scaled(cut.max(0)), scaled(cut.max(0) + fire.max(0)) - scaled(cut.max(0))];
        let taken = parts.into_iter().zip(case.hides).map(|(amount, hide)| match hide {
            "immune" => 0,
            "resist" => amount / 2,
            "vulnerable" => amount * 2,
            _ => amount,
        });
        Outcome { is_hit: true, is_critical, damage: taken.sum() }
    }

    fn summed_attack(&mut self) -> Outcome {
        let case = self.case;
        let face = self.leaning(|table| table.sum(case.attack_dice, false, 0));
        let total = face + case.to_hit - self.sum(case.taken_off_roll, false, 0);
        let is_critical = case.highest_face == "critical" && face >= case.critical_from.min(20);
        let is_sure = is_critical || (case.highest_face == "hit" && face == 20);
        if !is_sure && ((case.one_misses && face == 1) || total < case.defense) {
            return Outcome::default();
        }
        let (cut, fire) = (self.sum(case.damage, is_critical, case.reroll), self.sum(case.fire, is_critical, 0));
        self.land(cut, fire, is_critical)
    }

    fn successes(&mut self) -> i64 {
        let case = self.case;
        let (mut left, mut added, mut successes) = (case.to_hit.clamp(1, case.most_dice), 0, 0);
        while left > 0 {
            let face = self.die(case.sides);
            left -= 1;
            if face >= case.target {
                successes += if face >= case.double_from { 2 } else { 1 };
            }
            if face <= case.cancel_up_to {
                successes -= 1;
            }
            if face >= case.explode_from && added < case.most_dice {
                added += 1;
                left += 1;
            }
        }
        successes.max(0)
    }

    fn damage_dice(&mut self, dice: i64) -> i64 {
        let case = self.case;
        (0..dice.min(case.most_dice)).filter(|_| self.die(case.sides) >= case.damage_target).count() as i64
    }

    fn harm(&mut self, dice: i64, automatic: i64, soak: i64, fewest: i64) -> i64 {
        let (taken_off, rolled) = if self.case.soak_is_rolled { (0, soak) } else { (soak, 0) };
        (self.damage_dice((dice - taken_off).max(fewest)) + automatic - self.damage_dice(rolled)).max(0)
    }

    fn pool_attack(&mut self) -> Outcome {
        let case = self.case;
        let extra = self.leaning(Self::successes) - case.defense.max(1);
        if extra < 0 {
            return Outcome::default();
        }
        let cut = self.harm(case.damage.count + extra, case.damage.flat.max(0), case.soak[0], case.fewest_dice);
        let fire = self.harm(case.fire.count, case.fire.flat, case.soak[1], 0);
        self.land(cut, fire, false)
    }

    fn turns_of_a_fight(&mut self, attack: fn(&mut Self) -> Outcome) -> f64 {
        let case = self.case;
        let (full, reload) = case.clip.unwrap_or((i64::MAX, "swift"));
        let (mut health, mut loaded, mut turns) = (case.health, full, 0.0);
        while health > 0 {
            turns += 1.0;
            if loaded == 0 && reload == "action" {
                loaded = full;
                continue;
            }
            let mut may_reload = reload == "swift";
            for _ in 0..case.strikes {
                if loaded == 0 && may_reload {
                    (loaded, may_reload) = (full, false);
                }
                if loaded > 0 {
                    loaded -= 1;
                    health -= attack(self).damage;
                }
            }
            if may_reload {
                loaded = full;
            }
        }
        turns
    }
}

fn compare(seed: u64, is_pool: bool) -> Result<(), TestCaseError> {
    let mut random = Rng::with_seed(seed);
    let case = Case::random(&mut random, is_pool);
    let report = case.written(is_pool).report();
    prop_assert!(report.is_exact() && (report.odds.damage.mean_of(|_| 1.0) - 1.0).abs() < 1e-9, "{case:?}");

    let mut table = Table { case: &case, random };
    let attack = if is_pool { Table::pool_attack } else { Table::summed_attack };
    let outcomes: Vec<Outcome> = (0..ATTACKS).map(|_| attack(&mut table)).collect();
    let share = |test: &dyn Fn(&Outcome) -> bool| outcomes.iter().filter(|it| test(it)).count() as f64 / ATTACKS as f64;
    let mut pairs =
        vec![(report.odds.hit, share(&|it| it.is_hit)), (report.odds.critical, share(&|it| it.is_critical))];
    for most in 0..30 {
        pairs.push((report.odds.damage.chance(|amount| amount <= most), share(&|it| it.damage <= most)));
    }
    for (exact, thrown) in pairs {
        prop_assert!((exact - thrown).abs() < STRAY, "{exact} came up as {thrown} in {case:?}");
    }
    prop_assert!(agrees(report.odds.mean(), outcomes.iter().map(|it| it.damage as f64).collect()), "{case:?}");

    let turns = report.turns.unwrap().mean;
    if turns < 20.0 {
        let fought = (0..FIGHTS).map(|_| table.turns_of_a_fight(attack)).collect();
        prop_assert!(agrees(turns, fought), "{turns} turns in {case:?}");
    }
    Ok(())
}

/// Whether a mean is within five standard errors of that of some samples, with room for what is too rare to come up.
fn agrees(mean: f64, samples: Vec<f64>) -> bool {
    let count = samples.len() as f64;
    let sampled = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|sample| (sample - sampled).powi(2)).sum::<f64>() / count;
    (mean - sampled).abs() <= 5.0 * (variance / count).sqrt() + 10.0 / count
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(80) })]

    #[test]
    fn summed_odds_agree_with_thrown_dice(seed: u64) {
        compare(seed, false)?;
    }

    #[test]
    fn pool_odds_agree_with_thrown_dice(seed: u64) {
        compare(seed, true)?;
    }
}
