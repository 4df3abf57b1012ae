//! The Marinara Engine ruleset format. Each folder uses only those before it: `schema`, `model`, `preview`, `edit`,
//! `check`, `package`, `starter`.

pub mod check;
pub mod edit;
pub mod examples;
#[cfg(test)]
pub mod fixture;
mod format;
pub mod model;
pub mod package;
pub mod preview;
pub mod schema;
pub mod starter;

pub use format::MARINARA;
