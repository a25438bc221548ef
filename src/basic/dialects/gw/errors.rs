//! GW-BASIC's numbered errors.

use crate::basic::fault::{Fault, Message};
use crate::basic::system::Report;

pub const FUNCTION_CALL: u8 = 5;
pub const OVERFLOW: u8 = 6;
pub const DIVISION_BY_ZERO: u8 = 11;
pub const STRING_TOO_LONG: u8 = 15;

/// The number that ERR gives for an error.
pub fn number_of(message: &Message) -> u8 {
    match message {
        Message::NextWithoutFor | Message::NextWithoutForOn(_) => 1,
        Message::Syntax | Message::ArgumentCount | Message::BadData(_) => 2,
        Message::ReturnWithoutGosub => 3,
        Message::OutOfData => 4,
        Message::InvalidArgument | Message::NegativeSubscript => FUNCTION_CALL,
        Message::OutOfMemory => 7,
        Message::BadJump(..) | Message::BadRestore(_) => 8,
        Message::SubscriptCount | Message::OutOfBounds => 9,
        Message::Redimensioned => 10,
        Message::DivisionByZero => DIVISION_BY_ZERO,
        Message::TypeMismatch => 13,
        Message::UndefinedFunction(_) => 18,
        Message::NoResume => 19,
        Message::ResumeWithoutError => 20,
        Message::MissingOperand => 22,
        Message::ForWithoutNext => 26,
        Message::WhileWithoutWend => 29,
        Message::WendWithoutWhile => 30,
        Message::EndOfInput => 62,
        Message::Unsupported => 73,
        Message::Numbered(number) => *number,
    }
}

/// What GW-BASIC prints for an error. From 50 on they concern disks and devices.
fn text_of(number: u8) -> &'static str {
    match number {
        1 => "NEXT without FOR",
        2 => "Syntax error",
        3 => "RETURN without GOSUB",
        4 => "Out of DATA",
        5 => "Illegal function call",
        6 => "Overflow",
        7 => "Out of memory",
        8 => "Undefined line number",
        9 => "Subscript out of range",
        10 => "Duplicate Definition",
        11 => "Division by zero",
        12 => "Illegal direct",
        13 => "Type mismatch",
        14 => "Out of string space",
        15 => "String too long",
        16 => "String formula too complex",
        17 => "Can't continue",
        18 => "Undefined user function",
        19 => "No RESUME",
        20 => "RESUME without error",
        22 => "Missing operand",
        23 => "Line buffer overflow",
        24 => "Device Timeout",
        25 => "Device Fault",
        26 => "FOR without NEXT",
        27 => "Out of paper",
        29 => "WHILE without WEND",
        30 => "WEND without WHILE",
        50 => "FIELD overflow",
        51 => "Internal error",
        52 => "Bad file number",
        53 => "File not found",
        54 => "Bad file mode",
        55 => "File already open",
        57 => "Device I/O error",
        58 => "File already exists",
        61 => "Disk full",
        62 => "Input past end",
        63 => "Bad record number",
        64 => "Bad file name",
        66 => "Direct statement in file",
        67 => "Too many files",
        68 => "Device Unavailable",
        69 => "Communication buffer overflow",
        70 => "Permission Denied",
        71 => "Disk not Ready",
        72 => "Disk media error",
        73 => "Advanced Feature",
        74 => "Rename across disks",
        75 => "Path/File access error",
        76 => "Path not found",
        77 => "Deadlock",
        _ => "Unprintable error",
    }
}

/// One of BASIC's own messages, without its line end.
pub fn report_text(report: Report<'_>) -> String {
    let (text, line) = match report {
        Report::Error { message, line } => (text_of(number_of(message)), line),
        Report::Warning(message) => (text_of(number_of(message)), None),
        Report::Break { line } => ("Break", line),
    };
    line.map_or(text.to_owned(), |number| format!("{text} in {number}"))
}

/// An error by its number, with our own account of the cause.
pub fn error(number: u8, cause: impl Into<String>) -> Fault {
    Message::Numbered(number).because(cause)
}
