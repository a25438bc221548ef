//! The commands that run a program.

use super::classify::InputKind;
use super::debugger::{RunLimit, RunMonitor, WatchHit, source_text};
use super::operands::first_word;
use super::{CommandResult, Repl, help};
use crate::console::{Console, ConsoleError, RunOutcome, Watcher, drive};
use crate::diagnostic::{Finding, Severity};
use crate::machine::{Machine, Position, Start, error_with_causes};

/// A run that has stopped, and is yet to be reported.
struct StoppedRun {
    outcome: RunOutcome,
    /// Whether a pause may be in the middle of a line, as it may after STEP or a watched change.
    is_between_steps: bool,
}

impl Repl<'_> {
    pub(super) fn run(&mut self, from: Option<u32>) -> CommandResult {
        self.session.require_listing()?;
        if let Some(address) = from
            && self.session.addressing().is_some()
        {
            self.session.line_holding(address)?;
        }
        self.session.abandon_reason = None;
        self.session.is_in_program_mode = false;
        let run = self.run_machine(Start::Run(from), RunLimit::ToBreakpoint);
        self.report_run(run)
    }

    pub(super) fn resume(&mut self) -> CommandResult {
        if let Some(reason) = self.session.abandon_reason
            && !self.session.loaded_machine().is_suspended()
        {
            let error = Finding::error(format!("cannot continue: {reason}"));
            return Err(error.hint("RUN starts afresh").into());
        }
        let run = self.run_machine(Start::Continue, RunLimit::ToBreakpoint);
        self.report_run(run)
    }

    /// Takes one step. With no run to continue, that is the program's first.
    pub(super) fn step(&mut self) -> CommandResult {
        self.session.require_listing()?;
        let is_suspended = self.session.loaded_machine().is_suspended();
        let start = if is_suspended { Start::Continue } else { Start::Run(None) };
        let run = self.run_machine(start, RunLimit::OneStep);
        let has_ended = matches!(run.outcome, RunOutcome::Finished)
            && !self.session.loaded_machine().is_suspended();
        // CHIP-8 says itself that its program has ended, and why.
        if has_ended && self.session.addressing().is_none() {
            self.console.remark("the program has ended");
        }
        self.report_run(run)
    }

    /// Hands a typed line to the machine, to be run at once.
    pub(super) fn run_immediate(&mut self, line: &str, kind: InputKind) -> CommandResult {
        let language = self.session.language();
        let command_error = match kind {
            InputKind::Code => help::malformed_command(line, language),
            InputKind::Text => None,
        };
        // GW-BASIC reserves the words of its editor, and would say that it lacks them.
        let (word, _) = first_word(line);
        if let Some(error) = &command_error
            && language.why_absent(word).is_some()
        {
            return Err(error.clone().into());
        }

        let normalised = language.normalise(line);
        let mut run = self.run_machine(Start::Line(&normalised), RunLimit::ToBreakpoint);
        match (&mut run.outcome, command_error) {
            (RunOutcome::Refused(errors), Some(command_error)) => *errors = vec![command_error],
            (RunOutcome::Refused(errors), None) => {
                if let Some(first) = errors.first_mut() {
                    help::suggest_command(line, language, first);
                }
            }
            // RPL takes any word for a name, so there a malformed command runs without an error.
            (RunOutcome::Finished, Some(command_error)) => {
                self.console.report(&command_error.at_most_warning());
            }
            _ => {}
        }
        self.report_run(run)
    }

    /// Runs the machine until it stops, and brings the session up to date with what it did.
    fn run_machine(&mut self, start: Start<'_>, limit: RunLimit) -> StoppedRun {
        let (outcome, watch_hit) = self.drive_monitored(start, limit);
        self.session.debugger.stopped_at = self.stopping_line(start, &outcome);

        let has_program_run = self.session.collect_reached();
        let is_left_waiting =
            matches!(start, Start::Line(_)) && self.session.machine().awaited_key().is_some();
        // The program waits for numbers, which must not become its steps.
        if has_program_run && is_left_waiting && self.session.is_in_program_mode {
            self.session.is_in_program_mode = false;
            self.console.remark("program entry is off, since the program has started");
        }
        self.journal_variables();
        if matches!(start, Start::Run(_)) {
            self.was_run_refused = matches!(outcome, RunOutcome::Refused(_));
        }
        if let Some(hit) = &watch_hit {
            self.report_watch_hit(hit);
        }
        StoppedRun { outcome, is_between_steps: limit == RunLimit::OneStep || watch_hit.is_some() }
    }

    /// Drives the machine against the console, under the debugger if that has anything to do.
    fn drive_monitored(
        &mut self,
        start: Start<'_>,
        limit: RunLimit,
    ) -> (RunOutcome, Option<WatchHit>) {
        let mut monitor = RunMonitor::new(&self.session.debugger, self.numbering(), start, limit);
        let stopped_at = self.session.debugger.stopped_at;
        let resumes_by_key = self.resumes_by_key(start);
        let (machine, listing) = self.session.loaded_machine_and_listing();
        // R/S does not announce again the step at which the run stopped, so the monitor would miss
        // the values before that step.
        if resumes_by_key && let Some(line) = stopped_at {
            monitor.sample_watched(machine, line);
        }

        let is_monitored = monitor.is_needed();
        let mut before_step =
            |step: &Position, machine: &dyn Machine, console: &mut dyn Console| {
                monitor.before_step(step, machine, listing, console)
            };
        let watcher: Option<Watcher<'_>> = if is_monitored { Some(&mut before_step) } else { None };
        let outcome = drive(machine, start, watcher, self.console);
        (outcome, monitor.finish(machine))
    }

    /// Whether the work is a typed line with a key, such as R/S, that continues a stopped program.
    fn resumes_by_key(&self, start: Start<'_>) -> bool {
        matches!(start, Start::Line(line) if self.session.language().is_answer(line))
    }

    /// The line at which the program stands after a run, if it stands at one.
    fn stopping_line(&self, start: Start<'_>, outcome: &RunOutcome) -> Option<u32> {
        let is_immediate = matches!(start, Start::Line(_)) && !self.resumes_by_key(start);
        match outcome {
            RunOutcome::Paused(position) => Some(position.line),
            RunOutcome::Failed(error) if error.line().is_some() => error.line(),
            // An immediate line leaves a stopped run where it is.
            _ if is_immediate => self.session.debugger.stopped_at,
            _ => None,
        }
    }

    fn report_watch_hit(&mut self, hit: &WatchHit) {
        let place = if self.session.addressing().is_some() {
            format!("at {}", self.numbering().label(hit.line))
        } else {
            format!("in {}", self.numbering().name(hit.line))
        };
        self.console.remark(&format!("{} {place}", hit.description));
    }

    fn report_run(&mut self, run: StoppedRun) -> CommandResult {
        match run.outcome {
            RunOutcome::Finished
            | RunOutcome::Console(ConsoleError::Interrupt | ConsoleError::EndOfInput) => {}
            RunOutcome::Console(error) => return Err(error.into()),
            RunOutcome::Refused(errors) => self.report_findings(&errors),
            RunOutcome::Failed(error) => {
                let findings =
                    error_with_causes(self.session.language(), self.session.listing(), error);
                self.report_findings(&findings);
            }
            RunOutcome::Paused(position) => self.report_pause(&position, run.is_between_steps),
        }
        Ok(())
    }

    /// Shows the step that comes next, or the whole line of a breakpoint.
    fn report_pause(&mut self, position: &Position, is_between_steps: bool) {
        let numbering = self.numbering();
        let has_own_text = position.text.is_some();
        let place = if has_own_text {
            numbering.label(position.line)
        } else {
            numbering.name(position.line)
        };
        let text = source_text(position, self.session.listing());
        if is_between_steps {
            let preposition = if has_own_text { "at" } else { "in" };
            let step = text.get(position.span.clone()).unwrap_or(text);
            self.console.remark(&format!("next, {preposition} {place}: {step}"));
        } else {
            self.console.remark(&format!("breakpoint at {place}: {text}"));
        }
    }

    /// Reports findings, and puts the first faulty line where the Up key finds it.
    pub(super) fn report_findings(&mut self, findings: &[Finding]) {
        for finding in findings {
            self.console.report(finding);
        }
        if let Some(number) = first_faulty_line(findings)
            && self.console.is_interactive()
            && let Some(text) = self.session.listing().get(number)
        {
            let numbering = self.numbering();
            let line = if self.session.takes_numbered_lines() {
                numbering.show(number, text)
            } else {
                format!("EDIT {}", numbering.label(number))
            };
            self.console.add_to_history(&line);
            self.console.remark(&format!("press Up to edit {}", numbering.name(number)));
        }
    }
}

/// The line to correct for the first error that has one.
fn first_faulty_line(findings: &[Finding]) -> Option<u32> {
    let at = findings.iter().position(|finding| finding.is_error() && finding.line().is_some())?;
    // A note after an error points at what was left open, and the mistake is likelier to be there.
    if let Some(next) = findings.get(at + 1)
        && next.severity == Severity::Note
        && let Some(line) = next.line()
    {
        return Some(line);
    }
    findings.get(at)?.line()
}
