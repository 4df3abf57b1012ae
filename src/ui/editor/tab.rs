//! What each tab holds, as data: sections, each a list of things or a form of its own.

use egui::Ui;

use super::{
    command::Command,
    cx::Cx,
    form::{self, Extra, Keys, Table},
    format_ui::FormatUi,
    search::Filters,
    source,
};
use crate::{
    document::{Address, Document, Node, Step},
    shape::{Format, PLACE_JOINT, key_labels},
    ui::kit::widgets::Icon,
};

pub type View = fn(&mut Ui, &mut Cx<'_>);

pub struct Tab {
    /// What code finds it by, if any does.
    pub id: Option<&'static str>,
    pub title: &'static str,
    pub icon: Icon,
    pub sections: Vec<Section>,
    /// Drawn in place of the list and the form.
    pub body: Option<View>,
    pub preview: Option<View>,
    /// Its sections are tables and short forms, all on one page with no list beside it.
    pub is_one_page: bool,
    /// The tab that a document opens on.
    pub is_home: bool,
    /// A line is drawn above it.
    pub starts_group: bool,
    /// Drawn in place of the form while the tab has no section.
    pub when_empty: Option<View>,
    /// Drawn above the list.
    pub list_header: Option<View>,
    /// The button under the list, when it has one.
    pub list_button: fn(&mut Cx<'_>) -> Option<ListButton>,
    /// What the list can be narrowed by, besides words.
    pub filters: Option<&'static Filters>,
    /// What a thing's row shows besides its name.
    pub row_look: Option<fn(&mut Cx<'_>, &Address) -> RowLook>,
    /// More lines for the menu of one of its things.
    pub commands: &'static [Command],
}

#[derive(Default)]
pub struct RowLook {
    /// Its step on a ladder, shown as a colour.
    pub rank: Option<usize>,
    /// Shown at the right in place of its id.
    pub detail: String,
    pub is_dim: bool,
    /// What the colour and the dimming mean, for a tooltip.
    pub explanation: String,
}

pub struct ListButton {
    pub icon: Icon,
    pub label: String,
    pub on_click: fn(&mut Cx<'_>),
}

impl Tab {
    pub fn new(title: &'static str, icon: Icon, sections: Vec<Section>) -> Self {
        Self {
            id: None,
            title,
            icon,
            sections,
            body: None,
            preview: None,
            is_one_page: false,
            is_home: false,
            starts_group: false,
            when_empty: None,
            list_header: None,
            list_button: |_| None,
            filters: None,
            row_look: None,
            commands: &[],
        }
    }

    pub fn custom(title: &'static str, icon: Icon, body: View) -> Self {
        Self { body: Some(body), ..Self::new(title, icon, Vec::new()) }
    }

    pub fn preview(self, preview: View) -> Self {
        Self { preview: Some(preview), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// A list, or an object whose keys are ids. Each member is a thing with a page; the noun says what it is.
    Things(&'static str),
    Form(Keys),
}

/// An object that describes a list, and is shown when the section itself is selected.
pub struct Header {
    pub address: Address,
    /// What the list is called, with its header: "catalog".
    pub noun: &'static str,
    /// Its keys that have no row.
    pub hidden: &'static [&'static str],
    /// The key under which each member of the list holds the thing itself.
    pub member_key: &'static str,
}

pub struct Section {
    pub title: String,
    /// What it is for, in a sentence or two.
    pub about: &'static str,
    pub address: Address,
    pub content: Content,
    pub header: Option<Header>,
    /// Opens a dialog from an add button, which then adds nothing itself. It is given the list.
    pub add_dialog: Option<fn(&mut Cx<'_>, &Address)>,
    /// Set for a form that is one of many like it, such as a file of a folder. It is shown dim beside the title.
    pub detail: Option<String>,
    /// Drawn above the form of a page.
    pub actions: Vec<Extra>,
    /// Drawn under it.
    pub extras: Vec<Extra>,
    /// Set for a list of small things, which are rows of one table and have no pages.
    pub table: Option<Table>,
    /// Narrow enough to stand beside another such section.
    pub is_half: bool,
    /// Values elsewhere that its table shows too.
    pub also_owns: Option<Address>,
}

impl Section {
    pub fn new(title: impl Into<String>, address: Address, content: Content, about: &'static str) -> Self {
        Self {
            title: title.into(),
            about,
            address,
            content,
            header: None,
            add_dialog: None,
            detail: None,
            actions: Vec::new(),
            extras: Vec::new(),
            table: None,
            is_half: false,
            also_owns: None,
        }
    }

    pub fn action(mut self, action: Extra) -> Self {
        self.actions.push(action);
        self
    }

    pub fn extra(mut self, extra: Extra) -> Self {
        self.extras.push(extra);
        self
    }

    pub fn table(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    pub fn half(self) -> Self {
        Self { is_half: true, ..self }
    }

    pub fn header_address(&self) -> Option<&Address> {
        self.header.as_ref().map(|header| &header.address)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Content::Things(_))
    }

    pub fn noun(&self) -> &'static str {
        if let Content::Things(noun) = self.content { noun } else { "" }
    }

    /// The values that it shows, with all that is inside them, unless another section shows a nearer part.
    pub fn owned(&self) -> Vec<Address> {
        match self.content {
            Content::Form(Keys::Only(keys)) => keys.iter().map(|key| self.address.child(*key)).collect(),
            _ => [&self.address].into_iter().chain(self.header_address()).chain(&self.also_owns).cloned().collect(),
        }
    }
}

/// The last tab is always the source text.
pub fn all(document: &Document, format: &dyn Format, format_ui: &dyn FormatUi) -> Vec<Tab> {
    let mut tabs = format_ui.tabs(document, format);
    tabs.push(Tab::custom("Source", Icon::Code, source::show));
    tabs
}

pub fn member_steps(list: Node<'_>) -> Vec<Step> {
    if list.is_list() {
        (0..list.len()).map(Step::Index).collect()
    } else {
        list.members().map(|(key, _)| key.into()).collect()
    }
}

pub fn member_id(member: Node<'_>, step: &Step) -> Option<String> {
    match step {
        Step::Key(key) => Some(key.to_string()),
        Step::Index(_) => member.get("id").str().map(str::to_owned),
    }
}

/// What a thing is called: its label, its id, the thing it is about, or else its number.
pub fn member_label(cx: &Cx<'_>, member: Node<'_>, step: &Step) -> String {
    let own =
        form::label_of(member).map(str::to_owned).or_else(|| member_id(member, step)).filter(|label| !label.is_empty());
    let about = || form::title(cx, cx.format.locate(cx.document, &member.present()?.address())?.shape, member);
    own.or_else(about)
        .unwrap_or_else(|| format!("Number {}", if let Step::Index(index) = step { index + 1 } else { 0 }))
}

/// Where a value is, in an author's words: "Watch pistol › Attack › Ammunition".
pub fn place_name(cx: &Cx<'_>, address: &Address) -> String {
    let Some((tab, section)) = cx.navigation.owner(address) else { return address.file.to_string() };
    let section = &cx.navigation.tabs[tab].sections[section];
    let mut depth = section.address.steps().len();
    let name = match address.steps().get(depth).filter(|_| section.is_list() && section.address.contains(address)) {
        Some(step) => {
            depth += 1;
            member_label(cx, cx.document.node(&section.address).step(step), step)
        }
        None => section.title.clone(),
    };
    let labels = key_labels(cx.format, cx.document, address, depth);
    [&[name.as_str()], &labels[labels.len().saturating_sub(2)..]].concat().join(PLACE_JOINT)
}
