//! Where one of the Engine's dotted paths leads, in the files as the author keeps them.
//!
//! The form that was sent may differ from those: a catalog's file may have been brought inline, or the other way round.

use crate::{
    document::{Address, Document, Node},
    ruleset::model::{
        Ruleset,
        files::{Member, RULESET},
        manifest,
    },
};

const ROOT: &str = "(root)";

pub struct Place<'p> {
    /// The deepest value on the path that exists, or else the root of the ruleset.
    pub address: Address,
    /// The part of the path that the address does not say, such as the name of a missing key.
    pub rest: &'p str,
}

pub fn in_single_file<'p>(document: &Document, path: &'p str) -> Place<'p> {
    place(document, document.main().root(), path, path)
}

/// The first word names one of the package's documents.
pub fn in_package<'p>(document: &Document, path: &'p str) -> Place<'p> {
    let (name, inside) = path.split_once(' ').unwrap_or((path, ""));
    let entries_of = |id: &str| Ruleset::new(document).catalog(id).and_then(|catalog| catalog.entries.present());
    let start = match name {
        RULESET => Some(document.main().root()),
        "manifest" => manifest::find(document),
        // An inline catalog's header has its `entries` where a catalog file has them.
        _ if Member::of(name) == Some(Member::Catalog) => document.text(name).map(|file| file.root()).or_else(|| {
            let id = name.strip_prefix("catalogs/")?.strip_suffix(".json")?;
            entries_of(id)?.parent()
        }),
        _ => entries_of(name).filter(|_| !name.is_empty()),
    };
    match start {
        Some(start) => place(document, start, inside, path),
        None => Place { address: document.main().address(""), rest: path },
    }
}

fn place<'p>(document: &Document, start: Node<'_>, path: &'p str, whole: &'p str) -> Place<'p> {
    let path = if path == ROOT { "" } else { path };
    let (node, rest) = deepest(Ruleset::new(document), start, path);
    // What fits nowhere may be the start of a sentence that the Engine cut as though it were a path.
    let fits_nowhere = !path.is_empty() && rest.len() == path.len();
    Place { address: node.address(), rest: if fits_nowhere { whole } else { rest } }
}

/// The last value that a path leads to, and what is left of the path there.
fn deepest<'a, 'p: 'a>(ruleset: Ruleset<'a>, node: Node<'a>, path: &'p str) -> (Node<'a>, &'p str) {
    if path.is_empty() {
        return (node, path);
    }
    let after = |step: &str| match path.strip_prefix(step)? {
        "" => Some(""),
        rest => rest.strip_prefix('.'),
    };
    let first = path.split('.').next().unwrap_or_default();
    let item = first.parse().ok().and_then(|index| node.nth(index).present()).map(|item| (first, item));
    let catalog = ruleset.catalogs().find(|catalog| catalog.header.is_same(node));
    let entries_in_file = catalog.and_then(|catalog| catalog.entries.present()).map(|entries| ("entries", entries));
    // Nothing is escaped, so a key with a dot in it spans several segments.
    let steps = item.into_iter().chain(entries_in_file).chain(node.members_and_comment());
    let ends = steps.filter_map(|(step, inner)| Some(deepest(ruleset, inner, after(step)?)));
    ends.min_by_key(|(_, rest)| rest.len()).unwrap_or((node, path))
}
