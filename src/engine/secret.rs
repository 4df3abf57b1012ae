//! The Engine's admin secret.

use ureq::http::HeaderValue;

pub const SECRET_VARIABLE: &str = "RULESMITH_ENGINE_SECRET";

/// It can be neither printed nor serialised, so it cannot slip into a message or a file.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    /// `None` for blank text.
    pub fn new(typed: &str) -> Option<Self> {
        Some(typed.trim()).filter(|text| !text.is_empty()).map(|text| Self(text.to_owned()))
    }

    pub fn from_environment() -> Option<Self> {
        Self::new(&std::env::var_os(SECRET_VARIABLE)?.to_string_lossy())
    }

    /// `None` if it has a character that would not arrive as it is.
    pub(super) fn header(&self) -> Option<HeaderValue> {
        let mut value = HeaderValue::from_str(&self.0).ok().filter(|_| self.0.is_ascii())?;
        value.set_sensitive(true);
        Some(value)
    }

    /// A server may repeat what it was sent.
    pub(super) fn hidden_in(&self, text: &str) -> String {
        text.replace(&self.0, "(the secret)")
    }
}
