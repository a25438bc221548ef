//! Hex as text: one row of a listing, and the layouts that files and pages have.

mod addresses;
mod builder;
mod columns;
mod dump;
mod intel;
mod lines;
mod row;
mod table;
mod token;

pub use intel::is_intel_hex;
pub use row::{HexRow, hex_digits, hex_words, row_mistakes};
pub use table::is_table;
pub use token::{Token, is_nearly_hex};

use builder::ListingBuilder;

use super::core::{MAX_MEMORY_BYTES, START};
use crate::listing::Unreadable;
use crate::machine::Loaded;

/// Finds the program in a text of any layout.
pub fn read_text(text: &str) -> Loaded {
    let mut builder = ListingBuilder::default();
    if is_intel_hex(text) {
        intel::read(text, &mut builder);
    } else if is_table(text) {
        table::read(text, &mut builder);
    } else if let Some(error) = dump::other_radix_error(text) {
        builder.report(error);
    } else {
        lines::read(text, &mut builder);
    }
    builder.finish()
}

/// Reads the bytes of a `.ch8` file.
pub fn read_rom(bytes: &[u8]) -> Result<Loaded, Unreadable> {
    if bytes.is_empty() {
        return Err(Unreadable::Empty);
    }
    let room = MAX_MEMORY_BYTES - usize::from(START);
    if bytes.len() > room {
        return Err(Unreadable::Damaged {
            offset: room,
            cause: "no platform has memory for more".to_owned(),
        });
    }
    let mut builder = ListingBuilder::default();
    builder.add_bytes(1, START.into(), bytes, "");
    builder.lacks_addresses = true;
    Ok(builder.finish())
}
