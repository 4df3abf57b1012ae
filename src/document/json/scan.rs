//! The structure of JSON. Slips that people make are named and read as they were meant; anything else ends the scan.

use std::ops::Range;

use super::{prose, runs};
use crate::document::{
    Dialect, Fault, FaultKind, Syntax,
    fault::doubt_repairs,
    is_odd_space,
    pasted::{FENCE, fence_fault, wrapping_fault},
    syntax::Splice,
    token::{Tag, Token, Tree},
};

const MAX_DEPTH: usize = 128;

pub(in crate::document) fn scan(source: &str, syntax: Syntax) -> (Tree, Vec<Fault>) {
    let start = if source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let mut scanner = Scanner::new(source, syntax, start);
    scanner.tree.tokens.reserve(source.len() / 12);
    scanner.skip_space();
    if scanner.peek().is_none() {
        scanner.stop(FaultKind::Empty, scanner.at..scanner.at, "The file is empty".to_owned());
    }
    let first = scanner.peek().map(|_| scanner.at);
    scanner.root();
    let is_whole = !scanner.stopped && scanner.peek().is_none();
    let after_prose = first.filter(|_| !is_whole).and_then(|first| prose::json_start(source, first, syntax));
    if let Some(start) = after_prose {
        scanner = Scanner::new(source, syntax, start);
        scanner.root();
    }
    scanner.finish(after_prose.is_some())
}

pub(super) struct Scanner<'a> {
    pub source: &'a str,
    pub syntax: Syntax,
    pub at: usize,
    pub tree: Tree,
    /// The last quote that was found to end a string of several lines, so that no line looks for it again.
    pub closing_quote: usize,
    /// Cleared once a search for the true end of a string has failed, so that no line is searched again and again.
    pub seeks_inner_quotes: bool,
    pub faults: Vec<Fault>,
    fences: Vec<Range<usize>>,
    /// Set by a fault after which nothing can be trusted. From then on the text seems to have ended.
    pub stopped: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str, syntax: Syntax, at: usize) -> Self {
        let (tree, faults, fences) = Default::default();
        Self { source, syntax, at, tree, closing_quote: 0, seeks_inner_quotes: true, faults, fences, stopped: false }
    }

    /// Takes the outermost value, and the white space after it.
    pub fn root(&mut self) {
        self.value(0, None);
        self.skip_space();
    }

    /// Judges what stands outside the root, and puts the faults in order.
    fn finish(mut self, follows_prose: bool) -> (Tree, Vec<Fault>) {
        let root = self.tree.tokens[0];
        let precedes_prose =
            self.peek().is_some() && matches!(root.tag, Tag::Object | Tag::List) && !prose::is_more_json(self.rest());
        if self.peek().is_some() && !precedes_prose {
            self.unexpected("the end of the file");
        }
        if follows_prose || precedes_prose {
            let json = root.range().start..if self.stopped { self.source.len() } else { root.range().end };
            self.faults.retain(|fault| json.contains(&fault.range.start) || fault.kind.ends_scan());
            self.fences.retain(|fence| json.contains(&fence.start));
            self.faults.push(wrapping_fault(self.source, json, "JSON"));
        }
        self.faults.extend(fence_fault(self.source, &self.fences, "JSON"));
        if self.stopped {
            doubt_repairs(&mut self.faults);
        }
        self.faults.sort_by_key(|fault| fault.range.start);
        (self.tree, self.faults)
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied().filter(|_| !self.stopped)
    }

    pub fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    pub fn is_lenient(&self) -> bool {
        self.syntax.dialect == Dialect::LenientJson
    }

    /// Reports a slip that leaves the meaning clear.
    pub fn slip(&mut self, kind: FaultKind, range: Range<usize>, message: &str, repair: &str) {
        use FaultKind::{BareKey, Comment, CurlyQuotes, OddSpace, RawControl, SingleQuotes, TrailingComma};
        let allowed =
            matches!(kind, BareKey | Comment | CurlyQuotes | OddSpace | RawControl | SingleQuotes | TrailingComma);
        if allowed && self.is_lenient() {
            return;
        }
        let (label, is_sure) = match kind {
            Comment => ("Remove the comment", false),
            RawControl | FaultKind::BadEscape => ("Escape it", false),
            FaultKind::LeadingZero => ("Remove the leading zeros", false),
            FaultKind::MissingComma => ("Add the comma", true),
            TrailingComma => ("Remove it", true),
            _ => ("Write it as JSON does", true),
        };
        let fault = Fault::new(kind, range.clone(), message);
        self.faults.push(fault.with_repair(label, is_sure, [Splice::new(range, repair)]));
    }

    pub fn stop(&mut self, kind: FaultKind, range: Range<usize>, message: String) {
        if !std::mem::replace(&mut self.stopped, true) {
            self.faults.push(Fault::new(kind, range, message));
        }
    }

    pub fn unexpected(&mut self, wanted: &str) {
        let found: String = match self.rest().split(|c: char| !c.is_alphanumeric()).next() {
            Some(word) if !word.is_empty() => word.chars().take(20).collect(),
            _ => self.rest().chars().take(1).collect(),
        };
        let (kind, message) = match found.as_str() {
            "" => (FaultKind::Unclosed, format!("The file ends too early: expected {wanted}")),
            _ => (FaultKind::Unexpected, format!("Expected {wanted}, found `{}`", found.replace('\0', "\\0"))),
        };
        self.stop(kind, self.at..self.at + found.len(), message);
    }

    #[inline(always)]
    fn skip_space(&mut self) {
        self.at += usize::from(self.peek() == Some(b' '));
        if !matches!(self.peek(), Some(b'"' | b':' | b',' | b'{' | b'}' | b'[' | b']' | b'0'..=b'9')) {
            self.skip_any_space();
        }
    }

    fn skip_any_space(&mut self) {
        while let Some(byte) = self.peek() {
            match byte {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1 + runs::spaces(&self.source.as_bytes()[self.at + 1..]),
                b'/' | b'`' | b'<' | b'=' | b'>' | b'|' | 0x80.. if self.skip_noise() => {}
                _ => break,
            }
        }
    }

    /// Steps over one thing that is not JSON but stands where white space may.
    #[cold]
    fn skip_noise(&mut self) -> bool {
        let (start, rest) = (self.at, self.rest());
        let line_len = || rest.find(['\r', '\n']).unwrap_or(rest.len());
        let (kind, len, message, repair) = if rest.starts_with("//") {
            (FaultKind::Comment, line_len(), "JSON has no comments", "")
        } else if let Some(body) = rest.strip_prefix("/*") {
            let Some(end) = body.find("*/") else {
                self.stop(FaultKind::Unclosed, start..start + 2, "This comment is never closed".to_owned());
                return false;
            };
            (FaultKind::Comment, end + 4, "JSON has no comments", "")
        } else if let Some(after) = rest.strip_prefix(FENCE) {
            self.at += rest.len() - after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '`').len();
            self.fences.push(start..self.at);
            return true;
        } else if ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| rest.starts_with(marker)) {
            let message = "This is a git conflict marker. Keep one side of the conflict and remove the markers";
            self.stop(FaultKind::ConflictMarker, start..start + line_len(), message.to_owned());
            return false;
        } else if rest.starts_with(is_odd_space) {
            let message = "This looks like a space, but is a full-width, no-break or invisible character";
            (FaultKind::OddSpace, rest.len() - rest.trim_start_matches(is_odd_space).len(), message, " ")
        } else {
            return false;
        };
        self.at += len;
        self.slip(kind, start..self.at, message, repair);
        true
    }

    /// Takes a punctuation mark, or its full-width twin.
    #[inline(always)]
    fn eat(&mut self, mark: u8) -> bool {
        match self.peek() {
            Some(byte) if byte == mark => self.at += 1,
            Some(0xef) => return self.eat_full_width(mark),
            _ => return false,
        }
        true
    }

    #[cold]
    fn eat_full_width(&mut self, mark: u8) -> bool {
        let is_twin = self.rest().chars().next().map(u32::from) == Some(u32::from(mark) + 0xfee0);
        if is_twin {
            let plain = char::from(mark).to_string();
            let message = format!("This is a full-width `{}`. JSON needs `{plain}`", &self.rest()[..3]);
            self.slip(FaultKind::FullWidth, self.at..self.at + 3, &message, &plain);
            self.at += 3;
        }
        is_twin
    }

    /// Adds exactly one value to the tree. `within` is the kind of container that it is a member of.
    fn value(&mut self, depth: usize, within: Option<Tag>) {
        let start = self.at;
        if self.eat(b'{') {
            self.container(Tag::Object, b'}', start, depth);
        } else if self.eat(b'[') {
            self.container(Tag::List, b']', start, depth);
        } else if !self.string_value(within) && !self.word(within) {
            self.unexpected("a value");
            self.tree.tokens.push(Token::new(Tag::Broken, start..start));
        }
    }

    fn container(&mut self, tag: Tag, closer: u8, start: usize, depth: usize) {
        let index = self.tree.open(tag, start);
        if depth >= MAX_DEPTH {
            self.stop(FaultKind::TooDeep, start..self.at, format!("Values are nested more than {MAX_DEPTH} deep"));
        }
        self.skip_space();
        let mut closed = self.eat(closer);
        while !closed && !self.stopped {
            if tag == Tag::Object && !self.key() {
                break;
            }
            self.value(depth + 1, Some(tag));
            let value_end = self.at;
            self.skip_space();
            let (comma_start, faults) = (self.at, self.faults.len());
            let comma = self.eat(b',').then_some(comma_start..self.at);
            self.skip_space();
            closed = self.eat(closer);
            match comma {
                Some(comma) if closed => {
                    // A full-width trailing comma is one slip, not two.
                    if self.faults.get(faults).is_some_and(|fault| fault.range == comma) {
                        self.faults.remove(faults);
                    }
                    self.slip(FaultKind::TrailingComma, comma, "JSON allows no comma after the last member", "");
                }
                None if !closed => self.missing_comma(tag, closer, value_end),
                _ => {}
            }
        }
        self.tree.close(index, self.at, self.source, self.syntax.comment_key);
    }

    /// A member on a new line most likely lacks only its comma. In a list, a key there means a lost bracket instead.
    fn missing_comma(&mut self, tag: Tag, closer: u8, value_end: usize) {
        let line = self.rest().lines().next().unwrap_or_default();
        let is_key = line
            .strip_prefix('"')
            .and_then(|line| line.split_once('"'))
            .is_some_and(|(_, after)| after.trim_start().starts_with(':'));
        let starts_member = if tag == Tag::Object { is_key } else { !is_key && line.starts_with(['"', '{', '[']) };
        if starts_member && !self.stopped && self.source[value_end..self.at].contains('\n') {
            self.slip(FaultKind::MissingComma, value_end..value_end, "A comma is missing after this value", ",");
        } else {
            self.unexpected(&format!("`,` or `{}`", char::from(closer)));
        }
    }

    /// Takes a key and its colon. When it returns true, a value must follow the key's token.
    fn key(&mut self) -> bool {
        if !self.string() && !self.bare_key() {
            self.unexpected("a key in double quotes");
            return false;
        }
        self.skip_space();
        if !self.eat(b':') {
            self.unexpected("`:` after the key");
        }
        self.skip_space();
        true
    }
}
