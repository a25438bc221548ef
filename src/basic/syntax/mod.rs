//! From the text of a line to its statements.

pub mod ast;
mod explain;
mod lexer;
mod mend;
mod parser;

pub use lexer::{Token, tokens};
pub use mend::{CURLY_QUOTES, mend, mend_number};
pub use parser::{likely_targets, parse};

/// Why a statement cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub span: ast::Span,
    pub message: String,
    pub hint: Option<String>,
}

impl SyntaxError {
    fn new(span: ast::Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), hint: None }
    }

    fn hint(self, hint: &str) -> Self {
        Self { hint: Some(hint.to_owned()), ..self }
    }
}
