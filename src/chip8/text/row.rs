//! The text of one row: hex data, then perhaps a comment.

use std::ops::Range;

use logos::Logos;

use crate::chip8::core::MAX_MEMORY_BYTES;
use crate::chip8::language::NUMBERING;
use crate::diagnostic::MAX_FINDINGS_IN_A_LINE;
use crate::diagnostic::did_you_mean;
use crate::diagnostic::{Finding, abridged};
use crate::listing::digit_typed_as;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\s,\[\]]+")]
enum Lexeme {
    #[regex(r"[^\s,\[\];#/]+|/")]
    Word,
    #[regex(r"[;#]|//")]
    CommentMark,
}

/// A run of characters between separators, without any `0x`.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Where `text` starts in the line.
    pub start: usize,
    /// Where it starts with its `0x`.
    pub outer_start: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_hex(&self) -> bool {
        !self.text.is_empty() && self.text.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    pub fn is_data(&self) -> bool {
        self.is_hex() && self.text.len().is_multiple_of(2)
    }

    /// Whether it may be a word with a digit lost or doubled. `ADD` is only a comment.
    fn has_wrong_length(&self) -> bool {
        self.is_hex() && !self.is_data() && has_digit(self.text)
    }
}

/// The tokens of a line up to any comment mark, and where that is.
pub fn tokens(line: &str) -> (Vec<Token<'_>>, usize) {
    let mut found: Vec<Token<'_>> = Vec::new();
    for (lexeme, span) in Lexeme::lexer(line).spanned() {
        if lexeme == Ok(Lexeme::CommentMark) {
            return (found, span.start);
        }
        let whole = line.get(span.clone()).unwrap_or_default();
        let text = whole.strip_prefix("0x").or(whole.strip_prefix("0X")).unwrap_or(whole);
        found.push(Token { text, start: span.end - text.len(), outer_start: span.start });
    }
    (found, line.len())
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// The digit that a character is, or that a typist meant by it.
fn digit_meant(c: char) -> Option<u32> {
    digit_typed_as(c).unwrap_or(c).to_digit(16)
}

/// Whether a text is hex but for `O` in place of 0, or `I` or `l` in place of 1. `IDEA` is not.
pub fn is_nearly_hex(text: &str) -> bool {
    // No English word looks like FX0A or FX1E, whose only digits may all have become letters.
    let is_instruction = text.len() == 4
        && text.starts_with('F')
        && ["OA", "IE", "lE"].iter().any(|end| text.ends_with(end));
    could_be_hex(text)
        && (has_digit(text) || text.to_uppercase().starts_with("OO") || is_instruction)
}

fn could_be_hex(text: &str) -> bool {
    text.chars().all(|c| digit_meant(c).is_some()) && !text.chars().all(|c| c.is_ascii_hexdigit())
}

/// Bytes as words, as a row has them.
pub fn words(bytes: &[u8]) -> String {
    let word = |pair: &[u8]| pair.iter().map(|byte| format!("{byte:02X}")).collect::<String>();
    bytes.chunks(2).map(word).collect::<Vec<_>>().join(" ")
}

/// A row's text, read.
pub struct Row<'a> {
    pub bytes: Vec<u8>,
    /// The tokens that give the bytes. One with a look-alike letter counts, so that the words
    /// after it keep their addresses.
    pub data: Vec<Token<'a>>,
    /// The tokens that follow, before any comment mark.
    rest: Vec<Token<'a>>,
    /// All that follows the data.
    pub comment: &'a str,
}

impl<'a> Row<'a> {
    pub fn read(text: &'a str) -> Self {
        let (mut data, mark) = tokens(text);
        let is_hexish = |token: &Token<'_>| token.is_hex() || is_nearly_hex(token.text);
        let prose = data.iter().position(|token| !is_hexish(token));
        let is_misread = |at: usize, token: &Token<'_>| {
            // After one word, `I300` may well be a note that I is set.
            let is_note = at == 1 && data.len() == 2 && token.text.starts_with('I');
            let is_like_first =
                data.first().is_some_and(|first| first.text.len() == token.text.len());
            // A word of English in capitals is no comment if a word of hex follows it.
            let is_among_words = token.text.len() == 4
                && could_be_hex(token.text)
                && data.get(at + 1).is_some_and(|next| {
                    next.text.len() == 4 && next.is_data() && has_digit(next.text)
                })
                && data.iter().skip(at + 1).take(8).all(Token::is_data);
            is_among_words
                || is_nearly_hex(token.text)
                    && token.text.len().is_multiple_of(2)
                    && (at == 0 || prose.is_none() && is_like_first && !is_note)
        };
        let count = data
            .iter()
            .enumerate()
            .take_while(|&(at, token)| token.is_data() || is_misread(at, token))
            .count();
        let rest = data.split_off(count);
        let digits: Vec<u32> =
            data.iter().flat_map(|token| token.text.chars()).filter_map(digit_meant).collect();
        Self {
            bytes: digits.as_chunks().0.iter().map(|[high, low]| (high << 4 | low) as u8).collect(),
            comment: text
                .get(rest.first().map_or(mark, |token| token.outer_start)..)
                .unwrap_or_default()
                .trim_end(),
            data,
            rest,
        }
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

    /// The token after the data, if it and all that follow look like more data.
    pub fn misfit(&self) -> Option<&Token<'a>> {
        let is_hexish = |token: &Token<'_>| token.is_hex() || is_nearly_hex(token.text);
        let words_follow = self.rest.len() > 1
            && self.rest.iter().skip(1).all(|token| token.is_data() && has_digit(token.text));
        self.rest.first().filter(|first| {
            let is_like_word = has_digit(first.text)
                && first.text.len() <= 5
                && first.text.chars().all(char::is_alphanumeric);
            (first.has_wrong_length() || is_nearly_hex(first.text))
                && (self.data.is_empty() || self.rest.iter().all(is_hexish))
                || is_like_word
                    && (words_follow
                        || self.rest.len() == 1
                            && (self.data.len() > 1
                                || self.data.is_empty() && first.text.len() == 4))
        })
    }
}

/// The mistakes that show in a row taken alone.
pub fn row_mistakes(address: u32, text: &str) -> Vec<Finding> {
    let row = Row::read(text);
    let place = |span: Range<usize>| NUMBERING.place(address, text, span);
    let look_alike = |token: &Token<'_>| {
        let meant: String =
            token.text.chars().filter_map(|c| char::from_digit(digit_meant(c)?, 16)).collect();
        Finding::error(format!("{} has a letter for a digit", abridged(token.text)))
            .at(place(token.span()))
            .hint(did_you_mean(&meant.to_uppercase()))
    };
    let mut found: Vec<Finding> = row
        .data
        .iter()
        .filter(|token| !token.is_hex())
        .take(MAX_FINDINGS_IN_A_LINE)
        .map(look_alike)
        .collect();
    if let Some(token) = row.misfit() {
        let cause = match token.text.chars().find(|c| !c.is_ascii_hexdigit()) {
            Some(stray) => format!("{stray} is no hex digit"),
            None => format!(
                "{} has {} digits, and a word has 4",
                abridged(token.text),
                token.text.len()
            ),
        };
        // After a single word, a number may well be a comment.
        let is_certain = row.data.len() != 1 || row.rest.len() > 1;
        let finding = Finding::error(cause)
            .at(place(token.span()))
            .hint("if it is a comment, put ; before it");
        found.push(if is_certain { finding } else { finding.at_most_warning() });
    } else if row.bytes.is_empty() {
        let span = row.rest.first().map_or(0..text.len(), Token::span);
        found.push(
            Finding::error("no hex follows the address")
                .at(place(span))
                .hint("a row is like 0200 6108 2258"),
        );
    }
    if address as usize + row.bytes.len() > MAX_MEMORY_BYTES {
        found.push(
            Finding::error("this row runs past the last address, FFFF").at(place(0..text.len())),
        );
    }
    found
}
