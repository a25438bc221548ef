//! The HP-41 as a [`Machine`]: a line of keystrokes, any of which may start the program.

#![deny(clippy::wildcard_enum_match_arm)]

mod keyboard;
mod running;
mod single_keys;

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use super::calculator::{Calculator, Instruction, NO_PRINTER, Program, flag};
use super::fault::Message;
use super::functions::KeyHandler;
use super::key_mode::KeyMode;
use super::lcd;
use super::step::Step;
use super::text::instructions;
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::machine::{
    Activity, Answer, Host, Key, Keyboard, Machine, Panel, Picture, Setting, Start, Stop,
    Suspension, TextMode, Tone,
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
    /// Whether RUN starts key mode.
    runs_in_key_mode: bool,
    /// Whether the listing can put dots on the paper.
    prints_dots: bool,
}

/// The options that SET and the command line can change.
pub static SETTINGS: [Setting; 3] = [
    Setting {
        name: "stack",
        value: Setting::SWITCH,
        help: "Show T, Z, Y, X and L after each line",
    },
    Setting { name: "printer", value: Setting::SWITCH, help: "Plug in the 82143A printer" },
    Setting {
        name: "key-mode",
        value: Setting::SWITCH,
        help: "Run in key mode, where each key is a key of the calculator",
    },
];

/// The state of one typed line or one run, from its start until it finishes or is suspended.
#[derive(Default)]
struct Task {
    /// The typed line.
    keys: String,
    /// How many bytes of `keys` have been pressed.
    pressed: usize,
    is_running: bool,
    /// Whether the program has been started. If so, the line prints only what the run prints.
    has_run: bool,
    /// Whether the debugger wants a stop before each step.
    is_watched: bool,
    /// Whether the debugger has had its stop before the next step.
    is_announced: bool,
    /// How much of the slice has been used.
    spent: u32,
    /// The tones that are still to be sounded.
    tones: VecDeque<Tone>,
    waiting: Option<Waiting>,
    answer: Option<Answer>,
    /// The error to report when the line finishes.
    error: Option<Finding>,
    key_mode: Option<KeyMode>,
    /// Whether key mode has carried out its keystrokes, and needs more.
    awaits_key: bool,
}

/// Where the step that is being executed came from.
#[derive(Clone)]
enum StepSource {
    /// A place in program memory.
    Program(usize),
    /// A part of the typed line.
    Keyboard(Range<usize>),
}

/// A function that is waiting for input.
enum Waiting {
    /// GETKEY or GETKEYX, for a key, up to a time in tenths of a second.
    ForKey { source: StepSource, tenths: u16, finish: KeyHandler },
    /// ED, for the next record.
    ForRecord(StepSource),
}

impl Hp41 {
    /// A calculator as it is after MEMORY LOST.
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
            runs_in_key_mode: false,
            prints_dots: false,
        }
    }

    fn panel(&self, text: String) -> Panel {
        Panel::Lcd { text, annunciators: self.calculator.annunciators(self.task.is_running) }
    }

    fn show(&mut self, text: String, host: &mut dyn Host) {
        self.show_panel(&self.panel(text), host);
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
        let was_shown = match &mut self.calculator.message {
            Some(message) if message.is_on_paper => return,
            Some(message) => std::mem::replace(&mut message.is_shown, true),
            None => false,
        };
        if !was_shown {
            self.show(self.calculator.display(), host);
        } else if !self.task.is_running && self.task.key_mode.is_none() {
            host.note_activity(Activity::StoppedOn(&self.panel(self.calculator.display())));
        }
    }

    /// Goes on with a function that was waiting if its answer has come, and otherwise asks for one.
    fn resume_waiting(&mut self, waiting: Waiting, host: &mut dyn Host) -> Option<Stop> {
        let answer = self.task.answer.take();
        match waiting {
            Waiting::ForKey { source, tenths, finish } => {
                let key = if let Some(Answer::Key(Key::Press(key))) = answer {
                    Some(key)
                } else if let Some(Answer::Nothing) = answer {
                    None
                } else {
                    self.task.waiting = Some(Waiting::ForKey { source, tenths, finish });
                    let timeout = Duration::from_millis(u64::from(tenths) * 100);
                    return Some(Stop::WantsKey(Some(timeout)));
                };
                let outcome = finish(&mut self.calculator, key);
                self.apply_outcome(outcome, source, host)
            }
            Waiting::ForRecord(source) => match answer {
                Some(Answer::Line(line)) if !line.is_empty() => {
                    self.add_record(&line, source, host)
                }
                // An empty line, or any other answer, ends ED.
                Some(_) => None,
                None => {
                    self.task.waiting = Some(Waiting::ForRecord(source));
                    Some(Stop::WantsLine)
                }
            },
        }
    }

    /// Appends a line typed in ED to the working file. Unless that fails, ED waits for another.
    fn add_record(&mut self, line: &str, source: StepSource, host: &mut dyn Host) -> Option<Stop> {
        let record: Vec<u8> = line.chars().filter_map(super::charset::code).collect();
        let outcome = self.calculator.write_text(|file, _| file.append_record(&record));
        if outcome.is_ok() {
            self.task.waiting = Some(Waiting::ForRecord(source.clone()));
        }
        self.apply_outcome(outcome, source, host)
    }
}

impl Machine for Hp41 {
    /// The place in the program, and the pending returns, stay with their step numbers.
    fn load(&mut self, listing: &Listing) {
        self.steps = instructions(listing);
        self.prints_dots = self.steps.iter().any(|instruction| {
            matches!(instruction.step, Ok(Step::Function(function, _)) if function.prints_dots())
        });
        self.listing = listing.clone();
        self.reached = vec![false; self.steps.len()];
        let old = std::mem::replace(&mut self.calculator.program, Program::new(self.steps.clone()));
        self.calculator.program.take_position_from(&old);
    }

    /// Registers, flags and files outlast a program.
    fn clear_program_state(&mut self) {
        self.discard_run();
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let is_on = match value.trim().to_lowercase().as_str() {
            "on" => Ok(true),
            "off" | "none" => Ok(false),
            _ => Err("it is on or off".to_owned()),
        };
        match name {
            "stack" => self.shows_stack = is_on?,
            "printer" => self.calculator.plug_in_printer(is_on?),
            "key-mode" => self.runs_in_key_mode = is_on?,
            _ => return Err(format!("this machine has no setting {name}")),
        }
        Ok(())
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        let switches = [
            ("stack", self.shows_stack),
            ("printer", self.calculator.printer.is_plugged_in),
            ("key-mode", self.runs_in_key_mode),
        ];
        switches.map(|(name, is_on)| (name, if is_on { "on" } else { "off" }.to_owned())).into()
    }

    fn already_follows(&self, finding: &Finding) -> bool {
        self.calculator.printer.is_plugged_in && finding.message == NO_PRINTER
    }

    fn start(
        &mut self,
        start: Start<'_>,
        watched: bool,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        host.use_keyboard(Keyboard::Typing);
        self.task = Task { is_watched: watched, ..Task::default() };
        match start {
            Start::Line(keys) => {
                if let Some(error) = self.first_parse_error(keys) {
                    self.calculator.set_message(Message::Nonexistent.to_string());
                    self.show_display(host);
                    return Err(vec![error]);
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
                self.calculator.stack_lift = true;
            }
            // After a single step the stack lift is as that step left it.
            Start::Continue => self.calculator.stack_lift |= self.held_at.is_none(),
        }
        if self.runs_in_key_mode && !watched {
            self.task.key_mode = Some(KeyMode::default());
        }
        self.held_at = None;
        self.calculator.clear_message();
        self.begin_running();
        Ok(())
    }

    fn run(&mut self, host: &mut dyn Host) -> Stop {
        // A key that GETKEY waits for is the program's.
        if self.task.waiting.is_none() {
            self.poll_keys(host);
        }
        loop {
            let stop = if let Some(tone) = self.task.tones.pop_front() {
                host.sound(tone);
                Some(Stop::Wait(tone.length))
            } else if let Some(waiting) = self.task.waiting.take() {
                self.resume_waiting(waiting, host)
            } else if self.task.spent >= running::SLICE {
                self.task.spent = 0;
                Some(Stop::Yield)
            } else if self.task.is_running {
                self.run_steps(host)
            } else if self.task.awaits_key {
                self.await_key(host)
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
        let task = std::mem::take(&mut self.task);
        if let Some(Waiting::ForKey { source: StepSource::Program(at), .. }) = task.waiting {
            self.calculator.program.pc = at;
        }
        self.held_at =
            if cause == Suspension::Debugger { Some(self.calculator.program.pc) } else { None };
        self.show_display(host);
        self.show_stack(host);
    }

    fn discard_run(&mut self) {
        self.expects_run = false;
        self.calculator.program.restart_at(0);
        self.held_at = None;
    }

    fn is_suspended(&self) -> bool {
        self.calculator.program.pc != 0
    }

    fn text_mode(&self) -> Option<TextMode> {
        if !self.calculator.flags.get(flag::ALPHA) {
            return None;
        }
        Some(TextMode {
            name: "ALPHA",
            exit_hint: "type ALPHA to turn that off",
            exit_line: Some("ALPHA"),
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
        let mut lines: Vec<u32> = Vec::new();
        for (at, reached) in self.reached.iter_mut().enumerate() {
            if std::mem::take(reached)
                && let Some(line) = self.calculator.program.line_at(at)
            {
                lines.push(line);
            }
        }
        lines
    }

    fn screenshot(&self) -> Option<Picture> {
        let annunciators = self.calculator.annunciators(self.task.is_running);
        Some(lcd::draw(&self.calculator.display_in_places(), &annunciators))
    }

    fn panel_at_rest(&self) -> Option<Panel> {
        Some(self.panel(self.calculator.display()))
    }

    fn awaited_key(&self) -> Option<&'static str> {
        self.expects_run.then_some("R/S")
    }
}
