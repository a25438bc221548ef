//! From the text of a line to its statements: what the dialects' lexers and parsers share.

pub mod ast;
mod explain;
mod lexer;
mod normalise;
mod operators;
mod parser;
mod print_items;

pub use lexer::{
    BLANKS, Lexed, Spanned, Token, consumed, is_unclosed_string, reserved, span_of, tokens,
};
pub use normalise::{CURLY_QUOTES, normalise, normalise_number};
pub use parser::{
    accepts, apply_grammar, closes_strings, likely_targets, line_numbers_after, parse, skip_colon,
    tokens_within,
};
pub use print_items::mark_item_breaks;

use crate::diagnostic::Hint;

/// Why a statement cannot be parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub span: ast::Span,
    pub message: String,
    pub hint: Option<Hint>,
    /// Whether the statement ends where a value is due, for which a dialect may have a message.
    pub lacks_operand: bool,
    /// Whether a run passes over the faulty text, as it may after the line number of a GOSUB.
    pub is_skipped: bool,
}

impl SyntaxError {
    pub fn new(span: ast::Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), hint: None, lacks_operand: false, is_skipped: false }
    }

    pub fn hint(self, hint: impl Into<Hint>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}
