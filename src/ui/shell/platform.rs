//! What differs from one desktop to another.

use std::{io, process::Command};

use anyhow::ensure;
use eframe::wgpu::rwh::{HasWindowHandle, RawWindowHandle};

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

/// Tells of a failure when there is no window to tell it in, and perhaps no terminal either.
pub fn show_error_box(title: &str, words: &str) {
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title(title).set_description(words).show();
}

/// The window library reports no dropped files under Wayland.
pub fn takes_dropped_files(window: &impl HasWindowHandle) -> bool {
    !window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
}

/// The Quit of the standard macOS menu ends the program at once. Without that menu, Cmd+Q arrives as a key, and asks
/// about unsaved work like any other way of leaving.
pub fn event_loop_options() -> Option<eframe::EventLoopBuilderHook> {
    cfg_select! {
        target_os = "macos" => {
            use winit::platform::macos::EventLoopBuilderExtMacOS;
            Some(Box::new(|builder| {
                builder.with_default_menu(false);
            }))
        }
        _ => None,
    }
}

/// Closes the console that Windows opens for a program started from Explorer.
///
/// The program is a console one, so that a shell waits for a command and shows what it prints. A console that is
/// shared with a shell stays.
#[cfg(windows)]
pub fn close_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many ids as the call is told, and nothing keeps a handle of the console.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}

#[cfg(not(windows))]
pub fn close_own_console() {}

/// Runs another program in the place of this one, and says whether it ended well.
///
/// Windows cannot replace a process, so there this one waits, and sees that no console opens for the other.
#[cfg(windows)]
pub fn hand_over(command: &mut Command) -> io::Result<bool> {
    use std::os::windows::process::CommandExt;
    Ok(command.creation_flags(windows_sys::Win32::System::Threading::CREATE_NO_WINDOW).status()?.success())
}

#[cfg(unix)]
pub fn hand_over(command: &mut Command) -> io::Result<bool> {
    Err(std::os::unix::process::CommandExt::exec(command))
}
