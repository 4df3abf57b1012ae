//! Which tab and which thing are shown, and the way back.

use super::tab::{Section, Tab, member_id, member_steps};
use crate::{
    document::{Address, Document, Step},
    shape::{Problem, Report, Tally},
};

/// The section of a tab that is shown, and in a list the member.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub section: usize,
    pub member: Option<Step>,
    /// The member's id when last seen. By this it is found again after edits, undo and reloads move it.
    id: Option<String>,
    /// Stays the same for as long as the same thing is selected. Widget ids are made from it.
    pub handle: u64,
}

#[derive(Default)]
pub struct Navigation {
    pub tabs: std::rc::Rc<[Tab]>,
    pub current: usize,
    /// One for each tab, so that a tab is as it was left.
    selections: Vec<Selection>,
    /// For each tab, the problems of each section, and last those that no section shows.
    tallies: Vec<Vec<Tally>>,
    /// A value that its view should scroll to and focus, and then take from here.
    pub reveal: Option<Address>,
    /// For a fault of syntax, the bytes to show of the text that `reveal` names.
    pub reveal_bytes: Option<std::ops::Range<usize>>,
    /// Set when the selected row should be scrolled into view.
    pub show_row: bool,
    back: Vec<(usize, Selection)>,
    forward: Vec<(usize, Selection)>,
    handles: u64,
}

impl Navigation {
    pub fn tab(&self) -> &Tab {
        &self.tabs[self.current]
    }

    pub fn tab_with_id(&self, id: &str) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.id == Some(id))
    }

    pub fn selection(&self) -> &Selection {
        &self.selections[self.current]
    }

    pub fn section(&self) -> Option<&Section> {
        self.tab().sections.get(self.selection().section)
    }

    pub fn selected(&self) -> Option<Address> {
        let section = &self.section()?.address;
        Some(self.selection().member.clone().map_or_else(|| section.clone(), |member| section.child(member)))
    }

    pub fn section_tally(&self, section: usize) -> Tally {
        self.tallies[self.current][section]
    }

    pub fn tab_tally(&self, tab: usize) -> Tally {
        self.tallies[tab].iter().copied().sum()
    }

    /// Catches up with a changed document.
    pub fn refresh(&mut self, tabs: Vec<Tab>, document: &Document, report: &Report) {
        let is_first = self.selections.is_empty();
        let old = std::mem::replace(&mut self.tabs, tabs.into());
        self.selections.resize_with(self.tabs.len(), Selection::default);
        self.current = self.current.min(self.tabs.len() - 1);
        for tab in 0..self.tabs.len() {
            let (selection, sections) = (&mut self.selections[tab], &self.tabs[tab].sections);
            let before = old.get(tab).and_then(|tab| tab.sections.get(selection.section));
            let is_same = |section: &Section| {
                before.is_some_and(|before| {
                    if section.detail.is_some() {
                        before.address == section.address
                    } else {
                        before.title == section.title
                    }
                })
            };
            if !sections.get(selection.section).is_some_and(is_same) {
                selection.section = sections.iter().position(is_same).unwrap_or(selection.section);
            }
            if is_first {
                let is_filled = |section: &Section| !document.node(&section.address).is_empty();
                selection.section = sections.iter().position(is_filled).unwrap_or(0);
                selection.member = Some(Step::Index(0));
            }
            self.settle(tab, document);
        }
        self.count(report);
    }

    /// Finds the selected member again: by its id, or else the one that is now in its place.
    fn settle(&mut self, tab: usize, document: &Document) {
        let (selection, sections) = (&mut self.selections[tab], &self.tabs[tab].sections);
        selection.section = selection.section.min(sections.len().saturating_sub(1));
        let Some(section) = sections.get(selection.section).filter(|section| section.is_list()) else {
            selection.member = None;
            return;
        };
        let list = document.node(&section.address);
        // A half-written file has no members to go by, and the selection waits for it to be whole again.
        let Some(step) = selection.member.clone().filter(|_| !list.text().is_broken()) else { return };
        let id_at = |step: &Step| member_id(list.step(step), step);
        if !list.step(&step).exists() || id_at(&step) != selection.id {
            let steps = member_steps(list);
            let moved = steps.iter().find(|step| selection.id.is_some() && id_at(step) == selection.id);
            let in_place = match step {
                Step::Index(index) => steps.get(index).or(steps.last()),
                Step::Key(_) => steps.first(),
            };
            selection.member = moved.or(in_place).cloned();
            selection.id = selection.member.as_ref().and_then(id_at);
        }
    }

    /// Gives each problem to the section that owns the longest part of its address, or else to the last tab.
    fn count(&mut self, report: &Report) {
        let mut owners = vec![None; report.problems().len()];
        let mut claims: Vec<_> = self.claims().collect();
        claims.sort_by_key(|(address, _)| address.steps().len());
        for (address, owner) in claims {
            owners[report.span_under(&address)].fill(Some(owner));
        }
        self.tallies = self.tabs.iter().map(|tab| vec![Tally::default(); tab.sections.len() + 1]).collect();
        let last = (self.tabs.len() - 1, self.tabs[self.tabs.len() - 1].sections.len());
        for (problem, owner) in report.problems().iter().zip(owners) {
            let (tab, section) = owner.filter(|_| problem.range.is_none()).unwrap_or(last);
            self.tallies[tab][section].add(problem.severity());
        }
    }

    fn claims(&self) -> impl Iterator<Item = (Address, (usize, usize))> {
        self.tabs.iter().enumerate().flat_map(|(tab, Tab { sections, .. })| {
            let owned = move |(index, section): (usize, &Section)| {
                section.owned().into_iter().map(move |address| (address, (tab, index)))
            };
            sections.iter().enumerate().flat_map(owned)
        })
    }

    /// The tab and section whose form shows a value.
    pub fn owner(&self, address: &Address) -> Option<(usize, usize)> {
        let holders = self.claims().filter(|(owned, _)| owned.contains(address));
        holders.max_by_key(|(owned, _)| owned.steps().len()).map(|(_, owner)| owner)
    }

    /// Shows a value. One that no form shows is shown in the last tab, which has the source text.
    pub fn go(&mut self, address: &Address, document: &Document) {
        match self.owner(address) {
            Some((tab, section)) => {
                let holder = &self.tabs[tab].sections[section];
                let step = address.steps().get(holder.address.steps().len());
                let member = step.filter(|_| holder.is_list() && holder.address.contains(address)).cloned();
                self.visit(tab, section, member, document);
            }
            None => self.open_tab(self.tabs.len() - 1),
        }
        self.reveal = Some(address.clone());
    }

    pub fn go_to_problem(&mut self, problem: &Problem, document: &Document) {
        match problem.range {
            Some(_) => self.go_to_source(&problem.address),
            None => self.go(&problem.address, document),
        }
        self.reveal_bytes.clone_from(&problem.range);
    }

    pub fn go_to_source(&mut self, address: &Address) {
        self.open_tab(self.tabs.len() - 1);
        self.reveal = Some(address.clone());
    }

    pub fn open_tab(&mut self, tab: usize) {
        if tab != self.current && tab < self.tabs.len() {
            self.leave();
            self.current = tab;
        }
    }

    pub fn select(&mut self, section: usize, member: Option<Step>, document: &Document) {
        self.visit(self.current, section, member, document);
    }

    pub fn visit(&mut self, tab: usize, section: usize, member: Option<Step>, document: &Document) {
        let Some(holder) = self.tabs.get(tab).and_then(|tab| tab.sections.get(section)) else { return };
        let list = document.node(&holder.address);
        let id = member.as_ref().and_then(|step| member_id(list.step(step), step));
        let wanted = Selection { section, member, id, handle: self.selections[tab].handle };
        if (tab, &wanted) != (self.current, self.selection()) {
            self.leave();
            self.handles += 1;
            (self.current, self.selections[tab]) = (tab, Selection { handle: self.handles, ..wanted });
            self.settle(tab, document);
        }
    }

    /// Selects a row that is in view already. That is no step to go back from.
    pub fn point_at(&mut self, section: usize, member: Option<Step>, document: &Document) {
        let (steps, reveal) = (self.back.len(), self.reveal.take());
        self.select(section, member, document);
        self.back.truncate(steps);
        self.reveal = reveal;
    }

    /// Takes the selected thing for another one, so that nothing typed or opened in its form carries over.
    pub fn start_afresh(&mut self) {
        self.handles += 1;
        self.selections[self.current].handle = self.handles;
    }

    /// Puts the focus in the first field of the selected thing.
    pub fn enter_form(&mut self, document: &Document) {
        let Some(thing) = self.selected().filter(|_| self.selection().member.is_some()) else { return };
        let node = document.node(&thing);
        let first = ["label"].into_iter().filter(|key| node.has(key)).chain(node.members().map(|(key, _)| key)).next();
        self.reveal = first.map(|key| thing.child(key));
    }

    fn leave(&mut self) {
        self.back.push((self.current, self.selection().clone()));
        self.forward.clear();
        (self.reveal, self.show_row) = (None, true);
    }

    pub fn forget_history(&mut self) {
        self.back.clear();
        self.forward.clear();
    }

    pub fn can_go_back(&self) -> bool {
        !self.back.is_empty()
    }

    pub fn can_go_forward(&self) -> bool {
        !self.forward.is_empty()
    }

    pub fn go_back(&mut self, document: &Document) {
        let place = self.back.pop();
        let left = self.return_to(place, document);
        self.forward.extend(left);
    }

    pub fn go_forward(&mut self, document: &Document) {
        let place = self.forward.pop();
        let left = self.return_to(place, document);
        self.back.extend(left);
    }

    fn return_to(&mut self, place: Option<(usize, Selection)>, document: &Document) -> Option<(usize, Selection)> {
        let (tab, selection) = place.filter(|(tab, _)| *tab < self.tabs.len())?;
        let left = (self.current, self.selection().clone());
        (self.current, self.selections[tab], self.show_row) = (tab, selection, true);
        self.settle(tab, document);
        Some(left)
    }
}
