//! The characters of a line that count. Each machine has its rule for which those are.

/// A character that counts. A space is one only where it has a meaning.
#[derive(Clone, Copy, Debug)]
pub struct CodeChar {
    /// Where it starts in the line's text.
    pub at: usize,
    /// In capitals, unless its case counts.
    pub character: char,
}

impl CodeChar {
    /// A character as it counts in a place where case and spaces do or do not.
    pub fn new(at: usize, character: char, is_literal: bool) -> Option<Self> {
        let character = if is_literal { character } else { character.to_ascii_uppercase() };
        (is_literal || !character.is_whitespace()).then_some(Self { at, character })
    }
}

/// The characters of a text with their places, without any spaces at its end, which nobody can see.
pub fn characters(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.trim_end().char_indices()
}

/// As `characters`, but `spelling` may take the start of what is left as one symbol of so many
/// bytes. It is also told whether a double quote is open.
pub fn contracted(
    text: &str,
    spelling: impl Fn(&str, bool) -> Option<(char, usize)>,
) -> Vec<(usize, char)> {
    let text = text.trim_end();
    let (mut found, mut at, mut is_quoted) = (Vec::new(), 0, false);
    while let Some((rest, first)) =
        text.get(at..).and_then(|rest| Some((rest, rest.chars().next()?)))
    {
        let (character, length) = spelling(rest, is_quoted).unwrap_or((first, first.len_utf8()));
        is_quoted ^= character == '"';
        found.push((at, character));
        at += length;
    }
    found
}
