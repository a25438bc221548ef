//! The step loop, and the effects of a step: skips, jumps, stops, errors and output.

use std::time::Duration;

use super::{Hp41, StepSource, Waiting};
use crate::diagnostic::{Finding, Place};
use crate::hp41::calculator::{Calculator, NO_PRINTER, PRINTER_HINT, flag};
use crate::hp41::fault::{Fault, FaultDetails, Message};
use crate::hp41::functions::{Effect, OperandKind, Outcome};
use crate::hp41::language::NUMBERING;
use crate::hp41::step::{LabelOp, Step};
use crate::machine::{Host, Position, Stop, Tone};

/// A slice ends after this many steps, or work that takes as long.
pub const SLICE: u32 = 30_000;
const SLOW_FUNCTION_COST: u32 = 2_000;
const DISPLAY_COST: u32 = 100;
const PAPER_COST: u32 = 1_000;

const PAUSE: Duration = Duration::from_secs(1);
const TONE_LENGTH: Duration = Duration::from_millis(280);
/// The pitches of TONE 0 to TONE 9.
const HERTZ: [f32; 10] = [175.0, 197.0, 225.0, 263.0, 315.0, 394.0, 525.0, 629.0, 788.0, 1051.0];
const BEEP: [u8; 4] = [7, 5, 8, 7];

impl Hp41 {
    pub(super) fn begin_running(&mut self) {
        self.task.is_running = true;
        self.task.has_run = true;
        self.expects_run = false;
    }

    /// Runs until something other than the next step is due.
    pub(super) fn run_steps(&mut self, host: &mut dyn Host) -> Option<Stop> {
        while self.task.is_running
            && self.task.spent < SLICE
            && self.task.waiting.is_none()
            && self.task.tones.is_empty()
        {
            if self.task.is_watched
                && let Some(stop) = self.announce()
            {
                return Some(stop);
            }
            if let Some(stop) = self.execute_next_step(host) {
                return Some(stop);
            }
        }
        None
    }

    /// The stop that tells the debugger of the next step, unless it has been told already.
    fn announce(&mut self) -> Option<Stop> {
        if std::mem::take(&mut self.task.is_announced) {
            return None;
        }
        let line = self.calculator.program.line_at(self.calculator.program.pc)?;
        let span = 0..self.listing.get(line)?.len();
        self.task.is_announced = true;
        Some(Stop::Step(Position { line, span, opens_line: true, text: None }))
    }

    /// Executes the step at the program counter. This is the hot path, so the commonest steps are
    /// handled here and not in `execute`.
    #[inline]
    pub(super) fn execute_next_step(&mut self, host: &mut dyn Host) -> Option<Stop> {
        let calculator = &mut self.calculator;
        let at = calculator.program.pc;
        calculator.program.pc += 1;
        self.task.spent += 1;
        if let Some(reached) = self.reached.get_mut(at) {
            *reached = true;
        }
        let outcome = match calculator.program.get(at).map(|instruction| &instruction.step) {
            Some(&Ok(Step::Function(function, operand))) => {
                if let OperandKind::Label(op @ (LabelOp::Goto | LabelOp::Execute)) =
                    function.operand_kind
                    && let Some(place) = calculator.program.target(at)
                {
                    Ok(Effect::Jump(op, place))
                } else {
                    self.task.spent += u32::from(function.is_slow) * SLOW_FUNCTION_COST;
                    (function.handler)(calculator, operand)
                }
            }
            Some(&Ok(Step::Number(_, value))) => calculator.recall(value),
            Some(Ok(Step::End)) | None => {
                calculator.program.pc = calculator.program.program_range(at).start;
                Ok(Effect::Return)
            }
            Some(Ok(
                step @ (Step::Text(_)
                | Step::Global(..)
                | Step::MissingFunction(..)
                | Step::ModuleProgram(_)),
            )) => {
                let step = step.clone();
                self.execute(&step)
            }
            Some(Err(why)) => Err(Message::Nonexistent.because(why)),
        };
        match outcome {
            Ok(Effect::Next | Effect::Test(true) | Effect::Loop(true)) => {}
            Ok(Effect::Jump(LabelOp::Goto, place)) => self.calculator.program.pc = place,
            _ => return self.apply_outcome(outcome, StepSource::Program(at), host),
        }
        self.calculator.stack_lift = true;
        None
    }

    /// Executes any step, wherever it came from.
    pub(super) fn execute(&mut self, step: &Step) -> Outcome {
        let calculator = &mut self.calculator;
        match step {
            Step::Number(_, value) => calculator.recall(*value),
            Step::Text(text) => {
                calculator.alpha.enter(text);
                Ok(Effect::Next)
            }
            Step::Function(function, operand) => (function.handler)(calculator, *operand),
            Step::Global(LabelOp::Label, _) => Ok(Effect::Next),
            Step::Global(op, name) => calculator.jump_to_name(*op, name),
            // The listing may bring its own copy of a module's program.
            Step::ModuleProgram(name) => {
                calculator.jump_to_name(LabelOp::Execute, name).map_err(|_| unsupported(step))
            }
            Step::MissingFunction(..) => Err(unsupported(step)),
            Step::End => Ok(Effect::Return),
        }
    }

    /// Applies the effect of a step, or reports its error.
    pub(super) fn apply_outcome(
        &mut self,
        outcome: Outcome,
        source: StepSource,
        host: &mut dyn Host,
    ) -> Option<Stop> {
        let outcome = match outcome {
            Ok(Effect::Print(print)) => self.print(print, host),
            other => other,
        };
        let effect = match outcome {
            Ok(effect) => effect,
            Err(fault) => self.fail(*fault, &source),
        };
        let is_keyed = matches!(source, StepSource::Keyboard(_));
        let is_running = self.task.is_running;
        let is_printing = self.calculator.is_printing();
        let program = &mut self.calculator.program;
        match effect {
            Effect::ReadClock(finish) => {
                let outcome = finish(&mut self.calculator, host.clock());
                return self.apply_outcome(outcome, source, host);
            }
            Effect::WaitForKey(tenths, finish) => {
                self.task.waiting = Some(Waiting::ForKey { source, tenths, finish });
                return None;
            }
            Effect::Next | Effect::NoLift | Effect::Print(_) => {}
            Effect::Test(holds) if is_keyed => {
                self.calculator.set_message(if holds { "YES" } else { "NO" }.to_owned())
            }
            Effect::Test(false) | Effect::Loop(false) if !is_keyed => program.skip_step(),
            Effect::Test(_) | Effect::Loop(_) => {}
            Effect::Jump(LabelOp::Execute, place) if is_keyed => {
                program.restart_at(place);
                self.begin_running();
            }
            Effect::Jump(LabelOp::Execute, place) => program.call(place),
            Effect::Jump(LabelOp::Goto | LabelOp::Label, place) => program.pc = place,
            Effect::Return if is_keyed => {
                program.restart_at(program.program_range(program.pc).start)
            }
            Effect::Return => match program.returns.pop() {
                Some(place) => program.pc = place,
                None => self.stop_running(host),
            },
            Effect::View if is_printing => self.feed_paper(host),
            Effect::View if is_running && !self.calculator.flags.get(flag::PRINT) => {
                self.show_while_running(host);
                self.calculator.stack_lift = true;
                return self.glance(host);
            }
            Effect::View | Effect::Prompt | Effect::Stop => {
                self.expects_run |= is_running && self.task.error.is_none();
                self.stop_running(host);
            }
            Effect::Pause if is_running => {
                self.show_while_running(host);
                self.calculator.stack_lift = true;
                return Some(Stop::Wait(PAUSE));
            }
            Effect::Pause => {}
            Effect::Off => {
                self.calculator.set_message(String::new());
                self.stop_running(host);
            }
            Effect::Tone(tone) => self.sound(&[tone]),
            Effect::Beep => self.sound(&BEEP),
            Effect::Directory => {
                self.show_lines(self.calculator.files.directory(), "DIR EMPTY", host)
            }
            Effect::Edit => {
                let records = self.calculator.numbered_records();
                self.show_lines(records, "00", host);
                self.task.waiting = Some(Waiting::ForRecord(source));
            }
        }
        self.calculator.stack_lift = !matches!(effect, Effect::NoLift);
        None
    }

    fn print(&mut self, print: fn(&mut Calculator) -> Outcome, host: &mut dyn Host) -> Outcome {
        self.calculator.require_printer()?;
        if self.task.is_running && !self.calculator.is_printing() {
            return Ok(Effect::Next);
        }
        let outcome = print(&mut self.calculator);
        self.feed_paper(host);
        outcome
    }

    /// Shows the lines that have been printed.
    fn feed_paper(&mut self, host: &mut dyn Host) {
        for line in std::mem::take(&mut self.calculator.printer.paper) {
            self.task.spent += PAPER_COST;
            self.show_panel(&line.panel(self.prints_dots), host);
        }
    }

    /// Flag 25 swallows one error. Any other stops the program on its step, so that R/S tries it
    /// again.
    #[cold]
    fn fail(&mut self, fault: FaultDetails, source: &StepSource) -> Effect {
        if self.calculator.flags.get(flag::IGNORE_ERROR) {
            self.calculator.flags.set(flag::IGNORE_ERROR, false);
            self.calculator.clear_message();
            return Effect::Next;
        }
        let place = match source {
            StepSource::Keyboard(span) => Some(Place::typed(&self.task.keys, span.clone())),
            &StepSource::Program(at) => {
                self.calculator.program.pc = at;
                self.place_in_listing(at)
            }
        };
        self.calculator.set_message(fault.message.to_string());
        let hint = (fault.cause == NO_PRINTER).then_some(PRINTER_HINT);
        self.task.error = Some(Finding { place, ..Finding::error(fault.cause).maybe_hint(hint) });
        Effect::Stop
    }

    /// Where a step of program memory stands in the listing, unless it came from elsewhere.
    fn place_in_listing(&self, at: usize) -> Option<Place> {
        let line = self.calculator.program.line_at(at)?;
        let text = self.listing.get(line)?;
        Some(NUMBERING.place(line, text, 0..text.len()))
    }

    pub(super) fn stop_running(&mut self, host: &mut dyn Host) {
        if std::mem::take(&mut self.task.is_running) {
            self.show_display(host);
        }
    }

    fn show_while_running(&mut self, host: &mut dyn Host) {
        self.task.spent += DISPLAY_COST;
        self.show_display(host);
    }

    fn show_lines(&mut self, lines: Vec<String>, if_none: &str, host: &mut dyn Host) {
        let lines = if lines.is_empty() { vec![if_none.to_owned()] } else { lines };
        self.task.spent += DISPLAY_COST * lines.len() as u32;
        for line in lines {
            self.show(line, host);
        }
    }

    /// Queues tones, unless flag 26 is clear. A synthetic tone above 9 gets the pitch of its last
    /// digit.
    fn sound(&mut self, tones: &[u8]) {
        if !self.calculator.flags.get(flag::AUDIO) {
            return;
        }
        for &tone in tones {
            if let Some(&hertz) = HERTZ.get(usize::from(tone) % HERTZ.len()) {
                self.task.tones.push_back(Tone::new(hertz, TONE_LENGTH));
            }
        }
    }
}

/// The error of a step from a module that we lack. Such a step always has a reason to give.
#[cold]
fn unsupported(step: &Step) -> Fault {
    Message::Nonexistent.because(step.why_unsupported().unwrap_or_default())
}
