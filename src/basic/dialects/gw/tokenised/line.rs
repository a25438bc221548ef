//! From the tokens of one line to its text.

use super::tokens::{self, APOSTROPHE, DATA, ELSE, PLUS, REM, WHILE};
use crate::basic::dialects::gw::codepage::glyph;

/// The text of a line, and the bytes after the zero that ends it. `None` if there is no such zero.
pub fn detokenise(mut bytes: &[u8]) -> Option<(String, &[u8])> {
    let mut line = Detokeniser::default();
    loop {
        if let [0, rest @ ..] = bytes {
            return Some((line.text, rest));
        }
        bytes = line.take_token(bytes)?;
    }
}

/// The part of a line that a byte is in. Only code is tokenised.
#[derive(Clone, Copy, Default)]
enum Context {
    #[default]
    Code,
    /// From DATA up to a colon.
    Data,
    Remark,
}

#[derive(Default)]
struct Detokeniser {
    text: String,
    context: Context,
    is_quoted: bool,
    /// Whether the text ends with a reserved word.
    follows_word: bool,
}

impl Detokeniser {
    /// Adds the first token or character of `bytes` to the text, and returns the bytes after it.
    fn take_token<'a>(&mut self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        let (&first, after_first) = bytes.split_first()?;
        if self.is_verbatim(first) {
            self.push_character(first);
            return Some(after_first);
        }
        // GW-BASIC stores these three words with more tokens than it lists.
        match bytes {
            [b':', REM, APOSTROPHE, rest @ ..] => {
                self.context = Context::Remark;
                self.push("'", false);
                return Some(rest);
            }
            [b':', ELSE, rest @ ..] => {
                self.push("ELSE", true);
                return Some(rest);
            }
            [WHILE, PLUS, rest @ ..] => {
                self.push("WHILE", true);
                return Some(rest);
            }
            _ => {}
        }
        self.context = match first {
            REM | APOSTROPHE => Context::Remark,
            DATA => Context::Data,
            _ => Context::Code,
        };
        if let Some((word, rest)) = tokens::word(bytes) {
            self.push(word, word.starts_with(char::is_alphabetic));
            Some(rest)
        } else if let Some((digits, rest)) = tokens::number(bytes) {
            self.push(&digits, false);
            Some(rest)
        } else {
            self.push_character(first);
            Some(after_first)
        }
    }

    /// Whether the next byte is a character, whatever token has the same code.
    fn is_verbatim(&self, byte: u8) -> bool {
        match self.context {
            Context::Code => self.is_quoted,
            Context::Data => self.is_quoted || byte != b':',
            Context::Remark => true,
        }
    }

    /// A control character becomes its glyph, which stands for the same code when the text is read.
    fn push_character(&mut self, byte: u8) {
        let character = match byte {
            b'\t' => '\t',
            b'\n' | b'\r' if !self.is_quoted => ' ',
            _ => glyph(byte),
        };
        self.push(&character.to_string(), false);
        if byte == b'"' {
            self.is_quoted = !self.is_quoted;
        }
    }

    /// The file needs no space around a word, so one is added where it would run into a name.
    fn push(&mut self, piece: &str, is_word: bool) {
        let is_name_part = |c: char| c.is_ascii_alphanumeric() || c == '.';
        let expects_name = self.text.ends_with("FN") || self.text.ends_with("USR");
        let touches_word = is_word || (self.follows_word && !expects_name);
        if touches_word && self.text.ends_with(is_name_part) && piece.starts_with(is_name_part) {
            self.text.push(' ');
        }
        self.text.push_str(piece);
        self.follows_word = is_word;
    }
}
