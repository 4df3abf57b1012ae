//! The line and the column of an offset.

use super::Text;

const BOM: &str = "\u{feff}";

/// Counts on from the last offset that it was asked about, so offsets in order cost one pass over the text.
pub struct LineCounter<'a> {
    text: &'a Text,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> LineCounter<'a> {
    /// A byte-order mark takes no column.
    pub fn new(text: &'a Text) -> Self {
        Self { text, offset: if text.slice(0..BOM.len()) == BOM { BOM.len() } else { 0 }, line: 1, column: 1 }
    }

    /// The line, and the column in characters, both from 1.
    pub fn position(&mut self, offset: usize) -> (usize, usize) {
        if offset < self.offset {
            *self = Self::new(self.text);
        }
        for piece in self.text.pieces_of(self.offset..offset) {
            self.offset += piece.len();
            self.line += memchr::memchr_iter(b'\n', piece.as_bytes()).count();
            self.column = match piece.rsplit_once('\n') {
                Some((_, last_line)) => 1 + last_line.chars().count(),
                None => self.column + piece.chars().count(),
            };
        }
        (self.line, self.column)
    }
}

#[test]
fn offsets_in_any_order_have_their_places() {
    let source = "\u{feff}{\"剑\": 1,\r\n \"b\":\n2}";
    let text = Text::new("a.json", source, super::Syntax::JSON);
    let mut counter = LineCounter::new(&text);
    let places = ["1", "\"b", "2", "{", "}", "\u{feff}"].map(|mark| counter.position(source.find(mark).unwrap()));
    assert_eq!(places, [(1, 7), (2, 2), (3, 1), (1, 1), (3, 2), (1, 1)]);
}
