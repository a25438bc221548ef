//! The dialects. Each is a folder that makes a [`Dialect`], and an entry in [`ALL`].

pub mod gw;
#[cfg(test)]
pub mod tests;
pub mod vintage;

use super::Dialect;

/// The dialect that a listing is read in, unless the user or the listing says otherwise.
pub static USUAL: &Dialect = &vintage::DIALECT;

/// Every dialect, with the usual one first.
pub static ALL: &[&Dialect] = &[USUAL, &gw::DIALECT];
