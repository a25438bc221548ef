//! The HP 48's characters, and the ways of writing them in ASCII. Check codes depend on these
//! tables, so they must not change.

/// Codes 128 to 159. The rest are Latin-1.
const OWN: [char; 32] = [
    '∡', 'ẍ', '∇', '√', '∫', 'Σ', '▶', 'π', '∂', '≤', '≥', '≠', 'α', '→', '←', '↓', '↑', 'γ', 'δ',
    'ε', 'η', 'θ', 'λ', 'ρ', 'σ', 'τ', 'ω', 'Δ', 'Π', 'Ω', '■', '∞',
];
const FIRST_OWN: u8 = 128;
const OTHER_SPELLINGS: [(char, char); 7] =
    [('∠', '∡'), ('∑', 'Σ'), ('∏', 'Π'), ('∆', 'Δ'), ('μ', 'µ'), ('≪', '«'), ('≫', '»')];

/// What follows a backslash for each of the codes from 128 on, and for some of Latin-1.
const TRIGRAPHS: &str = "<) x- .V v/ .S GS |> pi .d <= >= =/ Ga -> <- |v |^ Gg Gd Ge Gn Gh Gl Gr Gs Gt Gw GD PI GW [] oo";
const LATIN_TRIGRAPHS: [(&str, char); 8] = [
    ("<<", '«'),
    (">>", '»'),
    ("^o", '°'),
    ("Gm", 'µ'),
    (".x", '×'),
    ("O/", 'Ø'),
    ("Gb", 'ß'),
    (":-", '÷'),
];

pub fn character(code: u8) -> char {
    code.checked_sub(FIRST_OWN)
        .and_then(|index| OWN.get(usize::from(index)).copied())
        .unwrap_or(char::from(code))
}

pub fn code(c: char) -> Option<u8> {
    u8::try_from(c).ok().or_else(|| Some(FIRST_OWN + OWN.iter().position(|&own| own == c)? as u8))
}

/// The character as the calculator has it, if Unicode has several that look like it.
pub fn usual(c: char) -> char {
    OTHER_SPELLINGS.iter().find(|&&(other, _)| other == c).map_or(c, |&(_, usual)| usual)
}

/// The calculator's code page.
pub fn decode(codes: &[u8]) -> String {
    codes.iter().map(|&code| character(code)).collect()
}

/// A character that the calculator lacks, which only a name can bring, becomes `?`.
pub fn encode(text: &str) -> Vec<u8> {
    text.chars().map(|c| code(c).unwrap_or(b'?')).collect()
}

/// The character that a text starts with, if that is a trigraph or `\` and a code, and its length.
pub fn trigraph(text: &str) -> Option<(char, usize)> {
    let rest = text.strip_prefix('\\')?;
    let mut named = TRIGRAPHS.split(' ').zip(OWN).chain(LATIN_TRIGRAPHS);
    let by_code = || {
        Some((character(rest.get(..3).filter(|digits| !digits.starts_with('+'))?.parse().ok()?), 4))
    };
    named
        .find(|(name, _)| rest.starts_with(name))
        .map(|(_, c)| (c, 3))
        .or_else(by_code)
        .or(rest.starts_with('\\').then_some(('\\', 2)))
}
