//! Noticing that a document's files may have changed.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    time::{Duration, Instant, SystemTime},
};

use notify::{Event, RecursiveMode, Watcher as _};

use super::{Store, atomic::follow_links};

/// How long the files must be left alone before a change is reported.
const QUIET: Duration = Duration::from_millis(80);
/// The files are also looked at this often: network drives send no events, nor does a folder that was replaced.
const POLL: Duration = Duration::from_millis(400);

enum Signal {
    Event,
    Stop,
}

/// Calls back from its own thread until it is dropped. Reading the files again tells whether anything did change.
pub struct Watcher {
    paths: BTreeSet<PathBuf>,
    signals: Sender<Signal>,
}

impl Watcher {
    pub fn new(store: &Store, on_change: impl Fn() + Send + 'static) -> Self {
        let (paths, (signals, inbox)) = (paths(store), mpsc::channel());
        let watched = paths.clone();
        let (events, mut seen) = (subscribe(&watched, signals.clone()), stamps(&watched));
        std::thread::spawn(move || {
            let _events = events;
            let mut first_event: Option<Instant> = None;
            loop {
                let signal = inbox.recv_timeout(if first_event.is_some() { QUIET } else { POLL });
                match signal {
                    Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                    Ok(Signal::Event) if first_event.get_or_insert_with(Instant::now).elapsed() < POLL => continue,
                    _ => {}
                }
                let before = std::mem::replace(&mut seen, stamps(&watched));
                if first_event.take().is_some() || seen != before {
                    on_change();
                }
            }
        });
        Self { paths, signals }
    }

    /// Whether it watches just the files of this store.
    pub fn covers(&self, store: &Store) -> bool {
        self.paths == paths(store)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}

/// Each file, where it links to, and the subfolders in which further files may turn up.
fn paths(store: &Store) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::from([store.path()]);
    if !store.is_package_file() {
        let names = store.document.texts().map(|text| &**text.name()).chain(store.absent.iter().map(String::as_str));
        for path in names.map(|name| store.path_of(name)) {
            paths.extend(path.parent().filter(|folder| *folder != store.root).map(Path::to_owned));
            paths.insert(path);
        }
    }
    let targets: Vec<PathBuf> = paths.iter().filter_map(|path| follow_links(path).ok()).collect();
    paths.into_iter().chain(targets).collect()
}

/// Folders are watched rather than files, because most editors save by putting a new file in the old one's place.
fn subscribe(paths: &BTreeSet<PathBuf>, signals: Sender<Signal>) -> Option<notify::RecommendedWatcher> {
    let names: BTreeSet<_> = paths.iter().filter_map(|path| Some(path.file_name()?.to_owned())).collect();
    let is_ours = move |path: &PathBuf| path.file_name().is_some_and(|name| names.contains(name));
    let handle = move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(&is_ours)) {
            signals.send(Signal::Event).ok();
        }
    };
    let mut watcher = notify::recommended_watcher(handle).ok()?;
    for folder in paths.iter().filter_map(|path| path.parent()).collect::<BTreeSet<_>>() {
        // Polling covers a folder that cannot be watched.
        watcher.watch(folder, RecursiveMode::NonRecursive).ok();
    }
    Some(watcher)
}

fn stamps(paths: &BTreeSet<PathBuf>) -> Vec<Option<(u64, Option<SystemTime>)>> {
    paths.iter().map(|path| path.metadata().ok().map(|file| (file.len(), file.modified().ok()))).collect()
}
