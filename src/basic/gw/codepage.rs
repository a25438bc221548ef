//! Code page 437. A running program's strings hold its codes, each as the character of that number.

const LOW: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const HIGH: &str = "⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
    αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";
const FIRST_HIGH: u8 = 127;

/// What the screen shows for a code.
pub fn glyph(code: u8) -> char {
    match code {
        ..b' ' => LOW.chars().nth(code.into()),
        FIRST_HIGH.. => HIGH.chars().nth((code - FIRST_HIGH).into()),
        _ => None,
    }
    .unwrap_or(char::from(code))
}

/// The code of a character. One that the PC lacks is a question mark.
pub fn code(character: char) -> u8 {
    let among =
        |glyphs: &str| glyphs.chars().position(|glyph| glyph == character).map(|at| at as u8);
    match u8::try_from(character) {
        Ok(ascii) if ascii.is_ascii() => ascii,
        _ => among(HIGH).map(|at| FIRST_HIGH + at).or_else(|| among(LOW)).unwrap_or(b'?'),
    }
}

/// The text of an 8-bit file.
pub fn decode(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { glyph(byte) }).collect()
}

/// Text as a program holds it.
pub fn encode(text: &str) -> Vec<u8> {
    text.chars().map(code).collect()
}
