//! The calculator's state, and the evaluation of objects. No evaluation recurses: every program
//! in progress is a frame, so any of them can be halted, resumed or unwound.

mod evaluate;
mod job;
mod memory;
mod run;
mod usage;

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use job::Job;
pub use memory::Memory;
pub use run::Failure;

use super::error::{Error, NO_MEMORY, Outcome, TOO_FEW, UNDEFINED_LOCAL, UNDEFINED_NAME};
use super::limits::MAX_CALL_DEPTH;
use super::modes::{Modes, flag};
use super::object::{Measured, Name, Object, Op, Program, Question, Real, Site};
use super::random::Generator;
use crate::machine::Tone;

/// What a command needs from the world. The run pauses until it has been met.
#[derive(Clone)]
pub enum Request {
    /// Text for a line of the screen, counted from 1.
    Display(usize, String),
    ClearScreen,
    Say(String),
    Beep(Tone),
    Wait(Duration),
    Answer(Rc<Question>),
    Clock(fn(&mut Vm, Duration) -> Option<Object>),
    Seed,
    Listing,
}

struct Frame {
    code: Rc<Measured<Program>>,
    next: usize,
    /// Whether it runs for →NUM.
    is_numeric: bool,
}

struct Loop {
    /// The place of FOR's counter among the locals. START's is `counter`.
    local: Option<usize>,
    counter: Real,
    limit: Real,
}

/// How much was in progress at some moment.
#[derive(Clone, Copy, Default)]
struct Mark {
    frames: usize,
    locals: usize,
    loops: usize,
    traps: usize,
    shadows: usize,
}

pub struct Vm {
    pub stack: Vec<Object>,
    pub modes: Modes,
    pub memory: Memory,
    pub locals: Vec<(Name, Object)>,
    pub last_arguments: Vec<Object>,
    /// Whether those are the arguments of a PUT that has changed the first of them.
    pub has_put_in_place: bool,
    /// The lines of the listing that have begun to run.
    pub reached: BTreeSet<u32>,
    pub last_error: Error,
    pub generator: Generator,
    pub requests: VecDeque<Request>,
    frames: Vec<Frame>,
    loops: Vec<Loop>,
    /// Each IFERR in progress, with the place of its handler.
    traps: Vec<(Mark, usize)>,
    /// Values that SEQ, Σ and `|` give to global names for a while.
    shadows: Vec<(Name, Object)>,
    halts: Vec<Mark>,
    /// After SST: how many frames there are once the step is done.
    step_depth: Option<usize>,
    /// The unfinished work of the next operation.
    job: Option<Job>,
}

impl Vm {
    pub fn new() -> Self {
        Self {
            stack: Vec::new(),
            modes: Modes::new(),
            memory: Memory::default(),
            locals: Vec::new(),
            last_arguments: Vec::new(),
            has_put_in_place: false,
            reached: BTreeSet::new(),
            last_error: Error::default(),
            generator: Generator::new(),
            requests: VecDeque::new(),
            frames: Vec::new(),
            loops: Vec::new(),
            traps: Vec::new(),
            shadows: Vec::new(),
            halts: Vec::new(),
            step_depth: None,
            job: None,
        }
    }

    #[inline]
    pub fn push(&mut self, object: impl Into<Object>) -> Outcome {
        self.stack.push(object.into());
        Ok(())
    }

    pub fn push_all<'a>(&mut self, objects: impl IntoIterator<Item = &'a Object>) -> Outcome {
        objects.into_iter().for_each(|object| self.stack.push(object.clone()));
        Ok(())
    }

    /// The top levels, the deepest first.
    pub fn top(&mut self, count: usize) -> Outcome<&mut [Object]> {
        self.stack
            .len()
            .checked_sub(count)
            .and_then(|start| self.stack.get_mut(start..))
            .ok_or(TOO_FEW)
    }

    /// Replaces the top levels with what is made of them.
    pub fn gather(
        &mut self,
        count: usize,
        make: impl FnOnce(&[Object]) -> Outcome<Object>,
    ) -> Outcome {
        let made = make(self.top(count)?)?;
        self.stack.truncate(self.stack.len() - count);
        self.push(made)
    }

    /// Does something that cannot fail.
    pub fn with(&mut self, action: impl FnOnce(&mut Self)) -> Outcome {
        action(self);
        Ok(())
    }

    pub fn ask(&mut self, request: Request) -> Outcome {
        self.with(|vm| vm.requests.push_back(request))
    }

    pub fn inquire(&mut self, question: Question) -> Outcome {
        self.ask(Request::Answer(Rc::new(question)))
    }

    #[inline]
    fn local(&mut self, name: &Name) -> Outcome<&mut Object> {
        let found =
            self.locals.iter_mut().rfind(|(known, _)| Rc::ptr_eq(known, name) || known == name);
        found.map(|(_, value)| value).ok_or(UNDEFINED_LOCAL)
    }

    pub fn global(&self, name: &str) -> Option<&Object> {
        let shadow = self.shadows.iter().rfind(|(known, _)| **known == *name);
        shadow.map(|(_, value)| value).or_else(|| self.memory.find(name))
    }

    /// The value of a name of either kind.
    pub fn recall(&mut self, name: &Object) -> Outcome<Object> {
        match name.untagged() {
            Object::Local(name) => self.local(name).cloned(),
            other => self.global(other.global()?).cloned().ok_or(UNDEFINED_NAME),
        }
    }

    /// The value that storing under a name would replace, if it is also the one that the name has,
    /// to take in a new part.
    pub fn variable_mut(&mut self, name: &Object, new_part: &Object) -> Option<&mut Object> {
        let name = name.untagged();
        let value = match name {
            Object::Local(name) => &*self.local(name).ok()?,
            Object::Global(name) if self.shadows.iter().all(|(known, _)| known != name) => {
                self.memory.find(name)?
            }
            _ => return None,
        };
        let copied = if value.storage().is_some_and(|(_, is_only)| !is_only) {
            value.bulk().bytes
        } else {
            0
        };
        self.memory.allocated += copied + new_part.bulk().bytes;
        match name {
            Object::Local(name) => self.local(name).ok(),
            _ => self.memory.find_mut(name.global().ok()?),
        }
    }

    pub fn store(&mut self, name: &Object, value: &Object) -> Outcome {
        match name.untagged() {
            Object::Local(name) => self.local(name).map(|local| *local = value.clone()),
            other => self.memory.store(other.global()?, value.untagged().clone()),
        }
    }

    /// Whether symbolic arguments are to be worked out to numbers.
    pub fn is_numeric(&self) -> bool {
        self.modes.get(flag::NUMERIC_RESULTS)
            || self.running().is_some_and(|frame| frame.is_numeric)
    }

    fn running(&self) -> Option<&Frame> {
        self.frames.last().filter(|_| self.frames.len() > self.floor().frames)
    }

    pub fn call(&mut self, code: Rc<Measured<Program>>) -> Outcome {
        if self.frames.len() > MAX_CALL_DEPTH {
            return Err(NO_MEMORY.because(format!(
                "{MAX_CALL_DEPTH} programs can be in progress; does one call itself for ever?"
            )));
        }
        let is_numeric = self.running().is_some_and(|frame| frame.is_numeric);
        self.with(|vm| vm.frames.push(Frame { code, next: 0, is_numeric }))
    }

    pub fn perform(&mut self, ops: Vec<Op>) -> Outcome {
        self.call(Program::internal(ops))
    }

    /// Makes the operation in hand the next one again.
    fn repeat_operation(&mut self) {
        if let Some(frame) = self.frames.last_mut() {
            frame.next -= 1;
        }
    }

    fn mark(&self) -> Mark {
        let (frames, locals, loops) = (self.frames.len(), self.locals.len(), self.loops.len());
        Mark { frames, locals, loops, traps: self.traps.len(), shadows: self.shadows.len() }
    }

    /// What belongs to halted programs.
    fn floor(&self) -> Mark {
        self.halts.last().copied().unwrap_or_default()
    }

    fn unwind(&mut self, mark: Mark) {
        self.frames.truncate(mark.frames);
        self.locals.truncate(mark.locals);
        self.loops.truncate(mark.loops);
        self.traps.truncate(mark.traps);
        self.shadows.truncate(mark.shadows);
    }

    pub fn halt(&mut self) {
        self.step_depth = None;
        self.job = None;
        if self.running().is_some() {
            self.halts.push(self.mark());
        }
    }

    pub fn is_halted(&self) -> bool {
        !self.halts.is_empty()
    }

    /// Ends the work in hand. Halted programs stay.
    pub fn abort(&mut self) {
        self.step_depth = None;
        self.job = None;
        self.unwind(self.floor());
    }

    pub fn resume(&mut self) {
        self.abort();
        self.halts.pop();
    }

    pub fn kill(&mut self) {
        self.halts.clear();
        self.abort();
    }

    /// Where in the listing the operation is that a frame would do next, or did last.
    fn site(frame: &Frame, back: usize) -> Option<&Site> {
        frame.code.sites.get(frame.next.checked_sub(back)?)
    }

    pub fn next_site(&self) -> Option<&Site> {
        Self::site(self.running()?, 0)
    }
}
