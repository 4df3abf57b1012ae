//! What a fighter is, and the tests that ask.

use super::owned_words;
use crate::{
    document::Node,
    ruleset::{
        model::{Ruleset, id_of},
        schema::paths,
    },
};

#[derive(Clone, Debug, Default)]
pub struct Nature {
    pub creature_type: Option<String>,
    pub tags: Vec<String>,
    /// Its place among the ruleset's sizes.
    pub size: Option<usize>,
    pub flies: bool,
    pub conditions: Vec<String>,
    /// The item tags of what it wears.
    pub wears: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct TargetTest {
    types: Vec<String>,
    tags: Vec<String>,
    up_to_size: Option<usize>,
    at_least_size: Option<usize>,
    flying: bool,
    holding: Vec<String>,
    wears: Vec<String>,
    needs_zone: bool,
    except: Option<Box<Self>>,
    any_of: Vec<Self>,
}

pub fn size_rank(ruleset: Ruleset<'_>, size: Node<'_>) -> Option<usize> {
    let id = size.str()?;
    ruleset.at(paths::SIZES).items().position(|declared| id_of(declared) == id)
}

impl TargetTest {
    /// `None` where no test is written.
    pub fn read(ruleset: Ruleset<'_>, test: Node<'_>) -> Option<Self> {
        let inner = |test| Self::without_inner_tests(ruleset, test);
        Some(Self {
            except: inner(test.get("except")).map(Box::new),
            any_of: test.get("anyOf").items().filter_map(inner).collect(),
            ..inner(test)?
        })
    }

    fn without_inner_tests(ruleset: Ruleset<'_>, test: Node<'_>) -> Option<Self> {
        test.is_object().then(|| Self {
            types: owned_words(test.get("types")),
            tags: owned_words(test.get("tags")),
            up_to_size: size_rank(ruleset, test.get("upToSize")),
            at_least_size: size_rank(ruleset, test.get("atLeastSize")),
            flying: test.get("flying").is_true(),
            holding: owned_words(test.get("holding")),
            wears: owned_words(test.at("wears/tags")),
            needs_zone: test.has("insideZoneOf"),
            except: None,
            any_of: Vec::new(),
        })
    }

    /// One of the types or tags is enough, and all else that it asks must hold too. No size fits every size.
    pub fn fits(&self, nature: &Nature) -> bool {
        let shares = |asked: &[String], had: &[String]| asked.iter().any(|word| had.contains(word));
        let is_of_sort = (self.types.is_empty() && self.tags.is_empty())
            || shares(&self.types, nature.creature_type.as_slice())
            || shares(&self.tags, &nature.tags);
        let is_of_size = nature.size.is_none_or(|size| {
            self.up_to_size.is_none_or(|most| size <= most) && self.at_least_size.is_none_or(|least| size >= least)
        });
        is_of_sort
            && is_of_size
            && !self.needs_zone
            && (!self.flying || nature.flies)
            && (self.holding.is_empty() || shares(&self.holding, &nature.conditions))
            && (self.wears.is_empty() || shares(&self.wears, &nature.wears))
            && self.except.as_ref().is_none_or(|except| !except.fits(nature))
            && (self.any_of.is_empty() || self.any_of.iter().any(|test| test.fits(nature)))
    }

    /// Whether it asks about something that comes and goes in a fight.
    pub fn is_passing(&self) -> bool {
        self.needs_zone || !self.holding.is_empty() || self.any_of.iter().any(Self::is_passing)
    }
}

/// Whether a test fits, or there is none.
pub fn allows(test: Option<&TargetTest>, nature: &Nature) -> bool {
    test.is_none_or(|test| test.fits(nature))
}
