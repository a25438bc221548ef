//! The text of one row: hex data, then perhaps a comment.

use std::ops::Range;

use super::token::{Token, could_be_hex, digit_meant, has_digit, is_nearly_hex, tokenise};
use crate::chip8::core::MAX_MEMORY_BYTES;
use crate::chip8::language::NUMBERING;
use crate::diagnostic::{Finding, Fix, Hint, MAX_FINDINGS_IN_A_LINE, abridged};

/// Bytes in hex, two to a word, as a row has them.
pub fn hex_words(bytes: &[u8]) -> String {
    bytes.chunks(2).map(hex_digits).collect::<Vec<_>>().join(" ")
}

/// Bytes in hex, with nothing between them.
pub fn hex_digits(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

/// The text of a row after its address, parsed.
pub struct HexRow<'a> {
    pub bytes: Vec<u8>,
    /// The tokens that give the bytes. One with a look-alike letter counts, so that the words
    /// after it keep their addresses.
    pub data: Vec<Token<'a>>,
    /// The tokens that follow, before any comment mark.
    rest: Vec<Token<'a>>,
    /// All that follows the data.
    pub comment: &'a str,
}

impl<'a> HexRow<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (mut data, comment_mark) = tokenise(text);
        let rest = data.split_off(count_data_tokens(&data));
        let digits: Vec<u32> =
            data.iter().flat_map(|token| token.text.chars()).filter_map(digit_meant).collect();
        let (pairs, _) = digits.as_chunks();
        let bytes = pairs.iter().map(|[high, low]| (high << 4 | low) as u8).collect();
        let comment_start = rest.first().map_or(comment_mark, |token| token.outer_start);
        let comment = text.get(comment_start..).unwrap_or("").trim_end();
        Self { bytes, data, rest, comment }
    }

    /// Whether there is a comment that starts with a mark, such as `;`.
    pub fn has_marked_comment(&self) -> bool {
        self.comment != self.remark()
    }

    /// The comment without its mark.
    pub fn remark(&self) -> &'a str {
        self.comment.trim_start_matches([';', '#', '/']).trim()
    }

    /// Where each byte is written.
    pub fn byte_starts(&self) -> impl Iterator<Item = usize> {
        self.data.iter().flat_map(|token| token.span().step_by(2))
    }

    /// Where so many bytes are written, or as many of them as the row has.
    pub fn span_of(&self, first: usize, count: usize) -> Option<Range<usize>> {
        let starts: Vec<usize> = self.byte_starts().skip(first).take(count).collect();
        Some(*starts.first()?..starts.last()? + 2)
    }

    /// The token after the data, if it is more likely a mistyped word than the start of a comment.
    pub fn malformed_word(&self) -> Option<&Token<'a>> {
        let (first, following) = self.rest.split_first()?;
        let is_bad_hex = first.has_wrong_length() || is_nearly_hex(first.text);
        if is_bad_hex && (self.data.is_empty() || following.iter().all(Token::is_hex_or_nearly)) {
            return Some(first);
        }

        let is_like_word = has_digit(first.text)
            && first.text.len() <= 5
            && first.text.chars().all(char::is_alphanumeric);
        let stands_as_word = if following.is_empty() {
            self.data.len() > 1 || (self.data.is_empty() && first.text.len() == 4)
        } else {
            following.iter().all(|token| token.is_data() && has_digit(token.text))
        };
        if is_like_word && stands_as_word { Some(first) } else { None }
    }
}

/// How many tokens at the start of a row are data, those with a look-alike letter included.
fn count_data_tokens(tokens: &[Token<'_>]) -> usize {
    let Some(first) = tokens.first() else { return 0 };
    let has_prose = !tokens.iter().all(Token::is_hex_or_nearly);
    for (index, token) in tokens.iter().enumerate() {
        if token.is_data() || is_mistyped_among_words(token, tokens.get(index + 1..).unwrap_or(&[]))
        {
            continue;
        }
        // After one word, `I300` may well be a note that I is set.
        let is_note_about_i = index == 1 && tokens.len() == 2 && token.text.starts_with('I');
        let is_like_first = !has_prose && token.text.len() == first.text.len() && !is_note_about_i;
        let is_mistyped_data = is_nearly_hex(token.text) && token.text.len().is_multiple_of(2);
        if !(is_mistyped_data && (index == 0 || is_like_first)) {
            return index;
        }
    }
    tokens.len()
}

/// A word of English that look-alikes make hex, such as `CODE`, is no comment if hex follows it.
fn is_mistyped_among_words(token: &Token<'_>, following: &[Token<'_>]) -> bool {
    token.text.len() == 4
        && could_be_hex(token.text)
        && following.first().is_some_and(|next| next.text.len() == 4 && has_digit(next.text))
        && following.iter().take(8).all(Token::is_data)
}

/// The mistakes that show in a row taken alone.
pub fn row_mistakes(address: u32, text: &str) -> Vec<Finding> {
    let row = HexRow::parse(text);
    let place = |span: Range<usize>| NUMBERING.place(address, text, span);
    let mut findings: Vec<Finding> = Vec::new();
    for token in row.data.iter().filter(|token| !token.is_hex()).take(MAX_FINDINGS_IN_A_LINE) {
        findings.push(look_alike_error(token).at(place(token.span())));
    }
    if let Some(token) = row.malformed_word() {
        let error = malformed_word_error(token.text).at(place(token.span()));
        // After a single word, a number may well be a comment.
        let is_certain = row.data.len() != 1 || row.rest.len() > 1;
        findings.push(if is_certain { error } else { error.at_most_warning() });
    } else if row.bytes.is_empty() {
        let span = row.rest.first().map_or(0..text.len(), Token::span);
        let error = Finding::error("no hex follows the address").at(place(span));
        findings.push(error.hint("a row is like 0200 6108 2258"));
    }
    if address as usize + row.bytes.len() > MAX_MEMORY_BYTES {
        let error = Finding::error("this row runs past the last address, FFFF");
        findings.push(error.at(place(0..text.len())));
    }
    findings
}

fn look_alike_error(token: &Token<'_>) -> Finding {
    let word = token.text;
    let meant: String =
        word.chars().filter_map(|c| char::from_digit(digit_meant(c)?, 16)).collect();
    Finding::error(format!("{} has a letter for a digit", abridged(word)))
        .hint(Hint::guess(Fix::new(token.span(), meant.to_uppercase())))
}

fn malformed_word_error(word: &str) -> Finding {
    let cause = match word.chars().find(|c| !c.is_ascii_hexdigit()) {
        Some(stray) => format!("{stray} is no hex digit"),
        None => format!("{} has {} digits, and a word has 4", abridged(word), word.len()),
    };
    Finding::error(cause).hint("if it is a comment, put ; before it")
}
