//! How a window reaches an Engine. The platform hands it this; a window that was handed none reaches nothing.

use egui::{Context, Id};

use crate::{
    engine::{Connection, CouldNotAsk, DEFAULT_URL, Network, Secret},
    workspace::Settings,
};

/// Kept in the context's temporary data, which is never written anywhere.
#[derive(Clone, Default)]
pub struct Link {
    network: Network,
    /// Used while none is typed.
    pub(super) environment_secret: Option<Secret>,
    pub(super) typed_secret: String,
}

impl Link {
    pub fn new(network: Network, environment_secret: Option<Secret>) -> Self {
        Self { network, environment_secret, typed_secret: String::new() }
    }

    pub fn install(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
    }

    pub(super) fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub(super) fn connection(self, settings: &Settings) -> Result<Connection, CouldNotAsk> {
        let secret = Secret::new(&self.typed_secret).or(self.environment_secret);
        Connection::new(&self.network, settings.engine_url.as_deref().unwrap_or(DEFAULT_URL), secret)
    }
}
