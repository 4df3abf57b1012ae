//! The application around the editor: the frame, the open document, commands, panes and files.

pub mod app;
mod bookmark;
mod busy;
mod commands;
pub mod crash;
mod engine;
pub mod files;
mod graphics;
#[cfg(feature = "bench")]
pub mod headless;
mod help;
pub mod input;
mod manual;
mod new_ruleset;
mod outside;
mod palette;
mod panes;
mod platform;
pub mod session;
mod start;
mod status;
mod toolbar;
pub mod window;
