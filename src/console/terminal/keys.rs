//! Single keys, read without waiting for Enter.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use unicode_width::UnicodeWidthChar;

use crate::console::ConsoleError;
use crate::machine::Key;

pub enum Input {
    Key(Key),
    /// A key is still down, on a terminal that tells that from a press.
    Repeat(char),
    Resize,
    Other,
}

/// The next key, if one comes within a time.
pub fn next(patience: Duration) -> Result<Option<Key>, ConsoleError> {
    Ok(match next_input(patience)? {
        Some(Input::Key(key)) => Some(key),
        Some(Input::Repeat(character)) => Some(Key::Press(character)),
        Some(Input::Resize | Input::Other) | None => None,
    })
}

/// The next thing to happen at the terminal, if anything does within a time.
pub fn next_input(patience: Duration) -> Result<Option<Input>, ConsoleError> {
    let lost = |_: io::Error| ConsoleError::EndOfInput;
    if super::live::take_blank() {
        return Ok(Some(Input::Resize));
    }
    if !event::poll(patience).map_err(lost)? {
        return Ok(None);
    }
    Ok(Some(match event::read().map_err(lost)? {
        // In raw mode these two are keys like any other.
        Event::Key(event) if is_control(event, 'c') => return Err(ConsoleError::Interrupt),
        #[cfg(unix)]
        Event::Key(event) if is_control(event, 'z') => {
            super::quiet::suspend();
            Input::Other
        }
        Event::Key(event) => character(event).map_or(Input::Other, |character| match event.kind {
            KeyEventKind::Press => Input::Key(Key::Press(character)),
            KeyEventKind::Repeat => Input::Repeat(character),
            KeyEventKind::Release => Input::Key(Key::Release(character)),
        }),
        Event::Resize(..) => Input::Resize,
        _ => Input::Other,
    }))
}

fn is_control(event: KeyEvent, letter: char) -> bool {
    let is_letter = matches!(event.code, KeyCode::Char(key) if in_same_place(key) == letter);
    is_letter && event.modifiers == KeyModifiers::CONTROL && event.kind == KeyEventKind::Press
}

/// The key that a US keyboard has where a French, Czech, Russian or Greek one has this. The kitty
/// protocol gives keys as their layout has them, where other terminals give the digit or the
/// control code.
pub fn in_same_place(key: char) -> char {
    const LAYOUTS: [(&str, &str); 4] = [
        ("&é\"'", "1234"),
        ("ěšč", "234"),
        ("йцукфываячсмзь", "qwerasdfzxcvpm"),
        (";ςερασδφζχψωπμ", "qwerasdfzxcvpm"),
    ];
    let small = key.to_lowercase().next().unwrap_or(key);
    let mut pairs = LAYOUTS.iter().flat_map(|(theirs, ours)| theirs.chars().zip(ours.chars()));
    pairs.find(|&(theirs, _)| theirs == small).map_or(key, |(_, ours)| ours)
}

/// Whether a key stands for a character that can be typed into a line.
pub fn is_character(key: char) -> bool {
    !key.is_control()
        && !Key::PAD.contains(&key)
        && !Key::FUNCTION_KEYS.contains(&key)
        && key.width() == Some(1)
}

/// In the order of [`Key::PAD`].
const PAD: [KeyCode; 10] = {
    use KeyCode::{Delete, Down, End, Home, Insert, Left, PageDown, PageUp, Right, Up};
    [Home, Up, PageUp, Left, Right, End, Down, PageDown, Insert, Delete]
};

fn character(event: KeyEvent) -> Option<char> {
    Some(match event.code {
        // LF comes as Ctrl-J in raw mode.
        KeyCode::Char('j') if event.modifiers == KeyModifiers::CONTROL => '\r',
        KeyCode::Char(c @ 'a'..='z') if event.modifiers == KeyModifiers::CONTROL => {
            char::from(c as u8 & 0x1F)
        }
        KeyCode::Char(c) => c,
        KeyCode::Enter => '\r',
        KeyCode::Tab => '\t',
        KeyCode::Backspace => '\x08',
        KeyCode::Esc => '\x1b',
        KeyCode::F(number) => (1..).zip(Key::FUNCTION_KEYS).find(|&(its, _)| its == number)?.1,
        code => PAD.into_iter().zip(Key::PAD).find(|&(known, _)| known == code)?.1,
    })
}
