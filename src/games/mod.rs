//! Other games' loot files, each behind the same trait as a ruleset.
//!
//! A game is a folder with a shape, rules and a preview. [`Game`] adds to [`Format`] what lets one window show them
//! all: sections of things to list, a preview made of plain blocks, and what a ruleset can take from the file.

mod checking;
mod colour_anchor;
pub mod drops;
mod elitemobs;
mod equipmod;
#[cfg(test)]
mod fix_tests;
pub mod import;
mod minecraft;
mod misread_yaml;
mod next_run;
pub mod preview;
mod stardew;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use serde_json::Value;

use checking::Memo;
use drops::{DropList, Offer};
use preview::{Answers, Preview};

use crate::{
    document::{Address, Document},
    shape::{Checker, Format, Names, Problems, Shape, build},
};

static GAMES: &[&dyn Game] = &[
    &stardew::Stardew,
    &equipmod::EquipMod,
    &elitemobs::EliteMobs(Scope::Part),
    &elitemobs::EliteMobs(Scope::Whole),
    &next_run::NextRun(Scope::Part),
    &next_run::NextRun(Scope::Whole),
];

/// In the order they are asked to recognise a file.
pub fn formats() -> impl Iterator<Item = &'static dyn Format> {
    std::iter::once::<&dyn Format>(&crate::ruleset::MARINARA).chain(GAMES.iter().map(|game| *game as &dyn Format))
}

/// The game that a format is of. `None` for a ruleset.
pub fn of(format: &dyn Format) -> Option<&'static dyn Game> {
    GAMES.iter().copied().find(|game| game.id() == format.id())
}

pub trait Game: Format {
    /// The name of the game itself, where the format's name says more.
    fn title(&self) -> &'static str {
        self.name()
    }

    fn checker_with(&self, setup: Setup) -> Box<dyn Checker>;

    /// Adds the problems of the texts that are not broken, and returns what pickers offer. Syntax is checked already.
    fn check(&self, document: &Document, setup: &Setup, memo: &mut Memo, problems: &mut Problems) -> Names;

    /// The tabs of the window.
    fn sections(&self, document: &Document) -> Vec<Section>;

    /// What the thing at an address does in play.
    fn preview(&self, document: &Document, setup: &Setup, thing: &Thing, preview: &mut Preview<'_>);

    /// The items and drop lists that a ruleset can take. It may ask for what it needs to know.
    fn offer(&self, document: &Document, setup: &Setup, questions: &mut Preview<'_>) -> Offer;

    /// What one monster or boss drops, for one player.
    fn loot(
        &self,
        _document: &Document,
        _setup: &Setup,
        _name: &str,
        _difficulty: Option<&str>,
    ) -> Result<DropList, String> {
        Err(format!("{} files have no monsters or bosses", self.name()))
    }

    /// What an author should know about how far the support can be trusted, and the readings it rests on.
    fn caveat(&self) -> Option<Caveat> {
        None
    }

    /// What the file holds differences from, if it does: "the game's monster table".
    fn base_noun(&self, _document: &Document) -> Option<&'static str> {
        None
    }

    /// Accepts another opened document as this game's own data, or says why not.
    fn as_base(&self, format: &dyn Format, document: Document) -> Result<Document, String> {
        if format.name() == self.name() { Ok(document) } else { Err(format!("that is not data for {}", self.name())) }
    }

    /// The versions of the game that are read differently, the default first.
    fn versions(&self) -> &'static [&'static str] {
        &[]
    }

    /// A thing's preview under the author's answers.
    fn previewed(&self, document: &Document, setup: &Setup, thing: &Thing, answers: &Answers) -> Vec<preview::Block> {
        let mut preview = Preview::new(answers);
        self.preview(document, setup, thing, &mut preview);
        preview.blocks
    }
}

/// What the author says about the game that a file is for.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The game's own data, opened in the same format.
    pub base: Option<Document>,
    /// An index into [`Game::versions`].
    pub version: usize,
}

/// How much of a game's folder was opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    /// One file or one mod. Its neighbours are loaded to be looked at.
    Part,
    Whole,
}

pub struct Caveat {
    pub summary: &'static str,
    pub readings: &'static [&'static str],
}

/// What a section is about, which gives it its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Monsters,
    Patches,
    Dungeons,
    Items,
    Drops,
    Costs,
    Levels,
    Slots,
    Affixes,
    Settings,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub label: &'static str,
    pub subject: Subject,
    /// What its things are for.
    pub about: &'static str,
    /// What one of them is called.
    pub noun: &'static str,
    pub contents: Contents,
}

#[derive(Clone, Debug)]
pub enum Contents {
    /// One form.
    Single(Thing),
    /// The members of these objects, each under its key, and what a new one starts as.
    Keyed { maps: Vec<Thing>, blank: Value },
    /// Things that lie apart, such as one to a file.
    Apart { things: Vec<Thing>, add: Option<Addition> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub label: String,
    pub detail: String,
    pub address: Address,
    /// The keys that belong to it, when it is only a part of its object.
    pub keys: &'static [&'static str],
}

impl Thing {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, address: Address) -> Self {
        Self { label: label.into(), detail: detail.into(), address, keys: &[] }
    }
}

#[derive(Clone, Debug)]
pub enum Addition {
    /// This value at the end of this list.
    Member(Address, Value),
    /// A JSON file at this path, which then holds the section's things.
    Text { path: String, text: &'static str },
    /// A YAML file with this text in this folder, under a name that the author gives.
    File { folder: String, text: &'static str },
}

/// A line of text. None of these games limits its length; the limit only keeps its box to one line.
fn text() -> Shape {
    build::string(0, 130)
}

fn texts() -> Shape {
    build::list(text(), 0, build::MANY)
}
