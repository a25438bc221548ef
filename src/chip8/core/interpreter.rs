//! Runs CHIP-8's instructions, with variables, a stack and a screen that are apart from memory.

use super::fault::Fault;
use super::fonts::{BIG_DIGIT_BYTES, BIG_FONT_START, SMALL_DIGIT_BYTES};
use super::instruction::{Extension, Instruction, LONG_INDEX, Register, V0, VF};
use super::keys::Keys;
use super::platform::{InstructionSet, Platform, Quirks};
use super::random::Random;
use super::screen::{Placement, Screen};
use super::{MAX_MEMORY_BYTES, START};
use crate::machine::Waveform;

/// This many calls can wait for their returns.
pub const MAX_CALL_DEPTH: usize = 16;

/// Why the rest of a frame's instructions do not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The program has drawn, on a platform that then waits for the display, or it waits for a key.
    EndOfFrame,
    /// An instruction jumps to itself, which is how most programs end.
    JumpToSelf,
    Exit,
    /// The program hands the computer back to its monitor.
    Monitor,
    /// The program counter stays at the instruction that failed.
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// What a CHIP-8 program sees of its computer.
pub struct Interpreter {
    pub platform: &'static Platform,
    pub quirks: Quirks,
    pub memory: Box<[u8]>,
    pub registers: [u8; 16],
    /// The register I.
    pub index: u16,
    /// The program counter.
    pub pc: u16,
    /// The return address of each call.
    pub call_stack: Vec<u16>,
    pub delay: u8,
    pub sound: u8,
    pub screen: Screen,
    pub random: Random,
    /// While FX0A waits, the register that gets the key.
    pub key_wait: Option<Register>,
    /// For each address, whether an instruction there has been fetched.
    pub reached: Box<[bool; MAX_MEMORY_BYTES]>,
    pub keys: Keys,
    /// SUPER-CHIP's flag registers, for FX75 and FX85.
    flags: [u8; 16],
    /// XO-CHIP's waveform, a bit a sample, and how fast it plays.
    pattern: Option<u128>,
    pitch: u8,
}

impl Interpreter {
    pub fn new(
        platform: &'static Platform,
        quirks: Quirks,
        random: Random,
        memory: Vec<u8>,
    ) -> Self {
        Self {
            platform,
            quirks,
            memory: memory.into_boxed_slice(),
            registers: [0; 16],
            index: 0,
            pc: START,
            call_stack: Vec::new(),
            delay: 0,
            sound: 0,
            screen: Screen::new(),
            random,
            key_wait: None,
            reached: Box::new([false; MAX_MEMORY_BYTES]),
            keys: Keys::new(platform.design.is_some_and(|it| it.habits.sees_highest_key_only)),
            flags: [0; 16],
            pattern: None,
            pitch: 64,
        }
    }

    /// XO-CHIP's sound, once the program has given it one.
    pub fn waveform(&self) -> Option<Waveform> {
        let rate = 4000.0 * ((f32::from(self.pitch) - 64.0) / 48.0).exp2();
        Some(Waveform { bits: self.pattern?, rate })
    }

    #[inline(always)]
    pub fn note_reached(&mut self, address: u16) {
        if let Some(reached) = self.reached.get_mut(usize::from(address)) {
            *reached = true;
        }
    }

    /// The two bytes at an address, if both are in memory.
    pub fn word(&self, address: u16) -> Option<u16> {
        let at = usize::from(address);
        Some(u16::from_be_bytes(self.memory.get(at..at + 2)?.try_into().ok()?))
    }

    /// Runs so many instructions, unless one of them ends the frame.
    #[inline(never)]
    pub fn run(&mut self, count: u32) -> Result<(), Halt> {
        // As a local, the program counter can stay in one of the host processor's registers.
        let mut pc = self.pc;
        for _ in 0..count {
            self.note_reached(pc);
            let word = self.word(pc).ok_or(Halt::Fault(Fault::PcOutsideMemory));
            match word.and_then(|word| self.execute(Instruction::decode(word), pc)) {
                Ok(next) => pc = next,
                Err(stop) => {
                    std::hint::cold_path();
                    self.pc = if stop == Halt::EndOfFrame { pc.wrapping_add(2) } else { pc };
                    return Err(stop);
                }
            }
        }
        self.pc = pc;
        Ok(())
    }

    /// Runs an instruction as if it were at the program counter. Returns the address of the next.
    #[inline(never)]
    pub fn execute_one(&mut self, instruction: Instruction) -> Result<u16, Halt> {
        self.execute(instruction, self.pc)
    }

    #[inline(always)]
    pub fn get(&self, register: Register) -> u8 {
        self.registers.get(usize::from(register.0 & 15)).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn put(&mut self, register: Register, value: u8) {
        if let Some(slot) = self.registers.get_mut(usize::from(register.0 & 15)) {
            *slot = value;
        }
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

    /// Where a conditional skip goes on. XO-CHIP skips both words of its long instruction.
    #[inline(always)]
    fn skip_if(&self, condition: bool, next: u16) -> u16 {
        if !condition {
            next
        } else if self.word(next) == Some(LONG_INDEX)
            && self.platform.instructions == InstructionSet::Xo
        {
            next.wrapping_add(4)
        } else {
            next.wrapping_add(2)
        }
    }

    #[inline(always)]
    pub fn decimal_digits(&self, register: Register) -> [u8; 3] {
        let value = self.get(register);
        [value / 100, value / 10 % 10, value % 10]
    }

    /// Runs the instruction at `here`. Returns the address of the next.
    #[inline(always)]
    fn execute(&mut self, instruction: Instruction, here: u16) -> Result<u16, Halt> {
        use Instruction as Is;
        let next = here.wrapping_add(2);
        match instruction {
            Is::Jump(to) if to == here => return Err(Halt::JumpToSelf),
            Is::Jump(to) => return Ok(to),
            Is::JumpPlus(x, base) => {
                return Ok(base + u16::from(self.get(if self.quirks.jump { x } else { V0 })));
            }
            Is::Call(_) if self.call_stack.len() == MAX_CALL_DEPTH => {
                return Err(Halt::Fault(Fault::StackFull));
            }
            Is::Call(to) => {
                self.call_stack.push(next);
                return Ok(to);
            }
            Is::Return => return self.call_stack.pop().ok_or(Halt::Fault(Fault::StackEmpty)),
            Is::SkipIfIs(x, value) => return Ok(self.skip_if(self.get(x) == value, next)),
            Is::SkipIfIsNot(x, value) => return Ok(self.skip_if(self.get(x) != value, next)),
            Is::SkipIfEqual(x, y) => return Ok(self.skip_if(self.get(x) == self.get(y), next)),
            Is::SkipIfUnequal(x, y) => return Ok(self.skip_if(self.get(x) != self.get(y), next)),
            Is::SkipIfDown(x) => {
                let is_down = self.keys.ask(self.get(x));
                return Ok(self.skip_if(is_down, next));
            }
            Is::SkipIfUp(x) => {
                let is_down = self.keys.ask(self.get(x));
                return Ok(self.skip_if(!is_down, next));
            }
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
                let digits = self.decimal_digits(x);
                at_index(&mut self.memory, self.index, digits.len())?.copy_from_slice(&digits);
            }
            Is::Store(last) => {
                let cells = at_index(&mut self.memory, self.index, usize::from(last.0) + 1)?;
                // Here and in `Load`, a `for` loop measurably slows the whole interpreter.
                if let Some(registers) = self.registers.get(..cells.len()) {
                    cells.copy_from_slice(registers);
                }
                self.advance_index(last);
            }
            Is::Load(last) => {
                let cells = at_index(&mut self.memory, self.index, usize::from(last.0) + 1)?;
                if let Some(registers) = self.registers.get_mut(..cells.len()) {
                    registers.copy_from_slice(cells);
                }
                self.advance_index(last);
            }
            Is::ReadDelay(x) => self.put(x, self.delay),
            Is::SetDelay(x) => self.delay = self.get(x),
            Is::SetSound(x) => self.sound = self.get(x),
            Is::WaitForKey(x) => {
                self.key_wait = Some(x);
                return Err(Halt::EndOfFrame);
            }
            Is::Clear => self.screen.clear(),
            Is::Draw(x, y, rows) => self.draw(self.get(x), self.get(y), rows)?,
            Is::Extended(extension) => return self.execute_extension(extension, next),
            Is::MachineCode(0) => return Err(Halt::Fault(Fault::EmptyMemory)),
            Is::MachineCode(address) => return Err(Halt::Fault(Fault::NoProcessor(address))),
            Is::Peculiar(_) | Is::Unknown => return Err(Halt::Fault(Fault::UnknownInstruction)),
        }
        Ok(next)
    }

    /// Runs an instruction that not every platform has. These are rare, and inlining them would
    /// slow the loop down.
    #[inline(never)]
    fn execute_extension(&mut self, extension: Extension, next: u16) -> Result<u16, Halt> {
        let needed = extension.instruction_set();
        if needed > self.platform.instructions {
            return Err(Halt::Fault(Fault::NotOnPlatform(needed)));
        }
        match extension {
            Extension::ScrollDown(count) => self.screen.scroll_down(count),
            Extension::ScrollUp(count) => self.screen.scroll_up(count),
            Extension::ScrollRight => self.screen.scroll_sideways(|row| row >> 4),
            Extension::ScrollLeft => self.screen.scroll_sideways(|row| row << 4),
            Extension::LowResolution => self.screen.set_resolution(false),
            Extension::HighResolution => self.screen.set_resolution(true),
            Extension::Planes(mask) => self.screen.plane_mask = mask,
            Extension::Exit => return Err(Halt::Exit),
            Extension::BigDigit(x) => {
                self.index = BIG_FONT_START + u16::from(self.get(x) & 15) * BIG_DIGIT_BYTES
            }
            Extension::StoreFlags(last) => copy_registers(&mut self.flags, self.registers, last),
            Extension::LoadFlags(last) => copy_registers(&mut self.registers, self.flags, last),
            Extension::StoreRange(x, y) => {
                let cells = at_index(&mut self.memory, self.index, x.count_to(y))?;
                for (cell, number) in cells.iter_mut().zip(register_range(x, y)) {
                    if let Some(register) = self.registers.get(number) {
                        *cell = *register;
                    }
                }
            }
            Extension::LoadRange(x, y) => {
                let cells = at_index(&mut self.memory, self.index, x.count_to(y))?;
                for (cell, number) in cells.iter().zip(register_range(x, y)) {
                    if let Some(register) = self.registers.get_mut(number) {
                        *register = *cell;
                    }
                }
            }
            Extension::LongIndex => {
                self.index = self.word(next).ok_or(Halt::Fault(Fault::PcOutsideMemory))?;
                return Ok(next.wrapping_add(2));
            }
            Extension::Pattern => {
                let bytes = at_index(&mut self.memory, self.index, size_of::<u128>())?;
                self.pattern = bytes.first_chunk().map(|&bytes| u128::from_be_bytes(bytes));
            }
            Extension::Pitch(x) => self.pitch = self.get(x),
        }
        Ok(next)
    }

    #[inline(always)]
    fn subtract(&mut self, x: Register, minuend: u8, subtrahend: u8) {
        self.put_with_flag(x, minuend.wrapping_sub(subtrahend), minuend >= subtrahend);
    }

    /// Moves I on after V0 to `last` have been stored or loaded, as far as the quirks say.
    pub fn advance_index(&mut self, last: Register) {
        if !self.quirks.memory_leave_i_unchanged {
            let step = u16::from(last.0) + u16::from(!self.quirks.memory_increment_by_x);
            self.index = self.index.wrapping_add(step);
        }
    }

    #[inline(always)]
    fn draw(&mut self, x: u8, y: u8, rows: u8) -> Result<(), Halt> {
        let placement = Placement { x, y, wraps: self.quirks.wrap };
        let collides = if rows > 0 && self.screen.plane_mask == 1 {
            self.screen.draw_plain(at_index(&mut self.memory, self.index, rows.into())?, placement)
        } else {
            self.draw_unusual(rows, placement)?
        };
        self.put(VF, collides.into());
        if self.quirks.vblank { Err(Halt::EndOfFrame) } else { Ok(()) }
    }

    /// Draws a sprite of 16 by 16 or of no rows, or on other planes than the first alone.
    #[inline(never)]
    fn draw_unusual(&mut self, rows: u8, placement: Placement) -> Result<bool, Halt> {
        let is_large = rows == 0 && self.platform.instructions >= InstructionSet::Super;
        let rows = if is_large { 16 } else { usize::from(rows) };
        let row_bytes = if is_large { 2 } else { 1 };
        let sprite =
            at_index(&mut self.memory, self.index, rows * row_bytes * self.screen.plane_count())?;
        Ok(self.screen.draw(sprite, row_bytes, placement))
    }
}

/// So many bytes of memory, from the address in I.
fn at_index(memory: &mut [u8], index: u16, length: usize) -> Result<&mut [u8], Halt> {
    let start = usize::from(index);
    memory.get_mut(start..start + length).ok_or(Halt::Fault(Fault::IndexOutsideMemory(index)))
}

/// Copies V0 to `last`.
fn copy_registers(to: &mut [u8; 16], from: [u8; 16], last: Register) {
    for (slot, value) in to.iter_mut().zip(from).take(usize::from(last.0) + 1) {
        *slot = value;
    }
}

/// The numbers of the registers from `first` to `last`, upwards or downwards.
fn register_range(first: Register, last: Register) -> impl Iterator<Item = usize> {
    let start = usize::from(first.0);
    let is_upwards = first.0 <= last.0;
    (0..first.count_to(last)).map(move |step| if is_upwards { start + step } else { start - step })
}
