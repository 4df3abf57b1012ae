//! Armor class, which lists give as a total, while most rulesets add a stat to a defense of their own.

use crate::{
    spreadsheet::{Answer, Question, Topic, lexicon, phrases::split_remark},
    text::number,
};

/// What someone without armor has, where higher is better and where lower is.
const BASE: f64 = 10.0;
const DESCENDING_BASE: f64 = 9.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ArmorClass {
    number: f64,
    /// Written with a sign, as a shield's is.
    is_bonus: bool,
    /// What follows the number, such as `+ Dex modifier (max 2)`.
    pub rest: String,
}

impl ArmorClass {
    pub fn read(text: &str) -> Option<Self> {
        let text = number::plain(text);
        // Old-school lists give both ways, the ascending one in brackets: `7 [12]`.
        let ascending = split_remark(&text).map(|(_, inside)| inside).filter(|inside| inside.parse::<i8>().is_ok());
        let text = ascending.unwrap_or(&text);
        let is_bonus = text.starts_with(['+', '-']);
        let digits = text[usize::from(is_bonus)..].bytes().take_while(u8::is_ascii_digit).count();
        let (number, rest) = text.split_at(usize::from(is_bonus) + digits);
        let number = number.parse().ok().filter(|_| rest.is_empty() || rest.starts_with([' ', '+', '(']))?;
        Some(Self { number, is_bonus, rest: rest.trim().to_owned() })
    }

    /// The value of the stat, given the answer to [`question`].
    pub fn counted(&self, answer: Option<&Answer>) -> f64 {
        match answer {
            Some(Answer::Yes) if !self.is_bonus && self.number >= BASE => self.number - BASE,
            Some(Answer::Descending) if self.is_bonus => self.number.abs(),
            Some(Answer::Descending) => DESCENDING_BASE - self.number,
            _ => self.number,
        }
    }
}

/// The question for a column headed as armor class, when the stat that it goes to is not that.
pub(super) fn question(heading: &str, stat_names: [&str; 2], values: &[ArmorClass]) -> Option<Question> {
    if !lexicon::ARMOR_CLASS.has(heading) || stat_names.iter().any(|name| lexicon::ARMOR_CLASS.has(name)) {
        return None;
    }
    let totals: Vec<f64> = values.iter().filter(|value| !value.is_bonus).map(|value| value.number).collect();
    let counts_base = totals.iter().filter(|total| **total >= BASE).count() * 2 >= totals.len();
    let descends = totals.len() > 1 && totals[0] > BASE / 2.0 && totals.is_sorted_by(|a, b| a >= b);
    let likeliest = if counts_base {
        Answer::Yes
    } else if descends {
        Answer::Descending
    } else {
        Answer::No
    };
    let question = Question::new(Topic::ArmorBase, "", format!("Armor class, as the stat {}", stat_names[0]))
        .option(Answer::Yes, "Less the base of 10: 14 is 4")
        .option(Answer::Descending, "Lower is better: 7 is 2")
        .option(Answer::No, "As it is written");
    (!totals.is_empty()).then(|| question.suggesting(likeliest.clone()).assuming(likeliest))
}
