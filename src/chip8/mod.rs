//! CHIP-8, as on the COSMAC VIP and its successors.

mod analysis;
mod core;
mod disassembly;
mod help;
mod image;
mod inspection;
mod keypad;
mod language;
mod machine;
mod placement;
mod registers;
mod run;
mod settings;
mod text;

pub use language::Chip8Language;
pub use machine::Chip8;
pub use settings::SETTINGS;
