use serde_json::json;

use super::{build::*, *};
use crate::{
    document::{Document, Syntax, Text},
    text::words,
};

static TAG: Kind = Kind::new("tag", "tag", Some(&codes::BAD_CHOICE));

fn shape() -> Shape {
    object! {
        req "label" string(1, 5), "Label", "";
        opt "tags" list(string(1, 9).declares(&TAG), 0, 3), "Tags", "";
        opt "has" distinct(string(1, 9).names(&TAG), 1, 3), "Has", "";
        opt "count" either([("Number", int(1, 9)), ("Read", object! { req "stat" string(1, 9), "Stat", ""; })]), "Count", "";
        opt "loud" flag(), "Loud", "", .since(2).everyday();
    }
}

fn problems_of(document: &Document) -> Vec<Problem> {
    let (shape, mut names, mut problems) = (shape(), Names::default(), Problems::default());
    names.collect(&shape, document.main().root(), &|_| true);
    ShapeCheck { document, names: &names, problems: &mut problems, on_role: &mut |_, _, _| true, declarer: |_| None }
        .check(&shape, document.main().root());
    problems.0
}

/// Expects one problem, whose first fix gives `after` and leaves none.
#[track_caller]
fn check_fix(before: &str, code: &str, after: &str) {
    let mut document = Document::new(Text::new("a", before, Syntax::JSON));
    let problems = problems_of(&document);
    assert_eq!(problems.iter().map(|problem| problem.code.id).collect::<Vec<_>>(), [code]);
    document.apply(&problems[0].fixes[0].changes, &|_, _| Vec::new()).unwrap();
    assert_eq!((document.main().source().as_str(), problems_of(&document)), (after, Vec::new()));
}

#[test]
fn one_mistake_gives_one_problem_and_a_fix() {
    check_fix(r#"{"lable": "a"}"#, "unknown-key", r#"{"label": "a"}"#);
    check_fix(r#"{"label": "a", "count": "3"}"#, "wrong-type", r#"{"label": "a", "count": 3}"#);
    check_fix(r#"{"label": "a", "count": 12}"#, "out-of-range", r#"{"label": "a", "count": 9}"#);
    check_fix(r#"{"label": "a", "count": null}"#, "wrong-type", r#"{"label": "a"}"#);
    check_fix(r#"{"label": "a", "loud": false}"#, "bad-choice", r#"{"label": "a"}"#);
    check_fix(r#"{"label": "a", "has": []}"#, "list-length", r#"{"label": "a"}"#);
    check_fix(r#"{"label": "b", "label": "a"}"#, "repeated-key", r#"{"label": "a"}"#);
    check_fix(
        r#"{"label": "a", "tags": ["shot"], "has": ["shto"]}"#,
        "bad-choice",
        r#"{"label": "a", "tags": ["shot"], "has": ["shot"]}"#,
    );
}

#[test]
fn a_blank_value_has_only_the_required_keys() {
    assert_eq!(shape().blank(&Names::default()), json!({"label": ""}));
}

#[test]
fn any_label_gives_a_valid_free_id() {
    let id = |label| words::id_from_label(label, '-', "item", |id| ["rope", "item-1"].contains(&id));
    assert_eq!(
        ["Witch's Épée +1", "Rope", "长剑", "10-foot pole"].map(id),
        ["witchs-epee-1", "rope-2", "item-2", "item-10-foot-pole"]
    );
}
