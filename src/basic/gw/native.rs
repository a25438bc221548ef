//! A function or statement that the VM hands its operands, and that does the rest itself.

use std::ops::RangeInclusive;

use super::arithmetic::integer;
use super::computer::Computer;
use super::errors::{FUNCTION_CALL, error};
use crate::basic::fault::{Fault, Message};
use crate::basic::syntax::ast::Type;
use crate::basic::vm::StopReason;
use crate::machine::{Host, Topic};

/// An exit that waits makes the VM call it again afterwards.
pub type NativeFn = fn(&mut Call<'_>) -> Result<Argument, StopReason>;

#[derive(Debug)]
pub struct Native {
    pub topic: Topic,
    /// A letter for each operand: `n` for a number, `s` for a string, `a` for either. Those after
    /// a `|` may be left out, and after a `*` come any number of either.
    pub operands: &'static str,
    pub returns: Returns,
    pub work: NativeFn,
}

#[derive(Clone, Copy, Debug)]
pub enum Returns {
    Nothing,
    A(Type),
    /// The type of its operand.
    Same,
    /// The same, but a single for an integer, since the result may not fit one.
    SameOrSingle,
}

impl PartialEq for Native {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Native {
    pub fn counts(&self) -> RangeInclusive<usize> {
        let (required, optional) =
            self.operands.split_once(['|', '*']).unwrap_or((self.operands, ""));
        required.len()..=if self.operands.ends_with('*') {
            usize::MAX
        } else {
            required.len() + optional.len()
        }
    }

    /// The type that an operand must have, if one.
    pub fn wants(&self, position: usize) -> Option<Type> {
        match self.operands.chars().filter(char::is_ascii_lowercase).nth(position)? {
            'n' => Some(Type::Number),
            's' => Some(Type::Text),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Argument {
    /// An operand that was left out, or a statement's result.
    Nothing,
    Number(f64, Type),
    Text(Vec<u8>),
}

/// The VM fits a result to its declared type.
impl From<f64> for Argument {
    fn from(x: f64) -> Self {
        Self::Number(x, Type::Double)
    }
}

impl From<usize> for Argument {
    fn from(count: usize) -> Self {
        Self::from(count as f64)
    }
}

impl From<String> for Argument {
    fn from(ascii: String) -> Self {
        Self::Text(ascii.into_bytes())
    }
}

impl From<&[u8]> for Argument {
    fn from(codes: &[u8]) -> Self {
        Self::Text(codes.to_vec())
    }
}

pub struct Call<'a> {
    pub operands: &'a [Argument],
    pub computer: &'a mut Computer,
    pub host: &'a mut dyn Host,
}

pub fn mismatch(wanted: Type) -> Fault {
    Message::TypeMismatch.because(format!("{} is needed here", wanted.described()))
}

impl<'a> Call<'a> {
    pub fn has(&self, at: usize) -> bool {
        !matches!(self.operands.get(at), None | Some(Argument::Nothing))
    }

    pub fn typed(&self, at: usize) -> Result<(f64, Type), Fault> {
        if let Some(&Argument::Number(x, kind)) = self.operands.get(at) {
            Ok((x, kind))
        } else {
            Err(mismatch(Type::Number))
        }
    }

    pub fn number(&self, at: usize) -> Result<f64, Fault> {
        self.typed(at).map(|(x, _)| x)
    }

    pub fn single(&self, at: usize) -> Result<f64, Fault> {
        self.number(at).map(|x| f64::from(x as f32))
    }

    pub fn text(&self, at: usize) -> Result<&'a [u8], Fault> {
        if let Some(Argument::Text(text)) = self.operands.get(at) {
            Ok(text)
        } else {
            Err(mismatch(Type::Text))
        }
    }

    /// A number, rounded, that must be within a range.
    pub fn within(&self, at: usize, range: RangeInclusive<usize>) -> Result<usize, Fault> {
        let whole = integer(self.number(at)?)?;
        let outside = || {
            error(
                FUNCTION_CALL,
                format!(
                    "this needs a number from {} to {}, and has {whole}",
                    range.start(),
                    range.end()
                ),
            )
        };
        usize::try_from(whole).ok().filter(|whole| range.contains(whole)).ok_or_else(outside)
    }

    /// The same, if it was given.
    pub fn maybe(&self, at: usize, range: RangeInclusive<usize>) -> Result<Option<usize>, Fault> {
        self.has(at).then(|| self.within(at, range)).transpose()
    }

    pub fn print(&mut self, codes: &[u8]) -> Result<Argument, StopReason> {
        self.computer.display.print(codes, self.host);
        Ok(Argument::Nothing)
    }
}
