//! What reading a cell depends on besides its column, and the undeclared words that it meets.

use rustc_hash::FxHashMap;

use crate::{
    shape::Kind,
    text::{
        number::Decimal,
        vocabulary::{Vocabulary, fold},
        words::id_from_label,
    },
};

/// A category, tag or rarity that a cell names and the ruleset does not declare.
#[derive(Clone, Debug, PartialEq)]
pub struct Missing {
    pub kind: &'static Kind,
    pub id: String,
    pub label: String,
    /// A declared word that it may be a misspelling of.
    pub near: Option<String>,
    /// Whether it is to be declared. If not, the cells that name it are refused.
    pub accepted: bool,
}

/// Which missing words to declare.
#[derive(Clone, Debug, PartialEq)]
pub enum Declaring {
    None,
    All,
    /// As answered, by kind and label; otherwise those that do not look like a misspelling.
    Answered(FxHashMap<(&'static str, String), bool>),
}

impl Default for Declaring {
    fn default() -> Self {
        Self::Answered(FxHashMap::default())
    }
}

/// More new words than a ruleset can hold. A sheet that has them has the wrong thing in a column.
const MOST_MISSING: usize = 100;

#[derive(Debug, Default)]
pub(super) struct Reading {
    pub decimal: Option<Decimal>,
    /// The coin of a price that names none.
    pub coin: Option<String>,
    pub declaring: Declaring,
    pub missing: Vec<Missing>,
    /// The members of `missing` that were named since this was last emptied.
    pub named: Vec<usize>,
}

impl Reading {
    /// The id that an undeclared word will have, if it is to be declared.
    pub fn declare(&mut self, kind: &'static Kind, declared: &Vocabulary, label: &str) -> Option<String> {
        let folded = fold(label);
        let known = self.missing.iter().position(|word| word.kind == kind && fold(&word.label) == folded);
        let index = known.or(Some(self.missing.len()).filter(|next| *next < MOST_MISSING))?;
        if known.is_none() {
            let is_new = |id: &str| self.missing.iter().any(|word| word.kind == kind && word.id == id);
            let id = id_from_label(label, '_', kind.id, |id| declared.position(id).is_some() || is_new(id));
            let near = declared.near(label).map(str::to_owned);
            let accepted = match &self.declaring {
                Declaring::None => false,
                Declaring::All => true,
                Declaring::Answered(answers) => *answers.get(&(kind.id, label.to_owned())).unwrap_or(&near.is_none()),
            };
            self.missing.push(Missing { kind, id, label: label.to_owned(), near, accepted });
        }
        self.named.push(index);
        self.missing[index].accepted.then(|| self.missing[index].id.clone())
    }
}
