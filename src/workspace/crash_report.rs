//! The file that says why the window stopped.

use std::{
    fs,
    io::Write as _,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::FileError;

pub fn crash_report_folder() -> PathBuf {
    super::data_folder().join("crashes")
}

/// Writes a new report in a folder, and gives its path.
pub fn write_crash_report(folder: &Path, details: &str) -> Result<PathBuf, FileError> {
    let write = || {
        fs::create_dir_all(folder)?;
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let prefix = format!("crash-{seconds}-");
        let (mut file, path) = tempfile::Builder::new().prefix(&prefix).suffix(".txt").tempfile_in(folder)?.keep()?;
        let (os, arch) = (std::env::consts::OS, std::env::consts::ARCH);
        writeln!(file, "Rulesmith {} on {os} {arch}\n\n{details}", env!("CARGO_PKG_VERSION"))?;
        Ok(path)
    };
    write().map_err(|cause| FileError::Write { path: folder.to_owned(), cause })
}
