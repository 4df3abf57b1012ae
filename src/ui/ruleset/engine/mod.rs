//! The author's own Engine in the window: asking it, its verdict, and the dialogs that check and send a ruleset.

mod check;
mod connection_form;
mod link;
mod request;
mod send;
#[cfg(test)]
mod tests;
pub mod verdict;

pub use check::CheckWithEngine;
pub use connection_form::ConnectionForm;
pub use link::Link;
pub use request::{Progress, Purpose, Request};
pub use send::SendToEngine;
