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

#[cfg(test)]
mod tests {
    use super::SCHEMA;
    use crate::{document::compare, ruleset::check::rules::testing::document, shape::Wording};

    /// The place of each value that a patch changes, with what it was and is.
    fn changes(before: &str, after: &str) -> Vec<String> {
        let document = document(after);
        let worded = compare(&self::document(before), &document).into_iter().map(|found| {
            let wording =
                Wording { schema: &SCHEMA, document: &document, file: &found.address.file, waypoints: &found.place };
            let [old, new] =
                [&found.old, &found.new].map(|side| side.as_ref().map_or("-".into(), |it| wording.value(it)));
            format!("{} | {old} | {new}", wording.place())
        });
        worded.collect()
    }

    #[test]
    fn a_change_is_told_in_the_words_of_the_forms() {
        let told = |before, after| changes(before, after).concat().replace("Catalogs › Goods › Entries › ", "");
        assert_eq!(told(r#"{"I/stack": "5"}"#, r#"{"I/stack": 5}"#), r#"Thing › Stack size | "5" | 5"#);
        assert_eq!(told(r#"{"I/service": true, "I/odd": []}"#, r#"{"I/odd": []}"#), "Thing › Service | yes | -");
        assert_eq!(told(r#"{"I/odd": "a b"}"#, r#"{"I/odd": "a\nb"}"#), "Thing › odd | \"a b\" | \"a\nb\"");
        assert_eq!(told("{}", r#"{"I/odd": []}"#), "Thing › odd | - | empty");
        assert_eq!(
            told(
                "{}",
                r#"{"catalogs/0/entries/-": {"id": "tea", "item": {"tags": ["a", "b"], "use": {"kind": "heal"}}}}"#
            ),
            r#"tea | - | Id: "tea", Tags: ("a", "b"), Use: (Kind: Heals)"#
        );
    }

    #[test]
    fn only_the_start_of_a_long_value_is_told() {
        for long in [r#"["<text>", 5000]"#, r#"["<list>", 5000, "剑"]"#] {
            let told = changes("{}", &format!(r#"{{"I/odd": {long}}}"#)).concat();
            assert!(told.len() < 700 && told.ends_with(" …"), "{told}");
        }
    }
}
