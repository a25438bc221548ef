//! One platform at work: its interpreter, any board under that, and the time that a frame has.

use super::board::design::Wiring;
use super::board::{Board, Cost};
use super::cosmac::{Cosmac, Opcode};
use super::fonts;
use super::instruction::{Instruction, Register};
use super::interpreter::{Halt, Interpreter};
use super::platform::{Platform, Quirks};
use super::random::Random;
use super::screen::Bitmap;
use crate::machine::Waveform;

/// The pitch of a platform that has only one.
pub const BUZZER_HERTZ: f32 = 440.0;
/// The ETI-660's video chip divides this by one more than the pitch.
const ETI_TONE_HERTZ: f32 = 27_710.0;
/// The pitch that it has after a reset.
const ETI_FIRST_PITCH: u8 = 0x35;
/// The video chip gives notice of a frame so many cycles ahead.
const VIDEO_NOTICE: i64 = 56;

/// How much a frame does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// So many instructions, whichever they are.
    Instructions(u32),
    /// As many as there was time for on the real computer.
    Period,
}

/// The whole state of a running program.
pub struct Computer {
    pub interpreter: Interpreter,
    /// `None` on a platform that is only an interpreter.
    board: Option<Board>,
    pace: Pace,
    instructions_left: u32,
    /// Less than none if an instruction has run over into the frames to come.
    cycles_left: i64,
}

impl Computer {
    /// A computer that has just been switched on, for a program that ends before an address.
    pub fn new(
        platform: &'static Platform,
        quirks: Quirks,
        random: Random,
        program_end: usize,
    ) -> Self {
        let board = platform.design.map(|design| Board::new(design, program_end));
        let mut memory = match platform.design {
            Some(design) if design.habits.digit_buffer.is_some() => Vec::new(),
            Some(_) | None => fonts::bytes(platform.small_font, platform.big_font),
        };
        memory.resize(board.as_ref().map_or(platform.memory_bytes, |board| board.map.bytes), 0);
        Self {
            interpreter: Interpreter::new(platform, quirks, random, memory),
            board,
            pace: Pace::Instructions(0),
            instructions_left: 0,
            cycles_left: 0,
        }
    }

    pub fn platform(&self) -> &'static Platform {
        self.interpreter.platform
    }

    /// Puts a program's bytes in memory, each at its address, and gets ready to start it.
    pub fn load(&mut self, bytes: impl Iterator<Item = (u16, u8)>, start: u16) {
        for (address, byte) in bytes {
            self.store(address.into(), byte);
        }
        self.jump(start);
    }

    /// Writes a byte, unless memory ends before the address.
    pub fn store(&mut self, address: usize, byte: u8) {
        if let Some(cell) = self.interpreter.memory.get_mut(address) {
            *cell = byte;
        }
        if let Some(board) = &self.board {
            board.fetch_variables(&mut self.interpreter);
        }
    }

    /// The byte at any address.
    pub fn read(&self, address: u16) -> u8 {
        let memory = &self.interpreter.memory;
        match &self.board {
            Some(board) => board.read(memory, address),
            None => memory.get(usize::from(address)).copied().unwrap_or(0),
        }
    }

    pub fn set_variable(&mut self, register: Register, value: u8) {
        self.interpreter.put(register, value);
        if let Some(board) = &self.board {
            board.store_variables(&mut self.interpreter);
        }
    }

    /// Makes the CHIP-8 instruction at an address the next, whatever the program was waiting for.
    pub fn jump(&mut self, address: u16) {
        self.interpreter.pc = address;
        self.interpreter.key_wait = None;
        if let Some(board) = &mut self.board {
            board.abandon_routine();
        }
    }

    /// The processor, while it runs a routine of machine code.
    pub fn routine(&self) -> Option<&Cosmac> {
        self.board.as_ref()?.routine()
    }

    /// The processor, from the first routine on. Between routines it is as the last one left it.
    pub fn used_processor(&self) -> Option<&Cosmac> {
        self.board.as_ref()?.used_processor()
    }

    pub fn routine_mut(&mut self) -> Option<&mut Cosmac> {
        self.board.as_mut()?.routine_mut()
    }

    /// The address of the next instruction, in either instruction set.
    pub fn next_address(&self) -> u16 {
        self.routine().map_or(self.interpreter.pc, Cosmac::pc)
    }

    /// The return address of each call, the newest first.
    pub fn returns(&self) -> Vec<u16> {
        match &self.board {
            Some(board) => board.returns(&self.interpreter.memory),
            None => self.interpreter.call_stack.iter().rev().copied().collect(),
        }
    }

    /// What is on the screen, whether or not the display is on.
    pub fn bitmap(&self) -> Bitmap {
        match &self.board {
            Some(board) => board.bitmap(&self.interpreter.memory),
            None => self.interpreter.screen.bitmap.clone(),
        }
    }

    pub fn is_display_on(&self) -> bool {
        self.board.as_ref().is_none_or(|board| board.is_display_on)
    }

    /// For how many frames the sound is to go on, this one included.
    pub fn frames_of_sound(&self) -> u8 {
        let is_speaker_on = self.board.as_ref().is_some_and(Board::is_speaker_on);
        self.interpreter.sound.max(is_speaker_on.into())
    }

    /// The sound, if it is one that the program may change from frame to frame.
    pub fn waveform(&self) -> Option<Waveform> {
        let Some(board) = &self.board else { return self.interpreter.waveform() };
        if board.design.wiring == Some(Wiring::Eti660) {
            let divisor = f32::from(board.pitch.unwrap_or(ETI_FIRST_PITCH)) + 1.0;
            Some(Waveform::square(ETI_TONE_HERTZ / divisor))
        } else {
            board.is_speaker_on().then(|| Waveform::square(BUZZER_HERTZ))
        }
    }

    pub fn set_key(&mut self, key: u8, is_down: bool) {
        let keys = &mut self.interpreter.keys;
        let ends_wait = match &self.board {
            Some(board) if board.design.habits.takes_key_on_press => {
                is_down && keys.is_ready_for_press()
            }
            Some(_) | None => !is_down,
        };
        keys.set(key, is_down);
        if ends_wait && let Some(register) = self.interpreter.key_wait.take() {
            self.set_variable(register, key);
        }
    }

    /// Gives a new frame its time.
    pub fn begin_frame(&mut self, pace: Pace) {
        self.pace = pace;
        self.instructions_left = match pace {
            Pace::Instructions(count) => count,
            Pace::Period => u32::MAX,
        };
        self.cycles_left = self.cycles_left.min(0) + self.cycles_a_frame();
    }

    fn cycles_a_frame(&self) -> i64 {
        let Some(board) = &self.board else { return 0 };
        let timing = board.design.timing;
        match self.pace {
            // Only machine code spends these. It is sped up as much as the instructions are.
            Pace::Instructions(count) => {
                let usual_count = i64::from(self.platform().instructions_a_frame);
                (i64::from(timing.frame) * i64::from(count) / usual_count).max(1)
            }
            Pace::Period if !board.is_display_on => timing.blank_frame.into(),
            Pace::Period => {
                let delay_tick = timing.delay_tick * u32::from(self.interpreter.delay > 0);
                let sound_tick = timing.sound_tick * u32::from(self.interpreter.sound > 0);
                (timing.frame - delay_tick - sound_tick).into()
            }
        }
    }

    /// Whether the frame has another instruction to run.
    pub fn has_work(&self) -> bool {
        let may_interpret = self.interpreter.key_wait.is_none() && self.instructions_left > 0;
        match &self.board {
            None => may_interpret,
            Some(board) if board.is_held_by_tone || self.cycles_left <= 0 => false,
            Some(board) => may_interpret || board.routine().is_some(),
        }
    }

    /// Runs up to so many instructions of the frame.
    pub fn run(&mut self, most: u32) -> Result<(), Halt> {
        if self.board.is_none() && self.has_work() {
            let count = most.min(self.instructions_left);
            match self.interpreter.run(count) {
                Ok(()) => self.instructions_left -= count,
                Err(Halt::EndOfFrame) => self.instructions_left = 0,
                Err(halt) => return Err(halt),
            }
            return Ok(());
        }
        for _ in 0..most {
            if !self.has_work() {
                break;
            }
            self.step_board()?;
        }
        Ok(())
    }

    fn step_board(&mut self) -> Result<(), Halt> {
        let Some(board) = &mut self.board else { return Ok(()) };
        if board.routine().is_some() {
            let is_video_due = self.cycles_left <= VIDEO_NOTICE;
            let opcode = board.step_routine(&mut self.interpreter, is_video_due)?;
            self.cycles_left -= i64::from(opcode.cycles());
            if opcode == Opcode::Idle {
                self.cycles_left = 0;
            }
            return Ok(());
        }

        let (instruction, cost) = board.step(&mut self.interpreter)?;
        let waits = matches!(instruction, Instruction::Draw(..)) && self.interpreter.quirks.vblank;
        self.instructions_left = if waits { 0 } else { self.instructions_left - 1 };
        if self.pace == Pace::Period {
            self.charge(cost, waits);
        }
        Ok(())
    }

    fn charge(&mut self, cost: Cost, waits_for_frame: bool) {
        self.cycles_left -= i64::from(cost.cycles);
        if waits_for_frame {
            // What is left of the frame in which the wait begins is lost.
            self.cycles_left -= self.cycles_left.rem_euclid(self.cycles_a_frame());
        }
        self.cycles_left -= i64::from(cost.after_wait);
    }

    /// Counts the timers down.
    pub fn end_frame(&mut self) {
        let interpreter = &mut self.interpreter;
        interpreter.delay = interpreter.delay.saturating_sub(1);
        interpreter.sound = interpreter.sound.saturating_sub(1);
        if let Some(board) = &mut self.board {
            board.is_held_by_tone &= interpreter.sound > 0;
            board.tick(interpreter.sound);
        }
    }
}
