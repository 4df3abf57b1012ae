//! Text as people write it: wording for messages, typed numbers, and bytes in any encoding.

pub mod encoding;
pub mod keywords;
pub mod marked;
pub mod number;
pub mod vocabulary;
pub mod words;
