//! From a word to the instruction that it is, on any platform.

use super::platform::InstructionSet;

/// The first word of the one instruction that has two.
pub const LONG_INDEX: u16 = 0xF000;

/// One of V0 to VF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub u8);

pub const V0: Register = Register(0);
/// The flag: a carry, a lost bit or a collision.
pub const VF: Register = Register(15);

impl Register {
    /// How many registers there are from this one to another, both included.
    pub fn count_to(self, other: Self) -> usize {
        usize::from(self.0.abs_diff(other.0)) + 1
    }
}

/// A decoded instruction. `help.rs` says what each does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Clear,
    Return,
    MachineCode(u16),
    Jump(u16),
    Call(u16),
    SkipIfIs(Register, u8),
    SkipIfIsNot(Register, u8),
    SkipIfEqual(Register, Register),
    SkipIfUnequal(Register, Register),
    Set(Register, u8),
    Increase(Register, u8),
    Copy(Register, Register),
    Or(Register, Register),
    And(Register, Register),
    Xor(Register, Register),
    Add(Register, Register),
    Subtract(Register, Register),
    ShiftRight(Register, Register),
    SubtractFrom(Register, Register),
    ShiftLeft(Register, Register),
    Index(u16),
    JumpPlus(Register, u16),
    Random(Register, u8),
    Draw(Register, Register, u8),
    SkipIfDown(Register),
    SkipIfUp(Register),
    ReadDelay(Register),
    WaitForKey(Register),
    SetDelay(Register),
    SetSound(Register),
    AddToIndex(Register),
    SmallDigit(Register),
    Decimal(Register),
    Store(Register),
    Load(Register),
    Extended(Extension),
    Peculiar(Peculiar),
    Unknown,
}

/// What a word means on only one or two computers of the period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peculiar {
    Nothing,
    /// Turns the picture on or off.
    Display(bool),
    Pitch(Register),
    /// Ends the program.
    Monitor,
}

/// An instruction that SUPER-CHIP or XO-CHIP added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    ScrollDown(u8),
    ScrollRight,
    ScrollLeft,
    Exit,
    LowResolution,
    HighResolution,
    BigDigit(Register),
    StoreFlags(Register),
    LoadFlags(Register),

    ScrollUp(u8),
    StoreRange(Register, Register),
    LoadRange(Register, Register),
    /// The address is the next word.
    LongIndex,
    Planes(u8),
    Pattern,
    Pitch(Register),
}

impl Instruction {
    /// What a word means on XO-CHIP, which has the most instructions.
    // Inlining lets the compiler merge this match with the interpreter's match on the result.
    #[inline(always)]
    pub fn decode(word: u16) -> Self {
        let [high, byte] = word.to_be_bytes();
        let x = Register(high & 15);
        let y = Register(byte >> 4);
        let n = byte & 15;
        let address = word & 0xFFF;
        match high >> 4 {
            0x0 => match address {
                0x0C0..=0x0CF => Self::Extended(Extension::ScrollDown(n)),
                0x0D0..=0x0DF => Self::Extended(Extension::ScrollUp(n)),
                0x0E0 => Self::Clear,
                0x0EE => Self::Return,
                0x0FB => Self::Extended(Extension::ScrollRight),
                0x0FC => Self::Extended(Extension::ScrollLeft),
                0x0FD => Self::Extended(Extension::Exit),
                0x0FE => Self::Extended(Extension::LowResolution),
                0x0FF => Self::Extended(Extension::HighResolution),
                _ => Self::MachineCode(address),
            },
            0x1 => Self::Jump(address),
            0x2 => Self::Call(address),
            0x3 => Self::SkipIfIs(x, byte),
            0x4 => Self::SkipIfIsNot(x, byte),
            0x5 => match n {
                0 => Self::SkipIfEqual(x, y),
                2 => Self::Extended(Extension::StoreRange(x, y)),
                3 => Self::Extended(Extension::LoadRange(x, y)),
                _ => Self::Unknown,
            },
            0x6 => Self::Set(x, byte),
            0x7 => Self::Increase(x, byte),
            0x8 => match n {
                0x0 => Self::Copy(x, y),
                0x1 => Self::Or(x, y),
                0x2 => Self::And(x, y),
                0x3 => Self::Xor(x, y),
                0x4 => Self::Add(x, y),
                0x5 => Self::Subtract(x, y),
                0x6 => Self::ShiftRight(x, y),
                0x7 => Self::SubtractFrom(x, y),
                0xE => Self::ShiftLeft(x, y),
                _ => Self::Unknown,
            },
            0x9 if n == 0 => Self::SkipIfUnequal(x, y),
            0xA => Self::Index(address),
            0xB => Self::JumpPlus(x, address),
            0xC => Self::Random(x, byte),
            0xD => Self::Draw(x, y, n),
            0xE if byte == 0x9E => Self::SkipIfDown(x),
            0xE if byte == 0xA1 => Self::SkipIfUp(x),
            0xF => match byte {
                0x00 if x.0 == 0 => Self::Extended(Extension::LongIndex),
                0x01 if x.0 < 4 => Self::Extended(Extension::Planes(x.0)),
                0x02 if x.0 == 0 => Self::Extended(Extension::Pattern),
                0x07 => Self::ReadDelay(x),
                0x0A => Self::WaitForKey(x),
                0x15 => Self::SetDelay(x),
                0x18 => Self::SetSound(x),
                0x1E => Self::AddToIndex(x),
                0x29 => Self::SmallDigit(x),
                0x30 => Self::Extended(Extension::BigDigit(x)),
                0x33 => Self::Decimal(x),
                0x3A => Self::Extended(Extension::Pitch(x)),
                0x55 => Self::Store(x),
                0x65 => Self::Load(x),
                0x75 => Self::Extended(Extension::StoreFlags(x)),
                0x85 => Self::Extended(Extension::LoadFlags(x)),
                _ => Self::Unknown,
            },
            _ => Self::Unknown,
        }
    }

    /// What it means on the VIP, which takes no notice of the last digit of 5XY0 and 9XY0.
    pub(super) fn decode_on_vip(word: u16) -> Self {
        match word {
            0x004B => Self::Peculiar(Peculiar::Display(true)),
            0x5000..=0x5FFF | 0x9000..=0x9FFF => Self::decode(word & 0xFFF0),
            _ => Self::decode(word),
        }
    }

    pub(super) fn decode_on_two_page_vip(word: u16) -> Self {
        if word == 0x0230 { Self::Clear } else { Self::decode_on_vip(word) }
    }

    pub(super) fn decode_on_eti_660(word: u16) -> Self {
        Self::Peculiar(match word.to_be_bytes() {
            [0x00, 0x00] => Peculiar::Monitor,
            [0x00, 0xF8] => Peculiar::Display(true),
            [0x00, 0xFC] => Peculiar::Display(false),
            [0x00, 0xFF] => Peculiar::Nothing,
            [high @ 0xF0..=0xFF, 0x00] => Peculiar::Pitch(Register(high & 15)),
            _ => return Self::decode(word),
        })
    }

    pub(super) fn decode_on_dream_6800(word: u16) -> Self {
        match word {
            0x00E0 | 0x00EE => Self::decode(word),
            0x0000..=0x00FF => Self::Peculiar(Peculiar::Nothing),
            0x8000..=0x8FFF if matches!(word & 15, 0x3 | 0x6 | 0x7 | 0xE) => {
                Self::Peculiar(Peculiar::Nothing)
            }
            0xF000 => Self::Peculiar(Peculiar::Monitor),
            _ => Self::decode_on_vip(word),
        }
    }

    /// The smallest instruction set that has it.
    pub fn instruction_set(self) -> InstructionSet {
        if let Self::Extended(extension) = self {
            extension.instruction_set()
        } else {
            InstructionSet::Base
        }
    }

    pub fn is_skip(self) -> bool {
        matches!(
            self,
            Self::SkipIfIs(..)
                | Self::SkipIfIsNot(..)
                | Self::SkipIfEqual(..)
                | Self::SkipIfUnequal(..)
                | Self::SkipIfDown(_)
                | Self::SkipIfUp(_)
        )
    }

    /// How many bytes it takes.
    pub fn length(self) -> u16 {
        if self == Self::Extended(Extension::LongIndex) { 4 } else { 2 }
    }
}

impl Extension {
    /// The instruction set that added it.
    pub fn instruction_set(self) -> InstructionSet {
        match self {
            Self::ScrollDown(_)
            | Self::ScrollRight
            | Self::ScrollLeft
            | Self::Exit
            | Self::LowResolution
            | Self::HighResolution
            | Self::BigDigit(_)
            | Self::StoreFlags(_)
            | Self::LoadFlags(_) => InstructionSet::Super,
            Self::ScrollUp(_)
            | Self::StoreRange(..)
            | Self::LoadRange(..)
            | Self::LongIndex
            | Self::Planes(_)
            | Self::Pattern
            | Self::Pitch(_) => InstructionSet::Xo,
        }
    }
}

impl std::fmt::Display for Register {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "V{:X}", self.0)
    }
}
