//! Single keys, read without waiting for Enter.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use unicode_width::UnicodeWidthChar;

use super::live::alt_screen;
use crate::console::ConsoleError;
use crate::machine::{self, Key};

/// The parts of a terminal's answer come no further apart than this.
const GAP_IN_AN_ANSWER: Duration = Duration::from_millis(50);

thread_local! {
    /// Events that were taken from the terminal to get at its answers, and come before any others.
    static SET_ASIDE: RefCell<VecDeque<Event>> = const { RefCell::new(VecDeque::new()) };
}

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
    let Some(event) = next_event(timeout).map_err(terminal_lost)? else { return Ok(None) };
    let input = match event {
        // In raw mode Ctrl-C and Ctrl-Z raise no signal, and come as keys.
        Event::Key(event) if is_control(event, 'c') => return Err(ConsoleError::Interrupt),
        #[cfg(unix)]
        Event::Key(event) if is_control(event, 'z') => {
            super::no_echo::suspend();
            Input::Other
        }
        // Crossterm takes an answer of kitty's that comes late for Alt-_, some keys, and Alt-\.
        event if is_alt(&event, '_') => {
            while next_event(GAP_IN_AN_ANSWER)
                .map_err(terminal_lost)?
                .is_some_and(|event| !is_alt(&event, '\\'))
            {}
            Input::Other
        }
        Event::Key(event) => key_input(event),
        Event::Resize(..) => Input::Resize,
        _ => Input::Other,
    };
    Ok(Some(input))
}

fn next_event(timeout: Duration) -> io::Result<Option<Event>> {
    match SET_ASIDE.with_borrow_mut(VecDeque::pop_front) {
        Some(event) => Ok(Some(event)),
        None if event::poll(timeout)? => event::read().map(Some),
        None => Ok(None),
    }
}

/// Empties the terminal's queue of input, and keeps it for [`next_input`].
#[cfg(unix)]
pub fn set_aside_waiting() {
    while event::poll(Duration::ZERO).unwrap_or(false)
        && let Ok(event) = event::read()
    {
        SET_ASIDE.with_borrow_mut(|events| events.push_back(event));
    }
}

/// Keeps keys that were read by other means for [`next_input`].
#[cfg(unix)]
pub fn set_aside(keys: Vec<KeyEvent>) {
    SET_ASIDE.with_borrow_mut(|events| events.extend(keys.into_iter().map(Event::Key)));
}

/// Throws away all the input that is waiting.
pub fn discard_waiting() {
    while let Ok(Some(_)) = next_event(Duration::ZERO) {}
}

fn is_alt(event: &Event, character: char) -> bool {
    *event == Event::Key(KeyEvent::new(KeyCode::Char(character), KeyModifiers::ALT))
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
    Key::Press(key).code() == machine::KeyCode::Character(key)
        && !key.is_control()
        && key.width() == Some(1)
}

/// The character that stands for a key in [`Key`], if any does.
fn character(event: KeyEvent) -> Option<char> {
    use machine::KeyCode as Code;
    let code = match event.code {
        // LF comes as Ctrl-J in raw mode.
        KeyCode::Char('j') if event.modifiers == KeyModifiers::CONTROL => Code::Enter,
        KeyCode::Char(c @ 'a'..='z') if event.modifiers == KeyModifiers::CONTROL => {
            Code::Character(char::from(c as u8 & 0x1F))
        }
        KeyCode::Char(c) => Code::Character(c),
        KeyCode::F(number) => Code::Function(number),
        KeyCode::Enter => Code::Enter,
        KeyCode::Esc => Code::Escape,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Tab => Code::Tab,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        KeyCode::Insert => Code::Insert,
        KeyCode::Delete => Code::Delete,
        _ => return None,
    };
    code.character()
}
