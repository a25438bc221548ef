//! GW-BASIC's numbered errors.

use crate::basic::fault::{Fault, Message};

pub const FUNCTION_CALL: u8 = 5;
pub const OVERFLOW: u8 = 6;
pub const DUPLICATE: u8 = 10;
pub const DIVISION_BY_ZERO: u8 = 11;
pub const STRING_TOO_LONG: u8 = 15;
pub const NO_RESUME: u8 = 19;
pub const RESUME_WITHOUT_ERROR: u8 = 20;
pub const MISSING_OPERAND: u8 = 22;
pub const FOR_WITHOUT_NEXT: u8 = 26;
pub const WHILE_WITHOUT_WEND: u8 = 29;
pub const WEND_WITHOUT_WHILE: u8 = 30;

/// From 1 on, and from 50 on. An empty one is unprintable.
const LANGUAGE_ERRORS: &str = "NEXT without FOR|Syntax error|RETURN without GOSUB|Out of DATA|Illegal function call|\
    Overflow|Out of memory|Undefined line number|Subscript out of range|Duplicate Definition|Division by zero|\
    Illegal direct|Type mismatch|Out of string space|String too long|String formula too complex|Can't continue|\
    Undefined user function|No RESUME|RESUME without error||Missing operand|Line buffer overflow|Device Timeout|\
    Device Fault|FOR without NEXT|Out of paper||WHILE without WEND|WEND without WHILE";
const DISK_ERRORS: &str = "FIELD overflow|Internal error|Bad file number|File not found|Bad file mode|\
    File already open||Device I/O error|File already exists|||Disk full|Input past end|Bad record number|\
    Bad file name||Direct statement in file|Too many files|Device Unavailable|Communication buffer overflow|\
    Permission Denied|Disk not Ready|Disk media error|Advanced Feature|Rename across disks|Path/File access error|\
    Path not found|Deadlock";
const FIRST_DISK_ERROR: u8 = 50;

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
        Message::Redimensioned => DUPLICATE,
        Message::DivisionByZero => DIVISION_BY_ZERO,
        Message::TypeMismatch => 13,
        Message::UndefinedFunction(_) => 18,
        Message::EndOfInput => 62,
        Message::Unsupported => 73,
        Message::Numbered(number) => *number,
    }
}

pub fn text_of(number: u8) -> &'static str {
    let (texts, first) = if number < FIRST_DISK_ERROR {
        (LANGUAGE_ERRORS, 1)
    } else {
        (DISK_ERRORS, FIRST_DISK_ERROR)
    };
    let text = number.checked_sub(first).and_then(|at| texts.split('|').nth(at.into()));
    text.filter(|text| !text.is_empty()).unwrap_or("Unprintable error")
}

pub fn error(number: u8, cause: impl Into<String>) -> Fault {
    Message::Numbered(number).because(cause)
}
