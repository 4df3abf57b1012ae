//! The window against a mock Engine.

use egui::{Key, Role};
use serde_json::json;

use super::Link;
use crate::{
    document::Change,
    engine::{
        Secret,
        tests::mock::{CHECK, HEALTH, IMPORT, IMPORT_PACKAGE, LIST, Mock, Reply, SOURCE, member},
    },
    ruleset::{examples::EXAMPLES, fixture::STARTERS},
    ui::{
        editor::command::Command,
        tests::{Driver, click_events},
    },
    workspace::{Settings, tests::Scratch},
};

const SEND: &str = "Send to my Engine…";
const ACCEPTS: &str = "Your Engine accepts";
const REFUSES: &str = "Your Engine refuses";

impl Driver {
    /// Sets the mock's address, and lets the window reach that and no other.
    pub fn with_engine(mut self, mock: &Mock) -> Self {
        Link::new(mock.network(), None).install(&self.harness.ctx);
        self.app().settings.engine_url = Some(mock.url());
        self
    }

    fn engine_problems(&mut self) -> Vec<String> {
        let report = self.app().with_cx(|cx| cx.report.clone()).unwrap();
        let of_engine = report.problems().iter().filter(|problem| problem.code.id == "engine-refuses");
        of_engine.map(|problem| problem.message.clone()).collect()
    }

    fn ask_for_check(&mut self) -> &mut Self {
        self.click("File").click("Check with my Engine")
    }
}

/// The id that the starter "Test" is filed under, and its text with another name and this version.
fn earlier(version: i64) -> (String, String) {
    let mut document = STARTERS[0].document("Test");
    let address = |path| document.main().address(path);
    let changes = [Change::set(address("version"), version), Change::set(address("name"), "Earlier")];
    document.apply(&changes, &|_, _| Vec::new()).unwrap();
    (format!("local/{}", document.main().root().get("id").str().unwrap()), document.main().source())
}

fn install_earlier(mock: &Mock, version: i64) {
    let (id, text) = earlier(version);
    mock.install(&id, &text, &[]);
}

#[test]
fn nothing_is_sent_until_the_author_asks() {
    let mock = Mock::start();
    let mut window = Driver::starter().with_engine(&mock);
    window.run(Command::Export).key(Key::Escape).run(Command::EngineAddress).click("Save").run(Command::Problems);
    assert!(mock.routes().is_empty());
    window.click("Check with my Engine");
    assert_eq!(mock.routes(), [HEALTH, CHECK]);
    assert_eq!(mock.last(CHECK).body["definition"], window.text());
}

#[test]
fn a_window_reaches_only_the_address_that_its_platform_allows() {
    let (mock, other) = (Mock::start(), Mock::start());
    let mut handed_nothing = Driver::starter();
    handed_nothing.app().settings.engine_url = Some(other.url());
    assert!(handed_nothing.ask_for_check().sees("may not reach"));
    let mut window = Driver::starter().with_engine(&mock);
    window.run(Command::EngineAddress).fill("Address", &other.url()).key(Key::Enter);
    assert!(window.ask_for_check().sees("may not reach") && other.routes().is_empty());
}

#[test]
fn the_engines_problems_join_the_list_lead_to_their_fields_and_go_with_the_next_change() {
    let mock = Mock::start();
    mock.next(CHECK, Reply::issues(&[("items.categories.1.label", "Too plain"), ("", "Too big")]));
    let mut window = Driver::starter().with_engine(&mock);
    assert!(window.ask_for_check().sees("names 2 problems"));
    assert_eq!(window.engine_problems(), ["Your Engine says: Too big", "Your Engine says: Too plain"]);
    let place = window
        .app()
        .with_cx(|cx| crate::ui::editor::tab::place_name(cx, &cx.document.main().address("items/categories/1/label")));
    window.click(&place.unwrap());
    assert!(window.sees("Hide problems") && window.sees("Your Engine says: Too big"));
    assert_eq!(window.badge("Categories").as_deref(), Some("1 error"));
    window.keys(egui::Modifiers::COMMAND, Key::A).types("Finery");
    assert_eq!(window.value("items/categories/1/label"), "Finery");
    assert!(window.engine_problems().is_empty() && !window.sees("Your Engine says"));
}

#[test]
fn a_refusal_is_listed_in_full_and_stands_until_the_engine_gives_another_verdict() {
    let mock = Mock::start();
    let issues = |message| Reply::issues(&[("id", "A"), ("name", "B"), ("sheet", "C"), ("version", message)]);
    mock.next(CHECK, issues("Earlier words")).next(CHECK, Reply::error(500, "Down")).next(CHECK, issues("Second"));
    let mut window = Driver::starter().with_engine(&mock);
    assert!(window.ask_for_check().click("Close").sees("Your Engine says: Earlier words"));
    assert!(window.tab("Overview").ask_for_check().sees("Could not ask") && !window.sees("No problems"));
    assert!(window.click("Try again").sees("Your Engine says: Second") && !window.sees("Earlier words"));
    assert!(window.click("Close").ask_for_check().sees(ACCEPTS) && window.engine_problems().is_empty());
}

#[test]
fn the_exact_feature_level_replaces_ours_until_the_next_change() {
    let mock = Mock::start();
    let mut window = Driver::example().with_engine(&mock);
    assert!(window.ask_for_check().sees(ACCEPTS));
    assert!(window.click("Close").sees("needs an Engine of feature level 1.815"));
    window.run(Command::Export).click("Package file").click(SEND);
    assert_eq!(mock.last(CHECK).body["package"]["manifest"]["capabilityApi"], json!({"major": 1, "minor": 815}));
    window.click("Cancel").tab("Items").run(Command::Duplicate);
    assert!(window.sees("needs an Engine of feature level") && !window.sees("1.815"));
}

#[test]
fn sending_waits_for_the_go_ahead_and_then_speaks_of_running_games() {
    let mock = Mock::start();
    let mut window = Driver::starter().with_engine(&mock);
    window.run(Command::Export).click(SEND);
    assert!(window.sees(&earlier(1).0) && window.sees("a single file of") && window.sees(&mock.url()));
    window.click("Cancel").run(Command::Export).click(SEND);
    assert_eq!(mock.routes(), [HEALTH, CHECK, LIST, HEALTH, CHECK, LIST]);
    assert!(window.click("Import version 1").sees("A running game stays on its old version"));
    assert_eq!(mock.last(IMPORT).body["definition"], window.text());

    window.click("Done").run(Command::Export).click(SEND);
    assert_eq!(window.value("version"), 1);
    window.click("Import version 2");
    assert_eq!((mock.versions(), window.value("version")), (vec![1, 2], json!(2)));
}

#[test]
fn a_folder_is_sent_as_a_package() {
    let mock = Mock::start();
    let mut window = Driver::open(EXAMPLES[2].document()).with_engine(&mock);
    assert!(window.run(Command::Export).click(SEND).click("Import version 1").sees("Imported local/"));
    let sent = member(&mock.last(IMPORT_PACKAGE).body["package"], "catalogs/arms.json");
    assert_eq!(sent, window.document().text("catalogs/arms.json").unwrap().source());
}

#[test]
fn the_next_free_version_is_offered_for_one_that_is_taken_before_or_meanwhile() {
    let mock = Mock::start();
    install_earlier(&mock, 1);
    let mut window = Driver::starter().with_engine(&mock);
    assert!(window.run(Command::Export).click(SEND).sees("Version 1 is taken"));
    install_earlier(&mock, 2);
    window.click("Import version 2");
    assert_eq!((mock.versions(), window.value("version")), (vec![1, 2], json!(1)));
    window.click("Import version 3").click("Done");
    assert_eq!((mock.versions(), window.value("version")), (vec![1, 2, 3], json!(3)));
    assert_eq!(window.run(Command::Undo).value("version"), 1);
}

#[test]
fn a_ruleset_that_changes_under_the_dialog_is_not_imported_as_it_was() {
    let mock = Mock::start();
    let mut window = Driver::starter().with_engine(&mock);
    window.run(Command::Export).click(SEND);
    window.app().in_document(|cx| cx.edit("From disk", [Change::set(cx.document.main().address("name"), "Other")]));
    assert!(window.settle().sees("has changed since") && !window.sees("Import version") && !window.sees(ACCEPTS));
}

#[test]
fn a_higher_version_is_warned_of() {
    let mock = Mock::start();
    install_earlier(&mock, 4);
    let mut window = Driver::starter().with_engine(&mock);
    assert!(window.run(Command::Export).click(SEND).sees("also has version 4") && window.sees("Import version 1"));
    window.click("Send it as version 5, and set that in my ruleset too").click("Import version 5");
    assert_eq!(mock.versions(), [4, 5]);
}

#[test]
fn with_imports_switched_off_it_says_where_the_switch_is_and_can_try_again() {
    let mock = Mock::start();
    mock.state().imports_are_off = true;
    let mut window = Driver::starter().with_engine(&mock);
    window.run(Command::Export).click(SEND).click("Import version 1");
    assert!(window.sees("Allow custom Agent imports") && window.sees("behind the third door"));
    mock.state().imports_are_off = false;
    assert!(window.click("Import version 1").sees("Imported local/"));
}

#[test]
fn a_refusal_by_the_check_or_by_the_import_is_shown_and_nothing_is_stored() {
    let mock = Mock::start();
    mock.next(CHECK, Reply::issues(&[("name", "Too plain")])).next(IMPORT, Reply::error(400, "That id is reserved"));
    let mut window = Driver::starter().with_engine(&mock);
    assert!(window.run(Command::Export).click(SEND).sees(REFUSES) && !window.sees("Import version"));
    assert!(window.click("Close").run(Command::Export).sees(REFUSES));
    window.click(SEND).click("Import version 1");
    assert_eq!(window.engine_problems(), ["Your Engine says: That id is reserved"]);
    assert!(mock.versions().is_empty());
}

#[test]
fn an_engine_that_could_not_be_asked_gives_the_cause_the_manual_steps_and_no_verdict() {
    let mock = Mock::start();
    let mut window = Driver::starter().with_engine(&mock);
    for status in [200, 302, 400, 401, 403, 404, 413, 421, 429, 500] {
        mock.next(CHECK, Reply::error(status, "Its words"));
    }
    window.ask_for_check();
    for cause in [
        "makes no sense",
        "another address",
        "status 400",
        "wants a login",
        "admin secret",
        "too old",
        "too large",
        "TRUSTED_HOSTS",
        "too many requests",
        "status 500",
    ] {
        assert!(window.sees("Could not ask") && window.sees(cause) && window.sees("It must stay on"), "{cause}");
        assert!(!window.sees(ACCEPTS) && !window.sees(REFUSES) && !window.sees("1.815"), "{cause}");
        window.click("Try again");
    }
    assert!(window.sees(ACCEPTS));
}

#[test]
fn an_import_without_a_reply_leaves_the_version_alone() {
    let mock = Mock::start();
    install_earlier(&mock, 1);
    mock.next(IMPORT, Reply::Raw(""));
    let mut window = Driver::starter().with_engine(&mock);
    assert!(window.run(Command::Export).click(SEND).click("Import version 2").sees("may or may not have arrived"));
    assert_eq!(window.value("version"), 1);
}

#[test]
fn the_window_draws_while_it_waits_and_cancel_sends_nothing_more() {
    let mock = Mock::start();
    let mut window = Driver::starter().with_engine(&mock);
    window.click("File").tasks.hold();
    window.find("Check with my Engine", |role| role == Role::Button).click();
    window.harness.run_steps(5);
    assert!(window.sees("Waiting for your Engine"));
    window.find("Cancel", |role| role == Role::Button).click();
    window.harness.run_steps(3);
    window.tasks.release();
    assert!(!window.settle().app().has_modal() && mock.routes().is_empty());
}

#[test]
fn the_address_is_stored_and_the_secret_is_only_sent() {
    let (mock, scratch) = (Mock::start(), Scratch::single());
    mock.state().secret = Some("hush-hush".into());
    let mut window = Driver::starter();
    Link::new(mock.network(), Secret::new("stale")).install(&window.harness.ctx);
    window.app().settings = Settings::load(&scratch.path(""));
    window.run(Command::EngineAddress).fill("Address", &mock.url().replace("http", "https")).key(Key::Enter);
    assert!(window.sees("cannot use https") && window.app().settings.engine_url.is_none());
    window.fill("Address", &mock.url().replace("http://", "")).click("Save");
    assert!(window.ask_for_check().sees("Invalid or missing X-Admin-Secret"));
    assert_eq!(mock.last(CHECK).headers["x-admin-secret"], "stale");

    window.find("Admin secret", |role| role == Role::PasswordInput).click();
    assert!(!window.settle().types("hush-hush").sees("hush-hush"));
    assert!(window.key(Key::Enter).sees(ACCEPTS));
    eframe::App::on_exit(window.app());
    assert_eq!(Settings::load(&scratch.path("")).engine_url, Some(mock.url()));
    assert!(!scratch.read("settings.json").contains("hush"));
}

#[test]
fn an_installed_ruleset_opens_as_an_unsaved_copy_with_its_catalog_files() {
    let (mock, yard) = (Mock::start(), EXAMPLES[2].document());
    let texts: Vec<_> = yard.texts().map(|text| (text.root().get("catalog").str(), text.source())).collect();
    let catalogs: Vec<_> = texts.iter().filter_map(|(id, source)| Some(((*id)?, source.as_str()))).collect();
    mock.install("yard", &yard.main().source(), &catalogs);
    install_earlier(&mock, 1);
    install_earlier(&mock, 2);
    let mut window = Driver::start().with_engine(&mock);
    window.click("Open from my Engine…").select("Kessler Yard").click("Open a copy");
    assert!(window.workspace().path().is_none() && window.document().differences(&yard).next().is_none());

    window.tab("Items").run(Command::Duplicate).run(Command::OpenFromEngine).pick("Version", "Version 1");
    assert!(window.click("Open a copy").sees("Save your changes?"));
    assert_eq!(window.click("Don't save").text(), earlier(1).1);
}

#[test]
fn a_double_click_opens_the_newest_version() {
    let mock = Mock::start();
    install_earlier(&mock, 1);
    install_earlier(&mock, 2);
    let mut window = Driver::with(egui_kittest::Harness::builder().with_step_dt(0.05)).with_engine(&mock);
    let row = window.run(Command::OpenFromEngine).find("Earlier", |role| role == Role::ListBoxOption).rect().center();
    let click = click_events(row, egui::PointerButton::Primary, egui::Modifiers::NONE);
    assert_eq!(window.at_once([click.clone(), click].concat()).text(), earlier(2).1);
}

#[test]
fn an_empty_engine_or_a_catalog_id_that_is_a_path_opens_nothing() {
    let mock = Mock::start();
    let mut window = Driver::start().with_engine(&mock);
    assert!(window.run(Command::OpenFromEngine).sees("No ruleset is installed"));
    mock.install("local/test", &earlier(1).1, &[("../outside", "{}")]);
    assert!(window.click("Close").run(Command::OpenFromEngine).click("Open a copy").sees("Could not ask"));
    assert!(window.app().session.is_none() && mock.last(SOURCE).query.contains("local%2Ftest"));
}
