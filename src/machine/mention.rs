//! The places where a listing names a variable, a label or a line.

/// One place where a listing names a variable, a label or a line.
pub struct Mention {
    /// What is named, in a form that is unique to it: `A$`, `line 100`, `flag 05`.
    pub symbol: String,
    /// How the name is spelt in this place: `NAME$`, `100`, `05`.
    pub spelling: String,
    /// The number of the line, or the address of the instruction.
    pub line: u32,
    pub role: Role,
}

/// What a line does with what it names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The line assigns to the variable, or defines the label.
    Sets,
    /// The line only refers to it.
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
