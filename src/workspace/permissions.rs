//! Giving a new file the permissions of the one that it replaces.
//!
//! Failures are passed over: some shared and removable drives have no permissions to set, only an administrator may
//! give a file away, and a save must work all the same.

use std::{fs, path::Path};

use tempfile::NamedTempFile;

/// Through the open file, since in a shared folder its name could be made to lead elsewhere.
#[cfg(unix)]
pub fn copy(old: &Path, new: &NamedTempFile) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let Ok(old) = fs::metadata(old) else { return };
    fchown(new.as_file(), Some(old.uid()), Some(old.gid())).ok();
    new.as_file().set_permissions(old.permissions()).ok();
}

/// Who may open a file is in its access list, of which the standard library knows nothing.
#[cfg(windows)]
pub fn copy(old: &Path, new: &NamedTempFile) {
    use std::os::windows::ffi::OsStrExt;

    use windows_sys::Win32::Security::{DACL_SECURITY_INFORMATION, GetFileSecurityW, SetFileSecurityW};

    /// An access list has at most 64 KB, and what holds it adds a short header.
    const MOST_BYTES: u32 = (64 << 10) + 64;
    // The canonical form also works for a path of over 260 characters.
    let wide = |path| Some(fs::canonicalize(path).ok()?.as_os_str().encode_wide().chain([0]).collect::<Vec<u16>>());
    let (Some(old), Some(new)) = (wide(old), wide(new.path())) else { return };
    let mut buffer = vec![0u64; MOST_BYTES as usize / size_of::<u64>()];
    let (descriptor, mut needed) = (buffer.as_mut_ptr().cast(), 0);
    // SAFETY: both names end in zero, and the buffer is aligned and as long as the call is told.
    unsafe {
        if GetFileSecurityW(old.as_ptr(), DACL_SECURITY_INFORMATION, descriptor, MOST_BYTES, &mut needed) != 0 {
            SetFileSecurityW(new.as_ptr(), DACL_SECURITY_INFORMATION, descriptor);
        }
    }
}
