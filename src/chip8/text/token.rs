//! The tokens of a line of hex, and the letters that typists put for digits.

use std::ops::Range;

use logos::Logos;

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

    pub fn is_hex_or_nearly(&self) -> bool {
        self.is_hex() || is_nearly_hex(self.text)
    }

    /// Whether it is hex for a whole number of bytes.
    pub fn is_data(&self) -> bool {
        self.is_hex() && self.text.len().is_multiple_of(2)
    }

    /// Whether it may be a word with a digit lost or doubled. `ADD` is only a comment.
    pub fn has_wrong_length(&self) -> bool {
        self.is_hex() && !self.is_data() && has_digit(self.text)
    }
}

/// The tokens of a line, up to any comment mark.
pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let (tokens, _) = tokenise(line);
    tokens
}

/// The [`tokens`] of a line, and where the comment mark is, or else the end of the line.
pub fn tokenise(line: &str) -> (Vec<Token<'_>>, usize) {
    let mut found: Vec<Token<'_>> = Vec::new();
    for (lexeme, span) in Lexeme::lexer(line).spanned() {
        if lexeme == Ok(Lexeme::CommentMark) {
            return (found, span.start);
        }
        let whole = line.get(span.clone()).unwrap_or("");
        let text = whole.strip_prefix("0x").or(whole.strip_prefix("0X")).unwrap_or(whole);
        found.push(Token { text, start: span.end - text.len(), outer_start: span.start });
    }
    (found, line.len())
}

/// Whether a text has a decimal digit, which a word of English such as `FACE` lacks.
pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// The digit that a character is, or that a typist meant by it.
pub fn digit_meant(c: char) -> Option<u32> {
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

/// Whether a text is not hex, but would be if its look-alike letters were digits. `IDEA` is.
pub fn could_be_hex(text: &str) -> bool {
    text.chars().all(|c| digit_meant(c).is_some()) && !text.chars().all(|c| c.is_ascii_hexdigit())
}
