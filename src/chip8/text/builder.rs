//! Builds a listing whose rows do not overlap. Of two bytes for one address, the later in the file
//! wins.

use std::collections::BTreeMap;
use std::ops::Range;

use super::row::{HexRow, hex_words};
use crate::chip8::core::MAX_MEMORY_BYTES;
use crate::diagnostic::{Finding, counted};
use crate::listing::Line;
use crate::machine::Loaded;

/// A row that is made here has this many bytes. One of up to twice as many is left whole.
const ROW_BYTES: usize = 8;
/// No more findings than this are kept of one file.
const MAX_FINDINGS: usize = 200;

/// The rows that a file has given so far, by address, and the findings about it.
#[derive(Default)]
pub struct ListingBuilder {
    rows: BTreeMap<usize, StoredRow>,
    findings: Vec<Finding>,
    /// Whether the file holds anything that the rows do not keep exactly as it was written.
    has_extra_text: bool,
    /// Whether a row that runs past the end of memory has been reported.
    has_overflowed: bool,
    /// Whether the file has only bytes or offsets, which are taken to start at 0200.
    pub lacks_addresses: bool,
}

struct StoredRow {
    bytes: Vec<u8>,
    text: String,
}

impl StoredRow {
    fn new(bytes: &[u8], remark: &str) -> Self {
        let text = if remark.is_empty() {
            hex_words(bytes)
        } else {
            format!("{} ; {remark}", hex_words(bytes))
        };
        Self { bytes: bytes.to_vec(), text }
    }

    /// The address after the row, if it starts at `start`. A row without bytes takes one address.
    fn end(&self, start: usize) -> usize {
        start.saturating_add(self.bytes.len().max(1))
    }
}

/// The bytes of a row that new ones overlap, in three parts. Any of them may be empty.
struct Overlap<'a> {
    before: &'a [u8],
    replaced: &'a [u8],
    after: &'a [u8],
}

impl<'a> Overlap<'a> {
    fn new(old: &'a [u8], old_start: usize, new_addresses: Range<usize>) -> Self {
        let offset_of = |address: usize| address.saturating_sub(old_start).min(old.len());
        let (front, after) = old.split_at(offset_of(new_addresses.end));
        let (before, replaced) = front.split_at(offset_of(new_addresses.start));
        Self { before, replaced, after }
    }
}

impl ListingBuilder {
    /// Adds a finding. One error still gets in after the limit, so that warnings cannot hide it.
    pub fn report(&mut self, finding: Finding) {
        self.has_extra_text = true;
        let limit = if finding.is_error() { MAX_FINDINGS + 1 } else { MAX_FINDINGS };
        if self.findings.len() < limit {
            self.findings.push(finding);
        }
    }

    /// Records that something has been left out which is not worth a finding.
    pub fn note_omission(&mut self) {
        self.has_extra_text = true;
    }

    /// Adds bytes from a row of the file, as rows of words.
    pub fn add_bytes(&mut self, file_row: usize, address: usize, bytes: &[u8], remark: &str) {
        self.has_extra_text = true;
        let size = if bytes.len() > 2 * ROW_BYTES { ROW_BYTES } else { 2 * ROW_BYTES };
        for (index, chunk) in bytes.chunks(size).take(MAX_MEMORY_BYTES).enumerate() {
            let row = StoredRow::new(chunk, if index == 0 { remark } else { "" });
            self.add(file_row, address.saturating_add(index * size), row);
        }
    }

    /// Adds a row as it was typed, mistakes and all.
    pub fn add_as_typed(&mut self, file_row: usize, address: usize, text: &str) {
        self.add(
            file_row,
            address,
            StoredRow { bytes: HexRow::parse(text).bytes, text: text.to_owned() },
        );
    }

    fn add(&mut self, file_row: usize, address: usize, new: StoredRow) {
        let end = new.end(address);
        if end > MAX_MEMORY_BYTES {
            if !self.has_overflowed {
                self.has_overflowed = true;
                let error = format!("row {file_row} of the file runs past the last address, FFFF");
                self.report(Finding::error(error));
            }
            return;
        }
        let mut is_merged = false;
        for (old_start, old) in self.remove_rows_in(address..end) {
            self.has_extra_text = true;
            is_merged |= self.resolve_overlap(file_row, old_start, old, address, &new.bytes);
        }
        if !is_merged {
            self.rows.insert(address, new);
        }
    }

    /// Takes out the rows that reach into a range of addresses, the highest first.
    fn remove_rows_in(&mut self, addresses: Range<usize>) -> Vec<(usize, StoredRow)> {
        let mut removed: Vec<(usize, StoredRow)> = Vec::new();
        while let Some((&start, row)) = self.rows.range(..addresses.end).next_back()
            && row.end(start) > addresses.start
        {
            removed.extend(self.rows.remove_entry(&start));
        }
        removed
    }

    /// Puts back what new bytes leave of an old row. Returns whether they have become a part of it.
    fn resolve_overlap(
        &mut self,
        file_row: usize,
        old_start: usize,
        old: StoredRow,
        new_start: usize,
        new: &[u8],
    ) -> bool {
        let new_end = new_start + new.len();
        let Overlap { before, replaced, after } =
            Overlap::new(&old.bytes, old_start, new_start..new_end);
        let replacement = new.get(old_start.saturating_sub(new_start)..);
        let is_unchanged = replacement.is_some_and(|bytes| bytes.starts_with(replaced));
        if is_unchanged && !new.is_empty() && replaced.len() == new.len() {
            self.rows.insert(old_start, old);
            return true;
        }

        // A comment whose first word happens to be hex, such as FACE, runs into the next row.
        let old_row = HexRow::parse(&old.text);
        let is_comment = !before.is_empty()
            && after.is_empty()
            && !old_row.comment.is_empty()
            && !old_row.has_marked_comment();
        if !is_unchanged && !is_comment {
            self.report(replacement_warning(file_row, new_start.max(old_start), replaced.len()));
        }

        let mut remark = old_row.remark();
        if old_start <= new_start && !after.is_empty() {
            self.rows.insert(old_start, StoredRow::new(&[before, new, after].concat(), remark));
            return true;
        }
        if is_comment
            && let Some(first_replaced) = old_row.span_of(before.len(), 1)
            && let Some(whole_comment) = old.text.get(first_replaced.start..)
        {
            remark = whole_comment;
        }
        if !before.is_empty() {
            self.rows.insert(old_start, StoredRow::new(before, remark));
        }
        if !after.is_empty() {
            self.rows.insert(new_end, StoredRow::new(after, ""));
        }
        false
    }

    pub fn finish(self) -> Loaded {
        let lines = self
            .rows
            .into_iter()
            .map(|(address, row)| Line { number: address as u32, text: row.text });
        Loaded {
            listing: lines.collect(),
            findings: self.findings,
            has_extra_text: self.has_extra_text,
            lacks_addresses: self.lacks_addresses,
            ..Loaded::default()
        }
    }
}

fn replacement_warning(file_row: usize, address: usize, length: usize) -> Finding {
    let bytes = counted(length, "byte");
    Finding::warning(format!("row {file_row} of the file replaces {bytes} at {address:04X}"))
        .hint("unless that is a correction, an address is wrong or a row has a word too many")
}
