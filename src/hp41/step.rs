//! One step of a program, and its standard spelling.

use std::fmt::{self, Display, Formatter};

use super::charset::{APPEND, listing_text};
use super::functions::{Function, Opcode, OperandKind, missing};
use super::number::{Number, parse_keys};

/// A text step holds this many characters, of which the append mark is one.
pub const MAX_TEXT_CHARS: usize = 15;

/// One step of a program, or the same thing typed at the keyboard.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The keys that make a number, such as `-1.5E3`, and its value.
    Number(String, Number),
    Text(Vec<u8>),
    /// A built-in function. One that takes no operand has the operand 0.
    Function(&'static Function, Operand),
    /// LBL, GTO or XEQ with a name in quotes.
    Global(LabelOp, Vec<u8>),
    /// A function of a module that we lack, by the module's number and its own.
    MissingFunction(u8, u8),
    /// `XROM "NAME"`: a program in some module.
    ModuleProgram(Vec<u8>),
    End,
}

/// What a step does with a label: LBL defines it, GTO jumps to it and XEQ calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelOp {
    Label,
    Goto,
    Execute,
}

impl LabelOp {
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
    /// The names of the operands from `FIRST_LETTER` on.
    const NAMES: &str = "ABCDEFGHIJTZYXLMNOPQ⊢abcde";

    /// The operand of a lettered label or register.
    pub fn named(name: char) -> Option<Self> {
        let index = Self::NAMES.chars().position(|known| known == name)?;
        Some(Self(Self::FIRST_LETTER + index as u8))
    }

    /// The operand's letter, if it has one.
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

    fn listing_text(self, operand_kind: OperandKind) -> String {
        let operand_kind = if self.is_indirect() { OperandKind::Register } else { operand_kind };
        let number = self.direct().0;
        let operand = match (operand_kind, self.name()) {
            (OperandKind::Digit, _) => number.to_string(),
            (OperandKind::Label(_), Some(name)) => name.to_string(),
            (OperandKind::Register, Some(name)) if number >= Self::FIRST_NAMED => name.to_string(),
            _ => format!("{number:02}"),
        };
        if self.is_indirect() { format!("IND {operand}") } else { operand }
    }
}

impl Step {
    /// Why a step from a module that we lack cannot be carried out.
    pub fn why_unsupported(&self) -> Option<String> {
        match self {
            Self::MissingFunction(module, _) => Some(format!(
                "{self} needs {}, which this calculator lacks",
                missing::title(*module)
            )),
            Self::ModuleProgram(_) => {
                Some(format!("{self} is a program in a module, which this calculator lacks"))
            }
            Self::Number(..)
            | Self::Text(_)
            | Self::Function(..)
            | Self::Global(..)
            | Self::End => None,
        }
    }

    /// The step that these keys of a number make.
    pub fn number(keys: String) -> Self {
        let value = parse_keys(&keys);
        Self::Number(keys, value)
    }

    /// `XROM module,number`: a function that we have, or else a missing one.
    pub fn xrom(module: u8, number: u8) -> Self {
        match Function::with_opcode(Opcode::Xrom(module, number)) {
            Some(function) => Self::Function(function, Operand::default()),
            None => Self::MissingFunction(module, number),
        }
    }

    /// The operation and the label of a direct LBL, GTO or XEQ of a local label.
    pub fn local_label(&self) -> Option<(LabelOp, Operand)> {
        if let Self::Function(function, label) = self
            && let OperandKind::Label(op) = function.operand_kind
            && !label.is_indirect()
        {
            Some((op, *label))
        } else {
            None
        }
    }

    pub fn is_label(&self) -> bool {
        matches!(self, Self::Global(LabelOp::Label, _))
            || matches!(self.local_label(), Some((LabelOp::Label, _)))
    }
}

impl Display for Step {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(keys, _) => out.write_str(keys),
            Self::Text(text) => match text.split_first() {
                Some((&APPEND, rest)) => write!(out, "\"|-{}\"", listing_text(rest)),
                _ => write!(out, "\"{}\"", listing_text(text)),
            },
            Self::Function(function, _) if function.operand_kind == OperandKind::None => {
                out.write_str(function.topic.name)
            }
            Self::Function(function, operand) => {
                let operand = operand.listing_text(function.operand_kind);
                write!(out, "{} {operand}", function.topic.name)
            }
            // Spelt plainly, a global name of one letter would read as the local label.
            Self::Global(op, name) => match name.as_slice() {
                [letter] if Operand::of_key(name).is_some() => {
                    write!(out, "{} \"\\{letter:02X}\"", op.name())
                }
                _ => write!(out, "{} \"{}\"", op.name(), listing_text(name)),
            },
            Self::MissingFunction(module, number) => match missing::name(*module, *number) {
                Some(name) => out.write_str(name),
                None => write!(out, "XROM {module:02},{number:02}"),
            },
            Self::ModuleProgram(name) => write!(out, "XROM \"{}\"", listing_text(name)),
            Self::End => out.write_str("END"),
        }
    }
}
