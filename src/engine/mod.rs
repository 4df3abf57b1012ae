//! The client for the author's running Marinara Engine, and the only code that uses the network.
//!
//! The Engine's routes are no published interface, so a reply that is not just as expected is a [`CouldNotAsk`] and
//! never a verdict. Nothing here changes a setting of the Engine or deletes anything in it.

mod check;
mod connection;
mod error;
mod import;
mod installed;
mod issue_path;
mod secret;
mod submission;
#[cfg(test)]
pub mod tests;
mod url;

pub use check::{CODES, CapabilityApi, ENGINE_REFUSES, Verdict};
pub use connection::{Connection, Engine, Network};
pub use error::{CouldNotAsk, OPEN_BY_HAND};
pub use import::{Import, Receipt, StoredVersions};
pub use installed::Installed;
pub use secret::{SECRET_VARIABLE, Secret};
pub use submission::{Form, Submission};
pub use url::{DEFAULT_URL, EngineUrl, UrlError};
