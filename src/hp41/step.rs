//! One step of a program, and its standard spelling.

use std::fmt::{self, Display, Formatter};

use super::charset::{APPEND, spelt};
use super::functions::{Function, Takes, missing};
use super::number::{Number, keyed};

/// A text step holds this many characters, of which the append mark is one.
pub const MAX_TEXT_CHARS: usize = 15;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The keys that make a number, such as `-1.5E3`, and its value.
    Number(String, Number),
    Text(Vec<u8>),
    /// A function that takes no operand has 0 for one.
    Function(&'static Function, Operand),
    /// LBL, GTO or XEQ with a name in quotes.
    Global(Link, Vec<u8>),
    /// A function of a module that we lack, by the module's number and its own.
    Missing(u8, u8),
    /// `XROM "NAME"`: a program in some module.
    Foreign(Vec<u8>),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Label,
    Goto,
    Execute,
}

impl Link {
    pub fn name(self) -> &'static str {
        match self {
            Self::Label => "LBL",
            Self::Goto => "GTO",
            Self::Execute => "XEQ",
        }
    }
}

/// The byte after a function, as the calculator stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operand(pub u8);

impl Operand {
    const INDIRECT: u8 = 0x80;
    /// The stack and the status registers follow the numbered ones, in this order.
    pub const FIRST_NAMED: u8 = 112;
    const FIRST_LETTER: u8 = 102;
    const NAMES: &str = "ABCDEFGHIJTZYXLMNOPQ⊢abcde";

    pub fn named(name: char) -> Option<Self> {
        (Self::FIRST_LETTER..)
            .zip(Self::NAMES.chars())
            .find(|&(_, known)| known == name)
            .map(|(byte, _)| Self(byte))
    }

    pub fn name(self) -> Option<char> {
        Self::NAMES.chars().nth(self.direct().0.checked_sub(Self::FIRST_LETTER)?.into())
    }

    /// The label of a key in the top two rows, `A` to `J` or `a` to `e`.
    pub fn of_key(name: &[u8]) -> Option<Self> {
        if let [letter @ (b'A'..=b'J' | b'a'..=b'e')] = name {
            Self::named(char::from(*letter))
        } else {
            None
        }
    }

    #[inline]
    pub fn is_indirect(self) -> bool {
        self.0 & Self::INDIRECT != 0
    }

    #[inline]
    pub fn direct(self) -> Self {
        Self(self.0 & !Self::INDIRECT)
    }

    pub fn indirect(self) -> Self {
        Self(self.0 | Self::INDIRECT)
    }

    fn spelt(self, takes: Takes) -> String {
        let takes = if self.is_indirect() { Takes::Register } else { takes };
        let number = self.direct().0;
        let operand = match (takes, self.name()) {
            (Takes::Digit, _) => number.to_string(),
            (Takes::Label(_), Some(name)) => name.to_string(),
            (Takes::Register, Some(name)) if number >= Self::FIRST_NAMED => name.to_string(),
            _ => format!("{number:02}"),
        };
        if self.is_indirect() { format!("IND {operand}") } else { operand }
    }
}

impl Step {
    /// Why a step from a module that we lack cannot be carried out.
    pub fn why_lacking(&self) -> Option<String> {
        match self {
            Self::Missing(module, _) => Some(format!(
                "{self} needs {}, which this calculator lacks",
                missing::title(*module)
            )),
            Self::Foreign(_) => {
                Some(format!("{self} is a program in a module, which this calculator lacks"))
            }
            _ => None,
        }
    }

    pub fn number(keys: String) -> Self {
        let value = keyed(&keys);
        Self::Number(keys, value)
    }

    /// What it does with which local label, if it names one outright.
    pub fn local_link(&self) -> Option<(Link, Operand)> {
        match self {
            Self::Function(Function { takes: Takes::Label(link), .. }, label)
                if !label.is_indirect() =>
            {
                Some((*link, *label))
            }
            _ => None,
        }
    }

    pub fn is_label(&self) -> bool {
        matches!(self, Self::Global(Link::Label, _))
            || matches!(self.local_link(), Some((Link::Label, _)))
    }
}

impl Display for Step {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(keys, _) => out.write_str(keys),
            Self::Text(text) => match text.split_first() {
                Some((&APPEND, rest)) => write!(out, "\"|-{}\"", spelt(rest)),
                _ => write!(out, "\"{}\"", spelt(text)),
            },
            Self::Function(function, _) if function.takes == Takes::Nothing => {
                out.write_str(function.topic.name)
            }
            Self::Function(function, operand) => {
                write!(out, "{} {}", function.topic.name, operand.spelt(function.takes))
            }
            // Spelt plainly, a global name of one letter would read as the local label.
            Self::Global(link, name) => match name.as_slice() {
                [letter] if Operand::of_key(name).is_some() => {
                    write!(out, "{} \"\\{letter:02X}\"", link.name())
                }
                _ => write!(out, "{} \"{}\"", link.name(), spelt(name)),
            },
            Self::Missing(module, number) => match missing::name(*module, *number) {
                Some(name) => out.write_str(name),
                None => write!(out, "XROM {module:02},{number:02}"),
            },
            Self::Foreign(name) => write!(out, "XROM \"{}\"", spelt(name)),
            Self::End => out.write_str("END"),
        }
    }
}
