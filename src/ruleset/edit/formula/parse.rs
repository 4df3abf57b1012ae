//! From typed text to a formula.
//!
//! The names come from the ruleset and may hold spaces, digits and brackets, so the longest name is tried before
//! anything else wherever a value may stand.

use super::{Formula, Operation, Rounding, Terms, divisor_of, spell::Division, terms::fold};
use crate::{odds::Dice, ruleset::preview::sheet::nearest, text::words::quoted};

/// In characters. It also bounds the number of helpers.
const LONGEST: usize = 2000;
const DEEPEST: usize = 24;

const PLUS: [char; 1] = ['+'];
const MINUS: [char; 2] = ['-', '–'];
const TIMES: [char; 4] = ['*', '×', '·', 'x'];
const OVER: [char; 2] = ['/', '÷'];
const COMMA: [char; 3] = [',', ';', '、'];

#[derive(Clone, Copy)]
enum Effect {
    Picks(Operation),
    Rounds(Rounding),
}

pub struct Function {
    /// The first is how it is shown.
    pub names: &'static [&'static str],
    pub about: &'static str,
    effect: Effect,
}

pub static FUNCTIONS: [Function; 5] = [
    Function { names: &["min", "lowest", "最小"], about: "The lowest of", effect: Effect::Picks(Operation::Lowest) },
    Function {
        names: &["max", "highest", "最大"], about: "The highest of", effect: Effect::Picks(Operation::Highest)
    },
    Function {
        names: &["floor", "round down", "rounddown", "向下取整"],
        about: "Rounded down",
        effect: Effect::Rounds(Rounding::Down),
    },
    Function {
        names: &["ceil", "ceiling", "round up", "roundup", "向上取整"],
        about: "Rounded up",
        effect: Effect::Rounds(Rounding::Up),
    },
    Function {
        names: &["round", "四舍五入"],
        about: "Rounded to the nearest",
        effect: Effect::Rounds(Rounding::Nearest),
    },
];

/// Whether a character stands between names, as an operator or a bracket does.
pub(super) fn is_sign(character: char) -> bool {
    "+-–*×·/÷,;、()=＋－−＊／，；（）＝".contains(character)
}

impl Terms {
    /// Reads a formula, or says in an author's words why it is none.
    pub fn parse(&self, text: &str) -> Result<Formula, String> {
        if text.chars().count() > LONGEST {
            return Err("This formula is too long. Make a derived value of a part of it".to_owned());
        }
        let text = fold(text);
        let mut parser = Parser { terms: self, rest: text.trim_start_matches('='), depth: 0 };
        let formula = parser.sum(Division::RoundsDown)?;
        if parser.rest.trim().is_empty() { Ok(formula) } else { Err(parser.unexpected()) }
    }
}

struct Parser<'t> {
    terms: &'t Terms,
    rest: &'t str,
    depth: usize,
}

impl Parser<'_> {
    fn takes(&mut self, signs: &[char]) -> bool {
        self.rest = self.rest.trim_start();
        // An x is a sign only where it begins no word.
        let is_word =
            self.rest.strip_prefix('x').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()));
        let Some(rest) = self.rest.strip_prefix(signs).filter(|_| !is_word) else { return false };
        self.rest = rest;
        true
    }

    fn sum(&mut self, division: Division) -> Result<Formula, String> {
        let mut parts = vec![self.product(division)?];
        loop {
            if self.takes(&PLUS) {
                parts.push(self.product(division)?);
            } else if self.takes(&MINUS) {
                parts.push(self.product(division)?.negated());
            } else {
                return Ok(Formula::combined(Operation::Sum, parts));
            }
        }
    }

    /// All of its divisions are done last, so that `1/2 * Level` is half the level and not 0.
    fn product(&mut self, division: Division) -> Result<Formula, String> {
        let (mut factors, mut divisor) = (vec![self.signed(division)?], 1.0);
        loop {
            if self.takes(&TIMES) {
                factors.push(self.signed(division)?);
            } else if self.takes(&OVER) {
                divisor *= self.divisor()?;
            } else {
                break;
            }
        }
        let product = Formula::combined(Operation::Product, factors);
        if divisor == 1.0 {
            return Ok(product);
        } else if let Some(number) = constant(&product) {
            return finite(number / divisor);
        }
        let divided = Formula::combined(Operation::Product, vec![product, finite(divisor.recip())?]);
        Ok(if division == Division::IsExact { divided } else { rounded(divided, Rounding::Down) })
    }

    fn divisor(&mut self) -> Result<f64, String> {
        let divisor = self.signed(Division::IsExact)?;
        match constant(&divisor) {
            Some(0.0) => Err("Nothing can be divided by 0".to_owned()),
            Some(number) if number.is_finite() => Ok(number),
            Some(_) => Err(TOO_LARGE.to_owned()),
            None => Err(format!("A sheet can divide only by a number, not by {}", quoted(&divisor.to_string()))),
        }
    }

    fn signed(&mut self, division: Division) -> Result<Formula, String> {
        let mut is_negative = false;
        loop {
            if self.takes(&MINUS) {
                is_negative = !is_negative;
            } else if !self.takes(&PLUS) {
                return self.value(division).map(|value| if is_negative { value.negated() } else { value });
            }
        }
    }

    fn value(&mut self, division: Division) -> Result<Formula, String> {
        let term = self.terms.longest_at(self.rest);
        let call =
            FUNCTIONS.iter().flat_map(|function| function.names.iter().map(move |name| (function, name))).find_map(
                |(function, name)| Some((function, self.rest.strip_prefix(name)?.trim_start().strip_prefix('(')?)),
            );
        match (term, call) {
            (term, Some((function, rest))) if term.is_none_or(|(_, after)| after.len() > rest.len()) => {
                self.rest = rest;
                self.call(function, division)
            }
            (Some((term, rest)), _) => {
                self.rest = rest;
                Ok(Formula::Term(term.clone()))
            }
            _ if self.takes(&['(']) => match <[Formula; 1]>::try_from(self.bracketed(division)?) {
                Ok([inner]) => Ok(inner),
                Err(_) => Err(STRAY_COMMA.to_owned()),
            },
            _ => self.number(),
        }
    }

    /// What stands between commas, up to the closing bracket.
    fn bracketed(&mut self, division: Division) -> Result<Vec<Formula>, String> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err("This formula has too many brackets inside each other".to_owned());
        }
        let mut parts = vec![self.sum(division)?];
        while self.takes(&COMMA) {
            parts.push(self.sum(division)?);
        }
        self.depth -= 1;
        match self.takes(&[')']) {
            true => Ok(parts),
            false if self.rest.is_empty() => Err("A bracket is not closed".to_owned()),
            false => Err(self.unexpected()),
        }
    }

    fn call(&mut self, function: &Function, division: Division) -> Result<Formula, String> {
        let name = function.names[0];
        match function.effect {
            Effect::Picks(operation) => match self.bracketed(division)? {
                parts if parts.len() > 1 => Ok(Formula::combined(operation, parts)),
                _ => Err(format!("{name}(…) takes two or more values, with commas between them")),
            },
            Effect::Rounds(rounding) => match <[Formula; 1]>::try_from(self.bracketed(Division::IsExact)?) {
                Ok([inner]) => Ok(rounded(inner, rounding)),
                Err(_) => Err(format!("{name}(…) takes one value, and always gives a whole number")),
            },
        }
    }

    fn number(&mut self) -> Result<Formula, String> {
        let end = self.rest.find(|c: char| !c.is_ascii_digit() && c != '.' && c != '。').unwrap_or(self.rest.len());
        let (digits, rest) = self.rest.split_at(end);
        let first_word = self.next_words().split(' ').next().unwrap_or_default();
        if Dice::parse_loose(first_word).is_some() {
            return Err(format!("A sheet cannot roll dice, so a formula cannot have {}", quoted(first_word)));
        }
        let number = digits.replace('。', ".").parse().map_err(|_| self.no_value())?;
        self.rest = rest;
        finite(number)
    }

    /// The text up to the next sign.
    fn next_words(&self) -> &str {
        self.rest.split(is_sign).next().unwrap_or_default().trim()
    }

    /// Why no value can be read here.
    fn no_value(&self) -> String {
        let words = self.next_words();
        if self.rest.is_empty() {
            "The formula is not finished".to_owned()
        } else if words.is_empty() {
            format!("A number or a name is missing before {}", quoted(self.rest))
        } else if let Some(near) = self.terms.near(words) {
            format!("The sheet has no {}. Did you mean {}?", quoted(words), quoted(near))
        } else if self.rest[words.len()..].trim_start().starts_with('(') {
            format!("A sheet cannot do {}. It can do min, max, floor, ceil and round", quoted(words))
        } else {
            format!("The sheet has no {}", quoted(words))
        }
    }

    /// Why the formula cannot go on here, after a value.
    fn unexpected(&self) -> String {
        let rest = self.rest.trim_start();
        match rest.chars().next() {
            Some(')') => "A bracket is closed that was never opened".to_owned(),
            Some(sign) if COMMA.contains(&sign) => STRAY_COMMA.to_owned(),
            Some('^' | '²' | '³') => "A sheet has no powers. Multiply the value by itself".to_owned(),
            Some('%') => "A sheet has no % sign. For 50%, write * 0.5".to_owned(),
            Some('<' | '>' | '=' | '?' | '≤' | '≥') => {
                "A formula cannot compare values. A derived value that is a table of steps can".to_owned()
            }
            _ => format!("A sign such as + or * is missing before {}", quoted(rest)),
        }
    }
}

const STRAY_COMMA: &str = "Commas go only inside min(…) and max(…). Write a fraction as 1.5";
const TOO_LARGE: &str = "A number in this formula is too large";

fn finite(number: f64) -> Result<Formula, String> {
    if number.is_finite() { Ok(Formula::Number(number)) } else { Err(TOO_LARGE.to_owned()) }
}

/// What a formula comes to, if it reads nothing from the sheet.
fn constant(formula: &Formula) -> Option<f64> {
    match formula {
        Formula::Number(number) => Some(*number),
        Formula::Term(_) => None,
        Formula::Combined(operation, parts) => {
            let combine = |a: f64, b: f64| match operation {
                Operation::Sum => a + b,
                Operation::Product => a * b,
                Operation::Lowest => a.min(b),
                Operation::Highest => a.max(b),
            };
            parts.iter().map(constant).collect::<Option<Vec<_>>>()?.into_iter().reduce(combine)
        }
        Formula::Rounded(inner, by, rounding) => constant(inner).map(|number| match rounding {
            Rounding::Down => (number * by).floor(),
            Rounding::Up => (number * by).ceil(),
            Rounding::Nearest => nearest(number * by),
        }),
    }
}

/// A last factor that is a number becomes the multiplier of the value that rounds.
fn rounded(formula: Formula, rounding: Rounding) -> Formula {
    if let Formula::Combined(Operation::Product, factors) = &formula
        && let Some((Formula::Number(last), rest)) = factors.split_last()
    {
        let rest = Formula::combined(Operation::Product, rest.to_vec());
        return Formula::Rounded(Box::new(rest), safe_to_round(*last, rounding), rounding);
    }
    Formula::Rounded(Box::new(formula), 1.0, rounding)
}

/// The Engine multiplies, and 49 × (1/49) is just under 1. Such a multiplier is moved by the least that mends that.
fn safe_to_round(multiplier: f64, rounding: Rounding) -> f64 {
    let Some(divisor) = divisor_of(multiplier) else { return multiplier };
    let mut halves = (1..=2000).map(|count| f64::from(count) / 2.0);
    match rounding {
        Rounding::Up if halves.any(|exact| exact * divisor * multiplier > exact) => multiplier.next_down(),
        Rounding::Down | Rounding::Nearest if halves.any(|exact| exact * divisor * multiplier < exact) => {
            multiplier.next_up()
        }
        _ => multiplier,
    }
}
