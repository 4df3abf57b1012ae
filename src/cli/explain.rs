//! `rulesmith explain`

use anyhow::Result;

use super::{Status, print, refusal};
use crate::{
    engine,
    games::formats,
    shape::{self, Code},
    text::words::nearest,
    workspace,
};

#[derive(clap::Args)]
pub struct Args {
    /// A problem's code, such as unknown-tag. Without one, every code is listed
    code: Option<String>,
}

/// Every code, under the name of the files that it is about.
fn chapters() -> Vec<(&'static str, Vec<&'static Code>)> {
    let general = ("Any file", [shape::codes::CODES, workspace::CODES].concat());
    let of_formats = formats().map(|format| (format.name(), format.codes()));
    let mut chapters: Vec<_> =
        [general].into_iter().chain(of_formats).chain([("Your own Engine", engine::CODES.to_vec())]).collect();
    // Some games have two formats of one name.
    let mut seen = std::collections::HashSet::new();
    chapters.retain(|(files, _)| seen.insert(*files));
    chapters.iter_mut().for_each(|(_, codes)| codes.sort_by_key(|code| (code.severity, code.id)));
    chapters
}

pub fn run(args: &Args) -> Result<Status> {
    let chapters = chapters();
    let all = || chapters.iter().flat_map(|(files, codes)| codes.iter().map(move |code| (*files, *code)));
    let lines: Vec<String> = match &args.code {
        None => all().map(|(files, code)| format!("{:32}{:9}{files}", code.id, code.severity.to_string())).collect(),
        Some(id) => {
            let mut found: Vec<&Code> =
                all().map(|(_, code)| code).filter(|code| code.id.eq_ignore_ascii_case(id)).collect();
            found.dedup();
            found.iter().map(|code| format!("{}[{}]\n{}", code.severity, code.id, code.help)).collect()
        }
    };
    if let Some(id) = args.code.as_ref().filter(|_| lines.is_empty()) {
        let advice = match nearest(id, all().map(|(_, code)| code.id)) {
            Some(near) => format!("did you mean {near}?"),
            None => "`rulesmith explain` lists them all".to_owned(),
        };
        return Err(refusal(format_args!("there is no code {id:?}; {advice}")));
    }
    print(lines.join("\n"))?;
    Ok(Status::Fine)
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::chapters;
    use crate::text::words::{capitalised, plural};

    const INTRODUCTION: &str = "\
# Rules

Every problem has a code that stays the same in every release. `rulesmith explain CODE` prints the same help as this page,
and the window shows it beside the problem.

| Severity | Means | Export |
|---|---|---|
| error | The game refuses to import the file | blocked |
| warning | The file loads, then misbehaves in play, or only the official catalog would refuse it | allowed |
| note | Worth knowing | allowed |

Many problems come with a fix. \"Fix all\" and `rulesmith fix` apply only the fixes that cannot change what the author meant.
Every other fix is a guess and takes a click.
";

    fn page() -> String {
        let mut page = format!("<!-- Written by `UPDATE_DOCS=1 cargo test --lib explain`. -->\n{INTRODUCTION}");
        for (files, codes) in chapters() {
            write!(page, "\n## {files}\n").unwrap();
            for alike in codes.chunk_by(|a, b| a.severity == b.severity) {
                let title = capitalised(&plural(&alike[0].severity.to_string()));
                write!(page, "\n### {title}\n\n| Code | Rule |\n|---|---|\n").unwrap();
                for code in alike {
                    writeln!(page, "| `{}` | {} |", code.id, code.help.replace('|', "\\|")).unwrap();
                }
            }
        }
        page
    }

    #[test]
    fn the_rules_page_is_up_to_date() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, page()).unwrap();
        }
        let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(written == page(), "docs/rules.md is stale; run `UPDATE_DOCS=1 cargo test --lib explain`");
    }

    #[test]
    fn every_code_has_help_and_an_id_of_its_own() {
        let chapters = chapters();
        for (_, codes) in &chapters[1..] {
            let mut seen = std::collections::HashSet::new();
            for code in chapters[0].1.iter().chain(codes) {
                assert!(seen.insert(code.id) && code.help.ends_with('.'), "{code:?}");
            }
        }
    }
}
