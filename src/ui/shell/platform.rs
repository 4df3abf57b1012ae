//! What differs from one desktop to another.

use anyhow::ensure;

/// Fails, in plain words, where no window can be opened.
pub fn require_display() -> anyhow::Result<()> {
    let needs_server = cfg!(all(unix, not(target_os = "macos")));
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    ensure!(
        !needs_server || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set),
        "there is no display"
    );
    Ok(())
}

/// Closes the console that Windows opens for a program started from Explorer.
///
/// The program is a console one, so that a shell waits for a command and shows what it prints. A console that is
/// shared with a shell stays.
#[cfg(windows)]
pub fn close_own_console() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(list: *mut u32, count: u32) -> u32;
        safe fn FreeConsole() -> i32;
    }
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many ids as the call is told.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1 {
        FreeConsole();
    }
}

#[cfg(not(windows))]
pub fn close_own_console() {}
