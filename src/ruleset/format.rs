//! The ruleset format as the editor sees it.

use super::{Holds, Ruleset, checker::RulesetChecker, kinds, layout, package, roles, rules, shape};
use crate::{
    document::{Document, Node, Text},
    shape::{Checker, Code, Declared, Folder, Format, Kind, Names, Needed, Recognised, Role, Shape},
};

pub static MARINARA: Marinara = Marinara;

pub struct Marinara;

impl Format for Marinara {
    fn id(&self) -> &'static str {
        "marinara"
    }

    fn name(&self) -> &'static str {
        "Marinara ruleset"
    }

    fn recognise(&self, folder: &dyn Folder, file: Option<&str>) -> Option<Recognised> {
        layout::recognise(folder, file)
    }

    fn needs(&self, main: &Text, root: &dyn Folder) -> Vec<Needed> {
        layout::needs(main, root)
    }

    fn shape(&self, document: &Document, text: &Text) -> Option<&'static Shape> {
        if text.name() == document.main().name() {
            return Some(shape::ruleset());
        }
        let mut headers = Ruleset::new(document).at("catalogs").items();
        headers.any(|header| header.get("asset").str() == Some(text.name())).then(shape::catalog_file)
    }

    fn checker(&self) -> Box<dyn Checker> {
        Box::new(RulesetChecker::default())
    }

    fn codes(&self) -> Vec<&'static Code> {
        [shape::CODES, &rules::codes(), package::CODES].concat()
    }

    fn choices(&self, document: &Document, names: &Names, kind: &Kind) -> Vec<Declared> {
        if !kinds::is_entry(kind) {
            return names.all(kind).to_vec();
        }
        let catalogs = Ruleset::new(document).catalogs().filter(|catalog| can_hold(catalog.holds, kind));
        catalogs.flat_map(|catalog| catalog.entries.items().filter_map(|entry| declared(catalog.id, entry))).collect()
    }

    fn declared_keys(&self, document: &Document, role: Role) -> Option<Vec<(Declared, Shape)>> {
        (role == roles::ITEM_STATS).then(|| shape::stat_shapes(Ruleset::new(document)))
    }

    fn find(&self, document: &Document, names: &Names, kind: &Kind, name: &str) -> Option<Declared> {
        if !kinds::is_entry(kind) {
            return names.find(kind, name).cloned();
        }
        let (catalog, entry) = name.split_once('/')?;
        let catalog = Ruleset::new(document).catalog(catalog).filter(|catalog| can_hold(catalog.holds, kind))?;
        declared(catalog.id, catalog.entries.by_id(entry))
    }
}

fn can_hold(holds: Holds, kind: &Kind) -> bool {
    match holds {
        Holds::Items => *kind != kinds::CREATURE,
        Holds::Creatures => *kind != kinds::ITEM,
        Holds::Rows => *kind == kinds::ENTRY,
    }
}

fn declared(catalog: &str, entry: Node<'_>) -> Option<Declared> {
    let id = entry.get("id").str()?;
    let label = entry.get("label").str().unwrap_or(id).to_owned();
    Some(Declared { id: format!("{catalog}/{id}"), label, address: entry.get("id").address() })
}
