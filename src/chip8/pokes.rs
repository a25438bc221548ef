//! The lines that run at once: `V3=1F` and its kin, which change a stopped program's registers.

use super::core::{Cpu, Register};
use super::text::is_nearly_hex;
use crate::diagnostic::{Finding, Place};

pub fn poke(cpu: &mut Cpu, line: &str) -> Result<(), Finding> {
    let Some((name, value)) = line.split_once('=') else { return Err(not_a_row(line)) };
    let wrong_value = |digits: &str| {
        let place = Place::typed(line, name.len() + 1..line.len());
        Finding::error(format!("{} takes up to {digits} hex digits", name.trim())).at(place)
    };
    let word = u16::from_str_radix(value.trim(), 16).map_err(|_| wrong_value("four"));
    let byte = u8::from_str_radix(value.trim(), 16).map_err(|_| wrong_value("two"));
    let upper = name.trim().to_uppercase();
    let register =
        upper.strip_prefix('V').and_then(|digit| digit.parse::<char>().ok()?.to_digit(16));
    match (upper.as_str(), register) {
        (_, Some(register)) => cpu.put(Register(register as u8), byte?),
        ("I", _) => cpu.index = word?,
        ("PC", _) => (cpu.counter, cpu.awaiting) = (word?, None),
        ("DELAY", _) => cpu.delay = byte?,
        ("SOUND", _) => cpu.sound = byte?,
        _ => {
            let error =
                Finding::error("there is no such register").at(Place::typed(line, 0..name.len()));
            return Err(error.hint("they are V0 to VF, I, PC, DELAY and SOUND"));
        }
    }
    Ok(())
}

/// What a register holds, or the byte at an address.
pub fn peek(cpu: &Cpu, name: &str) -> Option<String> {
    let name = name.to_uppercase();
    let byte = match (name.as_str(), name.strip_prefix('V')) {
        ("I", _) => return Some(format!("{:04X}", cpu.index)),
        ("DELAY", _) => &cpu.delay,
        ("SOUND", _) => &cpu.sound,
        (_, Some(digit)) => cpu.registers.get(usize::from_str_radix(digit, 16).ok()?)?,
        (address, None) => cpu.memory.get(usize::from_str_radix(address, 16).ok()?)?,
    };
    Some(format!("{byte:02X}"))
}

fn not_a_row(line: &str) -> Finding {
    let first = line.split_whitespace().next().unwrap_or_default();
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
