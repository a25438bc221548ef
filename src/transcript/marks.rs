//! The marks in braces: characters that cannot be seen, and events that are not typed lines.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use crate::console::Reply;
use crate::diagnostic::printable;
use crate::machine::Key;

/// Stands for nothing. It guards trailing spaces, and breaks up text that would read as a mark.
pub const NOTHING: &str = "{}";
/// Ends a row that the line goes on from, or the session if its last line is unfinished.
pub const MORE: &str = "{MORE}";
/// What follows this, up to the end of the row, was typed.
pub const TYPED: &str = ">>";
pub const REMARK: &str = "{REM";

const NAMED: [(&str, char); 6] =
    [("BEL", '\x07'), ("BS", '\x08'), ("TAB", '\t'), ("CR", '\r'), ("ESC", '\x1b'), ("SPACE", ' ')];
/// No mark is longer than this, so a search for its end can stop.
const LONGEST_MARK: usize = 64;

/// Something that the world did to a session, other than typing a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    Clock(Duration),
    Seed(i64),
    /// Ctrl-C: at the end of a slice, or else at the checkpoint of this number within it.
    Interrupt(Option<u64>),
    EndOfInput,
    Reply(Reply),
}

/// An event, and how often the machine had looked for one of its kind in vain since the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub event: Event,
    pub after: u64,
}

/// What a text starts with.
pub enum Token {
    Character(char),
    Nothing,
    Mark(Mark),
}

impl Display for Mark {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let key = |c: char| {
            if c.is_ascii_graphic() && !"{}>".contains(c) || "←↑→↓".contains(c) {
                c.to_string()
            } else {
                name(c)
            }
        };
        let body = match self.event {
            Event::Key(Key::Press(c)) => format!("KEY {}", key(c)),
            Event::Key(Key::Release(c)) => format!("RELEASE {}", key(c)),
            Event::Clock(time) => {
                format!("CLOCK {}.{:02}", time.as_secs(), time.subsec_millis() / 10)
            }
            Event::Seed(seed) => format!("SEED {seed}"),
            Event::Interrupt(Some(checkpoint)) => {
                return write!(out, "{{BREAK +{}.{checkpoint}}}", self.after);
            }
            Event::Interrupt(None) => "BREAK".to_owned(),
            Event::EndOfInput => "EOF".to_owned(),
            Event::Reply(Reply::Yes) => "YES".to_owned(),
            Event::Reply(Reply::Neither) => "NEITHER".to_owned(),
            Event::Reply(_) => "NO".to_owned(),
        };
        if self.after == 0 {
            write!(out, "{{{body}}}")
        } else {
            write!(out, "{{{body} +{}}}", self.after)
        }
    }
}

fn name(c: char) -> String {
    NAMED
        .iter()
        .find(|&&(_, named)| named == c)
        .map_or_else(|| format!("U+{:04X}", u32::from(c)), |(name, _)| (*name).to_owned())
}

fn named(name: &str) -> Option<char> {
    let by_code = || char::from_u32(u32::from_str_radix(name.strip_prefix("U+")?, 16).ok()?);
    NAMED.iter().find(|&&(known, _)| known == name).map(|&(_, c)| c).or_else(by_code)
}

/// Output, which must also not read as the start of a typed line.
pub fn escape_output(text: &str) -> String {
    let escaped = escape_part(text).replace(">> ", ">>{} ");
    if escaped.ends_with(TYPED) { escaped + NOTHING } else { escaped }
}

/// The next token and the text after it. Braces that hold no mark's name are just text.
pub fn next_token(text: &str) -> Option<Result<(Token, &str), String>> {
    let mut chars = text.chars();
    let first = chars.next()?;
    let end = || text.bytes().take(LONGEST_MARK).position(|byte| byte == b'}');
    let braced = (first == '{')
        .then(end)
        .flatten()
        .and_then(|end| Some((text.get(1..end)?, text.get(end + 1..)?)));
    Some(match braced.and_then(|(inside, rest)| Some((braced_token(inside)?, inside, rest))) {
        Some((Some(token), _, rest)) => Ok((token, rest)),
        Some((None, inside, _)) => Err(format!("`{{{inside}}}` is not how that mark is written")),
        None => Ok((Token::Character(first), chars.as_str())),
    })
}

/// `None` if the first word names no mark, and `Some(None)` if what follows it is wrong.
fn braced_token(inside: &str) -> Option<Option<Token>> {
    if inside.is_empty() {
        return Some(Some(Token::Nothing));
    }
    if let Some(c) = named(inside) {
        return Some(Some(Token::Character(c)));
    }
    let mut words = inside.split(' ');
    let key = |word: &str| named(word).or_else(|| word.parse().ok());
    let event = match words.next()? {
        "KEY" => words.next().and_then(key).map(|c| Event::Key(Key::Press(c))),
        "RELEASE" => words.next().and_then(key).map(|c| Event::Key(Key::Release(c))),
        "CLOCK" => words.next().and_then(seconds).map(Event::Clock),
        "SEED" => words.next().and_then(|seed| seed.parse().ok()).map(Event::Seed),
        "BREAK" => match inside.strip_prefix("BREAK +").and_then(|counts| counts.split_once('.')) {
            Some((slices, checkpoint)) => {
                return Some(break_within(slices, checkpoint).map(Token::Mark));
            }
            None => Some(Event::Interrupt(None)),
        },
        "NEITHER" => Some(Event::Reply(Reply::Neither)),
        "EOF" => Some(Event::EndOfInput),
        "YES" => Some(Event::Reply(Reply::Yes)),
        "NO" => Some(Event::Reply(Reply::No)),
        _ => return None,
    };
    let after = words.next().map_or(Some(0), |count| count.strip_prefix('+')?.parse().ok());
    Some(
        event
            .zip(after)
            .filter(|_| words.next().is_none())
            .map(|(event, after)| Token::Mark(Mark { event, after })),
    )
}

fn break_within(slices: &str, checkpoint: &str) -> Option<Mark> {
    Some(Mark {
        event: Event::Interrupt(Some(checkpoint.parse().ok()?)),
        after: slices.parse().ok()?,
    })
}

fn seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.parse().ok().filter(|&seconds| seconds >= 0.0)?;
    Some(Duration::from_millis(((seconds * 100.0).round() as u64).checked_mul(10)?))
}

/// A typed line or a setting, as it is written in a transcript.
pub fn escape(text: &str) -> String {
    guarded(escape_part(text))
}

/// Keeps an editor from trimming the end of a row.
pub fn guarded(row: String) -> String {
    if row.ends_with(char::is_whitespace) { row + NOTHING } else { row }
}

/// Text with its invisible characters made into marks, and nothing else that reads as one.
fn escape_part(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        if c == '\t' || c == '\u{feff}' || !printable(c.encode_utf8(&mut [0; 4])).starts_with(c) {
            escaped += &format!("{{{}}}", name(c));
        } else {
            escaped.push(c);
            if c == '{'
                && chars.peek().is_some_and(|&next| next == '}' || next.is_ascii_uppercase())
            {
                escaped += NOTHING;
            }
        }
    }
    escaped
}

/// The text that a typed line or a setting stands for.
pub fn unescape(mut text: &str) -> Result<String, String> {
    let mut plain = String::with_capacity(text.len());
    while let Some((token, rest)) = next_token(text).transpose()? {
        match token {
            Token::Character(c) => plain.push(c),
            Token::Nothing => {}
            Token::Mark(mark) => {
                return Err(format!("`{mark}` can stand only among what the machine shows"));
            }
        }
        text = rest;
    }
    Ok(plain)
}
