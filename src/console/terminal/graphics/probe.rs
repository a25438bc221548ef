//! Asks a terminal about its graphics.
//!
//! The answers come on standard input, among whatever the user types. Crossterm would throw them
//! away, so they are read here, and the keys that came with them are handed back.

use std::io::{stdin, stdout};
use std::time::{Duration, Instant};

use crossterm::event::{
    KeyCode, KeyEvent, KeyModifiers, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::execute;
use crossterm::style::Print;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::{Abilities, protocols};
use crate::console::terminal::keys;

/// A terminal that has not answered by then gets characters.
const PATIENCE: Duration = Duration::from_millis(500);
const ASK_CELL_SIZE: &str = "\x1b[16t";
/// Nearly every terminal answers this, so it is asked last, and its answer ends the wait.
const ASK_ATTRIBUTES: &str = "\x1b[c";
const SIXEL_ATTRIBUTE: &str = "4";

/// What has come from the terminal since it was asked.
#[derive(Debug, Default)]
struct Heard {
    abilities: Abilities,
    keys: Vec<KeyEvent>,
    is_complete: bool,
}

pub fn ask() -> Abilities {
    keys::set_aside_waiting();
    let questions = protocols::kitty_question() + ASK_CELL_SIZE + ASK_ATTRIBUTES;
    // Meanwhile keys are to come as plain characters.
    let plain_keys = PushKeyboardEnhancementFlags(KeyboardEnhancementFlags::empty());
    _ = execute!(stdout(), plain_keys, Print(questions));

    let deadline = Instant::now() + PATIENCE;
    let mut bytes: Vec<u8> = Vec::new();
    // A byte at a time, so that what follows the last answer is left for crossterm.
    while let Some(byte) = read_byte(deadline) {
        bytes.push(byte);
        if byte == b'c' && parse(&bytes).is_complete {
            break;
        }
    }
    _ = execute!(stdout(), PopKeyboardEnhancementFlags);
    let heard = parse(&bytes);
    keys::set_aside(heard.keys);
    heard.abilities
}

/// `None` at the deadline, or if the terminal has gone.
fn read_byte(deadline: Instant) -> Option<u8> {
    let input = stdin();
    loop {
        let time_left =
            Timespec::try_from(deadline.checked_duration_since(Instant::now())?).ok()?;
        match poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&time_left)) {
            Ok(1..) => break,
            Err(Errno::INTR) => {}
            Ok(0) | Err(_) => return None,
        }
    }
    let mut byte = 0;
    let count = rustix::io::read(&input, std::slice::from_mut(&mut byte)).ok()?;
    if count == 1 { Some(byte) } else { None }
}

fn parse(bytes: &[u8]) -> Heard {
    let text = String::from_utf8_lossy(bytes);
    let mut rest: &str = &text;
    let mut heard = Heard::default();
    while let Some(first) = rest.chars().next() {
        if let Some(reply) = rest.strip_prefix("\x1b_G") {
            let (reply, after) = reply.split_once("\x1b\\").unwrap_or_default();
            heard.abilities.has_kitty |= reply.ends_with(";OK");
            rest = after;
        } else if let Some(sequence) = rest.strip_prefix("\x1b[").or(rest.strip_prefix("\x1bO")) {
            let end = sequence.find(|c| ('@'..='~').contains(&c)).unwrap_or(sequence.len());
            let (parameters, after) = sequence.split_at(end);
            let mut after = after.chars();
            heard.add_sequence(parameters, after.next());
            rest = after.as_str();
        } else {
            heard.keys.push(plain_key(first));
            rest = rest.split_at(first.len_utf8()).1;
        }
    }
    heard
}

impl Heard {
    /// Takes in a control sequence, which is an answer or an arrow key.
    fn add_sequence(&mut self, parameters: &str, ending: Option<char>) {
        let parameters: Vec<&str> = parameters.split(';').collect();
        match (ending, parameters.as_slice()) {
            (Some('c'), [_model, attributes @ ..]) => {
                self.abilities.has_sixel = attributes.contains(&SIXEL_ATTRIBUTE);
                self.is_complete = true;
            }
            (Some('t'), ["6", height, width]) => {
                if let (Ok(width @ 1..), Ok(height @ 1..)) =
                    (width.parse::<u8>(), height.parse::<u8>())
                {
                    self.abilities.cell_size = Some((width.into(), height.into()));
                }
            }
            (Some('A'), _) => self.keys.push(KeyCode::Up.into()),
            (Some('B'), _) => self.keys.push(KeyCode::Down.into()),
            (Some('C'), _) => self.keys.push(KeyCode::Right.into()),
            (Some('D'), _) => self.keys.push(KeyCode::Left.into()),
            _ => {}
        }
    }
}

fn plain_key(character: char) -> KeyEvent {
    match character {
        '\x1b' => KeyCode::Esc.into(),
        '\x7f' => KeyCode::Backspace.into(),
        '\x01'..='\x1a' => {
            KeyEvent::new(KeyCode::Char(char::from(character as u8 | 0x60)), KeyModifiers::CONTROL)
        }
        _ => KeyCode::Char(character).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_told_from_the_keys_among_them() {
        let heard =
            parse("c\x1b_Gi=1;OK\x1b\\é\x1b[6;17;9t\x1b\x1b[A\x03\x1b[?62;4;22c".as_bytes());
        let all = Abilities { has_kitty: true, has_sixel: true, cell_size: Some((9, 17)) };
        assert_eq!((heard.abilities, heard.is_complete), (all, true));
        let keys: Vec<String> = heard.keys.iter().map(|key| key.code.to_string()).collect();
        assert_eq!(keys, ["c", "é", "Esc", "Up", "c"]);
        assert_eq!(heard.keys[4].modifiers, KeyModifiers::CONTROL);
    }

    #[test]
    fn refusals_and_broken_answers_promise_nothing() {
        for answer in [
            "\x1b_Gi=1;ENOTSUPPORTED\x1b\\\x1b[?4;6c",
            "\x1b[6;0;0t\x1b[6;99999999999;8t\x1b[?64;42c",
            "\x1b_Gi=1;O",
            "\x1b[?62;4",
        ] {
            let heard = parse(answer.as_bytes());
            assert_eq!((heard.abilities, heard.keys), (Abilities::default(), vec![]), "{answer:?}");
        }
    }
}
