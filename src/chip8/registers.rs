//! A stopped program's registers by name: to show them, and to set them with a line like `V3=1F`.

use super::core::{Computer, Register};
use super::inspection::small_registers;
use super::text::is_nearly_hex;
use crate::diagnostic::{Finding, Place};

/// Runs a line that was typed without an address, which must set a register.
pub fn assign(computer: &mut Computer, line: &str) -> Result<(), Finding> {
    let Some((name, value)) = line.split_once('=') else { return Err(not_a_row(line)) };
    let wrong_value = |digits: &str| {
        let place = Place::typed(line, name.len() + 1..line.len());
        Finding::error(format!("{} takes up to {digits} hex digits", name.trim())).at(place)
    };
    let word = u16::from_str_radix(value.trim(), 16).map_err(|_| wrong_value("four"));
    let byte = u8::from_str_radix(value.trim(), 16).map_err(|_| wrong_value("two"));
    match name.trim().to_uppercase().as_str() {
        "I" => computer.interpreter.index = word?,
        "PC" => computer.jump(word?),
        "DELAY" => computer.interpreter.delay = byte?,
        "SOUND" => computer.interpreter.sound = byte?,
        "D" if let Some(cosmac) = computer.routine_mut() => cosmac.d = byte?,
        other => {
            if let Some(number) = register_number(other, 'V') {
                computer.set_variable(Register(number), byte?);
            } else if let Some(number) = register_number(other, 'R')
                && let Some(cosmac) = computer.routine_mut()
            {
                cosmac.put(number, word?);
            } else {
                let hint = "they are V0 to VF, I, PC, DELAY and SOUND, and within machine code \
                            R0 to RF and D";
                return Err(Finding::error("there is no such register")
                    .at(Place::typed(line, 0..name.len()))
                    .hint(hint));
            }
        }
    }
    Ok(())
}

/// The number in a name such as `V3`.
fn register_number(name: &str, letter: char) -> Option<u8> {
    let digit: char = name.strip_prefix(letter)?.parse().ok()?;
    Some(digit.to_digit(16)? as u8)
}

/// What a register holds, or the byte at an address.
pub fn value_of(computer: &Computer, name: &str) -> Option<String> {
    let interpreter = &computer.interpreter;
    let byte = match name.to_uppercase().as_str() {
        "I" => return Some(format!("{:04X}", interpreter.index)),
        "DELAY" => interpreter.delay,
        "SOUND" => interpreter.sound,
        other => match other.strip_prefix('V') {
            Some(digit) => *interpreter.registers.get(usize::from_str_radix(digit, 16).ok()?)?,
            None => *interpreter.memory.get(usize::from_str_radix(other, 16).ok()?)?,
        },
    };
    Some(format!("{byte:02X}"))
}

/// The names and values of all registers, and of the call stack unless it is empty.
pub fn all_values(computer: &Computer) -> Vec<(String, String)> {
    let interpreter = &computer.interpreter;
    let (low, high) = interpreter.registers.split_at(8);
    let mut values = vec![
        ("V0-V7", hex_bytes(low)),
        ("V8-VF", hex_bytes(high)),
        ("I", format!("{:04X}", interpreter.index)),
        ("PC", format!("{:04X}", interpreter.pc)),
        ("DELAY", format!("{:02X}", interpreter.delay)),
        ("SOUND", format!("{:02X}", interpreter.sound)),
    ];
    let returns = computer.returns();
    if !returns.is_empty() {
        values.push(("returns", hex_addresses(returns.into_iter())));
    }
    if let Some(cosmac) = computer.routine() {
        values.push(("R0-R7", hex_addresses((0..8).map(|number| cosmac.get(number)))));
        values.push(("R8-RF", hex_addresses((8..16).map(|number| cosmac.get(number)))));
        values.push(("1802", small_registers(cosmac)));
    }
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn hex_addresses(addresses: impl Iterator<Item = u16>) -> String {
    addresses.map(|address| format!("{address:04X}")).collect::<Vec<_>>().join(" ")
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
