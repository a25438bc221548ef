//! Hex as text: one row of a listing, and the layouts that files and pages have.

mod columns;
mod dump;
mod intel;
mod lines;
mod overlay;
mod row;
mod table;

pub use intel::is_intel_hex;
pub use row::{Row, is_nearly_hex, row_mistakes, words};
pub use table::is_table;

use overlay::Overlay;

use super::core::{MAX_MEMORY_BYTES, START};
use crate::listing::Unreadable;
use crate::machine::Loaded;

/// Finds the program in a text of any layout.
pub fn read_text(text: &str) -> Loaded {
    let mut memory = Overlay::default();
    if is_intel_hex(text) {
        intel::read(text, &mut memory);
    } else if is_table(text) {
        table::read(text, &mut memory);
    } else if let Some(error) = dump::other_radix(text) {
        memory.report(error);
    } else {
        lines::read(text, &mut memory);
    }
    memory.finish()
}

/// Reads the bytes of a `.ch8` file.
pub fn read_rom(bytes: &[u8]) -> Result<Loaded, Unreadable> {
    let room = MAX_MEMORY_BYTES - usize::from(START);
    if bytes.len() > room {
        return Err(Unreadable::Damaged {
            offset: room,
            cause: "no platform has memory for more".to_owned(),
        });
    }
    let mut memory = Overlay::default();
    memory.lay(1, START.into(), bytes, "");
    if bytes.is_empty() { Err(Unreadable::Empty) } else { Ok(memory.finish()) }
}
