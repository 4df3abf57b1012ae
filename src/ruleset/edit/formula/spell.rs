//! A formula as text, which reads as the same formula again.

use std::fmt;

use super::{Formula, Operation, Rounding, divisor_of};

/// What `/` means where a formula stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Division {
    RoundsDown,
    /// Inside `floor`, `ceil` or `round`, which does the rounding.
    IsExact,
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(Division::RoundsDown))
    }
}

impl Formula {
    fn spelt(&self, division: Division) -> String {
        let call = |function: &str, parts: &[Self]| {
            format!("{function}({})", Vec::from_iter(parts.iter().map(|part| part.spelt(division))).join(", "))
        };
        match self {
            Self::Number(number) => numeral(*number),
            Self::Term(term) => term.name.clone(),
            Self::Combined(Operation::Sum, parts) => sum(parts, division),
            Self::Combined(Operation::Product, factors) => match factors.split_last() {
                Some((Self::Number(last), rest)) if division == Division::IsExact => {
                    product(rest, division) + &times(*last)
                }
                _ => product(factors, division),
            },
            Self::Combined(Operation::Lowest, parts) => call("min", parts),
            Self::Combined(Operation::Highest, parts) => call("max", parts),
            Self::Rounded(inner, by, _) if self.is_plain_division(division) => inner.as_factors(division) + &times(*by),
            Self::Rounded(inner, by, rounding) => {
                let function = match rounding {
                    Rounding::Down => "floor",
                    Rounding::Up => "ceil",
                    Rounding::Nearest => "round",
                };
                let exact = Division::IsExact;
                format!(
                    "{function}({})",
                    if *by == 1.0 { inner.spelt(exact) } else { inner.as_factors(exact) + &times(*by) }
                )
            }
        }
    }

    /// Whether `/` alone says how it is rounded. Numbers alone are divided exactly.
    fn is_plain_division(&self, division: Division) -> bool {
        let Self::Rounded(inner, by, Rounding::Down) = self else { return false };
        division == Division::RoundsDown && divisor_of(*by).is_some() && !inner.terms().is_empty()
    }

    /// As it stands before `* 2` or `/ 2`.
    fn as_factors(&self, division: Division) -> String {
        match self {
            Self::Combined(Operation::Product, factors) => product(factors, division),
            other => other.as_factor(division),
        }
    }

    fn as_factor(&self, division: Division) -> String {
        let is_loose = matches!(self, Self::Combined(Operation::Sum | Operation::Product, _));
        let text = self.spelt(division);
        if is_loose || self.is_plain_division(division) { format!("({text})") } else { text }
    }

    /// Whether it reads best after a minus sign.
    fn is_negative(&self) -> bool {
        match self {
            Self::Number(number) => *number < 0.0,
            Self::Combined(Operation::Product, factors) => {
                factors.iter().find(|factor| matches!(factor, Self::Number(_))).is_some_and(Self::is_negative)
            }
            _ => false,
        }
    }
}

fn sum(parts: &[Formula], division: Division) -> String {
    let mut text = String::new();
    for part in parts {
        let (sign, part) = match text.is_empty() {
            true => ("", part.clone()),
            false if part.is_negative() => (" - ", part.clone().negated()),
            false => (" + ", part.clone()),
        };
        let is_sum = matches!(part, Formula::Combined(Operation::Sum, _));
        text += sign;
        text += &if is_sum { part.as_factor(division) } else { part.spelt(division) };
    }
    text
}

fn product(factors: &[Formula], division: Division) -> String {
    match factors {
        [Formula::Number(-1.0), rest @ ..] if !rest.is_empty() => format!("-{}", product(rest, division)),
        _ => Vec::from_iter(factors.iter().map(|factor| factor.as_factor(division))).join(" * "),
    }
}

/// Never with an exponent, which a formula cannot have, and never as `-0`.
fn numeral(number: f64) -> String {
    (number + 0.0).to_string()
}

fn times(multiplier: f64) -> String {
    match divisor_of(multiplier) {
        Some(divisor) => format!(" / {}", numeral(divisor)),
        None => format!(" * {}", numeral(multiplier)),
    }
}
