//! Code page 437. A running program's strings hold its codes, each as the character of that number.

/// The glyphs of the control characters, 0 to 31.
const LOW: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
/// The glyphs from code 127 on. Each line after the first has 32.
const HIGH: &str = "⌂\
    ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ\
    áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
    αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";
const FIRST_HIGH: u8 = 127;

/// What the screen shows for a code.
pub fn glyph(code: u8) -> char {
    let glyph = match code {
        ..b' ' => LOW.chars().nth(code.into()),
        FIRST_HIGH.. => HIGH.chars().nth((code - FIRST_HIGH).into()),
        _ => None,
    };
    glyph.unwrap_or(char::from(code))
}

/// The code of a character. One that the PC lacks is a question mark.
pub fn code(character: char) -> u8 {
    if character.is_ascii() {
        character as u8
    } else if let Some(index) = HIGH.chars().position(|glyph| glyph == character) {
        FIRST_HIGH + index as u8
    } else if let Some(index) = LOW.chars().position(|glyph| glyph == character) {
        index as u8
    } else {
        b'?'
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
