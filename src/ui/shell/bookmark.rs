//! Reopening a file on the tab and the thing where it was left.

use crate::{
    document::Document,
    ui::editor::{
        navigation::Navigation,
        tab::{Section, Tab, member_id, member_steps},
    },
    workspace::Bookmark,
};

fn tab_name(tab: &Tab) -> &'static str {
    tab.id.unwrap_or(tab.title)
}

/// Forms that are many of a kind may share a title, and differ in their detail.
fn section_name(section: &Section) -> String {
    section.detail.as_ref().map_or_else(|| section.title.clone(), |detail| format!("{} ({detail})", section.title))
}

pub fn of(navigation: &Navigation, document: &Document) -> Bookmark {
    let section = navigation.section();
    let member = section.zip(navigation.selection().member.as_ref());
    Bookmark {
        tab: tab_name(navigation.tab()).to_owned(),
        section: section.map(section_name),
        thing: member.and_then(|(section, step)| member_id(document.node(&section.address).step(step), step)),
    }
}

/// Goes as near as the document still allows. A thing that has moved to another section of its tab is followed.
pub fn go_to(bookmark: &Bookmark, navigation: &mut Navigation, document: &Document) {
    let tabs = navigation.tabs.clone();
    let Some(tab) = tabs.iter().position(|tab| tab_name(tab) == bookmark.tab) else { return };
    let sections = &tabs[tab].sections;
    let named = sections.iter().position(|section| Some(section_name(section)) == bookmark.section);
    let holding = |section: usize| {
        let (list, id) = (document.node(&sections[section].address), bookmark.thing.as_ref()?);
        let mut steps = member_steps(list).into_iter().filter(|_| sections[section].is_list());
        Some((section, Some(steps.find(|step| member_id(list.step(step), step).as_ref() == Some(id))?)))
    };
    navigation.current = tab;
    let found = named.into_iter().chain(0..sections.len()).find_map(holding);
    if let Some((section, member)) = found.or(named.map(|section| (section, None))) {
        navigation.select(section, member, document);
        navigation.forget_history();
    }
}
