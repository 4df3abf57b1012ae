//! Rulesmith, an editor for the items of Marinara Engine's Game Mode rulesets.
//!
//! The command line is the stable interface; the library exposes only its entry point.

// Without the window, what only the window calls has no caller.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod cli;
mod document;
mod engine;
mod games;
mod odds;
mod ruleset;
mod shape;
mod spreadsheet;
#[cfg(test)]
mod testing;
mod text;
#[cfg(feature = "gui")]
mod ui;
mod workspace;

use std::process::ExitCode;

/// Runs Rulesmith with the arguments of this process.
pub fn run() -> ExitCode {
    cli::run()
}
