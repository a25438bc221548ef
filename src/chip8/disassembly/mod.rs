//! What an instruction does, in a few words.

pub mod cosmac;

use super::core::{Extension, Instruction, Peculiar};

/// The name of an address that has no label.
pub fn in_hex(address: u16) -> String {
    format!("{address:04X}")
}

/// What an instruction does, with its addresses in hex. `next` is the word after it.
pub fn describe(instruction: Instruction, next: u16) -> String {
    describe_with_labels(instruction, next, &in_hex)
}

/// As [`describe`], but `name` gives an address its name.
pub fn describe_with_labels(
    instruction: Instruction,
    next: u16,
    name: &dyn Fn(u16) -> String,
) -> String {
    use Instruction as Is;
    match instruction {
        Is::Clear => "clear the screen".to_owned(),
        Is::Return => "return".to_owned(),
        Is::MachineCode(0) | Is::Unknown => "(no instruction)".to_owned(),
        Is::MachineCode(address) => format!("call machine code at {}", name(address)),
        Is::Jump(address) => format!("jump to {}", name(address)),
        Is::Call(address) => format!("call {}", name(address)),
        Is::SkipIfIs(x, value) => format!("skip if {x} = {value:02X}"),
        Is::SkipIfIsNot(x, value) => format!("skip if {x} ≠ {value:02X}"),
        Is::SkipIfEqual(x, y) => format!("skip if {x} = {y}"),
        Is::SkipIfUnequal(x, y) => format!("skip if {x} ≠ {y}"),
        Is::Set(x, value) => format!("{x} ← {value:02X}"),
        Is::Increase(x, value @ 0xF0..) => format!("{x} ← {x} - {:02X}", value.wrapping_neg()),
        Is::Increase(x, value) => format!("{x} ← {x} + {value:02X}"),
        Is::Copy(x, y) => format!("{x} ← {y}"),
        Is::Or(x, y) => format!("{x} ← {x} or {y}"),
        Is::And(x, y) => format!("{x} ← {x} and {y}"),
        Is::Xor(x, y) => format!("{x} ← {x} xor {y}"),
        Is::Add(x, y) => format!("{x} ← {x} + {y}, VF ← carry"),
        Is::Subtract(x, y) => format!("{x} ← {x} - {y}, VF ← no borrow"),
        Is::SubtractFrom(x, y) => format!("{x} ← {y} - {x}, VF ← no borrow"),
        Is::ShiftRight(x, y) => format!("{x} ← {y} shifted right, VF ← the lost bit"),
        Is::ShiftLeft(x, y) => format!("{x} ← {y} shifted left, VF ← the lost bit"),
        Is::Index(address) => format!("I ← {}", name(address)),
        Is::JumpPlus(_, address) => format!("jump to {} + V0", name(address)),
        Is::Random(x, mask) => format!("{x} ← random and {mask:02X}"),
        Is::Draw(x, y, 0) => format!("draw 16×16 at {x},{y}, VF ← hit"),
        Is::Draw(x, y, rows) => format!("draw 8×{rows} at {x},{y}, VF ← hit"),
        Is::SkipIfDown(x) => format!("skip if key {x} is down"),
        Is::SkipIfUp(x) => format!("skip if key {x} is up"),
        Is::ReadDelay(x) => format!("{x} ← delay"),
        Is::WaitForKey(x) => format!("{x} ← wait for a key"),
        Is::SetDelay(x) => format!("delay ← {x}"),
        Is::SetSound(x) => format!("sound ← {x}"),
        Is::AddToIndex(x) => format!("I ← I + {x}"),
        Is::SmallDigit(x) => format!("I ← the sprite of digit {x}"),
        Is::Decimal(x) => format!("store {x} at I as three decimal digits"),
        Is::Store(x) => format!("store V0 to {x} at I"),
        Is::Load(x) => format!("load V0 to {x} from I"),
        Is::Extended(extension) => describe_extension(extension, || name(next)),
        Is::Peculiar(Peculiar::Nothing) => "do nothing".to_owned(),
        Is::Peculiar(Peculiar::Display(true)) => "turn the display on".to_owned(),
        Is::Peculiar(Peculiar::Display(false)) => "turn the display off".to_owned(),
        Is::Peculiar(Peculiar::Pitch(x)) => format!("pitch ← {x}"),
        Is::Peculiar(Peculiar::Monitor) => "stop: return to the monitor".to_owned(),
    }
}

/// `long_address` names the address in the next word.
fn describe_extension(extension: Extension, long_address: impl Fn() -> String) -> String {
    match extension {
        Extension::LongIndex => format!("I ← {}", long_address()),
        Extension::BigDigit(x) => format!("I ← the big sprite of digit {x}"),
        Extension::StoreRange(x, y) => format!("store {x} to {y} at I"),
        Extension::LoadRange(x, y) => format!("load {x} to {y} from I"),
        Extension::StoreFlags(x) => format!("store V0 to {x} in the flags"),
        Extension::LoadFlags(x) => format!("load V0 to {x} from the flags"),
        Extension::ScrollDown(count) => format!("scroll down {count}"),
        Extension::ScrollUp(count) => format!("scroll up {count}"),
        Extension::ScrollRight => "scroll right 4".to_owned(),
        Extension::ScrollLeft => "scroll left 4".to_owned(),
        Extension::Exit => "exit".to_owned(),
        Extension::LowResolution => "use 64×32 pixels".to_owned(),
        Extension::HighResolution => "use 128×64 pixels".to_owned(),
        Extension::Planes(mask) => format!("select planes {mask}"),
        Extension::Pattern => "waveform ← 16 bytes at I".to_owned(),
        Extension::Pitch(x) => format!("pitch ← {x}"),
    }
}
