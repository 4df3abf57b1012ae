//! A handout as Markdown with tables. It is built as events, and their writer escapes all text.

use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Tag};

use super::{Body, Handout, ItemCard, Row, Section};
use crate::text::words::joined;

/// The syntax beyond CommonMark that readers commonly know, and that text must therefore not be taken for.
pub(super) const SYNTAX: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_MATH);

pub fn write(handout: &Handout) -> Result<String, pulldown_cmark_to_cmark::Error> {
    let mut page = Page::default();
    page.heading(HeadingLevel::H1, &handout.title);
    page.paragraph([&handout.subtitle]);
    for chapter in &handout.chapters {
        page.heading(HeadingLevel::H2, chapter.title);
        page.paragraph(&chapter.intro);
        chapter.sections.iter().for_each(|section| page.section(section));
    }
    if let Some(credit) = &handout.credit {
        page.0.push(Event::Rule);
        page.paragraph(credit.lines());
    }
    let mut text = String::new();
    pulldown_cmark_to_cmark::cmark(page.0.iter(), &mut text, SYNTAX)?;
    // Many readers also make a link of a bare address, which the writer does not know. No link here is our own.
    Ok(text.trim_end().replace("://", "\\://").replace("www.", "www\\.") + "\n")
}

#[derive(Default)]
struct Page(Vec<Event<'static>>);

impl Page {
    fn within(&mut self, tag: Tag<'static>, contents: impl FnOnce(&mut Self)) {
        let end = tag.to_end();
        self.0.push(Event::Start(tag));
        contents(self);
        self.0.push(Event::End(end));
    }

    fn text(&mut self, text: &str) {
        let text = one_line(text);
        self.0.extend((!text.is_empty()).then(|| Event::Text(text.into())));
    }

    fn heading(&mut self, level: HeadingLevel, text: &str) {
        self.within(Tag::Heading { level, id: None, classes: Vec::new(), attrs: Vec::new() }, |page| page.text(text));
    }

    /// Nothing, when no line has any text.
    fn paragraph<T: AsRef<str>>(&mut self, lines: impl IntoIterator<Item = T>) {
        let lines = lines.into_iter().map(|line| one_line(line.as_ref())).filter(|line| !line.is_empty());
        let mut events = Vec::from_iter(lines.flat_map(|line| [Event::Text(line.into()), Event::HardBreak]));
        if events.pop().is_some() {
            self.within(Tag::Paragraph, |page| page.0.extend(events));
        }
    }

    fn quote(&mut self, lines: &[String]) {
        if !lines.is_empty() {
            self.within(Tag::BlockQuote(None), |page| page.paragraph(lines));
        }
    }

    fn section(&mut self, section: &Section) {
        self.heading(HeadingLevel::H3, &section.title);
        self.paragraph([section.notes.join(" ")]);
        self.quote(&section.secrets);
        match &section.body {
            Body::Table { rows, .. } if rows.is_empty() => {}
            Body::Table { columns, rows } => self.table(columns, rows),
            Body::Cards(cards) => cards.iter().for_each(|card| self.card(card)),
        }
    }

    /// Notes get a last column, when any row has some.
    fn table(&mut self, columns: &[&str], rows: &[Row]) {
        let has_notes = rows.iter().any(|row| !row.note.is_empty() || !row.secret.is_empty());
        let figures = std::iter::repeat_n(Alignment::Right, columns.len() - 1);
        let alignments = [Alignment::None].into_iter().chain(figures).chain(has_notes.then_some(Alignment::None));
        self.within(Tag::Table(alignments.collect()), |page| {
            page.cells(Tag::TableHead, columns.iter().copied().chain(has_notes.then_some("Notes")));
            for row in rows {
                let notes = has_notes.then(|| joined([&row.note, &row.secret], ". "));
                page.cells(Tag::TableRow, [&row.name].into_iter().chain(&row.figures).chain(&notes));
            }
        });
    }

    fn cells<T: AsRef<str>>(&mut self, row: Tag<'static>, cells: impl Iterator<Item = T>) {
        self.within(row, |page| cells.for_each(|cell| page.within(Tag::TableCell, |page| page.text(cell.as_ref()))));
    }

    fn card(&mut self, card: &ItemCard) {
        self.heading(HeadingLevel::H4, &card.name);
        let price = card.price.as_ref().map(|price| format!("Price: {price}"));
        self.paragraph([&card.kind].into_iter().chain(&price).chain([&card.stats]));
        self.paragraph(&card.rules);
        self.paragraph(card.summary.iter().flat_map(|summary| summary.lines()));
        self.quote(&card.secrets);
    }
}

/// With single spaces for all white space and control characters, as a heading or a cell needs.
fn one_line(text: &str) -> String {
    joined(text.split(|c: char| c.is_whitespace() || c.is_control()), " ")
}
