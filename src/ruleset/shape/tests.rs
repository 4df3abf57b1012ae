use crate::{
    document::{Document, Text},
    ruleset::{MARINARA, SYNTAX},
    shape::{Format, Severity},
};

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn real_rulesets_have_no_error() {
    let folder = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus/marinara"));
    let text = |name: &str, path: &str| Text::new(name, &std::fs::read_to_string(folder.join(path)).unwrap(), SYNTAX);
    for path in ["gravewatch.json", "ember-roads.json", "5e/ruleset.json"] {
        let mut document = Document::new(text("ruleset.json", path));
        for name in ["equipment", "magic_items", "spells"].map(|id| format!("catalogs/{id}.json")) {
            document.add(text(&name, &format!("5e/{name}")));
        }
        let report = MARINARA.checker().check(&document);
        report.problems().iter().for_each(|problem| println!("{path} {} {}", problem.address, problem.message));
        assert_eq!(report.tally().count(Severity::Error), 0);
    }
}
