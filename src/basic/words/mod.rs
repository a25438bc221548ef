//! Words: the functions and statements that a dialect declares as rows of a table. Each has its
//! help, its types and its code.

#[rustfmt::skip]
pub mod common;

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;

use super::compile::{Op, Reg};
use super::fault::{Fault, Message, internal_error};
use super::keywords::STATEMENTS;
use super::real::Real;
use super::syntax::ast::Type;
use super::system::System;
use super::vm::{Call, StopReason};
use crate::machine::Topic;

/// A built-in function or statement.
#[derive(Debug)]
pub struct Word {
    pub topic: Topic,
    pub parameters: Parameters,
    pub returns: Returns,
    pub manner: Manner,
    pub code: Code,
}

/// What the compiler or the checker must know of a word, beyond its types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Plain,
    /// A function that looks at each operand as soon as it has it, as every statement does. So it
    /// finds a wrong value before it finds that its bracket is never closed.
    Eager,
    /// It needs the address of a variable, which has none until something has been stored in it.
    Points,
    /// The next statement does not run after it.
    Leaves,
    /// It has the system watch each statement from then on.
    Watches,
    /// It ties string variables to a buffer, so the system must hear of what is stored in them.
    Ties,
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A word without its code, which dialects can share.
#[derive(Clone, Copy)]
pub struct Declaration {
    topic: Topic,
    parameters: Parameters,
    returns: Returns,
    manner: Manner,
}

/// Declares a function. `letters` are those of [`Parameters`].
pub const fn function(
    name: &'static str,
    letters: &'static str,
    returns: Returns,
    [form, summary, example]: [&'static str; 3],
) -> Declaration {
    let topic = Topic { name, group: "Functions", form, summary, example };
    Declaration { topic, parameters: Parameters(letters), returns, manner: Manner::Plain }
}

/// Declares a statement that is a word and a list of operands.
pub const fn command(
    name: &'static str,
    letters: &'static str,
    [form, summary, example]: [&'static str; 3],
) -> Declaration {
    let topic = Topic { name, group: STATEMENTS, form, summary, example };
    let parameters = Parameters(letters);
    Declaration { topic, parameters, returns: Returns::Nothing, manner: Manner::Plain }
}

/// Declares a further form of a statement, which HELP explains under the name of the first.
pub const fn form(written: &'static str, letters: &'static str) -> Declaration {
    command(written, letters, [written, "", ""])
}

impl Declaration {
    pub const fn manner(self, manner: Manner) -> Self {
        Self { manner, ..self }
    }

    /// The same word with other parameters.
    pub const fn taking(self, letters: &'static str) -> Self {
        Self { parameters: Parameters(letters), ..self }
    }

    /// The same word with another type of result.
    pub const fn returning(self, returns: Returns) -> Self {
        Self { returns, ..self }
    }

    /// The word that a native runs.
    pub const fn native(self, native: Native) -> Word {
        self.with_code(Code::Native(native))
    }

    /// The word that one instruction runs.
    pub const fn instruction(self, make: fn(Reg, [Reg; 3]) -> Op) -> Word {
        self.with_code(Code::Instruction(make))
    }

    const fn with_code(self, code: Code) -> Word {
        let Self { topic, parameters, returns, manner } = self;
        Word { topic, parameters, returns, manner, code }
    }
}

/// What a word takes, as a letter for each operand:
///
/// - `n`, `s` or `a` is a number, a string, or any value.
/// - `N`, `S` or `A` is a variable or an element of that type, which the word can read and set.
/// - `m` is a whole array, given by its name.
///
/// Those after a `|` may be left out, and a `*` repeats the last any number of times, and a `+`
/// the last two. A `,` at the end says that the list may end in a comma.
#[derive(Clone, Copy, Debug)]
pub struct Parameters(&'static str);

/// What one operand must be. Without a type, any will do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    Value(Option<Type>),
    Variable(Option<Type>),
    Array,
}

impl Parameters {
    /// How many operands there may be.
    pub fn arity(self) -> RangeInclusive<usize> {
        let Self(letters) = self;
        let required = letters.chars().take_while(char::is_ascii_alphabetic).count();
        required..=if letters.contains(['*', '+']) { usize::MAX } else { self.letters().count() }
    }

    /// The parameter at a position, from 0. One too many is taken for a value.
    pub fn at(self, position: usize) -> Parameter {
        let Self(letters) = self;
        let count = self.letters().count();
        let position = match position.checked_sub(count) {
            Some(_) if letters.contains('*') => count - 1,
            Some(beyond) if letters.contains('+') => count - 2 + beyond % 2,
            _ => position,
        };
        match self.letters().nth(position) {
            Some('n') => Parameter::Value(Some(Type::Number)),
            Some('s') => Parameter::Value(Some(Type::Text)),
            Some('N') => Parameter::Variable(Some(Type::Number)),
            Some('S') => Parameter::Variable(Some(Type::Text)),
            Some('A') => Parameter::Variable(None),
            Some('m') => Parameter::Array,
            _ => Parameter::Value(None),
        }
    }

    pub fn may_end_in_comma(self) -> bool {
        let Self(letters) = self;
        letters.ends_with(',')
    }

    fn letters(self) -> impl Iterator<Item = char> {
        let Self(letters) = self;
        letters.chars().filter(char::is_ascii_alphabetic)
    }
}

/// The type of a word's result. With unchecked arithmetic, every number is a single.
#[derive(Clone, Copy, Debug)]
pub enum Returns {
    Nothing,
    A(Type),
    /// The type of its operand, even if that is a string.
    Same,
    /// The type of its operand, but a single for an integer, since the result may not fit one.
    SameOrSingle,
}

pub const INTEGER: Returns = Returns::A(Type::Integer);
pub const SINGLE: Returns = Returns::A(Type::Number);
pub const DOUBLE: Returns = Returns::A(Type::Double);
pub const TEXT: Returns = Returns::A(Type::Text);

/// How a word runs.
#[derive(Clone, Copy, Debug)]
pub enum Code {
    /// As one instruction of unchecked arithmetic, given the register for the result and those of
    /// the operands. One that is left out is infinite.
    Instruction(fn(Reg, [Reg; 3]) -> Op),
    Native(Native),
}

/// Code in Rust that the VM calls. If it stops to wait for a line or a key, the VM calls it again
/// afterwards.
#[derive(Clone, Copy)]
pub struct Native {
    /// A [`Pure`], an [`On`] or a [`Quiet`].
    pub function: &'static dyn NativeFn,
    /// How many jumps a call counts for in its slice. Stored transcripts depend on this.
    pub cost: i64,
    pub shortcut: Option<Shortcut>,
}

/// The usual function that a native agrees with on singles, whole positions and short strings. The
/// dispatch loop then does the work itself. With checked arithmetic it counts [`SHORTCUT_COST`] for
/// that and otherwise nothing, so that must be the native's cost.
#[derive(Clone, Copy)]
pub enum Shortcut {
    Abs,
    Asc,
    Chr,
    Floor,
    Join,
    Left,
    Len,
    Mid,
    Right,
    /// The selector of ON, from 0 to 255.
    Select,
    Str,
    Val,
    /// Any other function of a single. It gives NaN to leave the work to the native.
    Apply(fn(f32) -> f32),
}

pub const SHORTCUT_COST: i64 = 32;

impl Native {
    pub const fn new(function: &'static dyn NativeFn, cost: i64) -> Self {
        Self { function, cost, shortcut: None }
    }

    pub const fn or(self, shortcut: Shortcut) -> Self {
        Self { shortcut: Some(shortcut), ..self }
    }
}

impl fmt::Debug for Native {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Native")
    }
}

/// A native's value, or why the VM must stop.
pub type NativeResult = Result<Value, StopReason>;

/// The function of a native, whichever system it needs.
pub trait NativeFn: Sync {
    fn call(&self, system: &mut dyn System, call: &mut Call<'_>) -> NativeResult;

    /// Whether a loop that calls it may be getting somewhere, though its variables stay the same.
    fn makes_progress(&self) -> bool {
        false
    }
}

/// A function that needs no system, and so serves any dialect.
pub struct Pure(pub fn(&mut Call<'_>) -> NativeResult);

impl NativeFn for Pure {
    fn call(&self, _system: &mut dyn System, call: &mut Call<'_>) -> NativeResult {
        let Self(function) = self;
        function(call)
    }
}

/// A function that works on one kind of system.
pub struct On<S>(pub fn(&mut S, &mut Call<'_>) -> NativeResult);

impl<S: System> NativeFn for On<S> {
    fn call(&self, system: &mut dyn System, call: &mut Call<'_>) -> NativeResult {
        let Self(function) = self;
        match (system as &mut dyn Any).downcast_mut() {
            Some(system) => function(system, call),
            None => Err(internal_error("this word is for another system".to_owned()).into()),
        }
    }

    fn makes_progress(&self) -> bool {
        true
    }
}

/// As [`On`], for a function that does nothing new when it is repeated, until a key is pressed.
pub struct Quiet<S>(pub fn(&mut S, &mut Call<'_>) -> NativeResult);

impl<S: System> NativeFn for Quiet<S> {
    fn call(&self, system: &mut dyn System, call: &mut Call<'_>) -> NativeResult {
        On(self.0).call(system, call)
    }
}

/// A value that a native takes or returns.
#[derive(Clone, Debug)]
pub enum Value {
    /// An operand that was left out, or a statement's result.
    Nothing,
    /// The VM fits a result to the word's declared type, and heeds this one only if that varies.
    Number(Real, Type),
    Text(Vec<char>),
}

impl From<f64> for Value {
    fn from(x: f64) -> Self {
        Self::from(Real::from(x))
    }
}

impl From<Real> for Value {
    fn from(x: Real) -> Self {
        Self::Number(x, Type::Double)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::from(count as f64)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.chars().collect())
    }
}

/// A string of the characters with these codes.
impl From<&[u8]> for Value {
    fn from(codes: &[u8]) -> Self {
        Self::Text(codes.iter().map(|&code| char::from(code)).collect())
    }
}

/// The codes of a string, in a dialect whose characters are bytes.
pub fn codes(text: &[char]) -> Vec<u8> {
    text.iter().map(|&code| code as u8).collect()
}

/// The error for an operand of the wrong type.
pub fn mismatch(wanted: Type) -> Fault {
    Message::TypeMismatch.because(format!("{} is needed here", wanted.described()))
}
