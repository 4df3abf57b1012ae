//! The tabs, sections and fields that a search can lead to, with the other words that designers have for them.

use egui::{Role, Ui};

use super::{cx::Cx, tab::place_name};
use crate::{
    document::Address,
    shape::key_labels,
    text::keywords::keyword_match,
    ui::kit::{
        cached::Cached,
        widgets::{Icon, Row},
    },
};

/// How many a list's search offers.
const MOST_OFFERED: usize = 4;

/// What some keywords are about.
pub enum Topic {
    /// The tab with this id.
    Tab(&'static str),
    /// A section or a field, wherever it is shown.
    Value(Address),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Tab(usize),
    Section { tab: usize, section: usize },
    Field(Address),
}

impl Destination {
    pub fn go(self, cx: &mut Cx<'_>) {
        cx.then(move |cx| match self {
            Self::Tab(tab) => cx.navigation.open_tab(tab),
            Self::Section { tab, section } => {
                cx.navigation.visit(tab, section, None, cx.document);
                // Among several on one page, it may be out of view.
                if cx.navigation.tab().is_one_page {
                    cx.navigation.reveal = cx.navigation.selected();
                }
            }
            Self::Field(address) => cx.navigation.go(&address, cx.document),
        });
    }
}

#[derive(Clone, Debug)]
pub struct Signpost {
    pub title: String,
    /// The tab that it is in.
    pub detail: &'static str,
    pub keywords: Vec<String>,
    pub destination: Destination,
}

impl Signpost {
    fn new(title: impl Into<String>, detail: &'static str, destination: Destination) -> Self {
        Self { title: title.into(), detail, keywords: Vec::new(), destination }
    }
}

/// A section that is called as its tab is has no signpost, unless it has keywords.
pub fn all(cx: &Cx<'_>) -> Vec<Signpost> {
    let tabs = &cx.navigation.tabs;
    let mut signposts = Vec::new();
    for (tab, page) in tabs.iter().enumerate() {
        signposts.push(Signpost::new(page.title, "Tab", Destination::Tab(tab)));
        for (section, part) in page.sections.iter().enumerate().filter(|(_, part)| part.title != page.title) {
            signposts.push(Signpost::new(&part.title, page.title, Destination::Section { tab, section }));
        }
    }
    if let Some(source) = signposts.last_mut() {
        source.keywords = ["json", "yaml", "raw text", "code"].map(String::from).to_vec();
    }
    for (topic, keywords) in cx.format_ui.keywords(cx.document) {
        let Some(wanted) = signpost_to(cx, topic) else { continue };
        match signposts.iter_mut().find(|signpost| signpost.destination == wanted.destination) {
            Some(signpost) => signpost.keywords.extend(keywords),
            None => signposts.push(Signpost { keywords, ..wanted }),
        }
    }
    signposts
}

fn signpost_to(cx: &Cx<'_>, topic: Topic) -> Option<Signpost> {
    let tabs = &cx.navigation.tabs;
    let address = match topic {
        Topic::Tab(id) => {
            let tab = cx.navigation.tab_with_id(id)?;
            return Some(Signpost::new(tabs[tab].title, "Tab", Destination::Tab(tab)));
        }
        Topic::Value(address) => address,
    };
    let Some((tab, section)) = cx.navigation.owner(&address) else {
        let title = key_labels(cx.format, cx.document, &address, 0).pop()?.to_owned();
        return Some(Signpost::new(title, tabs.last()?.title, Destination::Field(address)));
    };
    let (page, part) = (&tabs[tab], &tabs[tab].sections[section]);
    Some(match part.address == address {
        true => Signpost::new(&part.title, page.title, Destination::Section { tab, section }),
        false => Signpost::new(place_name(cx, &address), page.title, Destination::Field(address)),
    })
}

/// The best few for the words in a list's search. Sections that the search itself finds are left out.
pub fn matching(cx: &mut Cx<'_>, query: &str) -> Vec<Signpost> {
    if query.trim().is_empty() {
        return Vec::new();
    }
    cx.with_state(|cx, found: &mut Cached<_, Vec<Signpost>>| {
        found.get((cx.revision, cx.navigation.current, query.to_owned()), || best(cx, query)).clone()
    })
}

fn best(cx: &Cx<'_>, query: &str) -> Vec<Signpost> {
    let is_at_hand = |signpost: &Signpost| match signpost.destination {
        Destination::Tab(tab) => tab == cx.navigation.current,
        Destination::Section { tab, section } => {
            tab == cx.navigation.current && cx.navigation.tab().sections[section].detail.is_some()
        }
        Destination::Field(_) => false,
    };
    let mut found = Vec::new();
    for mut signpost in all(cx).into_iter().filter(|signpost| !is_at_hand(signpost)) {
        signpost.keywords.push(signpost.title.clone());
        if let Some(quality) = keyword_match(query, &signpost.keywords) {
            found.push((quality, signpost));
        }
    }
    found.sort_by_key(|(quality, _)| *quality);
    let mut best: Vec<Signpost> = found.into_iter().map(|(_, signpost)| signpost).collect();
    best.dedup_by(|a, b| a.title == b.title);
    best.truncate(MOST_OFFERED);
    best
}

/// A row for each. Returns whether one was followed.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, signposts: &[Signpost]) -> bool {
    let mut is_followed = false;
    for signpost in signposts {
        let mut row = Row::new(&signpost.title).icon(Icon::CornerDownRight).detail(signpost.detail);
        row.role = Role::Link;
        if row.show(ui).clicked() {
            signpost.destination.clone().go(cx);
            is_followed = true;
        }
    }
    is_followed
}
