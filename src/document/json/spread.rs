//! Breaking a list or an object that has outgrown its one line.

use serde_json::Value;

use super::{
    style::{LINE_WIDTH, Style, quoted},
    write::{interior, span, starts_own_line},
};
use crate::document::{Node, syntax::Splice};

/// Gives each member a line, if the container is on one line and the new values would not fit there. Only the white
/// space between its own members changes.
///
/// One that was too long before is as its author wants it, unless it is one of the syntax's long lists.
pub(super) fn spread(container: Node<'_>, key: Option<&str>, values: &[Value]) -> Option<Splice> {
    let (text, inside) = (container.text(), interior(container));
    let (_, first) = container.written_at(0)?;
    if text.slice(inside.start..span(container, 0)?.start).contains('\n') || !may_break(container, values) {
        return None;
    }
    let (source, indent) = (container.raw(), text.indent_at(container.range().start));
    let width = indent.len() + source.chars().count();
    let added = values.iter().take(LINE_WIDTH).map(|value| value.to_string().chars().count() + ", ".len());
    let grown = width + added.sum::<usize>() + key.map_or(0, |key| quoted(key).len() + ": ".len());
    let is_long_list = !first.shares_chunk(container);
    if source.contains('\n') || grown <= LINE_WIDTH || (width > LINE_WIDTH && !is_long_list) {
        return None;
    }
    // A minified text has no indent, and stays on its line.
    let unit = Style::of(text).unit?;
    let (newline, mut lines, mut copied) = (text.newline(), String::new(), inside.start);
    for member in (0..).map_while(|position| span(container, position)) {
        let gap = text.slice(copied..member.start);
        lines.extend([gap.trim(), newline, &indent, &unit, &text.slice(member.clone())]);
        copied = member.end;
    }
    lines.extend([text.slice(copied..inside.end).trim(), newline, &indent]);
    Some(Splice { range: inside, text: lines })
}

/// Any list may. An object is a row that stays whole, unless it has a key and a line of its own and gains an object.
fn may_break(container: Node<'_>, values: &[Value]) -> bool {
    container.is_list()
        || (values.iter().any(Value::is_object) && container.key().is_some() && starts_own_line(container))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::document::{Address, Change, Dialect, Document, Syntax, Text};

    const SYNTAX: Syntax = Syntax { dialect: Dialect::Json, comment_key: None, long_lists: &["rows"] };

    fn after(source: &str, changes: &[Change]) -> String {
        let mut document = Document::new(Text::new("a", source, SYNTAX));
        let edit = document.apply(changes, &|_, _| Vec::new()).unwrap();
        let changed = document.main().source();
        document.undo(&edit);
        assert_eq!(document.main().source(), source);
        changed
    }

    fn at(pointer: &str) -> Address {
        Address::new("a", pointer)
    }

    fn row(number: usize) -> Value {
        json!({ "id": format!("row-{number}"), "label": "A row of some length" })
    }

    fn longest_line(source: &str) -> usize {
        source.lines().map(|line| line.chars().count()).max().unwrap()
    }

    #[test]
    fn a_list_breaks_when_it_outgrows_its_line_and_keeps_the_spelling_of_its_members() {
        let source = "{\r\n\t\"shop\": { \"wares\": [1.50,2] }\r\n}";
        let add = |text: &str| after(source, &[Change::Append(at("shop/wares"), text.into())]);
        assert_eq!(add("short"), source.replace("2]", "2, \"short\"]"));
        let long = "x".repeat(95);
        assert_eq!(add(&long), source.replace("1.50,2]", &format!("\r\n\t\t1.50,\r\n\t\t2,\r\n\t\t\"{long}\"\r\n\t]")));
    }

    #[test]
    fn however_a_list_starts_and_grows_it_ends_with_short_lines() {
        let rows: Vec<Value> = (0..17).map(row).collect();
        for start in ["[]", r#"[{ "id": "a" }]"#, "[{\n    \"id\": \"a\"\n  }]", "[1, 2,\n    3, 4]"] {
            let source = format!("{{\n  \"shop\": {{ \"id\": \"shop\", \"wares\": {start} }}\n}}");
            let list = at("shop/wares");
            let one_by_one: Vec<Change> = rows.iter().map(|row| Change::Append(list.clone(), row.clone())).collect();
            for changes in [one_by_one, vec![Change::AppendAll(list.clone(), rows.clone())]] {
                let grown = after(&source, &changes);
                assert!(longest_line(&grown) <= 140, "{grown}");
                let wares = serde_json::from_str::<Value>(&grown).unwrap()["shop"]["wares"].take();
                assert!(wares.as_array().unwrap().ends_with(&rows));
            }
        }
    }

    #[test]
    fn an_object_on_its_own_line_breaks_only_for_another_object() {
        let (source, long) = ("{\n  \"item\": { \"a\": 1 }\n}", "x".repeat(80));
        let grown = after(source, &[Change::set(at("item/b/c"), long.as_str())]);
        assert!(grown.starts_with("{\n  \"item\": {\n    \"a\": 1,\n    \"b\": {"), "{grown}");
        assert_eq!(after(source, &[Change::set(at("item/b"), long.repeat(2))]).lines().count(), 3);
    }

    #[test]
    fn a_catalog_that_was_written_on_one_long_line_gets_its_lines_with_its_next_entry() {
        let source = format!("{{\n  \"rows\": {}\n}}", Value::from_iter((0..9).map(row)));
        assert_eq!(after(&source, &[Change::Append(at("rows"), row(9))]).lines().count(), 14);
    }

    #[test]
    fn minified_text_a_line_that_its_author_left_long_and_a_move_stay_on_their_line() {
        let words = Value::from_iter((0..30).map(|number| format!("word {number}")));
        let nearly_full = Value::from_iter(["x".repeat(45), "y".repeat(40)]);
        for (source, change) in [
            (r#"{"rows":[{"id":"a"}]}"#.to_owned(), Change::AppendAll(at("rows"), (0..9).map(row).collect())),
            (format!("{{\n  \"a\": {words}\n}}"), Change::Append(at("a"), "more".into())),
            (format!("{{\n  \"a\": {nearly_full}\n}}"), Change::Move { list: at("a"), from: 0, to: 1 }),
        ] {
            assert_eq!(after(&source, &[change]).lines().count(), source.lines().count(), "{source}");
        }
    }
}
