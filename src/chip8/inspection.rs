//! A running computer in words: the instruction that comes next, and all that is inside it.

use super::core::cosmac::{Condition, Cosmac, Opcode, Test};
use super::core::{Computer, Extension, Instruction, Peculiar, Register};
use super::disassembly::{cosmac, describe, in_hex};
use super::text::hex_digits;
use crate::machine::Inspection;

/// A key counts as asked for until so many frames after the program last tested it.
const FRAMES_A_KEY_STAYS_ASKED: u8 = 45;

/// An instruction as it stands in memory.
pub struct Coming {
    pub length: usize,
    pub hex: String,
    pub meaning: String,
    /// Where the program goes on if it takes no conditional branch or skip. `None` if that depends
    /// on more than the instruction.
    next: Option<u16>,
}

impl Coming {
    /// The instruction at an address, in the instruction set that the computer is running.
    pub fn at(computer: &Computer, here: u16) -> Self {
        let bytes = [0, 1, 2, 3].map(|offset| computer.read(here.wrapping_add(offset)));
        let [first, second, third, fourth] = bytes;
        let (length, meaning, next) = if computer.routine().is_some() {
            let opcode = Opcode::decode(first);
            let meaning = cosmac::describe(here, [first, second, third], &in_hex);
            (opcode.length().into(), meaning, after_opcode(opcode, here, [second, third]))
        } else {
            let instruction = computer.platform().decode(u16::from_be_bytes([first, second]));
            let meaning = describe(instruction, u16::from_be_bytes([third, fourth]));
            (2, meaning, after_instruction(instruction, here))
        };
        Self { length, hex: hex_digits(bytes.get(..length).unwrap_or(&bytes)), meaning, next }
    }
}

fn after_opcode(opcode: Opcode, here: u16, following: [u8; 2]) -> Option<u16> {
    const ALWAYS: Condition = Condition { test: Test::Always, is_negated: false };
    match opcode {
        Opcode::ShortBranch(ALWAYS) | Opcode::LongBranch(ALWAYS) => opcode.target(here, following),
        Opcode::ShortSkip => here.checked_add(2),
        Opcode::LongSkip(ALWAYS) => here.checked_add(3),
        Opcode::SetP(_) | Opcode::Return { .. } | Opcode::Undefined => None,
        _ => here.checked_add(opcode.length()),
    }
}

fn after_instruction(instruction: Instruction, here: u16) -> Option<u16> {
    use Instruction as Is;
    match instruction {
        Is::Jump(to) | Is::Call(to) => Some(to),
        Is::Return
        | Is::JumpPlus(..)
        | Is::MachineCode(_)
        | Is::Extended(Extension::Exit)
        | Is::Peculiar(Peculiar::Monitor)
        | Is::Unknown => None,
        _ => here.checked_add(instruction.length()),
    }
}

/// Remembers which keys a program has been asking for.
#[derive(Default)]
pub struct Inspector {
    /// For each key, how many more frames it counts as asked for.
    frames_left: [u8; 16],
}

impl Inspector {
    /// Takes the keys that were tested in a frame, as a bit for each.
    pub fn note_frame(&mut self, asked: u16) {
        for (key, frames) in self.frames_left.iter_mut().enumerate() {
            let is_asked = asked >> key & 1 == 1;
            *frames = if is_asked { FRAMES_A_KEY_STAYS_ASKED } else { frames.saturating_sub(1) };
        }
    }

    pub fn inspect(&self, computer: &Computer) -> Inspection {
        let takes_any_key = computer.interpreter.key_wait.is_some();
        let mut keys_asked = String::new();
        for (key, frames) in "0123456789ABCDEF".chars().zip(self.frames_left) {
            if takes_any_key || frames > 0 {
                keys_asked.push(key);
            }
        }
        let mut lines = state_lines(computer);
        lines.push(match computer.interpreter.key_wait {
            Some(register) => format!("{register} waits for a key, and then:"),
            None if computer.routine().is_some() => "next, in machine code:".to_owned(),
            None => "next:".to_owned(),
        });
        let mut next = Some(computer.next_address());
        while let Some(here) = next
            && lines.len() < Inspection::ROWS
        {
            let coming = Coming::at(computer, here);
            lines.push(format!("{here:04X} {:4} {}", coming.hex, coming.meaning));
            next = coming.next.filter(|&next| next != here);
        }
        Inspection { lines: lines.iter().map(|line| fitted(line)).collect(), keys_asked }
    }
}

fn state_lines(computer: &Computer) -> Vec<String> {
    let interpreter = &computer.interpreter;
    let mut lines = in_four_columns(|n| format!("V{n:X} {:02X}", interpreter.get(Register(n))));
    lines.push(format!(
        "I {:04X}  delay {:02X}  sound {:02X}",
        interpreter.index, interpreter.delay, interpreter.sound
    ));
    let returns: String = computer.returns().iter().map(|it| format!(" {it:04X}")).collect();
    lines.push(format!("stack{}", if returns.is_empty() { " empty" } else { &returns }));
    // They stay between routines, or the lines below would jump from frame to frame.
    if let Some(cosmac) = computer.used_processor() {
        lines.extend(in_four_columns(|n| format!("R{n:X} {:04X}", cosmac.get(n))));
        lines.push(small_registers(cosmac));
    }
    lines
}

/// The 1802's registers but for R0 to RF.
pub fn small_registers(cosmac: &Cosmac) -> String {
    let Cosmac { d, p, x, .. } = cosmac;
    let [df, q] = [cosmac.df, cosmac.q].map(u8::from);
    format!("D {d:02X}  DF {df}  P {p:X}  X {x:X}  Q {q}")
}

/// Sixteen registers, four to a line.
fn in_four_columns(show: impl Fn(u8) -> String) -> Vec<String> {
    let line = |first: u8| [0, 1, 2, 3].map(|column| show(first + column)).join("  ");
    [0, 4, 8, 12].map(line).into()
}

fn fitted(line: &str) -> String {
    if line.chars().count() <= Inspection::COLUMNS {
        return line.to_owned();
    }
    line.chars().take(Inspection::COLUMNS - 1).chain(['…']).collect()
}
