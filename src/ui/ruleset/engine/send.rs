//! The dialog that has the Engine check an export, says what will be sent, and imports it on the author's word.

use std::sync::Arc;

use egui::{Grid, RichText, Ui};

use super::{Progress, Purpose, Request, verdict};
use crate::{
    document::Change,
    engine::{CouldNotAsk, Engine, Form, Import, Receipt, StoredVersions, Submission, Verdict},
    ruleset::package::Options,
    shape::Problem,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, button_row, close_button},
            theme::{GAP, tokens},
            widgets::{Icon, card, hint, primary_button, wrapped},
        },
        ruleset::export::note_version,
    },
};

pub struct SendToEngine {
    /// The revision that is sent.
    revision: u64,
    stage: Stage,
}

enum Stage {
    /// There is an offer only for a ruleset that is accepted.
    Checking(Request<(Verdict, Option<Offer>)>),
    Refused(Vec<Arc<Problem>>),
    Offering(Offer),
    Importing(Offer, Request<Import>),
    Done(Receipt),
}

/// What would be imported, and where.
#[derive(Clone)]
struct Offer {
    submission: Arc<Submission>,
    destination: String,
    stored: StoredVersions,
    takes_next_free: bool,
    /// What the last try was told about the import switch.
    switched_off: Option<String>,
}

impl SendToEngine {
    /// `raise` is made to what is sent, and to the document only once that is imported.
    pub fn start(cx: &mut Cx<'_>, options: Options, raise: Option<Change>) {
        let mut document = cx.document.clone();
        // Only broken syntax stops this, and that blocks the export first.
        document.apply(raise.as_slice(), &|_, _| Vec::new()).ok();
        let request = Request::new(Purpose::Check, move |engine| {
            let submission = Submission::new(document.clone(), Form::Exported(options))?;
            match engine.check(&submission)? {
                accepted @ Verdict::Accepted(_) => Ok((accepted, Some(Offer::new(engine, submission)?))),
                refused => Ok((refused, None)),
            }
        });
        cx.open(Self { revision: cx.revision, stage: Stage::Checking(request) });
    }

    fn after_check(&self, cx: &mut Cx<'_>, verdict: Verdict, offer: Option<Offer>) -> Stage {
        verdict::remember(cx, self.revision, verdict.clone());
        offer.map_or_else(|| Stage::Refused(verdict.problems().to_vec()), Stage::Offering)
    }

    fn after_import(&self, cx: &mut Cx<'_>, outcome: Import, offer: Offer) -> Stage {
        match outcome {
            Import::Stored(receipt) => {
                let ruleset = cx.ruleset();
                if ruleset.at("version").int().is_some_and(|own| own < offer.version()) {
                    cx.edit("Raise the version", [Change::set(ruleset.address("version"), offer.version())]);
                }
                cx.then(note_version);
                Stage::Done(receipt)
            }
            Import::VersionTaken(stored) => {
                Stage::Offering(Offer { stored, takes_next_free: true, switched_off: None, ..offer })
            }
            Import::SwitchedOff(advice) => Stage::Offering(Offer { switched_off: Some(advice), ..offer }),
            Import::Refused(problems) => self.after_check(cx, Verdict::Refused(problems), None),
        }
    }
}

impl Dialog for SendToEngine {
    fn title(&self) -> String {
        "Send to my Engine".to_owned()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        // What is on its way cannot be called back, and the author must learn what became of it.
        if cx.revision != self.revision && !matches!(self.stage, Stage::Importing(..) | Stage::Done(_)) {
            return verdict::show_outdated(ui);
        }
        self.stage = match &mut self.stage {
            Stage::Checking(request) => match request.show(ui, cx.settings, cx.queue) {
                Progress::Pending => return Flow::Stay,
                Progress::Closed => return Flow::Close,
                Progress::Answered((verdict, offer)) => self.after_check(cx, verdict, offer),
            },
            Stage::Refused(problems) => return verdict::show_refusal(ui, cx, problems),
            Stage::Offering(offer) => match offer.show(ui) {
                Progress::Pending => return Flow::Stay,
                Progress::Closed => return Flow::Close,
                Progress::Answered(()) => Stage::Importing(offer.clone(), offer.import()),
            },
            Stage::Importing(offer, request) => match request.show(ui, cx.settings, cx.queue) {
                Progress::Pending => return Flow::Stay,
                Progress::Closed => return Flow::Close,
                Progress::Answered(outcome) => {
                    let offer = offer.clone();
                    self.after_import(cx, outcome, offer)
                }
            },
            Stage::Done(receipt) => return show_receipt(ui, receipt),
        };
        Flow::Stay
    }
}

impl Offer {
    fn new(engine: &Engine, submission: Submission) -> Result<Self, CouldNotAsk> {
        let stored = engine.stored_versions(&submission)?;
        let (takes_next_free, destination) = (stored.has(submission.version()), engine.description());
        Ok(Self { submission: Arc::new(submission), destination, stored, takes_next_free, switched_off: None })
    }

    fn version(&self) -> i64 {
        if self.takes_next_free { self.stored.next_free() } else { self.submission.version() }
    }

    fn import(&self) -> Request<Import> {
        let offer = self.clone();
        Request::new(Purpose::Import, move |engine| match offer.takes_next_free {
            true => engine.import(&offer.submission.with_version(offer.version())?, &offer.stored),
            false => engine.import(&offer.submission, &offer.stored),
        })
    }

    /// The answer is the author's go-ahead.
    fn show(&mut self, ui: &mut Ui) -> Progress<()> {
        verdict::show_acceptance(ui);
        card(ui, |ui| {
            Grid::new("what is sent").num_columns(2).spacing([2.0 * GAP, 0.0]).show(ui, |ui| {
                for (label, value) in [
                    ("Ruleset", format!("{} ({})", self.submission.name(), self.submission.installed_id())),
                    ("Version", self.version().to_string()),
                    ("Sent as", self.submission.description()),
                    ("To", self.destination.clone()),
                ] {
                    ui.weak(label);
                    wrapped(ui, value);
                    ui.end_row();
                }
            });
        });
        let own = self.submission.version();
        let clash = match self.stored.has(own) {
            true => Some(format!("Version {own} is taken: your Engine has it already, and never replaces a version.")),
            false => self.stored.overshadowing(own),
        };
        if let Some(clash) = clash {
            warning(ui, &clash);
            let label = format!("Send it as version {}, and set that in my ruleset too", self.stored.next_free());
            ui.checkbox(&mut self.takes_next_free, label);
        }
        if let Some(advice) = &self.switched_off {
            warning(ui, &format!("Not imported. {advice}"));
        }
        button_row(ui, |ui| {
            let go_ahead = primary_button(ui, &format!("Import version {}", self.version()));
            match (go_ahead.clicked(), ui.button("Cancel").clicked()) {
                (true, _) => Progress::Answered(()),
                (_, true) => Progress::Closed,
                _ => Progress::Pending,
            }
        })
    }
}

fn warning(ui: &mut Ui, words: &str) {
    ui.add_space(GAP);
    wrapped(ui, RichText::new(words).color(tokens(ui).warning));
}

fn show_receipt(ui: &mut Ui, receipt: &Receipt) -> Flow {
    verdict::headline(ui, Icon::CircleCheck, tokens(ui).good, &receipt.headline);
    for advice in &receipt.advice {
        hint(ui, advice);
    }
    close_button(ui, "Done")
}
