//! The words that a cell or a box may hold, found by id or by label however they are typed.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::text::words::{listed, nearest, quoted};

/// What may stand between the members of a list.
pub const JOINTS: [char; 7] = [',', ';', '|', '\n', '，', '；', '、'];

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub id: String,
    /// What a cell shows: the label, or the id where the label would not lead back to it.
    pub shown: String,
}

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub words: Vec<Word>,
    ids: FxHashMap<String, usize>,
    /// The words that each spelling could mean: as written, then folded, then without a plural ending.
    spellings: [FxHashMap<String, Vec<usize>>; 3],
}

impl Vocabulary {
    /// From each word's id and its other names, the label first.
    pub fn new<'a>(words: impl IntoIterator<Item = (&'a str, Vec<&'a str>)>) -> Self {
        let mut vocabulary = Self::default();
        for (index, (id, names)) in words.into_iter().enumerate() {
            vocabulary.words.push(Word { id: id.to_owned(), shown: (*names.first().unwrap_or(&id)).to_owned() });
            vocabulary.ids.entry(id.to_owned()).or_insert(index);
            for name in names.into_iter().chain([id]) {
                for (map, spelling) in vocabulary.spellings.iter_mut().zip(spellings(name)) {
                    let meanings = map.entry(spelling).or_default();
                    meanings.extend((meanings.last() != Some(&index)).then_some(index));
                }
            }
        }
        for index in 0..vocabulary.words.len() {
            let Word { id, shown } = &vocabulary.words[index];
            if vocabulary.meanings(shown) != [index] || shown.contains(JOINTS) || shown.trim() != shown {
                vocabulary.words[index].shown = id.clone();
            }
        }
        vocabulary
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    pub fn shown<'a>(&'a self, id: &'a str) -> &'a str {
        self.position(id).map_or(id, |index| &self.words[index].shown)
    }

    fn meanings(&self, text: &str) -> &[usize] {
        let by_spelling = || {
            let found = self.spellings.iter().zip(spellings(text)).filter(|(_, spelling)| !spelling.is_empty());
            found.filter_map(|(map, spelling)| map.get(&spelling)).next().map_or(&[][..], Vec::as_slice)
        };
        self.ids.get(text).map_or_else(by_spelling, std::slice::from_ref)
    }

    pub fn knows(&self, text: &str) -> bool {
        !self.meanings(text).is_empty()
    }

    /// The id that a text means; `None` when it means nothing, and an error when it could mean several.
    pub fn find(&self, text: &str) -> Result<Option<&str>, String> {
        match self.meanings(text) {
            [] => Ok(None),
            [only] => Ok(Some(&self.words[*only].id)),
            several => {
                let ids = listed(several.iter().map(|index| quoted(&self.words[*index].id)), "or");
                Err(format!("{} could be {ids}. Write one of these ids", quoted(text)))
            }
        }
    }

    /// The positions of the words that have a name which begins with this text.
    pub fn beginning_with(&self, text: &str) -> Vec<usize> {
        let ([_, folded, _], start) = (&self.spellings, fold(text));
        let names = folded.iter().filter(|(name, _)| !start.is_empty() && name.starts_with(&start));
        let mut positions: Vec<usize> = names.flat_map(|(_, meanings)| meanings).copied().collect();
        positions.sort_unstable();
        positions.dedup();
        positions
    }

    /// The word that a misspelt one most likely meant.
    pub fn near(&self, text: &str) -> Option<&str> {
        let by_id = || nearest(text, self.words.iter().map(|word| word.id.as_str())).map(|id| self.shown(id));
        // One character tells most Chinese words apart, so a word that differs by one is no slip.
        let is_spelt = text.chars().any(|c| c.is_lowercase() || c.is_uppercase());
        nearest(text, self.words.iter().map(|word| word.shown.as_str())).or_else(by_id).filter(|_| is_spelt)
    }

    /// The message for a text that is none of these words.
    pub fn refusal(&self, noun: &str, text: &str) -> String {
        let hint = match self.near(text) {
            Some(near) => format!(". Did you mean {}?", quoted(near)),
            None if self.words.is_empty() => String::new(),
            None => format!(". Use {}", listed(self.words.iter().map(|word| &word.shown), "or")),
        };
        format!("There is no {noun} {}{hint}", quoted(text))
    }
}

/// Text without what people vary freely: letter case, character width, spaces and joining marks.
pub fn fold(text: &str) -> String {
    let kept = |c: &char| !c.is_whitespace() && !matches!(c, '_' | '-' | '.' | '/' | ':' | '\'' | '’');
    text.nfkc().filter(kept).flat_map(char::to_lowercase).collect()
}

fn spellings(text: &str) -> [String; 3] {
    let folded = fold(text);
    let singular = match folded.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => folded.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(&folded).to_owned(),
    };
    [text.to_owned(), folded, singular]
}
