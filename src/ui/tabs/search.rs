//! Narrowing a list by words, and a list of items by category, rarity and tag as well.

use egui::Ui;

use crate::{
    document::{Node, Step},
    ruleset::kinds,
    shape::Kind,
    ui::{
        cx::Cx,
        widgets::{Choice, pick_one},
    },
};

static FILTERS: [(&str, &Kind); 3] =
    [("category", &kinds::CATEGORY), ("rarity", &kinds::RARITY), ("tags", &kinds::TAG)];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Search {
    pub words: String,
    /// An id or nothing for each of the filters.
    filters: [Option<String>; 3],
    pub only_problems: bool,
}

impl Search {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_filters(&self) -> bool {
        self.only_problems || self.filters.iter().any(Option::is_some)
    }

    /// A test of whether a member has every word in its label or id, and passes the filters.
    pub fn matcher(&self) -> impl Fn(Node<'_>, &Step) -> bool {
        let words: Vec<String> = self.words.split_whitespace().map(str::to_lowercase).collect();
        move |member, step| {
            let key = if let Step::Key(key) = step { Some(&**key) } else { None };
            let has_word = |word: &String| {
                let own = ["label", "id", "name"].into_iter().filter_map(|key| member.get(key).str());
                own.chain(key).any(|text| contains(text, word))
            };
            let passes = |((key, _), wanted): (&(&str, _), &Option<String>)| {
                wanted.as_deref().is_none_or(|wanted| {
                    let value = member.get("item").get(key);
                    value.str().into_iter().chain(value.strs()).any(|id| id == wanted)
                })
            };
            FILTERS.iter().zip(&self.filters).all(passes) && words.iter().all(has_word)
        }
    }

    /// Whether every word is in one of these texts.
    pub fn finds(&self, texts: &[&str]) -> bool {
        self.words.split_whitespace().all(|word| texts.iter().any(|text| contains(text, &word.to_lowercase())))
    }

    pub fn filter_controls(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        for ((_, kind), chosen) in FILTERS.iter().zip(&mut self.filters) {
            let (declared, any) = (cx.report.names.all(kind), format!("Any {}", kind.noun));
            let label = chosen.as_ref().map(|id| cx.report.names.find(kind, id).map_or(id, |found| &found.label));
            let choices = || {
                let known = declared.iter().map(|thing| Choice::new(Some(thing.id.clone()), &thing.label, ""));
                std::iter::once(Choice::new(None, &any, "")).chain(known).collect()
            };
            if !declared.is_empty()
                && let Some(picked) = pick_one(ui, &format!("Filter by {}", kind.noun), label.unwrap_or(&any), choices)
            {
                *chosen = picked;
            }
        }
        ui.checkbox(&mut self.only_problems, "With problems");
    }
}

/// Whether `text` holds `word`, which is in lower case. Plain ASCII needs no copy.
fn contains(text: &str, word: &str) -> bool {
    match text.is_ascii() {
        true => text.as_bytes().windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes())),
        false => text.to_lowercase().contains(word),
    }
}
