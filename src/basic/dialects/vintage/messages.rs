//! Vintage BASIC's words for its errors.

use crate::basic::fault::Message;

/// An error as it is printed, between the `!` and `IN LINE n`.
pub fn error_text(message: &Message) -> String {
    let text = match message {
        Message::Syntax | Message::MissingOperand | Message::SyntaxIn(_) => "SYNTAX ERROR",
        Message::TypeMismatch | Message::NotANumber => "TYPE MISMATCH",
        Message::ArgumentCount => "WRONG NUMBER OF ARGUMENTS",
        Message::InvalidArgument => "INVALID ARGUMENT",
        Message::DivisionByZero => "DIVISION BY ZERO",
        Message::ReturnWithoutGosub => "RETURN WITHOUT GOSUB ERROR",
        Message::NextWithoutFor => "NEXT WITHOUT FOR ERROR",
        Message::Redimensioned => "REDIM'D ARRAY",
        Message::NegativeSubscript => "NEGATIVE ARRAY DIM",
        Message::SubscriptCount => "MISMATCHED ARRAY DIMENSIONS",
        Message::OutOfBounds => "OUT OF ARRAY BOUNDS",
        Message::OutOfData => "OUT OF DATA",
        Message::EndOfInput => "END OF INPUT",
        Message::OutOfMemory => "OUT OF MEMORY",
        Message::BadJump(jump, line) => return format!("BAD {} TARGET {line}", jump.keyword()),
        Message::BadRestore(line) => return format!("BAD RESTORE TARGET {line}"),
        Message::NextWithoutForOn(name) => return format!("NEXT WITHOUT FOR ERROR (VAR {name})"),
        Message::UndefinedFunction(name) => return format!("UNDEFINED FUNCTION {name}"),
        // No statement of Vintage BASIC raises the others.
        _ => "NOT SUPPORTED",
    };
    text.to_owned()
}

/// The end of a message, which names its line. A direct line is not named.
pub fn in_line(line: Option<u32>) -> String {
    line.map_or(String::new(), |number| format!(" IN LINE {number}"))
}

/// What Vintage BASIC prints as it loads a file. It refuses one in which a row lacks its number.
pub fn announce(unnumbered_row: Option<usize>, superseded: &[u32]) -> String {
    match unnumbered_row {
        Some(row) => format!("!LINE NUMBERING ERROR IN RAW LINE {row}\n"),
        None => {
            superseded.iter().map(|line| format!("!SUPERSEDING PREVIOUS LINE {line}\n")).collect()
        }
    }
}
