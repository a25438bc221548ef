//! Hex in lines, with or without addresses: magazine columns, disassemblies and dumps.

use super::addresses::{LeadingNumber, first_address, first_saved_address};
use super::builder::ListingBuilder;
use super::columns::{FileRow, in_reading_order};
use super::dump::Dump;
use super::row::{HexRow, row_mistakes};
use super::token::{has_digit, is_nearly_hex, tokens};
use crate::chip8::core::{MAX_MEMORY_BYTES, START};
use crate::diagnostic::{Finding, Place, abridged, counted};

/// Reads the hex in a text, and skips the prose around it.
pub fn read(text: &str, builder: &mut ListingBuilder) {
    let rows = in_reading_order(text);
    let is_in_columns = rows.len() > text.lines().count();
    if is_in_columns {
        let note = "its rows stand side by side, and are read down each column in turn";
        builder.report(Finding::note(note));
    }

    let saved_address = if is_in_columns { None } else { first_saved_address(text) };
    let mut reader = LineReader::new(builder);
    if let Some(first) = saved_address.or_else(|| first_address(&rows)) {
        reader.is_as_saved = saved_address.is_some();
        reader.origin = if first.value == 0 { START.into() } else { 0 };
        reader.builder.lacks_addresses = first.value == 0;
        if first.digits.len() > 4 {
            reader.use_dump(Dump::of(text));
        }
        for (index, &row) in rows.iter().enumerate() {
            let below = rows.get(index + 1).map_or("", |below| below.text);
            reader.read_addressed(row, below);
        }
    } else {
        reader.builder.lacks_addresses = true;
        for &row in &rows {
            reader.read_bare(row);
        }
    }
    reader.report_skipped();
}

/// What a line that opens with a number turns out to be.
enum LineKind<'a> {
    /// An address, a label, and then words.
    Labelled {
        label: &'a str,
        words: &'a str,
    },
    /// A line as SAVE wrote it, which is kept whatever it holds.
    Saved,
    /// A number alone, such as the offset that closes a dump.
    NumberOnly,
    Prose,
    /// An address, and then words.
    Hex,
}

struct LineReader<'a> {
    builder: &'a mut ListingBuilder,
    /// The layout, if the first column is a dump's offsets.
    dump: Option<Dump>,
    /// Whether the text is as SAVE writes one, so that a row without hex is a mistake and not
    /// prose.
    is_as_saved: bool,
    /// What is added to each address. Those that start at 0 count from the start of the program.
    origin: usize,
    /// The bytes of the last row.
    last_bytes: Vec<u8>,
    /// The address after them.
    next_address: usize,
    /// Whether a `*` has asked for the last bytes to be repeated up to the next address.
    is_repeat_pending: bool,
    /// How many bytes each `*` has asked for, in total.
    repeated_bytes: usize,
    skipped: Vec<FileRow<'a>>,
}

impl<'a> LineReader<'a> {
    fn new(builder: &'a mut ListingBuilder) -> Self {
        Self {
            builder,
            dump: None,
            is_as_saved: false,
            origin: 0,
            last_bytes: Vec::new(),
            next_address: START.into(),
            is_repeat_pending: false,
            repeated_bytes: 0,
            skipped: Vec::new(),
        }
    }

    fn use_dump(&mut self, dump: Dump) {
        if let Some(warning) = dump.byte_order_warning() {
            self.builder.report(warning);
        }
        self.dump = Some(dump);
    }

    /// Reads a row of words without an address, which follows on from the last.
    fn read_bare(&mut self, row: FileRow<'a>) {
        self.builder.note_omission();
        if HexRow::parse(row.text).bytes.is_empty() {
            self.skip(row);
            return;
        }
        let text = row.text.trim_start();
        if row_mistakes(0, text).is_empty() {
            let words = HexRow::parse(text);
            let remark = words.remark();
            self.add_bytes(row, self.next_address, words.bytes, remark);
        } else {
            // A mistake stays as it was typed, to be pointed at and edited.
            self.add_as_typed(row, self.next_address, text);
        }
    }

    /// Reads a row of a text that has addresses. `below` is the text of the next row.
    fn read_addressed(&mut self, row: FileRow<'a>, below: &str) {
        if row.text.trim() == "*" {
            self.is_repeat_pending = true;
            return;
        }
        let Some(number) = LeadingNumber::of(row.text) else {
            self.read_unnumbered(row);
            return;
        };
        let address = self.address_of(&number);
        if self.is_lone_word(&number) {
            self.read_lone_word(row, address);
            return;
        }
        if std::mem::take(&mut self.is_repeat_pending)
            && let Err(error) = self.repeat_up_to(row, address)
        {
            self.builder.report(error);
            return;
        }
        match self.classify(&number, address, below) {
            LineKind::Labelled { label, words } => {
                let words = HexRow::parse(words);
                let remark = format!("{label}: {}", words.remark());
                self.add_bytes(row, address, words.bytes, remark.trim_end());
            }
            LineKind::Saved => {
                let after_address = row.text.split_once(' ').map_or("", |(_, text)| text);
                self.add_as_typed(row, address, after_address);
            }
            LineKind::NumberOnly => self.builder.note_omission(),
            LineKind::Prose => self.skip(row),
            LineKind::Hex => self.read_words(row, address, number.rest),
        }
    }

    fn address_of(&self, number: &LeadingNumber<'_>) -> usize {
        // Listings of machine code often give the page only in their first address.
        let is_short = number.digits.len() == 2 && self.origin == 0 && !self.last_bytes.is_empty();
        if is_short && number.value == self.next_address % 0x100 {
            return self.next_address;
        }
        let dump_offset = self.dump.as_ref().and_then(|dump| dump.parse_offset(number.digits));
        dump_offset.unwrap_or(number.value).saturating_add(self.origin)
    }

    /// Whether a line's number is all that it holds, and is a word that continues the last row.
    fn is_lone_word(&self, number: &LeadingNumber<'_>) -> bool {
        number.digits.len() == 4
            && !number.has_colon
            && !self.last_bytes.is_empty()
            && tokens(number.rest).is_empty()
    }

    fn read_lone_word(&mut self, row: FileRow<'a>, as_address: usize) {
        if as_address == self.next_address {
            let warning =
                Finding::warning("this is taken as a word, but it is also the next address");
            self.builder.report(warning.at(row.place()).hint("are the row's words missing?"));
        }
        self.read_bare(row);
    }

    /// Fills the gap that a dump marks with `*`.
    fn repeat_up_to(&mut self, row: FileRow<'_>, address: usize) -> Result<(), Finding> {
        let length = address.min(MAX_MEMORY_BYTES).saturating_sub(self.next_address);
        self.repeated_bytes += length;
        if self.repeated_bytes > MAX_MEMORY_BYTES {
            let error = "the rows that `*` repeats come to more than the whole memory";
            return Err(Finding::error(error).at(row.place()));
        }
        let bytes: Vec<u8> = self.last_bytes.iter().copied().cycle().take(length).collect();
        self.builder.add_bytes(row.number, self.next_address, &bytes, "");
        Ok(())
    }

    fn classify(&self, number: &LeadingNumber<'a>, address: usize, below: &str) -> LineKind<'a> {
        let has_address_form = number.looks_like_address() && has_digit(number.digits);
        let is_first_row = self.last_bytes.is_empty() && has_address_form;
        let follows_on = is_first_row || self.continues_last_row(address);
        if follows_on
            && has_label(number, below)
            && let Some((label, words)) = number.rest.split_once(char::is_whitespace)
        {
            return LineKind::Labelled { label, words };
        }
        if self.is_as_saved {
            return LineKind::Saved;
        }
        if tokens(number.rest).is_empty() {
            return LineKind::NumberOnly;
        }

        let words = HexRow::parse(number.rest);
        let has_no_prose = words.comment.is_empty() || words.has_marked_comment();
        let is_address =
            follows_on || has_address_form || (number.digits.len() > 2 && has_no_prose);
        let has_hex = !words.bytes.is_empty() || (follows_on && words.malformed_word().is_some());
        if is_address && has_hex { LineKind::Hex } else { LineKind::Prose }
    }

    /// Whether an address is at the end of the last row, or within it: that row seems too long if
    /// its comment opens with hex.
    fn continues_last_row(&self, address: usize) -> bool {
        let overlap = self.next_address.checked_sub(address);
        overlap.is_some_and(|overlap| overlap < self.last_bytes.len().max(1))
    }

    fn read_words(&mut self, row: FileRow<'_>, address: usize, words: &str) {
        let Some(dump) = &self.dump else {
            self.add_as_typed(row, address, words);
            return;
        };
        let mut bytes = dump.bytes(words);
        if let Some(end) = dump.end {
            // The last word of a file of odd length is padded.
            bytes.truncate(end.saturating_add(self.origin).saturating_sub(address));
        }
        self.add_bytes(row, address, bytes, "");
    }

    /// Reads a row that opens with no number, in a text that has addresses.
    fn read_unnumbered(&mut self, row: FileRow<'a>) {
        match tokens(row.text).as_slice() {
            [first, second, ..]
                if is_nearly_hex(first.text.trim_end_matches(':'))
                    && first.text.len() > 2
                    && second.is_data() =>
            {
                let error = Finding::error("this address has a letter for a digit");
                self.builder.report(error.at(Place { span: first.span(), ..row.place() }));
            }
            [only]
                if only.text.len() == 4
                    && is_nearly_hex(only.text)
                    && !self.last_bytes.is_empty() =>
            {
                self.read_bare(row);
            }
            _ => self.skip(row),
        }
    }

    fn add_bytes(&mut self, row: FileRow<'_>, address: usize, bytes: Vec<u8>, remark: &str) {
        self.builder.add_bytes(row.number, address, &bytes, remark);
        self.set_last_row(address, bytes);
    }

    fn add_as_typed(&mut self, row: FileRow<'_>, address: usize, text: &str) {
        let kept = if self.is_as_saved { text } else { text.trim_end() };
        self.builder.add_as_typed(row.number, address, kept);
        self.set_last_row(address, HexRow::parse(text).bytes);
    }

    fn set_last_row(&mut self, address: usize, bytes: Vec<u8>) {
        self.next_address = address.saturating_add(bytes.len());
        self.last_bytes = bytes;
    }

    /// Leaves out a row without hex. One that is blank or only a comment goes unreported.
    fn skip(&mut self, row: FileRow<'a>) {
        if !tokens(row.text).is_empty() {
            self.skipped.push(row);
        }
        if !row.text.trim().is_empty() {
            self.builder.note_omission();
        }
    }

    fn report_skipped(self) {
        let Some(first) = self.skipped.first() else { return };
        let count = counted(self.skipped.len(), "row");
        let quoted = abridged(first.text.trim());
        let note = format!("skipped {count} without hex, from row {}: \"{quoted}\"", first.number);
        self.builder.report(Finding::note(note));
    }
}

/// Whether a label stands between a row's address and its words. `CODE` may be one or a mistyped
/// word, and the address in the line below tells which.
fn has_label(number: &LeadingNumber<'_>, below: &str) -> bool {
    let [label, word, ..] = *tokens(number.rest).as_slice() else { return false };
    if !word.is_data() {
        return false;
    }
    let row = HexRow::parse(number.rest);
    if row.bytes.is_empty() {
        let is_name = label.text.starts_with(char::is_alphabetic)
            && label.text.chars().all(char::is_alphanumeric);
        return is_name || row.malformed_word().is_none();
    }
    let room = LeadingNumber::of(below).and_then(|below| below.value.checked_sub(number.value));
    let length_without_label = row.bytes.len().checked_sub(2);
    !label.is_hex() && !has_digit(label.text) && room == length_without_label
}
