//! The cursor, and what each key does to it and to the text.

use std::ops::Range;

use egui::{Context, Event, ImeEvent, Key, Modifiers};

use super::buffer::{Buffer, difference};
use crate::document::{Dialect, Text};

/// One text as the tab shows it. Keys change the buffer at once, and the document when their splices are applied.
pub struct Editing {
    pub buffer: Buffer,
    anchor: usize,
    pub cursor: usize,
    /// The column that moving up and down aims for.
    goal: Option<usize>,
    /// What an input method is composing, which is not yet in the text.
    pub composing: String,
    /// Counts the runs of typing. Each is one undo step.
    pub run: u64,
    pub splices: Vec<(Range<usize>, String)>,
    /// The cursor has moved, and should be scrolled into view.
    pub has_moved: bool,
    pub is_read_only: bool,
    newline: &'static str,
}

impl Editing {
    pub fn new(text: &Text, is_read_only: bool) -> Self {
        let buffer = Buffer::new(text.source(), 100, text.syntax().dialect == Dialect::Yaml);
        let cursor = buffer.snap(0);
        Self {
            buffer,
            anchor: cursor,
            cursor,
            goal: None,
            composing: String::new(),
            run: 0,
            splices: Vec::new(),
            has_moved: false,
            is_read_only,
            newline: text.newline(),
        }
    }

    /// Catches up with the document, and keeps the cursor with the text that it was in.
    pub fn follow(&mut self, text: &Text) {
        let source = text.source();
        self.newline = text.newline();
        let Some((gone, come)) = difference(self.buffer.source(), &source) else { return };
        self.buffer.replace(gone.clone(), &source[come.clone()]);
        let moved =
            |at: usize| self.buffer.snap(if at >= gone.end { at - gone.end + come.end } else { at.min(come.end) });
        (self.anchor, self.cursor) = (moved(self.anchor), moved(self.cursor));
        self.run += 1;
    }

    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.cursor)..self.anchor.max(self.cursor)
    }

    pub fn select(&mut self, range: Range<usize>) {
        self.move_to(range.start, false);
        self.move_to(range.end, true);
    }

    pub fn move_to(&mut self, offset: usize, extends: bool) {
        self.cursor = self.buffer.snap(offset);
        if !extends {
            self.anchor = self.cursor;
        }
        (self.goal, self.has_moved) = (None, true);
        self.run += 1;
    }

    fn replace(&mut self, range: Range<usize>, with: &str) {
        if self.is_read_only || (range.is_empty() && with.is_empty()) {
            return;
        }
        let with = with.replace("\r\n", "\n").replace('\n', self.newline);
        self.buffer.replace(range.clone(), &with);
        self.cursor = self.buffer.snap(range.start + with.len());
        (self.anchor, self.goal, self.has_moved) = (self.cursor, None, true);
        self.splices.push((range, with));
    }

    /// Removes the selection, or with none the text from the cursor to `to`.
    fn delete(&mut self, to: usize) {
        let selection = Some(self.selection()).filter(|selection| !selection.is_empty());
        self.replace(selection.unwrap_or(self.cursor.min(to)..self.cursor.max(to)), "");
    }

    /// `page` is the number of rows in view.
    pub fn handle(&mut self, event: &Event, page: usize, ctx: &Context) {
        match event {
            Event::Text(text) | Event::Paste(text) => self.replace(self.selection(), text),
            Event::Copy | Event::Cut if !self.selection().is_empty() => {
                ctx.copy_text(self.buffer.source()[self.selection()].to_owned());
                if *event == Event::Cut {
                    self.delete(self.cursor);
                }
            }
            Event::Ime(ImeEvent::Preedit { text, .. }) => self.composing.clone_from(text),
            Event::Ime(ImeEvent::Commit(text)) => {
                self.composing.clear();
                if !text.trim_matches(['\r', '\n']).is_empty() {
                    self.replace(self.selection(), text);
                }
            }
            Event::Key { key, pressed: true, modifiers, .. } if self.composing.is_empty() => {
                self.press(*key, *modifiers, page)
            }
            _ => {}
        }
    }

    fn press(&mut self, key: Key, modifiers: Modifiers, page: usize) {
        let (buffer, cursor, selection) = (&self.buffer, self.cursor, self.selection());
        let (by_word, extends, row) = (modifiers.ctrl || modifiers.alt, modifiers.shift, buffer.row_of(cursor));
        let back = || if by_word { buffer.word_before(cursor) } else { buffer.before(cursor) };
        let on = || if by_word { buffer.word_after(cursor) } else { buffer.after(cursor) };
        let collapses = !extends && !selection.is_empty();
        match key {
            Key::A if modifiers.command && !modifiers.alt => self.select(0..usize::MAX),
            Key::ArrowLeft => self.move_to(if collapses { selection.start } else { back() }, extends),
            Key::ArrowRight => self.move_to(if collapses { selection.end } else { on() }, extends),
            Key::ArrowUp => self.move_by_rows(-1, extends),
            Key::ArrowDown => self.move_by_rows(1, extends),
            Key::PageUp => self.move_by_rows(-page.cast_signed(), extends),
            Key::PageDown => self.move_by_rows(page.cast_signed(), extends),
            Key::Home if modifiers.command => self.move_to(0, extends),
            Key::End if modifiers.command => self.move_to(usize::MAX, extends),
            Key::Home => {
                let range = buffer.range(row);
                let text_start = range.end - buffer.source()[range.clone()].trim_start().len();
                self.move_to(if cursor == text_start { range.start } else { text_start }, extends);
            }
            Key::End => self.move_to(buffer.last_in(row), extends),
            Key::Backspace => self.delete(back()),
            Key::Delete => self.delete(on()),
            Key::Enter => {
                let opens = buffer.source()[..selection.start].ends_with(['{', '[']);
                let line =
                    format!("\n{}{}", buffer.indent(selection.start), if opens { self.indent_unit() } else { "" });
                self.run += 1;
                self.replace(selection, &line);
            }
            Key::Tab if !modifiers.command => self.indent(extends),
            _ => {}
        }
    }

    fn indent_unit(&self) -> &'static str {
        let second_row = self.buffer.rows().get(1).map_or("", |row| &self.buffer.source()[row.start..]);
        ["\t", "    "].into_iter().find(|unit| second_row.starts_with(unit)).unwrap_or("  ")
    }

    /// Types one indent, or shifts the lines of the selection.
    fn indent(&mut self, outwards: bool) {
        let (selection, unit, source) = (self.selection(), self.indent_unit(), self.buffer.source());
        if selection.is_empty() && !outwards {
            return self.replace(selection, unit);
        }
        let start = self.buffer.snap(source[..selection.start].rfind('\n').map_or(0, |end| end + 1));
        let shift = |line: &str| {
            if outwards { line.strip_prefix(unit).unwrap_or(line).to_owned() } else { format!("{unit}{line}") }
        };
        let shifted: String = source[start..selection.end].split_inclusive('\n').map(shift).collect();
        self.replace(start..selection.end, &shifted);
        if !selection.is_empty() {
            self.anchor = start;
        }
    }

    fn move_by_rows(&mut self, by: isize, extends: bool) {
        let (buffer, row) = (&self.buffer, self.buffer.row_of(self.cursor));
        let goal = self.goal.unwrap_or_else(|| buffer.source()[buffer.rows()[row].start..self.cursor].chars().count());
        let row = row.saturating_add_signed(by).min(buffer.rows().len() - 1);
        let (start, last) = (buffer.rows()[row].start, buffer.last_in(row));
        let offset = buffer.source()[start..last].char_indices().nth(goal).map_or(last, |(at, _)| start + at);
        self.move_to(offset, extends);
        self.goal = Some(goal);
    }
}
