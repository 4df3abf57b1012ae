//! The rules that look at more than one catalog entry. They read an entry only through its [`Facts`].

mod facts;
mod index;
mod kits;
mod links;
mod named;
mod siblings;
mod sought;
mod supply;
mod unused;

pub use facts::{Facts, NameKeys};
pub use index::{CatalogFacts, IndexedCatalog};
pub use links::fake_keys;
pub use siblings::{clashes_with_none, same_names};

use super::RuleCx;
use crate::shape::{Code, Problems};

/// All of these rules but [`same_names`], which has its own facts because a name changes with every key typed.
pub fn check(cx: RuleCx<'_>, catalogs: &[IndexedCatalog<'_>], problems: &mut Problems) {
    catalogs.iter().for_each(|indexed| siblings::check(*indexed, problems));
    if cx.ruleset.at("items").is_object() {
        let index = index::Index::new(catalogs);
        links::check(&index, problems);
        named::check(cx, &index, problems);
        kits::check(cx, &index, problems);
        supply::check(cx, &index, problems);
        unused::check(cx, &index, problems);
    }
    sought::check(cx, catalogs, problems);
}

pub fn codes() -> Vec<&'static Code> {
    [siblings::CODES, links::CODES, named::CODES, kits::CODES, supply::CODES, unused::CODES].concat()
}

#[cfg(test)]
pub const CASES: [&[super::testing::Case]; 7] =
    [siblings::CASES, links::CASES, named::CASES, kits::CASES, sought::CASES, supply::CASES, unused::CASES];
