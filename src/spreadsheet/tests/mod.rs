mod editing;
mod limits;
mod people;
mod round_trip;
mod twice;

use serde_json::Value;

use super::*;
use crate::{
    document::{Change, Document},
    ruleset::{
        MARINARA,
        examples::EXAMPLES,
        model::{Item, Ruleset},
    },
    shape::Editor,
    text::number::Decimal,
};

/// A ruleset under edit, with the steps of an export and an import.
struct Bench(Editor);

impl Bench {
    fn new(document: Document) -> Self {
        Self(Editor::new(document, &MARINARA))
    }

    fn tidewrack() -> Self {
        Self::new(EXAMPLES[0].document())
    }

    fn ruleset(&self) -> Ruleset<'_> {
        Ruleset::new(self.0.document())
    }

    fn columns(&self) -> Columns {
        Columns::new(self.ruleset(), &self.0.report().names)
    }

    fn item(&self, id: &str) -> Item<'_> {
        self.ruleset().items().find(|item| item.id() == id).unwrap_or_else(|| panic!("no item {id}"))
    }

    fn value(&self, id: &str, path: &str) -> Value {
        self.item(id).entry.at(path).to_value()
    }

    fn sheet(&self) -> Vec<Vec<Cell>> {
        self.columns().sheet(&self.ruleset().items().collect::<Vec<_>>())
    }

    fn plan_with(&self, bytes: &[u8], options: &ImportOptions) -> Plan {
        let columns = self.columns();
        let table = Workbook::read(bytes, None, &columns).unwrap().tables.remove(0);
        plan_import(self.ruleset(), &columns, &table, &Mapping::guess(&table, &columns), options)
    }

    fn plan(&self, bytes: impl AsRef<[u8]>) -> Plan {
        self.plan_with(bytes.as_ref(), &ImportOptions::default())
    }

    fn issues(&self, bytes: impl AsRef<[u8]>) -> Vec<String> {
        self.plan(bytes).issues.iter().map(ToString::to_string).collect()
    }

    fn apply(&mut self, changes: &[Change]) {
        self.0.apply("Test", changes).unwrap();
    }

    #[track_caller]
    fn import(&mut self, bytes: impl AsRef<[u8]>) -> Plan {
        let plan = self.plan(bytes);
        assert_eq!(plan.issues, []);
        self.apply(&plan.changes);
        plan
    }
}
