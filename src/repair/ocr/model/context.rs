//! What the characters so far say about the next: where in a line it stands.

use super::ngrams::{History, Symbol, symbol};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mode {
    Code,
    Quoted,
    Remark,
}

/// The case of the letters just before.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Case {
    Unknown,
    FirstCapital,
    Capitals,
    Small,
    AfterCapitals,
    AfterSmall,
}

impl Case {
    /// How often a small letter comes next, before anything is known about the page.
    pub fn chance_of_small(self) -> f32 {
        match self {
            Self::Unknown => 0.03,
            Self::FirstCapital => 0.05,
            Self::Capitals => 0.002,
            Self::Small => 0.98,
            Self::AfterCapitals => 0.02,
            Self::AfterSmall => 0.6,
        }
    }

    fn then(self, character: char) -> Self {
        if character.is_ascii_lowercase() {
            return Self::Small;
        }
        match (self, character.is_ascii_uppercase()) {
            (Self::FirstCapital | Self::Capitals | Self::AfterCapitals, true) => Self::Capitals,
            (_, true) => Self::FirstCapital,
            (Self::Capitals, false) => Self::AfterCapitals,
            (Self::Small, false) => Self::AfterSmall,
            (Self::FirstCapital, false) => Self::Unknown,
            (_, false) => self,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Context {
    pub mode: Mode,
    /// It leaves out spaces, and all that is between quotes.
    pub code: History,
    /// Within a string or a remark.
    pub prose: History,
    pub case: Case,
    /// Whether a space has come since the last character of code.
    pub is_after_gap: bool,
    pub open_brackets: u8,
}

impl Context {
    pub const START: Self = Self {
        mode: Mode::Code,
        code: History::START,
        prose: History::START,
        case: Case::Unknown,
        is_after_gap: false,
        open_brackets: 0,
    };

    pub fn history(self) -> History {
        if self.mode == Mode::Code { self.code } else { self.prose }
    }

    /// `remark_words` are those that make the rest of a line a remark.
    pub fn then(mut self, character: char, remark_words: &[Vec<Symbol>]) -> Self {
        self.case = self.case.then(character);
        match (self.mode, character) {
            (Mode::Code, ' ') => self.is_after_gap = true,
            (Mode::Code, _) => {
                self.code = self.code.then(symbol(character));
                self.is_after_gap = false;
                match character {
                    '(' => self.open_brackets = self.open_brackets.saturating_add(1),
                    ')' => self.open_brackets = self.open_brackets.saturating_sub(1),
                    '"' => self = Self { mode: Mode::Quoted, case: Case::Unknown, ..self },
                    _ => {}
                }
                if remark_words.iter().any(|word| self.code.ends_with(word)) {
                    self = Self { mode: Mode::Remark, ..Self::START };
                }
            }
            (Mode::Quoted, '"') => {
                self =
                    Self { mode: Mode::Code, prose: History::START, case: Case::Unknown, ..self };
            }
            (Mode::Quoted | Mode::Remark, _) => self.prose = self.prose.then(symbol(character)),
        }
        self
    }

    /// Whether a character ends the string that is open.
    pub fn is_closed_by(self, character: char) -> bool {
        self.mode == Mode::Quoted && character == '"'
    }
}
