//! A stopped program's registers by name: to show them, and to set them with a line like `V3=1F`.

use super::core::{Cpu, Register};
use super::text::is_nearly_hex;
use crate::diagnostic::{Finding, Place};

/// Runs a line that was typed without an address, which must set a register.
pub fn assign(cpu: &mut Cpu, line: &str) -> Result<(), Finding> {
    let Some((name, value)) = line.split_once('=') else { return Err(not_a_row(line)) };
    let wrong_value = |digits: &str| {
        let place = Place::typed(line, name.len() + 1..line.len());
        Finding::error(format!("{} takes up to {digits} hex digits", name.trim())).at(place)
    };
    let word = u16::from_str_radix(value.trim(), 16).map_err(|_| wrong_value("four"));
    let byte = u8::from_str_radix(value.trim(), 16).map_err(|_| wrong_value("two"));
    match name.trim().to_uppercase().as_str() {
        "I" => cpu.index = word?,
        "PC" => {
            cpu.pc = word?;
            cpu.key_wait = None;
        }
        "DELAY" => cpu.delay = byte?,
        "SOUND" => cpu.sound = byte?,
        other => {
            let Some(register) = parse_register(other) else {
                return Err(Finding::error("there is no such register")
                    .at(Place::typed(line, 0..name.len()))
                    .hint("they are V0 to VF, I, PC, DELAY and SOUND"));
            };
            cpu.put(register, byte?);
        }
    }
    Ok(())
}

fn parse_register(name: &str) -> Option<Register> {
    let digit: char = name.strip_prefix('V')?.parse().ok()?;
    Some(Register(digit.to_digit(16)? as u8))
}

/// What a register holds, or the byte at an address.
pub fn value_of(cpu: &Cpu, name: &str) -> Option<String> {
    let byte = match name.to_uppercase().as_str() {
        "I" => return Some(format!("{:04X}", cpu.index)),
        "DELAY" => cpu.delay,
        "SOUND" => cpu.sound,
        other => match other.strip_prefix('V') {
            Some(digit) => *cpu.registers.get(usize::from_str_radix(digit, 16).ok()?)?,
            None => *cpu.memory.get(usize::from_str_radix(other, 16).ok()?)?,
        },
    };
    Some(format!("{byte:02X}"))
}

/// The names and values of all registers, and of the call stack unless it is empty.
pub fn all_values(cpu: &Cpu) -> Vec<(String, String)> {
    let (low, high) = cpu.registers.split_at(8);
    let mut values = vec![
        ("V0-V7", hex_bytes(low)),
        ("V8-VF", hex_bytes(high)),
        ("I", format!("{:04X}", cpu.index)),
        ("PC", format!("{:04X}", cpu.pc)),
        ("DELAY", format!("{:02X}", cpu.delay)),
        ("SOUND", format!("{:02X}", cpu.sound)),
    ];
    if !cpu.call_stack.is_empty() {
        let newest_first: Vec<String> =
            cpu.call_stack.iter().rev().map(|address| format!("{address:04X}")).collect();
        values.push(("returns", newest_first.join(" ")));
    }
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn hex_bytes(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

/// The error for a line that is neither a row nor an assignment.
fn not_a_row(line: &str) -> Finding {
    let first = line.split_whitespace().next().unwrap_or("");
    let start = line.len() - line.trim_start().len();
    let place = Place::typed(line, start..start + first.len());
    if is_nearly_hex(first.trim_end_matches(':')) {
        Finding::error("this address has a letter for a digit, so the row was not stored").at(place)
    } else {
        Finding::error("this is no command, and no row")
            .at(place)
            .hint("a row is an address and hex words: 0200 6108 2258")
    }
}
