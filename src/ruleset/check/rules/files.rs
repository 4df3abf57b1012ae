//! What holds for each file as a whole: its size, how much it nests, and that a catalog's file is the right one.

use serde_json::json;

use super::lookup::utf16_len;
use crate::{
    document::{Change, Node, Text},
    ruleset::model::{
        Catalog, Ruleset, SYNTAX,
        files::{ENVELOPE, MANIFEST, Member},
    },
    shape::{Problems, Safety, codes::declare_codes},
    text::words::{byte_size, quoted, shown},
};

declare_codes! {
    Error FILE_TOO_LARGE "file-too-large" "A ruleset may take 512 KB, and each catalog file 2 MB. Indentation and comments count. Move a catalog to a file of its own, or split it in two.";
    Error TOO_MANY_MEMBERS "too-many-members" "No list or object anywhere in a file may have more than 2,000 members, not even in a comment.";
    Error NESTED_TOO_DEEP "nested-too-deep" "No list or object may lie more than 64 levels inside a file, not even in a comment.";
    Error PACKAGE_COMMENT "package-comment" "In a package, a `$comment` must be text of at most 2,000 characters, and `$schema` must be the address of the Engine's own schema. A single file may have anything there.";
    Error CATALOG_FILE_MISSING "catalog-file-missing" "A catalog with an `asset` keeps its entries in that file, beside the ruleset. The Engine takes such a ruleset only as a package that holds the file.";
    Error CATALOG_FILE_ID "catalog-file-id" "A catalog file says which catalog it is, and that must be the catalog that names it.";
}

const MOST_MEMBERS: usize = 2000;
const MOST_LEVELS: usize = 64;

pub fn size(text: &Text, member: Member, problems: &mut Problems) {
    if let Some(over @ 1..) = text.len().checked_sub(member.limit()) {
        let advice =
            if member == Member::Ruleset { "Move a catalog to a file of its own" } else { "Split the catalog" };
        let (over, limit) = (byte_size(over), byte_size(member.limit()));
        let message =
            format!("This file is {over} over the limit of {limit}. {advice}, or write it without indentation");
        problems.add(&FILE_TOO_LARGE, text.root(), message);
    }
}

/// Checks a value that lies `depth` levels inside its file, leaving out the entries in it.
pub fn nesting(node: Node<'_>, depth: usize, problems: &mut Problems) {
    // Each level takes a token, so most values are too small to need a look.
    if depth + node.token_count() <= MOST_LEVELS || !(node.is_list() || node.is_object()) {
        return;
    }
    if depth > MOST_LEVELS {
        problems.add(&NESTED_TOO_DEEP, node, format!("This lies more than {MOST_LEVELS} levels inside the file"));
        return;
    }
    let members = || node.items().chain(node.members_and_comment().map(|(_, member)| member));
    if node.token_count() > MOST_MEMBERS && members().count() > MOST_MEMBERS {
        let message = format!("This has {} members; the most allowed anywhere is {MOST_MEMBERS}", members().count());
        problems.add(&TOO_MANY_MEMBERS, node, message);
    }
    members().filter(|member| member.shares_chunk(node)).for_each(|member| nesting(member, depth + 1, problems));
}

/// Reports a list or object so far past the limit that finding the problems of its members would stall the editor.
/// Entries do not count, as each is checked alone.
pub fn report_overgrown(node: Node<'_>, problems: &mut Problems) -> bool {
    const MOST_CHECKED: usize = 2 * MOST_MEMBERS;
    if node.token_count() <= MOST_CHECKED {
        return false;
    }
    let members = node.members_and_comment().chain(node.overridden()).map(|(_, member)| member).chain(node.items());
    let members: Vec<Node<'_>> = members.filter(|member| member.shares_chunk(node)).collect();
    if members.len() > MOST_CHECKED {
        let message = format!(
            "This has {} members; the most allowed anywhere is {MOST_MEMBERS}. Nothing around it is checked until it is cut down",
            members.len()
        );
        problems.add(&TOO_MANY_MEMBERS, node, message);
        return true;
    }
    members.into_iter().any(|member| report_overgrown(member, problems))
}

/// Whether the ruleset can be imported only as a package, or is one already.
pub fn is_package(ruleset: Ruleset<'_>) -> bool {
    [MANIFEST, ENVELOPE].iter().any(|name| ruleset.document.text(name).is_some())
        || ruleset.catalogs().any(|catalog| catalog.header.has("asset"))
}

/// Checks the comments in a value of a package's file, leaving out the entries in it.
pub fn package_comments(node: Node<'_>, problems: &mut Problems) {
    for comment in node.comments().filter(|comment| comment.str().is_none_or(|text| utf16_len(text) > 2000)) {
        let message = "In a package, a \"$comment\" must be text of at most 2,000 characters";
        let problem = problems.add(&PACKAGE_COMMENT, comment, message);
        let joined = comment.strs().collect::<Vec<_>>().join(" ");
        if comment.is_list() && comment.strs().count() == comment.len() && utf16_len(&joined) <= 2000 {
            problem.fix(Safety::Safe, "Join the lines", [Change::set(comment.address(), joined)]);
        }
        problem.fix_by_removing(Safety::Guess);
    }
}

pub fn package_schema(root: Node<'_>, problems: &mut Problems) {
    let address = |branch| {
        format!(
            "https://raw.githubusercontent.com/Pasta-Devs/Marinara-Engine/{branch}/docs/extending/ruleset.schema.json"
        )
    };
    let is_known =
        |schema: &Node<'_>| ["main", "staging"].into_iter().any(|branch| schema.str() == Some(&address(branch)));
    if let Some(schema) = root.get("$schema").present().filter(|schema| !is_known(schema)) {
        let message = "In a package, \"$schema\" may only be the address of the Engine's own schema";
        let problem = problems.add(&PACKAGE_COMMENT, schema, message);
        problem.fix(Safety::Guess, "Use the Engine's", [Change::set(schema.address(), address("main"))]);
        problem.fix_by_removing(Safety::Guess);
    }
}

/// Checks that the file which a catalog rightly names as its `asset` is there, and is that catalog's.
pub fn catalog_file(catalog: Catalog<'_>, path: &str, file: Option<&Text>, problems: &mut Problems) {
    let Some(file) = file else {
        let empty = json!({ "schemaVersion": 1, "catalog": catalog.id, "entries": [] });
        let create = Change::Create { file: path.into(), text: format!("{empty:#}\n"), syntax: SYNTAX };
        let problem =
            problems.add(&CATALOG_FILE_MISSING, catalog.header.get("asset"), format!("There is no file {path}"));
        problem.fix(Safety::Guess, "Create it, empty", [create]);
        return;
    };
    let said = file.root().get("catalog");
    if !file.is_broken() && said.str().is_some_and(|id| id != catalog.id) {
        let message = format!("This is the file of the catalog {}, and says {}", quoted(catalog.id), shown(said));
        problems.add(&CATALOG_FILE_ID, said, message).fix_by_setting(Safety::Guess, catalog.id);
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "file-too-large" at "": { "$comment": ["<text>", 524288] } => { "$comment": ["<text>", 520000] };
    "file-too-large" at "catalogs/more.json#" also ["text-length"]: { "base": "file", "X/summary": ["<text>", 2097152] } => { "X/summary": null };
    "package-comment" at "X/item/$comment": { "base": "file", "X/item/$comment": ["a", "b"] } => { "X/item/$comment": ["<text>", 2000] };
    "package-comment" at "items/$comment": { "base": "file", "items/$comment": ["<text>", 2001] } => { "catalogs/2": null };
    "package-comment" at "$schema": { "base": "file", "$schema": "./ruleset.schema.json" } => { "catalogs/2": null };
    "too-many-members" at "E/$comment": { "E/$comment": ["<list>", 2001, 0] } => { "E/$comment": ["<list>", 2000, 0] };
    "too-many-members" at "$comment": { "$comment": ["<list>", 2001, 0] } => { "$comment": ["<list>", 2000, [0]] };
    "too-many-members" at "I/tags": { "I/tags": ["<list>", 4001, 0] } => { "I/tags": null };
    "too-many-members" at "rests": { "rests": ["<list>", 4001, 0] } => { "rests": [] };
    "catalog-file-missing" at "catalogs/2/asset": { "base": "file", "catalogs/more.json": null } => { "catalogs/2": null };
    "catalog-file-id" at "catalogs/more.json#catalog": { "base": "file", "catalogs/more.json#catalog": "less" } => { "catalogs/more.json#catalog": "more" };
    "nested-too-deep" at "E/$comment/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0":
        { "E/$comment": ["<nest>", 61] } => { "E/$comment": ["<nest>", 60] };
};
