//! The ways in which an instruction fails.

use thiserror::Error;

use super::instruction::Instruction;
use super::interpreter::MAX_CALL_DEPTH;
use super::platform::{DREAM, ETI660, HIRES, InstructionSet, Platform, VIP, XO};

/// Why an instruction cannot run. Each message is written to follow the instruction and its
/// address, as in "0000 at 0300 is empty memory".
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    #[error("is empty memory, and no instruction")]
    EmptyMemory,
    #[error("is no instruction")]
    UnknownInstruction,
    #[error("is an instruction of {}", .0.platform().title)]
    NotOnPlatform(InstructionSet),
    #[error("calls a subroutine while {MAX_CALL_DEPTH} calls are waiting")]
    StackFull,
    #[error("returns, but no call is waiting")]
    StackEmpty,
    #[error("reaches outside memory, with I at {0:04X}")]
    IndexOutsideMemory(u16),
    #[error("is outside memory")]
    PcOutsideMemory,
    #[error("is in the computer's ROM, where no program can be")]
    InRom,
    #[error("calls machine code at {0:04X}, and this platform has no processor for that")]
    NoProcessor(u16),
    #[error("calls machine code at {0:04X} for the Motorola 6800, which typein does not run")]
    Motorola(u16),
    #[error("leads to machine code at {0:04X}, where memory is empty")]
    NoMachineCode(u16),
    #[error("leads to {0:04X}, in the computer's own interpreter or ROM")]
    MakersCode(u16),
    #[error("is no instruction of the 1802")]
    UnknownOpcode,
    #[error("runs with R1 changed, so the program has a video routine of its own")]
    OwnVideo,
}

impl Fault {
    /// What to look for or try, when a program has failed so on a platform. `word` is the CHIP-8
    /// instruction that failed, unless machine code did or the listing has nothing there.
    pub fn hint(self, platform: &Platform, word: Option<u16>) -> Option<String> {
        let cause = self.likely_cause(platform).map(str::to_owned);
        let advice = self.suitable_platform(platform, word).map(|other| {
            if let Self::NotOnPlatform(_) = self {
                other.advice()
            } else {
                format!("if the program is for {}, {}", other.title, other.advice())
            }
        });
        match (cause, advice) {
            (Some(cause), Some(advice)) => Some(format!("{cause}; {advice}")),
            (cause, advice) => cause.or(advice),
        }
    }

    fn likely_cause(self, platform: &Platform) -> Option<&'static str> {
        Some(match self {
            Self::EmptyMemory => "look for a wrong jump, or a missing row",
            Self::UnknownInstruction | Self::UnknownOpcode => {
                "look for a wrong digit here, or a jump into data"
            }
            Self::StackFull => {
                "look for 2NNN in place of 1NNN, or a subroutine that lacks its 00EE"
            }
            Self::StackEmpty => "look for 1NNN in place of 2NNN",
            Self::InRom if platform.origin != VIP.origin => {
                "a program for the ETI-660 starts at 0600: RENUM 600 moves one there"
            }
            Self::NoMachineCode(_) => "look for a wrong digit, a missing row, or a missing D4",
            Self::MakersCode(_) => "typein holds none of that code, and cannot run it",
            Self::OwnVideo => "typein makes the picture itself, and cannot run one",
            Self::NotOnPlatform(_)
            | Self::IndexOutsideMemory(_)
            | Self::PcOutsideMemory
            | Self::InRom
            | Self::NoProcessor(_)
            | Self::Motorola(_) => return None,
        })
    }

    /// Another platform, on which the same instruction would not fail.
    fn suitable_platform(self, failed: &Platform, word: Option<u16>) -> Option<&'static Platform> {
        let owns_word = |other: &&Platform| {
            let meaning = word.map(|word| other.decode(word));
            matches!(meaning, Some(Instruction::Peculiar(_) | Instruction::Clear))
        };
        let other = match self {
            Self::NotOnPlatform(set) => set.platform(),
            Self::IndexOutsideMemory(_) => &XO,
            Self::NoProcessor(_) | Self::Motorola(_) | Self::InRom => &VIP,
            Self::EmptyMemory
            | Self::UnknownInstruction
            | Self::NoMachineCode(_)
            | Self::MakersCode(_) => [&DREAM, &ETI660, &HIRES].into_iter().find(owns_word)?,
            Self::StackFull
            | Self::StackEmpty
            | Self::PcOutsideMemory
            | Self::UnknownOpcode
            | Self::OwnVideo => return None,
        };
        if other == failed { None } else { Some(other) }
    }
}
