//! Program memory: the steps of every program, the place in them, and the search for labels.

#![deny(clippy::wildcard_enum_match_arm)]

use std::collections::HashMap;
use std::ops::Range;

use super::Calculator;
use super::value::REGISTER_BYTES;
use crate::hp41::charset::listing_text;
use crate::hp41::fault::{Fault, Message};
use crate::hp41::functions::{Effect, Function, OperandKind, Outcome};
use crate::hp41::raw;
use crate::hp41::step::{LabelOp, Operand, Step};

/// A seventh call loses the oldest return.
pub const MAX_RETURNS: usize = 6;

/// A place in program memory.
#[derive(Clone)]
pub struct Instruction {
    /// The step, or why its text cannot be read.
    pub step: Result<Step, String>,
    /// The step's number in the listing, unless it came from elsewhere.
    pub line: Option<u32>,
}

const LAST_END: Instruction = Instruction { step: Ok(Step::End), line: None };

/// Program memory, which may hold several programs, each closed by an END.
pub struct Program {
    /// These always close with an END of their own, as the calculator's do with `.END.`.
    steps: Vec<Instruction>,
    /// For each step, where its GTO or XEQ of a local label leads.
    targets: Vec<Option<usize>>,
    /// The places of the ENDs.
    ends: Vec<usize>,
    /// The places of each local label, in order.
    locals: HashMap<u8, Vec<usize>>,
    /// The last place of each global label.
    globals: HashMap<Vec<u8>, usize>,
    /// The size of the steps in packed memory.
    bytes: usize,
    /// The program counter: the place of the next step.
    pub pc: usize,
    /// The return stack, with the latest call last.
    pub returns: Vec<usize>,
}

impl Program {
    /// Indexes the labels and the ENDs, and resolves each direct jump to a local label.
    pub fn new(mut steps: Vec<Instruction>) -> Self {
        steps.push(LAST_END);
        let mut ends: Vec<usize> = Vec::new();
        let mut locals: HashMap<u8, Vec<usize>> = HashMap::new();
        let mut globals: HashMap<Vec<u8>, usize> = HashMap::new();
        for (at, instruction) in steps.iter().enumerate() {
            let Ok(step) = &instruction.step else { continue };
            match step {
                Step::End => ends.push(at),
                Step::Global(LabelOp::Label, name) => {
                    globals.insert(name.clone(), at);
                }
                Step::Function(..) => {
                    if let Some((LabelOp::Label, label)) = step.local_label() {
                        locals.entry(label.0).or_default().push(at);
                    }
                }
                Step::Global(LabelOp::Goto | LabelOp::Execute, _)
                | Step::Number(..)
                | Step::Text(_)
                | Step::MissingFunction(..)
                | Step::ModuleProgram(_) => {}
            }
        }
        let bytes =
            raw::size(steps.iter().filter_map(|instruction| instruction.step.as_ref().ok()));
        let mut program = Self {
            steps,
            targets: Vec::new(),
            ends,
            locals,
            globals,
            bytes,
            pc: 0,
            returns: Vec::new(),
        };
        program.targets = (0..program.steps.len()).map(|at| program.resolve_target(at)).collect();
        program
    }

    fn resolve_target(&self, at: usize) -> Option<usize> {
        let (_, label) = self.get(at)?.step.as_ref().ok()?.local_label()?;
        self.find_local(label, at)
    }

    /// Takes over the program counter and the pending returns from the memory before an edit. Each
    /// stays after the step number that it was after.
    pub fn take_position_from(&mut self, old: &Self) {
        self.pc = self.relocate(old.pc, old);
        self.returns = old.returns.iter().map(|&at| self.relocate(at, old)).collect();
    }

    fn relocate(&self, at: usize, old: &Self) -> usize {
        match at.checked_sub(1).and_then(|before| old.line_at(before)) {
            Some(line) => self.at_line(line + 1),
            None => 0,
        }
    }

    /// The number that a step has in the listing.
    pub fn line_at(&self, at: usize) -> Option<u32> {
        self.get(at)?.line
    }

    #[inline]
    pub fn get(&self, at: usize) -> Option<&Instruction> {
        self.steps.get(at)
    }

    /// Where the step at a place jumps to, if it names a local label that exists.
    #[inline]
    pub fn target(&self, at: usize) -> Option<usize> {
        self.targets.get(at).copied().flatten()
    }

    pub fn registers_used(&self) -> usize {
        // The last END is not counted, so that empty memory holds all the registers.
        self.bytes.saturating_sub(raw::END_BYTES).div_ceil(REGISTER_BYTES)
    }

    /// The program that a step is part of, up to and including its END.
    pub fn program_range(&self, at: usize) -> Range<usize> {
        let index = self.ends.partition_point(|&end| end < at);
        let start =
            index.checked_sub(1).and_then(|before| self.ends.get(before)).map_or(0, |end| end + 1);
        start..self.ends.get(index).map_or(self.steps.len(), |end| end + 1)
    }

    /// The first step from a line of the listing on.
    pub fn at_line(&self, line: u32) -> usize {
        self.steps
            .iter()
            .position(|step| step.line.is_none_or(|number| number >= line))
            .unwrap_or(0)
    }

    /// Searches forward from a step, and then from the start of its program.
    pub fn find_local(&self, label: Operand, from: usize) -> Option<usize> {
        let places = self.locals.get(&label.0)?;
        let within = self.program_range(from);
        let first_from = |start: usize| {
            places
                .get(places.partition_point(|&at| at < start))
                .copied()
                .filter(|at| within.contains(at))
        };
        first_from(from).or_else(|| first_from(within.start))
    }

    pub fn find_global(&self, name: &[u8]) -> Option<usize> {
        self.globals.get(name).copied()
    }

    /// Skips the next step, unless it is an END, which nothing can skip.
    #[inline]
    pub fn skip_step(&mut self) {
        let is_end = self.get(self.pc).is_some_and(|next| matches!(next.step, Ok(Step::End)));
        if !is_end {
            self.pc += 1;
        }
    }

    #[inline]
    pub fn call(&mut self, to: usize) {
        if self.returns.len() == MAX_RETURNS {
            self.returns.remove(0);
        }
        self.returns.push(std::mem::replace(&mut self.pc, to));
    }

    /// Goes to a place, and forgets the pending returns.
    pub fn restart_at(&mut self, at: usize) {
        self.pc = at;
        self.returns.clear();
    }

    /// A copy of the steps of one program, without their numbers in the listing.
    pub fn copy(&self, program: Range<usize>) -> Vec<Instruction> {
        self.steps
            .get(program)
            .unwrap_or_default()
            .iter()
            .map(|step| Instruction { line: None, ..step.clone() })
            .collect()
    }

    /// Replaces the steps from a place on. A program counter among the old ones moves to that
    /// place, and returns into them are dropped.
    pub fn replace_from(&mut self, at: usize, new: &[Instruction]) {
        let steps: Vec<Instruction> = self.steps.iter().take(at).chain(new).cloned().collect();
        let returns = self.returns.iter().copied().filter(|&to| to < at).collect();
        *self = Self { pc: self.pc.min(at), returns, ..Self::new(steps) };
    }

    /// The last program, which is empty if an END closes the listing.
    pub fn last(&self) -> Range<usize> {
        self.program_range(self.steps.len() - 1)
    }
}

#[cold]
pub fn no_global_label(name: &[u8]) -> Fault {
    Message::Nonexistent.because(format!("no program has the label \"{}\"", listing_text(name)))
}

#[cold]
fn no_local_label(number: usize, letter: Option<char>) -> Fault {
    let name = match letter {
        Some(letter) => letter.to_string(),
        None => format!("{number:02}"),
    };
    Message::Nonexistent.because(format!("this program has no LBL {name}"))
}

impl Calculator {
    /// GTO or XEQ. Indirectly, a number reaches the labels 00 to 99 and text the global ones.
    pub fn jump(&mut self, op: LabelOp, operand: Operand) -> Outcome {
        if operand.is_indirect() {
            let pointer = self.fetch(operand.direct())?;
            if let Some(name) = pointer.as_text() {
                let place = self.program.find_global(name).ok_or_else(|| no_global_label(name))?;
                return Ok(Effect::Jump(op, place));
            }
        }
        let number = self.operand_number(operand)?;
        let label = match u8::try_from(number) {
            Ok(byte) if byte < 100 || !operand.is_indirect() => Operand(byte),
            _ => return Err(no_local_label(number, None)),
        };
        match self.program.find_local(label, self.program.pc) {
            Some(place) => Ok(Effect::Jump(op, place)),
            None => Err(no_local_label(number, label.name())),
        }
    }

    /// GTO or XEQ of a name. XEQ finds a function of the calculator if no program has that name.
    pub fn jump_to_name(&mut self, op: LabelOp, name: &[u8]) -> Outcome {
        if let Some(place) = self.program.find_global(name) {
            return Ok(Effect::Jump(op, place));
        }
        if op == LabelOp::Execute
            && let Some(function) = built_in(name)
        {
            return (function.handler)(self, Operand::default());
        }
        Err(no_global_label(name))
    }

    /// The program that has a label, or with no name the one that the calculator is in.
    pub fn program_named(&self, name: &[u8]) -> Result<Range<usize>, Fault> {
        if name.is_empty() {
            return Ok(self.program.program_range(self.program.pc));
        }
        match self.program.find_global(name) {
            Some(place) => Ok(self.program.program_range(place)),
            None => Err(Message::NameError.because(no_global_label(name).cause)),
        }
    }

    /// PCLPS.
    pub fn clear_programs(&mut self) -> Outcome {
        let start = self.program_named(self.alpha.text())?.start;
        self.program.replace_from(start, &[]);
        Ok(Effect::Next)
    }
}

/// The function of this name, if it needs no operand.
pub fn built_in(name: &[u8]) -> Option<&'static Function> {
    let name = listing_text(name);
    Function::named(&name).filter(|function| {
        function.operand_kind == OperandKind::None
            && function.topic.name.replace('#', "≠") == name.replace('#', "≠")
    })
}
