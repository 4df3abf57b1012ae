//! A ruleset at a glance: what it holds, and what it still lacks.

mod contents;
mod next_steps;
#[cfg(test)]
mod tests;

pub use contents::{Count, contents};
pub use next_steps::{Deed, NextStep, next_steps};
