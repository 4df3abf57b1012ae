//! A copy of unsaved work that outlives a crash.
//!
//! Each window has a folder of its own, which it holds by a lock. In it, an index names a file for each text, so that
//! only the texts that changed are written again. A folder whose lock is free belongs to a window that died.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread::JoinHandle,
    time::{Duration, Instant, SystemTime},
};

use serde::{Deserialize, Serialize};

use super::{FileError, Store, Workspace, write_file};
use crate::{
    document::{Dialect, Document, Side, Syntax, Text, merge},
    games::formats,
    ruleset::model::SYNTAX,
    text::encoding::Encoding,
};

const VERSION: u32 = 1;
const INDEX: &str = "index.json";
const LOCK: &str = "lock";
/// The least time between two writes.
const PAUSE: Duration = Duration::from_millis(600);

#[derive(Serialize, Deserialize)]
struct Index {
    version: u32,
    title: String,
    format: String,
    /// The root folder and the main file's path from it, unless untitled.
    place: Option<(PathBuf, String)>,
    /// The code page that the author chose to read the files in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    read_as: Option<String>,
    saved: Vec<Entry>,
    edited: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    /// `None` for a ruleset or a catalog file.
    dialect: Option<Dialect>,
    file: u64,
}

struct Snapshot {
    index: Index,
    saved: Document,
    edited: Document,
}

impl Snapshot {
    fn of(workspace: &Workspace) -> Self {
        let store = workspace.store().filter(|store| store.root.to_str().is_some());
        let place = store.map(|store| (store.root.clone(), store.main.clone()));
        let (title, format) = (workspace.title(), workspace.editor.format().id().to_owned());
        let read_as = store.and_then(|store| store.chosen_encoding?.label()).map(str::to_owned);
        let index = Index { version: VERSION, title, format, place, read_as, saved: Vec::new(), edited: Vec::new() };
        Self { index, saved: workspace.saved.clone(), edited: workspace.editor.document().clone() }
    }
}

/// One window's folder.
struct Journal {
    parent: PathBuf,
    held: Option<Held>,
    written: Vec<(Text, u64)>,
    files_made: u64,
}

struct Held {
    folder: PathBuf,
    lock: File,
}

impl Held {
    fn take(folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().create(true).append(true).read(true).open(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    /// The index goes first, so that what cannot be removed is at least never offered.
    fn remove(self) {
        fs::remove_file(self.folder.join(INDEX)).ok();
        drop(self.lock);
        fs::remove_dir_all(self.folder).ok();
    }
}

impl Journal {
    fn write(&mut self, snapshot: Option<Snapshot>) -> Result<(), FileError> {
        let Some(Snapshot { mut index, saved, edited }) = snapshot else {
            self.written.clear();
            self.held.take().into_iter().for_each(Held::remove);
            return Ok(());
        };
        let folder = self.folder().map_err(|cause| FileError::Write { path: self.parent.clone(), cause })?;
        index.saved = self.entries(&folder, &saved)?;
        index.edited = self.entries(&folder, &edited)?;
        let json = serde_json::to_vec(&index)
            .map_err(|error| FileError::Write { path: folder.clone(), cause: error.into() })?;
        write_file(&folder.join(INDEX), &json)?;
        let is_used = |file: u64| index.saved.iter().chain(&index.edited).any(|entry| entry.file == file);
        self.written.retain(|(_, file)| is_used(*file) || fs::remove_file(text_path(&folder, *file)).is_err());
        Ok(())
    }

    fn folder(&mut self) -> io::Result<PathBuf> {
        if let Some(held) = self.held.as_ref().filter(|held| held.folder.exists()) {
            return Ok(held.folder.clone());
        }
        fs::create_dir_all(&self.parent)?;
        let folder = tempfile::Builder::new().prefix("window-").tempdir_in(&self.parent)?.keep();
        self.written.clear();
        self.held = Some(Held::take(folder.clone())?);
        Ok(folder)
    }

    fn entries(&mut self, folder: &Path, document: &Document) -> Result<Vec<Entry>, FileError> {
        let mut entries = Vec::new();
        for text in document.texts() {
            let known = self.written.iter().find(|(known, _)| known.name() == text.name() && known.same_bytes(text));
            let file = known.map_or(self.files_made, |(_, file)| *file);
            if known.is_none() {
                write_file(&text_path(folder, file), text.source().as_bytes())?;
                self.written.push((text.clone(), file));
                self.files_made += 1;
            }
            let dialect = (text.syntax() != SYNTAX).then_some(text.syntax().dialect);
            entries.push(Entry { name: text.name().to_string(), dialect, file });
        }
        Ok(entries)
    }
}

fn text_path(folder: &Path, file: u64) -> PathBuf {
    folder.join(format!("{file}.txt"))
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps one window's unsaved work, on a thread of its own. Dropping it, in a panic too, writes what is still waiting.
pub struct Recovery {
    parent: PathBuf,
    failure: Arc<Mutex<Option<String>>>,
    writer: Option<(mpsc::Sender<Message>, JoinHandle<()>)>,
}

enum Message {
    Keep(Option<Box<Snapshot>>),
    /// A dead window's folder, to remove once its work is in ours.
    Replace(Held),
}

impl Recovery {
    pub fn user_folder() -> Option<PathBuf> {
        Some(dirs::data_local_dir()?.join("rulesmith").join("recovery"))
    }

    pub fn new(parent: &Path) -> Self {
        let mut journal = Journal { parent: parent.to_owned(), held: None, written: Vec::new(), files_made: 0 };
        let ((sender, inbox), failure) = (mpsc::channel(), Arc::<Mutex<Option<String>>>::default());
        let report = failure.clone();
        let thread = std::thread::spawn(move || {
            let mut next_write = Instant::now();
            while let Ok(first) = inbox.recv() {
                let later = std::iter::from_fn(|| {
                    inbox.recv_timeout(next_write.saturating_duration_since(Instant::now())).ok()
                });
                let (mut latest, mut replaced) = (None, Vec::new());
                for message in std::iter::once(first).chain(later) {
                    match message {
                        Message::Keep(snapshot) => latest = Some(snapshot.map(|snapshot| *snapshot)),
                        Message::Replace(held) => replaced.push(held),
                    }
                }
                if let Some(latest) = latest {
                    *locked(&report) = journal.write(latest).err().map(|error| error.to_string());
                }
                if locked(&report).is_none() {
                    replaced.into_iter().for_each(Held::remove);
                }
                next_write = Instant::now() + PAUSE;
            }
        });
        Self { parent: parent.to_owned(), failure, writer: Some((sender, thread)) }
    }

    /// Records the state of the window. With nothing unsaved, its copy is removed.
    pub fn keep(&self, workspace: Option<&Workspace>) {
        self.send(Message::Keep(workspace.filter(|workspace| workspace.is_modified()).map(Snapshot::of).map(Box::new)));
    }

    /// Why the last copy could not be written.
    pub fn failure(&self) -> Option<String> {
        locked(&self.failure).clone()
    }

    /// The work of windows that died, the latest first. What a later release wrote is left for it.
    pub fn orphans(&self) -> Vec<Orphan> {
        let orphan = |entry: fs::DirEntry| {
            let path = entry.path().join(INDEX);
            let time = path.metadata().ok()?.modified().ok()?;
            let held = Held::take(entry.path()).ok()?;
            let index = serde_json::from_slice::<Index>(&fs::read(path).ok()?).ok()?;
            (index.version <= VERSION).then_some(Orphan { held, index, time })
        };
        let mut orphans: Vec<Orphan> =
            fs::read_dir(&self.parent).into_iter().flatten().flatten().filter_map(orphan).collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.time));
        orphans
    }

    /// Takes over the work that [`Orphan::open`] gave.
    pub fn adopt(&self, orphan: Orphan, workspace: &Workspace) {
        self.keep(Some(workspace));
        self.send(Message::Replace(orphan.held));
    }

    fn send(&self, message: Message) {
        self.writer.as_ref().map(|(sender, _)| sender.send(message));
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

/// Unsaved work that no running window has. While this lives, no other window offers it.
pub struct Orphan {
    held: Held,
    index: Index,
    pub time: SystemTime,
}

impl Orphan {
    pub fn title(&self) -> &str {
        &self.index.title
    }

    /// The document as last saved, with the unsaved edits as one undo step. The disk may have changed since.
    pub fn open(&self) -> Result<Workspace, FileError> {
        let damaged = |reason: String| FileError::Refused { path: self.held.folder.clone(), reason };
        let format = formats().find(|format| format.id() == self.index.format);
        let format = format.ok_or_else(|| damaged(format!("This release cannot edit {} files", self.index.format)))?;
        let document = |entries: &[Entry]| {
            let mut texts = entries.iter().map(|entry| {
                let path = text_path(&self.held.folder, entry.file);
                let source = fs::read_to_string(&path).map_err(|cause| FileError::Read { path, cause })?;
                Ok(Text::new(&entry.name, &source, entry.dialect.map_or(SYNTAX, Syntax::plain)))
            });
            let mut document = Document::new(texts.next().ok_or_else(|| damaged("The copy is empty".to_owned()))??);
            texts.try_for_each(|text: Result<Text, FileError>| text.map(|text| document.add(text))).map(|()| document)
        };
        let (saved, edited) = (document(&self.index.saved)?, document(&self.index.edited)?);
        let changes = merge(&saved, &saved, &edited, &mut |_| Side::Theirs);
        let mut workspace = match &self.index.place {
            Some((root, main)) => {
                let chosen_encoding = self.index.read_as.as_deref().and_then(Encoding::from_label);
                Store { chosen_encoding, ..Store::new(format, saved, root, main) }.into()
            }
            None => Workspace::untitled(saved, format),
        };
        workspace.editor.reload("Recovered work", &changes).map_err(|error| damaged(error.to_string()))?;
        Ok(workspace)
    }

    pub fn discard(self) {
        self.held.remove();
    }
}
