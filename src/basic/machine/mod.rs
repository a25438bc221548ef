//! BASIC as a [`Machine`].
//!
//! `start` has RUN, CONT and direct lines, `run` acts on each reason for which the VM stops,
//! `messages` prints each dialect's errors and breaks, and `devices` has GW-BASIC's display and
//! sound.

mod devices;
mod messages;
mod run;
mod start;

use std::collections::BTreeSet;
use std::rc::Rc;

use super::compile::{Image, Symbols};
use super::dialect::Dialect;
use super::gw::{Display, Pace};
use super::program::{LineId, ParsedLine, Point};
use super::syntax::ast::Name;
use super::syntax::{Token, tokens};
use super::vm::Vm;
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::machine::{Answer, Host, Machine, Setup, Start, Stop, Suspension};

/// What [`Machine::value_of`] accepts.
const WATCHABLE: &str = "a variable, as A or N$, or one element of an array, as A(3,4)";

/// A computer that runs BASIC.
#[derive(Default)]
pub struct Basic {
    dialect: Dialect,
    at_prompt: bool,
    pace: Pace,
    is_watched: bool,
    program: Vec<Rc<ParsedLine>>,
    symbols: Symbols,
    image: Image,
    vm: Vm,
    /// The display of the last run, kept for CONT while direct lines print without it.
    saved_display: Option<Display>,
    /// Where CONT goes on.
    suspended: Option<Point>,
    /// A line whose edit has cost the suspended run a loop or a GOSUB.
    invalidated_by: Option<u32>,
    /// The statement that a watched run has announced and not yet begun.
    announced: Option<Point>,
    direct_lines_typed: u64,
    /// The lines whose probes have been met since [`Machine::take_reached`].
    reached: BTreeSet<u32>,
}

impl Basic {
    /// Switches the computer on.
    pub fn new(setup: &Setup, dialect: Dialect) -> Self {
        Self { dialect, at_prompt: setup.at_prompt, ..Self::default() }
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
        Some(line)
    }
}

impl Machine for Basic {
    fn load(&mut self, listing: &Listing) {
        self.program = listing.iter().map(|(number, text)| self.parse_line(number, text)).collect();
    }

    fn clear_program_state(&mut self) {
        let Self { dialect, at_prompt, pace, is_watched, program, .. } = std::mem::take(self);
        *self = Self { dialect, at_prompt, pace, is_watched, program, ..Self::default() };
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if !self.settings().iter().any(|&(known, _)| known == name) {
            return Err(format!("this dialect has no setting {name}"));
        }
        self.pace = Pace::parse(value)?;
        Ok(())
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        match self.dialect {
            Dialect::Vintage => Vec::new(),
            Dialect::Gw => {
                let speed = self.pace.rate.map_or("full".to_owned(), |rate| rate.to_string());
                vec![("speed", speed)]
            }
        }
    }

    fn start(
        &mut self,
        start: Start<'_>,
        watched: bool,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        self.is_watched = watched;
        self.vm.screen().note_enter();
        self.vm.abandon_statement();
        self.prepare_devices(start);
        match start {
            Start::Run(from) => self.start_program(from, host),
            Start::Continue => self.continue_program().map_err(|finding| vec![finding]),
            Start::Line(text) => self.start_direct_line(text, host),
        }
    }

    fn run(&mut self, host: &mut dyn Host) -> Stop {
        self.announced = None;
        loop {
            if let Some(stop) = self.advance(host) {
                self.update_display(&stop, host);
                return stop;
            }
        }
    }

    fn answer(&mut self, answer: Answer) {
        match (self.dialect, answer) {
            (Dialect::Gw, answer) => self.vm.computer().take_answer(answer),
            (Dialect::Vintage, Answer::Line(line)) => self.vm.supply_line(Some(line)),
            (Dialect::Vintage, Answer::Key(_) | Answer::Nothing) => self.vm.supply_line(None),
        }
    }

    fn suspend(&mut self, cause: Suspension, host: &mut dyn Host) {
        let point = self.announced.take().or_else(|| self.vm.next_statement(&self.image));
        let line = self.suspend_at(point);
        if cause == Suspension::Interrupt {
            self.print_break(line, host);
        }
        self.leave_display(host);
    }

    fn discard_run(&mut self) {
        self.suspended = None;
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
        let (kind, key) = match self.dialect {
            Dialect::Vintage => {
                let name = Name::vintage(name, 0..0);
                (name.vintage_type(), name.key)
            }
            Dialect::Gw => self.symbols.default_types.resolve(&Name::gw(name, 0..0)),
        };
        Ok(self.vm.value_of(kind, &key, &subscripts, &self.symbols, self.dialect))
    }

    fn take_reached(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.reached).into_iter().collect()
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
