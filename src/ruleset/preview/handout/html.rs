//! A handout as one HTML file that needs nothing else. Maud escapes all text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Audience, Body, Chapter, Handout, ItemCard, Row, Section};
use crate::text::words::joined;

const STYLE: &str = include_str!("style.css");
/// Kept apart, so that not even the players' style sheet has a word about secrets.
const GM_STYLE: &str = include_str!("gm.css");

/// The highest tier that the style sheet has a colour for.
const TOP_TIER: usize = 5;
/// A table of up to this many rows is never split between columns or pages.
const FEW_ROWS: usize = 16;
/// A price of up to this many characters is never split between lines.
const SHORT_PRICE: usize = 22;

pub fn write(handout: &Handout) -> String {
    let page = html! {
        (DOCTYPE)
        html {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (joined([&handout.title, &handout.subtitle], " · ")) }
                style {
                    (PreEscaped(STYLE))
                    @if handout.audience == Audience::GameMaster { (PreEscaped(GM_STYLE)) }
                }
            }
            body {
                header {
                    h1 { (handout.title) }
                    @if !handout.subtitle.is_empty() { p { (handout.subtitle) } }
                }
                main { @for each in &handout.chapters { (chapter(each)) } }
                @if let Some(credit) = &handout.credit { footer { (credit) } }
            }
        }
    };
    page.into_string() + "\n"
}

fn is_short(section: &Section) -> bool {
    matches!(&section.body, Body::Table { rows, .. } if rows.len() <= FEW_ROWS)
}

fn chapter(chapter: &Chapter) -> Markup {
    let has_columns = match &chapter.sections[..] {
        [only] if is_short(only) => false,
        sections => sections.iter().all(|section| matches!(section.body, Body::Table { .. })),
    };
    html! {
        "\n"
        section.chapter {
            h2 { (chapter.title) }
            @for line in &chapter.intro { p.intro { (line) } }
            div.columns[has_columns] { @for each in &chapter.sections { (section(each)) } }
        }
    }
}

fn section(section: &Section) -> Markup {
    html! {
        "\n"
        section.short[is_short(section)] {
            h3 { (section.title) }
            @if !section.notes.is_empty() { p.note { (section.notes.join(" ")) } }
            @for line in &section.secrets { p.secret { (line) } }
            @match &section.body {
                Body::Table { columns, rows } => { @if !rows.is_empty() { (table(columns, rows)) } }
                Body::Cards(cards) => { div.cards { @for each in cards { (card(each)) } } }
            }
        }
    }
}

fn table(columns: &[&str], rows: &[Row]) -> Markup {
    html! {
        table {
            thead { tr { @for title in columns { th scope="col" { (title) } } } }
            tbody {
                @for row in rows {
                    "\n"
                    tr {
                        td {
                            (row.name)
                            @if !row.note.is_empty() { " " span.note { (row.note) } }
                            @if !row.secret.is_empty() { " " span.secret { (row.secret) } }
                        }
                        @for figure in &row.figures { (figure_cell(figure)) }
                    }
                }
            }
        }
    }
}

fn figure_cell(figure: &str) -> Markup {
    html! { td class=[(figure.chars().count() > SHORT_PRICE).then_some("long")] { (figure) } }
}

fn card(card: &ItemCard) -> Markup {
    html! {
        "\n"
        article class={ "card tier-" (card.tier.min(TOP_TIER)) } {
            div.head {
                h4 { (card.name) }
                @if let Some(price) = &card.price { span.price { (price) } }
            }
            p.kind { (card.kind) }
            @if !card.stats.is_empty() { p.stats { (card.stats) } }
            @for rule in &card.rules { p { (rule) } }
            @if let Some(summary) = &card.summary { p.summary { (summary) } }
            @for line in &card.secrets { p.secret { (line) } }
        }
    }
}
