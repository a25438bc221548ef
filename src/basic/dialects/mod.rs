//! The dialects. Each is a folder that makes a [`Dialect`], and an entry in [`ALL`].
//!
//! `timeshare` holds what two of them share. `foreign` knows BASICs that typein does not run.

pub mod dec;
pub mod foreign;
pub mod gw;
pub mod hp2000;
#[cfg(test)]
pub mod tests;
mod timeshare;
pub mod vintage;

use super::Dialect;

/// The dialect that a listing is read in, unless the user or the listing says otherwise.
pub static USUAL: &Dialect = &vintage::DIALECT;

/// Every dialect, with the usual one first.
pub static ALL: &[&Dialect] = &[USUAL, &gw::DIALECT, &dec::DIALECT, &hp2000::DIALECT];
