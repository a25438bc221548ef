//! The HP-41's characters: ASCII, with a few of its own.

/// As the first character of a text step, this makes it append.
pub const APPEND: u8 = 0x7f;

const OWN: [(u8, char); 5] = [(0x0c, 'µ'), (0x0d, '∠'), (0x1d, '≠'), (0x7e, 'Σ'), (APPEND, '⊢')];
const OTHER_SPELLINGS: [(u8, char); 6] =
    [(0x0c, 'μ'), (0x0d, '∡'), (0x7e, '∑'), (APPEND, '├'), (b'^', '↑'), (b'*', '×')];

pub fn code(c: char) -> Option<u8> {
    let special =
        OWN.iter().chain(&OTHER_SPELLINGS).find(|&&(_, known)| known == c).map(|&(code, _)| code);
    special.or((c == ' ' || c.is_ascii_graphic()).then_some(c as u8))
}

fn character(code: u8) -> Option<char> {
    let own = OWN.iter().find(|&&(known, _)| known == code).map(|&(_, c)| c);
    own.or((code == b' ' || code.is_ascii_graphic()).then_some(char::from(code)))
}

/// Text as the display shows it: a null is a bar, and a code with no shape lights every segment.
pub fn shown(text: &[u8]) -> String {
    text.iter().map(|&code| character(code).unwrap_or(if code == 0 { '‾' } else { '▒' })).collect()
}

/// Text as a listing has it between quotes, with `\XX` for each code that would not read back.
pub fn spelt(text: &[u8]) -> String {
    let spell = |&code: &u8| match character(code) {
        Some(c) if !"\"\\`|⊢".contains(c) => c.to_string(),
        _ => format!("\\{code:02X}"),
    };
    text.iter().map(spell).collect()
}

/// The codes of text from a listing, or the first character that the calculator lacks.
pub fn codes(text: &str) -> Result<Vec<u8>, char> {
    let mut codes: Vec<u8> = Vec::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let escape = chars
            .as_str()
            .split_at_checked(2)
            .filter(|(hex, _)| c == '\\' && !hex.starts_with('+'));
        match escape.and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest))) {
            Some((code, rest)) => {
                codes.push(code);
                chars = rest.chars();
            }
            None => codes.push(code(c).ok_or(c)?),
        }
    }
    Ok(codes)
}
