//! Machine code: how 0NNN hands over to the 1802, what that is wired to, and how it hands back.

use super::Board;
use super::design::Wiring;
use crate::chip8::core::cosmac::{Bus, Cosmac, Opcode};
use crate::chip8::core::fault::Fault;
use crate::chip8::core::instruction::Register;
use crate::chip8::core::interpreter::Interpreter;

// What the interpreter keeps in the 1802's registers.
pub const INTERRUPT: u8 = 0x1;
pub const STACK: u8 = 0x2;
pub const ROUTINE: u8 = 0x3;
/// The interpreter's own program counter. A routine returns by making it the program counter.
pub const CALLER: u8 = 0x4;
/// The address of the next CHIP-8 instruction.
pub const CHIP8_PC: u8 = 0x5;
const VX_POINTER: u8 = 0x6;
const VY_POINTER: u8 = 0x7;
/// The delay timer above the sound timer.
const TIMERS: u8 = 0x8;
const FRAME_COUNT: u8 = 0x9;
pub const INDEX: u8 = 0xA;
/// On the VIP, its high byte is the page of the screen.
const SCREEN: u8 = 0xB;

/// Where the VIP's video routine is. R1 points at it.
const VIDEO_ROUTINE: u16 = 0x8146;
/// So many zeros in a row are memory that nothing was put in, and not a pause made of IDL.
pub const EMPTY_RUN: u16 = 16;

impl Board {
    /// The processor, if it is in a routine.
    pub fn routine(&self) -> Option<&Cosmac> {
        self.is_in_routine.then_some(&self.cosmac)
    }

    /// The processor, if it has been in one.
    pub fn used_processor(&self) -> Option<&Cosmac> {
        self.has_run_routine.then_some(&self.cosmac)
    }

    pub fn routine_mut(&mut self) -> Option<&mut Cosmac> {
        self.is_in_routine.then_some(&mut self.cosmac)
    }

    pub fn abandon_routine(&mut self) {
        self.is_in_routine = false;
    }

    /// Sets the processor up for the routine at an address. CHIP-8 goes on from `next` after it.
    pub(super) fn call_routine(
        &mut self,
        interpreter: &Interpreter,
        address: u16,
        next: u16,
    ) -> Result<(), Fault> {
        let Some(wiring) = self.design.wiring else { return Err(Fault::Motorola(address)) };
        self.validate_target(&interpreter.memory, wiring, address)?;
        // The call is an instruction like any other, whose digits X and Y have been looked up.
        let [x, y] = [8, 4].map(|shift| Register((address >> shift) as u8 & 15));
        for (register, value) in [
            (INTERRUPT, VIDEO_ROUTINE),
            (STACK, self.stack),
            (ROUTINE, address),
            (CHIP8_PC, next),
            (VX_POINTER, self.address_of(x)),
            (VY_POINTER, self.address_of(y)),
            (INDEX, interpreter.index),
        ] {
            self.cosmac.put(register, value);
        }
        if wiring == Wiring::Vip {
            self.cosmac.put(SCREEN, self.screen);
        }
        self.cosmac.p = ROUTINE;
        self.cosmac.x = STACK;
        self.is_in_routine = true;
        self.has_run_routine = true;
        Ok(())
    }

    fn validate_target(&self, memory: &[u8], wiring: Wiring, address: u16) -> Result<(), Fault> {
        let is_zero = |offset: u16| self.read(memory, address.wrapping_add(offset)) == 0;
        if wiring.is_makers(address) {
            Err(Fault::MakersCode(address))
        } else if (0..EMPTY_RUN).all(is_zero) {
            Err(Fault::NoMachineCode(address))
        } else {
            Ok(())
        }
    }

    /// Runs one instruction of the routine, and says which it was. One that fails is taken back.
    /// `is_video_due` in the last cycles of a frame.
    pub(in crate::chip8::core) fn step_routine(
        &mut self,
        interpreter: &mut Interpreter,
        is_video_due: bool,
    ) -> Result<Opcode, Fault> {
        let Some(wiring) = self.design.wiring else { return Err(Fault::UnknownOpcode) };
        let mut cosmac = self.cosmac;
        interpreter.note_reached(cosmac.pc());
        cosmac.put(TIMERS, u16::from_be_bytes([interpreter.delay, interpreter.sound]));
        let opcode = cosmac.step(&mut Wires { board: self, interpreter, wiring, is_video_due });

        let has_returned = cosmac.p == CALLER;
        let meets_video = has_returned
            || (is_video_due || opcode == Opcode::Idle)
                && cosmac.are_interrupts_enabled
                && self.is_display_on;
        if opcode == Opcode::Undefined {
            return Err(Fault::UnknownOpcode);
        } else if meets_video && cosmac.get(INTERRUPT) != VIDEO_ROUTINE {
            return Err(Fault::OwnVideo);
        } else if !has_returned {
            self.validate_target(&interpreter.memory, wiring, cosmac.pc())?;
        }

        self.cosmac = cosmac;
        self.has_q_been_on |= cosmac.q;
        [interpreter.delay, interpreter.sound] = cosmac.get(TIMERS).to_be_bytes();
        if wiring == Wiring::Vip {
            self.screen = cosmac.get(SCREEN) & 0xFF00;
        }
        if has_returned {
            self.is_in_routine = false;
            self.stack = cosmac.get(STACK);
            self.variables = cosmac.get(VX_POINTER) & 0xFF00 | self.variables & 0xFF;
            interpreter.pc = cosmac.get(CHIP8_PC);
            interpreter.index = cosmac.get(INDEX);
        }
        self.fetch_variables(interpreter);
        Ok(opcode)
    }

    /// Does to the processor what the video routine does in each frame.
    pub fn tick(&mut self, sound_timer: u8) {
        self.cosmac.advance(FRAME_COUNT, 1);
        self.has_q_been_on = false;
        // The sound timer rules Q, so a tone that a routine leaves on ends here.
        if self.cosmac.are_interrupts_enabled && self.is_display_on && sound_timer == 0 {
            self.cosmac.q = false;
        }
    }

    /// Whether machine code has sounded the speaker in this frame.
    pub fn is_speaker_on(&self) -> bool {
        self.has_q_been_on || self.cosmac.q
    }
}

/// A board, as its processor sees it.
struct Wires<'a> {
    board: &'a mut Board,
    interpreter: &'a mut Interpreter,
    wiring: Wiring,
    is_video_due: bool,
}

impl Bus for Wires<'_> {
    fn read(&self, address: u16) -> u8 {
        self.board.read(&self.interpreter.memory, address)
    }

    fn write(&mut self, address: u16, byte: u8) {
        self.board.write(&mut self.interpreter.memory, address, byte);
    }

    /// The ETI-660's ports 1 to 3 set colours, which are not shown.
    fn output(&mut self, port: u8, byte: u8) {
        match (self.wiring, port) {
            (Wiring::Vip, 1) => self.board.is_display_on = false,
            (Wiring::Vip, 2) => self.board.key_latch = byte & 15,
            (Wiring::Eti660, 4) => self.board.pitch = Some(byte),
            _ => {}
        }
    }

    fn input(&mut self, port: u8) -> u8 {
        match (self.wiring, port) {
            (_, 1) => self.board.is_display_on = true,
            (Wiring::Eti660, 4) => self.board.is_display_on = false,
            _ => {}
        }
        // Nothing drives the bus, which floats high.
        0xFF
    }

    fn flag(&mut self, line: u8) -> bool {
        match (self.wiring, line) {
            (_, 1) => self.is_video_due,
            (Wiring::Vip, 3) => self.interpreter.keys.ask(self.board.key_latch),
            _ => false,
        }
    }
}
