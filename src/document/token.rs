//! The flat form of a tree: one token for each value and each key, in the order written.

use std::{ops::Range, sync::OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::member_index::MemberIndex;

/// How many keys and values a container may have directly inside it and still be searched by walking.
const MOST_WALKED: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tag {
    Null,
    True,
    False,
    Number,
    String,
    List,
    /// Followed by a key token and a value for each member.
    Object,
    /// Stands for an object that is kept in a chunk of its own.
    Part,
    /// Where broken text has no value.
    Broken,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub start: u32,
    pub end: u32,
    /// A container's token count, itself included; a part's index; or a decoded scalar's index.
    pub extra: u32,
    pub tag: Tag,
    pub flags: u8,
    /// A key's [`key_class`]. For an object, the [`class_bit`] of each of its keys.
    pub class: u16,
}

/// A hash so cheap that it pays to compare it before a key's letters.
#[inline]
pub fn key_class(key: &str) -> u16 {
    let [first, last] = [key.bytes().next(), key.bytes().next_back()].map(|byte| u32::from(byte.unwrap_or(0)));
    (((key.len() as u32) << 16 | first << 8 | last).wrapping_mul(0x9e37_79b1) >> 16) as u16
}

#[inline]
pub(super) fn class_bit(class: u16) -> u16 {
    1 << (class >> 12)
}

/// Keys are short, and comparing them in place is quicker than the call that `==` makes.
#[inline]
pub fn is_same_key(bytes: &[u8], key: &str) -> bool {
    fn ends<const N: usize>(bytes: &[u8]) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
        (bytes.first_chunk(), bytes.last_chunk())
    }
    let key = key.as_bytes();
    match key.len() {
        len if len != bytes.len() => false,
        2..4 => ends::<2>(bytes) == ends(key),
        4..=8 => ends::<4>(bytes) == ends(key),
        9..=16 => ends::<8>(bytes) == ends(key),
        _ => bytes == key,
    }
}

impl Token {
    /// A string with no quotes around it.
    pub const BARE: u8 = 1;
    /// A scalar whose value differs from its source, and is in [`Chunk::decoded`].
    pub const DECODED: u8 = 2;
    /// The format's comment key.
    pub const COMMENT: u8 = 4;
    /// A key that is written again later in the same object, or an object that has such a key.
    pub const SHADOWED: u8 = 8;
    /// A list whose members are one token each, so that indexing needs no walk.
    pub const FLAT: u8 = 16;
    /// A container with so many members that it gets a [`MemberIndex`].
    pub const WIDE: u8 = 32;

    pub fn new(tag: Tag, range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32, extra: 1, tag, flags: 0, class: 0 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn has(self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub fn size(self) -> usize {
        if matches!(self.tag, Tag::List | Tag::Object) { self.extra as usize } else { 1 }
    }
}

/// Tokens under construction, over a source that the scanner holds.
#[derive(Debug, Default)]
pub(super) struct Tree {
    pub tokens: Vec<Token>,
    pub decoded: Vec<Box<str>>,
}

impl Tree {
    /// Adds a scalar whose value is not simply its source.
    pub fn push_decoded(&mut self, tag: Tag, range: Range<usize>, value: String) {
        self.tokens.push(Token { extra: self.decoded.len() as u32, flags: Token::DECODED, ..Token::new(tag, range) });
        self.decoded.push(value.into());
    }

    /// Starts a container and returns the index to [`close`](Self::close) it with.
    pub fn open(&mut self, tag: Tag, start: usize) -> usize {
        self.tokens.push(Token::new(tag, start..start));
        self.tokens.len() - 1
    }

    /// Ends a container, and marks an object's repeated keys and comment keys.
    pub fn close(&mut self, index: usize, end: usize, source: &str, comment_key: Option<&str>) {
        self.tokens[index].end = end as u32;
        self.tokens[index].extra = (self.tokens.len() - index) as u32;
        if self.tokens[index].size() > MOST_WALKED && children(&self.tokens, index).nth(MOST_WALKED).is_some() {
            self.tokens[index].flags |= Token::WIDE;
        }
        if self.tokens[index].tag == Tag::Object {
            self.mark_keys(index, source, comment_key);
        }
    }

    fn mark_keys(&mut self, object: usize, source: &str, comment_key: Option<&str>) {
        // One bit for each rough class of key, so that few keys are compared with those before them.
        let (mut classes, mut may_repeat) = (0u128, self.tokens[object].has(Token::WIDE));
        let mut at = object + 1;
        while at + 1 < self.tokens.len() {
            let key = scalar_text(self.tokens[at], source, &self.decoded);
            let (is_comment, class) = (Some(key) == comment_key, key_class(key));
            if !may_repeat && classes & (1 << (class >> 9)) != 0 {
                let mut earlier = children(&self.tokens, object).step_by(2).take_while(|key| *key < at);
                may_repeat = earlier.any(|key| self.tokens[key].class == class);
            }
            classes |= 1 << (class >> 9);
            self.tokens[at].flags |= if is_comment { Token::COMMENT } else { 0 };
            self.tokens[at].class = class;
            self.tokens[object].class |= class_bit(class);
            at += 1 + self.tokens[at + 1].size();
        }
        if may_repeat {
            let keys: Vec<usize> = children(&self.tokens, object).step_by(2).collect();
            let mut seen = FxHashSet::default();
            for key in keys.into_iter().rev() {
                if !seen.insert(scalar_text(self.tokens[key], source, &self.decoded)) {
                    self.tokens[key].flags |= Token::SHADOWED;
                    self.tokens[object].flags |= Token::SHADOWED;
                }
            }
        }
    }
}

/// A piece of text with its tokens. Offsets count from the piece's own start.
#[derive(Debug)]
pub(super) struct Chunk {
    pub source: Box<str>,
    pub tokens: Box<[Token]>,
    pub decoded: Box<[Box<str>]>,
    /// Made when it is first needed.
    member_indexes: OnceLock<FxHashMap<usize, MemberIndex>>,
}

impl Chunk {
    pub fn new(source: String, tree: Tree) -> Self {
        Self {
            source: source.into(),
            tokens: tree.tokens.into(),
            decoded: tree.decoded.into(),
            member_indexes: OnceLock::new(),
        }
    }

    pub fn member_index(&self, container: usize) -> Option<&MemberIndex> {
        self.member_indexes.get_or_init(|| MemberIndex::all_in(self)).get(&container)
    }

    /// The chunk after an edit that stays inside the quotes of a JSON string value and needs no escape. Such an edit
    /// cannot change the tree, so it needs no scan.
    pub fn retyped(&self, range: Range<usize>, with: &str) -> Option<Self> {
        let token = *self.tokens[..self.tokens.partition_point(|token| (token.start as usize) < range.start)].last()?;
        let is_plain = !with.bytes().any(|byte| matches!(byte, b'"' | b'\\' | ..0x20));
        let is_inside = token.tag == Tag::String && token.flags == 0 && range.end < token.end as usize;
        if !is_plain || !is_inside || self.source[token.end as usize..].trim_start().starts_with(':') {
            return None;
        }
        let growth = (with.len() as u32).wrapping_sub(range.len() as u32);
        let moved = |offset: u32| if offset >= token.end { offset.wrapping_add(growth) } else { offset };
        Some(Self {
            source: [&self.source[..range.start], with, &self.source[range.end..]].concat().into(),
            tokens: self
                .tokens
                .iter()
                .map(|old| Token { start: moved(old.start), end: moved(old.end), ..*old })
                .collect(),
            decoded: self.decoded.clone(),
            member_indexes: OnceLock::new(),
        })
    }

    /// Whether a key's token is this key, and no later one overrides it.
    #[inline(never)]
    pub fn is_key(&self, token: &Token, key: &str) -> bool {
        match token.flags {
            0 if token.tag == Tag::String => {
                is_same_key(&self.source.as_bytes()[token.start as usize + 1..token.end as usize - 1], key)
            }
            _ => !token.has(Token::SHADOWED) && scalar_text(*token, &self.source, &self.decoded) == key,
        }
    }

    #[inline]
    pub fn scalar(&self, index: usize) -> &str {
        scalar_text(self.tokens[index], &self.source, &self.decoded)
    }
}

#[inline(always)]
pub(super) fn scalar_text<'a>(token: Token, source: &'a str, decoded: &'a [Box<str>]) -> &'a str {
    if token.has(Token::DECODED) {
        &decoded[token.extra as usize]
    } else if token.tag == Tag::String && !token.has(Token::BARE) {
        &source[token.start as usize + 1..token.end as usize - 1]
    } else {
        &source[token.range()]
    }
}

/// The tokens directly inside a container. For an object, keys and values take turns.
#[inline]
pub(super) fn children(tokens: &[Token], container: usize) -> impl Iterator<Item = usize> + Clone {
    let (mut next, end) = (container + 1, container + tokens[container].size());
    std::iter::from_fn(move || {
        let at = next;
        (at < end).then(|| {
            next += tokens[at].size();
            at
        })
    })
}

#[test]
fn keys_of_any_length_are_the_same_only_in_every_byte() {
    for key in (0..20).map(|len| "k".repeat(len)) {
        assert!(is_same_key(key.as_bytes(), &key) && !is_same_key(key.as_bytes(), &format!("{key}k")));
        for at in 0..key.len() {
            let other = format!("{}x{}", &key[..at], &key[at + 1..]);
            assert!(!is_same_key(other.as_bytes(), &key), "{other}");
        }
    }
}
