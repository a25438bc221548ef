//! The places where a listing names a variable, a label or a line.

/// One such place.
pub struct Mention {
    /// What is named, in words that tell it from all else: `A$`, `line 100`, `flag 05`.
    pub symbol: String,
    /// How it is spelt there: `NAME$`, `100`, `05`.
    pub spelling: String,
    /// The number of the line, or the address of the instruction.
    pub line: u32,
    pub role: Role,
}

/// What a line does with what it names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It gives it a value, or is the label itself.
    Sets,
    Uses,
}

impl Mention {
    pub fn new(
        symbol: impl Into<String>,
        spelling: impl Into<String>,
        line: u32,
        role: Role,
    ) -> Self {
        Self { symbol: symbol.into(), spelling: spelling.into(), line, role }
    }
}
