//! GW-BASIC's numbered errors.

use std::ops::RangeInclusive;

use crate::basic::fault::{Fault, Message};
use crate::basic::system::Report;

pub const SYNTAX: u8 = 2;
pub const FUNCTION_CALL: u8 = 5;
pub const OVERFLOW: u8 = 6;
pub const DIVISION_BY_ZERO: u8 = 11;
pub const STRING_TOO_LONG: u8 = 15;
pub const CANNOT_CONTINUE: u8 = 17;
pub const LINE_BUFFER_OVERFLOW: u8 = 23;
pub const FIELD_OVERFLOW: u8 = 50;
pub const BAD_FILE_NUMBER: u8 = 52;
pub const FILE_NOT_FOUND: u8 = 53;
pub const BAD_FILE_MODE: u8 = 54;
pub const FILE_ALREADY_OPEN: u8 = 55;
pub const FILE_ALREADY_EXISTS: u8 = 58;
pub const DISK_FULL: u8 = 61;
pub const INPUT_PAST_END: u8 = 62;
pub const BAD_RECORD_NUMBER: u8 = 63;
pub const BAD_FILE_NAME: u8 = 64;
pub const DIRECT_STATEMENT_IN_FILE: u8 = 66;
pub const TOO_MANY_FILES: u8 = 67;
pub const DEVICE_UNAVAILABLE: u8 = 68;
pub const PERMISSION_DENIED: u8 = 70;
pub const DISK_NOT_READY: u8 = 71;
pub const PATH_ACCESS: u8 = 75;
pub const PATH_NOT_FOUND: u8 = 76;

/// The number that ERR gives for an error.
pub fn number_of(message: &Message) -> u8 {
    match message {
        Message::NextWithoutFor | Message::NextWithoutForOn(_) | Message::WrongNext(_) => 1,
        Message::Syntax | Message::ArgumentCount | Message::SyntaxIn(_) => SYNTAX,
        Message::ReturnWithoutGosub => 3,
        Message::OutOfData => 4,
        Message::InvalidArgument | Message::NegativeSubscript => FUNCTION_CALL,
        Message::OutOfMemory => 7,
        Message::BadJump(..) | Message::BadRestore(_) => 8,
        Message::SubscriptCount | Message::OutOfBounds => 9,
        Message::Redimensioned => 10,
        Message::DivisionByZero => DIVISION_BY_ZERO,
        Message::TypeMismatch | Message::NotANumber => 13,
        Message::UndefinedFunction(_) | Message::UnpairedDef => 18,
        Message::NoResume => 19,
        Message::ResumeWithoutError => 20,
        Message::MissingOperand | Message::OmittedOperand => 22,
        Message::ForWithoutNext => 26,
        Message::WhileWithoutWend => 29,
        Message::WendWithoutWhile => 30,
        Message::EndOfInput => INPUT_PAST_END,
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
        Report::Warning { message, .. } => (text_of(number_of(message)), None),
        Report::Break { line } => ("Break", line),
    };
    line.map_or(text.to_owned(), |number| format!("{text} in {number}"))
}

/// An error by its number, with our own account of the cause.
pub fn error(number: u8, cause: impl Into<String>) -> Fault {
    Message::Numbered(number).because(cause)
}

/// An Illegal function call.
pub fn illegal(cause: impl Into<String>) -> Fault {
    error(FUNCTION_CALL, cause)
}

/// A number that must be within a range.
pub fn within(number: i32, range: RangeInclusive<usize>) -> Result<usize, Fault> {
    usize::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        illegal(format!("this needs a number from {least} to {most}, and has {number}"))
    })
}
