//! The sorts of section, for a path in the ruleset's own file.

use crate::{
    ruleset::model::Ruleset,
    ui::editor::{
        form::Keys,
        tab::{Content, Section},
    },
};

/// A list of things, each with a page.
pub fn list(ruleset: Ruleset<'_>, title: &str, path: &str, noun: &'static str, about: &'static str) -> Section {
    Section::new(title, ruleset.address(path), Content::Things(noun), about)
}

/// A form for some keys of an object.
pub fn keys(
    ruleset: Ruleset<'_>,
    title: &str,
    path: &str,
    only: &'static [&'static str],
    about: &'static str,
) -> Section {
    Section::new(title, ruleset.address(path), Content::Form(Keys::Only(only)), about)
}

/// A form for an object, but for the keys that other sections show.
pub fn form(
    ruleset: Ruleset<'_>,
    title: &str,
    path: &str,
    except: &'static [&'static str],
    about: &'static str,
) -> Section {
    Section::new(title, ruleset.address(path), Content::Form(Keys::Except(except)), about)
}
