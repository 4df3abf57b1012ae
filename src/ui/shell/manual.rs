//! The manual in `docs/`, which is built into the program and shown in the browser as one page.
//!
//! A browser keeps it beside the editor, searches it and translates it.

use std::{collections::HashMap, path::Path};

use base64::{Engine as _, prelude::BASE64_STANDARD};
use include_dir::{Dir, include_dir};
use maud::{DOCTYPE, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::{ui::kit::toast::Toast, workspace::write_file};

static DOCS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/docs");
const INDEX: &str = "README.md";

/// Writes the manual at a path, and shows it.
pub fn open(path: &Path) -> Toast {
    if let Err(error) = write_file(path, as_html().as_bytes()) {
        return Toast::failed(format!("The manual could not be shown: {error}"));
    }
    match webbrowser::open(&path.to_string_lossy()) {
        Ok(()) => Toast::done("The manual opens in your browser"),
        Err(error) => Toast::failed(format!("No browser opened ({error}). The manual is in {}", path.display())),
    }
}

fn as_html() -> String {
    let pages = pages();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Rulesmith manual" }
                style { (PreEscaped(include_str!("manual.css"))) }
            }
            body {
                nav { @for page in &pages { a href={ "#" (page.name) } { (page.title()) } } }
                main { @for page in &pages { section id=(page.name) { (PreEscaped(page.as_html())) } } }
            }
        }
    };
    page.into_string()
}

/// The index, then each page that it links to, in that order.
fn pages() -> Vec<Page> {
    let mut pages = Vec::from_iter(Page::named(INDEX));
    let links = pages.iter().flat_map(Page::events).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Page::named(dest_url.split('#').next()?),
        _ => None,
    });
    for page in links.collect::<Vec<_>>() {
        if pages.iter().all(|known| known.name != page.name) {
            pages.push(page);
        }
    }
    pages
}

struct Page {
    /// Its file's name, which is also its id in the whole.
    name: &'static str,
    markdown: &'static str,
}

impl Page {
    fn named(name: &str) -> Option<Self> {
        let file = DOCS.get_file(name)?;
        Some(Self { name: file.path().to_str()?, markdown: file.contents_utf8()? })
    }

    fn title(&self) -> &str {
        self.markdown.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(self.name)
    }

    fn events(&self) -> Parser<'static> {
        Parser::new_ext(self.markdown, Options::ENABLE_TABLES)
    }

    /// With pictures inside it, and links that lead to the other parts of the whole.
    fn as_html(&self) -> String {
        let mut events: Vec<Event<'_>> = self.events().collect();
        let mut repeats = HashMap::<String, usize>::new();
        for index in 0..events.len() {
            let (event, later) = events[index..].split_at_mut(1);
            match &mut event[0] {
                Event::Start(Tag::Heading { id, .. }) => {
                    let anchor = anchor_of_heading(later);
                    let earlier = repeats.entry(anchor.clone()).and_modify(|count| *count += 1).or_default();
                    let suffix = if *earlier == 0 { String::new() } else { format!("-{earlier}") };
                    *id = Some(format!("{}/{anchor}{suffix}", self.name).into());
                }
                Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains("://") => {
                    let own_name = if dest_url.starts_with('#') { self.name } else { "" };
                    *dest_url = format!("#{own_name}{}", dest_url.replace('#', "/")).into();
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    if let Some(picture) = DOCS.get_file(&**dest_url) {
                        *dest_url =
                            format!("data:image/png;base64,{}", BASE64_STANDARD.encode(picture.contents())).into();
                    }
                }
                _ => {}
            }
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
        html
    }
}

/// The name that GitHub gives to the heading whose words come next, so that one link serves there and here.
fn anchor_of_heading(events: &[Event<'_>]) -> String {
    let heading = events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let words = heading.filter_map(|event| match event {
        Event::Text(words) | Event::Code(words) => Some(&**words),
        _ => None,
    });
    let words = words.collect::<String>().to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values_of<'a>(html: &'a str, attribute: &str) -> Vec<&'a str> {
        html.split(&format!(" {attribute}=\"")).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
    }

    #[test]
    fn the_index_leads_to_every_page() {
        let mut shown: Vec<&Path> = pages().iter().map(|page| Path::new(page.name)).collect();
        let mut written: Vec<&Path> = DOCS.files().map(|file| file.path()).collect();
        shown.sort();
        written.sort();
        assert_eq!(shown, written);
        assert_eq!(Page::named("rules.md").unwrap().title(), "Rules");
    }

    #[test]
    fn every_link_leads_somewhere_and_every_picture_is_inside() {
        let html = as_html();
        let (ids, links, pictures) = (values_of(&html, "id"), values_of(&html, "href"), values_of(&html, "src"));
        let is_broken = |link: &&&str| link.strip_prefix('#').is_some_and(|id| !ids.contains(&id));
        assert_eq!(links.iter().filter(is_broken).collect::<Vec<_>>(), Vec::<&&str>::new());
        assert!(links.iter().any(|link| link.contains(".md/")));
        assert!(!pictures.is_empty() && pictures.iter().all(|picture| picture.starts_with("data:image/png")));
    }
}
