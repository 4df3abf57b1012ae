//! Waiting for a file that another program holds. On Windows a virus scanner, an indexer or a backup does that for
//! seconds at a time, and most often just after the file was written.

use std::{
    io,
    time::{Duration, Instant},
};

const LONGEST_WAIT: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(50);

/// Whether a file could not be opened only because another program has it.
pub fn is_held(error: &io::Error) -> bool {
    /// A sharing violation, a lock violation, and a file that is mapped into memory.
    const ON_WINDOWS: [i32; 3] = [32, 33, 1224];
    let is_listed = error.raw_os_error().is_some_and(|code| ON_WINDOWS.contains(&code));
    error.kind() == io::ErrorKind::ResourceBusy || (cfg!(windows) && is_listed)
}

/// Opens or reads a file, again and again while it is held.
pub fn patiently<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(LONGEST_WAIT, is_held, attempt)
}

/// Like [`patiently`], for replacing or removing a file. Windows then says only that access is denied.
pub fn patiently_replace<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let may_be_held =
        |error: &io::Error| is_held(error) || (cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied);
    retry(LONGEST_WAIT, may_be_held, attempt)
}

fn retry<T>(
    longest: Duration,
    is_passing: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(error) if is_passing(&error) && start.elapsed() < longest => std::thread::sleep(PAUSE),
            Err(error) if is_passing(&error) => {
                let words = format!("another program seems to be using it, such as a virus scanner ({error})");
                return Err(io::Error::new(io::ErrorKind::ResourceBusy, words));
            }
            outcome => return outcome,
        }
    }
}

#[cfg(test)]
mod tests {
    use io::ErrorKind::{NotFound, ResourceBusy};

    use super::*;

    #[test]
    fn a_held_file_is_tried_until_it_is_free_and_no_other_failure_is() {
        let mut outcomes = [Err(ResourceBusy), Err(ResourceBusy), Ok(1), Err(NotFound), Ok(2)].into_iter();
        let mut next = || patiently(|| Ok(outcomes.next().unwrap()?)).map_err(|error| error.kind());
        assert_eq!([next(), next(), next()], [Ok(1), Err(NotFound), Ok(2)]);
    }

    #[test]
    fn a_file_that_stays_held_is_said_to_be() {
        let error = retry(Duration::ZERO, is_held, || io::Result::<()>::Err(ResourceBusy.into())).unwrap_err();
        assert!(is_held(&error) && error.to_string().starts_with("another program seems to be using it"));
    }
}
