//! From the bytes of a file, however it was saved, to text with plain line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use thiserror::Error;

use super::{MAX_FILE_BYTES, MAX_FILE_LINES, MAX_LINE_BYTES};

/// Reads the bytes of an 8-bit file in a machine's own character set.
pub type CodePage = fn(&[u8]) -> String;

/// DOS ends a text file with Ctrl-Z; the rest of the disk sector is rubbish.
const DOS_END_MARK: u8 = 0x1a;

/// Why a file gives no listing at all.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Unreadable {
    /// It is over the size limit.
    #[error("it is larger than {} MB, which no listing is", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// It is over the limit on lines.
    #[error("it has more than {0} lines")]
    TooManyLines(usize),
    /// The row of this number is over the limit on length.
    #[error("row {} is longer than {} MB", .0, MAX_LINE_BYTES >> 20)]
    LongRow(usize),
    /// It is not text.
    #[error("it is a binary file, not text (row {0} holds a zero byte)")]
    Binary(usize),
    /// It is a word processor's document.
    #[error("it is {0}; save the listing as plain text")]
    Document(&'static str),
    /// It holds nothing but blanks.
    #[error("it is empty")]
    Empty,
    /// It is text, but no program.
    #[error("no listing was found in it: {0}")]
    NoListing(&'static str),
    /// It is in a machine's binary format, and damaged.
    #[error("at byte {offset}: {cause}")]
    Damaged {
        /// Where the damage is, counted from 0.
        offset: usize,
        /// What is wrong there.
        cause: String,
    },
}

/// Latin-1, with the curly quotes and dashes that Windows adds to it.
pub fn latin1(bytes: &[u8]) -> String {
    decode_as(WINDOWS_1252, bytes).into_owned()
}

/// The text of a file, every line ending in LF alone.
pub fn decode(bytes: &[u8], code_page: CodePage) -> Result<String, Unreadable> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Unreadable::TooLarge);
    }
    if let Some(kind) = document_kind(bytes) {
        return Err(Unreadable::Document(kind));
    }
    let text = with_lf_line_ends(decode_characters(bytes, code_page).trim_end_matches('\0'));
    for (row, line) in rows(&text) {
        if line.contains('\0') {
            return Err(Unreadable::Binary(row));
        }
        if line.len() > MAX_LINE_BYTES {
            return Err(Unreadable::LongRow(row));
        }
        if row > MAX_FILE_LINES {
            return Err(Unreadable::TooManyLines(MAX_FILE_LINES));
        }
    }
    if text.trim().is_empty() {
        return Err(Unreadable::Empty);
    }
    Ok(text)
}

fn with_lf_line_ends(text: &str) -> String {
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Joining two files leaves a byte order mark at the start of a row.
    text.replace("\n\u{feff}", "\n")
}

/// The rows of a decoded file, counted from 1.
pub fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines())
}

/// Whether a file starts with the signature of an image, a sound recording, an executable or a
/// document.
pub fn is_of_another_kind(bytes: &[u8]) -> bool {
    const SIGNATURES: [&[u8]; 5] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"\x7fELF"];
    SIGNATURES.iter().any(|start| bytes.starts_with(start)) || document_kind(bytes).is_some()
}

fn document_kind(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 3] = [
        (b"{\\rtf", "a rich text (RTF) document"),
        (b"%PDF-", "a PDF document"),
        (b"PK\x03\x04", "a zip archive or a word processor's document"),
    ];
    SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|&(_, kind)| kind)
}

/// Bytes that are not valid in the encoding become U+FFFD.
fn decode_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Cow<'a, str> {
    let (text, _had_errors) = encoding.decode_without_bom_handling(bytes);
    text
}

/// Decodes UTF-16 or UTF-8, or else falls back on `code_page`.
fn decode_characters(bytes: &[u8], code_page: CodePage) -> Cow<'_, str> {
    let (encoding, bom_length) = encoding_of(bytes);
    let bytes = bytes.get(bom_length..).unwrap_or_default();
    if encoding != UTF_8 {
        let text = decode_as(encoding, bytes);
        return Cow::Owned(text.trim_end_matches(char::from(DOS_END_MARK)).to_owned());
    }
    let bytes = before_end_mark(bytes);
    if bom_length > 0 {
        return decode_as(UTF_8, bytes);
    }
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => Cow::Owned(code_page(bytes)),
    }
}

/// A text as a file would hold it, if that is Unicode. In a code page only ASCII comes out right.
pub fn encoded_like(file: &[u8], text: &str) -> Vec<u8> {
    let (encoding, _) = encoding_of(file);
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into()
    }
}

/// The encoding that a file starts in, and the length of its byte order mark.
fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or((unmarked_encoding(bytes), 0))
}

/// UTF-16 without a byte order mark shows in its first characters: every other byte is zero.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

/// Ctrl-Z ends the file when it opens a row or closes the file. Within a row it is a character.
fn before_end_mark(mut bytes: &[u8]) -> &[u8] {
    if let Some(end) =
        bytes.windows(2).position(|pair| matches!(pair, [b'\n' | b'\r', DOS_END_MARK]))
    {
        bytes = bytes.get(..=end).unwrap_or(bytes);
    }
    while let [rest @ .., DOS_END_MARK | 0] = bytes {
        bytes = rest;
    }
    bytes
}
