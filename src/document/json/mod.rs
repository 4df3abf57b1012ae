//! JSON syntax: a scanner that gives a tree for any text, and a writer that follows the text's own style.

mod inner_quotes;
mod number;
mod prose;
mod runs;
mod scan;
mod spread;
mod string;
mod style;
#[cfg(test)]
mod tests;
mod write;

pub(super) use scan::scan;
pub(super) use write::JsonWriter;
