//! The Source tab: the document's own text, coloured, marked and editable. Only the rows in view are laid out.

mod buffer;
mod colour;
mod editing;
mod marks;
mod view;

use std::{ops::Range, sync::Arc};

use egui::{Align, Id, Key, Layout, Modifiers, Panel, RichText, Ui, vec2};

use self::{editing::Editing, marks::Marks, view::View};
use crate::{
    document::{Change, Document, Text},
    text::words::byte_size,
    ui::{
        editor::{cx::Cx, problems},
        kit::{
            theme::{self, PADDING, ROW, tokens},
            widgets::{Choice, Icon, icon_button, pick_one, quiet_button, search_box},
        },
    },
};

#[derive(Default)]
struct Source {
    /// The texts that have been shown. The last is in view.
    open: Vec<Open>,
    wanted: String,
    /// The last search found nothing.
    has_missed: bool,
}

struct Open {
    file: Arc<str>,
    editing: Editing,
    view: View,
    marks: Marks,
    /// The key of the report, and so of the document, that was last caught up with.
    seen: Option<u64>,
}

impl Open {
    fn id(&self) -> Id {
        Id::unique(("source", &self.file))
    }

    fn jump(&mut self, range: Range<usize>) {
        self.editing.select(range);
        self.view.has_jumped = true;
    }
}

impl Source {
    fn bring_up(&mut self, cx: &mut Cx<'_>, text: &Text) -> &mut Open {
        let known = self.open.iter().position(|open| open.file == *text.name()).map(|index| self.open.remove(index));
        let open = self.open.push_mut(known.unwrap_or_else(|| {
            let editing = Editing::new(text, cx.format.is_read_only(cx.document, text.name()));
            Open { file: text.name().clone(), editing, view: View::default(), marks: Marks::default(), seen: None }
        }));
        let now = Some(cx.report_key());
        if std::mem::replace(&mut open.seen, now) != now {
            open.editing.follow(text);
            open.marks = Marks::new(text, cx.report);
        }
        open
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    cx.with_state(|cx, source: &mut Source| {
        let (document, reveal) = (cx.document, cx.navigation.reveal.take());
        let file = reveal.as_ref().map(|address| &address.file).or(source.open.last().map(|open| &open.file));
        let mut text = file.and_then(|file| document.text(file)).unwrap_or(document.main());
        let open = source.bring_up(cx, text);
        if let Some(address) = reveal {
            let start =
                cx.navigation.reveal_bytes.take().unwrap_or_else(|| marks::head_of(document.node(&address))).start;
            open.jump(start..start);
            ui.memory_mut(|memory| memory.request_focus(open.id()));
        }
        let bar = Panel::top("source bar").resizable(false).frame(theme::panel(tokens(ui).panel, 6, 6));
        bar.show(ui, |ui| ui.horizontal(|ui| toolbar(ui, cx, source, &mut text)));

        let wanted = source.wanted.clone();
        let open = source.bring_up(cx, text);
        let (buffer, row) = (&open.editing.buffer, open.editing.buffer.row_of(open.editing.cursor));
        let here = open.marks.starting_in(buffer.rows()[row].start..=buffer.last_in(row));
        let here: Vec<_> = here.iter().take(3).map(|(_, problem)| problem.clone()).collect();
        if !here.is_empty() {
            let strip =
                Panel::bottom("source problems").resizable(false).frame(theme::panel(tokens(ui).panel, PADDING, 6));
            strip.show(ui, |ui| problems::inline(ui, cx, &here));
        }
        let id = open.id();
        open.view.show(ui, id, &mut open.editing, &open.marks, &wanted);
        if !open.editing.splices.is_empty() {
            let splice = |(range, text)| Change::Splice { file: open.file.clone(), range, text };
            cx.edit_in(
                id.with(open.editing.run),
                "Edit source",
                open.editing.splices.drain(..).map(splice).collect::<Vec<_>>(),
            );
            // Should the document refuse the edit, the text goes back to what that holds.
            open.seen = None;
        }
    });
}

fn toolbar<'a>(ui: &mut Ui, cx: &mut Cx<'a>, source: &mut Source, text: &mut &'a Text) {
    if cx.document.texts().len() > 1 {
        let choices = || {
            cx.document
                .texts()
                .map(|text| Choice::new(text.name().clone(), &**text.name(), byte_size(text.len())))
                .collect()
        };
        if let Some(chosen) = pick_one(ui, "File shown", text.name(), choices).and_then(|name| cx.document.text(&name))
        {
            *text = chosen;
        }
    }
    let (mut wanted, mut has_missed) = (std::mem::take(&mut source.wanted), source.has_missed);
    let open = source.bring_up(cx, text);
    let search = ui.allocate_ui(vec2(220.0, ROW), |ui| search_box(ui, &mut wanted, "Find text, or :line")).inner;
    if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
        search.request_focus();
    }
    let [enter, escape, f3] = [Key::Enter, Key::Escape, Key::F3].map(|key| ui.input(|input| input.key_pressed(key)));
    let (again, shift) = (f3 || (search.lost_focus() && enter), ui.input(|input| input.modifiers.shift));
    let back = icon_button(ui, Icon::ChevronUp, "Find previous (Shift+F3)").clicked() || (again && shift);
    let on = icon_button(ui, Icon::ChevronDown, "Find next (F3)").clicked() || (again && !shift);
    if search.changed() || back || on {
        let from = open.editing.selection().start + usize::from(on);
        let found = find(&open.editing, &wanted, from, back);
        has_missed = found.is_none() && !wanted.is_empty();
        if let Some(found) = found {
            open.jump(found);
        }
    }
    if search.lost_focus() && (enter || escape) {
        ui.memory_mut(|memory| memory.request_focus(if enter { search.id } else { open.id() }));
    }
    if has_missed {
        ui.label(RichText::new("Not found").color(tokens(ui).warning));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let address = marks::value_at(text.root(), open.editing.cursor).address();
        let has_form = !text.is_broken() && cx.navigation.owner(&address).is_some();
        let button =
            ui.add_enabled_ui(has_form, |ui| quiet_button(ui, Icon::TextCursorInput, "Show in the form")).inner;
        if button.on_disabled_hover_text("No form shows the value at the cursor").clicked() {
            cx.go(address);
        }
        let line = open.editing.buffer.rows()[open.editing.buffer.row_of(open.editing.cursor)].line;
        let note = if open.editing.is_read_only { "Read-only · " } else { "" };
        ui.add(egui::Label::new(RichText::new(format!("{note}Line {line}")).small().weak()).truncate());
    });
    (source.wanted, source.has_missed) = (wanted, has_missed);
}

/// The next place where text is, going round at the end, or else the line that `:number` names.
fn find(editing: &Editing, wanted: &str, from: usize, backwards: bool) -> Option<Range<usize>> {
    let (source, rows) = (editing.buffer.source(), editing.buffer.rows());
    if let Some(line) = wanted.strip_prefix(':').and_then(|line| line.parse::<usize>().ok()) {
        return rows.get(rows.partition_point(|row| row.line < line)).map(|row| row.start..row.start);
    }
    let (before, after) = (
        matches(source, 0..from.min(source.len()), wanted),
        matches(source, from.min(source.len())..source.len(), wanted),
    );
    let mut round = after.chain(before);
    if backwards { round.next_back() } else { round.next() }
}

/// The places that start within `starts` where text is, in any case of its Latin letters.
fn matches(source: &str, starts: Range<usize>, wanted: &str) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let (first, starts) = wanted.bytes().next().map_or((0, 0..0), |first| (first, starts));
    let candidates = memchr::memchr2_iter(
        first.to_ascii_lowercase(),
        first.to_ascii_uppercase(),
        &source.as_bytes()[starts.clone()],
    );
    let ranges = candidates.map(move |at| starts.start + at..starts.start + at + wanted.len());
    ranges.filter(move |range| source.get(range.clone()).is_some_and(|found| found.eq_ignore_ascii_case(wanted)))
}

/// Puts the cursor where undoing or redoing has changed the text.
pub fn show_change(cx: &mut Cx<'_>, before: &Document) {
    let Some((old, new)) = before.differences(cx.document).find_map(|(old, new)| old.zip(new)) else { return };
    let Some((_, come)) = buffer::difference(&old.source(), &new.source()) else { return };
    cx.with_state(|cx, source: &mut Source| source.bring_up(cx, new).jump(come.end..come.end));
}
