//! The tables of a Markdown text.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Cell, Origin, Row, Table};

/// Each table, named by the heading above it. A row's number is its line.
pub fn read(text: &str) -> Vec<Table> {
    if !lines(text).any(|line| line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))) {
        return Vec::new();
    }
    // Indented or fenced, as a chat model gives it, a table would be taken for code.
    let text = lines(text).map(|line| if line.starts_with("```") { "" } else { line }).collect::<Vec<_>>().join("\n");
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let (mut tables, mut heading) = (Vec::<Table>::new(), String::new());
    let (mut words, mut cells, mut cells_end) = (String::new(), Vec::new(), 0);
    for (event, span) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { .. } | Tag::TableCell) => words.clear(),
            Event::Text(text) | Event::Code(text) => words.push_str(&text),
            Event::InlineHtml(tag) if tag.to_lowercase().starts_with("<br") => words.push('\n'),
            Event::End(TagEnd::Heading(_)) => heading = words.trim().to_owned(),
            Event::Start(Tag::Table(_)) => {
                tables.push(Table { name: heading.clone(), rows: Vec::new(), origin: Origin::Markdown });
            }
            Event::End(TagEnd::TableCell) => {
                cells.push(Cell::typed(&words));
                cells_end = span.end;
            }
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                // Markdown drops the cells that have no header. Here they make the row too long, which is reported.
                let beyond = text.get(cells_end..span.end).unwrap_or_default();
                cells.extend(Some(Cell::typed(&beyond.replace('|', " "))).filter(|cell| !cell.is_empty()));
                let row = Row::new(line_ends.partition_point(|end| *end < span.start) + 1, std::mem::take(&mut cells));
                if let Some(table) = tables.last_mut().filter(|_| !row.is_empty()) {
                    table.rows.push(row);
                }
            }
            _ => {}
        }
    }
    tables
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r')).map(str::trim)
}
