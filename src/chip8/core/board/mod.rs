//! A computer of the period, in which the variables, the stack and the screen are all memory.
//!
//! A board runs the instructions that touch those, and leaves the rest to the [`Interpreter`].

pub mod design;
mod display;
mod memory;
pub mod routine;
mod timing;

use design::{Design, Habits, MemoryMap};
pub use timing::Cost;

use super::cosmac::Cosmac;
use super::fault::Fault;
use super::fonts::{self, SMALL_DIGIT_BYTES};
use super::instruction::{Instruction, Peculiar, Register};
use super::interpreter::{Halt, Interpreter};

/// What a computer of the period has beside its interpreter.
pub struct Board {
    pub design: &'static Design,
    pub map: MemoryMap,
    /// Where V0 and the screen are now. Machine code can move either.
    variables: u16,
    screen: u16,
    /// Where the newest return address is.
    stack: u16,
    pub is_display_on: bool,
    /// The divisor of the ETI-660's tone, once it has been set.
    pub pitch: Option<u8>,
    /// Whether FX18 is waiting for the end of its tone.
    pub is_held_by_tone: bool,
    cosmac: Cosmac,
    is_in_routine: bool,
    has_run_routine: bool,
    /// The key that EF3 tells of.
    key_latch: u8,
    has_q_been_on: bool,
}

impl Board {
    /// A board for a program that ends before an address.
    pub fn new(design: &'static Design, program_end: usize) -> Self {
        let map = design.map_for(program_end);
        let mut cosmac = Cosmac::default();
        cosmac.are_interrupts_enabled = true;
        Self {
            design,
            map,
            variables: map.variables,
            screen: map.screen,
            stack: map.stack,
            is_display_on: true,
            pitch: None,
            is_held_by_tone: false,
            cosmac,
            is_in_routine: false,
            has_run_routine: false,
            key_latch: 0,
            has_q_been_on: false,
        }
    }

    /// Runs the next CHIP-8 instruction, and says what it was and what it cost.
    pub fn step(&mut self, interpreter: &mut Interpreter) -> Result<(Instruction, Cost), Halt> {
        if self.design.habits.wraps_addresses {
            interpreter.pc %= self.map.bytes as u16;
        }
        let here = interpreter.pc;
        interpreter.note_reached(here);
        let word = interpreter.word(here).ok_or(Fault::PcOutsideMemory)?;
        if self.design.wiring.is_some_and(|wiring| wiring.is_rom(here)) {
            return Err(Fault::InRom.into());
        }
        let instruction = interpreter.platform.decode(word);
        let timing = self.design.timing;
        let mut cost = Cost::of(timing.of_instruction(instruction, interpreter));

        let mut next = here.wrapping_add(2);
        if let Instruction::Draw(x, y, rows) = instruction {
            cost = self.draw(interpreter, (interpreter.get(x), interpreter.get(y)), rows)?;
        } else {
            next = self.execute(interpreter, instruction, next)?;
        }
        if instruction.is_skip() && next != here.wrapping_add(2) {
            cost.cycles += timing.of_skipping();
        }
        self.fetch_variables(interpreter);
        interpreter.pc = next;
        Ok((instruction, cost))
    }

    /// Returns where the program goes on, which is usually `next`.
    #[allow(clippy::wildcard_enum_match_arm, reason = "the rest are the same on every platform")]
    fn execute(
        &mut self,
        interpreter: &mut Interpreter,
        instruction: Instruction,
        next: u16,
    ) -> Result<u16, Halt> {
        use Instruction as Is;
        let Habits { digit_buffer, waits_for_tone, writes_flag_first, .. } = self.design.habits;
        match instruction {
            Is::Clear => self.clear(&mut interpreter.memory),
            Is::Call(to) => {
                self.push(&mut interpreter.memory, next)?;
                return Ok(to);
            }
            Is::Return => return Ok(self.pop(&interpreter.memory)?),
            Is::MachineCode(address @ 1..) => self.call_routine(interpreter, address, next)?,
            Is::Decimal(x) => {
                let digits = interpreter.decimal_digits(x);
                for (address, digit) in self.at_index(interpreter, 3)?.zip(digits) {
                    self.write(&mut interpreter.memory, address, digit);
                }
            }
            Is::Store(last) => self.copy(interpreter, last, |variable, cell| (variable, cell))?,
            Is::Load(last) => self.copy(interpreter, last, |variable, cell| (cell, variable))?,
            Is::WaitForKey(x) => interpreter.key_wait = Some(x),
            Is::SmallDigit(x) if let Some(buffer) = digit_buffer => {
                let rows = fonts::small_digit(interpreter.platform.small_font, interpreter.get(x));
                for (address, row) in (buffer..buffer + SMALL_DIGIT_BYTES).zip(rows) {
                    self.write(&mut interpreter.memory, address, row);
                }
                interpreter.index = buffer;
            }
            Is::SetSound(x) if waits_for_tone => {
                interpreter.sound = interpreter.get(x);
                self.is_held_by_tone = interpreter.sound > 0;
            }
            Is::Add(x @ Register(15), y) if writes_flag_first => {
                let sum = interpreter.get(x).wrapping_add(interpreter.get(y));
                self.write(&mut interpreter.memory, self.address_of(x), sum);
            }
            Is::Subtract(x @ Register(15), y) if writes_flag_first => {
                let difference = interpreter.get(x).wrapping_sub(interpreter.get(y));
                self.write(&mut interpreter.memory, self.address_of(x), difference);
            }
            Is::Peculiar(Peculiar::Nothing) => {}
            Is::Peculiar(Peculiar::Display(is_on)) => self.is_display_on = is_on,
            Is::Peculiar(Peculiar::Pitch(x)) => self.pitch = Some(interpreter.get(x)),
            Is::Peculiar(Peculiar::Monitor) => return Err(Halt::Monitor),
            _ => {
                let next = interpreter.execute_one(instruction)?;
                self.store_variables(interpreter);
                return Ok(next);
            }
        }
        Ok(next)
    }

    /// FX55 or FX65, a byte at a time, since I may point at the variables themselves. `direction`
    /// takes the address of a variable and that of its cell, and gives the source and the target.
    fn copy(
        &self,
        interpreter: &mut Interpreter,
        last: Register,
        direction: fn(u16, u16) -> (u16, u16),
    ) -> Result<(), Fault> {
        for (number, cell) in (0..).zip(self.at_index(interpreter, last.0 + 1)?) {
            let (source, target) = direction(self.address_of(Register(number)), cell);
            let byte = self.read(&interpreter.memory, source);
            self.write(&mut interpreter.memory, target, byte);
        }
        interpreter.advance_index(last);
        Ok(())
    }
}
