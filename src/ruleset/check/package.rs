//! What the Engine demands of a package beyond its ruleset and catalogs.

use std::sync::LazyLock;

use crate::{
    document::{Change, Document, Node, Text, ValueType},
    ruleset::model::{
        files::{ENVELOPE, MANIFEST, Member, PACKAGE_FORMAT, assets, members},
        manifest,
    },
    shape::{
        Names, Pattern, Problems, Safety, Shape, ShapeCheck,
        build::{MANY, anything, choice, int_from, list, map, object, object_of, only, opaque, string},
        codes::declare_codes,
        syntax_problems,
    },
    text::words::{byte_size, quoted},
};

declare_codes! {
    Error MANIFEST_VALUE "manifest-value" "A value of the package's manifest is not in the form that the Engine asks for.";
    Warning MANIFEST_STALE "manifest-stale" "The folder's manifest does not give the true size and hash of each file. Saving refreshes them, and an export always has the true ones.";
    Error PACKAGE_STALE "package-stale" "The manifest of a package file must list exactly the files inside it, with their true sizes and hashes, and a Capability API that allows them. Saving refreshes all of these.";
    Error PACKAGE_MEMBER "package-member" "A package file may hold only `ruleset.json`, the `catalogs/<id>.json` files that the ruleset names, and `locales/<language>.json` files, each as base64 of UTF-8 text.";
    Error PACKAGE_SIZE "package-size" "A package may have a manifest of 64 KB, 40 translations of 8 MB each, and 96 MB in all.";
    Warning CATALOG_FILE_UNNAMED "catalog-file-unnamed" "The open ruleset holds a catalog file that no catalog names as its `asset`. The Engine never reads it, and it is not opened with the ruleset next time.";
    Error TRANSLATION_LOCALE "translation-locale" "The `_meta.locale` of a translation must be the language in its file name.";
}

const fn pattern(regex: &'static str, example: &'static str, fault: fn(&str) -> Option<String>) -> Pattern {
    Pattern { code: &MANIFEST_VALUE, regex, fault, repair: |_| None, example }
}

fn expect(passes: bool, text: &str, wanted: &str) -> Option<String> {
    (!passes).then(|| format!("{} is not {wanted}", quoted(text)))
}

fn hex_fault(text: &str, len: usize) -> Option<String> {
    let passes = text.len() == len && text.chars().all(|c| matches!(c, '0'..='9' | 'a'..='f'));
    expect(passes, text, &format!("{len} lower-case hexadecimal digits"))
}

static COMMIT: Pattern = pattern("^[0-9a-f]{40}$", "", |text| hex_fault(text, 40));
static ID: Pattern = pattern("^[a-z0-9]+(?:-[a-z0-9]+)*$", "my-package", |text| {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| matches!(c, '0'..='9' | 'a'..='z'));
    expect(text.split('-').all(is_word), text, "lower-case letters and digits joined by single hyphens")
});
static VERSION: Pattern = pattern(r"^\d+\.\d+\.\d+(?:-[0-9A-Za-z.-]+)?$", "1.0.0", |text| {
    let (numbers, tag) = text.split_once('-').unwrap_or((text, "0"));
    let is_number = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_digit());
    let is_tag = !tag.is_empty() && tag.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-'));
    expect(is_tag && numbers.split('.').map(is_number).eq([true; 3]), text, "a version such as \"1.0.0\"")
});

/// The lists of files are left to [`audit`], because saving rewrites them.
static MANIFEST_SHAPE: LazyLock<Shape> = LazyLock::new(|| {
    let version = || string(0, MANY).pattern(&VERSION);
    object! {
        req "schemaVersion" only(2), "Manifest format", "";
        req "capabilityApi" object! {
            req "major" int_from(1), "Major version", "";
            req "minor" int_from(0), "Minor version", "";
        }, "Capability API", "";
        req "builtAgainst" object! {
            req "engineVersion" version(), "Engine version", "";
            req "engineCommit" string(0, MANY).pattern(&COMMIT), "Engine commit", "";
        }, "Built against", "";
        req "id" string(1, 80).pattern(&ID), "Package id", "";
        req "name" string(1, 120), "Name", "";
        req "version" version(), "Package version", "";
        opt "description" string(0, 2000), "Description", "";
        req "engine" object! {
            req "min" string(1, MANY), "Oldest Engine", "";
            req "maxExclusive" string(1, MANY), "First Engine that is too new", "";
        }, "Engine versions", "";
        req "kind" list(only("ruleset"), 1, 1), "Kind", "";
        req "entrypoints" object_of(Vec::new()), "Entry points", "";
        req "contributions" object! {
            req "assets" object! { req "paths" list(string(1, MANY), 0, MANY), "Paths", ""; }, "Assets", "";
        }, "Contributions", "";
        req "files" list(opaque(ValueType::Object), 0, MANY), "Files", "";
        req "permissions" list(anything(), 0, 0), "Permissions", "";
        opt "restartRequired" only(false), "Restart required", "";
    }
});

static ENVELOPE_SHAPE: LazyLock<Shape> = LazyLock::new(|| {
    object! {
        req "format" only(PACKAGE_FORMAT), "Format", "";
        req "version" only(1), "Package file version", "";
        req "manifest" MANIFEST_SHAPE.clone(), "Manifest", "";
        req "files" opaque(ValueType::Object), "Files", "";
    }
});

static TRANSLATION_SHAPE: LazyLock<Shape> = LazyLock::new(|| {
    object! {
        opt "$schema" anything(), "Schema", "";
        req "_meta" object! {
            req "locale" string(0, MANY), "Language", "";
            opt "direction" choice(&["ltr", "rtl"]), "Direction", "";
        }, "Language", "";
        opt "package" opaque(ValueType::Object), "Package texts", "";
        opt "ruleset" map(string(0, 8000), string(0, 16000), 0, MANY), "Ruleset texts", "";
    }
});

fn check_text(document: &Document, text: &Text, shape: &Shape, problems: &mut Problems) {
    syntax_problems(text, problems);
    if !text.is_broken() {
        ShapeCheck { document, names: &Names::default(), problems, on_role: &mut |_, _, _| true, declarer: |_| None }
            .check(shape, text.root());
    }
}

/// Checks the manifest and the envelope. Quick enough for every keystroke.
pub fn check(document: &Document, problems: &mut Problems) {
    if let Some(text) = document.text(MANIFEST) {
        check_text(document, text, &MANIFEST_SHAPE, problems);
    }
    if let Some(envelope) = document.text(ENVELOPE) {
        check_text(document, envelope, &ENVELOPE_SHAPE, problems);
        for (path, node) in envelope.root().get("files").members().filter(|(_, node)| node.str() != Some("")) {
            let fault =
                if Member::of(path).is_some() { "is not base64 of UTF-8 text" } else { "may not be in a package" };
            problems.add(&PACKAGE_MEMBER, node, format!("{} {fault}", quoted(path))).fix_by_removing(Safety::Guess);
        }
    }
    if document.text(ENVELOPE).is_some() && !document.main().is_broken() {
        let is_stray = |text: &&Text| {
            Member::of(text.name()) == Some(Member::Catalog)
                && !assets(document.main().root()).any(|asset| asset == &**text.name())
        };
        for text in document.texts().filter(is_stray) {
            let message = format!("No catalog names {} as its \"asset\"", text.name());
            let delete = Change::Delete(text.name().clone());
            problems.add(&PACKAGE_MEMBER, text.root(), message).fix(Safety::Guess, "Remove the file", [delete]);
        }
    }
}

/// Checks what takes reading every byte: hashes and translations. For opening, saving and exporting.
pub fn audit(document: &Document, problems: &mut Problems) {
    let (members, is_packed) = (members(document), document.text(ENVELOPE).is_some());
    if !is_packed && !document.main().is_broken() {
        audit_unnamed_catalogs(document, problems);
    }
    // A folder with no manifest may be bound for a single file, which takes no translations.
    let Some(manifest) = manifest::find(document) else { return };
    audit_listings(document, manifest, is_packed, problems);
    let translations = members.iter().filter(|(_, member, _)| *member == Member::Translation);
    translations.clone().for_each(|(path, _, text)| audit_translation(document, path, text, problems));
    let translations = translations.count();
    let total: usize = members.iter().map(|(.., text)| text.len()).sum();
    let compact = manifest.to_value().to_string().len();
    let limits = [
        (translations > 40, format!("The package has {translations} translations; the most allowed is 40")),
        (total > 96 << 20, format!("The package holds {}; the most allowed is 96 MB", byte_size(total))),
        (compact > 64 << 10, format!("The manifest is {}; the most allowed is 64 KB", byte_size(compact))),
    ];
    for (_, message) in limits.into_iter().filter(|(is_over, _)| *is_over) {
        problems.add(&PACKAGE_SIZE, manifest, message);
    }
}

fn audit_unnamed_catalogs(document: &Document, problems: &mut Problems) {
    let root = document.main().root();
    for file in document.texts().skip(1).map(Text::name).filter(|file| Member::of(file) == Some(Member::Catalog)) {
        if !assets(root).any(|asset| asset == &**file) {
            let message = format!("No catalog names the file {file}, so its entries are not part of the ruleset");
            problems.add_under(&CATALOG_FILE_UNNAMED, root, "catalogs", message);
        }
    }
}

fn audit_listings(document: &Document, manifest: Node<'_>, is_packed: bool, problems: &mut Problems) {
    let code = if is_packed { &PACKAGE_STALE } else { &MANIFEST_STALE };
    let (files, paths) = (manifest.get("files"), manifest.at("contributions/assets/paths"));
    let listings = manifest::listings(document);
    let mut stale = |node, fault: String| {
        problems.add(code, node, format!("{fault}. Saving mends that"));
    };
    for (path, listing) in &listings {
        let listed: Vec<Node<'_>> = files.items().filter(|file| file.get("path").str() == Some(path)).collect();
        match listed[..] {
            [file] if paths.strs().filter(|listed| listed == path).count() == 1 => {
                if file.to_value() != *listing {
                    stale(file, format!("The size or hash given for {path} is out of date"));
                }
            }
            _ => stale(files, format!("{path} must be listed once in \"files\" and once in \"paths\"")),
        }
    }
    if manifest::raise_api(manifest, manifest::floor(document)).is_some() {
        let fault = format!("These files need Capability API 1.{} or newer", manifest::floor(document));
        stale(manifest.get("capabilityApi"), fault);
    }
    let mut known: Vec<&str> = listings.iter().map(|(path, _)| *path).collect();
    for node in paths.items().chain(files.items().map(|file| file.get("path"))) {
        let path = node.str().unwrap_or_default();
        if !known.contains(&path) {
            problems.add(code, node, format!("{} is listed, and is no part of this package", quoted(path)));
            known.push(path);
        }
    }
}

fn audit_translation(document: &Document, path: &str, text: &Text, problems: &mut Problems) {
    check_text(document, text, &TRANSLATION_SHAPE, problems);
    let (language, locale) = (&path["locales/".len()..path.len() - ".json".len()], text.root().at("_meta/locale"));
    if let Some(found) = locale.str().filter(|found| *found != language) {
        let message = format!("The file is named for \"{language}\", and says {}", quoted(found));
        problems.add(&TRANSLATION_LOCALE, locale, message).fix_by_setting(Safety::Guess, language);
    }
    if text.len() > Member::Translation.limit() {
        let message = format!("The translation is {}; the most allowed is 8 MB", byte_size(text.len()));
        problems.add(&PACKAGE_SIZE, text.root(), message);
    }
}
