//! Each weapon as one figure, and the weapons that a cheaper one beats.

use super::{Balance, Line};

/// Figures closer than this share of themselves are equal.
const EQUAL: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct Rating<'b> {
    /// The weapon's first line.
    pub line: &'b Line,
    /// The damage a turn, as a mean over the targets.
    pub mean: f64,
    pub is_exact: bool,
    /// The cheapest weapon that costs less, deals at least as much to every target, and more to some.
    pub beaten_by: Option<&'b Line>,
    /// The damage a turn to each target.
    damage: Vec<f64>,
}

impl Balance {
    /// Against each target, a weapon counts with its best way that spends no charges.
    pub fn ratings(&self) -> Vec<Rating<'_>> {
        if self.targets.is_empty() || !self.has_damage {
            return Vec::new();
        }
        let mut ratings: Vec<_> = self.lines.chunk_by(|a, b| a.address == b.address).map(Rating::new).collect();
        let mut rivals: Vec<_> = ratings.iter().filter(|rival| !rival.line.is_fake).collect();
        rivals.sort_by_key(|rival| rival.line.cost.as_ref().map(|cost| cost.worth));
        let beater = |rating| rivals.iter().find(|rival| rival.beats(rating)).map(|rival| rival.line);
        let beaters: Vec<_> = ratings.iter().map(beater).collect();
        for (rating, beater) in ratings.iter_mut().zip(beaters) {
            rating.beaten_by = beater;
        }
        ratings
    }
}

impl<'b> Rating<'b> {
    fn new(ways: &'b [Line]) -> Self {
        let (line, lasting) = (&ways[0], ways.iter().filter(|way| !way.spends_charges));
        let best = |target: usize| lasting.clone().map(|way| way.figures[target].damage_per_turn).fold(0.0, f64::max);
        let damage: Vec<f64> = (0..line.figures.len()).map(best).collect();
        let is_exact = lasting.clone().flat_map(|way| &way.figures).all(|figures| figures.is_damage_exact);
        Self { line, mean: damage.iter().sum::<f64>() / damage.len() as f64, is_exact, beaten_by: None, damage }
    }

    fn beats(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (&self.line.cost, &other.line.cost) else { return false };
        own.family == others.family
            && own.worth < others.worth
            && self.mean > other.mean * (1.0 + EQUAL)
            && self.damage.iter().zip(&other.damage).all(|(own, others)| *own >= others * (1.0 - EQUAL))
    }
}
