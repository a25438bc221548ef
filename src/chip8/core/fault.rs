//! The ways in which an instruction fails.

use thiserror::Error;

use super::cpu::MAX_CALL_DEPTH;
use super::platform::{InstructionSet, Platform};

/// Why an instruction cannot run. Each message is written to follow the instruction and its
/// address, as in "0000 at 0300 is empty memory".
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    #[error("is empty memory, and no instruction")]
    EmptyMemory,
    #[error("calls machine code at {0:04X}")]
    MachineCode(u16),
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
}

impl Fault {
    /// What to look for or try, when a program has failed so on a platform.
    pub fn hint(self, platform: &Platform) -> Option<String> {
        let largest = Platform::largest();
        Some(match self {
            Self::EmptyMemory => "look for a wrong jump, or a missing row".to_owned(),
            Self::MachineCode(_) => {
                "only CHIP-8 runs here, and not the code of the processor under it".to_owned()
            }
            Self::UnknownInstruction => {
                "look for a wrong digit here, or a jump into data".to_owned()
            }
            Self::NotOnPlatform(set) => set.platform().advice(),
            Self::StackFull => {
                "look for 2NNN in place of 1NNN, or a subroutine that lacks its 00EE".to_owned()
            }
            Self::StackEmpty => "look for 1NNN in place of 2NNN".to_owned(),
            Self::IndexOutsideMemory(_) if platform.memory_bytes < largest.memory_bytes => {
                format!("if the program is for {}, {}", largest.title, largest.advice())
            }
            Self::IndexOutsideMemory(_) | Self::PcOutsideMemory => return None,
        })
    }
}
