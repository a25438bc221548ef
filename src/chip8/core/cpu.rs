//! Runs instructions.

use super::fault::Fault;
use super::fonts::{self, BIG_DIGIT_BYTES, BIG_FONT_START, SMALL_DIGIT_BYTES};
use super::instruction::{Instruction, LONG_INDEX, Register};
use super::platform::{InstructionSet, Platform, Quirks};
use super::random::Random;
use super::screen::{Placement, Screen};
use super::{MAX_MEMORY_BYTES, START};

/// This many calls can wait for their returns.
pub const MAX_CALL_DEPTH: usize = 16;
const V0: Register = Register(0);
const VF: Register = Register(15);
/// The pitch of a platform that has only one.
const BUZZER_HERTZ: f32 = 440.0;

/// Why the rest of a frame's instructions do not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// It has drawn, or waits for a key.
    Frame,
    /// It jumps to itself, which is how a program ends.
    Spins,
    Exit,
    /// The program counter stays at the instruction.
    Fault(Fault),
}

pub struct Cpu {
    pub platform: &'static Platform,
    pub quirks: Quirks,
    pub memory: Box<[u8]>,
    pub registers: [u8; 16],
    pub index: u16,
    pub counter: u16,
    pub returns: Vec<u16>,
    pub delay: u8,
    pub sound: u8,
    pub screen: Screen,
    pub random: Random,
    /// The register that gets the next key to be released.
    pub awaiting: Option<Register>,
    /// For each address, whether an instruction there has been fetched.
    pub reached: Box<[bool; MAX_MEMORY_BYTES]>,
    /// A bit for each key that is down.
    keys: u16,
    flags: [u8; 16],
    /// XO-CHIP's waveform, a bit a sample, and how fast it plays.
    pattern: Option<u128>,
    pitch: u8,
}

impl Cpu {
    pub fn new(platform: &'static Platform, quirks: Quirks, random: Random) -> Self {
        let memory =
            fonts::bytes(platform.small_font, platform.big_font).chain(std::iter::repeat(0));
        Self {
            platform,
            quirks,
            memory: memory.take(platform.memory_bytes).collect(),
            registers: [0; 16],
            index: 0,
            counter: START,
            returns: Vec::new(),
            delay: 0,
            sound: 0,
            screen: Screen::new(),
            random,
            awaiting: None,
            reached: Box::new([false; MAX_MEMORY_BYTES]),
            keys: 0,
            flags: [0; 16],
            pattern: None,
            pitch: 64,
        }
    }

    pub fn set_key(&mut self, key: u8, is_down: bool) {
        let bit = 1 << (key & 15);
        self.keys = if is_down { self.keys | bit } else { self.keys & !bit };
        if let Some(register) = self.awaiting.take_if(|_| !is_down) {
            self.put(register, key);
        }
    }

    pub fn release_all_keys(&mut self) {
        self.keys = 0;
    }

    pub fn tick_timers(&mut self) {
        self.delay = self.delay.saturating_sub(1);
        self.sound = self.sound.saturating_sub(1);
    }

    /// The pitch of the sound. A waveform is heard as a square wave with as many cycles.
    pub fn hertz(&self) -> f32 {
        self.pattern.map_or(BUZZER_HERTZ, |samples| {
            let samples_a_second = 4000.0 * ((f32::from(self.pitch) - 64.0) / 48.0).exp2();
            let cycles = (samples & !samples.rotate_left(1)).count_ones();
            samples_a_second * cycles as f32 / u128::BITS as f32
        })
    }

    pub fn word(&self, address: u16) -> Option<u16> {
        let at = usize::from(address);
        Some(u16::from_be_bytes(self.memory.get(at..at + 2)?.try_into().ok()?))
    }

    /// Runs so many instructions, unless one of them ends the frame.
    #[inline(never)]
    pub fn run(&mut self, count: u32) -> Result<(), Pause> {
        // Kept in a local, the program counter stays in a register.
        let mut counter = self.counter;
        for _ in 0..count {
            if let Some(reached) = self.reached.get_mut(usize::from(counter)) {
                *reached = true;
            }
            let word = self.word(counter).ok_or(Pause::Fault(Fault::RanOff));
            match word.and_then(|word| self.execute(word, counter)) {
                Ok(next) => counter = next,
                Err(pause) => {
                    std::hint::cold_path();
                    self.counter =
                        if pause == Pause::Frame { counter.wrapping_add(2) } else { counter };
                    return Err(pause);
                }
            }
        }
        self.counter = counter;
        Ok(())
    }

    #[inline(always)]
    fn get(&self, register: Register) -> u8 {
        self.registers.get(usize::from(register.0 & 15)).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn put(&mut self, register: Register, value: u8) {
        self.registers
            .get_mut(usize::from(register.0 & 15))
            .into_iter()
            .for_each(|held| *held = value);
    }

    /// The flag is written last, and so wins if VX is VF.
    #[inline(always)]
    fn put_with_flag(&mut self, register: Register, value: u8, flag: bool) {
        self.put(register, value);
        self.put(VF, flag.into());
    }

    #[inline(always)]
    fn put_logic(&mut self, register: Register, value: u8) {
        self.put(register, value);
        if self.quirks.logic {
            self.put(VF, 0);
        }
    }

    #[inline(always)]
    fn skip_if(&self, holds: bool, next: u16) -> u16 {
        match holds {
            false => next,
            true if self.word(next) == Some(LONG_INDEX)
                && self.platform.instructions == InstructionSet::Xo =>
            {
                next.wrapping_add(4)
            }
            true => next.wrapping_add(2),
        }
    }

    fn is_down(&self, key: Register) -> bool {
        self.keys >> (self.get(key) & 15) & 1 == 1
    }

    /// Returns the address of the next instruction.
    #[inline(always)]
    fn execute(&mut self, word: u16, here: u16) -> Result<u16, Pause> {
        use Instruction as Is;
        let next = here.wrapping_add(2);
        match Instruction::decode(word) {
            Is::Jump(to) if to == here => return Err(Pause::Spins),
            Is::Jump(to) => return Ok(to),
            Is::JumpPlus(x, base) => {
                return Ok(base + u16::from(self.get(if self.quirks.jump { x } else { V0 })));
            }
            Is::Call(_) if self.returns.len() == MAX_CALL_DEPTH => {
                return Err(Pause::Fault(Fault::StackFull));
            }
            Is::Call(to) => {
                self.returns.push(next);
                return Ok(to);
            }
            Is::Return => return self.returns.pop().ok_or(Pause::Fault(Fault::StackEmpty)),
            Is::SkipIfIs(x, value) => return Ok(self.skip_if(self.get(x) == value, next)),
            Is::SkipIfIsNot(x, value) => return Ok(self.skip_if(self.get(x) != value, next)),
            Is::SkipIfEqual(x, y) => return Ok(self.skip_if(self.get(x) == self.get(y), next)),
            Is::SkipIfUnequal(x, y) => return Ok(self.skip_if(self.get(x) != self.get(y), next)),
            Is::SkipIfDown(x) => return Ok(self.skip_if(self.is_down(x), next)),
            Is::SkipIfUp(x) => return Ok(self.skip_if(!self.is_down(x), next)),
            Is::Set(x, value) => self.put(x, value),
            Is::Increase(x, value) => self.put(x, self.get(x).wrapping_add(value)),
            Is::Copy(x, y) => self.put(x, self.get(y)),
            Is::Or(x, y) => self.put_logic(x, self.get(x) | self.get(y)),
            Is::And(x, y) => self.put_logic(x, self.get(x) & self.get(y)),
            Is::Xor(x, y) => self.put_logic(x, self.get(x) ^ self.get(y)),
            Is::Add(x, y) => {
                let (sum, carries) = self.get(x).overflowing_add(self.get(y));
                self.put_with_flag(x, sum, carries);
            }
            Is::Subtract(x, y) => self.subtract(x, self.get(x), self.get(y)),
            Is::SubtractFrom(x, y) => self.subtract(x, self.get(y), self.get(x)),
            Is::ShiftRight(x, y) => {
                let value = self.get(if self.quirks.shift { x } else { y });
                self.put_with_flag(x, value >> 1, value & 1 == 1);
            }
            Is::ShiftLeft(x, y) => {
                let value = self.get(if self.quirks.shift { x } else { y });
                self.put_with_flag(x, value << 1, value >> 7 == 1);
            }
            Is::Random(x, mask) => {
                let byte = self.random.next();
                self.put(x, byte & mask);
            }
            Is::Index(address) => self.index = address,
            Is::AddToIndex(x) => self.index = self.index.wrapping_add(self.get(x).into()),
            Is::SmallDigit(x) => self.index = u16::from(self.get(x) & 15) * SMALL_DIGIT_BYTES,
            Is::Decimal(x) => {
                let value = self.get(x);
                at_index(&mut self.memory, self.index, 3)?.copy_from_slice(&[
                    value / 100,
                    value / 10 % 10,
                    value % 10,
                ]);
            }
            Is::Store(last) => {
                let cells = at_index(&mut self.memory, self.index, usize::from(last.0) + 1)?;
                cells.iter_mut().zip(self.registers).for_each(|(cell, value)| *cell = value);
                self.advance_index(last);
            }
            Is::Load(last) => {
                let cells = at_index(&mut self.memory, self.index, usize::from(last.0) + 1)?;
                self.registers.iter_mut().zip(cells).for_each(|(register, cell)| *register = *cell);
                self.advance_index(last);
            }
            Is::ReadDelay(x) => self.put(x, self.delay),
            Is::SetDelay(x) => self.delay = self.get(x),
            Is::SetSound(x) => self.sound = self.get(x),
            Is::WaitForKey(x) => {
                self.awaiting = Some(x);
                return Err(Pause::Frame);
            }
            Is::Clear => self.screen.clear(),
            Is::Draw(x, y, rows) => self.draw(self.get(x), self.get(y), rows)?,
            _ => return self.execute_rare(word, next),
        }
        Ok(next)
    }

    /// The instructions that not every platform has, and the words that none can run.
    #[inline(never)]
    fn execute_rare(&mut self, word: u16, next: u16) -> Result<u16, Pause> {
        use Instruction as Is;
        let instruction = Instruction::decode(word);
        if instruction.set() > self.platform.instructions {
            return Err(Pause::Fault(Fault::Foreign(instruction.set())));
        }
        let copy = |to: &mut [u8; 16], from: [u8; 16], last: Register| {
            to.iter_mut().zip(from).take(usize::from(last.0) + 1).for_each(|(to, from)| *to = from);
        };
        match instruction {
            Is::ScrollDown(count) => self.screen.scroll_down(count),
            Is::ScrollUp(count) => self.screen.scroll_up(count),
            Is::ScrollRight => self.screen.scroll_sideways(|row| row >> 4),
            Is::ScrollLeft => self.screen.scroll_sideways(|row| row << 4),
            Is::LowResolution => self.screen.set_resolution(false),
            Is::HighResolution => self.screen.set_resolution(true),
            Is::Planes(mask) => self.screen.selected = mask,
            Is::Exit => return Err(Pause::Exit),
            Is::BigDigit(x) => {
                self.index = BIG_FONT_START + u16::from(self.get(x) & 15) * BIG_DIGIT_BYTES
            }
            Is::StoreFlags(last) => copy(&mut self.flags, self.registers, last),
            Is::LoadFlags(last) => copy(&mut self.registers, self.flags, last),
            Is::StoreRange(x, y) | Is::LoadRange(x, y) => {
                let cells =
                    at_index(&mut self.memory, self.index, usize::from(x.0.abs_diff(y.0)) + 1)?;
                for (step, cell) in (0..).zip(cells) {
                    let register = usize::from(if x.0 <= y.0 { x.0 + step } else { x.0 - step });
                    match (self.registers.get_mut(register), instruction) {
                        (Some(register), Is::StoreRange(..)) => *cell = *register,
                        (Some(register), _) => *register = *cell,
                        (None, _) => {}
                    }
                }
            }
            Is::LongIndex => {
                self.index = self.word(next).ok_or(Pause::Fault(Fault::RanOff))?;
                return Ok(next.wrapping_add(2));
            }
            Is::Pattern => {
                let bytes = at_index(&mut self.memory, self.index, size_of::<u128>())?;
                self.pattern = bytes.first_chunk().map(|&bytes| u128::from_be_bytes(bytes));
            }
            Is::Pitch(x) => self.pitch = self.get(x),
            Is::MachineCode(0) => return Err(Pause::Fault(Fault::Blank)),
            Is::MachineCode(address) => return Err(Pause::Fault(Fault::MachineCode(address))),
            _ => return Err(Pause::Fault(Fault::Unknown)),
        }
        Ok(next)
    }

    #[inline(always)]
    fn subtract(&mut self, x: Register, from: u8, taken: u8) {
        self.put_with_flag(x, from.wrapping_sub(taken), from >= taken);
    }

    fn advance_index(&mut self, last: Register) {
        if !self.quirks.memory_leave_i_unchanged {
            self.index = self
                .index
                .wrapping_add(u16::from(last.0) + u16::from(!self.quirks.memory_increment_by_x));
        }
    }

    #[inline(always)]
    fn draw(&mut self, x: u8, y: u8, rows: u8) -> Result<(), Pause> {
        let placement = Placement { x, y, wraps: self.quirks.wrap };
        let collides = if rows > 0 && self.screen.selected == 1 {
            self.screen.draw_plain(at_index(&mut self.memory, self.index, rows.into())?, placement)
        } else {
            self.draw_unusual(rows, placement)?
        };
        self.put(VF, collides.into());
        if self.quirks.vblank { Err(Pause::Frame) } else { Ok(()) }
    }

    #[inline(never)]
    fn draw_unusual(&mut self, rows: u8, placement: Placement) -> Result<bool, Pause> {
        let is_large = rows == 0 && self.platform.instructions >= InstructionSet::Super;
        let (rows, row_bytes) = if is_large { (16, 2) } else { (rows.into(), 1) };
        let sprite =
            at_index(&mut self.memory, self.index, rows * row_bytes * self.screen.plane_count())?;
        Ok(self.screen.draw(sprite, row_bytes, placement))
    }
}

fn at_index(memory: &mut [u8], index: u16, length: usize) -> Result<&mut [u8], Pause> {
    let start = usize::from(index);
    memory.get_mut(start..start + length).ok_or(Pause::Fault(Fault::Outside(index)))
}
