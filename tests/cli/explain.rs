use crate::harness::Sandbox;

#[test]
fn a_code_is_explained_and_listed() {
    let sandbox = Sandbox::new();
    let help = sandbox.run(&["explain", "unknown-tag"]).ends(0).stdout;
    assert!(help.starts_with("error[unknown-tag]") && help.contains("items.tags"), "{help}");
    let list = sandbox.run(&["explain"]).ends(0).stdout;
    assert!(["syntax ", "encoding ", "gear-empty "].iter().all(|code| list.lines().any(|line| line.starts_with(code))));
}

#[test]
fn a_misspelt_code_is_refused_with_the_nearest() {
    assert!(Sandbox::new().run(&["explain", "unknwon-tag"]).ends(1).stderr.contains("did you mean unknown-tag?"));
}
