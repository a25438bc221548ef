//! The commands that run a program.

use std::ops::ControlFlow;

use super::command::first_word;
use super::debugging::Watch;
use super::{CommandError, Outcome, Repl, help};
use crate::console::{Console, ConsoleError, RunOutcome, Watcher, drive};
use crate::diagnostic::{Finding, Severity};
use crate::machine::{Machine, Position, Start, error_with_causes, size_summary};

/// How far a run may go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    OneStep,
    ToBreakpoint,
}

impl Repl<'_> {
    pub(super) fn run(&mut self, from: Option<u32>) -> Outcome {
        self.require_listing()?;
        from.map(|number| self.line_holding(number))
            .filter(|_| self.addressed_listing().is_some())
            .transpose()?;
        self.desk.abandoned = None;
        self.desk.is_in_program_mode = false;
        let (outcome, extent) = self.drive(Start::Run(from), Extent::ToBreakpoint);
        self.conclude(outcome, extent)
    }

    pub(super) fn resume(&mut self) -> Outcome {
        if let Some(why) = self.desk.abandoned.filter(|_| !self.desk.machine().is_suspended()) {
            return Err(Finding::error(format!("cannot continue: {why}"))
                .hint("RUN starts afresh")
                .into());
        }
        let (outcome, extent) = self.drive(Start::Continue, Extent::ToBreakpoint);
        self.conclude(outcome, extent)
    }

    /// With no run to continue, the first step is the program's first.
    pub(super) fn step(&mut self) -> Outcome {
        self.require_listing()?;
        let start =
            if self.desk.machine().is_suspended() { Start::Continue } else { Start::Run(None) };
        let (outcome, extent) = self.drive(start, Extent::OneStep);
        // CHIP-8 says so itself, and why.
        if matches!(outcome, RunOutcome::Finished)
            && !self.desk.machine().is_suspended()
            && self.addressed_listing().is_none()
        {
            self.console.remark("the program has ended");
        }
        self.conclude(outcome, extent)
    }

    /// `is_text` says that the line is the machine's whatever it looks like.
    pub(super) fn run_at_once(&mut self, line: &str, is_text: bool) -> Outcome {
        let language = self.desk.model.language;
        let misformed = (!is_text).then(|| help::misformed_command(line, language)).flatten();
        // GW-BASIC reserves the words of its editor, and would say that it lacks them.
        if let Some(error) =
            misformed.clone().filter(|_| language.why_absent(first_word(line).0).is_some())
        {
            return Err(error.into());
        }
        let (mut outcome, extent) =
            self.drive(Start::Line(&language.normalise(line)), Extent::ToBreakpoint);
        match (&mut outcome, misformed) {
            (RunOutcome::Refused(errors), Some(misformed)) => *errors = vec![misformed],
            (RunOutcome::Refused(errors), None) => errors
                .iter_mut()
                .take(1)
                .for_each(|error| help::suggest_command(line, language, error)),
            // RPL takes any word for a name.
            (RunOutcome::Finished, Some(misformed)) => {
                self.console.report(&misformed.at_most_warning())
            }
            _ => {}
        }
        self.conclude(outcome, extent)
    }

    pub(super) fn empty_listing(&self) -> Finding {
        Finding::note("the listing is empty")
            .hint(format!("type {}, or LOAD a file", self.desk.model.entry))
    }

    pub(super) fn require_listing(&self) -> Result<(), Finding> {
        if self.desk.document.listing().is_empty() { Err(self.empty_listing()) } else { Ok(()) }
    }

    /// Returns how the run ended, and how far it went.
    fn drive(&mut self, start: Start<'_>, extent: Extent) -> (RunOutcome, Extent) {
        let numbering = self.numbering();
        let (breakpoints, is_tracing) = (self.desk.breakpoints.clone(), self.desk.is_tracing);
        let is_watched = extent == Extent::OneStep
            || is_tracing
            || !breakpoints.is_empty()
            || !self.desk.watched.is_empty();
        let held_at = self.desk.held_at;
        let mut must_pass =
            extent == Extent::OneStep || start == Start::Continue && held_at.is_some();
        let mut watch = Watch::new(&self.desk.watched);
        let resumes_by_key =
            matches!(start, Start::Line(line) if self.desk.model.language.is_answer(line));
        let (machine, document) = self.desk.machine_and_document();
        // R/S does not announce again the step at which the run is held.
        if resumes_by_key && let Some(line) = held_at {
            watch.look(machine, line);
        }
        let mut change: Option<(u32, String)> = None;
        let mut watcher = |step: &Position, machine: &dyn Machine, console: &mut dyn Console| {
            change = watch.look(machine, step.line);
            let would_stop =
                extent == Extent::OneStep || step.opens_line && breakpoints.contains(&step.line);
            if !std::mem::take(&mut must_pass) && would_stop || change.is_some() {
                return ControlFlow::Break(());
            }
            if is_tracing && step.opens_line {
                let text =
                    step.text.as_deref().or(document.listing().get(step.line)).unwrap_or_default();
                console.remark(&format!("[{}] {text}", numbering.label(step.line)));
            }
            ControlFlow::Continue(())
        };
        let outcome =
            drive(machine, start, is_watched.then_some(&mut watcher as Watcher<'_>), self.console);
        let change = change.or_else(|| watch.look_last(machine));
        self.desk.held_at = match &outcome {
            RunOutcome::Paused(position) => Some(position.line),
            RunOutcome::Failed(error) if error.line().is_some() => error.line(),
            // A direct line leaves a held run as it is.
            _ => held_at.filter(|_| matches!(start, Start::Line(_)) && !resumes_by_key),
        };
        let has_run = self.desk.collect_reached();
        let machine = self.desk.idle_machine();
        let is_waiting = matches!(start, Start::Line(_)) && machine.awaited_key().is_some();
        // The program now waits for numbers, which must not become its steps.
        if has_run && is_waiting && std::mem::take(&mut self.desk.is_in_program_mode) {
            self.console.remark("program entry is off, since the program has started");
        }
        self.journal_variables();
        if matches!(start, Start::Run(_)) {
            self.was_run_refused = matches!(outcome, RunOutcome::Refused(_));
        }
        let Some((line, change)) = change else { return (outcome, extent) };
        let place = if self.addressed_listing().is_some() {
            format!("at {}", numbering.label(line))
        } else {
            format!("in {}", numbering.name(line))
        };
        self.console.remark(&format!("{change} {place}"));
        // What comes next may be in the middle of a line, as after a single step.
        (outcome, Extent::OneStep)
    }

    fn conclude(&mut self, outcome: RunOutcome, extent: Extent) -> Outcome {
        match outcome {
            RunOutcome::Finished
            | RunOutcome::Console(ConsoleError::Interrupt | ConsoleError::EndOfInput) => {}
            RunOutcome::Console(error) => return Err(CommandError::Console(error)),
            RunOutcome::Refused(errors) => self.report_all(&errors),
            RunOutcome::Failed(error) => self.report_all(&error_with_causes(
                self.desk.model.language,
                self.desk.document.listing(),
                error,
            )),
            RunOutcome::Paused(Position { line, span, text, .. }) => {
                let (place, next) = if text.is_some() {
                    (self.numbering().label(line), "next, at")
                } else {
                    (self.numbering().name(line), "next, in")
                };
                let text =
                    text.as_deref().or(self.desk.document.listing().get(line)).unwrap_or_default();
                let (why, step) = if extent == Extent::OneStep {
                    (next, text.get(span))
                } else {
                    ("breakpoint at", None)
                };
                self.console.remark(&format!("{why} {place}: {}", step.unwrap_or(text)));
            }
        }
        Ok(())
    }

    /// Reports findings, and puts the first faulty line one key away.
    pub(super) fn report_all(&mut self, findings: &[Finding]) {
        findings.iter().for_each(|finding| self.console.report(finding));
        let mut from_error =
            findings.iter().skip_while(|finding| !finding.is_error() || finding.line().is_none());
        let error = from_error.next();
        // A note after an error points at what was left open, and the slip is likelier to be there.
        let opener = from_error.next().filter(|next| next.severity == Severity::Note);
        let faulty = opener.and_then(Finding::line).or(error.and_then(Finding::line));
        if let Some(number) = faulty.filter(|_| self.console.is_interactive())
            && let Some(text) = self.desk.document.listing().get(number)
        {
            let line = if self.desk.takes_numbered_lines() {
                self.numbering().show(number, text)
            } else {
                format!("EDIT {}", self.numbering().label(number))
            };
            self.console.recall(&line);
            self.console.remark(&format!("press Up to edit {}", self.numbering().name(number)));
        }
    }

    pub(super) fn extent(&self) -> String {
        size_summary(self.desk.model.language, self.desk.document.listing())
    }
}
