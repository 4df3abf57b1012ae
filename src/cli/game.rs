//! The flags that say what another game's file is for.

use std::path::PathBuf;

use anyhow::Result;

use super::{load, refusal};
use crate::{
    games::{Game, Setup},
    text::words::listed,
};

#[derive(clap::Args)]
pub struct GameArgs {
    /// The game's own data, which a Content Patcher pack or a Next Run mod changes
    #[arg(long, value_name = "PATH")]
    base: Option<PathBuf>,
    /// The version of Stardew Valley: 1.6, the default, or 1.5
    #[arg(long, value_name = "V")]
    game_version: Option<String>,
}

impl GameArgs {
    pub fn setup(&self, game: &dyn Game) -> Result<Setup> {
        let versions = game.versions();
        let version = match self.game_version.as_deref().filter(|_| !versions.is_empty()) {
            None => Some(0),
            Some(given) => versions.iter().position(|known| *known == given),
        };
        let version = version.ok_or_else(|| refusal(format!("--game-version takes {}", listed(versions, "or"))))?;
        let base = self.base.as_deref().map(load).transpose()?;
        let base = base.map(|base| game.as_base(base.format, base.document)).transpose().map_err(refusal)?;
        Ok(Setup { base, version })
    }
}
