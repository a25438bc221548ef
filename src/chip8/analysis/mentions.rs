//! The addresses and registers that a program's instructions name.

use super::Flow;
use crate::chip8::core::{Instruction, Register};
use crate::chip8::image::Image;
use crate::listing::Listing;
use crate::machine::{Mention, Role};

pub fn mentions(listing: &Listing) -> Vec<Mention> {
    let image = Image::of(listing);
    let flow = Flow::of(&image);
    let mut mentions: Vec<Mention> = Vec::new();
    for (&here, &instruction) in &flow.code {
        if let Some(address) = flow.operand(&image, here) {
            mentions.push(Mention::new(
                format!("address {address:04X}"),
                format!("{address:04X}"),
                here.into(),
                Role::Uses,
            ));
        }
        let (set, read) = registers(instruction);
        for (role, numbers) in [(Role::Sets, set), (Role::Uses, read)] {
            let names = numbers.into_iter().map(|number| Register(number).to_string());
            mentions.extend(names.map(|name| Mention::new(&name, &name, here.into(), role)));
        }
    }
    mentions
}

/// The numbers of the registers that an instruction sets, and of those that it only reads.
fn registers(instruction: Instruction) -> (Vec<u8>, Vec<u8>) {
    use Instruction as Is;
    const FLAG: u8 = 15;
    let between = |x: Register, y: Register| Vec::from_iter(x.0.min(y.0)..=x.0.max(y.0));
    match instruction {
        Is::Set(x, _)
        | Is::Increase(x, _)
        | Is::Random(x, _)
        | Is::ReadDelay(x)
        | Is::WaitForKey(x) => (vec![x.0], vec![]),
        Is::Copy(x, y) | Is::Or(x, y) | Is::And(x, y) | Is::Xor(x, y) => (vec![x.0], vec![y.0]),
        Is::Add(x, y)
        | Is::Subtract(x, y)
        | Is::SubtractFrom(x, y)
        | Is::ShiftRight(x, y)
        | Is::ShiftLeft(x, y) => (vec![x.0, FLAG], vec![y.0]),
        Is::Draw(x, y, _) => (vec![FLAG], vec![x.0, y.0]),
        Is::SkipIfEqual(x, y) | Is::SkipIfUnequal(x, y) => (vec![], vec![x.0, y.0]),
        Is::SkipIfIs(x, _)
        | Is::SkipIfIsNot(x, _)
        | Is::SkipIfDown(x)
        | Is::SkipIfUp(x)
        | Is::SetDelay(x)
        | Is::SetSound(x)
        | Is::AddToIndex(x)
        | Is::SmallDigit(x)
        | Is::BigDigit(x)
        | Is::Decimal(x)
        | Is::Pitch(x) => (vec![], vec![x.0]),
        Is::JumpPlus(..) => (vec![], vec![0]),
        Is::Load(x) | Is::LoadFlags(x) => (between(Register(0), x), vec![]),
        Is::Store(x) | Is::StoreFlags(x) => (vec![], between(Register(0), x)),
        Is::LoadRange(x, y) => (between(x, y), vec![]),
        Is::StoreRange(x, y) => (vec![], between(x, y)),
        _ => (vec![], vec![]),
    }
}
