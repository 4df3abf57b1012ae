//! Which graphics backend draws the window, and trying the next when one fails.
//!
//! Each try starts the program afresh, because a backend that panics leaves the event loop unusable.

use std::{env, io, mem, process::Command, thread};

use eframe::{
    WindowBuilderHook,
    egui_wgpu::{WgpuConfiguration, WgpuSetup, WgpuSetupCreateNew},
    wgpu::{Backends, Instance, InstanceDescriptor, PowerPreference},
};

use super::platform;

/// Passed to the next try: a line for each backend that has failed.
const FAILURES: &str = "RULESMITH_GRAPHICS_FAILURES";

/// The system's own backend is first, as its drivers are the best kept.
const BACKENDS: &[(&str, Backends)] = if cfg!(windows) {
    &[("DirectX 12", Backends::DX12), ("Vulkan", Backends::VULKAN), ("OpenGL", Backends::GL)]
} else if cfg!(target_os = "macos") {
    &[("Metal", Backends::METAL)]
} else {
    &[("Vulkan", Backends::VULKAN), ("OpenGL", Backends::GL)]
};

pub struct Attempt {
    /// In the order in which they are tried.
    backends: Vec<(&'static str, Backends)>,
    failures: Vec<String>,
}

impl Attempt {
    pub fn from_environment() -> Self {
        Self::new(Backends::from_env(), &env::var(FAILURES).unwrap_or_default())
    }

    /// A backend that the author has chosen is the only one tried.
    fn new(chosen: Option<Backends>, failures: &str) -> Self {
        let backends = chosen.map_or_else(|| BACKENDS.to_vec(), |chosen| vec![("The chosen WGPU_BACKEND", chosen)]);
        let failures = failures.lines().take(backends.len() - 1).map(str::to_owned).collect();
        Self { backends, failures }
    }

    fn backend(&self) -> Backends {
        self.backends[self.failures.len()].1
    }

    /// Loads Vulkan's drivers while the event loop is being made. The hook waits for them, so that no driver is
    /// entered from two threads.
    pub fn load_drivers_early(&self) -> Option<WindowBuilderHook> {
        let backends = Some(self.backend()).filter(|backend| *backend == Backends::VULKAN)?;
        let descriptor = move || InstanceDescriptor { backends, ..InstanceDescriptor::new_without_display_handle() };
        // Dropping the instance would unload them.
        let loading = thread::spawn(move || mem::forget(Instance::new(descriptor())));
        Some(Box::new(|viewport| {
            // A driver that fails here fails again for the window, and is reported then.
            loading.join().ok();
            viewport
        }))
    }

    pub fn configuration(&self) -> WgpuConfiguration {
        let mut setup = WgpuSetupCreateNew::without_display_handle();
        setup.instance_descriptor.backends = self.backend();
        // An editor has no use for a laptop's second, hungrier card.
        setup.power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
        WgpuConfiguration { wgpu_setup: WgpuSetup::CreateNew(setup), ..WgpuConfiguration::default() }
    }

    /// Notes that this backend has failed. Gives every failure so far if no other is left.
    pub fn failed(mut self, cause: &str) -> Result<Self, String> {
        let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
        let cause: String = cause.chars().take(300).collect();
        self.failures.push(format!("{}: {cause}", self.backends[self.failures.len()].0));
        if self.failures.len() < self.backends.len() { Ok(self) } else { Err(self.failures.join("\n")) }
    }

    /// Runs the program again with the same arguments. Says whether it ended well.
    pub fn start_again(&self) -> io::Result<bool> {
        let mut command = Command::new(env::current_exe()?);
        command.args(env::args_os().skip(1)).env(FAILURES, self.failures.join("\n"));
        platform::hand_over(&mut command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn setup(attempt: &Attempt) -> WgpuSetupCreateNew {
        let WgpuSetup::CreateNew(setup) = attempt.configuration().wgpu_setup else { panic!("no new instance") };
        setup
    }

    #[test]
    fn each_backend_is_tried_once_and_the_last_failure_lists_them_all() {
        let (mut passed_on, mut tried) = (String::new(), Vec::new());
        let causes = loop {
            let attempt = Attempt::new(None, &passed_on);
            tried.push(setup(&attempt).instance_descriptor.backends);
            match attempt.failed("no adapter\n  was found") {
                Ok(next) => passed_on = next.failures.join("\n"),
                Err(causes) => break causes,
            }
        };
        assert!(tried.iter().eq(BACKENDS.iter().map(|(_, backend)| backend)));
        assert!(causes.lines().eq(BACKENDS.iter().map(|(name, _)| format!("{name}: no adapter was found"))));
    }

    #[test]
    fn a_chosen_backend_is_the_only_one() {
        let attempt = Attempt::new(Some(Backends::GL), "left\nover\nlines\nhere");
        assert_eq!(setup(&attempt).instance_descriptor.backends, Backends::GL);
        assert_eq!(attempt.failed("no driver").err().unwrap(), "The chosen WGPU_BACKEND: no driver");
    }
}
