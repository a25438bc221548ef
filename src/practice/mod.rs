//! Typing a listing in, line by line, against the original.

mod progress;
mod target_line;

use std::rc::Rc;

use progress::Progress;
use target_line::TargetLine;

use crate::diagnostic::{Finding, counted};
use crate::frontend::{Dialogue, Frontend, Input, Need, Prompt, plain_reason};
use crate::listing::Listing;
use crate::machine::{Drive, Language, highlight_numbered, line_code};

/// The width of the progress bar.
const BAR_CELLS: usize = 20;

/// Has the user type each line of a listing, from where they last stopped.
pub struct Practice {
    language: &'static dyn Language,
    lines: Vec<Rc<TargetLine>>,
    progress: Progress,
    stage: Stage,
    /// Whether the user has been told that their place cannot be kept.
    has_warned: bool,
    /// A sentence on how to start over, where the user has to be told.
    pub restart_hint: &'static str,
}

enum Stage {
    NotBegun,
    Typing(Rc<TargetLine>),
    OfferingRun,
    Over(Ending),
}

/// How a practice ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The user stopped, or finished and wants no more.
    Left,
    Interrupted,
    /// The user finished, and wants to run the program.
    WantsRun,
}

impl Practice {
    /// The user's place is kept on `drive`.
    pub fn new(
        language: &'static dyn Language,
        listing: &Listing,
        starts_over: bool,
        drive: Box<dyn Drive>,
    ) -> Self {
        let mut lines: Vec<Rc<TargetLine>> = Vec::new();
        for (number, text) in listing.iter() {
            lines.push(Rc::new(TargetLine { language, number, text: text.to_owned() }));
        }
        let progress = Progress::load(language, listing, starts_over, drive);
        Self {
            language,
            lines,
            progress,
            stage: Stage::NotBegun,
            has_warned: false,
            restart_hint: "",
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Stage::Over(ending) = self.stage { Some(ending) } else { None }
    }

    /// The number of the line that is being typed.
    pub fn current_line(&self) -> Option<u32> {
        if let Stage::Typing(target) = &self.stage { Some(target.number) } else { None }
    }

    /// Shows the next line and asks for it, or after the last gives the score.
    fn begin_line(&mut self, front: &mut dyn Frontend) -> Need {
        let numbering = self.language.numbering();
        let Some(target) = self.lines.get(self.progress.done) else {
            front.remark(&final_score(&self.progress, self.lines.len(), numbering.noun));
            self.progress.remove();
            self.stage = Stage::OfferingRun;
            return Need::Confirmation { question: "RUN it?".to_owned(), takes_one_key: false };
        };
        front.remark(&progress_bar(self.progress.done, self.lines.len()));
        let shown = numbering.show(target.number, &target.text);
        front.list(&shown, &highlight_numbered(self.language, &shown).unwrap_or_default());
        self.stage = Stage::Typing(Rc::clone(target));
        ask_for(Rc::clone(target), String::new())
    }

    fn judge(&mut self, target: Rc<TargetLine>, attempt: String, front: &mut dyn Frontend) -> Need {
        let Some(mismatch) = target.first_mismatch(&attempt) else {
            let code = line_code(self.language, target.number, &target.text);
            front.annotate(&format!("✓ {code}"), "");
            return self.pass_line(front);
        };
        match attempt.trim().to_uppercase().as_str() {
            "BYE" => return self.stop_before(&target, front),
            "SKIP" => {
                self.progress.skipped += 1;
                return self.pass_line(front);
            }
            "" => {}
            _ => {
                self.progress.mistakes += 1;
                front.report(&mismatch.finding(&attempt));
            }
        }
        // A wrong attempt is put back at the prompt, to be corrected.
        ask_for(target, attempt)
    }

    fn pass_line(&mut self, front: &mut dyn Frontend) -> Need {
        self.progress.done += 1;
        if let Err(error) = self.progress.save()
            && !self.has_warned
        {
            self.has_warned = true;
            let message = format!("cannot keep your place: {}", plain_reason(&error));
            front.report(&Finding::warning(message));
        }
        self.begin_line(front)
    }

    fn stop_before(&mut self, target: &TargetLine, front: &mut dyn Frontend) -> Need {
        front.remark(&format!("stopped before {}", self.language.numbering().name(target.number)));
        self.end(Ending::Left)
    }

    fn end(&mut self, ending: Ending) -> Need {
        self.stage = Stage::Over(ending);
        Need::Exit
    }
}

impl Dialogue for Practice {
    fn resume(&mut self, input: Input, front: &mut dyn Frontend) -> Need {
        match (&self.stage, input) {
            (Stage::NotBegun, _) => {
                introduce(&self.progress, self.language.numbering().noun, self.restart_hint, front);
                self.begin_line(front)
            }
            (Stage::Typing(target), Input::Line(attempt)) => {
                self.judge(Rc::clone(target), attempt, front)
            }
            (Stage::Typing(_), Input::Interrupt) => self.end(Ending::Interrupted),
            (Stage::Typing(target), _) => self.stop_before(&Rc::clone(target), front),
            (Stage::OfferingRun, Input::Yes) => self.end(Ending::WantsRun),
            (Stage::OfferingRun, _) => self.end(Ending::Left),
            (Stage::Over(_), _) => Need::Exit,
        }
    }
}

fn ask_for(target: Rc<TargetLine>, initial: String) -> Need {
    Need::Command(Prompt { text: String::new(), initial, default: None, assistant: target })
}

fn introduce(progress: &Progress, noun: &str, restart_hint: &str, front: &mut dyn Frontend) {
    front.remark(&format!(
        "Type each {noun} as it is shown. SKIP passes one; \
         BYE or Ctrl-C stops, and keeps your place."
    ));
    if progress.done > 0 {
        let done = counted(progress.done, noun);
        front.remark(format!("You have {done} behind you. {restart_hint}").trim_end());
    }
}

fn progress_bar(done: usize, total: usize) -> String {
    let filled = BAR_CELLS * done / total;
    let bar = "█".repeat(filled) + &"░".repeat(BAR_CELLS - filled);
    format!("\n{bar} {} of {total}", done + 1)
}

fn final_score(progress: &Progress, total: usize, noun: &str) -> String {
    let mut counts = vec![counted(total, noun)];
    if progress.skipped > 0 {
        counts.push(format!("{} skipped", progress.skipped));
    }
    counts.push(counted(progress.mistakes, "slip"));
    format!("\nFinished: {}.", counts.join(", "))
}
