//! A frame at a time: its keys, its instructions, and what the host is told when they stop.

use super::Chip8;
use crate::chip8::core::{Fault, Halt};
use crate::chip8::image;
use crate::chip8::inspection::Coming;
use crate::chip8::keypad::{LEAVE, RESET};
use crate::chip8::run::Run;
use crate::diagnostic::Finding;
use crate::machine::{Activity, Host, Key, KeyCode, Position, Stop};

/// A frame of more instructions than this is run in several slices.
const INSTRUCTIONS_A_SLICE: u32 = 200_000;

/// What came of running a frame, or a slice of one.
pub enum Progress {
    /// The run stops for this reason, and can go on from there.
    Paused(Stop),
    /// The program has ended itself.
    Ended,
}

impl Chip8 {
    /// Applies the keys that the setting `keys` gives for a frame.
    fn apply_scripted_keys(&mut self, frame: u64) {
        let events = &self.settings.keys;
        let first_due = events.partition_point(|event| event.frame < frame);
        for event in events.iter().skip(first_due).take_while(|event| event.frame == frame) {
            self.computer.set_key(event.key, event.is_down);
        }
    }

    /// Applies the keys for a new frame. Returns false if there is to be none: the run has had its
    /// number of frames, or the player has left.
    fn begin_frame(&mut self, run: &mut Run, host: &mut dyn Host) -> bool {
        if run.last_frame == Some(run.frame) {
            return false;
        }
        self.apply_scripted_keys(run.frame);
        while run.is_live()
            && let Some(key) = host.poll_key()
        {
            let is_down = matches!(key, Key::Press(_));
            match key.code() {
                LEAVE if is_down => return false,
                RESET if is_down => self.reset(self.computer.platform(), run.start, host),
                KeyCode::Character(character) => {
                    if let Some(digit) = character.to_digit(16) {
                        self.computer.set_key(digit as u8, is_down);
                    }
                }
                _ => {}
            }
        }
        self.computer.begin_frame(self.settings.pace(self.computer.platform()));
        run.is_in_frame = true;
        run.was_waiting = self.computer.interpreter.key_wait.is_some();
        true
    }

    /// Runs a frame, or a slice of it.
    pub(super) fn advance(&mut self, run: &mut Run, host: &mut dyn Host) -> Progress {
        if !run.is_in_frame && !self.begin_frame(run, host) {
            run.show_last(&self.computer, host);
            return Progress::Paused(Stop::Finished);
        }
        if run.is_watched && !run.is_step_announced && self.computer.has_work() {
            run.is_step_announced = true;
            return Progress::Paused(Stop::Step(self.position()));
        }
        run.is_step_announced = false;

        match self.computer.run(if run.is_watched { 1 } else { INSTRUCTIONS_A_SLICE }) {
            Ok(()) if self.computer.has_work() => Progress::Paused(Stop::Yield),
            Ok(()) | Err(Halt::EndOfFrame) => {
                Progress::Paused(run.end_frame(&mut self.computer, host))
            }
            Err(Halt::Fault(fault)) => {
                run.show_last(&self.computer, host);
                Progress::Paused(Stop::Failed(self.finding(fault)))
            }
            Err(Halt::JumpToSelf) => self.finish(run, "jumps to itself", host),
            Err(Halt::Exit) => self.finish(run, "exits", host),
            Err(Halt::Monitor) => self.finish(run, "returns to the monitor", host),
        }
    }

    /// Tells the host that the program has ended itself, and how.
    fn finish(&self, run: &mut Run, how: &str, host: &mut dyn Host) -> Progress {
        run.play_sound(&self.computer, u8::MAX, host);
        run.inspect(&self.computer, host);
        host.note_activity(Activity::Finished(&self.computer.bitmap().picture()));
        run.show_last(&self.computer, host);
        let here = self.computer.next_address();
        host.remark(&format!("the program has finished: it {how} at {here:04X}"));
        Progress::Ended
    }

    fn position(&self) -> Position {
        let here = self.computer.next_address();
        let Coming { hex, meaning, .. } = Coming::at(&self.computer, here);
        let text = format!("{hex:4}  {meaning}");
        Position { line: here.into(), span: 0..text.len(), opens_line: true, text: Some(text) }
    }

    fn finding(&self, fault: Fault) -> Finding {
        let here = self.computer.next_address();
        let Coming { hex, length, .. } = Coming::at(&self.computer, here);
        let message = match fault {
            Fault::PcOutsideMemory if self.computer.interpreter.word(here).is_none() => {
                format!("{here:04X} {fault}")
            }
            _ => format!("{hex} at {here:04X} {fault}"),
        };
        let typed = if self.computer.routine().is_some() { None } else { self.image.word(here) };
        let error = Finding::error(message).maybe_hint(fault.hint(self.computer.platform(), typed));
        Finding { place: image::place(&self.listing, here, length), ..error }
    }
}
