//! Single keys, read without waiting for Enter.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use unicode_width::UnicodeWidthChar;

use super::live::alt_screen;
use crate::console::ConsoleError;
use crate::machine::Key;

/// An event from the terminal.
pub enum Input {
    Key(Key),
    /// A key is still down, on a terminal that tells auto-repeat from a press.
    Repeat(char),
    /// The window has changed size, or must be drawn again for another reason.
    Resize,
    Other,
}

impl Input {
    /// The same event, with its key as a US keyboard has it.
    pub fn on_us_layout(self) -> Self {
        match self {
            Self::Key(Key::Press(key)) => Self::Key(Key::Press(us_layout_key(key))),
            Self::Key(Key::Release(key)) => Self::Key(Key::Release(us_layout_key(key))),
            Self::Repeat(key) => Self::Repeat(us_layout_key(key)),
            Self::Resize | Self::Other => self,
        }
    }
}

/// The next key, if the next event comes within `timeout` and is one.
pub fn next(timeout: Duration) -> Result<Option<Key>, ConsoleError> {
    Ok(match next_input(timeout)? {
        Some(Input::Key(key)) => Some(key),
        Some(Input::Repeat(character)) => Some(Key::Press(character)),
        Some(Input::Resize | Input::Other) | None => None,
    })
}

/// The next event, if one comes within `timeout`.
pub fn next_input(timeout: Duration) -> Result<Option<Input>, ConsoleError> {
    let terminal_lost = |_: io::Error| ConsoleError::EndOfInput;
    if alt_screen::take_needs_redraw() {
        return Ok(Some(Input::Resize));
    }
    if !event::poll(timeout).map_err(terminal_lost)? {
        return Ok(None);
    }
    let input = match event::read().map_err(terminal_lost)? {
        // In raw mode Ctrl-C and Ctrl-Z raise no signal, and come as keys.
        Event::Key(event) if is_control(event, 'c') => return Err(ConsoleError::Interrupt),
        #[cfg(unix)]
        Event::Key(event) if is_control(event, 'z') => {
            super::no_echo::suspend();
            Input::Other
        }
        Event::Key(event) => key_input(event),
        Event::Resize(..) => Input::Resize,
        _ => Input::Other,
    };
    Ok(Some(input))
}

fn key_input(event: KeyEvent) -> Input {
    let Some(character) = character(event) else { return Input::Other };
    match event.kind {
        KeyEventKind::Press => Input::Key(Key::Press(character)),
        KeyEventKind::Repeat => Input::Repeat(character),
        KeyEventKind::Release => Input::Key(Key::Release(character)),
    }
}

/// Whether `event` is a press of Ctrl with `letter`.
fn is_control(event: KeyEvent, letter: char) -> bool {
    let is_letter = matches!(event.code, KeyCode::Char(key) if us_layout_key(key) == letter);
    is_letter && event.modifiers == KeyModifiers::CONTROL && event.kind == KeyEventKind::Press
}

/// The key that a US keyboard has in the place where a French, Czech, Russian or Greek one has
/// `key`. The kitty protocol reports keys as the layout has them, where other terminals report the
/// digit or the control code.
fn us_layout_key(key: char) -> char {
    const LAYOUTS: [(&str, &str); 4] = [
        ("&é\"'", "1234"),
        ("ěšč", "234"),
        ("йцукфываячсмзь", "qwerasdfzxcvpm"),
        (";ςερασδφζχψωπμ", "qwerasdfzxcvpm"),
    ];
    let lowercase = key.to_lowercase().next().unwrap_or(key);
    for (national_keys, us_keys) in LAYOUTS {
        for (national, us) in national_keys.chars().zip(us_keys.chars()) {
            if national == lowercase {
                return us;
            }
        }
    }
    key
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

/// The character that stands for a key in [`Key`], if any does.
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
        KeyCode::F(number) => {
            let mut function_keys = Key::FUNCTION_KEYS;
            function_keys.nth(number.checked_sub(1)?.into())?
        }
        code => *Key::PAD.get(PAD.iter().position(|&known| known == code)?)?,
    })
}
