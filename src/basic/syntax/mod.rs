//! The lexer and the parser: from the text of a line to its statements.

pub mod ast;
mod explain;
pub mod gw;
mod lexer;
mod normalise;
mod parser;
mod print_items;
mod targets;

pub use lexer::{Spanned, Token, is_unclosed_string, tokens};
pub use normalise::{CURLY_QUOTES, normalise, normalise_number};
pub use parser::parse;
pub use targets::likely_targets;

/// How to switch to GW-BASIC, for the end of a hint.
pub const GW_HINT: &str = "pass --dialect gw, or in the REPL type DIALECT gw";

/// Why a statement cannot be parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub span: ast::Span,
    pub message: String,
    pub hint: Option<String>,
    /// Whether the statement ends where a value is due, for which GW-BASIC has another message.
    pub lacks_operand: bool,
    /// Whether GW-BASIC skips the faulty text, as it does after the line number of a GOSUB.
    pub is_skipped: bool,
}

impl SyntaxError {
    fn new(span: ast::Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), hint: None, lacks_operand: false, is_skipped: false }
    }

    fn hint(self, hint: &str) -> Self {
        Self { hint: Some(hint.to_owned()), ..self }
    }
}
