//! The bytes that a listing puts in memory.

use super::core::routine::EMPTY_RUN;
use super::core::{HIRES, MAX_MEMORY_BYTES, Platform, START};
use super::language::NUMBERING;
use super::text::HexRow;
use crate::diagnostic::Place;
use crate::listing::Listing;

/// The words that open the usual patch which gives the VIP's interpreter two pages of screen.
const TWO_PAGE_PATCH: [u8; 4] = [0x12, 0x60, 0x01, 0x7A];
/// Where the program behind that patch starts.
const AFTER_TWO_PAGE_PATCH: u16 = 0x2C0;

/// Memory as a listing loads it, in which a byte that no row gives is `None`.
#[derive(Default)]
pub struct Image {
    /// From address 0 up to the last that is loaded.
    bytes: Vec<Option<u8>>,
}

impl Image {
    pub fn of(listing: &Listing) -> Self {
        Self::of_rows(listing.iter())
    }

    /// Where rows overlap, the later wins.
    pub fn of_rows<'a>(rows: impl Iterator<Item = (u32, &'a str)>) -> Self {
        let mut bytes: Vec<Option<u8>> = Vec::new();
        for (address, text) in rows {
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

    /// Some bytes from an address on, with zeros for those that are not loaded.
    pub fn bytes_at<const N: usize>(&self, address: u16) -> [u8; N] {
        std::array::from_fn(|offset| self.byte(usize::from(address) + offset).unwrap_or(0))
    }

    /// Whether there is nothing at an address, or only the zeros that pad a file.
    pub fn is_empty_at(&self, address: u16) -> bool {
        self.byte(address.into()).is_none() || self.bytes_at(address) == [0; EMPTY_RUN as usize]
    }

    pub fn has_two_page_patch(&self) -> bool {
        self.bytes_at(START) == TWO_PAGE_PATCH
    }

    /// Each byte that is loaded, with its address.
    pub fn iter(&self) -> impl Iterator<Item = (u16, u8)> {
        (0..=u16::MAX).zip(&self.bytes).filter_map(|(address, byte)| Some((address, (*byte)?)))
    }

    /// The first address above the program.
    pub fn end(&self) -> usize {
        self.bytes.len()
    }

    /// Where the program starts to run: at the platform's start or at 200 if either is loaded, or
    /// else at its lowest address.
    pub fn start(&self, platform: &Platform) -> u16 {
        if *platform == HIRES && self.has_two_page_patch() {
            return AFTER_TWO_PAGE_PATCH;
        }
        let usual = [platform.start, START].into_iter().find(|&it| self.word(it).is_some());
        usual.or(self.iter().next().map(|(lowest, _)| lowest)).unwrap_or(platform.start)
    }
}

/// Where in a listing so many bytes at an address are written.
pub fn place(listing: &Listing, address: u16, length: usize) -> Option<Place> {
    let (first, text) = listing.range(0..=address.into()).next_back()?;
    let span = HexRow::parse(text).span_of((u32::from(address) - first) as usize, length)?;
    Some(NUMBERING.place(first, text, span))
}
