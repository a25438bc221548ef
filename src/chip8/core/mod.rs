//! The interpreter itself: memory, registers, timers and screen. It knows nothing of listings.

mod cpu;
mod fault;
mod fonts;
mod instruction;
mod platform;
mod random;
mod screen;

pub use cpu::{Cpu, Pause};
pub use fault::Fault;
pub use fonts::FONTS_END;
pub use instruction::{Instruction, LONG_INDEX, Register};
pub use platform::{PLATFORMS, Platform, QUIRKS, Quirks};
pub use random::Random;

/// Where a program usually loads and starts.
pub const START: u16 = 0x200;
/// The most memory that any platform has, in bytes.
pub const MAX_MEMORY_BYTES: usize = 0x1_0000;
