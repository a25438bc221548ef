//! The codes that Compute! and Ahoy! printed beside their BASIC listings. They work on text alone,
//! so the dialect does not matter.

/// One magazine's way of making a code.
pub struct Magazine {
    pub name: &'static str,
    is_commodore: bool,
    /// From the line's number and the character codes of the text after it.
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

/// Commodore BASIC 2's words, in the order of their bytes from 128 on.
const COMMODORE_WORDS: &str = "END FOR NEXT DATA INPUT# INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN REM STOP \
    ON WAIT LOAD SAVE VERIFY DEF POKE PRINT# PRINT CONT LIST CLR CMD SYS OPEN CLOSE GET NEW TAB( TO FN SPC( THEN NOT \
    STEP + - * / ^ AND OR > = < SGN INT ABS USR FRE POS SQR RND LOG EXP COS SIN TAN ATN PEEK LEN STR$ VAL ASC CHR$ \
    LEFT$ RIGHT$ MID$ GO";

/// What the magazines printed in braces for Commodore's control keys.
#[rustfmt::skip]
const COMMODORE_KEYS: [(&str, u8); 20] = [
    ("CLR", 147), ("HOME", 19), ("UP", 145), ("DOWN", 17), ("LEFT", 157), ("RIGHT", 29), ("RVS", 18), ("OFF", 146),
    ("SPACE", 32), ("SPACES", 32), ("INST", 148), ("DEL", 20),
    ("BLK", 144), ("WHT", 5), ("RED", 28), ("CYN", 159), ("PUR", 156), ("GRN", 30), ("BLU", 31), ("YEL", 158),
];

impl Magazine {
    pub fn named(name: &str) -> Option<&'static Self> {
        MAGAZINES.iter().find(|magazine| magazine.name.eq_ignore_ascii_case(name))
    }

    /// A line's code, or `??` if it has a character whose code on that computer is not known.
    pub fn code(&self, number: u32, text: &str) -> String {
        let bytes =
            if self.is_commodore { petscii(text) } else { text.is_ascii().then(|| text.into()) };
        bytes.map_or_else(|| "??".to_owned(), |bytes| (self.code)(number, bytes.trim_ascii()))
    }
}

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
    let line = with_number(number, text);
    let weighted = without_unquoted_spaces(&line)
        .zip(1u32..)
        .map(|(byte, position)| position.wrapping_mul(byte.into()));
    let [low, high, ..] = weighted.fold(number, u32::wrapping_add).to_le_bytes();
    letters("ABCDEFGHJKMPQRSX", [low ^ high, (low ^ high) >> 4])
}

fn compute_apple(number: u32, text: &[u8]) -> String {
    let add = |sum: u8, byte: u8| {
        let (sum, carries) = sum.rotate_left(1).overflowing_add(byte | 0x80);
        sum + u8::from(carries)
    };
    format!("{:02X}", without_spaces(&with_number(number, text)).rev().fold(0, add))
}

/// A line as a Commodore stores it: each word a byte, and a zero at the end.
fn tokenised(mut text: &[u8]) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    let (mut is_quoted, mut is_remark, mut is_data) = (false, false, false);
    while let [first, rest @ ..] = text {
        let mut words = COMMODORE_WORDS.split(' ').zip(128u8..).chain([("?", 153)]);
        let word = (!is_quoted && !is_remark && !is_data)
            .then(|| words.find(|(word, _)| text.starts_with(word.as_bytes())));
        if let Some((word, byte)) = word.flatten() {
            (is_remark, is_data) = (word == "REM", word == "DATA");
            bytes.push(byte);
            text = text.get(word.len()..).unwrap_or_default();
        } else {
            is_quoted ^= *first == b'"';
            is_data &= is_quoted || *first != b':';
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
    ahoy_letters(
        without_spaces(&tokenised(text)).fold(0, |sum: u8, byte| sum.wrapping_add(byte) << 1),
    )
}

fn ahoy_2(_number: u32, text: &[u8]) -> String {
    let add = |sum: u8, (byte, position): (u8, usize)| {
        sum.wrapping_add(byte).wrapping_add((byte >= b'"').into()) ^ position as u8
    };
    ahoy_letters(without_unquoted_spaces(&tokenised(text)).zip(1..).fold(0, add))
}

fn ahoy_3(number: u32, text: &[u8]) -> String {
    let stored = tokenised(text);
    let bytes = (number as u16).to_le_bytes().into_iter().chain(without_unquoted_spaces(&stored));
    ahoy_letters(
        bytes
            .enumerate()
            .fold(0, |sum: u8, (position, byte)| sum.wrapping_add(byte) ^ position as u8),
    )
}
