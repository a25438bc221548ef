//! The HP 48 as a [`Machine`]: command lines, each followed by the stack.

mod animation;
mod answers;
mod requests;
mod screen;
mod soft_keys;
mod stack;
mod variables;

use std::collections::HashMap;

use super::error::{INVALID_SYNTAX, USER};
use super::language::NUMBERING;
use super::maths::pausing::is_checkpoint_due;
use super::mentions::is_name;
use super::modes::Modes;
use super::object::{Name, Object, Op, Program, SourceLocation};
use super::source::{Source, findings};
use super::syntax::{Header, NormalisedText, ParseContext, PendingInput, parse};
use super::vm::{Request, RunState, UncaughtError, Vm};
use crate::decimal::effort;
use crate::diagnostic::{Finding, Place, printable_rows};
use crate::listing::{Listing, MAX_FILE_BYTES};
use crate::machine::{
    Answer, Host, Keyboard, Machine, Panel, Picture, Position, Restored, Setting, Start, Stop,
    Suspension, TextMode,
};
use animation::Animation;
use jiff::SignedDuration;
use screen::Screen;

/// A slice is so many rounds. A round serves one request, or runs up to so many operations.
const ROUNDS_PER_SLICE: usize = 200;
const OPERATIONS_PER_ROUND: usize = 200;

/// How far the current slice has come.
#[derive(Default)]
struct Slice {
    rounds: usize,
    /// The operations that are left of a round in which there was a checkpoint.
    unfinished_round: Option<usize>,
}

/// The options that SET and the command line can change.
pub static SETTINGS: [Setting; 1] = [Setting {
    name: "model",
    value: "hp48|hp28",
    help: "The calculator that a program was written for [default: hp48]",
}];

/// An HP 48GX.
pub struct Rpl {
    vm: Vm,
    listing: Listing,
    /// The lines so far of an object that is still open.
    pending_input: PendingInput,
    /// A file's header that was typed alone, and holds for the next object.
    header: Option<Header>,
    screen: Screen,
    animation: Animation,
    /// The labels of the menu, as the host last saw them.
    shown_labels: Vec<String>,
    /// The variables that a listing has stored, as they were then.
    from_listing: HashMap<Name, Object>,
    /// How far →DATE and →TIME have moved the clock.
    clock_shift: SignedDuration,
    /// The answer to the input request at the front of the VM's queue.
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
        Self {
            vm: Vm::new(),
            listing: Listing::default(),
            pending_input: PendingInput::default(),
            header: None,
            screen: Screen::default(),
            animation: Animation::default(),
            shown_labels: Vec::new(),
            from_listing: HashMap::new(),
            clock_shift: SignedDuration::ZERO,
            answer: None,
            is_watched: false,
            is_announced: false,
            slice: Slice::default(),
            effort: 0,
        }
    }

    /// Does what the calculator does with a text that it cannot parse.
    fn report_invalid_syntax(&mut self, host: &mut dyn Host) {
        self.vm.last_error = INVALID_SYNTAX;
        host.print(&format!("{}\n", INVALID_SYNTAX.message()));
        self.show_stack(host);
    }

    /// The program for a typed line, which is empty while an object is still open.
    fn parse_command_line(&mut self, line: &str) -> Result<Program, Vec<Finding>> {
        let Some(text) = self.pending_input.add(line) else { return Ok(Program::default()) };
        let (entered, key) = match self.split_menu_key(&text) {
            Some((entered, key)) => (entered, Some(key)),
            None => (text.as_str(), None),
        };
        let earlier_header = self.header.take();
        let header = Header::of(&text).or(earlier_header);
        let context = ParseContext {
            modes: &self.vm.modes,
            header: header.unwrap_or_default(),
            locals: self.vm.scope(),
            locate: &|_| None,
        };
        let parsed = parse(entered, context);
        if parsed.program.as_ref().is_ok_and(|program| program.ops.is_empty()) {
            self.header = header;
        }
        if parsed.unfinished.is_some() {
            let megabytes = MAX_FILE_BYTES >> 20;
            let cause =
                format!("this object is still open after {megabytes} MB, so it did not run");
            return Err(vec![Finding::error(cause)]);
        }
        let place = |span| Place::typed(&text.replace('\n', " "), span);
        let mut program = parsed.program.map_err(|error| findings(error, &text, place))?;
        if let Some(key) = key {
            program.ops.extend(self.vm.press_menu_key(key).unwrap_or_default());
        }
        Ok(program)
    }

    /// The program for the listing from a line on. A listing that is just one program in brackets
    /// gives that program's own operations, so that it is run and not merely pushed.
    fn parse_listing(&self, from: u32) -> Result<Program, Vec<Finding>> {
        let program = Source::new(&self.listing, from).program(&self.vm.modes)?;
        if let [Op::Push(Object::Program(only))] = program.ops.as_slice() {
            let locations = only.locations.clone();
            return Ok(Program { ops: only.ops.clone(), locations, is_bare: false });
        }
        Ok(program)
    }

    /// A location as a place in the listing. It may have none, because a program can outlive the
    /// lines that it was read from.
    fn place(&self, location: &SourceLocation) -> Option<Place> {
        let text = self.listing.get(location.line)?;
        let span = location.span.clone();
        let is_within_line = text.get(span.clone()).is_some();
        if is_within_line { Some(NUMBERING.place(location.line, text, span)) } else { None }
    }

    /// Shows an error as the calculator does. The run ends with a finding only if that adds a place
    /// or a cause to the message.
    fn report_error(&mut self, uncaught: UncaughtError, host: &mut dyn Host) -> Stop {
        let UncaughtError { error, culprit, location } = uncaught;
        self.show_still(true, host);
        // `0 DOERR` ends a program without a word.
        if error.number == 0 {
            self.show_stack(host);
            return Stop::Finished;
        }
        let message = if error.is(&USER) {
            error.message().to_owned()
        } else {
            format!("{culprit} Error: {}", error.message()).trim_start().to_owned()
        };
        host.print(&(printable_rows(&message) + "\n"));
        self.show_stack(host);

        let place = location.and_then(|location| self.place(&location));
        let cause = if error.is(&USER) { None } else { error.detail.as_deref() };
        if place.is_none() && cause.is_none() {
            return Stop::Finished;
        }
        Stop::Failed(Finding { place, ..Finding::error(cause.unwrap_or(&message)) })
    }

    fn run_slice(&mut self, host: &mut dyn Host) -> Stop {
        while self.slice.rounds < ROUNDS_PER_SLICE {
            if is_checkpoint_due() {
                return Stop::Checkpoint;
            }
            if let Some(stop) = self.run_round(host) {
                return stop;
            }
            if self.slice.unfinished_round.is_none() {
                self.slice.rounds += 1;
            }
        }
        Stop::Yield
    }

    fn run_round(&mut self, host: &mut dyn Host) -> Option<Stop> {
        if let Some(request) = self.vm.requests.pop_front() {
            return self.serve(request, host);
        }
        if self.is_watched
            && self.slice.unfinished_round.is_none()
            && let Some(step) = self.announce_step()
        {
            return Some(step);
        }
        let whole_round = if self.is_watched { 1 } else { OPERATIONS_PER_ROUND };
        let mut budget = self.slice.unfinished_round.take().unwrap_or(whole_round);
        let budget_before = budget;
        let state = self.vm.run(&mut budget);
        let done = (budget_before - budget) as u32;
        self.animation.operations = self.animation.operations.saturating_add(done);
        match state {
            Ok(RunState::Unfinished) => {
                if budget > 0 && self.vm.requests.is_empty() {
                    self.slice.unfinished_round = Some(budget);
                }
                None
            }
            Ok(RunState::Finished) => {
                if self.pending_input.text.is_empty() {
                    self.show_stack(host);
                }
                Some(Stop::Finished)
            }
            Err(uncaught) => Some(self.report_error(uncaught, host)),
        }
    }

    /// The stop that tells the watcher of the next operation, unless it has been told already.
    fn announce_step(&mut self) -> Option<Stop> {
        let location = self.vm.next_location()?.clone();
        if self.is_announced {
            self.is_announced = false;
            return None;
        }
        self.is_announced = true;
        Some(Stop::Step(Position {
            line: location.line,
            span: location.span,
            opens_line: location.opens_line,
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
    fn clear_program_state(&mut self) {
        self.vm.kill();
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.vm.modes.is_hp28 = match (name, value.trim().to_lowercase().as_str()) {
            ("model", "hp28") => true,
            ("model", "hp48" | "none") => false,
            ("model", _) => return Err("it is hp48 or hp28".to_owned()),
            _ => return Err(format!("this machine has no setting {name}")),
        };
        Ok(())
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        vec![("model", if self.vm.modes.is_hp28 { "hp28" } else { "hp48" }.to_owned())]
    }

    fn start(
        &mut self,
        start: Start<'_>,
        watched: bool,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        host.use_keyboard(Keyboard::Typing);
        self.is_watched = watched;
        self.is_announced = false;
        self.answer = None;
        self.slice = Slice::default();
        self.effort = 0;
        self.screen = Screen { window: self.screen.window, ..Screen::default() };
        self.animation = Animation::default();
        self.vm.requests.clear();
        self.vm.abort();
        let parsed = match start {
            Start::Continue => {
                self.vm.resume();
                self.animation.is_in_view = self.screen.window.is_some();
                return Ok(());
            }
            Start::Line(line) => self.parse_command_line(line),
            Start::Run(Some(number)) if self.listing.get(number).is_none() => {
                let message = format!("there is no {}", NUMBERING.name(number));
                return Err(vec![Finding::error(message)]);
            }
            Start::Run(from) => self
                .parse_listing(from.unwrap_or(0))
                .map(|program| self.install_directory(program, host)),
        };
        if parsed.is_err() {
            self.report_invalid_syntax(host);
        }
        // KILL must work even when halted programs have taken every frame.
        if self.vm.call(parsed?.into_runnable()).is_err() {
            self.vm.kill();
            let message = "too many programs were halted, so all have been ended";
            return Err(vec![Finding::error(message)]);
        }
        Ok(())
    }

    fn run(&mut self, host: &mut dyn Host) -> Stop {
        effort::set(self.effort);
        let stop = self.run_slice(host);
        if stop == Stop::Yield && !self.animation.reads_keys {
            self.show_frame(host);
        }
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

    /// Ctrl-C halts the program, so that it can be inspected. CONT repeats any request for input.
    fn suspend(&mut self, _cause: Suspension, host: &mut dyn Host) {
        let mut repeats: Vec<Op> = Vec::new();
        for request in self.vm.requests.drain(..) {
            if let Request::Input(request) = request {
                repeats.push(Op::RequestInput(request));
            }
        }
        if !repeats.is_empty() && self.vm.run_ops(repeats).is_err() {
            self.vm.abort();
        }
        self.vm.halt();
        self.show_stack(host);
    }

    fn discard_run(&mut self) {
        self.vm.kill();
    }

    fn is_suspended(&self) -> bool {
        self.vm.is_halted()
    }

    fn text_mode(&self) -> Option<TextMode> {
        if self.pending_input.text.is_empty() {
            return None;
        }
        Some(TextMode {
            name: "...",
            exit_hint: "close the object, or press Ctrl-C",
            exit_line: None,
            takes_code: true,
        })
    }

    fn drop_unfinished(&mut self) -> Option<String> {
        let text = std::mem::take(&mut self.pending_input).text;
        if text.is_empty() { None } else { Some(text) }
    }

    fn claims(&self, line: &str) -> bool {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_own = |word: &&str| {
            *word == "VARS"
                || self.vm.global(word).is_some()
                || self.vm.locals.iter().any(|(name, _)| **name == **word)
        };
        words.first().is_some_and(is_own)
            || self.split_menu_key(line).is_some()
            || self.vm.is_halted() && matches!(words.as_slice(), [_, .., "CONT"])
    }

    fn variables(&self) -> Vec<(String, String)> {
        let all = self.vm.locals.iter().chain(self.vm.memory.current());
        all.map(|(name, value)| (name.to_string(), value.to_stack_level(&self.vm.modes))).collect()
    }

    fn value_of(&self, name: &str) -> Result<String, &'static str> {
        let name = NormalisedText::new(name.trim_matches('\'')).text;
        if !is_name(&name) {
            return Err("a global or local variable, by its name");
        }
        let local =
            self.vm.locals.iter().rfind(|(known, _)| **known == *name).map(|(_, value)| value);
        Ok(match local.or(self.vm.global(&name)) {
            // The standard format, because FIX would hide a small change.
            Some(value) => value.to_stack_level(&Modes::new()),
            None => "nothing".to_owned(),
        })
    }

    fn take_reached(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.vm.reached).into_iter().collect()
    }

    fn screenshot(&self) -> Option<Picture> {
        Some(self.draw_screen().picture())
    }

    fn panel_at_rest(&self) -> Option<Panel> {
        Some(self.stack_panel())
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
