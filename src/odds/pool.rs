//! Pools of dice that count successes.

use super::Distribution;

/// What each face of a pool's die does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolDie {
    pub sides: u32,
    /// This face and higher ones are a success.
    pub target: u32,
    /// A success from this face up counts twice.
    pub double_from: Option<u32>,
    /// This face and higher ones add a die.
    pub explode_from: Option<u32>,
    /// This face and lower ones are worth one less.
    pub cancel_up_to: u32,
}

impl PoolDie {
    /// A die that only succeeds or fails.
    pub fn plain(sides: u32, target: u32) -> Self {
        Self { sides, target, double_from: None, explode_from: None, cancel_up_to: 0 }
    }

    /// The worth of one die, without the dice that it adds.
    pub fn worth(self) -> Distribution {
        self.faces(|_| true)
    }

    /// The total worth of a pool, to which explosions add at most `most_added` dice. It may be negative.
    pub fn pool(self, dice: u32, most_added: u32) -> Distribution {
        let (any, exploding, quiet) = (self.worth(), self.exploding_faces(), self.quiet_faces());
        if dice == 0 || most_added == 0 || exploding.size() == 0 {
            return any.repeated(dice);
        }
        // Short of the limit, the throw ends at the quiet face that leaves no die to throw.
        let mut explosions = Distribution::certain(0);
        let mut short_of_limit = Distribution::listed([]);
        for count in 0..most_added {
            short_of_limit = Distribution::mixed([(&short_of_limit, 1.0), (&explosions, orders(dice - 1, count))]);
            explosions = explosions.plus(&exploding);
        }
        // Otherwise some quiet faces come before the last explosion allowed, and the dice then left add no more.
        let mut quiet_faces = Distribution::certain(0);
        let mut at_limit = Distribution::listed([]);
        for count in 0..dice {
            at_limit =
                Distribution::mixed([(&at_limit, 1.0), (&quiet_faces, orders(most_added - 1, count))]).plus(&any);
            quiet_faces = quiet_faces.plus(&quiet);
        }
        Distribution::mixed([(&short_of_limit.plus(&quiet_faces), 1.0), (&at_limit.plus(&explosions), 1.0)])
    }

    /// The total worth of a pool in which each die's explosions are followed only so far.
    pub fn pool_to_depth(self, dice: u32, depth: u32) -> Distribution {
        let (exploding, quiet) = (self.exploding_faces(), self.quiet_faces());
        let mut die = self.worth();
        for _ in 0..depth {
            die = Distribution::mixed([(&quiet, 1.0), (&exploding.plus(&die), 1.0)]);
        }
        die.repeated(dice)
    }

    fn exploding_faces(self) -> Distribution {
        self.faces(|face| reaches(face, self.explode_from))
    }

    fn quiet_faces(self) -> Distribution {
        self.faces(|face| !reaches(face, self.explode_from))
    }

    /// The worths of some of the faces, each with its chance among all faces.
    fn faces(self, is_kept: impl Fn(u32) -> bool) -> Distribution {
        let worth = |face| {
            let successes = if face >= self.target { 1 + i64::from(reaches(face, self.double_from)) } else { 0 };
            successes - i64::from(face <= self.cancel_up_to)
        };
        let kept = (1..=self.sides).filter(|face| is_kept(*face));
        Distribution::listed(kept.map(|face| (worth(face), 1.0 / f64::from(self.sides))))
    }
}

fn reaches(face: u32, from: Option<u32>) -> bool {
    from.is_some_and(|from| face >= from)
}

/// In how many orders so many things of one sort and so many of another can come.
fn orders(some: u32, others: u32) -> f64 {
    (1..=others).map(|nth| f64::from(some + nth) / f64::from(nth)).product()
}
