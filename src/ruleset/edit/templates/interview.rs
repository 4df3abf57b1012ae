//! A template's questions with their answers: what the author has typed, and the defaults for the rest.

use std::collections::BTreeMap;

use super::{Answers, Need, Question, Template, copying, questions::Line, terms, wording::Wording};
use crate::ruleset::model::Ruleset;

/// What the author has typed or picked.
pub type Typed = BTreeMap<Question, String>;

#[derive(Clone, Debug)]
pub struct Asked {
    pub question: Question,
    pub label: String,
    pub text: String,
    /// What an empty box says.
    pub hint: &'static str,
    /// A word after the text: a unit such as `ft`, or that the text names something new.
    pub suffix: String,
    pub options: Vec<String>,
    /// Why the text is not an answer. The default then stands in for it.
    pub fault: Option<String>,
}

/// Something that the template can do without, and the ruleset lacks.
#[derive(Clone, Debug)]
pub struct Offer {
    pub why: &'static str,
    pub button: &'static str,
    /// The answer that adds it.
    pub answer: (Question, String),
}

#[derive(Clone, Debug)]
pub struct Interview {
    pub answers: Answers,
    /// The template's own questions, in lines.
    pub own: Vec<Vec<Asked>>,
    /// Those that any item is asked.
    pub common: Vec<Vec<Asked>>,
    /// What the template cannot do without, and will add.
    pub missing: Vec<Need>,
    pub offers: Vec<Offer>,
}

impl Interview {
    /// The questions on whose answers the defaults depend.
    pub const LEADING: [Question; 2] = [Question::Original, Question::Rarity];

    /// The answers before anything but the [leading](Self::LEADING) questions is typed. It reads every item, so keep it.
    ///
    /// `catalog` is the id of the catalog in view, where the entry goes if it fits.
    pub fn defaults(ruleset: Ruleset<'_>, template: Template, catalog: Option<&str>, typed: &Typed) -> Answers {
        let mut leading = Answers::default();
        for (question, text) in typed.iter().filter(|(question, _)| Self::LEADING.contains(question)) {
            // What is wrong with it is told when it is read again.
            Wording { ruleset, template }.read(*question, text, &mut leading).ok();
        }
        let original = leading.original.and_then(|reference| ruleset.item(&reference));
        let rarity = leading.rarity.filter(|id| ruleset.rarities().by_id(id).exists() && template != Template::Service);
        let mut answers = match original.filter(|_| template == Template::Copy) {
            Some(original) => copying::answers_of(ruleset, original),
            None => template.defaults_at(ruleset, rarity.as_deref()),
        };
        let mut fitting = ruleset.catalogs().filter(|own| own.holds == template.holds());
        let in_view = fitting.clone().find(|own| Some(own.id) == catalog).or(fitting.next());
        answers.catalog = answers.catalog.or(in_view.map(|own| own.id.to_owned()));
        answers
    }

    /// Reads what is typed over the [defaults](Self::defaults).
    pub fn new(ruleset: Ruleset<'_>, template: Template, defaults: Answers, typed: &Typed) -> Self {
        let (wording, mut answers) = (Wording { ruleset, template }, defaults);
        let lines = || template.own_questions().iter().chain(template.common_questions());
        let mut faults = BTreeMap::new();
        for (question, text) in typed.iter().filter(|(question, _)| lines().any(|line| line.contains(question))) {
            if question.applies(ruleset, template, &answers)
                && let Err(fault) = wording.read(*question, text, &mut answers)
            {
                faults.insert(*question, fault);
            }
        }
        let ask = |question: &Question| {
            let text = typed.get(question).cloned().unwrap_or_else(|| wording.shown(*question, &answers));
            Asked {
                question: *question,
                label: question.label(ruleset, template, &answers),
                hint: question.hint(template),
                suffix: wording.suffix(*question, &text, &answers),
                options: wording.options(*question),
                fault: faults.get(question).cloned(),
                text,
            }
        };
        let ask_all = |lines: &[Line]| -> Vec<Vec<Asked>> {
            let applies = |question: &&Question| question.applies(ruleset, template, &answers);
            let lines = lines.iter().map(|line| line.iter().filter(applies).map(ask).collect::<Vec<_>>());
            lines.filter(|line| !line.is_empty()).collect()
        };
        let (own, common) = (ask_all(template.own_questions()), ask_all(template.common_questions()));
        let mut interview =
            Self { own, common, missing: template.missing(ruleset, &answers), offers: Vec::new(), answers };
        interview.offers = interview.offers(ruleset, template);
        interview
    }

    pub fn asked(&self) -> impl Iterator<Item = &Asked> {
        self.own.iter().chain(&self.common).flatten()
    }

    /// The first question whose text is not an answer.
    pub fn faulty(&self) -> Option<&Asked> {
        self.asked().find(|asked| asked.fault.is_some())
    }

    fn offers(&self, ruleset: Ruleset<'_>, template: Template) -> Vec<Offer> {
        let is_unanswered = |question| self.asked().any(|it| it.question == question && it.text.trim().is_empty());
        let mut offers = Vec::new();
        if ruleset.saves().is_empty() && is_unanswered(Question::Save) {
            let save = if template == Template::Poison { &terms::ENDURANCE } else { &terms::DODGE };
            offers.push(Offer {
                why: "This ruleset has no saves, so nobody can resist it",
                button: "Add a save",
                answer: (Question::Save, save.label(ruleset).to_owned()),
            });
        }
        if ruleset.coins().next().is_none() && is_unanswered(Question::Price) && template != Template::Service {
            offers.push(Offer {
                why: "This ruleset has no coins, so it cannot be bought",
                button: "Add coins",
                answer: (Question::Price, format!("10 {}", terms::COINS.label(ruleset))),
            });
        }
        offers
    }
}
