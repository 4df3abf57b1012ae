//! A text cut into rows that fit the view. An edit cuts only the rows near it again.

use std::ops::Range;

use super::colour::{self, Within};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub start: usize,
    /// The line that it is part of, from 1.
    pub line: usize,
    pub within: Within,
}

#[derive(Debug, PartialEq)]
pub struct Buffer {
    source: String,
    rows: Vec<Row>,
    columns: usize,
    pub is_yaml: bool,
}

impl Buffer {
    pub fn new(source: String, columns: usize, is_yaml: bool) -> Self {
        let mut buffer = Self { source, rows: Vec::new(), columns, is_yaml };
        buffer.cut(0, None);
        buffer
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Returns whether the width changed.
    pub fn fit(&mut self, columns: usize) -> bool {
        let is_new = std::mem::replace(&mut self.columns, columns) != columns;
        if is_new {
            self.cut(0, None);
        }
        is_new
    }

    pub fn replace(&mut self, range: Range<usize>, with: &str) {
        // Where a row ends depends on what fits after it, which may be two rows on.
        let first = self.row_of(range.start).saturating_sub(2);
        self.source.replace_range(range.clone(), with);
        self.cut(first, Some((range.end, range.start + with.len())));
    }

    /// Cuts from row `first` until the old rows hold again. `edit_end` is where an edit ended, before and after it.
    fn cut(&mut self, first: usize, edit_end: Option<(usize, usize)>) {
        let after_mark = self.source.len() - self.source.trim_start_matches('\u{feff}').len();
        let top = Row { start: after_mark, line: 1, within: Within::Nothing };
        let (mut row, mut new) = (if first == 0 { top } else { self.rows[first] }, Vec::new());
        let rejoined = loop {
            // A row is lexed with a look at what precedes it, so the first that can be the same lies a little further on.
            if let Some((old_end, new_end)) = edit_end.filter(|(_, end)| row.start > *end && !new.is_empty()) {
                let old = self.rows.binary_search_by_key(&(row.start - new_end + old_end), |row| row.start);
                if let Some(old) = old.ok().filter(|old| self.rows[*old].within == row.within) {
                    break old;
                }
            }
            new.push(row);
            let end = self.end_from(row.start);
            let ends_line = self.source[row.start..end].ends_with('\n');
            if end == self.source.len() && !ends_line {
                break self.rows.len();
            }
            let within = colour::parts(&self.source, row.start..end, row.within, self.is_yaml, |_, _| {});
            row = Row { start: end, line: row.line + usize::from(ends_line), within };
        };
        if let Some(old) = self.rows.get(rejoined).copied() {
            for later in &mut self.rows[rejoined..] {
                (later.start, later.line) = (later.start - old.start + row.start, later.line - old.line + row.line);
            }
        }
        self.rows.splice(first..rejoined, new);
    }

    /// A row ends with its line, or else after the last comma or space that fits.
    fn end_from(&self, start: usize) -> usize {
        let (rest, mut width, mut last_break) = (&self.source[start..], 0, None);
        if let Some(end) = memchr::memchr(b'\n', &rest.as_bytes()[..rest.len().min(self.columns)])
            && !rest[..end].contains('\t')
        {
            return start + end + 1;
        }
        for (at, c) in rest.char_indices() {
            width += match c {
                '\n' => return start + at + 1,
                '\r' if rest[at..].starts_with("\r\n") => 0,
                '\t' => 4,
                '\u{1100}'.. => 2,
                _ => 1,
            };
            if width > self.columns && at > 0 {
                return start + last_break.unwrap_or(at);
            } else if matches!(c, ',' | ' ') && width > self.columns / 2 && !rest[at + 1..].starts_with(['\r', '\n']) {
                last_break = Some(at + 1);
            }
        }
        self.source.len()
    }

    pub fn row_of(&self, offset: usize) -> usize {
        self.rows.partition_point(|row| row.start <= offset).saturating_sub(1)
    }

    /// The bytes of a row, without its line end.
    pub fn range(&self, row: usize) -> Range<usize> {
        let (start, end) = (self.rows[row].start, self.rows.get(row + 1).map_or(self.source.len(), |next| next.start));
        let text = &self.source[start..end];
        start..start + text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(text).len()
    }

    /// The last place in a row that is not also the start of the next.
    pub fn last_in(&self, row: usize) -> usize {
        self.rows.get(row + 1).map_or(self.source.len(), |next| self.before(next.start))
    }

    /// The nearest place where the cursor can be.
    pub fn snap(&self, offset: usize) -> usize {
        let offset = self.source.floor_char_boundary(offset).max(self.rows[0].start);
        offset - usize::from(self.source[..offset].ends_with('\r') && self.source[offset..].starts_with('\n'))
    }

    pub fn before(&self, offset: usize) -> usize {
        self.snap(offset.saturating_sub(1))
    }

    pub fn after(&self, offset: usize) -> usize {
        let rest = &self.source[offset..];
        offset + if rest.starts_with("\r\n") { 2 } else { rest.chars().next().map_or(0, char::len_utf8) }
    }

    pub fn word_before(&self, offset: usize) -> usize {
        self.snap(self.source[..offset].trim_end_matches(|c| !is_word(c)).trim_end_matches(is_word).len())
    }

    pub fn word_after(&self, offset: usize) -> usize {
        self.source.len() - self.source[offset..].trim_start_matches(|c| !is_word(c)).trim_start_matches(is_word).len()
    }

    pub fn word_at(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.source.split_at(offset);
        before.trim_end_matches(is_word).len()..self.source.len() - after.trim_start_matches(is_word).len()
    }

    /// The white space that begins the line at `offset`, up to that offset.
    pub fn indent(&self, offset: usize) -> &str {
        let line = &self.source[self.source[..offset].rfind('\n').map_or(0, |end| end + 1)..offset];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The range of `old` and of `new` outside which the two are the same. `None` when they are equal.
pub fn difference(old: &str, new: &str) -> Option<(Range<usize>, Range<usize>)> {
    const BLOCK: usize = 1024;
    let (a, b) = (old.as_bytes(), new.as_bytes());
    let blocks = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK)).take_while(|(a, b)| a == b).count() * BLOCK;
    let head =
        old.floor_char_boundary(blocks + a[blocks..].iter().zip(&b[blocks..]).take_while(|(a, b)| a == b).count());
    let (a, b) = (&a[head..], &b[head..]);
    let blocks = a.rchunks_exact(BLOCK).zip(b.rchunks_exact(BLOCK)).take_while(|(a, b)| a == b).count() * BLOCK;
    let tail = blocks + a.iter().rev().zip(b.iter().rev()).skip(blocks).take_while(|(a, b)| a == b).count();
    let tail = old.len() - old.ceil_char_boundary(old.len() - tail);
    (a.len().max(b.len()) > tail).then(|| (head..old.len() - tail, head..new.len() - tail))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{testing::seeded, ui::editor::source::colour::Part};

    const TEXT: &str = "([a-c,: \"\\\\/*#\t\n\u{feff}剑到]|\r\n|aaaaaa){0,60}";

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn an_edit_leaves_the_rows_of_a_fresh_cut(old in TEXT, with in TEXT, at in 0..200_usize, len in 0..9_usize, is_yaml: bool) {
            let mut new = old.clone();
            new.replace_range(old.floor_char_boundary(at)..old.floor_char_boundary(at + len), &with[..with.floor_char_boundary(len * at % 12)]);
            let mut buffer = Buffer::new(old.clone(), 10, is_yaml);
            if let Some((gone, come)) = difference(&old, &new) {
                buffer.replace(gone, &new[come]);
            }
            prop_assert_eq!(buffer, Buffer::new(new, 10, is_yaml));
        }
    }

    #[test]
    fn parts_are_told_apart_across_rows() {
        let parts = |source: &str, is_yaml| {
            let (buffer, mut parts) = (Buffer::new(source.to_owned(), 12, is_yaml), Vec::new());
            for (index, row) in buffer.rows().iter().enumerate() {
                colour::parts(source, buffer.range(index), row.within, is_yaml, |_, part| parts.push(part));
            }
            parts.retain(|part| !matches!(part, Part::Plain | Part::Mark));
            parts.dedup();
            parts
        };
        let expected = [Part::Key, Part::Text, Part::Literal, Part::Comment];
        assert_eq!(parts(r#"{"a":["one \" // two three",1]} // x"#, false), expected);
        assert_eq!(parts("a: ['b # c', it's, -1] # x", true), expected);
    }
}
