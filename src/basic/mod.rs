//! BASIC: byte for byte as Vintage BASIC runs it, or as GW-BASIC does.
//!
//! `syntax` turns a line into statements, `compile` turns those into typed register code, and
//! `vm` runs it. `machine` and `language` offer all that through the interfaces of
//! `crate::machine`.

mod builtins;
mod check;
mod code_chars;
mod compile;
mod dialect;
mod fault;
mod fields;
mod gw;
mod keywords;
mod language;
mod limits;
mod machine;
mod number;
mod program;
mod random;
mod reading;
mod syntax;
mod vm;

pub use dialect::Dialect;
pub use gw::SETTINGS as GW_SETTINGS;
pub use language::BasicLanguage;
pub use machine::Basic;
