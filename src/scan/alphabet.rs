//! What the network can say that a cell holds.

/// A cell with a drawing in it, or with print that is not on the grid.
pub const JUNK: char = '▒';
/// The bracket with which our own pages mark a space.
pub const SPACE_MARK: char = '␣';
/// The arrow with which our own pages carry a line on.
pub const WRAP_MARK: char = '↳';

const BEYOND_ASCII: &str = "«»→←↑≤≥≠Σπ√∫∂⊢£";

/// The characters, in the order of the network's outputs.
pub fn alphabet() -> Vec<char> {
    (' '..='~').chain(BEYOND_ASCII.chars()).chain([SPACE_MARK, WRAP_MARK, JUNK]).collect()
}
