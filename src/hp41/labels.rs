//! Jumps to labels that are not there, and steps that nothing reaches.

use std::collections::HashSet;

use super::calculator::Program;
use super::charset::spelt;
use super::functions::{Function, Takes};
use super::step::{Link, Operand, Step};
use crate::diagnostic::{Finding, nearest};

/// The search for the label that was meant looks no further than this many steps each way.
const STEPS_SEARCHED: usize = 1_000;

pub struct Labels<'a> {
    program: &'a Program,
    /// The places of the labels that some step leads to.
    named: HashSet<usize>,
    globals: Vec<String>,
    /// The start of each program that jumps indirectly, and so may reach any of its labels.
    indirect: HashSet<usize>,
}

impl<'a> Labels<'a> {
    pub fn of(program: &'a Program, length: usize) -> Self {
        let mut labels =
            Self { program, named: HashSet::new(), globals: Vec::new(), indirect: HashSet::new() };
        for at in 0..length {
            match labels.step(at) {
                Some(Step::Global(Link::Label, name)) => labels.globals.push(spelt(name)),
                Some(Step::Function(Function { takes: Takes::Label(_), .. }, label))
                    if label.is_indirect() =>
                {
                    labels.indirect.insert(program.around(at).start);
                }
                Some(step) if step.is_label() => {}
                Some(_) => labels.named.extend(program.target(at)),
                None => _ = labels.indirect.insert(program.around(at).start),
            }
        }
        labels.globals.sort();
        labels
    }

    fn step(&self, at: usize) -> Option<&'a Step> {
        self.program.get(at)?.step.as_ref().ok()
    }

    /// A numbered label that no step names. A lettered one is for a key.
    fn unnamed(&self, at: usize) -> Option<Operand> {
        let (Link::Label, label) = self.step(at)?.local_link()? else { return None };
        let is_idle =
            !self.named.contains(&at) && !self.indirect.contains(&self.program.around(at).start);
        (is_idle && label.name().is_none()).then_some(label)
    }

    pub fn missing(&self, at: usize) -> Option<Finding> {
        match self.step(at)? {
            Step::Global(Link::Goto | Link::Execute, name)
                if self.globals.binary_search(&spelt(name)).is_err() =>
            {
                let message = format!("this listing has no LBL \"{}\"", spelt(name));
                Some(
                    match nearest(
                        &spelt(name),
                        self.globals.iter().take(STEPS_SEARCHED).map(String::as_str),
                    ) {
                        Some(meant) => {
                            Finding::warning(message).hint(format!("did you mean \"{meant}\"?"))
                        }
                        None => Finding::warning(message)
                            .hint("it must be in another program, which MERGE adds"),
                    },
                )
            }
            step if matches!(step.local_link(), Some((Link::Goto | Link::Execute, _)))
                && self.program.target(at).is_none() =>
            {
                let around = self.program.around(at);
                let near = around.start.max(at.saturating_sub(STEPS_SEARCHED))
                    ..around.end.min(at + 1 + STEPS_SEARCHED);
                let idle = near
                    .filter(|&label| self.unnamed(label).is_some())
                    .min_by_key(|label| label.abs_diff(at));
                let hint = idle
                    .and_then(|label| self.step(label))
                    .map(|label| format!("did you mean {label}, which nothing names?"));
                Some(Finding::warning("this program has no such label").maybe_hint(hint))
            }
            _ => None,
        }
    }

    /// Only GTO cuts the way off: after RTN or STOP, R/S goes on.
    pub fn unreached(&self, at: usize) -> Option<Finding> {
        let (step, before) = (self.step(at)?, self.step(at.checked_sub(1)?)?);
        let jumps = matches!(
            before,
            Step::Global(Link::Goto, _)
                | Step::Function(Function { takes: Takes::Label(Link::Goto), .. }, _)
        );
        let may_skip = |step: &Step| match step {
            Step::Function(function, _) => {
                function.topic.name.contains('?') || ["ISG", "DSE"].contains(&function.topic.name)
            }
            Step::Missing(..) | Step::Foreign(_) => true,
            _ => false,
        };
        // With flag 25 set, a GTO of a missing label goes on too.
        let is_certain = at.checked_sub(2).is_none_or(|test| {
            self.step(test).is_some_and(|it| !may_skip(it) && it.to_string() != "SF 25")
        });
        let is_guard = *step == Step::End || step.to_string() == "RTN";
        if !jumps || !is_certain || is_guard {
            return None;
        }
        match self.unnamed(at) {
            Some(_) => Some(
                Finding::warning("nothing reaches this label")
                    .hint("a GTO or XEQ meant for it has a wrong number"),
            ),
            None if step.is_label() => None,
            None => Some(
                Finding::warning("nothing reaches this step")
                    .hint("a label is missing before it, or a test before the GTO"),
            ),
        }
    }
}
