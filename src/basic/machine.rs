//! BASIC as a [`Machine`]: what RUN, CONT and a direct line do, and how a run's end is reported.

use std::rc::Rc;

use super::compile::{Image, Symbols, compile};
use super::fault::{Explained, Message};
use super::language::BasicLanguage;
use super::program::{LineId, ParsedLine, Point};
use super::syntax::ast::Jump;
use super::vm::{Context, Exit, Vm};
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::machine::{Answer, Host, Language, Machine, Position, Setup, Start, Stop, Suspension};

/// A computer that runs BASIC.
#[derive(Default)]
pub struct Basic {
    at_prompt: bool,
    program: Vec<Rc<ParsedLine>>,
    symbols: Symbols,
    image: Image,
    vm: Vm,
    /// Where CONT goes on.
    suspended: Option<Point>,
    /// A line whose edit has cost the suspended run a loop or a GOSUB.
    spoilt_by: Option<u32>,
    /// The statement that a watched run has announced and not yet begun.
    announced: Option<Point>,
    direct_lines_typed: u64,
}

impl Basic {
    /// Switches it on.
    pub fn new(setup: &Setup) -> Self {
        Self { at_prompt: setup.at_prompt, ..Self::default() }
    }

    /// Compiles the program, the direct lines that are still in use, and a new one.
    fn compile(&mut self, direct: Option<Rc<ParsedLine>>, watched: bool) -> Image {
        let in_use = self.vm.lines_in_use(&self.image);
        let earlier = in_use.iter().filter(|id| id.number().is_none()).filter_map(|&id| self.image.line(id));
        let earlier = earlier.map(|line| Rc::clone(&line.source));
        let lines: Vec<Rc<ParsedLine>> = self.program.iter().cloned().chain(earlier).chain(direct).collect();
        compile(&lines, &mut self.symbols, watched)
    }

    /// Moves the VM over to a new image, and to a line of it or else its start.
    fn install(&mut self, image: Image, line: Option<LineId>) {
        self.spoilt_by = self.spoilt_by.or(self.vm.line_lost(&self.image, &image));
        self.vm.relocate(&self.image, &image, &self.symbols);
        self.vm.jump(line.and_then(|id| image.line(id)).map_or(0, |line| line.start));
        self.image = image;
    }

    fn start_program(&mut self, from: Option<u32>, watched: bool, host: &mut dyn Host) -> Result<(), Vec<Finding>> {
        let errors: Vec<Finding> = self.program.iter().filter_map(|line| line.syntax_error()).collect();
        if let Some(first) = errors.first() {
            self.complain(&Message::Syntax, first.line(), host);
            return Err(errors);
        }
        if let Some(number) = from.filter(|&number| self.line(number).is_none()) {
            self.complain(&Message::BadJump(Jump::Goto, number), None, host);
            return Err(vec![Finding::error(format!("there is no line {number}"))]);
        }
        self.forget();
        let image = self.compile(None, watched);
        self.install(image, from.map(LineId::Numbered));
        Ok(())
    }

    fn start_direct(&mut self, text: &str, watched: bool, host: &mut dyn Host) -> Result<(), Vec<Finding>> {
        self.direct_lines_typed += 1;
        let id = LineId::Direct(self.direct_lines_typed);
        let line = ParsedLine::new(id, text);
        if let Some(error) = line.syntax_error() {
            self.complain(&Message::Syntax, None, host);
            return Err(vec![error]);
        }
        let image = self.compile(Some(line), watched);
        self.install(image, Some(id));
        Ok(())
    }

    fn resume(&mut self, watched: bool) -> Result<(), Finding> {
        let Some(point) = self.suspended.clone() else {
            return Err(Finding::error("there is no stopped program to continue").hint("RUN starts it"));
        };
        // A refusal changes nothing, so that the edit can still be undone.
        let image = self.compile(None, watched);
        let stopped_in = point.line.id.number().unwrap_or_default();
        let cause = match (image.address_of(&point), self.spoilt_by.or(self.vm.line_lost(&self.image, &image))) {
            (Some(address), None) => {
                self.suspended = None;
                self.install(image, None);
                self.vm.jump(address);
                return Ok(());
            }
            (None, _) => {
                format!("the program stopped within line {stopped_in}, and the start of that line has changed")
            }
            (_, Some(line)) => format!("line {line} held an open loop or a waiting GOSUB, and has changed"),
        };
        Err(Finding::error(format!("cannot continue: {cause}"))
            .hint("RUN starts afresh; GOTO a line keeps the variables"))
    }

    fn line(&self, number: u32) -> Option<&Rc<ParsedLine>> {
        self.program.get(self.program.binary_search_by_key(&LineId::Numbered(number), |line| line.id).ok()?)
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

    fn complain(&mut self, message: &Message, line: Option<u32>, host: &mut dyn Host) {
        self.vm.screen().print(&format!("!{message}{}\n", in_line(line)), host);
    }

    fn announce_break(&mut self, line: Option<u32>, host: &mut dyn Host) {
        self.vm.screen().print_apart(&format!("BREAK{}", in_line(line)), host);
    }

    /// Reports an error in the statement after `point`, which CONT will try again.
    fn fail(&mut self, fault: Explained, point: Option<Point>, host: &mut dyn Host) -> Finding {
        let place = point.as_ref().and_then(|point| Some(point.line.place(point.statement()?.span.clone())));
        let line = self.set_aside(point);
        self.complain(&fault.message, line, host);
        Finding { place, ..Finding::error(fault.cause) }
    }

    /// An error that the compiler foresaw has a narrower place than its statement.
    fn fail_as_foreseen(&mut self, entry: u32, host: &mut dyn Host) -> Finding {
        let foreseen = &self.image.faults[entry];
        let (fault, place) = (Explained::clone(&foreseen.fault), foreseen.line.place(foreseen.span.clone()));
        if matches!(fault.message, Message::BadJump(Jump::Gosub, _)) {
            self.vm.cancel_gosub();
        }
        let point = if self.vm.is_in_function() {
            self.vm.latest(&self.image)
        } else {
            let done = foreseen.line.statements.partition_point(|statement| statement.span.end < foreseen.span.end);
            Some(Point { line: Rc::clone(&foreseen.line), done })
        };
        self.fail(fault, point, host).at(place)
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
    fn language(&self) -> &'static dyn Language {
        &BasicLanguage
    }

    fn load(&mut self, listing: &Listing) {
        let parse = |(number, text): (u32, &str)| match self.line(number) {
            Some(unchanged) if unchanged.text == text => Rc::clone(unchanged),
            _ => ParsedLine::new(LineId::Numbered(number), text),
        };
        self.program = listing.iter().map(parse).collect();
    }

    fn forget(&mut self) {
        *self = Self { at_prompt: self.at_prompt, program: std::mem::take(&mut self.program), ..Self::default() };
    }

    fn start(&mut self, start: Start<'_>, watched: bool, host: &mut dyn Host) -> Result<(), Vec<Finding>> {
        self.vm.screen().note_enter();
        self.vm.abandon_statement();
        match start {
            Start::Run(from) => self.start_program(from, watched, host),
            Start::Continue => self.resume(watched).map_err(|refusal| vec![refusal]),
            Start::Line(text) => self.start_direct(text, watched, host),
        }
    }

    fn run(&mut self, host: &mut dyn Host) -> Stop {
        self.announced = None;
        match self.vm.run(&mut Context { image: &self.image, symbols: &self.symbols, host }) {
            Exit::Yield => return Stop::Yield,
            Exit::WantsLine => return Stop::WantsLine,
            Exit::Watch => return self.announce_step(),
            Exit::Fault(fault) => return Stop::Failed(self.fail(*fault, self.vm.latest(&self.image), host)),
            Exit::Raised(entry) => return Stop::Failed(self.fail_as_foreseen(entry, host)),
            Exit::Stop if self.at_prompt => {
                let after = self.vm.latest(&self.image).map(|point| Point { done: point.done + 1, ..point });
                let line = self.set_aside(after);
                self.announce_break(line, host);
            }
            Exit::Stop | Exit::End => self.suspended = None,
            Exit::EndDirect => {}
        }
        Stop::Finished
    }

    fn answer(&mut self, answer: Answer) {
        self.vm.supply(match answer {
            Answer::Line(line) => Some(line),
            Answer::Key(_) | Answer::Nothing => None,
        });
    }

    fn suspend(&mut self, cause: Suspension, host: &mut dyn Host) {
        let point = self.announced.take().or_else(|| self.vm.upcoming(&self.image));
        let line = self.set_aside(point);
        if cause == Suspension::Interrupt {
            self.announce_break(line, host);
        }
    }

    fn abandon(&mut self) {
        self.suspended = None;
        self.vm.abandon_run();
    }

    fn is_suspended(&self) -> bool {
        self.suspended.is_some()
    }

    fn variables(&self) -> Vec<(String, String)> {
        self.vm.variables(&self.symbols)
    }
}
