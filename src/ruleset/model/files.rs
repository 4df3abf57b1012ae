//! The files of a ruleset: their names, their syntax, and which of them belong in a package.

use crate::{
    document::{Dialect, Document, Node, Syntax, Text},
    ruleset::schema::patterns::is_allowed_id,
};

/// How a ruleset and its catalog files are read.
pub const SYNTAX: Syntax =
    Syntax { dialect: Dialect::Json, comment_key: Some("$comment"), long_lists: &["entries", "catalogs/*/entries"] };

/// The `format` of a package file.
pub const PACKAGE_FORMAT: &str = "marinara-ruleset";
pub const RULESET: &str = "ruleset.json";
pub const MANIFEST: &str = "manifest.json";
/// The name of the text that is a package file's outer object, with `""` in place of each member taken out of it.
pub const ENVELOPE: &str = "(package)";

/// What a package may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    Ruleset,
    Catalog,
    Translation,
}

impl Member {
    pub fn of(path: &str) -> Option<Self> {
        match path.strip_suffix(".json")?.split_once('/') {
            None if path == RULESET => Some(Self::Ruleset),
            Some(("catalogs", id)) if is_allowed_id(id) => Some(Self::Catalog),
            Some(("locales", language)) if is_language(language) => Some(Self::Translation),
            _ => None,
        }
    }

    /// The most bytes that the Engine takes.
    pub const fn limit(self) -> usize {
        match self {
            Self::Ruleset => 512 << 10,
            Self::Catalog => 2 << 20,
            Self::Translation => 8 << 20,
        }
    }

    pub fn syntax(self) -> Syntax {
        if self == Self::Translation { Syntax::JSON } else { SYNTAX }
    }
}

/// The one path that the Engine takes for a catalog's own file.
pub fn catalog_file(id: &str) -> String {
    format!("catalogs/{id}.json")
}

fn is_language(code: &str) -> bool {
    let parts: Vec<&str> = code.split('-').collect();
    let is_subtag = |part: &&str| (2..=8).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric());
    let is_primary = (2..=3).contains(&parts[0].len()) && parts[0].chars().all(|c| c.is_ascii_lowercase());
    is_primary && parts.len() <= 3 && parts[1..].iter().all(is_subtag)
}

/// The texts that belong in a package, each with its path there: the ruleset, the catalog files it names, translations.
///
/// A package file also keeps a catalog file that nothing names, which would otherwise be lost to a slip in the ruleset.
pub fn members(document: &Document) -> Vec<(&str, Member, &Text)> {
    let assets: Vec<&str> = assets(document.main().root()).collect();
    let others = document.texts().skip(1).filter_map(|text| match Member::of(text.name())? {
        Member::Catalog if !assets.contains(&&**text.name()) && document.text(ENVELOPE).is_none() => None,
        Member::Ruleset => None,
        member => Some((&**text.name(), member, text)),
    });
    std::iter::once((RULESET, Member::Ruleset, document.main())).chain(others).collect()
}

/// The catalog files that a ruleset names.
pub fn assets(root: Node<'_>) -> impl Iterator<Item = &str> {
    let is_catalog_file =
        |path: &&str| path.strip_prefix("catalogs/").is_some_and(|name| name.ends_with(".json") && !name.contains('/'));
    root.get("catalogs").items().filter_map(|header| header.get("asset").str()).filter(is_catalog_file)
}
