//! Hex in lines, with or without addresses: magazine columns, disassemblies and dumps.

use super::columns::{Part, in_reading_order};
use super::dump::Dump;
use super::overlay::Overlay;
use super::row::{Row, has_digit, is_nearly_hex, row_mistakes, tokens};
use crate::chip8::core::{MAX_MEMORY_BYTES, START};
use crate::chip8::language::NUMBERING;
use crate::diagnostic::{Finding, Place, abridged, counted};

/// A line that opens with a number which may be its address.
struct Opening<'a> {
    digits: &'a str,
    has_colon: bool,
    value: usize,
    /// What follows the number.
    rest: &'a str,
}

impl<'a> Opening<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let first = *tokens(line).0.first()?;
        let digits = first.text.strip_suffix(':').unwrap_or(first.text);
        let value = usize::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        let rest = line.get(first.span().end..)?.trim_start();
        Some(Self { digits, has_colon: digits != first.text, value, rest })
    }

    /// Whether no program would open with it as data.
    fn looks_like_address(&self) -> bool {
        match self.digits.len() {
            _ if self.has_colon => true,
            3 => true,
            4 => self.digits.starts_with('0') && !(0xC0..=0xFF).contains(&self.value),
            6..=8 => self.digits.starts_with("00"),
            _ => false,
        }
    }
}

pub fn read(text: &str, memory: &mut Overlay) {
    let parts: Vec<Part<'_>> = in_reading_order(text);
    let is_in_columns = parts.len() > text.lines().count();
    if is_in_columns {
        memory.report(Finding::note(
            "its rows stand side by side, and are read down each column in turn",
        ));
    }
    let with_data = || {
        let openings = parts.iter().filter_map(|(_, line)| Opening::of(line));
        let openings = openings.map(|opening| (Row::read(opening.rest).bytes.len(), opening));
        openings.filter(|(length, opening)| {
            *length > 0 && (opening.digits.len() > 1 || opening.has_colon)
        })
    };
    let is_plain_hex = |(_, opening): &(usize, Opening<'_>)| {
        has_digit(opening.digits) || Row::read(opening.rest).comment.is_empty()
    };
    let first = with_data()
        .find(is_plain_hex)
        .map(|(_, opening)| opening)
        .filter(Opening::looks_like_address);
    // An article may open a line with a year, so three rows that follow on also prove addresses.
    let proven = || {
        let mut all: Vec<(usize, Opening<'_>)> =
            with_data().filter(|(_, opening)| opening.looks_like_address()).collect();
        let follows = |pair: &[(usize, Opening<'_>)]| matches!(pair, [(length, a), (_, b)] if b.value.checked_sub(a.value) == Some(*length));
        let at = all.windows(3).position(|three| three.windows(2).all(follows))?;
        Some(all.swap_remove(at).1)
    };
    let as_saved =
        Opening::of(text).filter(|first| first.digits.len() == 4 && first.looks_like_address());
    let as_saved = as_saved.filter(|_| !is_in_columns && NUMBERING.saved_lines(text).is_some());
    let keeps_every_row = as_saved.is_some();
    let first = as_saved.or(first).or_else(proven);
    let mut dump = first.as_ref().filter(|first| first.digits.len() > 4).map(|_| Dump::of(text));
    if let Some(doubt) = dump.as_mut().and_then(|dump| dump.doubt.take()) {
        memory.report(doubt);
    }
    let mut reader = Reader {
        memory,
        dump,
        keeps_every_row,
        next: START.into(),
        last: Vec::new(),
        repeats: false,
        repeated: 0,
        skipped: Vec::new(),
    };
    for (at, &(row, line)) in parts.iter().enumerate() {
        match &first {
            Some(first) => reader.addressed(
                (row, line),
                parts.get(at + 1).map_or("", |&(_, below)| below),
                first,
            ),
            None => reader.bare(row, line),
        }
    }
    if let Some((row, line)) = reader.skipped.first() {
        let (count, quoted) = (counted(reader.skipped.len(), "row"), abridged(line.trim()));
        reader.memory.report(Finding::note(format!(
            "skipped {count} without hex, from row {row}: \"{quoted}\""
        )));
    }
}

struct Reader<'a> {
    memory: &'a mut Overlay,
    /// The layout, if the first column is a dump's offsets.
    dump: Option<Dump>,
    /// Whether the text is as SAVE writes one, so that a row without hex is a mistake and not
    /// prose.
    keeps_every_row: bool,
    /// The address after the last bytes.
    next: usize,
    last: Vec<u8>,
    /// Whether a `*` has asked for the last bytes to be repeated.
    repeats: bool,
    /// How many bytes all of those have asked for.
    repeated: usize,
    skipped: Vec<(usize, &'a str)>,
}

impl<'a> Reader<'a> {
    fn skip(&mut self, row: usize, line: &'a str) {
        if !tokens(line).0.is_empty() {
            self.skipped.push((row, line));
        }
        if !line.trim().is_empty() {
            self.memory.leave_out();
        }
    }

    /// A mistake stays as it was typed, to be pointed at and edited.
    fn take(&mut self, row: usize, address: usize, text: &str, is_as_typed: bool) {
        let read = Row::read(text);
        if is_as_typed || !row_mistakes(0, text).is_empty() {
            self.memory.lay_as_typed(
                row,
                address,
                if self.keeps_every_row { text } else { text.trim_end() },
            );
        } else {
            self.memory.lay(row, address, &read.bytes, read.remark());
        }
        (self.next, self.last) = (address.saturating_add(read.bytes.len()), read.bytes);
    }

    fn bare(&mut self, row: usize, line: &'a str) {
        self.memory.leave_out();
        let read = Row::read(line);
        if read.bytes.is_empty() {
            self.skip(row, line)
        } else {
            self.take(row, self.next, line.trim_start(), false)
        }
    }

    /// `first` is the opening that showed that there are addresses.
    fn addressed(&mut self, (row, line): Part<'a>, below: &str, first: &Opening<'_>) {
        if line.trim() == "*" {
            self.repeats = true;
            return;
        }
        let Some(opening) = Opening::of(line) else { return self.without_address(row, line) };
        let offset = if first.value == 0 { START.into() } else { 0 };
        let in_own_radix = self
            .dump
            .as_ref()
            .and_then(|dump| usize::from_str_radix(opening.digits, dump.radix).ok());
        let address = in_own_radix.unwrap_or(opening.value).saturating_add(offset);
        let read = Row::read(opening.rest);
        let (following, _) = tokens(opening.rest);
        if following.is_empty()
            && opening.digits.len() == 4
            && !opening.has_colon
            && !self.last.is_empty()
        {
            if address == self.next {
                let warning =
                    Finding::warning("this is taken as a word, but it is also the next address");
                self.memory
                    .report(warning.at(Place::row(row, line)).hint("are the row's words missing?"));
            }
            return self.bare(row, line);
        }
        if std::mem::take(&mut self.repeats) {
            let length = address.min(MAX_MEMORY_BYTES).saturating_sub(self.next);
            self.repeated += length;
            if self.repeated > MAX_MEMORY_BYTES {
                let error =
                    Finding::error("the rows that `*` repeats come to more than the whole memory");
                return self.memory.report(error.at(Place::row(row, line)));
            }
            let repeated: Vec<u8> = self.last.iter().copied().cycle().take(length).collect();
            self.memory.lay(row, self.next, &repeated, "");
        }
        // The last row is too long if its comment opens with hex.
        let follows_on = self
            .next
            .checked_sub(address)
            .is_some_and(|excess| excess < self.last.len().max(1))
            || self.last.is_empty() && opening.looks_like_address() && has_digit(opening.digits);
        let is_address = follows_on
            || opening.looks_like_address() && has_digit(opening.digits)
            || opening.digits.len() > 2 && read.comment != read.remark()
            || opening.digits.len() > 2 && read.comment.is_empty();
        let label = opening
            .rest
            .split_once(char::is_whitespace)
            .filter(|_| follows_on && has_label(&opening, below));
        if let Some((label, rest)) = label {
            let read = Row::read(rest);
            self.memory.lay(
                row,
                address,
                &read.bytes,
                format!("{label}: {}", read.remark()).trim_end(),
            );
            (self.next, self.last) = (address.saturating_add(read.bytes.len()), read.bytes);
        } else if self.keeps_every_row {
            self.take(row, address, line.split_once(' ').map_or("", |(_, text)| text), true);
        } else if following.is_empty() {
            self.memory.leave_out();
        } else if read.bytes.is_empty() && !(follows_on && read.misfit().is_some()) || !is_address {
            self.skip(row, line);
        } else if let Some(dump) = &self.dump {
            let mut bytes = dump.bytes(opening.rest);
            // The last word of a file of odd length is padded.
            bytes.truncate(
                dump.end
                    .map_or(usize::MAX, |end| end.saturating_add(offset).saturating_sub(address)),
            );
            self.memory.lay(row, address, &bytes, "");
            (self.next, self.last) = (address.saturating_add(bytes.len()), bytes);
        } else {
            self.take(row, address, opening.rest, true);
        }
    }

    fn without_address(&mut self, row: usize, line: &'a str) {
        let (found, _) = tokens(line);
        match found.as_slice() {
            [first, second, ..]
                if is_nearly_hex(first.text.trim_end_matches(':'))
                    && first.text.len() > 2
                    && second.is_data() =>
            {
                let place = Place { span: first.span(), ..Place::row(row, line) };
                self.memory
                    .report(Finding::error("this address has a letter for a digit").at(place));
            }
            [only] if only.text.len() == 4 && is_nearly_hex(only.text) && !self.last.is_empty() => {
                self.bare(row, line)
            }
            _ => self.skip(row, line),
        }
    }
}

/// Whether a label stands between a row's address and its words. `CODE` may be one or a mistyped
/// word, and the address in the line below tells which.
fn has_label(opening: &Opening<'_>, below: &str) -> bool {
    let read = Row::read(opening.rest);
    let (following, _) = tokens(opening.rest);
    let [label, word, ..] = following.as_slice() else { return false };
    if read.bytes.is_empty() {
        return word.is_data()
            && (read.misfit().is_none()
                || label.text.chars().all(char::is_alphanumeric)
                    && label.text.starts_with(char::is_alphabetic));
    }
    let length = Opening::of(below).and_then(|below| below.value.checked_sub(opening.value));
    word.is_data()
        && !label.is_hex()
        && !has_digit(label.text)
        && length == read.bytes.len().checked_sub(2)
}
