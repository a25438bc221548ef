//! GW-BASIC's system: the parts of the PC, and what the VM asks of them.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::clock::Clock;
use super::disk::Disk;
use super::display::Display;
use super::errors::report_text;
use super::events::{Event, Traps};
use super::keyboard::{Keyboard, Keystroke};
use super::memory::Memory;
use super::numbers::random::Generator;
use super::pace::Pace;
use super::sound::{MusicState, Speaker};
use super::tokenised::{self, ListedLine};
use super::{CALL_COST, events, input, print};
use crate::basic::fault::Fault;
use crate::basic::syntax::ast::{StatementKind, Type};
use crate::basic::system::{Input, Io, Printed, Report, Step, System, no_such_setting};
use crate::basic::vm::StopReason;
use crate::basic::words::Value;
use crate::machine::speed::Speed;
use crate::machine::{Answer, Host, Key, Picture, Start, Stop};

/// A program that looks for a key, or for anything else that it waits for, is held up this long.
/// A PC took about as long over a loop around INKEY$.
pub const POLL_TIME: Duration = Duration::from_millis(4);

/// The PC, as a program sees it.
#[derive(Default)]
pub struct Computer {
    pub display: Display,
    /// The display of the last run, kept for CONT while direct lines print without it.
    saved_display: Option<Display>,
    pub keyboard: Keyboard,
    pub speaker: Speaker,
    pub music: MusicState,
    pub clock: Clock,
    pub disk: Disk,
    pub memory: Memory,
    pub traps: Traps,
    speed: Speed,
    pub pace: Pace,
    pub generator: Generator,
    /// The file that the current PRINT or INPUT works on.
    pub channel: Option<usize>,
    /// What came of the last wait for a line or a key.
    pub answer: Option<Answer>,
    /// The items of an INPUT that no variable has taken yet.
    pub input_items: VecDeque<Vec<u8>>,
    /// Whether TRON is in force.
    pub traces: bool,
    /// What ENVIRON has set. A program sees nothing of the real environment.
    pub environment: BTreeMap<Vec<u8>, Vec<u8>>,
    /// The lines of the tokenised file that the program came from, by their numbers.
    pub listed_lines: BTreeMap<u32, ListedLine>,
}

impl Computer {
    /// Queues a key, unless it sets off a trap.
    fn press(&mut self, key: Key) {
        let Key::Press(character) = key else { return };
        let stroke = Keystroke::of(character);
        self.keyboard.hold(stroke);
        if character == ' ' {
            self.traps.raise(Event::Button(0));
        }
        if !self.traps.catch(stroke) {
            self.keyboard.queue(stroke);
        }
    }

    /// Takes in the keys that a player has pressed, without waiting. A pipe's input is left for the
    /// statements that ask for it.
    pub fn poll_keys(&mut self, host: &mut dyn Host) {
        if !host.can_animate() {
            return;
        }
        let key = host.poll_key();
        self.pace.note_poll(self.display.changes(), key.is_none());
        if let Some(key) = key {
            self.press(key);
            self.keyboard.drop_overflow();
        }
    }

    /// The same, for a word that a program may well be going round a loop on.
    pub fn poll_and_rest(&mut self, host: &mut dyn Host) {
        self.poll_keys(host);
        if host.can_animate() && !self.pace.is_slowed() {
            self.speaker.rest(POLL_TIME);
        }
    }

    /// Lets the music play on, and the keys come up.
    pub fn pass(&mut self, time: Duration) {
        let notes_before = self.speaker.notes_in_background();
        self.speaker.pass(time);
        self.keyboard.pass(time);
        self.traps.pass(time, notes_before, self.speaker.notes_in_background());
    }

    /// Gets ready to wait for the user, who may take any time, or never come back.
    pub fn await_user(&mut self, host: &mut dyn Host) -> Result<(), Fault> {
        self.pass(Duration::MAX);
        self.pace.note_question();
        self.disk.save_records(host)
    }
}

impl System for Computer {
    fn print(&mut self, item: Printed<'_>, io: &mut Io<'_>) -> Result<(), Fault> {
        io.meter.spend(CALL_COST);
        print::print(self, item, io.host)
    }

    fn begin_input(&mut self, input: &Input, io: &mut Io<'_>) -> Result<(), StopReason> {
        io.meter.spend(CALL_COST);
        if self.channel.is_some() {
            return Ok(());
        }
        if self.answer.is_none() {
            io.meter.spend_on_chars(input.question.prompt.chars().count());
        }
        input::ask_for_items(self, input, io)
    }

    fn input_item(
        &mut self,
        input: &Input,
        position: usize,
        io: &mut Io<'_>,
    ) -> Result<Value, StopReason> {
        io.meter.spend(CALL_COST);
        let is_text = input.kinds.get(position) == Some(&Type::Text);
        match self.channel {
            Some(number) => {
                Ok(self.disk.read_item(number, is_text, input.question.is_whole_line())?)
            }
            None => Ok(input::next_item(self, is_text)),
        }
    }

    /// Queues a key that was pressed, or keeps any other answer for the statement that waits.
    fn answer(&mut self, answer: Answer) {
        match answer {
            Answer::Key(key) => self.press(key),
            other => self.answer = Some(other),
        }
    }

    fn random(&mut self, argument: f64, _host: &mut dyn Host) -> f64 {
        self.generator.draw(argument)
    }

    fn report(&mut self, report: Report<'_>, host: &mut dyn Host) {
        let text = report_text(report) + "\n";
        match report {
            Report::Warning { .. } => self.display.print(text.as_bytes(), host),
            Report::Error { .. } | Report::Break { .. } => {
                self.display.print_closing_message(text.as_bytes(), host);
            }
        }
    }

    /// Drops what is left of the last run's waits, and chooses the display. CONT gets that of the
    /// last run back, and so does a direct line if that has graphics, so that it can draw on. Any
    /// other start gets a fresh one, and saves the last run's.
    fn start(&mut self, start: Start<'_>, host: &mut dyn Host) {
        self.answer = None;
        self.channel = None;
        self.speaker = Speaker::default();
        self.pace = Pace::new(self.speed, self.speed == Speed::Auto && host.prefers_pace());
        self.disk.start();
        let current = std::mem::take(&mut self.display);
        let has_graphics = current.screen.mode().graphics.is_some();
        let last_run = match self.saved_display.take() {
            Some(saved) if !has_graphics => saved,
            _ => current,
        };
        if start == Start::Continue {
            self.display = last_run;
            self.display.resume();
        } else if has_graphics {
            self.display = last_run;
            self.display.return_to_stream();
        } else {
            self.saved_display = Some(last_run);
        }
    }

    fn reset(&mut self) {
        let Self { speed, pace, listed_lines, .. } = std::mem::take(self);
        *self = Self { speed, pace, listed_lines, ..Self::default() };
    }

    fn clear(&mut self) {
        self.generator = Generator::default();
        self.music = MusicState::default();
        self.traps = Traps::default();
        self.memory.pointers.clear();
        self.disk.fields.untie_all();
    }

    fn abandon_statement(&mut self) {
        self.clock.thaw();
        self.channel = None;
    }

    fn update_display(&mut self, stop: &Stop, host: &mut dyn Host) {
        if matches!(stop, Stop::Finished | Stop::Failed(_)) {
            self.speaker.hush_if_endless(host);
            self.display.leave(host);
            if let Some(remark) = self.pace.take_remark() {
                host.remark(remark);
            }
        } else {
            self.display.refresh(matches!(stop, Stop::WantsLine | Stop::WantsKey(None)), host);
        }
    }

    fn must_wait(&self) -> bool {
        self.speaker.must_wait()
    }

    fn next_wait(&mut self, host: &mut dyn Host) -> Option<Duration> {
        let duration = self.speaker.next_wait(host)?;
        self.pass(duration);
        Some(duration)
    }

    fn watches_statements(&self, program: &[&StatementKind]) -> bool {
        self.pace.may_slow(program)
    }

    fn begin_statement(&mut self, step: &Step<'_>, host: &mut dyn Host) -> Option<u32> {
        if let Some(handler) = events::due_handler(self, step, host) {
            return Some(handler);
        }
        if let Some(line) = step.opened_line
            && self.traces
        {
            self.display.print(format!("[{line}]").as_bytes(), host);
        }
        if let Some(duration) = self.pace.step(step.kind) {
            self.speaker.rest(duration);
        }
        None
    }

    fn expects_event(&self) -> bool {
        self.traps.is_timer_on() || self.traps.awaits_music(self.speaker.notes_in_background())
    }

    fn save_files(&mut self, host: &mut dyn Host) -> Result<(), Fault> {
        self.disk.save_all(host)
    }

    fn end(&mut self, host: &mut dyn Host) -> Result<(), Fault> {
        self.disk.close_all(host)
    }

    fn note_file(&mut self, bytes: &[u8]) {
        self.listed_lines = tokenised::listed_lines(bytes);
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "speed" => self.speed = Speed::parse(value)?,
            _ => return Err(no_such_setting(name)),
        }
        Ok(())
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        vec![("speed", self.speed.describe())]
    }

    fn screenshot(&self) -> Option<Picture> {
        Some(self.display.screenshot())
    }
}
