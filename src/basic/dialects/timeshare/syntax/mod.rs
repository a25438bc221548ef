//! From the text of a line to its statements.

pub mod actions;
pub mod lexer;
mod parser;

pub use parser::{is_name, parse};

use crate::basic::dialect::{Grammar, Lex, Parse};

/// The grammar that has this lexer and parser. No part of a faulty line runs.
pub const fn grammar(lex: Lex, parse: Parse) -> Grammar {
    let targets = parser::targets;
    Grammar { lex, parse, targets, function_head: |_, _| None, salvage: |_, _, _, _| None }
}
