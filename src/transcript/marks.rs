//! The marks in braces: characters that cannot be seen, and events that are not typed lines.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use crate::diagnostic::printable;
use crate::frontend::Reply;
use crate::machine::Key;

/// Stands for nothing. It guards trailing spaces, and breaks up text that would read as a mark.
pub const NOTHING: &str = "{}";
/// Ends a row that the line goes on from, or the session if its last line is unfinished.
pub const MORE: &str = "{MORE}";
/// What follows this, up to the end of the row, was typed.
pub const TYPED: &str = ">>";
/// Starts a row that is a comment.
pub const COMMENT: &str = "{REM";

const NAMED: [(&str, char); 6] =
    [("BEL", '\x07'), ("BS", '\x08'), ("TAB", '\t'), ("CR", '\r'), ("ESC", '\x1b'), ("SPACE", ' ')];
const EVENT_NAMES: [&str; 9] =
    ["KEY", "RELEASE", "CLOCK", "SEED", "BREAK", "EOF", "YES", "NO", "NEITHER"];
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
        let body = match self.event {
            Event::Key(Key::Press(c)) => format!("KEY {}", key_name(c)),
            Event::Key(Key::Release(c)) => format!("RELEASE {}", key_name(c)),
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
            Event::Reply(Reply::No | Reply::Nobody) => "NO".to_owned(),
        };
        if self.after == 0 {
            write!(out, "{{{body}}}")
        } else {
            write!(out, "{{{body} +{}}}", self.after)
        }
    }
}

fn key_name(c: char) -> String {
    let stands_for_itself = c.is_ascii_graphic() && !"{}>".contains(c) || "←↑→↓".contains(c);
    if stands_for_itself { c.to_string() } else { character_name(c) }
}

fn character_name(c: char) -> String {
    match NAMED.iter().find(|&&(_, named)| named == c) {
        Some(&(name, _)) => name.to_owned(),
        None => format!("U+{:04X}", u32::from(c)),
    }
}

fn named_character(name: &str) -> Option<char> {
    if let Some(&(_, c)) = NAMED.iter().find(|&&(known, _)| known == name) {
        return Some(c);
    }
    char::from_u32(u32::from_str_radix(name.strip_prefix("U+")?, 16).ok()?)
}

/// Output as a transcript holds it, where no part may read as a mark or as a typed line.
pub fn escape_output(text: &str) -> String {
    let escaped = escape_part(text).replace(">> ", ">>{} ");
    if escaped.ends_with(TYPED) { escaped + NOTHING } else { escaped }
}

/// The next token and the text after it. Braces that hold no mark's name are just text.
pub fn next_token(text: &str) -> Result<Option<(Token, &str)>, String> {
    if let Some((inside, rest)) = split_braces(text) {
        if inside.is_empty() {
            return Ok(Some((Token::Nothing, rest)));
        }
        if let Some(c) = named_character(inside) {
            return Ok(Some((Token::Character(c), rest)));
        }
        let name = inside.split_once(' ').map_or(inside, |(name, _)| name);
        if EVENT_NAMES.contains(&name) {
            let mark = parse_mark(inside)
                .ok_or_else(|| format!("`{{{inside}}}` is not how that mark is written"))?;
            return Ok(Some((Token::Mark(mark), rest)));
        }
    }
    let mut chars = text.chars();
    Ok(chars.next().map(|first| (Token::Character(first), chars.as_str())))
}

/// If a text starts with a pair of braces, what is inside them and what follows.
fn split_braces(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with('{') {
        return None;
    }
    let end = text.bytes().take(LONGEST_MARK).position(|byte| byte == b'}')?;
    Some((text.get(1..end)?, text.get(end + 1..)?))
}

/// Reads what is inside the braces of an event, such as `KEY x +300`.
fn parse_mark(inside: &str) -> Option<Mark> {
    if let Some(counts) = inside.strip_prefix("BREAK +")
        && let Some((slices, checkpoint)) = counts.split_once('.')
    {
        let event = Event::Interrupt(Some(checkpoint.parse().ok()?));
        return Some(Mark { event, after: slices.parse().ok()? });
    }
    let mut words = inside.split(' ');
    let event = match words.next()? {
        "KEY" => Event::Key(Key::Press(parse_key(words.next()?)?)),
        "RELEASE" => Event::Key(Key::Release(parse_key(words.next()?)?)),
        "CLOCK" => Event::Clock(seconds(words.next()?)?),
        "SEED" => Event::Seed(words.next()?.parse().ok()?),
        "BREAK" => Event::Interrupt(None),
        "EOF" => Event::EndOfInput,
        "YES" => Event::Reply(Reply::Yes),
        "NO" => Event::Reply(Reply::No),
        "NEITHER" => Event::Reply(Reply::Neither),
        _ => return None,
    };
    let after = match words.next() {
        Some(count) => count.strip_prefix('+')?.parse().ok()?,
        None => 0,
    };
    if words.next().is_some() { None } else { Some(Mark { event, after }) }
}

fn parse_key(word: &str) -> Option<char> {
    named_character(word).or_else(|| word.parse().ok())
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
            escaped += &format!("{{{}}}", character_name(c));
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
    while let Some((token, rest)) = next_token(text)? {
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
