//! What GW-BASIC has of its own: its words, numbers, screen and files. Its grammar is in `syntax`,
//! and its rules for types and loops in `compile`.

mod arithmetic;
pub mod codepage;
mod commands;
mod computer;
mod display;
pub mod errors;
mod evidence;
mod functions;
pub mod io;
mod mbf;
mod native;
pub mod number;
mod pace;
mod random;
pub mod tokenised;
mod tune;
mod using;
mod words;

pub use arithmetic::{calculate, calculate_fast, exact_integer, fit, result_type};
pub use commands::{RANDOMIZE, SCREEN, WRITE, command};
pub use computer::{Computer, Handling, LastError};
pub use display::Display;
pub use evidence::{accepts, has_gw_evidence, reason_for_gw};
pub use native::{Argument, Call, Native, NativeFn, Returns};
pub use pace::{Pace, SETTINGS};
pub use tune::Note;
pub use words::{Feature, reserved, topics};
