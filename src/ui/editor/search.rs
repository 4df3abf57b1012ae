//! Narrowing a list by words, by problems and by its tab's filters.

use egui::Ui;

use crate::{
    document::{Node, Step},
    shape::Kind,
    ui::{
        editor::cx::Cx,
        kit::widgets::{Choice, pick_one},
    },
};

/// Kinds of id that a list can be narrowed by.
pub struct Filters {
    pub kinds: &'static [&'static Kind],
    /// Whether a member has the id that is chosen, if one is, of each of the kinds.
    pub passes: fn(Node<'_>, &[Option<String>]) -> bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Search {
    pub words: String,
    /// An id or nothing for each of the filters.
    filters: Vec<Option<String>>,
    pub only_problems: bool,
}

impl Search {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && !self.has_filters()
    }

    pub fn has_filters(&self) -> bool {
        self.only_problems || self.filters.iter().any(Option::is_some)
    }

    /// A test of whether a member's [names](names_of) hold every word.
    pub fn word_test(&self) -> impl Fn(&str) -> bool + use<> {
        let words: Vec<String> = self.words.split_whitespace().map(str::to_lowercase).collect();
        move |names| words.iter().all(|word| names.contains(word))
    }

    /// The same test, for a caller that keeps no names.
    pub fn matcher(&self) -> impl Fn(Node<'_>, &Step) -> bool {
        let has_words = self.word_test();
        move |member, step| self.words.is_empty() || has_words(&names_of(member, step))
    }

    pub fn passes(&self, filters: Option<&Filters>, member: Node<'_>) -> bool {
        filters
            .is_none_or(|filters| self.filters.iter().all(Option::is_none) || (filters.passes)(member, &self.filters))
    }

    /// Whether every word is in one of these texts.
    pub fn finds(&self, texts: &[&str]) -> bool {
        self.word_test()(&texts.join(" ").to_lowercase())
    }

    pub fn filter_controls(&mut self, ui: &mut Ui, cx: &Cx<'_>, filters: &Filters) {
        self.filters.resize(filters.kinds.len(), None);
        for (kind, chosen) in filters.kinds.iter().zip(&mut self.filters) {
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

/// All that a member can be found by, in lower case.
pub fn names_of(member: Node<'_>, step: &Step) -> String {
    let key = if let Step::Key(key) = step { Some(&**key) } else { None };
    let own = ["label", "id", "name"].into_iter().filter_map(|key| member.get(key).str());
    own.chain(key).collect::<Vec<_>>().join(" ").to_lowercase()
}
