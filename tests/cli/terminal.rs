use crate::harness::{Sandbox, ruleset};

const ESCAPES: &str = "\u{1b}[2J\u{9b}31m\u{7}\r";

#[test]
fn no_command_passes_a_control_character_from_a_file_to_the_terminal() {
    let mut rules = ruleset();
    rules["catalogs"][0]["entries"][0]["label"] = format!("Rope{ESCAPES}").into();
    rules["items"]["categories"][0]["label"] = format!("Tool{ESCAPES}").into();
    rules[format!("key{ESCAPES}")] = true.into();
    let sandbox = Sandbox::with(&rules);
    sandbox.write("sheet.csv", "Name,Category,H\u{1b}[31m\nNew\u{9b},tool\n");
    let commands: [&[&str]; 8] = [
        &["check", "rules.json"],
        &["check", "rules.json", "--json"],
        &["show", "item", "rules.json", "kit/rope"],
        &["uses", "rules.json", "category", "tool"],
        &["items", "import", "rules.json", "sheet.csv"],
        &["export", "rules.json", "-o", "out.json"],
        &["schema", "rules.json"],
        &["fix", "rules.json"],
    ];
    for args in commands {
        let output = sandbox.run(args);
        let said = output.stdout + &output.stderr;
        assert!(output.status < 2 && !said.contains(|c: char| c.is_control() && c != '\n'), "{args:?}: {said:?}");
    }
}

#[test]
fn json_output_still_says_what_the_file_does() {
    let mut rules = ruleset();
    rules[format!("key{ESCAPES}")] = true.into();
    let output = Sandbox::with(&rules).run(&["check", "rules.json", "--json"]).json();
    assert!(output.to_string().contains("/key\\u001b[2J\u{9b}31m"), "{output}");
}
