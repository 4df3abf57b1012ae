//! The ruleset format as the editor sees it.

use super::{
    check::{self, RulesetChecker},
    edit::declare,
    model::{self, Ruleset, SCHEMA},
    package::layout,
    schema::{self, roles},
};
use crate::{
    document::{Address, Document, Node, Text},
    shape::{
        Checker, Code, Declare, Declared, Folder, Format, Key, Kind, Names, Needed, Recognised, Role, Schema, Shape,
    },
};

pub static MARINARA: Marinara = Marinara;

pub struct Marinara;

impl Schema for Marinara {
    fn shape(&self, document: &Document, text: &Text) -> Option<&'static Shape> {
        SCHEMA.shape(document, text)
    }

    fn key_label<'a>(&self, document: &'a Document, key: &'static Key) -> &'a str {
        SCHEMA.key_label(document, key)
    }

    fn holds_named_things(&self, document: &Document, member: &Address) -> bool {
        SCHEMA.holds_named_things(document, member)
    }

    fn rival_lists<'a>(&self, document: &'a Document, list: &Address) -> Vec<Node<'a>> {
        SCHEMA.rival_lists(document, list)
    }
}

impl Format for Marinara {
    fn id(&self) -> &'static str {
        "marinara"
    }

    fn name(&self) -> &'static str {
        "Marinara ruleset"
    }

    fn recognise(&self, folder: &dyn Folder, file: Option<&str>) -> Option<Recognised> {
        layout::recognise(folder, file)
    }

    fn needs(&self, main: &Text, root: &dyn Folder) -> Vec<Needed> {
        layout::needs(main, root)
    }

    fn checker(&self) -> Box<dyn Checker> {
        Box::new(RulesetChecker::default())
    }

    fn codes(&self) -> Vec<&'static Code> {
        [schema::CODES, &check::rules::codes(), check::package::CODES].concat()
    }

    fn choices(&self, document: &Document, names: &Names, kind: &Kind) -> Vec<Declared> {
        model::choices(Ruleset::new(document), names, kind)
    }

    fn find(&self, document: &Document, names: &Names, kind: &Kind, name: &str) -> Option<Declared> {
        model::find(Ruleset::new(document), names, kind, name)
    }

    fn declared_keys(&self, document: &Document, role: Role) -> Option<Vec<(Declared, Shape)>> {
        (role == roles::ITEM_STATS).then(|| model::stat_shapes(Ruleset::new(document)))
    }

    fn declarer(&self, kind: &Kind) -> Option<Declare> {
        declare::declarer(kind)
    }
}
