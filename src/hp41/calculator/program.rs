//! Program memory: the steps of every program, the place in them, and the search for labels.

use std::collections::HashMap;
use std::ops::Range;

use super::Calculator;
use super::value::REGISTER_BYTES;
use crate::hp41::charset::spelt;
use crate::hp41::fault::{Fault, Message};
use crate::hp41::functions::{Flow, Function, Outcome, Takes};
use crate::hp41::raw;
use crate::hp41::step::{Link, Operand, Step};

/// A seventh call loses the oldest return.
pub const MAX_RETURNS: usize = 6;

#[derive(Clone)]
pub struct Instruction {
    /// The step, or why its text cannot be read.
    pub step: Result<Step, String>,
    /// Its number in the listing, unless it came from elsewhere.
    pub line: Option<u32>,
}

const LAST_END: Instruction = Instruction { step: Ok(Step::End), line: None };

pub struct Program {
    /// They always close with an END of their own, as the calculator's do with `.END.`.
    steps: Vec<Instruction>,
    /// For each step, where its GTO or XEQ of a local label leads.
    targets: Vec<Option<usize>>,
    /// The places of the ENDs.
    ends: Vec<usize>,
    /// The places of each local label, in order.
    locals: HashMap<u8, Vec<usize>>,
    /// The last place of each global label.
    globals: HashMap<Vec<u8>, usize>,
    bytes: usize,
    /// The next step.
    pub pc: usize,
    pub returns: Vec<usize>,
}

impl Program {
    pub fn new(mut steps: Vec<Instruction>) -> Self {
        steps.push(LAST_END);
        let readable = || {
            steps
                .iter()
                .enumerate()
                .filter_map(|(at, instruction)| Some((at, instruction.step.as_ref().ok()?)))
        };
        let (mut ends, mut locals, mut globals) =
            (Vec::new(), HashMap::<u8, Vec<usize>>::new(), HashMap::new());
        for (at, step) in readable() {
            match (step, step.local_link()) {
                (Step::End, _) => ends.push(at),
                (Step::Global(Link::Label, name), _) => _ = globals.insert(name.clone(), at),
                (_, Some((Link::Label, label))) => locals.entry(label.0).or_default().push(at),
                _ => {}
            }
        }
        let bytes = raw::size(readable().map(|(_, step)| step));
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
        let target = |(at, instruction): (usize, &Instruction)| {
            program.find_local(instruction.step.as_ref().ok()?.local_link()?.1, at)
        };
        program.targets = program.steps.iter().enumerate().map(target).collect();
        program
    }

    #[inline]
    pub fn get(&self, at: usize) -> Option<&Instruction> {
        self.steps.get(at)
    }

    #[inline]
    pub fn target(&self, at: usize) -> Option<usize> {
        self.targets.get(at).copied().flatten()
    }

    pub fn registers_used(&self) -> usize {
        // The last END is not counted, so that empty memory holds all the registers.
        self.bytes.saturating_sub(raw::END_BYTES).div_ceil(REGISTER_BYTES)
    }

    /// The program that a step is part of, up to and including its END.
    pub fn around(&self, at: usize) -> Range<usize> {
        let index = self.ends.partition_point(|&end| end < at);
        let start =
            index.checked_sub(1).and_then(|before| self.ends.get(before)).map_or(0, |end| end + 1);
        start..self.ends.get(index).map_or(self.steps.len(), |end| end + 1)
    }

    /// The first step from a line of the listing on.
    pub fn at_line(&self, line: u32) -> usize {
        self.steps.iter().position(|step| step.line.is_none_or(|its| its >= line)).unwrap_or(0)
    }

    /// Searches forward from a step, and then from the start of its program.
    pub fn find_local(&self, label: Operand, from: usize) -> Option<usize> {
        let (places, within) = (self.locals.get(&label.0)?, self.around(from));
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

    /// The steps of one program, apart from the listing.
    pub fn copy(&self, program: Range<usize>) -> Vec<Instruction> {
        self.steps
            .get(program)
            .unwrap_or_default()
            .iter()
            .map(|step| Instruction { line: None, ..step.clone() })
            .collect()
    }

    /// Keeps the steps before a place, and adds others. A run in what is gone goes on at that
    /// place.
    pub fn replace_from(&mut self, at: usize, new: &[Instruction]) {
        let steps: Vec<Instruction> = self.steps.iter().take(at).chain(new).cloned().collect();
        let returns = self.returns.iter().copied().filter(|&to| to < at).collect();
        *self = Self { pc: self.pc.min(at), returns, ..Self::new(steps) };
    }

    /// The last program, which is empty if an END closes the listing.
    pub fn last(&self) -> Range<usize> {
        self.around(self.steps.len() - 1)
    }
}

#[cold]
pub fn no_global(name: &[u8]) -> Fault {
    Message::Nonexistent.because(format!("no program has the label \"{}\"", spelt(name)))
}

impl Calculator {
    /// GTO or XEQ. Indirectly, a number reaches the labels 00 to 99 and text the global ones.
    pub fn jump(&mut self, link: Link, operand: Operand) -> Outcome {
        let pointer = operand.is_indirect().then(|| self.fetch(operand.direct())).transpose()?;
        if let Some(name) = pointer.as_ref().and_then(|pointer| pointer.as_text()) {
            return Ok(Flow::Jump(
                link,
                self.program.find_global(name).ok_or_else(|| no_global(name))?,
            ));
        }
        let number = self.operand_number(operand)?;
        let label = u8::try_from(number)
            .ok()
            .filter(|&number| number < 100 || !operand.is_indirect())
            .map(Operand);
        let place = label
            .and_then(|label| self.program.find_local(label, self.program.pc))
            .ok_or_else(|| {
                let name = label
                    .and_then(Operand::name)
                    .map_or_else(|| format!("{number:02}"), String::from);
                Message::Nonexistent.because(format!("this program has no LBL {name}"))
            })?;
        Ok(Flow::Jump(link, place))
    }

    /// GTO or XEQ of a name. XEQ finds a function of the calculator if no program has that name.
    pub fn jump_to_name(&mut self, link: Link, name: &[u8]) -> Outcome {
        if let Some(place) = self.program.find_global(name) {
            return Ok(Flow::Jump(link, place));
        }
        let function =
            built_in(name).filter(|_| link == Link::Execute).ok_or_else(|| no_global(name))?;
        (function.work)(self, Operand::default())
    }

    /// The program that has a label, or with no name the one that the calculator is in.
    pub fn program_named(&self, name: &[u8]) -> Result<Range<usize>, Fault> {
        let place =
            if name.is_empty() { Some(self.program.pc) } else { self.program.find_global(name) };
        Ok(self
            .program
            .around(place.ok_or_else(|| Message::NameError.because(no_global(name).cause))?))
    }

    pub fn clear_programs(&mut self) -> Outcome {
        let start = self.program_named(self.alpha.text())?.start;
        self.with(|calculator| calculator.program.replace_from(start, &[]))
    }
}

/// The function of this name, if it needs no operand.
pub fn built_in(name: &[u8]) -> Option<&'static Function> {
    let name = spelt(name);
    Function::named(&name).filter(|function| {
        function.takes == Takes::Nothing
            && function.topic.name.replace('#', "≠") == name.replace('#', "≠")
    })
}
