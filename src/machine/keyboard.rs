//! Keys, and the kinds of keyboard that a machine may have.

use std::ops::RangeInclusive;

/// The kind of keyboard that a machine has, for [`Host::use_keyboard`](super::Host::use_keyboard).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keyboard {
    /// Each key is the character on it, and a program may ask for a whole line.
    #[default]
    Typing,
    /// A few keys that can be held down. The machine polls for their presses and releases.
    Keypad(&'static Keypad),
}

/// The keys of a keypad, and where they go on a typewriter's keyboard.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Keypad {
    /// The character of each key, row by row. A [`Key`] names a key by it.
    pub rows: &'static [&'static str],
    /// The keys of a US keyboard that stand for those, in the same order.
    pub places: &'static [&'static str],
    /// The keys that the arrows press: up, left, down and right.
    pub arrows: [char; 4],
    /// Other keys that the machine acts on, each with a verb for what it does.
    pub controls: &'static [(KeyCode, &'static str)],
}

impl Keypad {
    /// The character of each key, with that of its place on the keyboard.
    pub(crate) fn keys(&self) -> impl Iterator<Item = (char, char)> {
        self.rows
            .iter()
            .zip(self.places)
            .flat_map(|(keys, places)| keys.chars().zip(places.chars()))
    }
}

/// A key press or release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// The key for this character went down. Enter is CR, the arrow keys are `←↑→↓`, Home, End,
    /// Page Up, Page Down, Insert and Delete are `⇱⇲⇞⇟⎀⌦`, and F1 to F10 are `①` to `⑩`.
    /// [`Key::code`] and [`KeyCode::character`] translate.
    Press(char),
    /// The key came up again. This matters only to a machine with a [`Keypad`].
    Release(char),
}

/// Which key a [`Key`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "most are named as the keys are")]
pub enum KeyCode {
    /// A key that types this character. With Ctrl that is a control character.
    Character(char),
    /// A function key, from F1 to F10.
    Function(u8),
    Enter,
    Escape,
    Backspace,
    Tab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
}

/// The character that stands for each key with a name.
const NAMED_KEYS: [(KeyCode, char); 14] = [
    (KeyCode::Enter, '\r'),
    (KeyCode::Escape, '\x1b'),
    (KeyCode::Backspace, '\x08'),
    (KeyCode::Tab, '\t'),
    (KeyCode::Up, '↑'),
    (KeyCode::Down, '↓'),
    (KeyCode::Left, '←'),
    (KeyCode::Right, '→'),
    (KeyCode::Home, '⇱'),
    (KeyCode::End, '⇲'),
    (KeyCode::PageUp, '⇞'),
    (KeyCode::PageDown, '⇟'),
    (KeyCode::Insert, '⎀'),
    (KeyCode::Delete, '⌦'),
];

impl Key {
    /// The characters that stand for the keys of a PC's numeric pad, from Home to Delete.
    pub(crate) const PAD: [char; 10] = ['⇱', '↑', '⇞', '←', '→', '⇲', '↓', '⇟', '⎀', '⌦'];
    /// The characters that stand for F1 to F10.
    pub(crate) const FUNCTION_KEYS: RangeInclusive<char> = '①'..='⑩';

    /// Which key went down or came up.
    pub fn code(self) -> KeyCode {
        let (Self::Press(character) | Self::Release(character)) = self;
        if let Some(&(code, _)) = NAMED_KEYS.iter().find(|&&(_, known)| known == character) {
            return code;
        }
        match (1..).zip(Self::FUNCTION_KEYS).find(|&(_, known)| known == character) {
            Some((number, _)) => KeyCode::Function(number),
            None => KeyCode::Character(character),
        }
    }
}

impl KeyCode {
    /// The character that stands for this key in a [`Key`]. `None` for a function key past F10.
    pub fn character(self) -> Option<char> {
        match self {
            Self::Character(character) => Some(character),
            Self::Function(number) => (1..)
                .zip(Key::FUNCTION_KEYS)
                .find(|&(known, _)| known == number)
                .map(|(_, key)| key),
            named => NAMED_KEYS.iter().find(|&&(code, _)| code == named).map(|&(_, key)| key),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_and_its_code_translate_both_ways() {
        for character in ('\0'..='\x7f').chain(Key::PAD).chain(Key::FUNCTION_KEYS) {
            assert_eq!(Key::Release(character).code().character(), Some(character));
        }
        assert_eq!(Key::Press('⑩').code(), KeyCode::Function(10));
        assert_eq!([0, 11].map(|number| KeyCode::Function(number).character()), [None, None]);
    }
}
