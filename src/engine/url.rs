//! The Engine's address, read as people type or paste it.

use std::{fmt, str::FromStr};

use unicode_normalization::UnicodeNormalization;
use ureq::http::Uri;

/// Where an Engine with its default settings listens.
pub const DEFAULT_URL: &str = "http://127.0.0.1:7860";

/// `http://`, a host, and any port and path. It has no slash at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineUrl(String);

/// None repeats what was typed, which may hold a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UrlError {
    #[error("Rulesmith cannot use https. It reaches only an Engine that runs without SSL_CERT and SSL_KEY, by http")]
    Https,
    #[error("the address holds a login, and Rulesmith cannot log in")]
    Login,
    #[error("the address must look like {DEFAULT_URL}")]
    Malformed,
}

impl FromStr for EngineUrl {
    type Err = UrlError;

    /// `http://` may be left out, and a number alone is a port of this computer.
    fn from_str(typed: &str) -> Result<Self, UrlError> {
        // An input method gives full-width digits and punctuation.
        let typed = typed.nfkc().collect::<String>().replace('。', ".");
        let rest = match typed.trim().split_once("://") {
            None => typed.trim(),
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("http") => rest,
            Some((scheme, _)) if scheme.eq_ignore_ascii_case("https") => return Err(UrlError::Https),
            Some(_) => return Err(UrlError::Malformed),
        };
        if rest.contains('@') {
            return Err(UrlError::Login);
        }
        let this_computer = if rest.bytes().all(|byte| byte.is_ascii_digit()) { "127.0.0.1:" } else { "" };
        let uri: Uri = format!("http://{this_computer}{rest}").parse().map_err(|_| UrlError::Malformed)?;
        let authority = uri.authority().ok_or(UrlError::Malformed)?;
        // A port that is no number would be taken for port 80.
        let has_bad_port = authority.as_str() != authority.host() && authority.port_u16().is_none();
        if authority.host().is_empty() || has_bad_port {
            return Err(UrlError::Malformed);
        }
        let base = uri.path().split('/').filter(|part| !part.is_empty()).take_while(|part| *part != "api");
        Ok(Self(base.fold(format!("http://{authority}"), |url, part| format!("{url}/{part}"))))
    }
}

impl fmt::Display for EngineUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
