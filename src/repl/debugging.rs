//! The commands that choose where a run stops, and that look into it.

use std::collections::{BTreeMap, BTreeSet};

use super::debugger::watched_value;
use super::{CommandResult, Turn};
use crate::diagnostic::{Finding, abridged};

impl Turn<'_> {
    pub(super) fn watch(&mut self, name: Option<&str>) -> CommandResult {
        if let Some(name) = name {
            if let Err(choices) = self.session.loaded_machine().value_of(name) {
                let error = Finding::error(format!("{} cannot be watched", abridged(name)));
                return Err(error.hint(format!("WATCH takes {choices}")));
            }
            let watched = &mut self.session.debugger.watched;
            watched.retain(|other| other != name);
            watched.push(name.to_owned());
        }
        self.show_watched();
        Ok(())
    }

    /// Stops watching one variable, or all of them.
    pub(super) fn stop_watching(&mut self, name: Option<&str>) {
        let watched = &mut self.session.debugger.watched;
        match name {
            Some(name) => watched.retain(|other| !other.eq_ignore_ascii_case(name)),
            None => watched.clear(),
        }
        self.show_watched();
    }

    fn show_watched(&mut self) {
        let mut watched: Vec<String> = Vec::new();
        for name in &self.session.debugger.watched {
            let value = watched_value(self.session.machine(), name);
            watched.push(format!("{} = {}", abridged(name), abridged(&value)));
        }
        if watched.is_empty() {
            self.front.remark("nothing is watched");
        } else {
            self.front.remark(&format!("a run stops when this changes: {}", watched.join(", ")));
        }
    }

    pub(super) fn show_unreached(&mut self) -> CommandResult {
        self.session.require_listing()?;
        let numbering = self.numbering();
        let noun = numbering.noun;
        let reached = &self.session.debugger.reached;
        if reached.is_empty() {
            let note = Finding::note(format!("no {noun} has run yet"));
            return Err(note.hint("RUN it first"));
        }

        // A row of hex holds several addresses, and is shown if any of them is unreached.
        let mut runnable: BTreeSet<u32> = BTreeSet::new();
        let mut unreached: BTreeMap<u32, &str> = BTreeMap::new();
        for place in self.session.language().runnable(self.session.listing()) {
            let Ok((number, text)) = self.session.line_holding(place) else { continue };
            runnable.insert(number);
            if !reached.contains(&place) {
                unreached.insert(number, text);
            }
        }
        if unreached.is_empty() {
            return self.respond(&format!("every {noun} that does something has been reached"));
        }
        for (&number, text) in &unreached {
            self.front.remark(&numbering.show(number, text));
        }
        let total = self.session.count_lines(runnable.len());
        self.respond(&format!("no run has reached {} of {total} yet", unreached.len()))
    }

    pub(super) fn trace(&mut self, is_on: bool) {
        self.session.debugger.is_tracing = is_on;
        self.front.remark(if is_on { "tracing is on" } else { "tracing is off" });
    }

    pub(super) fn set_breakpoint(&mut self, number: Option<u32>) -> CommandResult {
        if let Some(number) = number {
            self.session.line_holding(number)?;
            self.session.debugger.breakpoints.insert(number);
        }
        self.show_breakpoints();
        Ok(())
    }

    /// Clears one breakpoint, or all of them.
    pub(super) fn clear_breakpoints(&mut self, number: Option<u32>) {
        let breakpoints = &mut self.session.debugger.breakpoints;
        if let Some(number) = number {
            breakpoints.remove(&number);
        } else {
            breakpoints.clear();
        }
        self.show_breakpoints();
    }

    fn show_breakpoints(&mut self) {
        let breakpoints = &self.session.debugger.breakpoints;
        let labels: Vec<String> =
            breakpoints.iter().map(|&number| self.numbering().label(number)).collect();
        if labels.is_empty() {
            self.front.remark("no breakpoints");
        } else {
            self.front.remark(&format!("breakpoints: {}", labels.join(", ")));
        }
    }

    pub(super) fn show_variables(&mut self) {
        let mut variables = self.session.loaded_machine().variables();
        if variables.is_empty() {
            self.front.remark("no variable holds anything");
            return;
        }
        for (name, _) in &mut variables {
            *name = abridged(name);
        }
        let width = variables.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        for (name, value) in &variables {
            self.front.remark(&format!("{name:width$} = {value}"));
        }
    }
}
