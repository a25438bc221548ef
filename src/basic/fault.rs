//! The errors of a running program: which one it is, and its cause in plain words.

use super::syntax::ast::Jump;

/// An error that BASIC reports. Each dialect has its own words for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Syntax,
    /// A statement ends where a value is due.
    MissingOperand,
    /// The same, in a list of operands that the grammar accepts.
    OmittedOperand,
    TypeMismatch,
    ArgumentCount,
    InvalidArgument,
    DivisionByZero,
    /// A jump to this line, which does not exist.
    BadJump(Jump, u32),
    BadRestore(u32),
    ReturnWithoutGosub,
    NextWithoutFor,
    /// No loop is open on the counter of this name.
    NextWithoutForOn(String),
    /// A FOR finds that its NEXT, in this line, names another counter.
    WrongNext(u32),
    ForWithoutNext,
    WhileWithoutWend,
    WendWithoutWhile,
    NoResume,
    ResumeWithoutError,
    UndefinedFunction(String),
    /// A DEF of several lines without its FNEND, or the reverse.
    UnpairedDef,
    Redimensioned,
    NegativeSubscript,
    SubscriptCount,
    OutOfBounds,
    OutOfData,
    /// An item that READ or INPUT wants as a number is none.
    NotANumber,
    /// A statement looked at this other line and could not read it, as READ may at DATA.
    SyntaxIn(u32),
    EndOfInput,
    OutOfMemory,
    /// The program needs something that typein lacks.
    Unsupported,
    /// An error that only the dialect's own code raises, by the dialect's number for it.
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

    /// The line that BASIC names for this error, given the line that was running.
    pub fn reported_line(&self, running: Option<u32>) -> Option<u32> {
        if let Self::SyntaxIn(line) | Self::WrongNext(line) = self { Some(*line) } else { running }
    }
}

/// An error that only a bug in typein can cause. It stops the run, and ON ERROR cannot trap it.
#[cold]
pub fn internal_error(what: String) -> Fault {
    Message::Unsupported.because(format!("internal error in typein: {what}"))
}

/// A part of a dialect that typein does not support, in words that can follow "it needs".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Feature(pub &'static str);

impl Feature {
    /// What a message says of a word or a program that depends on this feature.
    pub fn needed_by(self, subject: &str) -> String {
        let Self(described) = self;
        format!("{subject} needs {described}, which typein does not support")
    }

    /// The error for a word that belongs to this feature.
    pub fn fault(self, word: &str) -> Fault {
        Message::Unsupported.because(self.needed_by(word))
    }
}
