//! Requests to one address, within limits of time and size, and what is common to the replies of all routes.

use std::{io::ErrorKind, time::Duration};

use serde::{Deserialize, de::DeserializeOwned};
use ureq::{Agent, Body, RequestBuilder, http::Response};

use super::{CouldNotAsk, EngineUrl, Secret, error::Cause};
use crate::text::words::joined;

/// How many characters of one of the Engine's messages are shown.
const LONGEST_MESSAGE: usize = 1000;

/// The addresses that may be reached. Whoever starts the program says which.
#[derive(Clone, Default)]
pub enum Network {
    #[default]
    Closed,
    /// Whichever address the author sets. In a test it is as good as closed.
    Open,
    /// The server that a test has started.
    #[cfg(test)]
    Only(EngineUrl),
}

impl Network {
    #[cfg(not(test))]
    fn reaches(&self, _url: &EngineUrl) -> bool {
        matches!(self, Self::Open)
    }

    #[cfg(test)]
    fn reaches(&self, url: &EngineUrl) -> bool {
        matches!(self, Self::Only(mock) if mock == url)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub greeting: Duration,
    /// For any other request. Each megabyte that is sent adds two seconds.
    pub request: Duration,
    pub reply_bytes: usize,
}

/// The largest true reply is a ruleset with twelve full catalog files: 25 MB, and more with its quotes escaped.
const LIMITS: Limits =
    Limits { greeting: Duration::from_secs(10), request: Duration::from_secs(30), reply_bytes: 64 << 20 };

/// The way to an Engine. Making one sends nothing.
#[derive(Clone)]
pub struct Connection {
    agent: Agent,
    url: EngineUrl,
    secret: Option<Secret>,
    pub(super) limits: Limits,
}

/// A server that has answered as Marinara Engine does. No other gets a ruleset or the secret.
pub struct Engine {
    pub(super) connection: Connection,
    version: Option<String>,
}

impl Engine {
    /// Its address, and its version if it gave one.
    pub fn description(&self) -> String {
        let name = joined([Some("Marinara Engine"), self.version.as_deref()].into_iter().flatten(), " ");
        format!("{name} at {}", self.connection.url)
    }
}

pub(super) struct Reply {
    pub status: u16,
    retry_after: Option<usize>,
    body: Vec<u8>,
}

/// The body of a reply whose status is not 200.
#[derive(Deserialize)]
pub(super) struct ErrorBody {
    pub error: String,
    pub message: Option<String>,
    pub code: Option<String>,
}

impl Reply {
    pub fn json<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&self.body).ok()
    }
}

impl Connection {
    pub fn new(network: &Network, url: &str, secret: Option<Secret>) -> Result<Self, CouldNotAsk> {
        let url: EngineUrl = url.parse().map_err(Cause::Url)?;
        if !network.reaches(&url) {
            return Err(Cause::OutOfReach(url).into());
        }
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .max_idle_connections(0)
            .http_status_as_error(false)
            .accept("application/json")
            .user_agent(concat!("Rulesmith/", env!("CARGO_PKG_VERSION")));
        Ok(Self { agent: config.build().new_agent(), url, secret, limits: LIMITS })
    }

    pub fn url(&self) -> &EngineUrl {
        &self.url
    }

    /// Breaks off the request that a clone is making on another thread, and fails any later one.
    pub fn cancel(&self) {
        self.agent.clone().shutdown();
    }

    /// Asks what is there. Other programs use the Engine's default port too.
    pub fn greet(self) -> Result<Engine, CouldNotAsk> {
        #[derive(Deserialize)]
        struct Health {
            status: String,
            version: Option<String>,
        }
        let reply = self.get_within(self.limits.greeting, "/api/health", &[])?;
        if !matches!(reply.status, 200 | 404) {
            return Err(self.unexpected(&reply));
        }
        let health = reply.json::<Health>().filter(|health| reply.status == 200 && health.status == "ok");
        let health = health.ok_or_else(|| Cause::NotAnEngine(self.url.clone()))?;
        Ok(Engine { version: health.version.map(|version| self.fit_to_show(&version)), connection: self })
    }

    pub(super) fn get(&self, route: &str, query: &[(&str, &str)]) -> Result<Reply, CouldNotAsk> {
        self.get_within(self.limits.request, route, query)
    }

    fn get_within(&self, time: Duration, route: &str, query: &[(&str, &str)]) -> Result<Reply, CouldNotAsk> {
        let request = self.agent.get(format!("{}{route}", self.url)).query_pairs(query.iter().copied());
        self.receive(time, within(time, request).call())
    }

    /// Posts JSON to a route behind the admin gate. Only these get the secret.
    pub(super) fn post(&self, route: &str, body: &str) -> Result<Reply, CouldNotAsk> {
        let mut request = self.agent.post(format!("{}{route}", self.url)).content_type("application/json");
        if let Some(secret) = &self.secret {
            request = request.header("X-Admin-Secret", secret.header().ok_or(Cause::BadSecret)?);
        }
        let time = self.limits.request + Duration::from_secs(2) * (body.len() >> 20) as u32;
        self.receive(time, within(time, request).send(body))
    }

    fn receive(&self, time: Duration, sent: Result<Response<Body>, ureq::Error>) -> Result<Reply, CouldNotAsk> {
        let read = sent.and_then(|mut response| {
            let retry_after = response.headers().get("Retry-After").and_then(|value| value.to_str().ok()?.parse().ok());
            let body = response.body_mut().with_config().limit(self.limits.reply_bytes as u64).read_to_vec()?;
            Ok(Reply { status: response.status().as_u16(), retry_after, body })
        });
        read.map_err(|error| self.cause_of(error, time).into())
    }

    pub(super) fn cause_of(&self, error: ureq::Error, time: Duration) -> Cause {
        let url = self.url.clone();
        match error {
            ureq::Error::Timeout(_) => Cause::TimedOut(time),
            ureq::Error::BodyExceedsLimit(_) => Cause::ReplyTooLarge(self.limits.reply_bytes),
            ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => Cause::NoEngine(url),
            ureq::Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => Cause::NoEngine(url),
            ureq::Error::Io(error) => Cause::Connection(url, self.fit_to_show(&error.to_string())),
            _ => Cause::NotAnEngine(url),
        }
    }

    /// The body of a reply that must have the status 200.
    pub(super) fn success<T: DeserializeOwned>(&self, reply: &Reply) -> Result<T, CouldNotAsk> {
        reply.json().filter(|_| reply.status == 200).ok_or_else(|| self.unexpected(reply))
    }

    /// What a reply means when its route has no meaning of its own for it.
    pub(super) fn unexpected(&self, reply: &Reply) -> CouldNotAsk {
        let cause = match reply.status {
            200 => Cause::Nonsense,
            300..=399 => Cause::Redirect,
            401 => Cause::Login,
            403 => Cause::Forbidden,
            404 => Cause::TooOld,
            413 => Cause::RequestTooLarge,
            421 => Cause::UntrustedHost,
            429 => Cause::RateLimited(reply.retry_after),
            other => Cause::Status(other),
        };
        CouldNotAsk { cause, said: reply.json().map(|body| self.said_in(&body)) }
    }

    pub(super) fn said_in(&self, body: &ErrorBody) -> String {
        self.fit_to_show(&joined([Some(&body.error), body.message.as_ref()].into_iter().flatten(), ". "))
    }

    /// Text from the server as one line of bounded length, without the secret, and with nothing that a terminal would
    /// obey or that turns the text around it.
    pub(super) fn fit_to_show(&self, text: &str) -> String {
        let text = self.secret.as_ref().map_or_else(|| text.to_owned(), |secret| secret.hidden_in(text));
        let mut shown = String::new();
        for (count, c) in text.chars().enumerate() {
            if count == LONGEST_MESSAGE {
                return shown + "…";
            } else if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
                shown += &format!("\\u{:04x}", u32::from(c));
            } else {
                shown.push(c);
            }
        }
        shown
    }
}

fn within<B>(time: Duration, request: RequestBuilder<B>) -> RequestBuilder<B> {
    request.config().timeout_global(Some(time)).build()
}
