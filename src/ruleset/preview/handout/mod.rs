//! A price list and item cards to hand out, for the players or for the Game Master.
//!
//! A [`Handout`] is only the text that its reader may see. The writers of HTML and Markdown, and the window's preview,
//! never read the ruleset, so they have nothing to give away. The players' copy is made from sellers' regular wares
//! alone: it is the same whether or not the ruleset has fakes, curses, hidden items and dishonest sellers.

mod cards;
mod html;
mod loot_odds;
mod markdown;
mod price_list;
mod secrets;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::price_list::PriceList;
use super::economy::World;
use crate::{
    ruleset::model::{id_of, label_of},
    text::words::{capitalised, joined, listed},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Players,
    GameMaster,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub audience: Audience,
    /// The id or label of the one size of place to list.
    pub place: Option<String>,
    /// The id or label of the one seller to list.
    pub seller: Option<String>,
}

/// Why there is no handout for a request.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unfit {
    /// What is past the break cannot be read, and may be what marks an item as a fake.
    #[error("{0} has broken syntax, so a handout might show what it should hide")]
    Broken(String),
    #[error("this ruleset has no market, and so no places or sellers")]
    NoMarket,
    #[error("there is no {noun} \"{name}\"")]
    Unknown { noun: &'static str, name: String, known: Vec<String> },
    #[error("the layer {layer} takes out the seller {seller}")]
    Removed { seller: String, layer: String },
    #[error("the seller {seller} is found only in {reach}")]
    Absent { seller: String, reach: String },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Handout {
    pub audience: Audience,
    pub title: String,
    pub subtitle: String,
    pub chapters: Vec<Chapter>,
    /// What the ruleset's licence asks to be said.
    pub credit: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chapter {
    pub title: &'static str,
    pub intro: Vec<String>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: String,
    pub notes: Vec<String>,
    /// For the Game Master alone.
    pub secrets: Vec<String>,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// The heading of the names, then one for each figure.
    Table {
        columns: &'static [&'static str],
        rows: Vec<Row>,
    },
    Cards(Vec<ItemCard>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub name: String,
    pub note: String,
    /// For the Game Master alone.
    pub secret: String,
    pub figures: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ItemCard {
    pub name: String,
    pub price: Option<String>,
    /// Its category, rarity and tags.
    pub kind: String,
    /// The rank of its rarity among those in the handout, which gives it a colour.
    pub tier: usize,
    pub stats: String,
    pub rules: Vec<String>,
    pub summary: Option<String>,
    /// For the Game Master alone.
    pub secrets: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileFormat {
    #[default]
    Html,
    Markdown,
}

impl FileFormat {
    pub fn of(path: &Path) -> anyhow::Result<Self> {
        let is_its = |format: &Self| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(format.extension()));
        let format = [Self::Html, Self::Markdown].into_iter().find(is_its);
        format.ok_or_else(|| anyhow::anyhow!("the name of a handout must end in .html or .md"))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Markdown => "md",
        }
    }
}

impl Handout {
    pub fn new(world: &World<'_>, request: &Request) -> Result<Self, Unfit> {
        let ruleset = world.ruleset;
        if let Some(text) = ruleset.document.texts().find(|text| text.is_broken()) {
            return Err(Unfit::Broken(text.name().to_string()));
        }
        let prices = PriceList::new(world, request)?;
        let mut subtitle = Vec::from_iter(prices.scope.iter().map(|label| capitalised(label)));
        let mut chapters = vec![prices.chapter, cards::chapter(world, &prices.goods, request.audience)];
        if request.audience == Audience::GameMaster {
            chapters.extend([secrets::chapter(world), loot_odds::chapter(world)]);
            subtitle.push("Game Master's copy".to_owned());
            let layers = listed(world.layers.active.iter().map(|layer| label_of(*layer)), "and");
            subtitle.extend((!layers.is_empty()).then(|| format!("With {layers}")));
        }
        chapters.retain(|chapter| !chapter.sections.is_empty() || !chapter.intro.is_empty());
        Ok(Self {
            audience: request.audience,
            title: ruleset.at("name").str().unwrap_or(id_of(ruleset.root)).to_owned(),
            subtitle: joined(subtitle, " · "),
            chapters,
            credit: ruleset.at("license/attribution").str().map(str::to_owned),
        })
    }

    pub fn card_count(&self) -> usize {
        let bodies = self.chapters.iter().flat_map(|chapter| &chapter.sections).map(|section| &section.body);
        bodies.map(|body| if let Body::Cards(cards) = body { cards.len() } else { 0 }).sum()
    }

    pub fn write(&self, format: FileFormat) -> anyhow::Result<String> {
        match format {
            FileFormat::Html => Ok(html::write(self)),
            FileFormat::Markdown => Ok(markdown::write(self)?),
        }
    }
}

/// Whether a file's text is a handout in either format. Every one has a price list.
pub fn is_handout(text: &str) -> bool {
    let title = price_list::TITLE;
    text.contains(&format!("<h2>{title}</h2>")) || text.lines().any(|line| line.strip_prefix("## ") == Some(title))
}

impl Section {
    fn new(title: &str, body: Body) -> Self {
        Self { title: capitalised(title), notes: Vec::new(), secrets: Vec::new(), body }
    }
}
