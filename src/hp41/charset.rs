//! The HP-41's characters: ASCII, with a few of its own.

/// As the first character of a text step, this makes it append.
pub const APPEND: u8 = 0x7f;

/// The codes that differ from ASCII.
const OWN: [(u8, char); 5] = [(0x0c, 'µ'), (0x0d, '∠'), (0x1d, '≠'), (0x7e, 'Σ'), (APPEND, '⊢')];
/// Characters that are accepted for a code, but never written.
const OTHER_SPELLINGS: [(u8, char); 6] =
    [(0x0c, 'μ'), (0x0d, '∡'), (0x7e, '∑'), (APPEND, '├'), (b'^', '↑'), (b'*', '×')];

/// The calculator's code for a character, if it has one.
pub fn code(c: char) -> Option<u8> {
    match OWN.iter().chain(&OTHER_SPELLINGS).find(|&&(_, known)| known == c) {
        Some(&(code, _)) => Some(code),
        None if c == ' ' || c.is_ascii_graphic() => Some(c as u8),
        None => None,
    }
}

fn character(code: u8) -> Option<char> {
    match OWN.iter().find(|&&(known, _)| known == code) {
        Some(&(_, c)) => Some(c),
        None if code == b' ' || code.is_ascii_graphic() => Some(char::from(code)),
        None => None,
    }
}

/// Text as the display shows it: a null is a bar, and a code with no shape lights every segment.
pub fn display_text(text: &[u8]) -> String {
    text.iter().map(|&code| character(code).unwrap_or(if code == 0 { '‾' } else { '▒' })).collect()
}

/// Text as a listing has it between quotes, with `\XX` for each code that would not read back.
pub fn listing_text(text: &[u8]) -> String {
    let spell = |&code: &u8| match character(code) {
        Some(c) if !"\"\\`|⊢".contains(c) => c.to_string(),
        _ => format!("\\{code:02X}"),
    };
    text.iter().map(spell).collect()
}

/// The codes of text from a listing, or the first character that the calculator lacks.
pub fn parse_text(text: &str) -> Result<Vec<u8>, char> {
    let mut codes: Vec<u8> = Vec::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        if c == '\\'
            && let Some((code, rest)) = split_hex_escape(chars.as_str())
        {
            codes.push(code);
            chars = rest.chars();
        } else {
            codes.push(code(c).ok_or(c)?);
        }
    }
    Ok(codes)
}

/// The value of the two hex digits that a text starts with, and the rest of the text.
fn split_hex_escape(text: &str) -> Option<(u8, &str)> {
    let (hex, rest) = text.split_at_checked(2)?;
    // `from_str_radix` would accept a sign.
    if hex.starts_with('+') {
        return None;
    }
    Some((u8::from_str_radix(hex, 16).ok()?, rest))
}
