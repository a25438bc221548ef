//! The HP-41CX.
//!
//! `functions` declares what the calculator can do, and `calculator` holds the state that those
//! work on. `text` and `raw` read and write steps. `machine` runs keystrokes and programs.

mod calculator;
mod charset;
mod check;
mod code_chars;
mod fault;
mod functions;
mod labels;
mod language;
mod machine;
mod mentions;
mod number;
mod raw;
mod step;
mod text;

pub use language::Hp41Language;
pub use machine::{Hp41, SETTINGS};
