//! The limits that keep a runaway program from taking all memory. `docs/limits.md` lists them.

/// The most operators and calls between an expression and its innermost operand.
pub const MAX_EXPRESSION_DEPTH: u16 = 500;
/// The most GOSUBs that may wait for their RETURN.
pub const MAX_GOSUB_DEPTH: usize = 1_000_000;
/// The most FN calls in progress, and the most parameters of them all.
pub const MAX_FN_DEPTH: usize = 10_000;
/// The most elements in all arrays together.
pub const MAX_ARRAY_ELEMENTS: usize = 10_000_000;
/// The longest string, in characters.
pub const MAX_STRING_CHARS: usize = 1_000_000;
/// The most characters in all strings together.
pub const MAX_STRING_SPACE: usize = 50_000_000;
/// The most unfinished loops remembered for one counter. Older ones are forgotten.
pub const MAX_LOOPS_PER_COUNTER: usize = 10_000;
/// The most names of one kind: numbers, strings, arrays of either, or functions.
pub const MAX_NAMES: usize = 32_768;
