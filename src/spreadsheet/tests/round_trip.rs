//! What is exported comes back the same.

use proptest::prelude::*;

use super::*;
use crate::workspace::Workspace;

fn assert_round_trips(document: &Document) {
    for file_type in FileType::ALL {
        let mut bench = Bench::new(document.clone());
        let sheet = bench.sheet();
        let bytes = file_type.write(&sheet).unwrap();
        let plan = bench.plan(&bytes);
        assert_eq!((plan.issues, plan.changes, plan.unchanged), (vec![], vec![], sheet.len() - 1), "{file_type:?}");

        let lists = bench.ruleset().item_catalogs().map(|catalog| catalog.entries.address());
        bench.apply(&lists.map(|list| Change::Set(list, Value::Array(vec![]))).collect::<Vec<_>>());
        assert_eq!(bench.ruleset().items().count(), 0);
        bench.import(&bytes);
        assert_eq!(bench.sheet(), sheet, "{file_type:?}");
        let columns = bench.columns();
        for (old, new) in Ruleset::new(document).items().zip(bench.ruleset().items()) {
            for column in columns.iter().filter(|column| column.key != "binds" && !column.cell(old).is_empty()) {
                assert_eq!(column.value(new), column.value(old), "{} of {}", column.key, old.id());
            }
        }
    }
}

#[test]
fn the_examples_come_back_from_each_file_type() {
    EXAMPLES.iter().for_each(|example| assert_round_trips(&example.document()));
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn the_real_rulesets_come_back_from_each_file_type() {
    let corpus = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus/marinara"));
    for name in ["ember-roads.json", "gravewatch.json", "5e"] {
        assert_round_trips(Workspace::open(&corpus.join(name)).unwrap().editor.document());
    }
}

#[test]
fn text_that_a_spreadsheet_would_run_or_convert_stays_text() {
    let texts = ["+1 Sword", "=x", "10-27", "@home", "007", "1e5", "TRUE", "#N/A", "Mar 3", "'=x", "'Tis", "end ", "-"];
    let mut bench = Bench::tidewrack();
    let entries = bench.ruleset().items().map(|item| item.entry.address());
    let changes = entries
        .zip(texts)
        .flat_map(|(entry, text)| ["label", "summary"].map(|key| Change::set(entry.child(key), text)));
    bench.apply(&changes.collect::<Vec<_>>());
    assert_round_trips(bench.0.document());

    let csv = String::from_utf8(FileType::Csv.write(&bench.sheet()).unwrap()).unwrap();
    let names: Vec<&str> = csv.lines().skip(1).take(11).filter_map(|line| line.split(',').next()).collect();
    assert_eq!(
        names,
        ["'+1 Sword", "'=x", "'10-27", "'@home", "'007", "'1e5", "'TRUE", "'#N/A", "'Mar 3", "''=x", "'Tis"]
    );
}

#[test]
fn a_broken_ruleset_is_not_changed_by_its_own_export() {
    let mut bench = Bench::tidewrack();
    let entry = |id, path| bench.item(id).entry.address().join(path);
    let changes = [
        Change::set(entry("cutlass", "item/category"), "Weapon"),
        Change::set(entry("cutlass", "item/stats/weight"), "3"),
        Change::set(entry("cutlass", "item/cost/unit"), "doubloon"),
        Change::set(entry("boathook", "item/tags"), 5),
        Change::set(entry("boathook", "summary"), "two\nlines"),
        Change::set(entry("boathook", "id"), "cutlass"),
    ];
    bench.apply(&changes);
    for file_type in FileType::ALL {
        let plan = bench.plan(file_type.write(&bench.sheet()).unwrap());
        assert_eq!((plan.issues, plan.changes), (vec![], vec![]));
    }
}

#[test]
fn every_title_and_key_leads_back_to_its_column() {
    for example in EXAMPLES {
        let columns = Bench::new(example.document()).columns();
        for (index, column) in columns.iter().enumerate() {
            assert_eq!(Target::named(&column.title, &columns), Some(Target::Column(index)), "{}", column.title);
            assert_eq!(Target::named(&column.key, &columns), Some(Target::Column(index)), "{}", column.key);
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]
    #[test]
    fn any_text_survives_the_clipboard(texts in prop::collection::vec("[a1 '\"=,;\t\n#剑e\u{301}-]{0,5}", 1..6)) {
        let row: Vec<Cell> = texts.iter().map(|text| if text.is_empty() { Cell::Empty } else { Cell::Text(text.clone()) }).collect();
        let block = read_block(&write_block(&[row.clone(), row]));
        let read: Vec<Vec<String>> = block.iter().map(|row| row.iter().map(Cell::text).collect()).collect();
        prop_assert_eq!(read, vec![texts.clone(), texts]);
    }
}

#[test]
fn every_column_of_the_schema_has_a_fixed_header() {
    let columns = Bench::tidewrack().columns();
    let of_schema = columns.iter().filter(|column| !column.is_stat() && !column.path.is_empty());
    let lacking =
        of_schema.filter(|column| !column.key.starts_with("filters.") && columns::fixed_header(&column.key).is_none());
    let lines: String = lacking.map(|column| format!("{} = {}\n", column.key, column.title)).collect();
    assert!(lines.is_empty(), "add to headers.txt:\n{lines}");
}
