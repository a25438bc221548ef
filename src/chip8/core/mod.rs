//! The computer itself: memory, registers, timers and screen. It knows nothing of listings.
//!
//! The `interpreter` runs CHIP-8's instructions, and is all that the later platforms have. On those
//! of the period it sits on a `board`, with a `cosmac` for machine code. A `computer` is either.

#![deny(clippy::wildcard_enum_match_arm)]

mod board;
mod computer;
pub mod cosmac;
mod fault;
mod fonts;
mod instruction;
mod interpreter;
mod keys;
mod platform;
mod random;
mod screen;

pub use board::routine;
pub use computer::{BUZZER_HERTZ, Computer, Pace};
pub use fault::Fault;
pub use fonts::FONTS_END;
pub use instruction::{Extension, Instruction, LONG_INDEX, Peculiar, Register, V0, VF};
pub use interpreter::Halt;
pub use platform::{
    DREAM, ETI660, HIRES, InstructionSet, PLATFORMS, Platform, QUIRKS, Quirks, VIP, XO,
};
pub use random::Random;
pub use screen::Bitmap;

/// Where a program usually loads and starts.
pub const START: u16 = 0x200;
/// The most memory that any platform has, in bytes.
pub const MAX_MEMORY_BYTES: usize = 0x1_0000;
