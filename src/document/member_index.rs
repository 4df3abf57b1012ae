//! Finding a member of a wide list or object without walking past all those before it.

use rustc_hash::FxHashMap;

use super::token::{Chunk, Tag, Token, children};

/// The members of one container that has the [`Token::WIDE`] flag.
#[derive(Debug, Default)]
pub(super) struct MemberIndex {
    /// The token of each value, in the order written.
    pub values: Vec<usize>,
    /// The token of the value that counts for each key.
    pub by_key: FxHashMap<Box<str>, usize>,
    /// The same by the key in ASCII lower case. Of keys that differ only in case, the last counts.
    pub by_lower_key: FxHashMap<String, usize>,
}

impl MemberIndex {
    /// The index of every wide container in a chunk, by its token.
    pub fn all_in(chunk: &Chunk) -> FxHashMap<usize, Self> {
        let wide = chunk.tokens.iter().enumerate().filter(|(_, token)| token.has(Token::WIDE));
        wide.map(|(container, _)| (container, Self::of(chunk, container))).collect()
    }

    fn of(chunk: &Chunk, container: usize) -> Self {
        let inside = children(&chunk.tokens, container);
        if chunk.tokens[container].tag == Tag::List {
            return Self { values: inside.collect(), ..Self::default() };
        }
        let values: Vec<usize> = inside.skip(1).step_by(2).collect();
        let by_key = values.iter().map(|value| (chunk.scalar(value - 1).into(), *value)).collect();
        let counted = values.iter().filter(|value| !chunk.tokens[*value - 1].has(Token::COMMENT));
        let by_lower_key = counted.map(|value| (chunk.scalar(value - 1).to_ascii_lowercase(), *value)).collect();
        Self { values, by_key, by_lower_key }
    }

    /// The position of the member whose value is, or holds, a token.
    pub fn position_holding(&self, token: usize) -> Option<usize> {
        self.values.partition_point(|value| *value <= token).checked_sub(1)
    }
}
