//! Bytes that are not text, as a transcript holds them: rows of pairs of hex digits.

use crate::diagnostic::abridged;

const BYTES_IN_A_ROW: usize = 16;

/// The bytes of one row. Spaces may stand between any two bytes.
pub fn parse(row: &str) -> Result<Vec<u8>, String> {
    let mut bytes: Vec<u8> = Vec::new();
    for word in row.split_whitespace() {
        for pair in word.as_bytes().chunks(2) {
            let Some(byte) = byte_of(pair) else {
                return Err(format!("`{}` is not hex, with two digits to a byte", abridged(word)));
            };
            bytes.push(byte);
        }
    }
    Ok(bytes)
}

fn byte_of(pair: &[u8]) -> Option<u8> {
    let &[high, low] = pair else { return None };
    u8::try_from(char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?).ok()
}

/// The rows that stand for some bytes, each with its line end.
pub fn rows(bytes: &[u8]) -> String {
    let mut text = String::new();
    for row in bytes.chunks(BYTES_IN_A_ROW) {
        let pairs: Vec<String> = row.iter().map(|byte| format!("{byte:02X}")).collect();
        text += &pairs.join(" ");
        text.push('\n');
    }
    text
}
