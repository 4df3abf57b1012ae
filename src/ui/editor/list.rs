//! The column that lists a tab's sections and their things. Only the rows in view are laid out.

use egui::{
    Align, EventFilter, Id, Key, Layout, Modifiers, Popup, Rect, Response, RichText, ScrollArea, Sense, Ui, UiBuilder,
    os::OperatingSystem, vec2,
};

use super::{
    form, members,
    search::{Filters, Search, names_of},
    signposts,
    tab::{Section, member_id, member_label, member_steps},
};
use crate::{
    document::{Change, ChunkId, Node, Step},
    shape::Tally,
    text::words,
    ui::{
        editor::{command::Command, cx::Cx},
        kit::{
            theme::{self, ROW, SMALL, tokens},
            widgets::{Icon, Row, hint, icon_button, left_by_enter, quiet_button, reorder, search_box, worst},
        },
    },
};

/// A section's own row, one of its members, or the heading of a group of them.
#[derive(Clone, PartialEq)]
struct Line {
    section: usize,
    member: Option<Step>,
    /// A heading's title, and how many members are under it. It cannot be selected.
    heading: Option<(String, usize)>,
}

impl Line {
    fn new(section: usize, member: Option<Step>) -> Self {
        Self { section, member, heading: None }
    }
}

/// What the lines were made from.
#[derive(PartialEq)]
struct Inputs {
    search: Search,
    folded: Vec<String>,
    frames: Vec<ChunkId>,
    grouped_at: Option<u64>,
}

#[derive(Default)]
struct List {
    search: Search,
    shows_filters: bool,
    /// The titles of the folded sections.
    folded: Vec<String>,
    lines: Vec<Line>,
    /// What each member of each section can be found by, and the revision that this was read at.
    names: Vec<Vec<String>>,
    indexed: Option<u64>,
    /// Typing in a catalog entry changes no frame, so it neither costs a search nor drops the entry from the results.
    made_for: Option<Inputs>,
    /// While members are grouped, the revision that the groups are to be read at.
    grouped_at: Option<u64>,
    /// The handle of the selection when the list last made sure that it is among the lines.
    shown: u64,
    focus: Option<Focus>,
}

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Search,
    Selection,
}

/// One for each tab.
#[derive(Default)]
struct Lists(Vec<List>);

fn with_list<R>(cx: &mut Cx<'_>, view: impl FnOnce(&mut Cx<'_>, &mut List) -> R) -> R {
    cx.with_state(|cx, Lists(lists): &mut Lists| {
        lists.resize_with(cx.navigation.tabs.len(), List::default);
        let list = &mut lists[cx.navigation.current];
        view(cx, list)
    })
}

pub fn focus_search(cx: &mut Cx<'_>) {
    with_list(cx, |_, list| list.focus = Some(Focus::Search));
}

/// Selects the line so many below the selected one.
pub fn step(cx: &mut Cx<'_>, by: isize) {
    with_list(cx, |cx, list| list.step(cx, by));
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.push_id(cx.navigation.current, |ui| with_list(cx, |cx, list| list.show(ui, cx)));
}

impl List {
    fn refresh(&mut self, cx: &Cx<'_>) {
        let frames = cx.document.texts().map(|text| text.frame_id()).collect();
        let key = Some(Inputs {
            search: self.search.clone(),
            folded: self.folded.clone(),
            frames,
            grouped_at: self.grouped_at,
        });
        if self.made_for == key {
            return;
        }
        let (has_words, is_searching) = (self.search.word_test(), !self.search.is_empty());
        if is_searching {
            self.index(cx);
        }
        let mut lines = Vec::new();
        for (index, section) in cx.navigation.tab().sections.iter().enumerate() {
            let list = cx.document.node(&section.address);
            let has_problem =
                |step: &Step| worst(Tally::of(cx.report.under(&section.address.child(step.clone())))).is_some();
            let is_folded = section.table.is_some() || self.folded.contains(&section.title);
            let is_open = section.is_list() && (is_searching || !is_folded);
            let mut steps = if is_open { member_steps(list) } else { Vec::new() };
            if is_searching {
                let passes = |step: &Step| {
                    self.search.passes(cx.navigation.tab().filters, list.step(step))
                        && (!self.search.only_problems || has_problem(step))
                };
                let mut names = self.names[index].iter();
                steps.retain(|step| {
                    names.next().is_some_and(|names| has_words(names)) && (!self.search.has_filters() || passes(step))
                });
            }
            let is_found = section.detail.as_ref().is_some_and(|detail| self.search.finds(&[&section.title, detail]));
            if !is_searching || is_found || !steps.is_empty() {
                lines.push(Line::new(index, None));
            }
            match cx.navigation.tab().filters.filter(|_| self.grouped_at.is_some()) {
                Some(filters) => lines.extend(grouped(cx, filters, index, list, steps)),
                None => lines.extend(steps.into_iter().map(|step| Line::new(index, Some(step)))),
            }
        }

        self.lines = lines;
        self.made_for = key;
    }

    fn index(&mut self, cx: &Cx<'_>) {
        if self.indexed.replace(cx.revision) != Some(cx.revision) {
            let of_list =
                |list: Node<'_>| member_steps(list).iter().map(|step| names_of(list.step(step), step)).collect();
            self.names = cx
                .navigation
                .tab()
                .sections
                .iter()
                .map(|section| of_list(cx.document.node(&section.address)))
                .collect();
        }
    }

    fn selected_line(&self, cx: &Cx<'_>) -> Option<usize> {
        let selection = cx.navigation.selection();
        let line_of = |member: Option<&Step>| {
            self.lines.iter().position(|line| {
                line.section == selection.section && line.member.as_ref() == member && line.heading.is_none()
            })
        };
        // A table's rows are listed only by a search.
        let is_table = cx.navigation.section().is_some_and(|section| section.table.is_some());
        line_of(selection.member.as_ref()).or_else(|| line_of(None).filter(|_| is_table))
    }

    fn step(&mut self, cx: &mut Cx<'_>, by: isize) {
        let to = self
            .selected_line(cx)
            .map_or(self.lines.iter().position(|line| line.member.is_some()), |at| at.checked_add_signed(by));
        let is_heading = |to: usize| self.lines.get(to).is_some_and(|line| line.heading.is_some());
        let to = to.and_then(|to| if is_heading(to) { to.checked_add_signed(by.signum()) } else { Some(to) });
        if let Some(line) = to.and_then(|to| self.lines.get(to)) {
            cx.navigation.select(line.section, line.member.clone(), cx.document);
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let tabs = cx.navigation.tabs.clone();
        let tab = &tabs[cx.navigation.current];
        let sections = &tab.sections;
        if let Some(header) = tab.list_header.filter(|_| !sections.is_empty()) {
            header(ui, cx);
        }
        if sections.iter().any(|section| section.is_list() || section.detail.is_some()) {
            self.search_bar(ui, cx, tab.filters);
        }
        // Typing moves nothing to another group, so the groups wait for it to end.
        if self.grouped_at.is_some_and(|at| at != cx.revision) && !ui.text_edit_focused() {
            let before = self.selected_line(cx);
            self.grouped_at = Some(cx.revision);
            self.refresh(cx);
            cx.navigation.show_row |= self.selected_line(cx) != before;
        }
        self.refresh(cx);
        if std::mem::replace(&mut self.shown, cx.navigation.selection().handle) != self.shown
            && self.selected_line(cx).is_none()
        {
            // A link led to something that the search or a fold hides.
            self.search = Search::default();
            self.folded.retain(|title| cx.navigation.section().is_none_or(|section| section.title != *title));
            self.refresh(cx);
        }
        let elsewhere = signposts::matching(cx, &self.search.words);
        if self.lines.is_empty() && elsewhere.is_empty() && !self.search.is_empty() {
            ui.indent("nothing", |ui| hint(ui, "Nothing matches"));
            if quiet_button(ui, Icon::X, "Clear the search").clicked() {
                self.search = Search::default();
            }
        }
        let button = (tab.list_button)(cx);
        let height = ui.available_height() - (elsewhere.len() + usize::from(button.is_some())) as f32 * (ROW + 4.0);
        let target = std::mem::take(&mut cx.navigation.show_row).then(|| self.selected_line(cx)).flatten();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let scroll = ScrollArea::vertical().auto_shrink([false, !elsewhere.is_empty()]);
            let scroll = scroll.min_scrolled_height(0.0).max_height(height).animated(false);
            scroll.show_rows(ui, ROW, self.lines.len(), |ui, rows| {
                if let Some(target) = target {
                    let top = ui.cursor().min + vec2(0.0, (target as f32 - rows.start as f32) * ROW);
                    ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW)).expand(ROW), None);
                }
                for at in rows {
                    let line = self.lines[at].clone();
                    self.line(ui, cx, &sections[line.section], &line, at);
                }
            });
        });
        if signposts::show(ui, cx, &elsewhere) {
            self.search = Search::default();
        }
        if let Some(button) = button
            && quiet_button(ui, button.icon, &button.label).clicked()
        {
            (button.on_click)(cx);
        }
    }

    fn search_bar(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, filters: Option<&Filters>) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let width = ui.available_width() - if filters.is_some() { 2.0 * ROW } else { 0.0 };
            let search =
                ui.allocate_ui(vec2(width, ROW), |ui| search_box(ui, &mut self.search.words, "Search this list")).inner;
            if self.focus.take_if(|focus| *focus == Focus::Search).is_some() {
                search.request_focus();
            }
            if search.has_focus() {
                self.index(cx);
            }
            let entered = left_by_enter(&search);
            if entered || search.has_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::ArrowDown))
            {
                if let Some(first) = self.lines.iter().find(|line| line.member.is_some()) {
                    cx.navigation.select(first.section, first.member.clone(), cx.document);
                } else if let Some(first) = signposts::matching(cx, &self.search.words).into_iter().next()
                    && entered
                {
                    first.destination.go(cx);
                    self.search = Search::default();
                }
                self.focus = Some(Focus::Selection);
            }
            if filters.is_some() && icon_button(ui, Icon::ListFilter, "Filters").clicked() {
                self.shows_filters ^= true;
            }
            if let Some(kind) = filters.and_then(|filters| filters.kinds.first()) {
                let (symbol, name) = match self.grouped_at {
                    Some(_) => (Icon::List, "Ungroup".to_owned()),
                    None => (Icon::ListTree, format!("Group by {}", kind.noun)),
                };
                if icon_button(ui, symbol, &name).clicked() {
                    self.grouped_at = self.grouped_at.is_none().then_some(cx.revision);
                    cx.navigation.show_row = true;
                }
            }
        });
        if let Some(filters) = filters
            && (self.shows_filters || self.search.has_filters())
        {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                self.search.filter_controls(ui, cx, filters);
            });
        }
        ui.add_space(2.0);
    }

    fn line(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, section: &Section, line: &Line, position: usize) {
        if let Some((title, count)) = &line.heading {
            return heading_row(ui, title, *count);
        }
        let selection = cx.navigation.selection();
        let stands_for_rows = section.table.is_some() && self.search.is_empty();
        let is_selected = selection.section == line.section && (selection.member == line.member || stands_for_rows);
        // The selected row always has the same id, so the focus stays with the selection as it moves.
        let id = ui.scope_id().with((!is_selected).then_some((line.section, &line.member)));
        let response = match &line.member {
            Some(step) => {
                let response =
                    member_row(ui, cx, section, step, self.shared_start(cx, section, position), is_selected, id);
                if let (Step::Index(at), None) = (step, self.grouped_at)
                    && let Some((from, to)) = reorder(ui, &response, ui.scope_id().with(line.section), *at)
                {
                    cx.edit("Reorder", [Change::Move { list: section.address.clone(), from, to }]);
                }
                // A right click selects the row and so changes its id. The menu has one of its own, to outlive that.
                if is_selected || response.secondary_clicked() {
                    Popup::context_menu(&response).id(ui.scope_id().with("menu")).show(|ui| members::menu(ui, cx));
                }
                response
            }
            None => self.section_row(ui, cx, section, line.section, is_selected, id),
        };
        if is_selected && response.clicked() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)) {
            cx.navigation.enter_form(cx.document);
        } else if response.clicked() || response.secondary_clicked() {
            cx.navigation.select(line.section, line.member.clone(), cx.document);
            self.focus = Some(Focus::Selection);
        }
        if is_selected && self.focus.take_if(|focus| *focus == Focus::Selection).is_some() {
            response.request_focus();
        }
        if is_selected && response.has_focus() {
            ui.memory_mut(|memory| {
                memory.set_focus_lock_filter(id, EventFilter { vertical_arrows: true, ..Default::default() })
            });
            let [up, down, delete, backspace] = [Key::ArrowUp, Key::ArrowDown, Key::Delete, Key::Backspace]
                .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
            if up != down {
                let by = if up { -1 } else { 1 };
                cx.then(move |cx| step(cx, by));
            }
            // On a Mac, Backspace is the key that is marked "delete".
            if (delete || (backspace && ui.os() == OperatingSystem::Mac)) && !stands_for_rows {
                cx.run(Command::Delete);
            }
        }
    }

    /// The most characters that a member's name shares with the start of one near it.
    fn shared_start(&self, cx: &Cx<'_>, section: &Section, position: usize) -> usize {
        const NEAR: usize = 8;
        let (list, own) = (cx.document.node(&section.address), &self.lines[position]);
        let label = |line: &Line| form::label_of(list.step(line.member.as_ref()?));
        let Some(name) = label(own) else { return 0 };
        let near = self.lines[position.saturating_sub(NEAR)..].iter().take(2 * NEAR + 1);
        let others = near.filter(|line| line.section == own.section).filter_map(label).filter(|other| *other != name);
        others.map(|other| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count()).max().unwrap_or(0)
    }

    fn section_row(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        section: &Section,
        index: usize,
        is_selected: bool,
        id: Id,
    ) -> Response {
        let tally = cx.navigation.section_tally(index);
        if !section.is_list() {
            let row = Row::new(&section.title).tally(tally).selected(is_selected);
            let mut row = match &section.detail {
                Some(detail) => row.detail(detail),
                None => row.icon(Icon::Settings2),
            };
            row.id = Some(id);
            return row.show(ui);
        }
        let count = cx.document.node(&section.address).len().to_string();
        if section.table.is_some() {
            let mut row = Row::new(&section.title).icon(Icon::Table2).detail(&count).tally(tally).selected(is_selected);
            row.id = Some(id);
            return row.show(ui);
        }
        let folded = self.folded.iter().position(|title| *title == section.title);
        let title = RichText::new(&section.title).font(theme::bold_font(SMALL + 0.5)).strong();
        let mut row = Row::new(title).detail(&count).tally(tally).selected(is_selected);
        (row.id, row.indent, row.reserve, row.role) = (Some(id), 14.0, 16.0, egui::Role::TreeItem);
        let response = row.show(ui);
        let tools =
            |ui: &mut Ui, layout| ui.new_child(UiBuilder::new().id_salt(index).max_rect(response.rect).layout(layout));
        let (chevron, verb) =
            if folded.is_some() { (Icon::ChevronRight, "Unfold") } else { (Icon::ChevronDown, "Fold") };
        if icon_button(
            &mut tools(ui, Layout::left_to_right(Align::Center)),
            chevron,
            &format!("{verb} {}", section.title),
        )
        .clicked()
        {
            match folded {
                Some(at) => {
                    self.folded.remove(at);
                }
                None => self.folded.push(section.title.clone()),
            }
        }
        let add = icon_button(
            &mut tools(ui, Layout::right_to_left(Align::Center)),
            Icon::Plus,
            &members::add_label(cx, section),
        );
        members::add_from(&add, cx, index);
        response
    }
}

fn member_row(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    section: &Section,
    step: &Step,
    shared_start: usize,
    is_selected: bool,
    id: Id,
) -> Response {
    let address = section.address.child(step.clone());
    let member = cx.document.node(&address);
    let label = member_label(cx, member, step);
    // An id that merely spells the label says nothing more.
    let own_id = member_id(member, step).filter(|id| {
        *id != label && ['_', '-'].into_iter().all(|joint| *id != words::id_from_label(&label, joint, "", |_| false))
    });
    let look = cx.navigation.tab().row_look.map(|look| look(cx, &address));
    let mut row = Row::new(&label)
        .detail(look.as_ref().map_or(own_id.as_deref().unwrap_or(""), |look| &look.detail))
        .tally(Tally::of(cx.report.under(&address)))
        .selected(is_selected);
    (row.id, row.indent, row.sense) = (Some(id), 14.0, Sense::click_and_drag());
    row.shared_start = shared_start;
    let Some(look) = &look else { return row.show(ui) };
    row.dot = look.rank.map(|rank| tokens(ui).rank(rank));
    row.keeps_detail = true;
    row.is_dim = look.is_dim;
    let response = row.show(ui);
    let description = words::joined([&look.explanation, &look.detail], ", ");
    ui.accesskit_node_builder(id, |node| node.set_description(description));
    if look.explanation.is_empty() { response } else { response.on_hover_text(&look.explanation) }
}

fn heading_row(ui: &mut Ui, title: &str, count: usize) {
    let count = count.to_string();
    let title = theme::small_title(title);
    let mut row = Row::new(title).detail(&count);
    (row.role, row.sense) = (egui::Role::Heading, Sense::hover());
    row.show(ui);
}

/// The members under a heading for each thing of the filters' first kind, in declared order, and then the others.
fn grouped(cx: &Cx<'_>, filters: &Filters, section: usize, list: Node<'_>, steps: Vec<Step>) -> Vec<Line> {
    let Some(kind) = filters.kinds.first() else { return Vec::new() };
    let declared = cx.report.names.all(kind);
    let mut groups = vec![Vec::new(); declared.len() + 1];
    for step in steps {
        let group = (filters.group_of)(list.step(&step)).and_then(|id| cx.report.names.position(kind, id));
        groups[group.unwrap_or(declared.len())].push(Line::new(section, Some(step)));
    }
    let titles = declared.iter().map(|thing| thing.label.clone()).chain([format!("No known {}", kind.noun)]);
    let mut lines = Vec::new();
    for (title, mut members) in titles.zip(groups).filter(|(_, members)| !members.is_empty()) {
        lines.push(Line { heading: Some((title, members.len())), ..Line::new(section, None) });
        lines.append(&mut members);
    }
    lines
}
