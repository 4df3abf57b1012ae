//! Importing a ruleset, and finding it a version that is free.

use std::{collections::BTreeSet, sync::Arc};

use serde::Deserialize;

use super::{
    CouldNotAsk, Engine, Submission,
    check::Issue,
    connection::{ErrorBody, Reply},
};
use crate::shape::Problem;

pub enum Import {
    Stored(Receipt),
    /// The Engine has other content under this id and version, and never replaces that.
    VersionTaken(StoredVersions),
    /// With what to tell the author.
    SwitchedOff(String),
    Refused(Vec<Arc<Problem>>),
}

/// What to tell the author about a ruleset that the Engine now has.
pub struct Receipt {
    pub headline: String,
    pub advice: Vec<String>,
}

/// The versions of one ruleset that the Engine has.
#[derive(Clone, Default)]
pub struct StoredVersions(BTreeSet<i64>);

impl StoredVersions {
    pub fn has(&self, version: i64) -> bool {
        self.0.contains(&version)
    }

    /// The Engine lists only a ruleset's highest version, so a gap below that is of no use.
    pub fn next_free(&self) -> i64 {
        self.0.last().map_or(1, |highest| highest.saturating_add(1))
    }

    /// The warning for a version that would be stored and never listed.
    pub fn overshadowing(&self, version: i64) -> Option<String> {
        let highest = self.0.last().filter(|highest| **highest > version)?;
        Some(format!("Your Engine also has version {highest}, and offers only the highest for new games."))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Added,
    Unchanged,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Imported {
    status: Status,
    ruleset_id: String,
    version: i64,
}

/// What the status 400 may have beside its `error`.
#[derive(Deserialize)]
struct Reasons {
    #[serde(default)]
    issues: Vec<String>,
    /// There when the request was at fault, and not the ruleset.
    details: Option<serde::de::IgnoredAny>,
}

impl Engine {
    pub fn stored_versions(&self, submission: &Submission) -> Result<StoredVersions, CouldNotAsk> {
        let id = submission.installed_id();
        let same = self.installed()?.into_iter().filter(|installed| installed.id == id);
        Ok(StoredVersions(same.flat_map(|installed| installed.versions).collect()))
    }

    /// The Engine asks nobody for approval, so the caller must have the author's.
    pub fn import(&self, submission: &Submission, known: &StoredVersions) -> Result<Import, CouldNotAsk> {
        let route = if submission.is_package() { "import-package" } else { "import" };
        let reply = self.connection.post(&format!("/api/game-rulesets/{route}"), &submission.body())?;
        let Some(body) = reply.json::<ErrorBody>().filter(|_| reply.status != 200) else {
            return Ok(Import::Stored(self.receipt(self.connection.success(&reply)?, known)));
        };
        match (reply.status, body.code.as_deref()) {
            (400, _) => self.refusal(submission, &reply, body.error),
            (403, Some("custom_agent_imports_disabled")) => Ok(Import::SwitchedOff(self.about_switch(&body))),
            (409, Some("ruleset_version_conflict")) => {
                // The conflict is certain even if the list cannot be had again.
                let mut stored = self.stored_versions(submission).unwrap_or_else(|_| known.clone());
                stored.0.insert(submission.version());
                Ok(Import::VersionTaken(stored))
            }
            _ => Err(self.connection.unexpected(&reply)),
        }
    }

    fn receipt(&self, Imported { status, ruleset_id, version }: Imported, known: &StoredVersions) -> Receipt {
        let id = self.connection.fit_to_show(&ruleset_id);
        let headline = match status {
            Status::Added => format!("Imported {id}, version {version}"),
            Status::Unchanged => format!("Your Engine already has {id}, version {version}, unchanged"),
        };
        let always = [
            "A running game stays on its old version. To move it to this one, use the game's Journal.",
            "Leave Allow custom Agent imports on, or new games cannot use the ruleset.",
        ];
        let advice = known.overshadowing(version).into_iter().chain(always.map(str::to_owned)).collect();
        Receipt { headline, advice }
    }

    fn refusal(&self, submission: &Submission, reply: &Reply, error: String) -> Result<Import, CouldNotAsk> {
        let Some(Reasons { issues, details: None }) = reply.json() else {
            return Err(self.connection.unexpected(reply));
        };
        let issue = |line: &String| {
            let (path, message) = line.split_once(": ").unwrap_or(("", line));
            Issue { path: path.to_owned(), message: message.to_owned() }
        };
        let issues = match issues.is_empty() {
            true => vec![Issue { path: String::new(), message: error }],
            false => issues.iter().map(issue).collect(),
        };
        Ok(Import::Refused(self.problems(submission, issues)))
    }

    /// Releases of the Engine differ in where the switch is, so its own words are given too.
    fn about_switch(&self, body: &ErrorBody) -> String {
        format!(
            "Imports are switched off in your Engine. Turn on Allow custom Agent imports there, under Settings > \
             Advanced (Danger Zone or Security), and leave it on. Rulesmith never changes that switch. It said: \"{}\"",
            self.connection.said_in(body)
        )
    }
}
