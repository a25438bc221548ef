//! The HP 48's characters, and the ways of writing them in ASCII. Check codes depend on these
//! tables, so they must not change.

/// The characters of codes 128 to 159. Every other code is as in Latin-1.
const HP_CHARACTERS: [char; 32] = [
    '∡', 'ẍ', '∇', '√', '∫', 'Σ', '▶', 'π', '∂', '≤', '≥', '≠', 'α', '→', '←', '↓', '↑', 'γ', 'δ',
    'ε', 'η', 'θ', 'λ', 'ρ', 'σ', 'τ', 'ω', 'Δ', 'Π', 'Ω', '■', '∞',
];
const FIRST_HP_CODE: u8 = 128;
/// Unicode characters that look like one of the calculator's, each with that one.
const LOOKALIKES: [(char, char); 7] =
    [('∠', '∡'), ('∑', 'Σ'), ('∏', 'Π'), ('∆', 'Δ'), ('μ', 'µ'), ('≪', '«'), ('≫', '»')];

/// What follows the backslash in the trigraph for each of `HP_CHARACTERS`.
const HP_TRIGRAPHS: &str = "<) x- .V v/ .S GS |> pi .d <= >= =/ Ga -> <- |v \
                            |^ Gg Gd Ge Gn Gh Gl Gr Gs Gt Gw GD PI GW [] oo";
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

/// The character that a code stands for.
pub fn character(code: u8) -> char {
    code.checked_sub(FIRST_HP_CODE)
        .and_then(|index| HP_CHARACTERS.get(usize::from(index)).copied())
        .unwrap_or(char::from(code))
}

/// The code of a character, if the calculator has that character.
pub fn code(c: char) -> Option<u8> {
    if let Ok(latin) = u8::try_from(c) {
        return Some(latin);
    }
    let index = HP_CHARACTERS.iter().position(|&known| known == c)?;
    Some(FIRST_HP_CODE + index as u8)
}

/// The character as the calculator has it, if Unicode has several that look like it.
pub fn canonical(c: char) -> char {
    LOOKALIKES.iter().find(|&&(lookalike, _)| lookalike == c).map_or(c, |&(_, own)| own)
}

/// Converts text from the calculator's code page.
pub fn decode(codes: &[u8]) -> String {
    codes.iter().map(|&code| character(code)).collect()
}

/// Converts text to the calculator's code page. A character that the calculator lacks, which only
/// a name can hold, becomes `?`.
pub fn encode(text: &str) -> Vec<u8> {
    text.chars().map(|c| code(c).unwrap_or(b'?')).collect()
}

/// If a text starts with a trigraph, with `\` and a three-digit code, or with `\\`: the character
/// that is meant, and the length of the escape.
pub fn trigraph(text: &str) -> Option<(char, usize)> {
    let rest = text.strip_prefix('\\')?;
    for (name, c) in HP_TRIGRAPHS.split(' ').zip(HP_CHARACTERS).chain(LATIN_TRIGRAPHS) {
        if rest.starts_with(name) {
            return Some((c, 3));
        }
    }
    if let Some(digits) = rest.get(..3)
        && !digits.starts_with('+')
        && let Ok(code) = digits.parse()
    {
        return Some((character(code), 4));
    }
    if rest.starts_with('\\') { Some(('\\', 2)) } else { None }
}
