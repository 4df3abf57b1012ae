//! The Source tab.

use egui::{Event, ImeEvent, Key, Modifiers, Role};

use super::Driver;
use crate::{
    document::{Document, Text},
    ruleset::model::SYNTAX,
    ui::editor::command::Command,
    workspace::tests::Scratch,
};

fn document(source: &str) -> Document {
    Document::new(Text::new("rules.json", source, SYNTAX))
}

fn source() -> String {
    Scratch::single().read("ruleset.json")
}

impl Driver {
    /// Selects the first place where the source text has these words.
    fn find_in_source(&mut self, words: &str) -> &mut Self {
        self.keys(Modifiers::COMMAND, Key::F).keys(Modifiers::COMMAND, Key::A).types(words).key(Key::Escape)
    }

    fn rows_in_view(&self) -> String {
        self.find("Source text", |role| role == Role::MultilineTextInput).value().unwrap()
    }
}

#[test]
fn the_text_and_the_forms_follow_each_other_under_one_history() {
    let source = format!("\u{feff}{}", source().replace('\n', "\r\n"));
    let mut driver = Driver::open(document(&source));
    driver.fill("Name", "Cord").run(Command::ShowSource);
    assert!(driver.rows_in_view().contains("\"Cord\""));
    driver.find_in_source("cord\", \"item").key(Key::ArrowLeft).types("Red").types(" ").click("Show in the form");
    assert!(driver.sees("Red Cord") && !driver.sees("Source text"));
    driver.tab("Source").run(Command::Undo);
    assert_eq!(driver.text(), source.replace("Rope", "Cord"));
    driver.run(Command::Undo);
    assert!(driver.text() == source && driver.rows_in_view().contains("\"Rope\""));
}

#[test]
fn keys_keep_the_files_own_line_ends_and_whole_characters() {
    let mut driver = Driver::open(document("{\r\n\t\"a\": 1,\r\n\t\"é\": 2\r\n}"));
    driver.tab("Source").find_in_source("1,").key(Key::End).key(Key::Enter);
    for event in [ImeEvent::Preedit { text: "b".into(), active_range_chars: None }, ImeEvent::Commit("\"ü\"".into())] {
        driver.harness.event(Event::Ime(event));
    }
    driver.harness.event(Event::Paste(": [\n3],".into()));
    driver.settle().key(Key::Delete).key(Key::ArrowRight).key(Key::ArrowRight).key(Key::Delete).types("e");
    assert_eq!(driver.text(), "{\r\n\t\"a\": 1,\r\n\t\"ü\": [\r\n3],\t\"e\": 2\r\n}");
}

#[test]
fn broken_syntax_opens_at_the_fault() {
    let source = source();
    let mut driver = Driver::open(document(&source.replace("\"Footpad\"", "")));
    assert!(driver.sees("Expected a value") && driver.rows_in_view().contains("footpad"));
    assert_eq!(driver.types("\"Footpad\"").text(), source);
    assert!(!driver.sees("Expected a value"));
}

#[test]
fn a_pasted_chat_reply_is_mended_by_its_fixes() {
    let source = source().trim().replace("\"Footpad\"", r#""The \"Footpad\"""#);
    let slips = source.replace("\\\"", "\"").replacen("\"label\": \"Rope\"", "\"name\": \"Rope\"", 1);
    let mut driver = Driver::open(document(&format!("Here you go: {slips} Have fun!")));
    assert!(driver.sees("There is text around the JSON"));
    driver.click("Keep only the JSON").click("Keep the quotes as text").click("Rename it \"label\"");
    assert_eq!((driver.text(), driver.errors()), (source, vec![]));
}

#[test]
fn only_what_is_in_view_of_a_long_line_is_laid_out() {
    let source = format!("{{\"$comment\":[{}\"last\"]}}", "\"some words\",".repeat(20_000));
    let mut driver = Driver::open(document(&source));
    driver.tab("Source").find_in_source("LAST").types("end");
    assert!(driver.rows_in_view().len() < 30_000 && driver.rows_in_view().ends_with("\"end\"]}"));
}
