//! What the editor needs of a machine whose line numbers are addresses.

use crate::diagnostic::Finding;
use crate::listing::{Line, Listing};

/// A language whose lines are rows of bytes in memory, numbered by their addresses, as CHIP-8's
/// are.
pub trait AddressedListing {
    /// How many bytes a row's text holds.
    fn length(&self, text: &str) -> u32;

    /// Describes the row that has just been typed at `address`. Returns what its instructions mean,
    /// and any findings on how it fits with its neighbours.
    fn review(&self, listing: &Listing, address: u32) -> (String, Vec<Finding>);

    /// The program as annotated lines, each numbered with the address that it is about.
    fn explain(&self, listing: &Listing) -> Vec<Line>;

    /// The listing with everything at or above `from` moved to `to`, and with the instructions that
    /// refer to those addresses updated.
    ///
    /// # Errors
    /// The reason why the rows cannot be moved.
    fn shifted(&self, listing: &Listing, from: u32, to: u32) -> Result<Listing, Finding>;
}
