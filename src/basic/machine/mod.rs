//! BASIC as a [`Machine`].
//!
//! `start` has RUN, CONT and direct lines, and `run` acts on each reason for which the VM stops.
//! `chain` goes on with a program that another has loaded.

#[cfg(test)]
mod agreement;
mod chain;
mod run;
mod start;

use std::collections::BTreeSet;
use std::rc::Rc;

use super::compile::{Image, Symbols};
use super::dialect::Dialect;
use super::program::{LineId, ParsedLine, Point};
use super::syntax::{Token, tokens};
use super::system::{Report, System};
use super::vm::{IdleWatch, Vm};
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::machine::{Answer, Host, Keyboard, Machine, Picture, Setup, Start, Stop, Suspension};

/// What [`Machine::value_of`] accepts.
const WATCHABLE: &str = "a variable, as A or N$, or one element of an array, as A(3,4)";

/// A computer that runs BASIC.
pub struct Basic {
    dialect: &'static Dialect,
    system: Box<dyn System>,
    at_prompt: bool,
    is_watched: bool,
    /// Whether the code has fused instructions. Only a test of those turns it off.
    quickens: bool,
    program: Vec<Rc<ParsedLine>>,
    /// The user's own program, while one that it has loaded takes its place.
    set_aside: Option<Vec<Rc<ParsedLine>>>,
    symbols: Symbols,
    image: Image,
    vm: Vm,
    /// Where CONT goes on.
    suspended: Option<Point>,
    /// Where CONT goes on if the last run came to an END.
    after_end: Option<Point>,
    idle_watch: IdleWatch,
    /// A line whose edit has cost the suspended run a loop or a GOSUB.
    invalidated_by: Option<u32>,
    /// Whether the suspended run is within a function, and an edit has cost it the way back.
    has_lost_call: bool,
    /// The statement that a watched run has announced and not yet begun.
    announced: Option<Point>,
    /// Why the VM has stopped, while that waits for the system to finish printing.
    held_stop: Option<Stop>,
    direct_lines_typed: u64,
    /// The lines whose probes have been met since [`Machine::take_reached`].
    reached: BTreeSet<u32>,
}

impl Basic {
    /// Switches the computer on.
    pub fn new(setup: &Setup, dialect: &'static Dialect) -> Self {
        Self {
            dialect,
            system: (dialect.new_system)(),
            at_prompt: setup.at_prompt,
            is_watched: false,
            quickens: true,
            program: Vec::new(),
            set_aside: None,
            symbols: Symbols::default(),
            image: Image::default(),
            vm: Vm::default(),
            suspended: None,
            after_end: None,
            idle_watch: IdleWatch::default(),
            invalidated_by: None,
            has_lost_call: false,
            announced: None,
            held_stop: None,
            direct_lines_typed: 0,
            reached: BTreeSet::new(),
        }
    }

    fn line(&self, number: u32) -> Option<&Rc<ParsedLine>> {
        let id = LineId::Numbered(number);
        let index = self.program.binary_search_by_key(&id, |line| line.id).ok()?;
        self.program.get(index)
    }

    /// Parses a line, unless the program has it already.
    fn parse_line(&self, number: u32, text: &str) -> Rc<ParsedLine> {
        match self.line(number) {
            Some(unchanged) if unchanged.text == text => Rc::clone(unchanged),
            _ => ParsedLine::new(LineId::Numbered(number), text, self.dialect),
        }
    }

    /// Makes a point in the program the place for CONT, and returns its line. A direct line cannot
    /// be continued, and leaves a suspended program as it is.
    fn suspend_at(&mut self, point: Option<Point>) -> Option<u32> {
        self.vm.abandon_statement();
        let line = point.as_ref()?.line.id.number()?;
        self.suspended = point;
        self.invalidated_by = None;
        self.has_lost_call = false;
        Some(line)
    }
}

impl Machine for Basic {
    fn note_file(&mut self, bytes: &[u8]) {
        self.system.note_file(bytes);
    }

    fn load(&mut self, listing: &Listing) {
        self.return_to_own_program();
        self.program = listing.iter().map(|(number, text)| self.parse_line(number, text)).collect();
    }

    fn clear_program_state(&mut self) {
        self.return_to_own_program();
        let fresh = Self::new(&Setup { at_prompt: self.at_prompt }, self.dialect);
        let old = std::mem::replace(self, fresh);
        self.is_watched = old.is_watched;
        self.quickens = old.quickens;
        self.program = old.program;
        self.system = old.system;
        self.system.reset();
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.system.set(name, value)
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        self.system.settings()
    }

    fn start(
        &mut self,
        start: Start<'_>,
        watched: bool,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        host.use_keyboard(Keyboard::Typing);
        self.is_watched = watched;
        self.held_stop = None;
        self.vm.abandon_statement();
        self.idle_watch = IdleWatch::default();
        self.system.start(start, host);
        match start {
            Start::Run(from) => self.start_program(from, host),
            Start::Continue => self.continue_program().map_err(|finding| vec![finding]),
            Start::Line(text) => self.start_direct_line(text, host),
        }
    }

    fn run(&mut self, host: &mut dyn Host) -> Stop {
        loop {
            if let Some(stop) = self.advance(host) {
                let stop = self.save_files_at(stop, host);
                self.system.update_display(&stop, host);
                return stop;
            }
        }
    }

    fn answer(&mut self, answer: Answer) {
        if answer != Answer::Nothing {
            self.idle_watch = IdleWatch::default();
        }
        self.system.answer(answer);
    }

    fn suspend(&mut self, cause: Suspension, host: &mut dyn Host) {
        let point = self.announced.take().or_else(|| self.vm.next_statement(&self.image));
        let line = self.suspend_at(point);
        if cause == Suspension::Interrupt {
            self.system.report(Report::Break { line }, host);
        }
        self.system.update_display(&Stop::Finished, host);
        self.save_files(host);
    }

    fn save_files(&mut self, host: &mut dyn Host) {
        if let Err(fault) = self.system.save_files(host) {
            host.remark(&fault.cause);
        }
    }

    fn discard_run(&mut self) {
        self.suspended = None;
        self.after_end = None;
        self.vm.abandon_run();
    }

    fn is_suspended(&self) -> bool {
        self.suspended.is_some()
    }

    fn variables(&self) -> Vec<(String, String)> {
        self.vm.variables(&self.symbols, self.dialect)
    }

    fn value_of(&self, name: &str) -> Result<String, &'static str> {
        let (name, subscripts) = split_subscripts(name).ok_or(WATCHABLE)?;
        let found: Vec<Token<'_>> = tokens(name, self.dialect).map(|(token, _)| token).collect();
        let [Token::Name(name)] = found.as_slice() else { return Err(WATCHABLE) };
        let key = (self.dialect.names.key)(name);
        let (kind, key) = (self.dialect.names.resolve)(&key, &self.symbols.default_types);
        Ok(self.vm.value_of(kind, &key, &subscripts, &self.symbols, self.dialect))
    }

    fn take_reached(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.reached).into_iter().collect()
    }

    fn screenshot(&self) -> Option<Picture> {
        self.system.screenshot()
    }
}

/// Splits `A(3,4)` into its name and any subscripts, which must be whole numbers.
fn split_subscripts(text: &str) -> Option<(&str, Vec<usize>)> {
    let Some((name, list)) = text.strip_suffix(')').and_then(|text| text.split_once('(')) else {
        return Some((text, Vec::new()));
    };
    let mut subscripts: Vec<usize> = Vec::new();
    for subscript in list.split(',') {
        subscripts.push(subscript.trim().parse().ok()?);
    }
    Some((name, subscripts))
}
