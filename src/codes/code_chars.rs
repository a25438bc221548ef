//! The characters of a line that count in its check code. Each machine has its own rule for which
//! those are.

/// A character that counts in a check code. A space counts only where it has a meaning.
#[derive(Clone, Copy, Debug)]
pub struct CodeChar {
    /// The byte of the line's text at which it starts.
    pub at: usize,
    /// In capitals, unless its case counts.
    pub character: char,
}

impl CodeChar {
    /// In a literal, a character counts as it is. Elsewhere a letter counts as its capital, and
    /// white space gives `None`.
    pub fn new(at: usize, character: char, is_literal: bool) -> Option<Self> {
        if is_literal {
            Some(Self { at, character })
        } else if character.is_whitespace() {
            None
        } else {
            Some(Self { at, character: character.to_ascii_uppercase() })
        }
    }
}

/// The characters of a text with their byte offsets, without the spaces at its end, which nobody
/// can see.
pub fn characters(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.trim_end().char_indices()
}

/// As [`characters`], but a symbol that is spelt with several characters counts as one.
///
/// `spelling` is given the rest of the text, and whether a double quote is open. If a symbol starts
/// there, it returns the symbol and the length of its spelling in bytes.
pub fn contracted(
    text: &str,
    spelling: impl Fn(&str, bool) -> Option<(char, usize)>,
) -> Vec<(usize, char)> {
    let text = text.trim_end();
    let mut found: Vec<(usize, char)> = Vec::new();
    let mut at = 0;
    let mut is_quoted = false;
    while let Some(rest) = text.get(at..)
        && let Some(first) = rest.chars().next()
    {
        let (character, length) = spelling(rest, is_quoted).unwrap_or((first, first.len_utf8()));
        is_quoted ^= character == '"';
        found.push((at, character));
        at += length;
    }
    found
}
