//! BASIC, in several dialects.
//!
//! `syntax` turns a line into statements, `compile` turns those into typed register code, and
//! `vm` runs it. `machine` and `language` offer all that through the interfaces of
//! `crate::machine`.
//!
//! Each folder of `dialects` makes one [`Dialect`]. The rest of the code is shared, and asks that
//! value for a rule by name, never which dialect it is.

mod arithmetic;
mod check;
mod code_chars;
mod compile;
mod continuation;
mod dialect;
pub mod dialects;
mod fault;
mod fields;
mod keywords;
mod language;
mod limits;
mod machine;
mod maths;
mod number;
mod program;
mod reading;
mod real;
mod rules;
mod syntax;
mod system;
mod vm;
mod words;

pub use dialect::Dialect;
pub use machine::Basic;
