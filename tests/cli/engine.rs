// The library's tests use the rest of it.
#[allow(dead_code)]
#[path = "../../src/engine/tests/mock.rs"]
mod mock;

use serde_json::{Value, json};

use self::mock::{CHECK, HEALTH, IMPORT, IMPORT_PACKAGE, LIST, Mock, Reply, SOURCE, member};
use crate::harness::{Output, Sandbox, ruleset, write_folder};

/// A folder with `rules.json` and `pack`, and an Engine of its own.
struct Desk {
    sandbox: Sandbox,
    mock: Mock,
}

impl Desk {
    fn new() -> Self {
        let sandbox = Sandbox::with(&ruleset());
        write_folder(&sandbox);
        Self { sandbox, mock: Mock::start() }
    }

    fn run(&self, args: &[&str]) -> Output {
        self.run_with(args, &[])
    }

    fn run_with(&self, args: &[&str], variables: &[(&str, &str)]) -> Output {
        let mut command = self.sandbox.command(&[&["engine"], args, &["--url", &self.mock.url()]].concat());
        command.env_remove("RULESMITH_ENGINE_SECRET").envs(variables.iter().copied()).output().unwrap().into()
    }

    fn version_in(&self, file: &str) -> Value {
        serde_json::from_str::<Value>(&self.sandbox.read(file)).unwrap()["version"].clone()
    }
}

/// The text of a ruleset with the same id and another name.
fn earlier(version: i64) -> String {
    let mut rules = ruleset();
    (rules["version"], rules["name"]) = (version.into(), "Earlier".into());
    rules.to_string()
}

#[test]
fn check_sends_a_single_file_as_it_is_but_for_its_byte_order_mark() {
    let (desk, text) = (Desk::new(), format!("{:#}", ruleset()).replace('\n', "\r\n").replace("Rope", "绳"));
    desk.sandbox.write("rules.json", format!("\u{feff}{text}"));
    let output = desk.run(&["check", "rules.json"]).ends(0);
    assert!(output.stdout.contains("0 errors") && output.stdout.contains("accepts it. It needs Capability API 1.815"));
    assert_eq!(desk.mock.routes(), [HEALTH, CHECK]);
    assert_eq!(desk.mock.last(CHECK).body["definition"], text);
    assert_eq!(desk.run(&["check", "rules.json", "--json"]).ends(0).json(), json!({"problems": []}));
}

#[test]
fn check_prints_the_engines_problems_as_check_does() {
    let desk = Desk::new();
    let issues = || Reply::issues(&[("catalogs/kit.json entries.1.item.category", "Not this one"), ("", "Too big")]);
    desk.mock.next(CHECK, issues()).next(CHECK, issues());
    let json = desk.run(&["check", "pack", "--json"]).ends(1).json();
    let row = |file: &str, pointer: &str, line: usize, column: usize, message: &str| {
        let file = std::path::Path::new("pack").join(file.replace('/', std::path::MAIN_SEPARATOR_STR));
        json!({"file": file, "pointer": pointer, "line": line, "column": column,
            "severity": "error", "code": "engine-refuses", "message": message})
    };
    let in_catalog = row("catalogs/kit.json", "/entries/1/item/category", 16, 21, "Not this one");
    assert_eq!(json, json!({"problems": [row("ruleset.json", "", 1, 1, "Too big"), in_catalog]}));
    let text = desk.run(&["check", "pack"]).ends(1).stdout;
    assert!(text.contains("error[engine-refuses]: Not this one") && text.contains("pack: 2 errors"), "{text}");
    assert_eq!(
        member(&desk.mock.last(CHECK).body["package"], "catalogs/kit.json"),
        desk.sandbox.read("pack/catalogs/kit.json")
    );
    desk.sandbox.run(&["explain", "engine-refuses"]).ends(0);
}

#[test]
fn check_leaves_even_broken_syntax_and_a_stale_package_file_to_the_engine() {
    let desk = Desk::new();
    desk.sandbox.write("rules.json", "{\"schemaVersion\": 1,,");
    desk.mock.next(CHECK, Reply::issues(&[("(root)", "Not JSON")]));
    assert!(desk.run(&["check", "rules.json"]).ends(1).stdout.contains("Not JSON"));
    assert_eq!(desk.mock.last(CHECK).body["definition"], "{\"schemaVersion\": 1,,");

    desk.sandbox.run(&["export", "pack", "--package", "-o", "one.json"]).ends(0);
    let mut package: Value = serde_json::from_str(&desk.sandbox.read("one.json")).unwrap();
    package["manifest"]["files"][0]["sha256"] = "0".repeat(64).into();
    desk.sandbox.write("one.json", format!("\u{feff}{package}"));
    assert_eq!(desk.run(&["check", "one.json", "--json"]).ends(1).json()["problems"][0]["pointer"], "/manifest");
    assert_eq!(desk.mock.last(CHECK).body["package"], package);
}

#[test]
fn import_checks_first_and_says_what_becomes_of_running_games() {
    let desk = Desk::new();
    let output = desk.run(&["import", "rules.json"]).ends(0);
    assert_eq!(output.stdout, "Imported local/trial, version 1\n");
    assert!(output.stderr.contains("A running game stays on its old version"));
    assert_eq!(desk.mock.routes(), [HEALTH, CHECK, LIST, IMPORT]);
    assert_eq!(desk.mock.last(IMPORT).body["definition"], desk.sandbox.read("rules.json"));
    assert!(desk.run(&["import", "rules.json", "--bump"]).ends(0).stdout.contains("unchanged"));
    assert_eq!(desk.mock.versions(), [1]);
}

#[test]
fn a_taken_version_is_refused_until_bump_takes_the_next_free_one() {
    for (path, main) in [("rules.json", "rules.json"), ("pack", "pack/ruleset.json")] {
        let desk = Desk::new();
        let before = desk.sandbox.read(main);
        desk.mock.install("local/trial", &earlier(1), &[]).install("local/trial", &earlier(4), &[]);
        assert!(desk.run(&["import", path]).ends(1).stderr.contains("The next free version is 5"));
        assert_eq!((desk.mock.versions(), desk.version_in(main)), (vec![1, 4], json!(1)));
        assert!(desk.run(&["import", path, "--bump"]).ends(0).stdout.contains("version 5"));
        assert_eq!(desk.mock.versions(), [1, 4, 5]);
        assert_eq!(desk.sandbox.read(main), before.replacen("\"version\": 1", "\"version\": 5", 1));
    }
}

#[test]
fn a_package_file_is_bumped_with_fresh_hashes() {
    let desk = Desk::new();
    desk.sandbox.run(&["export", "pack", "--package", "-o", "one.json"]).ends(0);
    desk.mock.install("local/trial", &earlier(1), &[]);
    desk.run(&["import", "one.json", "--bump"]).ends(0);
    assert!(desk.run(&["import", "one.json"]).ends(0).stdout.contains("version 2, unchanged"));
}

#[test]
fn import_warns_of_a_higher_version() {
    let desk = Desk::new();
    desk.mock.install("local/trial", &earlier(3), &[]);
    assert!(desk.run(&["import", "rules.json"]).ends(0).stderr.contains("also has version 3"));
}

#[test]
fn what_the_engine_or_an_export_refuses_is_not_imported() {
    let (desk, mut rules) = (Desk::new(), ruleset());
    desk.mock.next(CHECK, Reply::issues(&[("name", "Not this one")]));
    assert!(desk.run(&["import", "rules.json"]).ends(1).stdout.contains("Not this one"));
    rules["catalogs"][0]["entries"][0]["item"]["category"] = "toll".into();
    desk.sandbox.write("faulty.json", rules.to_string());
    assert!(desk.run(&["import", "faulty.json"]).ends(1).stderr.contains("unknown-category"));
    assert_eq!(desk.mock.routes(), [HEALTH, CHECK, HEALTH, CHECK]);

    desk.mock.next(IMPORT, Reply::error(400, "That id is reserved"));
    assert!(desk.run(&["import", "rules.json"]).ends(1).stdout.contains("That id is reserved"));
    let issues = json!({"error": "First", "issues": ["catalogs/kit.json entries.0.label: Too plain"]});
    desk.mock.next(IMPORT_PACKAGE, Reply::json(400, issues));
    assert!(desk.run(&["import", "pack"]).ends(1).stdout.contains("kit.json:7:16"));
}

#[test]
fn a_key_newer_than_rulesmith_is_imported_on_the_engines_word() {
    let (desk, mut rules) = (Desk::new(), ruleset());
    rules["weather"] = json!({});
    desk.sandbox.write("rules.json", rules.to_string());
    desk.run(&["import", "rules.json"]).ends(0);
}

#[test]
fn with_imports_switched_off_it_says_where_the_switch_is_and_changes_nothing() {
    let desk = Desk::new();
    desk.mock.install("local/trial", &earlier(1), &[]).state().imports_are_off = true;
    let said = desk.run(&["import", "rules.json", "--bump"]).ends(1).stderr;
    assert!(said.contains("Allow custom Agent imports") && said.contains("behind the third door"), "{said}");
    assert_eq!(desk.version_in("rules.json"), 1);
}

#[test]
fn list_and_fetch_hand_back_what_is_installed() {
    let desk = Desk::new();
    assert_eq!(desk.run(&["list"]).ends(0).stdout, "");
    let (main, kit) = (desk.sandbox.read("pack/ruleset.json"), desk.sandbox.read("pack/catalogs/kit.json"));
    desk.mock.install("official", &main, &[("kit", &kit)]);
    desk.mock.install("local/trial", &earlier(1), &[]).install("local/trial", &earlier(3), &[]);
    assert_eq!(desk.run(&["list"]).ends(0).stdout, "local/trial\t1,3\tEarlier\nofficial\t1\tTrial\n");

    desk.run(&["fetch", "official", "-o", "new/copy"]).ends(0);
    assert_eq!(desk.sandbox.read("new/copy/ruleset.json"), main);
    assert_eq!(desk.sandbox.read("new/copy/catalogs/kit.json"), kit);
    desk.sandbox.run(&["check", "new/copy"]).ends(0);
    for id in ["trial", "local/trial"] {
        desk.run(&["fetch", id, "-o", "mine"]).ends(0);
        assert_eq!(desk.mock.last(SOURCE).query, "rulesetId=local%2Ftrial&version=3");
        assert_eq!(desk.sandbox.read("mine/ruleset.json"), earlier(3));
    }
    assert!(desk.run(&["fetch", "oficial", "-o", "none"]).ends(1).stderr.contains("did you mean official?"));
}

#[test]
fn fetch_replaces_no_file_and_writes_none_outside_its_folder() {
    let desk = Desk::new();
    desk.mock.install("local/trial", &earlier(1), &[("kit", "{}")]);
    desk.sandbox.write("half/catalogs/kit.json", "mine");
    for folder in ["pack", "half"] {
        assert!(desk.run(&["fetch", "trial", "-o", folder]).ends(1).stderr.contains("already there"));
    }
    assert!(desk.sandbox.read("pack/ruleset.json").contains("Trial"));
    assert!(desk.sandbox.read("half/catalogs/kit.json") == "mine" && !desk.sandbox.path("half/ruleset.json").exists());

    desk.mock.install("local/trial", &earlier(2), &[("../../outside", "{}")]);
    desk.run(&["fetch", "trial", "-o", "copy"]).ends(2);
    assert!(!desk.sandbox.path("outside.json").exists() && !desk.sandbox.path("copy").exists());
}

#[test]
fn an_engine_that_could_not_be_asked_gives_status_2_the_cause_and_no_verdict() {
    let desk = Desk::new();
    for (status, cause) in [
        (200, "makes no sense"),
        (302, "another address"),
        (400, "status 400"),
        (401, "wants a login"),
        (403, "RULESMITH_ENGINE_SECRET"),
        (404, "too old"),
        (413, "too large"),
        (421, "TRUSTED_HOSTS"),
        (429, "too many requests"),
        (500, "status 500"),
    ] {
        for args in [&["check", "rules.json", "--json"][..], &["import", "pack"], &["list"], &["fetch", "a", "-o", "a"]]
        {
            let is_sending = ["check", "import"].contains(&args[0]);
            desk.mock.next(if is_sending { CHECK } else { LIST }, Reply::error(status, "Its words"));
            let Output { stdout, stderr, .. } = desk.run(args).ends(2);
            assert!(stdout.is_empty() && stderr.contains("could not ask") && stderr.contains(cause), "{stderr}");
            assert!(stderr.contains("Its words") && stderr.contains("It must stay on") == is_sending, "{stderr}");
        }
    }
}

#[test]
fn https_is_refused_in_plain_words() {
    let desk = Desk::new();
    let output = desk.sandbox.run(&["engine", "list", "--url", &desk.mock.url().replace("http", "https")]).ends(2);
    assert!(output.stderr.contains("cannot use https") && desk.mock.routes().is_empty());
}

#[test]
fn the_secret_comes_from_the_environment_and_is_never_shown() {
    let (desk, secret) = (Desk::new(), [("RULESMITH_ENGINE_SECRET", "hush-hush")]);
    desk.mock.state().secret = Some("hush-hush".into());
    desk.run(&["import", "rules.json"]).ends(2);
    desk.run_with(&["import", "rules.json"], &secret).ends(0);
    let echo = "hush-hush\u{1b}[2J\u{9b}\r";
    desk.mock.next(CHECK, Reply::error(403, echo)).next(CHECK, Reply::issues(&[(echo, echo)]));
    desk.mock.next(LIST, Reply::json(200, json!([{"definition": {"id": echo, "name": echo, "version": 1}}])));
    for args in [&["check", "rules.json"][..], &["check", "rules.json"], &["list"]] {
        let Output { stdout, stderr, .. } = desk.run_with(args, &secret);
        let said = stdout + &stderr;
        assert!(said.contains("(the secret)\\u001b[2J") && !said.contains("hush"), "{said}");
        assert!(!said.contains(['\u{1b}', '\u{9b}', '\r']), "{said:?}");
    }
}

#[test]
fn no_proxy_is_used() {
    let (desk, proxy) = (Desk::new(), Mock::start());
    let url = proxy.url();
    let mut variables =
        ["HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"].map(|name| (name, url.as_str())).to_vec();
    variables.extend([("NO_PROXY", ""), ("no_proxy", "")]);
    desk.run_with(&["list"], &variables).ends(0);
    assert!(proxy.routes().is_empty());
}
