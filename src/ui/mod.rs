//! The window. Each folder uses only those before it: [`kit`], [`editor`], [`ruleset`], [`games`], [`shell`].
//!
//! A view is a function of a `Ui` and an [`editor::cx::Cx`]: it reads the document and queues actions, which the shell
//! performs after the frame.

mod editor;
mod games;
mod kit;
mod ruleset;
mod shell;
#[cfg(test)]
mod tests;

#[cfg(feature = "bench")]
pub use shell::headless;
pub use shell::window::run;
