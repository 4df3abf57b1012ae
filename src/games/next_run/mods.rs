//! Which mod each text belongs to, what sort of file it is, and the order in which mods apply.

use super::shape::ENTITIES;
use crate::{
    document::{Document, Node, Syntax, Text},
    shape::Folder,
};

pub const MODINFO: &str = "modinfo.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Info,
    Entities,
    Lists,
    Translation,
}

const FAMILIES: [&str; 9] =
    ["Gold", "Loot", "Warriors", "Defenders", "Mages", "Gatherers", "Crafters", "Shop", "Books"];

/// A levelled list's family, region level and suffix: `Loot_2-a` is `Loot`, 2 and `-a`.
pub fn levelled(name: &str) -> Option<(&'static str, u32, &str)> {
    let (family, rest) = FAMILIES.into_iter().find_map(|family| Some((family, name.strip_prefix(family)?)))?;
    let rest = rest.strip_prefix('_').unwrap_or(rest);
    let (level, suffix) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    Some((family, level.parse().ok()?, suffix))
}

/// Whether the guide says that this list holds entries.
pub fn holds_entries(name: &str) -> bool {
    levelled(name).is_some() || ["Crafter_start", "Lord_start", "Mage_start"].contains(&name)
}

/// The members of a list, whether or not they are under a `list` key.
pub fn unwrapped(list: Node<'_>) -> Node<'_> {
    if list.get("list").is_list() { list.get("list") } else { list }
}

/// What a file is by its content alone.
pub fn content_sort(text: &Text) -> Option<Sort> {
    let root = text.root();
    let components = ENTITIES.step(root, &"".into()).and_then(|entity| entity.shape.object(root))?;
    let is_entity = |(_, entity): &(&str, Node<'_>)| {
        entity.members().any(|(name, own)| components.key(name).is_some() && (own.is_object() || own.is_list()))
    };
    let is_list = |(name, list): (&str, Node<'_>)| {
        let is_named = holds_entries(name)
            || ["RndGoodEvents", "RndEvents"].contains(&name)
            || name.starts_with("Generator_")
            || name.starts_with("LevelMobs");
        let mut members = unwrapped(list).items().chain(list.members().map(|(_, member)| member));
        (is_named && (list.is_list() || list.is_object())) || members.any(|member| member.has("obj"))
    };
    // The guide's own example has no outer braces.
    let lacks_braces = || {
        root.str().is_some() && content_sort(&Text::new("", &format!("{{{}}}", text.source()), Syntax::JSON)).is_some()
    };
    // Every edit asks this, so the first hundred stand for the rest.
    let sample = || root.members().take(100);
    if 2 * sample().filter(is_entity).count() > sample().count() || lacks_braces() {
        Some(Sort::Entities)
    } else {
        root.members().any(is_list).then_some(Sort::Lists)
    }
}

/// The folder of the mod that a path is in, with its slash; empty for the root.
pub fn mod_of(path: &str) -> &str {
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    let above = ["data/", "texts/"].into_iter().find_map(|inner| folder.strip_suffix(inner));
    above.filter(|above| above.is_empty() || above.ends_with('/')).unwrap_or(folder)
}

pub fn sort_of(text: &Text) -> Sort {
    match &text.name()[mod_of(text.name()).len()..] {
        MODINFO => Sort::Info,
        "list.json" | "data/list.json" => Sort::Lists,
        "data/game.json" => Sort::Entities,
        path if path.starts_with("texts/") => Sort::Translation,
        _ => content_sort(text).unwrap_or(Sort::Entities),
    }
}

/// The JSON files of the mod in a folder, given with its slash.
pub fn mod_paths(root: &dyn Folder, folder: &str) -> Vec<String> {
    let inside = |inner: &'static str| {
        root.files(&format!("{folder}{inner}")).into_iter().map(move |name| format!("{folder}{inner}/{name}"))
    };
    let info = root
        .files(folder.trim_end_matches('/'))
        .into_iter()
        .filter(|name| name == MODINFO)
        .map(|name| format!("{folder}{name}"));
    info.chain(inside("data")).chain(inside("texts")).filter(|path| path.ends_with(".json")).collect()
}

/// Whether a text is the game's own data, lying beside a `Mods` folder.
pub fn is_base(document: &Document, path: &str) -> bool {
    let in_mods = |path: &str| path.starts_with("Mods/");
    in_mods(document.main().name()) && !in_mods(path)
}

/// The game's own data, or one mod.
pub struct Layer<'a> {
    /// With its slash. `None` for the game.
    pub folder: Option<&'a str>,
    pub texts: Vec<&'a Text>,
}

impl<'a> Layer<'a> {
    pub fn info(&self) -> Option<Node<'a>> {
        self.texts.iter().find(|text| sort_of(text) == Sort::Info).map(|text| text.root())
    }

    pub fn order(&self) -> f64 {
        self.info().and_then(|info| info.get("order").num()).unwrap_or(0.0)
    }

    pub fn folder_name(&self) -> &'a str {
        self.folder.and_then(|folder| folder.rsplit('/').nth(1)).unwrap_or_default()
    }

    pub fn title(&self) -> &'a str {
        let unnamed = match self.folder {
            None => "The game",
            Some("") => "This file",
            Some(_) => self.folder_name(),
        };
        self.info().and_then(|info| info.get("title").str()).unwrap_or(unnamed)
    }
}

/// The game's data, if it is at hand, and then each mod in the order it applies.
pub fn layers<'a>(document: &'a Document, base: Option<&'a Document>) -> Vec<Layer<'a>> {
    let beside = document.texts().filter(|text| is_base(document, text.name()));
    let given = base.map(|base| {
        let has_own = base.texts().any(|text| is_base(base, text.name()));
        base.texts().filter(|text| !has_own || is_base(base, text.name())).collect()
    });
    let mut layers = vec![Layer { folder: None, texts: given.unwrap_or_else(|| beside.collect()) }];
    for text in document.texts().filter(|text| !is_base(document, text.name())) {
        let folder = Some(mod_of(text.name()));
        match layers.iter_mut().find(|layer| layer.folder == folder) {
            Some(layer) => layer.texts.push(text),
            None => layers.push(Layer { folder, texts: vec![text] }),
        }
    }
    layers[1..].sort_by(|a, b| a.order().total_cmp(&b.order()).then(a.folder.cmp(&b.folder)));
    layers.retain(|layer| !layer.texts.is_empty());
    layers
}
