//! A ruleset as one file that the Engine imports: a single file or a package file.

use std::sync::Arc;

use serde_json::{Value, json};

use super::pack;
use crate::{
    document::{Change, Document, Node, Syntax, Text},
    ruleset::{
        check::{
            RulesetChecker,
            min_version::{MinVersion, Version},
            package::audit,
            rules::files::FILE_TOO_LARGE,
        },
        edit::catalog_files::{move_inline, move_to_file},
        model::{
            Catalog, Ruleset, SCHEMA,
            files::{ENVELOPE, Member, PACKAGE_FORMAT, RULESET, assets, members},
            manifest::{self, refreshed},
        },
    },
    shape::{Checker, Problem, Problems, Schema, Severity, codes::UNKNOWN_KEY},
    text::words::{byte_size, counted, nearest},
};

pub const IMPORT_STEPS: [&str; 3] = [
    "In Marinara Engine, turn on Settings > Advanced > Danger Zone > Allow custom Agent imports. It must stay on, \
     or new games cannot use the ruleset.",
    "In the Agents panel choose Import agents, then Game Mode ruleset, and pick the file.",
    "Read the review and choose Import. To import it again after any change, raise its version.",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub package: bool,
    /// Drop all spacing. That is done anyway for a file that fits only so.
    pub compact: bool,
    pub allow_unknown_keys: bool,
    /// The Capability API that the Engine says the ruleset needs. A manifest gets it in place of our lower bound.
    pub exact_api: Option<Version>,
}

#[derive(Debug)]
pub struct Export {
    /// Strict JSON, with no byte-order mark.
    pub source: String,
    pub file_name: String,
    /// Each document in it, with its bytes and the most that it may have.
    pub sizes: Vec<(String, usize, usize)>,
    /// What had to be done to make it, in an author's words.
    pub remarks: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Blocked {
    #[error("it has {}", counted(errors.len(), "error"))]
    Errors {
        /// What the addresses point into: the ruleset, or what it would have become.
        document: Document,
        errors: Vec<Arc<Problem>>,
        is_output: bool,
        /// All are unknown keys that resemble no known key, so they may be newer than this editor.
        may_be_newer: bool,
    },
    #[error("even with no spacing it is {}, and a single file may be 512 KB. Export it as a package", byte_size(*.0))]
    NeedsPackage(usize),
    #[error("{0}")]
    Other(String),
}

/// The change that raises a ruleset's version, which the Engine demands of a file that it has seen before.
pub fn raise_version(document: &Document) -> Option<Change> {
    let version = document.main().root().get("version");
    Some(Change::set(version.address(), version.int()? + 1))
}

pub fn export(source: &Document, options: Options) -> Result<Export, Blocked> {
    // Sizes are judged once the output is laid out.
    let counts = |problem: &Problem| {
        problem.code != &FILE_TOO_LARGE && (options.package || is_included(source, &problem.address.file))
    };
    judge(
        source,
        RulesetChecker::default().check(source).problems().iter().filter(|problem| counts(problem)),
        options,
        false,
    )?;
    let (output, mut audited) = (Output::new(source, options)?, Problems::default());
    if options.package {
        audit(&output.document, &mut audited);
    }
    // The Engine checks more in an inline catalog than in a file, and more in a package than outside one.
    let (document, audited) = (&output.document, audited.into_shared());
    judge(document, RulesetChecker::default().check(document).problems().iter().chain(&audited), options, true)?;
    Ok(output.finish())
}

/// What [`export`] would give if it found no error, for the Engine itself to judge.
pub fn export_unchecked(source: &Document, options: Options) -> Result<Export, Blocked> {
    Output::new(source, options).map(Output::finish)
}

/// Whether a file is the ruleset's own, or a catalog file that it names.
fn is_included(source: &Document, file: &str) -> bool {
    file == &**source.main().name() || assets(source.main().root()).any(|asset| asset == file)
}

fn judge<'a>(
    document: &Document,
    problems: impl Iterator<Item = &'a Arc<Problem>>,
    options: Options,
    is_output: bool,
) -> Result<(), Blocked> {
    let may_be_newer = |problem: &Arc<Problem>| {
        let Some((object, key)) = problem.address.parent().zip(problem.address.last()) else { return false };
        let is_misspelt = problem.fixes.iter().any(|fix| matches!(fix.changes[..], [Change::RenameKey(..)]));
        problem.code == &UNKNOWN_KEY
            && !is_misspelt
            && nearest(&key.to_string(), SCHEMA.key_order(document, &object)).is_none()
    };
    let errors = problems.filter(|problem| problem.severity() == Severity::Error);
    let errors: Vec<_> = errors.filter(|error| !(options.allow_unknown_keys && may_be_newer(error))).cloned().collect();
    if errors.is_empty() {
        return Ok(());
    }
    Err(Blocked::Errors {
        may_be_newer: errors.iter().all(may_be_newer),
        document: document.clone(),
        errors,
        is_output,
    })
}

struct Output {
    document: Document,
    remarks: Vec<String>,
}

impl Output {
    fn new(source: &Document, options: Options) -> Result<Self, Blocked> {
        let mut output = Self { document: Document::new(without_bom(source.main(), RULESET)), remarks: Vec::new() };
        for (path, member, text) in members(source).into_iter().skip(1) {
            match member {
                Member::Translation if !options.package => {
                    output.remark(format!("{path} is left out: only a package holds translations"))
                }
                Member::Translation => output.document.add(without_bom(text, path)),
                _ if is_included(source, path) => output.document.add(without_bom(text, path)),
                _ => {}
            }
        }
        if options.package {
            output.make_package(source, options)?;
        } else {
            output.make_single(options)?;
        }
        Ok(output)
    }

    fn finish(self) -> Export {
        let Self { document, remarks } = self;
        let name = |node: Node<'_>, key| node.get(key).str().unwrap_or_default().to_owned();
        let root = document.main().root();
        let version = root.get("version").int().unwrap_or(1);
        let (source, file_name) = match manifest::find(&document).zip(pack(&document)) {
            Some((manifest, packed)) => {
                (packed, format!("{}-{}.ruleset.json", name(manifest, "id"), name(manifest, "version")))
            }
            None => (document.main().source(), format!("{}-v{version}.json", name(root, "id"))),
        };
        let sizes =
            members(&document).into_iter().map(|(path, member, text)| (path.to_owned(), text.len(), member.limit()));
        Export { source, file_name, sizes: sizes.collect(), remarks }
    }

    fn remark(&mut self, remark: String) {
        self.remarks.push(remark);
    }

    fn apply(&mut self, changes: Result<Vec<Change>, String>) -> Result<(), Blocked> {
        let applied =
            self.document.apply(&changes.map_err(Blocked::Other)?, &|document, at| SCHEMA.key_order(document, at));
        applied.map(drop).map_err(|error| Blocked::Other(error.to_string()))
    }

    fn make_single(&mut self, options: Options) -> Result<(), Blocked> {
        let has_file = |catalog: &Catalog<'_>| catalog.header.has("asset");
        loop {
            let Some(changes) = Ruleset::new(&self.document).catalogs().find(has_file).map(move_inline) else { break };
            self.apply(changes)?;
        }
        self.fit(options);
        let len = self.document.main().len();
        if len > Member::Ruleset.limit() { Err(Blocked::NeedsPackage(len)) } else { Ok(()) }
    }

    fn make_package(&mut self, source: &Document, options: Options) -> Result<(), Blocked> {
        while compacted(self.document.main()).len() > Member::Ruleset.limit() {
            let inline = Ruleset::new(&self.document).catalogs().filter(|catalog| catalog.is_inline());
            let Some(largest) = inline.max_by_key(|catalog| catalog.entries.range().len()) else { break };
            let (changes, label) = (move_to_file(&self.document, largest), largest.label().to_owned());
            self.apply(changes)?;
            self.remark(format!(
                "The catalog \"{label}\" has a file of its own in the package, so that the ruleset fits"
            ));
        }
        self.fit(options);
        let manifest = manifest::find(source).map_or_else(|| new_manifest(source), |manifest| manifest.to_value());
        let mut envelope = json!({"format": PACKAGE_FORMAT, "version": 1, "manifest": manifest, "files": {}});
        // A folder's manifest may list files that no package file may hold.
        for list in ["/manifest/contributions/assets/paths", "/manifest/files"] {
            if let Some(list) = envelope.pointer_mut(list) {
                *list = json!([]);
            }
        }
        self.document.add(Text::new(ENVELOPE, &format!("{envelope:#}\n"), Syntax::JSON));
        let needed = options.exact_api.unwrap_or_else(|| MinVersion::of(&self.document).oldest()).0;
        let raise = manifest::find(&self.document).and_then(|manifest| manifest::raise_api(manifest, needed.into()));
        self.apply(Ok(raise.into_iter().collect()))?;
        self.document = refreshed(&self.document);
        Ok(())
    }

    fn fit(&mut self, options: Options) {
        let document = self.document.clone();
        for (path, member, text) in members(&document) {
            if options.compact || text.len() > member.limit() {
                self.document.add(Text::new(path, &compacted(text), text.syntax()));
            }
            if !options.compact && text.len() > member.limit() {
                let what = if options.package { path } else { "The file" };
                self.remark(format!("{what} has no spacing, because with it it would be {}", byte_size(text.len())));
            }
        }
    }
}

/// The import judges only the form of the Engine versions, and no commit of the Engine was built against.
fn new_manifest(document: &Document) -> Value {
    let root = document.main().root();
    json!({
        "schemaVersion": 2,
        "capabilityApi": {"major": 1, "minor": 20},
        "builtAgainst": {"engineVersion": "2.5.2", "engineCommit": "0".repeat(40)},
        "id": root.get("id").str(),
        "name": root.get("name").str(),
        "version": format!("{}.0.0", root.get("version").int().unwrap_or(1)),
        "description": root.at("coverage/summary").str(),
        "engine": {"min": "2.4.6", "maxExclusive": "4.0.0"},
        "kind": ["ruleset"],
        "entrypoints": {},
        "contributions": {"assets": {"paths": []}},
        "files": [],
        "permissions": [],
        "restartRequired": false
    })
}

fn without_bom(text: &Text, name: &str) -> Text {
    match text.slice(0..3).starts_with('\u{feff}') {
        true => Text::new(name, &text.slice(3..text.len()), text.syntax()),
        false => text.renamed(name),
    }
}

/// Strict JSON with no space between its tokens, each spelt as it was.
fn compacted(text: &Text) -> String {
    let (mut source, mut in_string, mut is_escaped) = (text.source(), false, false);
    source.retain(|c| {
        in_string ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        in_string || !c.is_ascii_whitespace()
    });
    source
}
