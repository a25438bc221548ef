//! Single keys, read without waiting for Enter.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::console::Cut;
use crate::machine::Key;

pub enum Input {
    Key(Key),
    /// A key is still down, on a terminal that tells that from a press.
    Repeat(char),
    Resize,
    Other,
}

/// The next key, if one comes within a time.
pub fn next(patience: Duration) -> Result<Option<Key>, Cut> {
    Ok(match next_input(patience)? {
        Some(Input::Key(key)) => Some(key),
        Some(Input::Repeat(character)) => Some(Key::Press(character)),
        Some(Input::Resize | Input::Other) | None => None,
    })
}

/// The next thing to happen at the terminal, if anything does within a time.
pub fn next_input(patience: Duration) -> Result<Option<Input>, Cut> {
    let lost = |_: io::Error| Cut::EndOfInput;
    if !event::poll(patience).map_err(lost)? {
        return Ok(None);
    }
    Ok(Some(match event::read().map_err(lost)? {
        // In raw mode it is a key like any other.
        Event::Key(KeyEvent {
            code: KeyCode::Char('c'),
            modifiers: KeyModifiers::CONTROL,
            kind: KeyEventKind::Press,
            ..
        }) => {
            return Err(Cut::Interrupt);
        }
        Event::Key(event) => character(event.code).map_or(Input::Other, |character| match event.kind {
            KeyEventKind::Press => Input::Key(Key::Press(character)),
            KeyEventKind::Repeat => Input::Repeat(character),
            KeyEventKind::Release => Input::Key(Key::Release(character)),
        }),
        Event::Resize(..) => Input::Resize,
        _ => Input::Other,
    }))
}

fn character(code: KeyCode) -> Option<char> {
    Some(match code {
        KeyCode::Char(c) => c,
        KeyCode::Enter => '\r',
        KeyCode::Tab => '\t',
        KeyCode::Backspace => '\x08',
        KeyCode::Esc => '\x1b',
        KeyCode::Left => '←',
        KeyCode::Up => '↑',
        KeyCode::Right => '→',
        KeyCode::Down => '↓',
        _ => return None,
    })
}
