//! One save at a time in a folder, across processes. Without it, two saves could each find the files unchanged, and
//! the later would overwrite the earlier.

use std::{
    fs::File,
    io,
    path::Path,
    time::{Duration, Instant},
};

use super::FileError;

const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// Held until it is dropped, or its process ends.
pub struct FolderLock {
    _handle: Option<File>,
}

impl FolderLock {
    /// Waits for any other save. A folder that cannot be locked, as on some network drives, is saved without a lock.
    pub fn acquire(folder: &Path) -> Result<Self, FileError> {
        let start = Instant::now();
        loop {
            match try_lock(folder) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                handle => return Ok(Self { _handle: handle.ok() }),
            }
            if start.elapsed() > LONGEST_WAIT {
                let cause = io::Error::other("another program is still saving in this folder");
                return Err(FileError::Write { path: folder.to_owned(), cause });
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

#[cfg(not(windows))]
fn try_lock(folder: &Path) -> io::Result<File> {
    let handle = File::open(folder)?;
    handle.try_lock()?;
    Ok(handle)
}

/// Windows cannot lock a folder. The lock is a file that only one process can open, and that goes when it is closed.
#[cfg(windows)]
fn try_lock(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).truncate(false).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(folder.join(".rulesmith-lock")).map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => io::ErrorKind::WouldBlock.into(),
        _ => error,
    })
}
