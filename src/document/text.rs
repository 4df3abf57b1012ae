//! One named text, held as a frame with a separate chunk for each member of its long lists.
//!
//! The frame has `{}` where each such part belongs. An edit inside a part rescans that part alone; any other edit
//! rescans the frame and the parts it touches. Every other part keeps its identity, which caches are keyed on.

use std::{borrow::Cow, ops::Range, sync::Arc};

use super::{
    Address, Dialect, Fault, Node, Pointer, Syntax,
    token::{Chunk, Tag, Token, Tree, children, scalar_text},
};

const HOLE: &str = "{}";

/// The identity of a scanned piece of text. Equal ids mean equal bytes.
#[derive(Clone, Debug)]
pub struct ChunkId(pub(super) Arc<Chunk>);

impl PartialEq for ChunkId {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for ChunkId {}

impl std::hash::Hash for ChunkId {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub chunk: Arc<Chunk>,
    /// Where it starts in the whole text.
    pub start: u32,
    /// Its token in the frame.
    pub hole: u32,
}

impl Part {
    fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.chunk.source.len()
    }
}

#[derive(Clone, Debug)]
pub struct Text {
    name: Arc<str>,
    syntax: Syntax,
    pub(super) frame: Arc<Chunk>,
    pub(super) parts: Vec<Part>,
    faults: Vec<Fault>,
}

impl Text {
    /// Offsets are 32 bits wide. Whoever reads a file refuses a longer one first.
    pub const MAX_LEN: usize = 1 << 30;

    pub fn new(name: &str, source: &str, syntax: Syntax) -> Self {
        let (tree, faults) = syntax.scan(source);
        let (frame, parts) = Splitter::new(source, &tree, &[]).split(syntax);
        Self { name: name.into(), syntax, frame: Arc::new(frame), parts, faults }
    }

    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Whether the syntax is too broken for the tree to be trusted.
    pub fn is_broken(&self) -> bool {
        self.faults.iter().any(|fault| self.syntax.dialect == Dialect::Yaml || fault.kind.ends_scan())
    }

    pub fn root(&self) -> Node<'_> {
        Node::root(self)
    }

    pub fn address(&self, pointer: &str) -> Address {
        Address { file: self.name.clone(), pointer: Pointer::parse(pointer) }
    }

    /// The identity of all that lies outside the members of the long lists.
    pub fn frame_id(&self) -> ChunkId {
        ChunkId(self.frame.clone())
    }

    /// The length in bytes.
    pub fn len(&self) -> usize {
        self.outer_offset(self.frame.source.len())
    }

    /// Whether both hold the same bytes. Quick when they share their chunks.
    pub fn same_bytes(&self, other: &Self) -> bool {
        let same = |a: &Arc<Chunk>, b: &Arc<Chunk>| Arc::ptr_eq(a, b) || a.source == b.source;
        if self.len() != other.len() {
            false
        } else if self.syntax == other.syntax && same(&self.frame, &other.frame) {
            self.parts.iter().zip(&other.parts).all(|(a, b)| same(&a.chunk, &b.chunk))
        } else {
            self.source() == other.source()
        }
    }

    /// The whole text, byte for byte.
    pub fn source(&self) -> String {
        let mut source = String::with_capacity(self.len());
        source.extend(self.pieces(0).map(|(_, piece)| piece));
        source
    }

    /// Part of the text. Ends that fall inside a character or past the end move back.
    pub fn slice(&self, range: Range<usize>) -> Cow<'_, str> {
        self.pieces_of(range).fold(Cow::Borrowed(""), |slice, piece| slice + piece)
    }

    /// What [`slice`](Self::slice) gives, in pieces that need no copying.
    pub(super) fn pieces_of(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        self.pieces(range.start).take_while(move |(start, _)| *start < range.end).map(move |(start, piece)| {
            let cut = |offset: usize| piece.floor_char_boundary(offset.saturating_sub(start));
            &piece[cut(range.start.min(range.end))..cut(range.end)]
        })
    }

    pub(super) fn is_char_boundary(&self, offset: usize) -> bool {
        let holder = self.pieces(offset).find(|(start, piece)| offset <= start + piece.len());
        holder.is_some_and(|(start, piece)| piece.is_char_boundary(offset - start))
    }

    /// The white space that begins the line holding `offset`.
    pub(super) fn indent_at(&self, offset: usize) -> String {
        // A longer line is minified text, which has no indent.
        let before = self.slice(offset.saturating_sub(1024)..offset);
        let line = before.rsplit_once('\n').map_or("", |(_, line)| line);
        line.chars().take_while(|c| matches!(c, ' ' | '\t')).collect()
    }

    /// The line end this text uses.
    pub fn newline(&self) -> &'static str {
        let source = &self.frame.source;
        if source.find('\n').is_some_and(|at| source[..at].ends_with('\r')) { "\r\n" } else { "\n" }
    }

    /// Consecutive pieces of the text with their offsets, starting no later than `from`.
    fn pieces(&self, from: usize) -> impl Iterator<Item = (usize, &str)> {
        let first = self.parts.partition_point(|part| part.range().end <= from);
        (first..=self.parts.len()).flat_map(|index| {
            let (outer, inner) = self.gap_before(index);
            let part = self.parts.get(index).map(|part| (part.start as usize, &*part.chunk.source));
            std::iter::once((outer, &self.frame.source[inner])).chain(part)
        })
    }

    /// The frame's text between part `index` and the one before: its offset in the whole, and its range in the frame.
    fn gap_before(&self, index: usize) -> (usize, Range<usize>) {
        let previous = index.checked_sub(1).map(|previous| &self.parts[previous]);
        let start = previous.map_or(0, |part| self.hole(part).end);
        let end = self.parts.get(index).map_or(self.frame.source.len(), |part| self.hole(part).start);
        (previous.map_or(0, |part| part.range().end), start..end)
    }

    fn hole(&self, part: &Part) -> Range<usize> {
        self.frame.tokens[part.hole as usize].range()
    }

    /// Turns an offset in the frame into one in the whole text.
    pub(super) fn outer_offset(&self, offset: usize) -> usize {
        let (outer, inner) = self.gap_before(self.parts.partition_point(|part| self.hole(part).end <= offset));
        outer + offset - inner.start
    }

    /// The same bytes under another name.
    #[must_use]
    pub fn renamed(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    pub(super) fn rename(&mut self, name: Arc<str>) {
        self.name = name;
    }

    /// Replaces a range, which the caller has checked to lie on character boundaries.
    pub(super) fn splice(&mut self, range: Range<usize>, with: &str) {
        let first = self.parts.partition_point(|part| part.range().end <= range.start);
        let quick_ways = [Self::splice_part, Self::retype_frame, Self::splice_frame];
        if self.faults.is_empty() && quick_ways.iter().any(|splice| splice(self, first, &range, with)) {
            return;
        }
        let mut source = self.source();
        source.replace_range(range, with);
        *self = Self::new(&self.name, &source, self.syntax);
    }

    fn splice_part(&mut self, index: usize, range: &Range<usize>, with: &str) -> bool {
        let inside = |part: &&mut Part| part.range().start < range.start && range.end < part.range().end;
        let Some(part) = self.parts.get_mut(index).filter(inside) else { return false };
        let inner = range.start - part.start as usize..range.end - part.start as usize;
        let rescanned = || {
            let mut source = part.chunk.source.to_string();
            source.replace_range(inner.clone(), with);
            let (tree, faults) = self.syntax.scan(&source);
            let is_whole = faults.is_empty() && tree.tokens[0].range() == (0..source.len()) && !is_deep(&tree);
            is_whole.then(|| Chunk::new(source, tree))
        };
        let retyped = || part.chunk.retyped(inner.clone(), with);
        let Some(chunk) = (self.syntax.dialect == Dialect::Json).then(retyped).flatten().or_else(rescanned) else {
            return false;
        };
        part.chunk = Arc::new(chunk);
        self.shift_parts(index + 1, range, with);
        true
    }

    fn retype_frame(&mut self, first: usize, range: &Range<usize>, with: &str) -> bool {
        let (outer, gap) = self.gap_before(first);
        let inner = range.start - outer + gap.start..range.end - outer + gap.start;
        let is_in_gap = self.syntax.dialect == Dialect::Json && inner.end <= gap.end;
        let Some(frame) = is_in_gap.then(|| self.frame.retyped(inner, with)).flatten() else { return false };
        self.frame = Arc::new(frame);
        self.shift_parts(first, range, with);
        true
    }

    fn shift_parts(&mut self, first: usize, range: &Range<usize>, with: &str) {
        for later in &mut self.parts[first..] {
            later.start = (later.start as usize + with.len() - range.len()) as u32;
        }
    }

    /// Rescans the frame with the touched parts written out. Fails if another part's `{}` stops being a list member.
    fn splice_frame(&mut self, first: usize, range: &Range<usize>, with: &str) -> bool {
        let after = self.parts.partition_point(|part| part.range().start < range.end).max(first);
        let (outer_start, head) = self.gap_before(first);
        let (outer_tail, tail) = self.gap_before(after);
        let mut middle = self.slice(outer_start..outer_tail + tail.len()).into_owned();
        middle.replace_range(range.start - outer_start..range.end - outer_start, with);
        let source = [&self.frame.source[..head.start], &middle, &self.frame.source[tail.end..]].concat();
        let moved = |part: &Part| self.hole(part).start - tail.end + head.start + middle.len();
        let kept: Vec<_> = (self.parts[..first].iter().map(|part| (self.hole(part).start, &part.chunk)))
            .chain(self.parts[after..].iter().map(|part| (moved(part), &part.chunk)))
            .collect();
        let (tree, faults) = self.syntax.scan(&source);
        let mut splitter = Splitter::new(&source, &tree, &kept);
        let (frame, parts) = splitter.split(self.syntax);
        if !faults.is_empty() || !splitter.kept.is_empty() {
            return false;
        }
        (self.frame, self.parts) = (Arc::new(frame), parts);
        true
    }
}

/// Whether a part nests so far that only a scan of the whole text can tell if it is too deep.
fn is_deep(tree: &Tree) -> bool {
    let mut open: Vec<usize> = Vec::new();
    tree.tokens.iter().enumerate().filter(|(_, token)| token.size() > 1).any(|(index, token)| {
        open.retain(|end| *end > index);
        open.push(index + token.size());
        open.len() > 64
    })
}

/// Cuts a scanned source into a frame and parts.
struct Splitter<'a> {
    source: &'a str,
    tree: &'a Tree,
    /// Parts that are in `source` only as `{}`, by offset, and are still to be placed.
    kept: &'a [(usize, &'a Arc<Chunk>)],
    frame: Tree,
    frame_source: String,
    /// How much of `source` is in the frame or in a part.
    copied: usize,
    parts: Vec<Part>,
    /// The length of the whole text up to `copied`.
    outer: usize,
}

impl<'a> Splitter<'a> {
    fn new(source: &'a str, tree: &'a Tree, kept: &'a [(usize, &'a Arc<Chunk>)]) -> Self {
        let (frame, frame_source, parts) = Default::default();
        Self { source, tree, kept, frame, frame_source, copied: 0, parts, outer: 0 }
    }

    fn split(&mut self, syntax: Syntax) -> (Chunk, Vec<Part>) {
        let paths: Vec<Vec<&str>> = syntax.long_lists.iter().map(|path| path.split('/').collect()).collect();
        self.copy(0, &paths.iter().map(Vec::as_slice).collect::<Vec<_>>());
        self.frame_source.push_str(&self.source[self.copied..]);
        let frame = Chunk::new(std::mem::take(&mut self.frame_source), std::mem::take(&mut self.frame));
        (frame, std::mem::take(&mut self.parts))
    }

    fn frame_offset(&self, offset: u32) -> u32 {
        (offset as usize - self.copied + self.frame_source.len()) as u32
    }

    /// Copies a value to the frame. `paths` is what remains of each long list's path that leads through here.
    fn copy(&mut self, index: usize, paths: &[&[&str]]) {
        let Tree { tokens, decoded } = self.tree;
        let (token, at) = (tokens[index], self.frame.tokens.len());
        let start = self.frame_offset(token.start);
        self.frame.tokens.push(adopt(Token { start, ..token }, decoded, &mut self.frame.decoded));
        let is_long = token.tag == Tag::List && paths.iter().any(|path| path.is_empty());
        let (mut step, mut count) = ("*", 0);
        for child in children(tokens, index) {
            if token.tag == Tag::Object && count % 2 == 0 {
                step = scalar_text(tokens[child], self.source, decoded);
                self.copy(child, &[]);
            } else if is_long && tokens[child].tag == Tag::Object {
                self.cut(child);
            } else {
                self.copy(child, &paths.iter().filter_map(|path| path.strip_prefix(&[step])).collect::<Vec<_>>());
            }
            count += 1;
        }
        let (end, size) = (self.frame_offset(token.end), self.frame.tokens.len() - at);
        let copy = &mut self.frame.tokens[at];
        copy.end = end;
        if matches!(token.tag, Tag::List | Tag::Object) {
            copy.extra = size as u32;
            copy.flags |= if token.tag == Tag::List && size == count + 1 { Token::FLAT } else { 0 };
        }
    }

    fn cut(&mut self, index: usize) {
        let object = self.tree.tokens[index];
        let range = object.range();
        let chunk = match self.kept.split_first() {
            Some(((offset, chunk), rest)) if *offset == range.start => {
                self.kept = rest;
                Arc::clone(chunk)
            }
            _ => {
                let mut decoded = Vec::new();
                let shift = |token: &Token| {
                    let token = Token { start: token.start - object.start, end: token.end - object.start, ..*token };
                    adopt(token, &self.tree.decoded, &mut decoded)
                };
                let tokens = self.tree.tokens[index..index + object.size()].iter().map(shift).collect();
                Arc::new(Chunk::new(self.source[range.clone()].to_owned(), Tree { tokens, decoded }))
            }
        };
        self.frame_source.push_str(&self.source[self.copied..range.start]);
        let hole = self.frame_source.len()..self.frame_source.len() + HOLE.len();
        self.frame_source.push_str(HOLE);
        let start = self.outer + range.start - self.copied;
        (self.copied, self.outer) = (range.end, start + chunk.source.len());
        self.frame.tokens.push(Token { extra: self.parts.len() as u32, ..Token::new(Tag::Part, hole) });
        self.parts.push(Part { chunk, start: start as u32, hole: self.frame.tokens.len() as u32 - 1 });
    }
}

/// Moves a token to another chunk, taking its decoded value along.
fn adopt(token: Token, from: &[Box<str>], to: &mut Vec<Box<str>>) -> Token {
    if !token.has(Token::DECODED) {
        return token;
    }
    to.push(from[token.extra as usize].clone());
    Token { extra: to.len() as u32 - 1, ..token }
}
