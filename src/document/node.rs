//! A view of one value. Any lookup may come back absent, and an absent node answers everything with "no".

use std::{borrow::Cow, fmt, ops::Range};

use serde_json::Value;

use super::{
    Address, ChunkId, Dialect, Pointer, Step, Text,
    member_index::MemberIndex,
    number,
    token::{Chunk, Tag, Token, children, class_bit, key_class},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Null,
    Bool,
    Number,
    Text,
    List,
    Object,
}

impl ValueType {
    /// The type in an author's words, for "expected …, found …".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::List => "a list",
            Self::Object => "an object",
        }
    }
}

const FRAME: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    text: &'a Text,
    chunk: &'a Chunk,
    part: u32,
    /// For an absent node, the nearest value that exists.
    index: u32,
    exists: bool,
}

impl<'a> Node<'a> {
    pub(super) fn root(text: &'a Text) -> Self {
        Self { text, chunk: &text.frame, part: FRAME, index: 0, exists: true }.token_at(0)
    }

    #[inline]
    fn token_at(self, index: usize) -> Self {
        let token = self.chunk.tokens[index];
        if token.tag == Tag::Part {
            Self { chunk: &self.text.parts[token.extra as usize].chunk, part: token.extra, index: 0, ..self }
        } else {
            Self { index: index as u32, exists: token.tag != Tag::Broken, ..self }
        }
    }

    #[inline]
    fn token(self) -> Token {
        self.chunk.tokens[self.index as usize]
    }

    #[inline]
    fn is(self, tag: Tag) -> bool {
        self.exists && self.token().tag == tag
    }

    /// The tokens directly inside, when this is a container of that kind.
    #[inline]
    fn children(self, tag: Tag) -> impl Iterator<Item = usize> + Clone + use<'a> {
        children(&self.chunk.tokens, self.index as usize).take(if self.is(tag) { usize::MAX } else { 0 })
    }

    /// The key token of each member written. Its value is the next token.
    #[inline]
    fn key_tokens(self) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let (tokens, mut next) = (&self.chunk.tokens, self.index as usize + 1);
        let end = if self.is(Tag::Object) { self.index as usize + self.token().size() } else { 0 };
        std::iter::from_fn(move || {
            let key = next;
            (key < end).then(|| {
                next += 1 + tokens[key + 1].size();
                key
            })
        })
    }

    /// The index of a wide container of that kind. A flat list needs none.
    #[inline]
    fn member_index(self, tag: Tag) -> Option<&'a MemberIndex> {
        let is_indexed = self.token().flags & (Token::WIDE | Token::FLAT) == Token::WIDE && self.is(tag);
        if is_indexed { self.chunk.member_index(self.index as usize) } else { None }
    }

    #[must_use]
    pub fn absent(self) -> Self {
        Self { exists: false, ..self }
    }

    pub fn exists(self) -> bool {
        self.exists
    }

    /// `Some(self)` unless absent.
    pub fn present(self) -> Option<Self> {
        self.exists.then_some(self)
    }

    /// Absent when nothing is written, as after a bare `key:` in YAML.
    #[must_use]
    pub fn filled(self) -> Self {
        if self.token().range().is_empty() { self.absent() } else { self }
    }

    pub fn value_type(self) -> Option<ValueType> {
        self.exists.then(|| match self.token().tag {
            Tag::Null | Tag::Broken => ValueType::Null,
            Tag::True | Tag::False => ValueType::Bool,
            Tag::Number => ValueType::Number,
            Tag::String => ValueType::Text,
            Tag::List => ValueType::List,
            Tag::Object | Tag::Part => ValueType::Object,
        })
    }

    pub fn is_object(self) -> bool {
        self.is(Tag::Object)
    }

    pub fn is_list(self) -> bool {
        self.is(Tag::List)
    }

    pub fn is_true(self) -> bool {
        self.is(Tag::True)
    }

    pub fn bool(self) -> Option<bool> {
        (self.is(Tag::True) || self.is(Tag::False)).then(|| self.is(Tag::True))
    }

    #[inline]
    pub fn str(self) -> Option<&'a str> {
        self.is(Tag::String).then(|| self.chunk.scalar(self.index as usize))
    }

    /// A text, or a number or a switch turned into text. A number keeps its point: `60.0`.
    pub fn as_text(self) -> Option<&'a str> {
        match self.value_type()? {
            ValueType::Text | ValueType::Number => Some(self.chunk.scalar(self.index as usize)),
            ValueType::Bool => Some(if self.is_true() { "true" } else { "false" }),
            _ => None,
        }
    }

    pub fn num(self) -> Option<f64> {
        match self.is(Tag::Number).then(|| self.chunk.scalar(self.index as usize))? {
            digits
                if digits.len() < 10
                    && let Ok(whole) = digits.parse::<u32>() =>
            {
                Some(whole.into())
            }
            other => other.parse().ok(),
        }
    }

    /// A number with no fraction that a float holds exactly. `2.0` and `1e2` count.
    pub fn int(self) -> Option<i64> {
        self.num().filter(|n| n.fract() == 0.0 && n.abs() < 2f64.powi(53)).map(|n| n as i64)
    }

    /// The value of a key. Of a repeated key the last counts.
    #[inline]
    pub fn get(self, key: &str) -> Self {
        let class = key_class(key);
        // Most keys that rules ask for are absent, and the object's own token can tell.
        if self.token().class & class_bit(class) == 0 { self.absent() } else { self.search(key, class) }
    }

    /// A check spends more time here than anywhere else, so all that is rare is kept out of line.
    fn search(self, key: &str, class: u16) -> Self {
        let (object, first) = (self.token(), self.index as usize + 1);
        if !self.is_object() {
            return self.absent();
        } else if object.has(Token::WIDE) {
            return self.search_index(key);
        }
        let (inside, mut at) = (&self.chunk.tokens[first..first - 1 + object.size()], 0);
        while let Some([name, value, ..]) = inside.get(at..) {
            if name.class == class && self.chunk.is_key(name, key) {
                return self.token_at(first + at + 1);
            }
            at += 1 + value.size();
        }
        self.absent()
    }

    #[cold]
    fn search_index(self, key: &str) -> Self {
        let found = self.member_index(Tag::Object).and_then(|index| index.by_key.get(key));
        found.map_or(self.absent(), |at| self.token_at(*at))
    }

    /// The value of a key in any letter case.
    pub fn get_any_case(self, key: &str) -> Self {
        if let Some(index) = self.member_index(Tag::Object) {
            return index.by_lower_key.get(&key.to_ascii_lowercase()).map_or(self.absent(), |at| self.token_at(*at));
        }
        self.members().filter(|(name, _)| name.eq_ignore_ascii_case(key)).last().map_or(self.absent(), |(_, node)| node)
    }

    #[inline]
    pub fn has(self, key: &str) -> bool {
        self.get(key).exists
    }

    /// Follows keys separated by slashes, such as `"items/market/sellers"`.
    pub fn at(mut self, mut path: &str) -> Self {
        while self.exists
            && let Some(slash) = path.bytes().position(|byte| byte == b'/')
        {
            (self, path) = (self.get(&path[..slash]), &path[slash + 1..]);
        }
        self.get(path)
    }

    pub fn nth(self, index: usize) -> Self {
        let found = if self.is_list() && self.token().has(Token::FLAT) {
            (index < self.len()).then(|| self.index as usize + 1 + index)
        } else if let Some(members) = self.member_index(Tag::List) {
            members.values.get(index).copied()
        } else {
            self.children(Tag::List).nth(index)
        };
        found.map_or(self.absent(), |at| self.token_at(at))
    }

    pub fn step(self, step: &Step) -> Self {
        match step {
            Step::Key(key) => self.get(key),
            Step::Index(index) if self.is_object() => self.get(&index.to_string()),
            Step::Index(index) => self.nth(*index),
        }
    }

    pub fn follow(self, pointer: &Pointer) -> Self {
        pointer.0.iter().fold(self, Self::step)
    }

    /// The members of a list; none for anything else.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.children(Tag::List).map(move |at| self.token_at(at))
    }

    /// The strings in a list.
    pub fn strs(self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.items().filter_map(Self::str)
    }

    /// The first member of a list whose `id` is this.
    pub fn by_id(self, id: &str) -> Self {
        self.items().find(|member| member.get("id").str() == Some(id)).unwrap_or(self.absent())
    }

    /// The keys and values of an object, without its comment and without repeats that a later key overrides.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Self)> + Clone + use<'a> {
        self.members_without(Token::COMMENT | Token::SHADOWED)
    }

    /// Like [`members`](Self::members), with the comment.
    pub fn members_and_comment(self) -> impl Iterator<Item = (&'a str, Self)> + Clone + use<'a> {
        self.members_without(Token::SHADOWED)
    }

    #[inline]
    fn members_without(self, flags: u8) -> impl Iterator<Item = (&'a str, Self)> + Clone + use<'a> {
        let shown = move |at: &usize| !self.chunk.tokens[*at].has(flags);
        self.key_tokens().filter(shown).map(
            #[inline(always)]
            move |at| (self.chunk.scalar(at), self.token_at(at + 1)),
        )
    }

    /// Whether this is an object that has a key more than once.
    #[inline]
    pub fn repeats_a_key(self) -> bool {
        self.is_object() && self.token().has(Token::SHADOWED)
    }

    /// The members that a later member with the same key overrides.
    pub fn overridden(self) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let shadowed = move |at: &usize| self.chunk.tokens[*at].has(Token::SHADOWED);
        let object = if self.repeats_a_key() { self } else { self.absent() };
        object.key_tokens().filter(shadowed).map(move |at| (self.chunk.scalar(at), self.token_at(at + 1)))
    }

    /// Every member as written: its key, in an object, and its value.
    pub(super) fn written(self) -> impl Iterator<Item = (Option<Self>, Self)> + Clone + use<'a> {
        let members = self.key_tokens().map(move |at| (Some(self.token_at(at)), self.token_at(at + 1)));
        members.chain(self.items().map(|item| (None, item)))
    }

    /// One of [`written`](Self::written).
    pub(super) fn written_at(self, position: usize) -> Option<(Option<Self>, Self)> {
        if self.is_list() {
            return self.nth(position).present().map(|item| (None, item));
        }
        match self.member_index(Tag::Object) {
            Some(index) => index.values.get(position).map(|at| (Some(self.token_at(at - 1)), self.token_at(*at))),
            None => self.written().nth(position),
        }
    }

    /// Where among [`written`](Self::written) a member of this container is.
    pub(super) fn position_of(self, member: Self) -> Option<usize> {
        self.member_holding(member).map(|(position, _)| position)
    }

    /// The position and the token of the member that is, or holds, a value inside this container.
    fn member_holding(self, inner: Self) -> Option<(usize, usize)> {
        let hole = || self.text.parts.get(inner.part as usize).map(|part| part.hole);
        let target = if self.part == inner.part { inner.index } else { hole()? } as usize;
        let first = self.index as usize + 1;
        let holds = |(_, child): &(usize, usize)| target < child + self.chunk.tokens[*child].size();
        if target < first {
            None
        } else if let Some(index) = self.member_index(self.token().tag) {
            index.position_holding(target).map(|position| (position, index.values[position]))
        } else if self.is_object() {
            self.key_tokens().map(|key| key + 1).enumerate().find(holds)
        } else if self.token().has(Token::FLAT) {
            Some((target - first, target))
        } else {
            self.children(Tag::List).enumerate().find(holds)
        }
    }

    /// How many members a list or an object has.
    pub fn len(self) -> usize {
        if self.is_list() && self.token().has(Token::FLAT) {
            self.token().size() - 1
        } else {
            self.children(Tag::List).count() + self.members().count()
        }
    }

    pub fn is_empty(self) -> bool {
        self.items().next().is_none() && self.members().next().is_none()
    }

    pub fn text(self) -> &'a Text {
        self.text
    }

    /// The identity of the chunk that holds this value. For a member of a long list that is the member alone.
    pub fn chunk_id(self) -> ChunkId {
        self.text.parts.get(self.part as usize).map_or_else(|| self.text.frame_id(), |part| ChunkId(part.chunk.clone()))
    }

    /// Brings this value into the processor's cache in one sweep, which is quicker than meeting each miss in turn.
    pub fn preload(self) {
        const LINE: usize = 64;
        let tokens = &self.chunk.tokens[self.index as usize..][..self.token_count()];
        let of_tokens = tokens.iter().step_by(LINE / size_of::<Token>()).map(|token| token.flags);
        let of_source = self.chunk.source.as_bytes()[self.token().range()].iter().step_by(LINE).copied();
        std::hint::black_box(of_tokens.chain(of_source).fold(0, |all, byte| all ^ byte));
    }

    /// Whether this value lies in that chunk. Cheaper than comparing with [`chunk_id`](Self::chunk_id).
    pub fn is_in(self, id: &ChunkId) -> bool {
        std::ptr::eq(self.chunk, &*id.0)
    }

    /// Whether both values lie in one chunk.
    pub fn shares_chunk(self, other: Self) -> bool {
        std::ptr::eq(self.chunk, other.chunk)
    }

    /// How many keys and values this is made of, itself included. A member of a long list inside it counts as one.
    pub fn token_count(self) -> usize {
        if self.exists { self.token().size() } else { 0 }
    }

    /// The value of each comment key at any depth, but not inside the members of a long list.
    pub fn comments(self) -> impl Iterator<Item = Self> + use<'a> {
        let is_comment =
            |(_, token): &(usize, &Token)| token.flags & (Token::COMMENT | Token::SHADOWED) == Token::COMMENT;
        let start = self.index as usize;
        let tokens = self.chunk.tokens[start..][..self.token_count()].iter().enumerate();
        tokens.filter(is_comment).map(move |(at, _)| self.token_at(start + at + 1))
    }

    /// The bytes this value takes in its text. For an absent node, those of the nearest value that exists.
    pub fn range(self) -> Range<usize> {
        let range = self.token().range();
        match self.text.parts.get(self.part as usize) {
            Some(part) => part.start as usize + range.start..part.start as usize + range.end,
            None => self.text.outer_offset(range.start)..self.text.outer_offset(range.end),
        }
    }

    /// The bytes of the key that this value belongs to, if it is in an object.
    pub fn key_range(self) -> Option<Range<usize>> {
        self.key().map(Self::range)
    }

    pub(super) fn key(self) -> Option<Self> {
        let parent = self.present()?.parent()?;
        parent.written_at(parent.position_of(self)?)?.0
    }

    fn is_yaml(self) -> bool {
        self.text.syntax().dialect == Dialect::Yaml
    }

    /// Whether this is a YAML alias, or a value that one brought.
    pub(super) fn is_alias(self) -> bool {
        self.is_yaml() && self.raw().starts_with('*')
    }

    /// Whether [`raw`](Self::raw) is the value alone: not a YAML alias, and with no anchor or tag.
    pub fn is_written_plainly(self) -> bool {
        !(self.is_yaml() && self.raw().starts_with(['&', '!', '*']))
    }

    /// Whether a YAML comment stands after this value or its key, and would go if the member were removed.
    pub fn has_line_comment(self) -> bool {
        let comment_follows = |end: usize| {
            let rest = self.text.frame.source.get(end..).unwrap_or_default();
            rest.trim_start_matches([' ', '\t', ':', ',']).starts_with('#')
        };
        self.is_yaml()
            && (comment_follows(self.range().end) || self.key_range().is_some_and(|key| comment_follows(key.end)))
    }

    /// The value exactly as it is written.
    pub fn raw(self) -> Cow<'a, str> {
        if self.exists { self.text.slice(self.range()) } else { Cow::Borrowed("") }
    }

    /// Whether both are views of one value in one text.
    pub fn is_same(self, other: Self) -> bool {
        std::ptr::eq(self.text, other.text) && (self.part, self.index) == (other.part, other.index)
    }

    pub fn parent(self) -> Option<Self> {
        self.descend().last().map(|(container, _)| container)
    }

    /// Where this value is. For an absent node, where the nearest value that exists is.
    pub fn address(self) -> Address {
        let steps = self.descend().map(|(_, step)| step).collect();
        Address { file: self.text.name().clone(), pointer: Pointer(steps) }
    }

    /// Each container from the root down to this value, with the step taken out of it.
    fn descend(self) -> impl Iterator<Item = (Self, Step)> {
        let mut at = self.text.root();
        std::iter::from_fn(move || {
            let container = at;
            let (position, child) = at.member_holding(self)?;
            let step = if at.is_object() { at.chunk.scalar(child - 1).into() } else { Step::Index(position) };
            at = at.token_at(child);
            Some((container, step))
        })
    }

    /// A copy of the data, comment keys included. An absent node gives null.
    pub fn to_value(self) -> Value {
        match self.value_type() {
            None | Some(ValueType::Null) => Value::Null,
            Some(ValueType::Bool) => self.is_true().into(),
            Some(ValueType::Number) => match self.chunk.scalar(self.index as usize).parse::<i64>() {
                Ok(whole) => whole.into(),
                Err(_) => self.num().map_or(Value::Null, number),
            },
            Some(ValueType::Text) => self.str().into(),
            Some(ValueType::List) => self.items().map(Self::to_value).collect(),
            Some(ValueType::Object) => self.members_and_comment().map(|(key, node)| (key, node.to_value())).collect(),
        }
    }

    /// A copy of the data without comment keys, for a copy that they would not be about.
    pub fn to_plain_value(self) -> Value {
        match self.value_type() {
            Some(ValueType::List) => self.items().map(Self::to_plain_value).collect(),
            Some(ValueType::Object) => self.members().map(|(key, node)| (key, node.to_plain_value())).collect(),
            _ => self.to_value(),
        }
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.address(), if self.exists { self.raw() } else { "(absent)".into() })
    }
}
