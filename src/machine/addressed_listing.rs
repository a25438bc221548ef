//! What the editor needs of a machine whose line numbers are addresses.

use crate::diagnostic::Finding;
use crate::listing::{Line, Listing};

/// A language whose lines are rows of bytes in memory.
pub trait AddressedListing {
    /// How many bytes a row's text holds.
    fn length(&self, text: &str) -> u32;

    /// What the words of a row that has just been typed mean, and how it fits with its neighbours.
    fn review(&self, listing: &Listing, address: u32) -> (String, Vec<Finding>);

    /// The program, explained in lines that each carry the address that they are about.
    fn explain(&self, listing: &Listing) -> Vec<Line>;

    /// The listing with all that is at or above `from` moved to `to`, and the instructions that
    /// name those addresses mended.
    ///
    /// # Errors
    /// The reason why it cannot move.
    fn shifted(&self, listing: &Listing, from: u32, to: u32) -> Result<Listing, Finding>;
}
