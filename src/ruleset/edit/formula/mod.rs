//! Formulas as people type them, such as `10 + Strength * 2`.
//!
//! A derived value does one operation, so a formula becomes several of them. Those that it adds are its *helpers*. A
//! ruleset holds nothing of the editor's, so a helper is known by its id alone, and the text is read back from the values.

mod helpers;
mod kind;
mod parse;
mod read;
mod spell;
mod terms;
#[cfg(test)]
mod tests;
mod write;

pub use helpers::{helpers_of, is_helper};
pub use kind::change_kind;
pub use parse::FUNCTIONS;
pub use terms::{Term, Terms};
pub use write::{Home, write};

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Number(f64),
    /// A value of the sheet.
    Term(Term),
    /// Two or more formulas.
    Combined(Operation, Vec<Formula>),
    /// A formula times a number, rounded.
    Rounded(Box<Formula>, f64, Rounding),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Sum,
    Product,
    Lowest,
    Highest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    Nearest,
}

impl Operation {
    const ALL: [Self; 4] = [Self::Sum, Self::Product, Self::Lowest, Self::Highest];

    /// Its `op` in a derived value.
    fn op(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Product => "multiply",
            Self::Lowest => "min",
            Self::Highest => "max",
        }
    }

    fn from_op(op: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|operation| operation.op() == op)
    }

    /// How many inputs one derived value takes.
    fn most_inputs(self) -> usize {
        if self == Self::Product { 6 } else { 12 }
    }
}

impl Rounding {
    /// Its `round` in a derived value.
    fn word(self) -> &'static str {
        match self {
            Self::Down => "down",
            Self::Up => "up",
            Self::Nearest => "nearest",
        }
    }
}

impl Formula {
    /// One part stands for itself, and a first part of the same operation needs no brackets.
    fn combined(operation: Operation, mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        if let Some(Self::Combined(first, inner)) = parts.first().cloned()
            && first == operation
        {
            parts.splice(..1, inner);
        }
        Self::Combined(operation, parts)
    }

    /// The sheet cannot subtract, so this multiplies by -1, or turns the sign of a number that is there already.
    fn negated(self) -> Self {
        let mut factors = match self {
            Self::Number(number) => return Self::Number(-number),
            Self::Combined(Operation::Product, factors) => factors,
            other => vec![other],
        };
        match factors.iter().position(|factor| matches!(factor, Self::Number(_))) {
            Some(0) if factors[0] == Self::Number(-1.0) => {
                factors.remove(0);
            }
            Some(at) => factors[at] = factors[at].clone().negated(),
            None => factors.insert(0, Self::Number(-1.0)),
        }
        Self::combined(Operation::Product, factors)
    }

    /// Every value of the sheet that it reads.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Term(term) => vec![term],
            Self::Combined(_, parts) => parts.iter().flat_map(Self::terms).collect(),
            Self::Rounded(inner, ..) => inner.terms(),
        }
    }

    /// Whether it is sure to be a whole number, so that rounding it changes nothing.
    fn is_whole(&self) -> bool {
        match self {
            Self::Number(number) => number.fract() == 0.0,
            Self::Term(term) => term.is_whole,
            Self::Combined(_, parts) => parts.iter().all(Self::is_whole),
            Self::Rounded(..) => true,
        }
    }
}

/// The number to divide by, for a multiplier that reads better that way: 2 for 0.5, and 1.5 for 0.6666666666666666.
fn divisor_of(multiplier: f64) -> Option<f64> {
    let shortened = |number: f64| (number * 1e6).round() / 1e6;
    let divisor = shortened(multiplier.recip());
    let is_exact = (divisor * multiplier - 1.0).abs() < 1e-14;
    let is_plainer = divisor.fract() == 0.0 && divisor.abs() > 1.0 || shortened(multiplier) != multiplier;
    (is_exact && is_plainer).then_some(divisor)
}
