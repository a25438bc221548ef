//! The files that GW-BASIC saves unless it is asked for text: each word a byte or two.

use super::codepage::glyph;
use super::number::{format, from_bytes};
use crate::basic::language::NUMBERING;
use crate::basic::syntax::ast::Type;
use crate::diagnostic::Finding;
use crate::listing::MAX_LINE_BYTES;
use crate::listing::{MAX_FILE_BYTES, Unreadable};
use crate::machine::Loaded;

const PLAIN: u8 = 0xFF;
const PROTECTED: u8 = 0xFE;
const FIRST_WORD: u8 = 0x81;
const COLON: u8 = b':';
const DATA: u8 = 0x84;
const REM: u8 = 0x8F;
const ELSE: u8 = 0xA1;
const WHILE: u8 = 0xB1;
const APOSTROPHE: u8 = 0xD9;
const PLUS: u8 = 0xE9;

/// The words of one byte, and those after each of FD, FE and FF. `_` is a gap.
const WORDS: &str = "END FOR NEXT DATA INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN REM STOP PRINT CLEAR LIST \
    NEW ON WAIT DEF POKE CONT _ _ OUT LPRINT LLIST _ WIDTH ELSE TRON TROFF SWAP ERASE EDIT ERROR RESUME DELETE AUTO \
    RENUM DEFSTR DEFINT DEFSNG DEFDBL LINE WHILE WEND CALL _ _ _ WRITE OPTION RANDOMIZE OPEN CLOSE LOAD MERGE SAVE \
    COLOR CLS MOTOR BSAVE BLOAD SOUND BEEP PSET PRESET SCREEN KEY LOCATE _ TO THEN TAB( STEP USR FN SPC( NOT ERL ERR \
    STRING$ USING INSTR ' VARPTR CSRLIN POINT OFF INKEY$ _ _ _ _ _ _ _ > = < + - * / ^ AND OR XOR EQV IMP MOD \\";
const AFTER_FD: &str = "CVI CVS CVD MKI$ MKS$ MKD$ _ _ _ _ EXTERR";
const AFTER_FE: &str = "FILES FIELD SYSTEM NAME LSET RSET KILL PUT GET RESET COMMON CHAIN DATE$ TIME$ PAINT COM CIRCLE \
    DRAW PLAY TIMER ERDEV IOCTL CHDIR MKDIR RMDIR SHELL ENVIRON VIEW WINDOW PMAP PALETTE LCOPY CALLS _ _ NOISE PCOPY \
    TERM LOCK UNLOCK";
const AFTER_FF: &str = "LEFT$ RIGHT$ MID$ SGN INT ABS SQR RND SIN LOG EXP COS TAN ATN FRE INP POS LEN STR$ VAL ASC \
    CHR$ PEEK SPACE$ OCT$ HEX$ LPOS CINT CSNG CDBL FIX PEN STICK STRIG EOF LOC LOF";

/// `None` if the file is not tokenised. One that starts FF FE may as well be UTF-16, so it must be
/// whole.
pub fn read(bytes: &[u8]) -> Option<Result<Loaded, Unreadable>> {
    let (&mark, mut rest) = bytes.split_first().filter(|_| bytes.len() <= MAX_FILE_BYTES)?;
    if mark == PROTECTED && !rest.starts_with(&[PLAIN]) {
        return Some(Err(Unreadable::Document("a protected GW-BASIC program")));
    }
    if mark != PLAIN {
        return None;
    }
    let is_doubtful = rest.starts_with(&[PROTECTED]);
    let mut loaded = Loaded { holds_more: true, ..Loaded::default() };
    let mut last: Option<u16> = None;
    let is_whole = loop {
        let &[link_low, link_high, low, high, ref body @ ..] = rest else {
            break matches!(rest, [0, 0, ..] | [] | [0 | 0x1A]);
        };
        let link = u16::from_le_bytes([link_low, link_high]);
        let Some((text, after)) = line(body).filter(|_| link != 0) else { break link == 0 };
        // Each line starts with the address of the next, which no text keeps up by chance.
        let follows = last.is_none_or(|previous| {
            usize::from(link.wrapping_sub(previous)) == rest.len() - after.len()
        });
        if is_doubtful && !follows {
            return None;
        }
        let number: u32 = u16::from_le_bytes([low, high]).into();
        if NUMBERING.show(number, &text).len() > MAX_LINE_BYTES {
            return Some(Err(Unreadable::LongRow(loaded.listing.len() + 1)));
        }
        loaded.listing.set(number, Some(text));
        (last, rest) = (Some(link), after);
    };
    if is_doubtful && !(is_whole && rest.starts_with(&[0, 0]) && last.is_some()) {
        return None;
    }
    let (offset, cause) =
        (bytes.len() - rest.len(), "this tokenised program is cut short".to_owned());
    if loaded.listing.is_empty() {
        return Some(Err(if is_whole {
            Unreadable::Empty
        } else {
            Unreadable::Damaged { offset, cause }
        }));
    }
    loaded
        .findings
        .extend((!is_whole).then(|| Finding::warning(format!("at byte {offset}: {cause}"))));
    Some(Ok(loaded))
}

/// The text of a line, and the bytes after the zero that ends it.
fn line(mut bytes: &[u8]) -> Option<(String, &[u8])> {
    let mut text = String::new();
    let (mut is_quoted, mut is_remark, mut is_data, mut follows_word) =
        (false, false, false, false);
    loop {
        let (piece, rest, is_word): (String, &[u8], bool) = match bytes {
            [] => return None,
            [0, rest @ ..] => return Some((text, rest)),
            [byte, rest @ ..] if is_quoted || is_remark || is_data && *byte != COLON => {
                (literal(*byte, is_quoted), rest, false)
            }
            [COLON, REM, APOSTROPHE, rest @ ..] => {
                is_remark = true;
                ("'".to_owned(), rest, false)
            }
            [COLON, ELSE, rest @ ..] => ("ELSE".to_owned(), rest, true),
            [WHILE, PLUS, rest @ ..] => ("WHILE".to_owned(), rest, true),
            [byte, rest @ ..] => {
                (is_remark, is_data) = ([REM, APOSTROPHE].contains(byte), *byte == DATA);
                let word = word(bytes).map(|(word, rest)| {
                    (word.to_owned(), rest, word.starts_with(char::is_alphabetic))
                });
                word.or_else(|| number(bytes).map(|(digits, rest)| (digits, rest, false)))
                    .unwrap_or_else(|| (literal(*byte, false), rest, false))
            }
        };
        // Two words that would run together get the space that the file does without.
        let is_name_part = |c: char| c.is_ascii_alphanumeric() || c == '.';
        let takes_name = text.ends_with("FN") || text.ends_with("USR");
        if (is_word || follows_word && !takes_name)
            && text.ends_with(is_name_part)
            && piece.starts_with(is_name_part)
        {
            text.push(' ');
        }
        is_quoted ^= piece == "\"";
        text += &piece;
        (bytes, follows_word) = (rest, is_word);
    }
}

/// A control character becomes its picture, which stands for the same code when the text is read.
fn literal(byte: u8, is_quoted: bool) -> String {
    match byte {
        b'\t' => '\t',
        b'\n' | b'\r' if !is_quoted => ' ',
        _ => glyph(byte),
    }
    .to_string()
}

fn word(bytes: &[u8]) -> Option<(&'static str, &[u8])> {
    let (words, code, rest) = match bytes {
        [0xFD, code, rest @ ..] => (AFTER_FD, code, rest),
        [0xFE, code, rest @ ..] => (AFTER_FE, code, rest),
        [0xFF, code, rest @ ..] => (AFTER_FF, code, rest),
        [code, rest @ ..] => (WORDS, code, rest),
        [] => return None,
    };
    Some((
        words.split(' ').nth(code.checked_sub(FIRST_WORD)?.into()).filter(|&word| word != "_")?,
        rest,
    ))
}

fn number(bytes: &[u8]) -> Option<(String, &[u8])> {
    let (&kind, rest) = bytes.split_first()?;
    let length = match kind {
        0x11..=0x1B => 0,
        0x0F => 1,
        0x0B..=0x0E | 0x1C => 2,
        0x1D => 4,
        0x1F => 8,
        _ => return None,
    };
    let (value, rest) = rest.split_at_checked(length)?;
    let whole = value.iter().rev().fold(0u16, |whole, &byte| whole << 8 | u16::from(byte));
    // A suffix is added where the digits alone would read as another type.
    let floating = |kind: Type, marks: &[char], suffix: &str| {
        let digits = format(from_bytes(value), kind);
        if digits.contains(marks) { digits } else { digits + suffix }
    };
    let digits = match kind {
        0x0B => format!("&O{whole:o}"),
        0x0C => format!("&H{whole:X}"),
        0x0D..=0x0F => whole.to_string(),
        0x1C => whole.cast_signed().to_string(),
        0x1D => floating(Type::Number, &['.', 'E'], "!"),
        0x1F => floating(Type::Double, &['D'], "#"),
        _ => (kind - 0x11).to_string(),
    };
    Some((digits, rest))
}
