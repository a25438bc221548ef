//! Functions and statements that are written in Rust. The VM evaluates their operands and calls
//! them.

use std::ops::RangeInclusive;

use super::arithmetic::integer;
use super::computer::Computer;
use super::errors::{FUNCTION_CALL, error};
use crate::basic::fault::{Fault, Message};
use crate::basic::syntax::ast::Type;
use crate::basic::vm::StopReason;
use crate::machine::{Host, Topic};

/// A native's value, or why the VM must stop.
pub type NativeResult = Result<Argument, StopReason>;

/// The code of a native. If it stops to wait for a line or a key, the VM calls it again afterwards.
pub type NativeFn = fn(&mut Call<'_>) -> NativeResult;

/// A built-in function or statement: its help, its types and its code.
#[derive(Debug)]
pub struct Native {
    pub topic: Topic,
    /// A letter for each operand: `n` for a number, `s` for a string, `a` for either. Those after
    /// a `|` may be left out, and after a `*` come any number of either.
    pub operands: &'static str,
    pub returns: Returns,
    pub handler: NativeFn,
}

/// The type of a native's result.
#[derive(Clone, Copy, Debug)]
pub enum Returns {
    Nothing,
    A(Type),
    /// The type of its operand.
    Same,
    /// The type of its operand, but a single for an integer, since the result may not fit one.
    SameOrSingle,
}

impl PartialEq for Native {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Native {
    /// How many operands it takes.
    pub fn arity(&self) -> RangeInclusive<usize> {
        if let Some(required) = self.operands.strip_suffix('*') {
            return required.len()..=usize::MAX;
        }
        let (required, optional) = self.operands.split_once('|').unwrap_or((self.operands, ""));
        required.len()..=required.len() + optional.len()
    }

    /// The type that an operand must have, unless either will do.
    pub fn operand_type(&self, position: usize) -> Option<Type> {
        match self.operands.chars().filter(char::is_ascii_lowercase).nth(position)? {
            'n' => Some(Type::Number),
            's' => Some(Type::Text),
            _ => None,
        }
    }
}

/// A value that a native takes or returns.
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

/// One call of a native: its operands, and all that it may act on.
pub struct Call<'a> {
    pub operands: &'a [Argument],
    pub computer: &'a mut Computer,
    pub host: &'a mut dyn Host,
}

/// The error for an operand of the wrong type.
pub fn mismatch(wanted: Type) -> Fault {
    Message::TypeMismatch.because(format!("{} is needed here", wanted.described()))
}

impl<'a> Call<'a> {
    /// Whether the operand at an index is there, and was not left out.
    pub fn is_given(&self, index: usize) -> bool {
        !matches!(self.operands.get(index), None | Some(Argument::Nothing))
    }

    pub fn typed_number(&self, index: usize) -> Result<(f64, Type), Fault> {
        if let Some(&Argument::Number(x, kind)) = self.operands.get(index) {
            Ok((x, kind))
        } else {
            Err(mismatch(Type::Number))
        }
    }

    pub fn number(&self, index: usize) -> Result<f64, Fault> {
        self.typed_number(index).map(|(x, _)| x)
    }

    /// A number, rounded to single precision.
    pub fn single(&self, index: usize) -> Result<f64, Fault> {
        self.number(index).map(|x| f64::from(x as f32))
    }

    pub fn text(&self, index: usize) -> Result<&'a [u8], Fault> {
        if let Some(Argument::Text(text)) = self.operands.get(index) {
            Ok(text)
        } else {
            Err(mismatch(Type::Text))
        }
    }

    /// A number, rounded, that must be within a range.
    pub fn within(&self, index: usize, range: RangeInclusive<usize>) -> Result<usize, Fault> {
        let whole = integer(self.number(index)?)?;
        if let Ok(unsigned) = usize::try_from(whole)
            && range.contains(&unsigned)
        {
            return Ok(unsigned);
        }
        let (least, most) = range.into_inner();
        let cause = format!("this needs a number from {least} to {most}, and has {whole}");
        Err(error(FUNCTION_CALL, cause))
    }

    /// As [`Self::within`], for an operand that may be left out.
    pub fn optional_within(
        &self,
        index: usize,
        range: RangeInclusive<usize>,
    ) -> Result<Option<usize>, Fault> {
        if self.is_given(index) { self.within(index, range).map(Some) } else { Ok(None) }
    }

    /// Prints, and gives the result of a statement.
    pub fn print(&mut self, codes: &[u8]) -> NativeResult {
        self.computer.display.print(codes, self.host);
        Ok(Argument::Nothing)
    }
}
