//! Check codes: our own, which listings can carry, and those that magazines printed.
//! `docs/proofreading.md` specifies ours. Printed codes must stay valid, so none of it may change.

mod carried;
mod code_chars;
mod magazines;
mod own;

pub use carried::{Carried, LISTING_LABEL, is_listing_label, split_code, with_code};
pub use code_chars::{CodeChar, characters, contracted};
pub use magazines::{MAGAZINES, Magazine};
pub use own::Code;
