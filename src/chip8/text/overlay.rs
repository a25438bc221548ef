//! Lays a file's bytes over one another in its order, and makes rows that do not overlap.

use std::collections::BTreeMap;

use super::row::{Row, words};
use crate::chip8::core::MAX_MEMORY_BYTES;
use crate::diagnostic::{Finding, counted};
use crate::listing::Line;
use crate::machine::Loaded;

/// A row that is made here has this many bytes. One of up to twice as many is left whole.
const ROW_BYTES: usize = 8;
/// No more findings than this are kept of one file.
const MAX_FINDINGS: usize = 200;

#[derive(Default)]
pub struct Overlay {
    rows: BTreeMap<usize, Laid>,
    findings: Vec<Finding>,
    /// Whether anything in the file is not in the rows, just as it stands there.
    holds_more: bool,
    is_overfull: bool,
}

struct Laid {
    bytes: Vec<u8>,
    text: String,
}

impl Laid {
    fn new(bytes: &[u8], remark: &str) -> Self {
        let text =
            if remark.is_empty() { words(bytes) } else { format!("{} ; {remark}", words(bytes)) };
        Self { bytes: bytes.to_vec(), text }
    }
}

impl Overlay {
    pub fn report(&mut self, finding: Finding) {
        self.holds_more = true;
        if self.findings.len() < MAX_FINDINGS
            || finding.is_error() && self.findings.len() == MAX_FINDINGS
        {
            self.findings.push(finding);
        }
    }

    /// Notes that something which deserves no remark has been left out.
    pub fn leave_out(&mut self) {
        self.holds_more = true;
    }

    /// Adds bytes from a row of the file, as rows of words.
    pub fn lay(&mut self, file_row: usize, address: usize, bytes: &[u8], remark: &str) {
        self.holds_more = true;
        let size = if bytes.len() > 2 * ROW_BYTES { ROW_BYTES } else { 2 * ROW_BYTES };
        for (count, part) in bytes.chunks(size).take(MAX_MEMORY_BYTES).enumerate() {
            self.add(
                file_row,
                address.saturating_add(count * size),
                Laid::new(part, if count == 0 { remark } else { "" }),
            );
        }
    }

    /// Adds a row as it was typed, mistakes and all.
    pub fn lay_as_typed(&mut self, file_row: usize, address: usize, text: &str) {
        self.add(file_row, address, Laid { bytes: Row::read(text).bytes, text: text.to_owned() });
    }

    fn add(&mut self, file_row: usize, address: usize, new: Laid) {
        let end = address.saturating_add(new.bytes.len().max(1));
        if end > MAX_MEMORY_BYTES {
            if !std::mem::replace(&mut self.is_overfull, true) {
                self.report(Finding::error(format!(
                    "row {file_row} of the file runs past the last address, FFFF"
                )));
            }
            return;
        }
        let below = self
            .rows
            .range(..end)
            .rev()
            .take_while(|&(&start, old)| start + old.bytes.len().max(1) > address);
        let covered: Vec<usize> = below.map(|(&start, _)| start).collect();
        let mut is_absorbed = false;
        for (start, old) in covered
            .into_iter()
            .filter_map(|start| self.rows.remove_entry(&start))
            .collect::<Vec<_>>()
        {
            is_absorbed |= self.cover(file_row, (start, old), (address, &new.bytes));
        }
        if !is_absorbed {
            self.rows.insert(address, new);
        }
    }

    /// Puts back what new bytes leave of an old row. Returns whether they are now a part of it.
    fn cover(
        &mut self,
        file_row: usize,
        (start, old): (usize, Laid),
        (address, new): (usize, &[u8]),
    ) -> bool {
        self.holds_more = true;
        let (end, old_end) = (address + new.len(), start + old.bytes.len());
        let part = |from: usize, to: usize| {
            old.bytes.get(from.saturating_sub(start)..to.saturating_sub(start)).unwrap_or_default()
        };
        let (before, lost, after) =
            (part(start, address), part(address, end.min(old_end)), part(end, old_end));
        let is_same =
            new.get(start.saturating_sub(address)..).is_some_and(|new| new.starts_with(lost));
        let row = Row::read(&old.text);
        if start <= address && end <= old_end && is_same && !new.is_empty() {
            self.rows.insert(start, old);
            return true;
        }
        // A comment whose first word happens to be hex, such as FACE, runs into the next row.
        let comment = row.span_of(before.len(), 1).and_then(|span| old.text.get(span.start..));
        let is_comment = !before.is_empty()
            && after.is_empty()
            && !row.comment.is_empty()
            && row.comment == row.remark();
        if !is_same && !is_comment {
            let bytes = counted(lost.len(), "byte");
            let overlap = format!(
                "row {file_row} of the file replaces {bytes} at {:04X}",
                address.max(start)
            );
            let hint =
                "unless that is a correction, an address is wrong or a row has a word too many";
            self.report(Finding::warning(overlap).hint(hint));
        }
        if start <= address && !after.is_empty() {
            self.rows.insert(start, Laid::new(&[before, new, after].concat(), row.remark()));
            return true;
        }
        let remark = comment.filter(|_| is_comment).unwrap_or(row.remark());
        self.rows.extend((!before.is_empty()).then(|| (start, Laid::new(before, remark))));
        self.rows.extend((!after.is_empty()).then(|| (end, Laid::new(after, ""))));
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
            holds_more: self.holds_more,
            ..Loaded::default()
        }
    }
}
