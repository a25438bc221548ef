//! The HP-41 as a [`Machine`]: a line of keystrokes, any of which may start the program.

mod keyboard;
mod running;

use std::collections::VecDeque;
use std::ops::Range;

use super::calculator::{Calculator, Instruction, Program, flag};
use super::fault::Message;
use super::functions::Outcome;
use super::text::instructions;
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::machine::TextMode;
use crate::machine::{
    Activity, Answer, Host, Key, Machine, Panel, Setting, Start, Stop, Suspension, Tone,
};

/// An HP-41CX.
pub struct Hp41 {
    calculator: Calculator,
    listing: Listing,
    /// The steps of the listing. Memory differs from them once a program has changed it.
    steps: Vec<Instruction>,
    task: Task,
    /// The step that the debugger stopped before. R/S does not stop there again.
    held_at: Option<usize>,
    /// For each place in program memory, whether its step has been carried out.
    reached: Vec<bool>,
    /// Whether the last run stopped at PROMPT or STOP, and so expects R/S.
    expects_run: bool,
    /// Whether the stack is shown after each line, as well as the display.
    shows_stack: bool,
}

pub static SETTINGS: [Setting; 1] = [Setting {
    name: "stack",
    value: "on|off",
    help: "Show T, Z, Y, X and L after each line [default: off]",
}];

/// The work in hand.
#[derive(Default)]
struct Task {
    keys: String,
    /// How much of `keys` has been pressed.
    pressed: usize,
    is_running: bool,
    /// A line that has run the program prints only what the run prints.
    has_run: bool,
    is_watched: bool,
    /// Whether the next step has been announced to the watcher.
    is_announced: bool,
    /// How much of the slice has been used.
    spent: u32,
    tones: VecDeque<Tone>,
    waiting: Option<Waiting>,
    answer: Option<Answer>,
    error: Option<Finding>,
}

/// Where a function came from.
#[derive(Clone)]
enum Source {
    /// A place in program memory.
    Step(usize),
    /// A part of the typed line.
    Key(Range<usize>),
}

/// A function that is not finished.
enum Waiting {
    ForKey(Source, u16, fn(&mut Calculator, Option<char>) -> Outcome),
    /// ED, for the next record.
    ForRecord(Source),
}

impl Hp41 {
    /// Switches it on, as after MEMORY LOST.
    pub fn new() -> Self {
        Self {
            calculator: Calculator::new(),
            listing: Listing::default(),
            steps: Vec::new(),
            task: Task::default(),
            held_at: None,
            reached: Vec::new(),
            expects_run: false,
            shows_stack: false,
        }
    }

    fn panel(&self, text: String) -> Panel {
        Panel::Lcd { text, annunciators: self.calculator.annunciators(self.task.is_running) }
    }

    fn show(&mut self, text: String, host: &mut dyn Host) {
        host.show(&self.panel(text));
    }

    fn show_stack(&self, host: &mut dyn Host) {
        if self.shows_stack {
            let levels =
                self.calculator.stack_levels().map(|(name, value)| format!("{name} {value}"));
            host.remark(&levels.join("   "));
        }
    }

    /// Shows the display, unless it holds a message that has been shown.
    fn show_display(&mut self, host: &mut dyn Host) {
        if !self
            .calculator
            .message
            .as_mut()
            .is_some_and(|message| std::mem::replace(&mut message.is_printed, true))
        {
            self.show(self.calculator.display(), host);
        } else if !self.task.is_running {
            host.note_activity(Activity::StoppedOn(&self.panel(self.calculator.display())));
        }
    }

    /// Goes on with a function that was waiting, if its answer has come.
    fn attend(&mut self, waiting: Waiting, host: &mut dyn Host) -> Option<Stop> {
        let (outcome, source) = match (&waiting, self.task.answer.take()) {
            (Waiting::ForKey(source, _, finish), Some(Answer::Key(Key::Press(key)))) => {
                (finish(&mut self.calculator, Some(key)), source)
            }
            (Waiting::ForKey(source, _, finish), Some(Answer::Nothing)) => {
                (finish(&mut self.calculator, None), source)
            }
            (Waiting::ForKey(_, tenths, _), _) => {
                let patience = std::time::Duration::from_millis(u64::from(*tenths) * 100);
                self.task.waiting = Some(waiting);
                return Some(Stop::WantsKey(Some(patience)));
            }
            (Waiting::ForRecord(source), Some(Answer::Line(line))) if !line.is_empty() => {
                let record: Vec<u8> = line.chars().filter_map(super::charset::code).collect();
                let outcome = self.calculator.write_text(|file, _| file.append_record(&record));
                self.task.waiting = outcome.is_ok().then(|| Waiting::ForRecord(source.clone()));
                (outcome, source)
            }
            (Waiting::ForRecord(_), Some(_)) => return None,
            (Waiting::ForRecord(_), None) => {
                self.task.waiting = Some(waiting);
                return Some(Stop::WantsLine);
            }
        };
        self.settle(outcome, source.clone(), host)
    }
}

impl Machine for Hp41 {
    /// The place in the program, and the pending returns, stay with their step numbers.
    fn load(&mut self, listing: &Listing) {
        self.steps = instructions(listing);
        self.listing = listing.clone();
        self.reached = vec![false; self.steps.len()];
        let old = std::mem::replace(&mut self.calculator.program, Program::new(self.steps.clone()));
        let new = &mut self.calculator.program;
        let moved = |at: usize| {
            let before = at.checked_sub(1).and_then(|before| old.get(before)?.line);
            before.map_or(0, |line| new.at_line(line + 1))
        };
        (new.pc, new.returns) = (moved(old.pc), old.returns.iter().map(|&at| moved(at)).collect());
    }

    /// Registers, flags and files outlast a program.
    fn forget(&mut self) {
        self.abandon();
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.shows_stack = match (name, value.trim().to_lowercase().as_str()) {
            ("stack", "on") => true,
            ("stack", "off" | "none") => false,
            ("stack", _) => return Err("it is on or off".to_owned()),
            _ => return Err(format!("this machine has no setting {name}")),
        };
        Ok(())
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        vec![("stack", if self.shows_stack { "on" } else { "off" }.to_owned())]
    }

    fn start(
        &mut self,
        start: Start<'_>,
        watched: bool,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        self.task = Task { is_watched: watched, ..Task::default() };
        match start {
            Start::Line(keys) => {
                if let Some(mistake) = self.first_mistake(keys) {
                    self.calculator.set_message(Message::Nonexistent.to_string());
                    self.show_display(host);
                    return Err(vec![mistake]);
                }
                self.task.keys = keys.to_owned();
                return Ok(());
            }
            Start::Run(Some(number)) if self.listing.get(number).is_none() => {
                return Err(vec![Finding::error(format!("there is no step {number:02}"))]);
            }
            Start::Run(from) => {
                self.calculator.program = Program::new(self.steps.clone());
                self.calculator.program.pc = self.calculator.program.at_line(from.unwrap_or(0));
                self.calculator.lifts = true;
            }
            // After a single step the stack lift is as that step left it.
            Start::Continue => self.calculator.lifts |= self.held_at.is_none(),
        }
        self.held_at = None;
        self.calculator.clear_message();
        self.begin_running();
        Ok(())
    }

    fn run(&mut self, host: &mut dyn Host) -> Stop {
        loop {
            let stop = if let Some(tone) = self.task.tones.pop_front() {
                host.sound(tone);
                Some(Stop::Wait(tone.length))
            } else if let Some(waiting) = self.task.waiting.take() {
                self.attend(waiting, host)
            } else if self.task.spent >= running::SLICE {
                self.task.spent = 0;
                Some(Stop::Yield)
            } else if self.task.is_running {
                self.run_steps(host)
            } else {
                self.press_next_key(host)
            };
            if let Some(stop) = stop {
                return stop;
            }
        }
    }

    fn answer(&mut self, answer: Answer) {
        self.task.answer = Some(answer);
    }

    /// Ctrl-C is the R/S key. A function that was waiting starts again when the program goes on.
    fn suspend(&mut self, cause: Suspension, host: &mut dyn Host) {
        if let Some(Waiting::ForKey(Source::Step(at), ..)) = std::mem::take(&mut self.task).waiting
        {
            self.calculator.program.pc = at;
        }
        self.held_at = (cause == Suspension::Debugger).then_some(self.calculator.program.pc);
        self.show_display(host);
        self.show_stack(host);
    }

    fn abandon(&mut self) {
        self.expects_run = false;
        self.calculator.program.restart_at(0);
        self.held_at = None;
    }

    fn is_suspended(&self) -> bool {
        self.calculator.program.pc != 0
    }

    fn text_mode(&self) -> Option<TextMode> {
        self.calculator.flags.get(flag::ALPHA).then_some(TextMode {
            name: "ALPHA",
            way_out: "type ALPHA to turn that off",
            takes_code: false,
        })
    }

    fn variables(&self) -> Vec<(String, String)> {
        self.calculator.inventory()
    }

    fn value_of(&self, name: &str) -> Result<String, &'static str> {
        self.calculator.value_of(name).ok_or("a register, as 05 or X; ALPHA; or a flag, as FLAG 05")
    }

    fn take_reached(&mut self) -> Vec<u32> {
        let reached = self
            .reached
            .iter_mut()
            .enumerate()
            .filter_map(|(at, flag)| std::mem::take(flag).then_some(at));
        reached.filter_map(|at| self.calculator.program.get(at)?.line).collect()
    }

    fn awaited_key(&self) -> Option<&'static str> {
        self.expects_run.then_some("R/S")
    }
}
