//! Searching YAML, line by line, for the slips that people make. It works on text that the parser refuses.

use std::ops::Range;

use super::{
    continuation::{brackets_end, unquoted_end},
    line_end,
    marks::{Key, ends_quoted_value, faulty_quotes, key_at, missing_colon, missing_space},
    quoted_end,
    spaces::{
        ends_line, gap_after_mark, indent_width, is_space, odd_space, odd_space_after_text, odd_space_before_word,
        odd_spaces_in_brackets, space_end,
    },
};
use crate::document::{Fault, FaultKind, syntax::Splice};

#[derive(Default)]
pub struct Slips {
    pub certain: Vec<Fault>,
    /// Faulty colons in what may as well be text, like `- summon:zombie`: there is no true key beside them.
    pub doubtful: Vec<Fault>,
}

pub(super) fn find(source: &str, within: Range<usize>) -> Slips {
    let source = &source[..within.end];
    let mut finder = Finder { source, slips: Slips::default(), maps: Vec::new(), entry: None };
    let mut at = within.start;
    while at < source.len() {
        at = finder.line(at) + 1;
    }
    finder.close_maps_from(0);
    finder.slips
}

struct Finder<'a> {
    source: &'a str,
    slips: Slips,
    /// The maps that are open, the outermost first.
    maps: Vec<Map>,
    entry: Option<Entry>,
}

/// Lines at one indent that each look like a key.
struct Map {
    column: usize,
    /// Whether it is the root, or has a true key in it, so that its lines cannot be text.
    is_certain: bool,
    faulty_colons: Vec<Fault>,
}

/// The last list entry that began with a key.
struct Entry {
    dash_column: usize,
    key_column: usize,
    /// Keys level with its dash. They belong to the map around the list, unless another entry follows them.
    strays: Vec<Fault>,
}

impl Finder<'_> {
    /// Searches a line and the lines that continue its value. Returns where the last of them ends.
    fn line(&mut self, start: usize) -> usize {
        let source = self.source;
        let mut at = space_end(source, start);
        let mut column = source[start..at].chars().map(indent_width).sum();
        let mut odd_spaces = Vec::from_iter(odd_space(source, start..at, column));
        let mut dash_column = None;
        if source[at..].strip_prefix('-').is_some_and(|item| item.starts_with(|c: char| c.is_alphabetic() || c == '\''))
        {
            self.dash(column);
            self.slips.certain.push(missing_space(at, "the dash of a list entry"));
            (dash_column, column, at) = (Some(column), column + 2, at + 1);
        }
        while source[at..].strip_prefix('-').is_some_and(|after| after.starts_with(is_space) || ends_line(after)) {
            self.dash(column);
            let gap = gap_after_mark(source, at + 1);
            let width = source[gap.clone()].chars().count();
            odd_spaces.extend(odd_space(source, gap.clone(), width));
            (dash_column, column, at) = (Some(column), column + 1 + width, gap.end);
        }
        let Some(Key { value, faulty_colon }) = key_at(source, at) else {
            // Text on a line of its own may be indented with wide spaces on purpose.
            if dash_column.is_some() || !source[start..].starts_with(' ') || ends_line(&source[at..]) {
                self.slips.certain.append(&mut odd_spaces);
            }
            if dash_column.is_none() && self.is_among_keys(at, column) {
                return self.line_without_key(at);
            }
            return self.value(at, dash_column);
        };
        let is_pasted_line = !odd_spaces.is_empty();
        self.slips.certain.append(&mut odd_spaces);
        if faulty_colon.is_none() {
            column = self.place_in_entry(at..value, column, dash_column);
        }
        let map = self.map_at(column);
        let is_key = match faulty_colon {
            Some(fault) if !(is_pasted_line && fault.kind == FaultKind::OddSpace) => {
                map.faulty_colons.push(fault);
                map.is_certain
            }
            fault => {
                self.slips.certain.extend(fault);
                self.maps.iter_mut().rev().take_while(|map| !map.is_certain).for_each(|map| map.is_certain = true);
                true
            }
        };
        if is_key {
            self.slips.certain.extend(odd_space_before_word(source, value));
            self.value(value, Some(column))
        } else if ends_line(&source[value..]) {
            line_end(source, value)
        } else {
            unquoted_end(source, value, Some(column))
        }
    }

    /// Whether words stand where only a key can.
    fn is_among_keys(&self, at: usize, column: usize) -> bool {
        self.source[at..].starts_with(|c: char| c.is_alphanumeric() || matches!(c, '*' | '~'))
            && (column == 0 || self.maps.iter().any(|map| map.column == column && map.is_certain))
    }

    /// Reports a key that lacks its colon, or else a sentence. Sentences that follow each other are one slip.
    fn line_without_key(&mut self, at: usize) -> usize {
        let (source, end) = (self.source, line_end(self.source, at));
        let comment = Splice::new(at..at, "# ");
        if let Some(fault) = missing_colon(source, at..end) {
            self.slips.certain.push(fault);
        } else if let Some(above) = self.slips.certain.last_mut()
            && above.kind == FaultKind::Prose
            && source[above.range.end..at].trim().is_empty()
        {
            above.range.end = end;
            above.repairs[0].splices.push(comment);
        } else {
            let message = "This text is no key and no list entry. It may have come along from a chat reply";
            let fault = Fault::new(FaultKind::Prose, at..end, message);
            self.slips.certain.push(fault.with_repair("Make it a comment", false, [comment]));
        }
        end
    }

    fn map_at(&mut self, column: usize) -> &mut Map {
        self.close_maps_from(column + 1);
        match self.maps.pop_if(|map| map.column == column) {
            Some(map) => self.maps.push_mut(map),
            None => self.maps.push_mut(Map { column, is_certain: column == 0, faulty_colons: Vec::new() }),
        }
    }

    fn close_maps_from(&mut self, column: usize) {
        while let Some(map) = self.maps.pop_if(|map| map.column >= column) {
            if map.is_certain { &mut self.slips.certain } else { &mut self.slips.doubtful }.extend(map.faulty_colons);
        }
    }

    fn dash(&mut self, column: usize) {
        self.close_maps_from(column + 1);
        if let Some(entry) = self.entry.take_if(|entry| column <= entry.dash_column)
            && entry.dash_column == column
        {
            self.slips.certain.extend(entry.strays);
        }
    }

    /// Notes a key that has slipped out of the list entry above it. Returns the column that it counts as being at.
    fn place_in_entry(&mut self, key: Range<usize>, column: usize, dash_column: Option<usize>) -> usize {
        if let Some(dash_column) = dash_column {
            self.entry = Some(Entry { dash_column, key_column: column, strays: Vec::new() });
        }
        let Some(entry) = self.entry.as_mut().filter(|entry| column < entry.key_column) else { return column };
        let value = &self.source[key.end..];
        let may_open_list = ends_line(value) || value.starts_with(['&', '!']);
        let is_in_map = self.maps.iter().any(|map| map.column == column);
        if column < entry.dash_column || (is_in_map && may_open_list) {
            self.entry = None;
            return column;
        }
        let indent = Splice::new(key.start..key.start, " ".repeat(entry.key_column - column));
        let message = "This key is indented less than the list entry above it, so it belongs to no entry";
        let fault = Fault::new(FaultKind::Outdented, key, message).with_repair("Indent it", false, [indent]);
        if is_in_map {
            entry.strays.push(fault);
            column
        } else {
            self.slips.certain.push(fault);
            entry.key_column
        }
    }

    /// `owner` is the column of the key or the dash that the value follows.
    fn value(&mut self, at: usize, owner: Option<usize>) -> usize {
        let (source, rest) = (self.source, &self.source[at..]);
        let end = || if owner.is_some() { unquoted_end(source, at, owner) } else { line_end(source, at) };
        match rest.chars().next() {
            _ if ends_line(rest) => line_end(source, at),
            Some('[' | '{') => {
                let closed = brackets_end(source, at);
                self.slips.certain.extend(odd_spaces_in_brackets(source, at..closed));
                self.slips.certain.extend(odd_space(source, closed..space_end(source, closed), 1));
                line_end(source, closed)
            }
            Some(quote @ ('\'' | '"')) => {
                let closed = quoted_end(source, at);
                if !ends_quoted_value(&source[closed..]) {
                    self.slips.certain.push(faulty_quotes(source, at..end(), quote));
                    return end();
                }
                self.slips.certain.extend(odd_space(source, closed..space_end(source, closed), 1));
                line_end(source, closed)
            }
            _ => {
                self.slips.certain.extend(odd_space_after_text(source, at));
                end()
            }
        }
    }
}
