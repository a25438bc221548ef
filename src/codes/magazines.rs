//! The codes that Compute! and Ahoy! printed beside their BASIC listings. They work on text alone,
//! so the dialect does not matter.

/// One magazine's way of making a code.
pub struct Magazine {
    pub name: &'static str,
    /// Whether the codes are of PETSCII, and not of ASCII.
    is_commodore: bool,
    /// Makes the code from the line's number and the character codes of the text after it.
    code: fn(u32, &[u8]) -> String,
}

pub static MAGAZINES: [Magazine; 6] = [
    Magazine { name: "compute1983", is_commodore: true, code: compute_1983 },
    Magazine { name: "compute1986", is_commodore: true, code: compute_1986 },
    Magazine { name: "apple", is_commodore: false, code: compute_apple },
    Magazine { name: "ahoy1", is_commodore: true, code: ahoy_1 },
    Magazine { name: "ahoy2", is_commodore: true, code: ahoy_2 },
    Magazine { name: "ahoy3", is_commodore: true, code: ahoy_3 },
];

/// Commodore BASIC 2's keywords, in the order of their tokens from [`FIRST_TOKEN`] on.
const COMMODORE_WORDS: &str = "\
    END FOR NEXT DATA INPUT# INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN REM STOP ON \
    WAIT LOAD SAVE VERIFY DEF POKE PRINT# PRINT CONT LIST CLR CMD SYS OPEN CLOSE GET NEW TAB( TO \
    FN SPC( THEN NOT STEP + - * / ^ AND OR > = < SGN INT ABS USR FRE POS SQR RND LOG EXP COS SIN \
    TAN ATN PEEK LEN STR$ VAL ASC CHR$ LEFT$ RIGHT$ MID$ GO";
const FIRST_TOKEN: u8 = 128;
/// `?` is short for PRINT.
const PRINT_TOKEN: u8 = 153;

/// What the magazines printed in braces for Commodore's control keys.
#[rustfmt::skip]
const COMMODORE_KEYS: [(&str, u8); 20] = [
    ("CLR", 147), ("HOME", 19), ("UP", 145), ("DOWN", 17), ("LEFT", 157), ("RIGHT", 29),
    ("RVS", 18), ("OFF", 146), ("SPACE", 32), ("SPACES", 32), ("INST", 148), ("DEL", 20),
    ("BLK", 144), ("WHT", 5), ("RED", 28), ("CYN", 159),
    ("PUR", 156), ("GRN", 30), ("BLU", 31), ("YEL", 158),
];

impl Magazine {
    pub fn named(name: &str) -> Option<&'static Self> {
        MAGAZINES.iter().find(|magazine| magazine.name.eq_ignore_ascii_case(name))
    }

    /// A line's code, or `??` if it has a character whose code on that computer is not known.
    pub fn code(&self, number: u32, text: &str) -> String {
        let bytes = if self.is_commodore { petscii(text) } else { ascii(text) };
        match bytes {
            Some(bytes) => (self.code)(number, bytes.trim_ascii()),
            None => "??".to_owned(),
        }
    }
}

fn ascii(text: &str) -> Option<Vec<u8>> {
    if text.is_ascii() { Some(text.into()) } else { None }
}

/// A text in Commodore's character set, where `{CLR}` is a control key and `{3 DOWN}` is three.
fn petscii(mut text: &str) -> Option<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    while let Some(first) = text.chars().next() {
        text = text.strip_prefix(first)?;
        match first {
            '{' => {
                let (inside, after) = text.split_once('}')?;
                let (count, key) = inside.split_once(' ').unwrap_or(("1", inside));
                let &(_, code) =
                    COMMODORE_KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
                bytes.extend(std::iter::repeat_n(code, count.parse::<u8>().ok()?.into()));
                text = after;
            }
            '£' => bytes.push(b'\\'),
            '↑' => bytes.push(b'^'),
            '←' => bytes.push(b'_'),
            ' '..='_' | 'a'..='z' => bytes.push(first.to_ascii_uppercase() as u8),
            _ => return None,
        }
    }
    Some(bytes)
}

/// A line's number in decimal digits, and then its text.
fn with_number(number: u32, text: &[u8]) -> Vec<u8> {
    [number.to_string().as_bytes(), text].concat()
}

fn without_spaces(bytes: &[u8]) -> impl DoubleEndedIterator<Item = u8> {
    bytes.iter().copied().filter(|&byte| byte != b' ')
}

fn without_unquoted_spaces(bytes: &[u8]) -> impl Iterator<Item = u8> {
    let mut is_quoted = false;
    bytes.iter().copied().filter(move |&byte| {
        is_quoted ^= byte == b'"';
        is_quoted || byte != b' '
    })
}

/// The two letters of a 16-letter alphabet that the low four bits of two bytes pick.
fn letters(alphabet: &str, nibbles: [u8; 2]) -> String {
    nibbles
        .into_iter()
        .filter_map(|nibble| alphabet.chars().nth(usize::from(nibble & 15)))
        .collect()
}

fn compute_1983(number: u32, text: &[u8]) -> String {
    without_spaces(&with_number(number, text)).fold(0, u8::wrapping_add).to_string()
}

fn compute_1986(number: u32, text: &[u8]) -> String {
    let mut sum = number;
    for (byte, position) in without_unquoted_spaces(&with_number(number, text)).zip(1u32..) {
        sum = sum.wrapping_add(position.wrapping_mul(byte.into()));
    }
    let [low, high, ..] = sum.to_le_bytes();
    let folded = low ^ high;
    letters("ABCDEFGHJKMPQRSX", [folded, folded >> 4])
}

fn compute_apple(number: u32, text: &[u8]) -> String {
    let mut sum: u8 = 0;
    for byte in without_spaces(&with_number(number, text)).rev() {
        let (added, carry) = sum.rotate_left(1).overflowing_add(byte | 0x80);
        sum = added + u8::from(carry);
    }
    format!("{sum:02X}")
}

/// The Commodore keyword that a text starts with, and its token.
fn keyword_at(text: &[u8]) -> Option<(&'static str, u8)> {
    let mut keywords = COMMODORE_WORDS.split(' ').zip(FIRST_TOKEN..).chain([("?", PRINT_TOKEN)]);
    keywords.find(|(keyword, _)| text.starts_with(keyword.as_bytes()))
}

/// A line as a Commodore stores it: a token for each keyword, and a zero at the end.
fn tokenised(mut text: &[u8]) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    let mut is_quoted = false;
    let mut is_remark = false;
    let mut is_data = false;
    while let [first, rest @ ..] = text {
        let is_literal = is_quoted || is_remark || is_data;
        if !is_literal && let Some((keyword, token)) = keyword_at(text) {
            is_remark = keyword == "REM";
            is_data = keyword == "DATA";
            bytes.push(token);
            text = text.get(keyword.len()..).unwrap_or_default();
        } else {
            match first {
                b'"' => is_quoted = !is_quoted,
                b':' if !is_quoted => is_data = false,
                _ => {}
            }
            bytes.push(*first);
            text = rest;
        }
    }
    bytes.push(0);
    bytes
}

fn ahoy_letters(sum: u8) -> String {
    letters("ABCDEFGHIJKLMNOP", [sum >> 4, sum])
}

fn ahoy_1(_number: u32, text: &[u8]) -> String {
    let mut sum: u8 = 0;
    for byte in without_spaces(&tokenised(text)) {
        sum = sum.wrapping_add(byte) << 1;
    }
    ahoy_letters(sum)
}

fn ahoy_2(_number: u32, text: &[u8]) -> String {
    let mut sum: u8 = 0;
    for (byte, position) in without_unquoted_spaces(&tokenised(text)).zip(1usize..) {
        let carry = u8::from(byte >= b'"');
        sum = sum.wrapping_add(byte).wrapping_add(carry) ^ position as u8;
    }
    ahoy_letters(sum)
}

fn ahoy_3(number: u32, text: &[u8]) -> String {
    let stored = tokenised(text);
    let bytes = (number as u16).to_le_bytes().into_iter().chain(without_unquoted_spaces(&stored));
    let mut sum: u8 = 0;
    for (position, byte) in bytes.enumerate() {
        sum = sum.wrapping_add(byte) ^ position as u8;
    }
    ahoy_letters(sum)
}
