//! A ruleset as it is sent to the Engine.

use serde::de::IgnoredAny;
use serde_json::json;

use crate::{
    document::{Change, Document},
    ruleset::{
        model::{
            files::{ENVELOPE, MANIFEST, assets},
            manifest::refreshed,
        },
        package::{self, Blocked, Options},
    },
    text::words::byte_size,
};

#[derive(Clone, Copy)]
pub enum Form {
    /// A single file or a package file as it is. A folder, or a file too large to stay single, is packed.
    AsKept,
    /// The very file that an export would write.
    Exported(Options),
}

/// Rulesmith's own checks play no part in making one, since the Engine is to be the judge.
pub struct Submission {
    /// As the author has it. The Engine's problems are placed in this.
    pub(super) document: Document,
    form: Form,
    is_package: bool,
    /// The text of the single file or of the package file.
    source: String,
}

impl Submission {
    pub fn new(document: Document, form: Form) -> Result<Self, Blocked> {
        let export = |options: Options| {
            package::export_unchecked(&document, options).map(|export| (options.package, export.source))
        };
        let as_package = Options { package: true, ..Options::default() };
        let (is_package, source) = match form {
            Form::Exported(options) => export(options)?,
            Form::AsKept if document.text(ENVELOPE).is_some() => (true, package_file(&document)?),
            // The export would put a new manifest in its place, and the Engine would judge that one.
            Form::AsKept if document.text(MANIFEST).is_some_and(|manifest| manifest.is_broken()) => {
                return Err(Blocked::Other(format!("{MANIFEST} has broken syntax")));
            }
            // The check of a single file passes one that names a catalog file, and the import then refuses it.
            Form::AsKept if document.texts().len() > 1 || assets(document.main().root()).next().is_some() => {
                export(as_package)?
            }
            Form::AsKept => match export(Options::default()) {
                Err(Blocked::NeedsPackage(_)) => export(as_package)?,
                single => single?,
            },
        };
        Ok(Self { document, form, is_package, source })
    }

    /// The same ruleset in the same form, under another version.
    pub fn with_version(&self, version: i64) -> Result<Self, Blocked> {
        let mut document = self.document.clone();
        let change = Change::set(document.main().address("version"), version);
        document.apply(&[change], &|_, _| Vec::new()).map_err(|error| Blocked::Other(error.to_string()))?;
        Self::new(refreshed(&document), self.form)
    }

    pub fn is_package(&self) -> bool {
        self.is_package
    }

    pub fn name(&self) -> &str {
        self.document.main().root().get("name").str().unwrap_or_default()
    }

    /// The id that the Engine files it under.
    pub fn installed_id(&self) -> String {
        super::installed::local_id(self.document.main().root().get("id").str().unwrap_or_default())
    }

    pub fn version(&self) -> i64 {
        self.document.main().root().get("version").int().unwrap_or(1)
    }

    /// Its form and size: `a single file of 38 KB`.
    pub fn description(&self) -> String {
        format!("a {} file of {}", if self.is_package { "package" } else { "single" }, byte_size(self.source.len()))
    }

    /// The body of a request to check it or to import it.
    pub(super) fn body(&self) -> String {
        match self.is_package {
            true => format!("{{\"package\":{}}}", self.source),
            false => json!({"definition": self.source}).to_string(),
        }
    }
}

/// It becomes part of the request's own JSON, so it must be strict.
fn package_file(document: &Document) -> Result<String, Blocked> {
    let packed = package::pack(document).map(|packed| packed.trim_start_matches('\u{feff}').to_owned());
    let strict = packed.filter(|packed| serde_json::from_str::<IgnoredAny>(packed).is_ok());
    strict.ok_or_else(|| Blocked::Other("the package's own text has broken syntax".to_owned()))
}
