//! The manifest: where it is, and keeping its list of files true.

use rayon::prelude::*;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::files::{ENVELOPE, MANIFEST, Member, members};
use crate::document::{Address, Change, Document, Node};

pub fn is_manifest(root: Node<'_>) -> bool {
    root.get("kind").strs().any(|kind| kind == "ruleset") || (root.has("capabilityApi") && root.has("contributions"))
}

/// The manifest of a package file or folder. `None` when there is none, or its syntax is broken.
pub fn find(document: &Document) -> Option<Node<'_>> {
    let in_envelope = document.text(ENVELOPE).map(|envelope| envelope.root().get("manifest"));
    let manifest = in_envelope.or_else(|| Some(document.text(MANIFEST)?.root()))?;
    (manifest.is_object() && !manifest.text().is_broken()).then_some(manifest)
}

/// What the manifest must say of each member.
pub fn listings(document: &Document) -> Vec<(&str, Value)> {
    let hex = |source: String| Sha256::digest(source).iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let listings = members(document).into_par_iter();
    listings
        .map(|(path, _, text)| (path, json!({"path": path, "sha256": hex(text.source()), "bytes": text.len()})))
        .collect()
}

/// The lowest Capability API that a package of these members may declare, as the minor of 1.x.
pub fn floor(document: &Document) -> i64 {
    let floors = members(document).into_iter().map(|(_, member, _)| match member {
        Member::Ruleset => 20,
        Member::Catalog => 21,
        Member::Translation => 811,
    });
    floors.max().unwrap_or_default()
}

/// The change that makes a manifest declare Capability API 1.`minor`, if it declares less.
pub fn raise_api(manifest: Node<'_>, minor: i64) -> Option<Change> {
    let declared = manifest.at("capabilityApi/minor");
    let is_lower = manifest.at("capabilityApi/major").int()? == 1 && declared.int()? < minor;
    is_lower.then(|| Change::set(declared.address(), minor))
}

/// The document as it is stored: its manifest and envelope list just its members, with their sizes and hashes.
pub fn refreshed(document: &Document) -> Document {
    let mut changes = Vec::new();
    if let Some(envelope) = document.text(ENVELOPE) {
        let (files, members) = (envelope.root().get("files"), members(document));
        let is_gone = |(path, node): &(&str, Node<'_>)| {
            node.str() == Some("") && !members.iter().any(|(member, ..)| member == path)
        };
        changes.extend(files.members().filter(is_gone).map(|(_, node)| Change::Remove(node.address())));
        changes.extend(members.iter().map(|(path, ..)| Change::set(envelope.address("files").child(*path), "")));
    }
    if let Some(manifest) = find(document) {
        let (listings, at) = (listings(document), manifest.address());
        let paths: Vec<_> = listings.iter().map(|(path, _)| (*path, Value::from(*path))).collect();
        changes.extend(relist(document, &at.join("contributions/assets/paths"), &paths, Node::str));
        changes.extend(relist(document, &at.child("files"), &listings, |file| file.get("path").str()));
        changes.extend(raise_api(manifest, floor(document)));
    }
    let mut stored = document.clone();
    for change in changes {
        // A part that cannot be edited is malformed. The checks report it, and it is saved as it is.
        stored.apply(&[change], &|_, _| Vec::new()).ok();
    }
    stored
}

/// Brings a list of files up to date in place. What no package could hold is not ours to remove.
fn relist<'a>(
    document: &'a Document,
    list: &Address,
    wanted: &[(&str, Value)],
    path_of: impl Fn(Node<'a>) -> Option<&'a str>,
) -> Vec<Change> {
    let listed: Vec<Option<&str>> = document.node(list).items().map(path_of).collect();
    let mut changes = Vec::new();
    for (index, path) in listed.iter().enumerate().rev() {
        let Some(path) = path.filter(|path| Member::of(path).is_some()) else { continue };
        changes.push(match wanted.iter().find(|(wanted, _)| *wanted == path) {
            Some((_, value)) if !listed[..index].contains(&Some(path)) => Change::Set(list.child(index), value.clone()),
            _ => Change::Remove(list.child(index)),
        });
    }
    let new = wanted.iter().filter(|(path, _)| !listed.contains(&Some(path)));
    changes.extend(new.map(|(_, value)| Change::Append(list.clone(), value.clone())));
    changes
}
