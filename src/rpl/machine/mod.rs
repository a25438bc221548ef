//! The HP 48 as a [`Machine`]: command lines, each followed by the stack.

mod requests;
mod variables;

use super::error::{INVALID_SYNTAX, USER};
use super::language::NUMBERING;
use super::limits::MAX_PRINTED_BYTES;
use super::maths::pausing::is_checkpoint_due;
use super::mentions::is_name;
use super::modes::{Modes, flag};
use super::object::{Object, Op, Program, Site};
use super::source::{Source, findings};
use super::syntax::{Context, Header, Spelt, Unfinished, parse};
use super::vm::{Failure, Request, Vm};
use crate::decimal::effort;
use crate::diagnostic::{Finding, Place, printable_rows};
use crate::listing::{Listing, MAX_FILE_BYTES};
use crate::machine::{
    Answer, Host, Machine, Panel, Position, Restored, Start, Stop, Suspension, TextMode,
};

/// A slice is so many rounds. A round meets one request, or does up to so many operations.
const ROUNDS_A_SLICE: usize = 200;
const OPERATIONS_A_ROUND: usize = 200;

/// How far the slice in hand has come.
#[derive(Default)]
struct Slice {
    rounds: usize,
    /// The operations that are left of a round in which there was a checkpoint.
    unfinished_round: Option<usize>,
}

/// An HP 48GX.
pub struct Rpl {
    vm: Vm,
    listing: Listing,
    unfinished: Unfinished,
    /// A file's header that was typed alone, and holds for the next object.
    header: Option<Header>,
    screen: Vec<String>,
    answer: Option<Answer>,
    is_watched: bool,
    /// Whether the next step has been announced to the watcher.
    is_announced: bool,
    slice: Slice,
    /// The effort since the last checkpoint.
    effort: usize,
}

impl Rpl {
    /// Switches it on, with its memory cleared.
    pub fn new() -> Self {
        let (listing, unfinished) = Default::default();
        Self {
            vm: Vm::new(),
            listing,
            unfinished,
            header: None,
            screen: Vec::new(),
            answer: None,
            is_watched: false,
            is_announced: false,
            slice: Slice::default(),
            effort: 0,
        }
    }

    fn show_stack(&self, host: &mut dyn Host) {
        let Vm { stack, modes, memory, .. } = &self.vm;
        let mut bytes = 0;
        let within_limit = stack.iter().rev().take_while(|object| {
            bytes += object.bulk().bytes;
            bytes <= MAX_PRINTED_BYTES
        });
        let levels = within_limit.map(|object| object.on_stack(modes)).collect();
        let lit = [(flag::RAD, "RAD"), (flag::GRAD, "GRAD")]
            .into_iter()
            .filter(|&(flag, _)| modes.get(flag))
            .map(|(_, name)| name);
        let path =
            ["{", "HOME"].into_iter().chain(memory.path.iter().map(|name| &**name)).chain(["}"]);
        let status = path
            .chain(lit)
            .chain(self.vm.is_halted().then_some("HALT"))
            .collect::<Vec<_>>()
            .join(" ");
        host.show(&Panel::Stack { levels, depth: stack.len(), status });
    }

    fn refuse(&mut self, mistakes: Vec<Finding>, host: &mut dyn Host) -> Vec<Finding> {
        self.vm.last_error = INVALID_SYNTAX;
        host.print(&format!("{}\n", INVALID_SYNTAX.message()));
        self.show_stack(host);
        mistakes
    }

    fn start_line(&mut self, line: &str, host: &mut dyn Host) -> Result<Program, Vec<Finding>> {
        let Some(text) = self.unfinished.add(line) else { return Ok(Program::default()) };
        let locals = self.vm.locals.iter().map(|(name, _)| name).collect();
        let header = Header::of(&text).or(self.header.take());
        let context = Context {
            modes: &self.vm.modes,
            header: header.unwrap_or_default(),
            locals,
            site: &|_| None,
        };
        let parsed = parse(&text, context);
        if parsed.program.as_ref().is_ok_and(|program| program.ops.is_empty()) {
            self.header = header;
        }
        if parsed.unfinished.is_some() {
            let cause = format!(
                "this object is still open after {} MB, so it did not run",
                MAX_FILE_BYTES >> 20
            );
            return Err(self.refuse(vec![Finding::error(cause)], host));
        }
        parsed.program.map_err(|mistake| {
            self.refuse(
                findings(mistake, &text, |span| Place::typed(&text.replace('\n', " "), span)),
                host,
            )
        })
    }

    /// The listing from a line on. If it is one object, and a program, that is the program.
    fn listed(&self, from: u32) -> Result<Program, Vec<Finding>> {
        let program = Source::new(&self.listing, from).program(&self.vm.modes)?;
        Ok(match program.ops.as_slice() {
            [Op::Push(Object::Program(only))] => {
                Program { ops: only.ops.clone(), sites: only.sites.clone(), is_bare: false }
            }
            _ => program,
        })
    }

    /// A program may outlive the lines that it was read from.
    fn place(&self, site: &Site) -> Option<Place> {
        let text =
            self.listing.get(site.line).filter(|text| text.get(site.span.clone()).is_some())?;
        Some(NUMBERING.place(site.line, text, site.span.clone()))
    }

    fn fail(&mut self, Failure { error, culprit, site }: Failure, host: &mut dyn Host) -> Stop {
        let said = if error.is(&USER) {
            error.message().to_owned()
        } else {
            format!("{culprit} Error: {}", error.message()).trim_start().to_owned()
        };
        if error.number != 0 {
            host.print(&(printable_rows(&said) + "\n"));
        }
        self.show_stack(host);
        let (place, cause) = (
            site.and_then(|site| self.place(&site)),
            error.detail.as_deref().filter(|_| !error.is(&USER)),
        );
        if error.number == 0 || place.is_none() && cause.is_none() {
            return Stop::Finished;
        }
        Stop::Failed(Finding { place, ..Finding::error(cause.unwrap_or(&said)) })
    }

    fn run_slice(&mut self, host: &mut dyn Host) -> Stop {
        while self.slice.rounds < ROUNDS_A_SLICE {
            if is_checkpoint_due() {
                return Stop::Checkpoint;
            }
            if let Some(stop) = self.run_round(host) {
                return stop;
            }
            self.slice.rounds += usize::from(self.slice.unfinished_round.is_none());
        }
        Stop::Yield
    }

    fn run_round(&mut self, host: &mut dyn Host) -> Option<Stop> {
        if let Some(request) = self.vm.requests.pop_front() {
            return self.meet(request, host);
        }
        if self.is_watched
            && self.slice.unfinished_round.is_none()
            && let Some(step) = self.announce()
        {
            return Some(step);
        }
        let whole_round = if self.is_watched { 1 } else { OPERATIONS_A_ROUND };
        let mut budget = self.slice.unfinished_round.take().unwrap_or(whole_round);
        match self.vm.run(&mut budget) {
            Ok(true) => {
                if budget > 0 && self.vm.requests.is_empty() {
                    self.slice.unfinished_round = Some(budget);
                }
                None
            }
            Ok(false) => {
                if self.unfinished.text.is_empty() {
                    self.show_stack(host);
                }
                Some(Stop::Finished)
            }
            Err(failure) => Some(self.fail(failure, host)),
        }
    }

    fn announce(&mut self) -> Option<Stop> {
        let site =
            self.vm.next_site().cloned().filter(|_| !std::mem::take(&mut self.is_announced))?;
        self.is_announced = true;
        Some(Stop::Step(Position {
            line: site.line,
            span: site.span,
            opens_line: site.opens_line,
            text: None,
        }))
    }
}

impl Machine for Rpl {
    /// A halted program goes on as it was when it started.
    fn load(&mut self, listing: &Listing) {
        self.listing = listing.clone();
    }

    /// The stack and the variables outlast a listing.
    fn forget(&mut self) {
        self.vm.kill();
    }

    fn start(
        &mut self,
        start: Start<'_>,
        watched: bool,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        (self.is_watched, self.is_announced, self.answer) = (watched, false, None);
        self.slice = Slice::default();
        self.effort = 0;
        self.screen.clear();
        self.vm.requests.clear();
        self.vm.abort();
        let program = match start {
            Start::Continue => {
                self.vm.resume();
                return Ok(());
            }
            Start::Line(line) => self.start_line(line, host)?,
            Start::Run(Some(number)) if self.listing.get(number).is_none() => {
                return Err(vec![Finding::error(format!(
                    "there is no {}",
                    NUMBERING.name(number)
                ))]);
            }
            Start::Run(from) => {
                self.listed(from.unwrap_or(0)).map_err(|mistakes| self.refuse(mistakes, host))?
            }
        };
        // KILL must work even when halted programs have taken every frame.
        if self.vm.call(program.into_runnable()).is_err() {
            self.vm.kill();
            return Err(vec![Finding::error(
                "too many programs were halted, so all have been ended",
            )]);
        }
        Ok(())
    }

    fn run(&mut self, host: &mut dyn Host) -> Stop {
        effort::set(self.effort);
        let stop = self.run_slice(host);
        if stop == Stop::Checkpoint {
            self.effort = 0;
        } else {
            self.effort = effort::spent();
            self.slice = Slice::default();
        }
        stop
    }

    fn answer(&mut self, answer: Answer) {
        self.answer = Some(answer);
    }

    /// Ctrl-C halts the program, so that it can be looked into. A question is asked again at CONT.
    fn suspend(&mut self, _cause: Suspension, host: &mut dyn Host) {
        let question = |request: Request| {
            if let Request::Answer(question) = request { Some(Op::Ask(question)) } else { None }
        };
        let questions: Vec<Op> = self.vm.requests.drain(..).filter_map(question).collect();
        if !questions.is_empty() && self.vm.perform(questions).is_err() {
            self.vm.abort();
        }
        self.vm.halt();
        self.show_stack(host);
    }

    fn abandon(&mut self) {
        self.vm.kill();
    }

    fn is_suspended(&self) -> bool {
        self.vm.is_halted()
    }

    fn text_mode(&self) -> Option<TextMode> {
        (!self.unfinished.text.is_empty()).then_some(TextMode {
            name: "...",
            way_out: "close the object, or press Ctrl-C",
            takes_code: true,
        })
    }

    fn drop_unfinished(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.unfinished).text).filter(|text| !text.is_empty())
    }

    fn claims(&self, line: &str) -> bool {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_own = |word: &&str| {
            *word == "VARS"
                || self.vm.global(word).is_some()
                || self.vm.locals.iter().any(|(name, _)| **name == **word)
        };
        words.first().is_some_and(is_own)
            || self.vm.is_halted() && matches!(words.as_slice(), [_, .., "CONT"])
    }

    fn variables(&self) -> Vec<(String, String)> {
        let all = self.vm.locals.iter().chain(self.vm.memory.current());
        all.map(|(name, value)| (name.to_string(), value.on_stack(&self.vm.modes))).collect()
    }

    fn value_of(&self, name: &str) -> Result<String, &'static str> {
        let name = Spelt::new(name.trim_matches('\'')).text;
        if !is_name(&name) {
            return Err("a global or local variable, by its name");
        }
        let local =
            self.vm.locals.iter().rfind(|(known, _)| **known == *name).map(|(_, value)| value);
        // FIX would hide a small change.
        Ok(local
            .or(self.vm.global(&name))
            .map_or_else(|| "nothing".to_owned(), |value| value.on_stack(&Modes::new())))
    }

    fn take_reached(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.vm.reached).into_iter().collect()
    }

    fn stored_programs(&self) -> Vec<(String, String)> {
        self.typed_programs()
    }

    fn variables_as_listing(&self) -> Listing {
        self.home_as_listing()
    }

    fn restore_variables(&mut self, listing: &Listing) -> Option<Restored> {
        self.store_directory(listing)
    }
}
