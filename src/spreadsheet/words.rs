//! A cell that names one of the ruleset's things, and the question that is asked when it names none.

use super::{
    Answer, NewThing, Question, Topic,
    codec::read_text,
    lexicon::{self, Synonyms},
    questions::key,
    reading::Reading,
};
use crate::{
    ruleset::schema::id_kinds::{CATEGORY, DAMAGE_TYPE, RARITY, SLOT, TAG},
    shape::{Kind, TextRule},
    text::{
        vocabulary::{Vocabulary, fold},
        words::{capitalised, id_from_label, quoted},
    },
};

/// More questions than a ruleset has room for. A list that raises them has the wrong thing in a column.
pub(super) const MOST_QUESTIONS: usize = 300;

#[derive(Clone, Debug)]
pub(super) struct Words {
    pub vocabulary: Vocabulary,
    pub noun: &'static str,
    pub others: Others,
}

/// What becomes of a word that is not in the vocabulary.
#[derive(Clone, Debug)]
pub(super) enum Others {
    /// It may only be matched to one that is.
    Refused,
    Allowed(TextRule),
    /// It may also be declared, if its label passes the rule and the list has room.
    Declared {
        kind: &'static Kind,
        label: TextRule,
        room: usize,
    },
}

impl Words {
    /// The id that a text stands for, or `None` when the author leaves the word out.
    pub fn read(&self, text: &str, reading: &mut Reading) -> Result<Option<String>, String> {
        if let Some(id) = self.vocabulary.find(text)? {
            return Ok(Some(id.to_owned()));
        }
        if let Others::Allowed(rule) = &self.others {
            return read_text(rule, text).map(Some);
        }
        let refusal = || self.vocabulary.refusal(self.noun, text);
        let position = self.ask(text, reading).ok_or_else(refusal)?;
        match reading.questions.consult(position) {
            Some(Answer::Same(id) | Answer::Tagged(id)) => Ok(Some(id)),
            Some(Answer::Add) => {
                reading.needs.words.push(position);
                Ok(reading.questions.list[position].new_thing.as_ref().map(|thing| thing.id.clone()))
            }
            Some(Answer::Drop) => {
                reading.losses.push((format!("The {} {} is left out", self.noun, quoted(text)), Some(position)));
                Ok(None)
            }
            _ => Err(refusal()),
        }
    }

    /// The answer for a word that is not in the vocabulary.
    pub fn answer(&self, text: &str, reading: &mut Reading) -> Option<Answer> {
        self.ask(text, reading).and_then(|position| reading.questions.list[position].answer.clone())
    }

    /// The position of the question about a word.
    fn ask(&self, text: &str, reading: &mut Reading) -> Option<usize> {
        reading.questions.position(Topic::Word(self.noun), text).or_else(|| {
            let question = (reading.questions.list.len() < MOST_QUESTIONS).then(|| self.question(text, reading))?;
            Some(reading.questions.add(question))
        })
    }

    /// The id of the word that is one of these.
    pub fn among(&self, synonyms: Synonyms) -> Option<&str> {
        let found = synonyms.words().find_map(|synonym| self.vocabulary.find(synonym).ok().flatten());
        found.filter(|id| synonyms.has(id) || synonyms.has(self.vocabulary.shown(id)))
    }

    fn kind(&self) -> Option<&'static Kind> {
        if let Others::Declared { kind, .. } = self.others { Some(kind) } else { None }
    }

    fn question(&self, text: &str, reading: &Reading) -> Question {
        let is = |kind: &Kind| self.kind() == Some(kind);
        let new_thing = self.new_thing(text, reading);
        let add = new_thing.as_ref().map(|_| Answer::Add);
        let family = self.kind().and_then(|kind| families(kind).iter().find(|family| family.has(text)));
        let synonym = family.and_then(|family| self.among(*family)).map(|id| Answer::Same(id.to_owned()));
        // "Uncommon" is no slip of the pen for "Common".
        let near = self.vocabulary.near(text).filter(|_| family.is_none());
        let slip = near.filter(|near| is_slip(text, near)).and_then(|near| self.vocabulary.find(near).ok().flatten());
        let likely = reading.likely_categories.get(&key(text)).filter(|_| is(&CATEGORY));

        let mut question =
            Question::new(Topic::Word(self.noun), text, format!("{} {}", capitalised(self.noun), quoted(text)));
        if add.is_some() {
            question = question.option(Answer::Add, format!("Add as a new {}", self.noun));
        }
        if let Some(id) = likely {
            let label = format!("{}, with the word as a tag", self.vocabulary.shown(id));
            question = question.option(Answer::Tagged(id.clone()), label);
        }
        for word in &self.vocabulary.words {
            question = question.option(Answer::Same(word.id.clone()), &word.shown);
        }
        if !is(&CATEGORY) {
            question = question.option(Answer::Drop, "Leave the word out");
        }
        let suggested = synonym
            .or(slip.map(|id| Answer::Same(id.to_owned())))
            .or(likely.cloned().map(Answer::Tagged))
            .or(add.clone())
            .or(is(&TAG).then_some(Answer::Drop));
        // A damage type or a slot changes how fights go, so it is never added unasked.
        let is_harmless = near.is_none() && [&CATEGORY, &RARITY, &TAG].into_iter().any(is);
        question.new_thing = new_thing;
        question.or_refuse().suggesting(suggested).assuming(add.clone().filter(|_| is_harmless)).declaring(add)
    }

    fn new_thing(&self, text: &str, reading: &Reading) -> Option<NewThing> {
        let Others::Declared { kind, label: rule, room } = &self.others else { return None };
        let asked =
            reading.questions.list.iter().filter(|it| it.new_thing.as_ref().is_some_and(|new| new.kind == *kind));
        let added = asked.clone().filter(|question| question.answer == Some(Answer::Add)).count();
        if added >= *room || !rule.allows(text) || !text.contains(char::is_alphabetic) {
            return None;
        }
        if **kind == DAMAGE_TYPE {
            return Some(NewThing { kind, id: text.to_lowercase(), label: text.to_lowercase() });
        }
        let is_asked = |id: &str| asked.clone().flat_map(|question| &question.new_thing).any(|new| new.id == id);
        let id = id_from_label(text, '_', kind.id, |id| self.vocabulary.position(id).is_some() || is_asked(id));
        Some(NewThing { kind, id, label: capitalised(text) })
    }
}

fn families(kind: &Kind) -> &'static [Synonyms] {
    let all: [(&Kind, &'static [Synonyms]); 5] = [
        (&CATEGORY, &lexicon::CATEGORIES),
        (&DAMAGE_TYPE, &lexicon::DAMAGE_TYPES),
        (&RARITY, &lexicon::RARITIES),
        (&SLOT, &lexicon::SLOTS),
        (&TAG, &[lexicon::TWO_HANDED, lexicon::FINESSE, lexicon::THROWN]),
    ];
    all.into_iter().find(|(own, _)| *own == kind).map_or(&[], |(_, families)| families)
}

/// Whether a word is more likely a misspelling of another than a word of its own, as `Night` beside `Light` is.
fn is_slip(text: &str, near: &str) -> bool {
    let (text, near) = (fold(text), fold(near));
    near.chars().count() > 5 && text.chars().next() == near.chars().next() && strsim::osa_distance(&text, &near) == 1
}
