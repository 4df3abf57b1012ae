//! Text with the names in it found, so that they can be drawn to stand out.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Plain,
    Name,
    /// The name of what a whole line is about.
    Heading,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MarkedText {
    pub text: String,
    /// In order, and not overlapping.
    spans: Vec<(Range<usize>, Mark)>,
}

impl MarkedText {
    /// Marks each name wherever it is not part of a longer word or of a longer name.
    pub fn new<'n>(text: String, names: impl IntoIterator<Item = (&'n str, Mark)>) -> Self {
        // Scripts without letter case, such as Chinese, put no spaces between words.
        let is_letter = |c: Option<char>| c.is_some_and(|c| c.is_lowercase() || c.is_uppercase());
        let mut spans = Vec::new();
        for (name, mark) in names.into_iter().filter(|(name, _)| !name.is_empty() && text.contains(name)) {
            let found = text.match_indices(name).map(|(start, _)| start..start + name.len());
            let stands_alone = |span: &Range<usize>| {
                !is_letter(text[..span.start].chars().next_back()) && !is_letter(text[span.end..].chars().next())
            };
            spans.extend(found.filter(stands_alone).map(|span| (span, mark)));
        }
        spans.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        spans.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        Self { text, spans }
    }

    /// Each line as pieces that together are exactly that line.
    pub fn lines(&self) -> Vec<Vec<(&str, Mark)>> {
        let (mut pieces, mut end) = (Vec::new(), 0);
        for (span, mark) in &self.spans {
            pieces.extend([(&self.text[end..span.start], Mark::Plain), (&self.text[span.clone()], *mark)]);
            end = span.end;
        }
        pieces.push((&self.text[end..], Mark::Plain));
        let (mut lines, mut line) = (Vec::new(), Vec::new());
        for (piece, mark) in pieces {
            for (index, part) in piece.split('\n').enumerate() {
                if index > 0 {
                    lines.push(std::mem::take(&mut line));
                }
                line.extend((!part.is_empty()).then_some((part, mark)));
            }
        }
        lines.push(line);
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::{Mark::*, *};

    #[test]
    fn the_longest_whole_name_is_marked() {
        let names = [("inn", Heading), ("Rope", Name), ("Rope ladder", Name), ("刀", Name), ("", Name)];
        let marked = MarkedText::new("- inn: Rope ladder, dinner\n买刀".to_owned(), names);
        let first = vec![("- ", Plain), ("inn", Heading), (": ", Plain), ("Rope ladder", Name), (", dinner", Plain)];
        assert_eq!(marked.lines(), [first, vec![("买", Plain), ("刀", Name)]]);
    }
}
