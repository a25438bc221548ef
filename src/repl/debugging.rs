//! The commands that choose where a run stops, and that look into it.

use std::collections::BTreeSet;

use super::{Outcome, Repl};
use crate::diagnostic::{Finding, abridged, counted};
use crate::machine::Machine;

/// The values of the watched variables before the step in hand.
pub struct Watch {
    names: Vec<String>,
    /// The line of that step, and the values. There are none before a run's first step.
    before: Option<(u32, Vec<String>)>,
}

impl Watch {
    pub fn new(names: &[String]) -> Self {
        Self { names: names.to_vec(), before: None }
    }

    /// Notes the values before a step in a line. Returns the line of the last step, if that changed
    /// any of them, with what it did.
    pub fn look(&mut self, machine: &dyn Machine, line: u32) -> Option<(u32, String)> {
        let now: Vec<String> =
            self.names.iter().map(|name| machine.value_of(name).unwrap_or_default()).collect();
        let (last_line, old) = self.before.replace((line, now.clone()))?;
        let changed =
            self.names.iter().zip(old.iter().zip(&now)).filter(|(_, (old, new))| old != new);
        let described = |(name, (old, new)): (&String, (&String, &String))| {
            format!("{name} changed from {} to {}", abridged(old), abridged(new))
        };
        let changes: Vec<String> = changed.map(described).collect();
        (!changes.is_empty()).then(|| (last_line, changes.join(", and ")))
    }

    /// The same at the end of a run, which has no next step.
    pub fn look_last(&mut self, machine: &dyn Machine) -> Option<(u32, String)> {
        self.look(machine, self.before.as_ref()?.0)
    }
}

impl Repl<'_> {
    pub(super) fn watch(&mut self, name: Option<&str>) -> Outcome {
        if let Some(name) = name {
            self.desk.machine().value_of(name).map_err(|choices| {
                Finding::error(format!("{} cannot be watched", abridged(name)))
                    .hint(format!("WATCH takes {choices}"))
            })?;
            self.desk.watched.retain(|watched| watched != name);
            self.desk.watched.push(name.to_owned());
        }
        self.show_watched()
    }

    pub(super) fn stop_watching(&mut self, only: Option<&str>) -> Outcome {
        self.desk
            .watched
            .retain(|watched| only.is_some_and(|only| !only.eq_ignore_ascii_case(watched)));
        self.show_watched()
    }

    fn show_watched(&mut self) -> Outcome {
        let machine = self.desk.idle_machine();
        let shown = |name: &String| {
            format!(
                "{} = {}",
                abridged(name),
                abridged(&machine.value_of(name).unwrap_or_default())
            )
        };
        let watched: Vec<String> = self.desk.watched.iter().map(shown).collect();
        if watched.is_empty() {
            return self.say("nothing is watched");
        }
        self.say(&format!("a run stops when this changes: {}", watched.join(", ")))
    }

    pub(super) fn show_unreached(&mut self) -> Outcome {
        self.require_listing()?;
        let runnable = self.desk.model.language.runnable(self.desk.document.listing());
        let line_of = |&number: &u32| Some(self.line_holding(number).ok()?.0);
        let all: BTreeSet<u32> = runnable.iter().filter_map(line_of).collect();
        let unreached: BTreeSet<u32> = runnable
            .iter()
            .filter(|it| !self.desk.reached.contains(it))
            .filter_map(line_of)
            .collect();
        let (numbering, noun) = (self.numbering(), self.numbering().noun);
        if self.desk.reached.is_empty() {
            return Err(Finding::note(format!("no {noun} has run yet"))
                .hint("RUN it first")
                .into());
        }
        if unreached.is_empty() {
            return self.say(&format!("every {noun} that does something has been reached"));
        }
        for &number in &unreached {
            self.console.remark(
                &numbering
                    .show(number, self.desk.document.listing().get(number).unwrap_or_default()),
            );
        }
        self.say(&format!(
            "no run has reached {} of {} yet",
            unreached.len(),
            counted(all.len(), noun)
        ))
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
        let numbers: Vec<String> =
            self.desk.breakpoints.iter().map(|&number| self.numbering().label(number)).collect();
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
