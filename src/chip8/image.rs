//! The bytes that a listing puts in memory.

use super::core::{MAX_MEMORY_BYTES, START};
use super::language::NUMBERING;
use super::text::HexRow;
use crate::diagnostic::Place;
use crate::listing::Listing;

/// Memory as a listing loads it, in which a byte that no row gives is `None`.
#[derive(Default)]
pub struct Image {
    /// From address 0 up to the last that is loaded.
    bytes: Vec<Option<u8>>,
}

impl Image {
    /// Where rows overlap, the one at the higher address wins.
    pub fn of(listing: &Listing) -> Self {
        let mut bytes: Vec<Option<u8>> = Vec::new();
        for (address, text) in listing.iter() {
            for (at, byte) in (address as usize..MAX_MEMORY_BYTES).zip(HexRow::parse(text).bytes) {
                bytes.resize(bytes.len().max(at + 1), None);
                if let Some(cell) = bytes.get_mut(at) {
                    *cell = Some(byte);
                }
            }
        }
        Self { bytes }
    }

    pub fn byte(&self, address: usize) -> Option<u8> {
        self.bytes.get(address).copied().flatten()
    }

    /// A word whose first byte is loaded.
    pub fn word(&self, address: u16) -> Option<u16> {
        let at = usize::from(address);
        Some(u16::from_be_bytes([self.byte(at)?, self.byte(at + 1).unwrap_or(0)]))
    }

    /// Each byte that is loaded, with its address.
    pub fn iter(&self) -> impl Iterator<Item = (u16, u8)> {
        (0..=u16::MAX).zip(&self.bytes).filter_map(|(address, byte)| Some((address, (*byte)?)))
    }

    /// The first address above the program.
    pub fn end(&self) -> usize {
        self.bytes.len()
    }

    /// Where the program starts to run: at 200 if that is loaded, or else at its lowest address.
    pub fn start(&self) -> u16 {
        if self.word(START).is_some() {
            START
        } else {
            self.iter().next().map_or(START, |(lowest, _)| lowest)
        }
    }
}

/// Where in a listing so many bytes at an address are written.
pub fn place(listing: &Listing, address: u16, length: usize) -> Option<Place> {
    let (first, text) = listing.range(0..=address.into()).next_back()?;
    let span = HexRow::parse(text).span_of((u32::from(address) - first) as usize, length)?;
    Some(NUMBERING.place(first, text, span))
}
