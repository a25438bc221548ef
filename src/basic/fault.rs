//! The errors of a running program: BASIC's own words, and the cause in plain ones.

use thiserror::Error;

use super::syntax::ast::Jump;

/// An error as Vintage BASIC prints it, between the `!` and `IN LINE n`.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Message {
    #[error("SYNTAX ERROR")]
    Syntax,
    #[error("TYPE MISMATCH")]
    TypeMismatch,
    #[error("WRONG NUMBER OF ARGUMENTS")]
    ArgumentCount,
    #[error("INVALID ARGUMENT")]
    InvalidArgument,
    #[error("DIVISION BY ZERO")]
    DivisionByZero,
    #[error("BAD {keyword} TARGET {line}", keyword = .0.keyword(), line = .1)]
    BadJump(Jump, u32),
    #[error("BAD RESTORE TARGET {0}")]
    BadRestore(u32),
    #[error("RETURN WITHOUT GOSUB ERROR")]
    ReturnWithoutGosub,
    #[error("NEXT WITHOUT FOR ERROR")]
    NextWithoutFor,
    #[error("NEXT WITHOUT FOR ERROR (VAR {0})")]
    NextWithoutForOn(String),
    #[error("UNDEFINED FUNCTION {0}")]
    UndefinedFunction(String),
    #[error("REDIM'D ARRAY")]
    Redimensioned,
    #[error("NEGATIVE ARRAY DIM")]
    NegativeSubscript,
    #[error("MISMATCHED ARRAY DIMENSIONS")]
    SubscriptCount,
    #[error("OUT OF ARRAY BOUNDS")]
    OutOfBounds,
    #[error("OUT OF DATA")]
    OutOfData,
    #[error("END OF INPUT")]
    EndOfInput,
    #[error("OUT OF MEMORY")]
    OutOfMemory,

    // GW-BASIC's own.
    /// READ met no number in the DATA of this line.
    #[error("SYNTAX ERROR")]
    BadData(u32),
    #[error("NOT SUPPORTED")]
    Unsupported,
    #[error("ERROR {0}")]
    Numbered(u8),
}

/// An error and its cause. It is boxed so that results stay small on the paths that succeed.
pub type Fault = Box<FaultDetails>;

/// The contents of a [`Fault`].
#[derive(Clone, Debug)]
pub struct FaultDetails {
    pub message: Message,
    pub cause: String,
}

impl Message {
    /// This error, with its cause in plain words.
    #[cold]
    pub fn because(self, cause: impl Into<String>) -> Fault {
        Box::new(FaultDetails { message: self, cause: cause.into() })
    }

    /// The line that BASIC names for this error, given the line that was running. For bad DATA
    /// that is the line of the DATA.
    pub fn reported_line(&self, running: Option<u32>) -> Option<u32> {
        if let Self::BadData(line) = self { Some(*line) } else { running }
    }
}

/// An error that only a bug in typein can cause. It stops the run, and ON ERROR cannot trap it.
#[cold]
pub fn internal_error(what: String) -> Fault {
    Message::Unsupported.because(format!("internal error in typein: {what}"))
}
