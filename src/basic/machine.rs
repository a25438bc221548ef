//! BASIC as a [`Machine`]: what RUN, CONT and a direct line do, and how a run's end is reported.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::check::two_columns;
use super::compile::{DefaultTypes, Image, Instruments, Symbols, compile};
use super::dialect::Dialect;
use super::fault::{Fault, Message};
use super::gw::errors::{number_of, text_of};
use super::gw::{Display, Pace};
use super::program::{LineId, ParsedLine, Point};
use super::syntax::ast::{Jump, Name};
use super::syntax::{Token, tokens};
use super::vm::{Context, StopReason, Vm};
use crate::diagnostic::{Finding, Place};
use crate::listing::Listing;
use crate::machine::{Answer, Host, Machine, Position, Setup, Start, Stop, Suspension};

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
    /// The screen of the last run, while direct lines print without it.
    parked: Option<Display>,
    /// Where CONT goes on.
    suspended: Option<Point>,
    /// A line whose edit has cost the suspended run a loop or a GOSUB.
    spoilt_by: Option<u32>,
    /// The statement that a watched run has announced and not yet begun.
    announced: Option<Point>,
    direct_lines_typed: u64,
    reached: BTreeSet<u32>,
}

impl Basic {
    /// Switches it on.
    pub fn new(setup: &Setup, dialect: Dialect) -> Self {
        Self { dialect, at_prompt: setup.at_prompt, ..Self::default() }
    }

    /// Compiles the program, the direct lines that are still in use, and a new one.
    fn compile(&mut self, direct: Option<Rc<ParsedLine>>) -> Image {
        let mut in_use = self.vm.lines_in_use(&self.image);
        in_use.retain(|&id| direct.as_ref().is_none_or(|direct| direct.id != id));
        let earlier =
            in_use.iter().filter(|id| id.number().is_none()).filter_map(|&id| self.image.line(id));
        let earlier = earlier.map(|line| Rc::clone(&line.source));
        let lines: Vec<Rc<ParsedLine>> =
            self.program.iter().cloned().chain(earlier).chain(direct).collect();
        let instruments = Instruments {
            watches: self.is_watched || self.pace.rate.is_some(),
            probes: self.at_prompt,
        };
        compile(&lines, &mut self.symbols, instruments)
    }

    /// Moves the VM over to a new image, and to a line of it or else its start.
    fn install(&mut self, image: Image, line: Option<LineId>) {
        self.spoilt_by = self.spoilt_by.or(self.vm.line_lost(&self.image, &image));
        self.vm.relocate(&self.image, &image, &self.symbols);
        self.vm.jump(line.and_then(|id| image.line(id)).map_or(0, |line| line.start));
        self.image = image;
    }

    fn start_program(
        &mut self,
        from: Option<u32>,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        // GW-BASIC minds a syntax error only when it gets there.
        let checked = self.program.iter().filter(|_| self.dialect == Dialect::Vintage);
        let errors: Vec<Finding> = checked.filter_map(|line| line.syntax_error()).collect();
        if let Some(first) = errors.first() {
            self.complain(&Message::Syntax, first.line(), host);
            let columns = two_columns(&self.program);
            return Err(if columns.is_empty() { errors } else { columns });
        }
        if let Some(number) = from.filter(|&number| self.line(number).is_none()) {
            self.complain(&Message::BadJump(Jump::Goto, number), None, host);
            return Err(vec![Finding::error(format!("there is no line {number}"))]);
        }
        self.forget();
        let image = self.compile(None);
        self.install(image, from.map(LineId::Numbered));
        Ok(())
    }

    fn start_direct(&mut self, text: &str, host: &mut dyn Host) -> Result<(), Vec<Finding>> {
        self.direct_lines_typed += 1;
        let id = LineId::Direct(self.direct_lines_typed);
        let line = ParsedLine::new(id, text, self.dialect);
        if let Some(error) = line.syntax_error() {
            self.complain(&Message::Syntax, None, host);
            return Err(vec![error]);
        }
        let image = self.compile(Some(line));
        self.install(image, Some(id));
        Ok(())
    }

    fn resume(&mut self) -> Result<(), Finding> {
        let Some(point) = self.suspended.clone() else {
            return Err(
                Finding::error("there is no stopped program to continue").hint("RUN starts it")
            );
        };
        // A refusal changes nothing, so that the edit can still be undone.
        let image = self.compile(None);
        let stopped_in = point.line.id.number().unwrap_or_default();
        let cause = match (
            image.address_of(&point),
            self.spoilt_by.or(self.vm.line_lost(&self.image, &image)),
        ) {
            (Some(address), None) => {
                self.suspended = None;
                self.install(image, None);
                self.vm.jump(address);
                return Ok(());
            }
            (None, _) => {
                format!(
                    "the program stopped within line {stopped_in}, and the start of that line has changed"
                )
            }
            (_, Some(line)) => {
                format!("line {line} held an open loop or a waiting GOSUB, and has changed")
            }
        };
        Err(Finding::error(format!("cannot continue: {cause}"))
            .hint("RUN starts afresh; GOTO a line keeps the variables"))
    }

    fn line(&self, number: u32) -> Option<&Rc<ParsedLine>> {
        self.program.get(
            self.program.binary_search_by_key(&LineId::Numbered(number), |line| line.id).ok()?,
        )
    }

    /// Makes a point in the program the place for CONT. A direct line cannot be continued, and
    /// leaves a suspended program as it is.
    fn set_aside(&mut self, point: Option<Point>) -> Option<u32> {
        self.vm.abandon_statement();
        let line = point.as_ref()?.line.id.number()?;
        self.suspended = point;
        self.spoilt_by = None;
        Some(line)
    }

    /// Prints a message of GW-BASIC's.
    fn say_in_gw(&mut self, text: &str, line: Option<u32>, host: &mut dyn Host) {
        let place = line.map(|number| format!(" in {number}")).unwrap_or_default();
        self.vm.computer().display.print_apart(&format!("{text}{place}"), host);
    }

    fn complain(&mut self, message: &Message, line: Option<u32>, host: &mut dyn Host) {
        let line = if let Message::BadData(line) = message { Some(*line) } else { line };
        match self.dialect {
            Dialect::Vintage => {
                self.vm.screen().print(&format!("!{message}{}\n", in_line(line)), host)
            }
            Dialect::Gw => self.say_in_gw(text_of(number_of(message)), line, host),
        }
    }

    fn announce_break(&mut self, line: Option<u32>, host: &mut dyn Host) {
        match self.dialect {
            Dialect::Vintage => {
                self.vm.screen().print_apart(&format!("BREAK{}", in_line(line)), host)
            }
            Dialect::Gw => self.say_in_gw("Break", line, host),
        }
    }

    /// Reports an error in the statement after `point`, which CONT will try again, unless the
    /// program handles it. `place` may be narrower than the statement.
    fn fail(
        &mut self,
        fault: Fault,
        point: Option<Point>,
        place: Option<Place>,
        host: &mut dyn Host,
    ) -> Stop {
        if self.vm.trap(&fault, point.as_ref(), &self.image).is_some() {
            return Stop::Yield;
        }
        let place = place.or_else(|| {
            point.as_ref().and_then(|point| Some(point.line.place(point.statement()?.span.clone())))
        });
        let line = self.set_aside(point);
        self.complain(&fault.message, line, host);
        Stop::Failed(Finding { place, ..Finding::error(fault.cause) })
    }

    fn fail_as_foreseen(&mut self, entry: u32, host: &mut dyn Host) -> Stop {
        let foreseen = &self.image.faults[entry];
        let (fault, place) = (foreseen.fault.clone(), foreseen.line.place(foreseen.span.clone()));
        if matches!(fault.message, Message::BadJump(Jump::Gosub, _)) {
            self.vm.cancel_gosub();
        }
        let point = if self.vm.is_in_function() {
            self.vm.latest(&self.image)
        } else {
            let done = foreseen
                .line
                .statements
                .partition_point(|statement| statement.span.end < foreseen.span.end);
            Some(Point { line: Rc::clone(&foreseen.line), done })
        };
        self.fail(fault, point, Some(place), host)
    }

    /// Runs up to the next exit of the VM. `None` if that is no reason to stop.
    fn advance(&mut self, host: &mut dyn Host) -> Option<Stop> {
        if let Some((tone, time)) = self.vm.computer().notes.pop_front() {
            tone.into_iter().for_each(|tone| host.sound(tone));
            return Some(Stop::Wait(time));
        }
        match self.vm.run(&mut Context { image: &self.image, symbols: &self.symbols, host }) {
            StopReason::Yield => {}
            StopReason::Checkpoint => return Some(Stop::Checkpoint),
            StopReason::Probe => {
                self.reached.extend(self.image.remove_probe(self.vm.back_to_probe()));
                return None;
            }
            StopReason::Notes => return None,
            StopReason::WantsLine => return Some(Stop::WantsLine),
            StopReason::WantsKey(patience) => return Some(Stop::WantsKey(patience)),
            StopReason::Watch => {
                self.vm.computer().notes.extend(self.pace.step().map(|time| (None, time)));
                return self.is_watched.then(|| self.announce_step());
            }
            StopReason::Fault(fault) => {
                return Some(self.fail(fault, self.vm.latest(&self.image), None, host));
            }
            StopReason::Raised(entry) => return Some(self.fail_as_foreseen(entry, host)),
            StopReason::Retype(types) => self.retype(types, false),
            StopReason::Clear => self.retype(DefaultTypes::default(), true),
            StopReason::Run(from) => self.run_again(from),
            StopReason::Stop if self.at_prompt || self.dialect == Dialect::Gw => {
                let after = self
                    .vm
                    .latest(&self.image)
                    .map(|point| Point { done: point.done + 1, ..point });
                let line = self.set_aside(after);
                self.announce_break(line, host);
                return Some(Stop::Finished);
            }
            StopReason::Stop | StopReason::End => return Some(self.end(host)),
            StopReason::EndDirect => return Some(Stop::Finished),
        }
        Some(Stop::Yield)
    }

    /// Compiles again with other default types, and goes on after the statement that ran last.
    fn retype(&mut self, types: DefaultTypes, forgets: bool) {
        let Some(Point { line, done }) = self.vm.latest(&self.image) else { return };
        if forgets {
            self.vm.clear();
        }
        self.symbols.default_types = types;
        let image = self.compile(line.id.number().is_none().then(|| line.clone()));
        let address = image.address_of(&Point { line, done: done + 1 });
        self.install(image, None);
        address.into_iter().for_each(|address| self.vm.jump(address));
    }

    fn run_again(&mut self, from: Option<u32>) {
        self.vm.clear();
        self.symbols.default_types = DefaultTypes::default();
        let image = self.compile(None);
        self.install(image, from.map(LineId::Numbered));
    }

    fn end(&mut self, host: &mut dyn Host) -> Stop {
        self.suspended = None;
        let last = self.vm.latest(&self.image);
        match self
            .vm
            .unresumed()
            .filter(|_| last.as_ref().is_some_and(|point| point.statement().is_none()))
        {
            Some(fault) => self.fail(fault, last, None, host),
            None => Stop::Finished,
        }
    }

    fn announce_step(&mut self) -> Stop {
        self.announced = self.vm.latest(&self.image);
        let position = self.announced.as_ref().and_then(|point| {
            Some(Position {
                text: None,
                line: point.line.id.number()?,
                span: point.statement()?.span.clone(),
                opens_line: point.done == 0,
            })
        });
        position.map_or(Stop::Yield, Stop::Step)
    }
}

fn in_line(line: Option<u32>) -> String {
    line.map(|number| format!(" IN LINE {number}")).unwrap_or_default()
}

impl Machine for Basic {
    fn load(&mut self, listing: &Listing) {
        let parse = |(number, text): (u32, &str)| match self.line(number) {
            Some(unchanged) if unchanged.text == text => Rc::clone(unchanged),
            _ => ParsedLine::new(LineId::Numbered(number), text, self.dialect),
        };
        self.program = listing.iter().map(parse).collect();
    }

    fn forget(&mut self) {
        let Self { dialect, at_prompt, pace, is_watched, program, .. } = std::mem::take(self);
        *self = Self { dialect, at_prompt, pace, is_watched, program, ..Self::default() };
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if !self.settings().iter().any(|&(known, _)| known == name) {
            return Err(format!("this dialect has no setting {name}"));
        }
        Pace::parse(value).map(|pace| self.pace = pace)
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        let speed =
            ("speed", self.pace.rate.map_or_else(|| "full".to_owned(), |rate| rate.to_string()));
        (self.dialect == Dialect::Gw).then_some(speed).into_iter().collect()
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
        let computer = self.vm.computer();
        (computer.answer, computer.notes) = Default::default();
        let last = self.parked.take().unwrap_or_else(|| std::mem::take(&mut computer.display));
        (computer.display, self.parked) =
            if start == Start::Continue { (last, None) } else { (Display::default(), Some(last)) };
        computer.display.note_enter();
        match start {
            Start::Run(from) => self.start_program(from, host),
            Start::Continue => self.resume().map_err(|refusal| vec![refusal]),
            Start::Line(text) => self.start_direct(text, host),
        }
    }

    fn run(&mut self, host: &mut dyn Host) -> Stop {
        self.announced = None;
        let stop =
            std::iter::repeat_with(|| self.advance(host)).flatten().next().unwrap_or(Stop::Yield);
        let display = &mut self.vm.computer().display;
        match stop {
            Stop::Finished | Stop::Failed(_) => display.leave(host),
            _ => display.refresh(matches!(stop, Stop::WantsLine | Stop::WantsKey(None)), host),
        }
        stop
    }

    fn answer(&mut self, answer: Answer) {
        match (self.dialect, answer) {
            (Dialect::Gw, answer) => self.vm.computer().take_answer(answer),
            (Dialect::Vintage, Answer::Line(line)) => self.vm.supply(Some(line)),
            (Dialect::Vintage, Answer::Key(_) | Answer::Nothing) => self.vm.supply(None),
        }
    }

    fn suspend(&mut self, cause: Suspension, host: &mut dyn Host) {
        let point = self.announced.take().or_else(|| self.vm.upcoming(&self.image));
        let line = self.set_aside(point);
        if cause == Suspension::Interrupt {
            self.announce_break(line, host);
        }
        self.vm.computer().display.leave(host);
    }

    fn abandon(&mut self) {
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
        const CHOICES: &str = "a variable, as A or N$, or one element of an array, as A(3,4)";
        let (name, subscripts) = match name.strip_suffix(')').and_then(|name| name.split_once('('))
        {
            Some((name, inside)) => {
                (name, inside.split(',').map(|it| it.trim().parse().map_err(|_| CHOICES)).collect())
            }
            None => (name, Ok(Vec::new())),
        };
        let subscripts: Vec<usize> = subscripts?;
        let found: Vec<Token<'_>> = tokens(name, self.dialect).map(|(token, _)| token).collect();
        let [Token::Name(name)] = found.as_slice() else { return Err(CHOICES) };
        let (kind, key) = match self.dialect {
            Dialect::Vintage => {
                let name = Name::new(name, 0..0);
                (name.holds(), name.key)
            }
            Dialect::Gw => self.symbols.default_types.resolve(&Name::whole(name, 0..0)),
        };
        Ok(self.vm.value_of((kind, &key), &subscripts, &self.symbols, self.dialect))
    }

    fn take_reached(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.reached).into_iter().collect()
    }
}
