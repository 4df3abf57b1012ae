//! The command line, run as a user runs it. One module for each command.

mod causes;
mod check;
mod engine;
mod explain;
mod export;
mod fix;
mod games;
mod handout;
mod harness;
mod items;
mod layers;
mod lists;
mod rename;
mod schema;
mod set;
mod show;
mod terminal;
mod uses;
