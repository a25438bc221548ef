//! Check codes: our own, which listings can carry, and those that magazines printed.
//! `docs/proofreading.md` specifies ours. Printed codes must stay valid, so none of it may change.

mod code_chars;
mod coded_text;
mod magazines;
mod own;

pub use code_chars::{CodeChar, characters, contracted};
pub use coded_text::{CodedText, LISTING_LABEL, is_listing_label, split_code, with_code};
pub use magazines::{MAGAZINES, Magazine};
pub use own::Code;
