//! Jumps to labels that are not there, and steps that nothing reaches.

use std::collections::HashSet;
use std::ops::Range;

use super::calculator::Program;
use super::charset::listing_text;
use super::functions::{Function, OperandKind};
use super::step::{LabelOp, Step};
use super::text::{TokenKind, tokens};
use crate::diagnostic::{Finding, Fix, Hint, nearest};

/// The search for the label that was meant looks no further than this many steps each way.
const STEPS_SEARCHED: usize = 1_000;

/// An index of the labels in program memory, and of the jumps to them.
pub struct Labels<'a> {
    program: &'a Program,
    /// The places of the labels that some step jumps to.
    referenced: HashSet<usize>,
    /// The names of the global labels, sorted.
    globals: Vec<String>,
    /// The start of each program that may reach any of its labels, because it has an indirect jump
    /// or a step that cannot be parsed.
    unpredictable: HashSet<usize>,
}

impl<'a> Labels<'a> {
    /// Indexes the first `length` steps of a program.
    pub fn of(program: &'a Program, length: usize) -> Self {
        let mut labels = Self {
            program,
            referenced: HashSet::new(),
            globals: Vec::new(),
            unpredictable: HashSet::new(),
        };
        for at in 0..length {
            match labels.step(at) {
                Some(Step::Global(LabelOp::Label, name)) => labels.globals.push(listing_text(name)),
                Some(Step::Function(
                    Function { operand_kind: OperandKind::Label(_), .. },
                    label,
                )) if label.is_indirect() => {
                    labels.unpredictable.insert(program.program_range(at).start);
                }
                Some(step) if step.is_label() => {}
                Some(_) => labels.referenced.extend(program.target(at)),
                None => {
                    labels.unpredictable.insert(program.program_range(at).start);
                }
            }
        }
        labels.globals.sort();
        labels
    }

    fn step(&self, at: usize) -> Option<&'a Step> {
        self.program.get(at)?.step.as_ref().ok()
    }

    /// Whether a step is a numbered label that nothing jumps to. A lettered label is for a key.
    fn is_unused_label(&self, at: usize) -> bool {
        let Some((LabelOp::Label, label)) = self.step(at).and_then(Step::local_label) else {
            return false;
        };
        label.name().is_none()
            && !self.referenced.contains(&at)
            && !self.unpredictable.contains(&self.program.program_range(at).start)
    }

    /// A warning if the step, which is written as `text`, jumps to a label that is not there.
    pub fn missing(&self, at: usize, text: &str) -> Option<Finding> {
        let step = self.step(at)?;
        if let Step::Global(LabelOp::Goto | LabelOp::Execute, name) = step {
            self.missing_global(name, text)
        } else if let Some((LabelOp::Goto | LabelOp::Execute, _)) = step.local_label() {
            self.missing_local(at, text)
        } else {
            None
        }
    }

    fn missing_global(&self, name: &[u8], text: &str) -> Option<Finding> {
        let name = listing_text(name);
        if self.globals.binary_search(&name).is_ok() {
            return None;
        }
        let candidates = self.globals.iter().take(STEPS_SEARCHED).map(String::as_str);
        let hint = match nearest(&name, candidates) {
            Some(meant) => Hint::guess(Fix::new(operand_span(text), format!("\"{meant}\""))),
            None => "it must be in another program, which MERGE adds".into(),
        };
        Some(Finding::warning(format!("this listing has no LBL \"{name}\"")).hint(hint))
    }

    /// The hint offers the nearest unused label of the same program.
    fn missing_local(&self, at: usize, text: &str) -> Option<Finding> {
        if self.program.target(at).is_some() {
            return None;
        }
        let within = self.program.program_range(at);
        let start = within.start.max(at.saturating_sub(STEPS_SEARCHED));
        let end = within.end.min(at + 1 + STEPS_SEARCHED);
        let nearest_unused = (start..end)
            .filter(|&label| self.is_unused_label(label))
            .min_by_key(|label| label.abs_diff(at));
        let hint = nearest_unused.and_then(|label| self.step(label)).map(|label| {
            let label = label.to_string();
            let fix = Fix::new(operand_span(text), label.trim_start_matches("LBL "));
            Hint::guess_described(fix, &format!("{label}, which nothing names"))
        });
        Some(Finding::warning("this program has no such label").maybe_hint(hint))
    }

    /// A warning if nothing can reach the step. Only a GTO before it counts: after RTN or STOP, R/S
    /// goes on.
    pub fn unreached(&self, at: usize) -> Option<Finding> {
        let step = self.step(at)?;
        let is_terminator = *step == Step::End || step.to_string() == "RTN";
        if is_terminator || !self.always_jumps(at.checked_sub(1)?) {
            return None;
        }
        if self.is_unused_label(at) {
            Some(
                Finding::warning("nothing reaches this label")
                    .hint("a GTO or XEQ meant for it has a wrong number"),
            )
        } else if step.is_label() {
            None
        } else {
            Some(
                Finding::warning("nothing reaches this step")
                    .hint("a label is missing before it, or a test before the GTO"),
            )
        }
    }

    /// Whether a step is a GTO that is certain to be taken.
    fn always_jumps(&self, at: usize) -> bool {
        let is_goto = matches!(
            self.step(at),
            Some(
                Step::Global(LabelOp::Goto, _)
                    | Step::Function(
                        Function { operand_kind: OperandKind::Label(LabelOp::Goto), .. },
                        _
                    )
            )
        );
        if !is_goto {
            return false;
        }
        let Some(before) = at.checked_sub(1) else { return true };
        // With flag 25 set, a GTO of a missing label goes on to the next step too.
        self.step(before).is_some_and(|step| !may_skip(step) && step.to_string() != "SF 25")
    }
}

/// Where a jump names its label. That is all after its name, which the label may touch: `GTO01`.
fn operand_span(text: &str) -> Range<usize> {
    let code: Vec<_> = tokens(text, 0).filter(|token| token.kind != TokenKind::Comment).collect();
    match code.as_slice() {
        [] => 0..0,
        [word] => {
            let name = word.text.trim_end_matches(|c: char| c.is_ascii_digit());
            word.span.start + name.len()..word.span.end
        }
        [_, operand] => operand.span.clone(),
        [_, first, .., last] => first.span.start..last.span.end,
    }
}

/// Whether a step may skip the one after it.
fn may_skip(step: &Step) -> bool {
    match step {
        Step::Function(function, _) => {
            function.topic.name.contains('?') || ["ISG", "DSE"].contains(&function.topic.name)
        }
        Step::MissingFunction(..) | Step::ModuleProgram(_) => true,
        Step::Number(..) | Step::Text(_) | Step::Global(..) | Step::End => false,
    }
}
