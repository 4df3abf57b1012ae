//! Turns the parser's events into tokens.
//!
//! The parser's spans count characters and take in trailing comments, so they are not used: a cursor follows the
//! events through the source instead.

use std::{borrow::Cow, iter::Peekable, ops::Range, vec};

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Parser, ScalarStyle, ScanError};

use super::{causes, continuation, is_blank, line_end, property_end, quoted_end, scalar, skip_trivia};
use crate::document::{
    Fault, FaultKind,
    pasted::text_start,
    token::{Tag, Token, Tree, children, scalar_text},
};

const MAX_DEPTH: usize = 128;
/// How many bytes the copies made for aliases may come to.
const MAX_COPIED: usize = 1 << 24;

pub(in crate::document) fn scan(source: &str) -> (Tree, Vec<Fault>) {
    let start = text_start(source);
    let (events, error) = parse(source);
    // A file in which no key is followed by `: ` is well formed, as one long text, but the server needs a map.
    let is_one_text = matches!(events.get(1), Some(Event::Scalar(_, ScalarStyle::Plain, ..)));
    let (tree, anchors) = Default::default();
    let events = events.into_iter().peekable();
    let mut scanner = Scanner { source, at: start, events, tree, anchors, copied: 0, fault: None };
    scanner.document();
    let mut faults = if error.is_some() || is_one_text { causes::named_faults(source) } else { Vec::new() };
    faults.retain(|fault| error.is_some() || !matches!(fault.kind, FaultKind::Prose | FaultKind::MissingColon));
    if faults.is_empty() {
        faults.extend(scanner.fault.or_else(|| error.map(|error| causes::fault_of(source, &error))));
    }
    (scanner.tree, faults)
}

/// The events up to the first error. Lines that only the parser finds too shallow are indented for a second try.
pub(super) fn parse(source: &str) -> (Vec<Event<'static>>, Option<ScanError>) {
    let source = &source[text_start(source)..];
    let (events, error) = parse_strictly(source);
    if error.as_ref().is_some_and(|error| error.info().starts_with("invalid indentation"))
        && let (events, None) = parse_strictly(&continuation::indented(source))
    {
        return (events, None);
    }
    (events, error)
}

fn parse_strictly(source: &str) -> (Vec<Event<'static>>, Option<ScanError>) {
    let mut events = Vec::new();
    for parsed in Parser::new_from_str(source) {
        match parsed {
            Ok((event, _)) => events.extend(owned(event)),
            Err(error) => return (events, Some(error)),
        }
    }
    (events, None)
}

fn owned(event: Event<'_>) -> Option<Event<'static>> {
    let tag = |tag: Option<Cow<'_, saphyr_parser::Tag>>| tag.map(|tag| Cow::Owned(tag.into_owned()));
    Some(match event {
        Event::Scalar(text, style, anchor, own) => Event::Scalar(text.into_owned().into(), style, anchor, tag(own)),
        Event::SequenceStart(anchor, own) => Event::SequenceStart(anchor, tag(own)),
        Event::MappingStart(anchor, own) => Event::MappingStart(anchor, tag(own)),
        Event::DocumentStart(explicit) => Event::DocumentStart(explicit),
        Event::Alias(anchor) => Event::Alias(anchor),
        Event::SequenceEnd | Event::MappingEnd => Event::MappingEnd,
        _ => return None,
    })
}

struct Scanner<'a> {
    source: &'a str,
    /// The end of the last thing taken.
    at: usize,
    events: Peekable<vec::IntoIter<Event<'static>>>,
    tree: Tree,
    /// The token of each finished value that has an anchor.
    anchors: FxHashMap<usize, usize>,
    copied: usize,
    fault: Option<Fault>,
}

impl Scanner<'_> {
    fn document(&mut self) {
        match self.events.next() {
            Some(start) => {
                while self.source[self.next()..].starts_with('%') {
                    self.at = line_end(self.source, self.next());
                }
                if start == Event::DocumentStart(true) {
                    self.eat("---");
                }
                self.value(0);
            }
            None => self.tree.tokens.push(Token::new(Tag::Null, self.source.len()..self.source.len())),
        }
        if self.events.next().is_some() {
            self.stop(
                FaultKind::Unexpected,
                "A line of `...` or `---` ends the document, and the server reads only one",
            );
        }
    }

    fn next(&self) -> usize {
        skip_trivia(self.source, self.at)
    }

    fn eat(&mut self, mark: &str) -> bool {
        let next = self.next();
        let found = self.source[next..].starts_with(mark);
        if found {
            self.at = next + mark.len();
        }
        found
    }

    /// Takes a mark that counts only before white space.
    fn eat_spaced(&mut self, mark: &str) {
        let after = self.source[self.next()..].strip_prefix(mark);
        if after.is_some_and(|after| after.chars().next().is_none_or(is_blank)) {
            self.eat(mark);
        }
    }

    fn stop(&mut self, kind: FaultKind, message: &str) {
        let range = self.next()..line_end(self.source, self.next());
        self.fault.get_or_insert(Fault::new(kind, range, message));
        self.events = Vec::new().into_iter().peekable();
    }

    /// Takes an anchor and a tag, and returns where the first begins.
    fn properties(&mut self, anchor: usize, has_tag: bool) -> Option<usize> {
        let (start, count) = (self.next(), usize::from(anchor > 0) + usize::from(has_tag));
        (0..count).for_each(|_| self.at = property_end(self.source, self.next()));
        (count > 0).then_some(start)
    }

    /// Adds exactly one value to the tree.
    fn value(&mut self, depth: usize) {
        let index = self.tree.tokens.len();
        let anchor = match self.events.next() {
            Some(Event::Scalar(text, style, anchor, tag)) => {
                let range = self.scalar(&text, style, anchor, tag.is_some());
                // The parser ends a block with a line break even where the file has none. The server does not.
                let is_cut_off =
                    matches!(style, ScalarStyle::Literal | ScalarStyle::Folded) && range.end == self.source.len();
                let text = text.strip_suffix('\n').filter(|_| is_cut_off).unwrap_or(&text);
                let is_text = tag.map_or(style != ScalarStyle::Plain, |tag| {
                    !["int", "float", "bool", "null"].contains(&tag.suffix.as_str())
                });
                let (tag, number) = if is_text { (Tag::String, None) } else { scalar::resolve(text) };
                self.tree.push_decoded(tag, range, number.unwrap_or_else(|| text.to_owned()));
                anchor
            }
            Some(Event::SequenceStart(anchor, tag)) => {
                let start = self.properties(anchor, tag.is_some());
                self.container(Tag::List, start, depth);
                anchor
            }
            Some(Event::MappingStart(anchor, tag)) => {
                let start = self.properties(anchor, tag.is_some());
                self.container(Tag::Object, start, depth);
                anchor
            }
            Some(Event::Alias(anchor)) => return self.alias(anchor),
            _ => return self.tree.tokens.push(Token::new(Tag::Broken, self.at..self.at)),
        };
        if anchor > 0 {
            self.anchors.insert(anchor, index);
        }
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, anchor: usize, has_tag: bool) -> Range<usize> {
        let start = self.properties(anchor, has_tag);
        let body = if text.is_empty() && style == ScalarStyle::Plain { self.at } else { self.next() };
        // Unquoted text differs from its source only in white space.
        let after_text = |from: usize| {
            let solid = self.source[from..].char_indices().filter(|(_, c)| !is_blank(*c));
            let last = solid.take(text.chars().filter(|c| !is_blank(*c)).count()).last();
            last.map(|(offset, c)| from + offset + c.len_utf8())
        };
        self.at = match style {
            ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => quoted_end(self.source, body),
            ScalarStyle::Plain => after_text(body).unwrap_or(body),
            ScalarStyle::Literal | ScalarStyle::Folded => match after_text(line_end(self.source, body)) {
                Some(end) => line_end(self.source, end),
                None => property_end(self.source, body),
            },
        };
        start.unwrap_or(body)..self.at
    }

    fn container(&mut self, tag: Tag, start: Option<usize>, depth: usize) {
        let (opener, closer) = if tag == Tag::List { ("[", "]") } else { ("{", "}") };
        let index = self.tree.open(tag, start.unwrap_or(self.next()));
        self.at = self.next();
        let is_flow = self.eat(opener);
        if depth >= MAX_DEPTH {
            self.stop(FaultKind::TooDeep, &format!("Values are nested more than {MAX_DEPTH} deep"));
        }
        while self.events.peek().is_some() && self.events.next_if_eq(&Event::MappingEnd).is_none() {
            if tag == Tag::Object && !self.key() {
                break;
            } else if tag == Tag::List && !is_flow {
                self.eat_spaced("-");
            }
            self.value(depth + 1);
            if is_flow {
                self.eat(",");
            }
        }
        if is_flow {
            self.eat(closer);
        }
        if tag == Tag::Object {
            self.merge(index);
        }
        self.tree.close(index, self.at, self.source, Some("<<"));
    }

    fn key(&mut self) -> bool {
        self.eat_spaced("?");
        let Some(Event::Scalar(text, style, anchor, tag)) = self.events.next() else {
            self.stop(FaultKind::Unexpected, "A key must be a word or a text. Put this one in quotes");
            return false;
        };
        let range = self.scalar(&text, style, anchor, tag.is_some());
        if anchor > 0 {
            self.anchors.insert(anchor, self.tree.tokens.len());
        }
        self.tree.push_decoded(Tag::String, range, text.into_owned());
        self.eat(":");
        true
    }

    fn alias(&mut self, anchor: usize) {
        let range = self.next()..property_end(self.source, self.next());
        let tokens = self.anchors.get(&anchor).map(|first| *first..first + self.tree.tokens[*first].size());
        if !tokens.is_some_and(|tokens| self.copy(tokens, &range)) {
            self.stop(FaultKind::TooDeep, "This alias holds itself, or repeats more than can be shown");
            self.tree.tokens.push(Token::new(Tag::Broken, range.clone()));
        }
        self.at = range.end;
    }

    /// Adds tokens again, as if written in `range`. Refuses when there have been too many, or they nest too far.
    fn copy(&mut self, tokens: Range<usize>, range: &Range<usize>) -> bool {
        let mut open: Vec<usize> = Vec::new();
        for at in tokens.clone() {
            let token = self.tree.tokens[at];
            self.copied +=
                64 + if token.has(Token::DECODED) { self.tree.decoded[token.extra as usize].len() } else { 0 };
            open.retain(|end| *end > at);
            open.push(at + token.size());
            if self.copied > MAX_COPIED || open.len() > MAX_DEPTH {
                return false;
            }
        }
        for at in tokens {
            self.tree.tokens.push(Token { start: range.start as u32, end: range.end as u32, ..self.tree.tokens[at] });
        }
        true
    }

    /// Gives the open object the members that its `<<` key brings and that it lacks.
    fn merge(&mut self, object: usize) {
        self.tree.tokens[object].extra = (self.tree.tokens.len() - object) as u32;
        let keys = |tree: &Tree, object: usize| -> Vec<(usize, String)> {
            let name = |key: usize| (key, scalar_text(tree.tokens[key], self.source, &tree.decoded).to_owned());
            children(&tree.tokens, object).step_by(2).map(name).collect()
        };
        let own = keys(&self.tree, object);
        let Some(value) = own.iter().find(|(_, name)| name == "<<").map(|(key, _)| key + 1) else { return };
        let mut seen: FxHashSet<String> = own.into_iter().map(|(_, name)| name).collect();
        let tokens = &self.tree.tokens;
        let sources = if tokens[value].tag == Tag::List { children(tokens, value).collect() } else { vec![value] };
        let is_alias = |at: &usize| tokens[*at].tag == Tag::Object && self.source[tokens[*at].range()].starts_with('*');
        let brought: Vec<_> =
            sources.into_iter().filter(is_alias).flat_map(|source| keys(&self.tree, source)).collect();
        for (key, _) in brought.into_iter().filter(|(_, name)| seen.insert(name.clone())) {
            self.copy(key..key + 1 + self.tree.tokens[key + 1].size(), &self.tree.tokens[key].range());
        }
    }
}
