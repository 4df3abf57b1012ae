//! Throwing dice, repeatably.

use super::Dice;

#[derive(Debug)]
pub struct Roller {
    random: fastrand::Rng,
    /// Faces to give before any random one, the next one last.
    given: Vec<u64>,
    thrown: u64,
}

impl Roller {
    pub fn seeded(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), given: Vec::new(), thrown: 0 }
    }

    /// One of many independent rollers of a seed, so that what one thing rolls does not depend on what else is rolled.
    pub fn keyed(seed: u64, key: &[&str]) -> Self {
        let bytes = key.iter().flat_map(|part| part.bytes().chain([0xff]));
        Self::seeded(bytes.fold(seed, |seed, byte| fastrand::Rng::with_seed(seed).u64(..) ^ u64::from(byte)))
    }

    #[cfg(test)]
    pub fn replaying(faces: &[u64]) -> Self {
        Self { given: faces.iter().rev().copied().collect(), ..Self::seeded(0) }
    }

    /// One die: 1 to `sides`.
    pub fn face(&mut self, sides: u64) -> u64 {
        self.thrown += 1;
        self.given.pop().unwrap_or_else(|| self.random.u64(1..=sides.max(1)))
    }

    pub fn total(&mut self, dice: Dice) -> i64 {
        (0..dice.count()).map(|_| self.face(dice.sides().into()) as i64).sum::<i64>() + dice.modifier()
    }

    /// The total, raised to 0.
    pub fn count(&mut self, dice: Dice) -> u64 {
        self.total(dice).max(0).unsigned_abs()
    }

    /// How many dice it has thrown so far.
    pub fn thrown(&self) -> u64 {
        self.thrown
    }
}
