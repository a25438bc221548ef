//! The interpreter itself: memory, registers, timers and screen. It knows nothing of listings.

#![deny(clippy::wildcard_enum_match_arm)]

mod cpu;
mod fault;
mod fonts;
mod instruction;
mod platform;
mod random;
mod screen;

pub use cpu::{Cpu, CpuStop};
pub use fault::Fault;
pub use fonts::FONTS_END;
pub use instruction::{Extension, Instruction, LONG_INDEX, Register, V0, VF};
pub use platform::{InstructionSet, PLATFORMS, Platform, QUIRKS, Quirks};
pub use random::Random;
pub use screen::Bitmap;

/// Where a program usually loads and starts.
pub const START: u16 = 0x200;
/// The most memory that any platform has, in bytes.
pub const MAX_MEMORY_BYTES: usize = 0x1_0000;
