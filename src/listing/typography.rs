//! The characters that a web page or a word processor puts for plain ones, and a typist for digits.

/// Spaces of no width, joiners, the soft hyphen, and the marks of the direction of text.
pub const INVISIBLE: [char; 10] = [
    '\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{202a}', '\u{202c}',
    '\u{2060}', '\u{feff}',
];

/// The plain quote, dash or space that a character stands for. Check codes rest on this, so it must
/// not change.
pub fn straightened(c: char) -> Option<char> {
    match c {
        '“' | '”' | '„' | '″' => Some('"'),
        '‘' | '’' => Some('\''),
        '‐' | '‑' | '‒' | '–' | '—' | '−' => Some('-'),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => None,
    }
}

/// The digit that a typist may have meant by a letter.
pub fn digit_typed_as(letter: char) -> Option<char> {
    match letter {
        'O' | 'o' => Some('0'),
        'I' | 'l' => Some('1'),
        _ => None,
    }
}

/// As [`digit_typed_as`], and also the digit that a letter resembles in poor print.
pub fn digit_like(letter: char) -> Option<char> {
    match letter {
        'Z' => Some('2'),
        'S' => Some('5'),
        'G' => Some('6'),
        'B' => Some('8'),
        _ => digit_typed_as(letter),
    }
}
