//! Judging a ruleset: its rules, the cache that runs them, and the oldest Engine that can read it.

mod cache;
pub mod min_version;
pub mod package;
pub mod rules;
pub mod unjudged;

pub use cache::RulesetChecker;
