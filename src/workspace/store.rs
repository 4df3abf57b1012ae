//! Where a document's texts are on disk, and what they held when last seen.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use rayon::prelude::*;

use super::{
    FileError,
    disk::{self, DiskFolder, MAX_FILE},
    error::{CANNOT_OPEN, ENCODING},
};
use crate::{
    document::{Document, Syntax, Text},
    games::formats,
    ruleset::{
        MARINARA,
        check::package::audit,
        model::{
            SYNTAX,
            files::{ENVELOPE, RULESET},
        },
        package,
    },
    shape::{Format, Needed, Problem, Problems, Recognised},
    text::{encoding::Encoding, words::byte_size},
};

const MAX_TOTAL: usize = 2 * MAX_FILE;

#[derive(Clone)]
pub struct Store {
    pub format: &'static dyn Format,
    /// The texts as they were last read or written.
    pub document: Document,
    pub(super) root: PathBuf,
    /// The main file's path from the root. A text keeps its name through "Save as", so the two can differ.
    pub(super) main: String,
    /// The texts whose files are not UTF-8.
    pub encodings: BTreeMap<Arc<str>, Encoding>,
    /// The code page that the author says the files are in.
    pub chosen_encoding: Option<Encoding>,
    /// The texts whose files have gone since. Saving writes them again.
    pub missing: Vec<Arc<str>>,
    /// The files that the document names, and never had.
    pub(super) absent: Vec<String>,
    /// Faults of the files themselves, which no check of the document can see.
    pub problems: Vec<Arc<Problem>>,
}

impl Store {
    /// Reads a file or folder of any format, without checking what is in it.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::load_as(path, None)
    }

    /// Like [`load`](Self::load), with the code page of any file that is not Unicode.
    pub fn load_as(path: &Path, chosen_encoding: Option<Encoding>) -> Result<Self, FileError> {
        let path = resolved(path).map_err(|cause| FileError::Read { path: path.to_owned(), cause })?;
        let (folder, file) =
            if path.is_dir() { (&*path, None) } else { split(&path).map(|(at, name)| (at, Some(name)))? };
        // Else each format would wait in its turn, and then take the file for none of its own.
        disk::wait_until_free(&folder.join(file.unwrap_or(RULESET)))?;
        let view = DiskFolder::new(folder, file.or(Some(RULESET)), chosen_encoding);
        let refuse = |reason: &str| FileError::Refused { path: path.clone(), reason: reason.to_owned() };
        let found = formats().find_map(|format| Some((format, format.recognise(&view, file)?)));
        let (format, up, main) = match (found, file) {
            (Some((format, Recognised::Opens { up, main })), _) => (format, up, main),
            (Some((_, Recognised::Refused(reason))), _) => return Err(refuse(&reason)),
            (None, None) => {
                disk::read(&path.join(RULESET), None).err().filter(|error| !error.is_missing()).map_or(Ok(()), Err)?;
                return Err(refuse(
                    "This folder has no ruleset.json, nor the files of another game that Rulesmith edits",
                ));
            }
            // JSON that breaks before it shows what it is can only be mended, and is most likely a ruleset.
            (None, Some(file)) => match Text::new(file, &disk::read(&path, chosen_encoding)?.0, SYNTAX) {
                main if main.is_broken() && looks_like_json(&main) => (&MARINARA as &dyn Format, 0, main),
                _ => {
                    return Err(refuse(
                        "This is not a Marinara ruleset, nor a file of another game that Rulesmith edits",
                    ));
                }
            },
        };
        let root = folder.ancestors().nth(up).unwrap_or(folder);
        let (name, is_package_file) = (main.name().to_string(), is_whole_package(&main));
        Self { chosen_encoding, ..Self::new(format, Document::new(main), root, &name) }.read(is_package_file)
    }

    pub(super) fn new(format: &'static dyn Format, document: Document, root: &Path, main: &str) -> Self {
        let (encodings, missing, absent, problems) = Default::default();
        let (root, main) = (root.to_owned(), main.to_owned());
        Self { format, document, root, main, encodings, chosen_encoding: None, missing, absent, problems }
    }

    /// The main file.
    pub fn path(&self) -> PathBuf {
        self.main.split('/').fold(self.root.clone(), |path, part| path.join(part))
    }

    pub fn is_ruleset(&self) -> bool {
        self.format.id() == MARINARA.id()
    }

    /// Whether a file read in this encoding may have been misread.
    pub fn is_guess(&self, encoding: Encoding) -> bool {
        encoding.is_guess() && self.chosen_encoding != Some(encoding)
    }

    pub fn is_package_file(&self) -> bool {
        self.document.text(ENVELOPE).is_some()
    }

    /// Where a text is, for messages. A member of a package file is said to be under it.
    pub fn path_of(&self, name: &str) -> PathBuf {
        let under = |base: PathBuf| name.split('/').fold(base, |path, part| path.join(part));
        match name {
            ENVELOPE => self.path(),
            _ if self.is_package_file() => under(self.path()),
            _ if name == &**self.document.main().name() => self.path(),
            _ => under(self.root.clone()),
        }
    }

    /// The name of the text whose file is at a path, through whatever links.
    pub fn text_at(&self, path: &Path) -> Option<&Arc<str>> {
        let real = path.canonicalize().ok()?;
        let mut names = self.document.texts().map(Text::name);
        names.find(|name| self.path_of(name).canonicalize().is_ok_and(|own| own == real))
    }

    /// What the disk holds now. A text that has not changed is shared, and one whose file has gone is kept.
    pub fn reread(&self) -> Result<Self, FileError> {
        self.read(self.is_package_file())
    }

    /// A document never changes between being a package file and not being one while it is open.
    fn read(&self, is_package_file: bool) -> Result<Self, FileError> {
        let mut fresh = Self::new(self.format, self.document.clone(), &self.root, &self.main);
        fresh.chosen_encoding = self.chosen_encoding;
        let mut problems = Problems::default();
        let old = self.document.main();
        match self.read_text(&self.path(), old.name(), old.syntax()) {
            Err(error) if error.is_missing() && is_package_file => {
                let missing = self.document.texts().map(|text| text.name().clone()).collect();
                return Ok(Self { missing, ..self.clone() });
            }
            // The other files may still be there, and may have changed.
            Err(error) if error.is_missing() => {
                fresh.document = Document::new(old.clone());
                fresh.keep_missing(self, old);
                self.read_others(&mut fresh, &mut problems)?;
            }
            Err(error) => return Err(error),
            Ok((file, encoding)) if is_package_file && is_whole_package(&file) => {
                let refuse = |reason| FileError::Refused { path: self.path(), reason };
                fresh.document = package::unpack(&file, &mut problems).map_err(refuse)?;
                fresh.encodings.extend(encoding.map(|encoding| (ENVELOPE.into(), encoding)));
            }
            Ok(_) if is_package_file => {
                let reason = "This is no longer a whole package file".to_owned();
                return Err(FileError::Refused { path: self.path(), reason });
            }
            Ok((main, encoding)) => {
                if is_whole_package(&main) {
                    problems.add(
                        &CANNOT_OPEN,
                        main.root(),
                        "This is now a package file. Open it again to edit what is in it",
                    );
                }
                fresh.encodings.extend(encoding.map(|encoding| (main.name().clone(), encoding)));
                fresh.document = Document::new(main);
                self.read_others(&mut fresh, &mut problems)?;
            }
        }
        for (name, encoding) in &fresh.encodings {
            let Some(text) = fresh.document.text(name) else { continue };
            let doubt = if self.is_guess(*encoding) { "seems to be" } else { "is" };
            let message = format!("The file {doubt} in {encoding}, and must be converted to UTF-8");
            let first_odd = text.source().find(|c: char| !c.is_ascii()).filter(|_| encoding.is_guess()).unwrap_or(0);
            problems.add_at(&ENCODING, text.address(""), message).range = Some(first_odd..first_odd);
        }
        if self.is_ruleset() {
            audit(&fresh.document, &mut problems);
        }
        fresh.problems = problems.into_shared();
        Ok(fresh)
    }

    fn read_others(&self, fresh: &mut Self, problems: &mut Problems) -> Result<(), FileError> {
        let view = DiskFolder::new(&self.root, Some(&self.main), self.chosen_encoding);
        let needs = |main: &Text| self.format.needs(&main.renamed(&self.main), &view);
        let main = fresh.document.main().clone();
        let mut needed = needs(&main);
        let named = needed.len();
        // A file that nothing names may be deleted on purpose, but not when the whole folder has gone.
        let is_main_missing = !fresh.missing.is_empty();
        // A text stays until the main file stops naming it, and a broken main file may only seem to have.
        let was_needed =
            if main.is_broken() || self.document.texts().len() == 1 { Vec::new() } else { needs(self.document.main()) };
        let kept = self.document.texts().skip(1).filter(|text| !was_needed.iter().any(|old| old.path == **text.name()));
        needed.extend(kept.map(|text| Needed { path: text.name().to_string(), syntax: text.syntax() }));
        let mut seen = rustc_hash::FxHashSet::from_iter([&*self.main, &**main.name()]);
        let needed: Vec<(usize, &Needed)> =
            needed.iter().enumerate().filter(|(_, file)| seen.insert(&file.path)).collect();

        let size = |(_, file): &(usize, &Needed)| disk::contained(&self.root, &file.path).ok()?.metadata().ok();
        let total: usize = needed.iter().filter_map(size).map(|file| file.len().min(MAX_FILE as u64) as usize).sum();
        if total > MAX_TOTAL {
            let reason =
                format!("Its files are {} in all; Rulesmith opens up to {}", byte_size(total), byte_size(MAX_TOTAL));
            return Err(FileError::Refused { path: self.path(), reason });
        }
        let read = |file: &Needed| self.read_text(&disk::contained(&self.root, &file.path)?, &file.path, file.syntax);
        let results: Vec<_> = needed.par_iter().map(|(_, file)| read(file)).collect();
        for ((index, file), result) in needed.into_iter().zip(results) {
            match (result, self.document.text(&file.path)) {
                (Ok((text, encoding)), _) => {
                    fresh.encodings.extend(encoding.map(|encoding| (text.name().clone(), encoding)));
                    fresh.document.add(text);
                }
                (Err(error), Some(old)) if error.is_missing() && (index < named || is_main_missing) => {
                    fresh.keep_missing(self, old);
                }
                (Err(error), _) if error.is_missing() => fresh.absent.push(file.path.clone()),
                (Err(error), old) if old.is_some() || error.is_held() => return Err(error),
                (Err(error), _) => {
                    problems.add_at(&CANNOT_OPEN, main.address(""), error.to_string());
                }
            }
        }
        Ok(())
    }

    /// Keeps a text of an earlier reading whose file has gone.
    fn keep_missing(&mut self, earlier: &Self, text: &Text) {
        self.missing.push(text.name().clone());
        self.encodings.extend(earlier.encodings.get(text.name()).map(|encoding| (text.name().clone(), *encoding)));
        self.document.add(text.clone());
    }

    fn read_text(&self, path: &Path, name: &str, syntax: Syntax) -> Result<(Text, Option<Encoding>), FileError> {
        let (source, encoding) = disk::read(path, self.chosen_encoding.or(self.encodings.get(name).copied()))?;
        let same = self.document.text(name).filter(|old| old.len() == source.len() && old.source() == source);
        Ok((same.cloned().unwrap_or_else(|| Text::new(name, &source, syntax)), encoding))
    }
}

/// An absolute path with no `..` in it. A link in the last place is not followed, so a file keeps its neighbours.
pub fn resolved(path: &Path) -> std::io::Result<PathBuf> {
    path.metadata()?;
    let path = std::path::absolute(path)?;
    let plain = path.components().rev().take_while(|part| *part != std::path::Component::ParentDir).count();
    if plain == path.components().count() {
        return Ok(path.components().collect());
    }
    let head = path.ancestors().nth(plain).unwrap_or(&path);
    Ok(head.canonicalize()?.components().chain(path.components().skip(head.components().count())).collect())
}

/// A file's folder and name.
pub(super) fn split(path: &Path) -> Result<(&Path, &str), FileError> {
    let refuse = || FileError::Refused { path: path.to_owned(), reason: "This is not a usable file name".to_owned() };
    path.parent().zip(path.file_name().and_then(|name| name.to_str())).ok_or_else(refuse)
}

fn is_whole_package(file: &Text) -> bool {
    !file.is_broken() && package::is_package_file(file.root())
}

fn looks_like_json(text: &Text) -> bool {
    text.name().to_lowercase().contains(".json") || text.root().is_object()
}
