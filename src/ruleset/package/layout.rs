//! Which files make up a ruleset.

use crate::{
    document::{Node, Syntax, Text},
    ruleset::{
        model::{
            SYNTAX,
            files::{MANIFEST, Member, RULESET, assets},
            manifest,
        },
        package,
        schema::{self, paths},
    },
    shape::{Folder, Needed, Recognised},
    text::words::{listed, nearest, quoted},
};

pub fn recognise(folder: &dyn Folder, file: Option<&str>) -> Option<Recognised> {
    let main = folder.text(file.unwrap_or(RULESET), SYNTAX)?;
    let root = main.root();
    if package::is_package_file(root) {
        Some(Recognised::Opens { up: 0, main })
    } else if file.is_none() || is_ruleset(root) {
        Some(unless_foreign(main))
    } else if root.get("entries").is_list() && root.has("catalog") {
        let advice = format!(
            "This is the file of the catalog {}, and needs its ruleset: open the ruleset that names it as an \"asset\"",
            quoted(root.get("catalog").str().unwrap_or_default())
        );
        Some(owner(folder, main.name()).unwrap_or(Recognised::Refused(advice)))
    } else if manifest::is_manifest(root) {
        let advice = || Recognised::Refused(format!("This is a package's manifest, and has no {RULESET} beside it"));
        Some(recognise(folder, None).unwrap_or_else(advice))
    } else if root.at("_meta/locale").str().is_some() && (root.has("ruleset") || root.has("package")) {
        Some(Recognised::Refused("This is a translation of a ruleset: open the ruleset itself".to_owned()))
    } else {
        (file == Some(RULESET) && root.is_object()).then(|| unless_foreign(main))
    }
}

/// Other tools have rulesets too. One that has none of the Engine's parts, and keys of its own, is refused in a sentence.
fn unless_foreign(main: Text) -> Recognised {
    const ENGINE_PARTS: [&str; 5] =
        ["resolution/kind", "coverage/summary", "gm/checkGuidance", "sheet/version", paths::CATEGORIES];
    let root = main.root();
    let has_catalog = root.get("catalogs").items().any(|catalog| catalog.has("entries") || catalog.has("asset"));
    let is_own = main.is_broken() || has_catalog || ENGINE_PARTS.iter().any(|path| root.at(path).exists());
    let is_unknown = |name: &&str| nearest(name, schema::ruleset().keys().map(|key| key.name)).is_none();
    let unknown: Vec<&str> = root.members().map(|(name, _)| name).filter(|name| !is_own && is_unknown(name)).collect();
    if unknown.is_empty() || (unknown.len() < 3 && 2 * unknown.len() < root.len()) {
        return Recognised::Opens { up: 0, main };
    }
    let keys = listed(unknown.into_iter().take(3).map(quoted), "and");
    Recognised::Refused(format!("Not a Marinara Engine ruleset: it has {keys}, and seems to be for another tool"))
}

/// An unfinished ruleset counts, and other JSON that shares a key or two does not.
fn is_ruleset(root: Node<'_>) -> bool {
    let count = |keys: &[&str]| keys.iter().filter(|key| root.has(key)).count();
    let telling = count(&["resolution", "sheet", "gm", "coverage", "catalogs", "rests"]);
    let declares_items = root.at(paths::CATEGORIES).is_list();
    telling + usize::from(declares_items) + usize::from(count(&["schemaVersion", "id", "name", "version"]) > 2) >= 2
        || (root.has("schemaVersion") && (telling > 0 || declares_items))
}

/// The ruleset in the folder above that names this catalog file.
fn owner(catalogs: &dyn Folder, file: &str) -> Option<Recognised> {
    let (above, asset) = (catalogs.parent()?, format!("{}/{file}", catalogs.name()));
    let others = above.files("").into_iter().filter(|name| name.ends_with(".json") && name != RULESET).take(50);
    let mut candidates = std::iter::once(RULESET.to_owned()).chain(others).filter_map(|name| above.text(&name, SYNTAX));
    let main = candidates.find(|main| assets(main.root()).any(|path| path == asset))?;
    Some(Recognised::Opens { up: 1, main })
}

pub fn needs(main: &Text, root: &dyn Folder) -> Vec<Needed> {
    let mut needed: Vec<Needed> =
        assets(main.root()).map(|path| Needed { path: path.into(), syntax: SYNTAX }).collect();
    if &**main.name() != RULESET {
        return needed;
    }
    // Other programs keep a manifest.json too, and theirs is none of our business.
    let is_ours =
        |text: &Text| manifest::is_manifest(text.root()) || (text.is_broken() && text.source().contains("ruleset"));
    let mut paths: Vec<String> = match root.text(MANIFEST, Syntax::JSON).filter(is_ours) {
        Some(manifest) => {
            needed.push(Needed { path: MANIFEST.into(), syntax: Syntax::JSON });
            manifest.root().at("contributions/assets/paths").strs().map(str::to_owned).collect()
        }
        None => root.files("locales").iter().map(|name| format!("locales/{name}")).collect(),
    };
    paths.retain(|path| Member::of(path) == Some(Member::Translation));
    needed.extend(paths.into_iter().map(|path| Needed { path, syntax: Syntax::JSON }));
    needed
}
