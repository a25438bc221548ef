//! Carrying out steps, and what each leaves to be done: skips, jumps, stops, errors and output.

use std::time::Duration;

use super::{Hp41, Source, Waiting};
use crate::diagnostic::{Finding, Place};
use crate::hp41::calculator::flag;
use crate::hp41::fault::{Explained, Message};
use crate::hp41::functions::{Flow, Outcome, Takes};
use crate::hp41::language::NUMBERING;
use crate::hp41::step::{Link, Step};
use crate::machine::{Host, Position, Stop, Tone};

/// A slice ends after this many steps, or work that takes as long.
pub const SLICE: u32 = 30_000;
const SLOW_FUNCTION_COST: u32 = 2_000;
const DISPLAY_COST: u32 = 100;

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
            let announcement = self.task.is_watched.then(|| self.announce()).flatten();
            if let Some(stop) = announcement.or_else(|| self.take_step(host)) {
                return Some(stop);
            }
        }
        None
    }

    fn announce(&mut self) -> Option<Stop> {
        if std::mem::take(&mut self.task.is_announced) {
            return None;
        }
        let line = self.calculator.program.get(self.calculator.program.pc)?.line?;
        let span = 0..self.listing.get(line)?.len();
        self.task.is_announced = true;
        Some(Stop::Step(Position { line, span, opens_line: true, text: None }))
    }

    #[inline]
    pub(super) fn take_step(&mut self, host: &mut dyn Host) -> Option<Stop> {
        let calculator = &mut self.calculator;
        let at = calculator.program.pc;
        calculator.program.pc += 1;
        self.task.spent += 1;
        if let Some(reached) = self.reached.get_mut(at) {
            *reached = true;
        }
        let outcome = match calculator.program.get(at).map(|instruction| &instruction.step) {
            Some(&Ok(Step::Function(function, operand))) => {
                match (function.takes, calculator.program.target(at)) {
                    (Takes::Label(link @ (Link::Goto | Link::Execute)), Some(place)) => {
                        Ok(Flow::Jump(link, place))
                    }
                    _ => {
                        self.task.spent += u32::from(function.is_slow) * SLOW_FUNCTION_COST;
                        (function.work)(calculator, operand)
                    }
                }
            }
            Some(&Ok(Step::Number(_, value))) => calculator.recall(value),
            Some(Ok(Step::End)) | None => {
                calculator.program.pc = calculator.program.around(at).start;
                Ok(Flow::Return)
            }
            Some(Ok(step)) => {
                let step = step.clone();
                self.perform(&step)
            }
            Some(Err(why)) => Err(Message::Nonexistent.because(why)),
        };
        if matches!(outcome, Ok(Flow::Next)) {
            self.calculator.lifts = true;
            return None;
        }
        self.settle(outcome, Source::Step(at), host)
    }

    pub(super) fn perform(&mut self, step: &Step) -> Outcome {
        let calculator = &mut self.calculator;
        let lacks = || Message::Nonexistent.because(step.why_lacking().unwrap_or_default());
        match step {
            Step::Number(_, value) => calculator.recall(*value),
            Step::Text(text) => calculator.with(|calculator| calculator.alpha.enter(text)),
            Step::Function(function, operand) => (function.work)(calculator, *operand),
            Step::Global(Link::Label, _) => Ok(Flow::Next),
            Step::Global(link, name) => calculator.jump_to_name(*link, name),
            // The listing may bring its own copy of a module's program.
            Step::Foreign(name) => {
                calculator.jump_to_name(Link::Execute, name).map_err(|_| lacks())
            }
            Step::Missing(..) => Err(lacks()),
            Step::End => Ok(Flow::Return),
        }
    }

    /// Does what a function has left to do.
    pub(super) fn settle(
        &mut self,
        outcome: Outcome,
        source: Source,
        host: &mut dyn Host,
    ) -> Option<Stop> {
        let flow = outcome.unwrap_or_else(|fault| self.fail(*fault, &source));
        let is_keyed = matches!(source, Source::Key(_));
        let (program, is_running) = (&mut self.calculator.program, self.task.is_running);
        match flow {
            Flow::Clock(finish) => {
                let outcome = finish(&mut self.calculator, host.clock());
                return self.settle(outcome, source, host);
            }
            Flow::Key(tenths, finish) => {
                self.task.waiting = Some(Waiting::ForKey(source, tenths, finish));
                return None;
            }
            Flow::Next | Flow::NoLift => {}
            Flow::Test(holds) if is_keyed => {
                self.calculator.set_message(if holds { "YES" } else { "NO" }.to_owned())
            }
            Flow::Test(false) | Flow::Loop(false) if !is_keyed => {
                // Nothing can skip an END.
                program.pc += usize::from(
                    !program.get(program.pc).is_some_and(|next| matches!(next.step, Ok(Step::End))),
                );
            }
            Flow::Test(_) | Flow::Loop(_) => {}
            Flow::Jump(Link::Execute, place) if is_keyed => {
                program.restart_at(place);
                self.begin_running();
            }
            Flow::Jump(Link::Execute, place) => program.call(place),
            Flow::Jump(_, place) => program.pc = place,
            Flow::Return if is_keyed => program.restart_at(program.around(program.pc).start),
            Flow::Return => match program.returns.pop() {
                Some(place) => program.pc = place,
                None => self.stop_running(host),
            },
            Flow::View if is_running && !self.calculator.flags.get(flag::PRINT) => {
                self.show_while_running(host)
            }
            Flow::View | Flow::Prompt | Flow::Stop => {
                self.expects_run |= is_running && self.task.error.is_none();
                self.stop_running(host);
            }
            Flow::Pause if is_running => self.show_while_running(host),
            Flow::Pause => {}
            Flow::Off => {
                self.calculator.set_message(String::new());
                self.stop_running(host);
            }
            Flow::Tone(tone) => self.sound(&[tone]),
            Flow::Beep => self.sound(&BEEP),
            Flow::Directory => {
                self.show_lines(self.calculator.files.directory(), "DIR EMPTY", host)
            }
            Flow::Edit => {
                let records = self.calculator.numbered_records();
                self.show_lines(records, "00", host);
                self.task.waiting = Some(Waiting::ForRecord(source));
            }
        }
        self.calculator.lifts = !matches!(flow, Flow::NoLift);
        (is_running && matches!(flow, Flow::Pause)).then_some(Stop::Wait(PAUSE))
    }

    /// Flag 25 swallows one error. Any other stops the program on its step, so that R/S tries it
    /// again.
    #[cold]
    fn fail(&mut self, fault: Explained, source: &Source) -> Flow {
        if self.calculator.flags.get(flag::IGNORE_ERROR) {
            self.calculator.flags.set(flag::IGNORE_ERROR, false);
            self.calculator.clear_message();
            return Flow::Next;
        }
        let place = match source {
            Source::Key(span) => Some(Place::typed(&self.task.keys, span.clone())),
            &Source::Step(at) => {
                self.calculator.program.pc = at;
                let line = self.calculator.program.get(at).and_then(|instruction| instruction.line);
                line.and_then(|line| {
                    self.listing.get(line).map(|text| NUMBERING.place(line, text, 0..text.len()))
                })
            }
        };
        self.calculator.set_message(fault.message.to_string());
        self.task.error = Some(Finding { place, ..Finding::error(fault.cause) });
        Flow::Stop
    }

    fn stop_running(&mut self, host: &mut dyn Host) {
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
        lines.into_iter().for_each(|line| self.show(line, host));
    }

    /// A synthetic tone above 9 gets the pitch of its last digit.
    fn sound(&mut self, tones: &[u8]) {
        let pitches = tones.iter().filter_map(|&tone| HERTZ.get(usize::from(tone) % HERTZ.len()));
        let heard = pitches.filter(|_| self.calculator.flags.get(flag::AUDIO));
        self.task.tones.extend(heard.map(|&hertz| Tone { hertz, length: TONE_LENGTH }));
    }
}
