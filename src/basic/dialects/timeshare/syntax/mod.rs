//! From the text of a line to its statements.

pub mod actions;
pub mod lexer;
mod parser;

pub use parser::{is_name, parse, targets};
