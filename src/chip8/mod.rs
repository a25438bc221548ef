//! CHIP-8, as on the COSMAC VIP and its successors.

mod analysis;
mod core;
mod image;
mod language;
mod machine;
mod meaning;
mod pokes;
mod settings;
mod text;

pub use language::Chip8Language;
pub use machine::Chip8;
pub use settings::SETTINGS;
