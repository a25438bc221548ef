//! The addresses and registers that a program's instructions name.

use super::FlowAnalysis;
use crate::chip8::core::{Extension, Instruction, Peculiar, Platform, Register, V0, VF};
use crate::chip8::image::Image;
use crate::listing::Listing;
use crate::machine::{Mention, Role};
use crate::sorting::SharedSort;

/// Each address and register that an instruction which can be reached sets or uses.
pub fn mentions(listing: &Listing, chosen: Option<&'static Platform>) -> Vec<Mention> {
    let image = Image::of(listing);
    let flow = FlowAnalysis::of(&image, chosen);
    let mut mentions: Vec<Mention> = Vec::new();
    for (&here, &instruction) in &flow.code {
        if let Some(address) = flow.operand(&image, here) {
            mentions.push(use_of_address(address, here));
        }
        for (role, registers) in
            [(Role::Sets, registers_set(instruction)), (Role::Uses, registers_read(instruction))]
        {
            for register in registers {
                let name = register.to_string();
                mentions.push(Mention::new(&name, &name, here.into(), role));
            }
        }
    }
    for &here in flow.machine_code.code.keys() {
        if let Some(target) = flow.machine_code.target(&image, here) {
            mentions.push(use_of_address(target, here));
        }
    }
    mentions.order_by(|mention| mention.line);
    mentions
}

fn use_of_address(address: u16, here: u16) -> Mention {
    let hex = format!("{address:04X}");
    Mention::new(format!("address {hex}"), hex, here.into(), Role::Uses)
}

fn registers_set(instruction: Instruction) -> Vec<Register> {
    use Instruction as Is;
    match instruction {
        Is::Set(x, _)
        | Is::Increase(x, _)
        | Is::Random(x, _)
        | Is::ReadDelay(x)
        | Is::WaitForKey(x)
        | Is::Copy(x, _)
        | Is::Or(x, _)
        | Is::And(x, _)
        | Is::Xor(x, _) => vec![x],
        Is::Add(x, _)
        | Is::Subtract(x, _)
        | Is::SubtractFrom(x, _)
        | Is::ShiftRight(x, _)
        | Is::ShiftLeft(x, _) => vec![x, VF],
        Is::Draw(..) => vec![VF],
        Is::Load(x) | Is::Extended(Extension::LoadFlags(x)) => registers_between(V0, x),
        Is::Extended(Extension::LoadRange(x, y)) => registers_between(x, y),
        _ => Vec::new(),
    }
}

/// An operand that is both read and set, as VX is in 8XY4, counts only as set.
fn registers_read(instruction: Instruction) -> Vec<Register> {
    use Instruction as Is;
    match instruction {
        Is::Copy(_, y)
        | Is::Or(_, y)
        | Is::And(_, y)
        | Is::Xor(_, y)
        | Is::Add(_, y)
        | Is::Subtract(_, y)
        | Is::SubtractFrom(_, y)
        | Is::ShiftRight(_, y)
        | Is::ShiftLeft(_, y) => vec![y],
        Is::Draw(x, y, _) | Is::SkipIfEqual(x, y) | Is::SkipIfUnequal(x, y) => vec![x, y],
        Is::SkipIfIs(x, _)
        | Is::SkipIfIsNot(x, _)
        | Is::SkipIfDown(x)
        | Is::SkipIfUp(x)
        | Is::SetDelay(x)
        | Is::SetSound(x)
        | Is::AddToIndex(x)
        | Is::SmallDigit(x)
        | Is::Decimal(x)
        | Is::Extended(Extension::BigDigit(x))
        | Is::Peculiar(Peculiar::Pitch(x))
        | Is::Extended(Extension::Pitch(x)) => vec![x],
        Is::JumpPlus(..) => vec![V0],
        Is::Store(x) | Is::Extended(Extension::StoreFlags(x)) => registers_between(V0, x),
        Is::Extended(Extension::StoreRange(x, y)) => registers_between(x, y),
        _ => Vec::new(),
    }
}

/// From the lower of two registers to the higher.
fn registers_between(x: Register, y: Register) -> Vec<Register> {
    (x.0.min(y.0)..=x.0.max(y.0)).map(Register).collect()
}
