//! The words and the numbers of the errors, which are those of BASIC-PLUS.

use crate::basic::fault::{Fault, Message};
use crate::basic::system::Report;

pub const FLOATING_POINT: u8 = 48;
pub const INTEGER_ERROR: u8 = 51;
pub const LOG_ARGUMENT: u8 = 53;
pub const IMAGINARY_ROOT: u8 = 54;
pub const SINGULAR_MATRIX: u8 = 56;
pub const ON_RANGE: u8 = 58;
pub const MATRIX_DIMENSION: u8 = 82;
pub const FORMAT_ERROR: u8 = 116;
/// ON ERROR traps the errors up to this number.
const LAST_TRAPPED: u8 = 61;

/// An error that only these dialects raise.
pub fn error(number: u8, cause: impl Into<String>) -> Fault {
    Message::Numbered(number).because(cause)
}

/// The number that ERR gives for an error, if ON ERROR can trap it.
pub fn number_of(message: &Message) -> Option<u8> {
    match message {
        Message::NotANumber => Some(50),
        Message::OutOfBounds | Message::NegativeSubscript => Some(55),
        Message::OutOfData => Some(57),
        Message::DivisionByZero => Some(61),
        Message::Numbered(number @ ..=LAST_TRAPPED) => Some(*number),
        _ => None,
    }
}

/// One of BASIC's messages, without its line end.
pub fn text_of(report: Report<'_>) -> String {
    let (text, line) = match report {
        Report::Error { message, line } | Report::Warning { message, line } => {
            (error_text(message), line)
        }
        Report::Break { line } => ("Stop", line),
    };
    line.map_or(text.to_owned(), |number| format!("{text} at line {number} "))
}

fn error_text(message: &Message) -> &'static str {
    match message {
        Message::Numbered(FLOATING_POINT) => "%Floating point error",
        Message::NotANumber => "%Data format error",
        Message::Numbered(INTEGER_ERROR) => "%Integer error",
        Message::Numbered(LOG_ARGUMENT) => "%Illegal argument in LOG",
        Message::Numbered(IMAGINARY_ROOT) => "%Imaginary square roots",
        Message::DivisionByZero => "%Division by 0",
        Message::OutOfBounds | Message::NegativeSubscript => "?Subscript out of range",
        Message::SubscriptCount => "?Inconsistent subscript use",
        Message::Numbered(SINGULAR_MATRIX) => "?Can't invert matrix",
        Message::Numbered(MATRIX_DIMENSION) => "?Matrix dimension error",
        Message::OutOfData => "?Out of data",
        Message::Numbered(ON_RANGE) => "?ON statement out of range",
        Message::Numbered(FORMAT_ERROR) => "?PRINT-USING format error",
        Message::BadJump(..) | Message::BadRestore(_) => "?Statement not found",
        Message::ReturnWithoutGosub => "?RETURN without GOSUB",
        Message::ResumeWithoutError => "?RESUME and no error",
        Message::ForWithoutNext => "?FOR without NEXT",
        Message::UndefinedFunction(_) => "?Undefined function called",
        Message::EndOfInput => "?End of file on device",
        Message::OutOfMemory => "?Maximum memory exceeded",
        Message::Unsupported => "?Missing special feature",
        _ => "?Illegal statement",
    }
}
