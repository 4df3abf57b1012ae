mod bullets;
mod editing;
mod formats;
mod habits;
mod limits;
mod people;
mod round_trip;
mod twice;

use serde_json::{Value, json};

use super::*;
use crate::{
    document::{Change, Document, Text},
    ruleset::{
        MARINARA,
        examples::EXAMPLES,
        model::{Item, Ruleset, SYNTAX, label_of},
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

    /// Three coins, a weight in lb, three tags, three items, and fights in metres.
    fn base() -> Self {
        Self::new(Document::new(Text::new("ruleset.json", include_str!("../../../tests/lists/base.json"), SYNTAX)))
    }

    /// One coin, and no weight, tags, rarities or items.
    fn bare() -> Self {
        Self::bare_with(json!({}))
    }

    fn bare_with(mut items: Value) -> Self {
        let mut bench = Self::base();
        let ruleset = bench.ruleset();
        for key in ["categories", "slots"] {
            items[key] = ruleset.at("items").get(key).to_value();
        }
        items["stats"] = json!([ruleset.stats().nth(0).to_value()]);
        items["currencies"] =
            json!([{ "id": "money", "label": "Money", "units": [{ "id": "silver", "label": "silver", "value": 1 }] }]);
        let [block, goods, foes] = ["items", "catalogs/0/entries", "catalogs/1"].map(|path| ruleset.address(path));
        bench.apply(&[Change::Set(block, items), Change::Set(goods, json!([])), Change::Remove(foes)]);
        bench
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

    /// The plan that the window shows, once these answers are given.
    fn suggested_plan(&self, bytes: &[u8], given: &[(Topic, &str, Answer)]) -> Plan {
        let (columns, mut answers) = (self.columns(), Answers::new(Unanswered::Suggested));
        for (topic, word, answer) in given {
            answers.give(*topic, word, answer.clone());
        }
        let table = Workbook::read(bytes, None, &columns).unwrap().tables.remove(0);
        let mut mapping = Mapping::guess(&table, &columns);
        mapping.suggest(&table, &columns);
        plan_import(self.ruleset(), &columns, &table, &mapping, &ImportOptions { answers, ..ImportOptions::default() })
    }

    /// Applies that plan. It must take every row, leave no error, and have nothing to change a second time.
    #[track_caller]
    fn review(&mut self, bytes: impl AsRef<[u8]>, given: &[(Topic, &str, Answer)]) -> Plan {
        let plan = self.suggested_plan(bytes.as_ref(), given);
        assert_eq!(texts(&plan.issues), [""; 0]);
        assert_eq!(plan.new_errors(self.0.document()).unwrap(), [""; 0]);
        self.apply(&plan.changes);
        let again = self.suggested_plan(bytes.as_ref(), given);
        assert_eq!((texts(&again.issues), again.changes), (vec![], vec![]), "the second time");
        plan
    }

    /// The cells that each item of an applied plan now has, but for those that the weapon templates choose.
    fn described(&self, plan: &Plan) -> Vec<String> {
        let columns = self.columns();
        let is_chosen = |key: &str| key == "attack.budget" || key.contains("toHit") || key.ends_with("abilities");
        let shown = || columns[columns.category..].iter().filter(|column| !is_chosen(&column.key));
        let described = |change: &ItemChange| {
            let item = self.ruleset().item(&change.reference).unwrap();
            let cells = shown().map(|column| column.cell(item).text());
            format!("{}: {}", item.label(), crate::text::words::joined(cells, "; "))
        };
        plan.items.iter().map(described).collect()
    }

    fn coins(&self) -> Vec<String> {
        self.ruleset().coins().map(|coin| format!("{} {}", label_of(coin), coin.get("value").raw())).collect()
    }

    fn issues(&self, bytes: impl AsRef<[u8]>) -> Vec<String> {
        texts(&self.plan(bytes).issues)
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

fn texts(issues: &[Issue]) -> Vec<String> {
    issues.iter().map(ToString::to_string).collect()
}
