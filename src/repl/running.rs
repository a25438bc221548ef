//! The commands that run a program and look into it.

use std::ops::ControlFlow;

use super::command::first_word;
use super::{Outcome, Refusal, Repl, help};
use crate::console::{Console, Cut, Ending, Watcher, drive};
use crate::diagnostic::{Finding, abridged};
use crate::machine::{Position, Start, explained, extent};

/// How far a run may go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    OneStep,
    ToBreakpoint,
}

impl Repl<'_> {
    pub(super) fn run(&mut self, from: Option<u32>) -> Outcome {
        self.require_listing()?;
        from.map(|number| self.line_holding(number)).filter(|_| self.memory_map().is_some()).transpose()?;
        self.desk.abandoned = None;
        self.desk.is_in_program_mode = false;
        let ending = self.drive(Start::Run(from), Extent::ToBreakpoint);
        self.conclude(ending, Extent::ToBreakpoint)
    }

    pub(super) fn resume(&mut self) -> Outcome {
        if let Some(why) = self.desk.abandoned.filter(|_| !self.desk.machine().is_suspended()) {
            return Err(Finding::error(format!("cannot continue: {why}")).hint("RUN starts afresh").into());
        }
        let ending = self.drive(Start::Continue, Extent::ToBreakpoint);
        self.conclude(ending, Extent::ToBreakpoint)
    }

    /// With no run to continue, the first step is the program's first.
    pub(super) fn step(&mut self) -> Outcome {
        self.require_listing()?;
        let start = if self.desk.machine().is_suspended() { Start::Continue } else { Start::Run(None) };
        let ending = self.drive(start, Extent::OneStep);
        if matches!(ending, Ending::Finished) && !self.desk.machine().is_suspended() {
            self.console.remark("the program has ended");
        }
        self.conclude(ending, Extent::OneStep)
    }

    /// `is_text` says that the line is the machine's whatever it looks like.
    pub(super) fn run_at_once(&mut self, line: &str, is_text: bool) -> Outcome {
        let language = self.desk.model.language;
        let misformed = (!is_text).then(|| help::misformed_command(line, language)).flatten();
        // GW-BASIC reserves the words of its editor, and would say that it lacks them.
        if let Some(error) = misformed.clone().filter(|_| language.why_absent(first_word(line).0).is_some()) {
            return Err(error.into());
        }
        let mut ending = self.drive(Start::Line(&language.mend(line)), Extent::ToBreakpoint);
        match (&mut ending, misformed) {
            (Ending::Refused(errors), Some(misformed)) => *errors = vec![misformed],
            (Ending::Refused(errors), None) => {
                errors.iter_mut().take(1).for_each(|error| help::suggest_command(line, language, error))
            }
            // RPL takes any word for a name.
            (Ending::Finished, Some(misformed)) => self.console.report(&misformed.at_most_warning()),
            _ => {}
        }
        self.conclude(ending, Extent::ToBreakpoint)
    }

    pub(super) fn empty_listing(&self) -> Finding {
        Finding::note("the listing is empty").hint(format!("type {}, or LOAD a file", self.desk.model.entry))
    }

    pub(super) fn require_listing(&self) -> Result<(), Finding> {
        if self.desk.document.listing().is_empty() { Err(self.empty_listing()) } else { Ok(()) }
    }

    fn drive(&mut self, start: Start<'_>, extent: Extent) -> Ending {
        let numbering = self.numbering();
        let (breakpoints, is_tracing) = (self.desk.breakpoints.clone(), self.desk.is_tracing);
        let is_watched = extent == Extent::OneStep || is_tracing || !breakpoints.is_empty();
        let mut must_pass = extent == Extent::OneStep || start == Start::Continue && self.desk.is_held;
        let (machine, document) = self.desk.machine_and_document();
        let mut watcher = |step: &Position, console: &mut dyn Console| {
            let would_stop = extent == Extent::OneStep || step.opens_line && breakpoints.contains(&step.line);
            if !std::mem::take(&mut must_pass) && would_stop {
                return ControlFlow::Break(());
            }
            if is_tracing && step.opens_line {
                let text = step.text.as_deref().or(document.listing().get(step.line)).unwrap_or_default();
                console.remark(&format!("[{}] {text}", numbering.label(step.line)));
            }
            ControlFlow::Continue(())
        };
        let ending = drive(machine, start, is_watched.then_some(&mut watcher as Watcher<'_>), self.console);
        self.desk.is_held = match &ending {
            Ending::Paused(_) => true,
            Ending::Failed(error) if error.line().is_some() => true,
            // A direct line leaves a held run as it is.
            _ => self.desk.is_held && matches!(start, Start::Line(_)),
        };
        ending
    }

    fn conclude(&mut self, ending: Ending, extent: Extent) -> Outcome {
        match ending {
            Ending::Finished | Ending::Cut(Cut::Interrupt | Cut::EndOfInput) => {}
            Ending::Cut(cut) => return Err(Refusal::Cut(cut)),
            Ending::Refused(errors) => self.report_all(&errors),
            Ending::Failed(error) => {
                self.report_all(&explained(self.desk.model.language, self.desk.document.listing(), error))
            }
            Ending::Paused(Position { line, span, text, .. }) => {
                let (place, next) = if text.is_some() {
                    (self.numbering().label(line), "next, at")
                } else {
                    (self.numbering().name(line), "next, in")
                };
                let text = text.as_deref().or(self.desk.document.listing().get(line)).unwrap_or_default();
                let (why, step) =
                    if extent == Extent::OneStep { (next, text.get(span)) } else { ("breakpoint at", None) };
                self.console.remark(&format!("{why} {place}: {}", step.unwrap_or(text)));
            }
        }
        Ok(())
    }

    /// Reports findings, and puts the first faulty line one key away.
    pub(super) fn report_all(&mut self, findings: &[Finding]) {
        findings.iter().for_each(|finding| self.console.report(finding));
        let faulty = findings.iter().filter(|finding| finding.is_error()).find_map(Finding::line);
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
        extent(self.desk.model.language, self.desk.document.listing())
    }

    pub(super) fn trace(&mut self, is_on: bool) -> Outcome {
        self.desk.is_tracing = is_on;
        self.say(if is_on { "tracing is on" } else { "tracing is off" })
    }

    pub(super) fn set_breakpoint(&mut self, number: Option<u32>) -> Outcome {
        if let Some(number) = number {
            self.line_holding(number)?;
            self.desk.breakpoints.insert(number);
        }
        self.show_breakpoints()
    }

    pub(super) fn clear_breakpoints(&mut self, only: Option<u32>) -> Outcome {
        self.desk.breakpoints.retain(|&number| only.is_some_and(|only| only != number));
        self.show_breakpoints()
    }

    fn show_breakpoints(&mut self) -> Outcome {
        let numbers: Vec<String> = self.desk.breakpoints.iter().map(|&number| self.numbering().label(number)).collect();
        self.say(&if numbers.is_empty() {
            "no breakpoints".to_owned()
        } else {
            format!("breakpoints: {}", numbers.join(", "))
        })
    }

    pub(super) fn show_variables(&mut self) -> Outcome {
        let mut variables = self.desk.machine().variables();
        variables.iter_mut().for_each(|(name, _)| *name = abridged(name));
        let width = variables.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        for (name, value) in &variables {
            self.console.remark(&format!("{name:width$} = {value}"));
        }
        if variables.is_empty() { self.say("no variable holds anything") } else { Ok(()) }
    }
}
