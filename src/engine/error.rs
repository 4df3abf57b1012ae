//! Why the Engine gave no answer that can be used.

use std::{fmt, time::Duration};

use super::{EngineUrl, SECRET_VARIABLE, UrlError};
use crate::{
    ruleset::package::Blocked,
    text::words::{byte_size, counted},
};

/// What is left to do when a ruleset cannot be fetched.
pub const OPEN_BY_HAND: &str = "If you have the file that the ruleset was imported from, open that instead.";

/// Says nothing about the ruleset: it is neither accepted nor refused. It prints as its cause.
#[derive(Debug, thiserror::Error)]
pub struct CouldNotAsk {
    pub(super) cause: Cause,
    /// The server's own words, fit to be shown.
    pub(super) said: Option<String>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Url(UrlError),
    #[error("the admin secret may hold only Latin letters, digits and punctuation")]
    BadSecret,
    #[error("this window may not reach {0}")]
    OutOfReach(EngineUrl),
    #[error("the ruleset cannot be made into one file: {0}")]
    CannotPack(String),
    #[error("nothing answers at {0}. Start Marinara Engine, or correct its address")]
    NoEngine(EngineUrl),
    #[error("the connection to {0} failed: {1}")]
    Connection(EngineUrl, String),
    #[error("no answer came within {}", counted(.0.as_secs() as usize, "second"))]
    TimedOut(Duration),
    #[error("the reply is larger than {}", byte_size(*.0))]
    ReplyTooLarge(usize),
    #[error("what answers at {0} does not seem to be Marinara Engine")]
    NotAnEngine(EngineUrl),
    #[error("the reply points to another address, and Rulesmith talks only to the one that you set")]
    Redirect,
    #[error("it wants a login, and Rulesmith cannot log in. An Engine on this computer wants none")]
    Login,
    #[error(
        "it does not let Rulesmith in. An Engine in Docker or on another computer needs its admin secret, typed in \
         the window or set as {SECRET_VARIABLE}"
    )]
    Forbidden,
    #[error("it is too old for this. Update Marinara Engine")]
    TooOld,
    #[error("the ruleset is too large to be sent to it")]
    RequestTooLarge,
    #[error("it does not trust the name in the address. Use its IP address, or add the name to its TRUSTED_HOSTS")]
    UntrustedHost,
    #[error(
        "it has had too many requests. Try again in {}",
        .0.map_or("a minute".to_owned(), |seconds| counted(seconds, "second"))
    )]
    RateLimited(Option<usize>),
    #[error("it cannot hand over that version of the ruleset")]
    NoSource,
    #[error("it answered with the unexpected status {0}")]
    Status(u16),
    #[error("its reply makes no sense to this release of Rulesmith")]
    Nonsense,
}

impl fmt::Display for CouldNotAsk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.said {
            Some(said) => write!(f, "{}. It said: \"{said}\"", self.cause),
            None => write!(f, "{}.", self.cause),
        }
    }
}

impl From<Cause> for CouldNotAsk {
    fn from(cause: Cause) -> Self {
        Self { cause, said: None }
    }
}

impl From<Blocked> for CouldNotAsk {
    fn from(blocked: Blocked) -> Self {
        Cause::CannotPack(blocked.to_string()).into()
    }
}
