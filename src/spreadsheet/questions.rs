//! What a list leaves open: a word that the ruleset does not have, a unit that differs, a text that is too long.
//!
//! Each is asked once, while a plan is made, and its answer holds for every row.

use rustc_hash::FxHashMap;

use crate::{
    shape::Kind,
    text::{
        number::{self, Decimal},
        vocabulary::fold,
    },
};

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topic {
    /// Prices that are bare numbers.
    NoCoin,
    /// A unit that is not the ruleset's.
    Unit,
    /// Distances or weights without a unit, which may be feet or pounds.
    NoUnit,
    /// A number such as 1,200, which reads two ways.
    Decimal,
    Unreadable,
    /// Rows with one cell, which may head the rows under them.
    Headings,
    NoCategory,
    /// Armor class that counts the 10 which everyone has.
    ArmorBase,
    /// Numbers outside a stat's limits.
    Limits,
    LongText,
    Coin,
    /// A category, tag, damage type or the like, by its noun.
    Word(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Declare it. A coin then starts a family of its own.
    Add,
    /// It is the ruleset's thing with this id.
    Same(String),
    /// It is that category, and the word is kept as a tag.
    Tagged(String),
    /// It is so many of that coin or unit.
    Worth(f64, String),
    Yes,
    No,
    Mark(Decimal),
    /// Armor class is better the lower it is.
    Descending,
    /// The rows go in without it.
    Drop,
    /// The rows that need it are left out.
    Refuse,
}

/// What becomes of a question that the author has not answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unanswered {
    /// Its rows are refused.
    Refused,
    /// Only what cannot be a mistake goes ahead, such as a new tag that looks like no other.
    #[default]
    Cautious,
    /// Whatever can be declared is.
    Declared,
    /// It takes the likeliest answer, which the author sees and may change.
    Suggested,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    given: FxHashMap<(Topic, String), Answer>,
    /// Words and what each stands for, as typed and whatever their topic: an id, `10 silver`, or nothing.
    pub same: Vec<(String, String)>,
    pub unanswered: Unanswered,
}

impl Answers {
    pub fn new(unanswered: Unanswered) -> Self {
        Self { unanswered, ..Self::default() }
    }

    pub fn give(&mut self, topic: Topic, word: &str, answer: Answer) {
        self.given.insert((topic, key(word)), answer);
    }

    pub fn given(&self, topic: Topic, word: &str) -> Option<&Answer> {
        self.given.get(&(topic, key(word)))
    }
}

/// One spelling for `Potion` and `potions`.
pub(super) fn key(word: &str) -> String {
    let folded = fold(word);
    match folded.strip_suffix('s').filter(|stem| stem.len() > 2) {
        Some(stem) => stem.to_owned(),
        None if folded.is_empty() => word.to_owned(),
        None => folded,
    }
}

/// What [`Answer::Add`] would declare.
#[derive(Clone, Debug, PartialEq)]
pub struct NewThing {
    pub kind: &'static Kind,
    pub id: String,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub topic: Topic,
    /// As the list first spells it. Empty where the topic says it all.
    pub word: String,
    /// What it is about, as a heading: `Coin "gp"`.
    pub subject: String,
    pub options: Vec<(Answer, String)>,
    /// `None` while it is open. Its rows are then refused.
    pub answer: Option<Answer>,
    pub suggested: Option<Answer>,
    pub new_thing: Option<NewThing>,
    /// How many rows it concerns.
    pub rows: usize,
    /// What the author typed for it, if that is none of its answers.
    pub misfit: Option<String>,
    cautious: Option<Answer>,
    declaring: Option<Answer>,
    last_row: Option<usize>,
}

impl Question {
    pub(super) fn new(topic: Topic, word: &str, subject: impl Into<String>) -> Self {
        Self {
            topic,
            word: word.to_owned(),
            subject: subject.into(),
            options: Vec::new(),
            answer: None,
            suggested: None,
            new_thing: None,
            rows: 0,
            misfit: None,
            cautious: None,
            declaring: None,
            last_row: None,
        }
    }

    pub(super) fn option(mut self, answer: Answer, label: impl Into<String>) -> Self {
        self.options.push((answer, label.into()));
        self
    }

    pub(super) fn or_refuse(self) -> Self {
        self.option(Answer::Refuse, "Leave these rows out")
    }

    pub(super) fn suggesting(self, answer: impl Into<Option<Answer>>) -> Self {
        Self { suggested: answer.into(), ..self }
    }

    /// The answer for [`Unanswered::Declared`].
    pub(super) fn declaring(self, answer: impl Into<Option<Answer>>) -> Self {
        Self { declaring: answer.into(), ..self }
    }

    /// The answer for [`Unanswered::Cautious`].
    pub(super) fn assuming(self, answer: impl Into<Option<Answer>>) -> Self {
        Self { cautious: answer.into(), ..self }
    }

    pub fn is_about(&self, word: &str) -> bool {
        !self.word.is_empty() && key(word) == key(&self.word)
    }

    pub fn label_of(&self, answer: &Answer) -> Option<&str> {
        self.options.iter().find(|(option, _)| option == answer).map(|(_, label)| label.as_str())
    }

    /// The id and the label of each thing of the ruleset that the word could be.
    pub fn matches(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().filter_map(|(answer, label)| match answer {
            Answer::Same(id) => Some((id.as_str(), label.as_str())),
            _ => None,
        })
    }

    /// Whether it may be answered with any number of a coin or unit.
    pub fn takes_worth(&self) -> bool {
        matches!(self.topic, Topic::Coin | Topic::Unit | Topic::NoUnit)
    }

    fn read_typed(&self, text: &str) -> Option<Answer> {
        let id_of = |name: &str| {
            let by_id = self.matches().find(|(id, _)| *id == name);
            let by_name = || self.matches().find(|(id, label)| [key(id), key(label)].contains(&key(name)));
            by_id.or_else(by_name).map(|(id, _)| id.to_owned())
        };
        let worth = || {
            let (amount, name) = text.split_once(' ').filter(|_| self.takes_worth())?;
            let amount = number::read_with_fractions(amount, Some(Decimal::Point)).ok().filter(|it| *it > 0.0)?;
            Some(Answer::Worth(amount, id_of(name)?))
        };
        match text {
            "" => self.label_of(&Answer::Drop).map(|_| Answer::Drop),
            _ => id_of(text).map(Answer::Same).or_else(worth),
        }
    }

    /// An answer that was given for an earlier plan may name what is no longer there.
    fn allows(&self, answer: &Answer) -> bool {
        match answer {
            Answer::Worth(_, id) => self.matches().any(|(own, _)| own == id),
            Answer::Same(_) if self.topic == Topic::NoCategory => true,
            _ => self.label_of(answer).is_some(),
        }
    }
}

/// The questions of one plan.
#[derive(Debug, Default)]
pub(super) struct Questions {
    pub answers: Answers,
    pub list: Vec<Question>,
    positions: FxHashMap<(Topic, String), usize>,
    /// The number of the row that is being read.
    pub row: usize,
    /// The question that the last refusal came from.
    pub blocking: Option<usize>,
}

impl Questions {
    pub fn new(answers: Answers) -> Self {
        Self { answers, ..Self::default() }
    }

    pub fn position(&self, topic: Topic, word: &str) -> Option<usize> {
        self.positions.get(&(topic, key(word))).copied()
    }

    /// Settles a question that was not asked before, and gives its position.
    pub fn add(&mut self, mut question: Question) -> usize {
        let typed = self.answers.same.iter().rfind(|(word, _)| question.is_about(word)).map(|(_, text)| text);
        let given = self.answers.given(question.topic, &question.word).filter(|answer| question.allows(answer));
        question.answer = match (given, typed, self.answers.unanswered) {
            (Some(answer), ..) => Some(answer.clone()),
            (None, Some(text), _) => question.read_typed(text),
            (None, None, Unanswered::Refused) => None,
            (None, None, Unanswered::Cautious) => question.cautious.clone(),
            (None, None, Unanswered::Declared) => question.declaring.clone().or(question.cautious.clone()),
            (None, None, Unanswered::Suggested) => question.suggested.clone(),
        };
        question.misfit = typed.filter(|_| question.answer.is_none()).cloned();
        self.positions.insert((question.topic, key(&question.word)), self.list.len());
        self.list.push(question);
        self.list.len() - 1
    }

    /// The answer that the current row gets. `None` refuses the row.
    pub fn ask(&mut self, topic: Topic, word: &str, question: impl FnOnce() -> Question) -> Option<Answer> {
        let position = self.position(topic, word).unwrap_or_else(|| self.add(question()));
        self.consult(position)
    }

    /// Like [`ask`](Self::ask), for a question that is there.
    pub fn consult(&mut self, position: usize) -> Option<Answer> {
        let question = &mut self.list[position];
        if question.last_row.replace(self.row) != Some(self.row) {
            question.rows += 1;
        }
        let answer = question.answer.clone().filter(|answer| *answer != Answer::Refuse);
        if answer.is_none() {
            self.blocking = Some(position);
        }
        answer
    }

    /// Takes back the questions after the first so many.
    pub fn truncate(&mut self, count: usize) {
        if self.list.len() > count {
            self.list.truncate(count);
            self.positions.retain(|_, position| *position < count);
        }
        self.blocking = None;
    }
}
