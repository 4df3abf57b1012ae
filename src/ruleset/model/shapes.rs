//! Which shape each text of a ruleset has.

use super::{Holds, Ruleset};
use crate::{
    document::{Address, Document, Node, Text},
    ruleset::schema::{self, id_kinds, paths},
    shape::{Key, Schema, Shape},
};

pub static SCHEMA: RulesetSchema = RulesetSchema;

pub struct RulesetSchema;

impl Schema for RulesetSchema {
    fn shape(&self, document: &Document, text: &Text) -> Option<&'static Shape> {
        if text.name() == document.main().name() {
            return Some(schema::ruleset());
        }
        let mut headers = Ruleset::new(document).at(paths::CATALOGS).items();
        headers.any(|header| header.get("asset").str() == Some(text.name())).then(schema::catalog_file)
    }

    fn key_label<'a>(&self, document: &'a Document, key: &'static Key) -> &'a str {
        let ruleset = Ruleset::new(document);
        if key.name == "binds" && ruleset.binding().exists() { ruleset.binding_word() } else { key.label }
    }

    fn holds_named_things(&self, document: &Document, member: &Address) -> bool {
        [paths::CATALOGS, paths::CURRENCIES].iter().any(|list| member.parent() == Some(document.main().address(list)))
    }

    fn rival_lists<'a>(&self, document: &'a Document, list: &Address) -> Vec<Node<'a>> {
        let ruleset = Ruleset::new(document);
        if let Some(own) = ruleset.catalogs().find(|catalog| catalog.entries_address() == *list) {
            let alike = ruleset.catalogs().filter(|other| other.holds == own.holds && own.holds != Holds::Rows);
            return alike.map(|catalog| catalog.entries).collect();
        }
        if ruleset.address(paths::CURRENCIES).contains(list) && list.last() == Some(&"units".into()) {
            return ruleset.currencies().items().map(|family| family.get("units")).collect();
        }
        let pair = id_kinds::RIVALS.iter().find(|pair| pair.iter().any(|kind| ruleset.list_address(kind) == *list));
        pair.into_iter().flatten().map(|kind| ruleset.list(kind)).collect()
    }
}
