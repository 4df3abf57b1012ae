//! The command line, run as a user runs it. One module for each command.

mod check;
mod export;
mod fix;
mod harness;
mod items;
mod set;
mod show;
