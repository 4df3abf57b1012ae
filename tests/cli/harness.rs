//! A scratch folder to run the binary in.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a ruleset in `rules.json`.
    pub fn with(ruleset: &Value) -> Self {
        let sandbox = Self::new();
        sandbox.write("rules.json", format!("{ruleset:#}\n"));
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        // Without an address, the command would ask whatever Engine runs on this computer.
        assert!(args.first() != Some(&"engine") || args.contains(&"--url"), "give the address of a mock");
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulesmith"));
        command.args(args).current_dir(self.0.path());
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap().into()
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Output {
    /// Fails the test unless the command ended with this status.
    #[track_caller]
    pub fn ends(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A small ruleset with no error, and the items `kit/rope` and `kit/lamp`.
pub fn ruleset() -> Value {
    json!({
        "schemaVersion": 1, "id": "trial", "version": 1, "name": "Trial",
        "coverage": {"summary": "Checks and gear."},
        "resolution": {
            "kind": "dice-sum",
            "abilityModifier": {"op": "identity"},
            "proficiencyTiers": [{"id": "none", "label": "None"}],
            "difficultyLadder": [{"label": "Fair", "dc": 10}]
        },
        "sheet": {"version": 1},
        "gm": {"checkGuidance": "Roll when it matters."},
        "items": {"categories": [{"id": "tool", "label": "Tool"}]},
        "catalogs": [{"id": "kit", "label": "Kit", "holds": "items", "entries": [
            {"id": "rope", "label": "Rope", "item": {"category": "tool"}},
            {"id": "lamp", "label": "Lamp", "item": {"category": "tool"}}
        ]}]
    })
}

/// Writes [`ruleset`] as the folder `pack`, with its items in `catalogs/kit.json`.
pub fn write_folder(sandbox: &Sandbox) {
    let mut ruleset = ruleset();
    let header = ruleset["catalogs"][0].as_object_mut().unwrap();
    let catalog = json!({"schemaVersion": 1, "catalog": "kit", "entries": header.shift_remove("entries")});
    header.insert("asset".into(), "catalogs/kit.json".into());
    sandbox.write("pack/ruleset.json", format!("{ruleset:#}\n"));
    sandbox.write("pack/catalogs/kit.json", format!("{catalog:#}\n"));
}
