//! What the debugger keeps between runs, and how it follows a run step by step.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeBounds};

use super::document::Edit;
use crate::diagnostic::abridged;
use crate::frontend::Frontend;
use crate::listing::{Listing, Numbering};
use crate::machine::{AddressedListing, Machine, Position, Start};

/// One machine's debugging settings, and what its runs have done.
#[derive(Default)]
pub struct Debugger {
    pub breakpoints: BTreeSet<u32>,
    /// The variables and registers whose change stops a run.
    pub watched: Vec<String>,
    /// The lines, or the addresses, that some run has reached since they were last edited.
    pub reached: BTreeSet<u32>,
    pub is_tracing: bool,
    /// The line of the step at which the run stopped, if it had reached that step. A breakpoint
    /// there must not stop the run again when it continues.
    pub stopped_at: Option<u32>,
}

impl Debugger {
    /// Makes the breakpoints follow their lines to new numbers.
    pub fn move_breakpoints(&mut self, new_number: impl Fn(u32) -> u32) {
        self.breakpoints = self.breakpoints.iter().copied().map(new_number).collect();
    }

    /// Brings the reached lines up to date with an edit. A line that was changed has not run as it
    /// stands, but a line that only moved has.
    pub fn update_reached(&mut self, edit: &Edit, addressing: Option<&dyn AddressedListing>) {
        match edit {
            Edit::Line(number, text) => {
                let length = match (addressing, text) {
                    (Some(addressing), Some(text)) => addressing.length(text),
                    _ => 1,
                };
                self.remove_reached(*number..number + length);
            }
            Edit::Shift { numbers, is_up } => {
                for number in self.remove_reached(numbers.clone()) {
                    self.reached.insert(if *is_up { number + 1 } else { number - 1 });
                }
            }
        }
    }

    fn remove_reached(&mut self, numbers: impl RangeBounds<u32>) -> Vec<u32> {
        self.reached.extract_if(numbers, |_| true).collect()
    }
}

/// How far a run may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunLimit {
    OneStep,
    ToBreakpoint,
}

/// A step that changed watched variables.
pub struct WatchHit {
    pub line: u32,
    /// `X changed from 1 to 2`.
    pub description: String,
}

/// The values of the watched variables just before a step.
struct WatchSnapshot {
    /// The line of that step.
    line: u32,
    values: Vec<String>,
}

/// Follows one run: traces it, and decides before each step whether it pauses there.
pub struct RunMonitor {
    limit: RunLimit,
    numbering: &'static Numbering,
    breakpoints: BTreeSet<u32>,
    is_tracing: bool,
    /// Whether the next step is the one that the run starts from, and so is no place to pause.
    must_take_next_step: bool,
    watched: Vec<String>,
    /// There is none before the run's first step.
    snapshot: Option<WatchSnapshot>,
    hit: Option<WatchHit>,
}

impl RunMonitor {
    pub fn new(
        debugger: &Debugger,
        numbering: &'static Numbering,
        start: Start<'_>,
        limit: RunLimit,
    ) -> Self {
        let continues_from_stop = start == Start::Continue && debugger.stopped_at.is_some();
        Self {
            limit,
            numbering,
            breakpoints: debugger.breakpoints.clone(),
            is_tracing: debugger.is_tracing,
            must_take_next_step: limit == RunLimit::OneStep || continues_from_stop,
            watched: debugger.watched.clone(),
            snapshot: None,
            hit: None,
        }
    }

    /// Whether there is any reason to see the run's steps, which slows it.
    pub fn is_needed(&self) -> bool {
        self.limit == RunLimit::OneStep
            || self.is_tracing
            || !self.breakpoints.is_empty()
            || !self.watched.is_empty()
    }

    /// Says whether the run pauses before this step. If it does not, the step is traced.
    pub fn before_step(
        &mut self,
        step: &Position,
        machine: &dyn Machine,
        listing: &Listing,
        front: &mut dyn Frontend,
    ) -> ControlFlow<()> {
        self.hit = self.sample_watched(machine, step.line);
        let must_take_step = std::mem::take(&mut self.must_take_next_step);
        let is_at_breakpoint = step.opens_line && self.breakpoints.contains(&step.line);
        let is_at_limit = self.limit == RunLimit::OneStep || is_at_breakpoint;
        if self.hit.is_some() || (is_at_limit && !must_take_step) {
            return ControlFlow::Break(());
        }
        if self.is_tracing && step.opens_line {
            let label = self.numbering.label(step.line);
            front.remark(&format!("[{label}] {}", source_text(step, listing)));
        }
        ControlFlow::Continue(())
    }

    /// Notes the watched values before a step in a line. Returns what the step before it changed.
    pub fn sample_watched(&mut self, machine: &dyn Machine, line: u32) -> Option<WatchHit> {
        let values: Vec<String> =
            self.watched.iter().map(|name| watched_value(machine, name)).collect();
        let previous = self.snapshot.replace(WatchSnapshot { line, values: values.clone() })?;
        let mut changes: Vec<String> = Vec::new();
        for ((name, old), new) in self.watched.iter().zip(&previous.values).zip(&values) {
            if old != new {
                changes.push(format!("{name} changed from {} to {}", abridged(old), abridged(new)));
            }
        }
        if changes.is_empty() {
            return None;
        }
        Some(WatchHit { line: previous.line, description: changes.join(", and ") })
    }

    /// The change that paused the run, or else the one that its very last step made.
    pub fn finish(mut self, machine: &dyn Machine) -> Option<WatchHit> {
        if self.hit.is_some() {
            return self.hit;
        }
        let last_line = self.snapshot.as_ref()?.line;
        self.sample_watched(machine, last_line)
    }
}

/// The value of a watched variable, which is empty if the machine cannot give it.
pub fn watched_value(machine: &dyn Machine, name: &str) -> String {
    machine.value_of(name).unwrap_or_default()
}

/// The text that a step is a part of, which is empty if its line is not in the listing.
pub fn source_text<'a>(step: &'a Position, listing: &'a Listing) -> &'a str {
    step.text.as_deref().or(listing.get(step.line)).unwrap_or("")
}
