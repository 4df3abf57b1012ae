//! The Engine's verdict on a whole ruleset.

use std::{fmt, sync::Arc};

use serde::Deserialize;

use super::{CouldNotAsk, Engine, Submission, error::Cause, issue_path};
use crate::{
    ruleset::check::min_version::Version,
    shape::{Problem, Problems, codes::declare_codes},
    text::words::joined,
};

declare_codes! {
    Error ENGINE_REFUSES "engine-refuses" "Your running Engine was asked, and refuses the ruleset for this reason, in its own words. It stops at the first part that fails, so check again once this is mended. An Engine that is too old for a key calls it unrecognized.";
}

/// Several times as many as the Engine lists.
const MOST_ISSUES: usize = 200;

#[derive(Clone, Debug)]
pub enum Verdict {
    /// With the oldest Capability API that can read the ruleset, if the Engine gave one.
    Accepted(Option<CapabilityApi>),
    /// With at least one problem.
    Refused(Vec<Arc<Problem>>),
}

impl Verdict {
    pub fn problems(&self) -> &[Arc<Problem>] {
        match self {
            Self::Accepted(_) => &[],
            Self::Refused(problems) => problems,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct CapabilityApi {
    major: u32,
    minor: u32,
}

impl CapabilityApi {
    /// `None` for a major version that Rulesmith does not know.
    pub fn version(self) -> Option<Version> {
        (self.major == 1).then_some(Version(self.minor))
    }
}

impl fmt::Display for CapabilityApi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

#[derive(Deserialize)]
pub(super) struct Issue {
    pub path: String,
    pub message: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Checked {
    ok: bool,
    issues: Vec<Issue>,
    capability_api: Option<CapabilityApi>,
}

impl Engine {
    /// Stores nothing, and works while imports are switched off.
    pub fn check(&self, submission: &Submission) -> Result<Verdict, CouldNotAsk> {
        let reply = self.connection.post("/api/game-rulesets/check", &submission.body())?;
        let Checked { ok, issues, capability_api } = self.connection.success(&reply)?;
        match (ok, issues.is_empty()) {
            (true, true) => Ok(Verdict::Accepted(capability_api)),
            (false, false) => Ok(Verdict::Refused(self.problems(submission, issues))),
            _ => Err(Cause::Nonsense.into()),
        }
    }

    pub(super) fn problems(&self, submission: &Submission, issues: Vec<Issue>) -> Vec<Arc<Problem>> {
        let find = if submission.is_package() { issue_path::in_package } else { issue_path::in_single_file };
        let mut problems = Problems::default();
        for Issue { path, message } in issues.iter().take(MOST_ISSUES) {
            let place = find(&submission.document, path);
            let message = self.connection.fit_to_show(&joined([place.rest, message], ": "));
            problems.add_at(&ENGINE_REFUSES, place.address, message);
        }
        problems.into_shared()
    }
}
