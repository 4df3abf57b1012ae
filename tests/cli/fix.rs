use crate::harness::{Sandbox, ruleset};

fn source() -> String {
    format!("{:#}\n", ruleset()).replace("Rope", "结实的麻绳，可以用来攀爬城墙")
}

#[test]
fn slips_of_pasted_text_are_mended() {
    let sandbox = Sandbox::new();
    let slips = source().replace("\"trial\",", "“trial”，").replace("\"dc\": 10", "\"dc\":\u{3000}10,");
    sandbox.write("rules.json", format!("```json\n{slips}```"));
    sandbox.run(&["check", "rules.json"]).ends(1);
    sandbox.run(&["fix", "rules.json"]).ends(0);
    assert_eq!(sandbox.read("rules.json").trim(), source().trim());
}

#[test]
fn a_guess_is_left_to_the_author() {
    let (sandbox, broken) = (Sandbox::new(), source().replace("\"category\": \"tool\"", "\"category\": \"toll\""));
    sandbox.write("rules.json", &broken);
    assert!(sandbox.run(&["fix", "rules.json"]).ends(1).stdout.contains("2 errors left"));
    assert_eq!(sandbox.read("rules.json"), broken);
}

#[test]
fn a_code_page_is_named_and_converted_only_on_request() {
    let (sandbox, gbk) = (Sandbox::new(), encoding_rs::GBK.encode(&source()).0.into_owned());
    sandbox.write("rules.json", &gbk);
    assert!(sandbox.run(&["check", "rules.json"]).ends(1).stdout.contains("GBK"));
    sandbox.run(&["export", "rules.json", "-o", "out.json"]).ends(1);
    sandbox.run(&["fix", "rules.json"]).ends(1);
    assert_eq!(std::fs::read(sandbox.path("rules.json")).unwrap(), gbk);
    sandbox.run(&["fix", "rules.json", "--encoding", "gbk"]).ends(0);
    assert_eq!(sandbox.read("rules.json"), source());
}
